"""Deriving one goal from the facts that a step cites."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import cast

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import conjuncts, implication, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Arrow,
    KernelError,
    Term,
    Var,
    apply,
    spine,
    substitute,
)
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.expressions import Datum, Expr
from proofcheck.language.facts import (
    ExpLog,
    Fact,
    Known,
    Lemma,
    Linearity,
    Matched,
    NonzeroAt,
    Summed,
    Termwise,
    WithEntries,
)
from proofcheck.language.names import fresh
from proofcheck.language.notation import about

from . import sums
from .applying import matches
from .exponentials import exponential_laws
from .powers import power_laws
from .premises import Premises
from .theorems import borrowed, specialise

Introduced = list[Var | Theorem]


def introduce(goal: Term, taken: frozenset[Var]) -> tuple[Introduced, Term]:
    """Fix the goal's leading "for all" variables, under their own names, and assume its guards."""
    introduced: Introduced = []
    while True:
        match operation(goal):
            case "forall", (predicate,) if isinstance(predicate.sort, Arrow):
                name = getattr(predicate, "name", "x")
                symbol = fresh(Var(name, predicate.sort.argument), taken | goal.free)
                introduced.append(symbol)
                taken, goal = taken | {symbol}, apply(predicate, symbol)
            case "implies", (hypothesis, conclusion):
                introduced.append(rules.assume(hypothesis))
                taken, goal = taken | hypothesis.free, conclusion
            case _:
                return introduced, goal


def withdraw(theorem: Theorem, introduced: Introduced) -> Theorem:
    for each in reversed(introduced):
        if isinstance(each, Var):
            theorem = rules.generalise(theorem, each)
        else:
            theorem = rules.discharge(theorem, each.conclusion)
    return theorem


def unfolded_by(fact: Fact) -> Term | None:
    """What citing the fact unfolds: a definition everywhere, or one use of it."""
    if isinstance(fact, WithEntries):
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
    linear: bool = False
    exponential: bool = False

    def close(self, goal: Term, facts: Sequence[Fact], witnesses: Sequence[Datum] = ()) -> Theorem:
        closer = self._citing(facts)
        return closer._close(goal, [fact for fact in facts if _needs_proof(fact)], witnesses)

    def _citing(self, facts: Sequence[Fact]) -> "Closer":
        cited, matching, unfolding = list(self.cited), list(self.matching), list(self.unfolding)
        for fact in facts:
            if isinstance(fact, Claim | Applied):
                cited.append(Known(borrowed(_applied(fact)), _applied(fact).instances))
            elif isinstance(fact, Known):
                cited.append(fact)
            elif isinstance(fact, Matched):
                matching += map(_applied, fact.lemmas)
            elif (term := unfolded_by(fact)) is not None:
                unfolding.append(term)
            elif not isinstance(fact, Linearity | ExpLog) and not _needs_proof(fact):
                raise KernelError(f"{fact!r} is not a step, a lemma, a definition or a formula")
        return replace(
            self,
            cited=tuple(cited),
            matching=tuple(matching),
            unfolding=tuple(unfolding),
            linear=self.linear or any(isinstance(fact, Linearity) for fact in facts),
            exponential=self.exponential or any(isinstance(fact, ExpLog) for fact in facts),
        )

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
        if pending:
            return self._with_side_claim(goal, pending[0])._close(goal, pending[1:], witnesses)
        if len(conjuncts(goal)) > 1:
            return self._both(*[self._close(part, (), witnesses) for part in operation(goal)[1]])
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
            return replace(self, cited=(*self.cited, Known(sums.sum_over(theorem))), linear=True)
        return replace(self, cited=(*self.cited, Known(theorem)))

    def _few_terms(self, goal: Term) -> list[Theorem]:
        total = sums.leading_sum(goal, self.unfolding)
        index = fresh(Var("j", INT), self.taken | goal.free)
        summand = apply(spine(total)[1][1], index)
        cited = replace(self, linear=False, exponential=False)
        tests = cited._gathered(op("=", summand, number(0, REAL)), ()).terms()
        indices = sums.tested_indices(index, tests)
        return sums.only_at(total, index, indices, lambda rest: self._close(rest, (), ()))

    def _premises(self, goal: Term, witnesses: Sequence[Datum]) -> list[Theorem]:
        premises = self._gathered(goal, witnesses)
        if self.exponential:  # the premises themselves hold the unfolded definitions
            for theorem in exponential_laws([*premises.terms(), *premises.theorems]):
                premises.add(theorem)
        for theorem in power_laws(premises) if self.with_signs else ():
            premises.record(theorem)
        return list(premises.theorems.values())

    def _gathered(self, goal: Term, witnesses: Sequence[Datum]) -> Premises:
        premises = Premises(self.unfolding, self.with_signs, self.unsigned)
        premises.expect(self._available())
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
        for total in list(premises.sums) if self.linear else ():
            if total not in self.normal_forms:
                self.normal_forms[total] = sums.linearised(total, self._solve)
            if (normal_form := self.normal_forms[total]) is not None:
                premises.add(normal_form)
        for theorem in self.background:
            premises.add(theorem)
        premises.saturate()
        return premises

    def _both(self, left: Theorem, right: Theorem) -> Theorem:
        law = specialise(_conjunction_law(self.step), left.conclusion, right.conclusion)
        return rules.modus_ponens(rules.modus_ponens(law, left), right)

    def _solve(self, goal: Term, premises: list[Theorem]) -> Theorem:
        return rules.solve(goal, premises, self.step)


@lru_cache(maxsize=1)
def _conjunction_law(step: object) -> Theorem:
    """It is the same question in every step, so a run asks the solver only once."""
    first, second = Var("A", BOOL), Var("B", BOOL)
    law = rules.solve(implication([first, second], op("and", first, second)), [], step)
    return withdraw(law, [first, second])


def _applied(lemma: Lemma) -> Applied:
    return lemma() if isinstance(lemma, Claim) else cast(Applied, lemma)


def _needs_proof(fact: Fact) -> bool:
    if isinstance(fact, Expr):
        return fact.term.sort == BOOL and unfolded_by(fact) is None
    return isinstance(fact, Summed | Termwise | NonzeroAt)
