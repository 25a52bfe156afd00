"""Pieces from arrays that have names, as in JSON and .npz, and from rows that have none."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from proofcheck.errors import InputError

from .arrays import from_arrays, from_rows
from .headers import OFFSETS, arrange, name_of
from .pieces import Pieces


def with_offset(rows: object, offset: str | None) -> Pieces:
    """Rows whose offset is in the column `offset`, or else in the last."""
    pieces = from_rows(rows)
    if offset is None:
        return pieces
    order, notes = arrange(dict.fromkeys(range(pieces.dimension + 1), ""), offset)
    return Pieces([tuple(row[j] for j in order) for row in pieces.rows], tuple(notes))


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
    return replace(pieces, notes=tuple(notes))
