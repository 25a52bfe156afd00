"""Scripts that count or label, arguments that are no values, and the signs around a row."""

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit.context.scopes import Scopes
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.judging import judge
from proofcheck.tools.reading.latex.printing import text
from proofcheck.tools.reading.latex.tokens import Unread


@pytest.fixture
def paper(tmp_path):
    def paper(words, rows):
        proof = rf"\begin{{proof}}{words} Then \begin{{align}} {rows} \end{{align}}\end{{proof}}"
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{proof}\end{{document}}")
        return read_document(file)

    return paper


@pytest.fixture
def read(paper, problem_of):
    def read(words, rows):
        document, found = paper(words, rows), []
        for step in document.displays[-1].steps:
            problem = problem_of(document, step, has_unknowns=True)
            found.append(text(problem.posed(False).reading.conclusion))
        return "; ".join(found)

    return read


READINGS = [
    ("", r"Q^1(s, a) \le Q^2(s, a) + V^2(s)", "Q^{1}(s, a) ≤ Q^{2}(s, a) + V^{2}(s)"),
    ("", r"d^2(x, y) \le \sigma^2(x)", "d(x, y)^2 ≤ σ(x)^2"),
    ("", r"|f(x) - f'(x)| \le 1", "|f(x) - f'(x)| ≤ 1"),
    ("", r"f(y) \ge f(x) + f'(x) y", "f(y) ≥ f(x) + ∇f(x) y"),
    ("", r"\theta^{k+1} - \theta^k \le \lambda^k", "θ^[k+1] - θ^[k] ≤ λ^[k]"),
    (r"Let $\theta < 1$.", r"\theta^{k+1} \le \theta^k", "θ^(k + 1) ≤ θ^k"),
    ("", r"r_k \le \rho^k + \gamma^k", "r_k ≤ ρ^k + γ^k"),
    ("", r"w^e \le x^{ag}", "w^{e} ≤ x^{ag}"),
    ("", r"y \equiv x + 1/2", "y = x + 1/2"),
    ("", r"\mathbb{E}[(X - Y)^2] = \mathbb{E}[Y]^2", "E[(X - Y)^2] = (E[Y])^2"),
    ("", r"\mathbb{E}(X - a)^2 \le 1", "E[(X - a)^2] ≤ 1"),
    ("", r"{\rm E}[X] \le E\|y\|^2 + \mathbf{E}\|z\|", "E[X] ≤ E[‖y‖_2^2] + E[‖z‖_2]"),
    ("", r"E\|y\| \le E^2", "E ‖y‖_2 ≤ E^2"),
    ("The rule WMA errs.", r"WMA \le Reg_T + ABC", "WMA ≤ Reg_T + A B C"),
    ("", r"\sum_{t=1}^T p_t^T l_t \le \gamma^T c", "Σ_{t=1..T} (p_tᵀ l_t) ≤ γ^T c"),
    ("", r"\|x_i^k - x^k\| \le \|e^k\|", "‖x_i^[k] - x^[k]‖_2 ≤ ‖e^[k]‖_2"),
    ("", r"\sum_{t=1}^T f(x_t) - f(x^*) \le 1", "Σ_{t=1..T} (f(x_t) - f(x*)) ≤ 1"),
    ("", r"\langle \pi(\cdot | s), Q(s, \cdot) \rangle \le 1", "⟨π(·|s), Q(s,·)⟩ ≤ 1"),
    ("", r"\|x\|_{V_t^{-1}} \le \|A\|_{2,1}", "‖x‖_{V_t^{-1}} ≤ ‖A‖_{2,1}"),
    ("", r"\|x\| \ge \nabla f(x) (y - x)", "‖x‖_2 ≥ ⟨∇f(x), y - x⟩"),
    ("", r"\overline{\nabla} f(x) = \widehat{\nabla f}(x)", "∇̄f(x) = ∇̂f(x)"),
    ("", r"\log(n)^2 \le \log n / n + \log 2/\delta", "(log(n))^2 ≤ log(n)/n + log(2/δ)"),
    ("", r"a = b.c = 2.5 + \biggr| d \biggr|", "a = b c; b c = 2.5 + |d|"),
    ("", r"a \xlongequal{\text{Fact 1}} b \mathop{\le}^{(i)} c", "a = b; b ≤ c"),
    ("", r"a &\le b \text{, since } c \le d \\ &= h \quad \triangleright Young", "a ≤ b; b = h"),
    ("", r"\sum_i^n {a_i + b_i} \le \exp{-x}", "Σ_{i=1..n} (a_i + b_i) ≤ exp(-x)"),
    ("", r"\sum_{i=1}^n p_i - 1 \le 1/(2 c) |y|", "Σ_{i=1..n} (p_i) - 1 ≤ (1/(2 c)) |y|"),
    ("", r"|\nabla f(x)| \le |x| + |f(x)|", "‖∇f(x)‖_2 ≤ ‖x‖_2 + |f(x)|"),
    ("", r"p^T \nabla^2 f(y) p \le f(x)", "pᵀ ∇^2f(y) p ≤ f(x)"),
    ("", r"\|\nabla^2_{xy} g(x, y) v\| \le \|\mathbf{x^*}\|", "‖∇²xyg(x, y) v‖_2 ≤ ‖𝐱*‖_2"),
    ("", r"\mathbb{E} X \mathbb{E} Y \le \mathbb{E} X Y", "E[X] E[Y] ≤ E[X Y]"),
    ("", r"(I) + \text{(ii)} \le x^\natural", "(I) + (ii) ≤ x^{natural}"),
    ("", r"\sum_{t=1}^T x_{ijt} \le x_{init}", "Σ_{t=1..T} (x_{i,j,t}) ≤ x_init"),
    ("", r"a &= b. c \\ &- d \le h", "a = b c - d; b c - d ≤ h"),
    ("", r"a &= b && x = y \\ &{\overset{(i)}{\le}} c", "x = y; a = b; b ≤ c"),
    ("", r"a &= b \; (\text{Jensen}) \\ &\mkern20mu + c \quad \square", "a = b + c"),
    ("", r"p_i^t (l_i^t)^2 \le 1", "p_i^[t] (l_i^[t])^2 ≤ 1"),
    ("", r"X_1 + \dots + X_n - n \mu \le k!", "Σ_{i'=1..n} (X_{i'}) - n μ ≤ factorial(k)"),
    ("", r"\|\sum_{i=1}^n A_i x_i - b\| \le 1", "‖Σ_{i=1..n} (A_i x_i) - b‖_2 ≤ 1"),
    ("", r"{\rm Pr}(X > t) \le \sum_{a : D_a > 0} D_a", "Pr[X > t] ≤ Σ_{a:D_a>0} (D_a)"),
    ("", r"\min_x f(x) + g(x) \le f(x^*)", "min_x (f(x) + g(x)) ≤ f(x*)"),
    ("", r"\|\nabla_\theta \log p(x)\| \le 1", "‖∇θlogp(x)‖_2 ≤ 1"),
    ("", r"c^T x \le \lambda^T (A x - b)", "cᵀ x ≤ λᵀ (A x - b)"),
    ("", r"x^T y \le \|x^k\|", "xᵀ y ≤ ‖x^[k]‖_2"),
    ("", r"\hat\mu_i(t - 1) \le \max\{a; f(b; c)\}", "μ̂_i(t - 1) ≤ max(a, f(b, c))"),
    ("", r"\|A + E\|_F \le \|E\|_F", "‖A + E‖_F ≤ ‖E‖_F"),
    ("", r"b \le 2 \text{smoothness} \quad a.s.", "b ≤ 2 smoothness"),
    ("", r"\sum_{k=1}^{E} \|g_k\| \le \frac{1}{E} \|y\|", "Σ_{k=1..E} (‖g_k‖_2) ≤ (1/E) ‖y‖_2"),
    ("", r"\langle \mathbf{1}_A, x \rangle \le \mathbb{E}[y_{\rm E}]", "⟨1_{A}, x⟩ ≤ E[y_E]"),
    ("", r"f(x_t^m) \le \|\partial f(y)\|", "f(x_t^[m]) ≤ ‖∂f(y)‖_2"),
    ("", r"x_i^2 \le \|x - x^k\|", "x_i^2 ≤ ‖x - x^[k]‖_2"),
    ("", r"u_k (1 - a) \le 1", "u_k (1 - a) ≤ 1"),
]

