"""A TOML file of sizes, shapes and formulas, checked in the order in which they need each other."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from proofcheck.errors import InputError, prefixed, suggestion
from proofcheck.files import read_toml

from ..reading import parse_expression
from .algebra import Mismatch, Part, require_equal, scalar
from .formulas import MAPS, Formula, names_in
from .given import read_sizes, require_known
from .grammar import MAX_NESTING, NAME, split_shape
from .layout import Shape, Shapes
from .sizes import Size, constant, evaluated, require_compatible, variable

VERSION = 1
MOST_ENTRIES = 1000

_TABLES, _LISTS = ("sizes", "shapes", "formulas"), ("scalars", "maps")
_SIZE_NAME = re.compile(r"(?<![^\W\d])[^\W\d²³][^\W²³]*")


def of_file(path: Path, listed: str) -> tuple[list[Shapes], list[str]]:
    """The shapes, and the first mismatch if there is one. `listed` is as in `d=2,n=3`."""
    given = read_sizes(listed)
    if empty := [name for name, size in given.items() if size == 0]:
        raise InputError(f"--sizes: {empty[0]} = 0, and a size is at least 1")
    file = _ShapeFile(path, given)
    found, mismatch = file.check()
    if not mismatch:  # or else not every size was read
        require_known(given, file.symbols)
    return [found], [f"Mismatch {mismatch}"] if mismatch else []


class _ShapeFile:
    """`symbols` are the sizes that the file leaves open; `check` finds them."""

    def __init__(self, path: Path, given: Mapping[str, int]) -> None:
        self._path, self._given = path, given
        self._data = read_toml(path)
        self.symbols: dict[str, None] = {}
        self._sizes: dict[str, Size] = {}
        self._parts: dict[str, Part] = {}
        self._shapes: dict[str, Shape] = {}
        self._conditions: dict[Size, list[str]] = {}
        with prefixed(f"{path}: "):
            self._validate()

    def check(self) -> tuple[Shapes, str | None]:
        """The shapes up to the first mismatch, and that mismatch."""
        sizes, shapes, formulas = (self._data[table] for table in _TABLES)
        for name in self._ordered("sizes", {n: _SIZE_NAME.findall(str(sizes[n])) for n in sizes}):
            with self._at(f"sizes.{name}"):
                self._sizes[name] = self._size(sizes[name])
        for name, written in shapes.items():
            with self._at(f"shapes.{name}"):
                self._parts[name] = Part(name, *self._shape(written))
                self._shapes[name] = self._parts[name].shape()
        texts, needs, mismatch = {}, {}, None
        for name, written in formulas.items():
            with self._at(f"formulas.{name}"):
                texts[name] = _formula_text(written)
                needs[name] = names_in(texts[name])
        for name in self._ordered("formulas", needs):
            try:
                with self._at(f"formulas.{name}"):
                    self._define(name, texts[name])
            except Mismatch as error:
                mismatch = f"in {name}: {error}"
                break
        with prefixed(f"{self._path}: "):
            require_compatible([size for size, left in self._conditions.items() if left])
        conditions = [each for left in self._conditions.values() for each in left]
        known = {name: str(size) for name, size in {**self._given, **self._sizes}.items()}
        listed = list(self._shapes.values())
        return Shapes(self._path.name, [], known, conditions, listed), mismatch

    def _define(self, name: str, text: str) -> None:
        part = Formula(text, self._named, self._size, self._is_map).part()
        if stated := self._parts.get(name):
            sizes = (stated.rows, part.rows), (stated.columns, part.columns)
            require_equal("equate", stated, part, *sizes)
        self._parts[name] = Part(name, part.rows, part.columns, part.is_scalar)
        formula = None if part.blocks else " ".join(text.split())
        self._shapes[name] = replace(part.shape(), name=name, formula=formula)

    def _named(self, name: str) -> Part:
        if name in self._parts:
            return self._parts[name]
        if name in self._data["scalars"] or name in self._sizes or name in self.symbols:
            return scalar(name)
        if name == "I":
            return scalar(name, "I")
        if name.startswith("I_"):
            size = self._size(name[2:])
            return Part(name, size, size)
        if self._is_map(name):
            raise InputError(f"{name} is a map: write {name}(...)")
        hint = suggestion(name, [*self._data["shapes"], *self._data["formulas"], *MAPS])
        raise InputError(
            f"{name} is not known.{hint} Give a matrix its shape under [shapes], or list the name "
            'at the top, as in scalars = ["R"] or maps = ["phi"]. Factors need a space or * between'
        )

    def _is_map(self, name: str) -> bool:
        is_taken = any(name in self._data[each] for each in (*_TABLES, "scalars"))
        return name in self._data["maps"] or (name.lower() in MAPS and not is_taken)

    def _shape(self, written: Any) -> tuple[Size, Size]:
        sizes = split_shape(written) if isinstance(written, str) else written
        if not isinstance(sizes, list) or len(sizes) != 2:
            raise InputError(
                'a shape is rows and columns, as in "d x n"; a formula goes under [formulas]'
            )
        return self._size(sizes[0]), self._size(sizes[1])

    def _size(self, written: Any) -> Size:
        if type(written) not in (str, int, Decimal):
            raise InputError('a size is a whole number, or text such as "2*d + 1"')
        size = evaluated(parse_expression(str(written).strip()), self._symbol)
        self._conditions[size] = size.conditions()
        return size

    def _symbol(self, name: str) -> Size:
        if name in self._sizes:
            return self._sizes[name]
        self.symbols[name] = None
        return constant(self._given[name]) if name in self._given else variable(name)

    def _ordered(self, table: str, needs: Mapping[str, Any]) -> list[str]:
        """The file's order, but each entry after those that it needs."""
        graph = {name: [each for each in needs[name] if each in needs] for name in needs}
        try:
            order = list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            cycle = " needs ".join(reversed(error.args[1]))
            raise InputError(f"{self._path}: [{table}] is circular: {cycle}") from None
        position = {name: (index, 0) for index, name in enumerate(needs)}
        for name in order:
            later = [(position[each][0], position[each][1] + 1) for each in graph[name]]
            position[name] = max([position[name], *later])
        return sorted(order, key=position.__getitem__)

    def _validate(self) -> None:
        data, keys = self._data, ("version", *_LISTS, *_TABLES)
        for key in data:
            if key not in keys:
                hint = suggestion(key, keys) or f" The keys are {', '.join(keys)}."
                raise InputError(f"unknown key {key!r}.{hint}")
        if data.get("version", VERSION) != VERSION:
            raise InputError(f"this release reads only version = {VERSION}")
        for table in _TABLES:
            if not isinstance(data.setdefault(table, {}), dict):
                raise InputError(f"{table} must be a table, under the line [{table}]")
            if (count := len(data[table])) > MOST_ENTRIES:
                raise InputError(f"[{table}] has {count:,} entries; the limit is {MOST_ENTRIES:,}")
            if misplaced := [key for key in _LISTS if key in data[table]]:
                raise InputError(f"{misplaced[0]} goes at the top, before the first [table]")
        for key in _LISTS:
            if not isinstance(data.setdefault(key, []), list):
                raise InputError(f'{key} must be a list of names, as in {key} = ["a", "b"]')
        homes: dict[str, str] = {}
        for key, name in [(each, name) for each in (*_LISTS, *_TABLES) for name in data[each]]:
            if not isinstance(name, str) or not re.fullmatch(NAME, name):
                raise InputError(f"{name!r} in {key} is not a name of letters, digits and _")
            if (first := homes.setdefault(name, key)) not in (key, "shapes"):
                raise InputError(f"{name} is in both {first} and {key}; rename one")
        if not data["formulas"]:
            raise InputError(
                'there is nothing to check: add [formulas], with one such as Y = "W X"'
            )

    def _at(self, key: str) -> AbstractContextManager[None]:
        return prefixed(f"{self._path}: {key}: ")


def _formula_text(written: Any, depth: int = 0) -> str:
    """An array of rows as the formula that it stands for."""
    if isinstance(written, list) and written and depth <= MAX_NESTING:
        return f"[{', '.join(_formula_text(each, depth + 1) for each in written)}]"
    if type(written) not in (str, int, Decimal):
        raise InputError(
            f'a formula is text, or rows of blocks such as [["A", "B"]], at most {MAX_NESTING} deep'
        )
    text = str(written)
    if depth and not re.fullmatch(r"\w+", text):
        names_in(text)  # so that a block's stray comma or bracket cannot make other blocks
        return f"({text})"
    return text
