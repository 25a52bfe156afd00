"""The laws of an operator norm, and of a norm that is only named."""

from collections.abc import Iterator

from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, number
from ...reading.latex.unknowns import HOLE, UNMARKED, Sort
from .operators import at, sort_of
from .terms import product

_DUAL = rf"\| {HOLE} \|_{{{Name('star').latex()}}}"


def bounds(part: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """The triangle inequality, scaling, and the bound on a product."""
    if part.op == "norm" and part.text == "2" and part.args[0].op == "product":
        for known in [each for each in goal.walk() if sort_of(each) == Sort.NORM][:1]:
            yield "<=", product(_size(known, each) for each in part.args[0].args)
    yield from _by_duality(part, goal)
    if part.op == "^" and part.args[1] == number(2) and (form := _weighted(part.args[0], goal)):
        yield "=", form
    if sort_of(part) not in (Sort.NORM, Sort.OTHER_NORM):
        return
    array, is_operator = part.args[0], sort_of(part) == Sort.NORM
    if is_operator and (frobenius := Node("norm", (array,), "F")) in goal.walk():
        yield "<=", frobenius
    sizes = [_size(part, each) for each in array.args]
    if array.op in ("+", "-"):
        yield "<=", Node("+", tuple(sizes))
    elif array.op in ("neg", "*") or (array.op == "transposed" and is_operator):
        yield "=", product(sizes)
    elif array.op == "product" and is_operator:
        yield "<=", product(sizes)


def _by_duality(part: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """An inner product is at most a norm times its dual."""
    norms = {each.text: each for each in goal.walk() if sort_of(each) == Sort.OTHER_NORM}
    if part.op not in ("inner", "product") or part.axes or not {UNMARKED, _DUAL} <= norms.keys():
        return
    pair = [each.args[0] if each.op == "transposed" else each for each in part.args]
    for one, other in (pair, pair[::-1]):
        if one.rows and other.rows and not one.columns and at(norms[_DUAL], one) in goal.walk():
            bound = product([at(norms[_DUAL], one), at(norms[UNMARKED], other)])
            yield from (("<=", bound), (">=", Node("neg", (bound,))))


def _weighted(norm: Node, goal: Node) -> Node | None:
    """Its square, if its mark is a matrix of the goal."""
    if sort_of(norm) != Sort.OTHER_NORM or (x := norm.args[0]).columns:
        return None
    for each in goal.walk():
        is_square = each.op == "symbol" and not each.args and each.axes == x.axes * 2
        if is_square and norm.text == rf"\| {HOLE} \|_{{{each.name.latex()}}}":
            return Node("inner", (x, Node("product", (each, x), rows=x.rows)))
    return None


def _size(norm: Node, factor: Node) -> Node:
    if len(factor.axes) == len(norm.args[0].axes):
        return at(norm, factor)
    return Node("norm", (factor,), "2") if factor.axes else Node("function", (factor,), "abs")
