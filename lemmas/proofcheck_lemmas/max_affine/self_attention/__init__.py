"""One self-attention head after one affine layer is a universal approximator."""

from proofcheck.authoring import *

from ..notation import P, d, n
from .average import far_weight
from .bounds import error_bound, lipschitz_bound
from .closed_form import closed_form, shapes
from .size import size, size_for_accuracy
from .theorem import theorem, theorem_lp
from .universal import universal
from .universal_lp import universal_lp

SECTION = Section(
    "self_attention",
    "Universality of self-attention",
    [
        shapes,
        closed_form,
        far_weight,
        error_bound,
        lipschitz_bound,
        universal,
        universal_lp,
        theorem,
        theorem_lp,
        size,
        size_for_accuracy,
    ],
    "The target $f$ maps inputs of $d$ rows and $n$ columns to outputs of $d_out$ rows. An input "
    "is flattened by rows to the vector $z$ of $m$ coordinates. The network is built from $G$ "
    "centres $v$, a scale $S$ and a sharpness $R$.",
    sizes=dict(G=P ** (d * n), d_out=d),
)
