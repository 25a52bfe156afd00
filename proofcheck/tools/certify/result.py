"""What `certify` finds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from proofcheck.errors import InputError
from proofcheck.numbers import Bounds
from proofcheck.status import Status

from .floats import ClosedForm, Floats
from .request import Request
from .shapes import parameter_count
from .weights import weights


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
    shapes: dict[str, tuple[int, ...]]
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
