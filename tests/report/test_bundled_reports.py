"""The committed reports, against those of the run that checks the bundled proofs."""

import contextlib
import filecmp
import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from typer.testing import CliRunner

from proofcheck import Expr, Matrix
from proofcheck.checking import runner
from proofcheck.cli import app
from proofcheck.language.notation import about
from proofcheck.language.papers import defined_by
from proofcheck.language.printing.dialects import Latex
from proofcheck.report import folder
from proofcheck.report.config import Config
from proofcheck.report.latex import pdf
from proofcheck.report.latex.appendix import render
from proofcheck.report.outline import Outline
from proofcheck.report.typesetting.definitions import needed
from proofcheck.report.typesetting.formulas import has_norm_brackets
from proofcheck.report.typesetting.passages import is_formula
from proofcheck.report.typesetting.statements import abbreviations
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
\let\resized\resizebox
\renewcommand{\resizebox}[3]{\typeout{scaled from \the\wd0 \space to #1}\resized{#1}{#2}{#3}}
\begin{document}
%s
\end{document}
"""
COLUMNS = [("onecolumn", "397pt"), ("twocolumn", "490pt")]
LEAST_SCALE = 0.7


def assert_fits(files, names, columns):
    host = HOST % (*columns, "\n".join(rf"\input{{{name}}}" for name in names))
    log = pdf.compiled(files | {"host.tex": host}, "host")[1]
    faults = r"Overfull.*|Missing character.*|.*(?:undefined|multiply defined).*"
    assert re.findall(faults, log) == []
    scales = [float(b) / float(a) for a, b in re.findall(r"scaled from (\S+)pt to (\S+)pt", log)]
    assert [each for each in scales if each < LEAST_SCALE] == []
    assert scales or columns == COLUMNS[0]


@pytest.mark.slow
@pytest.mark.parametrize("columns", COLUMNS, ids=["397pt", "235pt"])
def test_all_reports_fit_in_one_document(columns, written, needs_tex):
    files = {str(each.relative_to(written)): each.read_text() for each in written.rglob("*.tex")}
    names = [out / name for out in FOLDERS.values() for name in ("numbers", "appendix")]
    assert_fits(files, [*names, FOLDERS["comparison"] / "table-constructions"], columns)


def test_no_bundled_leg_is_empty(written, bundled_results):
    assert {each.id for each in CLAIMS if bundled_results[each].notes} == set()


PRESETS = {"short": Config(is_short=True), "full": Config()}


@pytest.fixture(scope="module")
def outlined(bundled_results):
    """Without studies, which only the reports in `written` have."""

    def outline(paper, config):
        return Outline(paper, [bundled_results[claim] for claim in paper.claims], config)

    return outline


def pages(files):
    document = pdf.compiled(files)[0]
    text = subprocess.run(["pdftotext", "-", "-"], input=document, capture_output=True).stdout
    return text.decode().split("\f")[:-1]


@pytest.mark.slow
def test_the_lengths_and_the_place_of_the_theorem(written, outlined, needs_tex):
    short = pages(render(outlined(PAPERS[0], PRESETS["short"])))
    assert len(short) <= 10 and "Attn(Linear(Z))" in "".join(short[:2]).replace(" ", "")
    whole = {each.name: each.read_text() for each in (written / "reports").glob("*.tex")}
    assert len(pages(whole)) <= 33


@pytest.mark.slow
@pytest.mark.parametrize("columns", COLUMNS, ids=["397pt", "235pt"])
def test_the_short_presets_fit_and_refer_to_what_they_hold(columns, outlined, needs_tex):
    texts = [
        render(outlined(paper, Config(is_short=True, prefix=f"pfc:{paper.key}")))["appendix.tex"]
        for paper in PAPERS
    ]
    assert_fits({"short.tex": "".join(texts)}, ["short"], columns)


def plain(latex):
    return re.sub(r"\\penalty\d+ |\\mbox|\\pfcfit| ", "", latex)


def undefined(outline):
    """What a statement or a displayed definition uses, and the text up to there has not defined."""
    text, missing = plain(render(outline)["appendix.tex"]), set()
    defined_at = cache(lambda constant: place_of_definition(constant, text))
    for claim in outline.in_main if outline.config.is_short else outline.numbers:
        start = text.index(f"]}}{{{outline.labels[claim]}}}")
        end = text.index(r"\pfcgap", start) if r"\pfcgap" in text[start:] else len(text)
        in_words = outline.usual if claim in outline.in_main else []
        short = abbreviations(claim) if in_words else []
        for constant in needed([claim.statement], in_words):
            is_written_out = constant in short and is_formula(constant)
            speaks = constant in in_words and not is_in_symbols(constant, text[:end])
            if not (is_written_out or speaks or defined_at(constant) < end):
                missing.add(constant.name)
    for topic in outline.main if outline.is_written else ():
        end = text.index("\\subsection", text.index(f"label{{{outline.label_of(topic)}}}"))
        for item in (each for each in topic.content if isinstance(each, Expr | Matrix)):
            constant = defined_by(item if isinstance(item, Expr) else item.entries)
            named = re.findall(r"\$([^$]*?)'?\$", text[:end])
            missing |= {e.name for e in constant.parameters if spelling(e.name) not in named}
    return missing


def spelling(name):
    return plain(Latex().name(name.rstrip("'")))


def fixed_parts(notation):
    return list(map(plain, re.split(r"\$\(?\w+'*\)?", notation.latex.strip("()"))))


def is_in_symbols(constant, text):
    """And not as a phrase, written out, or as a norm, which the conventions explain."""
    notation = about(constant).notation
    is_a_norm = not is_formula(constant) and has_norm_brackets(notation.latex)
    return not is_a_norm and all(each in text for each in fixed_parts(notation))


def place_of_definition(constant, text):
    """Of the first formula that shows the constant, before the sign or the words that define it."""
    notation = about(constant).notation
    fixed = fixed_parts(notation) if notation else [spelling(constant.name).removesuffix("}")]
    sides = r"\$([^$]*?):=|\$([^$]*)\$is|(?:with|and)\$(\\?\w+)="
    if is_formula(constant):
        sides = r"\$([^$]*)\$\)?(?:meansthat|tomeanthat|asaprimitive)"
    for found in re.finditer(f"(?={sides})", text):
        left = found[found.lastindex]
        is_named = notation or is_formula(constant) or left.lstrip("(").startswith(fixed[0])
        if is_named and all(each in left for each in fixed):
            return found.start()
    return len(text)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("paper", PAPERS, ids=list(FOLDERS))
def test_every_symbol_is_defined_by_the_time_that_it_is_used(paper, preset, outlined):
    assert undefined(outlined(paper, PRESETS[preset])) == set()


def test_a_missing_definition_would_be_noticed(outlined):
    parts = tuple(each for each in Config.parts if each not in ("definitions", "notation"))
    missing = undefined(outlined(PAPERS[0], Config(parts=parts, is_short=True)))
    assert {"Softmax", "Attn", "ell", "s", "cell", "HasMeasure", "alpha", "d_lin"} <= missing


def test_the_main_part_explains_its_notation_and_no_more(outlined):
    text = render(outlined(PAPERS[0], PRESETS["short"]))["appendix.tex"]
    opening = text[: text.index(r"\emph{Proved}")]
    for words in ["$[N] = ", "$I$ is an", r"$\mathbf{1}$ one", "Softmax acts on each column"]:
        assert words in opening
    assert not re.search(r"mathrm\{(digit|mat|Compact|Nonzero)\}|\\leftarrow|\\texttt", text)


def test_the_theorem_uses_what_the_main_part_says(bundled_results):
    theorem = bundled_results[PAPERS[0].headline[0]]
    used = {each.id for each in theorem.underlying()}
    assert "average.far_weight" in used
    assert used.isdisjoint(["softmax.indicator_bound", "value.reassignment"])


@pytest.mark.slow
@pytest.mark.parametrize("paper", PAPERS, ids=list(FOLDERS))
def test_without_provenance_nothing_is_called_reconstructed(paper, outlined):
    texts = [*render(outlined(paper, Config(provenance=""))).values()]
    texts += [each.caption for each in paper.comparisons]
    assert not [each for each in texts if "reconstruct" in each.lower()]
