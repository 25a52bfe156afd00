"""Pieces from a file. Its content, and not its name, tells the format."""

from pathlib import Path

from proofcheck.errors import InputError, prefixed
from proofcheck.files import as_text, read_bytes

from .json_files import JSON_START, from_json
from .lines import skip_comments
from .numerals import DecimalMark
from .numpy_files import FORMATS, NUMPY_STARTS, from_numpy
from .pieces import MOST_BYTES, Pieces
from .tables import from_table


def read_pieces(
    file: Path, decimal: DecimalMark | None = None, offset: str | None = None
) -> Pieces:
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
