"""Lines of proofs in papers, which a quick attempt must prove. Each has a false twin."""

from concurrent.futures import Future
from math import inf

import pytest

from proofcheck.kernel.pool import SolverPool
from proofcheck.kernel.terms import KernelError
from proofcheck.language.expressions import ForAll, Int, Vector, symbol
from proofcheck.limits import Deadline
from proofcheck.tools.prove.automatic.proving import QUICK, prove_claim
from proofcheck.tools.prove.formal import Solver
from proofcheck.tools.prove.latex import deciding
from proofcheck.tools.prove.latex.deciding import quick_proof
from proofcheck.tools.prove.latex.solvable import without_definitions
from proofcheck.tools.prove.latex.witnesses import can_hold
from proofcheck.tools.reading.latex.claims import read

PATIENT = 600  # seconds, so that a busy machine changes no verdict

X = r"x, y, z \in \mathbb{R}^n", r"n \ge 1"
A = r"A \in \mathbb{R}^{n \times n}"
F = r"f : \mathbb{R}^n \to \mathbb{R}"
SMOOTH = F, r"f \text{ is } L\text{-smooth}", "L > 0"
STRONG = r"f \text{ is } \mu\text{-strongly convex}"
STEPS = r"x_t, g_t \in \mathbb{R}^n", r"x_{t+1} = x_t - \eta g_t", r"T \ge 1"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture
def is_proved(solver):
    return lambda claim, given: bool(
        quick_proof(read(claim, given), solver, Deadline(PATIENT), Deadline(PATIENT))
    )


@pytest.mark.parametrize(
    ("claim", "true", "false", "given"),
    [
        (r"f((1 - s) x + s y) = f(x + s \cdot (@))", "y - x", "x - y", [F, *X]),
        (r"f(x_{T+1}) = f(x_T @ \eta g_T)", "-", "+", [F, *STEPS]),
        (r"\sum_{t=1}^T \|g_t\|^2 \le @ G^2", "T", "1", [*STEPS, r"\|g_t\| \le G"]),
        (r"\left\| \frac{x}{\|x\|} \right\| = @", "1", "2", [*X, r"\|x\| \ne 0"]),
        (
            r"\frac{R^2}{\eta T} + \eta = \frac{@ R}{\sqrt{T}}",
            "2",
            "3",
            [r"\eta = R / \sqrt{T}", r"\eta \ne 0", r"T \ge 1"],
        ),
        (
            r"M \log(@) \le \log(N) + m \log(2)",
            "4/3",
            "2",
            [r"(1/2)^m \le N \cdot (3/4)^M", r"N \ge 1", r"m, M \in \mathbb{N}"],
        ),
        (r"e^{a_{@}} \le \sum_{i=1}^n e^{a_i}", "k", "k + 1", [r"1 \le k \le n"]),
        (r"G \|x - y\| - \|x - y\|^2 \le \frac{G^2}{@}", "4", "5", X),
        (
            r"\sum_{t=0}^{T-1} \|g_t\|^2 \le f(x_0) - f(x_{@})",
            "T",
            "T - 1",
            [F, STEPS[0], r"T \ge 1", r"f(x_{t+1}) \le f(x_t) - \|g_t\|^2"],
        ),
        (r"\sum_{i=1}^n e^{a_i} \le \sum_{i=1}^n (1 + a_i + a_i^2 / @)", "1", "2", [r"a_i \le 1"]),
        (r"c^2 \log(1 + a) \ge c^2 (a - a^2 / @)", "1", "2", [r"a \ge -1/2"]),
        (r"T a_{@} \le \sum_{t=1}^T a_t", "T", "1", [r"T \ge 1", r"a_{t+1} \le a_t"]),
        (r"c^2 (\sum_{i=1}^n (x_i - y_i))^2 \le c^2 @ \sum_{i=1}^n (x_i - y_i)^2", "n", "2", X),
        slow(
            r"c^2 \|\sum_{t=1}^T (x_t - g_t)\| \le c^2 \sum_{t=1}^T \|x_t @ g_t\|",
            "-",
            "+",
            STEPS[:1],
        ),
        (r"\sum_{t=1}^T q^{T - t} \le \frac{@}{1 - q}", "1", "q", ["0 < q < 1", r"T \ge 1"]),
        (r"@ \ge 0", "d", "-d", [r"b d \ge 0", "b > 0"]),
        slow(r"(@) \|x\| \ge 0", r"L - \mu", r"\mu - L", [*X, *SMOOTH, STRONG]),
        (
            r"(1 - c)^k \|x - y\|^2 \le e^{@ c k} \|x - y\|^2",
            "-",
            "-2",
            [*X, "0 < c", r"c \le 1", r"k \in \mathbb{N}"],
        ),
        (r"@ \sqrt{\log(a)} \le @ \sqrt{\log(b)}", "c^2", "c", [r"1 \le a \le b"]),
        (r"@^k \le b^k", "a", "c", [r"0 \le a \le b", r"c \le b", r"k \in \mathbb{N}"]),
        (r"\prod_{i=1}^n (1 + @) \le \prod_{i=1}^n e^{@}", "x_i^2", "x_i", X),
        (r"\sum_{t=1}^T (@)^2 = \frac{T (T + 1) (2 T + 1)}{6}", "t", "t - 1", [r"T \ge 1"]),
        (r"\sum_{t=1}^T \frac{G^2}{\sqrt{t}} \le @ G^2 \sqrt{T}", "2", "1", [r"T \ge 1"]),
        (r"\sum_{t=1}^T \frac{1}{t} \le @ + \log(T)", "1", "0", [r"T \ge 1"]),
        (
            r"\sum_{t=1}^T (t (t - 1) a_t - t (t + 1) a_{t+1}) = -T (T + 1) a_{@}",
            "T + 1",
            "T",
            [r"T \ge 1"],
        ),
        (r"\frac{T}{T^{1/3}} = T^{@}", "2/3", "1/3", [r"T \ge 1"]),
        (r"a^{@} = a \sqrt{a}", "3/2", "5/2", [r"a \ge 0"]),
    ],
)
def test_a_step_is_proved_and_its_twin_is_not(is_proved, claim, true, false, given):
    assert is_proved(claim.replace("@", true), given)
    assert not is_proved(claim.replace("@", false), given)


