"""One definition gives a matrix's shape and its entries."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofcheck import (
    Function,
    Int,
    Real,
    Status,
    blocks,
    identity,
    lemma,
    matrix,
    matrix_sum,
    ones,
    symbol,
    symbols,
    zeros,
)
from proofcheck.checking.numeric.arithmetic import Balls
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.checking.runner import check
from proofcheck.checking.shapes import mismatches
from proofcheck.kernel.terms import KernelError

d, n, q = symbols("d n q", Int)
a, b = symbols("a b", Function(Int, Int, Real))
A, B = matrix("A", d, n, a), matrix("B", n, d + 1, b)


def dense(built, point):
    evaluate = Evaluator(Balls(), {each.term: value for each, value in point})
    rows, columns = evaluate(built.rows.term), evaluate(built.columns.term)
    entries = evaluate(built.entries.term)
    return [[entries(row)(column) for column in range(columns)] for row in range(rows)]


def entries_of(array):
    return lambda row: lambda column: int(array[row, column])


@settings(derandomize=True, database=None, deadline=None, max_examples=15)
@given(st.integers(1, 3), st.integers(1, 3), st.integers(0, 2**32))
def test_entries_agree_with_numpy(height, width, seed):
    random = np.random.default_rng(seed)
    first = random.integers(-9, 9, (height, width))
    second = random.integers(-9, 9, (width, height + 1))
    point = [(d, height), (n, width), (a, entries_of(first)), (b, entries_of(second))]
    block = blocks([[A, zeros(d, 1), A @ B], [identity(n), ones(n, 1), B.scaled(-2)]])
    array = np.block(
        [
            [first, np.zeros((height, 1)), first @ second],
            [np.eye(width), np.ones((width, 1)), -2 * second],
        ]
    )
    for built, expected in [
        (block, array),
        ((A @ B).T + B.T @ A.T, 2 * (first @ second).T),
        (block.named("M") @ block.T @ block, array @ array.T @ array),
        (matrix_sum(q.below(4), A.scaled(q)), 6 * first),
    ]:
        assert mismatches([built]) == []
        assert dense(built, point) == expected.tolist()


@pytest.mark.parametrize("name", ["r", "c", "t", "j"])
def test_no_symbol_is_captured(name):
    own = symbol(name, Int)
    first = matrix("F", 2, 2, lambda row, column: own * row + column)
    array = np.array([[0, 1], [5, 6]])
    assert (
        dense((first @ first.T).named("G") @ first, [(own, 5)])
        == (array @ array.T @ array).tolist()
    )


def test_a_matrix_built_inside_an_entry_keeps_the_outer_indices():
    nested = matrix("N", 2, 2, lambda row, column: identity(2).scaled(10 * row + column)(0, 0))
    assert dense(nested, []) == [[0, 1], [10, 11]]


def test_a_sum_of_matrices_needs_one_shape():
    with pytest.raises(KernelError, match="shape varies"):
        matrix_sum(q.below(d), ones(q, 1))


@pytest.mark.parametrize(
    ("built", "operation"),
    [
        (A + B, "add"),
        (blocks([[A, B]]), "put side by side"),
        (blocks([[A], [B]]), "stack"),
        ((blocks([[A, B]]).named("M").T).scaled(2), "put side by side"),
    ],
)
def test_a_mismatch_names_both_blocks_and_their_shapes(built, operation):
    both = "A of shape (d) x (n) and B of shape (n) x (d + 1)"
    assert mismatches([built])[0].startswith(f"cannot {operation} {both}")


def test_sizes_are_compared_as_polynomials():
    assert mismatches([ones(1, (d + 1) * n) @ ones(n + n * d, 1)]) == []
    assert mismatches([ones(1, d * n) @ ones(d + n, 1)]) != []


def test_a_mismatch_fails_its_lemma():
    [result] = check([lemma("product", then=d == d, matrices=[B @ A])(lambda p: p.qed())])
    assert result.status == Status.UNDECIDED
    assert result.outcomes[-1].detail == (
        "cannot multiply B of shape (n) x (d + 1) and A of shape (d) x (n): d + 1 is not d"
    )


@pytest.mark.parametrize(
    ("built", "shapes"),
    [
        (ones(1, 2) @ ones(3, 1), "(1) x (2) and 1 of shape (3) x (1)"),
        ((ones(2, 2) + ones(3, 3)).T.scaled(2), "(2) x (2) and 1 of shape (3) x (3)"),
        (
            blocks([[ones(1, 1), ones(1, 1)], [ones(1, 3)]]),
            "(1) x (1 + 1) and 1 of shape (1) x (3)",
        ),
    ],
)
def test_a_matrix_that_cannot_exist_has_no_name_and_no_entry(built, shapes):
    for use in (lambda: built.named("P"), lambda: built(0, 0)):
        with pytest.raises(KernelError, match=re.escape(shapes)):
            use()
    [result] = check([lemma("fits", then=built.conformable(), matrices=[built])(lambda p: p.qed())])
    assert not result.ok
    assert any(shapes in each.detail for each in result.outcomes)


@pytest.mark.parametrize("other", [matrix("A", n, d, a), matrix("A", d, n, b).T.named("C")])
def test_two_matrices_cannot_share_a_label(other):
    with pytest.raises(KernelError, match="would print alike"):
        A @ other


def test_one_matrix_may_be_written_twice():
    assert mismatches([B + matrix("B", n, 1 + d, b)]) == []
