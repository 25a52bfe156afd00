"""A transformer block commutes with reordering its tokens."""

from random import Random

from proofcheck.authoring import *

from ..common.equivariance import (
    alone,
    attention_equivariant,
    into,
    permutation,
    psi,
    reordered,
    tokens,
)
from .notation import Tokens, c, d, h, i, j, n, r

H, d_key, d_hid = symbols("H d_key d_hid", Int)  # how many heads, their size, and the hidden width
W_K, W_Q, W_V, W_O = symbols("W_K W_Q W_V W_O", Function(Int, Int, Int, Real))  # for each head
W_1, W_2 = symbols("W_1 W_2", Tokens)
b_1, b_2 = symbols("b_1 b_2", Vector)

of_head = dict(Theta_K=W_K(h), Theta_Q=W_Q(h), Theta_V=W_V(h))
one_head = matrix("Head", d_key, n, lambda r, c: alone.output(r, c).at(**of_head)).named(
    "Head", index=[h], meaning="Head $h$, of size $d_key$.", domain=n >= 1
)
_mixed = matrix(Notation("W_O[h]", "W_{O,h}"), d, d_key, W_O(h)) @ one_head
_together = matrix_sum(h.below(H), _mixed)

attended = (tokens + _together).named(
    "Att", meaning="Attention with $H$ heads, and its skip connection.", domain=n >= 1
)


def _bias(name: str, size: Expr, entries: Expr) -> Matrix:
    return matrix(name, size, 1, Lambda([r, c], entries(r))) @ ones(1, n)


_first = matrix("W_1", d_hid, d, W_1) @ attended
_before = _first + _bias("b_1", d_hid, b_1)
hidden = _before.mapped(
    Notation("max($X, 0)", r"\max($X, 0)"), lambda r, c: Max(_before(r, c), 0)
).named("Hid", meaning="The hidden units.", domain=n >= 1)
_second = matrix("W_2", d, d_hid, W_2) @ hidden
block = (attended + _second + _bias("b_2", d, b_2)).named(
    "Block", meaning="A transformer block.", domain=n >= 1
)


def _moves(stage: Matrix, row: Expr) -> Expr:
    return reordered(stage(row, c)) == stage(row, psi(c))


@lemma(
    "deep.equivariant",
    "A transformer block commutes with reordering the tokens",
    given=[permutation(psi), c.below(n)],
    then=_moves(block, r),
    matrices=[alone.output, block],
)
def equivariant(p: Proof) -> None:
    heads = p.have(
        "each head commutes with it",
        ForAll([h, j.below(d_key)], _moves(one_head, j)),
        attention_equivariant(d_out=d_key, r=j, **of_head),
        one_head.entries,
    )
    mixed = p.have("so does its output", ForAll([i, h], _moves(_mixed, i)), termwise, heads(h))
    together = p.have(
        "and the sum of those",
        ForAll(i, _moves(_together, i)),
        summed(ForAll(h.below(H), _moves(_mixed, i))),
        mixed(i, h),
    )
    layer = p.have(
        "so attention does", ForAll(i, _moves(attended, i)), together(i), attended.entries
    )
    first = p.have("a linear map acts on each token", ForAll(i, _moves(_first, i)), termwise, layer)
    units = p.have("so does a ReLU", ForAll(i, _moves(hidden, i)), first(i), hidden.entries)
    second = p.have("and the second linear map", _moves(_second, r), termwise, units)
    p.qed(layer(r), second, block.entries)


def _shuffled(random: Random) -> Point:
    size = random.randint(1, 3)
    sizes = {name: random.randint(1, 2) for name in ("d", "H", "d_key", "d_hid")}
    return dict(sizes, n=size, psi=random.sample(range(size), size), r=0, c=random.randrange(size))


_ONES: Point = {
    **dict.fromkeys(["d", "H", "d_key", "d_hid"], 1),
    **{name: [[[1]]] for name in ("W_K", "W_Q", "W_V", "W_O")},
    **dict(W_1=[[1]], W_2=[[1]], b_1=[0], b_2=[0], n=2, X=[[0, 1]], psi=[1, 0], r=0, c=0),
}

equivariant.sample(_shuffled, edges=[_ONES])
equivariant.near_miss(
    "a token is repeated", without=permutation(psi), adding=into, at=dict(_ONES, psi=[1, 1])
)
