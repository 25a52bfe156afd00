"""The cells of a certified table, and the words around a comparison."""

from dataclasses import dataclass

from proofcheck.checking.comparisons import FilledColumn

from ..tables import Certified
from .formulas import Writer
from .numbers import bound

COMPARISON_NOTE = "Numbers are rounded up; words are not checked."


@dataclass(frozen=True)
class Column:
    formula: str
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    fixed: str  # the values that all rows share, in words
    given: list[Column]
    found: list[Column]


def grid(certified: Certified, writer: Writer) -> Grid:
    table, symbols = certified.values.table, {each.name: each for each in certified.symbols}
    varying = dict.fromkeys(name for row in table.rows for name in row)
    fixed = {name: value for name, value in table.fixed.items() if name not in varying}
    given = [
        Column(
            writer.printer.print(symbols[name]),
            [writer.value(symbols[name], {**table.fixed, **row}[name]) for row in table.rows],
        )
        for name in varying
    ]
    rows = rounded_rows(certified)
    found = [
        Column(writer.latex(formula), [row[position] for row in rows])
        for position, formula in enumerate(certified.formulas)
    ]
    return Grid(writer.point(fixed, certified.symbols), given, found)


def rounded_rows(certified: Certified) -> list[list[str]]:
    columns = certified.values.table.columns
    return [
        [bound(each, c.rounding, certified.digits) for each, c in zip(row, columns, strict=True)]
        for row in certified.values.rows
    ]


def status_of(column: FilledColumn) -> str:
    return column.result.verdict if column.is_confirmed else "not confirmed"
