"""The report's folder: written whole or not at all, and never at the cost of a user's file."""

import json
import os
import signal
import time
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def contents(directory):
    files = [each for each in directory.rglob("*") if each.is_file()]
    return {str(each.relative_to(directory)): each.read_bytes() for each in files}


@pytest.fixture(scope="module")
def first_report():
    return {}


@pytest.fixture
def earlier(toy, first_report):
    """The files of a good report, which is in the toy's folder. It is made once."""
    if not first_report:
        assert toy("report").returncode == 0
        first_report.update(contents(toy.folder / "reports"))
    (toy.folder / "reports").mkdir(exist_ok=True)
    for name, content in first_report.items():
        (toy.folder / "reports" / name).write_bytes(content)
    return first_report


@pytest.mark.slow
def test_the_report_is_the_same_on_every_run_and_machine(toy, earlier):
    assert {"appendix.tex", "standalone.tex", "results.json"} < earlier.keys()
    assert toy("report", "--out", "a/b", PYTHONHASHSEED="7").returncode == 0
    assert contents(toy.folder / "a/b") == earlier
    assert str(ROOT).encode() not in b"".join(earlier.values())


def test_results_json_has_steps_legs_and_enclosures(earlier):
    record = json.loads(earlier["results.json"])
    result = record["results"][0]
    assert record["schema"] == 1 and result["steps"][0]["goal"] == "sq(x) ≥ 0"
    assert {each["leg"] for each in result["legs"]} == {"samples", "table", "near miss"}
    [value] = result["tables"][0]["rows"][0]["values"]
    assert Fraction(value["lower"]) < Fraction(2, 3) < Fraction(value["upper"])


@pytest.mark.slow
def test_check_says_what_is_stale_and_writes_nothing(toy, earlier):
    assert toy("report", "--check").returncode == 0
    (toy.folder / "reports/appendix.tex").write_text("edited")
    (toy.folder / "reports/standalone.tex").unlink()
    done = toy("report", "--check", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["stale"] == {
        "appendix.tex": "differs",
        "standalone.tex": "missing",
    }
    assert not (toy.folder / "reports/standalone.tex").exists()


@pytest.mark.slow
def test_our_old_tables_go_and_the_users_files_stay(toy, earlier):
    assert any("thirds" in name for name in earlier)
    (toy.folder / "reports/notes.tex").write_text("mine")
    assert toy("report", "net").returncode == 0
    now = contents(toy.folder / "reports")
    assert now["notes.tex"] == b"mine" and not any("thirds" in name for name in now)


def test_a_users_own_appendix_is_not_replaced(toy):
    (toy.folder / "appendix.tex").write_text("mine")
    done = toy("report", "--out", ".")
    assert done.returncode == 2 and "appendix.tex was not written by proofcheck" in done.stderr
    assert contents(toy.folder) == {"appendix.tex": b"mine"}


@pytest.mark.slow
def test_a_damaged_results_file_is_not_ours(toy, earlier):
    (toy.folder / "reports/results.json").write_bytes(earlier["results.json"][:300])
    done = toy("report", "net")
    assert done.returncode == 2 and "Move or delete them" in done.stderr


def test_an_unwritable_folder(toy):
    (toy.folder / "file").touch()
    done = toy("report", "--out", "file/reports")
    assert done.returncode == 2 and "cannot write the report in file/reports" in done.stderr


@pytest.mark.slow
def test_a_failed_check_is_written_down(toy, earlier):
    assert toy("report", TOY="broken").returncode == 1
    now = contents(toy.folder / "reports")
    assert now["appendix.tex"] != earlier["appendix.tex"]
    record = json.loads(now["results.json"])
    assert record["results"][0]["status"] == "undecided"
    assert record["failures"][0]["id"] == "toy.helper"


def assert_no_solver_is_left(directory):
    for file in directory.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "limit", "message"),
    [("dying", "100", "the solver died (exit status 7)"), ("hanging", "3", "time limit")],
)
def test_a_faulty_solver_leaves_the_earlier_report(toy, earlier, fault, limit, message):
    done = toy("report", "--timeout", limit, TOY=fault)
    assert done.returncode == 3 and message in done.stdout and "left as it was" in done.stdout
    assert contents(toy.folder / "reports") == earlier
    assert_no_solver_is_left(toy.folder)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
def test_a_signal_leaves_the_earlier_report_and_no_child(toy, earlier, number):
    process = toy.start("report", TOY="hanging")
    while process.poll() is None and not list(toy.folder.glob("*.pid")):
        time.sleep(0.02)
    process.send_signal(number)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 128 + number
    assert errors.startswith(f"proofcheck: interrupted by {number.name}")
    assert contents(toy.folder / "reports") == earlier
    assert_no_solver_is_left(toy.folder)


def test_the_pdf(toy, needs_tex):
    assert toy("report", "--pdf").returncode == 0
    assert (toy.folder / "reports/appendix.pdf").read_bytes().startswith(b"%PDF")
    assert "appendix.pdf is from an earlier run" in toy("report", "net").stdout


def test_without_tex_the_pdf_says_what_to_install(toy):
    done = toy("report", "--pdf", PATH="")
    assert done.returncode == 2 and "apt install" in done.stderr
    assert not (toy.folder / "reports").exists()
