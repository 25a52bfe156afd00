import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout
from .prove import is_file_of_claims, report_claims

if TYPE_CHECKING:
    from proofcheck.tools.certify.studies import Studied

Out = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR", help="The folder to write: reports, or reports/KEY for a later paper."
    ),
]
Pdf = Annotated[bool, typer.Option("--pdf", help="Also compile appendix.pdf, which needs TeX.")]
Html = Annotated[bool, typer.Option("--html", help="Also write report.html, one offline page.")]
Check = Annotated[bool, typer.Option("--check", help="Only say whether the folder is stale.")]
Config = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file of sections, symbols, labels and tables."),
]


def report(
    names: Names = None,
    out: Out = None,
    pdf: Pdf = False,
    html: Html = False,
    check: Check = False,
    config: Config = None,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Check results, and write the LaTeX appendix.

    appendix.tex is for \\input, standalone.tex wraps it, and results.json has the same results.
    """
    deadline = Deadline(timeout)
    if pdf and check:
        raise InputError("--check writes nothing, so it cannot go with --pdf; leave one out")
    if names and any(map(is_file_of_claims, names)):
        if len(names) > 1 or html or config:
            raise InputError("a file of claims is tabled alone, and without --html or --config")
        raise typer.Exit(report_claims(Path(names[0]), out, pdf, check, json, timeout))
    from proofcheck.checking.comparisons import comparisons_of, fill
    from proofcheck.checking.selection import bundled_papers, choose
    from proofcheck.report import records, subject
    from proofcheck.report.config import load_config
    from proofcheck.report.folder import PAGE, PDF, REPORTS, ReportFolder
    from proofcheck.report.latex.appendix import render
    from proofcheck.report.rehearsal import rehearse, rehearse_proofs
    from proofcheck.tools.certify.studies import run_studies

    from .. import delivery, summary, terminal
    from ..run import exit_of, finish, watched

    settings, chosen = load_config(config), choose(names, deadline, first_by_default=True)
    paper, claims = chosen.only_paper(), chosen.claims
    if not claims:
        if not json:
            terminal.say(terminal.console(), summary.tally([], chosen.problems))
        raise typer.Exit(finish(chosen, Exit.BAD_INPUT))
    if key := chosen.later_key():
        settings = replace(settings, prefix=f"{settings.prefix}:{key}")
    if chosen.is_own:
        about = subject.of_lemmas(paper)
    else:
        about = subject.of_bundled(paper, bundled_papers())
    folder = ReportFolder(out or REPORTS / key, about, is_named=out is not None)
    html = html or folder.has_page()
    planned = rehearse(paper, claims, settings, deadline)
    if not check:
        folder.require_free([*planned, *([PDF] if pdf else []), *([PAGE] if html else [])])
    with redirect_stdout(sys.stderr):  # a proof may print
        rehearse_proofs(paper, claims, settings, deadline)
    comparisons = comparisons_of(paper, claims)
    backing = [column.claim for each in comparisons for column in each.columns]
    run = watched(list(dict.fromkeys([*claims, *backing])), deadline)
    listed = run.results[: len(claims)]
    studies = [] if run.limits else run_studies(paper, run.results, deadline)
    statuses = {row.status for each in studies for row in each.rows}
    filled = [fill(each, run.results, deadline) for each in comparisons]
    unfilled = [column for each in filled for column in each.columns if column.undecided]
    statuses |= {"undecided"} if unfilled else set()
    exit = Exit.FAILED if "failed" in statuses else exit_of(run)
    exit = exit or (Exit.UNDECIDED if "undecided" in statuses else Exit.AS_EXPECTED)

    if run.limits or "undecided" in statuses:
        fate = "not compared" if check else "left as it was"
        message = f"Not every check finished, so {folder.path} was {fate}."
        done = delivery.Delivery(folder.path, message)
    else:
        texts = render(paper, listed, settings, studies, filled)
        if html:
            from proofcheck.report.html.page import render_page

            texts[PAGE] = render_page(paper, listed, settings, studies, filled)
        results = {
            "results": [records.details(result) for result in run.results],
            "studies": list(map(_study_record, studies)),
            "comparisons": list(map(records.comparison, filled)),
            "cited": records.assumed(run.results),
            "failures": records.failures(run),
        }
        if check:
            done = delivery.compare(folder, texts, results)
        else:
            done = delivery.write(folder, texts, results, pdf, exit != Exit.AS_EXPECTED)

    if json:
        record = {
            **done.as_record(),
            "results": [records.summary(result) for result in run.results],
            "studies": list(map(_study_record, studies)),
            "comparisons": list(map(records.comparison, filled)),
            "failures": records.failures(run),
            "problems": chosen.problem_records(),
        }
        print(terminal.as_json(record))
    else:
        console = terminal.console()
        terminal.say(console, summary.tally(run.results, chosen.problems))
        summary.print_failures(console, run)
        for each in studies:
            for row in (row for row in each.rows if row.status != "certified"):
                place = f"{each.study.name}, at {row.cells} cells and sharpness {row.sharpness}"
                terminal.say(console, f"{place}: {row.status}. {row.reason}")
        for column in unfilled:
            terminal.say(console, f"{column.heading}: undecided. {column.undecided}")
        terminal.say(console, f"\n{done.message}" if run.failures else done.message)
    raise typer.Exit(finish(chosen, Exit.FAILED if done.stale else exit))


def _study_record(studied: "Studied") -> dict[str, object]:
    from proofcheck.numbers import exact_text
    from proofcheck.tools.certify.studies import DIGITS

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
