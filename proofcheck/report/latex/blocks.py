"""The whole appendix, read as blocks. So the web page has no outline or sentence of its own."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any

from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim
from proofcheck.language.matrices import Matrix
from proofcheck.language.papers import Topic

from ..config import PARTS
from ..outline import Certified, Exhibit, Outline
from ..typesetting.blocks import Block, Drawing, Heading, Proved, Stated, VerbatimWriter
from ..typesetting.definitions import Named, usual_sorts, with_definitions
from ..typesetting.formulas import Line, Writer
from .appendix import appendix_lines
from .body import Body
from .claims import failure_of, heading_of
from .document import Frame, line_of
from .overview import not_confirmed
from .tables import columns_of, shape_table

_HEADING = re.compile(r"\\sub(sub)?section\{(.*?)\}(?:\\label\{([^{}]*)\})?", re.DOTALL)
_KEPT = re.compile(r"% block (\d+) ")
_GLOSS = "% gloss"


def compose(outline: Outline, further: Sequence[Term]) -> tuple[list[Block], Writer]:
    """With every part, whatever the configuration asks for, and without the list of failures."""
    whole = copy(outline)
    whole.config = replace(outline.config, parts=PARTS, is_short=False, floats=False)
    body, failures = _Blocks(whole, further), not_confirmed(whole)
    return body.read([e for e in appendix_lines(whole, body) if e not in failures]), body.general


class _Blocks(Body):
    """It keeps each result and drawing aside, and leaves one line in its place."""

    def __init__(self, outline: Outline, further: Sequence[Term]) -> None:
        super().__init__(outline)
        self._kept: list[Block] = []
        self._is_reordered = False  # each table stays with its result
        terms, constants = with_definitions([*self.main_terms, *further])
        self.sorts = usual_sorts(terms, constants) | self.sorts
        self.general = VerbatimWriter.of(terms, self.config, self.sorts)
        self.writer = replace(self.general, varied=self.writer.varied)

    def _check_symbols(self, in_use: set[str]) -> None:
        """The appendix has done so, for the parts that its author wants."""

    def _keep(self, block: Block, latex: Sequence[str] = ()) -> list[str]:
        """The line still has the LaTeX, in which glosses and conventions look for notation."""
        self._kept.append(block)
        return [f"% block {len(self._kept) - 1} {' '.join(latex)}"]

    def read(self, lines: Sequence[str]) -> list[Block]:
        """Any other line only lays out."""
        blocks: list[Block] = []
        for each in lines:
            if found := _KEPT.match(each):
                blocks.append(self._kept[int(found[1])])
            elif found := _HEADING.fullmatch(each):
                blocks.append(Heading(found[2], bool(found[1]), found[3] or ""))
            else:
                blocks += _text([each])
        return blocks

    def summary(self) -> list[str]:
        return self._keep(Drawing("summary"))

    def figure(self) -> list[str]:
        return self._keep(Drawing("graph")) if self.outline.results else []

    def exhibit(self, exhibit: Exhibit[Any], writer: Writer) -> list[str]:
        lines = super().exhibit(exhibit, writer)
        drawing = Drawing(
            "study" if exhibit.kind == "study" else "comparison", _text(lines), exhibit
        )
        if isinstance(exhibit.content, Certified):
            given, found, _ = columns_of(exhibit.content, writer)
            drawing = replace(drawing, kind="certified", columns=given + found)
        return self._keep(drawing, lines)

    def _shapes(self, matrix: Matrix, fits: bool, writer: Writer, frame: Frame) -> list[str]:
        lines = super()._shapes(matrix, fits, writer, frame)
        return self._keep(Drawing("shapes", _text(lines), rows=shape_table(matrix, writer)), lines)

    def _result(
        self,
        claim: Claim,
        topic: Topic | None,
        own: list[Named],
        gloss: Callable[[list[str]], list[str]],
        writer: Writer,
    ) -> list[str]:
        lines = super()._result(claim, topic, own, lambda seen: [_GLOSS, *gloss(seen)], writer)
        if not self._is_stated_in(claim, topic):
            return self._keep(Proved(claim, proof), lines) if (proof := self.read(lines)) else []
        result = self.outline.found[claim]
        first, *later = _text(lines[: lines.index(_GLOSS)])
        text = first.text.partition(heading_of(result, self.outline, writer))[2]
        text = text.removeprefix(f" {failure_of(result, self.outline)}").lstrip(": ")
        statement = [replace(first, text=text)]
        statement += takewhile(lambda each: not each.text.startswith(r"\emph"), later)
        rest = self.read(lines)[len(statement) :]
        return self._keep(Stated(claim, writer, [e for e in statement if e.text], rest), lines)


def _text(lines: Sequence[str]) -> list[Line]:
    return [line for each in lines if (line := line_of(each))]
