"""`proofcheck.check` and `proofcheck.write_report`, as a notebook or a build script calls them."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from toy_paper import HANGING
from typer.testing import CliRunner

from proofcheck import InputError, Unfinished, check, write_report
from proofcheck.cli import app
from proofcheck.kernel import pool
from proofcheck.report.latex import pdf

LEMMA = """from proofcheck import Column, lemma
from bounds import least, x

@lemma("mine.square", "A square", then=x * x >= least)
def square(p):
    p.qed(least)

square.table("thirds", "Thirds.", rows=[dict(x=1)], columns=[Column(x / 3)])
"""
BOUNDS = """from proofcheck import Real, define, exact, symbol
x = symbol("x", Real)
least = define("least", [], exact({}))
"""
CLAIMS = '[[case]]\nclaim = "(a^2 + b^2) * (c^2 + d^2) >= {}/2 * (a*c + b*d)^2"'


@pytest.fixture(autouse=True)
def author(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    Path("mine/squares.py").write_text(LEMMA)
    Path("mine/bounds.py").write_text(BOUNDS.format(0))
    Path("claims.toml").write_text(CLAIMS.format(2))


def contents(folder):
    return {each.name: each.read_bytes() for each in Path(folder).iterdir()}


def in_thread(function, *names, **options):
    with ThreadPoolExecutor() as threads:
        return threads.submit(function, *names, **options).result()


def test_check_gives_results_and_prints_nothing(capfd):
    mine, bundled = check(Path("mine"), "softmax.simplex")
    assert (mine.id, mine.status, mine.ok, mine.assumes) == ("mine.square", "proved", True, ())
    assert (
        bundled.id == "softmax.simplex" and all(used.ok for used in bundled.uses) and bundled.uses
    )
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", [str, Path])
@pytest.mark.parametrize("name", ["mine", "claims.toml"])
def test_it_writes_what_the_command_writes_and_prints_nothing(name, kind, capfd):
    Path("config.toml").write_text("[tables.thirds]\nrows = [{x = 2}]")
    options = dict(config=kind("config.toml"), html=True) if name == "mine" else {}
    report = write_report(kind(name), out=kind("a/b"), **options)
    assert capfd.readouterr() == ("", "")
    assert report.ok and sorted(report.files) == sorted(Path("a/b").iterdir())
    flags = ["--config", "config.toml", "--html"] if options else []
    assert CliRunner().invoke(app, ["report", name, "--out", "c", *flags]).exit_code == 0
    assert contents("a/b") == contents("c")
    assert not options or b"0.6667" in contents("c")["report.html"]


@pytest.mark.parametrize("timeout", [None, 600])
def test_a_second_call_sees_an_edit_also_outside_the_main_thread(timeout):
    for least, status in [(0, "proved"), (1, "refuted"), (0, "proved")]:
        Path("mine/bounds.py").write_text(BOUNDS.format(least))
        [result] = in_thread(check, "mine", timeout=timeout)
        report = in_thread(write_report, "mine", out="out", timeout=timeout)
        [written] = json.loads(contents("out")["results.json"])["results"]
        assert result.status == written["status"] == status
        assert rf"\mathrm{{least}} := {least}" in Path("out/appendix.tex").read_text()
        assert report.unexpected == (["mine.square is refuted, and should be proved"] * least)
        assert report.ok == result.ok == (not least)


def test_the_manuals_example_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")
    exec(manual.partition("## From Python")[2].split("```")[1].removeprefix("python"), {})
    assert capsys.readouterr().out == "softmax.tie proved\n"
    assert "report.html" in contents("appendix")


def test_a_claim_that_is_expected_to_be_undecided_is_tabled(solver):
    solver("dying")
    Path("claims.toml").write_text(CLAIMS.format(2) + '\nstatus = "undecided"')
    assert write_report("claims.toml", out="out").ok
    assert b"{undecided}" in contents("out")["appendix.tex"]


def test_a_false_typed_claim_is_written_down_and_replaces_another_report():
    assert write_report("mine", out="out").replaced is None
    Path("claims.toml").write_text(CLAIMS.format(3))
    report = in_thread(write_report, "claims.toml", out="out")
    assert report.unexpected == ["case 1 is refuted, and should be proved"] and not report.ok
    assert "mine" in report.replaced and b"{refuted}" in contents("out")["appendix.tex"]


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["mine", "mine.squar"], {}, "Did you mean mine.square"),
        ([["mine"]], {}, "give each name as text of its own"),
        (["mine"], dict(out=None), "out is None: give a path"),
        (["mine"], dict(out="a\0b"), "give a path"),
        (["mine"], dict(out="claims.toml/out"), "cannot write the report"),
        (["mine"], dict(config={"digits": 3}), "config is .*give a path"),
        (["mine"], dict(config="none.toml"), "cannot read none.toml"),
        (["mine"], dict(timeout=0), "timeout is 0"),
        (["claims.toml", "mine"], {}, "tabled alone"),
    ],
)
def test_bad_input(names, options, message):
    with pytest.raises(InputError, match=message):
        write_report(*names, **{"out": "out", **options})
    assert not Path("out").exists()


def test_a_file_that_does_not_load_is_bad_input_though_it_exits():
    Path("mine/other.py").write_text("import proofcheck\nraise SystemExit(0)")
    for call in (lambda: check("mine"), lambda: write_report("mine", out="out")):
        with pytest.raises(InputError, match=r"other\.py:2"):
            call()
    assert not Path("out").exists()


MARKED = "import os; open(f'{os.getpid()}.pid', 'w').close()"
SOLVERS = {"hanging": HANGING, "dying": f"{MARKED}; raise SystemExit(7)"}
SOURCES = ["mine", "claims.toml"]


def is_running(pid):
    """A child whose parent was killed may stay a zombie, where nothing collects those."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.fixture
