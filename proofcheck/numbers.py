"""The one door for numbers. Past it there are only Python's own integers, and fractions of them.

numpy's integers wrap around, also inside a `Fraction`, so none may get through.
"""

import operator
import re
import reprlib
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from math import log10
from numbers import Integral, Number, Rational, Real
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from .errors import InputError, prefixed

if TYPE_CHECKING:  # Python 3.11 has no default for a type variable
    import typing_extensions

    Upper = typing_extensions.TypeVar(
        "Upper", bound=Fraction | None, default=Fraction, covariant=True
    )
else:
    Upper = TypeVar("Upper")

Direction = Literal["up", "down"]

MAX_DIGITS = 1000
MAX_EXPONENT = 1000

_LONGEST = MAX_DIGITS + MAX_EXPONENT
_LARGEST = 10**_LONGEST
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")


def rational(value: object) -> int | Fraction | None:
    """The value of an integer, a fraction or a decimal, of any library. A float has none."""
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return operator.index(value)
    if isinstance(value, Rational):
        return Fraction(operator.index(value.numerator), operator.index(value.denominator))
    return parse_number(str(value)) if isinstance(value, Decimal) else None


def exact_number(value: Any, name: str) -> Fraction:
    """Any real number, or text. A float is read as it prints: 0.1 is one tenth."""
    if getattr(value, "shape", None) == () and not isinstance(value, str):
        value = value[()]  # the one number in an array of no dimensions
    is_real = isinstance(value, str | Rational | Decimal) or is_float(value)
    if isinstance(value, bool) or not is_real:
        raise InputError(f"{name} is {reprlib.repr(value)}, and should be one real number.")
    with prefixed(f"{name}: "):
        if (found := rational(value)) is None:
            return parse_number(value if isinstance(value, str) else _digits(value))
        if abs(found) >= _LARGEST:
            raise InputError(f"It is longer than the limit of {_LONGEST:,} digits.")
    return Fraction(found)


def is_float(value: object) -> bool:
    """Python's, numpy's, mpmath's or sympy's."""
    is_inexact = isinstance(value, Real) and not isinstance(value, Rational)
    return is_inexact or getattr(value, "is_Float", False) is True


def as_typed(value: object, name: str) -> str:
    """Text as it stands, and a number as it would be typed. A formula of sympy's prints itself."""
    is_number = isinstance(value, Number) or is_float(value)
    return exact_text(exact_number(value, name)) if is_number else str(value)


def rounded(value: Fraction, direction: Direction, digits: int) -> Decimal:
    """A bound of `value` from above or from below, of at most so many significant digits."""
    if direction not in ("up", "down"):
        raise ValueError(f'a bound is rounded "up" or "down", not {direction!r}')
    # Decimal is slow to read a long integer. Past the digits, it only matters if there is a rest.
    magnitude = int((value.numerator.bit_length() - value.denominator.bit_length()) * log10(2))
    scale = 10 ** max(0, digits + 2 - magnitude)
    whole, rest = divmod(value.numerator * scale, value.denominator)
    mode = ROUND_CEILING if direction == "up" else ROUND_FLOOR
    context = Context(prec=digits, rounding=mode, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.divide(Decimal(2 * whole + bool(rest)), Decimal(2 * scale))


def rounded_text(value: Fraction, direction: Direction, digits: int) -> str:
    context = Context(prec=digits, Emin=MIN_EMIN, Emax=MAX_EMAX)
    short = rounded(value, direction, digits).normalize(context)
    return f"{short:f}" if -5 <= short.adjusted() < 12 else f"{short:e}"


def exact_text(value: Fraction) -> str:
    """A decimal if there is one, and otherwise a fraction."""
    if pow(10, value.denominator.bit_length(), value.denominator) == 0:
        return rounded_text(value, "up", _bits(value))
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"


@dataclass(frozen=True)
class Bounds(Generic[Upper]):
    """`lower <= x <= upper`. In `Bounds[Fraction | None]` there may be no upper bound."""

    lower: Fraction
    upper: Upper

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def rounded(self: "Bounds", direction: Direction, digits: int) -> Decimal:
        return rounded(self.upper if direction == "up" else self.lower, direction, digits)

    def outward(self: "Bounds", digits: int) -> "Bounds":
        return Bounds(Fraction(self.rounded("down", digits)), Fraction(self.rounded("up", digits)))

    def written(self, digits: int, longest_fraction: int = 0) -> tuple[str, str]:
        """Two decimals, rounded outward; or an exact value twice, if it has so few digits."""
        if self.exact and _bits(self.lower) * log10(2) <= longest_fraction:
            return str(self.lower), str(self.upper)
        upper = "∞" if self.upper is None else rounded_text(self.upper, "up", digits)
        return rounded_text(self.lower, "down", digits), upper

    def __repr__(self) -> str:
        """An end may have more digits than Python will print."""
        return "Bounds(lower={}, upper={})".format(*self.written(17, 40))


def parse_number(text: str) -> Fraction:
    """A whole number, a decimal such as -2.5e-3, or a fraction such as 1/3."""
    if len(text) > MAX_DIGITS:
        raise InputError(f"A number has {len(text):,} characters; the limit is {MAX_DIGITS:,}.")
    above, slash, below = text.replace("−", "-").partition("/")
    value = _decimal(above, text)
    if not slash:
        return value
    if not (divisor := _decimal(below, text)):
        raise InputError(f"{text.strip()!r} divides by zero.")
    return value / divisor


def _decimal(part: str, text: str) -> Fraction:
    match = _DECIMAL.fullmatch(part.strip())
    if not match:
        raise InputError(f"{text.strip()!r} is not a finite number such as 2, -0.5, 1e-3 or 1/3.")
    if match[1] and abs(int(match[1])) > MAX_EXPONENT:
        raise InputError(f"The exponent of {text.strip()!r} is past the limit of {MAX_EXPONENT:,}.")
    return Fraction(match[0])


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _digits(value: Any) -> str:
    """Digits that give the float back. How many a library prints depends on its settings."""
    double, is_narrow = float(value), getattr(value, "itemsize", 8) < 8
    if double != double or (not is_narrow and not (value < double or value > double)):
        return repr(double)
    if type(value)(printed := str(value)) != value:
        raise InputError(f"{printed} has more digits than it prints. Give text or a Fraction.")
    return printed
