"""Sums and products, taken apart and put together."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce

from ...reading.latex.nodes import TRUE, Node, number
from ...reading.latex.operations import shaped

Term = tuple[Fraction, Node]


def terms(node: Node, scale: Fraction = Fraction(1)) -> Iterator[Term]:
    """Those of a sum, each with its numeral."""
    args = node.args
    if node.op in ("+", "-"):
        yield from terms(args[0], scale)
        yield from terms(args[1], scale if node.op == "+" else -scale)
    elif node.op == "neg":
        yield from terms(args[0], -scale)
    elif node.op == "*" and (value := numeral(args[0])) is not None:
        yield from terms(args[1], scale * value)
    elif node.op in ("*", "/") and (value := numeral(args[1])):
        yield from terms(args[0], scale * value if node.op == "*" else scale / value)
    elif node != number(0) and node.op != "zeros":
        yield scale, node


def numeral(node: Node) -> Fraction | None:
    if node.op == "/" and all(each.op == "number" for each in node.args) and node.args[1].value:
        return node.args[0].value / node.args[1].value
    return node.value if node.op == "number" else None


def total(parts: Iterable[Term], like: Node) -> Node:
    scaled = [e if scale == 1 else product([number(scale), e]) for scale, e in parts]
    zero = Node("zeros", rows=like.rows, columns=like.columns) if like.axes else number(0)
    return reduce(lambda a, b: shaped("+", like, a, b), scaled) if scaled else zero


def uncancelled(claim: Node) -> tuple[Node, Node]:
    """Its sides, without the terms that both have."""
    left, right = (list(terms(each)) for each in claim.args)
    for each in list(left):
        if each in right:
            left.remove(each)
            right.remove(each)
    return total(left, claim.args[0]), total(right, claim.args[1])


def summands(claim: Node) -> tuple[Node, Node] | None:
    """If all its terms are multiples of sums over one range: one of these, and a term's claim."""
    sides = [[(scale, [*factors(e)]) for scale, e in terms(side)] for side in uncancelled(claim)]
    sums = [next((e for e in parts if e.op == "sum"), None) for side in sides for _, parts in side]
    like = sums[0] if sums else None
    if not like or like.args[2] != TRUE or like.name in claim.free:
        return None
    if not all(each and (each.name, each.args[:3]) == (like.name, like.args[:3]) for each in sums):
        return None

    def inside(parts: list[Node]) -> Node:
        at, own = next((at, each) for at, each in enumerate(parts) if each.op == "sum")
        return product([*parts[:at], own.args[3], *parts[at + 1 :]])

    left, right = (total(((c, inside(e)) for c, e in side), claim.args[0]) for side in sides)
    return like, claim.but(args=(left, right))


def factors(node: Node) -> Iterator[Node]:
    """At most one is an array."""
    if node.op == "*":
        yield from (e for each in node.args for e in factors(each))
    elif node.op == "/" and node.args[0] != number(1):
        yield from (*factors(node.args[0]), Node("/", (number(1), node.args[1])))
    else:
        yield node


def product(parts: Iterable[Node]) -> Node:
    return reduce(lambda a, b: shaped("*", a if a.axes else b, a, b), parts)


def square(node: Node) -> Node:
    return Node("^", (node, number(2)))
