"""The head's attention weights are the softmax of the affine pieces (Proposition 3.2)."""

from proofcheck.authoring import *

from ...common.attention import softmax
from ...common.vectors import dot
from ..notation import N, R, a, b, c, d, i, j, n, q, r, s, t, y
from .network import W_K, W_O, W_Q, C_in, P_in, Q_in, X, Y, attention, linear
from .weights import PROPOSITION

F = symbol("F", Vector)

sizes = [d >= 1, n >= 1, n <= N]


@lemma(
    "softmax.of_scaled_scores",
    given=[i.below(N), ForAll(j.below(N), F(j) == R * y(j))],
    then=softmax(N, F, i) == s(y, i),
)
def of_scaled_scores(p: Proof) -> None:
    p.qed(softmax, s, summed(ForAll(j.below(N), exp(F(j)) == exp(R * y(j)))))


@lemma(
    "softmax.linear_layer",
    given=sizes,
    then=ForAll(
        [r.below(d + N), t.below(N)],
        linear(r, t) == If(r < d, If(t < n, X(r, t), 0), If(r == d + t, 1, 0)),
    ),
)
def linear_layer(p: Proof) -> None:
    padded = Sum(q.below(d), P_in(r, q) * X(q, c))
    rows = ForAll([r.below(d + N), c.below(n)], padded == If(r < d, X(r, c), 0))
    below = p.have("the left factor adds rows of zeros", rows, nonzero_at(), P_in)
    p.qed(nonzero_at(), linear, Q_in, C_in, below)


@lemma(
    "softmax.attention",
    "One head computes the softmax of the pieces",
    source=PROPOSITION,
    given=[*sizes, c.below(n), i.below(N)],
    then=attention.weights(i, c) == s(Y(c), i),
    matrices=[attention.weights],
)
def attention_weights(p: Proof) -> None:
    key, query, score = attention.keys, attention.queries, attention.scores
    keys = p.have(
        "the keys are the pieces' coefficients",
        ForAll([r.below(d + 1), j.below(N)], key(r, j) == If(r < d, a(j, r), b(j))),
        nonzero_at(),
        key,
        W_K,
        linear_layer,
    )
    queries = p.have(
        "the query is the token with a one below it, times the sharpness",
        ForAll(r.below(d + 1), query(r, c) == If(r < d, R * X(r, c), R)),
        nonzero_at(),
        query,
        W_Q,
        linear_layer,
    )
    with p.prove(
        "the scores are the pieces", ForAll(j.below(N), score(j, c) == R * Y(c, j))
    ) as scores:
        slope_part = Sum(q.below(d), key(q, j) * query(q, c))
        p.calc(
            "the last row adds the intercept",
            score(j, c),
            ("==", slope_part + R * b(j), score, score(j, c).unfolded(), keys, queries),
            ("==", R * Sum(q.below(d), a(j, q) * X(q, c)) + R * b(j), termwise, keys, queries),
            ("==", R * Y(c, j), Y, dot),
        )
    column = Lambda(j, score(j, c))
    p.calc(
        "the output matrix selects the token's column",
        attention.weights(i, c),
        ("==", softmax(N, column, i), nonzero_at(), attention.weights, W_O),
        ("==", s(Y(c), i), scores, matched(of_scaled_scores)),
    )


SMALL: Point = dict(d=1, n=1, N=2, c=0, R=1, a=[[1], [-1]], b=[0, 0], X=[[1]])

attention_weights.sample(
    edges=[dict(d=2, n=3, N=3, c=2, i=1), dict(d=3, n=2, N=4, R=50), dict(N=1, n=1)]
)
attention_weights.near_miss(
    "more tokens than pieces", without=n <= N, at=dict(SMALL, n=3, c=2, i=0)
)
