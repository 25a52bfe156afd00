"""The weights that make one head compute the softmax of the affine pieces. A reconstruction."""

from proofcheck.authoring import *

from ...common.attention import head
from ..notation import N, R, a, b, c, d, d_out, ell, i, n, q

X = symbol("X", Function(Int, Int, Real))  # the input, d x n
V = symbol("V", Function(Int, Int, Real))  # V(r, j) is entry r of the value of piece j

Y = define(
    "Y",
    [c, i],
    ell(Lambda(q, X(q, c)), i).at(m=d).unfolded(),
    meaning="Affine piece $i$ at token $c$ of the input.",
    sizes=dict(c=n, i=N),
)

P_in = blocks([[identity(d)], [zeros(N, d)]]).named("P_in")
Q_in = blocks([[identity(n), zeros(n, N - n)]]).named("Q_in")
C_in = blocks([[zeros(d, N)], [identity(N)]]).named("C_in")

linear = (P_in @ matrix("X", d, n, X) @ Q_in + C_in).named(
    "Lin", meaning="The linear layer: the tokens, padded with zeros, above an identity."
)

slopes, intercepts = matrix("a", N, d, a).T, matrix("b", N, 1, Lambda([i, c], b(i))).T

W_K = blocks([[zeros(d, d), slopes], [zeros(1, d), intercepts]]).named("W_K")
W_Q = blocks([[identity(d).scaled(R), zeros(d, N)], [zeros(1, d), ones(1, N).scaled(R)]]).named(
    "W_Q"
)
W_V = blocks([[zeros(d_out, d), matrix("V", d_out, N, V)]]).named("W_V")
W_O = blocks([[identity(n)], [zeros(N - n, n)]]).named("W_O")

attention = head(W_K, W_Q, W_V, W_O, linear, linear, domain=N >= 1)
