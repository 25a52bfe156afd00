"""Steps inside long proofs, among definitions and unstated signs. Each has a false twin."""

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.prove.automatic.flat import FLAT
from proofcheck.tools.prove.latex.constants import hold_at_constants
from proofcheck.tools.prove.latex.deciding import quick_proof
from proofcheck.tools.reading.latex.claims import read

PATIENT = 600  # seconds, so that a busy machine changes no verdict

X = r"x, y, z \in \mathbb{R}^n", r"n \ge 1"
U = *X, r"u_t \in \mathbb{R}^n", r"T \ge 1"
F = r"f : \mathbb{R}^n \to \mathbb{R}"
WEIGHTS = r"w_{t+1,i} = w_{t,i} e^{-l_{t,i}}", r"W_t = \sum_{i=1}^N w_{t,i}", r"t \ge 1"

STEPS = {
    "the sign of an inverse": (r"c @ 0", ">", "<", [r"1/c > 0"]),
    "a sign and no zero": (
        r"c @ 0",
        ">",
        "<",
        [r"\forall t \ge 1: a_t = 1/(c t)", r"c \ge 0", "a_1 > 0"],
    ),
    "a divisor of no sign": (
        r"y^\top A y = @ \frac{1}{W} \langle x, y \rangle^2",
        "",
        "-",
        [*X, r"A \in \mathbb{R}^{n \times n}", r"A = \frac{1}{W} x x^\top", r"W \ne 0"],
    ),
    "a defined divisor": (
        r"\sum_{i=1}^N w_{t,i} a_i = @ \sum_{i=1}^N p_{t,i} a_i",
        "W_t",
        "",
        [*WEIGHTS, r"p_{t,i} = w_{t,i} / W_t", r"N \ge 1"],
    ),
    "a weight with two signs": (
        r"(c - @) (a + b + d - p - q) \le 0",
        "1",
        "2",
        [r"a + b + d \le p + q", r"c \ge 1"],
    ),
    "positive weights": (
        r"W_{T+1} @ w_{T+1,j}",
        r"\ge",
        r"\le",
        [*WEIGHTS[:2], "w_{1,i} = 1", r"T \ge 1", r"1 \le j \le N"],
    ),
    "a product of exponentials": (
        r"\prod_{i=1}^n e^{c (b_i - a_i)^2} = \exp(c \sum_{i=1}^n (a_i @ b_i)^2)",
        "-",
        "+",
        [r"n \ge 1"],
    ),
    "a factor of each factor": (
        r"\prod_{i=1}^n (c a_i b_i) = c^{@} (\prod_{i=1}^n a_i) (\prod_{i=1}^n b_i)",
        "n",
        "1",
        [r"n \ge 1"],
    ),
    "a sum of roots": (
        r"\sum_{t=1}^T \sqrt{\frac{2 c}{t}} \le @ \sqrt{2 c T}",
        "2",
        "",
        [r"T \ge 1", "c > 0"],
    ),
    "a ball is convex": (
        r"\|s x + (1 - s) y - z\| \le s \|x - z\| + (1 - s) \|y @ z\|",
        "-",
        "+",
        [*X, r"0 \le s \le 1"],
    ),
    "the length of a path": (
        r"\|u_T - u_0\| \le \sum_{t=@}^{T-1} \|u_{t+1} - u_t\|",
        "0",
        "1",
        U,
    ),
    "a mean less a point": (
        r"\|\frac{1}{T} \sum_{t=1}^T u_t - x\| \le \frac{1}{T} \sum_{t=1}^T \|u_t @ x\|",
        "-",
        "+",
        U,
    ),
    "the mean is nearest": (
        r"\sum_{t=1}^T \|u_t - y\|^2 @ \sum_{t=1}^T \|u_t - x\|^2",
        r"\le",
        r"\ge",
        [*U, r"y = \frac{1}{T} \sum_{t=1}^T u_t"],
    ),
    "a gradient at one point": (
        r"\nabla f(x + s \cdot (@)) = \nabla f((1 - s) x + s y)",
        "y - x",
        "x - y",
        [*X, F, r"f \text{ is differentiable}"],
    ),
    "a likelihood": (
        r"\prod_{i=1}^n p^{a_i} (1 - p)^{1 - a_i} = p^S (1 - p)^{@ - S}",
        "n",
        "1",
        [r"S = \sum_{i=1}^n a_i", "0 < p < 1", r"n \ge 1"],
    ),
    "no distance": (r"x = @", "y", "z", [*X, r"c \|x - y\|^2 \le 0", "c > 0"]),
    "step sizes that fall": (
        r"\sum_{t=2}^T (a_t - D) (\frac{1}{\eta_t} - \frac{1}{\eta_{t-1}}) @ 0",
        r"\le",
        r"\ge",
        [r"\eta_t = c / \sqrt{t}", "c > 0", r"a_t \le D", r"T \ge 1"],
    ),
    "summation by parts": (
        r"\sum_{t=1}^T c_t (\|u_t - x\|^2 - \|u_{t+1} - x\|^2)"
        r" \le c_1 \|u_1 - x\|^2 @ \sum_{t=2}^T (c_t - c_{t-1}) \|u_t - x\|^2",
        "+",
        "-",
        [*U, "c_t > 0"],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_proved_and_its_twin_is_not(solver, name):
    claim, true, false, given = STEPS[name]

    def is_proved(part):
        reading, time = read(claim.replace("@", part), given), Deadline(PATIENT)
        return bool(quick_proof(reading, solver, time, time, with_laws=True))

    assert is_proved(true)
    assert not is_proved(false)


@pytest.mark.parametrize("law", FLAT.values(), ids=lambda each: each.id)
def test_the_kernel_proves_each_property_of_a_constant_function(solver, law):
    assert solver.proves(law, Deadline(PATIENT))


@pytest.mark.parametrize(
    ("given", "holds"),
    [
        ([r"0 < c < 1", r"c d \ge 2", r"p = 1 + c^{1/d}", r"p > 1"], True),
        ([F, r"f \text{ is convex}", r"f \text{ is } L\text{-smooth}", "L > 0"], True),
        ([r"h : \mathbb{R} \to \mathbb{R}", r"\forall s: 0 < h(h(s)) < c"], True),
        ([r"4 \exp(-m c^2 / 8) = d", "0 < d < 1", "c > 0", r"m \ge 1"], True),
        ([r"4 \exp(-m c^2 / 8) = d", "d < 0"], False),
        (["c^2 + 1 = d", "d < 1"], False),
        (["c d = 1", "d = 0"], False),
        (["d / c = 1", "d = 0"], False),
        (["1 - c = d", "c > 1", "d > 0"], False),
        ([F, r"f \text{ is } L\text{-smooth}", "L < 0"], False),
        ([F, r"f \text{ is } \mu\text{-strongly convex}", r"\mu > 0"], False),
        ([*X, F, r"f \text{ is convex}", r"f(x) < f(x)"], False),
        ([r"\forall t \ge 1: a_t \ge t", r"\forall t \ge 1: a_t \le 8"], False),
        ([r"c = 1 / (d - d)"], False),
        ([r"\log(c) = \log(c)", "c < 0"], False),
        ([r"k \in \mathbb{Z}", "2 k = 1"], False),
    ],
)
def test_only_hypotheses_that_can_hold_do_so_at_constants(solver, given, holds):
    hypotheses = read("1 = 1", given).claim.hypotheses
    assert hold_at_constants(hypotheses, solver, Deadline(PATIENT)) == holds
