"""Encloses the L_p error by adaptive quadrature."""

from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple

from flint import arb

from ..intervals.arithmetic import rational
from .axis import CELL
from .fixed import ONE, above, below, is_tight
from .grid import Grid
from .network import Sides
from .residual import Piece, Profile, Residual, Unevaluated, axis_to_cut, halves, rise
from .survey import until_the_deadline

MAX_BOXES = 40_000  # for an entry of several variables
MAX_BOXES_PER_CELL = 400  # beside those, for an entry of one


class _Part(NamedTuple):
    """Bounds of the integral of |A - f|^p over a box, whose volume is in units of position."""

    low: arb
    high: arb
    box: Sides
    axis: int | None
    profile: Profile | None


class _Integral:
    def __init__(self, residual: Residual, order: Fraction, ceiling: int) -> None:
        self._residual, self._ceiling, self._order = residual, ceiling, arb(rational(order))
        target, cells = residual.entry.target, residual.axis.cells
        volume = arb(rational(target.high - target.low)) ** len(target.variables)
        self._unit = volume / (cells * CELL) ** residual.dimension
        self._limit = MAX_BOXES + (MAX_BOXES_PER_CELL * cells if residual.dimension == 1 else 0)
        whole = self._power(ceiling) * (cells * CELL) ** residual.dimension
        self._parts = [_Part(arb(0), whole.upper(), residual.whole, 0, None)]
        self.lower, self.upper = 0, self._norm(whole)[1]

    def refine(self) -> bool:
        """Cuts each box whose gap is at least half the mean. False if there is no more to do."""
        gaps = [part.high - part.low for part in self._parts]
        threshold = sum(gaps, arb(0)) / (2 * len(gaps))
        parts, room = [], self._limit - len(gaps)
        for part, gap in zip(self._parts, gaps, strict=True):
            if part.axis is not None and gap >= threshold and room > 0:
                cut = halves(part.box, part.axis)
                parts += [self._part(self._residual.piece(half, part.profile)) for half in cut]
                room -= 1
            else:
                parts.append(part)
        self._parts = parts
        self.lower = max(self.lower, self._norm(sum((part.low for part in parts), arb(0)))[0])
        self.upper = min(self.upper, self._norm(sum((part.high for part in parts), arb(0)))[1])
        return len(parts) > len(gaps)

    def _power(self, value: int) -> arb:
        return arb(value) ** self._order if value > 0 else arb(0)

    def _norm(self, integral: arb) -> tuple[int, int]:
        if integral.is_zero():
            return 0, 0
        norm = (integral * self._unit) ** (1 / self._order) / ONE
        return max(0, below(norm)), above(norm)

    def _part(self, piece: Piece) -> _Part:
        """|t|^p is convex, so Jensen's inequality bounds the interpolant's mean on both sides."""
        corners, bend, count = piece.corners, piece.bend, len(piece.corners)
        mean = max(sum(each.low for each in corners), -sum(each.high for each in corners)) // count
        least = max(0, mean - bend, piece.low, -piece.high)
        most = min(self._ceiling, max(piece.high, -piece.low))
        high = self._power(most)
        if bend < most:
            sizes = (max(each.high, -each.low) + bend for each in corners)
            high = high.min(sum(map(self._power, sizes), arb(0)) / count)
        volume = prod(b - a for a, b in piece.box)
        sizes_differ = max(each.high for each in corners) - min(each.low for each in corners)
        axis = axis_to_cut(piece, most - least)
        if axis is not None and sizes_differ**2 > 16 * bend * most:  # Jensen's gap is the larger
            axes = (i for i, (a, b) in enumerate(piece.box) if b - a > 1)
            axis = max(axes, key=partial(rise, [each.low for each in corners]))
        low = (self._power(least) * volume).lower()
        return _Part(low, (high * volume).upper(), piece.box, axis, piece.profile)


def enclose_norm(grid: Grid, order: Fraction, ceiling: int) -> tuple[int, int]:
    """The largest norm over the entries. `ceiling` is a finite bound of the sup error."""
    integrals = [_Integral(each, order, ceiling) for each in grid.residuals]

    def so_far() -> tuple[int, int]:
        return max(each.lower for each in integrals), max(each.upper for each in integrals)

    with until_the_deadline(), suppress(Unevaluated):
        while not is_tight(*so_far(), grid.survey.request.tolerance):
            grid.survey.report("L_p error", grid.cells, *so_far())
            if not max(integrals, key=lambda each: each.upper).refine():
                break
    return so_far()
