"""From names to a report's folder: refuse what cannot work, check, render, and write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from proofcheck.errors import InputError, Unfinished
from proofcheck.limits import Deadline, Progress, silent
from proofcheck.owned import Record
from proofcheck.tools.prove import is_file_of_claims

from .folder import PAGE, PDF, REPORTS, ReportFolder
from .latex.pdf import compile_pdf
from .lemmas import Checked, Lemmas
from .typed_claims import Answered, Claims

PathName = str | PathLike[str]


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
    done = deliver(names, folder, settings, deadline, pdf=pdf, html=html)
    if reasons := done.found.unfinished:
        raise Unfinished(f"not every check finished, so {folder} was left as it was: {reasons[0]}")
    return Report([folder / name for name in done.written], done.found.unexpected, done.replaced)


@dataclass(frozen=True)
class Delivery:
    """What was found, and what became of the folder."""

    found: Checked | Answered
    out: Path
    written: Sequence[str] = ()
    stale: dict[str, str] | None = None  # how each file differs, if the folder was compared
    other_paper: str | None = None  # whose report was there
    is_pdf_behind: bool = False

    @property
    def replaced(self) -> str | None:
        return self.other_paper if self.written else None

    def as_record(self) -> Record:
        outcome = {"written": list(self.written), "stale": self.stale, "replaced": self.replaced}
        return {"out": str(self.out), **outcome, **self.found.summary()}


def deliver(
    names: Sequence[PathName],
    out: Path | None,
    config: Path | None,
    deadline: Deadline,
    progress: Progress = silent,
    *,
    pdf: bool = False,
    html: bool = False,
    only_compare: bool = False,
    allow_unloaded: bool = False,
) -> Delivery:
    """With `allow_unloaded`, it goes on without the lemmas of a file that does not load."""
    source: Claims | Lemmas
    if any(map(is_file_of_claims, names)):
        if len(names) > 1 or html or config:
            raise InputError("a file of claims is tabled alone, and without --html or --config")
        source = Claims(Path(names[0]), deadline)
    else:
        source = Lemmas(names, config, deadline, allow_unloaded)
    folder = ReportFolder(out or REPORTS / source.key, source.subject, is_named=out is not None)
    html = html or (isinstance(source, Lemmas) and folder.has_page())
    planned = source.file_names()
    if not only_compare:
        folder.require_free([*planned, *([PDF] if pdf else []), *([PAGE] if html else [])])

    done = Delivery(found := source.check(progress), folder.path)
    if found.unfinished:
        return done
    texts, record = found.render(html), found.record()
    files = {name: text.encode() for name, text in texts.items()}
    done = replace(done, other_paper=folder.other_paper())
    if only_compare:
        return replace(done, stale=folder.differences(files, record))
    if pdf:
        files[PDF] = compile_pdf(texts)
    elif folder.has_pdf() and folder.differences(files, record):
        done = replace(done, is_pdf_behind=True)
    return replace(done, written=folder.write(files, record))


def _path(name: str, given: object) -> Path:
    if not isinstance(given, str | PathLike) or "\0" in str(given):
        raise InputError(f"{name} is {given!r}: give a path, as text or as a Path")
    return Path(given)
