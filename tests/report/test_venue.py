"""What an author chooses for a camera-ready paper, and how that paper refers to the report."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from outlining import render, render_page
from test_comparison import FALSE, PAPER, TABLE, TRUE
from test_report import HOSTILE, small_paper, x

from proofcheck import InputError, Paper, Section, Study, statement, write_report
from proofcheck.checking.comparisons import fill
from proofcheck.checking.runner import check
from proofcheck.kernel.terms import KernelError
from proofcheck.limits import NEVER
from proofcheck.report.config import Config, TableConfig, load_config
from proofcheck.report.latex import pdf
from proofcheck.report.outline import Outline
from proofcheck.tools.certify.studies import run_studies
from proofcheck_lemmas.papers import PAPERS

HOST = r"""\documentclass[%s]{article}
\usepackage{times,amsmath,amssymb,booktabs,graphicx}
\setlength{\textwidth}{%s}\setlength{\columnsep}{20pt}
%s
\begin{document}
{\sloppy\listoftables}
\begin{table}\caption{Our own}\label{own}\end{table}
%s
\end{document}
"""
WIDE, NARROW = ("onecolumn", "397pt"), ("twocolumn", "490pt")
FAULTS = r"Overfull.*|Float too large.*|.*(?:undefined|multiply defined|No autoref|duplicate).*"
CLAIMS = """
[[case]]
title = '<b>5% & $x$'
claim = "x^2 > 0"
status = "proved"
[[case]]
claim = "sqrt(x) >= 0"
given = ["x >= 0"]
[[case]]
claim = "<script>"
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("claims.toml").write_text(CLAIMS)


@pytest.fixture(scope="module")
def checked():
    paper = small_paper()
    return paper, check(paper.claims)


def written(text):
    Path("own.toml").write_text(text)
    return Path("own.toml")


def config(text):
    return load_config(written(text))


def printed(files, body, packages="", columns=WIDE):
    """The words of a paper that compiles with no fault."""
    host = HOST % (*columns, packages, body)
    document, log = pdf.compiled(files | {"host.tex": host}, "host")
    assert re.findall(FAULTS, log) == []
    text = subprocess.run(["pdftotext", "-", "-"], input=document, capture_output=True).stdout
    return " ".join(text.decode().split())


def test_provenance_is_replaced_or_dropped(checked):
    for draw in (lambda *given: render(*given)["appendix.tex"], render_page):
        assert "reconstructed" in draw(*checked, Config())
        own = draw(*checked, config("provenance = 'Compared <i> & all.'"))
        assert "Compared" in own and "made up" not in own and "<i> & all" not in own
        assert not re.search("made up|reconstructed", draw(*checked, config("provenance = ''")))


def test_a_paper_without_a_title_may_have_a_note(checked):
    paper, note = replace(checked[0], title=""), Config(provenance="Our own note.")
    assert "Our own note." in render(paper, checked[1], note)["appendix.tex"]
    assert "Our own note." in render_page(paper, checked[1], note)


def test_each_report_has_its_own_title():
    papers = [*PAPERS, Paper("On $x$", "", []), Paper("", "", [])]
    titles = [Outline(each, [], Config()).config.title for each in papers]
    assert len(set(titles)) == len(papers) and "On x" in titles[-2]
    assert Outline(PAPERS[0], [], Config(title="Mine")).config.title == "Mine"


@pytest.mark.parametrize("more", ["", "preset = 'tables'", "floats = true"])
def test_only_tables_gives_them_in_its_order(checked, more):
    files = render(*checked, config(f"only_tables = ['entry', 'thirds']\n{more}"))
    assert re.findall(r"pfc:table:(\w+)", files["appendix.tex"]) == ["entry", "thirds"]
    assert "table-many.tex" not in files and "pfc/many/1/1" in files["numbers.tex"]
    assert (r"It is for Lemma~\ref{pfc:toy.third}" in files["appendix.tex"]) == ("pre" not in more)


@pytest.mark.parametrize("given", [[], ["given"]])
def test_headings_stand_above_the_formulas(checked, given):
    own = config(f"tables.thirds.headings = {[*given, '5% & <b>', 'low']}")
    files, page = render(*checked, own), render_page(*checked, own)
    for name in ("appendix.tex", "table-thirds.tex", "tabular-thirds.tex"):
        assert rf"\relax {''.join(given)} & 5\% \& " in files[name] and "upper" not in files[name]
        assert r"$x$ & $\mathrm{third}(x)" in files[name]
    assert "5% &amp; &lt;b&gt;" in page and (">given<" in page) == bool(given)


def test_a_comparison_takes_headings_and_has_a_bare_tabular():
    results = check([TRUE, FALSE])
    filled = [fill(TABLE, results, NEVER)]
    own = config("tables.sides.headings = ['One', 'Two', 'Three']")
    bare = render(PAPER, results[:1], own, comparisons=filled)["tabular-sides.tex"]
    assert "Three" in bare and r"\pfc" not in bare and bare.count("not confirmed") == 2
    with pytest.raises(InputError, match="takes only caption and headings"):
        render(PAPER, results[:1], config("tables.sides.digits = 2"), comparisons=filled)


