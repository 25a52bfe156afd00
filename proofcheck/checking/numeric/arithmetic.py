"""The two number systems. In both, a value stays an exact fraction for as long as it can."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import flint
import mpmath

from proofcheck.language.claims import DIGITS

Inexact = Any  # an mpmath float or an Arb ball
Real = int | Fraction | Inexact

GUARD_DIGITS = 40
TOLERANCE_DIGITS = DIGITS - GUARD_DIGITS
MOST_BITS = 10**6  # of a number that is written out in full
LARGEST_EXPONENT = 10**100  # mpmath does not return from exp of far larger numbers

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Unknown(Exception):
    """The value cannot be told: it is undefined, too close to call, or not computable."""


class Undefined(Unknown):
    """An argument is not shown to lie in its function's domain."""


class TooClose(Unknown):
    """A formula is defined, and only its truth cannot be told."""


class Floats:
    """mpmath. Numbers that agree in all but the last `GUARD_DIGITS` digits pass as equal."""

    is_rigorous = False

    def __init__(self, digits: int = DIGITS) -> None:
        self.context = mpmath.mp.clone()  # a precision of its own, for the whole evaluation
        self.context.dps = digits
        self._tolerance = self.context.mpf(10) ** (GUARD_DIGITS - digits)

    def lift(self, value: Real) -> Inexact:
        if isinstance(value, int | Fraction):
            return self.context.mpf(value.numerator) / value.denominator
        return value

    def function(self, name: str, value: Inexact) -> Inexact:
        if name == "exp" and abs(value) > LARGEST_EXPONENT:
            raise Unknown("the exponent is too large to evaluate")
        return getattr(self.context, name)(value)

    def pi(self) -> Inexact:
        return +self.context.pi

    def compare(self, relation: str, left: Inexact, right: Inexact) -> bool:
        close = abs(left - right) <= self._tolerance * max(1, abs(left), abs(right))
        if close and relation in ("=", "<=", ">="):
            return True
        if close and (left != 0) == (right != 0):
            raise TooClose("the two sides are too close to call")
        return COMPARISONS[relation](left, right)

    def floor(self, value: Inexact) -> int:
        if self.context.mag(value) > self.context.prec:
            raise Unknown("the number is too large to round to an integer")
        return int(self.context.floor(value + self._tolerance))


class Balls:
    """Arb. A comparison is true or false only if that is shown."""

    is_rigorous = True

    def lift(self, value: Real) -> Inexact:
        if isinstance(value, int | Fraction):
            return flint.arb(flint.fmpq(value.numerator, value.denominator))
        return value

    def function(self, name: str, value: Inexact) -> Inexact:
        return getattr(value.nonnegative_part() if name == "sqrt" else value, name)()

    def pi(self) -> Inexact:
        return flint.arb.pi()

    def compare(self, relation: str, left: Inexact, right: Inexact) -> bool:
        if left.is_finite() and right.is_finite():
            if COMPARISONS[relation](left, right):
                return True
            if COMPARISONS[OPPOSITE[relation]](left, right):
                return False
        raise TooClose("the two sides are too close to call")

    def floor(self, value: Inexact) -> int:
        if not abs(value) < flint.arb(2) ** MOST_BITS:
            raise Unknown("the number is too large to round to an integer")
        whole = value.floor().unique_fmpz()
        if whole is None:
            raise Unknown("the number is too close to an integer")
        return int(whole)


class TolerantBalls(Balls):
    """Arb, as evidence only: narrow balls that overlap pass as equal."""

    is_rigorous = False

    def compare(self, relation: str, left: Inexact, right: Inexact) -> bool:
        if _is_narrow(left) and _is_narrow(right) and left.overlaps(right):
            return relation in ("=", "<=", ">=")
        return super().compare(relation, left, right)

    def floor(self, value: Inexact) -> int:
        return super().floor(value.upper() if _is_narrow(value) else value)


Arithmetic = Floats | Balls


def _is_narrow(ball: Inexact) -> bool:
    return bool(ball.is_finite() and ball.rad() * 10**TOLERANCE_DIGITS < 1 + abs(ball))


@contextmanager
def balls(bits: int, kind: type[Balls] = Balls) -> Iterator[Balls]:
    with flint.ctx.workprec(bits):
        yield kind()


def endpoints(value: Real) -> tuple[Fraction, Fraction]:
    """Exact bounds of a fraction or an Arb ball."""
    if isinstance(value, int | Fraction):
        return Fraction(value), Fraction(value)
    if not value.is_finite():
        raise Unknown("the number has no finite enclosure")
    middle, radius = _dyadic(value.mid()), _dyadic(value.rad())
    return middle - radius, middle + radius


def _dyadic(point: Inexact) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    if abs(exponent) > MOST_BITS:
        raise Unknown("the number is too large or too small to write as a fraction")
    return mantissa * Fraction(2) ** exponent
