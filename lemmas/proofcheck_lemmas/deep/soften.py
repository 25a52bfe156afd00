"""Softmax stands in for hardmax, and four ReLUs for an activation that jumps."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *

from ..common import hardmax
from ..common.attention import softmax
from ..max_affine import notation as weights
from ..max_affine.softmax.weights import indicator_bound, simplex
from .notation import THEOREMS, i, j, k, n, s, t

R, gamma, eps = symbols("R gamma eps", Real)
y, v = symbols("y v", Vector)  # a column of scores, and a row of values

leading = [R > 0, gamma > 0, k.below(n), ForAll(j.below(n), Implies(j != k, y(k) >= y(j) + gamma))]
gap = softmax(n, Lambda(j, R * y(j)), t) - hardmax.hardmax(n, y, t)
small = (n - 1) * exp(-R * gamma)
weights_are_close = ForAll(t.below(n), abs(gap) <= small)
outputs_are_close = abs(Sum(t.below(n), v(t) * gap)) <= small * Sum(t.below(n), abs(v(t)))


@lemma("deep.soft_weights", given=leading, then=weights_are_close)
def soft_weights(p: Proof) -> None:
    weight = weights.s(y).at(N=n)
    u, beta = (each.at(N=n, delta=gamma) for each in (weights.u, weights.beta))
    same = p.have(
        "the same weights",
        ForAll(t.below(n), softmax(n, Lambda(j, R * y(j)), t) == weight(t)),
        softmax,
        weights.s,
    )
    p.have("the others weigh something", u >= 0, weights.u)
    loose = p.have("a simpler bound", beta <= small, weights.beta, weights.u)
    p.qed(
        same(t),
        loose,
        indicator_bound(t, N=n, delta=gamma),
        weights.leads,
        simplex(t, N=n),
        hardmax.indicator,
    )


@lemma("deep.soft_output", given=[weights_are_close], then=outputs_are_close)
def soft_output(p: Proof) -> None:
    term, bound = v(t) * gap, small * abs(v(t))
    each = p.have("each term is small", ForAll(t.below(n), abs(term) <= bound))
    p.qed(
        summed(ForAll(t.below(n), term <= bound)), summed(ForAll(t.below(n), -bound <= term)), each
    )


a, b = symbols("a b", Vector)  # the slopes and intercepts of three pieces
s_1, s_2 = symbols("s_1 s_2", Real)  # where they meet


def _piece(index: Expr | int, at: Expr) -> Expr:
    return a(index) * at + b(index)


phi = define(
    "phi",
    [s],
    If(s < s_1, _piece(0, s), If(s < s_2, _piece(1, s), _piece(2, s))),
    meaning="An activation with three affine pieces.",
)
KNOTS = [s_1 - eps, s_1, s_2 - eps, s_2]
knot = define(
    "kappa",
    [j],
    If(j == 0, KNOTS[0], If(j == 1, KNOTS[1], If(j == 2, KNOTS[2], KNOTS[3]))),
    meaning="The ends of two short intervals.",
)
slope = define(
    "sigma",
    [j],
    If(j % 2 == 0, a(j // 2), (phi(knot(j)) - phi(knot(j - 1))) / eps),
    meaning="The slope before knot $j$, where a line bridges each short interval.",
    domain=eps > 0,
)
bend = slope(j + 1) - slope(j)
ramp = define(
    "rho",
    [j, s],
    bend * Max(If(j < 2 * i, knot(j) - s, s - knot(j)), 0),
    meaning="A weighted ReLU at knot $j$, which faces away from piece $i$.",
    domain=eps > 0,
)
ramps = define(
    "ReLUs",
    [s],
    b(i) + Sum(j.below(4), ramp(j, s)),
    meaning="Four of them, and a bias.",
    domain=eps > 0,
)

constant_piece = a(i) == 0
pieces = [eps > 0, s_1 + eps <= s_2, i.below(3), constant_piece]
outside = And(Or(s <= s_1 - eps, s >= s_1), Or(s <= s_2 - eps, s >= s_2))
match = Implies(outside, ramps(s) == phi(s))


@lemma("deep.four_relus", given=pieces, then=match)
def four_relus(p: Proof) -> None:
    even = p.have(
        "the pieces keep their slopes", And(*[slope(2 * e) == a(e) for e in range(3)]), slope
    )
    values = [phi(knot(e)) == _piece((e + 1) // 2, knot(e)) for e in range(4)]
    heights = p.have("each knot lies on a piece", And(*values), knot, phi)
    joins = [slope(e) * eps == phi(knot(e)) - phi(knot(e - 1)) for e in (1, 3)]
    odd = p.have("each bridge joins two knots", And(*joins), slope)
    line = define("line", [j, s], bend * (s - knot(j)), domain=eps > 0)
    turns = [
        line(2 * e, s) + line(2 * e + 1, s) == _piece(e + 1, s) - _piece(e, s) for e in range(2)
    ]
    pairs = p.have(
        "so two lines turn one piece into the next", And(*turns), even, heights, odd, line, knot
    )
    left, right = If(s < knot(j), -line(j, s), 0), If(s > knot(j), line(j, s), 0)
    active = p.have(
        "a ReLU is its line, or 0", ForAll(j, ramp(j, s) == If(j < 2 * i, left, right)), ramp, line
    )
    ends = p.have("both agree at the knot", ForAll(j, Implies(s == knot(j), line(j, s) == 0)), line)
    facts = pairs, active, ends, knot, ramps, phi
    cases = [p.have(f"piece {e} is constant", Implies(i == e, match), *facts) for e in range(3)]
    p.qed(*cases)


@lemma(
    "deep.soften",
    "One layer with softmax or ReLUs is close to its hard form",
    source=THEOREMS,
    given=[*leading, *pieces],
    then=And(weights_are_close, outputs_are_close, match),
    remark="The first two parts are about one column $y$ of a head's scores, whose largest leads "
    "by $gamma$, and a row $v$ of its values. Their bound tends to 0 as the scale $R$ grows. The "
    "last part is about an activation: the two intervals left out have length $eps$.",
)
def soften(p: Proof) -> None:
    close = p.have("the leader has nearly all the weight", weights_are_close, soft_weights)
    output = p.have("so the head's output is close", outputs_are_close, close, soft_output)
    relus = p.have("each ReLU changes the slope at one knot", match, four_relus)
    p.qed(close, output, relus)


def _drawn(random: Random) -> Point:
    flat = random.randrange(3)
    slopes = [0 if each == flat else random.randint(-3, 3) for each in range(3)]
    return dict(i=flat, a=slopes, s_1=0, s_2=1, eps=Fraction(1, random.randint(2, 9)))


_STEP: Point = {
    **dict(n=2, k=0, y=[1, 0], v=[1, -1], R=1, gamma=1),
    **dict(i=0, a=[0, -1, 0], b=[0, 0, 0], s_1=0, s_2=1, eps=Fraction(1, 4), s=1),
}

soften.sample(_drawn, edges=[_STEP, dict(_STEP, R=100, s=Fraction(3, 4)), dict(_STEP, n=1, i=2)])
soften.near_miss("no lead", without=leading[-1], at=dict(_STEP, y=[1, Fraction(9, 10)]))
soften.near_miss(
    "a match everywhere",
    then=And(outputs_are_close, ramps(s) == phi(s)),
    at=dict(_STEP, s=Fraction(7, 8)),
)
soften.near_miss("no constant piece", without=constant_piece, at=dict(_STEP, i=1))
