from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..options import Exit, Json, Timeout, option

if TYPE_CHECKING:
    from proofcheck.tools.audit.findings import Audit

MARGIN = 11  # columns for the headings
SOURCES = (".tex", ".sty", ".cls", ".bib", ".toml")


def audit(
    file: Annotated[Path, typer.Argument(metavar="FILE.tex", help="The paper's main file.")],
    context: Annotated[Path | None, option("FILE", "A TOML file of context to add.")] = None,
    html: Annotated[Path | None, option("FILE", "Write the steps as one offline page.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Print every step in full.")] = False,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Check the displayed steps of a paper, from its LaTeX source.

    The source is never run. The exit status is 1 only if a step is refuted.
    """
    deadline = Deadline.after(timeout)
    from proofcheck.files import require_writable, write_files
    from proofcheck.tools.audit import auditing, views
    from proofcheck.tools.audit.document import read_document
    from proofcheck.tools.audit.findings import Verdict

    from ..terminal import as_json, progress_bar

    if html:
        if html.suffix.lower() in SOURCES or html.resolve() == file.resolve():
            raise InputError(f"--html would replace {html}: give a name such as audit.html")
        require_writable(html)
    with progress_bar() as progress:
        progress("reading", 0, 1)
        if not (document := deadline.attempt(read_document, file, context)):
            found = auditing.NOT_READ
        elif document.passages:
            found = auditing.audit(document, deadline, progress)
        else:
            raise InputError(f"{file} has no text: give the paper's main file")
    if json:
        print(as_json(views.record(found)))
    else:
        _print(found, every)
    if html:
        from proofcheck.report.html.audit import render_page

        write_files({html: render_page(found, file.name).encode()})
    raise typer.Exit(Exit.FAILED if found.tally[Verdict.REFUTED] else Exit.AS_EXPECTED)


def _print(found: "Audit", every: bool) -> None:
    from proofcheck.tools.audit import views

    from ..terminal import block, one_line, say

    rest = [each for each in found.findings if every and each.status not in views.DOUBTFUL]
    for each in [*views.doubtful(found), *rest]:
        say(one_line(f"{views.place(each.step.token)}: {each.status}"), style="bold")
        print(block(views.lines(each), MARGIN), end="\n\n")
    notes = [] if every else views.unsettled(found)
    notes += [(f"warning: {words}", views.place(at)) for at, words in found.document.warnings]
    for cause, places in notes:
        say(one_line(cause))
        say(one_line(places), 2)
    if notes:
        print()
    if found.is_cut_short and found.findings:
        say(views.cut_short(found))
    say(views.tally(found), style="bold")
