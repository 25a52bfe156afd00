"""The average that both networks compute, and how far it is from a value that it surrounds."""

from proofcheck.authoring import *

from ...common.vectors import squared_distance
from ..notation import G, R, i, j, k, s, v, z
from ..partition.voronoi import voronoi, voronoi_piece
from ..softmax.weights import mean_gap, shift, simplex

w = symbol("w", Vector)

closeness = Lambda(j, -squared_distance(z, v(j)) / 2)

alpha = define(
    "alpha",
    [z, j],
    s(closeness, j).at(N=G),
    meaning="The weight of centre $j$ at the point $z$.",
    domain=G >= 1,
    sign=lambda alpha: alpha > 0,
    because=[s],
)


def average(values: Expr) -> Expr:
    return Sum(j.below(G), alpha(z, j) * values(j))


@lemma(
    "average.weights",
    given=[G >= 1],
    then=And(
        ForAll(j.below(G), And(0 < alpha(z, j), alpha(z, j) <= 1)),
        Sum(j.below(G), alpha(z, j)) == 1,
    ),
)
def weights(p: Proof) -> None:
    same = summed(ForAll(j.below(G), alpha(z, j) == s(closeness, j).at(N=G)))
    p.qed(same, alpha, simplex(N=G, y=closeness))


@lemma("average.of_pieces", given=[i.below(G)], then=s(voronoi_piece(z), i).at(N=G) == alpha(z, i))
def of_pieces(p: Proof) -> None:
    offset = voronoi_piece(z, 0) - closeness(0)
    moved = Lambda(j, closeness(j) + offset)
    shifted = p.have(
        "the pieces are the closenesses, shifted",
        ForAll(j.below(G), voronoi_piece(z, j) == moved(j)),
        voronoi(x=z, i=j, j=0),
    )
    same = summed(ForAll(j.below(G), exp(R * voronoi_piece(z, j)) == exp(R * moved(j))))
    p.calc(
        "a shift changes nothing",
        s(voronoi_piece(z), i).at(N=G),
        ("==", s(moved, i).at(N=G), s, same, shifted),
        ("==", alpha(z, i), alpha, matched(shift)),
    )


@lemma(
    "average.far_weight",
    "A far centre has little weight",
    short_proof="Two weights have the same denominator, so their ratio is that of their "
    "exponentials. The weight of centre $k$ is at most 1.",
    given=[j.below(G), k.below(G)],
    then=alpha(z, j) <= exp(R * (closeness(j) - closeness(k))),
)
def far_weight(p: Proof) -> None:
    ratio = exp(R * (closeness(j) - closeness(k)))
    p.calc(
        "weights are in the ratio of their exponentials",
        alpha(z, j),
        ("==", ratio * alpha(z, k), alpha, s, exp_log),
        ("<=", ratio, weights(k)),
    )


_TWO_CENTRES: Point = dict(m=1, G=2, v=[[0], [1]], z=[0], j=1, k=0)

far_weight.sample(edges=[dict(G=1), dict(_TWO_CENTRES, R=1000)])
far_weight.near_miss(
    "twice the exponent",
    then=alpha(z, j) <= exp(2 * R * (closeness(j) - closeness(k))),
    at=dict(_TWO_CENTRES, R=10),
)


@lemma(
    "average.mean_square",
    given=[R > 0, k.below(G)],
    then=average(Lambda(j, squared_distance(z, v(j))))
    <= squared_distance(z, v(k)) + 2 * log(G) / R,
)
def mean_square(p: Proof) -> None:
    squares = Lambda(j, squared_distance(z, v(j)))
    gaps = Sum(j.below(G), s(closeness, j).at(N=G) * (closeness(k) - closeness(j)))
    expanded = 2 * gaps == average(squares) - squares(k) * Sum(j.below(G), alpha(z, j))
    p.qed(
        p.have("the mean gap is a mean square", expanded, termwise, alpha),
        weights,
        mean_gap(N=G, y=closeness),
    )


@lemma("average.jensen", given=[G >= 1], then=average(w) ** 2 <= average(Lambda(j, w(j) ** 2)))
def jensen(p: Proof) -> None:
    p.qed(summed(ForAll(j.below(G), alpha(z, j) * (w(j) - average(w)) ** 2 >= 0)), weights)
