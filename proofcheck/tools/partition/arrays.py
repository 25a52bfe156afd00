"""Pieces from arrays and nested lists, named by keys or not. A float is read as it prints."""

import reprlib
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from proofcheck.errors import InputError
from proofcheck.numbers import exact_number

from .headers import OFFSETS, arrange, name_of
from .pieces import Pieces, Point, require_size


def from_rows(rows: object, offset: str | None = None) -> Pieces:
    """Each row is `a_1, .., a_m, b`, unless `offset` names another column for `b`."""
    listed = _items(rows, "the array of pieces")
    if listed and not _is_list(listed[0]):
        raise InputError("the pieces are a flat list. Give rows a_1, .., a_m, b, or both a and b.")
    require_size(len(listed), len(listed[0]) - 1 if listed else 0)
    matrix = _matrix(listed, "rows")
    order, notes = arrange(dict.fromkeys(range(len(matrix[0])), ""), offset)
    return Pieces([tuple(row[j] for j in order) for row in matrix], tuple(notes))


def from_arrays(a: object, b: object) -> Pieces:
    """`a` is `N x m`, or flat if `m = 1`. `b` is flat, one column or one row."""
    slopes, offsets = _items(a, "a"), _items(b, "b")
    if len(offsets) == 1 and _is_list(offsets[0]):
        offsets = list(offsets[0])
    offsets = [each[0] if _is_list(each) and len(each) == 1 else each for each in offsets]
    slopes = [each if _is_list(each) else [each] for each in slopes]
    width = len(slopes[0]) if slopes else 0
    if len(slopes) != len(offsets):
        mend = "Transpose a." if width == len(offsets) else "Give one of each for every piece."
        raise InputError(f"a is {len(slopes)} x {width}, but b has length {len(offsets)}. {mend}")
    require_size(len(slopes), width)
    rows = enumerate(zip(_matrix(slopes, "a"), offsets, strict=True))
    return Pieces([(*row, exact_number(offset, f"b[{i}]")) for i, (row, offset) in rows])


def rivals(names: Iterable[str]) -> list[str]:
    """The keys besides `b` that may hold the offsets."""
    found = [x for x in names if name_of(x) == "c" or OFFSETS.fullmatch(name_of(x))]
    return [name for name in found if name not in ("b", "B")]


def chosen_keys(
    names: Collection[str], owner: str, offset: str | None, doubtful: Collection[str]
) -> list[str]:
    """Those of the slopes, then that of the offsets. `doubtful` are rivals of the right size."""
    a, b = (key if key in names else key.upper() for key in "ab")
    last = b if offset is None or offset == "b" else offset
    for key, wanted in ((a, "a"), (last, offset or "b")):
        if key not in names:
            listed = ", ".join(map(repr, list(names)[:8])) or "nothing"
            raise InputError(
                f"{owner} has no {wanted!r}; it has {listed}. "
                "Name the slopes a (N x m) and the offsets b."
            )
    if offset is None and doubtful:
        rival = next(iter(doubtful))
        raise InputError(
            f"which is the offset, {b!r} or {rival!r}? Say it with --offset {b}, which leaves "
            f"{rival!r} out, or with --offset {rival}, which makes {b!r} a slope."
        )
    return [*(key for key in (a, b) if key in names and key != last), last]


def from_keys(arrays: dict[str, Any], names: Iterable[str]) -> Pieces:
    """`arrays` has the chosen keys, and `names` are all that the file has."""
    *slopes, offsets = arrays.values()
    if len(slopes) == 1:
        pieces = from_arrays(slopes[0], offsets)
    else:
        first, second = (from_arrays(each, offsets).rows for each in slopes)
        pieces = from_rows([(*x[:-1], *y) for x, y in zip(first, second, strict=True)])
    last = list(arrays)[-1]
    notes = [] if last in ("b", "B") else [f"The offset b is the key {last!r}."]
    if unused := [repr(name) for name in names if name not in arrays]:
        notes.append(f"Keys left out: {', '.join(unused[:8])}{', ..' if unused[8:] else ''}.")
    return Pieces(pieces.rows, tuple(notes))


def _matrix(rows: list[Any], name: str) -> list[Point]:
    matrix = []
    for i, row in enumerate(rows):
        entries = _items(row, f"{name}[{i}]")
        if len(entries) != len(rows[0]):
            raise InputError(
                f"{name}[{i}] has length {len(entries)}, but {name}[0] has length {len(rows[0])}. "
                "Give every piece the same number of slopes."
            )
        matrix.append(tuple(exact_number(x, f"{name}[{i}][{j}]") for j, x in enumerate(entries)))
    return matrix


def _is_list(value: object) -> bool:
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    return is_array or isinstance(value, list | tuple | range)


def _items(value: Any, name: str) -> list[Any]:
    if hasattr(value, "__array__") and not np.ma.is_masked(value):
        value = np.asarray(value)
    if not _is_list(value):
        raise InputError(f"{name} is {reprlib.repr(value)}, and should be a list or an array.")
    return list(value)
