"""The fates of mutants, as text and as JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from proofcheck.kernel.primitives import conjuncts
from proofcheck.language.claims import Claim
from proofcheck.language.printing import text

from ..failures import assignments
from .mutants import Kind, Mutant
from .mutation import Fate, Finding

Findings = Mapping[Claim, Sequence[Finding]]

_KEY = (
    "refuted: it is false. unproved: it lost its proof, and may be true or false. "
    "holds: the same proof goes through."
)


def record(findings: Findings) -> dict[str, object]:
    results = [
        {
            "id": claim.id,
            "counts": _counts(own),
            "unneeded": _unneeded(own),
            "mutants": [_mutant_record(each) for each in own],
        }
        for claim, own in findings.items()
    ]
    return {"results": results, "counts": _counts(chain(*findings.values()))}


def describe(findings: Findings) -> str:
    lines = []
    for claim, own in findings.items():
        is_false = claim.counterexample is not None
        lines.append(f"{claim.id}: {'a false claim is not mutated' if is_false else _tally(own)}")
        for each in own:
            if each.fate != Fate.UNDECIDED:
                lines.append(f"  {each.fate:<9} {_change(each.mutant)}")
                if reason := f"at {assignments(each.witness)}" if each.witness else each.detail:
                    lines.append(" " * 14 + reason)
        lines.append("")
    if unneeded := [(claim, each) for claim, own in findings.items() for each in _unneeded(own)]:
        lines.append("Hypotheses that are not needed (each alone, given the others):")
        lines += [*[f"  {claim.id}: {each}" for claim, each in unneeded], ""]
    every = list(chain(*findings.values()))
    lines += [_KEY, f"In all, {_tally(every)}."]
    if unfinished := [each for each in every if not each.finished]:
        reasons = dict.fromkeys(each.detail for each in every if each.fate == Fate.UNDECIDED)
        lines.append("; ".join([f"UNDECIDED: {len(unfinished)} not tried in full", *reasons]))
    lines += [
        f"FAILED {each.mutant.original.id}, {_change(each.mutant)}: it is both proved and refuted. "
        "The kernel, the solver, the evaluator or a cited theorem is wrong."
        for each in every
        if each.fate == Fate.CONFLICT
    ]
    return "\n".join(lines)


def _counts(findings: Iterable[Finding]) -> dict[str, int]:
    counts = Counter(each.fate for each in findings)
    return {fate.value: counts[fate] for fate in Fate}


def _tally(findings: Sequence[Finding]) -> str:
    counts = [f"{count} {fate}" for fate, count in _counts(findings).items() if count]
    total = f"{len(findings)} mutant{'s' * (len(findings) != 1)}"
    return f"{total} ({', '.join(counts)})" if counts else total


def _unneeded(findings: Iterable[Finding]) -> list[str]:
    """A hypothesis that can go whole stands for its parts."""
    held = [each.mutant for each in findings if each.fate == Fate.HOLDS]
    dropped = [each.before for each in held if each.kind == Kind.DROP]
    parts = {part for each in dropped for part in conjuncts(each) if part != each}
    return [text(each) for each in dropped if each not in parts]


def _change(mutant: Mutant) -> str:
    if mutant.after is None:
        return f"without {text(mutant.before)}"
    if mutant.in_hypothesis:
        return f"given {text(mutant.after)}, in place of {text(mutant.before)}"
    return f"then {text(mutant.after)}"


def _mutant_record(finding: Finding) -> dict[str, object]:
    mutant = finding.mutant
    return {
        "kind": mutant.kind,
        "part": "hypothesis" if mutant.in_hypothesis else "conclusion",
        "before": text(mutant.before),
        "after": None if mutant.after is None else text(mutant.after),
        "fate": finding.fate,
        "finished": finding.finished,
        "detail": finding.detail,
        "witness": None if finding.witness is None else dict(finding.witness),
    }
