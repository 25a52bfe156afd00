"""The determinant of a product, a transpose, a multiple and an inverse."""

from ...reading.latex.nodes import Node, number
from ...reading.latex.unknowns import DETERMINANT
from .operators import at
from .powers import power_of, surely_square
from .terms import factors, product


def split(part: Node, goal: Node) -> Node | None:
    if part.op != "unknown" or part.text != DETERMINANT:
        return None
    matrix = part.args[0]
    if not (matrix.rows and all(e.rows == e.columns for e in matrix.args if e.axes)):
        return None
    if not {e for e in matrix.walk() if e.op == "symbol" and e.axes} <= surely_square(goal):
        return None
    if matrix.op == "identity":
        return number(1)
    if matrix.op in ("product", "transposed"):
        return product(at(part, each) for each in matrix.args)
    if matrix.op in ("*", "/"):
        scale = product(each for each in factors(matrix) if not each.axes)
        array = next(each for each in factors(matrix) if each.axes)
        return product([Node("^", (scale, matrix.rows)), at(part, array)])
    if (power := power_of(matrix)) and power.exponent.denominator == 1:
        return Node("^", (at(part, power.base), number(power.exponent)))
    return None
