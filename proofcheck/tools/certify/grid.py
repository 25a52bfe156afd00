"""The certificate of one grid."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, partial

from proofcheck.errors import InputError
from proofcheck.limits import Deadline, Progress
from proofcheck.numbers import rounded
from proofcheck.status import Status

from .axis import Axis
from .entry import Entry
from .fixed import UNBOUNDED, as_bounds, exact, is_tight
from .integral import enclose_norm
from .lipschitz import a_priori, lipschitz_constant
from .request import Request
from .residual import Residual, Unevaluated
from .result import Approximation
from .shapes import counted, shapes
from .supremum import Supremum
from .target import Target
from .watch import TIME_RAN_OUT, until_the_deadline

MAX_CENTRES = 2_000_000  # P^m, added up over the entries; m counts the variables that one mentions
STAGES = ("domain", "centres", "sup error", "L_p error")


class Survey:
    """What all grids for one target share."""

    def __init__(self, target: Target, deadline: Deadline, progress: Progress) -> None:
        self.target, self.deadline, self._progress = target, deadline, progress
        firsts = {entry: index for index, entry in reversed(list(enumerate(target.entries)))}
        self.entries = [Entry(target, index) for index in sorted(firsts.values())]
        self.doubt: str | None = TIME_RAN_OUT  # why it is not known to be defined and bounded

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
        return bisect_right(range(1, MAX_CENTRES + 1), MAX_CENTRES, key=self.centres)

    def examine(self) -> None:
        self.report("domain")
        with until_the_deadline():
            doubts = [entry.doubt(self.deadline) for entry in self.entries]
            self.doubt = next(filter(None, doubts), None)

    @cached_property
    def lipschitz(self) -> Fraction | None:
        with until_the_deadline():
            return None if self.doubt else lipschitz_constant(self.entries, self.deadline)
        return None

    def report(self, stage: str, cells: int = 0, *ends: int) -> None:
        bounds = " between {} and {}".format(*as_bounds(*ends).written(4)) if ends else ""
        grid = f", {cells:,} cells" if cells else ""
        self._progress(stage + bounds + grid, STAGES.index(stage), len(STAGES))


class Grid:
    """A search that can be resumed, and that can give its result at any time."""

    def __init__(self, survey: Survey, cells: int, sharpness: Fraction | None = None) -> None:
        self.survey, self.cells = survey, cells
        self._cell = (survey.target.high - survey.target.low) / cells
        self.sharpness = 4 / self._cell**2 if sharpness is None else sharpness
        self.search: Supremum | None = None
        self.reason = survey.doubt  # why the search ended early

    def refine(self, is_enough: Callable[[Supremum], bool]) -> None:
        if self.survey.doubt:
            return
        self.reason = TIME_RAN_OUT
        with until_the_deadline():
            try:
                search = self.search = self.search or self._start()
                self.reason = search.refine(lambda: is_enough(search))
            except Unevaluated as error:
                self.reason = str(error)

    def result(self, request: Request) -> Approximation:
        survey, target, tolerance = self.survey, self.survey.target, request.tolerance
        self.refine(lambda search: search.is_tight(tolerance))
        search, constant = self.search, survey.lipschitz
        lower, upper = (search.lower, search.upper) if search else (0, UNBOUNDED)
        status = _status(lower, upper, tolerance)
        if status != Status.CERTIFIED:
            upper = min(upper, max(entry.spread() for entry in survey.entries))
        norm = 0, UNBOUNDED
        if search and request.p and upper < UNBOUNDED:
            report = partial(survey.report, "L_p error", self.cells)
            norm = enclose_norm(search.residuals, request.p, tolerance, upper, report)
        worst_point, worst_entry = dict.fromkeys(target.variables, target.low), 0
        if search:
            residual, point = search.worst
            worst_point |= zip(residual.entry.names, residual.coordinates(point), strict=True)
            worst_entry = residual.entry.index
        return Approximation(
            status=status,
            reason=None if status == Status.CERTIFIED else self.reason,
            cells=self.cells,
            sharpness=self.sharpness,
            error=as_bounds(lower, upper),
            worst_point=worst_point,
            worst_entry=divmod(worst_entry, target.sizes["n"]),
            lipschitz=constant,
            a_priori=constant and a_priori(target, self.cells, self.sharpness, constant),
            lp_error=as_bounds(*norm) if request.p else None,
            lp_status=_status(*norm, tolerance) if request.p else None,
            scale=_scale(search.residuals) if search else None,
            shapes=shapes(target, self.cells),
            _request=request,
        )

    def _start(self) -> Supremum:
        survey = self.survey
        survey.report("centres", self.cells)
        # With several variables many boxes share each side, so a finer look at it pays.
        pieces = 16 if any(len(entry.names) > 1 for entry in survey.entries) else 4
        axis = Axis(self.cells, self.sharpness * self._cell**2, pieces, survey.deadline)
        residuals = [Residual(entry, axis, survey.deadline) for entry in survey.entries]
        return Supremum(residuals, partial(survey.report, "sup error", self.cells))


def _status(lower: int, upper: int, tolerance: Fraction) -> Status:
    return Status.CERTIFIED if is_tight(lower, upper, tolerance) else Status.UNDECIDED


def _scale(residuals: Sequence[Residual]) -> Fraction:
    """A short number, well above every |f| at the centres so that no logarithm is near a pole."""
    largest = max(max(each.network.highest, -each.network.lowest) for each in residuals)
    return Fraction(rounded(max(Fraction(1, 10**6), exact(largest) * Fraction(9, 8)), "up", 2))
