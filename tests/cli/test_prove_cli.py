"""`proofcheck prove`, its files of claims, and their table."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from proofcheck import InputError
from proofcheck.cli import app
from proofcheck.limits import Deadline
from proofcheck.report.config import Config
from proofcheck.report.latex import pdf
from proofcheck.report.latex import typed_claims as table
from proofcheck.tools.prove.cases import answers, read_cases

DOCS = (Path(__file__).parents[2] / "docs" / "prove.md").read_text(encoding="utf-8")
AWKWARD = r"""
[[case]]
title = '50% of a_b & <b>\input{x}'
claim = "s*exp(-s) <= 0.3678"
given = "λ >= 0"
let = { s = "2λ" }
[[case]]
claim = '\input{y} <= $'
[[case]]
claim = "exp(2^-400) <= 1 + 2^-400"
[[case]]
claim = "sin(2) = 2*sin(1)*cos(1)"
[[case]]
claim = "sqrt(a_name_that_is_far_too_long_for_one_narrow_column_of_text^2 + 1) < 1 or 1 > 2"
[[case]]
claim = "max(a, b, a + b, a - b, b - a, 2a, 2b, 3a, 3b, 4a, 4b, 5a, 5b, 6a, 6b) < min(a, b)"
status = "proved"
"""
HOST = r"""\documentclass[%s]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx}
\setlength{\textwidth}{%s}\setlength{\columnsep}{20pt}
\begin{document}\input{appendix}\end{document}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """With so much time that a busy machine changes no verdict."""
    monkeypatch.chdir(tmp_path)
    return lambda command, *words: CliRunner().invoke(
        app, [command, "--timeout", "600", *words], catch_exceptions=False
    )


def test_the_examples_in_the_docs(run):
    examples = re.findall(r"```console\n\$ proofcheck (.*)\n((?:.+\n)+?)```", DOCS)
    assert len(examples) == 3
    for (command, shown), status in zip(examples, (0, 0, 1), strict=True):
        found = run(*shlex.split(command))
        assert (found.stdout.split(), found.exit_code) == (shown.split(), status)


def test_json_and_a_leading_minus(run):
    found = run("prove", "-x^2 >= s", "--given", "-1 <= x", "--int", "x", "--let", "s=-1", "--json")
    record = json.loads(found.stdout)
    assert found.exit_code == 1
    assert (record["schema"], record["status"], record["witness"]) == (1, "refuted", {"x": "2"})
    assert record["sides"][0]["left"] == {"lower": "-4", "upper": "-4"}
    assert (record["claim"], record["let"]) == ("-x^2 >= s", {"s": "-1"})


def test_undecided_and_bad_input(run):
    found = run("prove", "sin(2*x) = 2*sin(x)*cos(x)", "--timeout", "0.01", "--json")
    assert (found.exit_code, json.loads(found.stdout)["status"]) == (3, "undecided")
    command = [sys.executable, "-m", "proofcheck", "prove", "1/x > 0", "--json", "--timeout=600"]
    found = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (found.returncode, found.stdout) == (2, "")
    assert "--given 'x != 0'" in found.stderr


def test_a_file_is_answered_and_tabled(run, tmp_path):
    file = tmp_path / "claims.toml"
    file.write_text(re.search(r"```toml\n(.*?)```", DOCS, re.S)[1], encoding="utf-8")
    found = run("prove", "claims.toml", "--json")
    statuses = [each["status"] for each in json.loads(found.stdout)["results"]]
    assert (found.exit_code, statuses) == (0, ["proved", "refuted"])
    assert run("report", "claims.toml", "--out", "out").exit_code == 0
    assert "Lemma 2" in (tmp_path / "out" / "appendix.tex").read_text()
    file.write_text('[[case]]\nclaim = "1 < 2"')
    assert run("report", "claims.toml", "--out", "out", "--check").exit_code == 1
    with pytest.raises(InputError):
        run("report", "claims.toml", "softmax")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no list of claims"),
        ('claim = "x > 0"', "'claim' is not a key here"),
        ('case = ["x > 0"]', "has no list of claims"),
        ('[[case]]\nclaim = "x > 0"\ngivn = "x > 1"', "case 1: 'givn' is not one of the keys"),
        ("[[case]]\nclaim = 1", "case 1 needs a claim in quotes"),
        ('[[case]]\nclaim = "x > 0"\nstatus = true', "the status 'true' is not one of"),
        ('[[case]]\nclaim = "x > 0"\n' * 501, "the limit is 500"),
        ("[[case]]\nclaim = x > 0", "not valid TOML"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_one_message(tmp_path, text, message):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_cases(tmp_path / "c.toml")


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    file = tmp_path_factory.mktemp("claims") / "c.toml"
    file.write_text(AWKWARD.replace("\n", "\r\n"), encoding="utf-16")
    return answers(read_cases(file), Deadline(600))


def test_a_bad_claim_leaves_the_others_their_turn(awkward):
    statuses = ["refuted", "bad input", "refuted", "undecided", "refuted", "refuted"]
    assert [each.status for each in awkward] == statuses


def test_words_stay_words(awkward):
    text = table.render(awkward, Config())["appendix.tex"]
    assert text.isascii()
    assert r"\input" not in text
    assert r"50\% of a\_b \&" in text


@pytest.mark.parametrize("columns", [("onecolumn", "397pt"), ("twocolumn", "490pt")])
def test_the_table_fits(awkward, columns, needs_tex):
    log = pdf.compiled(table.render(awkward * 8, Config()) | {"host.tex": HOST % columns}, "host")[
        1
    ]
    assert re.findall("Overfull.*|Missing character.*", log) == []
