"""A comparison's table. Its columns share the line, and their words wrap."""

from proofcheck.checking.comparisons import Filled, FilledColumn

from ..typesetting.formulas import Writer
from ..typesetting.numbers import bound
from ..typesetting.prose import code, full_stop
from ..typesetting.tables import COMPARISON_NOTE, status_of
from .document import captioned


def comparison_lines(filled: Filled, digits: int, writer: Writer, heading: str) -> list[str]:
    def cell(column: FilledColumn, row: str) -> str:
        value = column.cells.get(row, "–")
        return writer.prose(value) if isinstance(value, str) else f"${bound(value, 'up', digits)}$"

    def line(name: str, cells: list[str]) -> str:
        return " & ".join(rf"\pfccell{{\linewidth}}{{{each}}}" for each in [name, *cells]) + r" \\"

    comparison, columns = filled.comparison, filled.columns
    count = len(columns) + 1
    width = rf"p{{\dimexpr(\linewidth-{8 * count}pt)/{count}\relax}}"
    body = [
        line(writer.prose(row), [cell(each, row) for each in columns]) + r"\addlinespace[2pt]"
        for row in comparison.rows
    ]
    return [
        *captioned(heading, full_stop(writer.prose(comparison.caption)), COMPARISON_NOTE),
        r"\ifdim\linewidth<30em \scriptsize\fi\setlength{\tabcolsep}{4pt}",
        rf"\pfccentre{{\begin{{tabular}}{{@{{}}*{{{count}}}{{{width}}}@{{}}}}\toprule",
        line("", [writer.prose(each.heading) for each in columns]) + r"\midrule",
        *body,
        r"\midrule",
        line("Result", [code(each.result.id) for each in columns]) + r"\addlinespace[2pt]",
        line("Status", [status_of(each) for each in columns]),
        r"\bottomrule\end{tabular}}}\medskip",
    ]
