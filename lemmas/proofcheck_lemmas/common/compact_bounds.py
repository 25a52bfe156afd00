"""A compact set is bounded, so the whole space is not compact; and it has finite measure."""

from proofcheck.authoring import *

from .compactness import bounded
from .continuity import lipschitz_in_a_coordinate
from .measure import HasMeasure, Product, k, q, subset, w
from .textbook import measure
from .textbook.compactness import box_compact
from .textbook.lusin import compact_measurable, space
from .topology import Compact, U, m, x

T, D = symbols("T D", Real)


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
            bounded(f=projection),
        )
        both = p.have("the sum bounds them all", _inside(k + 1, D + T), old, new)
        p.qed(both, witness=[D + T])
    none = p.have("no coordinates", ForAll(k <= 0, earlier), witness=[1])
    each = p.induct("by induction", ForAll(k >= 0, Implies(k <= m, earlier)), none(0), further(k))
    p.qed(each(m), none(m))


@lemma("compact.not_the_space", given=[m >= 1], then=Not(Compact(m, space)))
def not_the_space(p: Proof) -> None:
    with p.prove("no cube holds it", Implies(Compact(m, space), Not(And()))) as none:
        cube = And(D > 0, _inside(m, D).at(U=space))
        inside = p.obtain("suppose that one does", [D], cube, inside_a_cube(U=space))
        p.qed(inside(Lambda(q, D + 1), 0))
    p.qed(none)


@lemma("compact.finite_measure", given=[Compact(m, U)], then=Exists(w, HasMeasure(m, U, w)))
def finite_measure(p: Proof) -> None:
    cube = Lambda(x, ForAll(q.below(m), x(q).between(-D, D)))
    interior = Lambda(x, ForAll(q.below(m), And(-D < x(q), x(q) < D)))
    lo, hi, volume = Lambda(q, -D), Lambda(q, D), Product(q.below(m), D - -D)
    small = p.obtain("the set is bounded", [D], And(D > 0, _inside(m, D)), inside_a_cube)
    inside = p.have("it lies in a cube", subset(U, cube), small)
    closed = p.have("the cube is compact", Compact(m, cube), box_compact(U=cube, lo=lo, hi=hi))
    finite = p.have(
        "the cube has finite measure",
        HasMeasure(m, cube, volume),
        closed,
        subset(interior, cube),
        compact_measurable(U=cube),
        measure.box_volume(E=cube, lo=lo, hi=hi),
    )
    p.qed(inside, finite, compact_measurable, measure.monotone(E=U, F=cube, w=volume))
