"""Three theorems on compact sets, proved from the definition by finite subcovers."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from . import finite
from .compact_examples import (
    empty,
    empty_set,
    on_the_line,
    reciprocal,
    reciprocals,
    reciprocals_compact,
)
from .continuity import lipschitz_in_a_coordinate
from .topology import (
    Compact,
    ContinuousOn,
    G,
    U,
    balls_cover,
    centres_inside,
    close_by,
    eps,
    f,
    finite_subcover,
    has_subcovers,
    j,
    m,
    positive_radii,
    radius,
    tau,
    v,
    x,
    z,
)
from .vectors import distance, distance_squared, squared_distance

k = symbol("k", Int)
T, rho = symbols("T rho", Real)
r, y = symbols("r y", Vector)
Q = symbol("Q", Function(Vector, Real, Bool))  # of a centre and a radius

compact, continuous, non_empty = Compact(m, U), ContinuousOn(m, U, f), Exists(x, U(x))


@lemma(
    "vector.two_steps",
    given=[distance(x, y) <= rho, distance(x, z) <= rho],
    then=distance(z, y) <= 2 * rho,
)
def two_steps(p: Proof) -> None:
    both = 2 * squared_distance(x, y) + 2 * squared_distance(x, z)
    squares = p.calc(
        "compare the squares",
        distance(z, y) ** 2,
        ("==", squared_distance(z, y), matched(distance_squared)),
        ("<=", both, termwise, squared_distance),
        ("<=", (2 * rho) ** 2, distance_squared, distance_squared(z=y)),
    )
    p.qed(squares, reals.square_monotone(distance(z, y), 2 * rho))


@lemma("compact.subcover", given=[compact, positive_radii], then=finite_subcover)
def subcover(p: Proof) -> None:
    p.qed(p.have("by definition", Or(Not(compact), has_subcovers), Compact)(radius))


_everywhere = ForAll(x, Implies(U(x), Exists(tau > 0, Q(x, tau))))
_each_ball = ForAll(j.below(G), And(r(j) > 0, Q(v(j), r(j))))
_covered = ForAll(x, Implies(U(x), Exists(j.below(G), distance(x, v(j)) < r(j))))


@lemma(
    "compact.local_property",
    given=[compact, _everywhere],
    then=Exists([G, v, r], And(_each_ball, _covered)),
)
def local_property(p: Proof) -> None:
    """If each point has a ball with the property Q, finitely many such balls cover the set."""
    serves = Implies(U(x), And(tau > 0, Q(x, tau)))
    outside = p.have("outside, any serves", ForAll(x, Or(U(x), Exists(tau, serves))), witness=[1])
    exists = p.have("each point has a radius", ForAll(x, Exists(tau, serves)), outside(x))
    choice = Lambda(x, Choose(tau, serves))
    chosen = ForAll(x, serves.at(tau=radius(x)))
    p.obtain("choose one at each", [radius], chosen, exists, witness=[choice])
    p.obtain("take a finite subcover", [G, v], And(G >= 0, centres_inside, balls_cover), subcover)
    p.qed(witness=[G, v, Lambda(j, radius(v(j)))])


# The function varies little on a ball, even at twice its radius.
_is_steady = Lambda([x, rho], close_by.at(tau=2 * rho))
_steady = _each_ball.at(Q=_is_steady)
_steady_cover = And(_steady, _covered)


@lemma(
    "compact.steady_cover",
    given=[compact, continuous, eps > 0],
    then=Exists([G, v, r], _steady_cover),
)
def steady_cover(p: Proof) -> None:
    given = p.have("the function is continuous", continuous)
    with p.prove("each point has such a ball", _everywhere.at(Q=_is_steady)) as each:
        serves = And(rho > 0, close_by.at(tau=rho))
        p.obtain("take the radius", [rho], serves, given(x, eps), ContinuousOn)
        p.qed(witness=[rho / 2])
    p.qed(each, local_property(Q=_is_steady))


_least = And(tau > 0, ForAll(j.below(G), tau <= r(j)))


@lemma("finite.least_radius", given=[ForAll(j.below(G), r(j) > 0)], then=Exists(tau, _least))
def least_radius(p: Proof) -> None:
    below = finite.sigma <= r(j)
    each = p.have("each is a limit", ForAll(j.below(G), finite.eventually(below)), witness=[r(j)])
    for_all = And(tau > 0, finite.up_to(tau, ForAll(j.below(G), below)))
    rule = finite.for_a_row(n=G, Q=Lambda([j, finite.sigma], below))
    p.qed(p.obtain("one serves all", [tau], for_all, each, rule)(tau), witness=[tau])


def _uniformly(within: Expr) -> Expr:
    close = And(U(x), U(z), distance(x, z) <= within)
    return ForAll([x, z], Implies(close, abs(f(x) - f(z)) <= eps))


@lemma(
    "textbook.heine_cantor",
    "A continuous function on a compact set is uniformly continuous",
    given=[compact, continuous, eps > 0],
    then=Exists(tau > 0, _uniformly(tau)),
)
def heine_cantor(p: Proof) -> None:
    halved = _steady_cover.at(eps=eps / 2)
    p.obtain("cover by balls where it varies little", [G, v, r], halved, steady_cover(eps=eps / 2))
    steady = p.have("even at twice the radius", _steady.at(eps=eps / 2))
    p.obtain("take the least radius", [tau], _least, least_radius)
    with p.prove("near points share a doubled ball", _uniformly(tau)) as uniform:
        p.obtain("take the ball of the first", [k], And(k.below(G), distance(x, v(k)) < r(k)))
        second = p.have(
            "the second is near", distance(z, v(k)) <= 2 * r(k), two_steps(y=v(k), rho=r(k))
        )
        p.qed(second, steady(k, x), steady(k, z))
    p.qed(uniform, witness=[tau])


def _at_most(limit: Expr) -> Expr:
    return ForAll(x, Implies(U(x), abs(f(x)) <= limit))


@lemma(
    "textbook.bounded",
    "A continuous function on a compact set is bounded",
    given=[compact, continuous],
    then=Exists(T > 0, _at_most(T)),
)
def bounded(p: Proof) -> None:
    cover = _steady_cover.at(eps=1)
    p.obtain("cover by balls where it varies by at most 1", [G, v, r], cover, steady_cover(eps=1))
    total = Sum(j.below(G), abs(f(v(j))))
    p.have("add the sizes at the centres", total >= 0, matched(sums.nonnegative))
    with p.prove("one more is a bound", _at_most(total + 1)) as bound:
        p.obtain("take the point's ball", [k], And(k.below(G), distance(x, v(k)) < r(k)))
        p.qed(sums.term_at_most(n=G, F=Lambda(j, abs(f(v(j))))))
    p.qed(bound, witness=[total + 1])


_near = ForAll(x, Implies(U(x), Exists(j.below(G), distance(x, v(j)) <= rho)))
_net = And(G >= 1, centres_inside, _near)


@lemma(
    "textbook.finite_net",
    "A non-empty compact set has a finite net",
    given=[compact, non_empty, rho > 0],
    then=Exists([G, v], _net),
)
def finite_net(p: Proof) -> None:
    same = Lambda(x, rho)
    cover = And(G >= 0, centres_inside, balls_cover.at(delta=same))
    p.obtain("finitely many balls of that radius cover", [G, v], cover, subcover(delta=same))
    p.qed(p.have("there is at least one", _net), witness=[G, v])


_identity = Lambda(x, x(0))
_line = Lambda(x, And())


def _identity_is_continuous(domain: Expr) -> Fact:
    return lipschitz_in_a_coordinate(m=1, U=domain, f=_identity, k=0, L=1)


def _example(p: Proof) -> None:
    zero, identity = reciprocal(0), _identity_is_continuous(reciprocals)
    has_zero = p.have("the set holds 0", reciprocals(zero), witness=[0])
    p.qed(reciprocals_compact, identity, has_zero, witness=[zero])


_SET: Point = dict(m=1, U=reciprocals)
heine_cantor.instance("the identity on 0 and all 1/k", at=dict(_SET, f=_identity, eps=1))(_example)
bounded.instance("the identity on 0 and all 1/k", at=dict(_SET, f=_identity))(_example)
finite_net.instance("the set of 0 and all 1/k", at=dict(_SET, rho=1))(_example)

_JUMP: Point = dict(_SET, f=Lambda(x, If(x(0) > 0, 1, 0)), eps=Fraction(1, 2))


def _jumps_at_zero(p: Proof) -> None:
    serves = And(tau > 0, _uniformly(tau).at(**_JUMP))
    with p.prove("no distance serves", Implies(Exists(tau, serves), Not(And()))) as none:
        uniform = p.obtain("suppose that one does", [tau], serves)
        p.obtain("go nearer to 0", [k], And(k >= 1, 1 / k < tau), witness=[floor(1 / tau) + 1])
        points = reciprocal(k), reciprocal(0)
        inside = [
            p.have("it is in the set", reciprocals(reciprocal(n)), witness=[n]) for n in (k, 0)
        ]
        p.qed(uniform(*points), *inside, on_the_line(x=points[0], z=points[1]))
    p.qed(none, reciprocals_compact)


heine_cantor.near_miss(
    "a function that jumps", without=continuous, at=_JUMP, argument=_jumps_at_zero
)

_LINE: Point = dict(m=1, U=_line, f=_identity)


def _grows_on_the_line(p: Proof) -> None:
    serves = And(T > 0, _at_most(T).at(U=_line, f=_identity))
    with p.prove("no bound serves", Implies(Exists(T, serves), Not(And()))) as none:
        p.qed(p.obtain("suppose that one does", [T], serves)(Lambda(j, T + 1)))
    p.qed(none, _identity_is_continuous(_line))


bounded.near_miss(
    "a set that is not compact", without=compact, at=_LINE, argument=_grows_on_the_line
)


def _has_no_centre(p: Proof) -> None:
    net = _net.at(m=1, U=empty, rho=1)
    with p.prove("no net serves", Implies(Exists([G, v], net), Not(And()))) as none:
        p.obtain("suppose that one does", [G, v], net)
        no_first = Or(G <= 0, Not(centres_inside.at(U=empty)))
        p.qed(p.have("it has no first centre", no_first, witness=[0]))
    p.qed(none, empty_set(m=1))


finite_net.near_miss(
    "the empty set", without=non_empty, at=dict(m=1, U=empty, rho=1), argument=_has_no_centre
)
