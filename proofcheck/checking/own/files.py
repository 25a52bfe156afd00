"""The files of a folder of lemmas. Every run of pytest imports this, so it must stay light."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from itertools import chain
from pathlib import Path

from proofcheck.errors import InputError, suggestion

MARKER = "lemmas.toml"
VERSION = 1  # of its format
_KEYS = ("version", "title")
_TEMPLATE = Path(__file__).with_name("template")
_OTHER_FILES = ("test_*.py", "*_test.py", "conftest.py", "setup.py", "__*", ".*")
_OTHER_FOLDERS = (".*", "__pycache__", "build", "dist", "node_modules", "venv")
_PROJECT_FILES = (".git", "pyproject.toml", "setup.py")
_OURS = ("proofcheck", "proofcheck_lemmas")
_IMPORT_LINE = re.compile(r"^\ufeff?[ \t]*(?:from|import)[ \t]+(\.*)([\w.]*)", re.MULTILINE)

_Import = tuple[int, str]  # the number of leading dots, and the rest of the name


@dataclass(frozen=True)
class Marker:
    """The file that marks a folder of lemmas. One with a slip has only its `fault`."""

    title: str = ""
    is_explicit: bool = False  # as `init` writes it; a bare title, or nothing, could be anyone's
    fault: str = ""


def read_marker(folder: Path) -> Marker | None:
    """None also for a file that is plainly something else."""
    if not os.path.isfile(file := folder / MARKER):
        return None
    from proofcheck.files import read_toml

    try:
        data = read_toml(file)
    except InputError as error:
        return Marker(fault=str(error))
    unknown = sorted(data.keys() - _KEYS)
    is_foreign = any(not suggestion(key.lower(), _KEYS) for key in unknown)
    if is_foreign and data.get("version") != VERSION:
        return None
    if unknown:
        return Marker(fault=f"{file}: unknown key {unknown[0]!r}; the keys are version and title")
    if data.get("version", VERSION) != VERSION:
        return Marker(fault=f"{file}: this release reads only version = {VERSION}")
    if not isinstance(data.get("title", ""), str):
        return Marker(fault=f"{file}: title must be text in quotes")
    return Marker(data.get("title", ""), "version" in data)


def start_folder(folder: Path) -> list[str]:
    """It overwrites nothing, and gives the names of the files that it wrote."""
    from proofcheck.files import write_files

    names = [MARKER, "network.py", "weights.py"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [folder / name for name in names if os.path.lexists(folder / name)]
        # The marker would make a lemma file of each script that is there.
        if found := next(chain(taken, python_files(folder)), None):
            raise InputError(f"{found} exists, so nothing was written; name a new folder")
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    write_files({folder / name: (_TEMPLATE / name).read_bytes() for name in names})
    return names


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
            return names_us and _reaches_proofcheck(file, self._start)
        return self._is_all_lemmas(root, file.parent) or _reaches_proofcheck(file, root)

    def _is_all_lemmas(self, root: Path, folder: Path) -> bool:
        """Not under a marker that is in doubt, is above the start, or is beyond a project's top."""
        between = [each for each in (folder, *folder.parents) if root in each.parents]
        tops = (each / name for each in between for name in _PROJECT_FILES)
        if self._start in between or any(map(os.path.exists, tops)):
            return False
        if root not in self._is_ours:
            self._is_ours[root] = False
            if (marker := read_marker(root)) and marker.is_explicit:
                with suppress(OSError):
                    files = python_files(root)
                    self._is_ours[root] = any(_reaches_proofcheck(each, root) for each in files)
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


def _reaches_proofcheck(file: Path, root: Path) -> bool:
    """By itself, or through the files under `root` that it imports. Only their syntax is read."""
    found = [file]
    for each in found:
        for level, name in _imports(each):
            if not level and name.partition(".")[0] in _OURS:
                return True
            found += [new for new in _neighbours(each, root, level, name) if new not in found]
    return False


def _imports(file: Path) -> Iterator[_Import]:
    if not os.path.isfile(file):
        return
    source = file.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Such a file cannot run, but the author of a lemma file must hear of it.
        lines = _IMPORT_LINE.findall(source.decode(errors="replace").replace("\0", ""))
        yield from ((len(dots), name) for dots, name in lines)
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)


def _neighbours(file: Path, root: Path, level: int, name: str) -> Iterator[Path]:
    """The files that the import may run, as `Importer` finds them."""
    parts = [part for part in name.split(".") if part]
    if level:
        starts = list(file.parents[level - 1 : level])
    elif not parts or parts[0] in sys.stdlib_module_names:
        starts = []
    else:
        starts = [file.parent, root, root.parent]
    for start in starts:
        for length in range(len(parts) + 1):
            place = start.joinpath(*parts[:length])
            modules = [Path(f"{place}.py")] if length else []
            modules += [place / "__init__.py"] if length or level else []
            yield from (e for e in modules if e.is_relative_to(root) and os.path.isfile(e))
