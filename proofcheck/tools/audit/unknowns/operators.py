"""An unknown as an operator: what it runs over, and whether it is linear or monotone."""

import re
from collections.abc import Iterable, Iterator

from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, OPEN, Node, both, number, relation
from ...reading.latex.operations import shaped
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, INDICATOR, MEAN, SHAPED, Sort, letters, membership

Binders = tuple[Node, ...]  # the outermost first

# An integral with another lower limit may run backwards, and a measure may have a sign.
_FORWARDS = re.compile(rf"\\int(_[^^]*|_(\\?\w+=)?0\^\+?(1|T|\\infty))?{HOLE}d(\\[a-z]+|[a-zFP])")
_OVER_SET = re.compile(rf"\S+ _ \{{ (?:\\mathbf )?\S+(?: ')? \\in ([^,:]+) \}} {HOLE}")
_OPPOSITE = {r"\sup": r"\inf", r"\inf": r"\sup", r"\max": r"\min", r"\min": r"\max"}
_UNIT = re.compile(rf"\\int_(?:\\?\w+=)?0\^1{HOLE}d(?!\\[mn]u|\\pi|\\rho)(\\[a-z]+|[a-z])")


def sort_of(node: Node) -> Sort | None:
    return Sort(node.name.letter) if node.op == "unknown" else None


def compact(latex: str) -> str:
    return re.sub(r"[\s{}]", "", latex)


def is_open(node: Node) -> bool:
    """It is an unknown whose operand was read."""
    return node.op == "unknown" and node.args[0] != OPEN


def is_linear(node: Node) -> bool:
    is_plain_limit = node.text.startswith("\\lim ")
    sorts = (Sort.EXPECTATION, Sort.SUM, Sort.INTEGRAL)
    return is_open(node) and (sort_of(node) in sorts or is_plain_limit)


def is_monotone(node: Node) -> bool:
    sorts = (Sort.EXPECTATION, Sort.SUM, Sort.EXTREME, Sort.LIMIT, Sort.PROBABILITY, Sort.INDICATOR)
    is_rising = sort_of(node) in sorts or bool(_FORWARDS.fullmatch(compact(node.text)))
    return is_open(node) and is_rising


def is_over_unit_interval(node: Node) -> bool:
    return is_open(node) and bool(_UNIT.fullmatch(compact(node.text)))


def keeps_constants(node: Node) -> bool:
    """Its value at a constant is that constant."""
    sorts = (Sort.EXPECTATION, Sort.EXTREME, Sort.LIMIT)
    return sort_of(node) in sorts or is_over_unit_interval(node)


def is_convex(node: Node) -> bool:
    """In its first argument. All of these are never negative, too."""
    is_square = node.op == "^" and node.args[1] == number(2)
    is_norm = node.op == "norm" and node.text != "p"
    return is_square or is_norm or (node.op == "function" and node.text in ("abs", "exp"))


def is_never_negative(node: Node) -> bool:
    if node.axes:
        return False
    if sort_of(node) in (Sort.PROBABILITY, Sort.INDICATOR, Sort.NORM, Sort.OTHER_NORM):
        return True
    return (
        is_convex(node)
        or node.op == "norm"
        or (is_monotone(node) and is_never_negative(node.args[0]))
    )


def is_upper(extreme: Node) -> bool:
    return extreme.text.startswith((r"\sup", r"\max"))


def opposite(extreme: Node) -> Node:
    head, _, rest = extreme.text.partition(" ")
    return extreme.but(text=f"{_OPPOSITE[head]} {rest}")


def at(unknown: Node, operand: Node) -> Node:
    found = unknown.but(args=(operand, *unknown.args[1:]))
    is_shaped = sort_of(unknown) in SHAPED
    return found.but(rows=operand.rows, columns=operand.columns) if is_shaped else found


def variable(unknown: Node) -> Node | None:
    """What it runs over, if that is one symbol that is no integer."""
    if found := _UNIT.fullmatch(compact(unknown.text)):
        symbols = (e for e in unknown.args[0].walk() if e.op == "symbol" and not e.is_whole)
        return next((e for e in symbols if LATEX.term(e) == found[1] and not e.axes), None)
    return next(iter(unknown.args[1].args[1:]), None)


def where(unknown: Node) -> Node | None:
    """The condition on its variable, if all of that was read."""
    if is_over_unit_interval(unknown) and (found := variable(unknown)):
        return both(relation(found, ">=", 0), relation(found, "<=", 1))
    named = _OVER_SET.fullmatch(unknown.text)
    if named and unknown.args[1].args[:1] == (OPEN,) and (found := variable(unknown)):
        counts = (found, OPEN, *unknown.args[2:])
        return relation(
            Node("unknown", counts, membership(named[1]), Sort.MEMBERSHIP.label), "=", 1
        )
    return next((each for each in unknown.args[1].args[:1] if each != OPEN), None)


