"""Runs a paper's convergence studies with the certifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from proofcheck.checking.numeric.rounding import Enclosure, enclose
from proofcheck.checking.results import Result
from proofcheck.language.expressions import as_term
from proofcheck.language.papers import Paper, Study
from proofcheck.limits import Deadline

from ..reading import parse_expression
from ..reading.tree import variables

DIGITS = 3
TOLERANCES = [Fraction(1, 10**power) for power in range(DIGITS, DIGITS + 5)]


@dataclass(frozen=True)
class Row:
    """Only a certified row has an error. Its ends are neighbouring decimals of `DIGITS` digits."""

    cells: int
    sharpness: Fraction
    status: Literal["certified", "undecided", "failed"]
    error: Enclosure | None = None
    predicted: Enclosure | None = None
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
    from .grid import certify_grid
    from .problem import Problem

    target = parse_expression(study.target)
    problem = Problem(tuple(sorted(variables(target))), (target,), *map(Fraction, study.box))
    order = None if study.order is None else Fraction(study.order)
    for tolerance in TOLERANCES:
        found = certify_grid(
            problem,
            cells,
            sharpness,
            tolerance=tolerance,
            order=order,
            timeout=deadline.seconds_left(),
        )
        bounds = found.error if order is None else found.lp_error
        if found.status != "certified" or bounds is None or bounds.upper is None:
            return Row(cells, sharpness, "undecided", reason=found.reason or "")
        if error := _settled(bounds.lower, bounds.upper):
            break
    else:
        return Row(cells, sharpness, "undecided", reason="The last digit could not be settled.")

    if study.lipschitz is not None and not (
        found.lipschitz is not None and found.lipschitz <= study.lipschitz
    ):
        return Row(cells, sharpness, "failed", reason="The Lipschitz constant was not confirmed.")
    predicted = study.predicted and enclose(as_term(study.predicted(cells, sharpness)), {})
    if predicted and bounds.lower > predicted.upper:
        return Row(cells, sharpness, "failed", reason="The error is above the predicted bound.")
    return Row(cells, sharpness, "certified", error, predicted)


def _settled(lower: Fraction, upper: Fraction) -> Enclosure | None:
    down, up = (
        {Fraction(Enclosure(end, end).rounded(way, DIGITS)) for end in (lower, upper)}
        for way in ("down", "up")
    )
    return Enclosure(*down, *up) if len(down) == len(up) == 1 else None
