"""Sizes as polynomials, compared exactly by sympy. Their signs are the kernel's job."""

from collections.abc import Callable, Iterable
from operator import add, mul, neg, sub
from typing import Any

import sympy

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import Number, Term, spine
from proofcheck.language.expressions import Expr
from proofcheck.language.matrices import Matrix

_ARITHMETIC: dict[str, Any] = {"+": add, "-": sub, "*": mul, "neg": neg}


def polynomial(term: Term, atom: Callable[[Term], sympy.Expr]) -> sympy.Expr:
    """`atom` gives each part that is no number, sum or product."""
    if isinstance(term, Number):
        return sympy.Integer(term.value.numerator)
    name, args = operation(term)
    if name not in _ARITHMETIC:
        return atom(term)
    return sympy.expand(_ARITHMETIC[name](*[polynomial(arg, atom) for arg in args]))


def _written_out(term: Term) -> sympy.Expr:
    head = spine(term)[0]
    if isinstance(head, Defined) and head.itself is None:
        return polynomial(Expr(term).unfolded().term, _written_out)
    return sympy.Symbol(str(Expr(term)))


def mismatches(matrices: Iterable[Matrix]) -> list[str]:
    """One sentence for each pair of matrices that do not fit, from the inside out."""
    found = [
        each.complaint
        for matrix in matrices
        for part in matrix.walk()
        for each in part.agreements
        if polynomial((each.first_size - each.second_size).term, _written_out) != 0
    ]
    return list(dict.fromkeys(found))
