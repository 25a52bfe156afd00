"""Two vectors that share their entries above a level u, which only the first of them has."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import reals, sums

from ..notation import c, delta, k, n, t
from .average import a, b, boltz, cleared, distinct, entry_of, total, u

h = symbol("h", Real)
f = symbol("f", Function(Real, Real))

wide = delta >= 2 * log(n) + 3
SMALL = Fraction(1, 16)


def weight(entry: Expr) -> Expr:
    return exp(entry - u)


def _above(summand: Expr) -> Expr:
    return Sum(t.below(n), If(a(t) > u, summand, 0))


def _below(summand: Expr) -> Expr:
    return Sum(t.below(n), If(a(t) > u, 0, summand))


# Weights are measured against that of the level, and so are heights and depths.
top = define("top", [a], _above(weight(a(t))), meaning="The weight above the level $u$.")
rest = define("rest", [a], _below(weight(a(t))), meaning="The weight at or below the level $u$.")
height = define(
    "height", [a], _above((a(t) - u) * weight(a(t))), meaning="The weighted height above $u$."
)
depth = define(
    "depth", [a], _below((u - a(t)) * weight(a(t))), meaning="The weighted depth below $u$."
)

shared = define(
    "shared",
    [a, b],
    ForAll(
        c.below(n),
        And(Implies(a(c) > u, entry_of(a(c), b)), Implies(b(c) > u, entry_of(b(c), a))),
    ),
    meaning="The vectors $a$ and $b$ have the same entries above the level $u$.",
)

clear = define(
    "clear",
    [a],
    ForAll(t.below(n), Or(a(t) == u, abs(a(t) - u) > delta)),
    meaning="An entry of $a$ is at the level $u$, or more than $delta$ from it.",
)


@lemma(
    "boltzmann.wide",
    given=[n >= 2, wide],
    then=And(delta >= 3, 8 * n * n * exp(-delta) <= 1, n * exp(-delta) <= SMALL),
)
def far_is_light(p: Proof) -> None:
    p.have("the logarithm is positive", log(n) > 0, reals.log_sign)
    cube = p.have(
        "e is at least 2",
        exp(3) >= 8,
        reals.exp_tangent(1),
        reals.exp_add(1, 1),
        reals.exp_add(2, 1),
    )
    split = p.have(
        "split the exponential",
        exp(2 * log(n) + 3) == n * n * exp(3),
        reals.exp_add(log(n), log(n)),
        reals.exp_add(2 * log(n), 3),
    )
    large = p.have("so it is large", exp(delta) >= 8 * n * n, cube, split, reals.exp_monotone)
    inverse = p.have(
        "invert it", exp(delta) * exp(-delta) == 1, reals.exp_add(delta, -delta), reals.exp_zero
    )
    p.qed(p.have("so its inverse is small", 8 * n * n * exp(-delta) <= 1, large, inverse))


@lemma(
    "boltzmann.falling",
    given=[delta >= 1, u - h >= delta],
    then=And(weight(h) <= exp(-delta), (u - h) * weight(h) <= delta * exp(-delta)),
)
def falling(p: Proof) -> None:
    beyond = u - h - delta
    factor = p.have(
        "split the exponential",
        exp(-delta) == weight(h) * exp(beyond),
        reals.exp_add(h - u, beyond),
    )
    tangent = p.have(
        "the exponential lies above its tangent",
        And(exp(beyond) >= 1, u - h <= delta * exp(beyond)),
        reals.exp_tangent(beyond),
    )
    p.qed(factor, tangent)


@lemma(
    "boltzmann.balance",
    given=[n >= 1],
    then=And(
        (boltz(a) - u) * (top(a) + rest(a)) == height(a) - depth(a),
        top(a) + rest(a) == exp(-u) * total,
    ),
)
def balance(p: Proof) -> None:
    moment = Sum(t.below(n), a(t) * exp(a(t)))
    each = p.have(
        "take out the level",
        ForAll(t, weight(a(t)) == exp(-u) * exp(a(t))),
        reals.exp_add(-u, a(t)),
    )
    weights = p.have(
        "add the weights",
        top(a) + rest(a) == exp(-u) * Sum(t.below(n), exp(a(t))),
        termwise,
        each,
        top,
        rest,
    )
    moments = p.have(
        "add the moments",
        height(a) - depth(a) == exp(-u) * (moment - u * total),
        termwise,
        each,
        height,
        depth,
    )
    mean = p.have("clear the denominator", boltz(a) * total == moment, boltz, cleared(y=a))
    p.qed(weights, moments, mean)


@lemma(
    "boltzmann.matched_once",
    given=[distinct(b), Implies(h > u, entry_of(h, b))],
    then=Sum(t.below(n), If(And(b(t) == h, h > u), f(h), 0)) == If(h > u, f(h), 0),
)
def matched_once(p: Proof) -> None:
    matches = Sum(t.below(n), If(And(b(t) == h, h > u), f(h), 0))
    none = p.have("below the level", Implies(h <= u, matches == 0), termwise(t, 0))
    with p.prove("above the level", Implies(h > u, matches == f(h))) as one:
        p.obtain("the match", [k], And(k.below(n), b(k) == h), entry_of)
        p.qed(nonzero_at(k), distinct)
    p.qed(none, one)


@lemma(
    "boltzmann.shared_sums",
    given=[distinct(a), distinct(b), shared(a, b)],
    then=_above(f(a(t))) == _above(f(a(t))).at(a=b),
)
def shared_sums(p: Proof) -> None:
    """Both sides count the pairs of equal entries."""

    def pair(first: Expr, second: Expr) -> Expr:
        return If(And(second == first, first > u), f(first), 0)

    def matches(entry: Expr, other: Expr) -> Expr:
        return Sum(t.below(n), pair(entry, other(t)))

    from_a, from_b = (
        p.have(
            "an entry above the level has one match",
            ForAll(c.below(n), matches(own(c), other) == If(own(c) > u, f(own(c)), 0)),
            matched_once(h=own(c), b=other),
            shared,
        )
        for own, other in ((a, b), (b, a))
    )
    turned = p.have(
        "matching is symmetric",
        ForAll(c.below(n), Sum(t.below(n), pair(a(t), b(c))) == matches(b(c), a)),
        termwise,
    )
    swapped = sums.swap(m=n, H=Lambda([c, t], pair(a(c), b(t))))
    p.qed(summed(from_a), summed(from_b), summed(turned), swapped)


@lemma(
    "boltzmann.above",
    given=[delta >= 0, clear(a)],
    then=Or(And(top(a) == 0, height(a) == 0), And(top(a) >= 1, height(a) >= delta * top(a))),
)
def above(p: Proof) -> None:
    high = p.have("each is high", height(a) >= delta * top(a), termwise, height, top, clear)
    none = ForAll(t.below(n), a(t) <= u)
    empty = p.have(
        "there may be none",
        Implies(none, And(top(a) == 0, height(a) == 0)),
        top,
        height,
        summed(ForAll(t.below(n), If(a(t) > u, weight(a(t)), 0) == 0)),
        summed(ForAll(t.below(n), If(a(t) > u, (a(t) - u) * weight(a(t)), 0) == 0)),
    )
    heavy = p.have(
        "one weighs at least as much as the level",
        ForAll(k.below(n), Implies(a(k) > u, top(a) >= 1)),
        sums.term_at_most(F=Lambda(t, If(a(t) > u, weight(a(t)), 0))),
        reals.exp_tangent(a(k) - u),
        top,
    )
    p.qed(high, empty, heavy)


@lemma("boltzmann.shallow", given=[n >= 2, wide, clear(a)], then=depth(a).between(0, delta * SMALL))
def shallow(p: Proof) -> None:
    light = p.have("far entries are light", And(delta >= 3, n * exp(-delta) <= SMALL), far_is_light)
    deep = If(a(t) > u, 0, (u - a(t)) * weight(a(t)))
    each = p.have(
        "each adds little",
        ForAll(t.below(n), deep <= delta * exp(-delta)),
        falling(h=a(t)),
        light,
        clear,
    )
    p.have("none subtracts", depth(a) >= 0, termwise, depth)
    p.qed(p.have("sum them", depth(a) <= n * (delta * exp(-delta)), summed(each), depth), light)


@lemma(
    "boltzmann.light",
    given=[n >= 2, wide, clear(b), Not(entry_of(u, b))],
    then=And(rest(b).between(0, SMALL), depth(b) >= delta * rest(b)),
)
def light(p: Proof) -> None:
    far = p.have("far entries are light", And(delta >= 3, n * exp(-delta) <= SMALL), far_is_light)
    low = p.have(
        "the others are far below",
        ForAll(t.below(n), Or(b(t) > u, u - b(t) >= delta)),
        clear,
        entry_of,
    )
    each = p.have(
        "each weighs little",
        ForAll(t.below(n), If(b(t) > u, 0, weight(b(t))) <= exp(-delta)),
        falling(h=b(t)),
        far,
        low,
    )
    p.have("none is negative", rest(b) >= 0, termwise, rest)
    deep = p.have("each is deep", depth(b) >= delta * rest(b), termwise, depth, rest, low)
    p.qed(p.have("sum them", rest(b) <= n * exp(-delta), summed(each), rest), far, deep)
