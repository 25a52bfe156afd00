"""From the matrices' entries to the formula for the network's output (Theorem 4.1)."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import reals, sums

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
    term = Sum(c.below(n), selected * Q_in(c, t))
    by_rows = Sum(c.below(n), v(centre(t), q * n + c) * z(q * n + c))
    rows = p.have(
        "each left factor selects a row of the input",
        ForAll([r.below(1 + M), q.below(d), c.below(n)], selected == If(r == 0, z(q * n + c), 0)),
        termwise(i, If(i == q, If(r == 0, z(q * n + c), 0), 0)),
        P_in.entries,
        Z.entries,
    )
    terms = p.have(
        "each right factor multiplies it with that row of the centre",
        ForAll([r.below(1 + M), q.below(d)], term == If(r == 0, 1, 0) * by_rows),
        termwise,
        rows,
        Q_in.entries,
    )
    total = p.have(
        "the rows add up to the inner product",
        ForAll(r.below(1 + M), Sum(q.below(d), term) == If(r == 0, 1, 0) * inner),
        summed(ForAll(q.below(d), term == If(r == 0, 1, 0) * by_rows)),
        terms,
        sums.blocks(n=d, m=n, F=Lambda(i, v(centre(t), i) * z(i))),
    )
    p.qed(linear.entries, C_in.entries, total)


@lemma(
    "self_attention.row_times_linear",
    given=[d >= 1, n >= 1, d_out >= 1, t.below(M)],
    then=Sum(i.below(1 + M), F(i) * linear(i, t)) == F(0) * inner + F(1 + t),
)
def row_times_linear(p: Proof) -> None:
    p.qed(termwise(i, If(i == 0, F(0) * inner, 0) + If(i == 1 + t, F(1 + t), 0)), linear_layer(i))


@lemma(
    "self_attention.values",
    given=[d >= 1, n >= 1, r.below(d_out)],
    then=ForAll(t.below(M), attention.values(r, t) == value),
)
def token_values(p: Proof) -> None:
    p.qed(attention.values.entries, row_times_linear(F=W_V.entries(r)), W_V.entries)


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
    defined_because=[M],
)
def read_out(p: Proof) -> None:
    """What any head returns whose scores and values are those of the construction."""
    values = Lambda([j, i], f(v(j), i, c))
    p.have("the scale is positive", S > 0, abs(f(v(0), r, c)) < S)
    factor = 1 + sign(t) * f(v(centre(t)), row(t), c) / S
    p.have("so is each factor", ForAll(t.below(M), factor > 0), in_range, sign)
    weighed = p.have(
        "a token weighs its centre's weight times its factor",
        ForAll(t.below(M), exp(F(t)) == exp(R * voronoi_piece(z, centre(t))) * factor),
        reals.exp_add(R * voronoi_piece(z, centre(t)), tilt(c, t)),
        tilt,
    )
    by_distance = p.have(
        "the pieces' weights are those of the distances",
        Sum(j.below(G), s(voronoi_piece(z), j).at(N=G) * targets(j)) == average(targets),
        termwise,
        of_pieces(i=j),
    )
    p.qed(two_signs(y=voronoi_piece(z), phi=values), weighed, by_distance)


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
)
def closed_form(p: Proof) -> None:
    p.have("there are tokens", M >= 1)
    half_norm = -dot(v(centre(t)), v(centre(t))) / 2
    key = If(i == 0, inner, If(i == 1, half_norm, tilt(i - 2, t)))
    keys = p.have(
        "a key holds the inner product, half the squared norm, and the logarithms",
        ForAll([i.below(2 + n), t.below(M)], attention.keys(i, t) == key),
        attention.keys.entries,
        row_times_linear(F=W_K.entries(i)),
        W_K.entries,
    )
    queries = p.have(
        "a query holds the sharpness twice, and marks its column",
        ForAll(i.below(2 + n), attention.queries(i, c) == If(i < 2, R, If(i == 2 + c, 1, 0))),
        attention.queries.entries,
        row_times_linear(F=W_Q.entries(i), t=c),
        W_Q.entries,
    )
    products = p.have(
        "three of their products are not zero",
        ForAll(t.below(M), attention.scores(t, c) == R * inner + R * half_norm + tilt(c, t)),
        termwise(
            i,
            If(i == 0, R * inner, 0) + If(i == 1, R * half_norm, 0) + If(i == 2 + c, tilt(c, t), 0),
        ),
        attention.scores.entries,
        keys(i, t),
        queries(i),
    )
    scores = p.have(
        "a score is the centre's affine piece plus the logarithm",
        ForAll(t.below(M), attention.scores(t, c) == score),
        products,
        ell,
        dot(v(centre(t)), z),
    )
    column = Lambda(t, attention.scores(t, c))
    weights = p.have(
        "the output matrix selects the column and scales it",
        ForAll(t.below(M), attention.weights(t, c) == d_out * S * softmax(M, column, t)),
        termwise(i, If(i == c, d_out * S * softmax(M, column, t), 0)),
        attention.weights.entries,
        W_O.entries,
    )
    output = p.have(
        "the values are the signs of the row's tokens",
        A(z, r, c) == d_out * S * Sum(t.below(M), value * softmax(M, column, t)),
        termwise,
        A,
        attention.output.entries,
        weights,
        token_values,
    )
    p.qed(output, scores, read_out(F=column))


def mistaken(W_K: Matrix = W_K, W_V: Matrix = W_V, W_O: Matrix = W_O) -> Expr:
    """The closed form, claimed of the network with some other weights."""
    wrong = head(W_K, W_Q, W_V, W_O, linear, linear, domain=admissible, because=[M])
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
