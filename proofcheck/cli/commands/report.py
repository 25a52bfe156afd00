import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout
from .prove import exit_of_answers

if TYPE_CHECKING:
    from proofcheck.report.pipeline import Delivery, Source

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
    from proofcheck.report.pipeline import deliver, source_of
    from proofcheck.report.typed_claims import Claims
    from proofcheck.tools.prove import views

    from .. import summary, terminal

    source = source_of(names or [], config, deadline)
    if not isinstance(source, Claims) and not source.chosen.claims:
        if not json:
            terminal.say(summary.tally([], source.chosen.problems))
        raise typer.Exit(summary.finish(source.chosen, Exit.BAD_INPUT))
    with summary.watching() as progress:
        done = deliver(source, out, progress, pdf=pdf, html=html, only_compare=check)
    if done.replaced:
        print(f"proofcheck: replaced the report of {done.replaced}, in {done.out}", file=sys.stderr)
    message = _fate(source, done, check)
    if json:
        outcome = {"written": done.written, "stale": done.stale, "replaced": done.replaced}
        print(terminal.as_json({"out": str(done.out), **outcome, **source.summary()}))
    if isinstance(source, Claims):
        if not json:
            print(views.tally(source.answers), *source.unfinished, message, sep="\n")
        raise typer.Exit(Exit.FAILED if done.stale else exit_of_answers(source.answers))

    run, failed = source.run, source.unconfirmed("failed")
    if not json:
        terminal.say(summary.tally(run.results, source.chosen.problems))
        summary.print_failures(run)
        for line in [*failed, *source.unconfirmed("undecided")]:
            terminal.say(line)
        terminal.say(f"\n{message}" if run.failures else message)
    exit = Exit.FAILED if failed or done.stale else summary.exit_of(run)
    exit = exit or (Exit.UNDECIDED if source.unfinished else exit)
    raise typer.Exit(summary.finish(source.chosen, exit))


def _fate(source: "Source", done: "Delivery", check: bool) -> str:
    """What became of the folder."""
    from proofcheck.report.folder import PAGE, PDF

    from ..terminal import counted

    out = done.out
    if source.unfinished:
        fate = "not compared" if check else "left as it was"
        return f"Not every check finished, so {out} was {fate}."
    if done.stale:
        heading = f"{out} is stale; the same command without --check renews it, or says why not."
        if other := done.other_paper:
            heading = f"{out} is stale: it holds the report of {other}. Name the folder with --out."
        return "\n".join([heading, *[f"  {name}: {how}" for name, how in done.stale.items()]])
    if check:
        return f"{out} is up to date."
    chief = [str(out / name) for name in ("appendix.tex", PDF, PAGE) if name in done.written]
    others = counted(len(done.written) - len(chief), "other file")
    message = f"Wrote {', '.join(chief)} and {others}."
    if source.unexpected:
        message += " It shows what failed."
    if done.is_pdf_behind:
        message += f"\n{out / PDF} is from an earlier run; --pdf renews it."
    return message