TWINS = [
    (r"Let $c = \lambda(k)$.", r"c + \lambda \le |c| + \lambda", r"c = \lambda k"),
    (
        r"Let $\Delta_i = m - \mu_i$.",
        r"\sum_{t=1}^T \Delta_{I_t} = T m - \sum_{t=1}^T \mu_{I_t}",
        r"\sum_{t=1}^T \Delta_{I_t} = T m - T \mu_{I_1}",
    ),
    (
        r"Let $d_h = v_h - w_h$.",
        r"\sum_{h=1}^H (d_h + w_h) = \sum_{h=1}^H v_h",
        r"\sum_{h=1}^H d_h = H d_1",
    ),
    (
        r"Let $V_x(y) = w(y) - w(x)$.",
        r"V_x(u) - V_y(u) = V_x(y)",
        r"V_x(u) = V_y(u)",
    ),
    (
        r"Let $a_t \in \mathbb{R}$ and $T \in \mathbb{N}$.",
        r"\sum_{t=0}^T (a_{t-1} + a_t)^2 \ge 0",
        r"\sum_{t=0}^T (a_t - a_{t-1}) = a_T - a_0",
    ),
    ("", r"L(x) + L \le |L(x)| + L", r"L(x) = L x"),
    (
        "",
        r"\sum_{i : y_i > 0} 2 w_i = 2 \sum_{i : y_i > 0} w_i",
        r"\sum_{i : y_i > 0} w_i = \sum_{i : y_i > 1} w_i",
    ),
    (
        r"We have \[ c = \underbrace{a^2}_{T_1} + \sum_{i=1}^n \underbrace{b_i^2}_{T_2}. \]",
        r"T_1 \ge 0",
        r"T_2 = b_1^2",
    ),
    (r"We have \[ c = \underbrace{a_t^2}_{T_1}. \]", r"T_1 = a_t^2", r"T_1 = a_1^2"),
    (
        "",
        r"\|f - g\|_H^2 = \|f\|_H^2 - 2 \langle f, g \rangle_H + \|g\|_H^2",
        r"\|f\|_H^2 + \langle f, g \rangle_H = \|f\|^2 + \langle f, g \rangle",
    ),
    (
        "",
        r"\sup_{h \in H} (2 R(h) + 2 h(x)) = 2 \sup_{h \in H} (R(h) + h(x))",
        r"\sup_{h \in H} (R(h) + h(x)) = \sup_{g \in H} (R(h) + g(x))",
    ),
    (
        "",
        r"\sum_{h \in H} (R(h) + h(x)) = \sum_{h \in H} R(h) + \sum_{h \in H} h(x)",
        r"\sup_{h \in H} (R(h) + h(x)) = R(h) + \sup_{h \in H} h(x)",
    ),
    (
        "",
        r"\mathbb{E}[\mathbb{1}(A)] = \mathbb{P}(A)",
        r"\mathbb{E}[\mathbb{1}_{A^c}] = \mathbb{P}(A)",
    ),
    (
        "",
        r"(W \otimes I) (x - y) = (W \otimes I) x - (W \otimes I) y",
        r"(W \otimes I) x = (I \otimes W) x",
    ),
    ("", r"(x + y) \circ s = x \circ s + y \circ s", r"A \sharp B = B \sharp A"),
    ("", r"\sum_{h=1}^H (V_{h+1} - V_h) = V_{H+1} - V_1", r"\sum_{h=1}^H V_h(s) = H V_h(s)"),
    (
        r"Suppose $D_a > 1$. Let $S = \sum_{a=1}^K D_a$.",
        r"2 S = \sum_{a=1}^K 2 D_a",
        r"S \ge K",
    ),
    ("", r"Q^2(s, a)^2 \ge 0", r"Q^2(s, a) \ge 0"),
    (
        r"Let $x_i^{k+1} = x_i^k - \gamma g_i^k$.",
        r"\|x_i^{k+1} - x^k\| = \|x_i^k - x^k - \gamma g_i^k\|",
        r"\langle x_i^k, g_i^k \rangle^2 = \|x_i^k\|^2 \|g_i^k\|^2",
    ),
    (
        r"Let $x_t \in \mathbb{R}^d$.",
        r"\|x_{t,i} - x_t\| \le \|x_{t,i}\| + \|x_t\|",
        r"\|x_{t,i}\| \le \|x_t\|",
    ),
    (
        "",
        r"\sum_{i=1}^n 2 f(S \cup \{i\}) = 2 \sum_{i=1}^n f(S \cup \{i\})",
        r"\sum_{i=1}^n f(S \cup \{i\}) = n f(S \cup \{i\})",
    ),
    (
        r"Suppose $x_1 = y_1$ and $x_n = y_n$.",
        r"|f(x_1, \dots, x_n) - f(y_1, \dots, y_n)| \ge 0",
        r"f(x_1, \dots, x_n) = f(y_1, \dots, y_n)",
    ),
    (
        "",
        r"\|x + y\|_{V_t^{-1}} \le \|x\|_{V_t^{-1}} + \|y\|_{V_t^{-1}}",
        r"\|x + y\|_{V_t^{-1}} \le \|x\|_{V_t^{-1}} + \|y\|_{V_t}",
    ),
    (
        "",
        r"\|X - Y\|^2 = \|X\|^2 - 2 \langle X, Y \rangle + \|Y\|^2",
        r"\|X\|^2 \|Y\|^2 = \langle X, Y \rangle^2",
    ),
]


