"""Whether a name is new where it is written, by its spelling alone."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from .parts import Block, Display, Genre, Sentence, Tokens
from .vocabulary import commands

FORGOTTEN = 100  # passages after which a letter is free for another use
LONGEST = 4  # tokens that tell one name from another

_SILENT = {" ", "{", "}", *commands("left right big Big bigg Bigg displaystyle")}
_AFTER_STEM = {"_", "^", "(", "[", "'", "=", ":", r"\coloneqq", r"\triangleq"}


class Novelty:
    def __init__(self, passages: Sequence[Sentence | Display]) -> None:
        self._passages = passages
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._starts: dict[Block | None, int] = {}
        for at, passage in enumerate(passages):
            self._starts.setdefault(passage.block, at)
            runs = {
                texts[start : start + size]
                for texts in map(texts_of, _formulas(passage))
                for start in range(len(texts))
                for size in range(1, LONGEST + 1)
            }
            for each in runs:
                self._places[each].append(at)

    def is_new(self, formula: Tokens, place: int) -> bool:
        """Of the name that starts it. A theorem, or the words before a display, may bring it in."""
        passage = self._passages[place]
        if passage.block and passage.block.genre == Genre.THEOREM:
            place = self._starts[passage.block]
        elif isinstance(passage, Display) and passage.before:
            place -= 1
        places = self._places.get(stem(formula)[:LONGEST], [])
        return bisect_left(places, place) == bisect_left(places, place - FORGOTTEN)

    def is_written(self, formula: Tokens, place: int) -> bool:
        """The name that starts it, from there on."""
        return max(self._places.get(stem(formula)[:LONGEST], [-1])) >= place


def _formulas(passage: Sentence | Display) -> Sequence[Tokens]:
    return passage.formulas if isinstance(passage, Sentence) else [e.tokens for e in passage.steps]


def texts_of(tokens: Tokens) -> tuple[str, ...]:
    return tuple(each.text for each in tokens if each.text not in _SILENT)


def stem(formula: Tokens) -> tuple[str, ...]:
    """Its first name without scripts and arguments, but C_1 is another name than C_2."""
    texts = texts_of(formula)
    end = next((at for at, each in enumerate(texts) if each in _AFTER_STEM), len(texts))
    return texts[:3] if re.fullmatch(r"[A-Z]_\d", "".join(texts[:3])) else texts[:end]
