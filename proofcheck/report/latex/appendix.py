"""The appendix and the files beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about

from ..config import SYMBOL
from ..outline import Exhibit, Outline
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
from .document import NEEDS, STANDALONE, anchor, as_files, is_stated, references, typeset
from .overview import figure, summary
from .tables import comparison_lines, number_macros, table_lines

MAIN_FILES = ("appendix.tex", "standalone.tex", "numbers.tex")


def render(outline: Outline) -> dict[str, str]:
    """The text of each file, by its name."""
    appendix = _Appendix(outline)
    macros = [NEEDS, files(__package__).joinpath("macros.tex").read_text().rstrip()]
    numbers = number_macros([each.content for each in outline.tables])
    main = dict(zip(MAIN_FILES, [macros + appendix.lines(), [STANDALONE], numbers], strict=True))
    return as_files(main | {name: macros + lines for name, lines in appendix.own_files.items()})


def file_names(outline: Outline) -> list[str]:
    """Those that `render` would give. It fails as `render` would on a faulty configuration."""
    _Appendix(outline)
    exhibits: list[Exhibit[Any]] = [*outline.tables, *outline.comparisons, *outline.studies]
    return [*MAIN_FILES, *[each.file for each in exhibits]]


def _subsection(title: str, lines: list[str]) -> list[str]:
    return ["", rf"\subsection{{{title}}}", *lines] if lines else []


class _Appendix:
    def __init__(self, outline: Outline) -> None:
        self.paper, self.outline, self.config = outline.paper, outline, outline.config
        self.parts = self.config.parts
        self.own_files: dict[str, list[str]] = {}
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
        elif self.paper.comparisons:
            lines.append(rf"\pfctext{{{writer.prose(self.paper.provenance)}}}")
        for comparison in outline.comparisons:
            drawn = partial(comparison_lines, comparison.content, self.config.digits, writer)
            lines += self._exhibit(comparison, "tables", drawn)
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
                introduction = rf"\pfctext{{{writer.prose(section.introduction)}}}"
                body = _subsection(writer.prose(section.title), [introduction, *body])
            lines += body
        studies = []
        for study in outline.studies:
            drawn = partial(study_lines, study.content, outline, writer)
            studies += self._exhibit(study, "convergence", drawn)
        lines += _subsection("Convergence", studies)
        if "figure" in parts:
            lines += _subsection("Which result uses which", figure(outline))
        if "cited" in parts:
            lines += _subsection("Cited textbook theorems", self._section(outline.cited))
        if "not_checked" in parts:
            items = [Line(writer.prose(each), 1, r"$\bullet$") for each in self.paper.not_checked]
            lines += _subsection("What is not checked", typeset(items))
        return [*lines, r"\par\endgroup"]

    def _exhibit(
        self, exhibit: Exhibit[Any], part: str, under: Callable[[str], list[str]]
    ) -> list[str]:
        """Its lines `under` its heading. Its own file has no heading, and so no label to clash."""
        self.own_files[exhibit.file] = under("")
        heading = rf"\textbf{{Table~{anchor(exhibit.label, exhibit.number)}.}}"
        return under(heading) if part in self.parts else []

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
                lines += self._exhibit(table, "tables", partial(table_lines, table.content, writer))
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
