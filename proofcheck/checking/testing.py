"""A test item for each derivation, each other leg and each verdict. Listing them runs nothing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from proofcheck.language.claims import Claim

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
        return outcome.leg == self.leg and (self.leg == Leg.STEP or outcome.name == self.name)


def results_for(selected: Iterable[Item]) -> dict[Claim, Result]:
    """Check the claims of these items, and what they use, in one run."""
    claims = dict.fromkeys(item.claim for item in selected)
    return {result.claim: result for result in check(claims)}


def items_of(claim: Claim) -> Iterator[Item]:
    if claim.argument is not None:
        yield Item(f"{claim.id}-derivation", claim, Leg.STEP)
    for leg, name in [
        *evaluations(claim),
        *[(Leg.INSTANCE, each.remark) for each in claim.checks.instances],
        *[(Leg.NEAR_MISS, each.remark) for each in claim.checks.near_misses],
    ]:
        yield Item(f"{claim.id}-{leg}: {name}", claim, leg, name)
    yield Item(f"{claim.id}-verdict", claim)
