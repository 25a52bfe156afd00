"""Tables of certified numbers, and the same numbers as macros."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from proofcheck.language.claims import Table
from proofcheck.language.printing.spelling import width

from ..tables import Certified
from ..typesetting.formulas import Line, Writer, math
from ..typesetting.prose import full_stop
from ..typesetting.tables import Grid, grid, rounded_rows
from .document import captioned, typeset

ROWS_TOGETHER = 16  # a longer table comes in pieces, between which a page can end
WIDEST = 78  # letters in a row; a narrow column scales it down by a third
HEADINGS = 48  # letters that the formulas above the columns share


def table_lines(certified: Certified, writer: Writer, heading: str) -> list[str]:
    table, cells = certified.values.table, grid(certified, writer)
    here = f"Here {cells.fixed}." if cells.fixed else ""
    given = [_Column([], each.formula, each.cells) for each in cells.given]
    found, legend = _certified_columns(table, cells, writer)
    lines = captioned(heading, full_stop(writer.prose(table.caption)), here, _rounding(table))
    lines += [line + r"\nobreak" for line in typeset(legend)]
    for columns in _side_by_side(given, found):
        for start in range(0, len(table.rows), ROWS_TOGETHER):
            lines += _tabular(columns, slice(start, start + ROWS_TOGETHER))
    return [*lines, "}"]


@dataclass(frozen=True)
class _Column:
    words: list[str]  # a line each
    formula: str
    cells: list[str]

    @property
    def width(self) -> float:
        return 2 + max(map(width, [self.formula, *self.cells, *self.words]))


def _certified_columns(
    table: Table, cells: Grid, writer: Writer
) -> tuple[list[_Column], list[Line]]:
    """The columns, and a legend of the formulas that are too long to head one."""
    columns, found, legend = table.columns, [], list[Line]()
    for column, numbers in zip(columns, cells.found, strict=True):
        formula = numbers.formula
        if width(formula) > HEADINGS / min(len(columns), 3) - 3:
            mark = f"({chr(ord('a') + len(legend) % 26) * (1 + len(legend) // 26)})"
            legend.append(Line(f"{mark} is {math(formula)}."))
            formula = rf"\mathrm{{{mark}}}"
        if len({each.rounding for each in columns}) > 1:
            formula += rf"\ {{\{column.rounding}arrow}}"
        words = [writer.prose(line) for line in _wrapped(column.heading)]
        found.append(_Column(words, formula, numbers.cells))
    return found, legend


def _side_by_side(given: list[_Column], found: list[_Column]) -> list[list[_Column]]:
    """A wide table as several, each of which repeats the given columns."""
    pieces = [given + found[:1]]
    for column in found[1:]:
        if sum(each.width for each in [*pieces[-1], column]) > WIDEST:
            pieces.append(list(given))
        pieces[-1].append(column)
    return pieces


def _tabular(columns: list[_Column], rows: slice) -> list[str]:
    height = max((len(column.words) for column in columns), default=0)
    words = [[""] * (height - len(each.words)) + each.words for each in columns]
    cells = [[f"${cell}$" for cell in each.cells[rows]] for each in columns]
    return [
        rf"\pfccentre{{\begin{{tabular}}{{@{{}}{'r' * len(columns)}@{{}}}}\toprule",
        *[r"\relax " + _row(line) for line in zip(*words, strict=True)],
        _row([f"${column.formula}$" for column in columns]) + r"\midrule",
        *map(_row, zip(*cells, strict=True)),
        r"\bottomrule\end{tabular}}",
    ]


def _wrapped(heading: str) -> list[str]:
    return textwrap.wrap(heading, 16, break_long_words=False, break_on_hyphens=False)


def _row(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _rounding(table: Table) -> str:
    directions = {column.rounding for column in table.columns}
    way = directions.pop() if len(directions) == 1 else r"up ($\uparrow$) or down ($\downarrow$)"
    return f"Certified values, rounded {way}."


def number_macros(tables: Sequence[Certified]) -> list[str]:
    lines = [
        r"% \pfcnumber{table}{row}{column} is a certified number, in text or in mathematics.",
        "% Rows, and the columns of certified numbers, count from 1.",
        r"\providecommand{\pfcnumber}[3]{\ifcsname pfc/#1/#2/#3\endcsname",
        r"  \ensuremath{\csname pfc/#1/#2/#3\endcsname}\else",
        r"  \PackageError{proofcheck}{No certified number in table #1, row #2, column #3}{}\fi}",
    ]
    for table in tables:
        for row, numbers in enumerate(rounded_rows(table), start=1):
            for position, column in enumerate(table.values.table.columns):
                name = rf"\csname pfc/{table.name}/{row}/{position + 1}\endcsname"
                comment = f"rounded {column.rounding}"
                lines.append(rf"\expandafter\def{name}{{{numbers[position]}}}% {comment}")
    return lines
