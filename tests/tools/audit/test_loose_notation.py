"""Notation that authors use loosely: it is read as they mean it, and proves nothing false."""

import pytest

from proofcheck.errors import InputError
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.reading.latex.printing import text
from proofcheck.tools.reading.latex.tokens import Unread

VECTORS = r"Let $x, y \in \mathbb{R}^n$."

READINGS = [
    (r"\sum_t^T a_t \le b", "Σ_{t=start_t..T} (a_t) ≤ b"),
    (r"\sum_t^T a_t \le \sum_{t=0}^T b_t", "Σ_{t=0..T} (a_t) ≤ Σ_{t=0..T} (b_t)"),
    (r"\sum_i^n x_i^2 = \|x\|^2", "Σ_{i=1..n} (x_i^2) = ‖x‖_2^2"),
    (r"\sum_i^n 2^i \le b", "Σ_{i=start_i..n} (2^i) ≤ b"),
    (r"\sup \{f(x) : x \in C\} \le b", "sup_{x∈C} (f(x)) ≤ b"),
    (r"\max \left\{a_i \mid 1 \le i \le n \right\} \le b", "max_{i=1..n} (a_i) ≤ b"),
    (r"r^{(k)\top} r^{(k)} = r^{(k-1)T} r^k", "(r^[k])ᵀ r^[k] = (r^[k-1])ᵀ r^[k]"),
    (r"(a^s)^T x = 1", "(a^[s])ᵀ x = 1"),
    (r"A^{-\top} x = y", "((A)^{-1})ᵀ x = y"),
    (r"K^{-1} b = c", "(K)^{-1} b = c"),
    (r"L^{-1} b = c", "L^(-1) b = c"),
    (r"\setlength\arraycolsep{2pt} \jot=1pt a = b_{\textbf{far}}", "a = b_far"),
    (r"a \le b \text{ almost surely}", "a ≤ b"),
    (r"\nabla f(x) \cdot v \le \nabla f(x) w + \|w\|", "⟨∇f(x), v⟩ ≤ ⟨∇f(x), w⟩ + ‖w‖_2"),
    (r"(x - y)(x - z) \le \|x - y\|", "⟨x - y, x - z⟩ ≤ ‖x - y‖_2"),
    (r"X S e = \mu e", "X S e = μ e"),
    (r"e^T x = 1", "eᵀ x = 1"),
    (r"a \le C e", "a ≤ C exp(1)"),
    (r"c_B^T x_B = c^T x", "c_Bᵀ x_B = cᵀ x"),
    (r"x^{(t)} - x^* = (I - A)(x^{(0)} - x^*)", "x^[t] - x* = (I_d - A) (x^[0] - x*)"),
    (r"\mathbf{E} f(x_t) \le \mathbf{E} a_t", "E[f(x_t)] ≤ E[a_t]"),
    (r"E(X + Y) = E(X)", "E[X + Y] = E[X]"),
    (r"\nabla^2 f_k \Delta \bar{x} = -\nabla f_k", "∇²f_k Δx̄ = -∇f_k"),
    (r"\nabla f^T(x) d \le 0", "∇f(x)ᵀ d ≤ 0"),
    (r"\|S y - \mu e\| \le n^{(1 - \alpha)} + -1", "‖S y - μ e‖_2 ≤ n^(1 - α) - 1"),
    (r"\mathrm{tr}\, A B = c", "tr(A B) = c"),
    (r"\mathbb{E}(X) c = \mathbb{E}[\nabla f(x)]^T y", "E[X] c = (E[∇f(x)])ᵀ y"),
    (r"\|X \beta - Y\|^2 \le 2 \epsilon^T Y", "‖X β - Y‖_2^2 ≤ 2 ϵᵀ Y"),
    (r"1^T x = \langle x; y \rangle", "ones(d)ᵀ x = ⟨x, y⟩"),
    (r"y^{(i)} (x^{(i)})^T w \ge 1", "y^[i] (x^[i])ᵀ w ≥ 1"),
    (r"e^{-t^2/2\sigma^2} \le \sqrt{T \ln N/2}", "exp(-t^2/(2 σ^2)) ≤ sqrt(T log(N)/2)"),
    (r"\sum_1^n a_i = \sum_{i=1:n} b_i", "Σ_{i=1..n} (a_i) = Σ_{i=1..n} (b_i)"),
    (r"\epsilon \le \varepsilon", "ϵ ≤ ε"),
    (r"\ell(x, y; w) \le \ell(x; y, w)", "ℓ(x, y; w) ≤ ℓ(x; y, w)"),
    (r"\langle{x - y},{z}\rangle = {\sum}_{l=1}^L a_l", "⟨x - y, z⟩ = Σ_{l=1..L} (a_l)"),
    (r"\|g\|^2 \le \pi_{\star,i}", "‖g‖_2^2 ≤ π_{star,i}"),
    (r"x^{n+1} = x^n - g^n", "x^[n+1] = x^[n] - g^[n]"),
    (r"x^{n+1} = x x^n", "x^(n + 1) = x x^n"),
    (r"\langle p, \ell_t \rangle \le \ell_t(i_t)", "⟨p, ℓ_t⟩ ≤ (ℓ_t)_{i_t}"),
    (r"\max_{p \in S} p^T M q \le c", "max_{p∈S} (pᵀ M q) ≤ c"),
    (r"f^*(y) = \sup_{x \in \mathrm{dom} f} (y x - f(x))", "f*(y) = sup_{x∈domf} (y x - f(x))"),
    (r"a + {} b {} + c {\color{red} - d} \le \frac1{\color{red} 2 L}", "a + b + c - d ≤ 1/(2 L)"),
    (r"1\!\!1\{a > b\} \le {\rm I\kern-.3em E}[X] + 11", "1[a > b] ≤ E[X] + 11"),
    (r"\langle x \mid y \rangle \le \mbox{$\frac12$}", "⟨x, y⟩ ≤ 1/2"),
    (r"a \le b \qquad f \text{ convex}", "a ≤ b"),
    (r"\|\prod_{\mathcal{K}}(y) - x\| \le 1", "‖Π_𝓚(y) - x‖_2 ≤ 1"),
    (r"\nabla f_{\xi_t}(x)^T y \le 1", "∇f_{ξ_t}(x)ᵀ y ≤ 1"),
    (r"\|x_{i,t}\| \le \|x_t\|", "‖x_{i,t}‖_2 ≤ ‖x_t‖_2"),
    (r"\sum_{i<j} a_i a_j \le b", "Σ_{i=1..end_i} (Σ_{j=1..end_i, i < j} (a_i a_j)) ≤ b"),
    (r"\mathbb{E}[X^2]^{1/2} \le \mathbb{E}(X^2) c", "(E[X^2])^(1/2) ≤ E[X^2] c"),
    (r"t \|d\| \ge c + g \cdot d", "t ‖d‖_2 ≥ c + ⟨g, d⟩"),
    (r"\gamma^{(k+1)T} x \le 1", "γ^((k + 1) T) x ≤ 1"),
    (r"(1 - a){}^{k} \le 1", "(1 - a)^k ≤ 1"),
    (r"E(u) \le E(v)", "E(u) ≤ E(v)"),
    (r"\mathbf{E} \mathbf{x} = \mathbf{y}", "𝐄 𝐱 = 𝐲"),
]

