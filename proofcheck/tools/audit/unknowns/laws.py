"""What holds of an expectation, a supremum, an integral or a norm, whatever is inside it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import TRUE, Node, both, number, relation
from ...reading.latex.operations import shaped
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, Sort, unknowns_in
from ..context.facts import Law
from . import determinants, extremes, means, norms, operators, renaming, sets
from .constants import Constants
from .gathering import BILINEAR, commutes, is_additive
from .operators import (
    at,
    closed,
    is_linear,
    is_open,
    placed,
    sort_of,
)
from .terms import factors, product, square, terms, total

ROUNDS = 2  # of facts that lead to facts
MOST_PARTS = 1000  # of the laws of one formula, which lead to more laws

_SERIES = re.compile(rf"\\sum_(\w)(?:=0\^\+?\\infty|\\ge0){HOLE}")


@dataclass(frozen=True)
class Laws:
    constants: Constants
    goal: Node
    ranges: Collection[str]  # of the suprema and infima inside which the goal stands

    @cached_property
    def of_goal(self) -> tuple[Node, ...]:
        return tuple(self.of(self.goal))

    def bearing(self, given: Sequence[Hypothesis]) -> tuple[list[Hypothesis], list[Hypothesis]]:
        """The facts that have no unknown or are tied to the goal by one, and the laws of all."""
        known = {self.goal: list(self.of_goal)}
        waiting = {
            e.formula: list(self.of(e.formula)) for e in given if operators.is_steady(e.formula)
        }

        def is_tied(fact: Node) -> bool:
            """It defines a term of the goal, or the goal has no unknown to tie it by."""
            tied = [each for each in known if each == self.goal or unknowns_in(each)]
            own = _sides(fact) if unknowns_in(self.goal) else _terms(fact)
            return any(own & _terms(each) for each in tied)

        for _ in range(ROUNDS):
            reached = _unknowns([*known, *chain(*known.values())])
            known |= {
                each: laws
                for each, laws in waiting.items()
                if not unknowns_in(each) or reached & _unknowns([each, *laws]) or is_tied(each)
            }
        laws = dict.fromkeys(chain(*known.values()))
        return [e for e in given if e.formula in known and e.formula in waiting], list(
            map(Law, laws)
        )

    def of(self, formula: Node) -> Iterator[Node]:
        """Of its unknowns, and of the others that those laws speak of."""
        parts = list(dict.fromkeys(placed(formula)))
        seen, most = {*parts}, len(parts) + MOST_PARTS
        for part, around in islice(parts, most):
            yield from (closed(each, around) for each in self._statements(part))
            for sign, other in self._bounds(part, [each.name for each in around]):
                yield closed(relation(part, sign, other), around)
                parts += (new := [e for e in dict.fromkeys(placed(other, around)) if e not in seen])
                seen.update(new)

    def _statements(self, part: Node) -> Iterator[Node]:
        sort = sort_of(part)
        if sort in (Sort.PROBABILITY, Sort.INDICATOR):
            yield from (relation(part, ">=", 0), relation(part, "<=", 1))
        elif sort and operators.is_never_negative(part):
            yield relation(part, ">=", 0)
        yield from _geometric(part)
        yield from norms.of_forms(part, self.goal)
        if sort == Sort.EXTREME and is_open(part):
            for condition, bound in extremes.at_points(
                part, self.goal, self.constants, self.ranges
            ):
                yield bound if condition == TRUE else Node("implies", (condition, bound))

    def _bounds(self, part: Node, indices: list[Name]) -> Iterator[tuple[str, Node]]:
        yield from norms.bounds(part, self.goal)
        yield from norms.by_triangle(part, [self.goal, *self.constants.reading.hypotheses], indices)
        if (
            part.op == "unknown"
            and (alike := renaming.alike(part, self.goal, self.constants)) != part
        ):
            yield "=", alike
        yield from sets.bounds(part, self.goal, self.constants)
        if value := determinants.split(part, self.goal):
            yield "=", value
        elif is_linear(part):
            values = (self._split(part, indices), _distributed(part, self.goal), _integrated(part))
            yield from (("=", each) for each in values if each)
            yield from means.bounds(part, self.goal, self.constants)
        elif sort_of(part) == Sort.EXTREME and is_open(part):
            yield from extremes.bounds(part, self.constants)
        elif sort_of(part) == Sort.VARIANCE and is_open(part):
            mean, operand = operators.as_mean(part), part.args[0]
            yield "=", mean
            yield "=", Node("-", (at(mean, square(operand)), square(at(mean, operand))))
        elif sort_of(part) == Sort.PROBABILITY and is_open(part):
            yield "=", operators.as_mean(part)

    def _split(self, unknown: Node, indices: list[Name]) -> Node | None:
        """It in terms of smaller ones."""

        def is_constant(node: Node) -> bool:
            return self.constants.holds(node, unknown, indices)

        def of(node: Node) -> Node:
            return (
                node
                if operators.keeps_constants(unknown) and is_constant(node)
                else at(unknown, node)
            )

        operand = unknown.args[0]
        if (parts := list(terms(operand))) != [(Fraction(1), operand)] or of(operand) == operand:
            return total([(scale, of(each)) for scale, each in parts], unknown)
        if operand.op == "sum" and commutes(operand, unknown, self.constants):
            return operand.but(args=(*operand.args[:3], at(unknown, operand.args[3])))
        outer = [each for each in factors(operand) if is_constant(each)]
        if outer and (inner := [each for each in factors(operand) if each not in outer]):
            return product([*outer, at(unknown, product(inner))])
        varied = [each for each in operand.args if not is_constant(each)]
        if len(varied) == 1 and (operand.op in BILINEAR or is_additive(operand)):
            return operand.but(
                args=tuple(at(unknown, e) if e in varied else e for e in operand.args)
            )
        return None


def _unknowns(formulas: Iterable[Node]) -> set[Node]:
    """With no index told apart, as a fact for all t speaks of the one at t + 1."""
    return {_without_indices(each) for formula in formulas for each in unknowns_in(formula)}


def _terms(formula: Node) -> set[Node]:
    """Its symbols and calls outside all unknowns, but for integers and the names of functions."""
    parts = [each for each, _ in placed(formula) if not each.is_whole]
    heads = {each.args[0] for each in parts if each.op in ("apply", "gradient")}
    found = (e for e in parts if e.op in ("symbol", "apply", "gradient") and e not in heads)
    return {*map(_without_indices, found)}


def _sides(formula: Node) -> set[Node]:
    equations = (e for e, _ in placed(formula) if e.op == "relation" and e.text == "=")
    return {_without_indices(side) for each in equations for side in each.args}


def _without_indices(node: Node) -> Node:
    parts = node.args[:1] if node.op == "unknown" else () if node.op == "symbol" else node.args
    return Node(node.op, tuple(map(_without_indices, parts)), node.text, node.name)


def _distributed(linear: Node, goal: Node) -> Node | None:
    """With a product multiplied out, if the goal has one of the terms."""
    operand = linear.args[0]
    for place, factor in enumerate(operand.args if operand.op in BILINEAR else ()):
        if factor.op in ("+", "-"):
            before, after = operand.args[:place], operand.args[place + 1 :]
            parts = [at(linear, operand.but(args=(*before, e, *after))) for e in factor.args]
            if not {*parts}.isdisjoint(goal.walk()):
                return shaped(factor.op, linear, *parts)
    return None


def _geometric(series: Node) -> Iterator[Node]:
    found, power = _SERIES.fullmatch(operators.compact(series.text)), series.args[:1]
    if found and power[0].op == "^" and LATEX.term(power[0].args[1]) == found[1]:
        ratio = power[0].args[0]
        if found[1] not in operators.all_letters(ratio):
            is_small = both(relation(ratio, ">=", 0), relation(ratio, "<", 1))
            whole = product([Node("-", (number(1), ratio)), series])
            yield Node("implies", (is_small, relation(whole, "=", 1)))


def _integrated(integral: Node) -> Node | None:
    """From 0 to 1: a power of the variable, or a function's slope along a segment."""
    operand, t = integral.args[0], operators.variable(integral)
    if not (t and operators.is_over_unit_interval(integral)):
        return None
    for power in range(1, 10):
        if operand == (Node("^", (t, number(power))) if power > 1 else t):
            return number(Fraction(1, power + 1))
    if operand.op not in ("inner", "product") or operand.axes:
        return None
    pair = [each.args[0] if each.op == "transposed" else each for each in operand.args]
    for slope, way in (pair, pair[::-1]):
        if slope.op == "gradient" and (point := slope.args[1]).op == "+":
            function, (start, moved) = slope.args[0], point.args
            is_straight = t.name.letter not in operators.letters_of(
                (*function.free, *start.free, *way.free)
            )
            if is_straight and moved == shaped("*", way, t, way):
                is_gap = way.op == "-" and way.args[1] == start
                end = way.args[0] if is_gap else point.but(args=(start, way))
                return Node("-", tuple(Node("apply", (function, e)) for e in (end, start)))
    return None
