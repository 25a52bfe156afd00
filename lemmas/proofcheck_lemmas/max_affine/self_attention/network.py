"""The self-attention network for a target `f` and centres `v`. The matrices are a reconstruction.

The input is the vector `z`, which is the `d x n` matrix of tokens flattened by rows.
"""

from proofcheck.authoring import *

from ...common.attention import head
from ...common.vectors import dot
from ..notation import G, R, c, d, d_out, j, n, q, r, t, v, z
from .tokens import M, S, centre, in_range, row, sign

f = symbol("f", Function(Vector, Int, Int, Real))  # f(z, r, c) is an entry of the target at z

shape = [d >= 1, n >= 1, d_out >= 1]
sizes = [*shape, G >= 1, n <= M]
scale_dominates = ForAll([j.below(G), r.below(d_out), c.below(n)], abs(f(v(j), r, c)) < S)
admissible = And(n >= 1, d_out >= 1, G >= 1, scale_dominates)

Z = matrix("Z", d, n, lambda r, c: z(r * n + c)).named("Z", meaning="The input.")

P_in = blocks([[matrix("e", 1, d, lambda _, c: If(c == q, 1, 0))], [zeros(M, d)]]).named(
    "P_in", index=[q], meaning="Picks row $q$ of the input."
)
Q_in = matrix("Q", n, M, lambda c, t: v(centre(t), q * n + c)).named(
    "Q_in", index=[q], meaning="Row $q$ of each token's centre."
)
C_in = blocks([[zeros(1, M)], [identity(M)]]).named("C_in", meaning="Marks each token.")

linear = (matrix_sum(q.below(d), P_in @ Z @ Q_in) + C_in).named(
    "Lin", meaning="The linear layer: a row of inner products above an identity.", domain=d_out >= 1
)

tilt = define(
    "lambda",
    [c, t],
    log(1 + sign(t) * f(v(centre(t)), row(t), c) / S),
    meaning="The logarithm by which token $t$ carries the target's value for column $c$.",
    domain=And(admissible, c.below(n), t.below(M)),
    because=[in_range, sign, abs(f(v(0), 0, 0)) < S],
)

halved_norms = matrix("nu", 1, M, lambda _, t: -dot(v(centre(t)), v(centre(t))) / 2)
tilts = matrix("lambda", n, M, tilt)
signs = matrix("Sgn", d_out, M, lambda r, t: If(row(t) == r, sign(t), 0))

key_rows = [[ones(1, 1), zeros(1, M)], [zeros(1, 1), halved_norms], [zeros(n, 1), tilts]]

W_K = blocks(key_rows).named("W_K", meaning="Norms and target values.")
W_Q = blocks(
    [
        [zeros(2, 1), ones(2, n).scaled(R), zeros(2, M - n)],
        [zeros(n, 1), identity(n), zeros(n, M - n)],
    ]
).named("W_Q", meaning="Sharpens, and picks a column.")
W_V = blocks([[zeros(d_out, 1), signs]]).named("W_V", meaning="Each token's sign, in its row.")
W_O = blocks([[identity(n).scaled(d_out * S)], [zeros(M - n, n)]]).named(
    "W_O", meaning="Undoes the scale."
)

attention = head(W_K, W_Q, W_V, W_O, linear, linear, domain=admissible)

A = define(
    "A",
    [z, r, c],
    attention.output(r, c),
    meaning="The self-attention network's output at $z$.",
    domain=admissible,
    sizes=dict(r=d_out, c=n),
)
