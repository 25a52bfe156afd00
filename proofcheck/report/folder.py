"""A report's folder: whether this report may go there, how it differs, and its writing."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.owned import Layout, OwnedFolder, Record, plain

from .latex.pdf import compile_pdf, require_tex
from .subject import Subject

REPORTS = Path("reports")
MANIFEST, PDF, PAGE = "results.json", "appendix.pdf", "report.html"

HEAD = {"schema": 1, "generator": "proofcheck"}
_KEYS = HEAD | {"results": list} | dict.fromkeys(["studies", "comparisons", "cited", "failures"])
_LAYOUT = Layout("report", MANIFEST, _KEYS, indent=2, suffix=".tex", optional=(PDF, PAGE))
_PAGE_OPENING = b"<!DOCTYPE html>\n<!-- Written by `proofcheck report`"


class ReportFolder(OwnedFolder):
    """Another paper's report is replaced only in a folder that `is_named` by the user."""

    def __init__(self, path: Path, subject: Subject, is_named: bool) -> None:
        super().__init__(path, _LAYOUT)
        self._subject, self._is_named = subject, is_named

    def has_page(self) -> bool:
        """Whether a page of ours is there, edited or not: it must not fall behind the rest."""
        page = self.read(PAGE)
        return page is not None and (
            PAGE in self.recorded() or plain(page).startswith(_PAGE_OPENING)
        )

    def other_paper(self) -> str | None:
        """In words, the other paper whose report is there."""
        earlier = self.record()
        return self._subject.other_in(earlier) if earlier else None

    def prepare(self, names: Collection[str]) -> None:
        """Fail now, and not after all the checking, if these files cannot be written."""
        self._require_no_other_paper()
        if PDF in names:
            require_tex()
        self._adopt(wants_pdf=PDF in names)
        self.require_free(names)

    def renew(self, files: Mapping[str, bytes], results: Record) -> list[str]:
        """`results` go to results.json. It gives the names of all that it wrote."""
        self._require_no_other_paper()
        about = {"kind": self._subject.kind, "sources": self._subject.sources}
        return self.write(files, results, {"subject": about})

    def _require_no_other_paper(self) -> None:
        if not self._is_named and (other := self.other_paper()):
            raise InputError(
                f"{self.path} holds the report of {other}, so nothing was written. Name a folder "
                f"for this report with --out DIR; --out {self.path} replaces the other."
            )

    def _adopt(self, wants_pdf: bool) -> None:
        """A record of version 1 lists neither the PDF nor the page."""
        if (earlier := self.record()) is None:
            return
        unlisted = {PDF, PAGE} - self.recorded().keys()
        is_version_1 = "record" not in earlier
        page, pdf = (self.read(name) if name in unlisted else None for name in (PAGE, PDF))
        if page and is_version_1 and _is_page_of(earlier, plain(page)):
            self._adopted[PAGE] = plain(page)
        if pdf and (is_version_1 or wants_pdf) and self._compiles_to(pdf):
            self._adopted[PDF] = pdf

    def _compiles_to(self, pdf: bytes) -> bool:
        """The same files give the same PDF, so one that the recorded files give is no loss."""
        names = [name for name in self.ours() if name.endswith(_LAYOUT.suffix)]
        with suppress(InputError, UnicodeError):
            texts = {name: plain(self.read(name) or b"").decode() for name in names}
            return pdf.startswith(b"%PDF") and compile_pdf(texts) == pdf
        return False


def _is_page_of(earlier: Record, page: bytes) -> bool:
    """It is whole, has nothing that our pages lack, and shows the recorded results as recorded."""
    is_whole = page.startswith(_PAGE_OPENING) and page.endswith(b"</main>\n</body>\n</html>\n")
    if not is_whole or page.count(b"<!--") > 1 or page.count(b"</html>") > 1 or b"<script" in page:
        return False
    articles = re.findall(rb'<article id="result-([^"~]*)[^"]*" class="([^"]*)"', page)
    recorded = [each for each in earlier["results"] if isinstance(each, dict)]
    expected = {
        (_letters(str(each.get("id")).encode()), each.get("status") if each.get("ok") else "failed")
        for each in recorded
    }
    shown = {(_letters(id), mark.decode("latin-1")) for id, mark in articles}
    others = {each for each in shown - expected if each[1] not in ("cited", "failed")}
    return not others and (bool(shown & expected) or not any(e.get("title") for e in recorded))


def _letters(id: bytes) -> bytes:
    """What an id and its anchor have in common."""
    return re.sub(rb"[^A-Za-z0-9]", b"", id)
