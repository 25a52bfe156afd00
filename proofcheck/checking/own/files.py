"""Which files are lemma files. Every run of pytest imports this, so it must stay light."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from .imports import reaches_proofcheck
from .marker import read_marker

_OTHER_FILES = ("test_*.py", "*_test.py", "conftest.py", "setup.py", "__*", ".*")
_OTHER_FOLDERS = (".*", "__pycache__", "build", "dist", "node_modules", "venv")
_PROJECT_FILES = (".git", "pyproject.toml", "setup.py")


def marked_root(folder: Path) -> Path | None:
    """The nearest folder with the marker, from this one upwards."""
    folders = (folder, *folder.parents)
    return next((each for each in folders if read_marker(each)), None)


def is_lemma_name(file: Path) -> bool:
    return file.suffix == ".py" and not any(fnmatch(file.name, each) for each in _OTHER_FILES)


class LemmaFinder:
    """Tells lemma files from other scripts, which must not be run. `start` is where we were sent.

    Another project may have a file with the marker's name, so the marker alone settles nothing.
    """

    def __init__(self, start: Path) -> None:
        self._start = start
        self._is_ours: dict[Path, bool] = {}

    def is_lemma_file(self, file: Path) -> bool:
        if (root := marked_root(file.parent)) is None:
            names_us = file.is_file() and b"proofcheck" in file.read_bytes()
            return names_us and reaches_proofcheck(file, self._start)
        return self._is_all_lemmas(root, file.parent) or reaches_proofcheck(file, root)

    def _is_all_lemmas(self, root: Path, folder: Path) -> bool:
        """Not under a marker that is in doubt, is above the start, or is beyond a project's top."""
        between = [each for each in (folder, *folder.parents) if root in each.parents]
        tops = (each / name for each in between for name in _PROJECT_FILES)
        if self._start in between or any(map(os.path.exists, tops)):
            return False
        if root not in self._is_ours:
            self._is_ours[root] = False
            if (marker := read_marker(root)) and marker.is_explicit():
                with suppress(OSError):
                    files = python_files(root)
                    self._is_ours[root] = any(reaches_proofcheck(each, root) for each in files)
        return self._is_ours[root]


def lemma_files(folder: Path) -> Iterator[Path]:
    return filter(LemmaFinder(folder).is_lemma_file, python_files(folder))


def python_files(folder: Path) -> Iterator[Path]:
    """Those that a marker in the folder would make lemma files."""

    def fail(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if _may_hold_lemmas(Path(parent, name)))
        yield from filter(is_lemma_name, (Path(parent, name) for name in sorted(names)))


def _may_hold_lemmas(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / each) for each in ("pyvenv.cfg", "conda-meta"))
    return not is_environment and not any(fnmatch(folder.name, each) for each in _OTHER_FOLDERS)
