"""A step in its simplest case, which the kernel has words for, so that a witness can be sought."""

import re
from dataclasses import replace

from ...prove.latex.parts import part
from ...reading.latex.claims import Reading
from ...reading.latex.closing import Hypothesis
from ...reading.latex.integers import ONE
from ...reading.latex.names import Name
from ...reading.latex.nodes import OPEN, Node, entry, number, relation
from ...reading.latex.unknowns import HOLE, Sort, unknowns_in
from . import extremes, operators
from .operators import compact, is_open, sort_of
from .powers import power_of
from .terms import product

CASES = {
    **dict.fromkeys([Sort.EXPECTATION, Sort.PROBABILITY, Sort.VARIANCE], "nothing is random"),
    **dict.fromkeys([Sort.SUM, Sort.PRODUCT, Sort.EXTREME], "a set has one member"),
    **dict.fromkeys([Sort.NORM, Sort.POWER], "a matrix has one entry"),
}

_OF_SETS = {Sort.MEMBERSHIP, Sort.OPTIMUM}  # of which a finding says that more may be known

_ANY_SET = re.compile(rf"([^=<>]*)\\in(?:\\mathcal)?([A-Z]|\\Omega|\\Theta){HOLE}")


def simplest(reading: Reading) -> Reading | None:
    """None if it has an unknown without such a case, as an integral is."""
    formulas = (reading.conclusion, *reading.hypotheses)
    matrices = [
        each.args[0]
        for formula in formulas
        for each in formula.walk()
        if sort_of(each) in (Sort.NORM, Sort.POWER)
    ]
    ranges = {
        match.groups()
        for formula in formulas
        for each in formula.walk()
        if (match := _ANY_SET.fullmatch(compact(extremes.range_of(each))))
    }
    sets = [letter.lstrip("\\") for _, letter in ranges]
    if len({*sets}) < len(sets) or {*sets} & operators.letters_of(reading.types):
        return None  # its one member would have two names, or the set a size
    sizes = {Hypothesis(relation(size, "=", 1)): None for each in matrices for size in each.axes}
    given = [replace(each, formula=_plain(each.formula)) for each in reading.given]
    given = [e for e in given if not {*map(sort_of, e.formula.walk())} & _OF_SETS]
    found = part(reading, [*given, *sizes], _plain(reading.conclusion))
    return None if any(map(unknowns_in, (found.conclusion, *found.hypotheses))) else found


def case_of(claim: Node) -> str:
    found = (CASES[sort] for each in claim.walk() if (sort := sort_of(each)) and sort in CASES)
    return " and ".join(dict.fromkeys(found))


def _plain(node: Node) -> Node:
    if not is_open(node):
        return node.but(args=tuple(map(_plain, node.args)))
    sort, operand = sort_of(node), _plain(node.args[0])
    if sort in (Sort.EXPECTATION, Sort.PROBABILITY, Sort.VARIANCE):
        said = operators.script(node) + operators.condition(node)
        if re.search(r"[(=<>]|\\(le|ge|in)\b", said):  # a named distribution, or an event
            return node
        if sort != Sort.PROBABILITY:
            return operand if sort == Sort.EXPECTATION else number(0)
    if sort in (Sort.PROBABILITY, Sort.INDICATOR):
        return Node("sum", (ONE, ONE, operand, ONE), name=Name("once"))
    if sort == Sort.NORM:
        return Node("norm", (operand,), "F")
    if power := power_of(node):
        value = Node("^", (entry(operand, ONE, ONE), number(power.exponent)))
        return product([value, Node("identity", rows=node.rows, columns=node.columns)])
    is_over_set = sort in (Sort.SUM, Sort.PRODUCT, Sort.EXTREME) and node.args[0] != OPEN
    return operand if is_over_set and _ANY_SET.fullmatch(compact(node.text)) else node
