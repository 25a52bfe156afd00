"""The gradient of a function that a formula defines, by the chain rule. The kernel has none."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from ...reading.latex.claims import Reading
from ...reading.latex.integers import ONE
from ...reading.latex.nodes import OPEN, TRUE, Node, number, relation
from ...reading.latex.operations import shaped, transposed
from ...reading.latex.unknowns import unknowns_in
from .dependence import varying_with
from .facts import Fact, Law


class _NoRule(Exception):
    pass


def with_slopes(reading: Reading, facts: Sequence[Fact]) -> Reading:
    """Of the functions whose gradients it has. Each has the source of its definition."""
    parts = [e for each in (reading.conclusion, *reading.hypotheses) for e in each.walk()]
    if not (wanted := {each.args[0].name for each in parts if each.op == "gradient"}):
        return reading
    found = []
    for each in reading.given:
        with suppress(_NoRule):
            if each.formula.op == "forall" and {*each.formula.free} & wanted:
                slope = _differentiated(each.formula, facts)
                if _left(slope).args[0].name in wanted:
                    found += [Law(e, each.source) for e in _at_points(slope, reading)]
    narrow = reading.narrow and with_slopes(reading.narrow, facts)
    return replace(reading, given=(*reading.given, *found), narrow=narrow)


def _at_points(slope: Node, reading: Reading) -> list[Node]:
    """The prover finds where a gradient is needed, but not where a number's derivative is."""
    body, left = slope.args[3], _left(slope)
    if left.axes or body.op == "forall":
        return [slope]
    formulas = (reading.conclusion, *reading.hypotheses)
    points = (
        each.args[1]
        for formula in formulas
        for each in formula.walk()
        if each.op == "gradient" and each.args[0] == left.args[0]
        if {*each.free} <= {*formula.free} and not unknowns_in(each)
    )
    return [body.substituted({left.args[1].name: each}) for each in dict.fromkeys(points)]


def _left(formula: Node) -> Node:
    return _left(formula.args[3]) if formula.op == "forall" else formula.args[0]


def _differentiated(formula: Node, facts: Sequence[Fact], point: Node | None = None) -> Node:
    """Of f(x) = ... for all x, and perhaps for a range of indices."""
    if formula.op == "forall":
        low, high, where, body, *variable = formula.args
        if variable and (point or (low, high, where) != (OPEN, OPEN, TRUE)):
            raise _NoRule
        slope = _differentiated(body, facts, variable[0] if variable else point)
        return formula.but(args=(low, high, where, slope, *variable))
    if not (point and formula.op == "relation" and formula.text == "=") or point.columns:
        raise _NoRule
    value, body = formula.args
    if point.is_whole or value.op != "apply" or value.args[1:] != (point,) or value.axes:
        raise _NoRule
    if value.args[0].name in body.free or _may_hide(point, body, facts):
        raise _NoRule
    slope = _sum([*_pulled(body, ONE, point)], point)
    return relation(shaped("gradient", point, *value.args), "=", slope)


def _may_hide(point: Node, body: Node, facts: Sequence[Fact]) -> bool:
    """Another name in it may depend on the point, as x_i, g_x and r = A x - b do."""
    tied = varying_with(point.name.letter, facts)
    functions = [each.args[0] for each in body.walk() if each.op == "apply"]
    symbols = [each for each in body.walk() if each.op == "symbol" and each != point]
    return any(
        (each.name.letter in tied and not each.is_whole and each not in functions)
        or each.name.letter[0] in "∂∇"
        or each.name.label == point.name.letter
        or (each.name.letter == point.name.letter and not _is_fixed(each, point))
        for each in symbols
    )


def _is_fixed(other: Node, point: Node) -> bool:
    """As x* and x_t are, beside a vector x."""
    return other.rows == point.rows and other.name.marks in ("", "*")


