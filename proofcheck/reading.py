"""A user's file, as bytes within a limit, and as text."""

import json
from pathlib import Path

from .errors import InputError

CODE_PAGES = ["cp1252", "latin-1"]  # the second has the five bytes that the first lacks
BINARY = [chr(code) for code in range(9)]  # characters that no text has


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        size = path.stat().st_size  # a pipe has none, and is read up to the limit
        with path.open("rb") as file:
            content = b"" if size > limit else file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise InputError(f"cannot read {path}: {cause}.") from None
    if max(size, len(content)) > limit:
        raise InputError(f"{path} is longer than the limit of {limit:,} bytes.")
    return content


def as_text(content: bytes, *, code_pages: bool = False) -> str:
    """UTF-8, UTF-16 or UTF-32, with plain line ends.

    A code page cannot be told from its bytes, so `code_pages` is only for files in which a wrong
    letter changes no result.
    """
    from bs4.dammit import UnicodeDammit

    # It tries these in order. Detectors that go by statistics misread short files, even in UTF-8.
    found = UnicodeDammit(content, user_encodings=[json.detect_encoding(content), *CODE_PAGES])
    text, is_unicode = found.unicode_markup or "", found.original_encoding not in CODE_PAGES
    del found  # it holds a copy of the bytes
    if any(character in text for character in BINARY):
        raise InputError("it is not text.")
    if not (is_unicode or code_pages):
        raise InputError("it is not UTF-8 text: save it as UTF-8.")
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    content = read_bytes(path, limit)
    try:
        return as_text(content)
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
