"""What a report lists, in which order, and under which numbers and labels.

The appendix and the web page are each made from an outline alone.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Generic, TypeVar

from proofcheck.checking import legs
from proofcheck.checking.comparisons import Filled
from proofcheck.checking.results import Result, TableValues
from proofcheck.errors import InputError
from proofcheck.kernel.terms import KernelError, Term, Var
from proofcheck.language.claims import Claim, Table
from proofcheck.language.expressions import as_term, named_values
from proofcheck.language.matrices import Matrix
from proofcheck.language.papers import Item, Paper, Section, Topic, defined_by
from proofcheck.status import Status
from proofcheck.tools.certify.studies import Studied

from .config import LABELLED, Config, TableConfig

T = TypeVar("T")
_Names = dict[tuple[Claim, int], str]  # of tables, by their claim and their position in it
TITLE = "Machine-checked statements"
TABLED_FROM = 3  # block matrices of one result, for which a table of shapes is worth its room
_UNSAFE = re.compile(r"[^A-Za-z0-9_.:-]+")


@dataclass(frozen=True)
class Certified:
    """A table of a result that came out as expected."""

    name: str
    claim: Claim
    values: TableValues
    digits: int
    given_headings: tuple[str, ...] = ()  # above the symbols that its rows give values

    @property
    def formulas(self) -> list[Term]:
        return [as_term(column.value) for column in self.values.table.columns]

    @property
    def symbols(self) -> frozenset[Var]:
        return self.claim.statement.free.union(*[each.free for each in self.formulas])

    @property
    def terms(self) -> list[Term]:
        """Its formulas, the symbols that it gives values, and those values."""
        table = self.values.table
        points = [named_values(self.symbols, dict(point)) for point in (table.fixed, *table.rows)]
        data = [t for at in points for x in sorted(at, key=lambda x: x.name) for t in (x, at[x])]
        return [*self.formulas, *dict.fromkeys(data)]


@dataclass(frozen=True)
class Exhibit(Generic[T]):
    """A table, a study or a comparison. Each also has a file of its own."""

    content: T
    number: str
    label: str
    kind: str
    name: str

    @property
    def file(self) -> str:
        return f"{self.kind}-{self.name}.tex"


class Outline:
    """`results` may be a selection of the paper's.

    The `main` part comes first, and the `record` has every other result. `sections` lists the
    results of both, each where it is stated. A paper with no main part of its own, and a selection
    that lacks some of it, have all their sections in the main part.

    Results count 1, 2, ..; the textbook theorems under them T1, T2, ..; tables and then studies C1,
    C2, ..; comparisons, which come first, S1, S2, ..; and tables of shapes M1, M2, .. `exhibits`
    has the tables, studies and comparisons in their order, which is the author's if they name them.
    """

    def __init__(
        self,
        paper: Paper,
        results: Sequence[Result],
        config: Config,
        studies: Sequence[Studied] = (),
        comparisons: Sequence[Filled] = (),
    ) -> None:
        self.paper, self.config = paper, replace(config, title=config.title or _title(paper))
        if config.provenance is not None:
            self.paper = replace(paper, provenance=config.provenance)
        self.marks_origins = config.provenance != ""
        table_names = _table_names(paper, results)
        named = [*table_names.values(), *[_file_key(each.name) for each in paper.comparisons]]
        config.require_known("table", config.tables, named)
        named += [_file_key(each.name) for each in paper.studies]
        config.require_known("table", config.only_tables or (), named)
        tables = _certified(results, table_names, config)
        self.found = {each.claim: each for top in results for each in [*top.underlying(), top]}
        claims = [*paper.claims, *self.found]
        self.matrices = [each for claim in claims for each in claim.matrices]
        own = [each.claim for each in results if each.claim not in paper.claims]
        sections = [*paper.sections, Section("further", "Further results", own)]
        config.require_known("section", config.sections or (), [s.key for s in paper.sections])
        self.main, self.record, self.sections = self._divided(
            self._chosen(sections, {result.claim for result in results})
        )
        self.in_main = list(dict.fromkeys(claim for topic in self.main for claim in topic.claims))
        self.is_written = bool(self.main) and self.main == list(paper.main)  # by the author
        self.usual = [defined_by(each) for each in paper.usual] if self.is_written else []
        tabled = [e for topic in self.main for e in topic.content if isinstance(e, Matrix)]
        self.matrices += tabled
        tabled = [] if config.only_tables else tabled[-1:] if self.is_written else tabled
        self.shape_tables = {
            matrix: Exhibit(matrix, f"M{n}", f"{config.prefix}:shapes:{n}", "shapes", str(n))
            for n, matrix in enumerate(dict.fromkeys(tabled), start=1)
        }
        self.results = [self.found[claim] for each in self.sections for claim in each.claims]
        self.failed_helpers = [each for each in results if not each.ok and not each.claim.title]
        self.failed = [each for each in self.results if not each.ok] + self.failed_helpers

        assumed = [claim for result in self.results for claim in result.assumes]
        assumed += [each.claim for each in results if each.claim.reference and not config.sections]
        # Theorems with the same users stand together, so that lists of them are short ranges.
        users = {c: [c not in each.assumes for each in self.results] for c in assumed}
        self.cited = [self.found[c] for c in sorted(users, key=lambda c: (users[c], c.id))]
        self.numbers = {result.claim: str(n) for n, result in enumerate(self.results, start=1)}
        self.numbers |= {result.claim: f"T{n}" for n, result in enumerate(self.cited, start=1)}

        ids = [claim.id for claim in claims if claim.title]
        config.require_known(LABELLED, config.labels, {*ids, *table_names.values()})
        self.certified = [t for each in self.results for t in tables if t.claim is each.claim]
        studies = [each for each in studies if each.study.claim in self.numbers]
        self.comparisons = self._numbered(
            "S", [("table", each.comparison.name, _reworded(each, config)) for each in comparisons]
        )
        numbered = self._numbered(
            "C",
            [("table", each.name, each) for each in self.certified]
            + [("study", each.study.name, each) for each in studies],
        )
        self.tables: list[Exhibit[Certified]] = [e for e in numbered if e.kind == "table"]
        self.studies: list[Exhibit[Studied]] = [e for e in numbered if e.kind == "study"]
        self.exhibits = [*self.comparisons, *numbered]
        if only := config.only_tables:
            self.exhibits.sort(key=lambda each: only.index(each.name))
        names = [_file_key(each.comparison.name) for each in comparisons]
        for name in names:
            if [*names, *[each.name for each in self.certified]].count(name) > 1:
                raise InputError(f"two tables are named {name}; rename the comparison")
        self.labels = self._distinct_labels()

    @property
    def headline(self) -> list[Claim]:
        """The paper's own, or else those that their author calls theorems."""
        theorems = [each.claim for each in self.results if each.claim.kind == "theorem"]
        return [claim for claim in self.paper.headline or theorems if claim in self.numbers]

    @property
    def limits(self) -> list[Claim]:
        """The refuted claims of the record, of which the main part says a sentence each."""
        refuted = [each.claim for each in self.results if each.ok and each.status == Status.REFUTED]
        return [claim for claim in refuted if claim not in self.in_main]

    def label_of(self, topic: Topic) -> str:
        return f"{self.config.prefix}:section:{_exact_key(topic.key)}"

    def kind(self, claim: Claim) -> str:
        """What is not confirmed is not called a theorem."""
        return claim.kind if self.found[claim].ok else "result"

    def origin(self, claim: Claim) -> str:
        """Whether the statement was read in the paper or reconstructed, if that is to be said."""
        if claim.source is None or not self.marks_origins:
            return ""
        return "read" if claim.source.read else "reconstructed"

    def tables_of(self, result: Result) -> list[Exhibit[Certified]]:
        return [table for table in self.tables if table.content.claim is result.claim]

    def assumed_runs(self, result: Result) -> list[list[Claim]]:
        """The textbook theorems under a result, in runs of neighbouring numbers."""
        runs = groupby([each.claim for each in self.cited], lambda claim: claim in result.assumes)
        return [list(run) for is_assumed, run in runs if is_assumed]

    def _numbered(self, letter: str, found: list[tuple[str, str, Any]]) -> list[Exhibit[Any]]:
        """Of these kinds, names and contents, those that the author wants."""
        config, exhibits = self.config, list[Exhibit[Any]]()
        found = [(kind, _file_key(name), content) for kind, name, content in found]
        if config.only_tables:
            found = [each for name in config.only_tables for each in found if each[1] == name]
        for n, (kind, name, content) in enumerate(found, start=1):
            own = config.labels.get(name) if isinstance(content, Certified) else None
            label = own or f"{config.prefix}:{kind}:{name}"
            exhibits.append(Exhibit(content, f"{letter}{n}", label, kind, name))
        return exhibits

    def _distinct_labels(self) -> dict[Claim, str]:
        """Where two ids would give one label, one that had to be respelled says how."""
        paper, config, prefix = self.paper, self.config, self.config.prefix
        others = [f"{prefix}:appendix", *[each.label for each in self.tables]]
        others += [*map(self.label_of, self.main), *[e.label for e in self.shape_tables.values()]]
        others += [f"{prefix}:study:{_file_key(each.name)}" for each in paper.studies]
        others += [f"{prefix}:table:{_file_key(each.name)}" for each in paper.comparisons]
        plain = {c: config.labels.get(c.id, f"{prefix}:{key(c.id)}") for c in self.numbers}
        uses = Counter([*others, *plain.values()])
        for label in config.labels.values():
            if uses[label] > 1 or [*config.labels.values()].count(label) > 1:
                raise InputError(f"{config.origin}: two things have the label {label}; change one")
        labels, taken = {}, set(others)
        for claim in sorted(plain, key=lambda each: (key(each.id) != each.id, uses[plain[each]])):
            label = plain[claim] if uses[plain[claim]] == 1 else f"{prefix}:{_exact_key(claim.id)}"
            while label in taken:
                label += ":result"
            labels[claim] = label
            taken.add(label)
        return labels

    def _divided(self, chosen: list[Section]) -> tuple[list[Topic], list[Section], list[Section]]:
        """The main part, the record, and the sections of both."""
        main, listed = list(self.paper.main), {c for section in chosen for c in section.claims}
        stated = {claim: topic for topic in reversed(main) for claim in topic.claims}
        if not main or self.config.sections is not None or not listed.issuperset(stated):
            return list(map(self._as_topic, chosen)), [], chosen
        record = [replace(e, claims=[c for c in e.claims if c not in stated]) for e in chosen]
        record = [each for each in record if each.claims]
        first = [
            Section(e.key, e.title, [c for c in dict.fromkeys(e.claims) if stated[c] is e])
            for e in main
        ]
        return main, record, [each for each in first if each.claims] + record

    def _as_topic(self, section: Section) -> Topic:
        """A result with several block matrices of its own comes after them."""
        content: list[Item] = []
        drawn: set[Matrix] = set()
        for claim in section.claims:
            for matrix in claim.matrices if self.found[claim].ok else ():
                blocked = {e for e in matrix.walk() if e.definition and e.definition.blocks}
                content += [matrix] if len(blocked - drawn) >= TABLED_FROM else []
                drawn |= blocked
            content.append(claim)
        return Topic(section.key, section.title, content)

    def _chosen(self, sections: list[Section], left: set[Claim]) -> list[Section]:
        if self.config.sections is not None:
            sections = [s for name in self.config.sections for s in sections if s.key == name]
        chosen = []
        for section in sections:
            claims = [c for c in section.claims if c in left and c.title and not c.reference]
            left -= set(claims)
            chosen += [replace(section, claims=list(dict.fromkeys(claims)))] if claims else []
        return chosen


