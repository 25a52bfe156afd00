"""`proofcheck.partition`, and the reading of its file."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Literal

from numpy.typing import ArrayLike

from proofcheck.errors import InputError, prefixed
from proofcheck.files import as_text, read_bytes
from proofcheck.limits import Deadline

from ..intervals.box import exact_box
from .analysis import Analysis, Partition
from .arrays import from_arrays, from_rows
from .json_files import JSON_START, from_json
from .lines import skip_comments
from .numpy_files import FORMATS, NUMPY_STARTS, from_numpy
from .pieces import MOST_BYTES, Pieces
from .tables import from_table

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
        return from_rows(a, column)

    return Analysis(exact_box(box), gap, eps, deadline).run(read)


def read_pieces(file: Path, decimal: str | None = None, offset: str | None = None) -> Pieces:
    """The file's content, and not its name, tells the format."""
    content = read_bytes(file, MOST_BYTES)
    with prefixed(f"{file}: "):
        if content.startswith(NUMPY_STARTS):
            return from_numpy(content, offset)
        try:
            text = as_text(content, code_pages=True)
        except InputError as error:
            raise InputError(f"{error} {FORMATS}") from None
        del content
        start = skip_comments(text)
        if JSON_START.match(text, start):
            return from_json(text, start, offset)
        return from_table(text, start, decimal, offset)
