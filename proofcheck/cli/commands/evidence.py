from pathlib import Path
from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import Exit, Json, Names, Timeout

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.", show_default=False)]


def evidence(out: Out, names: Names = None, json: Json = False, timeout: Timeout = None) -> None:
    """Check results, and write each solver step as an .smt2 file.

    Any SMT solver can confirm that each file is unsat. manifest.json says how they compose.
    """
    deadline = Deadline(timeout)
    from proofcheck.checking.audit.bundle import MANIFEST
    from proofcheck.checking.audit.folder import write_evidence
    from proofcheck.checking.selection import choose
    from proofcheck.report import records

    from .. import summary, terminal
    from ..run import exit_of, finish, watching

    selection = choose(names, deadline)
    with watching() as progress:
        run, files = write_evidence(selection, out, deadline, progress)
    if exit := exit_of(run):
        reason = "Not every result is as expected"
    else:
        reason = "Lemmas may be missing" if selection.problems else "The time limit was reached"
        exit = Exit.AS_EXPECTED if files else Exit.UNDECIDED
    chosen = [result for result in run.results if result.claim in selection.claims]
    if json:
        record = {"out": str(out), "written": files, **records.verdicts(chosen)}
        print(terminal.as_json(record | records.faults(run, selection)))
    else:
        console = terminal.console()
        if chosen or selection.problems:
            terminal.say(console, summary.tally(chosen, selection.problems))
        summary.print_failures(console, run)
        steps = terminal.counted(len(files) - 1, "solver step")
        wrote = f"Wrote {out / MANIFEST}, and {steps} as .smt2 files beside it."
        terminal.say(console, wrote if files else f"\n{reason}, so nothing was written to {out}.")
    raise typer.Exit(finish(selection, exit))
