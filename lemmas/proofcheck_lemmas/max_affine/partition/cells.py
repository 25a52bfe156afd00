"""The cells on which each affine piece is highest partition space (Proposition 3.1)."""

from fractions import Fraction
from itertools import combinations
from operator import mul
from random import Random

from proofcheck.authoring import *

from ...common.vectors import dot
from ..notation import N, a, b, ell, i, j, k, m, n, q, x, z

PROPOSITION = Source("Proposition 3.1")

theta = symbol("theta", Real)

closed_cell = define(
    "closed_cell",
    [x, i],
    ForAll(j.below(N), ell(x, i) >= ell(x, j)),
    meaning="The closed cell: no piece is higher at $x$ than piece $i$.",
    notation=Notation("$x ∈ 𝒰[$i]", r"$x \in \mathcal{U}_{$i}"),
    sizes=dict(i=N),
)
cell = define(
    "cell",
    [x, i],
    And(closed_cell(x, i), ForAll(j.below(i), ell(x, i) > ell(x, j))),
    meaning="The cell of piece $i$: ties go to the lowest index.",
    notation=Notation("$x ∈ 𝒞[$i]", r"$x \in \mathcal{C}_{$i}"),
    sizes=dict(i=N),
)
first = define(
    "first",
    [n, x],
    lambda first: If(
        n <= 1, 0, If(ell(x, n - 1) > ell(x, first(n - 1, x)), n - 1, first(n - 1, x))
    ),
    sort=Int,
    meaning="The first of the highest pieces at $x$, among the first $n$.",
)

# Three pieces on the line: -x, x and 0. All three are highest at 0.
_FAN: Point = dict(N=3, m=1, a=[[-1], [1], [0]], b=[0])


@lemma(
    "partition.first_is_maximal",
    given=[N >= 1],
    then=And(first(N, x).below(N), cell(x, first(N, x))),
)
def first_is_maximal(p: Proof) -> None:
    best = first(n, x)
    law = And(
        best.below(n),
        Implies(k.below(n), ell(x, best) >= ell(x, k)),
        Implies(k.below(best), ell(x, best) > ell(x, k)),
    )
    natural = p.induct("a new piece wins only if it is higher", ForAll([n >= 1, k], law), first)
    p.qed(natural(N), natural(N, 0), cell, closed_cell)


@lemma(
    "partition.cover",
    "The cells cover space",
    source=PROPOSITION,
    given=[N >= 1],
    then=Exists(i.below(N), cell(x, i)),
    short_proof="Go through the pieces in order, and keep a new one only if it is strictly higher "
    "at $x$ than the best so far. By induction, the piece $k$ that is left is a highest one, and "
    "is higher than all before it. So $[take the first highest piece, by induction on the number "
    "of pieces]$.",
)
def cover(p: Proof) -> None:
    p.qed(
        p.obtain(
            "take the first highest piece, by induction on the number of pieces",
            [k],
            And(k.below(N), cell(x, k)),
            first_is_maximal,
        )
    )


cover.sample(edges=[dict(N=1), dict(N=3, m=0), dict(_FAN, x=[0])])
cover.near_miss(
    "some piece is strictly highest",
    then=Exists(i.below(N), ForAll(j.below(N), Implies(j != i, ell(x, i) > ell(x, j)))),
    at=dict(_FAN, x=[0]),
)
cover.table(
    "cells",
    "The heights of three pieces, with slopes $a$ and intercepts $b$, at points $x$ of the line. "
    "One cell holds each point, also where pieces tie.",
    fixed=dict(_FAN, b=[-1, -1, 0]),
    rows=[dict(x=[point]) for point in (-2, -1, 0, 1, 2)],
    columns=[
        *[Column(ell(x, piece)) for piece in range(3)],
        Column(Sum(i.below(N), If(closed_cell(x, i), 1, 0)), "highest pieces"),
        Column(Sum(i.below(N), If(cell(x, i), 1, 0)), "cells"),
    ],
)


@lemma(
    "partition.disjoint",
    "The cells are disjoint",
    source=PROPOSITION,
    given=[i.below(N), j.below(N), i != j],
    then=Not(And(cell(x, i), cell(x, j))),
    short_proof="In both cells the two pieces would be highest, and so equal. But the later one "
    "would have to be strictly higher.",
)
def disjoint(p: Proof) -> None:
    later = p.have(
        "the later piece would be strictly higher",
        Implies(And(cell(x, i), cell(x, j)), ell(x, i) != ell(x, j)),
        cell,
    )
    p.qed(later, cell, closed_cell)


disjoint.sample(edges=[dict(_FAN, i=0, j=1, x=[0]), dict(N=2, i=1, j=0, a=[[1]], b=[0])])
disjoint.near_miss(
    "the closed cells",
    then=Not(And(closed_cell(x, i), closed_cell(x, j))),
    at=dict(_FAN, i=0, j=1, x=[0]),
)

