"""Most steps change one part of a formula. What the sides have in common is stripped off."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.terms import INT, Base, Term, Var, apply, spine
from proofcheck.language.expressions import Expr, ForAll, exp
from proofcheck.language.names import fresh
from proofcheck.language.polynomials import product_of
from proofcheck.language.standard import NATURAL_POWER, REAL_POWER
from proofcheck.library import powers, products, reals, sums
from proofcheck.tactics.theorems import law_at, lemma_at

from . import laws
from .laurent import constant_of
from .reasons import ZERO, Reason, Step, law, real
from .reductions import Reduction, sides
from .setting import Setting

STRIPPING = "part by part"
MOST_PAIRS = 3  # of terms that are compared one by one

Parts = tuple[list[Term], Reason]


def by_common_factor(setting: Setting, goal: Term) -> Iterator[Reduction]:
    relation, pairs, same = _differing(setting, goal)
    if len(pairs) == 1 and (found := _without_factors(setting, pairs[0][0], relation, pairs[0][1])):
        yield Reduction(STRIPPING, found[0], (same, _given(op(relation, *pairs[0]), *found)))


def by_parts(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """Each term against the one in its place, or else each operand."""
    relation, pairs, same = _differing(setting, goal)
    if pairs[1:]:
        yield Reduction(STRIPPING, [op(relation, *each) for each in pairs], same)
    elif pairs and not _without_factors(setting, pairs[0][0], relation, pairs[0][1]):
        for parts, why in _inside(setting, pairs[0][0], relation, pairs[0][1]):
            parts = list(dict.fromkeys(parts))
            yield Reduction(STRIPPING, parts, (same, _given(op(relation, *pairs[0]), parts, why)))


def _differing(setting: Setting, goal: Term) -> tuple[str, list[tuple[Term, Term]], Reason]:
    """The terms that do not cancel, if they pair up. The smaller comes first."""
    low, relation, high = sides(goal)
    left, right = _terms(low.term), _terms(high.term)
    same = _cancel(setting, left, right)[1]
    signs = [[operation(each)[0] == "neg" for each in side] for side in (left, right)]
    if relation == "<" or len(left) != len(right) or left[MOST_PAIRS:]:
        return relation, [], ()
    if left[1:] and signs[0] != signs[1]:
        return relation, [], ()
    return relation, list(map(_unsigned, left, right)), same


def _given(formula: Term, parts: list[Term], why: Reason) -> Reason:
    """A step of its own, so that the solver meets only this one law."""

    def discharged() -> Reason:
        theorem = Step(formula, why, [*map(rules.assume, parts)])()
        for each in parts:
            theorem = rules.discharge(theorem, each)
        return theorem

    return discharged


def _terms(term: Term, is_negated: bool = False) -> list[Term]:
    match operation(term):
        case ("+" | "-") as name, (a, b):
            return _terms(a, is_negated) + _terms(b, is_negated != (name == "-"))
        case "neg", (a,):
            return _terms(a, not is_negated)
    return [] if term == ZERO else [op("neg", term) if is_negated else term]


def _unsigned(a: Term, b: Term) -> tuple[Term, Term]:
    (name, x), (other, y) = operation(a), operation(b)
    return (y[0], x[0]) if name == other == "neg" else (a, b)


def _factors(term: Term) -> list[Term]:
    match operation(term):
        case "*", (a, b):
            return _factors(a) + _factors(b)
        case "/", (a, b):
            return [*_factors(a), op("/", real(1), b)]
    return [] if term == real(1) else [term]


def _cancel(setting: Setting, left: list[Term], right: list[Term]) -> Parts:
    """It takes those that are equal out of both lists."""
    common, reasons = [], []
    for a in list(left):
        for b in [each for each in right if each == a or setting.poly(each) == setting.poly(a)][:1]:
            left.remove(a)
            right.remove(b)
            common.append(a)
            reasons += [] if a == b else [setting.same(a, b)]
    return common, reasons


def _inside(setting: Setting, a: Term, relation: str, b: Term) -> Iterator[Parts]:
    (head, xs), (other, ys) = spine(a), spine(b)
    if head == other and head in (SUM, products.product.term):
        yield from _pointwise(setting, a, relation, b)
    elif head == other and relation == "=":
        if all(x == y or isinstance(x.sort, Base) for x, y in zip(xs, ys, strict=True)):
            yield [op("=", x, y) for x, y in zip(xs, ys, strict=True) if x != y], ()
    elif head == other:
        yield from _monotone(a, b)
    elif relation == "<=" and operation(b)[0] == "log":
        x, y = Expr(a), Expr(ys[0])
        yield [(exp(x) <= y).term], law(laws.below_log, x, y)


def _without_factors(setting: Setting, a: Term, relation: str, b: Term) -> Parts | None:
    left, right = _factors(a), _factors(b)
    if not (common := _cancel(setting, left, right)[0]):
        return None
    c, x, y = (Expr(product_of(each)) for each in (common, left, right))
    if any(setting.poly(side) != setting.poly((c * e).term) for side, e in ((a, x), (b, y))):
        return None
    if relation == "<=" and (constant_of(setting.poly(c.term)) or 0) < 0:
        return None
    why = setting.same(a, c * x), setting.same(b, c * y), law(laws.common_factor, a, b, c, x, y)
    signs = [] if relation == "=" else [(c >= 0).term]
    return [*signs, op(relation, x.term, y.term)], why


def _pointwise(setting: Setting, a: Term, relation: str, b: Term) -> Iterator[Parts]:
    (head, (size, F)), (other, G) = spine(a), spine(b)[1]
    if size != other:
        return
    taken = a.free.union(b.free, *[each.conclusion.free for each in setting.hypotheses])
    j = Expr(fresh(Var("j", INT), taken))
    x, y = (Expr(apply(each, j.term)) for each in (F, G))
    each = Expr(op(relation, x.term, y.term))
    if head is SUM:
        lemma = sums.SUMMED[relation]
    else:
        lemma, each = (
            (products.equal, each) if relation == "=" else (products.monotone, x.between(0, y))
        )
    yield [ForAll(j.below(Expr(size)), each).term], partial(lemma_at, lemma, n=size, F=F, G=G)


def _monotone(a: Term, b: Term) -> Iterator[Parts]:
    """Of two values of one function."""
    head, xs, ys = operation(a)[0] or spine(a)[0], *(map(Expr, spine(e)[1]) for e in (a, b))
    conditions: list[Expr]
    match head, list(xs), list(ys):
        case "exp", [x], [y]:
            conditions, why = [x <= y], law(reals.exp_order, x, y)
        case "log", [x], [y]:
            conditions, why = [x > 0, x <= y], law(reals.log_monotone, x, y)
        case "sqrt", [x], [y]:
            conditions, why = [x >= 0, x <= y], law(reals.sqrt_monotone, x, y)
        case "*", [x, u], [y, v]:
            conditions, why = [x >= 0, u >= 0, x <= y, u <= v], law(laws.both_factors, x, y, u, v)
        case "/", [x, u], [y, v]:
            conditions, why = [x >= 0, v > 0, x <= y, v <= u], law(laws.quotients, x, y, u, v)
        case _, [x, n], [y, m] if head is NATURAL_POWER and n.term == m.term:
            conditions = [x >= 0, n >= 0, x <= y]
            why = partial(law_at, powers.monotone, x.term, y.term, n.term)
        case _, [x, n], [y, m] if head is REAL_POWER and n.term == m.term:
            conditions, why = [x >= 0, n > 0, x <= y], law(laws.power_monotone, x, y, n)
        case _:
            return
    yield [each.term for each in conditions], why
