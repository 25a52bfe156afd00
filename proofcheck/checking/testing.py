"""A test item for each proof step, each leg and each verdict.

Listing the items runs the proofs through the kernel, but solves and evaluates nothing.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from proofcheck.language.claims import Claim
from proofcheck.tactics.proof import Step

from .derivation import derive
from .failures import describe_check, describe_verdict, failed_checks
from .results import Leg, Outcome, Result
from .runner import check, evaluations

MOST_CAUSES = 3  # under a failed verdict; each has an item of its own


@dataclass(frozen=True)
class Item:
    """One check of a claim; without a leg, its verdict. The id starts with the claim's."""

    id: str
    claim: Claim
    leg: Leg | None = None
    name: str = ""
    step: Step | None = None

    def require(self, results: Mapping[Claim, Result]) -> None:
        """Fail the running test, without a traceback, unless the item passes."""
        import pytest

        if failure := self.failure(results[self.claim]):
            pytest.fail(failure, pytrace=False)

    def failure(self, result: Result) -> str:
        """What is wrong, given the claim's result; nothing if the item passes."""
        if self.leg is None:
            causes = [describe_check(*each) for each in failed_checks([result])[:MOST_CAUSES]]
            return "" if result.ok else "\n\n".join([describe_verdict(result), *causes])
        own = [outcome for outcome in result.outcomes if self._is_about(outcome)]
        if not own:
            reasons = [each.detail for each in result.outcomes if not each.passed]
            return f"{self.id} was not checked: {'; '.join(reasons)}"
        return "\n\n".join(describe_check(self.claim, each) for each in own if not each.passed)

    def _is_about(self, outcome: Outcome) -> bool:
        is_named = (outcome.leg, outcome.name) == (self.leg, self.name)
        return is_named and (self.step is None or outcome.step is self.step)


def reachable(claims: Iterable[Claim]) -> Iterator[Claim]:
    """The claims, and then all that their proofs, instances and near misses use."""
    queue = list(dict.fromkeys(claims))
    seen = set(queue)
    for claim in queue:
        yield claim
        for proved in (claim, *claim.checks.instances, *claim.checks.near_misses):
            new = [used for used in derive(proved).uses if used not in seen]
            seen.update(new)
            queue += new


def items(claims: Iterable[Claim]) -> list[Item]:
    return [item for claim in reachable(claims) for item in items_of(claim)]


def results_for(selected: Iterable[Item]) -> dict[Claim, Result]:
    """Check the claims of these items, and what they use, in one run."""
    claims = dict.fromkeys(item.claim for item in selected)
    return {result.claim: result for result in check(claims)}


def items_of(claim: Claim) -> Iterator[Item]:
    derivation = derive(claim)
    if derivation.error:
        yield Item(f"{claim.id}-derivation", claim, Leg.STEP, "derivation")
    else:
        for number, step in enumerate(derivation.steps, start=1):
            yield Item(f"{claim.id}-step {number}: {step.name}", claim, Leg.STEP, step.name, step)
    for leg, name in [
        *evaluations(claim),
        *[(Leg.INSTANCE, each.remark) for each in claim.checks.instances],
        *[(Leg.NEAR_MISS, each.remark) for each in claim.checks.near_misses],
    ]:
        yield Item(f"{claim.id}-{leg}: {name}", claim, leg, name)
    yield Item(f"{claim.id}-verdict", claim)
