"""Compact sets and continuous functions. A set is its membership test; R^m is a point if m <= 0."""

from proofcheck.authoring import *

from .vectors import distance

G, j, m, q = symbols("G j m q", Int)
eps, tau = symbols("eps tau", Real)
x, z = symbols("x z", Vector)
v = symbol("v", Function(Int, Int, Real))  # a list of points
U = symbol("U", Function(Vector, Bool))
f, radius = symbols("f delta", Function(Vector, Real))


def agree(first: Expr, second: Expr) -> Expr:
    return ForAll(q.below(m), first(q) == second(q))


reads_m_coordinates = ForAll([x, z], Implies(And(U(x), agree(x, z)), U(z)))
positive_radii = ForAll(x, Implies(U(x), radius(x) > 0))
centres_inside = ForAll(j.below(G), U(v(j)))
balls_cover = ForAll(x, Implies(U(x), Exists(j.below(G), distance(x, v(j)) < radius(v(j)))))
finite_subcover = Exists([G, v], And(G >= 0, centres_inside, balls_cover))
has_subcovers = ForAll(radius, Implies(positive_radii, finite_subcover))

Compact = define(
    "Compact",
    [m, U],
    And(reads_m_coordinates, has_subcovers),
    meaning="Membership of $U$ depends only on the first $m$ coordinates, and $U$ is compact in "
    "the Euclidean space of these coordinates, which is a single point if there are none: if each "
    "of its points has an open ball around it, finitely many of these balls cover it.",
    notation=Notation("Compact[$m]($U)", r"\mathrm{Compact}_{$m}($U)"),
    phrase="$U is compact",
    sizes=dict(U=m),
)

close_by = ForAll(z, Implies(And(U(z), distance(z, x) <= tau), abs(f(z) - f(x)) <= eps))

ContinuousOn = define(
    "ContinuousOn",
    [m, U, f],
    ForAll(x, Implies(U(x), ForAll(eps > 0, Exists(tau > 0, close_by)))),
    meaning="The function $f$ is continuous on $U$. It follows that, on $U$, it depends only on "
    "the first $m$ coordinates.",
    notation=Notation("Continuous[$m]($f on $U)", r"\mathrm{Continuous}_{$m}($f \mid $U)"),
    phrase="$f is continuous on $U",
    sizes=dict(U=m, f=m),
)
