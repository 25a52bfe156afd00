"""Fixed point: the integer n stands for n / 2^BITS. Sums and products of integers are exact."""

from fractions import Fraction

from flint import fmpq

from proofcheck.numbers import Bounds

from ..intervals.arithmetic import End, Interval

BITS = 128  # and Arb's precision
ONE = 1 << BITS
UNBOUNDED = ONE << 1100  # a bound of this size or more stands for none
NEGLIGIBLE = Fraction(1, 10**9)  # an error so small is certified whatever its lower bound

_NEGLIGIBLE = int(NEGLIGIBLE * ONE)
_LARGEST_BITS = UNBOUNDED.bit_length() - 1


def below(end: End) -> int:
    """At most `end`, which is finite; a size past `UNBOUNDED` is cut to it."""
    if type(end) is fmpq:
        return max(-UNBOUNDED, min((int(end.p) << BITS) // int(end.q), UNBOUNDED))
    digits, power = end.lower().man_exp()
    mantissa, exponent = int(digits), int(power) + BITS
    if exponent < 0:
        return mantissa >> min(-exponent, mantissa.bit_length())
    if exponent + mantissa.bit_length() > _LARGEST_BITS:
        return UNBOUNDED if mantissa > 0 else -UNBOUNDED
    return mantissa << exponent


def above(end: End) -> int:
    return -below(-end)


def shifted_up(value: int, bits: int = BITS) -> int:
    return -(-value >> bits)


def exact(value: int) -> Fraction:
    return Fraction(value, ONE)


def ends(value: Interval) -> tuple[int, int] | None:
    low, high = below(value.low), above(value.high)
    return (low, high) if -UNBOUNDED < low and high < UNBOUNDED else None


def as_bounds(lower: int, upper: int) -> Bounds[Fraction | None]:
    return Bounds(exact(lower), exact(upper) if upper < UNBOUNDED else None)


def is_tight(lower: int, upper: int, tolerance: Fraction) -> bool:
    gap = (upper - lower) * tolerance.denominator
    return upper <= _NEGLIGIBLE or (upper < UNBOUNDED and gap <= lower * tolerance.numerator)
