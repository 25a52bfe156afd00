"""Cited theorems that link continuous functions and measurable ones."""

from proofcheck.authoring import *

from ..measure import (
    HasMeasure,
    Measurable,
    MeasurableOn,
    Set,
    U,
    f,
    g,
    m,
    measure_at_most,
    subset,
    w,
    x,
)
from ..norms import T
from ..topology import Compact, ContinuousOn, eps
from .measurability import FOLLAND

K = symbol("K", Set)
space = Lambda(x, And())

compact_measurable = cited(
    "textbook.compact_measurable",
    "A compact set is measurable",
    given=[Compact(m, U)],
    then=Measurable(m, U),
    reference=f"{FOLLAND}: Borel sets are Lebesgue measurable",
)

continuous_measurable = cited(
    "textbook.continuous_measurable",
    "A continuous function on a measurable set is measurable",
    given=[Measurable(m, U), ContinuousOn(m, U, f)],
    then=MeasurableOn(m, U, f),
    reference=f"{FOLLAND}: continuous functions are Borel measurable",
)

lusin = cited(
    "textbook.lusin",
    "Lusin's theorem: a measurable function is continuous on most of a set of finite measure",
    given=[HasMeasure(m, U, w), MeasurableOn(m, U, f), eps > 0],
    then=Exists(
        K,
        And(
            Compact(m, K),
            subset(K, U),
            ContinuousOn(m, K, f),
            measure_at_most(m, Lambda(x, And(U(x), Not(K(x)))), eps),
        ),
    ),
    reference=f"{FOLLAND}: Lusin's theorem",
)

tietze = cited(
    "textbook.tietze",
    "Tietze's theorem: a continuous function extends from a compact set, within the same bound",
    given=[Compact(m, K), ContinuousOn(m, K, f), T >= 0, ForAll(x, Implies(K(x), abs(f(x)) <= T))],
    then=Exists(
        g,
        And(
            ContinuousOn(m, space, g),
            ForAll(x, And(abs(g(x)) <= T, Implies(K(x), g(x) == f(x)))),
        ),
    ),
    reference=f"{FOLLAND}: the Tietze extension theorem",
)
