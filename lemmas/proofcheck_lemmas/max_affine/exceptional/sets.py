"""The box, and the part of it where no piece leads."""

from proofcheck.authoring import *

from ..notation import D, N, ell, k, leads, m, q, x

SOURCE = Source("unnumbered")

box = define(
    "box",
    [x],
    ForAll(q.below(m), x(q).between(-D, D)),
    meaning="The point $x$ lies in the box of half-width $D$, in dimension $m$.",
)

B = define(
    "B",
    [x],
    And(box(x), Not(Exists(k.below(N), leads(ell(x), k)))),
    meaning="The exceptional set: $x$ lies in the box, and no piece leads there by $delta$.",
)
