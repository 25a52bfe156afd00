"""Fubini's theorem bounds the measure of each slab, and subadditivity that of their union."""

from proofcheck.authoring import *
from proofcheck.library import sums

from ...common import measurability as built
from ...common import set_algebra, volumes
from ...common.measure import Measurable, MeasurableOn, measure_at_most, subset
from ...common.vectors import dot
from ..notation import D, N, a, b, delta, ell, i, j, k, leads, m, q, t, x
from .sets import B, box
from .slabs import parallel, parallel_pieces, slab, slabs, step, tilt

largest = define(
    "largest",
    [m, x],
    lambda largest: If(m <= 0, 0, Max(largest(m - 1, x), x(m - 1))),
    meaning="The largest of the $m$ terms, or 0 if none is positive.",
    notation=Notation("max⁺", r"\mathrm{max}^{+}", operator=True),
)

_attained = And(
    largest(m, x) >= 0,
    ForAll(q.below(m), x(q) <= largest(m, x)),
    Implies(largest(m, x) > 0, Exists(q.below(m), x(q) == largest(m, x))),
)


@lemma("exceptional.largest_attained", given=[m >= 0], then=_attained)
def largest_attained(p: Proof) -> None:
    p.qed(p.induct("by induction", ForAll(t >= 0, _attained.at(m=t)), largest)(m))


steepness = largest(m, Lambda(q, abs(tilt)))
share = If(steepness > 0, 2 * (2 * D) ** (m - 1) / steepness, 0)

K = define(
    "K",
    [],
    Sum([j.below(N), i.below(j)], share),
    meaning="The constant of the exceptional set: a sum over the pairs with different slopes.",
    domain=m >= 1,
)


@lemma(
    "exceptional.piece_measurable",
    then=ForAll(i, MeasurableOn(m, set_algebra.everything, Lambda(x, ell(x, i)))),
)
def piece_measurable(p: Proof) -> None:
    with p.prove("take any piece", Expr(piece_measurable.conclusion)) as each:
        affine = built.total(q, m, built.constant(a(i, q)) * built.coordinate(q)) + b(i)
        whole, piece = set_algebra.everything, Lambda(x, ell(x, i))
        p.qed(built.show_function(p, "it is affine", m, whole, affine, ell, dot, target=piece))
    p.qed(each)


def _piece(index: Expr) -> built.Part:
    return built.assumed(Lambda(x, ell(x, index)))


_in_box = built.every(q, m, abs(built.coordinate(q)) <= D)


@lemma("exceptional.box_measurable", then=Measurable(m, box))
def box_measurable(p: Proof) -> None:
    p.qed(built.show_set(p, "each coordinate is bounded", m, box, _in_box, box))


@lemma("exceptional.measurable", then=Measurable(m, B))
def measurable(p: Proof) -> None:
    leading = Lambda(x, leads(ell(x), k))
    with p.prove("each piece leads on a measurable set", ForAll(k, Measurable(m, leading))) as each:
        ahead = built.every(j, N, built.holds(j == k) | (_piece(k) >= _piece(j) + delta))
        p.qed(built.show_set(p, "compare the pieces", m, leading, ahead, piece_measurable, leads))
    condition = built.member(box) & ~built.some(k, N, built.member(leading))
    p.qed(built.show_set(p, "remove those sets", m, B, condition, box_measurable, each, B))


sizes = [m >= 1, D > 0, delta > 0]
apart = Implies(parallel, delta <= abs(b(i) - b(j)))
parallels_apart = ForAll([j.below(N), i.below(j)], apart)
boxed_slab = Lambda(x, And(box(x), slab(i, j, x)))


@lemma(
    "exceptional.one_slab",
    given=[*sizes, apart],
    then=measure_at_most(m, boxed_slab, delta * share),
)
def one_slab(p: Proof) -> None:
    goal, gap = Expr(one_slab.conclusion), Lambda(x, ell(x, i) - ell(x, j))
    condition = built.member(box) & (abs(_piece(i) - _piece(j)) < delta)

    facts = box_measurable, piece_measurable, slab
    is_measurable = built.show_set(p, "the slab is measurable", m, boxed_slab, condition, *facts)
    attained = largest_attained(x=Lambda(q, abs(tilt)))
    with p.prove("parallel pieces have no slab", Implies(steepness <= 0, goal)) as flat:
        none = p.have(
            "the slab is empty", ForAll(x, Not(boxed_slab(x))), parallel, attained, parallel_pieces
        )
        p.qed(none, volumes.empty(E=boxed_slab), matched(volumes.bound))
    with p.prove("other slabs are thin", Implies(steepness > 0, goal)) as tilted:
        w, foot = tilt.at(q=k), Lambda(q, If(q == k, 0, x(q)))
        p.obtain("take the steepest axis", [k], And(k.below(m), abs(w) == steepness), attained)
        inside = Lambda(x, And(volumes.cube(x), abs(gap(foot) + w * x(k)) < delta))
        along = step(q=k, z=foot), step(q=k, z=foot, i=j), gap(x) == gap(foot) + w * x(k)
        thin = p.have("the gap is affine along it", subset(boxed_slab, inside), *along, slab, box)
        is_share = (2 * D) ** (m - 1) * (2 * delta / abs(w)) == delta * share
        p.qed(
            is_measurable,
            thin,
            p.have("the bound is its share", is_share),
            volumes.slab_volume(E=boxed_slab, g=gap, w=w),
        )
    p.qed(flat, tilted)


@lemma(
    "exceptional.one_token",
    given=[N >= 1, *sizes, parallels_apart],
    then=measure_at_most(m, B, K * delta),
)
def one_token(p: Proof) -> None:
    row, row_share = Lambda(x, Exists(i.below(j), boxed_slab(x))), Sum(i.below(j), share)
    union = Lambda(x, Exists(j.below(N), row(x)))
    each = ForAll(i.below(j), measure_at_most(m, boxed_slab, delta * share))
    added = matched(volumes.finite_union, sums.scale)
    slabs_small = p.have("each slab is small", ForAll(j.below(N), each), apart, one_slab)
    rows = p.have(
        "add up the slabs of one piece",
        ForAll(j.below(N), measure_at_most(m, row, delta * row_share)),
        each,
        slabs_small(j),
        added,
    )
    small = p.have("add up over the pieces", measure_at_most(m, union, K * delta), rows, added, K)
    covered = p.have("the slabs cover the exceptional set", subset(B, union), slabs, B)
    p.qed(small, covered, measurable, matched(volumes.of_subset))
