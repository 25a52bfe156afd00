"""`check`, `show`, and what all commands share."""

import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest

from proofcheck.checking.selection import bundled_papers, choose
from proofcheck.errors import InputError

TESTS = Path(__file__).parents[1]


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_help_imports_nothing_slow():
    done = python("-X", "importtime", "-m", "proofcheck", "--help")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "typer" in imported
    assert not imported & {"sympy", "z3", "flint", "mpmath", "numpy", "proofcheck_lemmas"}


def test_version():
    assert python("-m", "proofcheck", "--version").stdout == f"proofcheck {version('proofcheck')}\n"


def test_a_bundled_result_is_checked():
    done = python("-m", "proofcheck", "check", "softmax.indicator_bound", "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, done.stderr, record["schema"]) == (0, "", 1)
    [result] = record["results"]
    assert (result["status"], result["expected"], result["assumes"]) == ("proved", "proved", [])
    assert "softmax.two_weights" in result["uses"]


def test_selection_keeps_the_order_of_the_paper_and_repeats_nothing():
    paper = bundled_papers()[0]
    [section] = [each for each in paper.sections if each.key == "softmax"]
    assert choose(["softmax.tie", "softmax"]).claims == list(section.claims)
    assert [each.id for each in choose(["sum.positive"]).claims] == ["sum.positive"]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("softmax.indicator_bond", "Did you mean softmax.indicator_bound"),
        ("indicator_bound", "Did you mean softmax.indicator_bound"),
        ("sofmax", "Did you mean softmax"),
        ("[/?]", "The groups are"),
    ],
)
def test_an_unknown_id_suggests_the_nearest(name, hint):
    with pytest.raises(InputError, match=hint):
        choose([name])


def test_the_table(toy):
    done = toy("check")
    assert (done.returncode, done.stderr) == (0, "")
    row = r"toy.positive +Lemma 1\* +DSNT +proved, assuming 1 textbook theorem +Positive"
    assert re.search(row, done.stdout)
    assert re.search("toy.large .* refuted", done.stdout)
    assert re.search(r"book.order \[the author's own citation, .*: Order", done.stdout)
    assert "toy.helper" not in done.stdout


@pytest.mark.slow
def test_the_statement_in_json_has_its_hypotheses(toy):
    [result] = json.loads(toy("check", "toy.positive", "--json").stdout)["results"]
    assert result["statement"] == "For any real x, y. Given y > 1: sq(x) + y > 0"
    assert result["assumes"] == ["book.order"]


@pytest.mark.slow
def test_helpers_and_cited_theorems_can_be_named(toy):
    [result] = json.loads(toy("check", "toy.helper", "--json").stdout)["results"]
    assert result["id"] == "toy.helper"
    assert "Taken on trust from: " in python("-m", "proofcheck", "show", "textbook.lusin").stdout


def test_a_broken_helper_fails_what_uses_it(toy):
    done = toy("check", TOY="broken")
    assert done.returncode == 1
    assert re.search("toy.positive .* undecided, not proved", done.stdout)
    assert re.search("net.shapes .* proved", done.stdout)
    assert 'FAILED toy.helper, step "a product is large": the step is false' in done.stdout
    assert re.search(
        r"py:\d+\n  for any: real x\n  goal: x² ≥ 1\n  counterexample: x = ", done.stdout
    )
    assert "it rests on toy.helper" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["hanging", "endless"])
def test_the_timeout_ends_a_run_as_undecided(toy, fault):
    done = toy("check", "toy.positive", "--timeout", "1", "--json", TOY=fault)
    record = json.loads(done.stdout)
    assert (done.returncode, record["results"][0]["status"]) == (3, "undecided")
    assert all(each["undecided"] for each in record["failures"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "--timeout", "0"], "--timeout is 0"),
        (["check", "--timeout", "nan"], "--timeout is nan"),
        (["show", "toy"], "toy is a group"),
        (["report", "--check", "--pdf"], "cannot go with --pdf"),
    ],
)
def test_bad_input(toy, arguments, message):
    done = toy(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_show(toy):
    page = toy("show", "toy.positive").stdout
    for part in [
        "Status: proved, assuming 1 textbook theorem",
        "Lemma 1 (reconstructed",
        "given y > 1\n  then  sq(x) + y > 0",
        "sq(x) := x²",
        "The square of x.",
        "1. the square is not negative",
        "at    x = 0, y = -1",
        "helpers (proved): toy.helper",
        "Order (A textbook)\n    for any real x\n    given x > 1\n    then  x > 0",
    ]:
        assert part in page


@pytest.mark.slow
def test_show_a_false_claim(toy):
    record = json.loads(toy("show", "toy.large", "--json").stdout)
    assert (record["status"], record["witness"]) == ("refuted", {"x": "1/2"})
    assert record["instead"] == ["toy.positive"]


def test_a_terminal_without_unicode_gets_the_symbols_spelled_out(toy):
    done = toy("show", "toy.helper", PYTHONIOENCODING="ascii")
    assert done.returncode == 0 and "x^2 >= 0" in done.stdout


@pytest.mark.slow
def test_a_narrow_terminal_gets_progress_and_lines_that_fit():
    reader, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, TESTS / "toy_paper.py", "check"],
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"COLUMNS": "50", "TERM": "xterm"},
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError), open(reader, "rb", buffering=0) as screen:  # which ends in an error
        while chunk := screen.read(4096):
            shown += chunk
    assert process.wait() == 0
    progress, _, table = re.sub(r"\x1b\[[0-9;?]*\w", "", shown.decode()).partition("Result")
    assert "solving" in progress and "assuming 1 textbook theorem" in table
    assert max(map(len, table.splitlines())) <= 50
