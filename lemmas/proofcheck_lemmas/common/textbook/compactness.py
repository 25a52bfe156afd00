"""The cited theorem on compact sets. The three that are proved can be imported from here too."""

from proofcheck.authoring import *

from ..compactness import bounded, finite_net, heine_cantor
from ..topology import Compact, U, m, q, x

__all__ = ["bounded", "box_compact", "finite_net", "heine_cantor"]

lo, hi = symbols("lo hi", Vector)

box_compact = cited(
    "textbook.box_compact",
    "A closed box is compact",
    given=[ForAll(x, Iff(U(x), ForAll(q.below(m), x(q).between(lo(q), hi(q)))))],
    then=Compact(m, U),
    reference="W. Rudin, Principles of Mathematical Analysis: the Heine-Borel theorem",
)
