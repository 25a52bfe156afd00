"""The symbols and definitions that the sections share. Indices start at 0."""

from proofcheck.authoring import *

from ..common.vectors import dot

__all__ = ["beta", "ell", "leads", "s", "u"]  # for other authors

N = symbol("N", Int)  # the number of affine pieces
m = symbol("m", Int)  # the dimension of their domain
d, n, d_out = symbols("d n d_out", Int)  # the input is d x n, the output d_out x n
P, G = symbols("P G", Int)  # cells on each axis of the grid, and the number of centres
i, j, k = symbols("i j k", Int)  # pieces or centres
q = symbol("q", Int)  # a coordinate
r, c, t = symbols("r c t", Int)  # a row, a column, a token

R = symbol("R", Real)  # the sharpness of the softmax
D = symbol("D", Real)  # the box is [-D, D]^m
delta, eps = symbols("delta eps", Real)

x, z = symbols("x z", Vector)  # points
y = symbol("y", Vector)  # scores
a, b = symbol("a", Function(Int, Int, Real)), symbol("b", Vector)  # slopes and intercepts
v = symbol("v", Function(Int, Int, Real))  # centres

ell = define(
    "ell",
    [x, i],
    dot(a(i), x) + b(i),
    meaning="Affine piece $i$ at the point $x$.",
    sizes=dict(a=(N, m), b=N, i=N),
)

s = define(
    "s",
    [y, i],
    exp(R * y(i)) / Sum(j.below(N), exp(R * y(j))),
    meaning="The softmax weight of score $i$, at sharpness $R$.",
    domain=N >= 1,
    sizes=dict(y=N, i=N),
)

leads = define(
    "leads",
    [y, k],
    ForAll(j.below(N), Implies(j != k, y(k) >= y(j) + delta)),
    meaning="Score $k$ leads all others by $delta$.",
    notation=Notation(
        "$k leads $y by $delta", r"$k \mathrel{\mathrm{leads}} $y \mathrel{\mathrm{by}} $delta"
    ),
    sizes=dict(y=N, k=N),
)

u = define(
    "u", [], (N - 1) * exp(-R * delta), meaning="The most that the others weigh beside the leader."
)
beta = define("beta", [], u / (1 + u), meaning="The indicator bound.", domain=N >= 1, because=[u])