mixture = Lambda(q, theta * x(q) + (1 - theta) * z(q))
_closed_convex = Implies(And(closed_cell(x, i), closed_cell(z, i)), closed_cell(mixture, i))
_convex = Implies(And(cell(x, i), cell(z, i)), cell(mixture, i))


@lemma(
    "partition.convex",
    "The cells are convex",
    source=PROPOSITION,
    given=[i.below(N), theta.between(0, 1)],
    then=And(_closed_convex, _convex),
    short_proof="Each piece is affine: $$[each piece is affine]$$. So a mixture keeps a weak "
    "inequality between two pieces, and a strict one too. Both kinds of cell are cut out by such "
    "inequalities.",
)
def convex(p: Proof) -> None:
    mixed = ForAll(j, ell(mixture, j) == theta * ell(x, j) + (1 - theta) * ell(z, j))
    affine = p.have("each piece is affine", mixed, ell, dot, linearity)
    gap = Lambda(x, ell(x, i) - ell(x, j))
    weak = ForAll(j, Implies(And(gap(x) >= 0, gap(z) >= 0), gap(mixture) >= 0))
    strict = ForAll(j, Implies(And(gap(x) > 0, gap(z) > 0), gap(mixture) > 0))
    closed = p.have(
        "so a mixture keeps a weak inequality", _closed_convex, weak, affine, closed_cell
    )
    p.qed(closed, p.have("and a strict one", strict, affine), cell)


def _two_points_of_a_cell(random: Random) -> Point:
    """Of five points, two share one of the four cells."""
    slopes = [[random.randint(-3, 3) for _ in range(2)] for _ in range(4)]
    points = [[random.randint(-4, 4) for _ in range(2)] for _ in range(5)]

    def highest(point: list[int]) -> int:
        return max(range(4), key=lambda each: sum(map(mul, slopes[each], point)))

    one, other = next(
        pair for pair in combinations(points, 2) if highest(pair[0]) == highest(pair[1])
    )
    share = Fraction(random.randint(0, 8), 8)
    return dict(N=4, m=2, a=slopes, b=[0], i=highest(one), x=one, z=other, theta=share)


convex.sample(
    _two_points_of_a_cell,
    edges=[
        dict(N=1),
        dict(_FAN, i=1, x=[0], z=[1], theta=1),
        dict(_FAN, i=0, x=[0], z=[-1], theta=0),
    ],
)
convex.near_miss(
    "beyond the segment", without=theta.between(0, 1), at=dict(_FAN, i=1, x=[1], z=[2], theta=3)
)

_on_hyperplane = dot(Lambda(q, a(i, q) - a(j, q)), x) == b(j) - b(i)
_slopes_differ = Exists(q.below(m), a(i, q) != a(j, q))


@lemma(
    "partition.ties",
    "Distinct pieces tie only on a hyperplane",
    source=Source("Assumption 3.1"),
    given=[i.below(N), j.below(N), closed_cell(x, i), closed_cell(x, j)],
    then=And(_on_hyperplane, Implies(Or(_slopes_differ, b(i) != b(j)), _slopes_differ)),
)
def ties(p: Proof) -> None:
    plane = p.have(
        "the two pieces are equal there",
        _on_hyperplane,
        ell(x, i) == ell(x, j),
        closed_cell,
        ell,
        dot,
        linearity,
    )
    parallel = Implies(ForAll(q.below(m), a(i, q) == a(j, q)), b(i) == b(j))
    nothing = summed(ForAll(q.below(m), (a(i, q) - a(j, q)) * x(q) == 0))
    p.qed(plane, p.have("equal slopes would force equal intercepts", parallel, nothing, plane, dot))


def _tie(random: Random) -> Point:
    """Pieces 0 and 1 have one height at the point, and piece 2 is no higher."""
    slopes = [[random.randint(-3, 3) for _ in range(2)] for _ in range(3)]
    point = [Fraction(random.randint(-8, 8), 4) for _ in range(2)]
    heights = [1, 1, 1 - random.randint(0, 2)]
    offsets = [top - sum(map(mul, row, point)) for top, row in zip(heights, slopes, strict=True)]
    return dict(N=3, m=2, a=slopes, b=offsets, x=point, i=0, j=1)


_EQUAL: Point = dict(N=2, m=1, i=0, j=1, a=[[1]], b=[0], x=[1])

ties.sample(_tie, edges=[_EQUAL, dict(_FAN, i=0, j=2, x=[0]), dict(N=1, i=0, j=0)])
ties.near_miss("pieces that need not be distinct", then=_slopes_differ, at=_EQUAL)