def _pulled(node: Node, weight: Node, point: Node) -> Iterator[Node]:
    """The terms of the gradient of ⟨weight, node⟩, with the weight held fixed."""
    if node.op == "unknown" or (point.name in node.free and len(node.axes) > 1):
        raise _NoRule
    if node == point:
        yield weight
    elif point.name not in node.free:
        if any(each.op == "unknown" for each in node.walk()):
            raise _NoRule  # its text may have the point
    elif node.op == "sum":
        if node.name in weight.free or any(point.name in each.free for each in node.args[:3]):
            raise _NoRule
        inner = _sum([*_pulled(node.args[3], weight, point)], point)
        yield node.but(args=(*node.args[:3], inner), rows=point.rows, columns=None, is_whole=False)
    else:
        for operand, inner in _weights(node, weight, point):
            yield from _pulled(operand, inner, point)


def _weights(node: Node, weight: Node, point: Node) -> list[tuple[Node, Node]]:
    """Each operand, with the weight that the chain rule passes on to it."""
    first, last = node.args[0], node.args[-1]
    match node.op:
        case "+":
            return [(first, weight), (last, weight)]
        case "-":
            return [(first, weight), (last, _negated(weight))]
        case "neg":
            return [(first, _negated(weight))]
        case "transposed":
            return [(first, _turned(weight))]
        case "inner":
            return [(first, _times(weight, last)), (last, _times(weight, first))]
        case "product":
            return [(first, _times(weight, _turned(last))), (last, _times(_turned(first), weight))]
        case "*":
            return [(first, _share(weight, last)), (last, _share(weight, first))]
        case "/" if point.name not in last.free and not last.axes:
            return [(first, _times(Node("/", (ONE, last)), weight))]
        case "^" if first.op == "norm" and first.text == "2" and last == number(2):
            return [(first.args[0], _times(_times(last, weight), first.args[0]))]
        case "^" if last.op == "number" and last.is_whole and last.value > 1 and not first.axes:
            lower = first if last.value == 2 else Node("^", (first, number(last.value - 1)))
            return [(first, _times(_times(last, weight), lower))]
        case "function" if node.text == "exp" and not node.axes:
            return [(first, _times(weight, node))]
        case "function" if node.text == "log" and _is_positive(first):
            return [(first, Node("/", (weight, first)))]
        case "function" if node.text == "sqrt" and _is_positive(first):
            return [(first, Node("/", (weight, _times(number(2), node))))]
        case "apply" if len(node.args) == 2 and not (node.axes or last.columns):
            return [(last, _times(weight, shaped("gradient", last, *node.args)))]
    raise _NoRule


def _share(weight: Node, other: Node) -> Node:
    """Of one factor, where at least one of the two is a number."""
    return Node("inner", (weight, other)) if other.axes else _times(other, weight)


def _is_positive(node: Node) -> bool:
    if node.op == "+":
        return any(map(_is_positive, node.args)) and all(
            _is_positive(each) or _is_square(each) for each in node.args
        )
    return not node.axes and (node.text == "exp" or (node.op == "number" and node.value > 0))


def _is_square(node: Node) -> bool:
    return node.op == "^" and not node.axes and node.args[1] == number(2)


def _times(left: Node, right: Node) -> Node:
    if ONE in (left, right):
        return right if left == ONE else left
    if left.axes and right.axes:
        return Node("product", (left, right), rows=left.rows, columns=right.columns)
    scalar, other = (right, left) if left.axes else (left, right)
    return shaped("*", other, scalar, other)


def _turned(node: Node) -> Node:
    if not node.axes:
        return node
    if node.op == "product":
        return _times(*map(_turned, node.args[::-1]))
    if node.op == "*":
        return _times(*map(_turned, node.args))
    return node.args[0] if node.op == "transposed" else transposed(node)


def _negated(node: Node) -> Node:
    return shaped("neg", node, node)


def _sum(terms: list[Node], like: Node) -> Node:
    if not terms:
        raise _NoRule
    return reduce(lambda total, each: shaped("+", like, total, each), terms)
