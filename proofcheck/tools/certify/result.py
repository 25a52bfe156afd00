"""`proofcheck.certify`, and its result."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, SupportsIndex

from proofcheck.errors import InputError

from .accuracy import certify_accuracy
from .grid import certify_grid
from .problem import Bounds, Listener
from .request import Request, read_request
from .shapes import parameter_count, shapes
from .target import Source

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .floats import Floats, Network

Number = SupportsFloat | str


@dataclass(frozen=True)
class Approximation:
    """A network and its error, in exact arithmetic. Every bound holds whatever the status."""

    status: Literal["certified", "undecided"]  # of the sup error
    reason: str | None  # why it is undecided
    cells: int  # on each axis
    sharpness: Fraction
    error: Bounds  # of the sup of |A - f|, over the box and the entries
    worst_point: dict[str, Fraction]
    worst_entry: tuple[int, int]  # its error at the worst point is at least `error.lower`
    lipschitz: Fraction | None
    a_priori: Fraction | None  # the theorem's bound for that Lipschitz constant
    lp_error: Bounds | None
    lp_status: Literal["certified", "undecided"] | None  # whether that is within the tolerance
    scale: Fraction | None  # S; None if the time ran out before every centre was evaluated
    shapes: dict[str, tuple[int, ...]]
    _request: Request = field(repr=False, compare=False)

    @property
    def parameters(self) -> int:
        """The number of entries of the dense weights."""
        return parameter_count(self.shapes)

    def weights(self) -> "dict[str, Floats]":
        """The arrays that `--export` writes, rounded to float64."""
        from .weights import weights

        if self.scale is None:
            raise InputError("there are no weights: the target was not evaluated at every centre")
        return weights(self._request.target, self._network, self.scale)

    def evaluate(self, /, **coordinates: "ArrayLike") -> "Floats":
        """The network in float64, with an array for each variable; they are broadcast together.

        If the output is a matrix of several entries, its rows and columns are the last two axes.
        """
        import numpy as np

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
    def _network(self) -> "Network":
        from .floats import Network

        return Network(self._request.problem, self.cells, self.sharpness)


def certify(
    target: Source,
    box: "ArrayLike | tuple[Number, Number] | None" = None,
    *,
    cells: SupportsIndex | None = None,
    sharpness: Number | None = None,
    eps: Number | None = None,
    tolerance: Number = "0.01",
    p: Number | None = None,
    timeout: float | None = None,
    variables: str | Iterable[str] = (),
) -> Approximation:
    """Build the attention network for a target, and enclose its true error over the box.

    `target` is an expression, the path of a TOML file, or a dict with that file's keys. Give
    `cells`, the number on each axis, or `eps`, the accuracy to reach. `p` asks for the L_p error
    too. A float is read as it prints: 0.1 is one tenth. `variables` are names that are meant as
    they stand, such as `xy`. Bad input raises `InputError`.
    """
    if timeout is not None and not timeout > 0:
        raise InputError(f"timeout is {timeout}: give a number of seconds above 0")
    end = None if timeout is None else time.monotonic() + timeout
    numbers = dict(cells=cells, sharpness=sharpness, eps=eps, tolerance=tolerance, p=p)
    return approximate(read_request(target, box, numbers, names=variables), end)


def approximate(
    request: Request, end: float | None, progress: Listener | None = None
) -> Approximation:
    """`end` is on the monotonic clock."""
    problem, target = request.problem, request.target
    timeout = None if end is None else max(0.0, end - time.monotonic())
    options: dict[str, Any] = dict(
        tolerance=request.tolerance, order=request.p, timeout=timeout, progress=progress
    )
    if request.cells is None:
        assert request.eps is not None
        found = certify_accuracy(problem, request.eps, **options)
    else:
        found = certify_grid(problem, request.cells, request.sharpness, **options)
    return Approximation(
        found.status,
        found.reason,
        found.cells,
        found.sharpness,
        found.error,
        dict(zip(problem.variables, found.worst_point, strict=True)),
        divmod(found.worst_entry, target.sizes["n"]),
        found.lipschitz,
        found.a_priori,
        found.lp_error,
        found.lp_status,
        found.scale,
        shapes(target, found.cells),
        request,
    )
