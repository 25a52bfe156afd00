import time
from typing import Annotated

import typer

from ..options import Exit, Json, Names, Timeout

Cross = Annotated[
    bool, typer.Option("--cross-check", help="Give each solver step to cvc5 as well as to z3.")
]


def check(
    names: Names = None, json: Json = False, timeout: Timeout = None, cross_check: Cross = False
) -> None:
    """Check results, and print a table of their verdicts."""
    started = time.monotonic()
    from ...audit import reviews
    from ...audit.crosscheck import CrossCheck, Opinion
    from ..selection import choose

    second = CrossCheck() if cross_check else None
    chosen = choose(names, timeout)
    claims = chosen.claims

    from .. import records, summary, terminal
    from ..run import run_checks

    run = run_checks(claims, timeout, started, second.check if second else None)
    reviewed = second.reviews() if second else []
    if json:
        record: records.Record = {
            "results": [records.summary(result) for result in run.results],
            "cited": records.assumed(run.results),
            "failures": records.failures(run),
            "problems": chosen.problem_records(),
        }
        if second:
            record["cross_check"] = reviews.record(second.version, reviewed)
        print(terminal.as_json(record))
    else:
        out = terminal.console()
        if run.results:
            summary.print_table(out, run.results)
        summary.print_failures(out, run)
        terminal.say(out, f"\n{summary.tally(run.results, chosen.problems)}")
        if second:
            terminal.say(out, reviews.describe(second.version, reviewed))
    exit, opinions = run.exit, {each.opinion for each in reviewed}
    if Opinion.DISPUTED in opinions:
        exit = Exit.FAILED
    elif Opinion.ERROR in opinions:
        exit = exit or Exit.UNDECIDED
    raise typer.Exit(chosen.finish(exit))
