"""From names to a report's folder: refuse what cannot work, check, render, and write."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from proofcheck.checking.selection import choose
from proofcheck.errors import InputError, Unfinished
from proofcheck.limits import Deadline, Progress, silent
from proofcheck.tools.prove import is_file_of_claims

from .config import load_config
from .folder import HEAD, PAGE, PDF, REPORTS, ReportFolder
from .latex.pdf import compile_pdf
from .lemmas import Lemmas
from .typed_claims import KEYS, Claims

PathName = str | PathLike[str]
Source = Lemmas | Claims


@dataclass(frozen=True)
class Report:
    """The files that were written, and a sentence on each thing that is not as expected."""

    files: list[Path]
    unexpected: list[str]
    replaced: str | None = None  # in words, the other paper whose report was there

    @property
    def ok(self) -> bool:
        return not self.unexpected


def write_report(
    *names: PathName,
    out: PathName,
    config: PathName | None = None,
    pdf: bool = False,
    html: bool = False,
    timeout: float | None = None,
) -> Report:
    """Check results, named by ids, groups or paths, and write their report to the folder `out`.

    A failed check is written down in the report, and makes `ok` false. Nothing is written after
    bad input, which raises `InputError`, or a limit or a dead solver, which raise `Unfinished`.
    """
    deadline = Deadline.after(timeout)
    folder, settings = _path("out", out), None if config is None else _path("config", config)
    source = source_of(names, settings, deadline)
    if isinstance(source, Lemmas) and not source.chosen.whole().claims:
        raise InputError("no lemma could be loaded")
    done = deliver(source, folder, pdf=pdf, html=html)
    if reasons := source.unfinished:
        raise Unfinished(f"not every check finished, so {folder} was left as it was: {reasons[0]}")
    return Report([folder / name for name in done.written], source.unexpected, done.replaced)


def source_of(names: Sequence[PathName], config: Path | None, deadline: Deadline) -> Source:
    if not any(map(is_file_of_claims, names)):
        return Lemmas(load_config(config), choose(names, deadline, first_by_default=True), deadline)
    if len(names) > 1:
        raise InputError("a file of claims is tabled alone")
    return Claims(Path(names[0]), load_config(config, KEYS), deadline)


@dataclass(frozen=True)
class Delivery:
    """What became of the folder."""

    out: Path
    other_paper: str | None = None  # whose report was there
    written: Sequence[str] = ()
    stale: dict[str, str] | None = None  # how each file differs, if the folder was compared
    is_pdf_behind: bool = False

    @property
    def replaced(self) -> str | None:
        return self.other_paper if self.written else None


def deliver(
    source: Source,
    out: Path | None,
    progress: Progress = silent,
    *,
    pdf: bool = False,
    html: bool = False,
    only_compare: bool = False,
) -> Delivery:
    folder = ReportFolder(out or REPORTS / source.key, source.subject, is_named=out is not None)
    html = html or folder.has_page()
    planned = source.file_names()
    if not only_compare:
        folder.prepare([*planned, *([PDF] if pdf else []), *([PAGE] if html else [])])

    source.check(progress)
    if source.unfinished:
        return Delivery(folder.path)
    texts, record, other = source.render(html), HEAD | source.record(), folder.other_paper()
    files = {name: text.encode() for name, text in texts.items()}
    if only_compare:
        return Delivery(folder.path, other, stale=folder.differences(files, record))
    if pdf:
        files[PDF] = compile_pdf(texts)
    is_behind = not pdf and PDF in folder.ours() and bool(folder.differences(files, record))
    return Delivery(folder.path, other, folder.renew(files, record), is_pdf_behind=is_behind)


def _path(name: str, given: object) -> Path:
    if not isinstance(given, str | PathLike) or "\0" in str(given):
        raise InputError(f"{name} is {given!r}: give a path, as text or as a Path")
    return Path(given)
