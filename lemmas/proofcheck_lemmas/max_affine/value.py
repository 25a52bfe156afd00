"""Reassigning values: the head returns the value of the leading piece (Proposition 3.3)."""

from fractions import Fraction

from proofcheck.authoring import *

from .notation import N, R, beta, c, d_out, delta, j, k, leads, n, r, s, y
from .softmax.attention import SMALL, attention_weights, linear_layer, sizes
from .softmax.network import W_V, V, Y, attention
from .softmax.weights import indicator_bound, simplex

PROPOSITION = Source("Proposition 3.3")

w = symbol("w", Vector)  # one entry of each piece's value
lo, hi, Delta = symbols("lo hi Delta", Real)

average = Sum(j.below(N), s(y, j) * w(j))


@lemma(
    "value.hull",
    "A softmax average stays between the values",
    source=PROPOSITION,
    given=[N >= 1, ForAll(j.below(N), w(j).between(lo, hi))],
    then=average.between(lo, hi),
)
def hull(p: Proof) -> None:
    weights = Sum(j.below(N), s(y, j))
    above = p.have("bound each term from below", average >= lo * weights, termwise, simplex)
    below = p.have("bound each term from above", average <= hi * weights, termwise, simplex)
    p.qed(above, below, simplex)


_PAIR: Point = dict(N=2, R=1, y=[0, 0], w=[0, 1])

hull.sample(edges=[dict(N=1), dict(N=3, w=[2, 2, 2], lo=2, hi=2), dict(_PAIR, lo=0, hi=1)])
hull.near_miss("strictly inside", then=average < hi, at=dict(_PAIR, w=[1, 1], lo=0, hi=1))

error = abs(average - w(k))


@lemma(
    "value.error_bound",
    "The error is the missing weight times the spread",
    source=PROPOSITION,
    given=[k.below(N), ForAll(j.below(N), abs(w(j) - w(k)) <= Delta)],
    then=error <= (1 - s(y, k)) * Delta,
)
def error_bound(p: Proof) -> None:
    deviation, allowed = s(y, j) * (w(j) - w(k)), If(j == k, 0, s(y, j) * Delta)
    above = p.have(
        "each other value raises the average by little",
        ForAll(j.below(N), deviation <= allowed),
        simplex,
    )
    below = p.have("and lowers it by little", ForAll(j.below(N), -deviation <= allowed), simplex)
    p.qed(summed(above), summed(below), simplex)


error_bound.sample(edges=[dict(N=1), dict(_PAIR, k=0, Delta=1), dict(N=4, R=100, Delta=20)])
error_bound.near_miss(
    "half the bound", then=error <= (1 - s(y, k)) * Delta / 2, at=dict(_PAIR, k=0, Delta=1)
)

spread = ForAll(j.below(N), abs(V(r, j) - V(r, k)) <= Delta)
output_error = abs(attention.output(r, c) - V(r, k))


@lemma(
    "value.reassignment",
    "The head returns the leading piece's value",
    source=PROPOSITION,
    given=[
        *sizes,
        R > 0,
        delta > 0,
        r.below(d_out),
        c.below(n),
        k.below(N),
        leads(Y(c), k),
        spread,
    ],
    then=output_error <= beta * Delta,
    matrices=[attention.output],
    short_proof="The keys are the pieces' coefficients, and a query is its token with a 1 below "
    "it, times $R$. So $[softmax.attention: the scores are the pieces]$. The values are the "
    "columns of $V$, and the output is their softmax average: $$[the output is their softmax "
    "average]$$. This differs from the leader's value by at most $Delta$ times the weight of all "
    "other pieces. By [[softmax.indicator_bound]], that weight is at most $beta$.",
)
def reassignment(p: Proof) -> None:
    values = p.have(
        "the values are the columns of the value matrix",
        ForAll(j.below(N), attention.values(r, j) == V(r, j)),
        nonzero_at(),
        attention.values,
        W_V,
        linear_layer,
    )
    averaged = p.have(
        "the output is their softmax average",
        attention.output(r, c) == average.at(y=Y(c), w=V(r)),
        termwise,
        attention.output,
        values,
        attention_weights(i=j),
    )
    p.calc(
        "its error is the missing weight, which is small, times the spread",
        output_error,
        ("<=", (1 - s(Y(c), k)) * Delta, averaged, matched(error_bound)),
        ("<=", beta * Delta, abs(V(r, k) - V(r, k)) <= Delta, matched(indicator_bound)),
    )


_LEADING: Point = dict(SMALL, d_out=1, r=0, k=0, delta=2, V=[[0, 1]], Delta=1)

reassignment.sample(
    edges=[
        _LEADING,
        dict(_LEADING, R=100),
        dict(d=2, n=2, N=3, d_out=3, k=1, b=[0, 50, 0], Delta=20),
    ]
)
reassignment.near_miss("half the bound", then=output_error <= beta * Delta / 2, at=_LEADING)
reassignment.table(
    "reassignment",
    "The head's error beside its bound, as the sharpness $R$ grows. At the one token $X$, piece "
    "$k$ leads by $delta$ among $N$ pieces with slopes $a$ and intercepts $b$, and their values "
    "$V$ are within $Delta$ of its own.",
    fixed=dict(
        d=1,
        n=1,
        N=3,
        d_out=1,
        r=0,
        c=0,
        k=0,
        X=[[Fraction(1, 2)]],
        a=[[1], [0], [-1]],
        b=[0, 0, 0],
        V=[[1, 0, -1]],
        delta=Fraction(1, 2),
        Delta=2,
    ),
    rows=[dict(R=sharpness) for sharpness in (1, 2, 4, 8, 16, 32, 64)],
    columns=[Column(output_error, "actual"), Column(beta * Delta, "bound")],
)

SECTION = Section(
    "value",
    "Reassigning values",
    [hull, error_bound, reassignment],
    "Each piece carries a value, and the head returns nearly the value of the piece that leads. "
    "The vector $w$ holds one entry of each value.",
)