def key(name: str) -> str:
    """The name, made safe in a label or a link."""
    return _UNSAFE.sub("-", name)


def _exact_key(name: str) -> str:
    """The same, with the code of each character that `key` would lose."""
    return _UNSAFE.sub(lambda found: "".join(f"u{ord(each):04x}" for each in found[0]), name)


def _file_key(name: str) -> str:
    return key(name).replace(":", "-")


def _title(paper: Paper) -> str:
    """A heading holds no formula, so `$x$` is x there."""
    plain = re.sub(r"\$(\w+'*)\$", r"\1", paper.title)
    return paper.heading or (f"{TITLE} for “{plain}”" if plain else TITLE)


def _table_names(paper: Paper, results: Sequence[Result]) -> _Names:
    """A table's own name, with a number after it if an earlier table has that name."""
    names: _Names = {}
    seen: Counter[str] = Counter()
    for claim in dict.fromkeys([*paper.claims, *[each.claim for each in results]]):
        for position, table in enumerate(claim.checks.tables):
            name = stem = _file_key(table.name)
            while seen[name.lower()]:
                seen[stem.lower()] += 1
                name = f"{stem}-{seen[stem.lower()]}"
            seen[name.lower()] += 1
            names[claim, position] = name
    return names


def _certified(results: Sequence[Result], names: _Names, config: Config) -> list[Certified]:
    """The results' tables, at the author's own points if there are any."""
    found = []
    for result in results:
        for position, values in enumerate(result.tables if result.ok else ()):
            name = names[result.claim, position]
            own = config.tables.get(name, TableConfig())
            place = f"{config.origin}: tables.{name}"
            if own.fixed or own.rows:
                values = _at_own_points(result.claim, values.table, own, place)
            table, given = _headed(values.table, own.headings, place)
            if own.caption is not None:
                table = replace(table, caption=own.caption)
            values, digits = replace(values, table=table), own.digits or config.digits
            found.append(Certified(name, result.claim, values, digits, given))
    return found


