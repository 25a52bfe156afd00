"""The one writer of files. They are all written whole, or none is touched."""

import errno
import os
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .errors import InputError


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
        _move_all(moves)


@contextmanager
def _reported(*files: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        names = " and ".join(map(str, files))
        cause = "its folder does not exist" if error.errno == errno.ENOENT else error.strerror
        raise InputError(f"cannot write {names}: {cause}. No file was changed.") from error


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    for done, (source, target) in enumerate(moves):
        try:
            os.replace(source, target)
        except OSError:
            for back, moved in reversed(moves[:done]):
                os.replace(moved, back)
            raise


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
