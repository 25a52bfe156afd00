"""Two hardmax heads shift just the columns whose code lies in a window."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import extremes

from ..common import hardmax
from .layers import b, head, scores, unit
from .notation import THEOREMS, Z, c, code, j, k, n, r, sizes, t

b_end = symbol("b'", Real)

largest = define(
    "largest", [Z], Maximum(j.below(n), code(Z, j)), meaning="The largest code.", domain=sizes
)
smallest = define(
    "smallest", [Z], -Maximum(j.below(n), -code(Z, j)), meaning="The smallest code.", domain=sizes
)

own = code(Z, c)


@lemma(
    "deep.head",
    given=[sizes, own != b],
    then=head(r, c) == If(r == 0, If(own > b, largest(Z), smallest(Z)), 0),
)
def head_selects(p: Proof) -> None:
    score, value = scores.T.entries(c), If(own > b, largest(Z), smallest(Z))
    signed = [Lambda(j, code(Z, j)), Lambda(j, -code(Z, j))]
    extreme = ForAll(j.below(n), If(own > b, code(Z, j) <= code(Z, k), code(Z, j) >= code(Z, k)))
    p.obtain(
        "some column has the extreme code",
        [k],
        And(k.below(n), code(Z, k) == value, extreme),
        *[extremes.attained(F=each) for each in signed],
        largest,
        smallest,
        witness=[If(own > b, *[extremes.argmax(n, each) for each in signed])],
    )
    product = p.have(
        "a score is a multiple of a code", ForAll(t, score(t) == code(Z, t) * (own - b))
    )
    ordered = p.have(
        "that column scores most, and only equal codes tie with it",
        ForAll(
            j.below(n),
            And(score(j) <= score(k), Implies(score(j) == score(k), code(Z, j) == code(Z, k))),
        ),
        product(j),
        product(k),
    )
    mean = p.have(
        "hardmax returns its code",
        Sum(t.below(n), code(Z, t) * hardmax.hardmax(n, score, t)) == value,
        hardmax.selects(y=score, F=code(Z)),
        ordered,
    )
    p.qed(mean, head.entries, unit.entries)


difference = head(r, c) - head(r, c).at(b=b_end)
between = Implies(And(b < own, own < b_end), difference == If(r == 0, largest(Z) - smallest(Z), 0))


@lemma(
    "deep.selective_shift",
    "Two heads shift the columns whose code lies between their biases",
    source=THEOREMS,
    given=[sizes, b < b_end],
    then=And(between, Implies(Or(own < b, own > b_end), difference == 0)),
    matrices=[head],
    remark="Only the first row changes. Its weight in a code is 1, so the code changes as much.",
)
def selective_shift(p: Proof) -> None:
    first = p.have(
        "a head returns the largest code above its bias, and the smallest below",
        Expr(head_selects.statement),
        head_selects,
    )
    p.qed(first, head_selects(b=b_end))


_WINDOW: Point = {"d": 1, "n": 3, "P": 2, "r": 0, "c": 1, "b": Fraction(1, 2), "b'": 2}

selective_shift.sample(
    edges=[dict(_WINDOW, Z=[row]) for row in ([0, 1, 3], [1, 1, 1], [3, 0, 0], [1, 3, 3])]
)
selective_shift.near_miss(
    "a code equal to a bias counts as outside",
    then=Implies(own <= b, difference == 0),
    at=dict(_WINDOW, Z=[[0, Fraction(1, 2), 3]]),
)
