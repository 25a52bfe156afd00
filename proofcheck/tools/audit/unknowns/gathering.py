"""A whole side of a step as one operator, so that only the operands are left to compare."""

from collections.abc import Collection

from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, number
from ...reading.latex.unknowns import Sort, letters, unknowns_in
from .constants import Constants
from .operators import as_mean, is_convex, is_linear, keeps_constants, sort_of
from .sets import each_term

BILINEAR = ("*", "inner", "product")


def gathered(
    node: Node, like: Node, constants: Constants, indices: Collection[Name] = ()
) -> Node | None:
    """The operand at which that operator has the node's value."""
    if _has(node, like) and (found := _moved_inside(node, like, constants, indices)):
        return found
    if term := each_term(node, like, constants):
        return term
    is_zero = (node == number(0) or node.op == "zeros") and is_linear(like)
    is_kept = is_zero or (keeps_constants(like) and constants.holds(node, like, indices))
    return node if is_kept else None


def _has(node: Node, like: Node) -> bool:
    return any(like.text in (each.text, as_mean(each).text) for each in unknowns_in(node))


def _moved_inside(
    node: Node, like: Node, constants: Constants, indices: Collection[Name]
) -> Node | None:
    def inner(part: Node, *more: Name) -> Node | None:
        return gathered(part, like, constants, (*indices, *more))

    if node.op == "unknown":
        return (node if node.text == like.text else as_mean(node)).args[0]
    if node.op == "sum" and is_linear(like) and commutes(node, like, constants):
        found = inner(node.args[3], node.name)
        return found and node.but(args=(*node.args[:3], found))
    if is_linear(like) and is_additive(node):
        parts = [found for each in node.args if (found := inner(each))]
        return node.but(args=tuple(parts)) if len(parts) == len(node.args) else None
    if (node.op, node.text, sort_of(like)) == ("function", "exp", Sort.EXTREME):
        found = inner(node.args[0])
        return found and node.but(args=(found,))
    at = next(at for at, each in enumerate(node.args) if _has(each, like))
    if _passes(node, at, like, constants) and constants.holds(node.args[1 - at], like, indices):
        found = inner(node.args[at])
        return found and node.but(args=(*node.args[:at], found, *node.args[at + 1 :]))
    return None


def is_additive(node: Node) -> bool:
    return node.op in ("+", "-", "neg", "transposed") or (node.op, node.text) == ("function", "tr")


def _passes(node: Node, at: int, like: Node, constants: Constants) -> bool:
    """The operator passes out through the operation, whose other side is constant."""
    if node.op in ("-", "/") and at:
        return False
    if is_linear(like):
        return node.op in (*BILINEAR, "/")
    is_scaled = node.op in ("*", "/") and constants.is_positive(node.args[1 - at])
    return keeps_constants(like) and (is_scaled or node.op in ("+", "-"))


def commutes(total: Node, unknown: Node, constants: Constants) -> bool:
    """Of a finite sum."""
    is_new = total.name.letter not in letters(unknown.text)
    return is_new and all(constants.holds(each, unknown, [total.name]) for each in total.args[:3])


def above(node: Node, like: Node, constants: Constants) -> Node | None:
    """An operand at which the operator is at least the node, by Jensen's inequality if need be."""
    is_norm = node.op == "norm" or node.text == "abs"
    may_enter = is_convex(node) and is_linear(like) and (is_norm or keeps_constants(like))
    if may_enter and _has(node, like) and (found := gathered(node.args[0], like, constants)):
        return node.but(args=(found, *node.args[1:]))
    if node.op == "*" and constants.is_positive(scale := node.args[0]) and is_linear(like):
        found = above(node.args[1], like, constants) if constants.holds(scale, like) else None
        if found:
            return node.but(args=(scale, found))
    return gathered(node, like, constants)
