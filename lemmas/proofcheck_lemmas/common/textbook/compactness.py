"""Cited theorems on compact sets."""

from proofcheck.authoring import *

from ..topology import Compact, ContinuousOn, U, eps, f, m, tau, x, z
from ..vectors import distance

RUDIN = "W. Rudin, Principles of Mathematical Analysis"

G, j, q = symbols("G j q", Int)
T, rho = symbols("T rho", Real)
lo, hi = symbols("lo hi", Vector)
v = symbol("v", Function(Int, Int, Real))

box_compact = cited(
    "textbook.box_compact",
    "A closed box is compact",
    given=[ForAll(x, Iff(U(x), ForAll(q.below(m), x(q).between(lo(q), hi(q)))))],
    then=Compact(m, U),
    reference=f"{RUDIN}: the Heine-Borel theorem",
)

heine_cantor = cited(
    "textbook.heine_cantor",
    "A continuous function on a compact set is uniformly continuous",
    given=[Compact(m, U), ContinuousOn(m, U, f), eps > 0],
    then=Exists(
        tau > 0,
        ForAll([x, z], Implies(And(U(x), U(z), distance(x, z) <= tau), abs(f(x) - f(z)) <= eps)),
    ),
    reference=f"{RUDIN}: the Heine-Cantor theorem",
)

bounded = cited(
    "textbook.bounded",
    "A continuous function on a compact set is bounded",
    given=[Compact(m, U), ContinuousOn(m, U, f)],
    then=Exists(T > 0, ForAll(x, Implies(U(x), abs(f(x)) <= T))),
    reference=f"{RUDIN}: the boundedness theorem",
)

finite_net = cited(
    "textbook.finite_net",
    "A non-empty compact set has a finite net",
    given=[Compact(m, U), Exists(x, U(x)), rho > 0],
    then=Exists(
        [G, v],
        And(
            G >= 1,
            ForAll(j.below(G), U(v(j))),
            ForAll(x, Implies(U(x), Exists(j.below(G), distance(x, v(j)) <= rho))),
        ),
    ),
    reference=f"{RUDIN}: a cover of a compact set by open balls has a finite subcover",
)
