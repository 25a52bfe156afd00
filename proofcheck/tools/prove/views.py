"""An answer as lines for a terminal, and as JSON."""

from collections import Counter
from collections.abc import Sequence

from ..reading.printing import condition_text, text
from .files import Answer
from .result import Value

METHODS = {"kernel": "by the kernel", "arb": "outside the kernel, by Arb and calculus"}


def verdict(answer: Answer) -> str:
    found = answer.decision
    how = f" {METHODS[found.method or '']}" if found and found.status == "proved" else ""
    is_surprise = answer.expected and not answer.is_as_expected
    return f"{answer.status}{how}" + f", where {answer.expected} was expected" * bool(is_surprise)


def lines(answer: Answer, with_argument: bool = True) -> list[tuple[str, str]]:
    """Each with its heading."""
    found = [("Title", answer.title)] if answer.title else []
    if (statement := answer.statement) is None:
        found.append(("Claim", answer.typed))
    else:
        found.append(("Claim", condition_text(statement.claim)))
        found += [("Let", f"{name} = {text(value)}") for name, value in statement.lets.items()]
        found += [("Given", "; ".join(map(condition_text, statement.given)))] * bool(
            statement.given
        )
        reals = [name for name in statement.goal.names if name not in statement.ints]
        kinds = {"real": reals, "integer": list(statement.ints)}
        listed = [f"{kind} {', '.join(names)}" for kind, names in kinds.items() if names]
        found += [("For all", "; ".join(listed))] * bool(listed)
    found.append(("Verdict", verdict(answer)))
    if (decision := answer.decision) is None:
        found.append(("Because", answer.error))
    elif decision.status != "proved":
        found.append(("Witness" if decision.witness else "Because", decision.explanation))
    elif decision.method == "arb" and with_argument:
        found.append(("Argument", decision.explanation))
    return found


def tally(answers: Sequence[Answer]) -> str:
    counts = Counter(each.status for each in answers)
    listed = ", ".join(f"{counts[status]} {status}" for status in sorted(counts))
    surprises = [
        str(number)
        for number, each in enumerate(answers, 1)
        if each.expected and not each.is_as_expected
    ]
    rest = f" Not as expected: case {', '.join(surprises)}." if surprises else ""
    return f"{len(answers)} claim{'s' * (len(answers) != 1)}: {listed}.{rest}"


def _value(value: Value | None) -> dict[str, str] | None:
    return value and value._asdict()


def record(answer: Answer) -> dict[str, object]:
    statement, found = answer.statement, answer.decision
    margin = None
    if found and found._margin and found._point is not None:
        point = {text(name): text(value) for name, value in found._point.items()}
        margin = {**found._margin._asdict(), "at": point}
    return {
        "status": answer.status,
        "method": found and found.method,
        "witness": found and found.witness,
        "claim": condition_text(statement.claim) if statement else answer.typed,
        "given": statement and list(map(condition_text, statement.given)),
        "int": statement and list(statement.ints),
        "let": statement and {name: text(value) for name, value in statement.lets.items()},
        "sides": [
            {
                "relation": condition_text(link),
                "left": _value(left),
                "right": _value(right),
                "difference": _value(difference),
            }
            for link, left, right, difference in (found._failures if found else ())
        ],
        "margin": margin,
        "explanation": found.explanation if found else answer.error,
    }


def records(answers: Sequence[Answer]) -> list[dict[str, object]]:
    return [{"title": each.title, "expected": each.expected, **record(each)} for each in answers]
