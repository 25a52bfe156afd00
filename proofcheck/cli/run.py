"""One run of the checker for a command: within its time, with progress, and its exit status."""

import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property

from ..checking.results import Leg, Outcome, Result
from ..checking.runner import check
from ..failures import failed_checks
from ..language.claims import Claim
from .options import Exit
from .terminal import progress_bar


@dataclass(frozen=True)
class Run:
    results: list[Result]
    variants: list[Result]  # of the results' instances and near misses

    @cached_property
    def failures(self) -> list[tuple[Claim, Outcome]]:
        """Also those of a lemma that only an instance or a near miss uses."""
        used = [each for variant in self.variants for each in variant.uses]
        return failed_checks([*self.results, *used])

    @property
    def limits(self) -> list[tuple[Claim, Outcome]]:
        """The checks that met a limit or a dead solver.

        Beside a real failure, an undecided variant may merely rest on the lemma that failed.
        """
        undecided = [(claim, each) for claim, each in self.failures if each.undecided]
        if len(undecided) == len(self.failures):
            return undecided
        return [each for each in undecided if each[1].leg not in (Leg.INSTANCE, Leg.NEAR_MISS)]

    @property
    def exit(self) -> Exit:
        if all(result.ok for result in self.results):
            return Exit.AS_EXPECTED
        only_limits = self.failures and all(each.undecided for _, each in self.failures)
        return Exit.UNDECIDED if only_limits else Exit.FAILED


def run_checks(
    claims: list[Claim],
    timeout: float | None,
    started: float,
    checker: Callable[..., list[Result]] | None = None,
) -> Run:
    """`timeout` counts from `started`, on the monotonic clock."""
    variants = [
        each for claim in claims for each in (*claim.checks.instances, *claim.checks.near_misses)
    ]
    left = None if timeout is None else max(0.0, started + timeout - time.monotonic())
    with progress_bar() as progress, redirect_stdout(sys.stderr):  # a proof may print
        results = (checker or check)([*claims, *variants], timeout=left, progress=progress)
    return Run(results[: len(claims)], results[len(claims) :])
