"""The codes after the sweep, as a recurrence."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *
from proofcheck.library.functions import integer_power

from .notation import THEOREMS, P, Q, delta, i, j, n, power_positive

ell = symbol("ell", Vector)
last = ell(n - 1)

m = define(
    "m",
    [ell, j],
    lambda m: If(j <= 0, ell(0) + Q * (last - ell(0)), ell(j) + Q * (m(ell, j - 1) - ell(j))),
    meaning="What the sweep makes of code $j$, if the codes $ell$ rise.",
)

top = delta * (Q - 1)  # the largest grid code
spaced = ForAll([j.below(n), i.below(j)], ell(i) + delta <= ell(j))
final = m(ell, n - 1)
at_most = delta * Q**n * (Q - 1) - delta * (Q - 1) ** 2


@lemma(
    "deep.sweep",
    "The swept codes rise, above the grid and within known bounds",
    source=THEOREMS,
    given=[n >= 2, Q >= 2, P >= 1, ell(0) >= 0, spaced, last <= top],
    then=And(
        ForAll(j.below(n - 1), m(ell, j) < m(ell, j + 1)),
        ForAll(j.below(n), m(ell, j) > top),
        delta * Q ** (n - 1) * (Q - 1) <= final,
        final <= at_most,
    ),
    remark="Distinct grid codes in rising order satisfy the hypotheses, with $Q$ = $q$. A code "
    "above the grid is in no later window, so each column is shifted once.",
)
def sweep(p: Proof) -> None:
    p.have("the step is positive", delta > 0, delta)
    apart = p.have("the codes are spaced", spaced)
    ranged = p.have(
        "each lies between 0 and the last",
        ForAll(j.below(n), And(0 <= ell(j), ell(j) <= last)),
        apart(j, 0),
        apart(n - 1, j),
    )
    spread = p.have("the first and last differ", ell(0) + delta <= last, apart(n - 1, 0))
    powers = p.have("powers are at least 1", ForAll(j >= 0, Q**j >= 1), power_positive(n=j))
    power = p.have(
        "each is a multiple of the one before",
        ForAll(j >= 0, Q ** (j + 1) == Q**j * Q),
        integer_power(Q, j + 1),
    )
    step = p.have(
        "a step multiplies the distance from a code",
        ForAll(j >= 0, m(ell, j + 1) == Q * m(ell, j) - (Q - 1) * ell(j + 1)),
        m(ell, j + 1),
    )
    below, above = m(ell, j) - last >= top * Q**j, m(ell, j) <= Q * last * Q**j
    first = p.have("the first code", And(below, above).at(j=0), m, integer_power, spread)
    with p.prove(
        "both bounds pass to the next code",
        ForAll(j.below(n - 1), Implies(And(below, above), And(below, above).at(j=j + 1))),
    ) as further:
        facts = step(j), power(j), ranged(j + 1)
        grown = p.have("below", Q * (m(ell, j) - last) >= Q * (top * Q**j))
        held = p.have("above", Q * m(ell, j) <= Q * (Q * last * Q**j))
        p.qed(*facts, grown, held)
    bounds = p.induct(
        "by induction", ForAll(j >= 0, Implies(j < n, And(below, above))), first, further(j)
    )
    with p.prove("each is above the grid", ForAll(j.below(n), m(ell, j) > top)) as high:
        gap = p.have("by a grid's length", top * Q**j >= top, powers(j))
        p.qed(gap, bounds(j), spread)
    with p.prove("so they rise", ForAll(j.below(n - 1), m(ell, j) < m(ell, j + 1))) as rising:
        gap = p.have("the next code is smaller", m(ell, j) - ell(j + 1) > 0, high(j), ranged(j + 1))
        p.qed(step(j), gap)
    with p.prove("the last step gains on the bound", final <= at_most) as upper:
        before = p.have("one step earlier", above.at(j=n - 2), bounds(n - 2))
        scaled = p.have("multiplied", Q * m(ell, n - 2) <= Q * (Q * last * Q ** (n - 2)), before)
        twice = p.have("two more factors", Q**n == Q * Q * Q ** (n - 2), power(n - 2), power(n - 1))
        exact = p.have(
            "in terms of the last code", final <= last * (Q**n - Q + 1), scaled, twice, step(n - 2)
        )
        p.have("its factor is positive", Q**n - Q + 1 > 0, twice, powers(n - 2))
        p.qed(exact, last * (Q**n - Q + 1) <= top * (Q**n - Q + 1))
    p.qed(rising, high, upper, bounds(n - 1), spread)


def _grid_codes(random: Random) -> Point:
    count = random.randint(2, 9)
    chosen = sorted(random.sample(range(count), random.randint(2, min(count, 4))))
    return dict(Q=count, n=len(chosen), P=3, ell=[Fraction(e, 3) for e in chosen])


_ENDS: Point = dict(Q=4, n=2, P=1, ell=[0, 3])

sweep.sample(_grid_codes, edges=[_ENDS, dict(_ENDS, Q=2, ell=[0, 1])])
sweep.near_miss("a strict upper bound", then=final < at_most, at=_ENDS)
sweep.near_miss("a repeated code", without=spaced, at=dict(_ENDS, ell=[1, 1]))
