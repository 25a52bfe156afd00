"""Compact sets and continuous functions. A set is its membership test; R^m is a point if m <= 0."""

from proofcheck.authoring import *

from .vectors import distance

m = symbol("m", Int)
eps, tau = symbols("eps tau", Real)
x, z = symbols("x z", Vector)
U = symbol("U", Function(Vector, Bool))
f = symbol("f", Function(Vector, Real))

Compact = opaque_predicate(
    "Compact",
    [m, U],
    meaning="Membership of $U$ depends only on the first $m$ coordinates, and $U$ is compact in "
    "the Euclidean space of these coordinates, which is a single point if there are none.",
    notation=Notation("Compact[$m]($U)", r"\mathrm{Compact}_{$m}($U)"),
)

_close_by = ForAll(z, Implies(And(U(z), distance(z, x) <= tau), abs(f(z) - f(x)) <= eps))

ContinuousOn = define(
    "ContinuousOn",
    [m, U, f],
    ForAll(x, Implies(U(x), ForAll(eps > 0, Exists(tau > 0, _close_by)))),
    meaning="The function $f$ is continuous on $U$. It follows that, on $U$, it depends only on "
    "the first $m$ coordinates.",
    notation=Notation("Continuous[$m]($f on $U)", r"\mathrm{Continuous}_{$m}($f \mid $U)"),
)
