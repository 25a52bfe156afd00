"""Lebesgue measure on R^m, as relations. A set is a predicate of vectors.

A vector has a coordinate for every integer, so each relation also asserts that its set or function
reads only the coordinates 0 to m - 1. The theorems that describe them are in `textbook`.
"""

from proofcheck.authoring import *

Set = Function(Vector, Bool)
Scalar = Function(Vector, Real)

m, k, q = symbols("m k q", Int)
c, w = symbols("c w", Real)
x, lo, hi = symbols("x lo hi", Vector)
E, F, H, U = symbols("E F H U", Set)
f, g, h = symbols("f g h", Scalar)

Measurable = opaque_predicate(
    "Measurable",
    [m, E],
    meaning="Whether a vector lies in $E$ depends only on its first $m$ coordinates, counted from "
    "0, and $E$ is Lebesgue measurable as a set of such tuples. If $m$ is not positive, the space "
    "is a single point, of measure 1.",
    notation=Notation("measurable_$(m)($E)", r"\mathrm{measurable}_{$m}($E)"),
    phrase="$E is measurable",
    sizes=dict(E=m),
)

MeasurableOn = opaque_predicate(
    "MeasurableOn",
    [m, U, f],
    meaning="The set $U$ is measurable in dimension $m$. On $U$, the function $f$ depends only on "
    "the first $m$ coordinates, and is Lebesgue measurable. Nothing is said of $f$ outside $U$.",
    notation=Notation("measurable_$(m)($f on $U)", r"\mathrm{measurable}_{$m}($f \mid $U)"),
    phrase="$f is measurable on $U",
    sizes=dict(U=m, f=m),
)

HasMeasure = opaque_predicate(
    "HasMeasure",
    [m, E, c],
    meaning="The set $E$ has the Lebesgue measure $c$ in dimension $m$. It is measurable, so it "
    "depends only on the first $m$ coordinates, and its measure is finite.",
    notation=Notation("(μ_$(m)($E) = $c)", r"(\mu_{$m}($E) = $c)"),
    sizes=dict(E=m),
)

measure_at_most = define(
    "measure_at_most",
    [m, E, c],
    Exists(w, And(HasMeasure(m, E, w), w <= c)),
    meaning="The set $E$ has a Lebesgue measure of at most $c$ in dimension $m$.",
    notation=Notation("(μ_$(m)($E) ≤ $c)", r"(\mu_{$m}($E) \le $c)"),
    sizes=dict(E=m),
)

_factor = symbol("F", Vector)

product = define(
    "product",
    [m, _factor],
    lambda product: If(m <= 0, 1, product(m - 1, _factor) * _factor(m - 1)),
    notation=Notation("Π", r"\prod", operator=True),
    meaning="The product of the first $m$ values of $F$.",
)


def Product(over: Expr, factor: Expr) -> Expr:
    """The product over a range such as `q.below(m)`. Citing `product` splits off a factor."""
    return big_operator(product, over, factor)


def subset(smaller: Expr, larger: Expr) -> Expr:
    return ForAll(x, Implies(smaller(x), larger(x)))
