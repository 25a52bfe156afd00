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
    from proofcheck.checking.audit import folder
    from proofcheck.checking.audit.bundle import MANIFEST, bundle
    from proofcheck.checking.derivation import reachable
    from proofcheck.checking.run import Run
    from proofcheck.checking.selection import choose
    from proofcheck.limits import OutOfTime
    from proofcheck.report import records

    from .. import summary, terminal
    from ..run import exit_of, finish, watched

    selection = choose(names, deadline)
    folder.require_writable(out)
    run, exit, files = Run([], []), Exit.UNDECIDED, {}
    reason = "The time limit was reached"
    try:
        claims = []
        with terminal.progress_bar() as progress:
            found = reachable(selection.claims)
            while claim := deadline.run(lambda: next(found, None)):
                claims.append(claim)
                progress(f"deriving {claim.id}", len(claims), len(claims) + 1)
        run = watched(claims, deadline)
        if (verdict := exit_of(run)) or selection.problems:
            exit = verdict
            reason = "Not every result is as expected" if verdict else "Lemmas may be missing"
        else:
            results = [*run.results, *run.variants]
            with terminal.progress_bar() as progress:
                files = deadline.run(lambda: bundle(selection.claims, results, progress))
    except OutOfTime:
        pass
    if files:
        folder.write(out, files)
        exit = Exit.AS_EXPECTED

    chosen = [result for result in run.results if result.claim in selection.claims]
    if json:
        record = {
            "out": str(out),
            "written": sorted(files),
            "results": [records.summary(result) for result in chosen],
            "cited": records.assumed(chosen),
            "failures": records.failures(run),
            "problems": selection.problem_records(),
        }
        print(terminal.as_json(record))
    else:
        console = terminal.console()
        if chosen or selection.problems:
            terminal.say(console, summary.tally(chosen, selection.problems))
        summary.print_failures(console, run)
        steps = terminal.counted(len(files) - 1, "solver step")
        wrote = f"Wrote {out / MANIFEST}, and {steps} as .smt2 files beside it."
        terminal.say(console, wrote if files else f"\n{reason}, so nothing was written to {out}.")
    raise typer.Exit(finish(selection, exit))
