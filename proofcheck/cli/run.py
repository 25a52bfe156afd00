"""The checker as a command runs it: with progress, and an exit status."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from proofcheck.checking.run import Checker, Run, run_checks
from proofcheck.checking.selection import Selection
from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, Progress

from .options import Exit
from .terminal import progress_bar


@contextmanager
def watching() -> Iterator[Progress]:
    with progress_bar() as progress, redirect_stdout(sys.stderr):  # a proof may print
        yield progress


def watched(claims: Sequence[Claim], deadline: Deadline, checker: Checker | None = None) -> Run:
    with watching() as progress:
        return run_checks(claims, deadline, progress, checker)


def exit_of(run: Run) -> Exit:
    if all(result.ok for result in run.results):
        return Exit.AS_EXPECTED
    only_limits = run.failures and all(each.undecided for _, each in run.failures)
    return Exit.UNDECIDED if only_limits else Exit.FAILED


def finish(selection: Selection, exit: Exit) -> Exit:
    """Say last what did not load, so that no tally hides it, and give the exit status."""
    sys.stdout.flush()
    for problem in selection.problems:
        print(f"proofcheck: {problem}", file=sys.stderr)
    return Exit.BAD_INPUT if selection.problems else exit
