"""Runs a paper's convergence studies with the certifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from proofcheck.checking.numeric.deciding import enclose
from proofcheck.checking.results import Result
from proofcheck.language.expressions import as_term
from proofcheck.language.papers import Paper, Study
from proofcheck.limits import Deadline
from proofcheck.numbers import Bounds
from proofcheck.status import Status

from ..reading import parse_expression
from ..reading.tree import variables

DIGITS = 3
TOLERANCES = [Fraction(1, 10**power) for power in range(DIGITS, DIGITS + 5)]


@dataclass(frozen=True)
class Row:
    """Only a certified row has an error. Its ends are neighbouring decimals of `DIGITS` digits."""

    cells: int
    sharpness: Fraction
    status: Status | Literal["failed"]
    error: Bounds | None = None
    predicted: Bounds | None = None
    reason: str = ""


@dataclass(frozen=True)
class Studied:
    study: Study
    rows: list[Row]


def run_studies(paper: Paper, results: Sequence[Result], deadline: Deadline) -> list[Studied]:
    """Those whose claim is among the results, and came out as expected."""
    confirmed = {result.claim for result in results if result.ok}
    return [
        Studied(study, [_row(study, P, Fraction(R), deadline) for P, R in study.grids])
        for study in paper.studies
        if study.claim in confirmed
    ]


def _row(study: Study, cells: int, sharpness: Fraction, deadline: Deadline) -> Row:
    """The enclosure is narrowed until the digits are those of the true error.

    They are then the same on every machine, however the search went.
    """
    from .api import approximate, read_request

    row = partial(Row, cells, sharpness)
    names = sorted(variables(parse_expression(study.target))) or ["x"]
    target = dict(inputs=[[name] for name in names], outputs=[[study.target]])
    for tolerance in TOLERANCES:
        numbers = dict(cells=cells, sharpness=sharpness, tolerance=tolerance, p=study.order)
        found = approximate(read_request(target, study.box, numbers), deadline)
        bounds = found.lp_error or found.error
        if found.status != Status.CERTIFIED or bounds.upper is None:
            return row(Status.UNDECIDED, reason=found.reason or "")
        error, other = (Bounds(end, end).outward(DIGITS) for end in (bounds.lower, bounds.upper))
        if error == other:
            break
    else:
        return row(Status.UNDECIDED, reason="The last digit could not be settled.")

    claimed, constant = study.lipschitz, found.lipschitz
    if claimed is not None and (constant is None or constant > claimed):
        return row("failed", reason="The Lipschitz constant was not confirmed.")
    predicted = study.predicted and enclose(as_term(study.predicted(cells, sharpness)), {})
    if predicted and bounds.lower > predicted.upper:
        return row("failed", reason="The error is above the predicted bound.")
    return row(Status.CERTIFIED, error, predicted)
