"""Cited theorems on L_p norms. A rule names its result, and says what that is at each point."""

from proofcheck.authoring import *

from ..measure import E, HasMeasure, Measurable, MeasurableOn, U, c, f, g, h, m, subset, w, x
from ..norms import NormAtMost, p, t
from .measurability import FOLLAND

j, k, n = symbols("j k n", Int)
b, eps, tau = symbols("b eps tau", Real)

measurable = cited(
    "textbook.norm",
    "A function with a finite norm is measurable, and the norm is not negative",
    given=[NormAtMost(m, U, p, f, c)],
    then=And(MeasurableOn(m, U, f), c >= 0),
    reference=f"{FOLLAND}: the definition of the Lebesgue spaces",
)

monotone = cited(
    "textbook.norm_monotonicity",
    "A smaller measurable function has no larger a norm",
    given=[
        p >= 1,
        NormAtMost(m, U, p, g, b),
        MeasurableOn(m, U, f),
        ForAll(x, Implies(U(x), abs(f(x)) <= abs(g(x)))),
        b <= c,
    ],
    then=NormAtMost(m, U, p, f, c),
    reference=f"{FOLLAND}: monotonicity of the integral",
)

minkowski = cited(
    "textbook.minkowski",
    "Minkowski's inequality",
    given=[
        p >= 1,
        NormAtMost(m, U, p, f, b),
        NormAtMost(m, U, p, g, c),
        ForAll(x, Implies(U(x), h(x) == f(x) + g(x))),
    ],
    then=NormAtMost(m, U, p, h, b + c),
    reference=f"{FOLLAND}: Minkowski's inequality",
)

indicator = cited(
    "textbook.indicator_norm",
    "The norm of a multiple of an indicator",
    given=[
        p >= 1,
        t >= 0,
        w >= 0,
        Measurable(m, U),
        HasMeasure(m, E, w),
        subset(E, U),
        ForAll(x, Implies(U(x), f(x) == If(E(x), t, 0))),
    ],
    then=NormAtMost(m, U, p, f, t * w ** (1 / p)),
    reference=f"{FOLLAND}: the integral of a simple function",
)

chebyshev = cited(
    "textbook.chebyshev",
    "Chebyshev's inequality",
    given=[
        p >= 1,
        t >= 0,
        w >= 0,
        NormAtMost(m, U, p, f, c),
        HasMeasure(m, E, w),
        ForAll(x, Implies(E(x), And(U(x), abs(f(x)) >= t))),
    ],
    then=t * w ** (1 / p) <= c,
    reference=f"{FOLLAND}: Chebyshev's inequality",
)

sequence = symbol("phi", Function(Int, Vector, Real))
converges = ForAll(tau > 0, Exists(k >= 0, ForAll(n >= k, abs(f(x) - sequence(n, x)) <= tau)))

dominated_convergence = cited(
    "textbook.dominated_convergence",
    "A dominated sequence that converges at each point converges in norm",
    given=[
        p >= 1,
        NormAtMost(m, U, p, g, c),
        ForAll(n >= 0, MeasurableOn(m, U, sequence(n))),
        ForAll([n >= 0, x], Implies(U(x), abs(sequence(n, x)) <= abs(g(x)))),
        ForAll(x, Implies(U(x), converges)),
        eps > 0,
    ],
    then=Exists(k >= 0, ForAll(n >= k, NormAtMost(m, U, p, Lambda(x, f(x) - sequence(n, x)), eps))),
    reference=f"{FOLLAND}: the dominated convergence theorem",
)

# Term j is a multiple of a power of an affine function, where that lies between 0 and 1.
a, gamma, sigma, theta = symbols("a gamma sigma theta", Vector)
base = sigma(j) * x(0) + theta(j)
sum_of_powers = Sum(j.below(n), If(And(0 < base, base < 1), gamma(j) * base ** a(j), 0))

power_integral = cited(
    "textbook.power_integral",
    "The integral of a sum of powers on the line",
    given=[
        p >= 1,
        c >= 0,
        MeasurableOn(1, U, f),
        ForAll(j.below(n), And(a(j) > -1, sigma(j) != 0)),
        ForAll(
            x, Implies(ForAll(j.below(n), base != 1), If(U(x), abs(f(x)) ** p, 0) == sum_of_powers)
        ),
    ],
    then=Iff(
        NormAtMost(1, U, p, f, c),
        Sum(j.below(n), gamma(j) / (abs(sigma(j)) * (a(j) + 1))) <= c**p,
    ),
    reference=f"{FOLLAND}: the integral of a power over the unit interval, with linearity and an "
    "affine change of variable",
)
