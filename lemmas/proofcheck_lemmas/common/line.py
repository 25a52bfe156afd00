"""Intervals and powers on the real line, whose points are vectors with one coordinate."""

from proofcheck.authoring import *
from proofcheck.library.functions import real_power

from .measurability import (
    cases,
    constant,
    coordinate,
    exponential,
    logarithm,
    show_function,
    show_set,
)
from .measure import HasMeasure, Measurable, MeasurableOn, U, product, q, x
from .textbook.measure import box_volume

a, lo, hi = symbols("a lo hi", Real)


def closed_interval(low: Expr | int, high: Expr | int) -> Expr:
    return Lambda(x, x(0).between(low, high))


def open_interval(low: Expr | int, high: Expr | int) -> Expr:
    return Lambda(x, And(x(0) > low, x(0) < high))


def half_open_interval(low: Expr | int, high: Expr | int) -> Expr:
    return Lambda(x, And(x(0) > low, x(0) <= high))


def power_function(exponent: Expr) -> Expr:
    """A function must be defined everywhere, so this one is 0 up to the origin."""
    return Lambda(x, If(x(0) > 0, x(0) ** exponent, 0))


_INTERVALS = [kind(lo, hi) for kind in (closed_interval, open_interval, half_open_interval)]


@lemma(
    "line.interval_length",
    given=[lo <= hi],
    then=And(*[And(Measurable(1, each), HasMeasure(1, each, hi - lo)) for each in _INTERVALS]),
)
def interval_length(p: Proof) -> None:
    point = coordinate(0)
    conditions = [
        (point >= lo) & (point <= hi),
        (point > lo) & (point < hi),
        (point > lo) & (point <= hi),
    ]
    measurable = [
        show_set(p, "the interval is measurable", 1, interval, condition)
        for interval, condition in zip(_INTERVALS, conditions, strict=True)
    ]
    volumes = [box_volume(m=1, E=each, lo=Lambda(q, lo), hi=Lambda(q, hi)) for each in _INTERVALS]
    p.qed(*measurable, *volumes, product)


@lemma(
    "line.power_measurable",
    given=[Measurable(1, U), ForAll(x, Implies(U(x), x(0) > 0))],
    then=MeasurableOn(1, U, power_function(a)),
)
def power_measurable(p: Proof) -> None:
    positive_part = cases(coordinate(0) > 0, coordinate(0), 1)
    built = exponential(constant(a) * logarithm(positive_part))
    name = "a power is the exponential of a logarithm"
    p.qed(show_function(p, name, 1, U, built, real_power, target=power_function(a)))
