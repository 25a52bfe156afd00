"""Statements as a paper sets them: the outer logic in words, long conjunctions as lists."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import BOOL, Arrow, Number, Sort, Term, Var
from proofcheck.language.claims import Point
from proofcheck.language.expressions import Datum, as_term
from proofcheck.language.printing.dialects import LONGEST_UNBROKEN, Latex
from proofcheck.language.printing.forms import chain
from proofcheck.language.printing.printer import Printer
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

SHORT = 60  # letters that run on in a line, before a statement is set as a list
NARROW = 30  # letters that fit the narrowest line at any depth
DEEPEST = 4  # lists within lists; a formula that needs more is set in symbols


@dataclass(frozen=True)
class Line:
    text: str
    depth: int = 0
    mark: str = ""


def ended(lines: Sequence[Line], stop: str = ".") -> list[Line]:
    return [*lines[:-1], replace(lines[-1], text=lines[-1].text + stop)]


def listed(items: Sequence[Sequence[Line]]) -> list[Line]:
    """One level further in, with a bullet before each item."""
    lines = []
    for position, item in enumerate(items, start=1):
        first, *rest = ended(item, ";" if position < len(items) else "")
        lines.append(Line(first.text, first.depth + 1, r"$\bullet$"))
        lines += [replace(line, depth=line.depth + 1) for line in rest]
    return lines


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
        if not groups and after not in ("", "_", "^") and (cost := _cost(token, before)):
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

    printer: Printer
    indexing: Indexing

    @classmethod
    def of(cls, terms: Sequence[Term], config: Config, usual: Mapping[str, Sort]) -> Self:
        """For a document that prints these terms. A symbol of a sort not `usual` says its own."""
        indexing = Indexing(terms, config.first_index)
        return cls(Printer(Latex(config.symbols), indexing.first, True, usual), indexing)

    def renaming(self, primed: Mapping[Defined | Opaque, str]) -> Self:
        renamed: dict[Term, str] = {self.indexing.constant(c): name for c, name in primed.items()}
        return replace(self, printer=replace(self.printer, renamed=renamed))

    def name_of(self, constant: Defined | Opaque) -> str:
        return self.printer.renamed.get(self.indexing.constant(constant), constant.name)

    def prose(self, text: str) -> str:
        return prose(text, self.printer.dialect.name)

    def latex(self, term: Term) -> str:
        return self.printer.flat.print(self.indexing.translated(term))

    def statement(self, formula: Term) -> list[Line]:
        return self.sentence(self.indexing.translated(formula))

    def hypotheses(self, formulas: Sequence[Term]) -> list[Line]:
        """To follow a heading: in its line if they are short, else as a list."""
        each = [part for formula in formulas for part in parts(self.indexing.translated(formula))]
        return self._together(each)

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

    def sentence(self, formula: Term) -> list[Line]:
        lines = self._in_words(formula)
        is_too_deep = max(line.depth for line in lines) > DEEPEST
        return [Line(math(self.printer.print(formula)))] if is_too_deep else lines

    def _in_words(self, formula: Term) -> list[Line]:
        """Words only ever govern all that follows them, so they need no brackets."""
        name, args = operation(formula)
        if name in ("forall", "exists"):
            subjects, body = self.printer.subjects(formula)
            names = listing([math(subject) for subject in subjects])
            if name == "exists":
                verb = "are" if len(subjects) > 1 else "is"
                return self._governed(f"there {verb} {names} such that", body)
            link, sides = operation(body)
            if link == "implies" and (guard := self._guard(sides[0])):
                return self._governed(f"for all {names} with {guard},", sides[1])
            return self._governed(f"for all {names},", body)
        if name == "implies":
            if guard := self._guard(args[0]):
                return self._governed(f"if {guard}, then", args[1])
            guards = listed(self._items(parts(args[0])))
            return [Line("if:"), *ended(guards, ","), *self._governed("then", args[1])]
        if name == "=" and args[0].sort == BOOL and _is_plain(args[0]):
            return self._governed(f"{math(self.printer.print(args[0]))} if and only if", args[1])
        if name == "or" and all(map(_is_plain, args)):
            return [Line(" or ".join(math(self.printer.print(arg)) for arg in args))]
        if len(each := parts(formula)) > 1:
            return self._together(each)
        return [Line(math(self.printer.print(formula)))]

    def _governed(self, words: str, formula: Term) -> list[Line]:
        return headed(words, self.sentence(formula))

    def _together(self, formulas: Sequence[Term]) -> list[Line]:
        items = self._items(formulas)
        return items[0] if len(items) == 1 else listed(items)

    def _items(self, formulas: Sequence[Term]) -> list[list[Line]]:
        """One for each formula, but short relations in a row share theirs."""
        items = []
        for are_short, group in groupby(formulas, self._is_short):
            if are_short:
                items.append([Line(listing([math(self.printer.print(each)) for each in group]))])
            else:
                items += [self.sentence(each) for each in group]
        return items

    def _is_short(self, formula: Term) -> bool:
        return _is_plain(formula) and width(self.printer.flat.print(formula)) <= NARROW

    def _guard(self, formula: Term) -> str:
        """Conditions to stand inside a sentence, if they are short enough."""
        printed = [self.printer.print(part, Level.RELATION) for part in parts(formula)]
        is_single = len(printed) == 1 and _is_plain(formula)
        fits = is_single or sum(map(width, printed)) <= SHORT
        return listing([math(each) for each in printed]) if fits else ""


def headed(words: str, lines: Sequence[Line]) -> list[Line]:
    """Words before a sentence, or above a list."""
    if lines[0].mark:
        return [Line(words if words.endswith(".}") else words.rstrip(",") + ":"), *lines]
    return [replace(lines[0], text=f"{words} {lines[0].text}"), *lines[1:]]


def _is_plain(formula: Term) -> bool:
    name, args = operation(formula)
    is_logic = name in ("forall", "exists", "implies", "or") or len(parts(formula)) > 1
    return not is_logic and not (name == "=" and args[0].sort == BOOL)
