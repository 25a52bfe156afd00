"""The results at a glance: the summary that opens the appendix, and the graph."""

from ..graph import Graph, Node
from ..outline import Outline
from ..typesetting.formulas import Writer
from ..typesetting.legend import STATUS_KEY
from ..typesetting.prose import escaped
from .claims import status, title_of
from .document import assumed, number, references

ROW, LANE, LETTER = 9, 6, 4.2  # points; a letter is as wide as in the venues' Courier
ROWS_ON_A_PAGE = 45


def summary(outline: Outline, writer: Writer) -> list[str]:
    lines = []
    if failed := [each.claim for each in outline.failed]:
        lines.append(rf"\pfctext{{\textbf{{Not confirmed:}} {references(outline, failed)}.}}")
    origins, no_origin = ("Statement", "--") if outline.marks_origins else ("", "")
    heads = "".join(f"{{{each}}}" for each in ("Result", "In the paper", origins, "Status"))
    lines += [r"\pfcgap{\footnotesize\hrule height0pt\pfcrule{.8pt}"]
    lines += [rf"\pfcrow{{}}{heads}{{Assumes}}\pfcrule{{.4pt}}"]
    for section in outline.sections:
        title = writer.prose(section.title)
        lines.append(rf"\vskip3pt\pfcline{{0}}{{}}{{\emph{{{title}}}}}\nobreak")
        for claim in section.claims:
            result = outline.found[claim]
            cells = [number(outline, claim), title_of(result, writer)]
            cells += [escaped(claim.source.number) if claim.source else "--"]
            cells += [outline.origin(claim) or no_origin]
            cells += [status(result), assumed(outline, result) or "--"]
            lines.append(r"\pfcrow" + "".join(f"{{{cell}}}" for cell in cells))
    key = " ".join(rf"\emph{{{name.capitalize()}}}: {words}." for name, words in STATUS_KEY.items())
    sources = ""
    if any(outline.origin(result.claim) for result in outline.results):
        sources = r" A statement was \emph{read} in the paper, or \emph{reconstructed}."
    return [
        *lines,
        r"\pfcrule{.8pt}",
        rf"\pfctext{{{key} A result is no stronger than the weakest that it uses. "
        rf"\emph{{Assumes}} lists the textbook theorems under it, at any depth.{sources}}}}}",
    ]


def figure(outline: Outline) -> list[str]:
    """Of the results that use another, or are used, in LaTeX's own picture environment.

    Only level and upright lines occur, so a page can end inside a long figure.
    """
    drawn = Graph([node.result for node in Graph(outline.results).nodes if node.uses or node.users])
    if not (rows := [node.result for node in drawn.nodes]):
        return []
    penalty = 10000 if len(rows) <= ROWS_ON_A_PAGE else 0
    edge = LANE * (drawn.lanes + 1)
    names = round(LETTER * max(len(row.id) for row in rows)) + 22
    total = edge + names + (42 if all(row.ok for row in rows) else 100)
    lines = [
        r"{\pfctext{\interlinepenalty=10000 A line runs down "
        r"from each result ($\circ$) to those whose proofs use it ($\bullet$), directly or through "
        r"helper lemmas. A star marks a result that assumes textbook theorems.}}\nobreak\vskip6pt",
        r"{\fontsize{7}{9}\selectfont\setlength{\unitlength}{1pt}\thinlines",
    ]
    for node, row in zip(drawn.nodes, rows, strict=True):
        marks = [
            *_lines(drawn, node, edge),
            rf"\put({edge + 11},2){{\llap{{{number(outline, row.claim)}}}}}",
            rf"\put({edge + 15},2){{\texttt{{{escaped(row.id)}}}}}",
            rf"\put({edge + names},2){{{status(row)}{'*' if row.assumes else ''}}}",
        ]
        picture = rf"\begin{{picture}}({total},{ROW}){''.join(marks)}\end{{picture}}"
        lines.append(
            rf"\nointerlineskip\penalty{penalty}\hbox to\linewidth{{\hss\pfcfit{{{picture}}}\hss}}"
        )
    return [*lines, r"}\medskip"]


def _lines(drawn: Graph, here: Node, edge: int) -> list[str]:
    """Each lane's piece in one row, and the level line that leads from them to the row's name."""
    marks, left = [], edge - 2
    for node in (each for each in drawn.nodes if each.users):
        x, last = edge - LANE * (node.lane + 1) - 3, node.users[-1]
        if node is here:
            marks += [rf"\put({x},4.5){{\circle{{3}}}}", rf"\put({x},0){{\line(0,1){{3}}}}"]
        elif node.row < here.row <= last:
            length = ROW / 2 if here.row == last else ROW
            marks.append(rf"\put({x},{ROW}){{\line(0,-1){{{length:g}}}}}")
        if node.row in here.uses:
            marks.append(rf"\put({x},4.5){{\circle*{{3}}}}")
        if node is here or node.row in here.uses:
            left = min(left, x)
    level = rf"\put({left + 1.5:g},4.5){{\line(1,0){{{edge - left - 1.5:g}}}}}"
    return [*marks, rf"{{\linethickness{{.1pt}}{level}}}"]
