"""All that the page says of one result, in formulas that the template only has to place."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from proofcheck.checking.results import Leg, Outcome, Result
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import as_term
from proofcheck.language.matrices import Matrix
from proofcheck.language.notation import about
from proofcheck.language.printing.templates import Level

from ..latex.definitions import Glossary, Named, definition_lines, explanation, needed
from ..latex.formulas import ended, math, parts
from ..latex.matrices import matrix_lines, matrix_terms, named_matrices
from ..latex.prose import full_stop, listing
from ..latex.tables import Certified
from .text import PageWriter, formula, paragraphs, sentence

_DOMAIN_STEP = "the statement is defined"  # its goal repeats the hypotheses for each divisor


@dataclass(frozen=True)
class Grid:
    """A table's formulas and cells. `given` counts the columns of data, which come first."""

    fixed: Markup
    given: int
    formulas: list[Markup]
    rows: list[list[Markup]]


def goal(outcome: Outcome) -> Term | None:
    is_shown = outcome.step and not (outcome.passed and outcome.name == _DOMAIN_STEP)
    return outcome.step.goal if outcome.step and is_shown else None


def supposed(claim: Claim, outcome: Outcome) -> list[Term]:
    """What a step takes as given, beyond the claim's hypotheses: its case, say."""
    given = {part for each in claim.hypotheses for part in parts(each)}
    in_force = outcome.step.hypotheses if outcome.step and goal(outcome) is not None else ()
    return [part for each in in_force for part in parts(each) if part not in given]


def _steps(result: Result) -> Iterator[tuple[Outcome, int, list[Term]]]:
    """Each step, the number of an earlier one whose suppositions it shares (or 0), and its own."""
    first: dict[tuple[Term, ...], int] = {(): 0}
    for number, outcome in enumerate((e for e in result.outcomes if e.leg == Leg.STEP), start=1):
        terms = supposed(result.claim, outcome)
        shared = next(n for n in range(len(terms), -1, -1) if tuple(terms[:n]) in first)
        yield outcome, first[tuple(terms[:shared])], terms[shared:]
        first.setdefault(tuple(terms), number)


def variants(result: Result, leg: Leg) -> Iterator[tuple[Claim, Outcome]]:
    return ((each.variant, each) for each in result.outcomes if each.variant and each.leg == leg)


def _witness(result: Result) -> list[Term]:
    """One that failed may not even fit the statement, and is not shown."""
    point = result.claim.counterexample if result.ok else None
    return list(result.claim.values(point or {}).values())


def printed_terms(result: Result, tables: Sequence[Certified]) -> list[Term]:
    claim = result.claim
    terms = [each.statement for each in (claim, *claim.checks.near_misses, *result.assumes)]
    terms += _witness(result)
    for miss, outcome in variants(result, Leg.NEAR_MISS):
        terms += miss.values(miss.counterexample or {}).values() if outcome.passed else ()
    for each in claim.checks.instances:
        terms += claim.values(each.point).values()
    terms += [term for each in result.outcomes if (term := goal(each)) is not None]
    terms += dict.fromkeys(term for each in result.outcomes for term in supposed(claim, each))
    terms += [term for table in tables for term in table.formulas + table.data]
    if result.ok:
        matrices = [*claim.matrices, *named_matrices(claim.matrices).values()]
        terms += [term for matrix in matrices for term in matrix_terms(matrix)]
    return terms


class Entry:
    """It defines every name that it prints, so that it can be read alone."""

    def __init__(
        self,
        result: Result,
        tables: Sequence[Certified],
        matrices: Mapping[Term, Matrix],
        writer: PageWriter,
    ) -> None:
        self.result, self.claim, self.tables = result, result.claim, tables
        self._matrices = matrices if result.ok else {}  # their shapes may be what failed
        constants, primed = Glossary().enter(printed_terms(result, tables))
        renamed: dict[Term, str] = {writer.indexing.constant(c): name for c, name in primed.items()}
        self._writer = replace(writer, printer=replace(writer.printer, renamed=renamed))

        own = named_matrices(self.claim.matrices) if result.ok else {}
        self.matrices = [each for each in constants if each in own]
        stated = needed([self.claim.statement, *_witness(result)])
        self.definitions = [each for each in stated if each not in own]
        self.further = [each for each in constants if each not in own and each not in stated]
        self.products = [each for each in self.claim.matrices if result.ok and not each.definition]
        self.steps = list(_steps(result))
        self.misses = list(variants(result, Leg.NEAR_MISS))
        self.instances = list(variants(result, Leg.INSTANCE))
        told = (Leg.STEP, Leg.NEAR_MISS, Leg.INSTANCE)
        self.others = [each for each in result.outcomes if each.leg not in told]

    def symbols(self, claim: Claim) -> Markup:
        return sentence("; ".join(map(math, self._writer.printer.declarations(claim.symbols))))

    def hypotheses(self, formulas: Sequence[Term]) -> Markup:
        return paragraphs(ended(self._writer.hypotheses(formulas)))

    def statement(self, term: Term) -> Markup:
        return paragraphs(ended(self._writer.statement(term)))

    def goal(self, outcome: Outcome) -> Markup:
        term = goal(outcome)
        return Markup() if term is None else formula(self._writer.latex(term))

    def inline(self, formulas: Sequence[Term]) -> Markup:
        printer, indexing = self._writer.printer.flat, self._writer.indexing
        printed = [printer.print(indexing.translated(each), Level.RELATION) for each in formulas]
        return sentence(listing(list(map(math, printed))))

    def witness(self, claim: Claim) -> Markup:
        return sentence(self._writer.point(claim.counterexample or {}, claim.statement.free))

    def instance(self, variant: Claim) -> Markup:
        return sentence(self._writer.point(variant.point, self.claim.statement.free))

    def definition(self, constant: Named) -> Markup:
        writer = self._writer
        if constant in self._matrices:
            lines = matrix_lines(self._matrices[constant], "", writer)
        else:
            lines = definition_lines(constant, "", writer)
        meaning = writer.words(full_stop(about(constant).meaning))
        notes = [meaning, sentence(explanation(constant, (), writer))]
        if unwritten := constant.parameters[: about(constant).implicit]:
            names = [math(writer.printer.print(each, Level.ATOM)) for each in unwritten]
            notes.append(sentence(f"It depends on {listing(names)}."))
        note = Markup(" ").join(filter(None, notes))
        return paragraphs(lines) + (Markup('<p class="note">{}</p>').format(note) if note else "")

    def product(self, matrix: Matrix) -> Markup:
        return paragraphs(matrix_lines(matrix, "", self._writer))

    def grid(self, certified: Certified) -> Grid:
        writer, table = self._writer, certified.values.table
        symbols = {each.name: each for each in certified.symbols}
        varying = list(dict.fromkeys(name for row in table.rows for name in row))
        fixed = {name: value for name, value in table.fixed.items() if name not in varying}
        formulas = [writer.printer.print(symbols[name]) for name in varying]
        formulas += [writer.latex(as_term(column.value)) for column in table.columns]
        rows = [
            [writer.value(symbols[name], {**table.fixed, **row}[name]) for name in varying] + found
            for row, found in zip(table.rows, certified.numbers(), strict=True)
        ]
        return Grid(
            sentence(writer.point(fixed, certified.symbols)),
            len(varying),
            list(map(formula, formulas)),
            [list(map(formula, row)) for row in rows],
        )
