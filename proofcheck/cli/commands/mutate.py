import time

import typer

from ..options import Exit, Json, Names, Timeout


def mutate(names: Names = None, json: Json = False, timeout: Timeout = None) -> None:
    """Alter statements, to show which hypotheses and constants matter.

    Each mutant is refuted, or loses its proof, or still holds.
    """
    started = time.monotonic()
    from ..selection import choose

    selection = choose(names, timeout)

    from ...audit import findings, mutation
    from .. import records, summary, terminal
    from ..run import run_checks

    run = run_checks(selection.claims, timeout, started)
    sound = [result for result in run.results if result.ok]
    left = timeout and max(0.0, started + timeout - time.monotonic())
    with terminal.progress_bar() as progress:
        found = mutation.mutate(sound, run.variants, timeout=left, progress=progress)
    skipped = [result.id for result in run.results if not result.ok]
    if json:
        record = findings.record(found) | {
            "skipped": skipped,
            "failures": records.failures(run),
            "problems": selection.problem_records(),
        }
        print(terminal.as_json(record))
    else:
        out = terminal.console()
        terminal.say(out, findings.describe(found))
        summary.print_failures(out, run)
        if skipped:
            terminal.say(out, f"\nNot as expected, and so not mutated: {', '.join(skipped)}.")
        if selection.problems:
            terminal.say(out, terminal.unloaded(selection.problems))
    every = [each for own in found.values() for each in own]
    exit = run.exit
    if any(each.fate == mutation.Fate.CONFLICT for each in every):
        exit = Exit.FAILED
    elif not all(each.finished for each in every):
        exit = exit or Exit.UNDECIDED
    raise typer.Exit(selection.finish(exit))
