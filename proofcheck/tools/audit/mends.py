"""Small changes to a step, of the kinds that slips of the pen undo."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..reading.latex.claims import Reading
from ..reading.latex.integers import shifted
from ..reading.latex.nodes import Node, number
from ..reading.latex.operations import shaped
from ..reading.latex.printing import text
from ..reading.latex.ranges import require_in_range

Change = tuple[str, Node]  # what kind of change it is, and the formula after it

MOST = 40  # changes that are tried

_OPPOSITE = {"+": "-", "-": "+", "<=": ">=", ">=": "<=", "<": ">", ">": "<"}


def changes(claim: Node) -> Iterator[Change]:
    """The likelier come first. A step's own side is its right one."""
    if claim.op != "relation":
        return
    left, right = claim.args
    found = [(why, claim.but(args=(left, each))) for why, each in _changed(right, True)]
    found.sort(key=lambda each: each[0] != "a sign")
    yield from found
    if claim.text in _OPPOSITE:
        yield "the direction", claim.but(text=_OPPOSITE[claim.text])
    yield from ((why, claim.but(args=(each, right))) for why, each in _changed(left, True))


def first(reading: Reading, is_proved: Callable[[Node], bool], deadline: Deadline) -> str:
    """The likeliest change with which its conclusion is proved, in words."""
    for why, changed in islice(changes(reading.conclusion), MOST):
        if deadline.seconds_left() == 0:
            break
        with suppress(InputError):
            require_in_range(changed, reading.hypotheses)
            if is_proved(changed):
                return f"With {why} changed, it is proved: {text(changed)}."
    return ""


def _changed(node: Node, is_term: bool) -> Iterator[Change]:
    if node.op in ("+", "-"):
        yield "a sign", node.but(op=_OPPOSITE[node.op])
    elif node.op == "neg":
        yield "a sign", node.args[0]
    elif is_term and node != number(0):
        for factor in (2, Fraction(1, 2)):
            scaled = shaped("*", node, number(factor), node)
            yield "a factor 2", number(node.value * factor) if node.op == "number" else scaled
    if node.op in ("sum", "prod"):
        for at, by in ((1, -1), (1, 1), (0, 1), (0, -1)):
            yield "a range", _with(node, at, shifted(node.args[at], by))
    elif node.op == "^" and node.args[1].is_whole and node.args[1].op != "number":
        yield from (("an exponent", _with(node, 1, shifted(node.args[1], by))) for by in (1, -1))
    elif node.op == "transposed" and node.rows == node.columns:
        yield "a transpose", node.args[0]
    elif node.op == "symbol" and node.rows and node.rows == node.columns:
        yield "a transpose", shaped("transposed", node, node)
    for at, each in enumerate(node.args):
        is_index = node.op in ("symbol", "entry") or (node.op == "unknown" and at > 0)
        is_index |= node.op in ("sum", "prod", "max", "min") and at < 3
        if not (is_index or (node.op == "^" and at and each.is_whole)):
            inner = _changed(each, node.op in ("+", "-", "neg") or node.text == "exp")
            yield from ((why, _with(node, at, new)) for why, new in inner)


def _with(node: Node, position: int, value: Node) -> Node:
    args = (*node.args[:position], value, *node.args[position + 1 :])
    return node.but(args=args, is_whole=node.is_whole and value.is_whole)
