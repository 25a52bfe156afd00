"""Claims in LaTeX: each kind of proof and of witness, and that nothing false is proved."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.prove.automatic import combining
from proofcheck.tools.prove.automatic.proving import BRIEF, prove_claim
from proofcheck.tools.prove.latex.deciding import Contradiction, Undefined, decide
from proofcheck.tools.reading.latex.claims import read
from proofcheck.tools.reading.latex.names import Name
from proofcheck.tools.reading.latex.printing import text

PATIENT = 600  # seconds, so that a busy machine changes no verdict

X = r"x, y, z \in \mathbb{R}^n"
A = r"A, B \in \mathbb{R}^{n \times n}"
P = r"p \in \mathbb{R}^n", "p_i > 0", r"\sum_{i=1}^n p_i = 1"
Q = tuple(each.replace("p", "q") for each in P)
F = r"f : \mathbb{R}^n \to \mathbb{R}"
SMOOTH = F, r"f \text{ is } L\text{-smooth}", "L > 0"
STEPS = r"x_t, g_t, u \in \mathbb{R}^n", r"\eta > 0", r"x_{t+1} = x_t - \eta g_t"
REGRET = r"\sum_{t=1}^T \langle g_t, x_t - u \rangle \le \frac{\|x_1 - u\|^2}{2\eta} + "


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture
def verdict(solver):
    return lambda claim, *given, **options: decide(
        read(claim, given), solver, Deadline(PATIENT), **options
    )


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\|x + y\|^2 + \|x - y\|^2 = 2\|x\|^2 + 2\|y\|^2", [X]),
        (r"\|x + y\|^2 \le (1 + c)\|x\|^2 + (1 + 1/c)\|y\|^2", [X, "c > 0"]),
        (r"\|x - z\| \le \|x - y\| + \|y - z\|", [X]),
        (r"\|x\|_2 \le \|x\|_1", [X]),
        (r"\langle \operatorname{sign}(x), x \rangle = \|x\|_1", [X]),
        (r"\sum_{i=1}^n p_i^2 \ge \frac1n", P),
        (r"a_T \le a_0 + \sum_{t=0}^{T-1} b_t", [r"a_{t+1} \le a_t + b_t"]),
        (r"\sum_{t=1}^T t = \frac{T(T+1)}{2}", []),
        (r"a_T \le q^T a_0", [r"0 \le q \le 1", r"a_{t+1} \le q a_t"]),
        (r"\left(\prod_{i=1}^n x_i\right)^{1/n} \le \frac1n \sum_{i=1}^n x_i", [X, "x_i > 0"]),
        (r"\sum_{i=1}^n p_i x_i \le \max_{i \in [n]} x_i", [X, *P]),
        (r"\|\operatorname{softmax}(x)\|_2 \le 1", [X]),
        (r"\operatorname{tr}(AB) = \operatorname{tr}(BA)", [A]),
        (r"x^\top A^\top A x \ge 0", [A, X]),
        (r"f(x - \frac1L \nabla f(x)) \le f(x)", [X, *SMOOTH]),
        slow(REGRET + r"\frac{\eta}{2} \sum_{t=1}^T \|g_t\|^2", STEPS),
        slow(r"\sum_{t=1}^T \frac{1}{t^2} \le 2", []),
        slow(r"\sum_{t=0}^{T-1} q^t r_t \le \frac{R}{1-q}", [r"0 \le q < 1", r"0 \le r_t \le R"]),
        slow(r"\|p - q\|_1^2 \le 2 \sum_{i=1}^n p_i \log\frac{p_i}{q_i}", [*P, *Q]),
        slow(r"\|Ax + y\| \le \|A\|_F \|x\| + \|y\|", [A, X]),
        slow(r"\prod_{k=2}^K (1 - 1/k) = \frac1K", [r"K \ge 2"]),
        slow(
            r"\sum_{t=1}^T (f_t(x) - f_t(y)) \le \sum_{t=1}^T \langle \nabla f_t(x), x - y \rangle",
            [X, F.replace("f", "f_t"), r"f_t \text{ is convex}"],
        ),
        slow(r"\|AB\|_F \le \|A\|_F \|B\|_F", [A]),
        slow(r"2 x^\top A y \le x^\top A x + y^\top A y", [A, X, r"A \succeq 0"]),
        slow(
            r"1 - \operatorname{softmax}(x)_k \le (n - 1) e^{-g}",
            [X, r"k \in [n]", r"x_j \le x_k - g \text{ for all } j \ne k"],
        ),
        slow(
            r"f\left(\frac1T \sum_{t=1}^T x_t\right) \le \frac1T \sum_{t=1}^T f(x_t)",
            [F, r"x_t \in \mathbb{R}^n", r"f \text{ is convex}"],
        ),
        slow(
            r"\frac{\mu}{2} \|x - y\|^2 \le f(x) - f(y)",
            [
                X,
                F,
                r"f \text{ is } \mu\text{-strongly convex}",
                r"\mu > 0",
                r"y \text{ minimises } f",
            ],
        ),
    ],
)
def test_each_kind_is_proved_in_the_kernel(verdict, claim, given):
    found = verdict(claim, *given)
    assert (found.status, found.method) == ("proved", "kernel"), found.explanation


@pytest.mark.parametrize(
    ("claim", "given", "values"),
    [
        (r"\|x\|_1 \le 3\|x\|_\infty", [X], {"n": "4"}),
        (r"\sum_{t=0}^{T} q^t = \frac{1 - q^T}{1 - q}", ["0 < q < 1", r"T \ge 1"], {"T": "1"}),
        (r"\operatorname{tr}(A A) = \|A\|_F^2", [A], {"n": "2"}),
        (r"\sum_{i=1}^n p_i x_i^2 \le \left(\sum_{i=1}^n p_i x_i\right)^2", [X, *P], {"n": "2"}),
        slow(REGRET + r"\frac{\eta}{4} \sum_{t=1}^T \|g_t\|^2", STEPS, {"T": "1"}),
        slow(r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle", [X, *SMOOTH], {"n": "1"}),
    ],
)
def test_each_kind_is_refuted_at_the_least_size(verdict, claim, given, values):
    found = verdict(claim, *given)
    assert found.status == "refuted" and values.items() <= found.witness.items()


def test_a_sequence_is_shown_from_its_first_index(verdict):
    found = verdict(r"a_2 \le a_1", "a_1 = 3", "a_{t+1} = a_t + 1")
    assert found.witness["a"].startswith("(3, 4") and found.witness["a"].endswith("from index 1")


def test_a_sequence_and_a_number_of_one_letter_are_both_shown(verdict):
    found = verdict(r"\eta_t \ge \eta", r"\eta > 0", r"\eta_t = \eta / t")
    assert {"η", "η_t"} <= found.witness.keys()


def test_a_proof_by_calculus_says_so(verdict):
    found = verdict(r"\sum_{i=1}^n \log(1 + x_i) \ge \sum_{i=1}^n (x_i - x_i^2/2)", X, r"x_i \ge 0")
    assert (found.status, found.method) == ("proved", "arb")
    assert "outside the kernel" in found.explanation


def test_a_scalar_claim_may_have_a_sine(verdict):
    assert verdict(r"\sin\theta \le \theta", r"\theta \ge 0").status == "proved"
    assert verdict(r"\sin\theta \le \theta/2", r"\theta \ge 0").status == "refuted"


def test_a_proof_lists_only_the_hypotheses_that_it_uses(verdict):
    others = [rf"w_{{{k}}} \ge {k}" for k in range(30)]
    found = verdict(r"\|x\|^2 \le R^2", X, r"\|x\| \le R", r"\|y\| \le 1", *others)
    assert [text(each.formula) for each in found.used] == ["‖x‖_2 ≤ R"]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\|x\| \le -3", [X, r"\|x\| \le R", "R < -3"]),
        (r"\sum_{i=1}^n x_i \ge 0", [X, "x_i > 0", r"\sum_{i=1}^n x_i = 0"]),
        (r"\alpha \ge 2", [r"\alpha > 2", r"\alpha < 1"]),
    ],
)
def test_nothing_is_proved_from_a_contradiction(verdict, claim, given):
    with pytest.raises(Contradiction):
        verdict(claim, *given, is_strict=True)


def test_a_witness_meets_hypotheses_that_share_only_a_size(verdict):
    found = verdict(r"\|x\|_1 \le \|x\|_2", X, r"|y_i| \le 1", r"\sum_{i=1}^n y_i = 3")
    assert found.status == "refuted" and int(found.witness["n"]) >= 3


@pytest.mark.slow
def test_a_claim_that_is_true_only_at_the_sizes_that_are_left_is_not_refuted(verdict):
    found = verdict(r"\|x\|_1 \le \|x\|_2", X, r"y_i \ge 1", r"\sum_{i=1}^n y_i = 1")
    assert found.status != "refuted"


def test_a_part_without_a_value_is_bad_input(verdict):
    with pytest.raises(Undefined, match="undefined at n = 1"):
        verdict(r"\sum_{i=1}^n \log x_i \le \sum_{i=1}^n x_i", X)


def test_two_readings_that_differ_get_a_question(verdict):
    found = verdict(r"\sum_{t=1}^T t \ge 1", r"T \in \mathbb{N}")
    assert found.status == "undecided" and "does \\mathbb{N} hold 0?" in found.explanation


def test_an_index_that_is_given_is_not_quantified_beside_another():
    given = X, r"k \in [n]", r"x_j < x_k \text{ for all } j \ne k"
    assert any(
        Name("k") in each.free and each.op == "forall" for each in read("x_k > 0", given).hypotheses
    )


def test_a_witness_keeps_to_the_signs_that_are_asked_for(verdict):
    claim = r"c \|x\|^2 \ge c \|x\|"
    found = verdict(claim, X, positive=[Name("c")])
    assert found.status == "refuted" and Fraction(found.witness["c"]) > 0
    assert verdict(r"c \|x\| \ge 0", X, positive=[Name("c")]).status == "undecided"


def test_no_time_gives_no_verdict(solver):
    found = decide(read(r"\|x\| \ge 0", [X]), solver, Deadline(0))
    assert (found.status, found.stop) == ("undecided", "time")


TERMS = {
    r"\|x\|^2": lambda x, y: (x * x).sum(1),
    r"\|y\|^2": lambda x, y: (y * y).sum(1),
    r"\langle x, y \rangle": lambda x, y: (x * y).sum(1),
    r"\|x - y\|^2": lambda x, y: ((x - y) ** 2).sum(1),
    r"\|x\| \|y\|": lambda x, y: np.sqrt((x * x).sum(1) * (y * y).sum(1)),
    r"\|x\|_1^2": lambda x, y: abs(x).sum(1) ** 2,
    r"\|x\|_\infty^2": lambda x, y: abs(x).max(1) ** 2,
}


def random_claims(seed, count):
    """Each with whether numpy finds a counterexample."""
    random, draw = Random(seed), np.random.default_rng(seed)
    points = [draw.integers(-3, 4, (2, 400, n)) for n in (1, 2, 6)]
    for _ in range(count):
        low, *high = [(random.randint(1, 3), e) for e in random.sample(sorted(TERMS), 3)]
        gaps = [
            sum(c * TERMS[e](*at) for c, e in high) - low[0] * TERMS[low[1]](*at) for at in points
        ]
        claim = rf"{low[0]} {low[1]} \le " + " + ".join(f"{c} {e}" for c, e in high)
        yield read(claim, [X]).claim, min(each.min() for each in gaps) < -1e-9


def is_proved(claim, solver):
    return prove_claim(claim, solver, Deadline(PATIENT), BRIEF, Deadline(PATIENT)) is not None


@pytest.mark.slow
def test_no_claim_with_a_counterexample_is_proved(solver):
    found = {(is_false, is_proved(claim, solver)) for claim, is_false in random_claims(1, 24)}
    assert (True, True) not in found and {(True, False), (False, True)} <= found


def test_a_linear_program_that_lies_proves_nothing(solver, monkeypatch):
    monkeypatch.setattr(combining._Program, "solve", lambda self, new, *_: (new, {}))
    false = [claim for claim, is_false in random_claims(2, 10) if is_false]
    assert false and not any(is_proved(each, solver) for each in false)
