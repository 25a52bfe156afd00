"""An author's own folder: `init`, the guide, loading, and the pytest plugin."""

import importlib
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Barrier
from types import SimpleNamespace

import pytest
from toy_paper import PAPER
from typer.testing import CliRunner

from proofcheck import (
    Choose,
    Exists,
    ForAll,
    InputError,
    Int,
    Paper,
    Section,
    Unfinished,
    Vector,
    lemma,
    statement,
    symbol,
)
from proofcheck.checking import selection
from proofcheck.checking.own.loading import load
from proofcheck.checking.runner import check
from proofcheck.cli import app

GUIDE = (Path(__file__).parents[2] / "docs/writing-lemmas.md").read_text(encoding="utf-8")
HEAD = "from proofcheck import Real, lemma, log, statement, symbol\nx = symbol('x', Real)\n"


def stated(name):
    return f"statement({name!r}, 'A square', then=x * x >= 0)\n"


def run(*arguments):
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def statuses(done):
    return {each["id"]: each["status"] for each in json.loads(done.stdout)["results"]}


def ids(*names):
    return [claim.id for claim in selection.choose(names).claims]


def in_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-v", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120).stdout


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_guide():
    commands = re.findall(r"^proofcheck (\w+ mine[-\w./ ]*?) *(?:#|$)", GUIDE, re.MULTILINE)
    assert [run(*each.split()).exit_code for each in commands] == [0] * 5
    appendix = Path("mine/report/appendix.tex").read_text()
    assert "Squaring a weight" in appendix
    assert not re.search("Max-Affine|reconstruct|accompany|Proposition", appendix)

    write(dict(re.findall(r"```python\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL)))
    done = run("check", "mine", "--json")
    proved = [f"mine.{each}" for each in "square shapes upper stable".split()]
    others = {"guess.once": "refuted", "guess.twice": "tested"}
    assert (done.exit_code, statuses(done)) == (1, dict.fromkeys(proved, "proved") | others)
    record = json.loads(done.stdout)
    assert [each["id"] for each in record["failures"] if each["counterexample"]] == ["guess.once"]
    assert run("report", "mine", "guess.once").exit_code == 1
    assert "It is false at N = " in Path("reports/appendix.tex").read_text()


def test_the_guide_lists_the_public_names():
    rows = re.findall(r"^\| `(proofcheck\S+)` \| (`.*`) \|$", GUIDE, re.MULTILINE)
    assert len(rows) == 8
    for name, listed in rows:
        module = importlib.import_module(name)
        assert re.findall(r"`(\w+)`", listed) == module.__all__
        assert all(hasattr(module, each) for each in module.__all__)


@pytest.mark.parametrize(
    "present", ["mine/weights.py", "mine/lemmas.toml", "mine/a/train.py", "mine"]
)
def test_init_overwrites_nothing_and_adopts_no_script(present):
    write({present: "mine"})
    with pytest.raises(InputError, match="exists"):
        run("init", "mine")
    assert [each.read_text() for each in Path().rglob("*") if each.is_file()] == ["mine"]


def test_files_import_each_other_once_and_hide_no_module():
    write(
        {
            "lemmas/base.py": HEAD + "print('hello')\nfirst = " + stated("a.base"),
            "lemmas/plain.py": "import base\nfrom base import *\n" + stated("a.plain"),
            "lemmas/lemma-3.1.py": "from .base import *\n" + stated("a.dots"),
            "lemmas/sub/deep.py": "import lemmas.base\nfrom lemmas.base import *\n"
            + stated("a.deep"),
            "lemmas/fractions.py": HEAD + "from fractions import Fraction\n" + stated("a.named"),
            "lemmas/test_other.py": "raise SystemExit",
            "lemmas/lemmas.toml": "",
        }
    )
    path = list(sys.path)
    done = run("check", "./lemmas", "--json")
    assert (done.exit_code, len(statuses(done)), done.stderr) == (0, 5, "hello\n")
    assert sys.path == path and "base" not in sys.modules
    assert ids("lemmas/sub/deep.py") == ids("lemmas/sub") == ids("./lemmas", "a.deep") == ["a.deep"]


def test_no_lemma_is_lost_for_want_of_a_proof_or_a_variable():
    proved = "@lemma({!r}, then=x * x >= 0)\ndef same(p): p.qed()\n"
    bare = "lemma('a.bare', 'Bare', then=x > 0)"
    write({"one.py": HEAD + proved.format("a.one") + proved.format("a.two") + bare})
    found = statuses(run("check", "one.py", "--json"))
    assert found == {"a.one": "proved", "a.two": "proved", "a.bare": "refuted"}


def test_an_unmarked_folder_runs_no_stray_script():
    write({"paper/one.py": HEAD + stated("a.one"), "paper/train.py": "open('ran', 'w')"})
    assert ids("./paper") == ["a.one"] and not Path("ran").exists()


@pytest.mark.parametrize(
    ("fault", "message", "earlier"),
    [
        ("def (:", "bad.py:4: SyntaxError", []),
        ("import absent", "bad.py:4: ModuleNotFoundError: No module named 'absent'", ["a.early"]),
        ("from .good import lost", "bad.py:4: ImportError: .*'lost' from 'good'", ["a.early"]),
        ("statement('a.b', 'B', then=y > 0)", "bad.py:4: NameError", ["a.early"]),
        ("statement('a.b', 'B', then=x > 0.1)", "bad.py:4: 0.1 is not .* exact", ["a.early"]),
        ("statement(3, 'B', then=x > 0)", "bad.py:4: a claim begins with its id", ["a.early"]),
        ("raise SystemExit(0)", "bad.py:4: SystemExit", ["a.early"]),
        (stated("a.early"), "bad.py:4: the id a.early is already used at .*bad.py:3", ["a.early"]),
        (
            "from proofcheck_lemmas import by_id; by_id('softmax.simplx')",
            "bad.py:4: there is no bundled result .* Did you mean softmax.simplex",
            ["a.early"],
        ),
    ],
)
def test_a_fault_names_its_line_and_spares_the_other_lemmas(fault, message, earlier):
    write({"p/bad.py": HEAD + stated("a.early") + fault, "p/good.py": HEAD + stated("a.good")})
    loaded = load([Path("p")])
    [problem] = loaded.problems
    assert re.search(message, str(problem))
    assert [claim.id for claim in loaded.paper.claims] == [*earlier, "a.good"]


def test_a_run_with_faults_is_never_a_success():
    lost = "@lemma('a.lost', then=x * x >= 0)\ndef lost(p):\n    print(1)\n    p.qed(absent)\n"
    write(
        {
            "p/a.py": HEAD + "import bad",
            "p/bad.py": HEAD + stated("a.early") + "1/0",
            "p/good.py": HEAD + lost,
        }
    )
    done = run("check", "./p", "--json")
    assert (done.exit_code, statuses(done)) == (2, {"a.early": "tested", "a.lost": "undecided"})
    record = json.loads(done.stdout)
    assert {(each["file"], each["line"]) for each in record["problems"]} == {
        ("a.py", 3),
        ("bad.py", 4),
    }
    assert "a.py:3: it needs p/bad.py:4" in done.stderr
    assert "'absent' is not defined (good.py, line 6)" in record["failures"][0]["detail"]
    assert run("report", "./p").exit_code == 2
    assert "bad.py has an error at line 4" in Path("reports/appendix.tex").read_text()


def test_an_undefined_statement_points_at_its_own_line():
    write({"one.py": HEAD + "statement('a.log', 'Log', then=log(x) <= x)"})
    failures = json.loads(run("check", "one.py", "--json").stdout)["failures"]
    assert failures[0]["name"] == "the statement is defined"
    assert {(each["file"], each["line"]) for each in failures} == {("one.py", 3)}


def test_the_timeout_covers_loading():
    write({"slow.py": "import time\ntime.sleep(600)"})
    with pytest.raises(Unfinished, match="time limit"):
        run("check", "slow.py", "--timeout", "0.1")


def test_only_the_threads_that_are_loading_print_to_standard_error(monkeypatch, capsys):
    """The first to begin is also the first to end, so the two loads do not nest."""
    gates, stdout = {name: Barrier(2, timeout=30) for name in "ab"}, sys.stdout
    monkeypatch.setitem(sys.modules, "gates", SimpleNamespace(**gates))
    for name in gates:
        held = f"from gates import {name} as gate\ngate.wait()\ngate.wait()\nprint('{name}')\n"
        write({f"{name}.py": HEAD + stated(f"{name}.one") + held})
    with ThreadPoolExecutor(2) as threads:
        loads = {}
        for name, gate in gates.items():
            loads[name] = threads.submit(ids, f"{name}.py")
            gate.wait()
        print("meanwhile")
        for name, gate in gates.items():
            gate.wait()
            assert loads[name].result() == [f"{name}.one"]
    assert sys.stdout is stdout and tuple(capsys.readouterr()) == ("meanwhile\n", "a\nb\n")


def test_several_bundled_papers(monkeypatch):
    x = symbol("x", Int)
    other = Paper(
        "B", "", [Section("b", "B", [statement("b.one", "B", then=x == x)])], key="second"
    )
    first = replace(PAPER, key="first")
    monkeypatch.setattr(selection, "bundled_papers", lambda: (first, other))
    assert ids() == [*ids("first"), "b.one"] and ids("second") == ["b.one"]
    assert selection.choose([], first_by_default=True).only_paper() is first
    assert selection.choose(["b.one"]).only_paper() is other
    with pytest.raises(InputError, match="one paper, and this names first and second"):
        run("report", "toy", "b")
    write({"toy/one.py": HEAD + stated("a.one")})
    with pytest.raises(InputError, match="both a folder here and a bundled group"):
        ids("toy")


@pytest.mark.slow
def test_plain_pytest_checks_a_folder_with_a_broken_file():
    run("init", "lemmas")
    write(
        {
            "lemmas/bad.py": "\ndef (:",
            "lemmas/false.py": HEAD + "statement('a.no', 'No', then=x > 0)",
        }
    )
    out = in_pytest()
    failed = re.findall(r"::(.*) FAILED", out)
    assert failed == ["line 2", "a.no-samples: at high precision", "a.no-verdict"]
    assert "mine.square-verdict PASSED" in out and "mine.shapes-verdict PASSED" in out


def test_the_plugin_is_inert_elsewhere():
    test = (
        "import sys\ndef test_it(): assert not any('proofcheck.kernel' in m for m in sys.modules)"
    )
    write({"test_it.py": test, "script.py": "import proofcheck\nraise SystemExit"})
    out = in_pytest()
    assert "proofcheck-" in out and " 1 passed in " in out


def test_a_fact_is_applied_at_an_entry_of_a_chosen_vector():
    q, k, v = symbol("q", Int), symbol("k", Int), symbol("v", Vector)
    large = ForAll(q, v(q) > 1)

    @lemma("a.b", given=[Exists(v, large)], then=Exists(v, v(k) > 0))
    def claim(p):
        p.qed(witness=[Choose(v, large)])

    assert check([claim])[0].status == "proved"
