"""What a sum or a supremum runs over, respelled so that it stands below the sign."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from ...reading.latex.atoms import is_letter
from ...reading.latex.table import INDEX_LETTERS
from ...reading.latex.tokens import Token
from ..document.parts import Tokens
from ..document.rows import RELATIONS, bare, outermost
from ..document.stream import Stream, spelled
from ..document.vocabulary import commands
from .mentions import VARIABLES

_BIG = (r"\sum", r"\prod")
_ENDS = {*_BIG, *RELATIONS}
_EXTREMES = commands("sup inf max min")
_SUCH_THAT = (":", r"\colon", r"\mid", "|")
_UNSTARTED = re.compile(r"[ijkstn]|j\\neq?i|k\\neq?[ij]")
_PROJECTION = re.compile(r"_\{?(\\mathcal ?)?\{?([CDKWX]|\\Omega|\\Theta)\}*( |\\left)*[(\[]")
_TWO_INDICES = re.compile(r"(ij|jk)(=1)?")


def with_extents(tokens: Tokens) -> Tokens:
    return _limits(_sums(tokens))


def with_set_builders(tokens: Tokens) -> Tokens:
    r"""\sup \{f(x) : x \in C\} is \sup_{x \in C} (f(x))."""
    found, opened = list[Token](), list[int]()
    for each in tokens:
        found.append(each)
        if each.text == r"\{":
            opened.append(len(found) - 1)
        elif each.text == r"\}" and opened:
            start = opened.pop()
            head = next((at for at in reversed(range(start)) if bare(found[at : at + 1])), 0)
            if found[head].text in _EXTREMES and (parts := _built(found[start + 1 : -1])):
                written: list[str | Token] = ["(", found[head], "_", "{", *parts[1], "}"]
                written += ["(", *parts[0], ")", ")"]
                found[head:] = [replace(each, text=e) if isinstance(e, str) else e for e in written]
    return tuple(found)


def _built(inside: list[Token]) -> tuple[list[Token], list[Token]] | None:
    """The members and the conditions of a set, if those start with the members' variables."""
    texts = [each.text for each in outermost(inside)]
    mark = next((each for each in _SUCH_THAT if texts.count(each) == 1), None)
    if not mark or RELATIONS & {*texts[: texts.index(mark)]}:
        return None
    cut = outermost(inside)[texts.index(mark)]
    at = next(at for at, each in enumerate(inside) if each is cut)
    members, conditions = (_unsized(each) for each in (inside[:at], inside[at + 1 :]))
    subjects, is_past = set[str](), False
    for each in conditions:
        is_past = each.text != "," and (is_past or (each.text in RELATIONS and bool(subjects)))
        subjects |= {each.text} if is_letter(each.text) and not is_past else set()
    shared = {each.text for each in members} & {each.text for each in conditions}
    return (
        (members, conditions) if shared & subjects and shared & {*VARIABLES} <= subjects else None
    )


def _unsized(part: list[Token]) -> list[Token]:
    r"""Without the \right of the bar or the bracket that follows it."""
    while part and not bare(part[-1:]):
        part = part[:-1]
    return part


def _sums(tokens: Tokens) -> Tokens:
    r"""A bare \sum runs over the only index that follows it."""
    found = list[Token]()
    for at, each in enumerate(tokens):
        found.append(each)
        rest = [e.text for e in tokens[at + 1 :] if e.text != " "] if each.text in _BIG else []
        if rest and rest[0] not in ("_", "^", "}", r"\limits", r"\nolimits"):
            index = _only_index(takewhile(lambda e: e.text not in _ENDS, tokens[at + 1 :]))
            found += [replace(each, text=e) for e in ("_", index)] if index else []
    return tuple(found)


def _only_index(term: Iterable[Token]) -> str:
    written = " ".join(each.text for each in term if each.text != " ")
    scripts = re.findall(r"(?:_|\^ \{ \() (\{[^}]*|\S+)", written)
    indices = {*" ".join(scripts).split()} & {*INDEX_LETTERS}
    return indices.pop() if len(indices) == 1 else ""


def _limits(tokens: Tokens) -> Tokens:
    r"""\sum_i^n has only an end, \sum_{ij} two indices, and \sum_1^n the one that follows it."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text == r"\prod" and _PROJECTION.match("".join(map(stream.peek, range(12)))):
            found[-1] = replace(token, text=r"\Pi")
        if found[-1].text not in _BIG:
            continue
        stream.accept(r"\limits")
        if not stream.accept("_"):
            continue
        if stream.next_visible() not in ("{", "0", "1") and not is_letter(stream.next_visible()):
            found.append(replace(token, text="_"))
            continue
        texts: list[str | Token] = [*(inside := stream.argument(token))]
        below = [each for each in inside if each.text != " "]
        if _UNSTARTED.fullmatch(spelled(below)) and stream.next_visible() == "^":
            texts = [below[0], r"\le", *stream.argument(stream.one(token))]
            texts += [",", *below] if below[1:] else []
        elif spelled(below) in ("0", "1") and (index := _only_index(stream.copy().before(_ENDS))):
            texts = [index, "=", *below]
        elif re.fullmatch(r"[a-z]\\geq?[01]", spelled(below)) and stream.next_visible() == "^":
            texts = [below[0], "=", below[2]]
        elif span := re.fullmatch(r"[a-z]=[01](:|\.\.)\w([+-]1)?", spelled(below)):
            texts = [*below[:3], ",", r"\dots", ",", *below[3 + len(span[1]) :]]
        elif _TWO_INDICES.fullmatch(spelled(below)):
            texts = [below[0], ",", *below[1:]]
        script = ("_", "{", *texts, "}")
        stream.push([replace(token, text=e) if isinstance(e, str) else e for e in script])
    return tuple(found)
