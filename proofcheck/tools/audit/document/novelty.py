"""Whether a name is new where it is written, by its spelling alone."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from proofcheck.tools.reading.latex.tokens import Token

FORGOTTEN = 100  # passages after which a letter is free for another use
LONGEST = 4  # tokens that tell one name from another

_SILENT = {*" {}", r"\left", r"\right", r"\big", r"\Big", r"\bigg", r"\Bigg", r"\displaystyle"}
_AFTER_STEM = {"_", "^", "(", "[", "'", "=", ":", r"\coloneqq", r"\triangleq"}
_LABEL = re.compile(r"[^_^(\[=]+_\{?(\\(?:text\w*|mathrm|rm))?[ {]*(?!ij)([a-z]{3,})\}")

Formula = Sequence[Token]


class Novelty:
    def __init__(self, formulas: Iterable[Iterable[Formula]], starts: Sequence[int]) -> None:
        """For each passage: its formulas, and the first passage that may bring its names in."""
        self._starts = starts
        self._places: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at, written in enumerate(formulas):
            runs = {
                texts[start : start + size]
                for texts in map(texts_of, written)
                for start in range(len(texts))
                for size in range(1, LONGEST + 1)
            }
            for each in runs:
                self._places[each].append(at)

    def is_new(self, formula: Formula, place: int) -> bool:
        """Of the name that starts it."""
        start, places = self._starts[place], self._places.get(_key(formula), [])
        return bisect_left(places, start) == bisect_left(places, start - FORGOTTEN)

    def is_written(self, formula: Formula, place: int) -> bool:
        """The name that starts it, from there on."""
        return max(self._places.get(_key(formula), [-1])) >= place


def _key(formula: Formula) -> tuple[str, ...]:
    """A word as a subscript is part of the name, as in L_{train}."""
    label = _LABEL.match("".join(each.text for each in formula))
    return (stem(formula) + (("_", *filter(None, [label[1]]), *label[2]) if label else ()))[
        :LONGEST
    ]


def texts_of(tokens: Formula) -> tuple[str, ...]:
    return tuple(each.text for each in tokens if each.text not in _SILENT)


def stem(formula: Formula) -> tuple[str, ...]:
    """Its first name without scripts and arguments, but C_1 is another name than C_2."""
    texts = texts_of(formula)
    end = next((at for at, each in enumerate(texts) if each in _AFTER_STEM), len(texts))
    return texts[:3] if re.fullmatch(r"[A-Z]_\d", "".join(texts[:3])) else texts[:end]
