"""The appendix's convergence studies: their digits, and that only what is certified is shown."""

import re
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from outlining import render
from typer.testing import CliRunner

from proofcheck import Paper, Real, Section, Study, exact, lemma, symbol
from proofcheck.checking import selection
from proofcheck.checking.runner import check
from proofcheck.cli import app
from proofcheck.limits import Deadline
from proofcheck.report.config import Config
from proofcheck.report.latex import pdf
from proofcheck.tools.certify import studies

x = symbol("x", Real)


@lemma("toy.square", "A square", then=x * x >= 0)
def square(p):
    p.qed()


SINE = Study(
    "sine",
    "Against $P$",
    square,
    "sin(pi*x)",
    (-1, 1),
    [(16, 256), (64, 4096)],
    lipschitz=Fraction(4),
    predicted=lambda cells, sharpness: exact(Fraction(20, 3 * cells)),
)


def paper(*declared):
    return Paper("Toy", "Made up.", [Section("toy", "Toy", [square])], studies=declared)


@pytest.fixture(scope="module")
def results():
    return check([square])


def rendered(study, results, seconds=None):
    found = studies.run_studies(paper(study), results, Deadline(seconds))
    return render(paper(study), results, Config(), found)


def test_the_digits_are_those_of_the_true_error(results, monkeypatch):
    """The true errors are 0.201577790 and 0.050825417."""
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    files = rendered(SINE, results)
    for name in ("appendix.tex", "study-sine.tex"):
        assert "$16$ & $256$ & $0.201$ & $0.202$ & $0.417$" in files[name]
        assert "$64$ & $4096$ & $0.0508$ & $0.0509$ & $0.105$" in files[name]
        assert files[name].count(r"\circle*{3}") == 2 and files[name].isascii()
    monkeypatch.setattr(studies, "TOLERANCES", [Fraction(1, 3), Fraction(1, 10**6)])
    assert rendered(SINE, results) == files


@pytest.mark.parametrize(
    "changes, seconds, status",
    [
        ({}, 0, "undecided"),
        (dict(lipschitz=Fraction(3)), None, "failed"),
        (dict(predicted=lambda cells, sharpness: exact(Fraction(1, cells))), None, "failed"),
    ],
)
def test_a_row_that_is_not_certified_shows_no_number(changes, seconds, status, results):
    text = rendered(replace(SINE, **changes), results, seconds)["study-sine.tex"]
    assert text.count(f"not confirmed: {status}") == 2
    assert not re.search(r"\$0\.|picture|is certified", text)


def test_the_report_command_follows_the_rows(tmp_path, monkeypatch):
    def report(study):
        monkeypatch.setattr(selection, "bundled_papers", lambda: [paper(study)])
        return CliRunner().invoke(app, ["report", "--out", str(tmp_path)], catch_exceptions=False)

    done = report(replace(SINE, lipschitz=Fraction(3)))
    assert done.exit_code == 1 and "Lipschitz constant was not confirmed" in done.stdout
    assert report(SINE).exit_code == 0
    earlier = (tmp_path / "results.json").read_text()
    assert '"upper": "0.202"' in earlier
    monkeypatch.setattr(studies, "TOLERANCES", [])
    assert report(SINE).exit_code == 3 and (tmp_path / "results.json").read_text() == earlier


def test_a_study_goes_with_its_claim(results):
    assert studies.run_studies(paper(SINE), [], Deadline(None)) == []


@pytest.mark.parametrize("width", [235, 397])
def test_it_fits(width, results, needs_tex):
    host = rf"""\documentclass{{article}}\usepackage{{amsmath,amssymb,booktabs,graphicx}}
    \textwidth={width}pt\begin{{document}}\input{{study-sine}}\end{{document}}"""
    assert "Overfull" not in pdf.compiled(rendered(SINE, results) | {"host.tex": host}, "host")[1]
