"""The small lemmas that leave only linear arithmetic to the solver in the steps of a proof."""

from __future__ import annotations

from fractions import Fraction
from operator import eq, le, lt

from proofcheck.language.claims import Claim
from proofcheck.language.declaring import lemma
from proofcheck.language.definitions import define
from proofcheck.language.expressions import (
    And,
    Bool,
    Expr,
    ForAll,
    Function,
    If,
    Iff,
    Implies,
    Int,
    Lambda,
    Real,
    Sum,
    Vector,
    exact,
    exp,
    log,
    sqrt,
    symbol,
    symbols,
)
from proofcheck.language.facts import Fact
from proofcheck.library import descent, gradients, objectives, products, reals, sums, vectors
from proofcheck.library.functions import Max, Min, real_power
from proofcheck.tactics.proof import Proof

PREFIX = "automatic."

j, n, t = symbols("j n t", Int)
a, b, c, d = symbols("a b c d", Real)
A, B, C = symbols("A B C", Vector)

named = define("named", [a], a, meaning="The number $a$, which is not multiplied out.")


def law_of(name: str, over: list[Expr], formula: Expr, *facts: Fact) -> Claim:
    return lemma(PREFIX + name, then=ForAll(over, formula))(lambda p: p.qed(*facts))


def _by_induction(name: str, given: Expr, then: Expr, *facts: Fact) -> Claim:
    def argument(p: Proof) -> None:
        each = p.induct("by induction", ForAll(t >= 0, Implies(given, then).at(n=t)), *facts)
        p.qed(each(n), *facts)

    return lemma(PREFIX + name, given=[given], then=then)(argument)


def dominated(a: Expr, b: Expr, c: Expr) -> Expr:
    """As the squared norms and the inner product of two vectors are."""
    return And(a >= 0, b >= 0, c * c <= a * b)


def _sum(summand: Expr) -> Expr:
    return Sum(j.below(n), summand)


equal_factors = law_of("equal_factors", [a, b, c, d], Implies(And(a == c, b == d), a * b == c * d))
distribute = law_of("distribute", [a, b, c, d], Implies(a == b + c, a * d == b * d + c * d))
cancel = law_of("cancel", [a, b], Implies(a != 0, b * (a * (1 / a)) == b))
reciprocal = law_of("reciprocal", [a, b], Implies(a * b == 1, 1 / a == b))
inverse_product = law_of(
    "inverse_product", [a, b], Implies(And(a != 0, b != 0), 1 / (a * b) == (1 / a) * (1 / b))
)
product_sign = law_of(
    "product_sign",
    [a, b],
    And(Implies(And(a >= 0, b >= 0), a * b >= 0), Implies(And(a > 0, b > 0), a * b > 0)),
)
nonzero_factors = law_of("nonzero_factors", [a, b], Implies(And(a != 0, b != 0), a * b != 0))
zero_factor = law_of("zero_factor", [a, b], Implies(a == 0, a * b == 0))
square_sign = law_of("square_sign", [a], And(a * a >= 0, Implies(a != 0, a * a > 0)))
no_square = law_of("no_square", [a, b], Implies((a - b) * (a - b) <= 0, a == b))
inverse_sign = law_of(
    "inverse_sign", [a], And(Implies(a > 0, 1 / a > 0), Implies(a < 0, 1 / a < 0))
)
positive_factor = law_of(
    "positive_factor",
    [a, b],
    Implies(b > 0, And(Iff(a * b >= 0, a >= 0), Iff(a * b > 0, a > 0))),
)
by_squares = law_of(
    "by_squares",
    [a, b],
    Implies(b >= 0, And(Implies(a * a <= b * b, a <= b), Implies(a * a < b * b, a < b))),
)

of_squares = law_of(
    "of_squares",
    [a, b],
    Implies(a >= 0, And(*[Implies(each(a, b), each(a * a, b * b)) for each in (le, lt, eq)])),
)
inverse_square = law_of(
    "inverse_square",
    [a, b, c],
    Implies(And(a != 0, a * a == b), c * (1 / a) * (1 / a) == c * (1 / b)),
)

