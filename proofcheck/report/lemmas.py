"""A paper's lemmas as the source of a report.

The report is first rehearsed, as if all came out as expected, to find faults before the checks run.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from proofcheck.checking.comparisons import Filled, comparisons_of, fill
from proofcheck.checking.derivation import Derivation, derive, reachable
from proofcheck.checking.failures import describe_verdict
from proofcheck.checking.results import Leg, Outcome, Result, TableValues
from proofcheck.checking.run import Run, run_checks
from proofcheck.checking.selection import Selection, bundled_papers
from proofcheck.errors import InputError
from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, OutOfTime, Progress
from proofcheck.numbers import exact_text
from proofcheck.owned import Record
from proofcheck.status import Status
from proofcheck.tools.certify.studies import DIGITS, Studied, run_studies

from . import records
from .config import LABELLED, SYMBOL, Config
from .folder import PAGE
from .latex.appendix import MAIN_FILES, file_names, render
from .latex.blocks import compose
from .outline import Outline
from .subject import of_bundled, of_lemmas
from .typesetting.proofs import short_proof


class Lemmas:
    """`check` fills in the run: the selected results, then any that only back a comparison."""

    def __init__(self, config: Config, chosen: Selection, deadline: Deadline) -> None:
        self.chosen, self._paper, self._deadline = chosen, chosen.only_paper(), deadline
        self.key, paper = chosen.later_key(), self._paper
        self._config = replace(config, prefix=f"{config.prefix}:{self.key}") if self.key else config
        self.subject = of_lemmas(paper) if chosen.is_own else of_bundled(paper, bundled_papers())
        self.run = Run([], [])
        self.studies = [Studied(each, []) for each in paper.studies]
        self.comparisons = [Filled(each, []) for each in comparisons_of(paper, chosen.claims)]

    def file_names(self) -> list[str]:
        """It refuses a configuration that does not fit the statements."""
        results = [_as_expected(claim, Derivation(), []) for claim in self.chosen.claims]
        return self._rehearse(results, _BeforeProofs(**vars(self._config)))

    def check(self, progress: Progress) -> None:
        deadline, comparisons = self._deadline, [each.comparison for each in self.comparisons]
        with suppress(OutOfTime, CycleError):  # the checks will say so
            for result in _derived([e for e in self.chosen.claims if e.short_proof], deadline):
                short_proof(result, self._paper)  # it may name a step that the proof lacks
            if self._config.symbols or self._config.labels:
                self._rehearse(_derived(self.chosen.claims, deadline), self._config)
        backing = [column.claim for each in comparisons for column in each.columns]
        claims = list(dict.fromkeys([*self.chosen.claims, *backing]))
        self.run = run = run_checks(claims, deadline, progress)
        self.studies = [] if run.limits else run_studies(self._paper, run.results, deadline)
        self.comparisons = [fill(each, run.results, deadline) for each in comparisons]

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
        return self._results(records.summary) | records.faults(self.run, self.chosen)

    def record(self) -> Record:
        cited, failures = records.assumed(self.run.results), records.failures(self.run)
        return self._results(records.details) | {"cited": cited, "failures": failures}

    def _results(self, record: Callable[[Result], Record]) -> Record:
        return {
            "results": list(map(record, self.run.results)),
            "studies": list(map(_study, self.studies)),
            "comparisons": list(map(records.comparison, self.comparisons)),
        }

    def render(self, html: bool) -> dict[str, str]:
        outline = self._outline(self.run.results[: len(self.chosen.claims)], self._config)
        if not html:
            return render(outline)
        from .html.page import render_page

        return render(outline) | {PAGE: render_page(outline, compose)}

    def _outline(self, results: Sequence[Result], config: Config) -> Outline:
        return Outline(self._paper, results, config, self.studies, self.comparisons)

    def _rehearse(self, results: Sequence[Result], config: Config) -> list[str]:
        try:
            return self._deadline.run(lambda: file_names(self._outline(results, config)))
        except (Exception, OutOfTime) as error:
            if isinstance(error, InputError) and str(error).startswith(config.origin):
                raise
            # A fault of the lemmas, such as a table's bad point, is for the checks to show.
            return list(MAIN_FILES)


class _BeforeProofs(Config):
    """A symbol or an id that no statement has may still turn up in a proof."""

    def require_known(self, kind: str, names: Collection[str], known: Collection[str]) -> None:
        if kind not in (SYMBOL, LABELLED):
            super().require_known(kind, names, known)


def _derived(claims: Sequence[Claim], deadline: Deadline) -> list[Result]:
    """With the names in their proofs. No solver runs, and the checks reuse the derivations."""
    derived = deadline.run(lambda: {claim: derive(claim) for claim in reachable(claims)})
    results: dict[Claim, Result] = {}
    for claim in TopologicalSorter({c: d.uses for c, d in derived.items()}).static_order():
        uses = [results[each] for each in derived[claim].uses]
        results[claim] = _as_expected(claim, derived[claim], uses)
    return [results[claim] for claim in claims]


def _as_expected(claim: Claim, derivation: Derivation, uses: list[Result]) -> Result:
    steps = [Outcome(Leg.STEP, step.name, True, step=step) for step in derivation.steps]
    cited = [each.claim for each in uses if each.status == Status.CITED]
    assumes = dict.fromkeys([*cited, *[theorem for each in uses for theorem in each.assumes]])
    tables = [TableValues(table, ()) for table in claim.checks.tables]
    status = Status.UNDECIDED if derivation.error else claim.expected
    return Result(claim, status, tuple(steps), tuple(uses), tuple(assumes), tuple(tables))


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
