"""Tables of certified numbers, and the same numbers as macros."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofcheck.checking import legs
from proofcheck.checking.results import Result, TableValues
from proofcheck.errors import InputError
from proofcheck.kernel.terms import KernelError, Term, Var
from proofcheck.language.claims import Claim, Table
from proofcheck.language.expressions import as_term, named_values
from proofcheck.language.printing.spelling import width

from ..config import Config, TableConfig
from .formulas import Line, Writer, math, typeset
from .numbers import bound
from .prose import file_key, full_stop

ROWS_TOGETHER = 16  # a longer table comes in pieces, between which a page can end
WIDEST = 78  # letters in a row; a narrow column scales it down by a third
HEADINGS = 48  # letters that the formulas above the columns share


@dataclass(frozen=True)
class Certified:
    """A table of a result that came out as expected."""

    name: str
    claim: Claim
    values: TableValues
    digits: int

    @property
    def formulas(self) -> list[Term]:
        return [as_term(column.value) for column in self.values.table.columns]

    @property
    def symbols(self) -> frozenset[Var]:
        return self.claim.statement.free.union(*[each.free for each in self.formulas])

    @property
    def data(self) -> list[Term]:
        """The symbols that it gives values, and those values."""
        table = self.values.table
        points = [named_values(self.symbols, dict(point)) for point in (table.fixed, *table.rows)]
        pairs = [
            pair for point in points for pair in sorted(point.items(), key=lambda p: p[0].name)
        ]
        return list(dict.fromkeys(term for pair in pairs for term in pair))

    def numbers(self) -> list[list[str]]:
        columns = self.values.table.columns
        return [
            [bound(each, c.rounding, self.digits) for each, c in zip(row, columns, strict=True)]
            for row in self.values.rows
        ]


def table_names(claims: Sequence[Claim]) -> dict[tuple[Claim, int], str]:
    """A table's own name, with a number after it if an earlier table has that name."""
    names: dict[tuple[Claim, int], str] = {}
    seen: Counter[str] = Counter()
    for claim in claims:
        for position, table in enumerate(claim.checks.tables):
            name = stem = file_key(table.name)
            while seen[name.lower()]:
                seen[stem.lower()] += 1
                name = f"{stem}-{seen[stem.lower()]}"
            seen[name.lower()] += 1
            names[claim, position] = name
    return names


def certified(
    result: Result, names: dict[tuple[Claim, int], str], config: Config
) -> list[Certified]:
    found = []
    for position, values in enumerate(result.tables if result.ok else ()):
        name = names[result.claim, position]
        own = config.tables.get(name, TableConfig())
        if own.fixed or own.rows:
            values = _at_own_points(
                result.claim, values.table, own, f"{config.origin}: tables.{name}"
            )
        if own.caption is not None:
            values = replace(values, table=replace(values.table, caption=own.caption))
        found.append(Certified(name, result.claim, values, own.digits or config.digits))
    return found


def _at_own_points(claim: Claim, table: Table, own: TableConfig, place: str) -> TableValues:
    rows, fixed = own.rows or table.rows, {**table.fixed, **own.fixed}
    varying = {name for row in rows for name in row}
    if both := sorted(varying & own.fixed.keys()):
        raise InputError(f"{place}: {both[0]} is fixed, but the rows give it too")
    for position, row in enumerate(rows, start=1):
        if missing := sorted({*varying, *table.rows[0]} - {*fixed, *row}):
            raise InputError(f"{place}: row {position} gives no value for {missing[0]}")
    try:
        outcome, values = legs.tabulated(claim, replace(table, fixed=fixed, rows=rows))
    except (KernelError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None
    if values is None:
        raise InputError(f"{place} cannot be certified: {outcome.detail}")
    return values


def table_lines(certified: Certified, heading: str, writer: Writer) -> list[str]:
    table, symbols = certified.values.table, {each.name: each for each in certified.symbols}
    varying = list(dict.fromkeys(name for row in table.rows for name in row))
    fixed = {name: value for name, value in table.fixed.items() if name not in varying}
    caption = [heading, full_stop(writer.prose(table.caption))]
    caption += [f"Here {writer.point(fixed, certified.symbols)}."] if fixed else []
    caption = [*filter(None, caption), _rounding(certified)]

    given = [
        _Column(
            [],
            writer.printer.print(symbols[name]),
            [writer.value(symbols[name], {**table.fixed, **row}[name]) for row in table.rows],
        )
        for name in varying
    ]
    found, legend = _certified_columns(certified, writer)
    lines = [r"\pfcgap{\small", rf"\pfctext{{\interlinepenalty=10000 {' '.join(caption)}}}\nobreak"]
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


def _certified_columns(certified: Certified, writer: Writer) -> tuple[list[_Column], list[Line]]:
    """The columns, and a legend of the formulas that are too long to head one."""
    columns, numbers = certified.values.table.columns, certified.numbers()
    found, legend = [], list[Line]()
    for position, column in enumerate(columns):
        formula = writer.latex(as_term(column.value))
        if width(formula) > HEADINGS / min(len(columns), 3) - 3:
            mark = f"({chr(ord('a') + len(legend) % 26) * (1 + len(legend) // 26)})"
            legend.append(Line(f"{mark} is {math(formula)}."))
            formula = rf"\mathrm{{{mark}}}"
        if len({each.rounding for each in columns}) > 1:
            formula += rf"\ {{\{column.rounding}arrow}}"
        words = [writer.prose(line) for line in _wrapped(column.heading)]
        found.append(_Column(words, formula, [row[position] for row in numbers]))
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


def _rounding(certified: Certified) -> str:
    directions = {column.rounding for column in certified.values.table.columns}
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
        for row, numbers in enumerate(table.numbers(), start=1):
            for position, column in enumerate(table.values.table.columns):
                name = rf"\csname pfc/{table.name}/{row}/{position + 1}\endcsname"
                comment = f"rounded {column.rounding}"
                lines.append(rf"\expandafter\def{name}{{{numbers[position]}}}% {comment}")
    return lines
