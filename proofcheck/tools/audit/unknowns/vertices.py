"""Where a quadratic, written as one square and some linear terms, is least or greatest."""

from fractions import Fraction

from ...reading.latex.nodes import Node, number
from ...reading.latex.operations import shaped
from .constants import Constants
from .terms import factors, product, terms, total


def vertex(extreme: Node, x: Node, constants: Constants) -> tuple[Node, Node] | None:
    """The square's factor, and the point. It is only a guess at where to try the operand."""
    squares, slopes = [], []
    for scale, term in terms(extreme.args[0]):
        fixed = [each for each in factors(term) if constants.holds(each, extreme)]
        varied = [each for each in factors(term) if each not in fixed]
        weight = product([number(scale), *fixed])
        if varied[1:]:
            return None
        for each in varied:
            if each.op == "^" and each.args[1] == number(2):
                squares.append((weight, each.args[0]))
            elif slope := _slope(each, x):
                slopes.append((Fraction(1), product([weight, slope])))
            else:
                return None
    if len(squares) != 1 or not slopes:
        return None
    weight, base = squares[0]
    gap = base.args[0] if base.op == "norm" else base
    move = shaped("/", x, total(slopes, x), product([number(2), weight]))
    if gap == x:
        return weight, shaped("neg", x, move)
    return (weight, shaped("-", x, gap.args[1], move)) if _is_shifted(gap, x) else None


def _is_shifted(node: Node, x: Node) -> bool:
    return node.op == "-" and node.args[0] == x


def _slope(term: Node, x: Node) -> Node | None:
    if term == x or _is_shifted(term, x):
        return number(1)
    pair = [each.args[0] if each.op == "transposed" else each for each in term.args]
    for one, other in (pair, pair[::-1]) if term.op in ("inner", "product") else ():
        if (other == x or _is_shifted(other, x)) and one.axes == x.axes and not one.columns:
            return one
    return None
