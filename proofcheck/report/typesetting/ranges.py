"""What is known of the integers at a place in a term. "Not known" is always a safe answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import RELATIONS, number, op, operation
from proofcheck.kernel.terms import INT, Arrow, Number, Term, Var, spine, substitute
from proofcheck.language.polynomials import (
    Polynomial,
    multiplied_out,
    plus,
    polynomial,
    product_of,
    times,
)
from proofcheck.language.printing import text

ZERO, ONE = number(0, INT), number(1, INT)
MOST_BOUNDS = 6  # that one argument chains

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


@dataclass(frozen=True, eq=False)
class _Bound:
    """`sign * subject + rest >= 0`."""

    subject: Term
    sign: int
    rest: Polynomial


@dataclass(frozen=True)
class Context:
    """The symbols in scope, and the conjuncts of the guards around the place."""

    symbols: frozenset[Var]
    facts: tuple[Term, ...] = ()
    bounds: tuple[_Bound, ...] = ()

    def binding(self, symbol: Var) -> Context:
        return replace(self, symbols=self.symbols | {symbol})

    def assuming(self, formula: Term, holds: bool = True) -> Context:
        name, args = operation(formula)
        if name == "not":
            return self.assuming(args[0], not holds)
        if name == ("and" if holds else "or"):
            return self.assuming(args[0], holds).assuming(args[1], holds)
        if not holds and not (name in RELATIONS and args[0].sort == INT):
            return self
        fact = formula if holds else op(_OPPOSITE[name], *args)
        return Context(self.symbols, (*self.facts, fact), self.bounds + _bounds(fact))

    def operands(self, term: Term) -> list[tuple[Term, Context]]:
        """Each operand of a primitive, with what is known wherever its value matters."""
        name, args = operation(term)
        if name == "and":
            return [(args[0], self.assuming(args[1])), (args[1], self.assuming(args[0]))]
        if name not in ("if", "implies", "or"):
            return [(each, self) for each in args]
        branches = zip(args[1:], (name != "or", False), strict=False)
        return [(args[0], self), *[(e, self.assuming(args[0], holds)) for e, holds in branches]]

    def at_most(self, low: Term, high: Term) -> bool:
        return _is_nonnegative(plus(_expanded(high), _expanded(low), -1), self.bounds, MOST_BOUNDS)

    def equal(self, first: Term, second: Term) -> bool:
        return self.at_most(first, second) and self.at_most(second, first)

    def below(self, index: Term, size: Term) -> bool:
        """Whether `0 <= index < size`."""
        name, args = operation(index := _unfolded(index))
        if name == "if":
            return all(there.below(each, size) for each, there in self.operands(index)[1:])
        if name == "div" and self.at_most(ONE, args[1]):
            return self.below(args[0], op("*", args[1], size))
        if name == "mod" and self.at_most(ONE, args[1]):
            return self.at_most(args[1], size)
        return self.at_most(ZERO, index) and self.at_most(op("+", index, ONE), size)

    def ceiling(self, index: Term) -> Term:
        """A guess at the least size that holds the index."""
        largest: dict[Var, Term] = {}
        for fact in self.facts:
            match operation(fact):
                case "<", (Var() as subject, limit) if subject.sort == INT:
                    largest[subject] = op("-", limit, ONE)
                case "<=", (Var() as subject, limit) if subject == index:
                    largest.setdefault(subject, limit)
        return simplified(op("+", substitute(index, largest), ONE))

    def is_positive(self, value: Term, *, or_zero: bool) -> bool:
        if isinstance(value, Number):
            return value.value > 0 or (or_zero and value.value == 0)
        zero = number(0, value.sort)
        ways = [op(">", value, zero), op("<", zero, value)]
        ways += [op(">=", value, zero), op("<=", zero, value)] if or_zero else []
        return any(each in self.facts for each in ways)


def has_functions(term: Term) -> bool:
    return any(isinstance(each.sort, Arrow) for each in term.free)


def simplified(size: Term) -> Term:
    """`2 S + 2 d` for `S + S + d + d`. A product stays, if multiplying it out would lengthen it."""
    monomials = sorted(
        polynomial(size).items(),
        key=lambda each: (each[1] < 0, -len(each[0]), [text(factor) for factor in each[0]]),
    )
    total = None
    for factors, scale in monomials:
        amount = scale if total is None else abs(scale)
        part = product_of([product_of([*factors], sort=INT)] if factors else [], amount, INT)
        total = part if total is None else op("+" if scale > 0 else "-", total, part)
    return ZERO if total is None else min(total, size, key=lambda each: len(text(each)))


def _unfolded(term: Term) -> Term:
    head, args = spine(term)
    if isinstance(head, Defined) and head.itself is None:
        return _unfolded(head.at(head.body, args))
    return term


@lru_cache(maxsize=2**12)
def _expanded(term: Term) -> Polynomial:
    return multiplied_out(_unfolded(term), _expanded)


@lru_cache(maxsize=2**12)
def _bounds(fact: Term) -> tuple[_Bound, ...]:
    """A fact that reads a vector gives none, or it could vouch for its own reads."""
    name, sides = operation(fact)
    if name not in RELATIONS or name == "!=" or sides[0].sort != INT or has_functions(fact):
        return ()
    left, right = map(_expanded, sides)
    gap: Polynomial = {(): Fraction(name in ("<", ">"))}
    found = [] if name[0] == ">" else [plus(plus(right, left, -1), gap, -1)]
    found += [] if name[0] == "<" else [plus(plus(left, right, -1), gap, -1)]
    # The right side is bounded too if it is a lone size, as `n` is in `c < n`.
    subjects = [*left, *right] if len(right) == 1 or not any(left) else [*left]
    return tuple(each for value in found for each in _solved(value, subjects))


def _solved(value: Polynomial, subjects: list[tuple[Term, ...]]) -> Iterator[_Bound]:
    for key in reversed(subjects):
        rest = {other: scale for other, scale in value.items() if other != key}
        if len(key) == 1 and abs(value.get(key, 0)) == 1 and all(key[0] not in e for e in rest):
            yield _Bound(key[0], int(value[key]), rest)


def _is_nonnegative(value: Polynomial, bounds: tuple[_Bound, ...], depth: int) -> bool:
    """By putting bounds in place of symbols, from the innermost guard outwards."""
    if not any(value):
        return value.get((), 0) >= 0
    for position in reversed(range(len(bounds) if depth else 0)):
        bound = bounds[position]
        held = [key for key in value if bound.subject in key]
        if not held or any(key.count(bound.subject) > 1 for key in held):
            continue
        factor = {tuple(e for e in k if e != bound.subject): bound.sign * value[k] for k in held}
        if not _is_nonnegative(factor, bounds, min(depth - 1, 2)):
            continue
        others = {key: scale for key, scale in value.items() if key not in held}
        left = plus(others, times(factor, bound.rest), -1)
        # Only earlier guards and those beside this one remain, which keeps the search small.
        if _is_nonnegative(left, bounds[:position] + bounds[position + 1 :][:2], depth - 1):
            return True
    return False
