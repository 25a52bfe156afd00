"""The appendix's sentences, and authors' words, as HTML."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from ..typesetting.blocks import LITERAL, VerbatimWriter
from ..typesetting.formulas import BULLET, Line
from ..typesetting.passages import BESIDE
from ..typesetting.prose import SYMBOL
from .mathml import mathml

Links = Mapping[str, Markup]  # what stands for a reference to each label
_TOKEN = re.compile(
    r"\\(?:ref|emph|textbf|texttt|ensuremath)\{|\\pfcanchor(?:\{[^{}]*\}){3}"
    r"|\\[a-z]*penalty=?-?\d+ ?|\\[a-zA-Z]+|\\.|---?|``|''|.",
    re.DOTALL,
)
_TAGS = {r"\emph{": "i", r"\textbf{": "b", r"\texttt{": "code"}
_SIGNS = {
    **{"~": "\N{NO-BREAK SPACE}", "--": "–", "---": "—", "``": "“", "''": "”"},
    **{r"\quad": "\N{EM SPACE}", r"\dots": "…", r"\S": "§", "\\ ": " "},
    **{latex.removesuffix("{}"): each for each, latex in LITERAL.items()},
    **{"\\" + each: each for each in "#$%&_^{}"},
    r"\pfcqed": Markup('<span class="qed">□</span>'),
}


@dataclass(frozen=True)
class PageWriter(VerbatimWriter):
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


def sentence(latex: str, links: Links | None = None) -> Markup:
    """The appendix's words, with formulas between dollar signs. Other commands only lay out."""
    text = _group(iter(_TOKEN.findall(latex)), links or {})
    stop = r"(<math>(?:(?!<math>).)*</math>)(</span>|)([.,;:])"  # no line may start with the mark
    return Markup(re.sub(stop, r'<span class="tied">\1\3</span>\2', text))


def _group(tokens: Iterator[str], links: Links) -> str:
    pieces = list[str]()
    while (token := next(tokens, "}")) != "}":
        if token in ("$", r"\ensuremath{"):
            pieces.append(mathml(_until("$" if token == "$" else "}", tokens)))
        elif token == r"\ref{":
            pieces.append(links[_until("}", tokens)])
        elif tag := _TAGS.get(token):
            pieces.append(f"<{tag}>{_group(tokens, links)}</{tag}>")
        elif token == "{":
            pieces.append(_group(tokens, links))
        elif token in _SIGNS or token[0] != "\\":
            pieces.append(escape(_SIGNS.get(token, token)))
    return "".join(pieces)


def _until(end: str, tokens: Iterator[str]) -> str:
    inside, depth = "", 0
    while (token := next(tokens, "")) and (token != end or depth):
        inside += token
        depth += (token.endswith("{") and token != r"\{") - (token == "}")
    return inside


def paragraphs(lines: Sequence[Line], links: Links | None = None) -> Markup:
    return Markup("\n").join(_paragraph(each, links) for each in lines)


def _paragraph(line: Line, links: Links | None) -> Markup:
    style = " item" if line.mark else "" if line.kind == "line" else f" {line.kind}"
    mark = Markup(' data-mark="{}"').format(line.mark) if line.mark not in ("", BULLET) else ""
    block = Markup('<div class="line depth{}{}"{}>{}</div>')
    pieces = [sentence(each, links) for each in line.text.split(BESIDE)]
    if pieces[1:]:  # a line breaks between these before it breaks inside one
        pieces = list(map(Markup('<span class="beside">{}</span>').format, pieces))
    return block.format(line.depth, style, mark, Markup(" ").join(pieces))


def templates() -> Environment:
    """For every page: all that is not `Markup` is escaped."""
    return Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
