"""The answer to a typed claim, and the public function that gives it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from proofcheck.limits import Deadline
from proofcheck.numbers import Bounds, exact_text, rounded
from proofcheck.status import Status

from ..intervals.constants import bounds
from ..reading.printing import condition_text, text
from ..reading.tree import Chain, Condition, Name, Node
from . import TIMEOUT
from .algebra import normal
from .deciding import Stop, at, decide
from .formal import Solver
from .points import PRECISIONS, Point, truth
from .statement import Statement, read
from .trees import call, conjuncts, replaced, slack

DIGITS = 6  # of a value, unless more are needed to tell the two sides apart
MOST_DIGITS = 22
LONGEST_EXACT = 24  # characters


class Failure(NamedTuple):
    """A relation that fails at the witness. A side has no value if it is too large to print."""

    link: Chain
    left: Bounds | None
    right: Bounds | None
    difference: Bounds | None  # only where the sides agree to too many digits to print


@dataclass(frozen=True)
class Decision:
    """`claim` and `given` are as they were read. A witness's values are exact, as text."""

    status: Status  # proved, refuted or undecided
    method: Literal["kernel", "arb"] | None
    claim: str
    given: tuple[str, ...]
    witness: Mapping[str, str] | None = None
    explanation: str = ""  # the argument, a sentence for a review, or why it is undecided
    _point: Point | None = field(default=None, repr=False)  # the witness, or the smallest margin's
    _failures: tuple[Failure, ...] = field(default=(), repr=False)
    _margin: Bounds | None = field(default=None, repr=False)
    _stop: Stop = field(default=None, repr=False)


def prove(
    claim: str,
    given: str | Iterable[str] = (),
    *,
    integers: str | Iterable[str] = (),
    let: Mapping[str, str] | None = None,
    timeout: float | None = TIMEOUT,
    variables: str | Iterable[str] = (),
) -> Decision:
    """Prove or refute a typed inequality, for all values that satisfy the hypotheses.

    `variables` are names that are meant as they stand, such as `xy` or `e`.
    Raises `InputError` for text that cannot be read, a claim that is undefined somewhere, or
    hypotheses that cannot hold.
    """
    deadline = Deadline.after(timeout)
    statement = read(claim, given, integers, let or (), variables, 'variables=["{}"]')
    with Solver() as solver:
        return decision(statement, solver, deadline)


def decision(statement: Statement, solver: Solver, deadline: Deadline) -> Decision:
    found = decide(statement.goal, solver, deadline)
    echo = condition_text(statement.claim), tuple(map(condition_text, statement.given))
    if found.reason:
        argument = "\n".join(found.reason.lines())
        return Decision(
            Status.PROVED, "kernel" if found.reason.in_kernel else "arb", *echo, None, argument
        )
    if (point := found.witness) is not None:
        values = dict(point)
        for name, value in statement.lets.items():
            values[Name(name)] = replaced(value, values)
        failures = tuple(_failures(statement.claim, values))
        witness = {text(name): text(value) for name, value in point.items()}
        review = _review(statement, point, failures)
        return Decision(Status.REFUTED, "arb", *echo, witness, review, point, failures)
    point, why = found.tightest, f"{found.doubt}."
    margin = None if point is None else _shortened(_margin(statement.goal.claim, point), 3)
    if point is not None and margin is not None:
        where = f", at {at(point)}" if point else ""
        why += f" The smallest margin found is {said(margin)}{where}."
    return Decision(Status.UNDECIDED, None, *echo, None, why, point, (), margin, found.stop)


def said(value: Bounds | None) -> str:
    if value is None:
        return "too large or too small to print"
    lower, upper = exact_text(value.lower), exact_text(value.upper)
    return lower if value.exact else f"between {lower} and {upper}"


def _ends(closed: Node, bits: int) -> Bounds | None:
    found = bounds(normal(closed), bits)
    return found if found and found.exact else bounds(closed, bits)


def _shortened(ends: Bounds | None, digits: int) -> Bounds | None:
    if ends is None or (ends.exact and len(exact_text(ends.lower)) <= LONGEST_EXACT):
        return ends
    return ends.outward(digits)


def _failures(condition: Condition, point: Point) -> Iterator[Failure]:
    """The first relation that fails; of an `or`, one for each part."""
    failing = next(each for each in conjuncts(condition) if truth(each, point) is False)
    if not isinstance(failing, Chain):
        yield from (each for part in failing.parts for each in _failures(part, point))
        return
    for bits in PRECISIONS:
        a, b = (_ends(replaced(side, point), bits) for side in failing.sides)
        gap = max(a.lower - b.upper, b.lower - a.upper) if a and b else 0
        if gap > 0:
            break
    digits, difference = DIGITS, None
    if a and b and gap > 0:
        ratio = max(map(abs, (a.lower, a.upper, b.lower, b.upper))) / gap
        digits = max(DIGITS, rounded(ratio, "up", 1).adjusted() + 3)
        if digits > MOST_DIGITS:
            digits, difference = DIGITS, _shortened(Bounds(a.lower - b.upper, a.upper - b.lower), 3)
    yield Failure(failing, _shortened(a, digits), _shortened(b, digits), difference)


def _review(statement: Statement, point: Point, failures: Iterable[Failure]) -> str:
    start = f"At {at(point)}" if point else "As it stands"
    start += ", where the hypotheses hold," if statement.given and point else ","
    clauses = [
        f"{condition_text(link)} is false: the left side is {said(left)}, "
        f"and the right side is {said(right)}"
        + f"; left minus right is {said(difference)}"
        * bool(difference)
        for link, left, right, difference in failures
    ]
    return f"{start} {'; and '.join(clauses)}."


def _margin(condition: Condition, point: Point) -> Bounds | None:
    """How far the condition is from failing: the larger side minus the smaller."""
    links = conjuncts(condition)
    if len(links) == 1 and isinstance(condition, Chain):
        f, sign = slack(condition)
        f = f if sign[0] == ">" else call("abs", f) if sign == "!=" else call("neg", call("abs", f))
        return _ends(replaced(f, point), PRECISIONS[1])
    inner = links if isinstance(condition, Chain) or len(links) > 1 else condition.parts
    found = [ends for each in inner if (ends := _margin(each, point))]
    best = min if len(links) > 1 else max
    if len(found) < len(inner):
        return None
    return Bounds(best(each.lower for each in found), best(each.upper for each in found))
