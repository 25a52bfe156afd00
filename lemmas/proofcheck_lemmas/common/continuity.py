"""Some continuous functions."""

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from .measure import E, k, q, subset
from .topology import ContinuousOn, U, eps, f, m, tau, x, z
from .vectors import distance, distance_squared, squared_distance

L = symbol("L", Real)


def _close_by(domain: Expr, radius: Expr) -> Expr:
    return ForAll(z, Implies(And(domain(z), distance(z, x) <= radius), abs(f(z) - f(x)) <= eps))


def _continuous(domain: Expr) -> Expr:
    return ContinuousOn(m, domain, f).unfolded()


@lemma(
    "continuity.restriction",
    given=[ContinuousOn(m, U, f), subset(E, U)],
    then=ContinuousOn(m, E, f),
)
def restriction(p: Proof) -> None:
    whole = p.have("the function is continuous on the whole set", ContinuousOn(m, U, f))
    with p.prove("the same radius serves", _continuous(E)) as part:
        radius = p.obtain(
            "take the radius", [tau], And(tau > 0, _close_by(U, tau)), whole(x, eps), ContinuousOn
        )
        p.qed(radius, witness=[tau])
    p.qed(part, ContinuousOn)


@lemma(
    "vector.coordinate_within_distance", given=[k.below(m)], then=abs(x(k) - z(k)) <= distance(x, z)
)
def coordinate_within_distance(p: Proof) -> None:
    square = p.have(
        "one square is at most their sum",
        (x(k) - z(k)) ** 2 <= squared_distance(x, z),
        squared_distance,
        sums.term_at_most(n=m, F=Lambda(q, (x(q) - z(q)) ** 2)),
    )
    p.qed(square, distance_squared, reals.square_monotone(abs(x(k) - z(k)), distance(x, z)))


@lemma(
    "continuity.lipschitz_in_a_coordinate",
    given=[k.below(m), L > 0, ForAll([x, z], abs(f(z) - f(x)) <= L * abs(z(k) - x(k)))],
    then=ContinuousOn(m, U, f),
)
def lipschitz_in_a_coordinate(p: Proof) -> None:
    with p.prove("the radius is proportional to the accuracy", _continuous(U)) as each:
        close = p.have(
            "near points have near values",
            _close_by(U, eps / L),
            coordinate_within_distance(x=z, z=x),
        )
        p.qed(close, witness=[eps / L])
    p.qed(each, ContinuousOn)