TWINS = [
    ("", r"\sum_t^T (a_t + b_t) = \sum_t^T a_t + \sum_t^T b_t", r"\sum_t^T 1 = T"),
    ("", r"\sum_t^T a_t^2 \ge 0", r"\sum_t^T (a_t - a_{t+1}) = a_1 - a_{T+1}"),
    ("", r"|x - y|^2 = |x|^2 - 2 x \cdot y + |y|^2", r"(x \cdot y)^2 = |x|^2 |y|^2"),
    (VECTORS, r"|x + y| \le |x| + |y|", r"|x^T y| = |x| |y|"),
    ("", r"A^{-1} (b + c) = A^{-1} b + A^{-1} c", r"A^{-1} B c = B A^{-1} c"),
    (r"Let $y \in C$.", r"\inf \{f(x) : x \in C\} \le f(y)", r"\sup \{f(x) : x \in C\} \le f(y)"),
    ("", r"P(A \cup B) \le P(A) + P(B)", r"P(A \cup B) = P(A) + P(B)"),
    ("", r"\frac{a}{g^T Q g} = \frac{2 a}{2 g^T Q g}", r"\frac{a}{g^T Q g} = \frac{a}{Q g^T g}"),
    ("", r"(A + u v^T) x = A x + (v^T x) u", r"(A + u v^T) x = A x + (u^T x) v"),
    ("", r"x^T (A + \mathbf{I}_d) x = x^T A x + x^T x", r"x^T (A + \mathbf{I}_d) x = x^T A x"),
    ("", r"x^T (A + \mathbb{I}_p) x \ge x^T A x", r"x^T (A + B_p) x \ge x^T A x"),
    ("", r"x^{n+1} - x^n = -(x^n - x^{n+1})", r"x^{n+1} x^{n-1} = (x^n)^2"),
    ("", r"A B x + A B y = A B (x + y)", r"A B x = B A x"),
    ("", r"\mathbf{E} a + \mathbf{E} b = \mathbf{E} (a + b)", r"\mathbf{E} a b = a \mathbf{E} b"),
    ("", r"\sum_{i=1}^{|S|} 2 a_i = 2 \sum_{i=1}^{|S|} a_i", r"\sum_{i=1}^{|S|} a_i = |S| a_1"),
    ("", r"\sum_{s=D(t)}^t a_s^2 \ge 0", r"\sum_{s=D(t)}^t a_s^2 \ge a_t^2"),
    (
        "",
        r"\|\mathbf{v}_t\|^2 = \sum_{j=1}^d v_{t,j}^2",
        r"\|\mathbf{v}_t\|^2 = \sum_{j=1}^d v_{s,j}^2",
    ),
    ("", r"\|p_t\|^2 = \sum_{i=1}^N p_{i,t}^2", r"\|p_t\|^2 = \sum_{i=1}^N p_{i,t+1}^2"),
    ("", r"\|S + X\|^2 = \|S\|^2 + 2 S^T X + \|X\|^2", r"\|S\| \|X\| = S^T X"),
    ("", r"E(X + Y) = E(X) + E(Y)", r"E(X Y) = E(Y) E(X)"),
]


