"""Which facts a step gets. No solver runs here."""

from contextlib import suppress

import pytest

from proofcheck.tools.audit.document import read_document
from proofcheck.tools.prove.latex.asking import types
from proofcheck.tools.reading.latex.printing import text
from proofcheck.tools.reading.latex.tokens import Unread


@pytest.fixture
def posed(tmp_path, problem_of):
    """The reading of the last step."""

    def posed(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
        document = read_document(file)
        step = [e for e in document.steps if e.role == "step"][-1]
        return problem_of(document, step).posed(True).reading

    return posed


def lemma(statement, proof=r"We have \[ x^2 \le y. \]"):
    return rf"\begin{{lemma}}{statement}\end{{lemma}}\begin{{proof}}{proof}\end{{proof}}"


STEP = r"\[ x^2 \le y \]"
AT_T = r"We have \[ a_{t+1} \le 1 \]"
OF_ALL = r"We have \[ \sum_{j=1}^n a_j = 0 \]"
SLOPE = r"We have \[ \nabla f(z) = 0 \]"

GIVEN = [
    (lemma("Let $x < 1$. Then all is well."), "x < 1"),
    (lemma("If $x < 1$ and $y > 2$, then all is well."), "y > 2"),
    (lemma("", rf"We have {STEP} where $y = 2x$."), "y = 2 x"),
    (lemma("", rf"We have {STEP} whenever $x < 1$."), "x < 1"),
    (lemma("", rf"If $x < 1$, then {STEP}"), "x < 1"),
    (lemma("", rf"Suppose that $x < 1$. We have {STEP}"), "x < 1"),
    (lemma("", rf"We have \[ x \le 3. \] Hence {STEP}"), "x ≤ 3"),
    (lemma("It is $a$2 times or $b$§7 times faster. Let $x < 1$."), "x < 1"),
    (lemma("Let $x < a$, $a < b$, $b < c$ and $c < 0$."), "c < 0"),
    (lemma("Let $y = 2x$ and $y = x + 1$."), "y = 2 x"),
    (lemma("Let $y = 2x$. Suppose that $y = x + 1$."), "y = 2 x"),
    (lemma("Let $x$ and $y$ be positive numbers."), "y > 0"),
    (r"Throughout, $y > 2$. \section{Later}" + lemma(""), "y > 2"),
    (r"\begin{lemma}Take a step size $y$.\end{lemma}" + lemma(""), "y > 0"),
    (r"\begin{assumption}$x < y$.\end{assumption}\section{Later}" + lemma(""), "x < y"),
    (lemma("Let $f$ be convex, with minimiser $z$.", SLOPE), "f is convex"),
    (lemma(r"Let $z \in \mathbb{R}^n$ have positive entries.", SLOPE), "z_i > 0 for all 1 ≤ i ≤ n"),
    (lemma("Let $f$ be convex and $L$-smooth.", SLOPE), "f is L-smooth"),
    (lemma("Let $z$ be a minimiser of $f$.", SLOPE), "f(z) ≤ f(z') for all z' ∈ ℝ^d"),
    (lemma(r"Let $a_t \le 0$ for all $t \ge 1$.", AT_T), "a_t ≤ 0 for all t ≥ 1"),
    (lemma(r"Let $a_{t+1} = a_t / 2$.", AT_T), "a_{t+1} = a_t/2 for all t ≥ 1"),
    (
        r"\begin{lemma}\label{l}If $x < 1$, then $x < y$.\end{lemma}"
        + lemma("", rf"By Lemma~\ref{{l}}, {STEP}"),
        "x < 1 implies x < y",
    ),
]
DENIED = [
    "Assume neither $x < 1$ nor $y > 2$.",
    "Assume neither $y > 2$ nor $x < 1$.",
    "Suppose that $x < 1$ fails.",
    "Suppose that $x < 1$ does not hold.",
    "Suppose that $x < 1$ doesn't hold.",
    "Suppose that $x < 1$ is untrue.",
    "Suppose that $x < 1$ breaks down.",
    "Suppose it is wrong that $x < 1$.",
    "Suppose that at least one of $y > 2$ and $x < 1$ holds.",
    "Suppose that exactly one of $x < 1$, $y > 2$ holds.",
    "Suppose that $x < 1$ implies $y > 2$.",
    "Suppose that $y > 2$ implies $x < 1$.",
    "Suppose that if $x < 1$ then $y > 2$.",
    "Suppose that $y > 2$ whenever $x < 1$.",
    "Let $y > 0$, where $x < 1$ if $y > 2$.",
    "Let $y > 0$, where $x < 1$ for $y > 2$.",
    "Let $x > 0$, typically $x < 1$.",
    "Let $x > 0$, preferably $x < 1$.",
    "Let $x > 0$ (say $x < 1$).",
    "Let $x > 0$, where we may have $x < 1$.",
    "Suppose that $x < 1$ holds with high probability.",
    "Suppose that $x < 1$ holds in expectation.",
    "Suppose that $x < 1$ on average.",
    "Suppose that $x < 1$, unless $y = 0$.",
    "Let $E$ be the event that $x < 1$.",
    "Let $E$ be the event where $x < 1$.",
    "Let $S$ be the set of points with $x < 1$.",
    "Call $x$ small when $x < 1$.",
    "If $x < 1$, we stop. Otherwise we go on.",
    "Drop the assumption that $x < 1$.",
    r"Let $x \in (0, 1)$ or $y > 2$.",
    r"Suppose that $x \in (0, 1)$ fails.",
    r"Let $y > 2$. Then $x \in (0, 1)$.",
    r"Suppose that \[ x < 1 \] fails. Then all is well.",
    r"Suppose that \[ x < 1 \] if $y > 2$. Then all is well.",
    r"We do not assume that \[ x < 1. \] Then all is well.",
]
GIVEN += [
    (lemma(each), "x < 1")
    for each in [
        "Fix a radius $x < 1$.",
        "Let $x < 1$ bound the error.",
        "Assume without loss of generality that $x < 1$.",
        "Suppose that $x < 1$ holds.",
        r"Suppose that \[ x < 1 \] holds. Then all is well.",
    ]
]
WITHHELD = [
    *[(lemma(each), "x < 1") for each in DENIED],
    (lemma("Suppose that neither $h$ nor $f$ is convex.", SLOPE), "f is convex"),
    (lemma("Suppose that $f$ is convex if $z = 0$.", SLOPE), "f is convex"),
    (lemma("", rf"Note that $x < 1$ fails. We have {STEP}"), "x < 1"),
    (lemma("Let $y > 2$. Then $x < 1$."), "x < 1"),
    (lemma("If $y > 2$, $x < 1$."), "x < 1"),
    (lemma("For all $y > 2$ we have $x < y$."), "x < y"),
    (lemma("For every $y > 2$, $x < y$."), "x < y"),
    (lemma("For all $y > 2$ and $x > 0$, $x < 1$."), "x < 1"),
    (lemma("With $y > 2$, the output satisfies $x < 1$."), "x < 1"),
    (lemma("Let $y > 2$. Then the method stops with $x < 1$."), "x < 1"),
    (lemma("Let $y > 2$. Then there is an $x$ such that $x < 1$."), "x < 1"),
    (lemma("We have $y > 2$ if and only if $x < 1$."), "x < 1"),
    (lemma("Let $x < 1$ or $y > 2$."), "x < 1"),
    (lemma("If $x < 1$, then $y > 0$. If $x > 5$, then $y > 2$."), "x < 1"),
    (lemma(r"Let $y > 2$. Then \[ x < 1. \]"), "x < 1"),
    (lemma("", rf"If $x < 1$, it is clear. We have {STEP}"), "x < 1"),
    (lemma("", rf"The case $x = 0$ is clear, and if $y > 2$, then {STEP}"), "x = 0"),
    (lemma("", rf"For $x < 1$ it holds, while for $y > 2$ we have {STEP}"), "x < 1"),
    (lemma("", rf"For $x = 0$ it is clear. We have {STEP}"), "x = 0"),
    (lemma("", rf"Suppose that $x < 1$. It is clear. Otherwise, we have {STEP}"), "x < 1"),
    (lemma("", rf"Suppose $x < 1$. Then \[ x < 2. \] Now suppose $y > 0$. So {STEP}"), "x < 2"),
    (lemma("", rf"We want to show that $x < 1$. We have {STEP}"), "x < 1"),
    (lemma("", rf"It suffices to show \[ x < 1. \] We have {STEP}"), "x < 1"),
    (lemma("", rf"We have {STEP} which gives $x < 1$."), "x < 1"),
    (lemma("", rf"We have {STEP} where the bound is crude, and so $x < 1$."), "x < 1"),
    (lemma("", rf"Let $y = 2x$. Now let $y = 3x$. We have {STEP}"), "y = 2 x"),
    (lemma("Let $x < 1$.") + lemma(""), "x < 1"),
    ("Assume $x < 1$." + lemma(r"Let $x \in \mathbb{R}$."), "x < 1"),
    (lemma(r"Suppose that $a_t \le 1$.", AT_T), "a_t ≤ 1 for all"),
    (lemma("", rf"Assume that $a_t \le 1$ for all steps up to $t$. {AT_T}"), "a_t ≤ 1 for all"),
    (lemma(r"Let $f$ be convex on $[0, 1]$.", SLOPE), "f is convex"),
    (lemma("Let $x$ be a positive multiple of $y$."), "x > 0"),
    (lemma("", rf"Pick $t$ such that $a_t = b_t$. {AT_T}"), "a_t = b_t for all"),
    (lemma("", rf"Taking $x = 0$ is easy. We have {STEP}"), "x = 0"),
    ("Let $x = 0$." + lemma(""), "x = 0"),
    (r"Let $x_0 = 0$. \section{B}" + " So be it." * 30 + r" Now \[ x_0 \le y \]", "x_0 = 0"),
    (lemma(r"Suppose $a_i = 0$ for all $i \in S$.", OF_ALL), "a_i = 0 for all"),
    (lemma(r"Suppose $a_i = 0$ for all $i \notin S$.", OF_ALL), "a_i = 0 for all"),
    (lemma("Suppose $a_i = 0$ for all $i$ in $S$.", OF_ALL), "a_i = 0 for all"),
    (lemma("Suppose $a_i = 0$ for some $i$.", OF_ALL), "a_i = 0 for all"),
    (lemma("Suppose $a_i = 0$ for odd $i$.", OF_ALL), "a_i = 0 for all"),
    (lemma("Suppose $a_i = 0$ for all large $i$.", OF_ALL), "a_i = 0 for all"),
    (lemma("", rf"We have \[ a_i = 0 \] for some $i$. {OF_ALL}"), "a_i = 0 for all"),
    (lemma("If $y > 2$, the bound $x < 1$ holds."), "x < 1"),
    (lemma("Assuming $y > 2$, $x < 1$."), "x < 1"),
    (lemma("", rf"Suppose $x < 1$. Then \[ y < 2, \] which is impossible. So {STEP}"), "x < 1"),
    (lemma("", rf"Suppose $x < 1$. It is clear. In both cases, {STEP}"), "x < 1"),
    (lemma("", rf"\item Suppose $x < 1$. It is clear. \item We have {STEP}"), "x < 1"),
    (lemma("", rf"Suppose $x \in (0, 1)$. It is clear. Otherwise, {STEP}"), "x < 1"),
    (lemma("", rf"Let $x < 1$. Now let $x \in \mathbb{{R}}$ be arbitrary. Then {STEP}"), "x < 1"),
    (lemma("", r"Let $x < 1$. Then \[ x^2 \le y \quad \forall x \]"), "x < 1"),
    ("Let $x < 1$." + lemma("For every real $x$, all is well."), "x < 1"),
    (lemma("Consider a weakly convex function $f$.", SLOPE), "f is convex"),
    (lemma("Let $z$ be a minimiser of $f$ within the unit ball.", SLOPE), "f(z) ≤"),
    (
        lemma("Let $x < 1$.", r"We have \begin{equation}\label{e} x < y \end{equation}")
        + lemma("", rf"By \eqref{{e}}, {STEP}"),
        "x < y",
    ),
    (
        r"\begin{lemma}\label{l}Let $x$ be small. Then $x < y$.\end{lemma}"
        + lemma("", rf"By Lemma~\ref{{l}}, {STEP}"),
        "x < y",
    ),
    (lemma("Update $x$ with step size $y$."), "x > 0"),
    (lemma("", rf"For all $x > 1$, \[ x > 0. \] For all $x < 3$, {STEP}"), "x > "),
    (lemma(r"Let $f$ be non-convex.", SLOPE), "f is convex"),
    (lemma(r"Let $f$ be not convex.", SLOPE), "f is convex"),
    (lemma(r"Let $z$ minimise $f$ over $K$.", SLOPE), "f(z) ≤"),
    (lemma(r"Let $f : K \to \mathbb{R}$. Let $z$ be a minimiser of $f$.", SLOPE), "f(z) ≤"),
    (
        r"\begin{lemma}\label{l}We have $x < y$.\end{lemma}"
        rf"\begin{{proof}}For Lemma~\ref{{l}} we have {STEP}\end{{proof}}",
        "x < y",
    ),
]


@pytest.mark.parametrize(("body", "fact"), GIVEN)
def test_a_step_gets_what_holds_there(posed, body, fact):
    assert fact in map(text, posed(body).hypotheses)


@pytest.mark.parametrize(("body", "fact"), WITHHELD)
def test_a_step_never_gets_a_conclusion_a_goal_or_a_closed_case(posed, body, fact):
    assert not [each for each in map(text, posed(body).hypotheses) if each.startswith(fact)]


@pytest.mark.parametrize(
    ("step", "kind"),
    [
        (r"\|x - \eta g\|^2 \ge 0", "x, g ∈ ℝ^d"),
        (r"x^T A y \ge 0", "A ∈ ℝ^(d×d)"),
        (r"\|x^{k+1} - x^k\| \le 1", "x^[t] ∈ ℝ^d"),
        (r"\langle \Delta x, y \rangle \le 1", "Δx, y ∈ ℝ^d"),
        (r"\sum_{i=1}^n x_i^2 \le \|x\|^2", "x ∈ ℝ^n"),
        (r"\sum_{i=1}^n g_{t,i} \le \|g_t\|_1", "g_t ∈ ℝ^n"),
        (r"\|x^{(i)} (x^{(i)})^\top\|_F \le 1", "x^[t] ∈ ℝ^d"),
        (r"2 h(x + 1) \le h(x)", "h : ℝ → ℝ"),
        (r"D(p \| q) \ge 0", "D : ℝ × ℝ → ℝ"),
    ],
)
def test_a_name_that_nothing_declares_is_typed_by_its_use(posed, step, kind):
    assert kind in types(posed(rf"We have \[ {step} \]"))


@pytest.mark.parametrize(
    ("step", "read"),
    [
        (r"Loss_t \le 2 Gain_{t+1}", "Loss_t ≤ 2 Gain_{t+1}"),
        (r"2 tr(A) \le KL(p \| q)", "2 tr(A) ≤ KL(p, q)"),
        (r"abcd \le xyzw + r_{best}", "a b c d ≤ x y z w + r_best"),
        (r"\gamma(t + 1) \le 2 \gamma(t)", "γ(t + 1) ≤ 2 γ(t)"),
        (r"\sum_{i=1}^n \tau(i) \le m(n)", "Σ_{i=1..n} (τ(i)) ≤ m(n)"),
        (r"\|e(s)\| \le 1", "‖e(s)‖_2 ≤ 1"),
        (r"\|e^{(k+1)}\| \le 1", "‖e^[k+1]‖_2 ≤ 1"),
        (r"e^{(x + y)} \le 1", "exp(x + y) ≤ 1"),
        (r"h(u^{k+1}) \le \rho^k", "h(u^[k+1]) ≤ ρ^k"),
        (r"\|z^{(N+1)}\| \le N", "‖z^[N+1]‖_2 ≤ N"),
        (r"\|\nabla_w h(w, b)\| \le 1", "‖∇wh(w, b)‖_2 ≤ 1"),
        (r"{a + 1 \over b} \le 1", "(a + 1)/b ≤ 1"),
    ],
)
def test_the_habits_of_papers_are_read_as_they_are_meant(posed, step, read):
    assert text(posed(rf"Let $\gamma, \tau, m > 0$. We have \[ {step} \]").conclusion) == read


@pytest.mark.parametrize("step", [r"1 + W \ge W(b)", r"\eta(t) \le \eta", r"n(k) \le n"])
def test_a_name_that_may_be_a_function_or_a_factor_is_not_guessed(posed, step):
    with pytest.raises(Unread, match="value or a product"):
        posed(rf"We have \[ {step} \]")


@pytest.mark.parametrize("words", ["Let $x$ satisfy", "Let $x$ be a point with", "Suppose that"])
def test_an_equation_at_one_point_defines_no_function(posed, words):
    reading = posed(lemma(f"{words} $f(x) = x$.", r"We have \[ f(y) \le y + x \]"))
    assert text(reading.conclusion) == "f(y) ≤ y + x"
    assert list(map(text, reading.hypotheses)) == ["f(x) = x"]


def test_a_sum_reaches_over_its_index_unless_that_also_stands_outside(posed):
    reading = posed(r"We have \[ \sum_{t=1}^T a_t - b_t \le 1 \]")
    assert text(reading.conclusion) == "Σ_{t=1..T} (a_t - b_t) ≤ 1"
    with pytest.raises(Unread, match="reach past"):
        posed(r"We have \[ \sum_{t=1}^T a_t - b_t \le b_t \]")


@pytest.mark.parametrize("limits", [r"t \in [0, 1]", r"0 \le t \le 1"])
def test_a_number_in_an_interval_is_no_integer_though_it_is_a_subscript(posed, limits):
    reading = posed(lemma(f"Let ${limits}$ and $x_t = ty$.", r"We have \[ t^2 = t \]"))
    assert types(reading) == ["t ∈ ℝ"]


@pytest.mark.parametrize("words", ["For matrices $A, B$", r"For $A, B \in \mathbb{S}^n_+$", ""])
def test_what_may_be_matrices_do_not_commute(posed, words):
    assert "A, B ∈ ℝ^(d×d)" in types(posed(rf"{words} we have \[ AB = BA \]"))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lemma(r"Let $x \in \mathbb{C}$."), "only real"),
        (lemma(r"Let $\|\cdot\|$ be a norm.", r"Now \[ \|x\| \le 1 \]"), "another norm"),
        (r"All logarithms are to base 2. \section{A} Now \[ \log x \le 1 \]", "another logarithm"),
    ],
)
def test_a_step_whose_signs_mean_something_else_is_unread(posed, body, cause):
    with pytest.raises(Unread, match=cause):
        posed(body)


def test_an_exponent_in_brackets_makes_no_sequence_and_no_integer(posed):
    reading = posed(r"Let $c = n^{(1 - a)}$. Now \[ n^{2a} \le 1 \]")
    assert text(reading.conclusion) == "n^(2 a) ≤ 1" and "ℤ" not in "".join(types(reading))


@pytest.mark.parametrize(
    "step",
    [
        "X_{[i]} = X_i",
        "X_{(1)} = X_1",
        "X_{t, (i)} = X_{t, i}",
        "a^{[2]} = a a",
        "p(x | y) = p(x, y)",
        "h(x; y, z) = h(x, y; z)",
    ],
)
def test_two_things_that_a_paper_keeps_apart_are_not_read_as_one(posed, step):
    with suppress(Unread):
        left, right = posed(rf"We have \[ {step} \]").conclusion.args
        assert {*left.free} != {*right.free} and text(left) != text(right)


def test_iterates_with_a_superscript_are_no_powers(posed):
    reading = posed(lemma("Let $x^{k+1} = x^k - 1$.", r"Now \[ x^{k+2} x^k \le 1 \]"))
    assert "x^[t] ∈ ℝ" in types(reading)
