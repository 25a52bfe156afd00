"""The Boltzmann operator, the hypotheses of Lemma 1, and its first half."""

from proofcheck.authoring import *

from ...common.attention import softmax
from ..notation import c, delta, n, r, t

LEMMA = Source("Lemma 1", read=True)

a, b, y = symbols("a b y", Vector)
u = symbol("u", Real)

average = Sum(t.below(n), y(t) * softmax(n, a, t))
total = Sum(t.below(n), exp(a(t)))

boltz = define(
    "boltz",
    [a],
    average.at(y=a),
    meaning="The Boltzmann operator: the $n$ entries of $a$, weighted by their own softmax.",
    domain=n >= 1,
)

within = define(
    "within",
    [a, r],
    ForAll(t.below(n), abs(a(t)) < r),
    meaning="Every entry of $a$ is less than $r$ in size.",
)

spaced = define(
    "spaced",
    [a, b, delta],
    ForAll([c.below(n), t.below(n)], Or(a(c) == b(t), abs(a(c) - b(t)) > delta)),
    meaning="An entry of $a$ and an entry of $b$ are equal, or more than $delta$ apart.",
)

distinct = define(
    "distinct",
    [a],
    ForAll([c.below(n), t.below(n)], Implies(c != t, a(c) != a(t))),
    meaning="No entry of $a$ is repeated.",
    notation=Notation("distinct($a)", r"\mathrm{distinct}($a)"),
)

entry_of = define(
    "entry_of",
    [u, a],
    Exists(t.below(n), a(t) == u),
    meaning="The number $u$ is an entry of $a$.",
    notation=Notation("$u ∈ set($a)", r"$u \in \mathrm{set}($a)"),
)

same_entries = define(
    "same_entries",
    [a, b],
    ForAll(c.below(n), And(entry_of(a(c), b), entry_of(b(c), a))),
    meaning="The vectors $a$ and $b$ have the same set of entries.",
    notation=Notation("set($a) = set($b)", r"\mathrm{set}($a) = \mathrm{set}($b)"),
)

# The vectors are (r, delta)-separated, and neither has a repeat.
SEPARATED = [
    *(within(a, r), within(b, r)),
    *(spaced(a, a, delta), spaced(a, b, delta), spaced(b, b, delta)),
    *(distinct(a), distinct(b)),
]


@lemma(
    "boltzmann.cleared",
    given=[n >= 1],
    then=average * total == Sum(t.below(n), y(t) * exp(a(t))),
)
def cleared(p: Proof) -> None:
    each = ForAll(t.below(n), y(t) * softmax(n, a, t) * total == y(t) * exp(a(t)))
    p.qed(summed(each), softmax)


@lemma("boltzmann.average_bounded", given=[n >= 1, within(y, r)], then=abs(average) <= r)
def average_bounded(p: Proof) -> None:
    weighted = Sum(t.below(n), y(t) * exp(a(t)))
    above = summed(ForAll(t.below(n), y(t) * exp(a(t)) <= r * exp(a(t))))
    below = summed(ForAll(t.below(n), y(t) * exp(a(t)) >= -r * exp(a(t))))
    both = p.have("sum the bounds", weighted.between(-r * total, r * total), above, below, within)
    p.qed(both, cleared)


@lemma(
    "boltzmann.bounded",
    "The Boltzmann operator stays within the entries' bound",
    source=LEMMA,
    given=[n >= 1, within(a, r)],
    then=abs(boltz(a)) <= r,
)
def bounded(p: Proof) -> None:
    p.qed(boltz, average_bounded(y=a))


bounded.sample(edges=[dict(n=1, r=1, a=[0]), dict(n=3, r=710, a=[709, -709, 709])])
bounded.near_miss("half the bound", then=abs(boltz(a)) <= r / 2, at=dict(n=2, r=6, a=[0, 5]))
