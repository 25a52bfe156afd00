"""A proof as an author writes it: named steps, each with the facts that it follows from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from operator import eq, ge, gt, le, lt

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import conjunction, conjuncts, for_all, implication, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, INT, KernelError, Term, Var, abstract, apply
from proofcheck.language.claims import Argument
from proofcheck.language.expressions import (
    Datum,
    Exists,
    Expr,
    ForAll,
    Implies,
    Value,
    as_symbol,
    as_term,
    exact,
)
from proofcheck.language.facts import Fact, Known, Lemma, Matched, exp_log
from proofcheck.language.location import Location
from proofcheck.language.notation import about

from .closing import Closer, unfolded_by
from .theorems import Introduced, choose, introduce, withdraw
from .uncited import states_signs, unguarded

Link = tuple[str, Value, *tuple[Fact, ...]]

_COMPARE: dict[str, Callable[[Expr, Expr], Expr]] = {"==": eq, "<=": le, "<": lt, ">=": ge, ">": gt}


@dataclass(frozen=True, eq=False)
class Step:
    """A line of a proof: under the hypotheses in force there, the goal holds."""

    name: str
    goal: Term
    hypotheses: tuple[Term, ...]
    depth: int
    location: Location


@dataclass
class _Scope:
    goal: Term
    introduced: Introduced
    assumed: list[Theorem]
    steps: list[Theorem] = field(default_factory=list)
    obtained: list[tuple[list[Var], Theorem, Theorem]] = field(default_factory=list)
    defined: set[Term] = field(default_factory=set)
    result: Theorem | None = None


class Proof:
    """Each step may use the hypotheses in force, and earlier steps that state a sign or a range.

    All else must be cited: steps, lemmas, definitions to unfold, and formulas to show first.
    `only=True` restricts a step to what it cites.
    """

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.side_theorems: list[Theorem] = []
        self._scopes: list[_Scope] = []
        self._normal_forms: dict[Term, Theorem | None] = {}
        self._unsigned: Term | None = None

    def have(
        self,
        name: str,
        claim: Expr,
        *facts: Fact,
        witness: Sequence[Datum] = (),
        only: bool = False,
    ) -> Known:
        """Show a claim. For "there exists", `witness` may give the values."""
        step = self._begin(name, as_term(claim, BOOL), facts)
        return Known(self._keep(self._closer(step, only).close(step.goal, facts, witness)))

    @contextmanager
    def prove(self, name: str, claim: Expr, *facts: Fact) -> Iterator[Known]:
        """Show a claim in several steps, ending with `qed`.

        Inside, its leading "for all" variables are fixed and its guards are assumed.
        The facts only help to show that the claim is defined.
        """
        known, step = Known(), self._begin(name, as_term(claim, BOOL), facts)
        self._enter(*introduce(step.goal, self._taken()))
        yield known
        known.theorem = self._keep(self._leave())

    def induct(self, name: str, claim: Expr, *facts: Fact, only: bool = False) -> Known:
        """Show `ForAll(n >= start, P)` by induction; the facts serve both the base and the step."""
        step = self._begin(name, as_term(claim, BOOL), facts)
        match introduce(step.goal, self._taken())[0]:
            case [Var() as n, Theorem() as guard, *_] if n.sort == INT and (
                operation(guard.conclusion)[0] == ">=" and operation(guard.conclusion)[1][0] == n
            ):
                start = operation(guard.conclusion)[1][1]
            case _:
                raise KernelError("induction needs a claim of the form ForAll(n >= start, ...)")
        holds = operation(apply(operation(step.goal)[1][0], n))[1][1]
        predicate = abstract(n, holds)
        following = apply(predicate, (Expr(n) + 1).term)
        inherited = for_all([n], implication([guard.conclusion, holds], following))
        closer = self._closer(step, only)
        base = closer.close(apply(predicate, start), facts)
        theorem = rules.induct(predicate, start, base, closer.close(inherited, facts))
        return Known(self._keep(theorem))

    def calc(self, name: str, start: Value, *links: Link) -> Known:
        """Show a chain such as `a == b <= c`, which gives `a <= c`.

        Each link is `(relation, next value, *facts)`, and is a step of its own.
        """
        values = [exact(start), *[exact(_next_value(link)) for link in links]]
        whole = _COMPARE[_overall([link[0] for link in links])](values[0], values[-1])
        step = self._record(name, whole.term)
        self._enter([], whole.term)
        shown = [
            self.have(f"{name}, link {count}", _COMPARE[link[0]](*sides), *link[2:]).established
            for count, (link, sides) in enumerate(zip(links, pairwise(values), strict=True), 1)
        ]
        self._scopes.pop()
        return Known(self._keep(rules.solve(whole.term, shown, step)))

    def obtain(
        self,
        name: str,
        symbols: Sequence[Expr],
        claim: Expr,
        *facts: Fact,
        witness: Sequence[Datum] = (),
    ) -> Known:
        """Show that some values of the symbols satisfy the claim, and go on with those values."""
        named = [as_symbol(each) for each in symbols]
        if clash := [each.name for each in named if each in self._taken()]:
            raise KernelError(f"{clash[0]} already has a meaning here: obtain a new symbol")
        existence = self.have(name, Exists(symbols, claim), *facts, witness=witness).established
        assumption, scope = rules.assume(claim.term), self._scopes[-1]
        scope.assumed.append(assumption)
        scope.obtained.append((named, assumption, existence))
        return Known(assumption)

    def qed(self, *facts: Fact, witness: Sequence[Datum] = (), only: bool = False) -> None:
        """Show the goal of the lemma, or of the enclosing `prove`, if no step has stated it."""
        scope = self._scopes[-1]
        step = self._record("conclusion", scope.goal)
        scope.result = self._closer(step, only).close(scope.goal, facts, witness)

    def run(self, argument: Argument, hypotheses: Sequence[Term], conclusion: Term) -> Theorem:
        """The theorem that the hypotheses imply the conclusion."""
        self._enter([rules.assume(hypothesis) for hypothesis in hypotheses], conclusion)
        argument(self)
        return self._leave()

    def show_defined(self, needed: Sequence[Term], facts: Sequence[Fact], at: Location) -> Theorem:
        goal = conjunction(needed)
        step = self._record("the statement is defined", goal, at)
        return self._closer(step, only=False).close(goal, facts)

    def _show_sign(self, constant: Defined) -> None:
        """The proof of a definition's sign, which is by induction if the definition recurs."""
        self._unsigned, facts = constant, [Expr(constant), *about(constant).because]
        if constant.itself is not None:
            counter, base = map(Expr, operation(operation(constant.body)[1][0])[1])
            others = [Expr(each) for each in constant.parameters if each != counter.term]
            law = Implies(Expr(constant.domain), Expr(self._scopes[-1].goal))
            each = self.induct("by induction", ForAll([counter >= base, *others], law), *facts)
            facts.append(each(counter, *others))
        self.qed(*facts)

    def _enter(self, introduced: Introduced, goal: Term) -> None:
        assumed = [each for each in introduced if isinstance(each, Theorem)]
        self._scopes.append(_Scope(goal, introduced, assumed))

    def _leave(self) -> Theorem:
        scope = self._scopes.pop()
        shown = (each for each in scope.steps if each.conclusion == scope.goal)
        if (theorem := scope.result or next(shown, None)) is None:
            raise KernelError(f"nothing shows `{Expr(scope.goal)}`: end its proof with qed()")
        for named, assumption, existence in reversed(scope.obtained):
            theorem = choose(theorem, named, assumption.conclusion, existence)
        return withdraw(theorem, scope.introduced)

    def _assumed(self) -> list[Theorem]:
        return [each for scope in self._scopes for each in scope.assumed]

    def _earlier(self) -> list[Theorem]:
        return [each for scope in self._scopes for each in scope.steps]

    def _taken(self) -> frozenset[Var]:
        fixed = [each.conclusion for each in self._assumed()] + [s.goal for s in self._scopes]
        return frozenset().union(*[formula.free for formula in fixed])

    def _closer(self, step: Step, only: bool) -> Closer:
        signs = [each for each in self._earlier() if states_signs(each.conclusion)]
        background = () if only else (*self._assumed(), *signs)
        return Closer(step, self._taken(), background, not only, self._normal_forms, self._unsigned)

    def _record(self, name: str, goal: Term, at: Location | None = None) -> Step:
        hypotheses = tuple(each.conclusion for each in self._assumed())
        depth = max(len(self._scopes) - 1, 0)
        self.steps.append(Step(name, goal, hypotheses, depth, at or Location.of_caller()))
        return self.steps[-1]

    def _begin(self, name: str, goal: Term, facts: Sequence[Fact]) -> Step:
        step = self._record(name, goal)
        shown = [conjuncts(each.conclusion) for each in self._assumed() + self._earlier()]
        evident = set[Term]().union(*shown, *[scope.defined for scope in self._scopes])
        helpful = [fact for fact in facts if _may_show_domains(fact)]
        for condition in conditions(goal):
            if condition not in evident and unguarded(condition) not in evident:
                self.side_theorems.append(self._closer(step, only=False).close(condition, helpful))
                self._scopes[-1].defined.add(condition)
        return step

    def _keep(self, theorem: Theorem) -> Theorem:
        if not theorem.hypotheses <= {each.conclusion for each in self._assumed()}:
            raise KernelError("the step cites a fact from a block that has ended")
        self.side_theorems.append(theorem)
        self._scopes[-1].steps.append(theorem)
        return theorem


def _may_show_domains(fact: Fact) -> bool:
    is_given = isinstance(fact, Known | Lemma | Matched) or fact is exp_log
    return is_given or unfolded_by(fact) is not None


def _next_value(link: Link) -> Value:
    match link:
        case (str() as relation, value, *_) if relation in _COMPARE:
            return value
    raise KernelError(
        f"a link is (relation, value, *facts); the relations are {', '.join(_COMPARE)}"
    )


def _overall(relations: list[str]) -> str:
    """The relation between the ends of a chain."""
    unequal = sorted(set(relations) - {"=="})  # a strict one sorts first
    if not relations or len({each[0] for each in unequal}) > 1:
        raise KernelError("a chain needs links, and they must all rise or all fall")
    return unequal[0] if unequal else "=="
