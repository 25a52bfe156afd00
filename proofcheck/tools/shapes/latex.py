"""A formula and its hypotheses in LaTeX, as the tables of a shape file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from proofcheck.errors import InputError

from ..reading.latex.claims import tokens_of
from ..reading.latex.names import Name
from ..reading.latex.reach import require_clear
from ..reading.latex.sentences import clauses, parse_either, sizes_in
from ..reading.latex.syntax import Syntax
from ..reading.latex.table import label_of
from ..reading.latex.tokens import Unread, Why
from .formulas import MAPS

RESULT = "result"  # the name of a formula that is given none

_SUM = "sum"  # over heads or tokens, which keeps the shape of its terms
_TYPES = r"X \in \mathbb{R}^{d \times n}, c \in \mathbb{R} or g : \mathbb{R} \to \mathbb{R}"
_OF_SCALARS = ("space", "interval", "range", "number")  # what a scalar is in, or compared with
_SIGNS = dict(call="*", fraction="/", sup="^")  # in a size
_TRANSPOSE = Name("T")
_IDENTITIES = (Name("I"), Name("I", "bf"), Name("Id"))


def tables(formula: str, given: Sequence[str]) -> dict[str, Any]:
    try:
        main, *others = map(parse_either, tokens_of(formula, given, "the formula"))
        return _Tables([e for each in others for e in clauses(each)], main).filled()
    except Unread as error:
        raise InputError(f"in {error.token.file}: {error}") from None


class _Tables:
    def __init__(self, given: Sequence[Syntax], main: Syntax) -> None:
        self._given, self._main = given, main
        self._spellings: dict[str, list[str]] = {}
        self._data: dict[str, Any] = dict(scalars=[], maps=[_SUM], sizes={}, shapes={}, formulas={})
        self._size_names: set[str] = set()
        self._known: set[str] = set()

    def filled(self) -> dict[str, Any]:
        equations = [each for each in self._given if _is_equation(each)]
        for each in self._given:
            if each not in equations:
                self._declare(each)
        if _is_equation(self._main) and self._is_definition(*self._main.parts):
            equations.append(self._main)
        self._define(equations)
        if self._main not in equations:
            sides = self._main.parts if self._main.kind == "relation" else [self._main]
            self._set("formulas", RESULT, " - ".join(self._parts(sides)), self._main)
        self._data["scalars"] = [e for e in self._data["scalars"] if e not in self._size_names]
        return self._data

    def _is_definition(self, left: Syntax, right: Syntax) -> bool:
        return bool(self._name(left)) and left not in right.walk()

    def _declare(self, statement: Syntax) -> None:
        subject, within = (*statement.parts, statement, statement)[:2]
        if statement.kind == "signature" and all(e.kind == "space" for e in statement.parts[1:]):
            self._data["maps"].append(self._subject(subject))
        elif statement.kind == "member" and within.kind == "power" and not within.parts[3:]:
            shape = [*map(self._size, within.parts[1:]), "1"][:2]
            self._set("shapes", self._subject(subject), shape, statement)
        elif statement.kind in ("member", "relation") and within.kind in _OF_SCALARS:
            self._data["scalars"].append(self._subject(subject))
        else:
            cause = r"give a type, as in X \in \mathbb{R}^{d \times n}, or a definition."
            raise statement.refusal(Why.UNSUPPORTED, cause)

    def _define(self, equations: Sequence[Syntax]) -> None:
        """An equation is about a size if its subject is used as one."""
        for each in (e for statement in (*equations, self._main) for e in statement.walk()):
            self._constant(each)
        left = {each: self._subject(each.parts[0]) for each in equations}
        while size := next((e for e, name in left.items() if name in self._size_names), None):
            self._set("sizes", left.pop(size), self._size(size.parts[1]), size)
        self._known = {*self._data["scalars"], *self._data["shapes"], *left.values()}
        for each, name in left.items():
            self._set("formulas", name, self._text(each.parts[1]), each)

    def _set(self, table: str, name: str, value: Any, statement: Syntax) -> None:
        if self._data[table].setdefault(name, value) != value:
            raise statement.question(f"{name} is given twice. Keep one.")

    def _name(self, syntax: Syntax) -> str:
        """A letter with all its scripts, as W_Q_h for W^Q_h."""
        spelling = list(_spelled(syntax))
        if not all(spelling):
            return ""
        name = "_".join(each.lstrip("^") for each in spelling)
        if self._spellings.setdefault(name, spelling) != spelling:
            raise syntax.question(f"two symbols would both be called {name}. Rename one.")
        return name

    def _subject(self, syntax: Syntax) -> str:
        if not (name := self._name(syntax)):
            raise syntax.refusal(Why.UNSUPPORTED, "a name is needed here.")
        return name

    def _size(self, syntax: Syntax) -> str:
        match syntax.kind, syntax.parts:
            case "number", _:
                return syntax.text
            case "sum", terms:
                return " ".join(f"{e.text} {self._size(e.parts[0])}" for e in terms).lstrip("+ ")
            case "product", factors:
                for pair in pairwise(factors):
                    require_clear(*pair)
                signs = ["/" if each.text == "/" else "*" for each in factors]
                sizes = [_enclosed(self._size(each.parts[0])) for each in factors]
                return "".join(map(str.__add__, signs, sizes))[1:]
            case "brackets", (inside,):
                return self._size(inside)
            case (("call" | "fraction" | "sup"), parts) if parts[0].kind != "call":
                return _SIGNS[syntax.kind].join(_enclosed(self._size(each)) for each in parts)
        self._size_names.add(name := self._subject(syntax))
        return name

    def _constant(self, syntax: Syntax) -> str:
        """An identity, zeros or ones, with its sizes below it."""
        base = syntax.parts[0] if syntax.kind == "sub" else syntax
        kind = "ones" if base.kind == "ones" or base.text == "1" else "0" * (base.text == "0")
        kind = "I" if base.name in _IDENTITIES else kind
        if base is syntax or not kind or self._name(syntax) in self._data["shapes"]:
            return ""
        sizes = [self._size(e) for each in syntax.parts[1:] for e in sizes_in(each)]
        sizes += ["1"] * (kind != "I" and len(sizes) == 1)
        return f"{kind}({', '.join(sizes)})"

    def _parts(self, parts: Sequence[Syntax]) -> list[str]:
        return [_enclosed(self._text(e)) if parts[1:] else self._text(e) for e in parts]

    def _text(self, syntax: Syntax) -> str:
        if found := self._constant(syntax) or self._symbol(syntax):
            return found
        match syntax.kind, syntax.parts:
            case "number", _:
                return syntax.text
            case "sum", terms:
                return " ".join(f"{e.text} {self._text(e.parts[0])}" for e in terms).lstrip("+ ")
            case "product", factors:
                for pair in pairwise(factors):
                    require_clear(*pair)
                words = (word for e in factors for word in (e.text, self._text(e.parts[0])))
                return " ".join(filter(None, words))
            case "fraction", parts:
                return f"({' / '.join(self._parts(parts))})"
            case "brackets", (inside,):
                return f"({self._text(inside)})"
            case "brackets", cells if syntax.text == "[":
                return f"[{', '.join(map(self._cell, cells))}]"
            case "blocks", rows:
                return f"[{'; '.join(', '.join(map(self._cell, row.parts)) for row in rows)}]"
            case "transposed", (base,):
                return f"{self._text(base)}^T"
            case "sup", (base, raised):
                return self._raised(base, raised)
            case "root", (inside,):
                return f"sqrt({self._text(inside)})"
            case "function", (inside,) if syntax.text in MAPS:
                argument = inside.parts[0] if inside.kind == "bare" else inside
                return f"{syntax.text}({self._text(argument)})"
            case "big", (body, *_) if syntax.text == _SUM:
                return f"{_SUM}({self._text(body)})"
            case "call", (head, brackets):
                return self._call(head, brackets)
            case (("name" | "sub"), _) if self._name(syntax):
                raise syntax.question(
                    f"what is {self._name(syntax)}? Give its type, as in {_TYPES}."
                )
        raise syntax.refusal(Why.UNSUPPORTED, f"{syntax.token.text} is not supported in shapes.")

    def _symbol(self, syntax: Syntax) -> str:
        name = "_".join(each.lstrip("^") for each in _spelled(syntax))
        if name in self._known or name in self._size_names:
            return self._name(syntax)
        return "I" if syntax.name in _IDENTITIES else ""

    def _cell(self, syntax: Syntax) -> str:
        text = self._text(syntax)
        return f"({text})" if " " in re.sub(r"\(.*\)", "", text) or text[0] == "[" else text

    def _raised(self, base: Syntax, raised: Syntax) -> str:
        if base.name == Name("e") and not self._symbol(base):
            return f"exp({self._text(raised)})"
        power = "T" if raised.name == _TRANSPOSE else _exponent(raised)
        if not power:
            name = self._name(Syntax("sup", base.token, "", (base, raised))) or "this power"
            raise raised.question(f"what is {name}? Give its type, or raise to a number.")
        return f"{self._text(base)}^{power}"

    def _call(self, head: Syntax, brackets: Syntax) -> str:
        name = "" if self._symbol(head) else self._name(head)
        if name in self._data["maps"] or name.lower() in MAPS:
            return name + self._text(replace(brackets, text="("))
        return f"{self._text(head)} {self._text(brackets)}"


def _spelled(syntax: Syntax) -> Iterator[str]:
    """The letter and the label of each script. One is empty unless all of it can be a name."""
    if syntax.kind not in ("sub", "sup"):
        yield syntax.name.ascii()
        return
    base, *scripts = syntax.parts
    yield from _spelled(base)
    label = label_of(scripts[0].parts if scripts[0].kind == "brackets" else scripts)
    is_power = syntax.kind == "sup" and (scripts[0].kind == "number" or label == "T")
    yield "" if is_power or not label else "^" * (syntax.kind == "sup") + label


def _is_equation(syntax: Syntax) -> bool:
    return syntax.kind == "relation" and syntax.text in ("=", ":=")


def _exponent(syntax: Syntax) -> str:
    """A number, perhaps with a minus sign."""
    if (
        syntax.kind == "sum"
        and len(syntax.parts) == 1
        and syntax.parts[0].parts[0].kind == "number"
    ):
        return "-" + syntax.parts[0].parts[0].text
    return syntax.text if syntax.kind == "number" else ""


def _enclosed(text: str) -> str:
    return text if re.fullmatch(r"\w+", text) else f"({text})"
