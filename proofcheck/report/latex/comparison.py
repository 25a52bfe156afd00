"""A comparison's table. Its columns share the line, and their words wrap."""

from proofcheck.checking.comparisons import Filled, FilledColumn

from .formulas import Writer
from .numbers import bound
from .prose import code, full_stop

NOTE = "Numbers are rounded up; words are not checked."


def status_of(column: FilledColumn) -> str:
    return column.result.verdict if column.is_confirmed else "not confirmed"


def comparison_lines(filled: Filled, heading: str, digits: int, writer: Writer) -> list[str]:
    def cell(column: FilledColumn, row: str) -> str:
        value = column.cells.get(row, "–")
        return writer.prose(value) if isinstance(value, str) else f"${bound(value, 'up', digits)}$"

    def line(name: str, cells: list[str]) -> str:
        return " & ".join(rf"\pfccell{{\linewidth}}{{{each}}}" for each in [name, *cells]) + r" \\"

    comparison, columns = filled.comparison, filled.columns
    caption = " ".join(filter(None, [heading, full_stop(writer.prose(comparison.caption)), NOTE]))
    count = len(columns) + 1
    width = rf"p{{\dimexpr(\linewidth-{8 * count}pt)/{count}\relax}}"
    body = [
        line(writer.prose(row), [cell(each, row) for each in columns]) + r"\addlinespace[2pt]"
        for row in comparison.rows
    ]
    return [
        r"\pfcgap{\small",
        rf"\pfctext{{\interlinepenalty=10000 {caption}}}\nobreak",
        r"\ifdim\linewidth<30em \scriptsize\fi\setlength{\tabcolsep}{4pt}",
        rf"\pfccentre{{\begin{{tabular}}{{@{{}}*{{{count}}}{{{width}}}@{{}}}}\toprule",
        line("", [writer.prose(each.heading) for each in columns]) + r"\midrule",
        *body,
        r"\midrule",
        line("Result", [code(each.result.id) for each in columns]) + r"\addlinespace[2pt]",
        line("Status", [status_of(each) for each in columns]),
        r"\bottomrule\end{tabular}}}\medskip",
    ]
