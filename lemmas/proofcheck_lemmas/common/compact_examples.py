"""Sets that are compact by the definition alone: the finite ones, and an infinite one."""

from proofcheck.authoring import *

from .topology import (
    Compact,
    G,
    U,
    agree,
    balls_cover,
    centres_inside,
    has_subcovers,
    j,
    m,
    q,
    radius,
    reads_m_coordinates,
    v,
    x,
    z,
)
from .vectors import distance, distance_squared, squared_distance

k = symbol("k", Int)
y = symbol("y", Vector)


@lemma("vector.same_point", given=[agree(x, z)], then=distance(x, z) == 0)
def same_point(p: Proof) -> None:
    zero = p.have("each term is 0", squared_distance(x, z) == 0, termwise(q, 0), squared_distance)
    p.qed(zero, distance_squared)


_in_the_list = Exists(j.below(G), agree(x, v(j)))
_listed = ForAll(x, Iff(U(x), _in_the_list))


@lemma("compact.finite_set", given=[G >= 0, _listed], then=Compact(m, U))
def finite_set(p: Proof) -> None:
    listed = p.have("the set is the list", _listed)
    with p.prove("it reads only its coordinates", reads_m_coordinates) as reads:
        p.obtain("find the first point", [k], And(k.below(G), agree(x, v(k))), listed(x))
        also = p.have("the second is there too", agree(z, v(k)))
        p.qed(p.have("so it is listed", _in_the_list.at(x=z), also, witness=[k]), listed(z))
    inside = p.have("the listed points are in it", centres_inside, listed(v(j), j))
    with p.prove("keep the ball of each", has_subcovers) as subcovers:
        with p.prove("these cover it", balls_cover) as cover:
            p.obtain("find the point", [k], And(k.below(G), agree(x, v(k))), listed(x))
            p.qed(same_point(z=v(k)), inside(k), witness=[k])
        p.qed(inside, cover, witness=[G, v])
    p.qed(reads, subcovers, Compact, only=True)


empty = Lambda(x, Not(And()))


@lemma("compact.empty_set", then=Compact(m, empty))
def empty_set(p: Proof) -> None:
    p.qed(finite_set(G=0, U=empty))


@lemma("compact.one_point", then=Compact(m, Lambda(x, agree(x, y))))
def one_point(p: Proof) -> None:
    point = Lambda(x, agree(x, y))
    p.qed(finite_set(G=1, v=Lambda(j, y), U=point))


# The points 0, 1, 1/2, 1/3, .. of the line, and their set.
reciprocal = Lambda([k, q], If(k >= 1, 1 / k, 0))
reciprocals = Lambda(x, Exists(k, x(0) == reciprocal(k, 0)))


@lemma("vector.distance_on_the_line", then=distance(x, z).at(m=1) == abs(x(0) - z(0)))
def on_the_line(p: Proof) -> None:
    p.qed(distance_squared(m=1), squared_distance)


@lemma("compact.reciprocals", then=Compact(1, reciprocals))
def reciprocals_compact(p: Proof) -> None:
    here: Point = dict(m=1, U=reciprocals)
    with p.prove("it reads one coordinate", reads_m_coordinates.at(**here)) as reads:
        p.obtain("find the first point", [k], x(0) == reciprocal(k, 0))
        p.qed(witness=[k])
    inside = p.have("it has these points", ForAll(j, reciprocals(reciprocal(j))), witness=[j])
    with p.prove("the ball at 0 leaves finitely many out", has_subcovers.at(**here)) as subcovers:
        first = radius(reciprocal(0))
        p.have("that ball has a radius", first > 0, inside(0))
        p.obtain("count them", [G], And(G >= 1, G * first > 1), witness=[floor(1 / first) + 1])
        with p.prove("their balls cover the rest", balls_cover.at(**here, v=reciprocal)) as cover:
            p.obtain("find the point", [k], x(0) == reciprocal(k, 0))
            p.have("its own ball has a radius", radius(reciprocal(k)) > 0, inside(k))
            late = p.have("a late one is near 0", Implies(k >= G, x(0) < first))
            own, zero = (on_the_line(z=reciprocal(each)) for each in (k, 0))
            p.qed(late, own, zero)
        centres = p.have(
            "they are in the set", centres_inside.at(U=reciprocals, v=reciprocal), inside(j)
        )
        p.qed(centres, cover, witness=[G, reciprocal])
    p.qed(reads, subcovers, Compact, only=True)
