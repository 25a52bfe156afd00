"""A step in a paper's notation is proved, and its false twin is not."""

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit.context.scopes import Scopes
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.judging import judge
from proofcheck.tools.prove.formal import Solver

TWINS = [
    (r"Let $g(A) = A + A^\dagger$.", r"g(A) - A = A^\dagger", r"g(B) - B = g(C) - C"),
    (
        r"Let $g(x) = x + \frac{\partial L}{\partial x}$.",
        r"g(x) - x = \frac{\partial L}{\partial x}",
        r"g(u) - u = g(v) - v",
    ),
    ("", r"(w + u) \cdot x = w \cdot x + u \cdot x", r"(w \cdot x)^2 = (w \cdot w) (x \cdot x)"),
    ("", r"\|x_{S_1} + y\| \le \|x_{S_1}\| + \|y\|", r"\|x_{S_1} + y\| \le \|x_{S_2}\| + \|y\|"),
    ("", r"\sum_{j=1}^m 2 x_{S_j} = 2 \sum_{j=1}^m x_{S_j}", r"\sum_{j=1}^m x_{S_j} = m x_{S_j}"),
    ("", r"H(X | Y) + H(X | Y) = 2 H(X | Y)", r"H(X | Y) + H(X, Y) = 2 H(X | Y)"),
    ("", r"\ell((x, y), w)^2 \ge 0", r"\ell((x, y), w) = \ell(x, (y, w))"),
    ("", r"\nabla_x f(x) = \nabla f(x)", r"\nabla_x f(2x) = \nabla f(2x)"),
    ("", r"\nabla_x f(x + h) = \nabla f(x + h)", r"\nabla_w f_w(w) = \nabla f_w(w)"),
    (
        "",
        r"\sum_{i=1}^n (\partial_i f(x))^2 = \|\nabla f(x)\|^2",
        r"\frac{\partial f_i}{\partial x} = \frac{\partial f}{\partial x_i}",
    ),
    ("", r"\mu (x - y)^2 = \mu x^2 - 2 \mu x y + \mu y^2", r"\mu (x - y)^2 \ge 0"),
    ("", r"\|x^0 - y\| \le \|x^0\| + \|y\|", r"f(x^0) = f(1)"),
    ("", r"w_i^{t+1} - w_i^t \le |w_i^{t+1} - w_i^t|", r"w_i^{t+1} = w_i w_i^t"),
    (
        "",
        r"(z_n - z_{n-1}) + \dots + (z_1 - z_0) = z_n - z_0",
        r"(z_n - z_{n-1}) + \dots + (z_1 - z_0) = z_n - z_1",
    ),
    (
        r"Let $D(a) = \sum_{i=1}^n a_i$.",
        r"D(a) = \sum_{i=1}^n a_i",
        r"D(2a) = \sum_{i=1}^n a_i",
    ),
    (r"Let $G(w) = w + h_w(z)$.", r"G(w) - w = h_w(z)", r"G(u) - u = G(v) - v"),
    (
        r"Let $A \in \mathbb{R}^{m \times n}$ and $x \in \mathbb{R}^n$.",
        r"\|A x - b\|^2 = \|A x\|^2 - 2 b^\top A x + \|b\|^2",
        r"\|A x - b\|^2 = \|A x\|^2 + \|b\|^2",
    ),
]


@pytest.fixture(scope="module")
def verdict(tmp_path_factory):
    def verdict(words, formula):
        file = tmp_path_factory.mktemp("paper") / "main.tex"
        proof = rf"\begin{{proof}}{words} Then \[ {formula} \]\end{{proof}}"
        file.write_text(rf"\begin{{document}}{proof}\end{{document}}")
        document = read_document(file)
        found = judge(Scopes(document), document.steps[-1], (), solver, Deadline(60))
        return found.finding.status

    with Solver() as solver:
        yield verdict


@pytest.mark.slow
@pytest.mark.parametrize(("words", "true", "false"), TWINS)
def test_only_the_true_twin_is_proved(verdict, words, true, false):
    assert verdict(words, true) == "proved"
    assert verdict(words, false) not in ("proved", "refuted")
