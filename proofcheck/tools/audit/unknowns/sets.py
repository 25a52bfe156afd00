"""The laws of a sum over a set: its count of terms, its order, and the union bound."""

import re
from collections.abc import Iterator

from ...reading.latex.nodes import TRUE, Node, number
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, Sort
from . import operators
from .constants import Constants
from .extremes import range_of
from .operators import at, compact, is_open, is_upper, sort_of
from .terms import factors, product

# A set with a hat or a time, or a sample, may be random, and an interval has too many members.
_FIXED = re.compile(
    rf"_ \{{ .* \\in (?:\\mathcal [A-Z]|[A-RT-Z]|\\Theta|\\Pi)(?: _ \\(?:var)?epsilon)? \}} {HOLE}"
)


def bounds(part: Node, goal: Node, constants: Constants) -> Iterator[tuple[str, Node]]:
    sort = sort_of(part) if is_open(part) else None
    if sort == Sort.PROBABILITY and (total := _union_bound(part, constants)):
        yield "<=", total
    if sort == Sort.EXTREME and is_upper(part) and operators.is_never_negative(part.args[0]):
        sums = (each.text for each in goal.walk() if sort_of(each) == Sort.SUM)
        if _summed(part).text in sums:
            yield "<=", _summed(part)
    if sort == Sort.SUM:
        for size in (each for each in goal.walk() if _is_size(each, part)):
            if _lacks_variable(part.args[0], part, constants):
                yield "=", product([size, part.args[0]])
        if swapped := _swapped(part, goal):
            yield "=", swapped


def each_term(node: Node, total: Node, constants: Constants) -> Node | None:
    """The c of |S| c, which is a sum over S."""
    parts = list(factors(node))
    for place in (place for place, each in enumerate(parts) if _is_size(each, total)):
        rest = product([*parts[:place], *parts[place + 1 :]] or [number(1)])
        return rest if _lacks_variable(rest, total, constants) else None
    return None


def _is_size(node: Node, total: Node) -> bool:
    if sort_of(total) != Sort.SUM or node.text != "abs" or node.args[0].op != "symbol":
        return False
    variable, _, within = compact(range_of(total)).partition(r"\in")
    is_whole_set = within == compact(LATEX.term(node.args[0])) + HOLE
    return is_whole_set and "," not in variable


def _lacks_variable(node: Node, total: Node, constants: Constants) -> bool:
    running = operators.letters_before_in(total)
    sources = constants.chance.letters_behind(node)
    return not running & (operators.all_letters(node) | sources)


def _summed(extreme: Node) -> Node:
    return extreme.but(text=rf"\sum {range_of(extreme)}", name=Sort.SUM.label)


def _union_bound(chance: Node, constants: Constants) -> Node | None:
    """Where a supremum is not attained, it may reach a level that no member does."""
    event = chance.args[0]
    if event.op != "relation" or event.text not in (">", ">="):
        return None
    most, level = event.args

    def of(member: Node) -> Node:
        is_event = sort_of(member) == Sort.INDICATOR and is_open(member)
        is_event &= (event.text, level) == (">", number(0))
        return at(chance, member.args[0] if is_event else event.but(args=(member, level)))

    outer = operators.all_letters(level) | operators.frame_letters(chance)
    if most.op == "max" and most.name.letter not in outer:
        if not all(_is_count(each, constants) for each in most.args[:2]) or most.args[2] != TRUE:
            return None
        return Node("sum", (*most.args[:3], of(most.args[3])), name=most.name)
    if sort_of(most) != Sort.EXTREME or not (is_open(most) and is_upper(most)):
        return None
    is_attained = most.text.startswith(r"\max") or event.text == ">"
    total = _summed(most)
    is_fixed = not operators.frame_letters(most) & {
        *constants.chance.random,
        *outer - _sizes(level),
    }
    is_apart = _lacks_variable(level, total, constants)
    is_fixed &= bool(_FIXED.fullmatch(range_of(most)))
    return at(total, of(most.args[0])) if is_attained and is_fixed and is_apart else None


def _is_count(end: Node, constants: Constants) -> bool:
    """A plain letter, of which no words say that it is random."""
    taken = {"tau", *constants.chance.random}
    return all(not e.args and e.name.letter not in taken for e in end.walk() if e.op == "symbol")


def _sizes(node: Node) -> set[str]:
    """The letters of the sets whose sizes it may have."""
    bars = (each.args[0] for each in node.walk() if each.text == "abs")
    return operators.letters_of(each.name for each in bars if each.op == "symbol")


def _swapped(outer: Node, goal: Node) -> Node | None:
    """If the goal has them in the other order, and neither range speaks of the other."""
    inner = outer.args[0]
    if sort_of(inner) != Sort.SUM or not is_open(inner) or r"\infty" in outer.text + inner.text:
        return None
    is_apart = not any(
        operators.letters_before_in(one) & operators.frame_letters(other)
        for one, other in ((outer, inner), (inner, outer))
    )
    is_wanted = any(
        (e.text, e.args[0].text) == (inner.text, outer.text) for e in goal.walk() if e.args
    )
    return at(inner, at(outer, inner.args[0])) if is_apart and is_wanted else None
