"""The one reader of users' files, and the one writer: all files are written whole, or none is."""

import errno
import json
import os
import re
import signal
import tempfile
import threading
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from .errors import InputError, prefixed

BINARY = [chr(code) for code in range(9)]  # characters that no text has
MAX_BYTES = 10**6
MAX_KEY_PARTS = 100  # tomllib's time and memory grow as the square of their count
_LONG_KEY = re.compile(
    rf"""(?m)^(?:[ \t]*\[+)?(?:[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.){{{MAX_KEY_PARTS}}}"""
)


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
    try:  # by its mark or its zero bytes: detectors that go by statistics misread short files
        text, is_unicode = content.decode(json.detect_encoding(content)), True
    except UnicodeError:
        text, is_unicode = content.decode("cp1252", errors="replace"), False
    if any(character in text for character in BINARY):
        raise InputError("it is not text.")
    if not (is_unicode or code_pages):
        raise InputError("it is not UTF-8 text: save it as UTF-8.")
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    content = read_bytes(path, limit)
    with prefixed(f"cannot read {path}: "):
        return as_text(content)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES)
    if _LONG_KEY.search(text):
        raise InputError(f"{path} has a dotted key past the limit of {MAX_KEY_PARTS} parts.")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        hint = 'text, fractions and expressions go in straight quotes, as in "1/3"'
        hint = "put LaTeX in single quotes" if "'\\'" in str(error) else hint
        if "\N{NO-BREAK SPACE}" in text:
            hint += "; the file has a no-break space, which must be a plain one outside quotes"
        raise InputError(f"{path} is not valid TOML: {error}; {hint}") from None


def require_writable(file: Path) -> None:
    """Fail now, and not after all the work."""
    with _reported(file):
        if file.exists() and not file.is_file():
            raise OSError(errno.EINVAL, "it is a folder or a device")
        with tempfile.TemporaryFile(dir=file.resolve().parent):
            pass


def write_files(files: Mapping[Path, bytes]) -> None:
    """Files that the user names outright, and which are therefore replaced whoever wrote them."""
    for file in files:
        require_writable(file)
    new = {file.resolve(): content for file, content in files.items()}
    with _reported(*files):
        exchange([file for file in new if file.exists()], new)


def exchange(old: Iterable[Path], new: Mapping[Path, bytes]) -> None:
    """Take the old files away and then put the new in place, in order; or raise, and do neither."""
    old = list(old)
    with _signals_held(), ExitStack() as stack:
        scratch = {
            folder: stack.enter_context(tempfile.TemporaryDirectory("", ".proofcheck-", folder))
            for folder in {file.parent for file in [*old, *new]}
        }
        moves = [(file, Path(scratch[file.parent], f"old{n}")) for n, file in enumerate(old)]
        for n, (file, content) in enumerate(new.items()):
            draft = Path(scratch[file.parent], f"new{n}")
            draft.write_bytes(content)
            moves.append((draft, file))
        for done, (source, target) in enumerate(moves):
            try:
                os.replace(source, target)
            except OSError:
                for back, moved in reversed(moves[:done]):
                    os.replace(moved, back)
                raise


@contextmanager
def _reported(*files: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        names = " and ".join(map(str, files))
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise InputError(f"cannot write {names}: {cause}. No file was changed.") from error


@contextmanager
def _signals_held() -> Iterator[None]:
    """Ctrl-C waits until the files are whole. It interrupts no thread but the main one."""
    held: list[int] = []
    is_main = threading.current_thread() is threading.main_thread()
    earlier = {
        each: signal.signal(each, lambda number, _: held.append(number))
        for each in (signal.SIGINT, signal.SIGTERM)
        if is_main and signal.getsignal(each) is not None
    }
    try:
        yield
    finally:
        for each, handler in earlier.items():
            signal.signal(each, handler)
        if held:
            signal.raise_signal(held[0])
