"""Numbers in LaTeX: data exactly, and bounds rounded to the safe side."""

from decimal import Decimal
from fractions import Fraction

from proofcheck.numbers import Bounds, Direction

LARGEST_WHOLE = 10**9


def exact(value: Fraction) -> str:
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    if denominator == 1:
        is_round = abs(value) >= LARGEST_WHOLE and len(str(abs(numerator)).rstrip("0")) <= 3
        return _scientific(Decimal(_stripped(numerator))) if is_round else _grouped(numerator)
    places = denominator.adjusted() + 3
    if 10**places % value.denominator:
        return f"{numerator}/{denominator}"
    scaled = Decimal(value.numerator * 10**places // value.denominator)
    decimal = Decimal(_stripped(scaled, -places))
    return f"{decimal:f}" if decimal.adjusted() >= -3 else _scientific(decimal)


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


def _stripped(whole: Decimal, exponent: int = 0) -> str:
    """`whole * 10^exponent` without trailing zeros. Decimal's own methods would round it."""
    figures = str(whole).rstrip("0")
    return f"{figures}e{exponent + len(str(whole)) - len(figures)}"


def _grouped(whole: Decimal) -> str:
    return f"{whole:,}".replace(",", r"\,") if whole.adjusted() >= 4 else str(whole)


def _scientific(value: Decimal) -> str:
    mantissa, power = f"{value:e}".split("e")[0], f"10^{{{value.adjusted()}}}"
    return mantissa[:-1] + power if mantissa in ("1", "-1") else rf"{mantissa} \times {power}"
