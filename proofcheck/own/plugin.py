"""The pytest plugin. Outside a folder with the marker file it does nothing, and loads nothing."""

from collections.abc import Generator, Sequence
from pathlib import Path

import pytest

from proofcheck.checking.own.files import LemmaFinder, is_lemma_name, marked_root

Collected = Sequence[pytest.Collector]

_FINDER = pytest.StashKey[LemmaFinder]()


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Collected, Collected]:
    others = yield
    if not is_lemma_name(file_path) or (root := marked_root(file_path.parent.resolve())) is None:
        return others
    finder = parent.config.stash.setdefault(_FINDER, LemmaFinder(parent.config.rootpath.resolve()))
    if not finder.is_lemma_file(file_path.parent.resolve() / file_path.name):
        return others
    from proofcheck.checking.testing import LemmaFile

    # In place of the others: pytest would import a file that is named to it a second time.
    return [LemmaFile.from_parent(parent, path=file_path, root=root)]
