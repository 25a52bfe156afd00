"""The tables of the results, by name, and certified at the author's own points if there are any."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofcheck.checking import legs
from proofcheck.checking.results import Result, TableValues
from proofcheck.errors import InputError
from proofcheck.kernel.terms import KernelError, Term, Var
from proofcheck.language.claims import Claim, Table
from proofcheck.language.expressions import as_term, named_values
from proofcheck.language.papers import Paper

from .config import Config, TableConfig
from .keys import file_key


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


def table_names(paper: Paper, results: Sequence[Result]) -> dict[tuple[Claim, int], str]:
    """A table's own name, with a number after it if an earlier table has that name."""
    names: dict[tuple[Claim, int], str] = {}
    seen: Counter[str] = Counter()
    for claim in dict.fromkeys([*paper.claims, *[each.claim for each in results]]):
        for position, table in enumerate(claim.checks.tables):
            name = stem = file_key(table.name)
            while seen[name.lower()]:
                seen[stem.lower()] += 1
                name = f"{stem}-{seen[stem.lower()]}"
            seen[name.lower()] += 1
            names[claim, position] = name
    return names


def certified_tables(paper: Paper, results: Sequence[Result], config: Config) -> list[Certified]:
    names, found = table_names(paper, results), []
    config.require_known("table", config.tables, names.values())
    for result in results:
        for position, values in enumerate(result.tables if result.ok else ()):
            name = names[result.claim, position]
            own = config.tables.get(name, TableConfig())
            if own.fixed or own.rows:
                place = f"{config.origin}: tables.{name}"
                values = _at_own_points(result.claim, values.table, own, place)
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
