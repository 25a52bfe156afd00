"""Vectors of R^m. A vector is a function of its index; nothing here reads past coordinate m - 1."""

from proofcheck.authoring import *
from proofcheck.library import sums

m, q = symbols("m q", Int)
x, z = symbols("x z", Vector)

dot = define(
    "dot",
    [x, z],
    Sum(q.below(m), x(q) * z(q)),
    meaning="The inner product.",
    notation=Notation("⟨$x, $z⟩", r"\langle $x, $z \rangle"),
    sizes=dict(x=m, z=m),
)

squared_distance = define(
    "squared_distance",
    [x, z],
    Sum(q.below(m), (x(q) - z(q)) ** 2),
    meaning="The squared Euclidean distance.",
    notation=Notation("‖$x - $(z)‖²", r"\lVert $x - $(z) \rVert^{2}"),
    sizes=dict(x=m, z=m),
)


@lemma("vector.squared_distance_nonnegative", then=squared_distance(x, z) >= 0)
def squared_distance_nonnegative(p: Proof) -> None:
    p.qed(squared_distance, matched(sums.nonnegative))


distance = define(
    "distance",
    [x, z],
    sqrt(squared_distance(x, z)),
    meaning="The Euclidean distance.",
    notation=Notation("‖$x - $(z)‖", r"\lVert $x - $(z) \rVert"),
    domain=And(),
    because=[squared_distance_nonnegative],
    sign=lambda distance: distance >= 0,
    sizes=dict(x=m, z=m),
)


@lemma(
    "vector.distance_squared",
    then=And(distance(x, z) >= 0, distance(x, z) ** 2 == squared_distance(x, z)),
)
def distance_squared(p: Proof) -> None:
    p.qed(distance, squared_distance_nonnegative)
