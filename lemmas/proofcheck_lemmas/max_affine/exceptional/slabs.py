"""Where no piece leads, two pieces are close: the point lies in a thin slab."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *

from ...common.vectors import dot
from ..notation import N, a, b, delta, ell, i, j, k, leads, m, q, x, z
from ..partition.cells import cell, closed_cell, cover
from .sets import SOURCE, B

axis = symbol("q'", Int)

slab = define(
    "slab",
    [i, j, x],
    abs(ell(x, i) - ell(x, j)) < delta,
    meaning="Pieces $i$ and $j$ differ at $x$ by less than $delta$.",
)

in_some_slab = Exists([j.below(N), i.below(j)], slab(i, j, x))


@lemma(
    "exceptional.slabs",
    "The exceptional set lies in slabs",
    source=SOURCE,
    given=[N >= 1, B(x)],
    then=in_some_slab,
)
def slabs(p: Proof) -> None:
    p.obtain("take a highest piece", [k], And(k.below(N), closed_cell(x, k)), cover, cell)
    rival = And(i.below(N), i != k, ell(x, k) < ell(x, i) + delta)
    stuck = p.have("it does not lead", Not(leads(ell(x), k)), B)
    p.obtain("so it has a close rival", [i], rival, stuck, leads)
    close = p.have("the two form a slab", And(slab(i, k, x), slab(k, i, x)), slab, closed_cell)
    p.qed(close, witness=[If(i < k, k, i), If(i < k, i, k)])


# On the line, the pieces -x - 1/2, 0 and x - 1/2.
THREE_PIECES: Point = dict(
    N=3, m=1, D=1, a=[[-1], [0], [1]], b=[Fraction(-1, 2), 0, Fraction(-1, 2)]
)
_NEAR_A_TIE: Point = dict(THREE_PIECES, delta=Fraction(1, 4), x=[Fraction(2, 3)])


def _two_close_pieces(random: Random) -> Point:
    return dict(N=random.randint(2, 5), D=10, delta=random.randint(1, 5))


slabs.sample(
    _two_close_pieces,
    edges=[_NEAR_A_TIE, dict(_NEAR_A_TIE, x=[Fraction(-1, 2)]), dict(N=2, m=0, b=[0, 0], delta=1)],
)
slabs.near_miss("slabs half as wide", then=in_some_slab.at(delta=delta / 2), at=_NEAR_A_TIE)

tilt = a(i, q) - a(j, q)
parallel = ForAll(q.below(m), a(i, q) == a(j, q))
along_an_axis = ForAll(axis.below(m), Implies(axis != q, x(axis) == z(axis)))


@lemma(
    "exceptional.step",
    given=[q.below(m), along_an_axis],
    then=ell(x, i) == ell(z, i) + a(i, q) * (x(q) - z(q)),
)
def step(p: Proof) -> None:
    change = If(axis == q, a(i, q) * (x(q) - z(q)), 0)
    each = ForAll(axis.below(m), a(i, axis) * x(axis) == a(i, axis) * z(axis) + change)
    p.qed(ell, dot, summed(each))


@lemma("exceptional.parallel", given=[parallel, delta <= abs(b(i) - b(j))], then=Not(slab(i, j, x)))
def parallel_pieces(p: Proof) -> None:
    p.qed(slab, ell, dot, summed(ForAll(q.below(m), a(i, q) * x(q) == a(j, q) * x(q))))


_on_one_line = And(q.below(m), tilt != 0, along_an_axis, slab(i, j, x), slab(i, j, z))
_thin = Implies(_on_one_line, abs(x(q) - z(q)) < 2 * delta / abs(tilt))


@lemma(
    "exceptional.slab_width",
    "A slab is thin along an axis, and empty if its pieces are parallel and apart",
    source=SOURCE,
    then=And(_thin, Implies(And(parallel, delta <= abs(b(i) - b(j))), Not(slab(i, j, x)))),
)
def slab_width(p: Proof) -> None:
    moved = Implies(_on_one_line, abs(tilt * (x(q) - z(q))) < 2 * delta)
    small = p.have(
        "a step along the axis changes the gap in proportion", moved, step, step(i=j), slab
    )
    p.qed(small, parallel_pieces)


def _line_or_parallel(random: Random) -> Point:
    """A point that meets the conditions of one of the two parts."""

    def small() -> Fraction:
        return Fraction(random.randint(-100, 100), 100)

    size = random.randint(1, 4)
    along = random.randrange(size)
    slope, other, start = ([small() for _ in range(size)] for _ in range(3))
    end = [small() if each == along else start[each] for each in range(size)]
    point: Point = dict(m=size, q=along, i=0, j=1, x=start, z=end)
    if random.random() < 1 / 4:
        return dict(point, a=[slope, slope], b=[0, 1], delta=abs(small()))
    gaps = [
        abs(sum(((slope[at] - other[at]) * each[at] for at in range(size)), Fraction(0)))
        for each in (start, end)
    ]
    return dict(point, a=[slope, other], b=[0, 0], delta=max(gaps) + Fraction(1, 1000))


_ACROSS: Point = dict(
    m=1,
    q=0,
    i=0,
    j=1,
    a=[[1], [0]],
    b=[0, 0],
    delta=1,
    x=[Fraction(99, 100)],
    z=[Fraction(-99, 100)],
)
_TOUCHING: Point = dict(_ACROSS, a=[[1], [1]], b=[0, 1])

slab_width.sample(_line_or_parallel, edges=[_ACROSS, _TOUCHING, dict(_TOUCHING, m=0)])
slab_width.near_miss(
    "half the width", then=Implies(_on_one_line, abs(x(q) - z(q)) < delta / abs(tilt)), at=_ACROSS
)
slab_width.near_miss(
    "any distinct parallel pieces",
    then=Implies(And(parallel, b(i) != b(j)), Not(slab(i, j, x))),
    at=dict(m=1, i=0, j=1, a=[[1], [1]], b=[0, 1], delta=2, x=[0]),
)
