"""The laws of finite sums, each by induction on the number of terms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofcheck.kernel.definitions import SUM
from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import (
    And,
    Expr,
    ForAll,
    Function,
    If,
    Implies,
    Int,
    Lambda,
    Real,
    Sum,
    Vector,
    exp,
    symbol,
    symbols,
)
from proofcheck.language.facts import summed

from .reals import exp_positive

if TYPE_CHECKING:
    from proofcheck.tactics.proof import Proof

__all__ = [
    "blocks",
    "flatten",
    "last_term",
    "nonnegative",
    "positive",
    "split",
    "swap",
    "term_at_most",
]

i, j, k, m, n, t = symbols("i j k m n t", Int)
c = symbol("c", Real)
F, G = symbols("F G", Vector)
H = symbol("H", Function(Int, Int, Real))

last_term = Expr(SUM)  # citing it splits the last term off each sum


def _by_induction(p: Proof, law: Expr) -> None:
    """For a law that also holds of a negative `n`, where a sum is empty."""
    natural = p.induct("by induction", ForAll(t >= 0, law.at(n=t)), last_term)
    p.qed(natural(n), last_term)


_each_at_most = ForAll(j.below(n), F(j) <= G(j))


@lemma("sum.at_most", given=[_each_at_most], then=Sum(j.below(n), F(j)) <= Sum(j.below(n), G(j)))
def at_most(p: Proof) -> None:
    _by_induction(p, Implies(_each_at_most, Expr(at_most.conclusion)))


@lemma(
    "sum.at_least",
    given=[ForAll(j.below(n), F(j) >= G(j))],
    then=Sum(j.below(n), F(j)) >= Sum(j.below(n), G(j)),
)
def at_least(p: Proof) -> None:
    p.qed(at_most(F=G, G=F))


@lemma(
    "sum.equal",
    given=[ForAll(j.below(n), F(j) == G(j))],
    then=Sum(j.below(n), F(j)) == Sum(j.below(n), G(j)),
)
def equal(p: Proof) -> None:
    p.qed(at_most, at_least)


SUMMED = {"<=": at_most, ">=": at_least, "=": equal}


@lemma(
    "sum.add",
    then=Sum(j.below(n), F(j) + G(j)) == Sum(j.below(n), F(j)) + Sum(j.below(n), G(j)),
)
def add(p: Proof) -> None:
    _by_induction(p, Expr(add.conclusion))


@lemma("sum.scale", then=Sum(j.below(n), c * F(j)) == c * Sum(j.below(n), F(j)))
def scale(p: Proof) -> None:
    _by_induction(p, Expr(scale.conclusion))


@lemma("sum.constant", then=Sum(j.below(n), c) == If(n >= 0, n * c, 0))
def constant(p: Proof) -> None:
    _by_induction(p, Expr(constant.conclusion))


@lemma("sum.single", then=Sum(j.below(n), If(j == k, F(j), 0)) == If(k.below(n), F(k), 0))
def single(p: Proof) -> None:
    _by_induction(p, Expr(single.conclusion))


@lemma("sum.of_zeros", given=[ForAll(j.below(n), F(j) == 0)], then=Sum(j.below(n), F(j)) == 0)
def of_zeros(p: Proof) -> None:
    _by_induction(p, Expr(of_zeros.statement))


@lemma(
    "sum.without",
    then=Sum(j.below(n), F(j)) == If(k.below(n), F(k), 0) + Sum(j.below(n), If(j == k, 0, F(j))),
)
def without(p: Proof) -> None:
    _by_induction(p, Expr(without.conclusion))


_nonnegative = ForAll(j.below(n), F(j) >= 0)


@lemma("sum.nonnegative", given=[_nonnegative], then=Sum(j.below(n), F(j)) >= 0)
def nonnegative(p: Proof) -> None:
    p.qed(summed(_nonnegative))


@lemma("sum.of_squares", then=Sum(j.below(n), F(j) ** 2) >= 0)
def of_squares(p: Proof) -> None:
    """A step knows this where it takes the root of such a sum."""
    p.qed(nonnegative(F=Lambda(j, F(j) ** 2)), only=True)


@lemma("sum.term_at_most", given=[_nonnegative, k.below(n)], then=F(k) <= Sum(j.below(n), F(j)))
def term_at_most(p: Proof) -> None:
    p.qed(summed(ForAll(j.below(n), If(j == k, F(j), 0) <= F(j))))


@lemma("sum.positive", given=[ForAll(j.below(n), F(j) > 0), n >= 1], then=Sum(j.below(n), F(j)) > 0)
def positive(p: Proof) -> None:
    p.qed(term_at_most(k=0))


@lemma("sum.of_exponentials", given=[n >= 1], then=Sum(j.below(n), exp(F(j))) > 0)
def of_exponentials(p: Proof) -> None:
    """Every step knows this, as it knows that one exponential is positive."""
    some = p.have("there is a term", n >= 1)
    p.qed(some, positive(F=Lambda(j, exp(F(j)))), exp_positive, only=True)


@lemma(
    "sum.split",
    given=[m >= 0, n >= 0],
    then=Sum(j.below(m + n), F(j)) == Sum(j.below(m), F(j)) + Sum(j.below(n), F(m + j)),
)
def split(p: Proof) -> None:
    _by_induction(p, Expr(split.conclusion))


@lemma(
    "sum.swap",
    then=Sum([i.below(n), j.below(m)], H(i, j)) == Sum([j.below(m), i.below(n)], H(i, j)),
)
def swap(p: Proof) -> None:
    def columns(size: Expr) -> Expr:
        return Sum([j.below(m), i.below(size)], H(i, j))

    def column(size: Expr) -> Expr:
        return Sum(i.below(size), H(i, j))

    empty = p.have(
        "no rows",
        ForAll(t <= 0, columns(t) == 0),
        last_term,
        summed(ForAll(j.below(m), column(t) == 0)),
    )
    one_more = p.have(
        "one more row",
        ForAll(t >= 0, columns(t + 1) == columns(t) + Sum(j.below(m), H(t, j))),
        last_term,
        summed(ForAll(j.below(m), column(t + 1) == column(t) + H(t, j))),
    )
    law = Expr(swap.conclusion).at(n=t)
    natural = p.induct("by induction", ForAll(t >= 0, law), last_term, empty(0), one_more(t))
    p.qed(natural(n), empty(n), last_term)


@lemma(
    "sum.blocks",
    given=[m >= 0, n >= 0],
    then=Sum(t.below(n * m), F(t)) == Sum([i.below(n), j.below(m)], F(i * m + j)),
)
def blocks(p: Proof) -> None:
    law = Expr(blocks.conclusion).at(n=k)
    natural = p.induct("by induction", ForAll(k >= 0, law), last_term, split(m=k * m, n=m))
    p.qed(natural(n))


@lemma(
    "integer.digits",
    then=ForAll([m, i, j.below(m)], And((i * m + j) // m == i, (i * m + j) % m == j)),
)
def digits(p: Proof) -> None:
    p.qed()


@lemma(
    "sum.flatten",
    given=[m >= 1, n >= 0],
    then=Sum(t.below(n * m), H(t // m, t % m)) == Sum([i.below(n), j.below(m)], H(i, j)),
)
def flatten(p: Proof) -> None:
    flat = Lambda(t, H(t // m, t % m))
    rows = p.have(
        "each block is a row",
        ForAll(i.below(n), Sum(j.below(m), flat(i * m + j)) == Sum(j.below(m), H(i, j))),
        summed(ForAll(j.below(m), flat(i * m + j) == H(i, j))),
        digits,
    )
    p.qed(blocks(F=flat), summed(rows))
