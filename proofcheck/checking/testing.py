"""A test item for each derivation, each other leg and each verdict. Listing them runs nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from proofcheck.language.claims import Claim

from .failures import describe_check, describe_verdict, failed_checks
from .own.loading import Folder, Problem
from .results import Leg, Result
from .runner import check, evaluations

MOST_CAUSES = 3  # under a failed verdict; each has an item of its own

_FOLDERS = pytest.StashKey[dict[Path, Folder]]()
_RESULTS = pytest.StashKey[dict[Claim, Result]]()


@dataclass(frozen=True)
class Item:
    """One check of a claim; without a leg, its verdict. The id starts with the claim's."""

    id: str
    claim: Claim
    leg: Leg | None = None
    name: str = ""

    def require(self, results: Mapping[Claim, Result]) -> None:
        """Fail the running test, without a traceback, unless the item passes."""
        if failure := self.failure(results[self.claim]):
            pytest.fail(failure, pytrace=False)

    def failure(self, result: Result) -> str:
        """What is wrong, given the claim's result; nothing if the item passes."""
        if self.leg is None:
            causes = [describe_check(*each) for each in failed_checks([result])[:MOST_CAUSES]]
            return "" if result.ok else "\n\n".join([describe_verdict(result), *causes])
        own = [each for each in result.outcomes if each.leg == self.leg]
        own = own if self.leg == Leg.STEP else [each for each in own if each.name == self.name]
        if not own:
            reasons = [each.detail for each in result.outcomes if not each.passed]
            return f"{self.id} was not checked: {'; '.join(reasons)}"
        return "\n\n".join(describe_check(self.claim, each) for each in own if not each.passed)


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


class LemmaFile(pytest.File):
    """An author's file: the items of its claims, and one for each problem."""

    def __init__(self, *, root: Path, **options: Any) -> None:
        super().__init__(**options)
        self._root = root

    def collect(self) -> Iterator[pytest.Item]:
        folders = self.session.stash.setdefault(_FOLDERS, {})
        folder = folders[self._root] = folders.get(self._root) or Folder(self._root)
        file = self.path.parent.resolve() / self.path.name
        folder.load(file)
        # An error in collection would stop the whole run, so a problem is an item that fails.
        for problem in folder.problems():
            if problem.location.file == file:
                name = f"line {problem.location.line}"
                yield _Check.from_parent(self, name=name, subject=problem)
        for claim in folder.claims(file):
            for item in items_of(claim):
                yield _Check.from_parent(self, name=item.id, subject=item)


class _Check(pytest.Item):
    def __init__(self, *, subject: Item | Problem, **options: Any) -> None:
        super().__init__(**options)
        self.subject = subject

    def runtest(self) -> None:
        if isinstance(self.subject, Problem):
            pytest.fail(str(self.subject), pytrace=False)
        if _RESULTS not in self.session.stash:  # one run, for all the items that are selected
            selected = [each.subject for each in self.session.items if isinstance(each, _Check)]
            claims = dict.fromkeys(each.claim for each in selected if isinstance(each, Item))
            self.session.stash[_RESULTS] = {result.claim: result for result in check(claims)}
        self.subject.require(self.session.stash[_RESULTS])

    def reportinfo(self) -> tuple[Path, int, str]:
        subject = self.subject
        at = subject.location if isinstance(subject, Problem) else subject.claim.location
        return self.path, at.line - 1, f"[{self.name}]"  # bare, pytest would show its dots as ::
