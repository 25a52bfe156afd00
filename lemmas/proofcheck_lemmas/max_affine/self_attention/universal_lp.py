"""One self-attention head approximates every function of L_p in its norm."""

from proofcheck.authoring import *

from ..exceptional.example import LUSIN
from .closed_form import closed_form, flattened
from .network import A, shape
from .reduction import (
    approximates_in_norm,
    has_a_norm,
    jump_in,
    one_centre_fails,
    reduce_to_uniform,
    target_in_lp,
    with_one_centre,
)
from .universal import universal


@lemma(
    "self_attention.universal_lp",
    "Self-attention approximates every function with a finite norm",
    kind="theorem",
    source=LUSIN,
    remark="The network is built from the continuous function $g$, in place of the target $f$.",
    given=[*shape, flattened, *target_in_lp],
    then=approximates_in_norm(A),
)
def universal_lp(proof: Proof) -> None:
    reduce_to_uniform(proof, A, closed_form, universal)


@universal_lp.instance("a step on an interval", at=jump_in(1))
def _on_the_step(proof: Proof) -> None:
    proof.qed(has_a_norm(proof, 1))


universal_lp.near_miss(
    "a single centre",
    then=with_one_centre(A),
    at=jump_in(1),
    argument=lambda proof: one_centre_fails(proof, A, closed_form, 1),
)
