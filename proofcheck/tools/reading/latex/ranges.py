"""Where sequences start, and that no index leaves its array."""

from collections.abc import Iterator, Sequence
from itertools import product

from .formulas import uses
from .integers import ONE, gap, implies, range_of, shifted
from .names import Name
from .nodes import BINDERS, OPEN, START, TRUE, Node, conjuncts, integer, number, relation
from .printing import text
from .tokens import Unread, Why

Facts = tuple[Node, ...]
ZERO = number(0)


def scoped(node: Node, facts: Facts) -> Iterator[tuple[Node, Facts]]:
    """Each part, with the formulas that hold there."""
    yield node, facts
    for at, each in enumerate(node.args):
        yield from scoped(each, inside(node, at, facts))


def inside(node: Node, position: int, facts: Facts) -> Facts:
    if node.op in BINDERS and position >= 2:
        visible = [e for fact in facts for e in conjuncts(fact) if node.name not in e.free]
        limits = list(range_of(node))
        return (*visible, *(limits if position > 2 else limits[:-1]))
    return (*facts, node.args[0]) if node.op == "implies" and position else facts


def from_zero(formulas: Sequence[Node], facts: Facts) -> set[Name]:
    """The sequences that may be read at index 0."""
    parts = (each for formula in formulas for each in scoped(formula, facts))
    return {
        each.name
        for each, known in parts
        if each.op == "symbol" and not all(implies(known, ONE, index) for index in each.args)
    }


def started(formulas: Sequence[Node], facts: Facts) -> list[Node]:
    """A free index runs from 1, or from 0 where its sequence is read there by some formula."""
    equations = [each.args[0] for each in formulas if each.op == "relation" and each.text == "="]
    from_one = {each.name for each in equations if each.op == "symbol" and each.args == (ONE,)}

    def start(binder: Node) -> Node:
        members = [e for e in uses(binder.name, binder.args[3]) if e.op == "symbol" and e.args]
        steps = [(e.name, gap(index, integer(binder.name))) for e in members for index in e.args]
        offsets = [(name, offset) for name, offset in steps if offset is not None]
        first = 0 if any(name in zero and offset <= 0 for name, offset in offsets) else 1
        lowest = [(name in from_one - zero) - offset for name, offset in offsets]
        return number(max([first, *lowest])) if members else OPEN

    def resolved(node: Node) -> Node:
        if node.op == "forall" and node.args[0] == START:
            node = node.but(args=(start(node), *node.args[1:]))
        is_formula = node.op in ("forall", "and", "or", "implies")
        return node.but(args=tuple(map(resolved, node.args))) if is_formula else node

    zero: set[Name] = set()
    while not (reached := from_zero(found := list(map(resolved, formulas)), facts)) <= zero:
        zero |= reached
    return found


def require_in_range(formula: Node, facts: Facts, has_past: bool = False) -> None:
    """With `has_past`, a sequence has members such as x_{-1} too."""
    for node, known in scoped(formula, facts):
        for low, high, what in () if has_past and node.op == "symbol" else _needs(node):
            if not implies((*known, *_at_picks(node, known)), low, high):
                need = text(
                    relation(high, ">=", low) if low.op == "number" else relation(low, "<=", high)
                )
                cause = f"{what}: {need} does not follow from the ranges. Change one, or add one."
                raise Unread(Why.RANGE, node.token, cause)


def _at_picks(node: Node, facts: Facts) -> Iterator[Node]:
    """What is known of each i_t, at the one that is an index here."""
    picks = [each for each in node.args if each.is_whole and each.op == "symbol" and each.args]
    for pick, fact in product(picks, (each for each in facts if each.op == "forall")):
        (low, high, where, body), time = fact.args[:4], pick.args[0]
        is_reached = low in (OPEN, START) or implies(facts, low, time)
        is_reached &= high == OPEN or implies(facts, time, high)
        if is_reached and where == TRUE and fact.variable.is_whole and pick.name in body.free:
            yield body.substituted({fact.name: time})


def _needs(node: Node) -> Iterator[tuple[Node, Node, str]]:
    if node.op == "entry":
        for index, size in zip(node.args[1:], node.args[0].axes, strict=True):
            what = f"{text(node)} may be no entry, as those count from 1 to {text(size)}"
            yield from ((ONE, index, what), (index, size, what))
    elif node.op == "symbol":
        yield from ((ZERO, index, f"{text(node)} may have a negative index") for index in node.args)
    elif node.op in ("max", "min") and node.args[2] != TRUE:
        yield shifted(node.args[0], 1), node.args[1], f"this {node.op} may be over nothing"
