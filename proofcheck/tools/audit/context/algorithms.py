"""An algorithm's line is an equation only if it is always run, and nothing overwrites it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.tokens import Token
from ..document.parts import Block, Display, Document, Genre, Sentence
from . import mentions
from .facts import Fact, Origin, formulas_of
from .moods import Mood
from .slots import Slots

_BRANCHING = re.compile(r"\b(?:end ?if|(?<!else )if|with probability|option)\b")
_OVERWRITING = re.compile(r"\b(?:project|normali[sz]e|clip|rescale|truncate) §(\d+)")
_TESTING = re.compile(r"\b(?:while|until)\W*$")


def without_mutations(document: Document, facts: list[list[Fact]]) -> list[list[Fact]]:
    """The facts of each passage. Those that may not hold count as unread."""
    blocks = [each.block if _is_algorithm(each.block) else None for each in document.passages]
    values: dict[tuple[Block, Syntax], set[Syntax]] = defaultdict(set)
    for block, said in zip(blocks, facts, strict=True):
        for each in said:
            if block and each.defines and each.left:
                values[block, each.left].add(_right(each))
    conditional, overwritten = set(_conditional(document)), set(_overwritten(document))

    def is_doubtful(fact: Fact, block: Block | None) -> bool:
        if fact.origin == Origin.DEFINITION and _is_circular(fact):
            return True
        if not (block and fact.syntax) or fact.mood == Mood.ALWAYS or mentions.is_type(fact.syntax):
            return False
        if fact.is_update and (block, fact.defines) in overwritten:
            return True
        return fact.token in conditional or bool(fact.left and len(values[block, fact.left]) > 1)

    return [
        [each.unread() if is_doubtful(each, block) else each for each in said]
        for block, said in zip(blocks, facts, strict=True)
    ]


def _is_algorithm(block: Block | None) -> bool:
    return bool(block and block.genre == Genre.ALGORITHM)


def _right(equation: Fact) -> Syntax:
    return mentions.bare(formulas_of([equation])[0]).parts[1]


def _is_circular(fact: Fact) -> bool:
    """As x = x / 2 is, and x = x_1 / 2 is not."""
    if fact.left and fact.left.kind == "name":
        return fact.left.name in mentions.forms(_right(fact))
    return bool(fact.left and fact.left in _right(fact).walk())


def _overwritten(document: Document) -> Iterator[tuple[Block | None, Name | None]]:
    """In words, as by "Project x onto K", with no name for the outcome."""
    for passage in document.passages:
        if isinstance(passage, Sentence) and _is_algorithm(passage.block):
            slots = Slots(passage)
            for slot in map(int, _OVERWRITING.findall(slots.text)):
                if not any(slots.statements[slot + 1 :]):
                    yield from ((passage.block, mentions.head(e)) for e in slots.subjects(slot))


def _conditional(document: Document) -> Iterator[Token]:
    """Those of a test, or in a branch. One whose end is not marked lasts to that of its block."""
    depths: dict[Block | None, int] = defaultdict(int)
    for passage in (each for each in document.passages if _is_algorithm(each.block)):
        if isinstance(passage, Display):
            yield from (each.token for each in passage.steps if depths[passage.block])
            continue
        words, has_cases = "", "otherwise" in passage.text.lower()
        for part in passage.parts:
            if isinstance(part, str):
                for each in _BRANCHING.findall(words := part.lower()):
                    depths[passage.block] += -1 if each.startswith("end") else 1
            elif depths[passage.block] or has_cases or _TESTING.search(words):
                yield from part
