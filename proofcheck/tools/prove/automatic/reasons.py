"""Proofs that are built only if they are needed, since most of what a search tries is not.

Each step follows from its premises by linear arithmetic, once products are multiplied out.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple, TypeAlias

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import RELATIONS, implication, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, REAL, Number, Term, Var
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr, Value, as_term
from proofcheck.tactics.theorems import law_at, specialise

from .laurent import Poly, written

Reason: TypeAlias = Theorem | Callable[[], "Reason"] | Sequence["Reason"]

ZERO = number(0, REAL)

_LOGIC = {*RELATIONS, "and", "or", "not", "implies"}


def premises(reason: Reason) -> list[Theorem]:
    found: dict[Term, Theorem] = {}
    seen: dict[int, Reason] = {}  # it keeps each alive, so that no id is used again
    stack = [reason]
    while stack:
        if id(each := stack.pop()) not in seen:
            seen[id(each)] = each
            if isinstance(each, Theorem):
                found.setdefault(each.conclusion, each)
            else:
                stack += [each()] if callable(each) else reversed(each)
    return list(found.values())


def derived(goal: Term, reason: Reason) -> Theorem:
    given = premises(reason)
    same = [each for each in given if each.conclusion == goal]
    return same[0] if same else rules.solve(goal, given)


def linearly(goal: Term, reason: Reason) -> Theorem:
    """The solver factors a comparison if it can, and may stall. One symbol in each stops that."""
    given, symbols = premises(reason), dict[Term, Var]()
    formulas = [*[each.conclusion for each in given], goal]
    for parts in (each for formula in formulas for each in _comparisons(formula)):
        products = [each for side in parts for each in _products(side)]
        if products and symbols.keys().isdisjoint(products):
            symbols[products[0]] = Var(f"?product{len(symbols)}", REAL)
    if not symbols or goal in formulas[:-1]:
        return derived(goal, given)

    def hidden(term: Term) -> Term:
        if term in symbols:
            return symbols[term]
        name, args = operation(term)
        return op(name, *map(hidden, args)) if name in _LOGIC or _is_linear(term) else term

    *hypotheses, conclusion = map(hidden, formulas)
    general = rules.solve(implication(hypotheses, conclusion), [])
    special = specialise(reduce(rules.generalise, reversed(symbols.values()), general), *symbols)
    return reduce(rules.modus_ponens, given, special)


def _comparisons(formula: Term) -> list[tuple[Term, ...]]:
    name, args = operation(formula)
    if name in RELATIONS and args[0].sort != BOOL:
        return [args]
    return [each for arg in args for each in _comparisons(arg)] if name in _LOGIC else []


def _is_linear(term: Term) -> bool:
    name, args = operation(term)
    return name in ("+", "-", "neg") or (name == "*" and isinstance(args[0], Number))


def _products(term: Term) -> list[Term]:
    name, args = operation(term)
    if _is_linear(term):
        return [each for arg in args for each in _products(arg)]
    return [term] if name in ("*", "/") and term.sort == REAL else []


class Step:
    """A step of its own, which keeps the steps that cite it small."""

    _rule = staticmethod(derived)

    def __init__(self, goal: Term | Callable[[], Term], *reasons: Reason) -> None:
        self._goal, self._reasons = goal, reasons
        self._theorem: Theorem | None = None

    def __call__(self) -> Theorem:
        if self._theorem is None:
            goal = self._goal if isinstance(self._goal, Term) else self._goal()
            self._theorem = self._rule(goal, self._reasons)
        return self._theorem


class Linear(Step):
    """A step that needs nothing multiplied out."""

    _rule = staticmethod(linearly)


def law(claim: Claim, *values: Term | Value) -> Callable[[], Theorem]:
    """A law of real numbers, at these values of its variables."""
    return lambda: law_at(claim, *map(real, values))


def real(value: Term | Value) -> Term:
    """A number as a real. A formula stays as it is."""
    term = value if isinstance(value, Term) else as_term(value)
    return term if term.sort == BOOL else as_term(Expr(term), REAL)


class Form(NamedTuple):
    """A term's polynomial, and why the two are equal."""

    poly: Poly
    why: Reason = ()


@dataclass(eq=False)
class Fact:
    """The polynomial stands in the relation `>`, `>=` or `=` to zero."""

    poly: Poly
    relation: str
    why: Step

    @cached_property
    def name(self) -> Hashable:
        """Facts that say the same have one name. Integers hash far faster than fractions."""
        return self.relation, frozenset(
            (m, c.numerator, c.denominator) for m, c in self.poly.items()
        )

    @staticmethod
    def because(poly: Poly, relation: str, *reasons: Reason) -> Fact:
        return Fact(poly, relation, Step(lambda: op(relation, written(poly), ZERO), *reasons))

    @staticmethod
    def summing(poly: Poly, relation: str, facts: Iterable[Fact]) -> Fact:
        """It is a sum of multiples of these."""
        reasons = [each.why for each in facts]
        return Fact(poly, relation, Linear(lambda: op(relation, written(poly), ZERO), reasons))
