"""Pieces built from centres rank those centres by their distance."""

from proofcheck.authoring import *

from ...common.vectors import dot, squared_distance
from ..notation import ell, i, j, v, x

intercepts = Lambda(j, -dot(v(j), v(j)) / 2)
voronoi_piece = define(
    "ell_v",
    [x, i],
    ell(x, i).at(a=v, b=intercepts),
    meaning="The affine piece that is built from centre $i$.",
    notation=Notation("ℓ^$(v)[$i]($x)", r"\ell^{$v}_{$i}($x)"),
    transparent=True,
)

_difference = voronoi_piece(x, i) - voronoi_piece(x, j)
_further = squared_distance(x, v(j)) - squared_distance(x, v(i))


@lemma(
    "partition.voronoi",
    "The highest piece is that of the nearest centre",
    source=Source("Proposition 3.1"),
    then=_difference == _further / 2,
)
def voronoi(p: Proof) -> None:
    expanded = squared_distance(x, v(i)) == dot(x, x) - 2 * dot(v(i), x) + dot(v(i), v(i))
    each = p.have("expand the square", ForAll(i, expanded), termwise, dot, squared_distance)
    p.qed(ell, each(i), each(j))


voronoi.sample(edges=[dict(m=0), dict(m=2, i=1, j=1), dict(m=1, i=0, j=1, v=[[-1], [1]], x=[0])])
voronoi.near_miss(
    "without the half", then=_difference == _further, at=dict(m=1, i=0, j=1, v=[[0], [1]], x=[0])
)