@pytest.fixture
def read(tmp_path, problem_of):
    def read(formula, words="", preamble=""):
        file = tmp_path / "main.tex"
        body = rf"\begin{{document}}{words} Then \[ {formula} \]\end{{document}}"
        file.write_text(rf"\documentclass{{article}}{preamble}{body}")
        document = read_document(file)
        problem = problem_of(document, document.steps[-1], has_unknowns=True)
        return text(problem.posed(False).reading.conclusion)

    return read


@pytest.mark.parametrize(("formula", "meant"), READINGS)
def test_it_is_read_as_it_is_meant(read, formula, meant):
    assert read(formula) == meant


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (VECTORS, r"|x| \le 1"),
        (VECTORS, r"|x - y|^T y \le 1"),
        ("", r"\sup \{c^T x : b \ge A x\} = c^T x"),
        ("", r"\inf \{f(x) + g(y) : y = A x\} \ge f(x)"),
        ("", r"1/2 L \le 1"),
        ("", r"\left|\left|\left| A \right|\right|\right| \le 1"),
        ("", r"\left|\left\| A \right\|\right| \le 1"),
        ("", r"|||A||| \le 1"),
        ("", r"V_{+-} = V_{-}"),
        ("", r"(a, b) + (c, d) = (a + c, b + d)"),
        ("", r"a \le b \qquad n \text{ even}"),
        ("", r"\|\bm{a}\| \le \bm{a}_{ik}(z) + \bm{a}_i(z)"),
        ("", r"1/2x^2 \le 1"),
        ("", r"t^2/2\|a\|^2 \le 1"),
        ("", r"1/2L\eta^2 \le 1"),
        ("", r"\|x\| \cos \omega t \le 1"),
        ("", r"W^{(L-1)} W = W^L"),
        ("", r"\|\nabla f^T(x)\| \le 1"),
        ("", r"m \nabla f(x) \le \|m\|"),
    ],
)
def test_what_has_two_readings_is_unread(read, words, formula):
    with pytest.raises(Unread):
        read(formula, words)


SQUARE, SUM, UNION = "|x|^2 = x^T x", "E(X + Y) = E(X) + E(Y)", r"P(A \cup B) \le 1"


