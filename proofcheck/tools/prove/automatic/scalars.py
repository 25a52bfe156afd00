"""Hands a goal to the prover of typed inequalities, with each sum or entry as one variable."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from fractions import Fraction

import numpy as np

from proofcheck.errors import InputError
from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import closure, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import REAL, Number, Term, Var, spine, subterms
from proofcheck.tactics.theorems import specialise

from ...reading import tree
from .. import witnesses
from ..deciding import Inquiry
from ..facts import Search
from ..formal import Solver, statement
from ..goals import Goal
from ..goals import Reason as Argument
from ..trees import calls
from . import laws
from .context import LAWS, MULTIPLES
from .laurent import atoms_of, key, written
from .methods import Shown
from .multiplying import unfolded
from .reasons import Fact, Reason, Step, real
from .setting import Setting
from .sources import facts_about

MOST_VARIABLES = 9
MOST_OUTSIDE = 4  # variables, for Arb and calculus
MOST_NEW = 2  # variables that one fact may bring in
MOST_HYPOTHESES = 24
SECONDS = 1.0  # for a step of the kernel
ROUNDS = 8  # in which the kernel is given more facts

_FUNCTIONS = ("+", "-", "*", "/", "neg", "exp", "log", "sqrt")


class Scalars:
    """It also takes a proof by Arb and calculus, which the token then assumes."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self._failed: set[Goal] = set()

    def __call__(self, setting: Setting, formula: Term) -> Shown | None:
        poly, relation, why = setting.compared(formula)
        for rounds, keeps_norms in ((0, False), (2, True), (2, False)):
            names = _Names(setting, keeps_norms)
            claim = names.condition(Fact.because(poly, relation))
            goal = Goal(tuple(map(names.condition, names.facts(rounds))), claim)
            is_small = 0 < len(names.terms) <= MOST_VARIABLES and len(goal.given) <= MOST_HYPOTHESES
            if (
                is_small
                and goal not in self._failed
                and (found := self._fact(setting, goal, names))
            ):
                return Shown(Step(formula, why, found), ("a scalar inequality",))
            self._failed.add(goal)
        return None

    def _fact(self, setting: Setting, goal: Goal, names: _Names) -> Reason | None:
        with np.errstate(all="ignore"):
            if witnesses.find(goal) is not None or not (found := self._theorem(goal)):
                return None
        theorem = found
        for term, name in names.terms.items():
            theorem = specialise(rules.generalise(theorem, Var(name, REAL)), real(term))
        return theorem, [each.why for each in names.used], list(names.unfolded.values())

    def _theorem(self, goal: Goal) -> Theorem | None:
        stated, whole = statement(goal), self.solver.deadline
        if found := Search(goal, stated).theorem(self.solver, SECONDS, ROUNDS):
            return found
        if len(goal.names) > MOST_OUTSIDE or not calls(goal.claim, ("exp", "log", "sqrt")):
            return None
        try:
            outcome = Inquiry(self.solver, whole.within(4 * SECONDS)).outcome(goal)
        except InputError:
            return None
        finally:
            self.solver.deadline = whole
        if not isinstance(outcome, Argument):
            return None
        symbols = [each for each in subterms(stated) if isinstance(each, Var)]
        return specialise(rules.borrow(closure(stated), goal), *symbols)


class Polynomials(Scalars):
    """It takes only what the kernel proves at the first try, in arithmetic and roots."""

    def __call__(self, setting: Setting, formula: Term) -> Shown | None:
        poly = setting.compared(formula)[0]
        is_plain = all(each.kind not in (SUM, "exp", "log") for each in atoms_of(poly))
        return super().__call__(setting, formula) if is_plain else None

    def _theorem(self, goal: Goal) -> Theorem | None:
        return Search(goal, statement(goal)).theorem(self.solver, SECONDS / 2, 2)


class _Names:
    """A variable for each term that is no arithmetic. With `keeps_norms`, a norm is one too."""

    def __init__(self, setting: Setting, keeps_norms: bool) -> None:
        self.setting, self._keeps_norms = setting, keeps_norms
        self.terms: dict[Term, str] = {}
        self.used: list[Fact] = []
        self.unfolded: dict[Term, Reason] = {}

    def facts(self, rounds: int) -> list[Fact]:
        """What is known of the variables. In each round, facts may bring in a few more."""
        found: dict[Hashable, Fact] = {}
        for turn in range(rounds + 1):
            for fact in sorted(self._known(), key=lambda each: len(self._new(each))):
                new = self._new(fact)
                has_room = turn < rounds and len(self.terms) + len(new) <= MOST_VARIABLES
                if fact.poly and (not new or (has_room and len(new) <= MOST_NEW)):
                    self.condition(fact)
                    found.setdefault((key(fact.poly), fact.relation), fact)
        self.used = list(found.values())
        return self.used

    def _known(self) -> Iterator[Fact]:
        for atom in map(self.setting.atom, list(self.terms)):
            yield from filter(None, [self.setting.sign(atom)])
            yield from facts_about(
                self.setting, atom, 1, LAWS if atom.kind == "sqrt" else MULTIPLES
            )

    def _new(self, fact: Fact) -> set[Term]:
        terms = dict(self.terms)
        self._node(written(fact.poly), terms)
        return terms.keys() - self.terms.keys()

    def condition(self, fact: Fact) -> tree.Chain:
        side = self._node(written(fact.poly), self.terms)
        return tree.Chain((side, tree.Number(Fraction(0))), (fact.relation,))

    def _node(self, term: Term, terms: dict[Term, str]) -> tree.Node:
        if isinstance(term, Number):
            value = tree.Number(abs(term.value))
            return value if term.value >= 0 else tree.Call("neg", (value,))
        name, args = operation(term)
        if name in _FUNCTIONS and not (name == "sqrt" and self._is_norm(args[0])):
            return tree.Call(name, tuple(self._node(each, terms) for each in args))
        if spine(term)[0] is laws.named.term:
            self.unfolded[term] = unfolded(term)
            return self._node(spine(term)[1][0], terms)
        return tree.Name(
            terms.setdefault(args[0] if name == "real" else term, f"x{len(terms) + 1}")
        )

    def _is_norm(self, square: Term) -> bool:
        return self._keeps_norms and any(e.kind is SUM for e in atoms_of(self.setting.poly(square)))
