r"""What a formula with an \arg\min says of values. "p = arg min" says that p is a minimiser."""

from collections.abc import Iterator
from itertools import product as pairs

from ...reading.latex.nodes import TRUE, Node, conjuncts, number, relation
from ...reading.latex.unknowns import Sort
from . import operators
from .constants import Constants
from .extremes import range_of
from .instances import put_in
from .operators import is_open, is_upper, sort_of
from .renaming import apart
from .terms import factors, product, terms

MOST_SCALES = 4


def is_optimum(node: Node) -> bool:
    return sort_of(node) == Sort.OPTIMUM and is_open(node)


def facts(formula: Node, constants: Constants) -> Iterator[Node]:
    """In place of a hypothesis. There may be many minimisers, so none is equated with another."""
    if not any(sort_of(each) == Sort.OPTIMUM for each in formula.walk()):
        yield formula
    elif formula.op == "forall":
        for each in facts(formula.args[3], constants):
            yield formula.but(args=(*formula.args[:3], each, *formula.args[4:]))
    elif formula.text == "=" and (found := _at_point(formula.args[0], formula.args[1], constants)):
        value, condition, optimum = found
        yield from (relation(value, "=", _value(optimum)), *conjuncts(condition))


def _at_point(one: Node, other: Node, constants: Constants) -> tuple[Node, Node, Node] | None:
    """The objective and its condition at the point that one side is, and the other side."""
    point, optimum = (other, one) if is_optimum(one) else (one, other)
    if not is_optimum(optimum) or any(map(is_optimum, point.walk())):
        return None
    if not (x := operators.variable(optimum)):
        return None
    said = Node("and", (optimum.args[0], operators.where(optimum) or TRUE))
    found = put_in(said, {x.name: x}, {x.name: point}, constants, is_definition=True)
    return (found.args[0], found.args[1], optimum) if found else None


def _value(optimum: Node) -> Node:
    text = optimum.text.removeprefix(r"\arg")
    return optimum.but(text=text, name=Sort.EXTREME.label, rows=None, columns=None)


def reductions(goal: Node, constants: Constants) -> Iterator[tuple[Node, list[Node]]]:
    """Each an operator, and what suffices for the goal if it holds at every point of its range."""
    one, other = goal.args
    if goal.text != "=" or not (is_optimum(one) or is_optimum(other)):
        return
    if is_optimum(one) and is_optimum(other):
        yield from ((_value(one), each) for each in _alike(one, other, constants))
        return
    letters = operators.all_letters(other if is_optimum(one) else one)
    is_free = constants.where(one if is_optimum(one) else other) == TRUE
    one, other = (apart(e, letters, constants) if is_optimum(e) else e for e in goal.args)
    if (found := _at_point(one, other, constants)) and is_free:
        value, _, optimum = found
        if not letters & operators.own_letters(optimum):
            sign = ">=" if is_upper(_value(optimum)) else "<="
            yield _value(optimum), [relation(value, sign, optimum.args[0])]


def _alike(one: Node, other: Node, constants: Constants) -> Iterator[list[Node]]:
    """The objectives differ by a constant and by a factor, whose sign turns a min into a max."""
    x = operators.variable(one)
    if not x or x != operators.variable(other) or range_of(one) != range_of(other):
        return
    base = x.but(name=x.name._replace(marks="'''"))
    sides = (one.args[0], other.args[0])
    moved = [put_in(each, {x.name: x}, {x.name: base}, constants, True) for each in sides]
    gaps = [Node("-", (a, b)) for a, b in zip(sides, moved, strict=True) if b]
    sign = number(1 if is_upper(_value(one)) == is_upper(_value(other)) else -1)
    scales = [(number(1), sign), *pairs(*[list(_scales(e, one, constants)) for e in sides])]
    for a, b in [*dict.fromkeys(scales)][: MOST_SCALES * (len(gaps) == 2)]:
        is_positive = relation(product([sign, a, b]), ">", 0)
        yield [is_positive, relation(product([b, gaps[0]]), "=", product([a, gaps[1]]))]


def _scales(objective: Node, optimum: Node, constants: Constants) -> Iterator[Node]:
    """The constant factor of each term that varies. A square's comes first."""
    found = [(any(f.op == "^" for f in factors(e)), n, e) for n, e in terms(objective)]
    for _, scale, term in sorted(found, key=lambda each: not each[0]):
        if not constants.holds(term, optimum):
            fixed = [each for each in factors(term) if constants.holds(each, optimum)]
            yield product([number(scale), *fixed])
