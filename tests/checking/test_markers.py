"""Which files run, beside a lemmas.toml that may be another project's."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import proofcheck
from proofcheck import InputError
from proofcheck.checking.own.files import lemma_files
from proofcheck.cli import app

SCRIPT = "# import proofcheck\n'from proofcheck import lemma'\nopen('RAN', 'w').close()\n"
LEMMA = "from proofcheck import *\nx = symbol('x', Real)\nstatement('a.b', 'B', then=x * x >= 0)\n"
FOREIGN = ['[en]\nran = "run"', 'title = "Words"\n[en]', 'version = "2.0"\nlanguage = "en"']
DOUBTFUL = ["", "# nothing", 'title = "Words"', "[broken", 'version = "2.0"', 'titel = "A"']


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def found(folder="."):
    return {each.stem for each in lemma_files(Path(folder).resolve())}


def test_pytest_runs_no_script_of_another_project():
    markers = [*FOREIGN, *DOUBTFUL, "version = 1", 'version = 1\ntitle = "Words"']
    for n, marker in enumerate(markers):
        write({f"{n}/lemmas.toml": marker, f"{n}/scripts/rebuild.py": SCRIPT})
        write({f"{n}/test_{n}.py": "def test_a(): pass"})
    write({"0/uses_us.py": "import proofcheck\n" + SCRIPT})
    write({"mine/lemmas.toml": "", "mine/one.py": LEMMA, "mine/train.py": SCRIPT})
    command = [sys.executable, "-m", "pytest", "-v"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0 and not Path("RAN").exists()
    assert done.stdout.count("::test_a PASSED") == len(markers) and "mine/one.py::" in done.stdout


@pytest.mark.parametrize("marker", DOUBTFUL)
def test_under_a_doubtful_marker_only_what_imports_us_is_a_lemma_file(marker):
    write({"lemmas.toml": marker, "base.py": LEMMA, "script.py": SCRIPT})
    write({"near.py": "import base", "sub/far.py": "from .. import near", "a.py": "import a, b"})
    write({"broken.py": "from .base import *\ndef (:", "old.py": "print 'proofcheck'"})
    assert found() == {"base", "near", "far", "broken"}


@pytest.mark.parametrize("marker", FOREIGN)
def test_a_foreign_marker_is_no_marker(marker):
    write({"lemmas.toml": marker, "p/one.py": LEMMA, "p/a.py": SCRIPT, "p/b.py": "import one"})
    assert found("p") == {"one"}
    assert CliRunner().invoke(app, ["check", "./p"]).exit_code == 0


def test_our_marker_makes_lemma_files_of_all_but_another_projects():
    write({"lemmas.toml": "version = 1", "one.py": LEMMA, "sub/helper.py": "1/0"})
    write({"tool/pyproject.toml": "", "tool/src/script.py": SCRIPT})
    assert found() == {"one", "helper"} and found("sub") == set()


def test_a_faulty_marker_is_named_before_anything_runs():
    write({"lemmas.toml": 'titel = "A"', "one.py": LEMMA + SCRIPT})
    with pytest.raises(InputError, match="unknown key 'titel'"):
        CliRunner().invoke(app, ["check", "."], catch_exceptions=False)
    assert not Path("RAN").exists()


@pytest.mark.parametrize("command", ["check", "report", "shapes", "mutate", "evidence --out out"])
@pytest.mark.parametrize("text", ["import proofcheck\n1/0", LEMMA + "1/0"], ids=["none", "some"])
def test_the_summary_says_that_a_file_did_not_load(command, text):
    write({"bad.py": text})
    done = CliRunner().invoke(app, [*command.split(), "bad.py"], catch_exceptions=False)
    assert done.exit_code == 2 and "Not every lemma could be loaded" in done.stdout
    assert "all as expected" not in done.stdout and "0 results" not in done.stdout


@pytest.mark.parametrize(
    ("first_line", "runs"),
    [("", False), ("from . import other", False), ("from . import SIZE", True)],
)
def test_an_init_file_runs_only_if_a_lemma_takes_a_name_from_it(first_line, runs, tmp_path):
    (inner := tmp_path / "outer" / "inner").mkdir(parents=True)
    for folder in (inner, inner.parent):
        (folder / "__init__.py").write_text("open(__file__ + '.ran', 'w').close()\nSIZE = 2")
    (inner / "other.py").write_text("")
    (inner / "a.py").write_text(
        f"{first_line}\nfrom proofcheck import exact, computed\n"
        "computed('a.b', 'B', then=exact(1) > 0)"
    )
    assert [each.ok for each in proofcheck.check(inner.parent)] == [True]
    assert list(tmp_path.rglob("*.ran")) == [inner / "__init__.py.ran"] * runs
