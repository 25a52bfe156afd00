"""A comparison of sums, from one of their terms: as they stand, or with a part that telescopes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import (
    conjuncts,
    number,
    op,
    operation,
)
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    INT,
    App,
    Base,
    Lambda,
    Number,
    Term,
    Var,
    abstract,
    apply,
    bind,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.expressions import Expr, ForAll, Implies, exact, exp
from proofcheck.language.names import fresh
from proofcheck.library import extremes, products
from proofcheck.tactics.theorems import lemma_at, specialise

from . import laws
from .context import SHORT, Context, is_comparison
from .inducting import horizons
from .laurent import Monomial, Poly, atoms_of, expression, merged, of_atom, plus, written
from .matching import Rule, applications, replaced
from .noticing import summands
from .reasons import ZERO, Step
from .reductions import FINISH, Reduction
from .setting import Setting
from .summing import lifted, opened, total

TERMS, TELESCOPING = "term by term", "telescoping"

Sequence = Callable[[Expr], Expr]

_EXTREMES = (extremes.maximum.term, extremes.minimum.term)


def by_terms(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """What stands outside the sums is spread over the terms, evenly or by known weights."""
    poly, relation, _ = setting.compared(goal)
    for inner, summand in summands(setting, poly).items():
        rest = expression(plus(poly, total(inner, summand).poly, -1))
        totals = [e for e in setting.noted("atoms") if e.kind is SUM and e.args[0] == inner.size]
        weights = [
            Expr(apply(each.args[1], inner.index))
            for each in totals
            if setting.holds((Expr(each.term) == 1).term, SHORT)
        ]
        shares = [*weights, 1 / Expr(inner.size)] if rest.term != ZERO else []
        for share in [*shares, Expr(ZERO)]:
            each = op(relation, (expression(summand) + rest * share).term, ZERO)
            yield from _summed(TERMS, setting, goal, inner, each)


def by_factors(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """A product is at most the exponential of a sum, if that is so of each factor."""
    relation, sides = operation(goal)
    low, high = sides[:: -1 if relation == ">=" else 1]
    if relation not in ("<=", ">=") or spine(low)[0] is not products.product.term:
        return
    (name, args), (size, factors) = operation(high), spine(low)[1]
    inner, factor = opened(setting, low)
    exponent = setting.poly(args[0]) if name == "exp" else {}
    summand = summands(setting, exponent).get(inner)
    if summand and total(inner, summand).poly == exponent:
        power, terms = exp(expression(summand)), abstract(inner.index, written(summand))
        lemmas = (
            lemma_at(products.monotone, n=size, F=factors, G=abstract(inner.index, power.term)),
            lemma_at(products.of_exponentials, n=size, F=terms),
            setting.same(args[0], apply(SUM, size, terms)),
        )
        each = ForAll(Expr(inner.index).below(Expr(size)), Expr(factor).between(0, power))
        yield Reduction(TERMS, [each.term], lemmas)


def by_exception(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """A hypothesis bounds each entry but one, and with that each term of a sum but one."""
    totals = [each for each in atoms_of(setting.compared(goal)[0]) if each.kind is SUM]
    for rule in setting.noted("rules"):
        for k, entry, bound in _exceptions(setting, rule):
            if entry.sort != bound.sort:  # an integer may stand as an index
                continue
            for size, function in [each.args for each in totals]:
                j = rule.unknowns[0]
                term = Expr(apply(function, j))
                if j in (limit := Expr(replaced(term.term, entry, bound))).term.free:
                    continue
                n, other = Expr(size), Expr(apply(function, k))
                i = Expr(fresh(Var("j", INT), goal.free | k.free | limit.term.free))
                each = Implies(i != Expr(k), Expr(apply(function, i.term)) <= limit)
                others = ForAll(i.below(n), each)
                whole = Expr(apply(SUM, size, function)) <= other + (n - 1) * limit
                lemma = lemma_at(laws.all_but_one, n=size, k=k, A=function, c=limit.term)
                parts = [Expr(k).below(n).term, others.term, Implies(whole, Expr(goal)).term]
                yield Reduction("all terms but one", parts, lemma)


def _exceptions(setting: Setting, rule: Rule) -> Iterator[tuple[Term, Term, Term]]:
    """The index that it leaves out, an entry, and the bound on that."""
    if len(rule.unknowns) != 1 or not rule.is_on_indices or not is_comparison(rule.core):
        return
    j = rule.unknowns[0]
    for name, sides in map(operation, subterms(apply(operation(rule.formula)[1][0], j))):
        if name != "!=" or sides[0].sort != INT:
            continue
        gap, poly = setting.poly(op("-", *sides)), setting.compared(rule.core)[0]
        entries = [each for each in atoms_of(poly) if j in each.term.free]
        if len(entries) == 1 and (scale := poly.get(((entries[0], 1),))):
            index = of_atom(setting.atom(j))
            k = written(plus(index, gap, -gap.get(next(iter(index)), 0)), INT)
            yield k, entries[0].term, written(plus(of_atom(entries[0]), poly, -1 / scale))


def by_telescoping(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """What the goal says of the start of a sequence is a potential, which pays for each term."""
    poly, relation, _ = setting.compared(goal)
    ranges = summands(setting, poly)
    ranges |= {
        setting.inside(e.args[0]): {}
        for e in atoms_of(poly)
        if e.kind in _EXTREMES and setting.inside(e.args[0]) not in ranges
    }
    for inner, summand in ranges.items():
        if not _is_time(inner, goal):
            continue
        rest, size, j = (
            plus(poly, total(inner, summand).poly, -1),
            Expr(inner.size),
            Expr(inner.index),
        )
        for potential, degree in _potentials(setting, inner, rest):
            spread = expression({m: c for m, c in rest.items() if _degree(inner, m) > degree})
            step = expression(summand) + potential(j) - potential(j + 1) + spread / size
            left = expression(rest) - spread - potential(exact(0)) + potential(size)
            shift = lemma_at(laws.shift, n=inner.size, A=abstract(inner.index, potential(j).term))
            each = op("=" if relation == "=" else ">=", step.term, ZERO)
            yield from _summed(
                TELESCOPING, setting, goal, inner, each, shift, op(relation, left.term, ZERO)
            )


def _is_time(inner: Context, goal: Term) -> bool:
    return any(each in inner.size.free for each in horizons(goal))


def _degree(inner: Context, monomial: Monomial) -> int:
    """In the number of terms."""
    numbers = [(a, n) for a, n in monomial if all(isinstance(e.sort, Base) for e in a.term.free)]
    return sum(n for atom, n in numbers if not atom.term.free.isdisjoint(inner.size.free))


def _potentials(setting: Setting, inner: Context, rest: Poly) -> Iterator[tuple[Sequence, int]]:
    """Each with its degree. It is in the goal, or else a bound on it is."""
    if own := {m: c for m, c in rest.items() if _starts(written({m: c}))}:
        yield partial(_moved, written(own)), min(_degree(inner, each) for each in own)
        return
    for low, high in _bounds(setting):
        for monomial, scale in rest.items():
            for power in (2, 1):
                match list(setting.poly((Expr(high) ** power).term).items()):
                    case [(bound, size)] if bound and {*bound} <= {*monomial} and scale * size > 0:
                        factor = expression({merged(monomial, bound, -1): scale / size})
                        start = (factor * Expr(low) ** power).term
                        yield partial(_moved, start), _degree(inner, monomial)


def _bounds(setting: Setting) -> Iterator[tuple[Term, Term]]:
    """Hypotheses such as |x_1 - u| <= D, also if they are for each index."""
    for formula in [e for each in setting.hypotheses for e in conjuncts(each.conclusion)]:
        rule = Rule(formula, ())
        relation, sides = operation(rule.core)
        if (
            relation in ("<=", "<", ">=", ">", "=")
            and is_comparison(rule.core)
            and rule.is_on_indices
        ):
            for first in (1, 0) if len(rule.unknowns) == 1 else (1,) * (not rule.unknowns):
                values = dict.fromkeys(rule.unknowns, number(first, INT))
                a, b = (substitute(each, values) for each in sides)
                for low, high in [(a, b)] * (">" not in relation) + [(b, a)] * (
                    "<" not in relation
                ):
                    if _starts(low) and not applications(high):
                        yield low, high


def _starts(term: Term) -> list[App]:
    """The members of sequences at a fixed index."""
    uses = (each for each in subterms(term) if isinstance(each, App) and isinstance(each.head, Var))
    return [each for each in uses if isinstance(each.args[0], Number) and each.args[0].sort == INT]


def _moved(term: Term, by: Expr) -> Expr:
    def inside(part: Term) -> Term:
        if isinstance(part, Lambda):
            return bind(part.name, part.argument, inside(part.body))
        if not isinstance(part, App):
            return part
        args = list(map(inside, part.args))
        if part in starts:
            args[0] = (by + Expr(args[0])).term
        return apply(part.head, *args)

    starts = _starts(term)
    return Expr(inside(term))


def _summed(
    method: str,
    setting: Setting,
    goal: Term,
    inner: Context,
    each: Term,
    lemma: Theorem | None = None,
    *others: Term,
) -> Iterator[Reduction]:
    """If the goal follows from the sum of a formula over the range, with these."""
    poly, relation, why = setting.compared(goal)
    j = fresh(Var("j", INT), goal.free.union(*[e.conclusion.free for e in setting.hypotheses]))
    part = ForAll(Expr(j).below(Expr(inner.size)), Expr(substitute(each, {inner.index: j}))).term
    hints = [lifted(inner, e) for e in inner.facts(specialise(rules.assume(part), inner.index))]
    for theorem in [*map(rules.assume, others), *filter(None, [lemma])]:
        hints += setting.facts(theorem)
    if found := setting.search(poly, relation, FINISH, hints):
        whole, parts = Step(goal, why, found.why), [*others, part]
        yield Reduction(method, parts, lambda: reduce(rules.discharge, parts, whole()))
