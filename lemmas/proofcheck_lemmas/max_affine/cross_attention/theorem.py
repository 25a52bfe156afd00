"""Cross-attention after two linear layers is universal. The statements know no construction."""

from proofcheck.authoring import *

from ...common.matrix_spaces import pair_listed, pairs
from ...common.model import CrossAttn, cross_attention, query_layer
from ..exceptional.example import LUSIN
from ..notation import k, n
from ..self_attention.bare import check_in_norm, check_uniform
from ..self_attention.embedding import BuiltLayer, Embedding, embed
from ..self_attention.headline import (
    close_in_norm,
    continuous_target,
    from_universal,
    from_universal_lp,
    target_in_lp,
    uniformly_close,
)
from ..self_attention.network import W_V, scale_dominates
from ..self_attention.theorem import key_layer
from .closed_form import THEOREM, sizes
from .network import W_K, W_O, W_Q, Z_Q, A_cross, C_query, P_query, Q_query, attention, query_linear
from .universal import universal
from .universal_lp import universal_lp

layers = [key_layer, BuiltLayer(query_layer, k, n, P_query, Z_Q, Q_query, C_query, query_linear)]
built = Embedding(
    pairs, cross_attention, CrossAttn, A_cross, layers, [W_K, W_Q, W_V, W_O], attention
)


@lemma(
    "cross_attention.is_attention",
    given=[*sizes, scale_dominates],
    then=Exists(built.unknowns, built.realised),
)
def is_attention(p: Proof) -> None:
    embed(p, built)


@lemma(
    "cross_attention.theorem",
    "Cross-attention is universal",
    kind="theorem",
    source=THEOREM,
    given=continuous_target(pairs),
    then=built.for_some_weights(uniformly_close(pairs, cross_attention)),
    short_proof="List both inputs as one vector, and take the centres among such vectors. The "
    "keys' linear layer is the one above, and gives the key input's part of each inner product. "
    "The queries' layer copies the query input into every query, where it meets the other half of "
    "the centre, which the key holds. So the head computes the same average as before, and the "
    "net, the scale and the sharpness are chosen in the same way.",
)
def theorem(p: Proof) -> None:
    from_universal(p, built, universal, is_attention, pair_listed)


@lemma(
    "cross_attention.theorem_lp",
    "Cross-attention is universal in the Lebesgue norms",
    kind="theorem",
    source=LUSIN,
    given=target_in_lp(pairs),
    then=built.for_some_weights(close_in_norm(pairs, cross_attention)),
    short_proof="As for [[self_attention.theorem_lp]], with the network of "
    "[[cross_attention.theorem]].",
)
def theorem_lp(p: Proof) -> None:
    from_universal_lp(p, built, universal_lp, is_attention)


check_uniform(theorem, built)
check_in_norm(theorem_lp, built)
