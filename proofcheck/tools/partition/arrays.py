"""Pieces from arrays and nested lists. A float is read as it prints: 0.1 is one tenth."""

import reprlib
from typing import Any

import numpy as np

from proofcheck.errors import InputError
from proofcheck.numbers import exact_number

from .pieces import Pieces, Point, require_size


def from_rows(rows: object) -> Pieces:
    """Each row is `a_1, .., a_m, b`."""
    listed = _items(rows, "the array of pieces")
    if listed and not _is_list(listed[0]):
        raise InputError("the pieces are a flat list. Give rows a_1, .., a_m, b, or both a and b.")
    require_size(len(listed), len(listed[0]) - 1 if listed else 0)
    return Pieces(_matrix(listed, "rows"))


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


def _matrix(rows: list[Any], name: str) -> list[Point]:
    matrix = []
    for i, row in enumerate(rows):
        entries = _items(row, f"{name}[{i}]")
        if len(entries) != len(rows[0]):
            raise InputError(
                f"{name}[{i}] has length {len(entries)}, but {name}[0] has length {len(rows[0])}. "
                "Give every piece the same number of slopes."
            )
        matrix.append(
            tuple(exact_number(each, f"{name}[{i}][{j}]") for j, each in enumerate(entries))
        )
    return matrix


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )


def _items(value: Any, name: str) -> list[Any]:
    if hasattr(value, "__array__") and not np.ma.is_masked(value):
        value = np.asarray(value)
    if not _is_list(value):
        raise InputError(f"{name} is {reprlib.repr(value)}, and should be a list or an array.")
    return list(value)
