import shutil

import pytest

from .observing import STORED

collect_ignore = ["stored"]


@pytest.fixture
def folder(tmp_path):
    """A copy of what a user of the release has stored."""
    return shutil.copytree(STORED, tmp_path / "work", ignore=shutil.ignore_patterns(".*"))
