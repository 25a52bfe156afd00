"""Branch and bound for the sup error: corners raise the lower bound, and cuts lower the upper."""

from collections.abc import Callable
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, cycle, product
from typing import NamedTuple

from .axis import Axis
from .fixed import UNBOUNDED, is_tight
from .network import Point, Sides
from .residual import Piece, Profile, Residual, Unevaluated, axis_to_cut, halves
from .survey import TIME_RAN_OUT, Survey, until_the_deadline

BASE_CORNERS = 1_000_000  # the limit of work, counted in corners of boxes
CORNERS_PER_CENTRE = 400
FIRST_DIVE = 150  # cuts


class _Open(NamedTuple):
    key: int  # minus the upper bound on the box
    age: int
    residual: Residual
    box: Sides
    axis: int | None
    profile: Profile | None


class Grid:
    """`lower <= sup <= upper` at every moment, also after the time ran out."""

    def __init__(self, survey: Survey, cells: int, sharpness: Fraction | None = None) -> None:
        self.survey, self.cells = survey, cells
        self.width = (survey.target.high - survey.target.low) / cells
        self.sharpness = 4 / self.width**2 if sharpness is None else sharpness
        self.residuals: list[Residual] = []  # once the target is evaluated at every centre
        self.reason = survey.doubt  # why the search ended early
        self.lower = 0
        self.worst: tuple[Residual, Point] | None = None
        self._ages = count(0, -1)  # among equal bounds the newest goes first, to reach a point
        self._open: list[_Open] = []
        self._is_started = False
        self._cuts, self._next_dive = 0, FIRST_DIVE
        centres = sum(cells ** len(entry.names) for entry in survey.entries)
        self._work_left = BASE_CORNERS + CORNERS_PER_CENTRE * centres

    @property
    def upper(self) -> int:
        if not self._is_started:
            return UNBOUNDED
        return max(self.lower, -self._open[0].key) if self._open else self.lower

    def tighten(self, tolerance: Fraction) -> None:
        self.refine(lambda lower, upper: is_tight(lower, upper, tolerance))

    def refine(self, is_enough: Callable[[int, int], bool]) -> None:
        """Resumes the search until its two bounds are enough, or there is a `reason` to stop."""
        if self.survey.doubt:
            return
        self.reason = TIME_RAN_OUT
        with until_the_deadline():
            try:
                if not self._is_started:
                    self._start()
                self.reason = self._search(is_enough)
            except Unevaluated as error:
                self.reason = str(error)

    def _start(self) -> None:
        survey = self.survey
        if not self.residuals:
            survey.report("centres", self.cells)
            # With several variables many boxes share each side, so a finer look at it pays.
            pieces = 16 if survey.dimension > 1 else 4
            axis = Axis(self.cells, self.sharpness * self.width**2, pieces, survey.deadline)
            self.residuals = [Residual(entry, axis, survey.deadline) for entry in survey.entries]
        for residual in self.residuals:
            self._add(residual, [residual.piece(residual.whole)], UNBOUNDED)
        self._is_started = True

    def _search(self, is_enough: Callable[[int, int], bool]) -> str | None:
        while self._open and not is_enough(self.lower, self.upper):
            key, age, residual, box, axis, profile = self._open[0]
            if axis is None:
                return (
                    f"The enclosure stopped narrowing {residual.place(box)}. An isolated value "
                    "does that, and so does a target or a sharpness that needs more than 30 digits."
                )
            if self._work_left < 0:
                return "The search reached its limit of work; a larger tolerance needs less."
            if age % 64 == 0:
                self.survey.report("sup error", self.cells, self.lower, self.upper)
            self._cuts += 1
            if self._cuts == self._next_dive:
                self._next_dive += self._next_dive // 2
                self._dive(residual, box, profile)
            self._work_left -= 2 * max(4, 2 ** len(box))
            pieces = [residual.piece(half, profile, self.lower) for half in halves(box, axis)]
            heappop(self._open)  # only now: the time may run out in the line above
            self._add(residual, pieces, -key)
        return None

    def _dive(self, residual: Residual, box: Sides, profile: Profile | None) -> None:
        """Raises the lower bound at a root or a jump, where only very near points come close."""
        if profile is None or all(profile.slopes):
            return
        rough = [i for i, slope in enumerate(profile.slopes) if slope is None]
        for axis in cycle(rough):
            if box[axis][1] - box[axis][0] == 1:
                return
            pieces = [residual.piece(half, profile) for half in halves(box, axis)]
            self._look_at_corners(residual, pieces)
            best = max(pieces, key=lambda piece: max(piece.high, -piece.low))
            if max(best.high, -best.low) <= self.lower:
                return
            box, profile = best.box, best.profile

    def _look_at_corners(self, residual: Residual, pieces: list[Piece]) -> None:
        for piece in pieces:
            for point, (_, low, high) in zip(product(*piece.box), piece.corners, strict=True):
                if low > self.lower or -high > self.lower:
                    self.lower, self.worst = max(low, -high), (residual, point)

    def _add(self, residual: Residual, pieces: list[Piece], known: int) -> None:
        self._look_at_corners(residual, pieces)
        for piece in pieces:
            if (upper := min(known, max(piece.high, -piece.low))) > self.lower:
                axis = axis_to_cut(piece, upper - self.lower)
                entry = _Open(-upper, next(self._ages), residual, piece.box, axis, piece.profile)
                heappush(self._open, entry)
