"""One cross-attention head is a universal approximator of functions of two inputs."""

from proofcheck.authoring import *

from ..notation import P, d, n
from .closed_form import closed_form, shapes
from .theorem import theorem, theorem_lp
from .universal import universal
from .universal_lp import universal_lp

SECTION = Section(
    "cross_attention",
    "Universality of cross-attention",
    [shapes, closed_form, universal, universal_lp, theorem, theorem_lp],
    "The target $f$ now takes a key input and a query input, each of $d$ rows and $n$ columns. "
    "The vector $z$ lists the first and then the second, each flattened by rows, and so does each "
    "centre. The keys' linear layer and the value matrix are those of self-attention.",
    sizes=dict(G=P ** (2 * d * n), d_out=d),
)
