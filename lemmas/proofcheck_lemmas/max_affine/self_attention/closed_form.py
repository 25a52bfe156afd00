"""From the matrices' entries to the formula for the network's output (Theorem 4.1)."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import sums

from ...common.attention import head, softmax
from ...common.vectors import dot
from ..notation import G, R, c, d, d_out, ell, i, j, m, n, q, r, s, t, v, z
from ..partition.voronoi import voronoi_piece
from .average import average, of_pieces
from .network import (
    W_K,
    W_O,
    W_Q,
    W_V,
    A,
    C_in,
    P_in,
    Q_in,
    Z,
    admissible,
    attention,
    f,
    key_rows,
    linear,
    scale_dominates,
    signs,
    sizes,
    tilt,
)
from .points import TWO_CENTRES, small_network
from .tokens import F, M, S, centre, in_range, row, sign, two_signs, value

THEOREM = Source("Theorem 4.1")

inner = Sum(i.below(d * n), v(centre(t), i) * z(i))
targets = Lambda(j, f(v(j), r, c))
flattened = m == d * n


@lemma(
    "self_attention.linear_layer",
    given=[d >= 1, n >= 1, d_out >= 1, t.below(M)],
    then=ForAll(r.below(1 + M), linear(r, t) == If(r == 0, inner, If(r == 1 + t, 1, 0))),
)
def linear_layer(p: Proof) -> None:
    selected = Sum(i.below(d), P_in(r, i) * Z(i, c))
    term, top = Sum(c.below(n), selected * Q_in(c, t)), If(r == 0, 1, 0)
    by_rows = Sum(c.below(n), v(centre(t), q * n + c) * z(q * n + c))
    one_row = ForAll([r.below(1 + M), q.below(d), c.below(n)], selected == top * z(q * n + c))
    rows = p.have("each left factor selects a row of the input", one_row, nonzero_at(), P_in, Z)
    products = ForAll(q.below(d), term == top * by_rows)
    terms = p.have(
        "each right factor multiplies it with that row of the centre",
        ForAll(r.below(1 + M), products),
        termwise,
        rows,
        Q_in,
    )
    joined = sums.blocks(n=d, m=n, F=Lambda(i, v(centre(t), i) * z(i)))
    p.qed(linear, C_in, summed(products), terms, joined)


@lemma(
    "self_attention.row_times_linear",
    given=[d >= 1, n >= 1, d_out >= 1, t.below(M)],
    then=Sum(i.below(1 + M), F(i) * linear(i, t)) == F(0) * inner + F(1 + t),
)
def row_times_linear(p: Proof) -> None:
    p.qed(nonzero_at(), linear_layer)


@lemma(
    "self_attention.values",
    given=[d >= 1, n >= 1, r.below(d_out)],
    then=ForAll(t.below(M), attention.values(r, t) == value),
)
def token_values(p: Proof) -> None:
    p.qed(attention.values, row_times_linear(F=W_V.entries(r)), W_V)


score = R * voronoi_piece(z, centre(t)) + tilt(c, t)


@lemma(
    "self_attention.read_out",
    given=[
        n >= 1,
        G >= 1,
        scale_dominates,
        r.below(d_out),
        c.below(n),
        ForAll(t.below(M), F(t) == score),
    ],
    then=d_out * S * Sum(t.below(M), value * softmax(M, F, t)) == average(targets),
)
def read_out(p: Proof) -> None:
    """What any head returns whose scores and values are those of the construction."""
    piece, factor = voronoi_piece(z, centre(t)), 1 + sign(t) * f(v(centre(t)), row(t), c) / S
    p.have("the scale is positive", S > 0, abs(f(v(0), r, c)) < S)
    p.have("so is each factor", ForAll(t.below(M), factor > 0), in_range, sign)
    weighs = ForAll(t.below(M), exp(F(t)) == exp(R * piece) * factor)
    weighed = p.have("a token weighs its centre's weight times its factor", weighs, tilt, exp_log)
    by_pieces = Sum(j.below(G), s(voronoi_piece(z), j).at(N=G) * targets(j))
    same = p.have(
        "the pieces' weights are those of the distances",
        by_pieces == average(targets),
        termwise,
        of_pieces(i=j),
    )
    p.qed(two_signs(y=voronoi_piece(z), phi=Lambda([j, i], f(v(j), i, c))), weighed, same)


@lemma(
    "self_attention.shapes",
    "The self-attention matrices fit together",
    source=THEOREM,
    given=sizes,
    then=attention.output.conformable(),
    matrices=[attention.output],
)
def shapes(p: Proof) -> None:
    p.qed()


shapes.sample(edges=[dict(d=1, n=2, d_out=1, G=1), dict(d=3, n=4, d_out=2, G=5)])
shapes.near_miss("more columns than tokens", without=n <= M, at=dict(d=1, n=3, d_out=1, G=1))

network = [*sizes, flattened, scale_dominates]
entry = [r.below(d_out), c.below(n)]


@lemma(
    "self_attention.closed_form",
    "The network averages the target's values at the centres",
    source=THEOREM,
    given=[*network, *entry],
    then=A(z, r, c) == average(targets),
    short_proof="The first row of the linear layer holds the inner product of $z$ with each "
    "token's centre. The key of token $t$ adds half that centre's squared norm, negated, and the "
    "logarithms $lambda$. So its score in column $c$ is the affine piece of its centre, times "
    "$R$, and one logarithm: $$[three of their products are not zero: the centre's affine piece, "
    "and the logarithm]$$. The two tokens of one centre and one row have opposite signs. So the "
    "target's values cancel in the denominator of the softmax, and they alone remain in the "
    "numerator, where $W_V$ subtracts the two. The factor in $W_O$ undoes the scale. Last, the "
    "pieces differ from the exponents of $alpha$ by a common shift, which softmax ignores.",
)
def closed_form(p: Proof) -> None:
    key, query, scored = attention.keys, attention.queries, attention.scores
    half_norm = -dot(v(centre(t)), v(centre(t))) / 2
    held = If(i == 0, inner, If(i == 1, half_norm, tilt(i - 2, t)))
    keys = p.have(
        "a key holds the inner product, half the squared norm, and the logarithms",
        ForAll([i.below(2 + n), t.below(M)], key(i, t) == held),
        key,
        W_K,
        row_times_linear(F=W_K.entries(i)),
    )
    queries = p.have(
        "a query holds the sharpness twice, and marks its column",
        ForAll(i.below(2 + n), query(i, c) == If(i < 2, R, If(i == 2 + c, 1, 0))),
        query,
        W_Q,
        row_times_linear(F=W_Q.entries(i), t=c),
    )
    scores = p.have(
        "three of their products are not zero: the centre's affine piece, and the logarithm",
        ForAll(t.below(M), scored(t, c) == score),
        nonzero_at(),
        scored,
        keys,
        queries,
        ell,
        dot(v(centre(t)), z),
    )
    column = Lambda(t, scored(t, c))
    weights = p.have(
        "the output matrix selects the column and scales it",
        ForAll(t.below(M), attention.weights(t, c) == d_out * S * softmax(M, column, t)),
        nonzero_at(),
        attention.weights,
        W_O,
    )
    output = d_out * S * Sum(t.below(M), value * softmax(M, column, t))
    p.calc(
        "the values are the signs of the row's tokens",
        A(z, r, c),
        ("==", output, termwise, A, attention.output, weights, token_values),
        ("==", average(targets), scores, read_out(F=column)),
    )


def mistaken(W_K: Matrix = W_K, W_V: Matrix = W_V, W_O: Matrix = W_O) -> Expr:
    """The closed form, claimed of the network with some other weights."""
    wrong = head(W_K, W_Q, W_V, W_O, linear, linear, domain=admissible)
    return wrong.output(r, c) == average(targets)


_OFF_CENTRE: Point = dict(TWO_CENTRES, z=[Fraction(1, 4)])
_UNEQUAL: Point = dict(d=2, n=3, m=6, d_out=2, G=2, S=11, r=1, c=2)

closed_form.sample(
    small_network, edges=[_UNEQUAL, dict(_OFF_CENTRE, R=1000), dict(_OFF_CENTRE, G=1, n=2, m=2)]
)
closed_form.near_miss(
    "two blocks of the key matrix swapped",
    then=mistaken(W_K=blocks([key_rows[0], key_rows[2], key_rows[1]])),
    at=dict(_OFF_CENTRE, R=2),
)
closed_form.near_miss(
    "the signs dropped from the value matrix",
    then=mistaken(
        W_V=blocks([[zeros(d_out, 1), matrix("Sgn", d_out, M, lambda r, t: abs(signs(r, t)))]])
    ),
    at=_OFF_CENTRE,
)
closed_form.near_miss(
    "twice the scale in the output matrix", then=mistaken(W_O=W_O.scaled(2)), at=_OFF_CENTRE
)
