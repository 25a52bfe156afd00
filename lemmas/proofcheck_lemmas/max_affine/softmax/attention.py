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
    same = p.have(
        "the denominators agree",
        Sum(j.below(N), exp(F(j))) == Sum(j.below(N), exp(R * y(j))),
        termwise,
    )
    p.qed(softmax, s, same)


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
    below = p.have(
        "the left factor adds rows of zeros",
        ForAll([r.below(d + N), c.below(n)], padded == If(r < d, X(r, c), 0)),
        nonzero_at(r),
        P_in.entries,
    )
    beside = p.have(
        "the right factor adds columns of zeros",
        ForAll(
            [r.below(d + N), t.below(N)],
            Sum(c.below(n), padded * Q_in(c, t)) == If(And(r < d, t < n), X(r, t), 0),
        ),
        termwise(c, If(c == t, If(r < d, X(r, t), 0), 0)),
        below,
        Q_in.entries,
    )
    p.qed(linear.entries, C_in.entries, beside)


@lemma(
    "softmax.attention",
    "One head computes the softmax of the pieces",
    source=PROPOSITION,
    given=[*sizes, c.below(n), i.below(N)],
    then=attention.weights(i, c) == s(Y(c), i),
    matrices=[attention.weights],
)
def attention_weights(p: Proof) -> None:
    keys = p.have(
        "the keys are the pieces' coefficients",
        ForAll([r.below(d + 1), j.below(N)], attention.keys(r, j) == If(r < d, a(j, r), b(j))),
        termwise(t, If(t == d + j, If(r < d, a(j, r), b(j)), 0)),
        attention.keys.entries,
        W_K.entries,
        linear_layer,
    )
    queries = p.have(
        "the query is the token with a one below it, times the sharpness",
        ForAll(r.below(d + 1), attention.queries(r, c) == If(r < d, R * X(r, c), R)),
        termwise(t, If(t == If(r < d, r, d + c), If(r < d, R * X(r, c), R), 0)),
        attention.queries.entries,
        W_Q.entries,
        linear_layer,
    )
    slope_part = Sum(q.below(d), attention.keys(q, j) * attention.queries(q, c))
    inner = p.have(
        "the first rows give the inner product",
        ForAll(j.below(N), slope_part == R * Sum(q.below(d), a(j, q) * X(q, c))),
        termwise,
        keys,
        queries,
    )
    scores = p.have(
        "the last row adds the intercept",
        ForAll(j.below(N), attention.scores(j, c) == R * Y(c, j)),
        attention.scores.entries,
        attention.scores(j, c).unfolded(),
        inner,
        keys(d, j),
        queries(d),
        Y,
        dot,
    )
    column = Lambda(j, attention.scores(j, c))
    selected = p.have(
        "the output matrix selects the token's column",
        attention.weights(i, c) == softmax(N, column, i),
        termwise(t, If(t == c, softmax(N, column, i), 0)),
        attention.weights.entries,
        W_O.entries,
    )
    p.qed(selected, scores, of_scaled_scores(F=column, y=Y(c)))


SMALL: Point = dict(d=1, n=1, N=2, c=0, R=1, a=[[1], [-1]], b=[0, 0], X=[[1]])

attention_weights.sample(
    edges=[dict(d=2, n=3, N=3, c=2, i=1), dict(d=3, n=2, N=4, R=50), dict(N=1, n=1)]
)
attention_weights.near_miss(
    "more tokens than pieces",
    without=n <= N,
    at=dict(SMALL, n=3, c=2, i=0),
)
