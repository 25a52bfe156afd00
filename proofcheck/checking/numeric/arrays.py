"""The entries of a matrix in float64, evaluated from its definition, many at once.

Both branches of a conditional are evaluated everywhere, so a function that is given as a value
must accept any index.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import Primitive
from proofcheck.kernel.terms import INT, Bound, Lambda, Number, Term, Var, spine
from proofcheck.language.matrices import Matrix

Value = Any  # a number, an array, or a function of one value
ENTRIES_AT_ONCE = 2**18

_PRIMITIVES: dict[str, Callable[..., Value]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "neg": np.negative},
    **{"=": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal},
    **{">": np.greater, ">=": np.greater_equal, "if": np.where},
    **{"and": np.logical_and, "or": np.logical_or, "not": np.logical_not},
    **{"div": np.floor_divide, "mod": np.mod, "real": np.float64},
    **{"exp": np.exp, "log": np.log, "sqrt": np.sqrt},
}


def dense(matrix: Matrix, values: Mapping[str, Value]) -> NDArray[np.float64]:
    """`values` gives each symbol's value by its name."""
    rows, columns = (int(_value(size.term, values, ())) for size in (matrix.rows, matrix.columns))
    entry = _value(matrix.entries.term, values, ())
    result = np.empty((rows, columns))
    step = max(1, ENTRIES_AT_ONCE // max(1, columns))
    with np.errstate(all="ignore"):
        for start in range(0, rows, step):
            strip = np.arange(start, min(start + step, rows))
            result[start : start + step] = entry(strip[:, None])(np.arange(columns))
    return result


def _value(term: Term, values: Mapping[str, Value], stack: tuple[Value, ...]) -> Value:
    match term:
        case Number():
            return int(term.value) if term.sort == INT else float(term.value)
        case Var():
            return values[term.name]
        case Bound():
            return stack[-1 - term.index]
        case Lambda():
            return lambda argument: _value(term.body, values, (*stack, argument))
        case Primitive():
            return _curried(_PRIMITIVES[term.name], len(term.arguments))
        case Defined():
            return _curried(partial(_defined, term), len(term.parameters))
    head, args = spine(term)
    result = _value(head, values, stack)
    for arg in args:
        result = result(_value(arg, values, stack))
    return result


def _defined(constant: Defined, *args: Value) -> Value:
    if constant is SUM:
        size, summand = args
        return sum(map(summand, range(size)))
    names = [parameter.name for parameter in constant.parameters]
    return _value(constant.body, dict(zip(names, args, strict=True)), ())


def _curried(function: Callable[..., Value], arity: int) -> Value:
    if arity == 0:
        return function()
    return lambda argument: _curried(partial(function, argument), arity - 1)
