"""The committed reports, against those of the run that checks the bundled proofs."""

import contextlib
import filecmp
import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from proofcheck.checking import runner
from proofcheck.cli import app
from proofcheck.report import folder
from proofcheck.report.latex import pdf
from proofcheck_lemmas.papers import PAPERS

CLAIMS = [claim for paper in PAPERS for claim in paper.claims]
FOLDERS = {paper.key: Path("reports", paper.key * (paper is not PAPERS[0])) for paper in PAPERS}
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def written(bundled_results, tmp_path_factory):
    """The folder in which `proofcheck report` ran for each paper, on those results."""
    root = tmp_path_factory.mktemp("bundled")
    with pytest.MonkeyPatch.context() as patch, contextlib.chdir(root):
        patch.setattr(runner, "check", lambda claims, **_: [bundled_results[c] for c in claims])
        for position, (key, out) in enumerate(FOLDERS.items()):
            arguments = [
                "report",
                *[key] * bool(position),
                *["--html"] * (ROOT / out / folder.PAGE).exists(),
            ]
            done = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert done.exit_code == 0, done.output
    return root


@pytest.mark.parametrize("key", FOLDERS)
def test_the_committed_report_is_not_stale(key, written):
    out = FOLDERS[key]
    stale = [
        each.name
        for each in (written / out).iterdir()
        if each.is_file()
        and not ((ROOT / out / each.name).exists() and filecmp.cmp(each, ROOT / out / each.name))
    ]
    assert stale == [], f"run `proofcheck report {key}`"


def test_each_report_has_its_own_folder(written):
    for paper in PAPERS:
        record = json.loads((written / FOLDERS[paper.key] / folder.MANIFEST).read_text())
        assert record["results"][0]["id"] == paper.claims[0].id


def test_no_two_reports_define_one_number(written):
    macros = "".join((written / out / "numbers.tex").read_text() for out in FOLDERS.values())
    names = re.findall(r"def\\csname (\S+)\\endcsname", macros)
    assert names and len(set(names)) == len(names)


HOST = r"""\documentclass[%s]{article}
\usepackage{times,amsmath,amssymb,booktabs,graphicx}
\setlength{\textwidth}{%s}\setlength{\columnsep}{20pt}
\begin{document}
%s
\end{document}
"""


@pytest.mark.parametrize(
    "columns", [("onecolumn", "397pt"), ("twocolumn", "490pt")], ids=["397pt", "235pt"]
)
def test_all_reports_fit_in_one_document(columns, written, needs_tex):
    files = {str(each.relative_to(written)): each.read_text() for each in written.rglob("*.tex")}
    names = [out / name for out in FOLDERS.values() for name in ("numbers", "appendix")]
    names.append(FOLDERS["comparison"] / "table-constructions")
    host = HOST % (*columns, "\n".join(rf"\input{{{name}}}" for name in names))
    log = pdf.compiled(files | {"host.tex": host}, "host")[1]
    faults = r"Overfull.*|Missing character.*|.*(?:undefined|multiply defined).*"
    assert re.findall(faults, log) == []


def test_no_bundled_leg_is_empty(written, bundled_results):
    assert {each.id for each in CLAIMS if bundled_results[each].notes} == set()
