"""Some continuous functions, and what they say of compact sets."""

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from .measure import E, HasMeasure, Product, k, q, subset, w
from .textbook import compactness, measure
from .textbook.lusin import compact_measurable
from .topology import Compact, ContinuousOn, U, eps, f, m, tau, x, z
from .vectors import distance, distance_squared, squared_distance

L, T, D = symbols("L T D", Real)


def _close_by(domain: Expr, radius: Expr) -> Expr:
    return ForAll(z, Implies(And(domain(z), distance(z, x) <= radius), abs(f(z) - f(x)) <= eps))


def _continuous(domain: Expr) -> Expr:
    return ContinuousOn(m, domain, f).unfolded()


@lemma(
    "continuity.restriction",
    given=[ContinuousOn(m, U, f), subset(E, U)],
    then=ContinuousOn(m, E, f),
)
def restriction(p: Proof) -> None:
    whole = p.have("the function is continuous on the whole set", ContinuousOn(m, U, f))
    with p.prove("the same radius serves", _continuous(E)) as part:
        radius = p.obtain(
            "take the radius", [tau], And(tau > 0, _close_by(U, tau)), whole(x, eps), ContinuousOn
        )
        p.qed(radius, witness=[tau])
    p.qed(part, ContinuousOn)


@lemma(
    "vector.coordinate_within_distance", given=[k.below(m)], then=abs(x(k) - z(k)) <= distance(x, z)
)
def coordinate_within_distance(p: Proof) -> None:
    square = p.have(
        "one square is at most their sum",
        (x(k) - z(k)) ** 2 <= squared_distance(x, z),
        squared_distance,
        sums.term_at_most(n=m, F=Lambda(q, (x(q) - z(q)) ** 2)),
    )
    p.qed(square, distance_squared, reals.square_monotone(abs(x(k) - z(k)), distance(x, z)))


@lemma(
    "continuity.lipschitz_in_a_coordinate",
    given=[k.below(m), L > 0, ForAll([x, z], abs(f(z) - f(x)) <= L * abs(z(k) - x(k)))],
    then=ContinuousOn(m, U, f),
)
def lipschitz_in_a_coordinate(p: Proof) -> None:
    with p.prove("the radius is proportional to the accuracy", _continuous(U)) as each:
        close = p.have(
            "near points have near values",
            _close_by(U, eps / L),
            coordinate_within_distance(x=z, z=x),
        )
        p.qed(close, witness=[eps / L])
    p.qed(each, ContinuousOn)


def _inside(size: Expr, bound: Expr) -> Expr:
    return ForAll(x, Implies(U(x), ForAll(q.below(size), abs(x(q)) <= bound)))


@lemma("compact.inside_a_cube", given=[Compact(m, U)], then=Exists(D > 0, _inside(m, D)))
def inside_a_cube(p: Proof) -> None:
    projection = Lambda(x, x(k))
    earlier = Exists(D > 0, _inside(k, D))
    with p.prove(
        "bound one more coordinate",
        ForAll(k.below(m), Implies(earlier, Exists(D > 0, _inside(k + 1, D)))),
    ) as further:
        old = p.obtain("the earlier ones are bounded", [D], And(D > 0, _inside(k, D)))
        new = p.obtain(
            "the next one is continuous, so bounded",
            [T],
            And(T > 0, ForAll(x, Implies(U(x), abs(x(k)) <= T))),
            lipschitz_in_a_coordinate(f=projection, L=1),
            compactness.bounded(f=projection),
        )
        both = p.have("the sum bounds them all", _inside(k + 1, D + T), old, new)
        p.qed(both, witness=[D + T])
    none = p.have("no coordinates", ForAll(k <= 0, earlier), witness=[1])
    each = p.induct("by induction", ForAll(k >= 0, Implies(k <= m, earlier)), none(0), further(k))
    p.qed(each(m), none(m))


@lemma("compact.finite_measure", given=[Compact(m, U)], then=Exists(w, HasMeasure(m, U, w)))
def finite_measure(p: Proof) -> None:
    cube = Lambda(x, ForAll(q.below(m), x(q).between(-D, D)))
    interior = Lambda(x, ForAll(q.below(m), And(-D < x(q), x(q) < D)))
    lo, hi, volume = Lambda(q, -D), Lambda(q, D), Product(q.below(m), D - -D)
    bounded = p.obtain("the set is bounded", [D], And(D > 0, _inside(m, D)), inside_a_cube)
    inside = p.have("it lies in a cube", subset(U, cube), bounded)
    closed = p.have(
        "the cube is compact", Compact(m, cube), compactness.box_compact(U=cube, lo=lo, hi=hi)
    )
    finite = p.have(
        "the cube has finite measure",
        HasMeasure(m, cube, volume),
        closed,
        subset(interior, cube),
        compact_measurable(U=cube),
        measure.box_volume(E=cube, lo=lo, hi=hi),
    )
    p.qed(inside, finite, compact_measurable, measure.monotone(E=U, F=cube, w=volume))
