"""The certificate of one grid."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from flint import ctx

from proofcheck.errors import InputError
from proofcheck.numbers import rounded

from .axis import Axis
from .clock import Clock, OutOfTime
from .entry import Entry
from .fixed import BITS, UNBOUNDED, exact
from .integral import enclose_norm
from .lipschitz import a_priori, lipschitz_constant
from .problem import Bounds, Certificate, Listener, Problem, Progress, Status, is_tight
from .residual import Residual, Unevaluated
from .supremum import Supremum

MAX_CENTRES = 2_000_000  # P^m, added up over the entries; m counts the variables that one mentions
MAX_ORDER = 1000
TOLERANCE = Fraction(1, 100)
TIME_RAN_OUT = "The time ran out."


class Target:
    """What all grids share."""

    def __init__(self, problem: Problem, clock: Clock) -> None:
        self.problem, self.clock = problem, clock
        firsts = {entry: index for index, entry in reversed(list(enumerate(problem.entries)))}
        self.entries = [Entry(problem, index) for index in sorted(firsts.values())]
        self.doubt: str | None = None  # why it is not known to be defined and bounded

    def centres(self, cells: int) -> int:
        """A box has 2^m corners, so one cell costs as much as two."""
        return sum(max(cells, 2) ** len(entry.names) for entry in self.entries)

    def require_within_limit(self, cells: int) -> None:
        if (centres := self.centres(cells)) > MAX_CENTRES:
            dimension = max(len(entry.names) for entry in self.entries)
            mend = (
                f"at most {self.most_cells():,} cells" if self.most_cells() else "fewer variables"
            )
            raise InputError(
                f"{counted(cells)} cells on each of {dimension} "
                f"{'axis' if dimension == 1 else 'axes'} need the target at {counted(centres)} "
                f"points, and the limit is {MAX_CENTRES:,}. Use {mend}."
            )

    def most_cells(self) -> int:
        low, high = 0, MAX_CENTRES + 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self.centres(middle) <= MAX_CENTRES else (low, middle)
        return low

    def examine(self) -> None:
        try:
            doubts = [entry.doubt(self.clock) for entry in self.entries]
            self.doubt = next(filter(None, doubts), None)
        except OutOfTime:
            self.doubt = TIME_RAN_OUT

    @cached_property
    def lipschitz(self) -> Fraction | None:
        with suppress(OutOfTime):
            return None if self.doubt else lipschitz_constant(self.entries, self.clock)
        return None


class Grid:
    """A search that can be resumed, and that can give its certificate at any time."""

    def __init__(self, target: Target, cells: int, sharpness: Fraction | None = None) -> None:
        self.target, self.cells = target, cells
        self._cell = (target.problem.high - target.problem.low) / cells
        self.sharpness = 4 / self._cell**2 if sharpness is None else sharpness
        self.search: Supremum | None = None
        self.reason = target.doubt  # why the search ended early

    def refine(self, is_enough: Callable[[Supremum], bool]) -> None:
        if self.target.doubt:
            return
        try:
            search = self.search = self.search or self._start()
            self.reason = search.refine(lambda: is_enough(search))
        except OutOfTime:
            self.reason = TIME_RAN_OUT
        except Unevaluated as error:
            self.reason = str(error)

    def certificate(self, tolerance: Fraction, order: Fraction | None) -> Certificate:
        self.refine(lambda search: search.is_tight(tolerance))
        problem, search, constant = self.target.problem, self.search, self.target.lipschitz
        upper = search.upper if search else UNBOUNDED
        is_certified = search is not None and search.is_tight(tolerance)
        if not is_certified:
            upper = min(upper, max(entry.spread() for entry in self.target.entries))
        found = Certificate(
            status="certified" if is_certified else "undecided",
            cells=self.cells,
            sharpness=self.sharpness,
            error=Bounds(
                exact(search.lower if search else 0), None if upper >= UNBOUNDED else exact(upper)
            ),
            worst_point=(problem.low,) * len(problem.variables),
            worst_entry=0,
            scale=None,
            lipschitz=constant,
            a_priori=None
            if constant is None
            else a_priori(problem, self.cells, self.sharpness, constant),
            lp_error=None if order is None else Bounds(Fraction(0), None),
            reason=None if is_certified else self.reason,
            lp_status=None if order is None else "undecided",
        )
        if search is None:
            return found
        if order is not None and upper < UNBOUNDED:
            norm = enclose_norm(search.residuals, order, tolerance, upper, self.target.clock)
            status: Status = "certified" if is_tight(norm, tolerance) else "undecided"
            found = replace(found, lp_error=norm, lp_status=status)
        residual, point = search.worst
        return replace(
            found,
            worst_point=residual.entry.whole_point(residual.coordinates(point)),
            worst_entry=residual.entry.index,
            scale=_scale(search.residuals),
        )

    def _start(self) -> Supremum:
        clock = self.target.clock
        clock.state = Progress("centres", self.cells)
        # With several variables many boxes share each side, so a finer look at it pays.
        pieces = 16 if any(len(entry.names) > 1 for entry in self.target.entries) else 4
        axis = Axis(self.cells, self.sharpness * self._cell**2, pieces, clock)
        return Supremum([Residual(entry, axis, clock) for entry in self.target.entries], clock)


def certify_grid(
    problem: Problem,
    cells: int,
    sharpness: Fraction | None = None,
    *,
    tolerance: Fraction = TOLERANCE,
    order: Fraction | None = None,
    timeout: float | None = None,
    progress: Listener | None = None,
) -> Certificate:
    require_positive(cells=cells, sharpness=sharpness, tolerance=tolerance)
    require_order(order)
    with ctx.workprec(BITS):
        target = Target(problem, Clock(timeout, progress))
        target.require_within_limit(cells)
        target.examine()
        return Grid(target, cells, sharpness).certificate(tolerance, order)


def require_positive(**numbers: Fraction | int | None) -> None:
    for name, value in numbers.items():
        if value is not None and value <= 0:
            raise InputError(f"{name} must be more than 0")


def require_order(order: Fraction | None) -> None:
    if order is not None and not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order p of an L_p error must be from 1 to {MAX_ORDER:,}")


def counted(number: int) -> str:
    return f"{number:,}" if number < 10**12 else f"{Decimal(number):.1e}"


def _scale(residuals: Sequence[Residual]) -> Fraction:
    """A short number, well above every |f| at the centres so that no logarithm is near a pole."""
    largest = max(max(each.network.highest, -each.network.lowest) for each in residuals)
    return Fraction(rounded(max(Fraction(1, 10**6), exact(largest) * Fraction(9, 8)), "up", 2))
