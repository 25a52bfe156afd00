"""More closure rules for measurable sets, derived from the textbook's."""

from proofcheck.authoring import *

from .measure import E, F, H, Measurable, U, m, x
from .textbook.measurability import difference, half_spaces

j, n, t = symbols("j n t", Int)
truth = symbol("truth", Bool)
sets = symbol("E", Function(Int, Vector, Bool))

everything, nothing = Lambda(x, And()), Lambda(x, Not(And()))


def where(condition: Expr) -> Expr:
    """The points `x` of `U` that satisfy the condition."""
    return Lambda(x, And(U(x), E(x))).at(E=Lambda(x, condition))


def measurable_where(condition: Expr) -> Expr:
    return Measurable(m, where(condition))


@lemma("measurable.trivial_sets", then=And(Measurable(m, everything), Measurable(m, nothing)))
def trivial_sets(p: Proof) -> None:
    p.qed(half_spaces, difference(E=everything, F=everything, H=nothing))


@lemma(
    "measurable.same_set",
    given=[Measurable(m, E), ForAll(x, Iff(H(x), E(x)))],
    then=Measurable(m, H),
)
def same_set(p: Proof) -> None:
    p.qed(trivial_sets, difference(F=nothing))


@lemma(
    "measurable.intersection",
    given=[Measurable(m, E), Measurable(m, F), ForAll(x, Iff(H(x), And(E(x), F(x))))],
    then=Measurable(m, H),
)
def intersection(p: Proof) -> None:
    rest = Lambda(x, And(E(x), Not(F(x))))
    p.qed(difference(H=rest), difference(F=rest))


@lemma(
    "measurable.union",
    given=[Measurable(m, E), Measurable(m, F), ForAll(x, Iff(H(x), Or(E(x), F(x))))],
    then=Measurable(m, H),
)
def union(p: Proof) -> None:
    outside, neither = Lambda(x, Not(E(x))), Lambda(x, Not(Or(E(x), F(x))))
    p.qed(
        trivial_sets,
        difference(E=everything, F=E, H=outside),
        difference(E=outside, H=neither),
        difference(E=everything, F=neither),
    )


@lemma("measurable.proposition", given=[Measurable(m, U)], then=measurable_where(truth))
def proposition(p: Proof) -> None:
    p.qed(trivial_sets, same_set(E=U, H=where(truth)), same_set(E=nothing, H=where(truth)))


@lemma(
    "measurable.membership", given=[Measurable(m, U), Measurable(m, E)], then=measurable_where(E(x))
)
def membership(p: Proof) -> None:
    p.qed(intersection(F=U, H=where(E(x))))


@lemma(
    "measurable.negation",
    given=[Measurable(m, U), measurable_where(E(x))],
    then=measurable_where(Not(E(x))),
)
def negation(p: Proof) -> None:
    p.qed(difference(E=U, F=where(E(x)), H=where(Not(E(x)))))


_both, _either = And(E(x), F(x)), Or(E(x), F(x))


@lemma(
    "measurable.connectives",
    given=[measurable_where(E(x)), measurable_where(F(x))],
    then=And(measurable_where(_both), measurable_where(_either)),
)
def connectives(p: Proof) -> None:
    p.qed(
        intersection(E=where(E(x)), F=where(F(x)), H=where(_both)),
        union(E=where(E(x)), F=where(F(x)), H=where(_either)),
    )


_each_set = ForAll(j.below(n), measurable_where(sets(j, x)))
_in_all, _in_some = ForAll(j.below(n), sets(j, x)), Exists(j.below(n), sets(j, x))


@lemma(
    "measurable.finite_union", given=[Measurable(m, U), _each_set], then=measurable_where(_in_some)
)
def finite_union(p: Proof) -> None:
    def first(count: Expr) -> Expr:
        return where(_in_some.at(n=count))

    none = p.have(
        "no sets",
        ForAll(t <= 0, Measurable(m, first(t))),
        trivial_sets,
        same_set(E=nothing, H=first(t)),
    )
    split = p.have(
        "split off the last set",
        ForAll([t >= 0, x], Iff(first(t + 1)(x), Or(first(t)(x), where(sets(t, x))(x)))),
    )
    each = p.induct(
        "by induction",
        ForAll(t >= 0, Implies(t <= n, Measurable(m, first(t)))),
        none(0),
        split(t),
        union(E=first(t), F=where(sets(t, x)), H=first(t + 1)),
    )
    p.qed(each(n), none(n))


@lemma(
    "measurable.finite_intersection",
    given=[Measurable(m, U), _each_set],
    then=measurable_where(_in_all),
)
def finite_intersection(p: Proof) -> None:
    outside = Lambda([j, x], Not(sets(j, x)))
    each = p.have("take complements", _each_set.at(E=outside), negation(E=sets(j)))
    p.qed(
        each,
        finite_union(E=outside),
        difference(E=U, F=where(_in_some.at(E=outside)), H=where(_in_all)),
    )