@pytest.mark.parametrize(("words", "rows", "meant"), READINGS)
def test_it_is_read_as_it_is_meant(read, words, rows, meant):
    assert read(words, rows) == meant


@pytest.mark.parametrize(
    "rows",
    [
        r"17 \equiv 2",
        r"\|x\| \le \frac{\partial f(x)}{\partial g(x)}",
        r"1 + 2 + \dots + n - 1 \le n!!",
        r"a = b. \quad c",
        r"a &= b & c &= d \\ &= h & &= p",
        r"\sum_{e=1}^n w^e = n w^e",
        r"\sum_{h=1}^n \nabla_h f(x) = n \nabla_h f(x)",
        r"\|x\|_{2,0} \le 1",
        r"\log(1 + x)^2 \le 1",
        r"\log 2/\eta \le 1",
        r"f(S \cup \{g(x)\}) \le 1",
        r"f(x_1, \dots, x_n \pm 1) \le 1",
    ],
)
def test_it_is_not_read(read, rows):
    with pytest.raises(Unread):
        read("", rows)


@pytest.mark.slow
@pytest.mark.parametrize(("words", "true", "false"), TWINS)
def test_only_the_true_twin_is_proved(paper, solver, words, true, false):
    def verdict(rows):
        document = paper(words, rows)
        return judge(Scopes(document), document.steps[-1], (), solver, Deadline(20)).finding.status

    assert verdict(true) == "proved"
    assert verdict(false) not in ("proved", "refuted")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "rows"),
    [
        (r"Let $x \in (0, 1)$ and $k \in \mathbb{N}$.", r"\|x^{k+1}\| \le \|x^k\|"),
        (r"Let $x_i \in \mathbb{R}$ and $k, i \in \mathbb{N}$.", r"\|x_i^{2k}\| = \|x_i^k\|^2"),
    ],
)
def test_a_power_that_is_taken_for_an_iterate_is_not_refuted(paper, solver, words, rows):
    document = paper(words, rows)
    found = judge(Scopes(document), document.steps[-1], (), solver, Deadline(20)).finding
    assert found.status != "refuted"
