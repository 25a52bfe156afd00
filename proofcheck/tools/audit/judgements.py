"""What a judge makes of one step, before the other steps are known."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from proofcheck.limits import Deadline
from proofcheck.status import Status

from ..prove.formal import Solver
from ..prove.latex.verdicts import Verdict as Decided
from ..reading.latex.closing import Hypothesis
from ..reading.latex.printing import LATEX, text
from . import listing
from .context.choosing import CLAIMED
from .context.facts import Fact
from .context.problems import Posed, Problem
from .context.scopes import Scopes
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


@dataclass
class Judge:
    scopes: Scopes
    step: Step
    problem: Problem
    base: Posed  # without what the paper derives
    solver: Solver
    deadline: Deadline

    def finding(
        self, status: Verdict, posed: Posed, used: Collection[Hypothesis], *reasons: str
    ) -> Finding:
        claim, context = posed.reading.conclusion, listing.context(self.problem, posed, used)
        reasons += (listing.unchecked(context),) * (status == Verdict.PROVED)
        reason = " ".join(map(sentence, filter(None, reasons)))
        return Finding(self.step, status, text(claim), LATEX.formula(claim), context, reason=reason)


def unread(step: Step, why: str) -> Judgement:
    return Judgement(Finding(step, Verdict.UNREAD, reason=sentence(why)))


def claimed_steps(facts: Iterable[Fact]) -> tuple[Step, ...]:
    return tuple({step: None for each in facts if each.origin in CLAIMED for step in each.steps})


def summary(decided: Decided) -> str:
    """The finding has the step, its context and the witness already."""
    if decided.status != Status.PROVED:
        return decided.explanation.rpartition(" is false: ")[2]
    return "Proved in the kernel." if decided.method == "kernel" else "Proved partly by Arb."
