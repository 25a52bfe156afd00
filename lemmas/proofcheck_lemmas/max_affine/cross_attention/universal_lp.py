"""One cross-attention head approximates every function of L_p in its norm."""

from proofcheck.authoring import *

from ..exceptional.example import LUSIN
from ..self_attention.network import shape
from ..self_attention.reduction import (
    approximates_in_norm,
    has_a_norm,
    jump_in,
    one_centre_fails,
    reduce_to_uniform,
    target_in_lp,
    with_one_centre,
)
from .closed_form import closed_form, flattened
from .network import A_cross
from .universal import universal


@lemma(
    "cross_attention.universal_lp",
    "Cross-attention approximates every function with a finite norm",
    kind="theorem",
    source=LUSIN,
    remark="The network is built from the continuous function $g$, in place of the target $f$.",
    given=[*shape, flattened, *target_in_lp],
    then=approximates_in_norm(A_cross),
)
def universal_lp(proof: Proof) -> None:
    reduce_to_uniform(proof, A_cross, closed_form, universal)


@universal_lp.instance("a step in the key input, on a rectangle", at=jump_in(2))
def _on_the_step(proof: Proof) -> None:
    proof.qed(has_a_norm(proof, 2))


universal_lp.near_miss(
    "a single centre",
    then=with_one_centre(A_cross),
    at=jump_in(2),
    argument=lambda proof: one_centre_fails(proof, A_cross, closed_form, 2),
)
