"""Lines of words and formulas, and the writer that sets terms in the author's symbols."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Literal, Self

from proofcheck.checking.bundled import is_shipped
from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import Arrow, Number, Sort, Term, Var, spine, subterms
from proofcheck.language.claims import Point
from proofcheck.language.expressions import Datum, as_term
from proofcheck.language.notation import PHRASE_SYMBOL, Shape, about
from proofcheck.language.printing.dialects import LONGEST_UNBROKEN, Latex
from proofcheck.language.printing.forms import chain
from proofcheck.language.printing.paper import PaperPrinter
from proofcheck.language.printing.spelling import (
    CLOSING,
    CONNECTIVES,
    OPENING,
    RELATIONS,
    TOKEN,
    width,
)
from proofcheck.language.printing.templates import Level

from ..config import Config
from .indices import Indexing
from .numbers import exact
from .prose import listing, prose

NARROW = 30  # letters that fit the narrowest line at any depth
BULLET = r"$\bullet$"


@dataclass(frozen=True)
class Line:
    text: str
    depth: int = 0
    mark: str = ""
    kind: Literal["line", "prose", "display"] = "line"


def ended(lines: Sequence[Line], stop: str = ".") -> list[Line]:
    return [*lines[:-1], replace(lines[-1], text=lines[-1].text + stop)]


def listed(items: Sequence[Sequence[Line]], first_mark: str = "") -> list[Line]:
    """One level further in. The items count from "1" or "a", or else have bullets."""
    lines = []
    for position, item in enumerate(items):
        first, *rest = ended(item, ";" if position + 1 < len(items) else "")
        count = ascii_lowercase[position % 26] if first_mark == "a" else position + 1
        lines.append(Line(first.text, first.depth + 1, f"({count})" if first_mark else BULLET))
        lines += [replace(line, depth=line.depth + 1) for line in rest]
    return lines


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def math(latex: str) -> str:
    """Inline mathematics. If it is long it may break anywhere, but best outside brackets."""
    latex = re.sub(r"(\\colon |\\ )-", r"\1{-}", latex)  # a sign, where TeX sees a subtraction
    if width(latex) <= NARROW:
        return f"${latex}$"
    tokens = TOKEN.findall(latex)
    if r"\begin" in tokens or r"\left" in tokens:
        return rf"\pfcfit{{${latex}$}}"
    pieces, piece, brackets, groups = [], "", 0, 0
    for token, before, after in zip(tokens, ["", *tokens], [*tokens[1:], ""], strict=False):
        groups += (token == "{") - (token == "}")
        brackets += (token in OPENING) - (token in CLOSING)
        piece += token
        if not groups and after not in ("", "_", "^", "=") and (cost := _cost(token, before)):
            pieces.append(rf"{_fitted(piece)}\penalty{cost + 120 * min(max(brackets, 0), 30)} ")
            piece = ""
    return f"${''.join(pieces)}{_fitted(piece)}$"


def _fitted(unbroken: str) -> str:
    """Scaled down, if it might not fit a line. A fraction is as wide as only one of its parts."""
    room = NARROW + 5 + LONGEST_UNBROKEN * (r"\dfrac" in unbroken)
    return rf"\mbox{{\pfcfit{{${unbroken}$}}}}" if width(unbroken) > room else unbroken


def _cost(token: str, before: str) -> int:
    if token in CONNECTIVES:
        return 10
    if token in RELATIONS:
        return 300 if token in (r"\in", r"\leftarrow", r"\mapsto") else 40
    if token in ("+", "-"):
        return 80 if before == " " else 0
    return {",": 60, "\\ ": 100, r"\,": 200, r"\cdot": 200, "/": 250, r"\{": 400}.get(token, 0)


def parts(formula: Term) -> list[Term]:
    """The conjuncts, with ranges and chains of inequalities kept whole."""
    name, args = operation(formula)
    if name == "and" and not chain(formula):
        return parts(args[0]) + parts(args[1])
    return [formula]


@dataclass(frozen=True)
class Writer:
    """Sets terms in the author's symbols and indices. `printer` takes terms already translated."""

    printer: PaperPrinter
    indexing: Indexing
    has_norms: bool = True  # no author's notation has taken their brackets
    shared_phrases: frozenset[str] = frozenset()  # each of which two definitions have
    varied: frozenset[Term] = frozenset()  # definitions whose unwritten symbols get other values
    in_words: Collection[Term] = ()  # the definitions whose formulas are left to a later part
    # Those inferred for each definition, which a page may print many times.
    shapes: dict[Term, Mapping[Var, Shape]] = field(default_factory=dict)

    @classmethod
    def of(cls, terms: Sequence[Term], config: Config, usual: Mapping[str, Sort]) -> Self:
        """For a document that prints these terms. A symbol of a sort not `usual` says its own."""
        indexing = Indexing(terms, config.first_index)
        printer = PaperPrinter(Latex(config.symbols), indexing.first, True, usual)
        applied = {spine(each) for term in terms for each in subterms(term)}
        constants = {head for head, _ in applied if isinstance(head, Defined | Opaque)}
        varied = frozenset[Term](
            head
            for head, args in applied
            if isinstance(head, Defined)
            and args[: about(head).implicit]
            != head.parameters[: min(about(head).implicit, len(args))]
        )
        notations = [own for each in constants if (own := about(each).notation)]
        has_norms = all(is_shipped(e._location) for e in notations if has_norm_brackets(e.latex))
        uses = Counter(_sounds(each) for each in constants)
        return cls(printer, indexing, has_norms, frozenset(e for e in uses if uses[e] > 1), varied)

    def phrase_of(self, constant: Defined | Opaque) -> str:
        return "" if _sounds(constant) in self.shared_phrases else about(constant).phrase

    def renaming(self, primed: Mapping[Defined | Opaque, str]) -> Self:
        renamed: dict[Term, str] = {self.indexing.constant(c): name for c, name in primed.items()}
        return replace(self, printer=replace(self.printer, renamed=renamed))

    def name_of(self, constant: Defined | Opaque) -> str:
        return self.printer.renamed.get(self.indexing.constant(constant), constant.name)

    def prose(self, text: str) -> str:
        return prose(text, self.printer.dialect.name)

    def latex(self, term: Term) -> str:
        return self.printer.flat.print(self.indexing.translated(term))

    def point(self, point: Point, symbols: frozenset[Var]) -> str:
        named = {symbol.name: symbol for symbol in symbols}
        pairs = [(named[name], value) for name, value in point.items()]
        return listing([math(f"{self.printer.print(x)} = {self.value(x, v)}") for x, v in pairs])

    def value(self, symbol: Var, value: Datum) -> str:
        if isinstance(value, list | tuple) and isinstance(symbol.sort, Arrow):
            entries = [self.value(Var("", symbol.sort.result), entry) for entry in value]
            return f"({', '.join(entries)})"
        term = self.indexing.value_of(symbol, as_term(value, symbol.sort))
        if isinstance(term, Number):
            return exact(term.value)
        return self.printer.flat.print(term, Level.MODULO)


def has_norm_brackets(latex: str) -> bool:
    return bool(re.search(r"\\(langle|l?Vert|\|)|[‖⟨]|\|\s*\|", latex))


def _sounds(constant: Defined | Opaque) -> str:
    """Its phrase, with a sort for each symbol."""
    sorts = {each.name: str(each.sort) for each in constant.parameters}
    return PHRASE_SYMBOL.sub(lambda found: sorts[found[1]], about(constant).phrase)


def headed(words: str, lines: Sequence[Line]) -> list[Line]:
    """Words before a sentence, or above a list or a display."""
    if lines[0].mark:
        return [Line(words if words.endswith(".}") else words.rstrip(",") + ":"), *lines]
    if lines[0].kind == "display":
        return [Line(words), *lines]
    return [replace(lines[0], text=f"{words} {lines[0].text}"), *lines[1:]]
