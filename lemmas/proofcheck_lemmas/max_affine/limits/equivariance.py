"""With its linear layer, the network need not commute with reordering the tokens."""

from proofcheck.authoring import *

from ...common.equivariance import SWAP, attention_equivariant, permutation, psi
from ..notation import c, d, n, q, r, t, x, z
from ..self_attention.closed_form import entry, network
from ..self_attention.network import A

x_is_z_reordered = ForAll([q.below(d), t.below(n)], x(q * n + t) == z(q * n + psi(t)))

equivariance = false_claim(
    "limits.equivariance",
    "The network commutes with reordering the tokens",
    given=[*network, permutation(psi), x_is_z_reordered, *entry],
    then=A(x, r, c) == A(z, r, psi(c)),
    at=dict(SWAP, m=2, G=1, v=[[0]], R=1, S=2, f=Lambda([z, r, c], c), z=[0, 1], x=[1, 0]),
    instead=[attention_equivariant],
    remark="The target returns 0 for the first of two tokens and 1 for the second, whatever they "
    "hold. The network with one centre reproduces it, so swapping the inputs does not swap the "
    "outputs. A network that approximates every continuous target must be able to do this.",
    short_proof="It can return 0 for the first token and 1 for the second, whatever they hold.",
)