def _headed(
    table: Table, headings: tuple[str, ...] | None, place: str
) -> tuple[Table, tuple[str, ...]]:
    """The table under the author's headings, and any of them that are for the given columns."""
    if headings is None:
        return table, ()
    given, count = dict.fromkeys(name for row in table.rows for name in row), len(table.columns)
    if (extra := len(headings) - count) not in (0, len(given)):
        whole = f", or {count + len(given)} to head {', '.join(given)} too" if given else ""
        raise InputError(
            f"{place}.headings lists {len(headings)}; give {count} for the certified columns{whole}"
        )
    pairs = zip(table.columns, headings[extra:], strict=True)
    columns = tuple(replace(column, heading=heading) for column, heading in pairs)
    return replace(table, columns=columns), headings[:extra]


def _reworded(filled: Filled, config: Config) -> Filled:
    table = filled.comparison
    usual = [each.heading for each in table.columns]
    caption, headings = config.words_of(_file_key(table.name), table.caption, usual)
    # Before the checks run, no column is filled.
    columns = [replace(e, heading=new) for e, new in zip(filled.columns, headings, strict=False)]
    return Filled(replace(table, caption=caption), columns)


def _at_own_points(claim: Claim, table: Table, own: TableConfig, place: str) -> TableValues:
    rows, fixed = own.rows or table.rows, {**table.fixed, **own.fixed}
    varying = {name for row in rows for name in row}
    if both := sorted(varying & own.fixed.keys()):
        raise InputError(f"{place}: {both[0]} is fixed, but the rows give it too")
    for position, row in enumerate(rows, start=1):
        if missing := sorted({*varying, *table.rows[0]} - {*fixed, *row}):
            raise InputError(f"{place}: row {position} gives no value for {missing[0]}")
    try:
        outcome = legs.tabulated(claim, replace(table, fixed=fixed, rows=rows))
    except (KernelError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{place}: {error}") from None
    if (values := outcome.table) is None:
        raise InputError(f"{place} cannot be certified: {outcome.detail}")
    return values
