"""A paper as it was read: macros are expanded, and every token keeps its file and line.

The parts compare by identity, so each can be a key.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from proofcheck.tools.reading.latex.tokens import Token

from .novelty import Novelty

Tokens = tuple[Token, ...]

ITEM = "•"  # it starts the first sentence of each item of a list

_JOINING = re.compile(
    r"\W*(?:and|(?:and |or )?(?:also|hence|thus|so|therefore|consequently|equivalently)|"
    r"as well as|that is|i\.e)\W*"
)


def source(tokens: Tokens) -> str:
    """LaTeX that gives these tokens again."""
    texts = [each.text for each in tokens]
    return "".join(
        text + " " * (text[:1] == "\\" and text[1:].isalpha() and following[:1].isalpha())
        for text, following in zip(texts, [*texts[1:], ""], strict=False)
    ).strip()


class Genre(StrEnum):
    THEOREM = "theorem"  # also a lemma, a proposition, a corollary, a claim or a fact
    PROOF = "proof"
    DEFINITION = "definition"
    ASSUMPTION = "assumption"
    ALGORITHM = "algorithm"
    REMARK = "remark"  # also an example, an exercise, and what else \newtheorem names


class Role(StrEnum):
    STEP = "step"
    DEFINITION = "definition"
    ASSUMPTION = "assumption"
    CONDITION = "condition"  # such as a constraint: the text states it, and does not derive it
    GOAL = "goal"  # as after "it suffices to show": no step, and no fact to use


@dataclass(eq=False)
class Block:
    """A theorem-like environment, or a proof."""

    genre: Genre
    name: str  # as the paper prints it, without a number: "Lemma"
    token: Token
    within: Block | None = None
    title: str = ""
    labels: list[str] = field(default_factory=list)
    proves: Block | None = None
    asides: list[str] = field(default_factory=list)  # footnotes, and labels of items or paragraphs


@dataclass(frozen=True, eq=False)
class Sentence:
    """Prose. A display ends one, so the words after it, such as "where ...", start another."""

    parts: tuple[str | Tokens, ...]  # plain words, and the tokens of each inline formula
    token: Token
    block: Block | None = None  # the innermost
    section: int = 0  # it grows at each heading
    references: tuple[str, ...] = ()  # labels; among the words each stands as [ref]
    cites: bool = False  # among the words a citation stands as [cite]

    @property
    def formulas(self) -> tuple[Tokens, ...]:
        return tuple(each for each in self.parts if not isinstance(each, str))

    @cached_property
    def text(self) -> str:
        return "".join(e if isinstance(e, str) else f"${source(e)}$" for e in self.parts).strip()


@dataclass(frozen=True, eq=False)
class Step:
    """One displayed relation. In a chain, its left side is the right side of the one before."""

    left: Tokens
    sign: Tokens  # one token, or two as in :=
    right: Tokens
    token: Token  # the relation's symbol, which gives the file and the line
    role: Role = Role.STEP
    ranges: tuple[Tokens, ...] = ()  # each as written beside it: \forall i \in [n], or x > 0
    reasons: tuple[Sentence, ...] = ()  # from \tag, \overset, and text beside it
    labels: tuple[str, ...] = ()
    previous: Step | None = None  # in its chain
    fault: str = ""  # why it cannot be read, if that is known already

    @property
    def tokens(self) -> Tokens:
        return (*self.left, *self.sign, *self.right)


@dataclass(frozen=True, eq=False)
class Brace:
    """Under or over some terms of a display."""

    terms: Tokens
    label: Tokens


@dataclass(frozen=True, eq=False)
class Display:
    """It has no chain if it holds no relation. A broken one has a single step, with a fault."""

    chains: tuple[tuple[Step, ...], ...]
    token: Token
    block: Block | None = None
    section: int = 0
    labels: tuple[str, ...] = ()
    before: Sentence | None = None  # the words that lead to it
    after: Sentence | None = None
    braces: tuple[Brace, ...] = ()

    @property
    def genre(self) -> Genre | None:
        return self.block.genre if self.block else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for chain in self.chains for step in chain)


@dataclass(frozen=True, eq=False)
class Given:
    """A line of context from the user. It holds for its steps, or for the whole paper."""

    tokens: Tokens
    token: Token  # in the comment, or in the file of context
    steps: frozenset[Step] | None = None


@dataclass(frozen=True, eq=False)
class Document:
    passages: tuple[Sentence | Display, ...]  # in reading order
    blocks: tuple[Block, ...]
    labels: Mapping[str, Block | Display]
    novelty: Novelty
    given: tuple[Given, ...] = ()
    warnings: tuple[tuple[Token, str], ...] = ()  # such as a missing file
    title: str = ""
    headings: Mapping[int, str] = field(default_factory=dict)  # of each section

    @cached_property
    def displays(self) -> tuple[Display, ...]:
        return tuple(each for each in self.passages if isinstance(each, Display))

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for display in self.displays for step in display.steps)

    @cached_property
    def leading(self) -> frozenset[Sentence | None]:
        """The sentences that lead to a display."""
        return frozenset(each.before for each in self.displays)

    def joined(self, display: Display) -> list[Display]:
        """It, and those that follow with no more than an "and" between."""
        found = [display]
        while following := self._joins.get(found[-1]):
            found.append(following)
        return found

    @cached_property
    def _joins(self) -> dict[Display, Display]:
        return {
            one: other
            for one, other in pairwise(self.displays)
            if (one.after, one.block, one.section) == (other.before, other.block, other.section)
            if not one.after or _JOINING.fullmatch(one.after.text)
        }