@pytest.mark.parametrize(
    ("own", "usual", "formula"),
    [
        (r"Let $|\cdot|$ be the maximum norm.", r"Let $|\cdot|$ be the Euclidean norm.", SQUARE),
        (
            r"We write $|x|$ for the $\ell_1$ norm.",
            r"$|x|$ is the $\ell_2$ norm.",
            SQUARE,
        ),
        (r"Let $|x| = \max_i |x_i|$.", "Let $|x| = 1$.", SQUARE),
        ("Absolute values are taken entrywise.", "", SQUARE),
        ("Let $E(X) = X^2$.", "Let $E(X) = 0$.", SUM),
        (r"Define \[ E(u) := u^2. \]", "", SUM),
        ("Let $E(X)$ denote the energy.", "Let $E(X)$ denote the expectation.", SUM),
        (r"Let $\mathbf{E} \in \mathbb{R}^{n \times n}$.", "", r"\mathbf{E} \|x\|^2 \ge 0"),
        ("Let $E > 0$.", "Let $E > 0$. From now on $E$ is the mean.", r"E \|x\|^2 \ge 0"),
        ("Let $P(A)$ denote the perimeter.", "Let $P$ be a probability measure.", UNION),
        ("Let $I_p$ be the information.", "Let $I_p$ be the identity.", "x^T I_p x = x^T x"),
        ("Let $e$ be the vector of ones.", "", r"s y = \mu e"),
        ("Let $I$ be the Fisher information.", "Let $I$ be a set.", "x^T I x = x^T x"),
        (
            r"Let $\langle x, y \rangle = x^T A y$.",
            r"Let $\langle x, y \rangle = \sum_{i=1}^n x_i y_i$.",
            r"\langle x, y \rangle = x^T y",
        ),
    ],
)
def test_a_sign_with_a_meaning_of_its_own_is_not_read_in_the_usual_one(read, own, usual, formula):
    assert read(formula, usual)
    with pytest.raises(Unread, match="a meaning of its own"):
        read(formula, own)


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (r"Let $P = \{x : A x \ge b\}$.", r"P(X > 0) \le 1"),
        ("Note that $E[U] = E[U]^+ - E[U]^-$.", "E[X] = 0"),
        (r"Recall that $\langle v, Av \rangle = v^T A v$.", r"\langle x, y \rangle = x^T y"),
        ("Let $e$ be the vector of ones.", "e^T x = 1"),
    ],
)
def test_a_sign_keeps_a_meaning_that_its_place_shows(read, words, formula):
    assert read(formula, words) == read(formula)


@pytest.mark.parametrize("value", [r"\max_i |x_i|", r"\|x\|_1", r"\sqrt{x^T A x}"])
def test_a_norm_that_a_formula_defines_is_not_the_euclidean_one(read, value):
    assert read(r"\|x\| \le 1", r"Let $\|x\| = \sqrt{x^T x}$.") == "‖x‖_2 ≤ 1"
    assert read(r"\|x\| \le 1", rf"Let $\|x\| = {value}$.") == "‖x‖ ≤ 1"


def test_a_raised_t_is_a_transpose_only_in_a_paper_that_shows_so(read):
    habit = r"\[ p^t A p + q^{t} B q + \nabla f(z)^t p \ge 0. \]"
    formula = r"\sum_{s=1}^t c^t x_s \le \gamma^t"
    assert read(formula, habit) == "Σ_{s=1..t} (cᵀ x_s) ≤ γ^t"
    assert read(formula) == "Σ_{s=1..t} (c^t x_s) ≤ γ^t"
    assert "ᵀ" not in read(r"\|x_t\| \le \|A^t x_0\|", habit)


BOLD = r"\expandafter\xdef\csname v\x\endcsname{\noexpand\mathbf{\x}}"


@pytest.mark.parametrize(
    "preamble",
    [
        rf"\foreach \x in {{a,...,z}}{{{BOLD}}}",
        rf"\foreach \x in {{a, b}}{{{BOLD}}}",
        rf"\makeatletter\@tfor\x:=ab\do{{{BOLD}}}",
        rf"\makeatletter\@for\x:=a,b\do{{{BOLD}}}",
        r"\def\one#1{\expandafter\def\csname v#1\endcsname{\mathbf{#1}}}\forcsvlist{\one}{a,b}",
        r"\newcommandx{\va}[1][1=a]{\mathbf{#1}} \newcommandx{\vb}[2][1=b, 2=]{\mathbf{#1}#2}",
    ],
)
def test_a_preamble_may_define_macros_in_a_loop_or_with_keys(read, preamble):
    assert read(r"\va^\top \vb \le 1", preamble=preamble) == "𝐚ᵀ 𝐛 ≤ 1"


def test_loops_inside_one_another_end_at_the_limit(read):
    with pytest.raises(InputError, match="past the limit"):
        read("a = b", preamble=r"\foreach \x in {a,...,z}{" * 6 + "}" * 6)


@pytest.mark.slow
@pytest.mark.parametrize(("words", "true", "false"), TWINS)
def test_a_step_is_proved_and_its_false_twin_is_not(last, words, true, false):
    assert last(words, true).status == "proved"
    assert last(words, false, 8).status != "proved"