def earlier(name):
    """The test must leave this report as it is, and start children but leave none running."""
    write_report(name, out="out")
    files = contents("out")
    Path("mine/squares.py").write_text(LEMMA.replace("A square", "Edited"))
    Path("claims.toml").write_text(CLAIMS.format(1))
    yield
    children = [each.stem for each in Path().glob("*.pid")]
    left = list(filter(is_running, children))
    for pid in left:
        with suppress(ProcessLookupError):
            os.kill(int(pid), signal.SIGKILL)
    assert children and not left and contents("out") == files


@pytest.fixture
def solver(monkeypatch):
    def solver(fault):
        start = pool._start
        monkeypatch.setattr(pool, "_start", lambda _: start([sys.executable, "-c", SOLVERS[fault]]))

    return solver


@pytest.fixture
def hanging_tex(monkeypatch):
    """Like TeX when it makes a font, it starts a program of its own."""
    here = Path.cwd()
    program = here / "pdflatex"
    program.write_text(f"#!/bin/sh\ncd '{here}'\nsleep 600 &\ntouch $$.pid $!.pid\nwait\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{here}{os.pathsep}{os.environ['PATH']}")


def wait_for_a_child(is_over):
    while not is_over() and not list(Path().glob("*.pid")):
        time.sleep(0.02)


def interrupted(name, **options):
    """Ctrl-C comes as soon as there is a child."""

    def press():
        wait_for_a_child(lambda: is_over)
        if not is_over:
            os.kill(os.getpid(), signal.SIGINT)

    is_over, handler = False, signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor() as threads, pytest.raises(KeyboardInterrupt):
        threads.submit(press)
        try:
            write_report(name, out="out", **options)
        finally:
            is_over = True
            signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize(
    ("fault", "timeout", "message"),
    [("dying", None, "solver died"), ("hanging", 1.5, "time limit")],
)
def test_a_dead_solver_or_a_time_limit(name, earlier, solver, fault, timeout, message):
    solver(fault)
    with pytest.raises(Unfinished, match=f"out was left as it was.*{message}"):
        in_thread(write_report, name, out="out", timeout=timeout)


@pytest.mark.parametrize("name", ["claims.toml"])
def test_the_command_leaves_a_table_of_claims_too(name, earlier, solver):
    solver("dying")
    done = CliRunner().invoke(app, ["report", name, "--out", "out"])
    assert done.exit_code == 3 and "left as it was" in done.stdout and "solver died" in done.stdout


@pytest.mark.parametrize("name", SOURCES)
def test_ctrl_c_while_the_solver_works(name, earlier, solver):
    solver("hanging")
    interrupted(name)


@pytest.mark.parametrize("name", ["mine"])
class TestWhileTexRuns:
    def test_ctrl_c(self, name, earlier, hanging_tex):
        interrupted(name, pdf=True)

    def test_its_own_time_limit(self, name, earlier, hanging_tex, monkeypatch):
        monkeypatch.setattr(pdf, "SECONDS", 1)
        with pytest.raises(InputError, match="pdflatex did not finish"):
            write_report(name, out="out", pdf=True)

    @pytest.mark.slow
    @pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
    def test_a_signal_to_the_command(self, name, earlier, hanging_tex, number):
        line = [sys.executable, "-m", "proofcheck", "report", name, "--out", "out", "--pdf"]
        with subprocess.Popen(line) as command:
            wait_for_a_child(lambda: command.poll() is not None)
            command.send_signal(number)
        assert command.returncode == 128 + number
