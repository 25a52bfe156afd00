"""From lemma files to a paper, and to what kept any of them from loading."""

import re
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from proofcheck.errors import InputError
from proofcheck.kernel.terms import KernelError
from proofcheck.language.claims import Claim
from proofcheck.language.declaring import declarations
from proofcheck.language.location import Location
from proofcheck.language.papers import Paper, Section

from ..bundled import impersonation
from ..failures import place
from .files import Marker, lemma_files, marked_root, read_marker
from .importing import Importer

_SWAPPING = threading.Lock()
_STAND_INS: dict[int, "_Stdout"] = {}  # never freed: `print` in another thread may be using one


@dataclass(frozen=True)
class Problem:
    location: Location
    message: str

    def __str__(self) -> str:
        return f"{place(self.location)}: {self.message}"


class _Stdout:
    """Stands for `sys.stdout`, which all threads share. Only the `loading` ones are diverted."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.loading = stream, list[int]()

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr if threading.get_ident() in self.loading else self.stream, name)


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    with _SWAPPING:
        if not isinstance(sys.stdout, _Stdout):
            sys.stdout = _STAND_INS.setdefault(id(sys.stdout), _Stdout(sys.stdout))
        out: _Stdout = sys.stdout
        out.loading.append(threading.get_ident())
    try:
        yield
    finally:
        with _SWAPPING:
            out.loading.remove(threading.get_ident())
            if sys.stdout is out and not out.loading:
                sys.stdout = out.stream


class Folder:
    """Files that may import each other. Each runs once, and its ids are the folder's."""

    def __init__(self, root: Path) -> None:
        self._importer = Importer(root)
        self.by_id: dict[str, Claim] = {}
        self._repeats: list[Problem] = []
        self._failures: dict[Path, Problem] = {}

    def load(self, file: Path) -> None:
        with declarations() as declared, _printing_to_stderr():
            try:
                self._importer.load(file)
            except (Exception, SystemExit) as error:  # a lemma file is the author's Python
                self._importer.errors.setdefault(file, error)
        for failed, cause in self._importer.errors.items():
            self._failures.setdefault(failed, self._failure(failed, cause))
        modules = self._importer.modules
        imported = [value for each in modules.values() for value in vars(each).values()]
        for claim in imported:
            if isinstance(claim, Claim) and claim.location.file not in modules:
                self.by_id.setdefault(claim.id, claim)
        for claim in (each for each in declared if each.location.file in modules):
            if stolen := impersonation(claim):
                self._repeats.append(Problem(claim.location, stolen))
            elif (first := self.by_id.setdefault(claim.id, claim)) is not claim:
                message = f"the id {claim.id} is already used at {place(first.location)}"
                self._repeats.append(Problem(claim.location, f"{message}; give this one another"))

    def claims(self, file: Path) -> list[Claim]:
        return [claim for claim in self.by_id.values() if claim.location.file == file]

    def problems(self) -> list[Problem]:
        return [*self._failures.values(), *self._repeats]

    def section(self, file: Path) -> Section:
        """The first paragraph of the file's docstring is the title, and the rest introduces it."""
        words = getattr(self._importer.modules.get(file), "__doc__", None) or file.stem
        title, _, rest = words.strip().partition("\n\n")
        key = file.relative_to(self._importer.root).with_suffix("").as_posix().replace("/", ".")
        return Section(key, " ".join(title.split()).rstrip("."), self.claims(file), rest)

    def _failure(self, file: Path, error: BaseException) -> Problem:
        frames = traceback.extract_tb(error.__traceback__)
        places = [Location(Path(each.filename), each.lineno or 1) for each in frames]
        cause = re.sub(rf"{self._importer.package}\b\.?", "", str(error))
        if isinstance(error, SyntaxError):
            places.append(Location(Path(error.filename or file), error.lineno or 1))
            cause = error.msg
        own = [each for each in places if each.file in self._importer.modules]
        here = next((each for each in reversed(own) if each.file == file), Location(file, 1))
        if own and own[-1].file != file and self._importer.errors.get(own[-1].file) is error:
            cause = f"it needs {place(own[-1])}, which does not load"
        elif not isinstance(error, KernelError | InputError):
            cause = f"{type(error).__name__}: {cause}"
        lost = "This file" if isinstance(error, SyntaxError) else "The rest of this file"
        return Problem(here, f"{cause.rstrip('.')}{'.' * (cause[-1:] != '?')} {lost} was not run.")


@dataclass(frozen=True)
class Loaded:
    """`known` also has the claims that the files import."""

    paper: Paper
    known: list[Claim]
    problems: list[Problem]


def load(paths: Sequence[Path]) -> Loaded:
    """All these files and folders as one paper, with a section for each file."""
    folders: dict[Path, Folder] = {}
    homes: dict[Path, Folder] = {}
    titles: list[str] = []
    for path in paths:
        for file in _files(path):
            start = path.resolve() if path.is_dir() else file.parent
            outer = (each for each in folders if file.is_relative_to(each))
            root = marked_root(file.parent) or next(outer, start)
            if root not in folders:
                if (marker := read_marker(root) or Marker()).fault:
                    raise InputError(marker.fault)
                titles.append(marker.title)
                folders[root] = Folder(root)
            homes.setdefault(file, folders[root]).load(file)
    problems = [problem for folder in folders.values() for problem in folder.problems()]
    sections = [folder.section(file) for file, folder in homes.items() if folder.claims(file)]
    if not sections and not problems:
        raise InputError(
            f"there is no lemma in {', '.join(map(str, paths))}; `proofcheck init DIR` writes one"
        )
    first: dict[str, Claim] = {}
    for claim in (claim for section in sections for claim in section.claims):
        if (other := first.setdefault(claim.id, claim)) is not claim:
            message = f"the id {claim.id} is also used in another folder, at"
            problems.append(Problem(claim.location, f"{message} {place(other.location)}"))
    lost = [
        f"{each.location.file.name} has an error at line {each.location.line}, so lemmas of that "
        "file may be missing here."
        for each in problems
    ]
    paper = Paper(titles[0], "", sections, lost)
    return Loaded(paper, [e for one in folders.values() for e in one.by_id.values()], problems)


def _files(path: Path) -> list[Path]:
    try:
        if path.is_dir():
            return list(lemma_files(path.resolve()))
        path.stat()
    except OSError as error:
        raise InputError(f"cannot read {error.filename}: {error.strerror}") from None
    if path.suffix != ".py" or not path.is_file():
        hint = "; a file of shapes goes alone to `proofcheck shapes`" * (path.suffix == ".toml")
        raise InputError(f"{path} is not a lemma file, whose name ends in .py{hint}")
    return [path.parent.resolve() / path.name]
