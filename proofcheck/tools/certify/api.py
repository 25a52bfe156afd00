"""`proofcheck.certify`."""

from collections.abc import Iterable
from typing import SupportsFloat, SupportsIndex

from flint import ctx
from numpy.typing import ArrayLike

from proofcheck.limits import NEVER, Deadline, Progress, silent

from .accuracy import reaching
from .fixed import BITS
from .grid import Grid
from .request import Request, read_request
from .result import Approximation, certificate
from .survey import Survey
from .target import Source

Number = SupportsFloat | str


def certify(
    target: Source,
    box: ArrayLike | tuple[Number, Number] | None = None,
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
    deadline = Deadline.after(timeout)
    numbers = dict(cells=cells, sharpness=sharpness, eps=eps, tolerance=tolerance, p=p)
    return approximate(read_request(target, box, numbers, names=variables), deadline)


def approximate(
    request: Request, deadline: Deadline = NEVER, progress: Progress = silent
) -> Approximation:
    with ctx.workprec(BITS):
        survey = Survey(request, deadline, progress)
        if request.eps:
            return reaching(survey, request.eps)
        return certificate(Grid(survey, request.cells or 1, request.sharpness))
