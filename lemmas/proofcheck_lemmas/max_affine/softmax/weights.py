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


@lemma(
    "softmax.simplex",
    "The weights are positive and add up to one",
    source=PROPOSITION,
    given=[N >= 1],
    then=And(ForAll(i.below(N), And(0 < s(y, i), s(y, i) <= 1)), Sum(i.below(N), s(y, i)) == 1),
)
def simplex(p: Proof) -> None:
    positive = p.have("each weight is positive", ForAll(i.below(N), s(y, i) > 0), s)
    one = p.have(
        "they add up to one", Sum(i.below(N), s(y, i)) == 1, termwise(i, weight(i) / total), s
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
    shifted = Sum(j.below(N), exp(R * (y(j) + gamma)))
    both = p.have(
        "each exponential gains one factor", shifted == exp(R * gamma) * total, termwise, exp_log
    )
    p.qed(s, both, exp_log)


shift.near_miss(
    "scaling in place of shifting",
    then=s(Lambda(j, gamma * y(j)), i) == s(y, i),
    at=dict(N=2, i=0, R=1, gamma=2, y=[0, 1]),
)


@lemma("softmax.two_weights", given=[i.below(N), k.below(N), i != k], then=s(y, i) + s(y, k) <= 1)
def two_weights(p: Proof) -> None:
    p.qed(
        summed(ForAll(j.below(N), If(j == i, s(y, j), 0) + If(j == k, s(y, j), 0) <= s(y, j))),
        simplex,
    )


others = ForAll(j.below(N), Implies(j != k, s(y, j) <= beta))
behind = If(j == k, weight(k), exp(-R * delta) * weight(k))  # if the others trail by delta


@lemma(
    "softmax.indicator_bound",
    "Softmax is close to the indicator of the leader",
    source=PROPOSITION,
    given=[R > 0, delta > 0, k.below(N), leads(y, k)],
    then=And(1 - s(y, k) <= beta, others),
    short_proof="Every other exponential is at most a fixed share of the leader's, since its "
    "score trails by $delta$. Summing bounds the denominator: $$[summing bounds the "
    "denominator]$$. Dividing by it gives $[the leader has nearly all the weight]$. Any other "
    "weight is at most what the leader leaves.",
)
def indicator_bound(p: Proof) -> None:
    each = p.have(
        "every other exponential is small", ForAll(j.below(N), weight(j) <= behind), leads, exp_log
    )
    bounded = p.have(
        "summing bounds the denominator", total <= (1 + u) * weight(k), summed(each), u
    )
    leader = p.have(
        "the leader has nearly all the weight", 1 - s(y, k) <= beta, s, beta, u, bounded
    )
    p.qed(leader, two_weights(i=j))


_TIGHT: Point = dict(N=3, k=0, delta=Fraction(1, 2), y=[1, Fraction(1, 2), Fraction(1, 2)])

indicator_bound.sample(edges=[dict(N=1), dict(_TIGHT, R=1), dict(_TIGHT, R=1000)])
indicator_bound.near_miss("half the bound", then=1 - s(y, k) <= beta / 2, at=dict(_TIGHT, R=1))
indicator_bound.near_miss("no leader", without=leads(y, k), at=dict(_TIGHT, R=1, k=1))
indicator_bound.table(
    "indicator",
    "The weight that the leader $k$ lacks, beside its bound $beta$, as the sharpness $R$ grows. It "
    "leads the $N$ scores $y$ by $delta$.",
    fixed=dict(N=4, k=0, delta=Fraction(1, 2), y=[1, Fraction(1, 2), Fraction(1, 4), -1]),
    rows=[dict(R=sharpness) for sharpness in (1, 2, 4, 8, 16, 32, 64)],
    columns=[Column(1 - s(y, k), "actual"), Column(beta, "bound")],
)

all_tied_behind = ForAll(j.below(N), Implies(j != k, y(j) == y(k) - delta))


@lemma(
    "softmax.sharp",
    "The bound is attained",
    kind="remark",
    source=PROPOSITION,
    given=[k.below(N), all_tied_behind],
    then=1 - s(y, k) == beta,
)
def sharp(p: Proof) -> None:
    each = p.have(
        "the other exponentials are equal", ForAll(j.below(N), weight(j) == behind), exp_log
    )
    known = p.have("summing gives the denominator", total == (1 + u) * weight(k), summed(each), u)
    p.qed(s, beta, u, known)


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
    odds, small = (N - 1) * (1 - eps) / eps, u * (1 - eps) <= eps
    p.have("both are positive", And(u > 0, odds > 0), u)
    cleared = p.have("clear the denominator", Iff(beta <= eps, small), beta)
    inverse = p.have("invert the exponential", u * exp(R * delta) == N - 1, u, exp_log)
    solved = p.have("solve for the exponential", Iff(small, odds <= exp(R * delta)), inverse)
    p.qed(cleared, solved, reals.exp_monotone(threshold, R * delta))


limit.sample(edges=[dict(N=2, eps=Fraction(1, 2), R=0), dict(N=1000, eps=Fraction(1, 10**30))])
limit.near_miss(
    "without the number of other scores",
    then=Iff(beta <= eps, R * delta >= log((1 - eps) / eps)),
    at=dict(N=3, eps=Fraction(1, 2), R=1, delta=Fraction(1, 2)),
)
limit.table(
    "sharpness",
    "The least sharpness that brings the bound down to the accuracy $eps$, for $N$ scores and a "
    "lead of $delta$.",
    fixed=dict(N=4, delta=Fraction(1, 2)),
    rows=[dict(eps=Fraction(1, 10**digits)) for digits in (1, 2, 3, 4, 6, 9, 12)],
    columns=[Column(threshold / delta, "sharpness needed")],
)


@lemma(
    "softmax.tie",
    "At a tie no sharpness helps",
    kind="remark",
    source=PROPOSITION,
    given=[k.below(N), i.below(N), i != k, y(i) == y(k)],
    then=s(y, k) <= Fraction(1, 2),
)
def tie(p: Proof) -> None:
    p.qed(p.have("tied scores have equal weights", s(y, i) == s(y, k), s), two_weights)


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
    excess = R * (y(k) - y(j)) - log(N)
    with p.prove(
        "bound each term", ForAll(j.below(N), s(y, j) * (1 + excess) <= s(y, k) / N)
    ) as each:
        falls = weight(j) * exp(excess) * N == weight(k)
        p.calc(
            "the exponential lies above its tangent",
            s(y, j) * (1 + excess),
            ("<=", s(y, j) * exp(excess), exp_log, simplex(j)),
            ("==", s(y, k) / N, falls, s, exp_log),
        )
    p.qed(p.have("sum over the scores", R * mean <= log(N), summed(each), simplex))


mean_gap.sample(edges=[dict(N=1), dict(N=4, k=0, R=1, y=[1, 0, 0, 0])])
mean_gap.near_miss(
    "a quarter of the bound", then=mean <= log(N) / (4 * R), at=dict(N=2, k=0, R=1, y=[1, 0])
)
