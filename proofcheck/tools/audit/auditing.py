"""From a document to its findings: the proofs' steps first, and then the statements."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from proofcheck.limits import NEVER, Deadline, Progress, silent

from .context.scopes import Scopes
from .document.novelty import Novelty
from .document.parts import Document, Role, Step
from .findings import NOT_REACHED, Audit, Finding, Verdict
from .judgements import Judgement
from .listing import place
from .workers import Job, Workers, unfinished

NOT_READ = Audit(Document((), (), {}, Novelty((), ())), (), is_cut_short=True)  # in the time given

_DOUBTED = (Verdict.REFUTED, Verdict.UNSUPPORTED)
_PREMISES = {
    Role.DEFINITION: "A definition, which is believed.",
    Role.ASSUMPTION: "An assumption, which is believed.",
    Role.CONDITION: "A requirement or a defining equation, which is believed.",
    Role.GOAL: "A goal or a condition, which is neither claimed nor used.",
}


def audit(
    document: Document,
    deadline: Deadline = NEVER,
    progress: Progress = silent,
    *,
    only: Collection[Step] | None = None,
) -> Audit:
    """With `only`, the other steps are not judged, and have no finding."""
    chosen = [each for each in document.steps if only is None or each in only]
    steps = [each for each in chosen if each.role == Role.STEP]
    done: dict[Step, Judgement] = {}
    progress("steps", 0, len(steps))
    if steps and (scopes := deadline.attempt(Scopes, document)):
        with Workers(scopes) as workers:
            for of_statements in (False, True):
                own = [each for each in steps if scopes.is_statement(each) == of_statements]
                for each in workers.judged([_job(scopes, e, done) for e in own], deadline):
                    done[each.finding.step] = each
                    progress("steps", len(done), len(steps))
    left = [each for each in steps if each not in done]
    done |= {each: unfinished(each, NOT_REACHED) for each in left}
    settled: dict[Step, Finding] = {}
    for step in chosen:
        if step.role != Role.STEP:
            settled[step] = Finding(step, Verdict.PREMISE, reason=_PREMISES[step.role])
        else:
            settled[step] = _settled(done[step], done, settled)
    return Audit(document, tuple(settled.values()), bool(left))


def _job(scopes: Scopes, step: Step, done: Mapping[Step, Judgement]) -> Job:
    proof = [done[each] for each in scopes.steps_of_proof(step) if each in done]
    sure = [e for e in proof if e.finding.status == Verdict.PROVED and not e.is_local]
    return step, {each.finding.step for each in sure}


def _settled(
    judgement: Judgement, done: Mapping[Step, Judgement], settled: Mapping[Step, Finding]
) -> Finding:
    """What rests on a doubted step says so, and what rests on a slip is not proved."""
    found = judgement.finding
    used = [settled.get(e) or done[e].finding for e in judgement.uses if e in done]
    doubted = [each for each in used if each.status in _DOUBTED]
    rests_on = [*[e.step for e in doubted], *[step for each in used for step in each.rests_on]]
    found = replace(found, rests_on=tuple(dict.fromkeys(rests_on)))
    if slips := [each for each in doubted if each.status == Verdict.REFUTED or each.mend]:
        why = f"It follows from {_place(slips[0])}, which seems to be a slip."
        if otherwise := judgement.otherwise:
            why += f" Without that: {otherwise.reason}"
        status = Verdict.UNSUPPORTED if otherwise else Verdict.UNDECIDED
        witness = otherwise.witness if otherwise else None
        return replace(found, status=status, witness=witness, reason=why)
    for each in used:
        if each.status != Verdict.PROVED:
            note = f"It uses {_place(each)}, which is {each.status}."
            return replace(found, reason=f"{found.reason} {note}")
    return found


def _place(finding: Finding) -> str:
    return f"the step at {place(finding.step.token)}"
