"""A grid of P^m centres leaves no point of the box far from a centre."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *
from proofcheck.library import reals

from ...common.vectors import distance, distance_squared, squared_distance
from ..notation import D, P, i, j, k, m, q, x
from .digits import digit, digit_range, digits_onto, number

xi = symbol("xi", Real)  # a point of one axis

h = define("h", [], 2 * D / P, domain=P >= 1, meaning="The width of each of the $P$ parts.")
midpoint = define(
    "midpoint",
    [i],
    -D + (i + Fraction(1, 2)) * h,
    domain=P >= 1,
    meaning="The centre of part $i$ of an axis.",
    notation=Notation("mid($i)", r"\mathrm{mid}_{$i}"),
)
part = define(
    "part",
    [xi],
    If(xi >= D, P - 1, floor((xi + D) / h)),
    domain=And(P >= 1, D > 0),
    because=[h],
    meaning="The part of an axis that holds $xi$.",
)
centre = define(
    "centre",
    [j, q],
    midpoint(digit(m, j, q)),
    domain=P >= 1,
    meaning="Coordinate $q$ of centre $j$ of the grid.",
)
radius = define(
    "radius",
    [],
    sqrt(m) * h / 2,
    domain=And(P >= 1, m >= 0),
    meaning="Half the diagonal of a cell of the grid.",
    notation=Notation("ρ_grid", r"\rho_{\mathrm{grid}}"),
)

x_in_box = ForAll(q.below(m), x(q).between(-D, D))
in_square = ForAll(q.below(m), abs(x(q) - centre(j, q)) <= h / 2)


@lemma("partition.width", given=[P >= 1, D > 0], then=And(h > 0, P * h == 2 * D))
def width(p: Proof) -> None:
    p.qed(h)


_own_part = And(part(xi).below(P), abs(xi - midpoint(part(xi))) <= h / 2)


@lemma("partition.own_part", given=[P >= 1, D > 0, xi.between(-D, D)], then=_own_part)
def own_part(p: Proof) -> None:
    p.have("the width is positive", h > 0, width)
    steps = (xi + D) / h
    scaled = p.have("measure in widths", steps * h == xi + D)
    between = p.have(
        "the point lies between two multiples of the width",
        (xi + D).between(part(xi) * h, (part(xi) + 1) * h),
        part,
        scaled,
        width,
    )
    quotient = p.have(
        "the quotient is in range", Implies(xi < D, And(0 <= steps, steps < P)), scaled, width
    )
    ranged = p.have("so is the part", part(xi).below(P), part, quotient)
    p.qed(between, ranged, midpoint)


@lemma(
    "partition.own_part_nearest",
    given=[P >= 1, D > 0, abs(xi - midpoint(i)) <= h / 2],
    then=abs(xi - midpoint(i)) <= abs(xi - midpoint(k)),
)
def own_part_nearest(p: Proof) -> None:
    p.have("the width is positive", h > 0, width)
    apart = p.have(
        "other centres are a width away",
        Implies(i != k, abs(midpoint(i) - midpoint(k)) >= h),
        midpoint,
    )
    p.qed(apart)


@lemma(
    "partition.centres_in_box",
    given=[P >= 1, D > 0],
    then=ForAll([j, q], centre(j, q).between(-D, D)),
)
def centres_in_box(p: Proof) -> None:
    p.qed(centre, midpoint, digit_range, width)


@lemma(
    "partition.own_square",
    given=[P >= 1, D > 0, m >= 0, x_in_box],
    then=Exists(j.below(P**m), in_square),
)
def own_square(p: Proof) -> None:
    parts = Lambda(q, part(x(q)))
    own = p.have(
        "each coordinate has its part", ForAll(q.below(m), _own_part.at(xi=x(q))), own_part(xi=x(q))
    )
    ranged = p.have("the parts are digits", ForAll(q.below(m), parts(q).below(P)), own)
    found = number(m, parts)
    spelt = digits_onto(kappa=parts)
    near = p.have("they spell the centre", in_square.at(j=found), own, ranged, spelt, centre)
    p.qed(near, ranged, spelt, witness=[found])


_covered = Exists(j.below(P**m), distance(x, centre(j)) <= radius)


@lemma("partition.near_centre", given=[P >= 1, D > 0, m >= 0, x_in_box], then=_covered)
def near_centre(p: Proof) -> None:
    p.have("the width is positive", h > 0, width)
    p.obtain("the point lies in a square", [j], And(j.below(P**m), in_square), own_square)
    squared = p.have(
        "sum over the coordinates",
        squared_distance(x, centre(j)) <= m * h**2 / 4,
        summed(ForAll(q.below(m), (x(q) - centre(j, q)) ** 2 <= h**2 / 4)),
        squared_distance,
    )
    known = p.have("square the radius", And(radius >= 0, radius**2 == m * h**2 / 4), radius)
    near = p.have(
        "take roots",
        distance(x, centre(j)) <= radius,
        squared,
        known,
        distance_squared(z=centre(j)),
        reals.square_monotone(distance(x, centre(j)), radius),
        only=True,
    )
    p.qed(near, witness=[j])


_none_nearer = ForAll(k.below(P), abs(xi - midpoint(part(xi))) <= abs(xi - midpoint(k)))
_on_an_axis = Implies(xi.between(-D, D), And(_own_part, _none_nearer))


@lemma(
    "partition.grid",
    "Every point of the box is near a centre of the grid",
    source=Source("Proposition 3.1"),
    given=[P >= 1, D > 0, m >= 0],
    then=And(_on_an_axis, Implies(x_in_box, _covered)),
)
def grid(p: Proof) -> None:
    nearest = p.have(
        "a centre within half a width is the nearest",
        Implies(_own_part, _none_nearer),
        own_part_nearest(i=part(xi)),
    )
    axis = p.have("the centre of a point's own part is that near", _on_an_axis, own_part, nearest)
    box = p.have("in the box, add over the coordinates", Implies(x_in_box, _covered), near_centre)
    p.qed(axis, box)


def point_of_box(random: Random) -> Point:
    half = Fraction(random.randint(1, 12), 4)
    entries = [half * Fraction(random.randint(-24, 24), 24) for _ in range(4)]
    return dict(D=half, P=random.randint(1, 4), m=random.randint(1, 3), xi=entries[3], x=entries)


_CORNER: Point = dict(P=2, D=1, m=2, x=[1, 1])

grid.sample(
    point_of_box,
    edges=[dict(_CORNER, xi=1), dict(P=1, D=1, m=0, xi=-1), dict(P=2, D=1, m=4, xi=0, x=[0])],
)
grid.near_miss(
    "without the root of the dimension",
    adding=x_in_box,
    then=Exists(j.below(P**m), distance(x, centre(j)) <= h / 2),
    at=_CORNER,
)
grid.near_miss("a point outside the box", then=_covered, at=dict(_CORNER, x=[2, 2]))
