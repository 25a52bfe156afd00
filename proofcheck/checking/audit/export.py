"""Checks all that some results rest on, and writes their evidence."""

from contextlib import suppress
from pathlib import Path

from proofcheck.limits import Deadline, OutOfTime, Progress

from ..derivation import reachable
from ..run import Run, run_checks
from ..selection import Selection
from . import folder
from .bundle import bundle


def write_evidence(
    selection: Selection, out: Path, deadline: Deadline, progress: Progress
) -> tuple[Run, list[str]]:
    """The run, and the files: none unless all has loaded, is as expected, and was done in time."""
    folder.require_writable(out)
    run, files = Run([], []), {}
    with suppress(OutOfTime):
        claims, found = [], reachable(selection.claims)
        while claim := deadline.run(lambda: next(found, None)):
            claims.append(claim)
            progress(f"deriving {claim.id}", len(claims), len(claims) + 1)
        run = run_checks(claims, deadline, progress)
        if all(each.ok for each in run.results) and not selection.problems:
            results = [*run.results, *run.variants]
            files = deadline.run(lambda: bundle(selection.claims, results, progress))
    if files:
        folder.write(out, files)
    return run, sorted(files)
