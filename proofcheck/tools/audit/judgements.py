"""What a judge makes of one step, before the other steps are known."""

from collections.abc import Iterable
from dataclasses import dataclass

from proofcheck.status import Status

from ..prove.latex.verdicts import Verdict as Decided
from .context.choosing import CLAIMED
from .context.facts import Fact
from .document.parts import Step
from .findings import Finding, Verdict
from .listing import sentence

NOT_ALL = "That point was not shown to meet all that comes before."


@dataclass(frozen=True)
class Judgement:
    """`otherwise` stands if a step in `uses` turns out to be a slip."""

    finding: Finding
    uses: tuple[Step, ...] = ()
    is_local: bool = False  # its proof needs more than the theorem's hypotheses
    otherwise: Finding | None = None


def unread(step: Step, why: str) -> Judgement:
    return Judgement(Finding(step, Verdict.UNREAD, reason=sentence(why)))


def claimed_steps(facts: Iterable[Fact]) -> tuple[Step, ...]:
    return tuple({step: None for each in facts if each.origin in CLAIMED for step in each.steps})


def summary(decided: Decided) -> str:
    """The finding has the step, its context and the witness already."""
    if decided.status != Status.PROVED:
        return decided.explanation.rpartition(" is false: ")[2]
    return "Proved in the kernel." if decided.method == "kernel" else "Proved partly by Arb."
