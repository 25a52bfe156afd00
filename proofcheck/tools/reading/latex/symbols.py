"""What a name with its scripts stands for: a symbol, a family's member, an entry or a constant."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from .integers import simplified
from .names import BOTH, PAIR, Name
from .nodes import Node, number
from .operations import Operations, described
from .printing import text
from .syntax import Syntax
from .table import Table, Type, as_label, is_word, label_of, labelled, split
from .tokens import Why

EULER = Node("function", (number(1),), "exp")
INTEGER = Type(is_whole=True, is_stated=False)
REAL = Type(is_stated=False)
DECLARE = r"Say what it is, as in {0} \in \mathbb{{R}}^n or {0} \in \mathbb{{R}}."


class Symbols(Operations, ABC):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.bound: dict[Name, Type] = {}
        self._is_index = False

    @abstractmethod
    def value(self, syntax: Syntax) -> Node: ...

    def type_of(self, name: Name) -> Type | None:
        return self.bound.get(name) or self.table.types.get(name)

    @contextmanager
    def binding(self, types: Mapping[Name, Type]) -> Iterator[None]:
        outer, self.bound = self.bound, {**self.bound, **types}
        try:
            yield
        finally:
            self.bound = outer

    def scalar(self, syntax: Syntax) -> Node:
        if (found := self.value(syntax)).axes:
            cause = f"the shapes do not fit: a number is needed, and not {described(found)}."
            raise syntax.refusal(Why.SHAPES, cause)
        return found

    def _unspread(self, syntax: Syntax, what: str) -> Node:
        """A number. Some papers mean each entry of an array there, so that is no fault of shape."""
        if (found := self.value(syntax)).axes:
            raise syntax.question(f"is {what} of each entry of {text(found)} meant? Give an index.")
        return found

    def _array(self, syntax: Syntax) -> Node:
        """A name that nothing declares is not taken for a number here."""
        found = self.value(syntax)
        names = [e.name for e in found.walk() if e.op == "symbol" and not e.is_whole]
        if not found.axes and (
            unknown := [e for e in names if not (self.type_of(e) or REAL).is_stated]
        ):
            name = unknown[-1].latex() + "_t" * bool(unknown[-1].family)
            raise syntax.question(f"is {unknown[-1].text()} a vector? {DECLARE.format(name)}")
        return found

    def whole(self, syntax: Syntax, what: str = "an index") -> Node:
        """A name in it that has no type yet is an integer from now on."""
        outer, self._is_index = self._is_index, True
        try:
            found = self.value(syntax)
        finally:
            self._is_index = outer
        if not found.is_whole and self.table.is_paper and what == "a limit":
            found = _counted(found)
        if not found.is_whole:
            raise syntax.question(f"{text(found)} is used as {what}, but is not an integer.")
        return simplified(found)

    @contextmanager
    def among_reals(self) -> Iterator[None]:
        outer, self._is_index = self._is_index, False
        try:
            yield
        finally:
            self._is_index = outer

    def symbol(self, name: Name, syntax: Syntax, *indices: Node) -> Node:
        if _hides(name, [each for each, kind in self.bound.items() if kind.is_whole]):
            raise syntax.question(f"is the script of {name.text()} an index here, or a label?")
        if self._is_index and not self.type_of(name):
            self.table.types[name] = replace(INTEGER, indices=len(indices))
        if (kind := self.type_of(name)) is None:
            self._require_plainly_real(name, syntax)
            self._require_no_part(name, syntax)
        kind = kind or REAL
        sizes = {"rows": kind.rows, "columns": kind.columns}
        return Node("symbol", indices, name=name, is_whole=kind.is_whole).but(
            **sizes, token=syntax.token
        )

    def _require_plainly_real(self, name: Name, syntax: Syntax) -> None:
        relatives = [
            Name(name.letter, font, family=each) for font in ("", "bf") for each in ("", "_", "^")
        ]
        kinds = [kind for each in relatives if (kind := self.type_of(each)) and kind.takes is None]
        if name.font == "bf" or name.accent == "vec" or any(kind.axes for kind in kinds):
            hint = r" For a transpose, write ^\top." if name.marks in ("'", "*") else ""
            raise syntax.question(f"what is {name.text()}? {DECLARE.format(name.latex())}{hint}")

    def _require_no_part(self, name: Name, syntax: Syntax) -> None:
        if name.marks in ("+", "-") and name._replace(marks="") in self.table.alone:
            raise syntax.question(
                rf"is it a positive or negative part? Write \max, or say {name.latex()} \in "
                r"\mathbb{R}."
            )

    def named(self, syntax: Syntax) -> Node:
        name, token = syntax.name, syntax.token
        kind = self.type_of(name)
        if kind is None and not self._is_index:
            if name == Name("e"):
                return EULER.but(token=token)
            if name == Name("pi"):
                return Node("pi", token=token)
            if self._is_identity(name):
                return Node("identity", rows=(size := self.hole(token)), columns=size, token=token)
        if kind and kind.takes is not None:
            raise syntax.question(
                f"{name.text()} is a function: give it its argument, in brackets."
            )
        return self.symbol(name, syntax)

    def _is_identity(self, name: Name) -> bool:
        has_arrays = any(kind.axes for kind in self.table.types.values())
        return name in (Name("I"), Name("I", "bf"), Name("Id")) and has_arrays

    def family(self, syntax: Syntax) -> tuple[Name, list[Syntax], Syntax] | None:
        """A family's name and indices, with the subscripts that are left over for an entry."""
        if syntax.kind == "sup":
            base, index = syntax.parts
            if base.kind == "sub" and self._has_both(base.parts[0].name, index):
                indices = [*split(base.parts[1:]), index]
                return base.parts[0].name._replace(family=BOTH), indices, base.with_parts()
            is_turned = self.table.is_paper and index.name == Name("T")
            is_turned &= not self.type_of(index.name) and bool(
                (self.type_of(base.name) or REAL).axes
            )
            head = labelled(base) if base.kind == "sub" else None
            rest = base.with_parts(*base.parts[1:]) if base.kind == "sub" else base.with_parts()
            for name, left in ((head, rest.with_parts()), ((base.parts or [base])[0].name, rest)):
                kind = name and self.type_of(name._replace(family="^"))
                is_number = kind and (not kind.axes or left.parts)
                is_square = self.table.is_paper and index.text == "2" and is_number
                if name and kind and base.kind in ("name", "sub") and not (is_square or is_turned):
                    return name._replace(family="^"), [index], left
        elif syntax.kind == "sub" and syntax.parts[0].kind == "name":
            name, indices = syntax.parts[0].name._replace(family="_"), split(syntax.parts[1:])
            if ((label := labelled(syntax)) and self.type_of(label)) or is_word(syntax.parts[1]):
                return None
            if len(indices) == 2 and self.type_of(name._replace(family=PAIR)):
                name = name._replace(family=PAIR)
            bold = self.type_of(name._replace(font="bf")) or REAL
            is_entry = len(bold.axes) == 1 and len(indices) == bold.indices + 1
            if is_entry and self.table.is_paper and not self.type_of(name):  # v_{t,j} of a bold v_t
                name = name._replace(font="bf")
            if kind := self.type_of(name):
                indices = self.table.ordered(name, indices) if kind.indices == 1 else indices
                return name, indices[: kind.indices], syntax.with_parts(*indices[kind.indices :])
        return None

    def _has_both(self, name: Name, index: Syntax) -> bool:
        """Beside a vector x_t, x_t^{(i)} may be an entry or another vector."""
        lower = self.type_of(name._replace(family="_")) or REAL
        both = self.type_of(name._replace(family=BOTH))
        is_index = index.text in ("(", "0", "1") or (index.names() and index.name != Name("T"))
        return bool(both and is_index and (both.axes or not lower.axes))

    def member(self, syntax: Syntax, name: Name, indices: list[Syntax], rest: Syntax) -> Node:
        kind = self.type_of(name) or REAL
        if len(indices) != kind.indices or (rest.parts and not kind.axes):
            count = f"{kind.indices} {'index' if kind.indices == 1 else 'indices'}"
            raise syntax.question(f"{name.text()} has {count} elsewhere. Use as many here.")
        found = self.symbol(name, syntax, *map(self.whole, indices))
        return self.entry(found, rest.parts, syntax) if rest.parts else found

    def subscripted(self, syntax: Syntax) -> Node:
        base, *subscripts = syntax.parts
        name, label = base.name, labelled(syntax)
        is_sized = base.kind == "ones" or (self._is_identity(name) and not self._is_index)
        if is_sized and not (
            self.type_of(label or name) or self.type_of(name) or split(subscripts)[1:]
        ):
            constant = self.value(base)
            self.agree((constant.rows, self.whole(subscripts[0], "a size")))
            return constant
        if base.kind != "name":
            return self.entry(self.value(base), subscripts, syntax)
        if label and (self.type_of(label) or is_word(subscripts[0])):
            return self.named(replace(syntax, name=label))
        if found := self.family(syntax):
            if (kind := self.type_of(found[0])) and kind.takes is not None:
                raise syntax.question(f"{name.text()} is a function: give it its argument.")
            return self.member(syntax, *found)
        is_local = (self.bound.get(name) or REAL).axes
        if array := name if is_local else self.table.array(name, len(split(subscripts))):
            return self.entry(self.symbol(array, syntax), subscripts, syntax)
        if name == Name("e"):
            raise syntax.question(f"is it a unit vector? {DECLARE.format('e_i')}")
        if label and name not in self.table.indexed:
            return self.named(replace(syntax, name=label))
        self._require_plainly_real(name, syntax)
        kind = replace(INTEGER if self._is_index else REAL, indices=len(split(subscripts)))
        self.table.types[name._replace(family="_")] = kind
        return self.member(
            syntax, name._replace(family="_"), split(subscripts), syntax.with_parts()
        )

    def entry(self, array: Node, subscripts: Sequence[Syntax], syntax: Syntax) -> Node:
        indices = split(subscripts)
        if len(array.axes) == 2 and re.fullmatch("[0-9]{2}", indices[0].text) and not indices[1:]:
            indices = [replace(indices[0], text=each) for each in indices[0].text]
        if not array.axes:
            raise syntax.question(f"{text(array)} is a number here, so it has no entries.")
        if len(indices) != len(array.axes):
            cause = f"an entry of {described(array)} has {len(array.axes)} of them"
            other = f"{text(array)}_{label_of(subscripts) or 'i'}"
            raise syntax.question(
                f"what are these indices? {cause.capitalize()[0] + cause[1:]}. "
                f"If {other} is something else, give it a type of its own."
            )
        if any(is_word(each) for each in indices):
            raise syntax.refusal(Why.UNSUPPORTED, "this subscript is not supported.")
        return Node("entry", (array, *map(self.whole, indices)), token=syntax.token)


def _counted(limit: Node) -> Node:
    """A paper takes |S|, 2^K and D(t) for integers, so their floors are they. T/2 may be none."""
    if limit.op in ("+", "-"):
        parts = tuple(map(_counted, limit.args))
        return limit.but(args=parts, is_whole=all(each.is_whole for each in parts))
    is_power = limit.op == "^" and all(each.is_whole for each in limit.args)
    if not limit.is_whole and (is_power or limit.op == "apply" or limit.text == "abs"):
        return Node("function", (limit,), "floor", is_whole=True)
    return limit


def _hides(name: Name, indices: Sequence[Name]) -> bool:
    """An index has become part of it, as of a label, of w^{e} or of ∇_h f, and would not vary."""
    letters = {as_label(each) for each in indices}
    scripts = [name.label, *re.findall(r"\^\{([a-z]+)\}", name.form)]
    is_slope = name.letter[:1] == "∇" and not letters.isdisjoint(
        name.letter[1:-1].replace("log", "")
    )
    return is_slope or any(each in letters or (each and {*each} <= letters) for each in scripts)
