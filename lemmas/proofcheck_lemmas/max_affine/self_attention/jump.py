"""A target with a jump, on a cube of any dimension. No constant is close to it in norm."""

from fractions import Fraction

from proofcheck.authoring import *

from ...common import powers
from ...common.measurability import coordinate, show_set
from ...common.measure import HasMeasure, Measurable, Product, h, product, w
from ...common.norms import NormAtMost
from ...common.textbook import compactness, measure, norms
from ...common.textbook.lusin import compact_measurable
from ...common.topology import Compact
from ..notation import k, m, q, x

HIGH = Lambda(q, If(q == 0, Fraction(2), 1))

box = Lambda(x, ForAll(q.below(m), x(q).between(0, HIGH(q))))
step = Lambda(x, If(x(0) >= 1, Fraction(1), 0))

lower, upper = (Lambda(x, And(box(x), side)) for side in (x(0) < 1, x(0) >= 1))


@lemma(
    "step.halves",
    given=[m >= 1],
    then=And(Compact(m, box), Measurable(m, box), HasMeasure(m, lower, 1), HasMeasure(m, upper, 1)),
)
def halves(proof: Proof) -> None:
    compact = proof.have(
        "the box is compact",
        And(Compact(m, box), Measurable(m, box)),
        compactness.box_compact(U=box, lo=[0], hi=HIGH),
        compact_measurable(U=box),
    )
    inside = ForAll(q.below(m), x(q).between(0, HIGH(q)))
    measured = []
    for half, side, low, high in [
        (lower, coordinate(0) < 1, Lambda(q, Fraction(0)), Lambda(q, Fraction(1))),
        (upper, coordinate(0) >= 1, Lambda(q, HIGH(q) - 1), HIGH),
    ]:
        measurable = show_set(proof, "a half is measurable", m, half, side, compact, within=box)
        sides = proof.induct(
            "its sides have length one",
            ForAll(k >= 0, Product(q.below(k), high(q) - low(q)) == 1),
            product,
        )
        within = ForAll(q.below(m), And(low(q) < x(q), x(q) < high(q)))
        closed = ForAll(q.below(m), x(q).between(low(q), high(q)))
        measured.append(
            proof.have(
                "so has its measure",
                HasMeasure(m, half, 1),
                measurable,
                sides(m),
                ForAll(x, Implies(within, And(inside, within.at(m=1)))),
                ForAll(x, Implies(within, half(x))),
                ForAll(x, Implies(half(x), closed)),
                measure.box_volume(E=half, lo=low, hi=high),
            )
        )
    proof.qed(compact, *measured)


@lemma("step.norm", given=[m >= 1], then=And(Compact(m, box), NormAtMost(m, box, 1, step, 1)))
def step_norm(proof: Proof) -> None:
    proof.qed(
        halves, powers.of_one(t=1, a=1), norms.indicator(U=box, E=upper, p=1, f=step, t=1, w=1)
    )


@lemma(
    "step.far_from_constants",
    given=[m >= 1, ForAll(x, h(x) == step(x) - w)],
    then=Not(NormAtMost(m, box, 1, h, Fraction(1, 4))),
)
def far_from_constants(proof: Proof) -> None:
    on_a_half = [
        norms.chebyshev(U=box, E=half, p=1, f=h, t=Fraction(1, 2), w=1, c=Fraction(1, 4))
        for half in (lower, upper)
    ]
    proof.qed(halves, powers.of_one(t=1, a=1), *on_a_half)
