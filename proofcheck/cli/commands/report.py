import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout
from .prove import exit_of_answers

if TYPE_CHECKING:
    from proofcheck.report.pipeline import Delivery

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
    from proofcheck.report.lemmas import NothingLoaded
    from proofcheck.report.pipeline import deliver
    from proofcheck.report.typed_claims import Answered
    from proofcheck.tools.prove import views

    from .. import summary, terminal
    from ..run import exit_of, finish, watching

    flags = dict(pdf=pdf, html=html, only_compare=check, allow_unloaded=True)
    try:
        with watching() as progress:
            done = deliver(names or [], out, config, deadline, progress, **flags)
    except NothingLoaded as error:
        if not json:
            terminal.say(terminal.console(), summary.tally([], error.chosen.problems))
        raise typer.Exit(finish(error.chosen, Exit.BAD_INPUT)) from None
    if done.replaced:
        print(f"proofcheck: replaced the report of {done.replaced}, in {done.out}", file=sys.stderr)
    found, message = done.found, _fate(done, check)
    if isinstance(found, Answered):
        words = "\n".join([views.tally(found.answers), *found.unfinished, message])
        print(terminal.as_json(done.as_record()) if json else words)
        raise typer.Exit(Exit.FAILED if done.stale else exit_of_answers(found.answers))

    run, failed, console = found.run, found.unconfirmed("failed"), terminal.console()
    if json:
        print(terminal.as_json(done.as_record()))
    else:
        terminal.say(console, summary.tally(run.results, found.chosen.problems))
        summary.print_failures(console, run)
        for line in [*failed, *found.unconfirmed("undecided")]:
            terminal.say(console, line)
        terminal.say(console, f"\n{message}" if run.failures else message)
    exit = Exit.FAILED if failed or done.stale else exit_of(run)
    raise typer.Exit(finish(found.chosen, exit or (Exit.UNDECIDED if found.unfinished else exit)))


def _fate(done: "Delivery", check: bool) -> str:
    """What became of the folder."""
    from proofcheck.report.folder import PAGE, PDF

    from ..terminal import counted

    out = done.out
    if done.found.unfinished:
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
    if done.found.unexpected:
        message += " It shows what failed."
    if done.is_pdf_behind:
        message += f"\n{out / PDF} is from an earlier run; --pdf renews it."
    return message
