"""Results, prose and tables in a row, each after the definitions that it needs."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr
from proofcheck.language.matrices import Matrix
from proofcheck.language.notation import about
from proofcheck.language.papers import Item, Topic, defined_by

from ..config import SYMBOL
from ..outline import Certified, Exhibit, Outline
from ..typesetting.definitions import (
    Glossary,
    Named,
    contents,
    definition_lines,
    dependence,
    explanation,
    needed,
    usual_sorts,
    with_definitions,
)
from ..typesetting.formulas import Line, Writer, headed
from ..typesetting.matrices import matrix_lines, matrix_terms, named_matrices, together
from ..typesetting.passages import Quoted, displayed, glosses, is_formula, passage, with_references
from ..typesetting.proofs import is_short, main_steps, short_proof
from ..typesetting.prose import listing, plural
from ..typesetting.statements import abbreviations
from .claims import claim_lines, proof_lines
from .convergence import study_lines
from .document import (
    Frame,
    is_stated,
    macros,
    paragraph,
    references,
    referring,
    typeset,
)
from .overview import figure, summary
from .tables import (
    bare_comparison,
    bare_table,
    comparison_lines,
    shape_lines,
    table_lines,
)


class Body:
    """It remembers what was defined, so ask for the sections in the order of the document."""

    def __init__(self, outline: Outline) -> None:
        self.paper, self.outline, self.config = outline.paper, outline, outline.config
        self.parts = self.config.parts
        self.own_files: dict[str, list[str]] = {}
        # Tables that the author wants in another order leave their results, and stand together.
        usual_order = [each for result in outline.results for each in outline.tables_of(result)]
        usual_order = [*outline.comparisons, *usual_order, *outline.studies]
        self._is_reordered = outline.exhibits != usual_order
        self._is_reordered |= self.config.is_short and bool(self.config.only_tables)
        self.gathered: dict[str, list[str]] = {}
        self._glossary = Glossary()
        self._new: list[Named] = []  # what the present section has yet to define
        self._closed = outline.usual  # those that it explains in words alone
        self._glossed: set[str] = set()
        self._first_places: dict[tuple[Named, str], str] = {}
        self._shown: set[object] = set()
        self._matrices = named_matrices(outline.matrices)

        claims = [each.claim for each in outline.results + outline.cited]
        self.main_terms = self._terms([item for topic in outline.main for item in topic.content])
        terms, constants = with_definitions(self.main_terms + self._terms(claims))
        self.sorts = usual_sorts(terms, constants)
        usual = self.sorts if "notation" in self.parts else {}
        self.writer = Writer.of(terms, self.config, usual)
        self._check_symbols({*self.sorts, *[each.name for each in constants]})

    def _check_symbols(self, in_use: set[str]) -> None:
        """Own symbols must exist somewhere in the paper, and must keep the names in use apart."""
        if not self.config.symbols:
            return
        dialect = self.writer.printer.dialect
        stated = [claim.statement for claim in self.paper.claims]
        terms, constants = with_definitions(stated)
        goals = [e.goal for each in self.outline.results for e in main_steps(each) if is_short(e)]
        in_use |= {*usual_sorts(goals, []), *[each.name for each in needed(goals)]}
        labels = [part.label.text for m in self._matrices.values() for part in m.walk()]
        in_use |= {label for label in labels if label.isidentifier() and label != "I"}
        known = {*in_use, *usual_sorts(terms, []), *[each.name for each in constants]}
        self.config.require_known(SYMBOL, self.config.symbols, known)
        for name in self.config.symbols:
            for other in sorted({*in_use, "exp", "log", "max", "min"} - {name}):
                if dialect.name(other) == dialect.name(name):
                    raise InputError(
                        f"{self.config.origin}: symbols.{name} would look the same as {other}, "
                        f"which is in use: choose another, or give {other} a new symbol too"
                    )

    def _terms(self, items: Sequence[Item]) -> list[Term]:
        """All that is printed of these."""
        terms = []
        for item in items:
            if isinstance(item, Claim):
                terms += self._stated_terms(self.outline.found[item]) + self._proof_terms(item)
            elif isinstance(item, Matrix):
                terms += matrix_terms([item]) if "matrices" in self.parts else []
            elif isinstance(item, Expr) and "definitions" in self.parts:
                terms.append(item.term)
        return terms

    def _stated_terms(self, result: Result) -> list[Term]:
        claim, terms = result.claim, []
        if ("cited" if claim.reference else "statements") in self.parts:
            terms += [claim.statement, *claim.values(claim.counterexample or {}).values()]
        if "matrices" in self.parts and result.ok:
            terms += matrix_terms(claim.matrices)
        return terms + [e for table in self.outline.tables_of(result) for e in table.content.terms]

    def _proof_terms(self, claim: Claim) -> list[Term]:
        is_printed = {"statements", "steps"} <= {*self.parts}
        pieces = short_proof(self.outline.found[claim], self.paper) if is_printed else []
        return [each.formula for each in pieces if isinstance(each, Quoted)]

    def exhibit(self, exhibit: Exhibit[Any], writer: Writer) -> list[str]:
        """Its lines for this place. In its own file, only a float has a number and a label."""
        content, outline, digits = exhibit.content, self.outline, self.config.digits

        def drawn(frame: Frame, may_refer: bool) -> list[str]:
            if exhibit.kind == "study":
                return study_lines(content, outline, writer, frame, may_refer)
            if not isinstance(content, Certified):
                return comparison_lines(content, digits, writer, frame)
            if may_refer and self._is_reordered and is_stated(outline, content.claim):
                frame = replace(frame, note=f"It is for {references(outline, [content.claim])}.")
            return table_lines(content, writer, frame)

        frame = Frame(self.config.floats, exhibit.label, exhibit.number)
        self.own_files[exhibit.file] = macros() + drawn(frame if frame.floats else Frame(), False)
        if isinstance(content, Certified):
            self.own_files[bare_file(exhibit)] = bare_table(content, writer)
        elif exhibit.kind == "table":
            self.own_files[bare_file(exhibit)] = bare_comparison(content, digits, writer)
        is_printed = ("convergence" if exhibit.kind == "study" else "tables") in self.parts
        lines = drawn(frame, True) if is_printed else []
        if self._is_reordered:
            self.gathered[exhibit.file] = lines
            return []
        return lines

    def summary(self) -> list[str]:
        return summary(self.outline, self.writer)

    def figure(self) -> list[str]:
        return figure(self.outline)

    def usual_in_full(self) -> list[str]:
        """The formulas that the main part left out. From here on, no definition is left out."""
        usual = [each for each in needed(self.main_terms, self._closed) if each in self._closed]
        self._closed = []
        # One at a time, since two that the main part told apart by their sorts may look alike.
        return [e for one in usual for e in self._definitions([one], "above", self._enter([one]))]

    def _enter(self, terms: Sequence[Term]) -> Writer:
        self._new, primed = self._glossary.enter(terms, self._closed)
        return replace(self.writer.renaming(primed), in_words=self._closed)

    def section(self, items: Sequence[Item], topic: Topic | None = None) -> list[str]:
        """What an item needs comes before it, and before any prose that leads into its display."""
        outline, runs = self.outline, _runs(items)
        needs = [self._needs(run, topic) for run in runs]
        writer = self._enter([term for terms in needs for term in terms])
        lines, prose = list[str](), list[str]()
        for position, (run, terms) in enumerate(zip(runs, needs, strict=True)):
            first = run[0]
            if isinstance(first, str):
                pieces = with_references(first) if "statements" in self.parts else []
                prose += typeset(passage(pieces, writer, partial(referring, outline)))
                continue
            own, used = self._placed(run, topic, terms), needed(terms, self._closed)
            gloss = partial(self._gloss, [each for each in used if each in self._closed], writer)
            is_claim = isinstance(first, Claim)
            place = self._place(first if isinstance(first, Claim) else topic)
            before = self._definitions([each for each in used if each not in own], place, writer)
            before += gloss(before)
            lines, prose = lines + (prose + before if is_claim else before + prose), []
            if isinstance(first, Claim):
                lines += self._result(first, topic, own, gloss, writer)
            elif isinstance(first, Matrix):
                drawn = self._construction(first, own, writer)
                lines += drawn + gloss(drawn)
            elif terms:
                after = next(iter(runs[position + 1 :]), [""])[0]
                stop = "," if isinstance(after, str) and after[:1].islower() else "."
                drawn = typeset(displayed(own, writer, stop))
                lines += drawn + gloss(drawn)
            # A hypothesis that a statement wrote out has not been given its name.
            self._defined([e for e in own if not (is_claim and is_formula(e))], place, writer)
        self._glossary.forget(self._new)
        return lines + prose

    def _place(self, where: Claim | Topic | None) -> str:
        if isinstance(where, Claim):
            return f"for {references(self.outline, [where])}"
        return f"in {referring(self.outline, [where.key])}" if where else "above"

    def _gloss(self, usual: Sequence[Named], writer: Writer, lines: Sequence[str]) -> list[str]:
        constants = usual if "definitions" in self.parts else []
        return paragraph(glosses(constants, "\n".join(lines), self._glossed, writer))

    def _is_stated_in(self, claim: Claim, topic: Topic | None) -> bool:
        return topic is None or topic is next(e for e in self.outline.main if claim in e.claims)

    def _is_proved_in(self, claim: Claim, topic: Topic | None) -> bool:
        return topic is None or topic is [e for e in self.outline.main if claim in e.claims][-1]

    def _needs(self, run: Sequence[Item], topic: Topic | None) -> list[Term]:
        if not isinstance(claim := run[0], Claim):
            return self._terms(run)
        stated = self._stated_terms(self.outline.found[claim]) * self._is_stated_in(claim, topic)
        return stated + self._proof_terms(claim) * self._is_proved_in(claim, topic)

    def _placed(self, run: Sequence[Item], topic: Topic | None, terms: list[Term]) -> list[Named]:
        """The definitions that these items print themselves."""
        first, new = run[0], [e for e in needed(terms, self._closed) if e in self._new]
        if isinstance(first, Expr):
            return [defined_by(each) for each in run]
        if isinstance(first, Matrix):
            inside = [each for each in new if each in named_matrices([first])]
            return [e for e in inside if e not in _under([e for e in new if e not in inside])]
        if not isinstance(first, Claim) or not self.outline.is_written or topic is None:
            return []
        if "statements" not in self.parts or not self._is_stated_in(first, topic):
            return []
        short: list[Named] = [each for each in abbreviations(first) if each in new]
        elsewhere = _under([each for each in new if each not in short])
        elsewhere += filter(is_formula, needed(terms[1:]))  # by name, in its proof or its tables
        return [each for each in short if each not in elsewhere]

    def _defined(self, constants: Sequence[Named], place: str, writer: Writer) -> None:
        self._new = [each for each in self._new if each not in constants]
        for each in constants:
            self._first_places.setdefault((each, writer.name_of(each)), place)

    def _result(
        self,
        claim: Claim,
        topic: Topic | None,
        own: list[Named],
        gloss: Callable[[list[str]], list[str]],
        writer: Writer,
    ) -> list[str]:
        outline, result = self.outline, self.outline.found[claim]
        is_here, is_printed = self._is_stated_in(claim, topic), is_stated(outline, claim)
        stated, rest = list[str](), list[str]()
        if is_printed and is_here:
            written_out = [each for each in own if isinstance(each, Defined)]
            stated = ["", *claim_lines(result, outline, writer, written_out)]
        if is_printed and self._is_proved_in(claim, topic):
            rest += proof_lines(result, outline, writer, not is_here)
        for matrix in claim.matrices if is_here and result.ok and "matrices" in self.parts else ():
            if not matrix.definition and matrix not in self._shown:
                self._shown.add(matrix)
                rest += typeset(matrix_lines(matrix, "", writer))
        for table in outline.tables_of(result) if is_here else ():
            rest += self.exhibit(table, writer)
        return [*stated, *gloss(stated), *rest, *gloss(rest), *[r"\pfcgap"] * bool(stated or rest)]

    def _construction(self, matrix: Matrix, own: Sequence[Named], writer: Writer) -> list[str]:
        """Its matrices side by side, and the table of their shapes."""
        if "matrices" not in self.parts:
            return []
        outline, table = self.outline, self.outline.shape_tables.get(matrix)
        new = [each for constant, each in named_matrices([matrix]).items() if constant in own]
        lines = typeset(together(new, writer, "tabled" if table else "after")) if new else []
        if table is None or table in self._shown:
            return lines
        self._shown.add(table)
        fits = any(each.ok and matrix in each.claim.matrices for each in outline.results)
        frame = Frame(self.config.floats, table.label, table.number)
        return lines + self._shapes(matrix, fits, writer, frame)

    def _shapes(self, matrix: Matrix, fits: bool, writer: Writer, frame: Frame) -> list[str]:
        return shape_lines(matrix, fits, writer, frame)

    def _definitions(self, wanted: Sequence[Named], place: str, writer: Writer) -> list[str]:
        """Those that the section has yet to define. Matrices stand together where they can."""
        constants = [each for each in needed(wanted, self._closed) if each in self._new]
        entries, again = list[list[Line]](), dict[str, list[str]]()
        for each in list(constants):
            name = writer.name_of(each)
            first = self._first_places.get((each, name))
            if first and "statements" in self.parts and not about(each).notation:
                again.setdefault(first, []).append(f"${writer.printer.dialect.name(name)}$")
                self._defined([each], place, writer)
                constants.remove(each)
        self._defined(constants, place, writer)
        matrices = self._matrices if "matrices" in self.parts else {}
        for batch in _batches(constants, matrices):
            if batch[0] in matrices:
                entries.append(together([matrices[each] for each in batch], writer, "under"))
            elif "definitions" in self.parts:
                earlier = [e for e in constants[: constants.index(batch[0])] if e not in matrices]
                words = explanation(batch[0], earlier, writer)
                words = " ".join(filter(None, [words, dependence(batch[0], writer)]))
                entries.append(definition_lines(batch[0], words, writer))
        for first, names in again.items() if "definitions" in self.parts else ():
            entries.insert(0, [Line(f"Again as defined {first}: {listing(names)}.")])
        if not entries:
            return []
        heading = rf"\textbf{{{plural('Definition', constants)}.}}"
        lines = [line for entry in entries for line in entry]
        return ["", r"\pfcgap", *typeset(headed(heading, lines))]


def _runs(items: Sequence[Item]) -> list[list[Item]]:
    """Definitions in a row share a display; every other item is alone."""
    runs = groupby(items, lambda item: isinstance(item, Expr))
    return [e for alike, run in runs for e in ([list(run)] if alike else [[item] for item in run])]


def _under(constants: Sequence[Named]) -> list[Named]:
    return needed([term for each in constants for term in contents(each)])


def _batches(constants: Sequence[Named], matrices: Collection[Term]) -> list[list[Named]]:
    """Each after those that it uses: other definitions alone, and matrices as many as can be."""
    left, batches = list(constants), list[list[Named]]()
    while left:
        for each in [each for each in left if each not in matrices]:
            if set(_under([each])).isdisjoint(left):
                left.remove(each)
                batches.append([each])
        others = {each for each in left if each not in matrices}
        ready = [e for e in left if e in matrices and others.isdisjoint(_under([e]))]
        left = [each for each in left if each not in ready]
        batches += [ready] * bool(ready)
    return batches


def bare_file(exhibit: Exhibit[Any]) -> str:
    return f"tabular-{exhibit.name}.tex"
