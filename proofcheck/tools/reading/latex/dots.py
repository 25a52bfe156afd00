"""What an ellipsis stands for: a general term, and the range of that term's index."""

from collections.abc import Sequence
from dataclasses import replace

from .names import Name
from .syntax import Syntax
from .table import is_subscript

DOTTED = Name("i", marks="'")  # the index that an ellipsis leaves unnamed


def spread(items: Sequence[Syntax], is_set: bool = False) -> tuple[Syntax, Syntax]:
    """Of `x_1, x_2, ..., x_n`. They run upwards, from a numeral."""
    *first, dots, last = items if len(items) > 2 else [items[0]] * 3
    unclear = dots.question(r"what do the dots stand for? Write an index and its range.")
    term, ends = _general(first[0], last, dots)
    if dots.kind != "dots" or not ends or not ends[0].text.isdigit():
        raise unclear
    if ends[1].text.isdigit() and int(ends[1].text) < int(ends[0].text):
        raise unclear
    if first != [_at(term, _plus(ends[0], step)) for step in range(len(first))]:
        raise unclear
    if not is_set and len(first) < _terms_needed(ends[0], ends[1], is_subscript(DOTTED, term)):
        raise unclear
    index = Syntax("name", dots.token, name=DOTTED)
    return term, Syntax("member", dots.token, "", (index, Syntax("range", dots.token, "", ends)))


def summed(items: Sequence[Syntax]) -> tuple[Syntax, Syntax]:
    """Of the terms of a sum, which may run downwards, and go on for a while after the dots."""
    at = next(at for at, each in enumerate(items) if each.kind == "dots")
    first, dots, last = items[:at], items[at], items[at + 1 :]
    if not last or not (found := _general(first[0], last[-1], dots))[1]:
        return spread(items)
    term, (start, end) = found
    if is_falling := _is_falling(start, end):
        first, last, start, end = last[::-1], first[::-1], end, start
    if list(last) != [_at(term, _plus(end, step)) for step in range(1 - len(last), 1)]:
        return spread(items)
    is_shown = is_falling and last[1:] and is_subscript(DOTTED, term)
    return spread([*first, dots, last[-1]], is_set=bool(is_shown))


def _is_falling(start: Syntax, end: Syntax) -> bool:
    return end.text.isdigit() and not start.text.isdigit()


def _general(first: Syntax, last: Syntax, dots: Syntax) -> tuple[Syntax, tuple[Syntax, ...]]:
    """The term, with its index at the two ends. Those are absent if no one index will do."""
    index, ends = Syntax("name", dots.token, name=DOTTED), list[tuple[Syntax, Syntax]]()

    def general(one: Syntax, other: Syntax, is_index: bool) -> Syntax:
        if one == other:
            return one
        if is_index and (one.text.isdigit() or other.text.isdigit()):
            ends[:] = ends or [(one, other)]
            offset = _parted(one)[1] - _parted(ends[0][0])[1]
            if (one, other) == tuple(_plus(each, offset) for each in ends[0]):
                return _plus(index, offset)
        elif replace(one, parts=()) == replace(other, parts=()):
            pairs = enumerate(zip(one.parts, other.parts, strict=True))
            return one.with_parts(*[general(*e, one.kind == "sub" and at > 0) for at, e in pairs])
        raise ValueError

    try:
        return general(first, last, True), ends[0] if ends else ()
    except ValueError:
        return first, ()


def _parted(index: Syntax) -> tuple[Syntax | None, int]:
    """n - 1 as n and -1."""
    if index.text.isdigit():
        return None, int(index.text)
    if index.kind == "sum" and [each.text for each in index.parts[:-1]] == ["+"]:
        base, offset = (each.parts[0] for each in index.parts)
        if offset.text.isdigit():
            return base, int(index.parts[1].text + offset.text)
    return index, 0


def _plus(index: Syntax, step: int) -> Syntax:
    base, offset = _parted(index)
    token, total = index.token, offset + step
    number = Syntax("number", token, str(abs(total)))
    if not total or (base is None and total > 0):
        return base or number
    terms = [Syntax("term", token, "+", (base,))] if base else []
    return Syntax(
        "sum", token, "", (*terms, Syntax("term", token, "+" if total > 0 else "-", (number,)))
    )


def _at(term: Syntax, value: Syntax) -> Syntax:
    base, offset = _parted(term)
    if base and base.name == DOTTED:
        return _plus(value, offset)
    return term.with_parts(*[_at(each, value) for each in term.parts])


def _terms_needed(start: Syntax, end: Syntax, is_in_subscript: bool) -> int:
    """Before the dots, to show a step of 1: `2 + ... + 2n` and `1 + 2 + ... + 2^n` do not."""
    kinds = {each.kind for each in end.walk()}
    if kinds <= {"name", "number", "sub", "sum", "term", "brackets"}:
        return 1
    if kinds <= {"name", "number", "product", "factor"} and start.text == "1":
        return 1
    return 3 if "sup" in kinds and not is_in_subscript else 2