abs_product = law_of("abs_product", [a, b], abs(a * b) == abs(a) * abs(b))
abs_inverse = law_of("abs_inverse", [a], Implies(a != 0, abs(1 / a) == 1 / abs(a)))
abs_square = law_of("abs_square", [a], abs(a) * abs(a) == a * a)
extremes = law_of(
    "extremes",
    [a, b],
    And(Max(a, b) == (a + b + abs(a - b)) / 2, Min(a, b) == (a + b - abs(a - b)) / 2),
)
root = law_of("root", [a, b], Implies(And(b >= 0, a == b * b), And(a >= 0, sqrt(a) == b)))
inverse_root = law_of("inverse_root", [a], Implies(a > 0, sqrt(1 / a) == 1 / sqrt(a)))
root_sign = law_of("root_sign", [a], Implies(a > 0, sqrt(a) > 0))
exp_added = law_of("exp_added", [a, b], exp(a + b) == exp(a) * exp(b), reals.exp_add(a, b))
exp_negated = law_of(
    "exp_negated", [a], exp(-a) == 1 / exp(a), reals.exp_add(a, -a), reals.exp_zero
)
exp_halved = law_of("exp_halved", [a], exp(a / 2) == sqrt(exp(a)), reals.exp_add(a / 2, a / 2))
log_inverse = law_of(
    "log_inverse",
    [a],
    Implies(And(a != 0, 1 / a > 0), And(a > 0, log(1 / a) == -log(a))),
    reals.log_quotient(1, a),
    reals.log_sign(1),
)

below_log = law_of(
    "below_log",
    [a, b],
    Implies(exp(a) <= b, a <= log(b)),
    reals.log_monotone(exp(a), b),
    reals.log_exp(a),
)
both_factors = law_of(
    "both_factors", [a, b, c, d], Implies(And(a >= 0, c >= 0, a <= b, c <= d), a * c <= b * d)
)
quotients = law_of(
    "quotients", [a, b, c, d], Implies(And(a >= 0, d > 0, a <= b, d <= c), a / c <= b / d)
)
power_monotone = law_of(
    "power_monotone",
    [a, b, c],
    Implies(And(a >= 0, c > 0, a <= b), a**c <= b**c),
    real_power,
    reals.log_monotone(a, b),
    reals.exp_monotone(c * log(a), c * log(b)),
)
of_zero = law_of("of_zero", [a, b], Implies(And(a == 0, b > 0), a**b == 0), real_power)

of_numbers = law_of("of_numbers", [a, b], dominated(a * a, b * b, a * b))
of_roots = law_of(
    "of_roots",
    [a, b, c],
    Implies(dominated(a, b, c), And(c <= sqrt(a) * sqrt(b), -c <= sqrt(a) * sqrt(b))),
)


@lemma(
    PREFIX + "triangle",
    then=ForAll(
        [a, b, c, d],
        Implies(And(dominated(a, b, c), d >= 0, d == a + 2 * c + b), sqrt(d) <= sqrt(a) + sqrt(b)),
    ),
)
def triangle(p: Proof) -> None:
    p.qed(of_roots(a, b, c), by_squares(sqrt(d), sqrt(a) + sqrt(b)))


_x, _y, _z = symbols("x y z", Real)
common_factor = law_of(
    "common_factor",
    [a, b, c, _x, _y],
    Implies(
        And(a == c * _x, b == c * _y),
        And(Implies(_x == _y, a == b), Implies(And(c >= 0, _x <= _y), a <= b)),
    ),
)
_added = law_of(
    "dominated_added",
    [a, b, c, _x, _y, _z],
    Implies(And(dominated(a, b, c), dominated(_x, _y, _z)), dominated(a + _x, b + _y, c + _z)),
    2 * c * _z <= a * _y + b * _x,
)
cauchy_schwarz = _by_induction(
    "cauchy_schwarz",
    ForAll(j.below(n), dominated(A(j), B(j), C(j))),
    dominated(_sum(A(j)), _sum(B(j)), _sum(C(j))),
    sums.last_term,
    _added(*[_sum(F(j)).at(n=t) for F in (A, B, C)], A(t), B(t), C(t)),
)
weighted_positive = _by_induction(
    "weighted_positive",
    ForAll(j.below(n), And(A(j) >= 0, B(j) > 0)),
    And(_sum(A(j) * B(j)) >= 0, Implies(_sum(A(j)) > 0, _sum(A(j) * B(j)) > 0)),
    sums.last_term,
)

