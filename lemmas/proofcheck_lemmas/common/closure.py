"""More closure rules for measurable functions, derived from the textbook's."""

from proofcheck.authoring import *
from proofcheck.library import sums

from .measure import E, Measurable, MeasurableOn, U, c, f, g, h, m, q, w, x
from .set_algebra import (
    intersection,
    measurable_where,
    membership,
    proposition,
    same_set,
    union,
    where,
)
from .textbook.measurability import difference, half_spaces, level_sets, sum_and_product

j, n, t = symbols("j n t", Int)
terms = symbol("f", Function(Int, Vector, Real))


def _function(value: Expr) -> Expr:
    return MeasurableOn(m, U, Lambda(x, value))


@lemma(
    "measurable.above",
    given=[_function(f(x))],
    then=And(Measurable(m, U), measurable_where(f(x) > c)),
)
def above(p: Proof) -> None:
    p.qed(level_sets)


def _by_level_sets(p: Proof, value: Expr, *facts: Fact) -> None:
    levels = p.have("its level sets are measurable", ForAll(c, measurable_where(value > c)), *facts)
    p.qed(levels, level_sets(f=Lambda(x, value)), above)


@lemma(
    "measurable.restriction",
    given=[
        MeasurableOn(m, E, f),
        Measurable(m, U),
        ForAll(x, Implies(U(x), And(E(x), h(x) == f(x)))),
    ],
    then=MeasurableOn(m, U, h),
)
def restriction(p: Proof) -> None:
    _by_level_sets(p, h(x), above(U=E), matched(intersection(E=where(f(x) > c).at(U=E), F=U)))


@lemma("measurable.constant", given=[Measurable(m, U)], then=_function(w))
def constant(p: Proof) -> None:
    _by_level_sets(p, w, proposition(truth=w > c))


@lemma("measurable.coordinate", given=[Measurable(m, U), q.below(m)], then=_function(x(q)))
def coordinate(p: Proof) -> None:
    _by_level_sets(p, x(q), half_spaces, membership(E=Lambda(x, x(q) > c)))


@lemma("measurable.negative", given=[_function(f(x))], then=_function(-f(x)))
def negative(p: Proof) -> None:
    product = p.have(
        "times minus one", _function(f(x) * -1), above, matched(sum_and_product, constant)
    )
    p.qed(product, above, matched(restriction))


_two_functions = [_function(f(x)), _function(g(x))]


@lemma("measurable.subtraction", given=_two_functions, then=_function(f(x) - g(x)))
def subtraction(p: Proof) -> None:
    added = p.have(
        "add the negative", _function(f(x) + -g(x)), negative(f=g), matched(sum_and_product)
    )
    p.qed(added, above, matched(restriction))


@lemma(
    "measurable.comparisons",
    given=_two_functions,
    then=And(
        measurable_where(f(x) > g(x)),
        measurable_where(g(x) < f(x)),
        measurable_where(f(x) <= g(x)),
        measurable_where(g(x) >= f(x)),
    ),
)
def comparisons(p: Proof) -> None:
    gap = f(x) - g(x)
    level = where(gap > 0)
    positive = p.have(
        "the difference has a level set", Measurable(m, level), subtraction, matched(above)
    )
    p.qed(positive, above, matched(same_set(E=level), difference(E=U, F=level)))


@lemma(
    "measurable.cases",
    given=[measurable_where(E(x)), *_two_functions],
    then=_function(If(E(x), f(x), g(x))),
)
def cases(p: Proof) -> None:
    yes, no = where(And(E(x), f(x) > c)), where(And(Not(E(x)), g(x) > c))
    first = p.have(
        "the first case",
        ForAll(c, Measurable(m, yes)),
        above,
        matched(intersection(E=where(E(x)), F=where(f(x) > c))),
    )
    second = p.have(
        "the second",
        ForAll(c, Measurable(m, no)),
        above(f=g),
        matched(difference(E=where(g(x) > c), F=where(E(x)))),
    )
    _by_level_sets(p, If(E(x), f(x), g(x)), first(c), second(c), matched(union(E=yes, F=no)))


@lemma(
    "measurable.extremes",
    given=_two_functions,
    then=And(_function(Max(f(x), g(x))), _function(Min(f(x), g(x)))),
)
def extremes(p: Proof) -> None:
    larger, smaller = If(f(x) >= g(x), f(x), g(x)), If(f(x) <= g(x), f(x), g(x))
    tests = comparisons, comparisons(f=g, g=f)
    both = p.have("as cases", And(_function(larger), _function(smaller)), *tests, matched(cases))
    p.qed(both, above, matched(restriction))


@lemma("measurable.absolute", given=[_function(f(x))], then=_function(abs(f(x))))
def absolute(p: Proof) -> None:
    larger = p.have("the larger", _function(Max(f(x), -f(x))), negative, matched(extremes))
    p.qed(larger, above, matched(restriction))


@lemma(
    "measurable.finite_sum",
    given=[Measurable(m, U), ForAll(j.below(n), _function(terms(j, x)))],
    then=_function(Sum(j.below(n), terms(j, x))),
)
def finite_sum(p: Proof) -> None:
    first = Sum(j.below(t), terms(j, x))
    none = p.have(
        "no terms",
        ForAll(t <= 0, _function(first)),
        constant(w=0),
        sums.last_term,
        matched(restriction),
    )
    added = Lambda(x, first + terms(t, x))
    one_more = sum_and_product(f=Lambda(x, first), g=terms(t)), matched(restriction(E=U, f=added))
    law = ForAll(t >= 0, Implies(t <= n, _function(first)))
    each = p.induct("by induction", law, none(0), *one_more, sums.last_term)
    p.qed(each(n), none(n))


@lemma("measurable.exponential", given=[_function(f(x))], then=_function(exp(f(x))))
def exponential(p: Proof) -> None:
    inverted = p.have(
        "take logarithms", ForAll([c > 0, x], Iff(exp(f(x)) > c, f(x) > log(c))), exp_log
    )
    _by_level_sets(p, exp(f(x)), inverted(c), above(c=log(c)), matched(same_set))


@lemma(
    "measurable.logarithm",
    given=[_function(f(x)), ForAll(x, Implies(U(x), And(f(x) > 0, h(x) == log(f(x)))))],
    then=MeasurableOn(m, U, h),
)
def logarithm(p: Proof) -> None:
    inverted = ForAll([c, x], Implies(U(x), Iff(h(x) > c, f(x) > exp(c))))
    _by_level_sets(
        p, h(x), p.have("exponentiate", inverted, exp_log)(c), above(c=exp(c)), matched(same_set)
    )


@lemma(
    "measurable.quotient",
    given=[*_two_functions, ForAll(x, Implies(U(x), And(g(x) != 0, h(x) == f(x) / g(x))))],
    then=MeasurableOn(m, U, h),
)
def quotient(p: Proof) -> None:
    top, bottom = f(x) * g(x), c * (g(x) * g(x))
    same = ForAll([c, x], Implies(U(x), Iff(h(x) > c, top > bottom)))
    cleared = p.have("clear the denominator", same)
    products = above, matched(sum_and_product, sum_and_product, constant)
    sides = p.have("both sides", ForAll(c, And(_function(top), _function(bottom))), *products)
    level = p.have(
        "compare them", ForAll(c, measurable_where(top > bottom)), sides(c), matched(comparisons)
    )
    _by_level_sets(p, h(x), cleared(c), level(c), matched(same_set))
