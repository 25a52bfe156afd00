"""The appendix's sentences, and authors' words, as HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from proofcheck.language.printing.spelling import TOKEN

from ..typesetting.formulas import BULLET, Line, Writer
from ..typesetting.prose import SYMBOL
from .mathml import mathml


@dataclass(frozen=True)
class PageWriter(Writer):
    """An author's words never pass through LaTeX, which would lose some of their characters."""

    def prose(self, text: str) -> str:
        return ""

    def words(self, text: str) -> Markup:
        """The text as it stands, in which `$x$` names the symbol `x`."""
        return Markup().join(
            formula(self.printer.dialect.name(piece)) if position % 2 else piece
            for position, piece in enumerate(SYMBOL.split(text))
        )


def printable(text: str) -> str:
    """With a name for each control character, and for each that would reorder the line."""
    unfit = r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(unfit, lambda found: f"[U+{ord(found[0]):04X}]", text)


def formula(latex: str) -> Markup:
    return Markup(mathml(latex))


def sentence(latex: str) -> Markup:
    """Our own words, with formulas between dollar signs. The commands around them only lay out."""
    pieces, inside, depth = list[str](), None, 0
    for token in TOKEN.findall(latex):
        if inside is None:
            if token == "$":
                inside = ""
            elif token[0] not in "\\{}":
                pieces.append(escape(token))
        elif token == "$" and depth == 0:
            pieces.append(mathml(inside))
            inside = None
        else:
            inside += token
            depth += (token == "{") - (token == "}")
    stop = r"(<math>(?:(?!<math>).)*</math>)(</span>|)([.,;:])"  # no line may start with the mark
    return Markup(re.sub(stop, r'<span class="tied">\1\3</span>\2', "".join(pieces)))


def paragraphs(lines: Sequence[Line]) -> Markup:
    return Markup("\n").join(map(_paragraph, lines))


def _paragraph(line: Line) -> Markup:
    style = " item" if line.mark else " display" if line.kind == "display" else ""
    mark = Markup(' data-mark="{}"').format(line.mark) if line.mark not in ("", BULLET) else ""
    block = Markup('<div class="line depth{}{}"{}>{}</div>')
    return block.format(line.depth, style, mark, sentence(line.text))