_test = symbol("test", Bool)
branches = law_of("branches", [_test, a, b], If(_test, a, b) == b + If(_test, 1, 0) * (a - b))
half_power = law_of(
    "half_power",
    [a],
    Implies(a >= 0, a ** Fraction(1, 2) == sqrt(a)),
    real_power,
    exp_halved(log(a)),
)
below_exp = law_of(
    "below_exp",
    [a, n],
    Implies(And(a >= 0, n >= 0), a**n <= exp(n * (a - 1))),
    products.power_below_exp(c=a - 1),
)
shift = _by_induction("shift", n >= 0, _sum(A(j + 1)) == _sum(A(j)) + A(n) - A(0), sums.last_term)

k, m = symbols("k m", Int)
w, x, y, z = symbols("w x y z", Vector)
all_but_one = _by_induction(
    "all_but_one",
    And(n >= 0, k >= 0, ForAll(j.below(n), Implies(j != k, A(j) <= c))),
    _sum(A(j)) <= n * c + If(k < n, A(k) - c, 0),
    sums.last_term,
)
X = symbol("X", Function(Int, Vector))
f, g = symbol("f", Function(Vector, Real)), symbol("g", Function(Vector, Vector))
_mean = Lambda(j, Sum(k.below(m), w(k) * X(k, j)))


@lemma(
    PREFIX + "jensen_at",
    given=[
        objectives.convex(n, f),
        ForAll(k.below(m), w(k) >= 0),
        Sum(k.below(m), w(k)) == 1,
        ForAll(j.below(n), z(j) == _mean(j)),
    ],
    then=f(z) <= Sum(k.below(m), w(k) * f(X(k))),
)
def jensen_at(p: Proof) -> None:
    reads = p.have(
        "f is on n numbers",
        objectives.reads(n, f).unfolded(),
        objectives.convex_reads,
        objectives.reads,
    )
    p.qed(reads(z, _mean), objectives.jensen)


@lemma(
    PREFIX + "stationary",
    given=[objectives.gradient(n, f, g), ForAll(y, f(y) >= f(x))],
    then=ForAll(k.below(n), g(x)(k) == 0),
)
def stationary(p: Proof) -> None:
    p.qed(gradients.stationary, vectors.entry_at_most_norm(x=g(x)))


mu, s = symbols("mu s", Real)


@lemma(
    PREFIX + "shares", given=[ForAll(s > 0, Implies(s <= 1, s * (1 - s) * a <= s * b))], then=a <= b
)
def _shares(p: Proof) -> None:
    each = p.have("the hypothesis", ForAll(s > 0, Implies(s <= 1, s * (1 - s) * a <= s * b)))
    p.qed(each(1), each((a - b) / (2 * a)))


@lemma(
    PREFIX + "growth",
    given=[objectives.strongly_convex(n, f, mu), ForAll(z, f(z) >= f(x))],
    then=mu / 2 * vectors.norm(n, x - y) ** 2 <= f(y) - f(x),
)
def growth(p: Proof) -> None:
    """From a minimum, also where f has no gradient."""
    chords = p.have("the chords", objectives.strongly_convex(n, f, mu))
    least = p.have("the minimum", ForAll(z, f(z) >= f(x)))
    gain, gap = mu / 2 * vectors.norm(n, x - y) ** 2, f(y) - f(x)
    between = s * y + (1 - s) * x
    with p.prove(
        "on the way", ForAll(s > 0, Implies(s <= 1, s * (1 - s) * gain <= s * gap))
    ) as each:
        p.qed(objectives.strongly_convex, chords(y, x, s, between), least(between))
    p.qed(each, _shares(a=gain, b=gap))


@lemma(
    PREFIX + "same_value",
    given=[objectives.reads(n, f), ForAll(j.below(n), x(j) == y(j))],
    then=f(x) == f(y),
)
def same_value(p: Proof) -> None:
    p.qed(p.have("f is on n numbers", objectives.reads(n, f).unfolded(), objectives.reads)(x, y))


L = symbol("L", Real)


@lemma(
    PREFIX + "moduli",
    given=[objectives.strongly_convex(n, f, mu), objectives.smooth(n, f, g, L), n >= 1],
    then=mu <= L,
)
def moduli(p: Proof) -> None:
    """A function curves upwards by no more than it curves at all."""
    apart = x + Lambda(j, exact(Fraction(1)))
    length = Sum(j.below(n), (apart(j) - x(j)) ** 2)
    some = p.have("a distance", length > 0, sums.positive(F=Lambda(j, (apart(j) - x(j)) ** 2)))
    p.qed(
        objectives.smooth_gradient,
        gradients.strongly_above_tangent(y=apart),
        descent.quadratic_bounds(y=apart),
        vectors.norm,
        some,
    )
