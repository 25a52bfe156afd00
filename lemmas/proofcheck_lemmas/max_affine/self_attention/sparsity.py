"""How many entries of the network's matrices are not zero, counted from the entries themselves."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import sums

from ..notation import c, d, i, k, n, q, r
from .network import W_K, W_O, W_Q, W_V, C_in, P_in, Q_in, admissible, scale_dominates, sizes
from .tokens import M, row

ONE = exact(Fraction(1))


def _one_if(test: Expr) -> Expr:
    return If(test, ONE, 0)


def count(weights: Matrix) -> Expr:
    return Sum([c.below(weights.columns), r.below(weights.rows)], _one_if(weights(r, c) != 0))


nonzero_weights = define(
    "Nonzero",
    [],
    Sum(q.below(d), count(P_in) + count(Q_in))
    + count(C_in)
    + count(W_K)
    + count(W_Q)
    + count(W_V)
    + count(W_O),
    meaning="The number of non-zero entries in all matrices of the self-attention network.",
    domain=admissible,
)
most_nonzero = (d * n + n + 3) * M + d + 4 * n + 1


@lemma(
    "sparsity.run_of_columns",
    given=[n >= 0, k >= 0],
    then=Sum(c.below(k), _one_if(c.between(1, n))) <= n,
)
def run_of_columns(p: Proof) -> None:
    run = Sum(c.below(i), _one_if(c.between(1, n)))
    law = p.induct("by induction", ForAll(i >= 0, run == Max(0, Min(i - 1, n))), sums.last_term)
    p.qed(law(k))


def _counted(
    p: Proof, name: str, weights: Matrix, *, places: Expr, in_column: Expr, total: Expr
) -> Known:
    """`places` is at least 1 wherever entry `(r, c)` is not zero; add it down, and then across."""
    nonzero = _one_if(weights(r, c) != 0)
    with p.prove(name, count(weights) <= total) as counted:
        columns = p.have(
            "count each column",
            ForAll(c.below(weights.columns), Sum(r.below(weights.rows), nonzero) <= in_column),
            summed(ForAll(r.below(weights.rows), nonzero <= places)),
            weights,
        )
        p.qed(summed(columns), run_of_columns(k=weights.columns))
    return counted


@lemma(
    "sparsity.nonzero_weights",
    given=[*sizes, scale_dominates],
    then=nonzero_weights <= most_nonzero,
)
def few_nonzero(p: Proof) -> None:
    first, queried = _one_if(c == 0), _one_if(c.between(1, n))
    with p.prove(
        "count a term of the linear layer",
        ForAll(q.below(d), count(P_in) + count(Q_in) <= 1 + n * M),
    ) as terms:
        left = _counted(
            p,
            "its left factor has one entry",
            P_in,
            places=If(r == 0, _one_if(c == q), 0),
            in_column=_one_if(c == q),
            total=ONE,
        )
        right = _counted(p, "its right factor is full", Q_in, places=ONE, in_column=n, total=n * M)
        p.qed(left, right)
    bias = _counted(
        p, "the bias holds an identity", C_in, places=_one_if(r == 1 + c), in_column=ONE, total=M
    )
    keys = _counted(
        p,
        "the key matrix has a corner and a full block",
        W_K,
        places=If(r == 0, first, 1 - first),
        in_column=If(c == 0, ONE, n + 1),
        total=1 + (n + 1) * M,
    )
    queries = _counted(
        p,
        "the query matrix has three entries for each input column",
        W_Q,
        places=queried * (_one_if(r == 0) + _one_if(r == 1) + _one_if(r == 1 + c)),
        in_column=3 * queried,
        total=3 * n,
    )
    values = _counted(
        p,
        "the value matrix has one entry for each token",
        W_V,
        places=If(r == row(c - 1), 1 - first, 0),
        in_column=1 - first,
        total=M,
    )
    output = _counted(
        p, "the output matrix is diagonal", W_O, places=_one_if(r == c), in_column=ONE, total=n
    )
    p.qed(nonzero_weights, summed(terms), bias, keys, queries, values, output)
