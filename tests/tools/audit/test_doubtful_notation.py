"""Notation that looks like something the reader knows, and means something else."""

import pytest

from proofcheck.tools.audit.document import read_document
from proofcheck.tools.reading.latex.printing import text
from proofcheck.tools.reading.latex.tokens import Unread

TRANSPOSING = r"Recall that \[ p'Ap + q'q + z'Bz \ge 0. \]"
OF_VECTOR = r"Let $f : \mathbb{R}^n \to \mathbb{R}$ and $x \in \mathbb{R}^n$."


@pytest.fixture
def read(tmp_path, problem_of):
    def read(words, formula):
        file = tmp_path / "main.tex"
        file.write_text(rf"\begin{{document}}{words} Then \[ {formula} \]\end{{document}}")
        document = read_document(file)
        return text(problem_of(document, document.steps[-1]).posed(False).reading.conclusion)

    return read


@pytest.mark.parametrize(
    ("words", "formula", "meant"),
    [
        ("", r"Q'(s, a) \le Q(s, a)", "Q'(s, a) ≤ Q(s, a)"),
        (OF_VECTOR, r"f'(x) \le f(x)", "f'(x) ≤ f(x)"),
        (OF_VECTOR, r"\langle f'(x), x \rangle \le f(x)", "⟨∇f(x), x⟩ ≤ f(x)"),
        ("", r"\nabla_w L(w') = \nabla L(w')", "∇wL(w') = ∇L(w')"),
        ("", r"\nabla_x f(x^2) = g", "∇xf(x^2) = g"),
        ("", r"\nabla_x f(x^*) = \nabla_x f(\bar x)", "∇f(x*) = ∇f(x̄)"),
        ("", r"f(x^1) \le f(x)", "f(x^[1]) ≤ f(x)"),
        (r"Let $\beta(t) = w(t)$.", r"\beta_r(t + 1) \le 1", "β_r(t + 1) ≤ 1"),
        (TRANSPOSING, r"V'(0) \le f_i'(a + b)", "V'(0) ≤ f'_i(a + b)"),
        (TRANSPOSING, r"u'(v - w) \le 1", "uᵀ (v - w) ≤ 1"),
        ("", r"3 = 1 + 1 \] \[ + 1 = 3", "1 + 1 + 1 = 3"),
        ("", r"3 = 1 + 1 + \] \[ 1 = 3", "1 + 1 + 1 = 3"),
    ],
)
def test_it_is_read_as_it_is_meant(read, words, formula, meant):
    assert read(words, formula) == meant


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("", r"\frac{\partial f}{\partial x}(0) = 0"),
        ("", r"\frac{\partial \sigma^2}{\partial x} \ge 0"),
        ("", r"\frac{\partial}{\partial x} e^{-x} > 0"),
        ("", r"\frac{\partial}{\partial x} x \log x \le 1"),
        ("", r"\frac{\partial}{\partial x} f(x) \cdot g(x) \le 1"),
        ("", r"\frac{\partial L}{\partial \vec y} = \frac{\partial L}{\partial y}"),
        ("", r"\partial_t f(t)^2 \ge 0"),
        ("", r"\nabla_w w^2 \ge 0"),
        ("", r"\nabla \sigma^2 \ge 0"),
        ("", r"\nabla_i \log p = 0"),
        ("", r"\sum_{i=1}^3 2 i + 1 = 15"),
        ("", r"\prod_{i=1}^n p_i \cdot \frac{1}{\sigma} \le 1"),
        ("", r"\prod_{i=1}^n (1 + a_i) (1 + b) \le 1"),
        (TRANSPOSING, r"\eta' x = \eta x"),
        (TRANSPOSING, r"(t^2)' = t^2"),
        (TRANSPOSING + r" Let $C, C' \in \mathbb{R}$.", r"C' = C"),
    ],
)
def test_it_is_not_read(read, words, formula):
    with pytest.raises(Unread):
        read(words, formula)
