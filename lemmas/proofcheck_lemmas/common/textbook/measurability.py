"""The closure rules for measurable sets and functions.

Equal sets need not be equal terms, so a rule names its result, and says what that is at each point.
"""

from proofcheck.authoring import *

from ..measure import E, F, H, Measurable, MeasurableOn, U, c, f, g, m, q, x

FOLLAND = "G. B. Folland, Real Analysis: Modern Techniques and Their Applications"

half_spaces = cited(
    "textbook.half_spaces",
    "The whole space and its coordinate half-spaces are measurable",
    then=And(
        Measurable(m, Lambda(x, And())),
        Implies(q.below(m), Measurable(m, Lambda(x, x(q) > c))),
    ),
    reference=f"{FOLLAND}: Borel sets are Lebesgue measurable",
)

difference = cited(
    "textbook.set_difference",
    "The difference of measurable sets is measurable",
    given=[Measurable(m, E), Measurable(m, F), ForAll(x, Iff(H(x), And(E(x), Not(F(x)))))],
    then=Measurable(m, H),
    reference=f"{FOLLAND}: the Lebesgue measurable sets form a sigma-algebra",
)

level_sets = cited(
    "textbook.level_sets",
    "A function is measurable exactly when its level sets are",
    then=Iff(
        MeasurableOn(m, U, f),
        And(Measurable(m, U), ForAll(c, Measurable(m, Lambda(x, And(U(x), f(x) > c))))),
    ),
    reference=f"{FOLLAND}: the criterion for a real function to be measurable",
)

sum_and_product = cited(
    "textbook.sum_and_product",
    "Sums and products of measurable functions are measurable",
    given=[MeasurableOn(m, U, f), MeasurableOn(m, U, g)],
    then=And(
        MeasurableOn(m, U, Lambda(x, f(x) + g(x))), MeasurableOn(m, U, Lambda(x, f(x) * g(x)))
    ),
    reference=f"{FOLLAND}: sums and products of measurable functions",
)
