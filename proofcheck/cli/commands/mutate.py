import typer

from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout


def mutate(names: Names = None, json: Json = False, timeout: Timeout = None) -> None:
    """Alter statements, to show which hypotheses and constants matter.

    Each mutant is refuted, or loses its proof, or still holds.
    """
    deadline = Deadline(timeout)
    from proofcheck.checking.selection import choose

    selection = choose(names, deadline)

    from proofcheck.checking.audit import findings, mutation
    from proofcheck.report import records

    from .. import summary, terminal
    from ..run import exit_of, finish, watched

    run = watched(selection.claims, deadline)
    sound = [result for result in run.results if result.ok]
    with terminal.progress_bar() as progress:
        found = mutation.mutate(sound, run.variants, deadline=deadline, progress=progress)
    skipped = [result.id for result in run.results if not result.ok]
    if json:
        record = {**findings.record(found), "skipped": skipped}
        print(terminal.as_json(record | records.faults(run, selection)))
    else:
        out = terminal.console()
        terminal.say(out, findings.describe(found))
        summary.print_failures(out, run)
        if skipped:
            terminal.say(out, f"\nNot as expected, and so not mutated: {', '.join(skipped)}.")
        if selection.problems:
            terminal.say(out, terminal.unloaded(selection.problems))
    every = [each for own in found.values() for each in own]
    exit = exit_of(run)
    if any(each.fate == mutation.Fate.CONFLICT for each in every):
        exit = Exit.FAILED
    elif not all(each.finished for each in every):
        exit = exit or Exit.UNDECIDED
    raise typer.Exit(finish(selection, exit))
