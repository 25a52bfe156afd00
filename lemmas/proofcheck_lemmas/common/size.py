"""The size of a network, from its weight matrices and biases as they are built."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from proofcheck.authoring import *

c, n, q = symbols("c n q", Int)
a, b = symbols("a b", Real)
F = symbol("F", Vector)

# Unlike Max, it compares nothing, so it has a value where two rounded numbers are equal.
larger = define("larger", [a, b], (a + b + abs(a - b)) / 2, meaning="The larger of two numbers.")
peak = define(
    "peak",
    [n, F],
    lambda peak: If(n <= 0, 0, larger(peak(n - 1, F), F(n - 1))),
    meaning="The largest of $n$ numbers and 0.",
    notation=Notation("peak", r"\operatorname*{peak}", operator=True),
)


def entries(matrices: Sequence[Matrix]) -> Expr:
    return reduce(add, [each.rows * each.columns for each in matrices])


def nonzero_entries(matrices: Sequence[Matrix]) -> Expr:
    counts = [
        Sum([q.below(each.rows), c.below(each.columns)], If(each(q, c) != 0, 1, 0))
        for each in matrices
    ]
    return reduce(add, counts)


def largest_entry(matrices: Sequence[Matrix]) -> Expr:
    """In absolute value."""
    rows = [big_operator(peak, c.below(each.columns), abs(each(q, c))) for each in matrices]
    peaks = [
        big_operator(peak, q.below(each.rows), row)
        for each, row in zip(matrices, rows, strict=True)
    ]
    return reduce(larger, peaks)
