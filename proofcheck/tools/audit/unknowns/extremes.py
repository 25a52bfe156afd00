"""The laws of a supremum or an infimum over a set."""

from collections.abc import Collection, Iterator
from itertools import islice

from ...reading.latex.nodes import TRUE, Node, both, conjuncts, number, relation
from ...reading.latex.unknowns import Sort
from . import operators
from .constants import Constants
from .operators import at, is_upper, placed, sort_of
from .terms import factors, product
from .vertices import vertex

MOST_POINTS = 4

_DUAL = {"1": "∞", "2": "2", "∞": "1"}


def range_of(extreme: Node) -> str:
    return extreme.text.partition(" ")[2]


def bounds(extreme: Node, constants: Constants) -> Iterator[tuple[str, Node]]:
    """Constants come out, and a supremum of a sum is at most the sum of the suprema."""
    operand = extreme.args[0]
    parts = list(factors(operand))
    outer = [e for e in parts if constants.is_positive(e) and constants.holds(e, extreme)]
    if outer and (inner := [each for each in parts if each not in outer]):
        yield "=", product([*outer, at(extreme, product(inner))])
    elif operand.op in ("+", "-") and constants.holds(operand.args[1], extreme):
        yield "=", operand.but(args=(at(extreme, operand.args[0]), operand.args[1]))
    elif operand.op == "+":
        sign = (
            "="
            if constants.holds(operand.args[0], extreme)
            else "<="
            if is_upper(extreme)
            else ">="
        )
        first = operand.args[0] if sign == "=" else at(extreme, operand.args[0])
        yield sign, operand.but(args=(first, at(extreme, operand.args[1])))
    elif operand.op == "neg":
        yield "=", Node("neg", (at(operators.opposite(extreme), operand.args[0]),))
    elif dual := _over_ball(extreme, constants):
        yield "=", dual


def _over_ball(extreme: Node, constants: Constants) -> Node | None:
    """The most of an inner product. The ball is not empty, as the supremum is finite."""
    w, ball, operand = operators.variable(extreme), operators.where(extreme), extreme.args[0]
    if not (w and ball and is_upper(extreme) and ball.text == "<=" and operand.op == "inner"):
        return None
    (norm, radius), others = ball.args, [each for each in operand.args if each != w]
    if norm.op != "norm" or norm.args != (w,) or norm.text not in _DUAL or len(others) != 1:
        return None
    is_fixed = all(constants.holds(each, extreme) for each in (radius, *others))
    return product([radius, Node("norm", tuple(others), _DUAL[norm.text])]) if is_fixed else None


def at_points(
    extreme: Node, goal: Node, constants: Constants, ranges: Collection[str]
) -> Iterator[tuple[Node, Node]]:
    """It bounds its operand at each point that meets its condition. In a mean, none is random."""
    sign, operand = ">=" if is_upper(extreme) else "<=", extreme.args[0]
    if range_of(extreme) in ranges:
        yield TRUE, relation(extreme, sign, operand)
    x, condition = operators.variable(extreme), constants.where(extreme)
    if not (x and condition):
        return
    parts = [*operand.walk(), *condition.walk()]
    if any(each.op == "symbol" and constants.hides(each, x) for each in parts):
        return
    inner = [operators.frame_letters(each) for each in parts if each.op == "unknown"]
    means = [e for e in map(operators.as_mean, parts) if sort_of(e) == Sort.EXPECTATION]
    points = dict.fromkeys(_points(goal, extreme, x), TRUE)
    if found := vertex(extreme, x, constants):
        points = {found[1]: relation(found[0], "!=", 0)} | points
    held = (e for e in points if all(constants.holds(e, m) for m in means))
    for point in islice(held, MOST_POINTS):
        if not any(each & {x.name.letter, *operators.letters_of(point.free)} for each in inner):
            there = both(points[point], condition.substituted({x.name: point}))
            met = Node("and", tuple(conjuncts(there)))
            yield met, relation(extreme, sign, operand.substituted({x.name: point}))


def _points(goal: Node, extreme: Node, x: Node) -> Iterator[Node]:
    """The arguments and symbols of its shape that the goal has elsewhere."""
    rest = operators.replaced(goal, extreme, number(0))
    parts = [each for each, _ in placed(rest)]
    parts += [e for each in parts if each.op == "unknown" for e in each.args[0].walk()]
    heads = [each.args[0] for each in parts if each.op in ("apply", "gradient")]
    arguments = [e for each in parts if each.op == "apply" for e in each.args[1:]]
    symbols = [each for each in parts if each.op == "symbol" and each not in heads]
    for each in dict.fromkeys([*arguments, *symbols]):
        is_alike = (each.rows, each.columns) == (x.rows, x.columns) and not each.is_whole
        if (
            is_alike
            and {*each.free} <= {*goal.free}
            and not any(e.op == "unknown" for e in each.walk())
        ):
            yield each
