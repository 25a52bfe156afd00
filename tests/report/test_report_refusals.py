"""What `report` refuses, before any check: a user's file, another paper, a faulty configuration."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from toy_paper import PAPER
from typer.testing import CliRunner

from proofcheck import InputError
from proofcheck.checking import selection
from proofcheck.cli import app
from proofcheck.report.latex.pdf import compile_pdf

STORED = Path(__file__).parents[1] / "release" / "stored"
HEAD = "from proofcheck import Real, lemma, statement, symbols\nx, y = symbols('x y', Real)\n"


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def lemma_file(name, id="a.one"):
    write(name, HEAD + f"statement({id!r}, {id!r}, then=x * x >= -{len(id)})\n")


def everything():
    files = (each for each in Path().rglob("*") if each.is_file())
    return {each: each.read_bytes() for each in files}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(selection, "bundled_papers", lambda: (PAPER,))
    for name in ("one", "two", "other/one"):
        write(f"{name}.toml", '[[case]]\nclaim = "1 < 2"')
        write(f"{name}/lemmas.toml", "version = 1")
        lemma_file(f"{name}/a.py")


@pytest.fixture
def refused(monkeypatch):
    def fail(*_, **__):
        pytest.fail("the checks began")

    def refused(line, message):
        earlier = everything()
        with monkeypatch.context() as patch, pytest.raises(InputError, match=message):
            patch.setattr("proofcheck.checking.runner.check", fail)
            patch.setattr("proofcheck.tools.prove.cases.answers", fail)
            run(line)
        assert everything() == earlier

    return refused


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        *[("one.toml", name) for name in ("appendix.tex", "standalone.tex", "results.json")],
        *[("toy", name) for name in ("appendix.tex", "numbers.tex", "table-thirds.tex")],
        ("toy --html", "report.html"),
    ],
)
def test_a_users_file_that_mentions_us(refused, arguments, name):
    write(f"out/{name}", "% Written by `proofcheck report`\nAll was verified with proofcheck.")
    refused(f"report {arguments} --out out", f"{name} was not written by proofcheck")


def test_a_users_pdf_beside_our_report(refused, needs_tex):
    assert run("report one.toml").exit_code == 0
    write("reports/appendix.pdf", "%PDF mine")
    refused("report one.toml --pdf", r"appendix\.pdf was not written")


def test_a_users_step_stops_evidence_at_once(refused):
    write("out/mine.smt2", "; proofcheck")
    refused("evidence toy --out out", r"mine\.smt2 was not written")


SUBJECTS = ["toy.large", "one", "two", "other/one", "one.toml", "two.toml", "other/one.toml"]


@pytest.mark.parametrize("first", SUBJECTS)
def test_another_papers_report_goes_only_with_out_and_not_in_silence(refused, first):
    assert run(f"report {first}").exit_code == 0
    others = [each for each in SUBJECTS if each != first]
    for second in others:
        refused(f"report {second}", "reports holds the report of .*--out")
    done = run(f"report {others[0]} --out reports --json")
    assert done.exit_code == 0 and json.loads(done.stdout)["replaced"] in done.stderr


def test_the_same_paper_goes_on_working():
    def renew(arguments):
        done = run(f"report {arguments}")
        assert (done.exit_code, done.stderr) == (0, "")

    renew("one")
    lemma_file("one/a.py", "b.renamed")
    lemma_file("one/b.py", "b.added")
    write("config.toml", 'title = "Mine"')
    for arguments in ("one/b.py", "./one b.renamed", f"{Path.cwd()}/one --config config.toml"):
        renew(arguments)
    Path("one").rename("moved")
    renew("moved")
    renew("one.toml --out claims")
    write("one.toml", '[[case]]\nclaim = "2 < 3"')
    renew("one.toml --out claims")


def test_a_report_and_evidence_share_a_folder():
    for command in ("report", "evidence", "report", "evidence"):
        assert run(f"{command} toy.positive --out out").exit_code == 0
    assert run("report toy.positive --out out --check").exit_code == 0


def test_the_hints_of_init_work_beside_another_report():
    assert run("report one.toml").exit_code == 0
    [hint] = [each for each in run("init mine").stdout.splitlines() if "proofcheck report" in each]
    assert run(hint.replace("proofcheck", "")).exit_code == 0


@pytest.mark.parametrize(
    ("stored", "name"), [("report-claims", "claims.toml"), ("report-html", "started")]
)
def test_a_record_of_version_1_tells_its_paper(refused, stored, name):
    shutil.copytree(STORED, "stored")
    shutil.copytree(STORED / stored, "reports")
    for other in ("toy", "one", "one.toml"):
        refused(f"report {other}", "holds the report of another paper")
    done = run(f"report stored/{name}")
    assert (done.exit_code, done.stderr) == (0, "")


@pytest.mark.parametrize(
    "edit", [(b"</html>\n", b"</html>\nmine"), (b"<main>", b"<main><!-- mine -->"), (b"mine.", b"")]
)
def test_an_unlisted_page_that_is_not_the_records(refused, edit):
    shutil.copytree(STORED / "report-html", "reports")
    page = Path("reports/report.html")
    page.write_bytes(page.read_bytes().replace(*edit))
    refused(f"report {STORED / 'started'}", r"report\.html was not written")


def test_an_unlisted_pdf_is_ours_if_the_recorded_files_give_it(refused, needs_tex):
    shutil.copytree(STORED / "report-claims", "reports")
    pdf = Path("reports/appendix.pdf")
    made = compile_pdf({each.name: each.read_text() for each in Path("reports").glob("*.tex")})
    pdf.write_bytes(made + b"% a note")
    refused("report one.toml --out reports --pdf", r"appendix\.pdf was not written")
    pdf.write_bytes(made)
    assert "is from an earlier run" in run("report one.toml --out reports").stdout
    assert run("report one.toml --pdf").exit_code == 0 and pdf.read_bytes() != made


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('symbols = { x = "y" }', r"symbols\.x would look the same as y"),
        ('symbols = { xx = "z" }', "unknown symbol 'xx'"),
        ('sections = ["nett"]', "unknown section"),
        ('labels = { "toy.positiv" = "a" }', "unknown id or table"),
        ('labels = { "toy.positive" = "a", "toy.large" = "a" }', "two things have the label a"),
        ("[tables.third]\ndigits = 2", "unknown table"),
        ("[tables.thirds]\nfixed = { y = 3 }", "y is fixed"),
    ],
)
def test_a_faulty_configuration(refused, text, message):
    write("config.toml", text)
    refused("report --config config.toml", message)


def test_a_configuration_may_name_what_only_a_proof_has(refused):
    write("config.toml", 'labels = { "book.order" = "thm:order" }')
    assert run("report --config config.toml").exit_code == 0
    proof = "@lemma('a.one', 'One', then=x == x)\ndef one(p): p.qed(p.have('a', y * y >= 0))"
    write("one/a.py", HEAD + proof)
    write("config.toml", 'symbols = { y = "z" }')
    assert run("report one --out out --config config.toml").exit_code == 0
    write("config.toml", 'symbols = { x = "y" }')
    refused("report one --out out --config config.toml", "would look the same")
