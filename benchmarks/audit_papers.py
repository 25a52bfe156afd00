"""The audit on a seeded sample of a real paper's steps, and on slips planted in those it proves.

`python -m benchmarks.audit_papers FILE.tex ...` prints each finding, to be read against the source.
A planted change may leave a step true, so read each that stays proved.
"""

import random
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from proofcheck.tools.audit.auditing import audit
from proofcheck.tools.audit.context.passages import enclosing
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.document.parts import Display, Document, Genre, Role, Step, source
from proofcheck.tools.audit.findings import Audit, Verdict

OPPOSITE = {r"\le": r"\ge", r"\leq": r"\geq", r"\leqslant": r"\geqslant", "<": ">", "+": "-"}
OPPOSITE |= {other: each for each, other in OPPOSITE.items()}


def slipped(step: Step, chance: random.Random) -> Step:
    """An inequality is reversed. In an equation a sign is changed, or a factor 2 comes in."""
    if source(step.sign) in OPPOSITE:
        return replace(step, sign=(replace(step.token, text=OPPOSITE[source(step.sign)]),))
    right = list(step.right)
    signs = [at for at, each in enumerate(right) if each.text in ("+", "-")]
    if signs := [at for at in signs if right[at - 1].text != "^"]:  # that of x^+ is part of a name
        at = chance.choice(signs)
        right[at] = replace(right[at], text=OPPOSITE[right[at].text])
        return replace(step, right=tuple(right))
    start = ("1", "+") if source(step.right) == "0" else ("2", r"\cdot")
    return replace(step, right=(*[replace(step.token, text=each) for each in start], *right))


def planted(document: Document, slips: Mapping[Step, Step]) -> Document:
    new: dict[object, Display] = {
        each: replace(each, chains=tuple(tuple(slips.get(e, e) for e in c) for c in each.chains))
        for each in document.displays
    }
    return replace(
        document,
        passages=tuple(new.get(each, each) for each in document.passages),
        labels={label: new.get(each, each) for label, each in document.labels.items()},
    )


def show(title: str, found: Audit) -> None:
    for each in found.findings:
        token = each.step.token
        print(f"{each.status} {token.file}:{token.line} {each.read or source(each.step.tokens)}")
        print(f"    {each.reason} {each.mend}")
        print(f"    {'; '.join(f'{used.text} [{used.origin}]' for used in each.context)}")
    around = Counter(
        each.status for each in found.findings if each.read and "unknown" in each.reason
    )
    counts = (f"{n} {each} ({around[each]} with unknowns)" for each, n in found.tally.items() if n)
    in_proofs = {e for each in found.document.displays if _is_in_proof(each) for e in each.steps}
    own = Counter(each.status.value for each in found.findings if each.step in in_proofs)
    print(f"== {title}: {', '.join(counts)}. In proofs: {dict(own)}", flush=True)


def _is_in_proof(display: Display) -> bool:
    return any(each.genre == Genre.PROOF for each in enclosing(display.block))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=75, help="the size of each sample")
    arguments = parser.parse_args()
    for file in arguments.files:
        document, chance = read_document(file), random.Random(0)
        steps = [each for each in document.steps if each.role == Role.STEP]
        sample = chance.sample(steps, min(arguments.steps, len(steps)))
        show(f"{file}, of {len(steps)} steps", found := audit(document, only=set(sample)))
        proved = [each.step for each in found.findings if each.status == Verdict.PROVED]
        slips = {each: slipped(each, chance) for each in proved}
        show(f"{file}, with slips", audit(planted(document, slips), only=set(slips.values())))


if __name__ == "__main__":
    main()
