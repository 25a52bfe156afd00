"""A target: an expression, or matrices of names and expressions, as a TOML file gives them."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from proofcheck.errors import InputError, prefixed, suggestion
from proofcheck.files import read_toml
from proofcheck.numbers import exact_number, exact_text

from ..intervals.box import exact_box
from ..reading import parse_expression
from ..reading.names import doubt, require_clear, require_distinct
from ..reading.tree import CONSTANTS, Name, Node, variables

KEYS = ("inputs", "queries", "outputs", "box")

T = TypeVar("T")
Names = tuple[tuple[str, ...], ...]
Source = str | os.PathLike[str] | Mapping[str, object]


@dataclass(frozen=True)
class Target:
    """Tokens are columns. With `queries`, the network is one of cross-attention."""

    inputs: Names  # d x n
    queries: Names  # d x n, or empty
    outputs: tuple[tuple[Node, ...], ...]  # d_out x n
    box: tuple[Fraction, ...] = ()  # the range of every variable, once it is given

    @property
    def low(self) -> Fraction:
        return self.box[0]

    @property
    def high(self) -> Fraction:
        return self.box[1]

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """In the order of the network's input vector: by rows, and the queries last."""
        return tuple(name for row in (*self.inputs, *self.queries) for name in row)

    @cached_property
    def entries(self) -> tuple[Node, ...]:
        return tuple(entry for row in self.outputs for entry in row)

    @property
    def sizes(self) -> dict[str, int]:
        return dict(d=len(self.inputs), n=len(self.inputs[0]), d_out=len(self.outputs))

    @property
    def kind(self) -> str:
        return "cross-attention" if self.queries else "self-attention"


@dataclass(frozen=True)
class Request:
    """Either `cells` or `eps` is given."""

    target: Target
    cells: int | None = None
    sharpness: Fraction | None = None
    eps: Fraction | None = None
    tolerance: Fraction = Fraction(1, 100)
    p: Fraction | None = None


def read_target(source: Source, meant: Collection[str] = (), option: str = "--var {}") -> Target:
    """The names that are `meant` are variables however they look, as are a file's inputs."""
    if constants := [name for name in CONSTANTS if name in meant]:
        raise InputError(
            f"in a target {constants[0]} is the constant: give the variable another name"
        )
    target = _read(source, meant, option)
    require_distinct(meant, target.variables)
    return target


def _read(source: Source, meant: Collection[str], option: str) -> Target:
    if isinstance(source, Mapping):
        return _from_table(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"the target is a {type(source).__name__}: give an expression as text, "
            "the path of a TOML file, or a dict with that file's keys"
        )
    if not isinstance(source, str) or source.lower().endswith(".toml"):
        return _from_file(Path(source))
    is_file = os.path.exists(source) and not os.path.isdir(source)
    try:
        entry = parse_expression(source, meant)
    except InputError as error:
        if is_file:
            return _from_file(Path(source))
        raise InputError(f"in the target, {error}") from None
    if is_file:
        raise InputError(
            f"{source} is both an expression and a file: write '({source})' or ./{source}"
        )
    require_clear([entry], meant, option)
    return Target(tuple((name,) for name in sorted(variables(entry)) or ["x"]), (), ((entry,),))


def _from_file(path: Path) -> Target:
    table = read_toml(path)
    with prefixed(f"{path}: "):
        return _from_table(table)


def _from_table(table: Mapping[str, object]) -> Target:
    for key in table:
        if key not in KEYS:
            hint = suggestion(str(key), KEYS) or f" The keys are {', '.join(KEYS)}."
            raise InputError(f"{key!r} is not a key of a target.{hint}")
    for key, example in (("inputs", '[["a", "b"]]'), ("outputs", '[["a*b", "a + b"]]')):
        if key not in table:
            raise InputError(f"{key} is missing: add a line such as {key} = {example}")
    target = Target(
        _matrix("inputs", table["inputs"], _name),
        _matrix("queries", table["queries"], _name) if "queries" in table else (),
        _matrix("outputs", table["outputs"], _entry),
        exact_box(table["box"]) if "box" in table else (),
    )
    d, n, _ = target.sizes.values()
    if target.queries and (shape := (len(target.queries), len(target.queries[0]))) != (d, n):
        raise InputError(
            f"queries is {shape[0]} x {shape[1]}, and inputs is {d} x {n}: give them one shape"
        )
    if len(target.outputs[0]) != n:
        raise InputError(
            f"the rows of outputs have length {len(target.outputs[0])}, and those of inputs {n}: "
            "a column is a token, so they must be equally long"
        )
    name, count = Counter(target.variables).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} names {count} entries of the input: give each its own name")
    for position, entry in enumerate(target.entries):
        if unknown := sorted(variables(entry) - set(target.variables)):
            question = doubt(unknown[0], target.variables)
            if unknown[0] == "T":
                require_clear([entry], target.variables, "{} to the inputs")
            raise InputError(
                f"{_place('outputs', *divmod(position, n))} uses {unknown[0]}, which is not "
                f"an input; the inputs are {', '.join(target.variables)}"
                + (question and f"; {question}")
            )
    return target


def _matrix(key: str, value: object, read: Callable[[str, object], T]) -> tuple[tuple[T, ...], ...]:
    rows = [_items(row) for row in _items(value)]
    if not rows or not all(rows):
        raise InputError(
            f'{key} must be a list of rows, none empty: [["a", "b"]] is two tokens of one entry, '
            'and [["a"], ["b"]] is one token of two'
        )
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {r + 1} of {key} has length {len(row)}, and row 1 has {len(rows[0])}: "
                "each row needs an entry for every token"
            )
    return tuple(
        tuple(read(_place(key, r, c), entry) for c, entry in enumerate(row))
        for r, row in enumerate(rows)
    )


def _items(value: object) -> list[object]:
    is_list = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return list(value) if is_list else []  # type: ignore[call-overload]


def _entry(place: str, value: object) -> Node:
    typed = value if isinstance(value, str) else exact_text(exact_number(value, place))
    with prefixed(f"{place}, "):
        return parse_expression(typed)


def _name(place: str, value: object) -> str:
    if not isinstance(entry := _entry(place, value), Name):
        raise InputError(f"{place} must be a name such as a or x1; pi and e are constants")
    return entry.name


def _place(key: str, row: int, column: int) -> str:
    return f"entry {column + 1} of row {row + 1} of {key}"
