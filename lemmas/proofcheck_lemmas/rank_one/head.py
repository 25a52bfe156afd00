"""One residual attention layer whose four weight matrices have rank one. A reconstruction."""

from proofcheck.authoring import *

from ..common.attention import column_softmax
from .notation import K, Z, c, d, eps, n, q, r_max, r_min

v = symbol("v", Vector)  # the direction on which the head projects
kappa, omega = symbols("kappa omega", Real)  # the sizes of the query and output matrices

direction = matrix("v", d, 1, Lambda([q, c], v(q)))
W_K = direction.T.named("W_K")
W_Q = direction.T.scaled(kappa).named("W_Q")
W_V = direction.T.named("W_V")
W_O = direction.scaled(omega).named("W_O")

sequence = matrix("Z", d, n, Z)
keys = (W_K @ sequence).named("Key", index=[Z], meaning="The keys.")
queries = (W_Q @ sequence).named("Qry", index=[Z], meaning="The queries.")
values = (W_V @ sequence).named("Val", index=[Z], meaning="The values.")
scores = (keys.T @ queries).named("Sco", index=[Z], meaning="The scores.")
attended = (values @ column_softmax(scores)).named(
    "Att", index=[Z], meaning="The values, averaged for each query.", domain=n >= 1
)
layer = (sequence + W_O @ attended).named(
    "SA", index=[Z], meaning="The attention layer, with its skip connection.", domain=n >= 1
)

# SA(Z) is the output for a sequence, and SA(Z, r, c) an entry of it.
SA = Lambda(Z, layer.entries)

# The constants of Theorem 2.
C = define(
    "C",
    [],
    (K + 1) ** 4 * (2 * log(n) + 3) * pi * d,
    meaning="The constant of the contextual mapping.",
)
KAPPA = C / (8 * eps * r_min)
OMEGA = eps / (4 * r_max)
RADIUS = r_max + eps / 4
DELTA = (2 * log(n) ** 2 * eps**2 * r_min / (r_max**2 * C)) * exp(-C * r_max**2 / (4 * eps * r_min))
