"""Deriving one goal from the facts that a step cites."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import cast

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import conjuncts, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, INT, KernelError, Term, Var, apply, spine, substitute
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.expressions import Datum, Expr
from proofcheck.language.facts import Fact, Known, Laws, Lemma, Matched, NonzeroAt, Summed, Termwise
from proofcheck.language.matrices import Matrix
from proofcheck.language.names import fresh
from proofcheck.language.notation import about

from . import sums
from .applying import matches
from .exponentials import exponential_laws
from .premises import Premises
from .theorems import borrowed, both, introduce, withdraw
from .uncited import POWERS, power_laws


def unfolded_by(fact: Fact) -> Term | None:
    """What citing the fact unfolds: a definition everywhere, or one use of it."""
    if isinstance(fact, Matrix):
        fact = fact.entries
    head, args = spine(fact.term) if isinstance(fact, Expr) else (None, ())
    if not isinstance(head, Defined):
        return None
    if len(args) <= about(head).implicit or len(args) < len(head.parameters):
        return head
    return None if head.body.sort == BOOL else apply(head, *args)


@dataclass(frozen=True)
class Closer:
    step: object
    taken: frozenset[Var]  # the symbols that the context has fixed
    background: tuple[Theorem, ...]
    with_signs: bool
    normal_forms: dict[Term, Theorem | None] = field(default_factory=dict)
    unsigned: Term | None = None  # the definition whose sign is being shown
    cited: tuple[Known, ...] = ()
    matching: tuple[Applied, ...] = ()
    unfolding: tuple[Term, ...] = ()
    laws: tuple[Laws, ...] = ()

    def close(self, goal: Term, facts: Sequence[Fact], witnesses: Sequence[Datum] = ()) -> Theorem:
        closer = reduce(Closer._citing, facts, self)
        return closer._close(goal, [fact for fact in facts if _needs_proof(fact)], witnesses)

    def _citing(self, fact: Fact) -> "Closer":
        if isinstance(fact, Lemma):
            fact = Known(borrowed(_applied(fact)), _applied(fact).instances)
        if isinstance(fact, Known):
            return replace(self, cited=(*self.cited, fact))
        if isinstance(fact, Matched):
            return replace(self, matching=(*self.matching, *map(_applied, fact.lemmas)))
        if isinstance(fact, Laws):
            return replace(self, laws=(*self.laws, fact))
        if (term := unfolded_by(fact)) is not None:
            return replace(self, unfolding=(*self.unfolding, term))
        if not _needs_proof(fact):
            raise KernelError(f"{fact!r} is not a step, a lemma, a definition or a formula")
        return self

    def _close(self, goal: Term, pending: Sequence[Fact], witnesses: Sequence[Datum]) -> Theorem:
        for theorem in self._available():
            if theorem.conclusion == goal:
                return theorem
        introduced, core = introduce(goal, self.taken)
        if introduced:
            assumed = [Known(each) for each in introduced if isinstance(each, Theorem)]
            taken = self.taken.union(
                core.free, *[each.established.conclusion.free for each in assumed]
            )
            inner = replace(self, taken=taken, cited=(*self.cited, *assumed))
            return withdraw(inner._close(core, pending, witnesses), introduced)
        is_split = len(conjuncts(goal)) > 1
        if pending and not (is_split and isinstance(pending[0], Termwise | NonzeroAt)):
            return self._with_side_claim(goal, pending[0])._close(goal, pending[1:], witnesses)
        if is_split:
            left, right = (self._close(part, pending, witnesses) for part in operation(goal)[1])
            return both(left, right, self.step)
        return self._solve(goal, self._premises(goal, witnesses))

    def _available(self) -> list[Theorem]:
        return [*(known.established for known in self.cited), *self.background]

    def _with_side_claim(self, goal: Term, fact: Fact) -> "Closer":
        if isinstance(fact, NonzeroAt) and not fact.indices:
            return replace(self, cited=(*self.cited, *map(Known, self._few_terms(goal))))
        if isinstance(fact, Termwise | NonzeroAt):
            fact = Summed(Expr(sums.pointwise_goal(goal, fact, self.unfolding)))
        claim = fact.pointwise if isinstance(fact, Summed) else fact
        if isinstance(claim, Expr):
            theorem = self._close(claim.term, (), ())
        elif isinstance(claim, Known):
            theorem = claim.established
        else:
            raise KernelError(f"cannot sum {claim!r}: give a formula or an earlier step")
        if isinstance(fact, Summed):
            return self._citing(Known(sums.sum_over(theorem)))._citing(Laws.LINEARITY)
        return self._citing(Known(theorem))

    def _few_terms(self, goal: Term) -> list[Theorem]:
        total = sums.leading_sum(goal, self.unfolding)
        index = fresh(Var("j", INT), self.taken | goal.free)
        vanishes = Expr(apply(spine(total)[1][1], index)) == 0
        tests = replace(self, laws=())._gathered(vanishes.term, ()).terms()
        indices = sums.tested_indices(index, tests)
        return sums.only_at(total, index, indices, lambda rest: self._close(rest, (), ()))

    def _premises(self, goal: Term, witnesses: Sequence[Datum]) -> list[Theorem]:
        premises = self._gathered(goal, witnesses)
        if Laws.EXP_LOG in self.laws:  # the premises themselves hold the unfolded definitions
            for theorem in exponential_laws([*premises.terms(), *premises.theorems]):
                premises.add(theorem)
        for theorem in power_laws(premises.uses_of(*POWERS)) if self.with_signs else ():
            premises.record(theorem)
        return list(premises.theorems.values())

    def _gathered(self, goal: Term, witnesses: Sequence[Datum]) -> Premises:
        premises = Premises(self._available(), self.unfolding, self.with_signs, self.unsigned)
        premises.aim_at(goal, witnesses)
        wanted = [goal, *premises.terms()] if self.matching else []
        for known in self.cited:
            premises.add(known.established, known.instances)
        for lemma in self.matching:
            stated = [part for each in self._available() for part in conjuncts(each.conclusion)]
            terms = [*dict.fromkeys([*stated, *premises.terms()])]
            for applied in list(matches(lemma, goal, wanted, terms)):
                premises.add(borrowed(applied), applied.instances)
                wanted += [substitute(each, applied.values) for each in lemma.claim.hypotheses]
        for total in list(premises.sums) if Laws.LINEARITY in self.laws else ():
            if total not in self.normal_forms:
                self.normal_forms[total] = sums.linearised(total, self._solve)
            if (normal_form := self.normal_forms[total]) is not None:
                premises.add(normal_form)
        for theorem in self.background:
            premises.add(theorem)
        premises.saturate()
        return premises

    def _solve(self, goal: Term, premises: list[Theorem]) -> Theorem:
        return rules.solve(goal, premises, self.step)


def _applied(lemma: Lemma) -> Applied:
    return lemma() if isinstance(lemma, Claim) else cast(Applied, lemma)


def _needs_proof(fact: Fact) -> bool:
    if isinstance(fact, Expr):
        return fact.term.sort == BOOL and unfolded_by(fact) is None
    return isinstance(fact, Summed | Termwise | NonzeroAt)
