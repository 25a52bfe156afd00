"""Hardmax: the weight is split equally among the largest of a column's scores."""

from proofcheck.authoring import *
from proofcheck.library import extremes, sums

n, j, k, t = symbols("n j k t", Int)
y, F = symbols("y F", Vector)

is_top = define(
    "top",
    [n, y, t],
    If(y(t) == Maximum(j.below(n), y(j)), 1, 0),
    meaning="It is 1 if entry $t$ is a largest of $n$ numbers, and otherwise 0.",
    notation=Notation("top[$t of $n]($y)", r"\mathrm{top}_{$t}^{$n}($y)"),
    domain=n >= 1,
)
ties = Sum(j.below(n), is_top(n, y, j))


@lemma("hardmax.some_top", given=[n >= 1], then=ties >= 1)
def some_top(p: Proof) -> None:
    counted = sums.term_at_most(F=Lambda(j, is_top(n, y, j)), k=extremes.argmax(n, y))
    p.qed(counted, extremes.attained(F=y), is_top)


hardmax = define(
    "hardmax",
    [n, y, t],
    is_top(n, y, t) / ties,
    meaning="Entry $t$ of the hardmax of $n$ numbers: the largest share the weight equally.",
    notation=Notation("hardmax[$t of $n]($y)", r"\mathrm{hardmax}_{$t}^{$n}($y)"),
    domain=n >= 1,
    because=[some_top],
)


def column_hardmax(scores: Matrix) -> Matrix:
    return scores.mapped(
        Notation("Hardmax($X)", r"\mathrm{Hardmax}($X)"),
        lambda r, c: hardmax(scores.rows, scores.T.entries(c), r),
    )


@lemma(
    "hardmax.simplex",
    given=[n >= 1],
    then=And(ForAll(t.below(n), hardmax(n, y, t) >= 0), Sum(t.below(n), hardmax(n, y, t)) == 1),
)
def simplex(p: Proof) -> None:
    p.have("some entry is largest", ties >= 1, some_top)
    signs = p.have(
        "no weight is negative", ForAll(t.below(n), hardmax(n, y, t) >= 0), hardmax, is_top
    )
    shares = ForAll(t.below(n), hardmax(n, y, t) == is_top(n, y, t) / ties)
    p.qed(signs, summed(p.have("each has its share", shares, hardmax)))


_k_is_largest = ForAll(j.below(n), y(j) <= y(k))


@lemma(
    "hardmax.support",
    given=[k.below(n), t.below(n), y(t) < y(k)],
    then=hardmax(n, y, t) == 0,
)
def support(p: Proof) -> None:
    top = p.have("the entry is not largest", is_top(n, y, t) == 0, is_top, extremes.attained(F=y))
    p.qed(top, hardmax, some_top)


@lemma(
    "hardmax.selects",
    given=[k.below(n), _k_is_largest, ForAll(j.below(n), Implies(y(j) == y(k), F(j) == F(k)))],
    then=Sum(j.below(n), F(j) * hardmax(n, y, j)) == F(k),
)
def selects(p: Proof) -> None:
    """If all largest scores carry the same value, that value is the weighted mean."""
    each = p.have(
        "only that value has weight",
        ForAll(j.below(n), F(j) * hardmax(n, y, j) == F(k) * hardmax(n, y, j)),
        support(t=j),
    )
    p.qed(summed(each), simplex)


@lemma(
    "hardmax.indicator",
    given=[k.below(n), t.below(n), ForAll(j.below(n), Implies(j != k, y(j) < y(k)))],
    then=hardmax(n, y, t) == If(t == k, 1, 0),
)
def indicator(p: Proof) -> None:
    each = p.have(
        "only the leader has weight",
        ForAll(j.below(n), hardmax(n, y, j) == If(j == k, hardmax(n, y, j), 0)),
        support(t=j),
    )
    p.qed(summed(each), each(t), simplex)


@lemma(
    "hardmax.uniform",
    given=[t.below(n), ForAll(j.below(n), y(j) == y(t))],
    then=hardmax(n, y, t) * n == 1,
)
def uniform(p: Proof) -> None:
    each = p.have(
        "equal scores have equal weights",
        ForAll(j.below(n), hardmax(n, y, j) == hardmax(n, y, t)),
        hardmax,
        is_top,
    )
    p.qed(summed(each), simplex)
