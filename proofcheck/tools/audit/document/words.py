"""Runs of letters in a formula. One that the text has as an acronym, such as WMA, is one name."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from proofcheck.tools.reading.latex.tokens import Token

from .parts import Sentence, Tokens
from .stream import spelled
from .vocabulary import CITATIONS, REFERENCES

_ACRONYM = re.compile(r"\b[A-Z]{3,}\b")
_TAKES_LETTERS = re.compile(r"[_^*]|\\(text\w*|math\w+|operatorname|mbox|begin|end|label|tag|rm)")


def acronyms(sentences: Iterable[Sentence]) -> set[str]:
    words = (part for each in sentences for part in each.parts if isinstance(part, str))
    return {found for each in words for found in _ACRONYM.findall(each)}


def runs(tokens: Sequence[Token]) -> Iterable[tuple[list[Token], list[str]]]:
    """Runs of letters and of other tokens, each with the scripts and commands that take it."""
    takers, before = [""], ""
    for _, group in groupby(tokens, lambda each: each.text.isascii() and each.text.isalpha()):
        yield (run := list(group)), list(filter(_takes_letters, (*takers, before)))
        for each in run:
            if each.text == "{":
                takers.append(before)
            elif each.text == "}" and takers[1:]:
                takers.pop()
            before = each.text


def _takes_letters(text: str) -> bool:
    return bool(_TAKES_LETTERS.fullmatch(text)) or text in REFERENCES or text in CITATIONS


def upright(word: Sequence[Token]) -> list[Token]:
    opening = [replace(word[0], text=each) for each in (r"\mathrm", "{")]
    return [*opening, *word, replace(word[-1], text="}")]


def with_acronyms(tokens: Sequence[Token], known: Collection[str]) -> Tokens:
    marked = (upright(e) if not takers and spelled(e) in known else e for e, takers in runs(tokens))
    return tuple(token for each in marked for token in each)
