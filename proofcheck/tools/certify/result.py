"""What `certify` finds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import arb
from numpy.typing import ArrayLike

from proofcheck.errors import InputError
from proofcheck.numbers import Bounds, rounded
from proofcheck.status import Status

from ..intervals.arithmetic import fraction, rational
from .fixed import UNBOUNDED, as_bounds, exact, is_tight
from .floats import ClosedForm, Floats
from .grid import Grid
from .integral import enclose_norm
from .target import Request
from .weights import Shapes, parameter_count, shapes, weights


@dataclass(frozen=True)
class Approximation:
    """A network and its error, in exact arithmetic. Every bound holds whatever the status."""

    status: Status  # of the sup error: certified or undecided
    reason: str | None  # why it is undecided
    cells: int  # on each axis
    sharpness: Fraction
    error: Bounds[Fraction | None]  # of the sup of |A - f|, over the box and the entries
    worst_point: dict[str, Fraction]
    worst_entry: tuple[int, int]  # its error at the worst point is at least `error.lower`
    lipschitz: Fraction | None  # of every entry, for the Euclidean distance
    a_priori: Fraction | None  # the theorem's bound for that Lipschitz constant
    lp_error: Bounds[Fraction | None] | None  # not normalised, and the largest over the entries
    lp_status: Status | None  # whether that is within the tolerance
    scale: Fraction | None  # S; None if the time ran out before every centre was evaluated
    shapes: Shapes
    _request: Request = field(repr=False, compare=False)

    @property
    def parameters(self) -> int:
        """The number of entries of the dense weights."""
        return parameter_count(self.shapes)

    def weights(self) -> dict[str, Floats]:
        """The arrays that `--export` writes, rounded to float64."""
        if self.scale is None:
            raise InputError("there are no weights: the target was not evaluated at every centre")
        return weights(self._network, self.scale)

    def evaluate(self, /, **coordinates: ArrayLike) -> Floats:
        """The network in float64, with an array for each variable; they are broadcast together.

        If the output is a matrix of several entries, its rows and columns are the last two axes.
        """
        target = self._request.target
        if coordinates.keys() != set(target.variables):
            raise InputError(f"give a value to each of {', '.join(target.variables)}, and no more")
        axes = np.broadcast_arrays(*[np.asarray(coordinates[x], float) for x in target.variables])
        if not np.isfinite(axes).all():
            raise InputError("a coordinate is NaN or infinite")
        output = self._network(np.stack([axis.ravel() for axis in axes], axis=1))
        _, n, d_out = target.sizes.values()
        return output.reshape(axes[0].shape + ((d_out, n) if d_out * n > 1 else ()))

    @cached_property
    def _network(self) -> ClosedForm:
        return ClosedForm(self._request.target, self.cells, self.sharpness)


def certificate(grid: Grid) -> Approximation:
    """Finishes the search, as far as the time allows."""
    survey, target, request = grid.survey, grid.survey.target, grid.survey.request

    def status(lower: int, upper: int) -> Status:
        return Status.CERTIFIED if is_tight(lower, upper, request.tolerance) else Status.UNDECIDED

    grid.tighten(request.tolerance)
    lower, upper, constant = grid.lower, grid.upper, survey.lipschitz
    if (verdict := status(lower, upper)) != Status.CERTIFIED:
        upper = min(upper, max(entry.spread() for entry in survey.entries))
    norm = 0, UNBOUNDED
    if grid.residuals and request.p and upper < UNBOUNDED:
        norm = enclose_norm(grid, request.p, upper)
    worst_point, worst_entry = dict.fromkeys(target.variables, target.low), 0
    if grid.worst:
        residual, point = grid.worst
        worst_point |= zip(residual.entry.names, residual.coordinates(point), strict=True)
        worst_entry = residual.entry.index
    return Approximation(
        status=verdict,
        reason=None if verdict == Status.CERTIFIED else grid.reason,
        cells=grid.cells,
        sharpness=grid.sharpness,
        error=as_bounds(lower, upper),
        worst_point=worst_point,
        worst_entry=divmod(worst_entry, target.sizes["n"]),
        lipschitz=constant,
        a_priori=constant and _a_priori(grid, constant),
        lp_error=as_bounds(*norm) if request.p else None,
        lp_status=status(*norm) if request.p else None,
        scale=_scale(grid) if grid.residuals else None,
        shapes=shapes(target, grid.cells),
        _request=request,
    )


def _a_priori(grid: Grid, constant: Fraction) -> Fraction:
    """At least L sqrt(rho^2 + 2 log(G) / R)."""
    one_axis = 2 * arb(grid.cells).log() / rational(grid.sharpness) + rational(grid.width**2 / 4)
    squared = len(grid.survey.target.variables) * one_axis
    return fraction((squared.sqrt() * rational(constant)).upper())


def _scale(grid: Grid) -> Fraction:
    """A short number, well above every |f| at the centres so that no logarithm is near a pole."""
    largest = max(max(each.network.highest, -each.network.lowest) for each in grid.residuals)
    return Fraction(rounded(max(Fraction(1, 10**6), exact(largest) * Fraction(9, 8)), "up", 2))
