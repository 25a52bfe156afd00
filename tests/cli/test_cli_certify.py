"""`proofcheck certify`, as it is run."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from proofcheck import InputError, certify
from proofcheck.cli import app
from proofcheck.report.latex import pdf

SINE = ["sin(pi*x)", "--box=-1,1", "--cells", "16"]
SINE_ERROR = Fraction("0.20157779")
COMMAND = [sys.executable, "-m", "proofcheck", "certify"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(app, ["certify", *arguments], catch_exceptions=False)


def record(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_the_json_is_the_result_rounded_outward():
    found, result = record(*SINE, "--p", "2"), certify(SINE[0], (-1, 1), cells=16, p=2)
    assert (found["schema"], found["status"], found["sharpness"]) == (1, "certified", "256")
    for key in ("error", "lp_error"):
        lower, upper = (Fraction(found[key][end]) for end in ("lower", "upper"))
        assert lower <= getattr(result, key).lower <= getattr(result, key).upper <= upper
        assert upper <= lower * Fraction("1.01")
    assert result.error.lower - Fraction("1e-8") < SINE_ERROR < result.error.upper
    assert Fraction(found["worst_point"]["x"]) == result.worst_point["x"]
    assert Fraction(found["a_priori"]) >= result.a_priori > result.error.upper
    assert found["shapes"]["C"] == [33, 32] and found["parameters"] == 1384


def test_the_lp_error_of_a_step_is_certified():
    done = run("sign(x)", "--box=-1,1", "--cells", "16", "--p", "2", "--json")
    assert done.exit_code == 0 and json.loads(done.stdout)["lp_status"] == "certified"
    assert record(*SINE)["lp_status"] is None


def test_a_wide_lp_enclosure_has_its_own_status(monkeypatch):
    monkeypatch.setattr("proofcheck.tools.certify.integral.MAX_BOXES", 2)
    monkeypatch.setattr("proofcheck.tools.certify.integral.MAX_BOXES_PER_CELL", 0)
    found, done = record(*SINE, "--p", "2"), run(*SINE, "--p", "2", "--tex", "t.tex")
    assert (found["status"], found["lp_status"], done.exit_code) == ("certified", "undecided", 0)
    assert certify(SINE[0], (-1, 1), cells=16, p=2).lp_status == "undecided"
    assert "undecided" in done.stdout and "undecided" in Path("t.tex").read_text()


def test_the_documented_example_is_what_it_prints():
    docs = (Path(__file__).parents[2] / "docs/certify.md").read_text(encoding="utf-8")
    shown = docs.split("--cells 16\n")[1].split("```")[0].splitlines()
    printed = run(*SINE).stdout.splitlines()
    assert [line[:12] for line in printed] == [line[:12] for line in shown]
    assert printed[:5] == shown[:5]


@pytest.mark.parametrize("target", ["-x", "-tanh(x)", "-h^2", "-1"])
def test_a_target_may_begin_with_a_minus(target):
    options = ["--box", "-1,1", "--json", "--cells", "2"]
    for arguments in ([target, *options], [*options, target], [*options, "--", target]):
        assert json.loads(run(*arguments).stdout)["outputs"] == [[target]]


def test_options_are_still_options():
    assert "Usage" in run("-h").stdout
    assert "--cells" in run(*SINE, "--cell", "2").stderr
    assert "requires an argument" in run(*SINE, "--tex").stderr


def test_a_file_names_the_worst_entry():
    Path("f.toml").write_text('inputs = [["a", "b"]]\noutputs = [["a/9", "b/9"], ["b", "0"]]')
    found = record("f.toml", "--box=0,1", "--cells", "2")
    assert found["worst_entry"] == [1, 0] and list(found["worst_point"]) == ["a", "b"]


def test_eps_is_reached():
    found = record("abs(x)", "--box=-1,1", "--eps", "0.05")
    assert found["status"] == "certified" and Fraction(found["error"]["upper"]) <= Fraction(1, 20)


def test_a_timeout_is_undecided():
    done = run("a*d-b*c", "--box=-1,1", "--cells", "30", "--timeout", "0.01", "--tex", "t.tex")
    assert done.exit_code == 3 and "undecided" in done.stdout and "certified:" not in done.stdout
    assert "undecided" in Path("t.tex").read_text()


def test_it_imports_only_what_it_uses():
    code = "import atexit, sys, proofcheck.cli as c\n"
    code += "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); c.main()"
    command = [sys.executable, "-c", code, "certify", *SINE, "--tex", "t.tex"]
    done = subprocess.run(command, capture_output=True, text=True)
    imported = set(done.stderr.split())
    assert done.returncode == 0 and "flint" in imported
    unused = "sympy z3 mpmath matplotlib scipy proofcheck_lemmas proofcheck.tactics"
    assert imported.isdisjoint(unused.split())


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    environment = os.environ | dict(TERM="xterm")
    with subprocess.Popen(
        [*COMMAND, *SINE, "--json"], stdout=subprocess.PIPE, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        assert json.load(process.stdout)["cells"] == 16 and b"sup error" in shown


def test_the_files_are_the_same_each_time():
    files = ["--export", "w.npz", "--tex", "t.tex", "--plot", "p.svg"]
    found = record(*SINE, *files)
    first = {name: Path(name).read_bytes() for name in found["written"]}
    assert len(first) == 3 and 0 < Fraction(found["drift"]) < 1e-11
    assert np.load("w.npz")["W_K"].dtype == np.float64
    assert "the certificate is for the exact weights" in run(*SINE, *files).stdout
    assert first == {name: Path(name).read_bytes() for name in first}


def test_a_plot_of_two_variables():
    assert run("x*y", "--box=0,1", "--cells", "2", "--plot", "p.png").exit_code == 0
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_the_table_fits_a_narrow_column(needs_tex):
    target = "θ_0*a_b_c + " + " + ".join(f"sin({k}*θ_0)/1e20" for k in range(1, 6))
    run(target, "--box=0,1", "--cells", "2", "--p", "3/2", "--tolerance", "9", "--tex", "long.tex")
    run(*SINE, "--tex", "short.tex")
    host = r"""\documentclass{article}\usepackage{amsmath,booktabs}\textwidth=235pt\parindent=0pt
    \begin{document}\input{long}\par\input{short}\end{document}"""
    files = {name: Path(name).read_text() for name in ("long.tex", "short.tex")}
    assert "Overfull" not in pdf.compiled(files | {"host.tex": host}, "host")[1]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["log(x)"], "x"),
        (["x*y*z", "--plot", "p.png"], "the target has 3"),
        (["x", "--plot", "p.gif"], "must end in .png"),
        (["x", "--export", "w.pt"], "must end in .npz"),
        (["x", "--export", "no/w.npz"], "its folder does not exist"),
        (["x*y*z", "--export", "w.npz"], "entries, and the limit is 100,000,000"),
        (["x", "--cells", "1e999", "--export", "w.npz"], r"with 1\.0e\+999 cells"),
        (["x", "--sharpness", "1e400", "--export", "w.npz"], "float64"),
        (["x", "--plot", "p.png", "--tex", "p.png"], "their own file"),
        (["missing.toml"], "cannot read missing.toml"),
    ],
)
def test_bad_input_changes_no_file(arguments, message):
    Path("t.tex").write_text("earlier")
    with pytest.raises(InputError, match=message):
        run("--box=-1,1", "--cells", "20", "--tex", "t.tex", *arguments)
    assert os.listdir() == ["t.tex"] and Path("t.tex").read_text() == "earlier"


def test_a_plot_without_matplotlib_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match="`plot` extra"):
        run(*SINE, "--plot", "p.png")
