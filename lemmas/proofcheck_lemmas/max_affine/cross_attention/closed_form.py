"""From the cross-attention matrices' entries to the same average as for self-attention."""

from random import Random

from proofcheck.authoring import *
from proofcheck.library import sums

from ...common.attention import softmax
from ...common.vectors import dot
from ..notation import G, R, c, d, d_out, ell, i, k, m, n, q, r, t, v, z
from ..self_attention.average import average
from ..self_attention.closed_form import entry, inner, read_out, row_times_linear, score, targets
from ..self_attention.network import W_V, scale_dominates, shape, tilt
from ..self_attention.tokens import M, S, centre, value
from .network import (
    W_K,
    W_O,
    W_Q,
    Z_Q,
    A_cross,
    C_query,
    P_query,
    Q_query,
    attention,
    half,
    query_linear,
)

THEOREM = Source("unnumbered")

sizes = [*shape, G >= 1]
flattened = m == 2 * d * n


@lemma(
    "cross_attention.shapes",
    "The cross-attention matrices fit together",
    source=THEOREM,
    given=sizes,
    then=attention.output.conformable(),
    matrices=[attention.output],
)
def shapes(p: Proof) -> None:
    p.qed(M)


shapes.sample(edges=[dict(d=1, n=3, d_out=1, G=1), dict(d=3, n=4, d_out=2, G=5)])
shapes.near_miss("any number of centres", without=G >= 1, at=dict(d=1, n=1, d_out=1, G=-1))


@lemma(
    "cross_attention.linear_layer",
    given=[d >= 1, n >= 1, t.below(n)],
    then=ForAll(
        r.below(half + n), query_linear(r, t) == If(r < half, z(half + r), If(r == half + t, 1, 0))
    ),
)
def linear_layer(p: Proof) -> None:
    spike = Lambda(i, If(i == r, z(half + i), 0))
    product = Sum(q.below(d), P_query(r, q) * Z_Q(q, c))
    term = Sum(c.below(n), product * Q_query(c, t))
    selected = p.have(
        "each right factor selects a column",
        ForAll([r, k.below(n)], term == product.at(c=k)),
        nonzero_at(),
        Q_query,
    )
    placed = p.have(
        "each left factor puts that column's entries in their rows",
        ForAll([r, k.below(n)], product.at(c=k) == Sum(q.below(d), spike(q * n + k))),
        termwise,
        P_query,
        Z_Q,
    )
    total = p.have(
        "together they flatten the input",
        ForAll(r >= 0, Sum(k.below(n), term) == If(r < half, z(half + r), 0)),
        summed(ForAll(k.below(n), term == Sum(q.below(d), spike(q * n + k)))),
        selected(r, k),
        placed(r, k),
        sums.swap(n=d, m=n, H=Lambda([q, k], spike(q * n + k))),
        sums.blocks(n=d, m=n, F=spike),
    )
    p.qed(query_linear, C_query, total(r))


network = [*sizes, flattened, scale_dominates]


@lemma(
    "cross_attention.closed_form",
    "Cross-attention computes the same average",
    source=THEOREM,
    given=[*network, *entry],
    then=A_cross(z, r, c) == average(targets),
)
def closed_form(p: Proof) -> None:
    own = v(centre(t))
    half_norm, top = -dot(own, own) / 2, 2 + n
    key = If(
        i == 0, inner, If(i == 1, half_norm, If(i < top, tilt(i - 2, t), own(half + (i - top))))
    )
    query = If(i < 2, R, If(i < top, If(i == 2 + c, 1, 0), R * z(half + (i - top))))
    product = Lambda(i, attention.keys(i, t) * attention.queries(i, c))
    second_half = Sum(i.below(half), own(half + i) * z(half + i))
    keys = p.have(
        "a key also holds the query half of its centre",
        ForAll([i.below(top + half), t.below(M)], attention.keys(i, t) == key),
        attention.keys,
        row_times_linear(F=W_K.entries(i)),
        W_K,
    )
    queries = p.have(
        "a query also holds the query input",
        ForAll(i.below(top + half), attention.queries(i, c) == query),
        nonzero_at(),
        attention.queries,
        linear_layer(t=c),
        W_Q,
    )
    upper = p.have(
        "the upper rows are those of self-attention",
        ForAll(t.below(M), Sum(i.below(top), product(i)) == R * inner + R * half_norm + tilt(c, t)),
        nonzero_at(),
        keys,
        queries,
    )
    lower = p.have(
        "the lower rows add the rest of the inner product",
        ForAll(t.below(M), Sum(i.below(half), product(top + i)) == R * second_half),
        termwise,
        keys,
        queries,
    )
    whole = p.have(
        "the two halves make the inner product",
        ForAll(t.below(M), dot(own, z) == inner + second_half),
        dot,
        sums.split(m=half, n=half, F=Lambda(i, own(i) * z(i))),
    )
    scores = p.have(
        "a score is the centre's affine piece plus the logarithm",
        ForAll(t.below(M), attention.scores(t, c) == score),
        attention.scores,
        sums.split(m=top, n=half, F=product),
        upper(t),
        lower(t),
        whole(t),
        ell,
    )
    column = Lambda(t, attention.scores(t, c))
    weights = p.have(
        "the output matrix scales the weights",
        ForAll(t.below(M), attention.weights(t, c) == d_out * S * softmax(M, column, t)),
        nonzero_at(),
        attention.weights,
        W_O,
    )
    values = p.have(
        "the values are the signs of the row's tokens",
        ForAll(t.below(M), attention.values(r, t) == value),
        attention.values,
        row_times_linear(F=W_V.entries(r)),
        W_V,
    )
    output = p.have(
        "the output is their weighted sum",
        A_cross(z, r, c) == d_out * S * Sum(t.below(M), value * softmax(M, column, t)),
        termwise,
        A_cross,
        attention.output,
        weights,
        values,
    )
    p.qed(output, scores, read_out(F=column))


def _small(random: Random) -> Point:
    d, n, d_out, G = random.choice([(1, 1, 1, 2), (1, 2, 1, 2), (2, 1, 1, 2), (1, 3, 1, 1)])
    return dict(d=d, n=n, m=2 * d * n, d_out=d_out, G=G, S=11)


# The target is the query input, and the centres differ only there.
_QUERY: Point = dict(
    d=1,
    n=1,
    m=2,
    d_out=1,
    G=2,
    r=0,
    c=0,
    R=1,
    S=2,
    v=[[0, 0], [0, 1]],
    z=[0, 1],
    f=Lambda([z, r, c], z(1)),
)

closed_form.sample(
    _small, edges=[dict(d=2, n=2, m=8, d_out=3, G=2, S=11, r=2, c=1), dict(_QUERY, R=1000)]
)
closed_form.near_miss(
    "distances in the key input alone",
    then=A_cross(z, r, c) == average(targets).at(m=half),
    at=_QUERY,
)
