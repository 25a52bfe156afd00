"""Formulas that have a shorter way of being written."""

from proofcheck.kernel.primitives import RELATIONS, number, op, operation
from proofcheck.kernel.terms import BOOL, INT, REAL, Arrow, Term, Var

SET = Arrow(Arrow(INT, REAL), BOOL)  # a property of vectors

_MIRRORED = {">": "<", ">=": "<="}


def chain(formula: Term) -> tuple[Term, Term] | None:
    """`a < b` and `b <= c`, if the formula can be written `a < b <= c`."""
    name, args = operation(formula)
    if name != "and":
        return None
    left, right = args
    relation, sides = operation(left)
    if relation in _MIRRORED:
        left = op(_MIRRORED[relation], *reversed(sides))
    (first, lower), (second, upper) = operation(left), operation(right)
    return (left, right) if {first, second} <= {"<", "<="} and lower[1] == upper[0] else None


def in_brackets(formula: Term, first_index: int) -> tuple[Term, ...] | None:
    """`j` and `N`, if the formula says that `j` is among the first `N` indices."""
    if (links := chain(formula)) is None:
        return None
    (first, lower), (second, upper) = map(operation, links)
    is_range = (first, second) == ("<=", "<=" if first_index else "<")
    return upper if is_range and lower[0] == number(first_index, INT) else None


def bounds(guard: Term, symbol: Var) -> bool:
    """Whether the guard reads as "for all `symbol` in this range"."""
    links = chain(guard) or (guard,)
    name, sides = operation(links[-1])
    if name not in RELATIONS[2:] or sides[0] != symbol:
        return False
    limits = [sides[1], *[operation(link)[1][0] for link in links[:-1]]]
    return all(symbol not in limit.free for limit in limits)
