"""The L_p norm, as a relation: it may be infinite. The theorems on it are in `textbook`."""

from proofcheck.authoring import *

from .measure import U, c, f, m

p, t, T = symbols("p t T", Real)

NormAtMost = opaque_predicate(
    "NormAtMost",
    [m, U, p, f, c],
    meaning="The function $f$ has a Lebesgue norm of at most $c$ over $U$, with exponent $p$ and "
    "in dimension $m$. It is measurable on $U$, and that norm is finite. Nothing is said of $f$ "
    "outside $U$. For an exponent below 1 the relation is false.",
    notation=Notation("(‖$f‖_[$p, $U, $m] ≤ $c)", r"(\lVert $f \rVert_{$p}^{$U, $m} \le $c)"),
    sizes=dict(U=m, f=m),
)

clamp = define(
    "clamp",
    [t, T],
    Max(-T, Min(t, T)),
    meaning="The number $t$, cut off above at $T$ and below at its negative.",
    notation=Notation("clamp($t, $T)", r"\mathrm{clamp}($t, $T)"),
    transparent=True,
)
