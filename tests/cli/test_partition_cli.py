"""`proofcheck partition`: its verdicts, output, plot and imports."""

import json
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import pytest
from typer.testing import CliRunner

from proofcheck import InputError, partition
from proofcheck.cli import app
from proofcheck.limits import OutOfTime
from proofcheck.tools.partition import plot
from proofcheck.tools.partition.arrays import from_rows

ABS = "1,0\n-1,0\n"
PYRAMID = "Four faces;;\na1;a2;b\n1,0;0;0,5\n-1,0;0;0,5\n0;1,0;0,5\n0;-1,0;0,5\n;;\n"


@pytest.fixture
def run(tmp_path):
    def on_text(text, *options):
        (file := tmp_path / "pieces.csv").write_text(text)
        arguments = ["partition", str(file), "--box=-1,1", *map(str, options)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return on_text


def voronoi(count, dimension):
    centres = np.random.default_rng(0).uniform(-1, 1, (count, dimension))
    rows = np.column_stack([centres, -(centres**2).sum(axis=1) / 2])
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    ("text", "live", "duplicates", "valid", "measure"),
    [
        ("a,b\n" + ABS, [0, 1], [], True, F(1, 10)),
        (ABS + "0,0\n", [0, 1], [], True, F(1, 5)),
        (ABS + "0,1e-30\n", [0, 1, 2], [], True, F(1, 5) + F(2, 10**30)),
        (ABS + "1.0,0/5\n", [0, 1, 2], [[0, 2]], False, F(21, 20)),
        (ABS + "0,-5\n0,-5\n", [0, 1], [[2, 3]], True, F(1, 10)),
        (PYRAMID, [0, 1, 2, 3], [], True, F(19, 25)),
    ],
    ids=["abs", "touching", "sliver", "twins", "buried twins", "pyramid"],
)
def test_known_cases(run, text, live, duplicates, valid, measure):
    done = run(text, "--gap", "1/10", "--json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["status"]) == ((0, "certified") if valid else (1, "refuted"))
    assert (found["schema"], found["valid"]) == (1, valid)
    assert (found["live"], found["duplicates"]) == (live, duplicates)
    bounds = found["exceptional_measure"]
    assert bounds == {"lower": str(measure), "upper": str(measure), "exact": True}


def test_the_measure_appears_only_with_a_gap(run):
    assert "exceptional_measure" not in json.loads(run(ABS, "--json").stdout)


def test_the_text_names_the_tie_and_the_sharpness(run):
    out = run(ABS + "1,0\n", "--gap", 0.1, "--eps", 0.01).stdout
    for part in ("pieces 0 and 2 are equal", "measure 21/20", "R >= 52.882670307", "refuted"):
        assert part in out


def test_a_very_long_fraction_becomes_two_decimals(run, tmp_path):
    found = json.loads(run(voronoi(60, 2), "--gap", 0.01, "--json").stdout)["exceptional_measure"]
    true = partition(tmp_path / "pieces.csv", box=(-1, 1), gap=0.01).exceptional_measure
    assert true.exact and found["exact"]
    assert F(found["lower"]) < true.lower < F(found["upper"]) < F(found["lower"]) + F(1, 10**38)


@pytest.mark.parametrize("seconds", [1e-9, 0.3])
def test_a_time_out_is_undecided(run, seconds):
    done = run(voronoi(2000, 4), "--gap", 0.001, "--eps", 0.1, "--timeout", seconds, "--json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["status"], found["dead"]) == (3, "undecided", [])
    assert "undecided" in run(ABS, "--gap", 1, "--timeout", 1e-9).stdout


@pytest.mark.parametrize("text", [PYRAMID, ABS + "1,0\n0,1e-30\n"])
def test_a_plot_is_written(run, tmp_path, text):
    run(text, "--gap", 0.1, "--plot", tmp_path / "cells.svg")
    assert "exceptional: no piece leads by 0.1" in (tmp_path / "cells.svg").read_text()


def test_what_is_drawn_has_the_right_area():
    def area(outlines):
        pairs = [(each, np.roll(each, -1, axis=0)) for each in outlines.values()]
        return sum((p[:, 0] * q[:, 1] - p[:, 1] * q[:, 0]).sum() / 2 for p, q in pairs)

    rows = [line.split(",") for line in voronoi(12, 2).splitlines()]
    rows += [rows[0], [0, 0, -9]]
    result = partition(rows, box=(-1, 2), gap=0.05)
    cells, leading = plot.regions(from_rows(rows), result)
    assert area(cells) == pytest.approx(9)
    assert area(leading) == pytest.approx(9 - float(result.exceptional_measure.upper))


def test_a_plot_that_fails_leaves_the_earlier_one(run, tmp_path, monkeypatch):
    def late(*_):
        raise OutOfTime

    (file := tmp_path / "cells.png").write_text("earlier")
    with pytest.raises(InputError, match="the pieces have 3"):
        run("1,2,3,4\n", "--plot", file)
    assert run(PYRAMID, "--plot", file, "--timeout", 1e-9).exit_code == 3
    monkeypatch.setattr(plot, "draw", late)
    assert run(PYRAMID, "--plot", file).exit_code == 3
    assert file.read_text() == "earlier"


def test_bad_input_is_one_line_and_status_2(tmp_path):
    command = [sys.executable, "-m", "proofcheck", "partition", "missing.csv", "--box", "-1,1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "proofcheck: cannot read missing.csv: No such file or directory.\n"


def test_the_command_imports_only_what_it_uses(tmp_path):
    (tmp_path / "pieces.csv").write_text(PYRAMID)
    script = (
        "import atexit, sys; from proofcheck.cli import main\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    )
    options = ["partition", "pieces.csv", "--box=-1,1", "--gap=0.1", "--eps=0.1"]
    command = [sys.executable, "-c", script, *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    loaded = set(done.stderr.split())
    assert done.returncode == 0 and "highspy" in loaded
    unused = "z3 sympy mpmath lark jinja2 matplotlib scipy pytest proofcheck_lemmas".split()
    unused += [f"proofcheck.{each}" for each in "kernel language report solver".split()]
    assert loaded.isdisjoint(unused), loaded.intersection(unused)


@pytest.mark.parametrize("header", ["c,a1,a2", "b0,b1,b2"])
def test_the_offset_is_where_the_header_says(run, header):
    found = json.loads(run(f"{header}\n0,1,0\n0,-1,0\n-1,0,0\n", "--json").stdout)
    assert (found["live"], found["dead"]) == ([0, 1], [2])
    assert found["notes"] == [f"The offset b is column 1, {header.split(',')[0]!r}."]


def test_a_doubtful_header_gets_no_verdict_until_it_is_settled(run, tmp_path):
    assert "Dead         2" in run("w0,w1,w2\n0,1,0\n0,-1,0\n-1,0,0\n", "--offset", "w0").stdout
    command = [sys.executable, "-m", "proofcheck", "partition", "pieces.csv", "--box=-1,1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "which column is the offset b?" in done.stderr and "--offset w0" in done.stderr
