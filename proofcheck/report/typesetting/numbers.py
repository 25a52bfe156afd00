"""Numbers in LaTeX: data exactly, and bounds rounded to the safe side."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from proofcheck.numbers import Bounds, Direction, exact_text

LARGEST_WHOLE = 10**9


def exact(value: Fraction) -> str:
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    if denominator == 1:
        is_round = abs(value) >= LARGEST_WHOLE and len(str(abs(numerator)).rstrip("0")) <= 3
        return _scientific(numerator.normalize()) if is_round else _grouped(numerator)
    if 10 ** (denominator.adjusted() + 3) % value.denominator:
        return f"{numerator}/{denominator}"
    decimal = Decimal(exact_text(value))
    return f"{decimal:f}" if decimal.adjusted() >= -3 else _scientific(decimal)


@lru_cache(maxsize=1024)  # a table is set several times, and its numbers may be very long
def bound(enclosure: Bounds, direction: Direction, digits: int) -> str:
    """A whole number in full, if it is known exactly; otherwise so many significant digits."""
    value = enclosure.lower
    if value == enclosure.upper and value.denominator == 1 and abs(value) < LARGEST_WHOLE:
        return _grouped(Decimal(value.numerator))
    sign, figures, exponent = enclosure.rounded(direction, digits).as_tuple()
    if not any(figures):
        return "0"
    missing = digits - len(figures)
    padded = Decimal((sign, figures + (0,) * missing, int(exponent) - missing))
    return f"{padded:f}" if -3 <= padded.adjusted() < digits else _scientific(padded)


def _grouped(whole: Decimal) -> str:
    return f"{whole:,}".replace(",", r"\,") if whole.adjusted() >= 4 else str(whole)


def _scientific(value: Decimal) -> str:
    mantissa, power = f"{value:e}".split("e")[0], f"10^{{{value.adjusted()}}}"
    return mantissa[:-1] + power if mantissa in ("1", "-1") else rf"{mantissa} \times {power}"
