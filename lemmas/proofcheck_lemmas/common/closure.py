"""More closure rules for measurable functions, derived from the textbook's."""

from proofcheck.authoring import *
from proofcheck.library import reals, sums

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
    p.qed(levels, level_sets(f=Lambda(x, value)), *facts)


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
    larger = where(f(x) > c).at(U=E)
    _by_level_sets(p, h(x), above(U=E), intersection(E=larger, F=U, H=where(h(x) > c)))


@lemma("measurable.constant", given=[Measurable(m, U)], then=_function(w))
def constant(p: Proof) -> None:
    _by_level_sets(p, w, proposition(truth=w > c))


@lemma("measurable.coordinate", given=[Measurable(m, U), q.below(m)], then=_function(x(q)))
def coordinate(p: Proof) -> None:
    _by_level_sets(p, x(q), half_spaces, membership(E=Lambda(x, x(q) > c)))


@lemma("measurable.negative", given=[_function(f(x))], then=_function(-f(x)))
def negative(p: Proof) -> None:
    p.qed(
        above,
        constant(w=-1),
        sum_and_product(g=Lambda(x, -1)),
        restriction(E=U, f=Lambda(x, f(x) * -1), h=Lambda(x, -f(x))),
    )


_two_functions = [_function(f(x)), _function(g(x))]


@lemma("measurable.subtraction", given=_two_functions, then=_function(f(x) - g(x)))
def subtraction(p: Proof) -> None:
    p.qed(
        above,
        negative(f=g),
        sum_and_product(g=Lambda(x, -g(x))),
        restriction(E=U, f=Lambda(x, f(x) + -g(x)), h=Lambda(x, f(x) - g(x))),
    )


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
    positive = p.have(
        "the difference has a measurable level set",
        And(Measurable(m, U), measurable_where(gap > 0)),
        subtraction,
        above(f=Lambda(x, gap), c=0),
    )
    p.qed(
        positive,
        *[same_set(E=where(gap > 0), H=where(each)) for each in (f(x) > g(x), g(x) < f(x))],
        *[
            difference(E=U, F=where(gap > 0), H=where(each))
            for each in (f(x) <= g(x), g(x) >= f(x))
        ],
    )


@lemma(
    "measurable.cases",
    given=[measurable_where(E(x)), *_two_functions],
    then=_function(If(E(x), f(x), g(x))),
)
def cases(p: Proof) -> None:
    yes, no = where(And(E(x), f(x) > c)), where(And(Not(E(x)), g(x) > c))
    _by_level_sets(
        p,
        If(E(x), f(x), g(x)),
        above,
        above(f=g),
        intersection(E=where(E(x)), F=where(f(x) > c), H=yes),
        difference(E=where(g(x) > c), F=where(E(x)), H=no),
        union(E=yes, F=no, H=where(If(E(x), f(x), g(x)) > c)),
    )


@lemma(
    "measurable.extremes",
    given=_two_functions,
    then=And(_function(Max(f(x), g(x))), _function(Min(f(x), g(x)))),
)
def extremes(p: Proof) -> None:
    facts: list[Fact] = [above, comparisons, comparisons(f=g, g=f)]
    for extreme, test in (Max, f(x) >= g(x)), (Min, f(x) <= g(x)):
        chosen, target = Lambda(x, If(test, f(x), g(x))), Lambda(x, extreme(f(x), g(x)))
        facts += [cases(E=Lambda(x, test)), restriction(E=U, f=chosen, h=target)]
    p.qed(*facts)


@lemma("measurable.absolute", given=[_function(f(x))], then=_function(abs(f(x))))
def absolute(p: Proof) -> None:
    p.qed(
        above,
        negative,
        extremes(g=Lambda(x, -f(x))),
        restriction(E=U, f=Lambda(x, Max(f(x), -f(x))), h=Lambda(x, abs(f(x)))),
    )


@lemma(
    "measurable.finite_sum",
    given=[Measurable(m, U), ForAll(j.below(n), _function(terms(j, x)))],
    then=_function(Sum(j.below(n), terms(j, x))),
)
def finite_sum(p: Proof) -> None:
    def first(count: Expr) -> Expr:
        return Lambda(x, Sum(j.below(count), terms(j, x)))

    none = p.have(
        "no terms",
        ForAll(t <= 0, MeasurableOn(m, U, first(t))),
        constant(w=0),
        restriction(E=U, f=Lambda(x, 0), h=first(t)),
        sums.last_term,
    )
    each = p.induct(
        "by induction",
        ForAll(t >= 0, Implies(t <= n, MeasurableOn(m, U, first(t)))),
        none(0),
        sum_and_product(f=first(t), g=terms(t)),
        restriction(E=U, f=Lambda(x, first(t)(x) + terms(t, x)), h=first(t + 1)),
        sums.last_term,
    )
    p.qed(each(n), none(n))


@lemma("measurable.exponential", given=[_function(f(x))], then=_function(exp(f(x))))
def exponential(p: Proof) -> None:
    level = where(exp(f(x)) > c)
    inverted = p.have(
        "take logarithms",
        ForAll([c > 0, x], Iff(exp(f(x)) > c, f(x) > log(c))),
        reals.exp_monotone(f(x), log(c)),
    )
    _by_level_sets(
        p,
        exp(f(x)),
        inverted(c),
        above(c=log(c)),
        same_set(E=U, H=level),
        same_set(E=where(f(x) > log(c)), H=level),
    )


@lemma(
    "measurable.logarithm",
    given=[_function(f(x)), ForAll(x, Implies(U(x), And(f(x) > 0, h(x) == log(f(x)))))],
    then=MeasurableOn(m, U, h),
)
def logarithm(p: Proof) -> None:
    inverted = p.have(
        "exponentiate",
        ForAll([c, x], Implies(U(x), Iff(h(x) > c, f(x) > exp(c)))),
        reals.exp_monotone(h(x), c),
    )
    level = same_set(E=where(f(x) > exp(c)), H=where(h(x) > c))
    _by_level_sets(p, h(x), inverted(c), above(c=exp(c)), level)


@lemma(
    "measurable.quotient",
    given=[*_two_functions, ForAll(x, Implies(U(x), And(g(x) != 0, h(x) == f(x) / g(x))))],
    then=MeasurableOn(m, U, h),
)
def quotient(p: Proof) -> None:
    top, square = Lambda(x, f(x) * g(x)), Lambda(x, g(x) * g(x))
    bottom = Lambda(x, c * square(x))
    cleared = p.have(
        "clear the denominator", ForAll([c, x], Implies(U(x), Iff(h(x) > c, top(x) > bottom(x))))
    )
    _by_level_sets(
        p,
        h(x),
        cleared(c),
        above,
        constant(w=c),
        sum_and_product,
        sum_and_product(f=g),
        sum_and_product(f=Lambda(x, c), g=square),
        comparisons(f=top, g=bottom),
        same_set(E=where(top(x) > bottom(x)), H=where(h(x) > c)),
    )
