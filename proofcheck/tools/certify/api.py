"""`proofcheck.certify`. Its arguments and the command's are read and checked in one place."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import SupportsFloat, SupportsIndex

from flint import ctx
from numpy.typing import ArrayLike

from proofcheck.errors import InputError
from proofcheck.limits import NEVER, Deadline, Progress, silent
from proofcheck.numbers import exact_number

from ..intervals.box import exact_box
from ..reading.names import declared
from .accuracy import reaching
from .fixed import BITS
from .grid import Grid
from .result import Approximation, certificate
from .survey import Survey
from .target import Request, Source, read_target

Number = SupportsFloat | str

MAX_VARIABLES = 256
MAX_ORDER = 1000

_RANGES: dict[str, tuple[str, Callable[[Fraction], bool]]] = dict(
    cells=("a whole number, 1 or more", lambda x: x >= 1 and x.denominator == 1),
    sharpness=("a number above 0", lambda x: x > 0),
    eps=("a number above 0", lambda x: x > 0),
    tolerance=("a number above 0; 0.01 is one per cent", lambda x: x > 0),
    p=(f"a number, 1 or more, up to {MAX_ORDER:,}", lambda x: 1 <= x <= MAX_ORDER),
)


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


def read_request(
    source: Source,
    box: object,
    numbers: Mapping[str, object],
    dashes: str = "",
    names: str | Iterable[str] = (),
) -> Request:
    """`dashes` stand before the names of arguments in messages."""
    target = read_target(source, declared(names), "--var {}" if dashes else 'variables=["{}"]')
    if (count := len(target.variables)) > MAX_VARIABLES:
        raise InputError(f"the target has {count:,} variables, and the limit is {MAX_VARIABLES}")
    if box is not None:
        target = replace(target, box=exact_box(box))
    if not target.box:
        example = "--box=-1,1" if dashes else "box=(-1, 1)"
        raise InputError(f"the box is missing: give the range of the variables, as in {example}")
    given = {}
    for name, value in numbers.items():
        if value is not None or name == "tolerance":
            given[name], (wanted, is_in_range) = exact_number(value, dashes + name), _RANGES[name]
            if not is_in_range(given[name]):
                raise InputError(f"{dashes}{name} is {value}: give {wanted}")
    if ("cells" in given) == ("eps" in given):
        raise InputError(
            f"give either {dashes}cells, the number on each axis, or {dashes}eps, the accuracy"
        )
    if {"eps", "sharpness"} <= given.keys():
        raise InputError(f"{dashes}eps chooses the sharpness: leave {dashes}sharpness out")
    cells = int(given.pop("cells")) if "cells" in given else None
    return Request(target, cells, **given)
