"""The appendix and the files beside it, from the results alone."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

from proofcheck.checking.comparisons import Filled, comparisons_of
from proofcheck.checking.results import Result
from proofcheck.errors import InputError
from proofcheck.kernel.terms import Sort, Term
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about
from proofcheck.language.papers import Paper
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.printer import Printer
from proofcheck.tools.certify.studies import Studied

from ..config import SYMBOL, Config
from ..outline import Outline
from .claims import claim_lines, outline_steps, status
from .comparison import comparison_lines
from .convergence import study_lines
from .definitions import (
    Glossary,
    Named,
    contents,
    definition_lines,
    dependence,
    explanation,
    needed,
    usual_sorts,
)
from .figure import figure
from .formulas import Line, Writer, typeset
from .indices import FromOne, Indexing
from .matrices import matrix_lines, matrix_terms, named_matrices
from .overview import notation, summary
from .prose import code, escaped, file_key, in_ascii, listing
from .tables import Certified, number_macros, table_lines

GENERATED = "% Written by `proofcheck report`, which will not renew this file once it is edited."
NEEDS = "% Needs the packages amsmath, amssymb, booktabs and graphicx."
STANDALONE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx}
\usepackage[textwidth=397pt,textheight=9in]{geometry}
\ifdefined\pdftrailerid\pdftrailerid{}\pdfinfoomitdate=1 \pdfsuppressptexinfo=-1 \fi
\begin{document}
\appendix
\input{appendix}
\end{document}"""


def render(
    paper: Paper,
    results: Sequence[Result],
    config: Config,
    studies: Sequence[Studied] = (),
    comparisons: Sequence[Filled] = (),
) -> dict[str, str]:
    """The text of each file, by its name. `results` may be a selection of the paper's."""
    appendix = _Appendix(paper, Outline(paper, results, config))
    macros = [NEEDS, files(__package__).joinpath("macros.tex").read_text().rstrip()]
    body = appendix.lines(studies, comparisons)
    texts = {
        "appendix.tex": [*macros, *body],
        "standalone.tex": [STANDALONE],
        "numbers.tex": number_macros(appendix.outline.tables),
        **{f"table-{name}.tex": macros + lines for name, lines in appendix.table_files.items()},
        **{f"study-{name}.tex": macros + lines for name, lines in appendix.study_files.items()},
    }
    return {name: in_ascii("\n".join([GENERATED, *lines, ""])) for name, lines in texts.items()}


def file_names(paper: Paper, results: Sequence[Result], config: Config) -> list[str]:
    """Those that `render` would give. It fails as `render` would on a faulty configuration."""
    outline = _Appendix(paper, Outline(paper, results, config)).outline
    tables = [each.name for each in outline.tables]
    claims = [each.claim for each in results]
    tables += [file_key(each.name) for each in comparisons_of(paper, claims)]
    studies = [file_key(each.name) for each in paper.studies if each.claim in outline.numbers]
    stems = [*[f"table-{name}" for name in tables], *[f"study-{name}" for name in studies]]
    return [f"{stem}.tex" for stem in ("appendix", "standalone", "numbers", *stems)]


def _heading(label: str, number: str) -> str:
    return rf"\textbf{{Table~\pfclabel{{{label}}}{{{number}}}.}}"


