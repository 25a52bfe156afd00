"""Self-attention after a linear layer is universal. The statements know no construction."""

from proofcheck.authoring import *

from ...common.matrix_spaces import single_listed, singles
from ...common.model import Attn, layer, self_attention
from ..exceptional.example import LUSIN
from ..notation import d, q
from . import network
from .bare import check_in_norm, check_uniform
from .closed_form import THEOREM
from .embedding import BuiltLayer, Embedding, embed
from .headline import (
    close_in_norm,
    continuous_target,
    from_universal,
    from_universal_lp,
    target_in_lp,
    uniformly_close,
)
from .network import W_K, W_O, W_Q, W_V, A, C_in, P_in, Q_in, Z, attention, linear
from .universal import universal
from .universal_lp import universal_lp

key_layer = BuiltLayer(layer, q, d, P_in, Z, Q_in, C_in, linear)
built = Embedding(singles, self_attention, Attn, A, [key_layer], [W_K, W_Q, W_V, W_O], attention)


@lemma(
    "self_attention.is_attention",
    given=[*network.sizes, network.scale_dominates],
    then=Exists(built.unknowns, built.realised),
)
def is_attention(p: Proof) -> None:
    embed(p, built)


@lemma(
    "self_attention.theorem",
    "Self-attention is universal",
    kind="theorem",
    source=THEOREM,
    given=continuous_target(singles),
    then=built.for_some_weights(uniformly_close(singles, self_attention)),
    short_proof="If $U$ is empty, any weights serve. Otherwise list each input by rows, so that "
    "$U$ is a set of vectors. By compactness, some $T$ bounds the size of every entry of $f$ on "
    "$U$, and within some distance $tau$ no entry varies by more than half of $eps$. Take as "
    "centres a finite net in $U$, with $G$ at least $n$, so that for each $z$ in $U$ there is "
    "$[self_attention.universal: take a near centre]$. Choose "
    "$$[self_attention.universal: choose the scale and the sharpness]$$. "
    "Then $[self_attention.universal: the far centres cost half the error]$, so "
    "[[self_attention.error_bound]], with twice $T$ for $Omega$, gives "
    "$$[self_attention.universal: the error bound applies at each point]$$. "
    "This network is attention after a linear layer, with $P_in$, $Q_in$ and $C_in$ for $Phi$, "
    "$Psi$ and $C$, and with $[self_attention.is_attention: take the construction's sizes]$.",
)
def theorem(p: Proof) -> None:
    from_universal(p, built, universal, is_attention, single_listed)


@lemma(
    "self_attention.theorem_lp",
    "Self-attention is universal in the Lebesgue norms",
    kind="theorem",
    source=LUSIN,
    given=target_in_lp(singles),
    then=built.for_some_weights(close_in_norm(singles, self_attention)),
    short_proof="Clamp $f$ at a level so high that what is cut off has a small norm. By the "
    "theorems of Lusin and Tietze, the clamped function equals a continuous one, $g$, outside a "
    "set of measure as small as we wish. Build the network above for $g$, so that it is uniformly "
    "close to $g$. Then each of the three terms in [[exceptional.lusin]] is small.",
)
def theorem_lp(p: Proof) -> None:
    from_universal_lp(p, built, universal_lp, is_attention)


check_uniform(theorem, built)
check_in_norm(theorem_lp, built)
