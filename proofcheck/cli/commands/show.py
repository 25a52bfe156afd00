from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import Json, Timeout

Id = Annotated[
    list[str],
    typer.Argument(
        metavar="[PATH] ID",
        help="A result, a helper lemma or a textbook theorem; your own needs its path.",
    ),
]


def show(names: Id, json: Json = False, timeout: Timeout = None) -> None:
    """Check one result, and print all about it.

    That is its whole statement and definitions, its steps and legs, and what it uses and assumes.
    """
    deadline = Deadline(timeout)
    from proofcheck.checking.selection import choose_one

    chosen = choose_one(names, deadline)

    from proofcheck.report import profile, records

    from .. import page, summary, terminal
    from ..run import exit_of, finish, watched

    run = watched(chosen.claims, deadline)
    if json:
        print(terminal.as_json(profile.record(run.results[0]) | records.faults(run, chosen)))
    else:
        out = terminal.console()
        page.print_page(out, run.results[0])
        summary.print_failures(out, run)
        if chosen.problems:
            terminal.say(out, f"\n{terminal.unloaded(chosen.problems)}")
    raise typer.Exit(finish(chosen, exit_of(run)))
