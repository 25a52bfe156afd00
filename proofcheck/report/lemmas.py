"""A paper's lemmas as the source of a report. All is computed here, before anything is printed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from proofcheck.checking import selection
from proofcheck.checking.comparisons import Filled, comparisons_of, fill
from proofcheck.checking.failures import describe_verdict
from proofcheck.checking.run import Run, run_checks
from proofcheck.errors import InputError
from proofcheck.limits import Deadline, Progress
from proofcheck.numbers import exact_text
from proofcheck.owned import Record
from proofcheck.tools.certify.studies import DIGITS, Studied, run_studies

from . import records, subject
from .config import Config, load_config
from .folder import PAGE
from .latex.appendix import render
from .outline import Outline
from .rehearsal import rehearse, rehearse_proofs
from .tables import Certified, certified_tables


class NothingLoaded(InputError):
    def __init__(self, chosen: selection.Selection) -> None:
        super().__init__("no lemma could be loaded")
        self.chosen = chosen


@dataclass(frozen=True)
class Checked:
    """The run has the selected results, and after them any that only back a comparison."""

    chosen: selection.Selection
    config: Config
    run: Run
    tables: list[Certified]
    studies: list[Studied]
    comparisons: list[Filled]

    def unconfirmed(self, status: str) -> list[str]:
        """The rows of studies and the columns of comparisons that are "failed", or "undecided"."""
        rows = [
            f"{each.study.name}, at {row.cells} cells and sharpness {row.sharpness}: "
            f"{status}. {row.reason}"
            for each in self.studies
            for row in each.rows
            if row.status == status
        ]
        return rows + [
            f"{column.heading}: undecided. {column.undecided}"
            for each in self.comparisons
            for column in each.columns
            if column.undecided and status == "undecided"
        ]

    @property
    def unfinished(self) -> list[str]:
        stopped = [f"{claim.id}: {outcome.detail}" for claim, outcome in self.run.limits]
        return stopped + self.unconfirmed("undecided")

    @property
    def unexpected(self) -> list[str]:
        failed = [describe_verdict(each) for each in self.run.results if not each.ok]
        return failed + self.unconfirmed("failed")

    def summary(self) -> Record:
        results = list(map(records.summary, self.run.results))
        return {"results": results, **self._numbers(), **records.faults(self.run, self.chosen)}

    def record(self) -> Record:
        return {
            "results": list(map(records.details, self.run.results)),
            **self._numbers(),
            "cited": records.assumed(self.run.results),
            "failures": records.failures(self.run),
        }

    def _numbers(self) -> Record:
        return {
            "studies": list(map(_study, self.studies)),
            "comparisons": list(map(records.comparison, self.comparisons)),
        }

    def render(self, html: bool) -> dict[str, str]:
        paper, listed = self.chosen.only_paper(), self.run.results[: len(self.chosen.claims)]
        outline = Outline(paper, listed, self.config, self.tables, self.studies, self.comparisons)
        if not html:
            return render(outline)
        from .html.page import render_page

        return render(outline) | {PAGE: render_page(outline)}


class Lemmas:
    def __init__(
        self,
        names: Sequence[str | PathLike[str]],
        config: Path | None,
        deadline: Deadline,
        allow_unloaded: bool,
    ) -> None:
        self._config, self._deadline = load_config(config), deadline
        self._chosen = chosen = selection.choose(names, deadline, first_by_default=True)
        self._paper = chosen.only_paper()
        self._claims = (chosen if allow_unloaded else chosen.whole()).claims
        if not self._claims:
            raise NothingLoaded(chosen)
        self.key = chosen.later_key()
        if self.key:
            self._config = replace(self._config, prefix=f"{self._config.prefix}:{self.key}")
        if chosen.is_own:
            self.subject = subject.of_lemmas(self._paper)
        else:
            self.subject = subject.of_bundled(self._paper, selection.bundled_papers())

    def file_names(self) -> list[str]:
        return rehearse(self._paper, self._claims, self._config, self._deadline)

    def check(self, progress: Progress) -> Checked:
        paper, claims, config, deadline = self._paper, self._claims, self._config, self._deadline
        rehearse_proofs(paper, claims, config, deadline)
        comparisons = comparisons_of(paper, claims)
        backing = [column.claim for each in comparisons for column in each.columns]
        run = run_checks(list(dict.fromkeys([*claims, *backing])), deadline, progress)
        tables = [] if run.limits else certified_tables(paper, run.results[: len(claims)], config)
        studies = [] if run.limits else run_studies(paper, run.results, deadline)
        filled = [fill(each, run.results, deadline) for each in comparisons]
        return Checked(self._chosen, config, run, tables, studies, filled)


def _study(studied: Studied) -> Record:
    study = studied.study
    rows = [
        {
            "cells": row.cells,
            "sharpness": exact_text(row.sharpness),
            "status": row.status,
            "error": row.error
            and {"lower": exact_text(row.error.lower), "upper": exact_text(row.error.upper)},
            "bound": row.predicted and str(row.predicted.rounded("up", DIGITS)),
        }
        for row in studied.rows
    ]
    return {
        "name": study.name,
        "result": study.claim.id,
        "target": study.target,
        "box": list(map(str, study.box)),
        "p": study.order and str(study.order),
        "rows": rows,
    }
