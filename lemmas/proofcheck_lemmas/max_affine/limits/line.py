"""Every network on the line is bounded and has no jump at the origin, whatever it is built from."""

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from ...common.vectors import squared_distance
from ..notation import G, N, R, eps, i, j, q, s, v, y, z
from ..self_attention.average import alpha, average, closeness, weights
from ..self_attention.bounds import within_the_values
from ..self_attention.closed_form import closed_form, targets
from ..self_attention.network import A, scale_dominates
from ..self_attention.tokens import M, S
from ..softmax.weights import total, weight

kappa, xi = symbols("kappa xi", Real)
w = symbol("w", Vector)

LINE: Point = dict(d=1, n=1, d_out=1, m=1)
ONLY_ENTRY: Point = dict(LINE, r=0, c=0)

line_network = [G >= 1, scale_dominates.at(n=1, d_out=1)]
values = targets.at(r=0, c=0)
output = Lambda(z, A(z, 0, 0)).at(**LINE)


def point(number: Expr | int) -> Expr:
    return Lambda(q, xi.at(xi=number))


@lemma("limits.bounded", given=line_network, then=And(S > 0, ForAll(z, abs(output(z)) <= S)))
def bounded(p: Proof) -> None:
    positive = p.have("the scale is positive", S > 0, abs(values(0)) < S)
    within = p.have(
        "an average stays between the values",
        ForAll(z, abs(output(z)) <= S),
        within_the_values(**ONLY_ENTRY, lo=-S, hi=S),
        M,
    )
    p.qed(positive, within)


@lemma(
    "limits.weights_move_little",
    given=[N >= 1, ForAll(j.below(N), abs(R * w(j) - R * y(j)) <= kappa)],
    then=ForAll(i.below(N), s(w, i) <= exp(2 * kappa) * s(y, i)),
)
def weights_move_little(p: Proof) -> None:
    def at_most(left: Expr, right: Expr) -> Expr:
        return ForAll(j.below(N), weight(j).at(y=left) <= exp(kappa) * weight(j).at(y=right))

    up, down = (
        p.have(
            name,
            at_most(left, right),
            reals.exp_add(kappa, R * right(j)),
            reals.exp_monotone(R * left(j), kappa + R * right(j)),
        )
        for name, left, right in [("no exponential grows much", w, y), ("none shrinks much", y, w)]
    )
    moved = total.at(y=w)
    summed_up = p.have("nor does their sum", total <= exp(kappa) * moved, summed(down))
    inverse = p.have("invert it", 1 / moved <= exp(kappa) / total, summed_up)
    product = p.have(
        "multiply the two bounds",
        ForAll(
            i.below(N),
            weight(i).at(y=w) * (1 / moved) <= exp(kappa) * weight(i) * (exp(kappa) / total),
        ),
        up(i),
        inverse,
    )
    p.qed(product(i), s, reals.exp_add(kappa, kappa))


slopes = Sum(j.below(G), abs(R * v(j, 0)))
rise = output(point(xi)) - output(point(-xi))


@lemma(
    "limits.bounded_rise",
    given=[*line_network, xi > 0, 2 * xi * slopes <= kappa],
    then=rise <= 2 * S * (exp(2 * kappa) - 1),
)
def bounded_rise(p: Proof) -> None:
    right, left = point(xi), point(-xi)
    sizes = Lambda(j, abs(R * v(j, 0)))
    scores = Lambda(z, closeness.at(m=1))

    def share(place: Expr) -> Expr:
        return alpha(place, j).at(m=1)

    gaps = p.have(
        "the scores on the two sides differ by a multiple of the centre",
        ForAll(j, R * scores(right, j) - R * scores(left, j) == 2 * xi * (R * v(j, 0))),
        squared_distance,
    )
    largest = p.have(
        "no slope exceeds their sum",
        ForAll(j.below(G), sizes(j) <= slopes),
        sums.term_at_most(n=G, F=sizes, k=j),
    )
    close = p.have(
        "so the scores are close",
        ForAll(j.below(G), abs(R * scores(right, j) - R * scores(left, j)) <= kappa),
        gaps(j),
        largest(j),
    )
    ratio = p.have(
        "and so are the weights",
        ForAll(j.below(G), share(right) <= exp(2 * kappa) * share(left)),
        close,
        weights_move_little(j, N=G, w=scores(right), y=scores(left)),
        alpha,
    )
    each = p.have(
        "the values are positive once the scale is added",
        ForAll(
            j.below(G),
            share(right) * (values(j) + S) <= exp(2 * kappa) * share(left) * (values(j) + S),
        ),
        abs(values(j)) < S,
        ratio(j),
    )
    averages = p.have(
        "the outputs are averages",
        And(*[output(each) == average(values).at(m=1, z=each) for each in (right, left)]),
        closed_form(**ONLY_ENTRY, z=right),
        closed_form(**ONLY_ENTRY, z=left),
        M,
    )
    shifted = p.have(
        "sum over the centres",
        output(right) + S <= exp(2 * kappa) * (output(left) + S),
        summed(each),
        averages,
        weights(m=1, z=right),
        weights(m=1, z=left),
    )
    grows = p.have(
        "the factor is at least one", exp(2 * kappa) >= 1, close(0), reals.exp_tangent(2 * kappa)
    )
    p.qed(shifted, grows, bounded(left))


@lemma(
    "limits.no_jump", given=[*line_network, eps > 0], then=Exists(xi > 0, And(xi <= 1, rise <= eps))
)
def no_jump(p: Proof) -> None:
    p.have("the scale is positive", S > 0, bounded)
    p.have(
        "the slopes' sizes add up",
        slopes >= 0,
        sums.nonnegative(n=G, F=Lambda(j, abs(R * v(j, 0)))),
    )
    factor = 1 + eps / (2 * S)
    p.have("the factor allowed exceeds one", factor > 1)
    allowed = p.obtain(
        "choose how far the scores may move",
        [kappa],
        And(kappa > 0, 2 * kappa == log(factor)),
        reals.log_sign(factor),
        witness=[log(factor) / 2],
    )
    near = kappa / (kappa + 2 * slopes)
    short = p.have("choose a short step", And(near > 0, near <= 1, 2 * near * slopes <= kappa))
    p.qed(allowed, short, bounded_rise(xi=near), witness=[near])
