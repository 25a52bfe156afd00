"""What the label of a brace says of the terms under it, as "=: A" does.

One such as "≤ 0" gives no fact: it is often the very slip, and may hold only in the mean.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...reading.latex.syntax import Syntax
from ..document.novelty import Novelty, stem
from ..document.parts import Display, source
from . import mentions
from .slots import parsed

_NAMING = {":", "=", r"\coloneqq", r"\eqqcolon", r"\triangleq", r"\defeq", r"\equiv"}


def said_by_braces(display: Display, novelty: Novelty, place: int) -> Iterator[Syntax]:
    """The definitions of new names. A label of two braces names neither."""
    counts = Counter(source(each.label) for each in display.braces)
    subjects = {stem(chain[0].left) for chain in display.chains}
    for brace in display.braces:
        label = tuple(each for each in brace.label if each.text != " ")
        name = label[next((at for at, e in enumerate(label) if e.text not in _NAMING), 0) :]
        equation = parsed((*name, replace(label[0], text="="), *brace.terms))
        is_new = novelty.is_new(name, place) and stem(name) not in subjects
        if equation and _is_naming(equation) and is_new:
            is_used = counts[source(brace.label)] == 1 and novelty.is_written(name, place)
            yield from [equation] * is_used


def _is_naming(equation: Syntax) -> bool:
    name = mentions.defined(equation)
    return bool(name) and name not in mentions.names(mentions.bare(equation).parts[1])
