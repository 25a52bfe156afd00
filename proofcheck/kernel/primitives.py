"""The built-in constants, with their sorts, and builders for formulas."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from .terms import (
    BOOL,
    INT,
    REAL,
    App,
    Arrow,
    Bound,
    Constant,
    KernelError,
    Number,
    Sort,
    Term,
    Var,
    apply,
    arrow,
    bind,
    substitute,
    subterms,
)

RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
BINDERS = ("forall", "exists", "choose")

_RESULTS: dict[tuple[str, tuple[Sort, ...]], Sort] = {
    ("true", ()): BOOL,
    ("not", (BOOL,)): BOOL,
    **{(name, (BOOL, BOOL)): BOOL for name in ("and", "or", "implies", "=")},
    **{(name, (sort, sort)): BOOL for name in RELATIONS for sort in (INT, REAL)},
    **{(name, (sort, sort)): sort for name in "+-*" for sort in (INT, REAL)},
    **{("neg", (sort,)): sort for sort in (INT, REAL)},
    **{("if", (BOOL, sort, sort)): sort for sort in (BOOL, INT, REAL)},
    **{(name, (INT, INT)): INT for name in ("div", "mod")},
    **{(name, (REAL,)): REAL for name in ("exp", "log", "sqrt")},
    ("/", (REAL, REAL)): REAL,
    ("real", (INT,)): REAL,
    ("floor", (REAL,)): INT,
    ("pi", ()): REAL,
}


@dataclass(frozen=True, eq=False)
class Primitive(Constant):
    name: str
    arguments: tuple[Sort, ...]

    def __post_init__(self) -> None:
        match self.arguments:
            case (Arrow(bound, result),) if self.name in BINDERS and result == BOOL:
                result = bound if self.name == "choose" else BOOL
            case _ if (self.name, self.arguments) in _RESULTS:
                result = _RESULTS[self.name, self.arguments]
            case _:
                sorts = ", ".join(map(str, self.arguments))
                raise KernelError(f"'{self.name}' does not apply to ({sorts})")
        self._seal((self.name, self.arguments), arrow(self.arguments, result))


_primitive = cache(Primitive)


def op(name: str, *args: Term) -> Term:
    return apply(_primitive(name, tuple([arg.sort for arg in args])), *args)


def operation(term: Term) -> tuple[str, tuple[Term, ...]]:
    """The name and arguments of a primitive that has all its arguments; otherwise no name."""
    if isinstance(term, App):
        if isinstance(term.head, Primitive) and len(term.args) == len(term.head.arguments):
            return term.head.name, term.args
    elif isinstance(term, Primitive) and not term.arguments:
        return term.name, ()
    return "", ()


def number(value: int | Fraction, sort: Sort) -> Term:
    return Number(Fraction(value), sort)


TRUE = op("true")


def conjunction(formulas: Sequence[Term]) -> Term:
    """Balanced, so that a long list is not a deep term."""
    if len(formulas) <= 1:
        return formulas[0] if formulas else TRUE
    middle = len(formulas) // 2
    return op("and", conjunction(formulas[:middle]), conjunction(formulas[middle:]))


def conjuncts(formula: Term) -> list[Term]:
    name, args = operation(formula)
    if name == "and":
        return conjuncts(args[0]) + conjuncts(args[1])
    return [] if name == "true" else [formula]


def implication(hypotheses: Sequence[Term], conclusion: Term) -> Term:
    for hypothesis in reversed(hypotheses):
        conclusion = op("implies", hypothesis, conclusion)
    return conclusion


def for_all(symbols: Sequence[Var], formula: Term) -> Term:
    last = len(symbols) - 1
    formula = substitute(formula, {e: Bound(last - at, e.sort) for at, e in enumerate(symbols)})
    for symbol in reversed(symbols):
        formula = op("forall", bind(symbol.name, symbol.sort, formula))
    return formula


def closure(formula: Term) -> Term:
    """For all values of its symbols, in the order in which they appear."""
    return for_all([part for part in subterms(formula) if isinstance(part, Var)], formula)


def in_range(index: Term, size: Term) -> Term:
    return op("and", op("<=", number(0, INT), index), op("<", index, size))
