from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout

Cross = Annotated[
    bool, typer.Option("--cross-check", help="Give each solver step to cvc5 as well as to z3.")
]


def check(
    names: Names = None, json: Json = False, timeout: Timeout = None, cross_check: Cross = False
) -> None:
    """Check results, and print a table of their verdicts."""
    deadline = Deadline(timeout)
    from proofcheck.checking.audit import crosscheck
    from proofcheck.checking.selection import choose

    second = crosscheck.CrossCheck() if cross_check else None
    chosen = choose(names, deadline)
    claims = chosen.claims

    from proofcheck.report import records

    from .. import summary, terminal
    from ..run import exit_of, finish, watched

    run = watched(claims, deadline, second.check if second else None)
    reviewed = second.reviews() if second else []
    if json:
        record = records.verdicts(run.results) | records.faults(run, chosen)
        if second:
            record["cross_check"] = crosscheck.record(second.version, reviewed)
        print(terminal.as_json(record))
    else:
        out = terminal.console()
        if run.results:
            summary.print_table(out, run.results)
        summary.print_failures(out, run)
        terminal.say(out, f"\n{summary.tally(run.results, chosen.problems)}")
        if second:
            terminal.say(out, crosscheck.describe(second.version, reviewed))
    exit, opinions = exit_of(run), {each.opinion for each in reviewed}
    if crosscheck.Opinion.DISPUTED in opinions:
        exit = Exit.FAILED
    elif crosscheck.Opinion.ERROR in opinions:
        exit = exit or Exit.UNDECIDED
    raise typer.Exit(finish(chosen, exit))
