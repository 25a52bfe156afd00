"""Notation that papers use, and how a step that has it is read."""

import pytest

from proofcheck.tools.audit.document import read_document
from proofcheck.tools.reading.latex.printing import text
from proofcheck.tools.reading.latex.tokens import Unread


@pytest.fixture
def reading(tmp_path, problem_of):
    def reading(formula):
        file = tmp_path / "main.tex"
        file.write_text(rf"\begin{{document}}Then \[ {formula} \]\end{{document}}")
        document = read_document(file)
        return problem_of(document, document.steps[-1]).posed(False).reading

    return reading


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"\mathbf{AB}^\top \mathbf{x} = \mathbf{A(x - y)}", "𝐀 𝐁ᵀ 𝐱 = 𝐀 (𝐱 - 𝐲)"),
        (r"\mathbf{Wp}_0 = \mathbf{p}_1", "𝐖 𝐩_0 = 𝐩_1"),
        (r"X^T (y - X\beta) = 0", "Xᵀ (y - X β) = 0"),
        (r"log(a) \le \lambda_{max}", "log(a) ≤ λ_max"),
        (r"f(x; w) \le f({x, v})", "f(x, w) ≤ f(x, v)"),
        (r"\underset{i \in [n]}{\max} a_i \ge 0", "max_{i=1..n} (a_i) ≥ 0"),
        (r"\sum_i a_i \le \sum_j a_j", "Σ_{i=1..end_i} (a_i) ≤ Σ_{j=1..end_j} (a_j)"),
        (r"\sum_i a_i \le \sum_{i=1}^n b_i", "Σ_{i=1..n} (a_i) ≤ Σ_{i=1..n} (b_i)"),
        (r"\sum_{j \ne i} a_j \le a_i", "Σ_{j=1..end_j, j ≠ i} (a_j) ≤ a_i"),
        (r"\mathbf{dist}(u, v) \le \textsc{Cut}(u)", "dist(u, v) ≤ Cut(u)"),
        (r"\boldsymbol{\nabla} f(\textbf{x}) = 0", "∇f(𝐱) = 0"),
        (r"f_{i_t}(x) \le g{(x)}", "f_{i_t}(x) ≤ g(x)"),
        (r"\sum_{j=1}^K p_t^{(j)} \le 1", "Σ_{j=1..K} (p_t^[j]) ≤ 1"),
        (r"\mu(x - y)^2 \le D(1 - q)^k + A_k(u - v)", "μ (x - y)^2 ≤ D (1 - q)^k + A_k (u - v)"),
        (r"L(x + h) \le L(x) + \sigma(a + b)", "L(x + h) ≤ L(x) + σ(a + b)"),
        (r"f(x^T) \le \|x^0 - x^*\|", "f(x^[T]) ≤ ‖x^[0] - x*‖_2"),
        (r"(1 - \eta)^T \le c_{-1} c_{1 - \gamma}", "(1 - η)^T ≤ c_{-1} c_{1 - γ}"),
        (r"\min_{0 \le k \le K} a_k \le X_{(1)}", "min_{k=0..K} (a_k) ≤ X_{(1)}"),
        (r"\sigma_{\min}^2(A) \le \lambda_{\max}(A^T A)", "σ_min(A)^2 ≤ λ_max(Aᵀ A)"),
        (r"\|g_{1:t}\| \le (a \vee b)", "‖g_{1:t}‖_2 ≤ max(a, b)"),
        (r"\sum_{t=1}^T a_t + c \le \sum_t 1/t", "Σ_{t=1..T} (a_t) + c ≤ Σ_{t=1..T} (1/t)"),
        (r"\tilde\nabla f(x) = \nabla_i f(x)", "∇̃f(x) = ∇ₒf_i(x)"),
        (r"[1] + (2) \le 3", "(1) + (2) ≤ 3"),
        (r"\tilde{\hat R} \le \widehat{err}", "R̂̃ ≤ err̂"),
        (r"\frac1n \sum_{i=1}^n a_i - b_i \le 1", "(1/n) Σ_{i=1..n} (a_i - b_i) ≤ 1"),
        (r"R(f) \le f(x)", "R(f(·)) ≤ f(x)"),
        (r"\log{n} x \le \log 1/\delta", "log(n) x ≤ log(1/δ)"),
        (r"A^T A \le c I", "c I_d - Aᵀ A is positive semidefinite"),
        (r"\forall h, |a(h) - b| \le 1", "|a(h) - b| ≤ 1"),
        (r"a \le \max_{i \in [n]} \quad b_i", "a ≤ max_{i=1..n} (b_i)"),
        (r"a = b = \] \[ = c", "b = c"),
        (r"\|x\| \ge x_{i_t}", "‖x‖_2 ≥ x_{i_t}"),
        (r"y_t (w_t \cdot x_t) \le 0", "y_t ⟨w_t, x_t⟩ ≤ 0"),
        (r"r^{k+1} \le \rho^k r^k", "r^[k+1] ≤ ρ^k r^[k]"),
        (r"\left|\left| x_+ \right|\right| \le f^{\inf}", "‖x_plus‖_2 ≤ f^{inf}"),
        (r"\nabla^T f(x) y \le d^2(x, y)", "∇f(x)ᵀ y ≤ d(x, y)^2"),
        (r"\sum_{t=t_0+1}^{T_1} a_t \le 1", "Σ_{t=t_0+1..T_1} (a_t) ≤ 1"),
        (r"\sum_{i=1}^n \sum_{j \ne i} a_j = 1", "Σ_{i=1..n} (Σ_{j=1..n, j ≠ i} (a_j)) = 1"),
        (r"\Pi_{\mathcal{K}}(x) = \Pi_K(x)", "Π_𝓚(x) = Π_K(x)"),
        (r"x'Ax + (x - y)'Ay \le y'y + f'(t)", "xᵀ A x + (x - y)ᵀ A y ≤ yᵀ y + f'(t)"),
        (r"x'x \le y", "x' x ≤ y"),
        (r"(f - g)(x) \le 2 (f \circ g)(x)", "f(x) - g(x) ≤ 2 f(g(x))"),
        (r"(A x)(i) \le (f + g)(a + b)", "(A x)_i ≤ (f + g) (a + b)"),
        (r"H(X, Y) \le H(X) + (a - b)^+", "H(X, Y) ≤ H(X) + relu(a - b)"),
        (r"\sqrt{\log 2m} \le \log 1/p_i", "sqrt(log(2 m)) ≤ log(1/p_i)"),
        (r"a \le [\max_{i \in [n]} b_i] \quad (c > 0)", "a ≤ max_{i=1..n} (b_i)"),
        (r"\nabla_x f(x, y) = \nabla_{\mathbf{x}} f(x, y)", "∇xf(x, y) = ∇𝐱f(x, y)"),
        (r"m^k(x) \le 1", "m^{k}(x) ≤ 1"),
        (r"\|x_{S_0}\| \le \|x_{\bar S}\|", "‖x_{S_0}‖_2 ≤ ‖x_{S̄}‖_2"),
        (r"f_{\theta'}(x) \le R^{\mathrm{full}}_n", "f_{θ'}(x) ≤ R_{n}^{full}"),
        (r"\ell((x, y), w) \le \ell(x, (y, w))", "ℓ((x, y), w) ≤ ℓ(x, (y, w))"),
        (r"H(X | Y) \le H(X, Y) + D(p || q)", "H(X | Y) ≤ H(X, Y) + D(p || q)"),
        (r"R(\phi \circ F) \le R(F)", "R(ϕ ∘ F) ≤ R(F)"),
        (r"w^{*\top} x \le \|A^\dagger x\|", "(w*)ᵀ x ≤ ‖A† x‖_2"),
        (r"w_i^{t+1} \le \lambda_i^t w_i^t", "w_i^[t+1] ≤ λ_i^t w_i^[t]"),
        (r"\nabla_x f(x + h) = \nabla_w f_w(x)", "∇f(x + h) = ∇wf_w(x)"),
        (r"\partial_i f(x) \le \frac{\partial f(x)}{\partial x_j}", "∇f(x)_i ≤ ∇f(x)_j"),
        (r"\frac{\partial L}{\partial w} = 0", "∂L/∂w = 0"),
        (r"\nabla_t^\top x \le \|\nabla f_t\|", "∇_tᵀ x ≤ ‖∇f_t‖_2"),
        (r"\sum a_i \le 1", "Σ_{i=1..end_i} (a_i) ≤ 1"),
        (r"\text{test error} \le \phi_{\text{relu}}(x)", "test·error ≤ ϕ_relu(x)"),
        (r"\|x\|^2 \ge x[1]^2 + x(i+1)^2", "‖x‖_2^2 ≥ x_1^2 + x_{i+1}^2"),
        (r"(A x)_i \le 1", "(A x)_i ≤ 1"),
        (r"\|2 x \odot y \odot z\| \le 1", "‖(((2 x) ⊙ y) ⊙ z)‖_2 ≤ 1"),
        (r"\prod_{i=1}^n (1 - a_i) b \le 1", "(Π_{i=1..n} (1 - a_i)) b ≤ 1"),
        (r"x_t \le x_{t-2}", "x_t ≤ x_{t-2}"),
        (r"a \le b \text{ (triangle inequality)}", "a ≤ b"),
        (r"\begin{aligned} a &\le b \\ \text{(by convexity)} &\le c \end{aligned}", "b ≤ c"),
        (r"(z_n - z_{n-1}) + \dots + (z_1 - z_0) = 0", "Σ_{i'=1..n} (z_{i'} - z_{i'-1}) = 0"),
        (
            r"\sum_{i=1}^n \prod_{i < k \le n} a_k \le 1",
            "Σ_{i=1..n} (Π_{k=i+1..n} (a_k)) ≤ 1",
        ),
    ],
)
def test_it_is_read_as_it_is_meant(reading, written, read):
    assert text(reading(written).conclusion) == read


@pytest.mark.parametrize(
    "written",
    [
        r"\sum_i i a_i \ge 0",
        r"\sum_i (a_{i+1} - a_i) \ge 0",
        r"A x \odot y = \|x\| y",
        r"\prod_{i=1}^n a_i b \le 1",
        r"\sum a_{ij} \le 1",
        r"a \le b \text{ strong convexity}",
        r"(A^T A + I)^+ x = y",
        r"a \le \ln 2/\eta",
        r"|f(u)| \le \|f\|",
        r"x = \text{higher order terms}",
        r"\nabla_x f g = 0",
        r"\frac{\partial}{\partial x} f(x) g(x) = 0",
        r"a_n + \dots + b_1 = 0",
    ],
)
def test_what_has_two_meanings_is_not_read(reading, written):
    with pytest.raises(Unread):
        reading(written)


def test_bold_capitals_are_matrices(reading):
    kinds = reading(r"\mathbf{A} \mathbf{B} \mathbf{x} = \mathbf{B} \mathbf{A} \mathbf{x}").types
    assert [len(kinds[e].axes) for e in kinds if e.font] == [2, 2, 1]
