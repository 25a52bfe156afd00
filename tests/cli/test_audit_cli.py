"""`proofcheck audit`: its guide, its output, and its page."""

import itertools
import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from proofcheck import InputError
from proofcheck.cli import app
from proofcheck.limits import Deadline
from proofcheck.report.html.audit import render_page
from proofcheck.tools.audit import auditing, views
from proofcheck.tools.audit.document import read_document, reading
from proofcheck.tools.audit.findings import Audit, Finding, Used, Verdict

GUIDE = (Path(__file__).parents[2] / "docs" / "audit.md").read_text(encoding="utf-8")
MARKUP = "<img src=x onerror=alert(1)></style></title><script>alert(2)</script>"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture
def audit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.tex").write_text(blocks("latex")[0])
    return lambda *options: CliRunner().invoke(app, ["audit", "main.tex", *options])


def statuses(run):
    return {each["line"]: each["status"] for each in json.loads(run.stdout)["steps"]}


@pytest.mark.slow
def test_the_guide_shows_what_is_printed(audit):
    run = audit("--html", "audit.html")
    shown = blocks("console")[0].partition("\n")[2]
    assert re.fullmatch(".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown))), run.stdout, re.S)
    assert run.exit_code == 1
    assert Path("audit.html").read_text("utf-8").count("<details") == 3


@pytest.mark.slow
def test_the_context_of_the_guide_settles_its_step(audit):
    Path("context.toml").write_text(blocks("toml")[0])
    run = audit("--json", "--context", "context.toml")
    assert statuses(run) == {8: "refuted", 9: "proved", 12: "proved"}
    assert "context.toml" in [e["file"] for e in json.loads(run.stdout)["steps"][2]["context"]]
    mended = blocks("latex")[0].replace("+ x^", "+ 2x^")
    Path("main.tex").write_text(mended.replace("{proof}\n", "{proof}" + blocks("latex")[1], 1))
    run = audit("--json")
    assert (statuses(run), run.exit_code) == (dict.fromkeys([8, 9, 12], "proved"), 0)


@pytest.fixture
def late(monkeypatch):
    """The time is up once the source has been read."""
    in_time = auditing.audit
    monkeypatch.setattr(auditing, "audit", lambda document, *_: in_time(document, Deadline(0)))


def test_the_time_limit_interrupts_the_reading(audit, monkeypatch):
    monkeypatch.setattr(reading, "outline", lambda _: sum(1 for _ in itertools.count()))
    run = audit("--timeout", "0.2", "--html", "audit.html")
    assert (run.stdout.split(), run.exit_code) == (views.NOT_READ.split(), 0)
    assert views.NOT_READ in Path("audit.html").read_text("utf-8")
    record = json.loads(audit("--json", "--timeout", "0.2").stdout)
    assert record["cut_short"] and record["steps"] == []


@pytest.mark.usefixtures("late")
def test_the_time_limit_leaves_steps_undecided_and_fails_nothing(audit):
    run = audit("--json")
    assert (statuses(run), run.exit_code) == (dict.fromkeys([8, 9, 12], "undecided"), 0)
    record = json.loads(run.stdout)
    assert record["schema"] == 1 and record["cut_short"]
    assert all(f"`{key}`" in GUIDE for key in [*record, *record["steps"][0]])
    printed = audit().stdout
    assert "with 3 of the steps left" in printed and "main.tex:8, 9, 12" in printed


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"%PDF-1.5\x00\x01", [], "main.tex: it is not text"),
        (rb"\documentclass{article}", [], r"has no \begin{document}"),
        (rb"\def\a{b}", [], "has no text"),
        (b"", ["--html", "main.tex"], "would replace main.tex"),
        (b"", ["--html", "lost/audit.html"], "its folder does not exist"),
        (b"Text.", ["--context", "lost.toml"], "cannot read lost.toml"),
    ],
)
def test_bad_input_is_refused(audit, content, options, message):
    Path("main.tex").write_bytes(content)
    error = audit(*options).exception
    assert isinstance(error, InputError) and message in str(error)
    assert Path("main.tex").read_bytes() == content


@pytest.mark.usefixtures("late")
def test_a_paper_cannot_move_the_cursor(audit):
    Path("main.tex").write_text("\\input{a\x1b[2J}")
    run = audit()
    assert "warning: a [2J was not found" in run.stdout and "\x1b" not in run.stdout


@pytest.fixture
def marked(tmp_path):
    """A step of each status, with markup wherever a paper's text enters."""
    rows = r"\\".join(rf"&\le \text{{{MARKUP}}}_{n}" for n in range(4))
    (tmp_path / "a.tex").write_text(
        rf"\title{{{MARKUP}}}\newtheorem{{lemma}}{{{MARKUP}}}\begin{{lemma}}[{MARKUP}] {MARKUP}"
        rf"\begin{{align}} \begin{{bmatrix}} a & b \end{{bmatrix}} {rows} \end{{align}}"
        rf"\[ a = {'{' * 2000}b{'}' * 2000} \]\end{{lemma}}\input{{{MARKUP}}}"
    )
    document = read_document(tmp_path / "a.tex")
    first = document.steps[0]
    context = (Used(MARKUP, "", MARKUP, first.token),)
    findings = [
        Finding(step, status, MARKUP, "", context, {"x": MARKUP}, MARKUP, MARKUP, MARKUP, (first,))
        for step, status in zip(document.steps, Verdict, strict=True)
    ]
    return Audit(document, tuple(findings))


def test_the_tally_counts_what_was_not_read(marked):
    assert views.tally(marked).startswith(
        "5 steps: 1 refuted, 1 unsupported, 1 undecided, 1 unread, 1 proved."
    )
    assert ("proved only if a.tex:1 holds", "a.tex:1") in views.unsettled(marked)


def test_the_text_of_a_paper_stays_text(marked):
    page = render_page(marked, "a.tex")
    assert "<img" not in page and "<script" not in page
    assert page.count("</style>") == page.count("</title>") == 1


@pytest.mark.slow
@pytest.mark.parametrize("width", [340, 1300])
def test_in_a_browser_a_witness_is_a_click_away(browser, marked, tmp_path, width):
    file = tmp_path / "audit.html"
    file.write_text(render_page(marked, "a.tex"), "utf-8")
    page, events = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    for kind in ("console", "pageerror", "dialog", "request"):
        page.on(kind, lambda event: events.append(getattr(event, "url", event)))
    page.goto(file.as_uri())
    assert page.title() == page.inner_text("h1") == f"Audit of {MARKUP}"
    assert page.locator("summary .badge").all_inner_texts() == [f"{each}*" for each in Verdict]
    assert page.locator("summary mtable").first.bounding_box()["width"] > 10
    witnesses = page.get_by_text(f"x = {MARKUP}")
    assert not witnesses.nth(0).is_visible() and not witnesses.nth(1).is_visible()
    page.locator("summary .badge").first.click()
    page.locator(".doubt a").nth(1).click()
    assert witnesses.nth(0).is_visible() and witnesses.nth(1).is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert events == [file.as_uri()]
