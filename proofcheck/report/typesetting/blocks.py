"""The appendix as a row of blocks with no layout, which is how the web page gets its words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim

from ..outline import Exhibit, Outline
from .exhibits import Column
from .formulas import Line, Writer
from .prose import SYMBOL

LITERAL = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}"}


@dataclass(frozen=True)
class VerbatimWriter(Writer):
    """It keeps every character of an author's words, where ASCII LaTeX would lose some."""

    def prose(self, text: str) -> str:
        return "".join(
            f"${self.printer.dialect.name(piece)}$" if position % 2 else _verbatim(piece)
            for position, piece in enumerate(SYMBOL.split(" ".join(text.split())))
        )


def _verbatim(text: str) -> str:
    """No command, formula or ligature can start in it."""
    text = re.sub(r"[\\~{}$]", lambda found: LITERAL.get(found[0], "\\" + found[0]), text)
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text)


@dataclass(frozen=True)
class Heading:
    title: str
    is_minor: bool
    label: str  # only a topic of the main part has one


@dataclass(frozen=True)
class Drawing:
    """A table or a figure, which each medium draws in its own way."""

    kind: Literal["certified", "comparison", "study", "shapes", "summary", "graph"]
    caption: Sequence[Line] = ()
    exhibit: Exhibit[Any] | None = None
    columns: Sequence[Column] = ()  # of certified numbers
    rows: Sequence[Sequence[str]] = ()  # of shapes, under their headings


@dataclass(frozen=True)
class Stated:
    """A result, without its heading. `writer` has the names of its section."""

    claim: Claim
    writer: Writer
    statement: Sequence[Line]
    rest: Sequence["Block"]


@dataclass(frozen=True)
class Proved:
    """A proof that stands apart from its statement."""

    claim: Claim
    rest: Sequence["Block"]


Block = Line | Heading | Drawing | Stated | Proved
# The blocks of an outline, and a writer that agrees with them and also serves further terms.
Composer = Callable[[Outline, Sequence[Term]], tuple[list[Block], Writer]]
