"""The laws of an operator norm, and of a norm that is only named."""

from collections.abc import Iterator

from ...reading.latex.nodes import Node
from ...reading.latex.unknowns import Sort
from .operators import at, sort_of
from .terms import product


def bounds(part: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """The triangle inequality, scaling, and the bound on a product."""
    if part.op == "norm" and part.text == "2" and part.args[0].op == "product":
        for known in [each for each in goal.walk() if sort_of(each) == Sort.NORM][:1]:
            yield "<=", product(_size(known, each) for each in part.args[0].args)
    if sort_of(part) not in (Sort.NORM, Sort.OTHER_NORM):
        return
    array, is_operator = part.args[0], sort_of(part) == Sort.NORM
    sizes = [_size(part, each) for each in array.args]
    if array.op in ("+", "-"):
        yield "<=", Node("+", tuple(sizes))
    elif array.op in ("neg", "*") or (array.op == "transposed" and is_operator):
        yield "=", product(sizes)
    elif array.op == "product" and is_operator:
        yield "<=", product(sizes)


def _size(norm: Node, factor: Node) -> Node:
    if len(factor.axes) == len(norm.args[0].axes):
        return at(norm, factor)
    return Node("norm", (factor,), "2") if factor.axes else Node("function", (factor,), "abs")
