"""The appendix and the files beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about

from ..config import SYMBOL
from ..outline import Certified, Exhibit, Outline
from ..typesetting.definitions import (
    Glossary,
    Named,
    definition_lines,
    dependence,
    explanation,
    needed,
    usual_sorts,
    with_definitions,
)
from ..typesetting.formulas import Line, Writer
from ..typesetting.legend import conventions, ranges
from ..typesetting.matrices import matrix_lines, matrix_terms, named_matrices
from ..typesetting.prose import code, escaped, listing, plural
from .claims import claim_lines, outline_steps, status
from .convergence import study_lines
from .document import STANDALONE, Frame, as_files, is_stated, macros, references, typeset
from .overview import figure, summary
from .tables import bare_comparison, bare_table, comparison_lines, number_macros, table_lines

MAIN_FILES = ("appendix.tex", "standalone.tex", "numbers.tex")


def render(outline: Outline) -> dict[str, str]:
    """The text of each file, by its name."""
    appendix = _Appendix(outline)
    texts = [macros() + appendix.lines(), [STANDALONE], number_macros(outline.certified)]
    return as_files(dict(zip(MAIN_FILES, texts, strict=True)) | appendix.own_files)


def file_names(outline: Outline) -> list[str]:
    """Those that `render` would give. It fails as `render` would on a faulty configuration."""
    _Appendix(outline)
    bare = [_bare_file(each) for each in outline.exhibits if each.kind == "table"]
    return [*MAIN_FILES, *[each.file for each in outline.exhibits], *bare]


def _bare_file(exhibit: Exhibit[Any]) -> str:
    return f"tabular-{exhibit.name}.tex"


def _subsection(title: str, lines: list[str]) -> list[str]:
    return ["", rf"\subsection{{{title}}}", *lines] if lines else []


class _Appendix:
    def __init__(self, outline: Outline) -> None:
        self.paper, self.outline, self.config = outline.paper, outline, outline.config
        self.parts = self.config.parts
        self.own_files: dict[str, list[str]] = {}
        # Tables that the author wants in another order leave their results, and stand together.
        usual_order = [each for result in outline.results for each in outline.tables_of(result)]
        usual_order = [*outline.comparisons, *usual_order, *outline.studies]
        self._is_reordered = outline.exhibits != usual_order
        self._gathered: dict[str, list[str]] = {}
        self._glossary = Glossary()
        self._first_users: dict[tuple[Named, str], Claim] = {}
        self._shown: set[object] = set()
        self._matrices = named_matrices(outline.matrices)

        terms, constants = with_definitions(self._terms(outline.results + outline.cited))
        self._sorts = usual_sorts(terms, constants)
        usual = self._sorts if "notation" in self.parts else {}
        self._writer = Writer.of(terms, self.config, usual)
        self._check_symbols({*self._sorts, *[each.name for each in constants]})

    def _check_symbols(self, in_use: set[str]) -> None:
        """Own symbols must exist somewhere in the paper, and must keep the names in use apart."""
        if not self.config.symbols:
            return
        dialect = self._writer.printer.dialect
        terms, constants = with_definitions([claim.statement for claim in self.paper.claims])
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

    def _terms(self, results: Sequence[Result]) -> list[Term]:
        """All that is printed of these results."""
        terms = []
        for result in results:
            claim = result.claim
            if is_stated(self.outline, claim):
                terms += [claim.statement, *claim.values(claim.counterexample or {}).values()]
                if "steps" in self.parts:
                    terms += [step.goal for step, is_short in outline_steps(result) if is_short]
            if "matrices" in self.parts and result.ok:
                terms += matrix_terms(claim.matrices)
            for table in self.outline.tables_of(result):
                terms += table.content.terms
        return terms

    def lines(self) -> list[str]:
        outline, writer, parts = self.outline, self._writer, self.parts
        is_whole = parts != ("tables",)
        lines = [r"\begingroup\emergencystretch=10em\hbadness=10000\hyphenpenalty=3000"]
        if is_whole:
            label = rf"\label{{{self.config.prefix}:appendix}}"
            lines.append(rf"\section{{{escaped(self.config.title)}}}{label}")
        title, stop = writer.prose(self.paper.title), "" if self.paper.title.endswith("?") else "."
        source = rf"\emph{{{title}}}{stop} {writer.prose(self.paper.provenance)}"
        if self.paper.title:
            lines.append(rf"\pfctext{{These checks accompany {source}}}")
        elif self.paper.provenance:
            lines.append(rf"\pfctext{{{writer.prose(self.paper.provenance)}}}")
        for comparison in outline.comparisons:
            lines += self._exhibit(comparison, writer)
        if "summary" in parts:
            lines += summary(outline, writer)
        else:
            lines += [
                rf"\pfctext{{Not confirmed: {code(each.id)} ({status(each)}).}}"
                for each in outline.failed
            ]
        if "notation" in parts:
            sorts = typeset([Line(each) for each in ranges(self._sorts, writer)])
            lines += _subsection("Notation", [rf"\pfctext{{{conventions(writer)}}}", *sorts])
        for section in outline.sections:
            body = self._section([outline.found[claim] for claim in section.claims])
            if body and is_whole:
                if section.introduction:
                    body.insert(0, rf"\pfctext{{{writer.prose(section.introduction)}}}")
                body = _subsection(writer.prose(section.title), body)
            lines += body
        studies = [line for each in outline.studies for line in self._exhibit(each, writer)]
        lines += _subsection("Convergence", studies)
        gathered = [line for each in outline.exhibits for line in self._gathered.get(each.file, [])]
        lines += _subsection("Tables", gathered) if is_whole else gathered
        if "figure" in parts:
            lines += _subsection("Which result uses which", figure(outline))
        if "cited" in parts:
            lines += _subsection("Cited textbook theorems", self._section(outline.cited))
        if "not_checked" in parts:
            items = [Line(writer.prose(each), 1, r"$\bullet$") for each in self.paper.not_checked]
            lines += _subsection("What is not checked", typeset(items))
        return [*lines, r"\par\endgroup"]

    def _exhibit(self, exhibit: Exhibit[Any], writer: Writer) -> list[str]:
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
            self.own_files[_bare_file(exhibit)] = bare_table(content, writer)
        elif exhibit.kind == "table":
            self.own_files[_bare_file(exhibit)] = bare_comparison(content, digits, writer)
        is_printed = ("convergence" if exhibit.kind == "study" else "tables") in self.parts
        lines = drawn(frame, True) if is_printed else []
        if self._is_reordered:
            self._gathered[exhibit.file] = lines
            return []
        return lines

    def _section(self, results: Sequence[Result]) -> list[str]:
        new, primed = self._glossary.enter(self._terms(results))
        writer, lines = self._writer.renaming(primed), []
        for result in results:
            first_used = needed(self._terms([result]))
            lines += self._definitions(
                [each for each in first_used if each in new], result.claim, writer
            )
            new = [each for each in new if each not in first_used]
            if is_stated(self.outline, result.claim):
                lines += ["", *claim_lines(result, self.outline, writer)]
            for matrix in result.claim.matrices if result.ok and "matrices" in self.parts else ():
                if not matrix.definition and matrix not in self._shown:
                    self._shown.add(matrix)
                    lines += typeset(matrix_lines(matrix, "", writer))
            for table in self.outline.tables_of(result):
                lines += self._exhibit(table, writer)
        return lines

    def _definitions(self, constants: Sequence[Named], user: Claim, writer: Writer) -> list[str]:
        """Those that this claim is the first in its section to use."""
        entries, again = [], dict[Claim, list[str]]()
        for position, each in enumerate(constants):
            name = writer.name_of(each)
            first = self._first_users.setdefault((each, name), user)
            words = explanation(each, constants[:position], writer)
            if first is not user and "statements" in self.parts and not about(each).notation:
                again.setdefault(first, []).append(f"${writer.printer.dialect.name(name)}$")
            elif each in self._matrices and "matrices" in self.parts:
                entries.append(matrix_lines(self._matrices[each], words, writer))
            elif "definitions" in self.parts:
                words = " ".join(filter(None, [words, dependence(each, writer)]))
                entries.append(definition_lines(each, words, writer))
        for first, names in again.items() if "definitions" in self.parts else ():
            place = references(self.outline, [first])
            entries.insert(0, [Line(f"Again as defined before {place}: {listing(names)}.")])
        if not entries:
            return []
        heading = rf"\textbf{{{plural('Definition', entries)}.}}"
        lines = ["", rf"\pfcgap\pfcline{{0}}{{}}{{{heading}}}\nobreak", *typeset(entries[0])]
        return lines + [line for entry in entries[1:] for line in [r"\vskip2pt", *typeset(entry)]]
