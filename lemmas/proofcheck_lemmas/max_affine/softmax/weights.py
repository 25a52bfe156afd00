"""Softmax tends to the indicator of the leading score (Proposition 3.2)."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from ..notation import N, R, beta, delta, eps, i, j, k, leads, s, u, y

PROPOSITION = Source("Proposition 3.2")

gamma = symbol("gamma", Real)

weight = Lambda(j, exp(R * y(j)))
total = Sum(j.below(N), weight(j))
total_positive = sums.positive(n=N, F=weight)


@lemma(
    "softmax.simplex",
    "The weights are positive and add up to one",
    source=PROPOSITION,
    given=[N >= 1],
    then=And(ForAll(i.below(N), And(0 < s(y, i), s(y, i) <= 1)), Sum(i.below(N), s(y, i)) == 1),
)
def simplex(p: Proof) -> None:
    p.have("the denominator is positive", total > 0, total_positive)
    positive = p.have("each weight is positive", ForAll(i.below(N), s(y, i) > 0), s)
    one = p.have(
        "they add up to one",
        Sum(i.below(N), s(y, i)) == 1,
        summed(ForAll(i.below(N), s(y, i) == weight(i) / total)),
        s,
    )
    p.qed(positive, one, sums.term_at_most(n=N, F=s(y), k=i))


simplex.sample(edges=[dict(N=1), dict(N=3, R=1, y=[709, 709, 709])])
simplex.near_miss("every weight below one", then=s(y, 0) < 1, at=dict(N=1, R=1, y=[0]))


@lemma(
    "softmax.shift",
    "A common shift of the scores changes nothing",
    source=PROPOSITION,
    given=[i.below(N)],
    then=s(Lambda(j, y(j) + gamma), i) == s(y, i),
)
def shift(p: Proof) -> None:
    shifted = Lambda(j, exp(R * (y(j) + gamma)))
    p.have("the denominator is positive", total > 0, total_positive)
    each = p.have(
        "each exponential gains one factor",
        ForAll(j.below(N), shifted(j) == exp(R * gamma) * weight(j)),
        reals.exp_add(R * gamma, R * y(j)),
    )
    both = p.have(
        "so does the denominator",
        Sum(j.below(N), shifted(j)) == exp(R * gamma) * total,
        summed(each),
    )
    p.qed(s, each(i), both)


shift.near_miss(
    "scaling in place of shifting",
    then=s(Lambda(j, gamma * y(j)), i) == s(y, i),
    at=dict(N=2, i=0, R=1, gamma=2, y=[0, 1]),
)

others = ForAll(j.below(N), Implies(j != k, s(y, j) <= beta))


@lemma(
    "softmax.indicator_bound",
    "Softmax is close to the indicator of the leader",
    source=PROPOSITION,
    given=[R > 0, delta > 0, k.below(N), leads(y, k)],
    then=And(1 - s(y, k) <= beta, others),
)
def indicator_bound(p: Proof) -> None:
    small = exp(-R * delta) * weight(k)
    each = p.have(
        "every other exponential is small",
        ForAll(j.below(N), Implies(j != k, weight(j) <= small)),
        leads,
        reals.exp_add(-R * delta, R * y(k)),
        reals.exp_monotone(R * y(j), -R * delta + R * y(k)),
    )
    bounded = p.have(
        "summing bounds the denominator",
        total <= (1 + u) * weight(k),
        summed(ForAll(j.below(N), weight(j) <= If(j == k, weight(k), small))),
        each,
        u,
    )
    p.have("both denominators are positive", And(total > 0, 1 + u > 0), total_positive, u)
    leader = p.have("the leader has nearly all the weight", 1 - s(y, k) <= beta, s, beta, bounded)
    rest = p.have(
        "another weight is part of the rest",
        ForAll(i.below(N), Implies(i != k, s(y, i) + s(y, k) <= 1)),
        summed(ForAll(j.below(N), If(j == i, s(y, j), 0) + If(j == k, s(y, j), 0) <= s(y, j))),
        simplex,
    )
    p.qed(leader, rest)


_TIGHT: Point = dict(N=3, k=0, delta=Fraction(1, 2), y=[1, Fraction(1, 2), Fraction(1, 2)])

indicator_bound.sample(edges=[dict(N=1), dict(_TIGHT, R=1), dict(_TIGHT, R=1000)])
indicator_bound.near_miss("half the bound", then=1 - s(y, k) <= beta / 2, at=dict(_TIGHT, R=1))
indicator_bound.near_miss("no leader", without=leads(y, k), at=dict(_TIGHT, R=1, k=1))
indicator_bound.table(
    "indicator",
    "The distance from the indicator beside its bound, as the sharpness grows.",
    fixed=dict(N=4, k=0, delta=Fraction(1, 2), y=[1, Fraction(1, 2), Fraction(1, 4), -1]),
    rows=[dict(R=sharpness) for sharpness in (1, 2, 4, 8, 16, 32, 64)],
    columns=[Column(1 - s(y, k), "actual"), Column(beta, "bound")],
)

all_tied_behind = ForAll(j.below(N), Implies(j != k, y(j) == y(k) - delta))


@lemma(
    "softmax.sharp",
    "The bound is attained",
    source=PROPOSITION,
    given=[k.below(N), all_tied_behind],
    then=1 - s(y, k) == beta,
)
def sharp(p: Proof) -> None:
    small = exp(-R * delta) * weight(k)
    each = p.have(
        "the other exponentials are equal",
        ForAll(j.below(N), weight(j) == If(j == k, weight(k), small)),
        reals.exp_add(-R * delta, R * y(k)),
    )
    known = p.have("summing gives the denominator", total == (1 + u) * weight(k), summed(each), u)
    p.have("both denominators are positive", And(total > 0, 1 + u > 0), total_positive, u)
    p.qed(s, beta, known)


def _tied_behind(random: Random) -> Point:
    leader, lead = random.randrange(4), Fraction(random.randint(1, 300), 100)
    return dict(k=leader, delta=lead, y=[1 if each == leader else 1 - lead for each in range(4)])


sharp.sample(_tied_behind, edges=[dict(_TIGHT, R=1), dict(_TIGHT, R=100), dict(N=1)])
sharp.near_miss(
    "a lead of at least $delta$",
    without=all_tied_behind,
    adding=leads(y, k),
    at=dict(_TIGHT, R=1, y=[1, 0, 0]),
)

threshold = log((N - 1) * (1 - eps) / eps)


@lemma(
    "softmax.limit",
    "The sharpness that an accuracy needs",
    source=PROPOSITION,
    given=[N >= 2, eps > 0, eps < 1],
    then=Iff(beta <= eps, R * delta >= threshold),
)
def limit(p: Proof) -> None:
    odds = (N - 1) * (1 - eps) / eps
    p.have("both are positive", And(u > 0, odds > 0), u)
    cleared = p.have("clear the denominator", Iff(beta <= eps, u * (1 - eps) <= eps), beta)
    inverse = p.have(
        "invert the exponential",
        u * exp(R * delta) == N - 1,
        u,
        reals.exp_add(R * delta, -R * delta),
        reals.exp_zero,
    )
    solved = p.have(
        "solve for the exponential", Iff(u * (1 - eps) <= eps, odds <= exp(R * delta)), inverse
    )
    p.qed(cleared, solved, reals.exp_monotone(threshold, R * delta))


limit.sample(edges=[dict(N=2, eps=Fraction(1, 2), R=0), dict(N=1000, eps=Fraction(1, 10**30))])
limit.near_miss(
    "without the number of other scores",
    then=Iff(beta <= eps, R * delta >= log((1 - eps) / eps)),
    at=dict(N=3, eps=Fraction(1, 2), R=1, delta=Fraction(1, 2)),
)
limit.table(
    "sharpness",
    "The least sharpness that brings the bound down to each accuracy.",
    fixed=dict(N=4, delta=Fraction(1, 2)),
    rows=[dict(eps=Fraction(1, 10**digits)) for digits in (1, 2, 3, 4, 6, 9, 12)],
    columns=[Column(threshold / delta, "sharpness needed")],
)


@lemma(
    "softmax.tie",
    "At a tie no sharpness helps",
    source=PROPOSITION,
    given=[k.below(N), i.below(N), i != k, y(i) == y(k)],
    then=s(y, k) <= Fraction(1, 2),
)
def tie(p: Proof) -> None:
    equal = p.have("tied scores have equal weights", s(y, i) == s(y, k), s)
    shared = p.have(
        "the two share at most one",
        s(y, i) + s(y, k) <= 1,
        summed(ForAll(j.below(N), If(j == i, s(y, j), 0) + If(j == k, s(y, j), 0) <= s(y, j))),
        simplex,
    )
    p.qed(equal, shared)


_TIED: Point = dict(N=2, i=0, k=1, y=[0, 0])

tie.sample(edges=[dict(_TIED, R=1), dict(N=3, i=0, k=1, y=[1, 1, 0], R=1000)])
tie.near_miss("a third in place of a half", then=s(y, k) <= Fraction(1, 3), at=dict(_TIED, R=1))

mean = Sum(j.below(N), s(y, j) * (y(k) - y(j)))


@lemma(
    "softmax.mean_gap",
    "The mean score is close to every score above it",
    source=PROPOSITION,
    given=[R > 0, k.below(N)],
    then=mean <= log(N) / R,
)
def mean_gap(p: Proof) -> None:
    gap = define("tau", [j], R * (y(k) - y(j)), meaning="The scaled gap of score $j$.")
    p.have("the denominator is positive", total > 0, total_positive)
    ratio = p.have(
        "a weight falls with its gap",
        ForAll(j.below(N), s(y, j) * exp(gap(j) - log(N)) * N == s(y, k)),
        weight(j) * exp(gap(j) - log(N)) * N == weight(k),
        s,
        gap,
        reals.exp_add(gap(j) - log(N), log(N)),
        reals.exp_add(gap(j), R * y(j)),
    )
    tangent = p.have(
        "the exponential lies above its tangent",
        ForAll(j.below(N), s(y, j) * (1 + gap(j) - log(N)) <= s(y, k) / N),
        reals.exp_tangent(gap(j) - log(N)),
        ratio(j),
        simplex(j),
    )
    averaged = p.have(
        "sum over the scores", Sum(j.below(N), s(y, j) * gap(j)) <= log(N), summed(tangent), simplex
    )
    scaled = p.have(
        "take out the sharpness", Sum(j.below(N), s(y, j) * gap(j)) == R * mean, termwise, gap
    )
    p.qed(averaged, scaled)


mean_gap.sample(edges=[dict(N=1), dict(N=4, k=0, R=1, y=[1, 0, 0, 0])])
mean_gap.near_miss(
    "a quarter of the bound",
    then=mean <= log(N) / (4 * R),
    at=dict(N=2, k=0, R=1, y=[1, 0]),
)
