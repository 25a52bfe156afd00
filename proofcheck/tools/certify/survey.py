"""What all grids for one request share: its limits, the domain and a Lipschitz constant."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

from flint import arb

from proofcheck.errors import InputError
from proofcheck.limits import Deadline, OutOfTime, Progress
from proofcheck.numbers import rounded

from ..intervals.arithmetic import Interval, Unknown
from ..intervals.program import Box
from .entry import Entry
from .fixed import UNBOUNDED, above, as_bounds, exact
from .target import Request
from .weights import counted

MAX_CENTRES = 2_000_000  # P^m, added up over the entries; m counts the variables that one mentions
MAX_CUTS = 150  # for the Lipschitz constant of each entry
DIGITS = 6  # of that constant
STAGES = ("domain", "centres", "sup error", "L_p error")
TIME_RAN_OUT = "The time ran out."


@contextmanager
def until_the_deadline() -> Iterator[None]:
    """A `Deadline.check` ends the block. An interruption may lose a box, so it is passed on."""
    try:
        yield
    except OutOfTime as error:
        if not error.args:
            raise


class Survey:
    def __init__(self, request: Request, deadline: Deadline, progress: Progress) -> None:
        self.request, self.deadline, self._progress = request, deadline, progress
        self.target = target = request.target
        firsts = {entry: index for index, entry in reversed(list(enumerate(target.entries)))}
        self.entries = [Entry(target, index) for index in sorted(firsts.values())]
        self.dimension = max(len(entry.names) for entry in self.entries)
        if (centres := self.centres(cells := request.cells or 1)) > MAX_CENTRES:
            most, axes = self.most_cells(), "axis" if self.dimension == 1 else "axes"
            mend = f"at most {most:,} cells" if most else "fewer variables"
            raise InputError(
                f"{counted(cells)} cells on each of {self.dimension} {axes} need the target at "
                f"{counted(centres)} points, and the limit is {MAX_CENTRES:,}. Use {mend}."
            )
        self.doubt: str | None = TIME_RAN_OUT  # why it is not known to be defined and bounded
        self.report("domain")
        with until_the_deadline():
            self.doubt = next(filter(None, [each.doubt(deadline) for each in self.entries]), None)

    def centres(self, cells: int) -> int:
        """A box has 2^m corners, so one cell costs as much as two."""
        return sum(max(cells, 2) ** len(entry.names) for entry in self.entries)

    def most_cells(self) -> int:
        return bisect_right(range(1, MAX_CENTRES + 1), MAX_CENTRES, key=self.centres)

    @cached_property
    def lipschitz(self) -> Fraction | None:
        largest = UNBOUNDED if self.doubt else 0
        with until_the_deadline():
            for entry in self.entries:
                if largest < UNBOUNDED:
                    largest = max(largest, _largest_gradient(entry, largest, self.deadline))
            if largest < UNBOUNDED:
                return Fraction(rounded(exact(largest), "up", DIGITS))
        return None

    def report(self, stage: str, cells: int = 0, *ends: int) -> None:
        bounds = " between {} and {}".format(*as_bounds(*ends).written(4)) if ends else ""
        grid = f", {cells:,} cells" if cells else ""
        self._progress(stage + bounds + grid, STAGES.index(stage), len(STAGES))


def _largest_gradient(entry: Entry, seen: int, deadline: Deadline) -> int:
    """Cuts the box of the largest bound, until a point comes within 10% of it."""
    ages = count(0, -1)
    boxes = [(-_gradient(entry, entry.whole), next(ages), entry.whole)]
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
    with suppress(Unknown):
        slopes = entry.program.enclose(box).slopes.values()
        if None not in slopes:
            sizes = [arb(abs(slope).high) for slope in slopes if slope]
            return above(sum((size * size for size in sizes), arb(0)).sqrt())
    return UNBOUNDED
