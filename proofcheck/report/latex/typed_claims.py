"""The answers to a file of claims, as a LaTeX table that can break across pages and columns."""

from collections.abc import Sequence

from proofcheck.language.printing.spelling import spelled
from proofcheck.tools.prove.cases import Reply

from ..config import Config
from ..typesetting.prose import escaped, full_stop, prose, spaced
from ..typesetting.typed_claims import (
    CAPTION,
    HEADINGS,
    LEGEND,
    TABLE,
    Formula,
    Row,
    Typed,
    Words,
    row,
)
from .document import NEEDS, STANDALONE, Frame, as_files, macros

LINE = 40  # characters of LaTeX that fill about one line of a row in a narrow column

_MACROS = r"""\providecommand{\pfcclaimrule}[1]{\par\nobreak\vskip3pt
  \hrule height#1 width\linewidth\nobreak\vskip3pt}
% A row: its number, its verdict, and its text.
\providecommand{\pfcclaimrow}[3]{{\par\parskip=0pt \leftskip=2em \rightskip=7.5em plus 1fil
  \relpenalty=300 \binoppenalty=600 \lineskip=2pt \lineskiplimit=1pt \interlinepenalty=500
  \noindent\llap{\hbox to2em{#1\hss}}\rlap{\hbox to\dimexpr\linewidth-2em{\hss#2}}%
  \strut#3\strut\par}}
\providecommand{\pfcclaimnote}[1]{{\par\nobreak\parskip=1pt \leftskip=2em \rightskip=0pt plus 1fil
  \relpenalty=300 \binoppenalty=600 \lineskip=2pt \interlinepenalty=500 \noindent#1\par}}"""


def render(answers: Sequence[Reply], config: Config) -> dict[str, str]:
    """The text of each file, by its name. It has a caption only if the configuration needs one."""
    caption, headings = config.words_of(TABLE, CAPTION, HEADINGS)
    claim, verdict = (prose(each, spelled) for each in headings)
    frame = Frame(config.floats, config.labels.get(TABLE, f"{config.prefix}:table:{TABLE}"), "C1")
    rows = [_row(number, row(each)) for number, each in enumerate(answers, start=1)]
    top = rf"\pfcclaimrule{{.08em}}\pfcclaimrow{{}}{{{verdict}}}{{{claim}}}\pfcclaimrule{{.05em}}"
    portions = [
        [top, "\n\\medskip\n".join(map("\n".join, each)), r"\pfcclaimrule{.08em}\nobreak"]
        for each in frame.portions(rows, _height)
    ]
    portions[-1].append(rf"{{\raggedright\noindent {LEGEND}\par}}")
    if config.floats or config.labels or caption != CAPTION:
        needs, table = macros(), frame.around([full_stop(prose(caption, spelled))], *portions)
    else:
        start = r"\begingroup\small\par\addvspace{\medskipamount}"
        needs, table = [NEEDS], [start, *portions[0], r"\endgroup"]
    title = [rf"\section{{{escaped(config.title)}}}"] if config.title else []
    note = [rf"\par {prose(config.provenance, spelled)}\par"] if config.provenance else []
    body = [*needs, _MACROS, *title, *note, *table]
    return as_files({"appendix.tex": body, "standalone.tex": [STANDALONE]})


def _row(number: int, each: Row) -> list[str]:
    title = rf"\emph{{{escaped(each.title)}}}\newline " if each.title else ""
    notes = list(map(_words, each.notes))
    notes += [rf"\textbf{{Expected: {each.expected}.}}"] if each.expected else []
    first = rf"\pfcclaimrow{{{number}}}{{{each.verdict}}}{{{title}{_words(each.claim)}}}"
    return [first, *[rf"\pfcclaimnote{{{note}}}" for note in notes]]


def _height(lines: list[str]) -> int:
    return sum(1 + len(line) // LINE for line in lines)


def _words(words: Words) -> str:
    def piece(each: str | Formula | Typed) -> str:
        if isinstance(each, Formula):
            return f"${each.latex}$"
        return rf"\texttt{{{escaped(each.text)}}}" if isinstance(each, Typed) else spaced(each)

    return "".join(map(piece, words))
