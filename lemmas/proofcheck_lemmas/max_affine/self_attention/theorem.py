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
)
def theorem_lp(p: Proof) -> None:
    from_universal_lp(p, built, universal_lp, is_attention)


check_uniform(theorem, built)
check_in_norm(theorem_lp, built)
