"""The main part of an appendix: an author's topics and short proofs, and the short preset."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from outlining import render
from test_report import HOSTILE

from proofcheck import (
    And,
    Column,
    InputError,
    Paper,
    Real,
    Section,
    Topic,
    define,
    false_claim,
    lemma,
    symbols,
    write_report,
)
from proofcheck.checking.runner import check
from proofcheck.kernel.terms import KernelError
from proofcheck.report.config import PRESETS, Config, load_config
from proofcheck.report.outline import Outline

x, y = symbols("x y", Real)
half = define("half", [x], x / 2, meaning="Half of $x$.")
quarter = define("quarter", [x], half(half(x)), meaning="A quarter of $x$. And more.")
cube = define("cube", [x], x**3, meaning="The cube.")
SHORT = Config(is_short=True)


def small_paper(divisor=2):
    """With a larger divisor, the lemma is false, and the theorem rests on it."""

    @lemma("a.half", "Half", given=[x > 0], then=half(x) <= x / divisor, short_proof=HOSTILE)
    def first(p):
        p.qed(p.have("unfold it", half(x) == x / 2, half))

    @lemma(
        "a.main",
        "Less",
        kind="theorem",
        given=[x > 0],
        then=And(half(x) < x, quarter(x) < x),
        short_proof="Take $[name it]$. By [[a.half]], $$[a.half: unfold it]$$, and see [[a.cube]].",
    )
    def theorem(p):
        p.obtain("name it", [y], y == x / 7, witness=[x / 7])
        p.qed(first, quarter, half)

    @lemma("a.cube", "Cubes", given=[x > 0], then=cube(x) > 0)
    def other(p):
        p.qed(cube)

    first.table("halves", "Halves.", rows=[dict(x=1)], columns=[Column(half(x))])
    other.table("cubes", "Cubes.", rows=[dict(x=2)], columns=[Column(cube(x))])
    wrong = false_claim(
        "a.wrong", "Half is more", then=half(x) > x, at=dict(x=2), short_proof="Try 2."
    )
    main = [
        Topic("claim", "The claim", ["Halve $x$:", half, theorem, "See [[why]]."]),
        Topic("why", "Why", [first, theorem]),
    ]
    sections = [Section("all", "All", [other, first, wrong, theorem])]
    return Paper("", "", sections, main=main, usual=[quarter])


@pytest.fixture(scope="module")
def checked():
    paper = small_paper()
    return paper, check(paper.claims)


def in_order(text, *expected):
    assert [each for each in expected if each not in text] == []
    places = [text.index(each) for each in expected]
    return places == sorted(places)


def test_the_main_part_comes_first_and_proves_its_theorem_last(checked):
    outline = Outline(*checked, Config())
    assert [each.id for each in outline.results] == ["a.main", "a.half", "a.cube", "a.wrong"]
    assert [[c.id for c in each.claims] for each in outline.record] == [["a.cube", "a.wrong"]]
    assert in_order(
        render(*checked, Config())["appendix.tex"],
        r"The main result is Theorem~\ref{pfc:a.main}. It is proved, assuming no textbook theorem.",
        r"\pfcdisplay{$\mathrm{half}(x) := x/2$.}",
        r"Here $\mathrm{quarter}(x)$ is a quarter of $x$.",
        r"See Section~\ref{pfc:section:why}.",
        r"\emph{Proof.} 100\% ",
        r"\emph{Proof of Theorem~\ref{pfc:a.main}.} Take $y = x/7$.",
        r"\pfcdisplay{$\mathrm{half}(x) = x/2$,}",
        r"``Half is more'' is false (Remark~\ref{pfc:a.wrong}). Try 2.",
        "The full record",
        r"\mathrm{quarter}(x) :=",
        r"\mathrm{cube}(x) :=",
    )


def test_the_short_preset_has_no_record_and_loses_no_file(checked):
    files = render(*checked, SHORT)
    text = files["appendix.tex"]
    assert files.keys() == render(*checked, Config()).keys()
    assert r"\mathrm{cube}" not in text and r"\mathrm{quarter}(x) :=" not in text
    assert r"see \texttt{a.\allowbreak{}cube}" in text and "``Half is more'' is false." in text
    labels = re.findall(r"(?:\\label|\]\})\{(pfc:.*?)\}", text)
    assert set(re.findall(r"\\ref\{(pfc:.*?)\}", text)) <= set(labels)
    wanted = render(*checked, replace(SHORT, only_tables=("cubes",)))["appendix.tex"]
    assert "pfc:table:cubes" in wanted


@pytest.mark.parametrize("preset", PRESETS)
def test_no_preset_confirms_a_failed_check(preset, tmp_path):
    paper = small_paper(divisor=3)
    (tmp_path / "own.toml").write_text(f"preset = '{preset}'")
    text = render(paper, check(paper.claims), load_config(tmp_path / "own.toml"))["appendix.tex"]
    assert re.search(r"Not confirmed:\} Result~\S+ \(.*check failed.*; Result~", text)
    main = text.partition("The full record}")[0]
    assert not re.search(r"emph\{Pro|Theorem~|It is proved|Halves", main)


@pytest.mark.parametrize(("config", "count"), [(Config(sections=("all",)), 4), (Config(), 2)])
def test_a_selection_is_all_in_the_main_part(checked, config, count):
    outline = Outline(checked[0], checked[1][:count], config)
    assert outline.record == [] and [each.key for each in outline.main] == ["all"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (["See [[a.none]]."], "refers to a.none"),
        ([x + 1], "is not a definition"),
        (small_paper().claims[:1], "must be a result of a section"),
    ],
)
def test_a_faulty_topic_is_refused(content, message):
    with pytest.raises(KernelError, match=message):
        replace(small_paper(), main=[Topic("t", "T", content)])


OWN = """from proofcheck.authoring import *
x = symbol("x", Real)
@lemma("mine.a", "A", given=[x > 1], then=x > 0, short_proof=%r)
def a(p):
    p.qed(p.have("a half", 2 * x > 1), p.have("twice", x > -1), p.have("twice", x > -2))
"""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("$[a halve]$", "no step so named. Did you mean a half"),
        ("$$[twice]$$", "several steps"),
        ("[[mine.b]]", "refers to mine.b, which is no result"),
    ],
)
def test_a_faulty_short_proof_is_refused_before_any_check(words, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("proofcheck.checking.runner.check", lambda *_, **__: pytest.fail("began"))
    Path("mine.py").write_text(OWN % words)
    with pytest.raises(InputError, match=f"the short proof of mine.a .*{message}"):
        write_report("mine.py", out="out")
    assert not Path("out").exists()
