"""Events: the cases of a goal's indicators, and when one event lies in another."""

from collections.abc import Sequence
from itertools import permutations, product
from typing import NamedTuple

from ...prove.automatic.context import NEGATED
from ...reading.latex.nodes import Node, both, number, relation
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, Sort
from . import operators
from .operators import compact, is_open, placed, sort_of
from .terms import factors, terms
from .terms import product as multiplied

MOST_COMPARISONS = 4  # in the events that are taken case by case


class Cases(NamedTuple):
    claim: Node
    events: list[Node]


def cases(goal: Node) -> Cases | None:
    """Each comparison in an event holds or fails, and so each indicator is 1 or 0."""
    free = [each for each, binders in placed(goal) if not binders and is_open(each)]
    events = {e: _without_exp(e.args[0]) for e in free if sort_of(e) == Sort.INDICATOR}
    tests: list[Node] = []
    for each in (e for event in events.values() for e in _comparisons(event)):
        if each.op != "relation" or any(side.axes for side in each.args):
            return None
        if each not in tests and _denied(each) not in tests:
            tests.append(each)
    if not 0 < len(tests) <= MOST_COMPARISONS:
        return None
    claims = []
    for holding in product(*[(each, _denied(each)) for each in tests]):
        there = goal
        for indicator, event in events.items():
            there = operators.replaced(there, indicator, number(int(_occurs(event, holding))))
        claims.append(_in_case(holding, there))
    return Cases(both(*claims), [*events.values()])


def _comparisons(event: Node) -> list[Node]:
    is_compound = event.op in ("and", "or")
    return [e for each in event.args for e in _comparisons(each)] if is_compound else [event]


def _occurs(event: Node, holding: Sequence[Node]) -> bool:
    parts = (_occurs(each, holding) for each in event.args)
    return all(parts) if event.op == "and" else any(parts) if event.op == "or" else event in holding


def weighted(node: Node) -> Node:
    """With E[X 1_A] for each P(A) E[X | A]."""
    if node.op in ("relation", "+", "-"):
        return node.but(args=tuple(map(weighted, node.args)))
    parts = list(factors(node))
    for chance, mean in permutations(filter(is_open, parts), 2):
        if sort_of(chance) == Sort.PROBABILITY and _is_given(mean, chance):
            whole = operators.as_mean(chance)
            rest = [*parts]
            rest.remove(chance)
            rest[rest.index(mean)] = operators.at(whole, multiplied([whole.args[0], mean.args[0]]))
            return multiplied(rest)
    return node


def _is_given(mean: Node, chance: Node) -> bool:
    """It is the mean on that event, under the same distribution."""
    event, frame = chance.args[0], operators.as_mean(chance).text
    written = LATEX.formula(event)
    if event.op == "relation" and sort_of(event.args[0]) == Sort.MEMBERS:
        written = event.args[0].text.removeprefix(r"\mathbf{1}_") + "^c" * (event.text == "!=")
    wanted = compact(frame.replace(HOLE, f"{HOLE}|{written}"))
    return not operators.condition(chance) and compact(mean.text) == wanted


def compared(one: Node, sign: str, other: Node) -> Node:
    """Of two events, the smaller implies the other."""
    if one.op not in ("relation", "and", "or", "forall"):
        return relation(one, sign, other)
    one, other = map(_without_exp, (one, other))
    ways = {"<=": Node("implies", (one, other)), ">=": Node("implies", (other, one))}
    return ways.get(sign) or Node("and", tuple(ways.values()))


def _in_case(holding: Sequence[Node], claim: Node) -> Node:
    """Where it compares numerals and fails, the case itself must not occur."""
    parts = [*terms(Node("-", claim.args))]
    if holding[1:] and all(each.op == "number" for _, each in parts):
        gap = sum(scale * each.value for scale, each in parts)
        if not {"=": gap == 0, "<=": gap <= 0, ">=": gap >= 0}.get(claim.text, True):
            return Node("implies", (both(*holding[1:]), _denied(holding[0])))
    return Node("implies", (both(*holding), claim))


def _denied(comparison: Node) -> Node:
    return comparison.but(text=NEGATED[comparison.text])


def _without_exp(event: Node) -> Node:
    is_raised = event.op == "relation" and all(e.text == "exp" and not e.axes for e in event.args)
    return event.but(args=tuple(each.args[0] for each in event.args)) if is_raised else event