@pytest.mark.parametrize(("other", "holds"), [("y_i", True), ("y_1", False)])
def test_a_difference_that_both_sides_have_is_not_multiplied_out(solver, other, holds):
    claim = rf"\|\sum_{{i=1}}^m (x_i - y_i)\|^2 \le m \sum_{{i=1}}^m \|x_i - {other}\|^2"
    reading = read(claim, [r"x_i, y_i \in \mathbb{R}^n", r"m \ge 1"])
    found = deciding.decide(reading, solver, Deadline(PATIENT))
    assert (found.status, found.method == "kernel") == ("proved" if holds else "refuted", holds)


def test_a_search_that_fails_is_not_repeated_but_one_that_had_no_time_is():
    true, false = (read(rf"\|x\|^2 {sign} 0", X).claim for sign in (r"\ge", ">"))
    with Solver() as solver:
        assert not prove_claim(true, solver, Deadline(PATIENT), QUICK, Deadline(0))
        assert prove_claim(true, solver, Deadline(PATIENT), QUICK, Deadline(PATIENT))
        assert not prove_claim(false, solver, Deadline(PATIENT), QUICK, Deadline(PATIENT))
        assert list(solver.fruitless.values()) == [inf] * len(QUICK)


@pytest.mark.parametrize(
    ("given", "left"),
    [
        ([A, r"w_t \in \mathbb{R}^n", r"w_{t+1} = w_t - A^\top A w_t"], 1),  # n >= 1
        (["a = b + 1", "b = 2 c"], 0),
        ([r"a = \log(-b^2)"], 1),
        (["a = a + 1"], 1),
        (["a = b + 1", "b = a"], 2),
        (["a = b^2", "a < 0"], 2),
        (["a_t = a_t + 1"], 1),
        (["a_{i + j} = i"], 1),
    ],
)
def test_only_a_definition_is_taken_to_have_a_solution(given, left):
    hypotheses = read("1 = 1", given).claim.hypotheses
    assert len(without_definitions(hypotheses)) == left


def test_a_recurrence_without_a_start_may_have_no_solution():
    a, t = symbol("a", Vector), symbol("t", Int)
    step = a(t + 1) == a(t) ** 2 + 1
    assert without_definitions([ForAll(t, step).term])
    assert not without_definitions([ForAll(t >= 0, step).term])


def test_searches_share_a_pool_unless_one_leaves_it_at_work(monkeypatch):
    with Solver() as solver:
        with solver.searching() as first, solver.searching() as second:
            assert first is second and first.submit("(check-sat)").result().verdict == "sat"
            monkeypatch.setattr(SolverPool, "submit", lambda self, script: Future())
            first.submit("(check-sat)")
        with solver.searching() as third:
            assert third is not first


@pytest.mark.slow
def test_sequences_are_tried_as_constants_but_no_contradiction_is_met(solver):
    weights = [r"w_{t+1,i} = w_{t,i} e^{-l_{t,i}}", r"W_t = \sum_{i=1}^n w_{t,i}", "w_{t,i} > 0"]
    given = [*weights, "p_{t,i} = w_{t,i} / W_t", r"0 \le l_{t,i} \le 1"]
    assert can_hold(read("1 = 1", given), solver, Deadline(PATIENT))
    assert not can_hold(read("1 = 1", ["a_{t+1} > a_t", "a_2 < a_1"]), solver, Deadline(PATIENT))


@pytest.mark.parametrize(("factor", "holds"), [(2, True), (1, False)])
def test_with_the_laws_a_quick_attempt_also_asks_for_nonlinear_arithmetic(solver, factor, holds):
    reading = read(rf"a^2 \le {factor} b + c^2", [r"a^2 \le b + c a"])
    found = quick_proof(reading, solver, Deadline(PATIENT), Deadline(PATIENT), with_laws=True)
    assert (found and found.method) == ("kernel" if holds else None)


def test_a_search_that_breaks_down_is_no_proof_and_no_crash(is_proved, monkeypatch):
    def broken(*_):
        raise KernelError("a sort is wrong")

    assert is_proved(r"a^2 \ge 0", [])
    monkeypatch.setattr(deciding, "prove_claim", broken)
    assert not is_proved(r"a^2 \ge 0", [])
