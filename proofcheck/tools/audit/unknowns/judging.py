"""From a step with unknowns to its finding."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from proofcheck.limits import Deadline, OutOfTime

from ...prove.formal import Solver
from ...prove.latex.witnesses import refutation
from ...reading.latex.nodes import Node
from ...reading.latex.syntax import Syntax
from ...reading.latex.tokens import Unread
from ...reading.latex.unknowns import unknowns_in, unread_part
from .. import caution, conventions, mends
from ..context import mentions
from ..context.choosing import choose
from ..context.facts import formulas_of
from ..context.problems import Posed, Problem
from ..context.scopes import Scope, Scopes
from ..document.parts import Step
from ..findings import Finding, Verdict
from ..judgements import NOT_ALL, Judge, Judgement, claimed_steps, summary, unread
from . import simplest
from .around import Around
from .granted import granted

BY_LAWS = "Proved from laws of its unknowns, which the kernel does not check. It checks the rest."
OF_UNKNOWNS = "The text may say more of its unknowns, such as a distribution or a set."


def around_unknowns(
    scopes: Scopes, step: Step, claim: Syntax, scope: Scope, solver: Solver, deadline: Deadline
) -> Judgement | None:
    choice = choose(claim, scope, partial(scopes.far, step=step))
    judge: _Judge | None = None  # the first that reads every operand, or else the first
    causes = []
    for is_near in (False, True):
        try:
            problem = Problem(claim, scope, choice, is_near, has_unknowns=True)
            if unknowns_in((base := problem.posed(False)).reading.conclusion):
                found = _Judge(scopes, step, problem, base, solver, deadline)
                if not unread_part(base.reading.conclusion):
                    judge = found
                    break
                judge = judge or found
        except Unread as error:
            causes.append(error.cause)
    with suppress(Unread):
        if judge:
            return judge.judgement()
    return unread(step, causes[0]) if causes and mentions.has_unknown(claim) else None


def from_unknowns(
    scopes: Scopes, step: Step, claim: Syntax, scope: Scope, solver: Solver, deadline: Deadline
) -> Judgement | None:
    """A proof of a step without unknowns, from facts that have some."""
    choice = choose(claim, scope, partial(scopes.far, step=step))
    if any(map(mentions.has_unknown, formulas_of([*choice.given, *choice.claimed]))):
        with suppress(Unread):
            problem = Problem(claim, scope, choice, has_unknowns=True)
            posed = problem.posed(True)
            return _Judge(scopes, step, problem, posed, solver, deadline).proved(posed, deadline)
    return None


class _Judge(Judge):
    """It never refutes: a distribution, or a set, is seldom given in a way that is read."""

    def judgement(self) -> Judgement:
        claim, ways = self.base.reading.conclusion, [self.base]
        is_balanced = not caution.one_sided(self.base.reading)
        broken = self._broken(self.base, 0.15) if is_balanced else None
        ways += [self.problem.posed(True) for _ in self.problem.choice.claimed[:1]]
        deadline = self.deadline.share(0.8 if is_balanced and not broken else 0.4)
        for posed in ways[-1:] if broken else ways:
            if proved := self.proved(posed, deadline.share(1 if posed is ways[-1] else 0.5)):
                return replace(proved, otherwise=broken)
        if part := unread_part(claim):
            return unread(self.step, f"what stands inside {part.name.letter} was not read.")
        if broken and ways[1:]:
            doubted = replace(broken, reason=f"{broken.reason} {NOT_ALL}")
            broken = self._broken(ways[-1], 0.25) or doubted
        if broken:
            return Judgement(replace(broken, mend=self._mend()))
        why = f"{unknowns_in(claim)[0].name.letter} is taken as an unknown, and no proof was found."
        return Judgement(self.finding(Verdict.UNDECIDED, self.base, self.base.reading.given, why))

    def proved(self, posed: Posed, deadline: Deadline) -> Judgement | None:
        """It is local, as it takes for granted that its unknowns have values."""
        around = Around(self.scopes, self.step, posed, self.solver)
        if (used := around.proof(posed.reading.conclusion, deadline)) is None:
            return None
        if not any(map(unknowns_in, [posed.reading.conclusion, *[e.formula for e in used]])):
            return None  # then it is for the other judge, who has more doubts
        found = self.finding(Verdict.PROVED, posed, used, BY_LAWS)
        found = replace(found, context=(*found.context, *granted(around.constants)))
        return Judgement(found, claimed_steps(filter(None, map(posed.source, used))), is_local=True)

    def _broken(self, posed: Posed, share: float) -> Finding | None:
        """By a witness in its simplest case."""
        reading, failed = posed.reading.narrow or posed.reading, None
        with suppress(Unread, OutOfTime):
            if plain := simplest.simplest(reading):
                plain = conventions.assuming(plain, conventions.usual(plain))
                failed = refutation(
                    plain, self.deadline.share(share), conventions.unsigned(plain), self.solver
                )
        if failed is None or failed.witness is None:
            return None
        case = simplest.case_of(reading.conclusion)
        why = f"{f'where {case}, ' * bool(case)}{summary(failed)} {OF_UNKNOWNS}"
        found = self.finding(Verdict.UNSUPPORTED, posed, reading.given, why)
        return replace(found, witness=dict(failed.witness))

    def _mend(self) -> str:
        around = Around(self.scopes, self.step, self.base, self.solver)

        def is_proved(changed: Node) -> bool:
            return around.proof(changed, self.deadline.share(0.3)) is not None

        return mends.first(self.base.reading, is_proved, self.deadline)
