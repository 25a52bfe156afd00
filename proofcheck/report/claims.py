"""A file of typed claims as the source of a report."""

from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from time import monotonic

from proofcheck.limits import Deadline, Progress
from proofcheck.owned import Record
from proofcheck.tools.prove import files, views

from .latex import typed_claims
from .subject import of_claims


def is_file_of_claims(name: object) -> bool:
    return isinstance(name, str | PathLike) and str(fspath(name)).lower().endswith(".toml")


@dataclass(frozen=True)
class Answered:
    answers: list[files.Answer]

    @property
    def unfinished(self) -> list[str]:
        """Nothing: a claim that is undecided gets a row that says so."""
        return []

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
        return typed_claims.render(self.answers)


class Claims:
    key = ""

    def __init__(self, file: Path, deadline: Deadline) -> None:
        self._cases, self._deadline = files.read_cases(file), deadline
        self.subject = of_claims(file, self._cases)

    def file_names(self) -> list[str]:
        return list(typed_claims.render([]))

    def check(self, progress: Progress) -> Answered:
        left = self._deadline.seconds_left()
        end = None if left is None else monotonic() + left
        return Answered(files.answers(self._cases, end, progress))
