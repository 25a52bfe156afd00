"""Bounds of an expression without variables."""

from flint import ctx

from proofcheck.numbers import Bounds

from ..reading.tree import Node
from .arithmetic import Interval, Unknown, fraction
from .program import Program

LARGEST_BITS = 100_000  # of a value that is turned into a fraction


def enclosure(closed: Node, bits: int) -> Interval | None:
    """None unless the expression is shown to be defined."""
    with ctx.workprec(bits):
        try:
            return Program(closed, ()).value(())
        except Unknown:
            return None


def bounds(closed: Node, bits: int = 128) -> Bounds | None:
    """None also for a value such as exp(exp(30)), which no fraction could hold."""
    if (found := enclosure(closed, bits)) is None:
        return None
    for end in (found.low, found.high):
        if hasattr(end, "man_exp") and abs(end.man_exp()[1]) > LARGEST_BITS:
            return None
    return Bounds(fraction(found.low), fraction(found.high))