def test_a_result_has_its_authors_kind_unless_it_failed():
    good = statement("a.good", "Good", then=x * x >= 0, kind="theorem")
    bad = statement("a.bad", "Bad", then=x * x < 0, kind="theorem")
    paper = Paper("", "", [Section("a", "A", [good, bad])])
    appendix = render(paper, check(paper.claims), Config())["appendix.tex"]
    assert re.findall(r"(\w+)~\\pfcanchor", appendix) == ["Theorem", "Result"]
    with pytest.raises(KernelError, match="choose theorem, lemma, remark"):
        statement("a.odd", "Odd", then=x * x >= 0, kind="axiom")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("softmax.tie", "prefix = 'x'", "unknown key 'prefix'"),
        ("softmax.tie", "floats = 'true'", "floats must be true or false"),
        ("softmax.tie", "provenance = false", "provenance must be text"),
        ("softmax.tie", "only_tables = ['indicater']", "Did you mean indicator"),
        ("softmax.tie", "only_tables = ['indicator', 'indicator']", "names indicator twice"),
        ("softmax", f"tables.indicator.headings = {[''] * 9}", "headings lists 9; give"),
        ("softmax", "tables.indicator.headings = [1]", "must be text"),
        ("comparison", "tables.constructions.headings = ['a']", "lists 1; give 3"),
        ("claims.toml", "digits = 3", "digits does not apply here"),
        ("claims.toml", "float = true", "Did you mean floats"),
        ("claims.toml", "tables.claim.caption = 'a'", "Did you mean claims"),
        ("claims.toml", "tables.claims.headings = ['a']", "lists 1; give 2"),
    ],
)
def test_a_fault_is_named_before_any_check(monkeypatch, name, text, message):
    for checker in ("checking.runner.check", "tools.prove.cases.answers"):
        monkeypatch.setattr(f"proofcheck.{checker}", lambda *_, **__: pytest.fail("it began"))
    with pytest.raises(InputError, match=f"own.toml: .*{message}"):
        write_report(name, out="out", config=written(text))
    assert not Path("out").exists()


@pytest.mark.parametrize("floats", [False, True])
@pytest.mark.parametrize(
    ("packages", "command"),
    [
        ("", "ref"),
        (r"\usepackage{hyperref}", "autoref"),
        (r"\usepackage{cleveref}", "Cref"),
        (r"\usepackage{amsthm,hyperref}\usepackage[capitalise]{cleveref}", "cref"),
    ],
)
def test_references_name_the_kind(checked, needs_tex, floats, packages, command):
    labels = ("table:thirds", "toy.less", "toy.false", "book.tame")
    body = "See " + "; ".join(rf"\{command}{{pfc:{each}}}" for each in labels)
    files = render(*checked, Config(floats=floats))
    expected = f"See Table {2 if floats else 'C1'}; Lemma 2; Remark 3; Theorem T1"
    expected = expected if packages else re.sub("(Table|Lemma|Remark|Theorem) ", "", expected)
    assert expected in printed(files, body + r"\appendix\input{appendix}", packages)


@pytest.mark.parametrize("columns", [WIDE, NARROW], ids=["397pt", "235pt"])
def test_many_floats_and_long_ones_fit(checked, needs_tex, columns):
    own = Config(floats=True, tables={"thirds": TableConfig(caption=f"] {HOSTILE}"[:60])})
    body = r"First \ref{pfc:table:thirds}." + r"\input{table-thirds}" * 120 + r"\input{appendix}"
    text = printed(render(*checked, own), body, r"\usepackage{hyperref}", columns)
    assert "First 2." in text and "Table 123, continued." in text and "Table 124:" in text


def test_studies_and_comparisons_float_too(needs_tex):
    study = Study("line", "A line", TRUE, "x", (0, 1), [(2, 4), (4, 16)])
    paper, results = replace(PAPER, studies=[study]), check([TRUE, FALSE])
    found = run_studies(paper, results, NEVER), [fill(TABLE, results, NEVER)]
    files = render(
        paper, results[:1], config("floats = true\nonly_tables = ['line', 'sides']"), *found
    )
    body = r"See \ref{pfc:study:line}, \ref{pfc:table:sides}.\input{appendix}\par\noindent"
    text = printed(files, body + r"\input{tabular-sides}", columns=NARROW)
    assert "See 2, 3." in text and "Table 2: A line." in text and "Table 3: A caption." in text


def test_a_bare_tabular_needs_nothing_of_ours(checked, needs_tex):
    body = r"\begin{table}\caption{Mine}\input{tabular-thirds}\end{table}"
    text = printed(render(*checked, Config()), body)
    assert "0.3334" in text and "Table 2: Mine" in text and "Thirds" not in text


def test_typed_claims_take_a_configuration_and_have_a_page():
    own = written("title = 'A <i> & B'\ntables.claims.headings = ['On $x$', '100%']")
    assert not write_report("claims.toml", out="out", config=own, html=True).ok
    latex, page = (Path("out", name).read_text() for name in ("appendix.tex", "report.html"))
    assert r" \& B}" in latex and r"{100\%}{On $x$}" in latex
    assert "<h1>A &lt;i&gt; &amp; B</h1>" in page and "&lt;b&gt;5% &amp; $x$" in page
    assert "At $x = 0$, $x^{2}$ is $0$.}" in latex
    assert "<msqrt>" in page and "<script" not in page and "<mtext>\\" not in page
    badges = re.findall(r'<span class="badge.*?>(.*?)<', page)
    assert badges == ["refuted", "expected: proved", "proved (kernel)", "bad input"]
    write_report("claims.toml", out="out")
    assert "<h1>Machine-checked claims</h1>" in Path("out/report.html").read_text()


@pytest.mark.parametrize(("text", "number"), [("floats = true", "2"), ("", "C1")])
def test_typed_claims_as_a_table_of_the_paper(needs_tex, text, number):
    Path("claims.toml").write_text(CLAIMS * 12)
    write_report("claims.toml", out="out", config=written(f"{text}\nlabels.claims = 'tab:mine'"))
    files = {"appendix.tex": Path("out/appendix.tex").read_text()}
    body = r"See \autoref{tab:mine}.\input{appendix}"
    assert f"See Table {number}." in printed(files, body, r"\usepackage{hyperref}", NARROW)
