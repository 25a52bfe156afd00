"""A lemma file as pytest sees it: the items of `proofcheck.testing`, and one for each problem."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from proofcheck.language.claims import Claim
from proofcheck.language.location import Location

from ..results import Result
from ..testing import Item, items_of, results_for
from .loading import Folder, Problem

_FOLDERS = pytest.StashKey[dict[Path, Folder]]()
_RESULTS = pytest.StashKey[dict[Claim, Result]]()


class LemmaFile(pytest.File):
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
        self.subject.require(self._results())

    def reportinfo(self) -> tuple[Path, int, str]:
        subject = self.subject
        at: Location = subject.location if isinstance(subject, Problem) else subject.claim.location
        return self.path, at.line - 1, f"[{self.name}]"  # bare, pytest would show its dots as ::

    def _results(self) -> dict[Claim, Result]:
        if _RESULTS not in self.session.stash:
            selected = [each.subject for each in self.session.items if isinstance(each, _Check)]
            self.session.stash[_RESULTS] = results_for(s for s in selected if isinstance(s, Item))
        return self.session.stash[_RESULTS]
