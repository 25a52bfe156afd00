"""An operator with another letter for the variable that it runs over."""

import re
from collections.abc import Collection

from ...reading.latex.names import Name
from ...reading.latex.nodes import Node
from ...reading.latex.unknowns import HOLE, Sort, unknowns_in
from . import operators
from .constants import Constants
from .operators import is_open, sort_of

_SYNONYMS = {r"\min": r"\inf", r"\max": r"\sup", r"\Pr": r"\mathbb{P}"}
_SPARE = "uvzypq"
_LETTER = r"(?:\\mathbf )?\\?[A-Za-z]+(?: ')?"
_RUNS = re.compile(rf"(\\\S+ _ (?:{{ )?)({_LETTER})( (?:\\in|\\sim|\\ge|\\le|>|<|=) .*|(?: }})? □)")
_SORTS = (Sort.SUM, Sort.PRODUCT, Sort.EXTREME, Sort.OPTIMUM, Sort.EXPECTATION, Sort.PROBABILITY)


def running(unknown: Node) -> Node | None:
    """Its one variable, if the frame has that only once and plainly."""
    found = _RUNS.fullmatch(unknown.text)
    if not (found and is_open(unknown) and sort_of(unknown) in _SORTS):
        return None
    is_mean = sort_of(unknown) in (Sort.EXPECTATION, Sort.PROBABILITY)
    if is_mean != found[3].startswith(r" \sim"):
        return None
    symbols = {e for e in unknown.args[0].walk() if e.op == "symbol" and not e.args}
    own = [e for e in symbols if e.name in unknown.args[0].free and _spelled(e.name) == found[2]]
    rest = operators.frame_letters(unknown.but(text=found[3]))
    is_alone = not re.search(r"[,:]|\\mid", found[3].partition("□")[0])
    return own[0] if len(own) == 1 and own[0].name.letter not in rest and is_alone else None


def renamed(unknown: Node, name: Name, constants: Constants) -> Node | None:
    """If the new name is free for it, and nothing varies with the old one unseen."""
    old, frame = running(unknown), _RUNS.fullmatch(unknown.text)
    if not (old and frame) or name in unknown.args[0].free:
        return None
    parts = list(unknown.args[0].walk())
    framed = [operators.frame_letters(each) for each in parts if each.op == "unknown"]
    framed.append(operators.frame_letters(unknown.but(text=frame[3])))
    new = old.but(name=name)
    if any(each & {old.name.letter, name.letter} for each in framed) or any(
        constants.hides(each, one) for each in parts if each.op == "symbol" for one in (old, new)
    ):
        return None
    found = unknown.mapped(lambda each: each.substituted({old.name: new}))
    head, below = frame[1].removesuffix("{ "), _spelled(name) + frame[3].removeprefix(" }")
    is_short = below == f"{_spelled(name)} {HOLE}"
    below = below if not is_short else f"{_spelled(name)} }} {HOLE}"
    return found.but(text=re.sub(r"_ \{ (\S+) \}", r"_ \1", f"{head}{{ {below}", count=1))


def alike(unknown: Node, goal: Node, constants: Constants) -> Node:
    """As the goal's first operator over the same range is written."""
    for other in (e for e in goal.walk() if e.op == "unknown" and _range(e) == _range(unknown)):
        if variable := running(other):
            unknown = renamed(unknown, variable.name, constants) or unknown
        return unknown.but(text=other.text) if _sense(other) == _sense(unknown) else unknown
    return unknown


def uniform(node: Node, goal: Node, constants: Constants) -> Node:
    """With one way to write each operator."""
    if sort_of(node) == Sort.EXTREME and is_open(node) and not operators.is_upper(node):
        negative = operators.opposite(node).but(args=(Node("neg", node.args[:1]), *node.args[1:]))
        if _is_flat(goal) and _range(negative) in map(_range, unknowns_in(goal)):
            return Node("neg", (uniform(negative, goal, constants),))
    node = alike(node, goal, constants) if node.op == "unknown" else node
    return node.but(args=tuple(uniform(each, goal, constants) for each in node.args))


def _is_flat(goal: Node) -> bool:
    return not any(unknowns_in(each.args[0]) for each in unknowns_in(goal))


def apart(node: Node, letters: Collection[str], constants: Constants) -> Node:
    """So that no operator in it runs over one of these letters, as far as can be."""
    node = node.but(args=tuple(apart(each, letters, constants) for each in node.args))
    if node.op == "unknown" and (old := running(node)) and old.name.letter in letters:
        taken = {*letters, *operators.all_letters(node)}
        for letter in [each for each in _SPARE if each not in taken][:1]:
            return renamed(node, Name(letter), constants) or node
    return node


def _sense(unknown: Node) -> str:
    """Where a least value is written, it is the infimum."""
    head, _, rest = unknown.text.partition(" ")
    return f"{_SYNONYMS.get(head, head)} {rest}"


def _range(unknown: Node) -> str:
    return _RUNS.sub(r"\1\3", _sense(unknown)).replace("{  } ", " ")


def _spelled(name: Name) -> str:
    letter = Name(name.letter).latex()
    is_plain = name == Name(name.letter, name.font, marks=name.marks) and name.font in ("", "bf")
    return " ".join([*[r"\mathbf"] * bool(name.font), letter, *name.marks]) * is_plain
