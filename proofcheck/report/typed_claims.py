"""A file of typed claims as the source of a report."""

from pathlib import Path

from proofcheck.limits import Deadline, Progress
from proofcheck.owned import Record
from proofcheck.tools.prove import cases, views

from .config import Config
from .folder import PAGE
from .latex import typed_claims
from .subject import of_claims
from .typesetting.typed_claims import TABLE

KEYS = ("title", "provenance", "floats", "labels", "tables")  # of a configuration, that apply


class Claims:
    key = ""

    def __init__(self, file: Path, config: Config, deadline: Deadline) -> None:
        config.require_known("table", [*config.tables, *config.labels], [TABLE])
        self._config = config
        self._cases, self._deadline = cases.read_cases(file), deadline
        self.subject = of_claims(file, self._cases)
        self.answers: list[cases.Reply] = []

    def file_names(self) -> list[str]:
        return list(self.render(html=False))

    def check(self, progress: Progress) -> None:
        self.answers = cases.answers(self._cases, self._deadline, progress)

    @property
    def unfinished(self) -> list[str]:
        """A claim that is undecided within its own time is finished, and its row says so."""
        stops = ("solver",) if self._deadline.seconds_left() is None else ("solver", "time")
        return [
            f"case {number}: {each.decision.explanation}"
            for number, each in enumerate(self.answers, start=1)
            if each.decision and not each.is_as_expected and each.decision._stop in stops
        ]

    @property
    def unexpected(self) -> list[str]:
        return [
            f"case {number} is {each.status}, and should be {each.expected or 'proved'}"
            for number, each in enumerate(self.answers, start=1)
            if not each.is_as_expected
        ]

    def record(self) -> Record:
        return {"results": views.records(self.answers)}

    summary = record

    def render(self, html: bool) -> dict[str, str]:
        texts = typed_claims.render(self.answers, self._config)
        if not html:
            return texts
        from .html.typed_claims import render_page

        return texts | {PAGE: render_page(self.answers, self._config)}
