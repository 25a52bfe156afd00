"""How far the network is from its target (Theorem 4.1). Nothing here is cited."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import reals

from ...common.vectors import distance, distance_squared, squared_distance
from ..notation import G, R, c, j, k, r, s, v, z
from ..value import hull
from .average import alpha, average, closeness, far_weight, jensen, mean_square, weights
from .closed_form import THEOREM, closed_form, entry, network, targets
from .network import A, f
from .points import TWO_CENTRES, small_network

L, rho, tau, omega, Omega, lo, hi = symbols("L rho tau omega Omega lo hi", Real)

error = abs(A(z, r, c) - f(z, r, c))
deviation = Lambda(j, f(v(j), r, c) - f(z, r, c))
mean_deviation = average(Lambda(j, abs(deviation(j))))
away = Lambda(j, distance(z, v(j)))
near_centre = [k.below(G), away(k) <= rho]


@lemma(
    "self_attention.within_the_values",
    given=[*network, *entry, ForAll(j.below(G), targets(j).between(lo, hi))],
    then=A(z, r, c).between(lo, hi),
)
def within_the_values(p: Proof) -> None:
    softmax_average = Sum(j.below(G), s(closeness, j).at(N=G) * targets(j))
    same = p.have("it is a softmax average", average(targets) == softmax_average, termwise, alpha)
    p.qed(closed_form, same, matched(hull))


@lemma("self_attention.error_is_an_average", given=[*network, *entry], then=error <= mean_deviation)
def error_is_an_average(p: Proof) -> None:
    term, size = alpha(z, j) * deviation(j), alpha(z, j) * abs(deviation(j))
    above = p.have("from above", ForAll(j.below(G), term <= size))
    below = p.have("from below", ForAll(j.below(G), -term <= size))
    p.qed(closed_form, summed(above), summed(below), weights)


tail = exp(-R * (tau**2 - rho**2) / 2)
modulus = ForAll(j.below(G), Implies(away(j) <= tau, abs(deviation(j)) <= omega))
spread = ForAll(j.below(G), abs(deviation(j)) <= Omega)
bound = omega + Omega * (G - 1) * tail


@lemma(
    "self_attention.error_bound",
    "The error of the network",
    source=THEOREM,
    given=[*network, *entry, R > 0, *near_centre, tau >= rho, modulus, spread],
    then=error <= bound,
    short_proof="By [[self_attention.closed_form]], the error is at most the mean deviation of "
    "the target at the centres: $$[sum over the centres, link 1]$$. The centres within $tau$ of "
    "$z$ add at most $omega$ to this. By [[average.far_weight]], any centre $j$ that is further "
    "away has little weight: $$[a far centre has little weight]$$. Centre $k$ is not among those, "
    "and each of them deviates by at most $Omega$.",
)
def error_bound(p: Proof) -> None:
    small = And(abs(deviation(k)) <= omega, abs(deviation(k)) <= Omega)
    p.have("the near centre makes the bounds non-negative", And(omega >= 0, Omega >= 0), small)
    light = ForAll(j.below(G), Implies(away(j) > tau, alpha(z, j) <= tail))
    with p.prove("a far centre has little weight", light) as far:
        behind = closeness(j) - closeness(k) <= -(tau**2 - rho**2) / 2
        squares = distance_squared(x=z, z=v(j)), distance_squared(x=z, z=v(k))
        p.qed(far_weight, p.have("it is behind the near centre", behind, *squares), exp_log)
    most = alpha(z, j) * omega + If(j == k, 0, Omega * tail)
    each = p.have(
        "a near centre deviates little, and a far one weighs little",
        ForAll(j.below(G), alpha(z, j) * abs(deviation(j)) <= most),
        far(j),
    )
    p.calc(
        "sum over the centres",
        error,
        ("<=", mean_deviation, error_is_an_average),
        ("<=", bound, summed(each), weights),
    )


_BETWEEN: Point = dict(TWO_CENTRES, z=[0], k=0, rho=0, tau=Fraction(1, 2), omega=0, Omega=1)

error_bound.sample(
    small_network, edges=[_BETWEEN, dict(_BETWEEN, R=1000), dict(_BETWEEN, G=1, tau=0)]
)
error_bound.near_miss("no term for the far centres", then=error <= omega, at=_BETWEEN)
error_bound.near_miss(
    "twice the exponent",
    then=error <= omega + Omega * (G - 1) * tail**2,
    at=dict(_BETWEEN, R=10, tau=Fraction(99, 100)),
)
error_bound.table(
    "network-error",
    "The network's error beside its bound, as the sharpness $R$ grows. The target $f$ is the "
    "identity on the line, with $G$ centres $v$ and the scale $S$. The input $z$ is within $rho$ "
    "of centre $k$, and the target deviates by $omega$ within $tau$, and by $Omega$ at most.",
    fixed={name: value for name, value in _BETWEEN.items() if name != "R"}
    | dict(tau=Fraction(9, 10)),
    rows=[dict(R=sharpness) for sharpness in (1, 2, 4, 8, 16, 32, 64)],
    columns=[Column(error, "actual"), Column(bound, "bound")],
)

lipschitz = ForAll(j.below(G), abs(deviation(j)) <= L * away(j))
reach = sqrt(rho**2 + 2 * log(G) / R)


@lemma(
    "self_attention.lipschitz_bound",
    "The error for a Lipschitz target",
    source=THEOREM,
    given=[*network, *entry, R > 0, *near_centre, L >= 0, lipschitz],
    then=error <= L * reach,
    defined_because=[reals.log_sign(G)],
)
def lipschitz_bound(p: Proof) -> None:
    squares, square = Lambda(j, squared_distance(z, v(j))), rho**2 + 2 * log(G) / R
    p.have("the root exists", square >= 0, reals.log_sign(G))
    squared = p.calc(
        "the squared mean distance is at most the mean square, which is close to the near centre's",
        average(away) ** 2,
        ("<=", average(Lambda(j, away(j) ** 2)), jensen(w=away)),
        ("==", average(squares), termwise, matched(distance_squared)),
        ("<=", square, mean_square, distance_squared(x=z, z=v(k))),
    )
    p.calc(
        "the error is at most the mean distance, times the constant",
        error,
        ("<=", mean_deviation, error_is_an_average),
        ("<=", L * average(away), termwise),
        ("<=", L * reach, average(away) <= reach, squared),
    )


_AT_A_CENTRE: Point = dict(TWO_CENTRES, z=[0], k=0, rho=0, L=1)

lipschitz_bound.sample(
    small_network, edges=[_AT_A_CENTRE, dict(_AT_A_CENTRE, G=1), dict(_AT_A_CENTRE, R=1000)]
)
lipschitz_bound.near_miss("no term for the sharpness", then=error <= L * rho, at=_AT_A_CENTRE)
