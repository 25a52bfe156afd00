import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

os.environ.pop("PYTEST_ADDOPTS", None)  # some tests run pytest, and read what it prints


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for test in items:
        if "needs_tex" in getattr(test, "fixturenames", ()):
            test.add_marker("slow")
    if not config.option.slow and not config.option.markexpr:
        config.option.markexpr = "not slow"
    return (yield)


@pytest.fixture(scope="session")
def needs_tex():
    """Skip where TeX is missing, except in CI, where that is a failure."""
    missing = [tool for tool in ("latexmk", "pdflatex", "pdftotext") if not shutil.which(tool)]
    if missing:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"TeX is needed, and these programs are not installed: {', '.join(missing)}")


class Toy:
    """The command line on the paper in toy_paper.py, run in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder

    def start(self, *arguments, **variables):
        return subprocess.Popen(
            [sys.executable, Path(__file__).with_name("toy_paper.py"), *arguments],
            cwd=self.folder,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        try:
            out, errors = process.communicate(timeout=120)
        finally:
            process.kill()
        assert "Traceback" not in errors, errors
        return subprocess.CompletedProcess(process.args, process.returncode, out, errors)


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)
