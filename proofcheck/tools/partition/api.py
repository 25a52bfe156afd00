"""`proofcheck.partition`, and the same for the command."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from proofcheck.errors import InputError
from proofcheck.limits import Deadline, Progress

from ..intervals.box import exact_box, parse_box
from . import plot
from .analysis import Analysis
from .arrays import from_arrays
from .formats import read_pieces
from .keys import with_offset
from .pieces import Pieces
from .result import Partition

Number = float | Fraction | Decimal | str
Array = ArrayLike | Sequence[Number] | Sequence[Sequence[Number]]


def partition(
    a: Array | PathLike[str],
    b: Array | None = None,
    *,
    box: Array,
    gap: Number | None = None,
    eps: Number | None = None,
    timeout: float | None = None,
    decimal: Literal["point", "comma"] | None = None,
    offset: str | int | None = None,
) -> Partition:
    """Check the partition that the pieces `a[i] . x + b[i]` make of `[box[0], box[1]]^m`.

    Without `b`, `a` is a file, or has the rows `a_1, .., a_m, b`. A float is read as it prints.
    `gap` asks for the measure of the set where no piece leads by so much, and `eps` for the
    sharpness that brings softmax that close to the indicator off that set. `timeout` is in
    seconds, and `decimal` is a CSV file's decimal mark. `offset` is the column that holds `b`: its
    heading or key, its number from 1, `first` or `last`. Bad input raises `InputError`.
    """
    deadline = Deadline.after(timeout)
    if decimal not in (None, "point", "comma"):
        raise InputError(f"decimal is {decimal!r}: give 'point' or 'comma'.")
    if offset is not None and b is not None:
        raise InputError("offset names a column, but b is given. Leave one of them out.")
    column = None if offset is None else str(offset)

    def read() -> Pieces:
        if b is not None:
            return from_arrays(a, b)
        if isinstance(a, str | PathLike):
            return read_pieces(Path(a), decimal, column)
        return with_offset(a, column)

    return Analysis(exact_box(box), gap, eps, deadline).run(read)


def partition_file(
    file: Path,
    box: str,
    *,
    gap: str | None,
    eps: str | None,
    decimal: str | None,
    offset: str | None,
    picture: Path | None,
    deadline: Deadline,
    progress: Progress,
) -> Partition:
    ends = parse_box(box)
    analysis = Analysis(ends, gap, eps, deadline, progress)
    if picture is None:
        return analysis.run(lambda: read_pieces(file, decimal, offset))
    plot.require_room(picture, file)
    result = analysis.run(lambda: plot.drawable(read_pieces(file, decimal, offset), ends))
    return plot.write(analysis.pieces, result, picture, deadline)
