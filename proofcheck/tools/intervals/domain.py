"""Shows that an expression is defined and bounded on a box, or finds where it is not."""

from collections import deque
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from math import ceil, floor
from typing import NamedTuple

from proofcheck.limits import NEVER, Deadline

from ..reading.tree import Node
from .arithmetic import Interval, Undefined, Unknown, rational
from .program import Program

MAX_BOXES = 4000
MAX_HALVINGS = 80  # of one side
FAULT_HALVINGS = 40
MAX_CORNERS = 16  # that are tried in one box

Point = tuple[Fraction, ...]
Sides = tuple[tuple[Fraction, Fraction], ...]


class Fault(NamedTuple):
    """The expression is undefined at some point of `where`, whose sides may have length zero."""

    part: Node
    cause: str
    where: Sides


class Doubt(NamedTuple):
    """No fault was found, but `part` was not shown to be defined and finite on `where`."""

    part: Node
    where: Sides


def check_domain(
    program: Program, sides: Sides, deadline: Deadline = NEVER
) -> Fault | Doubt | None:
    """None if the expression is defined and bounded."""
    waiting, doubt, latest = deque([sides]), None, None
    lengths = [high - low for low, high in sides]
    for _ in range(MAX_BOXES):
        if not waiting:
            break
        deadline.check()
        box = waiting.popleft()
        try:
            program.enclose([Interval.of(*side) for side in box])
            continue
        except Unknown as error:
            step = error.step
        points = list(_trial_points(box))
        if fault := _fault_at(program, points) or _pole_between(program, step, points):
            return fault
        shares = {i: (box[i][1] - box[i][0]) / lengths[i] for i in program.steps[step].axes}
        is_tiny = max(shares.values(), default=0) * 2**MAX_HALVINGS < 1
        latest = Doubt(program.steps[step].source, box)
        if is_tiny or all(isinstance(_value(program, each), Unknown) for each in points):
            doubt = doubt or latest
            continue
        axis = max(shares, key=shares.__getitem__)
        low, high = box[axis]
        cut = _simplest((2 * low + high) / 3, (low + 2 * high) / 3)
        waiting += [(*box[:axis], half, *box[axis + 1 :]) for half in ((low, cut), (cut, high))]
    return doubt or (latest if waiting else None)


def _value(program: Program, point: Point, step: int | None = None) -> Interval | Unknown:
    try:
        return program.value([Interval.at(rational(each)) for each in point], step)
    except Unknown as error:
        return error


def _middle(box: Sides) -> Point:
    return tuple((low + high) / 2 for low, high in box)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction of least denominator, by continued fractions: faults tend to lie at one."""
    wholes = []
    while ceil(low) > high:
        wholes.append(whole := floor(low))
        low, high = 1 / (high - whole), 1 / (low - whole)
    found = Fraction(min(max(0, ceil(low)), floor(high)))
    for whole in reversed(wholes):
        found = whole + 1 / found
    return found


def _trial_points(box: Sides) -> Iterator[Point]:
    yield tuple(_simplest(*side) for side in box)
    yield from islice(product(*box), MAX_CORNERS - 1)
    yield tuple(high for _, high in box)


def _fault_at(program: Program, points: Sequence[Point]) -> Fault | None:
    for point in points:
        if isinstance(error := _value(program, point), Undefined):
            where = tuple(zip(point, point, strict=True))
            return Fault(program.steps[error.step].source, str(error), where)
    return None


def _pole_between(program: Program, step: int, points: list[Point]) -> Fault | None:
    """A continuous divisor that changes sign has a zero, though perhaps at no rational point."""
    operation, arguments, source, _, _ = program.steps[step]
    is_reciprocal = operation == "^constant" and _sign(program, arguments[1], points[0]) < 0
    if not (operation in ("/", "log") or is_reciprocal):
        return None
    for factor in _factors(program, arguments[operation == "/"], points[0]):
        signs = {_sign(program, factor, point): point for point in points}
        if {-1, 1} <= signs.keys() and program.steps[factor].is_continuous:
            cause = "it is the logarithm of zero" if operation == "log" else "it divides by zero"
            where = _bisected(program, factor, signs[-1], signs[1])
            likely = [tuple(_simplest(*side) for side in where), _middle(where)]
            return _fault_at(program, likely) or Fault(source, cause, where)
    return None


def _factors(program: Program, step: int, point: Point) -> Iterator[int]:
    """Steps at whose zeros this one is zero or undefined."""
    yield step
    operation, arguments, *_ = program.steps[step]
    if operation in ("*", "neg", "abs", "sqrt", "square"):
        for each in arguments:
            yield from _factors(program, each, point)
    elif operation == "/" or (operation == "^constant" and _sign(program, arguments[1], point)):
        yield from _factors(program, arguments[0], point)


def _sign(program: Program, step: int, point: Point) -> int:
    """0 if it is not known."""
    value = _value(program, point, step)
    return 0 if isinstance(value, Unknown) else int(value.low > 0) - int(value.high < 0)


def _bisected(program: Program, step: int, below: Point, above: Point) -> Sides:
    for _ in range(FAULT_HALVINGS):
        middle = _middle(tuple(zip(below, above, strict=True)))
        if not (sign := _sign(program, step, middle)):
            break
        below, above = (middle, above) if sign < 0 else (below, middle)
    return tuple((min(ends), max(ends)) for ends in zip(below, above, strict=True))
