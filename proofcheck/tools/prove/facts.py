"""Finds the facts about exp, log and sqrt that a goal needs. A fault here only loses a proof.

z3 sees each transcendental part as a variable. Each of its models is no model of `exp`, so some
instance of a lemma fails in it; the simplest of those join the premises, until there is no model.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from typing import Any

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import implication, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.smtlib import script
from proofcheck.kernel.terms import REAL, App, Number, Term, Var, apply, subterms
from proofcheck.language.claims import Claim
from proofcheck.library import reals
from proofcheck.limits import Deadline
from proofcheck.tactics.theorems import borrowed, specialise

from ..reading.tree import Name
from .formal import Solver, formula, term_of
from .goals import Goal
from .instances import ARITHMETIC, Instance, Ranking, convexity

AT_ONCE = 2  # instances that are added in a round

Model = Mapping[Term, Fraction]


def _is_atom(term: Term) -> bool:
    name, args = operation(term)
    if name == "/":
        return not (isinstance(args[1], Number) and args[1].value)
    is_unknown = isinstance(term, App) and isinstance(term.head, Var)
    return is_unknown or name in ("exp", "log", "sqrt", "pi", "real")


@lru_cache(maxsize=2**12)
def length(term: Term) -> int:
    """Written out: it doubles with each `abs` inside another."""
    return 1 + sum(map(length, term.args)) if isinstance(term, App) else 1


def _lemma(claim: Claim, *values: Term) -> Theorem:
    return specialise(borrowed(claim()), *values)


class Search:
    def __init__(self, goal: Goal, statement: Term) -> None:
        self.goal, self.statement = goal, statement
        self.models: list[dict[str, Fraction]] = []  # of the goal's variables: possible witnesses
        self.is_exhausted = False  # more time would not help
        self.powers: dict[Term, Term] = {}  # for each exponent u, what exp(u) is
        self._premises: dict[Term, Theorem] = {}
        self._symbols: dict[Term, Var] = {}
        self._abstracted: dict[Term, Term] = {}
        self._used: set[tuple[object, ...]] = set()
        self._atoms = list(dict.fromkeys(filter(_is_atom, subterms(self.statement))))
        for atom in self._atoms:
            self._introduce(atom)
        for exponent in self.powers:
            self._add(_lemma(reals.exp_positive, exponent))
            self._instantiate(Instance(0, "order", (exponent,), ()))
        self._ranking = Ranking(goal, self.statement, list(self.powers))
        tangents = convexity(formula(goal.claim, goal.ints), self.powers)
        for instance in (*self._ranking.stated, *tangents):
            self._instantiate(instance)

    def theorem(self, solver: Solver, seconds: float, rounds: int) -> Theorem | None:
        """Its solver steps are still to be confirmed."""
        solver.is_ready()
        limit = Deadline(seconds)
        for _ in range(rounds):
            premises = implication(list(self._premises), self.statement)
            step = rules.solve(self._abstract(premises), [])
            printed = script(step)
            answer = solver.ask(printed.text, max(limit.seconds_left() or 0, seconds / 2))
            if answer.verdict == "unsat":
                return self._concrete(step)
            known = answer.model.keys() & printed.symbols.keys()
            model: Model = {printed.symbols[name]: Fraction(answer.model[name]) for name in known}
            if answer.verdict != "sat" or not self._refine(model) or not limit.seconds_left():
                break
        if self.goal.ints & set(self.goal.names):  # z3 may need to know that they are whole
            step = rules.solve(self.statement, self._premises.values())
            if solver.ask(script(step).text, seconds / 2).verdict == "unsat":
                return step
        return None

    def _add(self, *theorems: Theorem) -> None:
        self._premises |= {each.conclusion: each for each in theorems}

    def _introduce(self, atom: Term) -> None:
        match operation(atom):
            case "exp", (exponent,):
                self.powers.setdefault(exponent, atom)
            case "log", (argument,):
                self.powers[atom] = argument
                self._add(specialise(rules.axiom("exp_log"), argument))
            case "sqrt", (argument,):
                self._add(specialise(rules.axiom("sqrt"), argument))
            case "/", (_, divisor):
                self._add(specialise(rules.axiom("reciprocal"), divisor))
            case "pi", ():
                self._add(rules.axiom("pi"))
            case "real", _:
                for n in range(-1, 3):
                    below, above = (number(each, REAL) for each in (n, n + 1))
                    not_between = op("or", op("<=", atom, below), op(">=", atom, above))
                    self._add(rules.solve(not_between, []))

    def _total(self, exponents: tuple[Term, ...]) -> Term:
        def plus(left: Term, right: Term) -> Term:
            self._add(specialise(rules.axiom("exp_add"), left, right))
            return op("+", left, right)

        if exponents:
            return reduce(plus, exponents)
        self._add(_lemma(reals.exp_zero))
        return number(0, REAL)

    def _instantiate(self, instance: Instance) -> None:
        self._used.add(instance[1:])
        a, b = self._total(instance.a), self._total(instance.b)
        if instance.kind == "order":
            self._add(_lemma(reals.exp_monotone, a, b), _lemma(reals.exp_monotone, b, a))
        elif instance.kind == "tangent":
            self._add(_lemma(reals.exp_above_tangent, a, b))
            self._instantiate(instance._replace(kind="order"))
        else:
            self._add(_lemma(reals.exp_above_square, a, b))

    def _refine(self, model: Model) -> bool:
        value = partial(self._value, model=model)
        ints = self.goal.ints
        self.models.append({name: value(term_of(Name(name), ints)) for name in self.goal.names})
        values = {u: (value(u), value(power)) for u, power in self.powers.items()}
        failing = [each for each in self._ranking.failing(values) if each[1:] not in self._used]
        failing.sort(key=lambda each: each.cost)
        for each in failing[:AT_ONCE]:
            self._instantiate(each)
        self.is_exhausted = not failing
        return bool(failing)

    def _value(self, term: Term, model: Model) -> Any:
        """A model lacks irrational values, and those that do not matter."""
        if isinstance(term, Number):
            return term.value
        if (symbol := self._symbols.get(term, term)) in model or isinstance(term, Var):
            return model.get(symbol, Fraction(1))
        name, args = operation(term)
        inner = [self._value(each, model) for each in args]
        if name in ARITHMETIC:
            return ARITHMETIC[name](*inner)
        if name == "if":
            return inner[1 if inner[0] else 2]
        if name == "sqrt":
            return Fraction(math.isqrt(int(abs(inner[0]) * 4**60)), 2**60)
        return inner[0] / inner[1] if name == "/" and inner[1] else Fraction(1)

    def _abstract(self, term: Term) -> Term:
        if _is_atom(term):
            return self._symbols.setdefault(term, Var(f"part {len(self._symbols)}", REAL))
        if isinstance(term, App) and term not in self._abstracted:
            self._abstracted[term] = apply(term.head, *map(self._abstract, term.args))
        return self._abstracted.get(term, term)

    def _concrete(self, theorem: Theorem) -> Theorem:
        for atom, symbol in self._symbols.items():
            theorem = specialise(rules.generalise(theorem, symbol), atom)
        return reduce(rules.modus_ponens, self._premises.values(), theorem)
