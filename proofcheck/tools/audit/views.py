"""An audit as lines for a terminal, and as JSON."""

from collections import defaultdict
from collections.abc import Iterable

from ..reading.latex.tokens import Token
from .document.parts import Step, source
from .findings import NOT_REACHED, Audit, Finding, Used, Verdict

DOUBTFUL = (Verdict.REFUTED, Verdict.UNSUPPORTED)
MEANINGS = {
    Verdict.REFUTED: "A confirmed witness breaks it, or its shapes cannot fit.",
    Verdict.UNSUPPORTED: "It does not follow from what was found, and may rest on something else.",
    Verdict.UNDECIDED: "It was neither proved nor broken.",
    Verdict.UNREAD: "It uses something that the reader does not know, and was not checked.",
    Verdict.PROVED: "It follows, for all sizes, from the context that is listed with it.",
    Verdict.PREMISE: "A definition, an assumption or a goal, and no step.",
}
NOT_READ = (
    "The time limit was reached while the source was being read, so no step was checked. "
    "Give a longer --timeout."
)


def place(token: Token) -> str:
    """In a file of context, the line is the entry's number."""
    is_entry = token.file.lower().endswith(".toml")
    return f"{token.file}, entry {token.line}" if is_entry else f"{token.file}:{token.line}"


def origin(used: Used) -> str:
    return f"{used.origin}, {place(used.token)}" if used.token else used.origin


def written(step: Step) -> str:
    return " ".join(filter(None, map(source, (step.left, step.sign, step.right))))


def comment(finding: Finding) -> str:
    """The line of context that might settle it."""
    return finding.missing and f"% proofcheck: given {finding.missing}"


def doubtful(audit: Audit) -> list[Finding]:
    return [each for status in DOUBTFUL for each in audit.findings if each.status == status]


def lines(finding: Finding) -> list[tuple[str, str]]:
    """Each with its heading."""
    found = [
        ("Read", finding.read) if finding.read else ("Written", written(finding.step)),
        ("Context", "\n".join(f"{each.text}  ({origin(each)})" for each in finding.context)),
        ("Witness", ", ".join(map(" = ".join, (finding.witness or {}).items()))),
        ("Because", finding.reason),
        ("Mend", finding.mend),
        ("Rests on", ", ".join(place(each.token) for each in finding.rests_on)),
        ("Add", comment(finding)),
    ]
    return [(f"  {heading}", text) for heading, text in found if text]


def unsettled(audit: Audit) -> list[tuple[str, str]]:
    """The places of the relations that are not doubted, under their status and cause."""
    causes: dict[str, list[Finding]] = defaultdict(list)
    for each in audit.findings:
        if each.status == Verdict.PROVED:
            proviso = f" only if {_places(each.rests_on)} holds" if each.rests_on else ""
            causes[f"proved{proviso}"].append(each)
        elif each.status not in DOUBTFUL:
            causes[f"{each.status}: {each.reason or MEANINGS[each.status]}"].append(each)
    ranks = {status: at for at, status in enumerate(Verdict)}
    ordered = sorted(causes.items(), key=lambda each: (ranks[each[1][0].status], -len(each[1])))
    return [(cause, _places(each.step for each in found)) for cause, found in ordered]


def _places(steps: Iterable[Step]) -> str:
    """Each file is named once, as in `a.tex:3, 8; b.tex:5`."""
    files: dict[str, dict[str, None]] = defaultdict(dict)
    for each in steps:
        files[each.token.file][str(each.token.line)] = None
    return "; ".join(f"{file}:{', '.join(numbers)}" for file, numbers in files.items())


def cut_short(audit: Audit) -> str:
    left = sum(each.reason == NOT_REACHED for each in audit.findings)
    return f"The time limit was reached with {left} of the steps left. They count as undecided."


def tally(audit: Audit) -> str:
    counts = audit.tally
    premises = counts.pop(Verdict.PREMISE)
    if not audit.findings and audit.is_cut_short:
        return NOT_READ
    if not audit.findings:
        return "No displayed relation was found. Formulas in the running text are only context."
    listed = ", ".join(f"{count} {status}" for status, count in counts.items())
    steps = sum(counts.values())
    rest = f" Definitions, assumptions and goals, not checked: {premises}." if premises else ""
    return f"{steps} {'step' if steps == 1 else 'steps'}: {listed}.{rest}"


def record(audit: Audit) -> dict[str, object]:
    return {
        "steps": [_step(each) for each in audit.findings],
        "tally": audit.tally,
        "cut_short": audit.is_cut_short,
        "warnings": [_at(token) | {"message": words} for token, words in audit.document.warnings],
    }


def _at(token: Token | None) -> dict[str, object]:
    return {"file": token and token.file, "line": token and token.line}


def _step(finding: Finding) -> dict[str, object]:
    return _at(finding.step.token) | {
        "status": finding.status,
        "read": finding.read or None,
        "context": [{"text": e.text, "origin": e.origin} | _at(e.token) for e in finding.context],
        "witness": None if finding.witness is None else dict(finding.witness),
        "reason": finding.reason or None,
        "written": written(finding.step),
        "missing": finding.missing or None,
        "mend": finding.mend or None,
        "rests_on": [_at(each.token) for each in finding.rests_on],
    }
