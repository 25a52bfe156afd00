"""Lebesgue measure: monotonicity, additivity, boxes, product sets and Fubini's theorem."""

from proofcheck.authoring import *

from ..measure import (
    E,
    F,
    H,
    HasMeasure,
    Measurable,
    Product,
    c,
    hi,
    k,
    lo,
    m,
    measure_at_most,
    q,
    subset,
    w,
    x,
)
from .measurability import FOLLAND

nonnegative = cited(
    "textbook.measure",
    "A set with a measure is measurable, and the measure is not negative",
    given=[HasMeasure(m, E, c)],
    then=And(Measurable(m, E), c >= 0),
    reference=f"{FOLLAND}: the definition of a measure",
)

monotone = cited(
    "textbook.monotonicity",
    "A measurable part of a set of finite measure has a measure, which is no larger",
    given=[Measurable(m, E), HasMeasure(m, F, w), subset(E, F)],
    then=And(
        Exists(c, And(HasMeasure(m, E, c), c <= w)), ForAll(c, Implies(HasMeasure(m, E, c), c <= w))
    ),
    reference=f"{FOLLAND}: monotonicity of measures",
)

additive = cited(
    "textbook.additivity",
    "The measures of disjoint sets add",
    given=[
        HasMeasure(m, E, c),
        HasMeasure(m, F, w),
        ForAll(x, Not(And(E(x), F(x)))),
        ForAll(x, Iff(H(x), Or(E(x), F(x)))),
    ],
    then=HasMeasure(m, H, c + w),
    reference=f"{FOLLAND}: finite additivity of measures",
)

box_volume = cited(
    "textbook.box_volume",
    "The measure of a box, with any part of its boundary, is the product of its sides",
    given=[
        ForAll(q.below(m), lo(q) <= hi(q)),
        Measurable(m, E),
        ForAll(x, Implies(ForAll(q.below(m), And(lo(q) < x(q), x(q) < hi(q))), E(x))),
        ForAll(x, Implies(E(x), ForAll(q.below(m), x(q).between(lo(q), hi(q))))),
    ],
    then=HasMeasure(m, E, Product(q.below(m), hi(q) - lo(q))),
    reference=f"{FOLLAND}: the Lebesgue measure of a rectangle",
)

product_set = cited(
    "textbook.product_set",
    "The measure of a product of sets is the product of their measures",
    given=[
        m >= 0,
        k >= 0,
        HasMeasure(m, E, c),
        HasMeasure(k, F, w),
        ForAll(x, Iff(H(x), And(E(x), F(Lambda(q, x(m + q)))))),
    ],
    then=HasMeasure(m + k, H, c * w),
    reference=f"{FOLLAND}: Lebesgue measure as a product measure",
)

# A line parallel to axis k is named by its point with coordinate k equal to 0.
section = symbol("Y", Function(Vector, Vector, Bool))
line_through_x = Lambda(q, If(q == k, 0, x(q)))
other_coordinates = Lambda(q, If(q < k, x(q), x(q + 1)))

fubini = cited(
    "textbook.fubini",
    "Fubini's theorem: a set is no larger than its shadow times a bound on its sections",
    given=[
        k.below(m),
        Measurable(m, E),
        HasMeasure(m - 1, F, c),
        ForAll(x, HasMeasure(1, section(x), w)),
        ForAll(
            x, Implies(E(x), And(F(other_coordinates), section(line_through_x, Lambda(q, x(k)))))
        ),
    ],
    then=measure_at_most(m, E, c * w),
    reference=f"{FOLLAND}: the Fubini-Tonelli theorem for complete measures, for an indicator",
)
