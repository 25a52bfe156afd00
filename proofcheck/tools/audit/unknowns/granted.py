"""What a proof by the laws of unknowns takes for granted. Its finding lists all of it."""

from collections.abc import Iterator

from ...reading.latex.nodes import Node
from ...reading.latex.printing import LATEX, text
from ...reading.latex.unknowns import Sort, unknowns_in
from ..context.facts import Origin
from ..findings import Used
from .constants import Constants
from .means import as_sum
from .operators import as_mean, sort_of
from .optima import is_optimum
from .powers import power_of


def granted(constants: Constants) -> Iterator[Used]:
    claim = constants.reading.conclusion
    parts = list(dict.fromkeys(claim.walk()))
    said = [(e, _of_value(e)) for e in parts if e in unknowns_in(claim) or power_of(e)]
    said += _of_chance(parts, constants)
    said += [(each, "is read as any one such point") for each in parts if is_optimum(each)]
    if Sort.EXTREME in map(sort_of, parts):
        said += [(each, "is positive") for each in constants.positive]
    for each, words in said:
        latex = rf"{LATEX.term(each)} \text{{ {words}}}"
        yield Used(f"{text(each)} {words}", latex, Origin.CONVENTION.value)


def _of_value(unknown: Node) -> str:
    if power := power_of(unknown):
        return "exists" + ", and its matrix is symmetric" * (power.exponent.denominator > 1)
    return "is finite, with one value"


def _of_chance(parts: list[Node], constants: Constants) -> Iterator[tuple[Node, str]]:
    chance, reading = constants.chance, constants.reading
    if not (means := [e for e in map(as_mean, parts) if sort_of(e) == Sort.EXPECTATION]):
        return
    yield from ((each, "is not random") for each in chance.sure.values())
    stated = (e for each in reading.hypotheses for e in unknowns_in(each))
    around = [*means, *[each for each in stated if sort_of(each) == Sort.EXPECTATION]]
    for each in parts:
        if each.op == "symbol" and any(chance.is_past(each, mean) for mean in around):
            yield each, "is known at its time"
    for mean in means:
        if as_sum(mean, reading.conclusion, constants):
            yield mean, "has the points of the sum"
        if chance.is_auxiliary(mean):
            yield mean, "averages only over its script"
