"""Closed intervals, held by their ends: Arb's own wide balls overestimate, or turn into NaN.

An end is a rational for as long as the arithmetic is exact, and after that a ball of radius zero.
A comparison of the two kinds can fail both ways, so a false one never narrows an interval.
"""

from __future__ import annotations

from fractions import Fraction
from numbers import Rational
from typing import Any, NamedTuple, cast

from flint import arb, fmpq

End = Any  # fmpq | arb, whose mixed arithmetic the library's stubs do not describe


class Unknown(Exception):
    """Neither a finite bound nor a fault was shown. A smaller box may show one."""

    step: int  # of the program, which sets it


class Undefined(Unknown):
    """Undefined at every point of the box. Its text is the cause."""


def rational(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


@Rational.register
class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


def fraction(end: End) -> Fraction:
    """From a `Rational`, `Fraction` skips the gcd, whose time is quadratic in Python."""
    exact = end if type(end) is fmpq else end.fmpq()
    return Fraction(cast(Fraction, _LowestTerms(int(exact.p), int(exact.q))))


def least(a: End, b: End) -> End:
    """At most both."""
    return a if a <= b else b if b <= a else arb(a).min(arb(b)).lower()


def greatest(a: End, b: End) -> End:
    """At least both."""
    return a if a >= b else b if b >= a else arb(a).max(arb(b)).upper()


class Interval:
    """Made from two finite numbers or balls, and rounded outward."""

    __slots__ = ("high", "low")

    def __init__(self, low: End, high: End) -> None:
        self.low: End = low if type(low) is fmpq else low.lower()
        self.high: End = high if type(high) is fmpq else high.upper()

    @staticmethod
    def at(value: End) -> Interval:
        return Interval(value, value)

    @staticmethod
    def of(low: Fraction, high: Fraction) -> Interval:
        return Interval(rational(low), rational(high))

    def __repr__(self) -> str:
        return f"Interval({self.low}, {self.high})"

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __add__(self, other: Interval) -> Interval:
        if self.low is self.high and other.low is other.high:
            return Interval.at(self.low + other.low)
        return Interval(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Interval) -> Interval:
        return Interval(self.low - other.high, self.high - other.low)

    def __mul__(self, other: Interval) -> Interval:
        a, b, c, d = self.low, self.high, other.low, other.high
        if c is d:  # an exact factor, which is the common case
            if a is b:
                return Interval.at(a * c)
            return Interval(a * c, b * c) if c >= 0 else Interval(b * c, a * c)
        if a is b:
            return other * self
        if a >= 0:
            return Interval(a * c if c >= 0 else b * c, b * d if d >= 0 else a * d)
        if b <= 0:
            return Interval(a * d if d >= 0 else b * d, b * c if c >= 0 else a * c)
        if c >= 0 or d <= 0:
            return other * self
        return Interval(a * d, a * c).hull(Interval(b * c, b * d))

    def __truediv__(self, other: Interval) -> Interval:
        return self * other.reciprocal()

    def __abs__(self) -> Interval:
        if self.low >= 0:
            return self
        return -self if self.high <= 0 else Interval(ZERO.low, greatest(-self.low, self.high))

    def reciprocal(self) -> Interval:
        if self.low > 0 or self.high < 0:
            return Interval(1 / self.high, 1 / self.low)
        raise Undefined("it divides by zero") if self.is_zero() else Unknown()

    def hull(self, other: Interval) -> Interval:
        return Interval(least(self.low, other.low), greatest(self.high, other.high))

    def meet(self, other: Interval) -> Interval:
        """For two enclosures of one quantity."""
        low = other.low if other.low > self.low else self.low
        return Interval(low, other.high if other.high < self.high else self.high)

    def is_zero(self) -> bool:
        return bool(self.low == 0 and self.high == 0)


ZERO, ONE, TWO = (Interval.at(fmpq(n)) for n in range(3))
