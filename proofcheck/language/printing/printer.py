"""One printer for every dialect. It adds the brackets that keep the reading exact.

Integer arguments are subscripts. A definition's unwritten parameters appear, in braces, only where
they are not the symbols of the same name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Self

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.primitives import BINDERS, RELATIONS, Primitive, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    Arrow,
    Lambda,
    Number,
    Sort,
    Term,
    Var,
    apply,
    spine,
    subterms,
)

from ..names import fresh
from ..notation import Notation, about
from .dialects import Text
from .forms import SET, bounds, chain, in_brackets
from .templates import PLACEHOLDER, Level, level_between, level_of, unbracketed

Printed = tuple[str, Level]


@dataclass(frozen=True)
class Printer:
    dialect: Text
    first_index: int = 0  # [N] is 0 .. N - 1, or 1 .. N
    stacked: bool = False  # fractions outside all brackets have a bar
    sorts: Mapping[str, Sort] | None = None  # a bound symbol of any other sort says its sort
    renamed: Mapping[Term, str] = field(default_factory=dict)  # constants that go by other names

    @cached_property
    def flat(self) -> Self:
        return replace(self, stacked=False) if self.stacked else self

    @property
    def _words(self) -> Mapping[str, str]:
        return self.dialect.words

    def print(self, term: Term, least: int = Level.BINDER) -> str:
        printed, level = self._printed(term)
        if level >= least:
            return printed
        return self.flat.print(term, least) if self.stacked else f"({printed})"

    def is_usual(self, symbol: Var) -> bool:
        return self.sorts is None or self.sorts.get(symbol.name.rstrip("'")) == symbol.sort

    def declared(self, symbol: Var) -> str:
        return self.print(symbol) if self.is_usual(symbol) else self.declarations([symbol])[0]

    def declarations(self, symbols: Iterable[Var]) -> list[str]:
        """For each sort, its symbols."""
        groups: dict[Sort, list[str]] = {}
        for each in sorted(symbols, key=lambda each: (each.name.lower(), each.name)):
            groups.setdefault(each.sort, []).append(self.dialect.name(each.name))
        return [self.dialect.declared(", ".join(names), sort) for sort, names in groups.items()]

    def subjects(self, term: Term) -> tuple[list[str], Term]:
        """What a run of one quantifier ranges over, and the formula under it."""
        name, subjects = operation(term)[0], list[str]()
        free: list[Var] = []  # the last subjects, which have no guard
        while operation(term)[0] == name and not (subjects and name == "choose"):
            symbol, body = self.opened(operation(term)[1][0])
            link, parts = operation(body)
            is_guarded = link == ("implies" if name == "forall" else "and")
            guarded = self._guarded(symbol, parts[0]) if is_guarded else None
            # In `x, y > 0` the guard would seem to be x's too.
            if guarded and free and not self.dialect.has_sets:
                break
            if free and (guarded or not self.is_usual(symbol)):
                subjects[-len(free) :] = [self.declarations([each])[0] for each in free]
            subjects.append(guarded or self.declared(symbol))
            free, term = ([], parts[1]) if guarded else ([*free, symbol], body)
        return subjects, term

    def opened(self, function: Term, *beside: Term) -> tuple[Var, Term]:
        """A symbol for the argument that hides no name in use, and the value there."""
        if not isinstance(function.sort, Arrow):
            raise TypeError(function)
        sort = function.sort.argument
        name = function.name if isinstance(function, Lambda) else "j" if sort == INT else "x"
        taken = frozenset(
            Var(self.renamed.get(part, part.name), sort)
            for term in (function, *beside)
            for part in subterms(term)
            if isinstance(part, Var | Defined | Opaque)
        )
        symbol = fresh(Var(name.lstrip("#"), sort), taken)
        return symbol, apply(function, symbol)

    def _guarded(self, symbol: Var, guard: Term) -> str | None:
        """The guard in place of the symbol after a quantifier, if it can be, with no sort lost."""
        if self._is_membership(guard):
            head, args = spine(guard)
            is_own = args[-1] == symbol and symbol not in apply(head, *args[:-1]).free
            return self.flat.print(guard) if is_own else None
        if not bounds(guard, symbol):
            return None
        printed = self.flat.print(guard)
        if self.is_usual(symbol) or in_brackets(guard, self.first_index) is not None:
            return printed
        return self.dialect.guarded(self.declared(symbol), self.print(symbol), printed)

    def _is_membership(self, term: Term) -> bool:
        head, args = spine(term)
        is_plain = isinstance(head, Var | Defined | Opaque) and not about(head).notation
        is_written = len(args) > about(head).implicit
        return (
            self.dialect.has_sets
            and is_plain
            and is_written
            and Arrow(args[-1].sort, term.sort) == SET
        )

    def _printed(self, term: Term) -> Printed:
        if isinstance(term, Number):
            top, bottom = (str(Decimal(part)) for part in term.value.as_integer_ratio())
            level = Level.SUM if term.value < 0 else Level.ATOM if bottom == "1" else Level.QUOTIENT
            return top if bottom == "1" else f"{top}/{bottom}", level
        name, args = operation(term)
        if name:
            return self._formula(term, name, args) or self._arithmetic(term, name, args)
        head, args = spine(term)
        if self.stacked and not ((own := about(head).notation) and own.operator):
            return self.flat._printed(term)
        if isinstance(head, Primitive) and head.name in BINDERS and args:
            return self._applied(self.print(apply(head, args[0]), Level.ATOM), args[1:])
        notation = None if head in self.renamed else about(head).notation
        is_short = len(args) < about(head).implicit
        if isinstance(term.sort, Arrow) and (
            notation or is_short or isinstance(head, Lambda | Primitive)
        ):
            return self._function(term)
        if self._is_membership(term):
            sides = self.print(args[-1], Level.MODULO), self.print(apply(head, *args[:-1]))
            return self._words["in"].join(sides), Level.RELATION
        if isinstance(head, Defined | Opaque):
            return self._constant(head, args, notation)
        return self._applied(self.dialect.name(getattr(head, "name", "?")), args)

    def _argument(self, symbol: Var) -> str:
        return self.declared(symbol)

    def _function(self, term: Term) -> Printed:
        symbol, body = self.opened(term)
        if self.dialect.has_sets and term.sort == SET:
            return rf"\{{{self._argument(symbol)} : {self.print(body)}\}}", Level.ATOM
        symbols = [symbol]
        while isinstance(body, Lambda):
            symbol, body = self.opened(body, *symbols)
            symbols.append(symbol)
        arguments = self._words[","].join(map(self._argument, symbols))
        arguments = f"({arguments})" if len(symbols) > 1 else arguments
        return arguments + self._words["maps to"] + self.print(body), Level.BINDER

    def _formula(self, term: Term, name: str, args: tuple[Term, ...]) -> Printed | None:
        words = self._words
        if name in BINDERS:
            subjects, body = self.subjects(term)
            gap = " " if words[name][-1] != " " and re.match(r"[a-z]{2,} ", subjects[0]) else ""
            prefix = words[name] + gap + words[","].join(subjects) + words["such that"]
            return prefix + self.print(body), Level.BINDER
        if name == "and":
            return self._conjunction(term)
        if name == "or":
            last = Level.CONNECTIVE if operation(args[1])[0] == "or" else Level.RELATION
            parts = self.print(args[0], Level.RELATION), self.print(args[1], last)
            return words[name].join(parts), Level.CONNECTIVE
        if name == "implies" or (name == "=" and args[0].sort == BOOL):
            link = words["iff" if name == "=" else name]
            return link.join(self.print(arg, Level.CONNECTIVE) for arg in args), Level.IMPLICATION
        if name == "not":
            return words[name] + self.print(args[0], Level.ATOM), Level.RELATION
        if name in RELATIONS:
            return words[name].join(self.print(arg, Level.MODULO) for arg in args), Level.RELATION
        return None

    def _conjunction(self, term: Term) -> Printed:
        if limits := in_brackets(term, self.first_index):
            parts = [self.flat.print(each, Level.MODULO) for each in limits]
            return self._words["range"].format(*parts), Level.RELATION
        if links := chain(term):
            relation, sides = operation(links[1])
            last = self._words[relation] + self.print(sides[1], Level.MODULO)
            return self.print(links[0]) + last, Level.RELATION
        left, right = operation(term)[1]
        least = [Level.RELATION - (operation(side)[0] == "and") for side in (left, right)]
        parts = [self.print(left, least[0]), self.print(right, least[1])]
        return self._words["and"].join(parts), Level.CONNECTIVE

    def _arithmetic(self, term: Term, name: str, args: tuple[Term, ...]) -> Printed:
        word, flat = self._words.get(name, ""), self.flat
        match name:
            case "real":
                return self._printed(args[0])
            case "+" | "-":
                left = self.print(args[0], Level.SUM)
                return left + word + self.print(args[1], Level.BIG_OPERATOR), Level.SUM
            case "neg":
                return word + self.print(args[0], Level.BIG_OPERATOR), Level.SUM
            case "*":
                return self._product(term, *args)
            case "/" if self.stacked and (bar := self.dialect.fraction(*map(flat.print, args))):
                return bar, Level.PRODUCT
            case "/" if self._is_negated_product(args[0]):
                return flat.print(args[0]) + word + flat.print(args[1], Level.POWER), Level.SUM
            case "/" | "div":
                parts = flat.print(args[0], Level.PRODUCT), flat.print(args[1], Level.POWER)
                if name == "div":
                    return self._words["floor"].format("/".join(parts)), Level.ATOM
                return word.join(parts), Level.QUOTIENT
            case "mod":
                return word.join(flat.print(arg, Level.POWER) for arg in args), Level.MODULO
        if not args:
            return word, Level.ATOM
        if name == "exp" and self.sorts is not None and (not self.sorts or "e" in self.sorts):
            # A power of e could be that of a symbol.
            return word.format(flat.print(args[0])), Level.ATOM
        printed, is_power = self.dialect.function(name, [flat.print(arg) for arg in args])
        return printed, Level.POWER if is_power else Level.ATOM

    def _product(self, term: Term, left: Term, right: Term) -> Printed:
        exponent, rest = 1, term
        while operation(rest)[0] == "*" and rest != right and operation(rest)[1][1] == right:
            exponent, rest = exponent + 1, operation(rest)[1][0]
        if rest == right:
            return self.dialect.superscripted(self.print(right, Level.ATOM), exponent), Level.POWER
        first, level = self._printed(left)
        if level < Level.PRODUCT and not self._is_negated_product(left):
            first = self.flat.print(left, Level.PRODUCT) if self.stacked else f"({first})"
            level = Level.PRODUCT
        second, inner = self._printed(right)
        if inner == Level.BIG_OPERATOR:
            level = min(level, inner)
        elif inner < Level.PRODUCT:
            second = self.flat.print(right, Level.PRODUCT) if self.stacked else f"({second})"
        is_numeral = second[0].isdigit() or (first[-1].isdigit() and second.startswith(r"\dfrac"))
        return first + self._words["dot" if is_numeral else "*"] + second, min(level, Level.PRODUCT)

    def _is_negated_product(self, term: Term) -> bool:
        name, args = operation(term)
        if name == "*" and self._is_negated_product(args[0]):
            return self._printed(args[1])[1] != Level.BIG_OPERATOR
        return name == "neg" and self._printed(args[0])[1] >= Level.PRODUCT

    def _applied(self, name: str, args: tuple[Term, ...]) -> Printed:
        if indices := [self.flat.print(arg) for arg in args if arg.sort == INT]:
            name = self.dialect.subscripted(name, indices)
        others = [self.flat.print(arg) for arg in args if arg.sort != INT]
        return f"{name}({self._words[','].join(others)})" if others else name, Level.ATOM

    def _constant(
        self, constant: Defined | Opaque, args: tuple[Term, ...], notation: Notation | None
    ) -> Printed:
        pairs = list(zip(constant.parameters, args, strict=False))
        template = self.dialect.template(notation) if notation else ""
        if notation is None:
            unwritten = pairs[: about(constant).implicit]
            name = self.dialect.name(self.renamed.get(constant, constant.name))
            printed, level = self._applied(name, args[len(unwritten) :])
        elif notation.operator:
            unwritten = pairs[:-2]
            index, body = self.opened(args[-1], args[-2])
            size = self.flat.print(args[-2], Level.MODULO)
            prefix = self.dialect.big_operator(template, self.print(index), size)
            printed, level = prefix + self.print(body, Level.BIG_OPERATOR), Level.BIG_OPERATOR
        else:
            written = {tight or loose for tight, loose in PLACEHOLDER.findall(template)}
            unwritten = [pair for pair in pairs if pair[0].name not in written]
            values = {parameter.name: arg for parameter, arg in pairs}
            printed, level = self._filled(template, values, apply(constant, *args).sort == BOOL)
        changed = [
            self.print(parameter) + self._words["is"] + self.flat.print(arg)
            for parameter, arg in unwritten
            if arg != parameter
        ]
        if not changed:
            return printed, level
        whole = printed if level == Level.ATOM else f"({printed})"
        return self.dialect.replaced(whole, changed), Level.ATOM

    def _filled(self, template: str, values: dict[str, Term], is_formula: bool) -> Printed:
        template = unbracketed(template) if is_formula else template

        def fill(found: re.Match[str]) -> str:
            before, after = template[: found.start()], template[found.end() :]
            name = found[1] or found[2]
            if name not in values:
                return self.dialect.placed(self.dialect.name(name), before, after)
            least = Level.ATOM if found[1] else level_between(before, after, is_formula)
            return self.dialect.placed(self.flat.print(values[name], least), before, after)

        return PLACEHOLDER.sub(fill, template), Level.RELATION if is_formula else level_of(template)
