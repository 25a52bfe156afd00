"""The solver's input, and solvers that break down."""

import os
import sys
from fractions import Fraction

import pytest

from proofcheck import And, Expr, Int, Real, Status, exact, exp, lemma, pi, symbol
from proofcheck.checking.bundled import bundled_papers
from proofcheck.checking.derivation import derive, reachable
from proofcheck.checking.runner import check
from proofcheck.kernel import rules, worker
from proofcheck.kernel.pool import EFFORT, MOST_FAILURES, MOST_WORKERS, SolverPool
from proofcheck.kernel.smtlib import script
from proofcheck.kernel.terms import Var
from proofcheck.limits import Deadline

x, n = symbol("x", Real), symbol("n", Int)


def text(goal, *hypotheses):
    return script(rules.solve(goal.term, [rules.assume(each.term) for each in hypotheses])).text


def verdict(source):
    return worker.answer(source, effort=10**6)["verdict"]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        (exact(Fraction(1, 3)) * 3 == 1, "unsat"),
        (exact(Fraction(1, -3)) < 0, "unsat"),
        (exact(1) / -3 < 0, "unsat"),
        (exact(1) / 2 == 0, "sat"),
        (exact(1) / 0 == 0, "sat"),
        (exact(0) ** -1 == 0, "sat"),
        (n // 0 == 0, "sat"),
        (exact(Fraction(1, 10**5000)) > 0, "unsat"),
        (n != 10**5000, "sat"),
        (And(), "unsat"),
        (pi > 3, "sat"),
        (exp(x) > 0, "sat"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_numerals_are_exact_and_functions_uninterpreted(goal, expected):
    assert verdict(text(goal)) == expected


@pytest.mark.parametrize("name", ["true", "f0", "pi", "é", "x) (assert false"])
def test_no_name_reaches_the_solver(name):
    named = Expr(Var(name, Real))
    assert text(named > 0) == text(x > 0)


def test_symbols_of_one_name_and_two_sorts_stay_apart():
    assert verdict(text(symbol("x", Int) == x)) == "sat"


def test_an_error_voids_the_answer():
    assert verdict("(assert false) (assert (> undeclared 0)) (check-sat)") == "error"


def test_an_exhausted_solver_gives_no_answer():
    assert worker.answer(text(x * x * x != 2, x * x > x), effort=1)["verdict"] == "unknown"


def test_an_old_solver_is_not_trusted(monkeypatch):
    monkeypatch.setattr(worker.z3, "get_version", lambda: (4, 12, 6, 0))
    assert verdict("(assert false)") == "error"


def mock_solver(folder, behaviour):
    """Each process leaves a file in the folder, named after its id."""
    start = (
        f"import json, os, sys, time; open(os.path.join({str(folder)!r}, str(os.getpid())), 'w')"
    )
    return [sys.executable, "-S", "-c", f"{start}\n{behaviour}"]


def survivors(folder):
    def is_running(process):
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return False
        return True

    return [each.name for each in folder.iterdir() if is_running(int(each.name))]


def long_proof(steps):
    def argument(p):
        for size in range(steps):
            p.have(f"step {size}", x + size == size + x, only=True)
        p.qed()

    return lemma("long", then=x == x)(argument)


def answering(reply):
    return f"for line in sys.stdin: request = json.loads(line); print({reply}, flush=True)"


BREAKDOWNS = {
    "hangs": ("time.sleep(600)", "stopped after 0.4 s"),
    "hangs in a child": ("os.fork(); time.sleep(600)", "stopped after 0.4 s"),
    "dies": ("sys.exit(7)", "died (exit status 7)"),
    "prints text": (answering("'unsat'"), "printed 'unsat'"),
    "prints bytes": ("os.write(1, b'\\xff\\n'); time.sleep(600)", "no answer to this step"),
    "invents a verdict": (
        answering("json.dumps(dict(id=request['id'], verdict='yes'))"),
        "no answer to this step",
    ),
    "answers another step": (
        answering("json.dumps(dict(id=request['id'] - 1, verdict='unsat'))"),
        "no answer to this step",
    ),
}


@pytest.fixture(scope="module")
def many_steps():
    return long_proof(200)


@pytest.mark.parametrize("name", BREAKDOWNS)
def test_a_broken_solver_decides_nothing(name, many_steps, tmp_path):
    behaviour, message = BREAKDOWNS[name]
    pool = SolverPool(mock_solver(tmp_path, behaviour), 0.4 if "hangs" in name else 30)
    [result] = check([many_steps], pool=pool)
    assert result.status == Status.UNDECIDED
    assert all(each.undecided and message in each.detail for each in result.outcomes)
    assert len(list(tmp_path.iterdir())) <= MOST_FAILURES + MOST_WORKERS
    assert survivors(tmp_path) == []


def test_a_missing_solver_is_named(tmp_path):
    [result] = check([long_proof(0)], pool=SolverPool([str(tmp_path / "absent")]))
    assert result.status == Status.UNDECIDED
    assert "did not start" in result.outcomes[0].detail


def test_one_crash_costs_one_step(tmp_path):
    reply = (
        "json.dumps(dict(id=request['id'], verdict='sat')) if request['script'] else os._exit(1)"
    )
    with SolverPool(mock_solver(tmp_path, answering(reply))) as pool:
        verdicts = [pool.submit(each).result().verdict for each in ("a", "", "b", "c")]
    assert verdicts == ["sat", "error", "sat", "sat"]


def test_the_time_limit_ends_a_hanging_solver(many_steps, tmp_path):
    pool = SolverPool(mock_solver(tmp_path, "time.sleep(600)"), step_seconds=600)
    [result] = check([many_steps], deadline=Deadline(0.5), pool=pool)
    assert result.status == Status.UNDECIDED
    assert all("time limit" in each.detail for each in result.outcomes)
    assert survivors(tmp_path) == []


def test_an_interruption_leaves_no_child(tmp_path):
    def interrupt(doing, done, total):
        if doing.startswith("solving"):
            while not any(tmp_path.iterdir()):
                os.sched_yield()
            raise KeyboardInterrupt

    pool = SolverPool(mock_solver(tmp_path, "time.sleep(600)"))
    with pytest.raises(KeyboardInterrupt):
        check([long_proof(3)], progress=interrupt, pool=pool)
    assert survivors(tmp_path) == []


def test_no_step_sees_the_assertions_of_an_earlier_one():
    for earlier in ["(assert false)", "(assert false) (assert (> undeclared 0))", "(assert false"]:
        verdict(earlier)
        assert verdict(text(x > 0)) == "sat"


@pytest.mark.slow
def test_a_new_context_agrees_with_the_shared_one_on_every_bundled_step(monkeypatch):
    claims = [c for paper in bundled_papers() for c in reachable(paper.claims)]
    scripts = {s.text for c in claims for e in (c, *c.variants) for _, s in derive(e).scripts}
    monkeypatch.setattr(worker, "_is_linearly_unsat", lambda *_: False)
    assert {worker.answer(each, EFFORT)["verdict"] for each in scripts} == {"unsat"}
