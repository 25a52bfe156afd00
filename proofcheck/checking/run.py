"""One run of the checker, and `proofcheck.check`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, Progress, silent

from . import runner
from .failures import failed_checks
from .results import Leg, Outcome, Result
from .selection import choose

Checker = Callable[..., list[Result]]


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


def run_checks(
    claims: Sequence[Claim],
    deadline: Deadline,
    progress: Progress = silent,
    checker: Checker | None = None,
) -> Run:
    variants = [each for claim in claims for each in claim.variants]
    results = (checker or runner.check)([*claims, *variants], deadline=deadline, progress=progress)
    return Run(results[: len(claims)], results[len(claims) :])


def check(*names: str | PathLike[str], timeout: float | None = None) -> list[Result]:
    """Check results, named by ids, groups or paths; with no name, all that are bundled.

    What is not finished after `timeout` seconds is undecided. An unknown name, or a lemma file that
    does not load, raises `InputError`; one that is still loading by then raises `Unfinished`.
    """
    deadline = Deadline.after(timeout)
    return run_checks(choose(names, deadline).whole().claims, deadline).results
