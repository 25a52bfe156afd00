"""Branch and bound for the sup error: corners raise the lower bound, and cuts lower the upper."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, cycle, product
from typing import NamedTuple

from .fixed import UNBOUNDED, is_tight
from .network import Point, Sides
from .residual import Piece, Profile, Residual, axis_to_cut, halves
from .watch import Report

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


class Supremum:
    """`lower <= sup <= upper` at every moment, also after the time ran out."""

    def __init__(self, residuals: Sequence[Residual], report: Report) -> None:
        self.residuals, self._report = residuals, report
        self.lower = 0
        self.worst: tuple[Residual, Point] = residuals[0], (0,) * residuals[0].dimension
        self._ages = count(0, -1)  # among equal bounds the newest goes first, to reach a point
        self._open: list[_Open] = []
        self._is_started = False
        self._cuts, self._next_dive = 0, FIRST_DIVE
        centres = sum(each.axis.cells**each.dimension for each in residuals)
        self._work_left = BASE_CORNERS + CORNERS_PER_CENTRE * centres

    @property
    def upper(self) -> int:
        if not self._is_started:
            return UNBOUNDED
        return max(self.lower, -self._open[0].key) if self._open else self.lower

    def is_tight(self, tolerance: Fraction) -> bool:
        return is_tight(self.lower, self.upper, tolerance)

    def refine(self, is_enough: Callable[[], bool]) -> str | None:
        """None when it is enough, and otherwise the reason for giving up."""
        if not self._is_started:
            for residual in self.residuals:
                self._add(residual, [residual.piece(residual.whole)], UNBOUNDED)
            self._is_started = True
        while self._open and not is_enough():
            key, age, residual, box, axis, profile = self._open[0]
            if axis is None:
                near = residual.coordinates(tuple(low for low, _ in box))
                far = residual.coordinates(tuple(high for _, high in box))
                place = residual.entry.place(list(zip(near, far, strict=True)))
                return (
                    f"The enclosure stopped narrowing {place}. An isolated value does that, and "
                    "so does a target or a sharpness that needs more than 30 digits."
                )
            if self._work_left < 0:
                return "The search reached its limit of work; a larger tolerance needs less."
            if age % 64 == 0:
                self._report(self.lower, self.upper)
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
