"""The cross-attention network. The matrices are a reconstruction.

The input `z` is the key input followed by the query input, each `d x n` and flattened by rows. The
keys' linear layer reads only the first half of `z` and of each centre, as in self-attention.
"""

from proofcheck.authoring import *

from ...common.attention import head
from ..notation import R, c, d, d_out, k, n, r, v, z
from ..self_attention.network import W_V, admissible, key_rows, linear
from ..self_attention.tokens import M, S, centre

half = d * n

Z_Q = matrix("Z_Q", d, n, lambda r, c: z(half + (r * n + c))).named(
    "Z_Q", meaning="The query input."
)

P_query = matrix("P_query", half + n, d, lambda r, q: If(r == q * n + k, 1, 0)).named(
    "P_query", index=[k]
)
Q_query = matrix("Q_query", n, n, lambda r, _: If(r == k, 1, 0)).named("Q_query", index=[k])
C_query = blocks([[zeros(half, n)], [identity(n)]]).named("C_query")

query_linear = (matrix_sum(k.below(n), P_query @ Z_Q @ Q_query) + C_query).named(
    "Lin_Q",
    meaning="The queries' linear layer: the query input in every column, above an identity.",
)

query_centres = matrix("Cen", half, M, lambda r, t: v(centre(t), half + r))

W_K = blocks([*key_rows, [zeros(half, 1), query_centres]]).named("W_K")
W_Q = blocks(
    [
        [zeros(2, half), ones(2, n).scaled(R)],
        [zeros(n, half), identity(n)],
        [identity(half).scaled(R), zeros(half, n)],
    ]
).named("W_Q")
W_O = identity(n).scaled(d_out * S).named("W_O")

attention = head(W_K, W_Q, W_V, W_O, linear, query_linear, domain=admissible, because=[M])

A_cross = define(
    "A_cross",
    [z, r, c],
    attention.output(r, c),
    meaning="The cross-attention network's output at $z$.",
    notation=Notation("A_cross[$r, $c]($z)", r"A^{\times}_{$r,$c}($z)"),
    domain=admissible,
)