def script(mean: Node) -> str:
    """That of an expectation, a probability or a variance."""
    return re.sub(r"^[^_^]*", "", mean.text.partition(f"[ {HOLE}")[0]).strip()


def condition(mean: Node) -> str:
    """What follows its bar."""
    return mean.text.partition(f"{HOLE} |")[2].removesuffix("]").strip()


def given(mean: Node) -> list[str]:
    """The items of its condition, without spaces and braces, if none is a relation or a call."""
    is_list = not re.search(r"[(=<>]|\\(?:le|ge|ne|in|notin)\b", condition(mean))
    return list(map(compact, re.split(r",(?![^{]*})", condition(mean)))) if is_list else []


def is_total(node: Node) -> bool:
    """It is a mean over all that is random, and so a mere number."""
    is_mean = sort_of(node) in (Sort.EXPECTATION, Sort.PROBABILITY, Sort.VARIANCE)
    return is_mean and is_open(node) and not (script(node) or condition(node))


def as_mean(node: Node) -> Node:
    """A probability or a variance as the expectation that it is."""
    sort = sort_of(node)
    if sort not in (Sort.PROBABILITY, Sort.VARIANCE) or not is_open(node):
        return node
    frame = " ".join(filter(None, [MEAN, script(node), node.text[node.text.index(f"[ {HOLE}") :]]))
    mean, operand = node.but(text=frame, name=Sort.EXPECTATION.label), node.args[0]
    if sort == Sort.VARIANCE:
        return at(mean, Node("^", (shaped("-", operand, operand, mean), number(2))))
    return at(mean, Node("unknown", (operand, OPEN), INDICATOR, Sort.INDICATOR.label))


def own_letters(unknown: Node) -> set[str]:
    """Those that may stand for something else inside it."""
    if found := variable(unknown):
        return {found.name.letter}
    if sort_of(unknown) == Sort.MEMBERSHIP:
        return set()
    if sort_of(unknown) not in (Sort.EXPECTATION, Sort.PROBABILITY) or not is_open(unknown):
        return frame_letters(unknown)
    is_time = compact(script(unknown)) in ("_t", "_k")  # it is given the past
    is_value = "=" in condition(unknown)
    return letters(script(unknown) * (not is_time) + condition(unknown) * is_value)


def letters_before_in(unknown: Node) -> set[str]:
    """Those that a sum over a set runs over. If that is not plain, all of its frame."""
    below, is_plain, rest = unknown.text.partition(r" \in ")
    return (
        letters(below) if is_plain and not re.search(r"\\in\b|,", rest) else frame_letters(unknown)
    )


def bound_letters(node: Node) -> set[str]:
    """Those that an operator in it, other than a mean, may run over."""
    sorts = (Sort.EXTREME, Sort.OPTIMUM, Sort.SUM, Sort.PRODUCT, Sort.INTEGRAL, Sort.LIMIT)
    return {
        letter for each in node.walk() if sort_of(each) in sorts for letter in own_letters(each)
    }


def frame_letters(unknown: Node) -> set[str]:
    return letters(re.sub(rf"\\mathbb\{{.\}}|^[EP]|(?<={HOLE}) d\b", "", unknown.text))


def letters_of(names: Iterable[Name]) -> set[str]:
    """Those of labels too, as w_e varies with e."""
    return letters(" ".join(each.latex() for each in names))


def all_letters(node: Node) -> set[str]:
    inner = [frame_letters(each) for each in node.walk() if each.op == "unknown"]
    return letters_of(node.free).union(*inner)


def is_steady(formula: Node) -> bool:
    """No unknown in it varies with a quantifier over other things than integers."""
    return not any(
        each.op == "unknown" and not binder.variable.is_whole
        for each, binders in placed(formula)
        for binder in binders
    )


def placed(node: Node, binders: Binders = ()) -> Iterator[tuple[Node, Binders]]:
    """Each part that is inside no unknown, with the binders around it."""
    yield node, binders
    for place, each in enumerate(node.args if node.op != "unknown" else ()):
        is_inside = node.op in BINDERS and place >= 2
        yield from placed(each, (*binders, node) if is_inside else binders)


def closed(formula: Node, binders: Binders) -> Node:
    for each in reversed(binders):
        formula = Node("forall", (*each.args[:3], formula, *each.args[4:]), name=each.name)
    return formula


def replaced(node: Node, old: Node, new: Node) -> Node:
    """Outside all unknowns, and all binders that would give it another meaning."""
    if node == old or node.op == "unknown" or (node.op in BINDERS and node.name in old.free):
        return new if node == old else node
    return node.but(args=tuple(replaced(each, old, new) for each in node.args))
