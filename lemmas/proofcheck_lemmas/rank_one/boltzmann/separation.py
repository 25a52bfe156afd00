"""The second half of Lemma 1: false as worded, and true of vectors that differ as sets."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *
from proofcheck.library import extremes, reals, sums

from ..notation import c, delta, i, j, k, n, r, t
from . import levels
from .average import LEMMA, SEPARATED, a, b, boltz, entry_of, same_entries, spaced, total, u, within
from .levels import SMALL, clear, depth, h, height, rest, shared, top, weight, wide

gap = abs(boltz(a) - boltz(b))
BOUND = log(n) ** 2 * exp(-(2 * r))

# Two weighted means: they share a weight S of moment G, and differ in weights and depths below.
D, mu_a, mu_b, S, G, S_a, S_b, G_a, G_b = symbols("D mu_a mu_b S G S_a S_b G_a G_b", Real)


@lemma(
    "boltzmann.two_means",
    given=[
        delta > 0,
        Or(And(S == 0, G == 0), And(S >= 1, G >= delta * S)),
        And(mu_a * (S + S_a) == G - G_a, S_a >= 1, G_a.between(0, delta * SMALL)),
        And(mu_b * (S + S_b) == G - G_b, S_b.between(0, SMALL), S + S_b > 0),
        G_b.between(delta * S_b, delta * SMALL),
    ],
    then=abs(mu_a - mu_b) * (S + 1) >= 3 * delta / 4,
)
def two_means(p: Proof) -> None:
    alone = p.have(
        "with nothing shared, the first stays near the level and the second below",
        Implies(S == 0, And(mu_a >= -delta * SMALL, mu_b <= -delta)),
    )
    with p.prove(
        "else the level pulls", Implies(S >= 1, (mu_b - mu_a) * (S + 1) >= 3 * delta / 4)
    ) as pulled:
        p.have("the shared entries are high", And(G >= delta, G > 0))
        first = p.have("the first is pulled down", mu_a * (S + 1) <= G)
        p.have("the second is above the level", mu_b > 0)
        second = p.have("and hardly pulled", mu_b * (S + SMALL) >= G - delta * SMALL)
        high = p.have("so it is high", mu_b >= 7 * delta / 8, second, G >= delta * S)
        p.qed(first, second, high)
    p.qed(alone, pulled, Or(S == 0, S >= 1))


@lemma(
    "boltzmann.constants",
    given=[n >= 2, wide, D >= 0, D * S >= 3 * delta / 4, S <= n * exp(2 * r) * exp(-delta)],
    then=D > BOUND,
)
def conclude(p: Proof) -> None:
    logs = p.have(
        "the logarithm is small",
        And(0 < log(n), log(n) < n, log(n) < delta),
        reals.log_sign,
        reals.exp_tangent(log(n)),
    )
    square = p.have("and so is its square", log(n) ** 2 < n * delta, logs, only=True)
    light = p.have("far entries are light", 8 * n * S <= exp(2 * r), levels.far_is_light)
    large = p.have("so the gap is large", D * exp(2 * r) >= 6 * n * delta, light)
    inverse = p.have(
        "invert the exponential",
        exp(2 * r) * exp(-(2 * r)) == 1,
        reals.exp_add(2 * r, -(2 * r)),
        reals.exp_zero,
    )
    p.qed(p.have("compare", D * exp(2 * r) > log(n) ** 2, square, large), inverse)


_LEVEL = [n >= 2, wide, *SEPARATED, k.below(n), a(k) == u, Not(entry_of(u, b)), shared(a, b)]


@lemma("boltzmann.room_below", given=_LEVEL, then=u - delta > -r)
def room_below(p: Proof) -> None:
    one = Fraction(1)

    def count(vector: Expr) -> Expr:
        return Sum(t.below(n), If(vector(t) > u, one, 0))

    equal = levels.shared_sums(f=Lambda(h, one))
    fewer = p.have(
        "not all of the first is above the level",
        count(a) <= n - 1,
        summed(ForAll(t.below(n), If(a(t) > u, one, 0) <= If(t == k, 0, one))),
    )
    every = p.have(
        "count the second",
        Implies(ForAll(t.below(n), b(t) > u), count(b) == n),
        summed(ForAll(t.below(n), If(b(t) > u, one, 0) == 1)),
    )
    p.obtain("so not all of it is", [c], And(c.below(n), b(c) <= u), equal, fewer, every)
    p.qed(entry_of, spaced, within)


@lemma("boltzmann.gap_at_a_level", given=_LEVEL, then=gap > BOUND)
def gap_at_a_level(p: Proof) -> None:
    p.have("the spacing is wide", And(delta >= 3, log(n) > 0), levels.far_is_light, reals.log_sign)
    both = p.have("no entry is near the level", And(clear(a), clear(b)), clear, spaced)
    common = p.have(
        "the parts above it agree",
        And(top(a) == top(b), height(a) == height(b)),
        levels.shared_sums(f=Lambda(h, weight(h))),
        levels.shared_sums(f=Lambda(h, (h - u) * weight(h))),
        top,
        height,
    )
    p.have(
        "the first has the level itself",
        rest(a) >= 1,
        sums.term_at_most(F=Lambda(t, If(a(t) > u, 0, weight(a(t))))),
        reals.exp_zero,
        rest,
    )
    p.have("the second has some weight", top(b) + rest(b) > 0, levels.balance(a=b))
    means = two_means(
        mu_a=boltz(a) - u,
        mu_b=boltz(b) - u,
        S=top(a),
        G=height(a),
        S_a=rest(a),
        S_b=rest(b),
        G_a=depth(a),
        G_b=depth(b),
    )
    pulled = p.have(
        "compare the two means",
        gap * (top(a) + 1) >= 3 * delta / 4,
        means,
        both,
        common,
        levels.balance,
        levels.balance(a=b),
        levels.above,
        levels.shallow,
        levels.shallow(a=b),
        levels.light,
    )
    each = p.have(
        "no entry is far above the level",
        ForAll(t.below(n), exp(-u) * exp(a(t)) <= exp(2 * r) * exp(-delta)),
        room_below,
        within,
        reals.exp_add(-u, a(t)),
        reals.exp_add(2 * r, -delta),
        reals.exp_monotone(-u + a(t), 2 * r + -delta),
    )
    summed_up = p.have(
        "sum the weights", exp(-u) * total <= n * exp(2 * r) * exp(-delta), summed(each)
    )
    weighed = p.have(
        "so they are bounded", top(a) + 1 <= n * exp(2 * r) * exp(-delta), summed_up, levels.balance
    )
    p.qed(pulled, weighed, conclude(D=gap, S=top(a) + 1))


@lemma("boltzmann.symmetric", given=[spaced(a, b, delta)], then=spaced(b, a, delta))
def symmetric(p: Proof) -> None:
    p.qed(spaced)


@lemma(
    "boltzmann.separation",
    "Vectors that differ as sets have different Boltzmann values",
    source=Source("Lemma 1"),
    remark="The paper's lemma, with the vectors required to differ as sets, not only as vectors.",
    given=[n >= 2, wide, *SEPARATED, Not(same_entries(a, b))],
    then=gap > BOUND,
)
def separation(p: Proof) -> None:
    def unshared(own: Expr, other: Expr) -> Expr:
        return Lambda(t, If(entry_of(own(t), other), -r, own(t)))

    def largest(entries: Expr, at: Expr) -> Expr:
        return And(at.below(n), ForAll(t.below(n), entries(t) <= entries(at)))

    def leads(own: Expr, other: Expr, at: Expr) -> Expr:
        return And(at.below(n), Not(entry_of(own(at), other)), shared(own, other).at(u=own(at)))

    lists = unshared(a, b), unshared(b, a)
    p.obtain(
        "in each vector take a largest entry that the other lacks, if there is one",
        [i, j],
        And(largest(lists[0], i), largest(lists[1], j)),
        *[extremes.attained(F=each) for each in lists],
        witness=[extremes.argmax(n, each) for each in lists],
    )
    level = p.have(
        "all entries above the larger of the two are shared",
        Or(leads(a, b, i), leads(b, a, j)),
        same_entries,
        shared,
        within,
    )
    pulled = p.have(
        "that entry moves its vector's mean more than all lower entries move the other's",
        Implies(Or(leads(a, b, i), leads(b, a, j)), gap > BOUND),
        gap_at_a_level(k=i, u=a(i)),
        gap_at_a_level(a=b, b=a, k=j, u=b(j)),
        symmetric,
    )
    p.qed(level, pulled)


def _on_a_grid(random: Random) -> Point:
    size, step = random.randint(2, 4), random.randint(6, 9)
    first, second = (random.sample(range(-2 * step, 3 * step, step), size) for _ in range(2))
    return dict(n=size, r=2 * step + 1, delta=step - Fraction(1, 10), a=first, b=second)


_SWAPPED: Point = dict(n=2, r=6, delta=Fraction(9, 2), a=[0, 5], b=[5, 0])
_LOWEST: Point = dict(_SWAPPED, b=[-5, 5])

separation.sample(_on_a_grid, edges=[_LOWEST, dict(_SWAPPED, b=[0, -5])])
separation.near_miss(
    "a bound that ignores $r$",
    then=gap > log(n) ** 2 * exp(-delta),
    at=dict(_LOWEST, r=11, a=[-5, 10], b=[-10, 10]),
)
separation.near_miss(
    "entries that may be close",
    without=wide,
    at=dict(n=2, r=2, delta=Fraction(1, 1000), a=[0, 1], b=[Fraction(1, 100), 1]),
)

as_worded = false_claim(
    "boltzmann.separation_as_worded",
    "Unequal vectors have different Boltzmann values",
    source=LEMMA,
    remark="The operator ignores the order of the entries, so it cannot tell a vector from a "
    "reordering of it. The slip is one of wording: the paper applies the lemma only to vectors "
    "that differ as sets, and it stands.",
    given=[n >= 2, delta > 2 * log(n) + 3, *SEPARATED, Exists(t.below(n), a(t) != b(t))],
    then=gap > BOUND,
    at=_SWAPPED,
    instead=[separation],
    short_proof="A vector and a reordering of it have the same value. The slip is one of wording.",
)
