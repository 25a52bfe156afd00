"""The laws of an expectation beyond linearity: Jensen, Cauchy-Schwarz, and means in turn."""

import re
from collections.abc import Iterator

from ...reading.latex.nodes import TRUE, Node, number
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, MEAN, Sort, letters
from . import operators
from .constants import Constants
from .operators import at, compact, is_convex, is_monotone, is_open, sort_of
from .terms import factors, product, square

# A random variable or a filtration, as opposed to an event.
_INFORMATION = re.compile(
    r"(\\mathcal[FGH]|F_|(\\mathbf)?[XYZwxyz]|\\theta|\\xi|\\dots)(?![a-z]).*"
    r"|(\\hat|\\tilde|\\bar|\\mathbf)?[ahipqsuv]_.*"
)
_DRAWN = re.compile(rf"\S+ _ \{{ ([ijk]) \\sim ((?:(?! [ijk] )[^,])+) \}} \[ {HOLE} \]")
_SIZES = (*"nNKdmM", "end")
_SIGN = re.compile(r"\\(?!left|right)[a-z]+|[\w'*+-](?<!_)")


def bounds(linear: Node, goal: Node, constants: Constants) -> Iterator[tuple[str, Node]]:
    """A sum or an integral has only those that need no total weight of 1."""
    yield from _by_jensen(linear, constants)
    yield from _by_cauchy_schwarz(linear, goal)
    if sort_of(linear) == Sort.EXPECTATION:
        values = (
            _expanded(linear, constants),
            _by_tower(linear, constants),
            _in_turn(linear, goal),
            as_sum(linear, goal, constants),
        )
        yield from (("=", each) for each in values if each)


def _expanded(mean: Node, constants: Constants) -> Node | None:
    """The square of a distance from a constant."""
    power = mean.args[0]
    if power.op != "^" or power.args[1] != number(2):
        return None
    base = power.args[0]
    gap = base.args[0] if (base.op, base.text) == ("norm", "2") else base
    if gap.op not in ("+", "-") or not any(constants.holds(e, mean) for e in gap.args):
        return None
    one, other = (square(base.but(args=(e,)) if gap.axes else e) for e in gap.args)
    cross = product([number(2), Node("inner" if gap.axes else "*", gap.args)])
    return at(mean, Node("+", (Node(gap.op, (one, cross)), other)))


def _by_jensen(mean: Node, constants: Constants) -> Iterator[tuple[str, Node]]:
    operand, is_mean = mean.args[0], sort_of(mean) == Sort.EXPECTATION
    if mean.axes or not is_monotone(mean):
        return
    if operand.op == "apply" and is_mean and constants.is_convex(operand.args[0]):
        yield ">=", operand.but(args=(operand.args[0], at(mean, operand.args[1])))
    is_concave = operand.op == "function" and operand.text in ("sqrt", "log")
    is_norm = is_convex(operand) and operand.text in ("abs", "1", "2", "∞", "F")
    is_norm |= sort_of(operand) == Sort.NORM and is_mean
    if is_norm or (is_mean and (is_concave or is_convex(operand))):
        inside, *others = operand.args
        other = operand.but(args=(at(mean, inside), *others), is_whole=False)
        yield "<=" if is_concave else ">=", other


def _by_cauchy_schwarz(mean: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """If the goal has the means of both squares."""
    pair = mean.args[0]
    if mean.axes or pair.op not in ("*", "inner") or not is_monotone(mean):
        return
    sizes = [Node("norm", (each,), "2") if each.axes else each for each in pair.args]
    squares = [at(mean, square(e.args[0] if e.text == "abs" else e)) for e in sizes]
    if {*squares} <= {*goal.walk()}:
        bound = product(Node("function", (each,), "sqrt") for each in squares)
        yield from (("<=", bound), (">=", Node("neg", (bound,))))


def _by_tower(mean: Node, constants: Constants) -> Node | None:
    inner = mean.args[0]
    is_nested = operators.is_total(mean) and has_tower_rule(inner, constants)
    return at(mean, inner.args[0]) if is_nested else None


def has_tower_rule(mean: Node, constants: Constants) -> bool:
    """It is a mean given some random variables, or the past, and not given an event."""
    if sort_of(mean) != Sort.EXPECTATION or not is_open(mean):
        return False
    items, condition = operators.given(mean), operators.condition(mean)
    is_known = not condition or bool(items and all(map(_INFORMATION.fullmatch, items)))
    is_event = letters(condition) & constants.chance.said.events
    return is_known and not is_event and compact(operators.script(mean)) in ("", "_t", "_k")


def _in_turn(outer: Node, goal: Node) -> Node | None:
    """A mean over S of one over z, as the goal's mean over both."""
    inner = outer.args[0]
    if sort_of(inner) != Sort.EXPECTATION or not is_open(inner):
        return None
    scripts = [compact(operators.script(each)).removeprefix("_") for each in (outer, inner)]
    if not all(scripts) or any(map(operators.condition, (outer, inner))):
        return None
    frames = {compact(f"{MEAN}_{a},{b}[{HOLE}]") for a, b in (scripts, scripts[::-1])}
    joint = (e for e in goal.walk() if e.op == "unknown" and compact(e.text) in frames)
    return next((at(each, inner.args[0]) for each in joint), None)


def as_sum(mean: Node, goal: Node, constants: Constants) -> Node | None:
    """A mean over j ~ p, where the goal has a sum over all j with the weight p_j."""
    if not (drawn := _DRAWN.fullmatch(mean.text)):
        return None
    wanted = sorted(_SIGN.findall(f"{drawn[2]} {drawn[1]}"))
    for total in (e for e in goal.walk() if e.op == "sum" and e.name.latex() == drawn[1]):
        start, end, where, term = total.args
        if (start, end.op, where) != (number(1), "symbol", TRUE) or end.name.letter not in _SIZES:
            continue
        for weight in (e for e in factors(term) if e.op in ("symbol", "entry", "apply")):
            is_named = sorted(_SIGN.findall(LATEX.term(weight))) == wanted
            if is_named and not _has_other_points(weight, total, constants):
                body = product([weight, mean.args[0]])
                return total.but(args=(*total.args[:3], body), rows=mean.rows, columns=mean.columns)
    return None


def _has_other_points(weight: Node, total: Node, constants: Constants) -> bool:
    """The sum's end is below another, or a formula has the weights at 0 or over another range."""
    bounds = (e.args for e in constants.reading.hypotheses if e.text in ("<", "<="))
    if any(less == total.args[1] and more.op == "symbol" for less, more in bounds):
        return True
    if weight.op == "entry":
        return weight.args[0].axes != total.args[1:2]
    formulas = (constants.reading.conclusion, *constants.reading.hypotheses)
    for each in (e for formula in formulas for e in formula.walk()):
        at_index = weight.substituted({total.name: each.variable}) if each.op == "sum" else weight
        is_summed = each.op == "sum" and at_index in each.walk() and each.args[:2] != total.args[:2]
        if is_summed or each == weight.substituted({total.name: number(0)}):
            return True
    return False
