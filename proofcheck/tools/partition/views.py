"""A result as JSON, and as lines for a reader."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from proofcheck.numbers import Bounds, exact_text

from .analysis import Partition

LONGEST_FRACTION = 4_000  # digits; Python reads no integer of over 4,300
LISTED = 20
ALWAYS_GIVEN = "status valid pieces dimension box live dead undecided duplicates".split()


def record(result: Partition) -> dict[str, object]:
    found = {name: getattr(result, name) for name in ALWAYS_GIVEN}
    found["box"] = [exact_text(end) for end in result.box]
    if tie := result.tie:
        found["tie"] = {"pieces": tie.pieces, "point": [exact_text(x) for x in tie.point]}
    if result.gap is not None:
        found["gap"], found["exceptional_measure"] = exact_text(result.gap), None
    if measure := result.exceptional_measure:
        lower, upper = measure.written(40, LONGEST_FRACTION)
        found["exceptional_measure"] = {"lower": lower, "upper": upper, "exact": measure.exact}
    if result.eps is not None:
        found["eps"] = exact_text(result.eps)
        found["sharpness"] = None if result.sharpness is None else exact_text(result.sharpness)
    return found | {"notes": result.notes}


def lines(result: Partition) -> Iterator[tuple[str, str]]:
    """Each a heading and its text."""
    if result.pieces is not None:
        low, high = map(exact_text, result.box)
        yield "Pieces", f"{result.pieces}, on [{low}, {high}]^{result.dimension}"
        yield "Live", _indices(result.live)
        yield "Dead", _indices(result.dead)
        if result.undecided:
            yield "Undecided", _indices(result.undecided)
        yield "Duplicates", _listed([f"{i} = {j}" for i, j in result.duplicates])
    yield "Valid", _validity(result)
    if result.gap and (measure := result.exceptional_measure):
        where = f"where no piece leads by {exact_text(result.gap)}"
        lower, upper = measure.written(12, 70)
        size = lower if lower == upper else f"between {lower} and {upper}"
        yield "Exceptional", f"the set {where} has measure {size}"
    if result.eps and result.sharpness is not None:
        which = f"R >= {exact_text(result.sharpness)}" if result.sharpness else "R > 0"
        within = f"softmax is within {exact_text(result.eps)} of the indicator"
        yield "Sharpness", f"off that set, {within} for every {which}"
    for note in result.notes:
        yield "Note", note
    yield "Status", result.status


def _validity(result: Partition) -> str:
    if tie := result.tie:
        point = ", ".join(Bounds(x, x).written(6, 6)[0] for x in tie.point)
        return (
            "no: pieces {} and {} are equal, and tie for the maximum ".format(*tie.pieces)
            + f"on a set of positive measure near ({point}). Delete one of them."
        )
    return "yes: the cells cover the box, and ties have measure zero" if result.valid else "unknown"


def _indices(indices: Sequence[int]) -> str:
    parts = []
    for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        each = [str(index) for _, index in run]
        parts += [f"{each[0]} to {each[-1]}"] if len(each) > 4 else each
    return _listed(parts) + f" ({len(indices)} pieces)" * (len(indices) > 4)


def _listed(parts: Sequence[str]) -> str:
    rest = ["... --json lists all"] if len(parts) > LISTED else []
    return ", ".join([*parts[:LISTED], *rest]) or "none"
