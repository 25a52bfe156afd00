"""The end of `report`, for lemmas and for claims: its folder is compared or written."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofcheck.owned import Record
from proofcheck.report.folder import PAGE, PDF, ReportFolder
from proofcheck.report.latex.pdf import compile_pdf

from .terminal import counted


@dataclass(frozen=True)
class Delivery:
    out: Path
    message: str
    written: Sequence[str] = ()
    stale: dict[str, str] | None = None
    replaced: str | None = None

    def as_record(self) -> Record:
        outcome = {"written": list(self.written), "stale": self.stale, "replaced": self.replaced}
        return {"out": str(self.out), **outcome}


def compare(folder: ReportFolder, texts: Mapping[str, str], results: Record) -> Delivery:
    out, stale = folder.path, folder.differences(_encoded(texts), results)
    if not stale:
        return Delivery(out, f"{out} is up to date.", stale=stale)
    heading = f"{out} is stale; the same command without --check renews it, or says why not."
    if other := folder.other_paper():
        heading = f"{out} is stale: it holds the report of {other}. Name the folder with --out."
    lines = [f"  {name}: {how}" for name, how in stale.items()]
    return Delivery(out, "\n".join([heading, *lines]), stale=stale)


def write(
    folder: ReportFolder,
    texts: Mapping[str, str],
    results: Record,
    pdf: bool,
    has_failed: bool = False,
) -> Delivery:
    out, files = folder.path, _encoded(texts)
    is_pdf_behind = not pdf and folder.has_pdf() and folder.differences(files, results)
    files |= {PDF: compile_pdf(texts)} if pdf else {}
    replaced = folder.other_paper()
    written = folder.write(files, results)
    if replaced:
        print(f"proofcheck: replaced the report of {replaced}, in {out}", file=sys.stderr)
    chief = [str(out / name) for name in ("appendix.tex", PDF, PAGE) if name in written]
    message = f"Wrote {', '.join(chief)} and {counted(len(written) - len(chief), 'other file')}."
    if has_failed:
        message += " It shows what failed."
    if is_pdf_behind:
        message += f"\n{out / PDF} is from an earlier run; --pdf renews it."
    return Delivery(out, message, written, replaced=replaced)


def _encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in texts.items()}
