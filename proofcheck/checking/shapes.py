"""Sizes as polynomials, compared exactly by sympy. Their signs are the kernel's job."""

from collections.abc import Iterable

import sympy

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import Number, spine
from proofcheck.language.expressions import Expr
from proofcheck.language.matrices import Matrix


def size_polynomial(size: Expr) -> sympy.Expr:
    term = size.term
    if isinstance(term, Number):
        return sympy.Integer(term.value.numerator)
    name, args = operation(term)
    if name in ("+", "-", "*", "neg"):
        *first, last = [size_polynomial(Expr(arg)) for arg in args]
        if name == "*":
            return sympy.expand(first[0] * last)
        return sympy.Add(*first, last if name == "+" else -last)
    head = spine(term)[0]
    if isinstance(head, Defined) and head.itself is None:
        return size_polynomial(size.unfolded())
    return sympy.Symbol(str(size))


def describe(matrix: Matrix) -> str:
    return f"{matrix.label.text} of shape ({matrix.rows}) x ({matrix.columns})"


def mismatches(matrices: Iterable[Matrix]) -> list[str]:
    """One sentence for each pair of matrices that do not fit, from the inside out."""
    found = [
        f"cannot {each.operation} {describe(each.first)} and {describe(each.second)}: "
        f"{each.first_size} is not {each.second_size}"
        for matrix in matrices
        for part in matrix.walk()
        for each in part.agreements
        if size_polynomial(each.first_size - each.second_size) != 0
    ]
    return list(dict.fromkeys(found))