class _Appendix:
    def __init__(self, paper: Paper, outline: Outline) -> None:
        self.paper, self.outline, self.config = paper, outline, outline.config
        self.parts = self.config.parts
        self.table_files: dict[str, list[str]] = {}
        self.study_files: dict[str, list[str]] = {}
        self._glossary = Glossary()
        self._first_users: dict[tuple[Named, str], Claim] = {}
        self._shown: set[object] = set()
        claims = [*paper.claims, *outline.found]
        self._matrices = named_matrices(each for claim in claims for each in claim.matrices)

        terms = self._terms(outline.results + outline.cited, self.parts)
        constants = needed(terms)
        terms += [term for constant in constants for term in contents(constant)]
        self._sorts: dict[str, Sort] = usual_sorts(terms, constants)
        dialect = Latex(self.config.symbols)
        self._check_symbols(dialect, {*self._sorts, *[each.name for each in constants]})
        indexing = FromOne(terms) if self.config.first_index else Indexing()
        listed = self._sorts if "notation" in self.parts else {}  # or else each says its own sort
        self._writer = Writer(Printer(dialect, indexing.first, True, listed), indexing)

    def _check_symbols(self, dialect: Latex, in_use: set[str]) -> None:
        """Own symbols must exist somewhere in the paper, and must keep the names in use apart."""
        if not self.config.symbols:
            return
        terms = [claim.statement for claim in self.paper.claims]
        constants = needed(terms)
        terms += [term for constant in constants for term in contents(constant)]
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

    def _terms(self, results: Sequence[Result], parts: Sequence[str]) -> list[Term]:
        """All that is printed of these results."""
        terms = []
        for result in results:
            claim = result.claim
            if ("cited" if claim.reference else "statements") in parts:
                terms += [claim.statement, *claim.values(claim.counterexample or {}).values()]
                if "steps" in parts:
                    terms += [step.goal for step, is_short in outline_steps(result) if is_short]
            if "matrices" in parts and result.ok:
                matrices = [*claim.matrices, *named_matrices(claim.matrices).values()]
                terms += [term for matrix in matrices for term in matrix_terms(matrix)]
            for table in self._tables(result):
                terms += table.formulas + table.data
        return terms

    def _tables(self, result: Result) -> list[Certified]:
        return [table for table in self.outline.tables if table.claim is result.claim]

    def lines(self, studies: Sequence[Studied], comparisons: Sequence[Filled]) -> list[str]:
        outline, writer, parts = self.outline, self._writer, self.parts
        is_whole = parts != ("tables",)
        lines = [r"\begingroup\emergencystretch=10em\hbadness=10000\hyphenpenalty=3000"]
        if is_whole:
            label = rf"\label{{{self.config.prefix}:appendix}}"
            lines.append(rf"\section{{{escaped(self.config.title)}}}{label}")
        title, stop = writer.prose(self.paper.title), "." * (not self.paper.title.endswith("?"))
        source = rf"\emph{{{title}}}{stop} {writer.prose(self.paper.provenance)}"
        if self.paper.title:
            lines.append(rf"\pfctext{{These checks accompany {source}}}")
        elif self.paper.comparisons:
            lines.append(rf"\pfctext{{{writer.prose(self.paper.provenance)}}}")
        lines += self._comparisons(comparisons)
        lines += summary(outline, writer) if "summary" in parts else self._failures()
        if "notation" in parts:
            lines += ["", r"\subsection{Notation}", *notation(self._sorts, writer)]
        for section in outline.sections:
            body = self._section([outline.found[claim] for claim in section.claims])
            if body and is_whole:
                lines += ["", rf"\subsection{{{writer.prose(section.title)}}}"]
                lines += [rf"\pfctext{{{writer.prose(section.introduction)}}}"]
            lines += body
        lines += self._convergence(studies)
        if "figure" in parts and (drawn := figure(outline)):
            lines += ["", r"\subsection{Which result uses which}", *drawn]
        if "cited" in parts and outline.cited:
            lines += ["", r"\subsection{Cited textbook theorems}"]
            lines += self._section(outline.cited)
        if "not_checked" in parts and self.paper.not_checked:
            lines += ["", r"\subsection{What is not checked}"]
            lines += typeset(
                [Line(writer.prose(e), 1, r"$\bullet$") for e in self.paper.not_checked]
            )
        return [*lines, r"\par\endgroup"]

    def _comparisons(self, comparisons: Sequence[Filled]) -> list[str]:
        """They come first, so they have a series of numbers to themselves."""
        lines, digits = [], self.config.digits
        for number, each in enumerate(comparisons, start=1):
            name = file_key(each.comparison.name)
            if name in [*self.table_files, *[table.name for table in self.outline.tables]]:
                raise InputError(f"two tables are named {name}; rename the comparison")
            self.table_files[name] = comparison_lines(each, "", digits, self._writer)
            heading = _heading(f"{self.config.prefix}:table:{name}", f"S{number}")
            lines += comparison_lines(each, heading, digits, self._writer)
        return lines if "tables" in self.parts else []

    def _convergence(self, studies: Sequence[Studied]) -> list[str]:
        """Each study also has a file of its own, as a table does."""
        outline, lines = self.outline, []
        shown = [each for each in studies if each.study.claim in outline.numbers]
        for number, each in enumerate(shown, start=len(outline.tables) + 1):
            name = file_key(each.study.name)
            self.study_files[name] = study_lines(each, "", outline, self._writer)
            heading = _heading(f"{self.config.prefix}:study:{name}", f"C{number}")
            lines += study_lines(each, heading, outline, self._writer)
        if not lines or "convergence" not in self.parts:
            return []
        return ["", r"\subsection{Convergence}", *lines]

    def _failures(self) -> list[str]:
        failed = [
            each for each in self.outline.results + self.outline.failed_helpers if not each.ok
        ]
        return [rf"\pfctext{{Not confirmed: {code(e.id)} ({status(e)}).}}" for e in failed]

    def _section(self, results: Sequence[Result]) -> list[str]:
        new, primed = self._glossary.enter(self._terms(results, self.parts))
        indexing = self._writer.indexing
        renamed: dict[Term, str] = {indexing.constant(c): name for c, name in primed.items()}
        writer = replace(self._writer, printer=replace(self._writer.printer, renamed=renamed))
        lines = []
        for result in results:
            first_used = needed(self._terms([result], self.parts))
            lines += self._definitions(
                [each for each in first_used if each in new], result.claim, writer
            )
            new = [each for each in new if each not in first_used]
            if ("cited" if result.claim.reference else "statements") in self.parts:
                lines += ["", *claim_lines(result, self.outline, writer)]
            for matrix in result.claim.matrices if result.ok and "matrices" in self.parts else ():
                if not matrix.definition and matrix not in self._shown:
                    self._shown.add(matrix)
                    lines += typeset(matrix_lines(matrix, "", writer))
            for table in self._tables(result):
                lines += self._table(table, writer)
        return lines

    def _definitions(self, constants: Sequence[Named], user: Claim, writer: Writer) -> list[str]:
        """Those that this claim is the first in its section to use."""
        entries, again = [], dict[Claim, list[str]]()
        for position, each in enumerate(constants):
            name = writer.printer.renamed.get(writer.indexing.constant(each), each.name)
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
            place = self.outline.references([first])
            entries.insert(0, [Line(f"Again as defined before {place}: {listing(names)}.")])
        if not entries:
            return []
        heading = rf"\textbf{{Definition{'s' * (len(entries) > 1)}.}}"
        lines = ["", rf"\pfcgap\pfcline{{0}}{{}}{{{heading}}}\nobreak", *typeset(entries[0])]
        return lines + [line for entry in entries[1:] for line in [r"\vskip2pt", *typeset(entry)]]

    def _table(self, table: Certified, writer: Writer) -> list[str]:
        """Its lines in the appendix. Its own file has no number, and so no label to clash."""
        self.table_files[table.name] = table_lines(table, "", writer)
        number = f"C{self.outline.tables.index(table) + 1}"
        heading = _heading(self.outline.label(table), number)
        return table_lines(table, heading, writer) if "tables" in self.parts else []
