"""Absolute value, maximum, minimum and powers, as definitions."""

from functools import reduce
from operator import mul

from ..kernel.terms import INT
from ..language.definitions import Notation, define
from ..language.expressions import (
    And,
    Expr,
    If,
    Int,
    Or,
    Real,
    Value,
    as_term,
    exact,
    exp,
    log,
    symbol,
    symbols,
)
from ..numbers import rational

x, y, p = symbols("x y p", Real)
n = symbol("n", Int)

LARGEST_WRITTEN_OUT_POWER = 8


def _piecewise(name: str, arguments: list[Expr], body: Expr, text: str, latex: str) -> Expr:
    notation = Notation(text, latex)
    return define(name, arguments, body, notation=notation, transparent=True, standard=True)


absolute = _piecewise("abs", [x], If(x >= 0, x, -x), "|$x|", r"\lvert $x \rvert")
Max = _piecewise("max", [x, y], If(x >= y, x, y), "max($x, $y)", r"\max($x, $y)")
Min = _piecewise("min", [x, y], If(x <= y, x, y), "min($x, $y)", r"\min($x, $y)")

_TO_THE_N = Notation("$(x)^$(n)", "$(x)^{$n}")

natural_power = define(
    "power",
    [x, n],
    lambda power: If(n <= 0, 1, power(x, n - 1) * x),
    domain=n >= 0,
    notation=_TO_THE_N,
    standard=True,
)

_whole = symbol("x", Int)
integer_power = define(
    "power",
    [_whole, n],
    lambda power: If(n <= 0, 1, power(_whole, n - 1) * _whole),
    sort=Int,
    domain=n >= 0,
    notation=_TO_THE_N,
    standard=True,
)

real_power = define(
    "real_power",
    [x, p],
    If(x > 0, exp(p * log(x)), 0),
    domain=Or(x > 0, And(x == 0, p > 0)),
    notation=Notation("$(x)^$(p)", "$(x)^{$p}"),
    standard=True,
)


def raised(base: Expr, exponent: Value) -> Expr:
    """A product for a small whole exponent, and otherwise the power that suits the sorts."""
    if isinstance(count := rational(exponent), int) and 0 <= count <= LARGEST_WRITTEN_OUT_POWER:
        return reduce(mul, [base] * count) if count else exact(1)
    if as_term(exponent).sort != INT:
        return real_power(base, exponent)
    return (integer_power if base.term.sort == INT else natural_power)(base, exponent)
