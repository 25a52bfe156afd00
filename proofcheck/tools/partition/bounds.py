"""Exact bounds of a number, and their decimals, which are rounded outwards."""

from dataclasses import dataclass
from fractions import Fraction
from math import log10
from numbers import Rational
from typing import Literal

from flint import fmpq

from proofcheck.numbers import decimal_text, rounded


@dataclass(frozen=True)
class Bounds:
    """`lower <= x <= upper`. An exact measure may have more digits than Python will print."""

    lower: Fraction
    upper: Fraction

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def __repr__(self) -> str:
        return "Bounds(lower={}, upper={})".format(*written(self, 17, 40))


def written(bounds: Bounds, digits: int, longest_fraction: int) -> tuple[str, str]:
    """The exact value twice, if it has few enough digits, and otherwise two decimals."""
    bits = bounds.lower.numerator.bit_length() + bounds.lower.denominator.bit_length()
    if bounds.exact and bits * log10(2) <= longest_fraction:
        return str(bounds.lower), str(bounds.upper)
    return _decimal(bounds.lower, "down", digits), _decimal(bounds.upper, "up", digits)


def _decimal(value: Fraction, direction: Literal["up", "down"], digits: int) -> str:
    """Divides as integers first, since `Decimal` is slow to read a long one."""
    above, below = value.numerator, value.denominator
    scale = 10 ** max(0, digits + 2 - int((above.bit_length() - below.bit_length()) * log10(2)))
    scaled = -(-above * scale // below) if direction == "up" else above * scale // below
    return decimal_text(rounded(Fraction(scaled, scale), direction, digits))


@Rational.register
@dataclass(frozen=True)
class _LowestTerms:
    numerator: int
    denominator: int


def as_fraction(value: fmpq) -> Fraction:
    """From a `Rational`, `Fraction` skips the gcd, whose time is quadratic in Python."""
    lowest: Fraction = _LowestTerms(int(value.p), int(value.q))  # type: ignore[assignment]
    return Fraction(lowest)
