"""The scale must be strictly larger than the target's values."""

from proofcheck.authoring import *

from ..notation import G, c, d_out, j, n, r, t, v, z
from ..self_attention.closed_form import closed_form
from ..self_attention.network import f
from ..self_attention.tokens import M, S, centre, row, sign

scale_reaches = ForAll([j.below(G), r.below(d_out), c.below(n)], abs(f(v(j), r, c)) <= S)

scale = false_claim(
    "limits.scale",
    "A scale as large as the target's values keeps each logarithm's argument positive",
    given=[d_out >= 1, S > 0, scale_reaches, c.below(n), t.below(M)],
    then=1 + sign(t) * f(v(centre(t)), row(t), c) / S > 0,
    at=dict(n=1, d_out=1, G=1, S=1, f=Lambda([z, r, c], 1), v=[[0]], c=0, t=1),
    instead=[closed_form],
    remark="The target is constant and equal to the scale $S$, so the key of the token with the "
    "negative sign would hold the logarithm of 0. The matrices that are given here exist "
    "when $S$ is strictly larger.",
    short_proof="If the target equals the scale, a token with the negative sign takes the "
    "logarithm of 0.",
)
