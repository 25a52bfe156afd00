"""A Lipschitz constant of the target, and the theorem's bound that follows from it."""

from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count

from flint import arb

from proofcheck.limits import Deadline
from proofcheck.numbers import rounded

from ..intervals.arithmetic import Interval, Unknown, fraction, rational
from ..intervals.program import Box
from .entry import Entry
from .fixed import UNBOUNDED, above, exact
from .target import Target

MAX_CUTS = 150  # for each entry
DIGITS = 6


def lipschitz_constant(entries: Sequence[Entry], deadline: Deadline) -> Fraction | None:
    largest = 0
    for entry in entries:
        if (largest := max(largest, _largest_gradient(entry, largest, deadline))) >= UNBOUNDED:
            return None
    return Fraction(rounded(exact(largest), "up", DIGITS))


def a_priori(target: Target, cells: int, sharpness: Fraction, constant: Fraction) -> Fraction:
    """At least L sqrt(rho^2 + 2 log(G) / R)."""
    dimension, cell = len(target.variables), (target.high - target.low) / cells
    squared = dimension * (2 * arb(cells).log() / rational(sharpness) + rational(cell**2 / 4))
    return fraction((squared.sqrt() * rational(constant)).upper())


def _largest_gradient(entry: Entry, seen: int, deadline: Deadline) -> int:
    """Cuts the box of the largest bound, until a point comes within 10% of it."""
    side = Interval.of(entry.target.low, entry.target.high)
    whole, ages = [side] * len(entry.names), count(0, -1)
    boxes = [(-_gradient(entry, whole), next(ages), whole)]
    for cuts in range(MAX_CUTS):
        deadline.check()
        key, _, box = boxes[0]
        middle = [Interval.at((each.low + each.high) / 2) for each in box]
        if cuts % 3 == 0 and (at_middle := _gradient(entry, middle)) < UNBOUNDED:
            seen = max(seen, at_middle)
        if -10 * key <= 11 * seen:
            break
        heappop(boxes)
        axis = max(range(len(box)), key=lambda i: box[i].high - box[i].low)
        cut = middle[axis].low
        for half in (Interval(box[axis].low, cut), Interval(cut, box[axis].high)):
            part = [*box[:axis], half, *box[axis + 1 :]]
            heappush(boxes, (max(key, -_gradient(entry, part)), next(ages), part))
    return -boxes[0][0]


def _gradient(entry: Entry, box: Box) -> int:
    try:
        slopes = entry.program.enclose(box).slopes
    except Unknown:
        return UNBOUNDED
    total = arb(0)
    for slope in slopes.values():
        if slope is None:
            return UNBOUNDED
        size = arb(abs(slope).high)
        total += size * size
    return above(total.sqrt())
