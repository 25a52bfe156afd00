"""What a paper says in so many words overrules the usual reading."""

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit.context.norms import is_euclidean
from proofcheck.tools.audit.context.scopes import Scopes
from proofcheck.tools.audit.judging import judge
from proofcheck.tools.audit.unknowns.words import said

VECTOR = r"Let $x \in \mathbb{R}^n$."
MATRIX = r"Let $x \in \mathbb{R}^d$ and $A, B \in \mathbb{R}^{d \times d}$."
DESCENT = r"Let $x_{t+1} = x_t - \eta g_t$ and $V_t = \|x_t\|^2$."
POSITIVE = r"Suppose $x \ge 0$. Then \[ |x| = x. \]"


@pytest.mark.slow
@pytest.mark.parametrize(
    "after",
    [
        r"holds for all $x \ge 1$.",
        r"holds if $x \ge 1$.",
        r"is valid for $x \ge 1$.",
        r"holds true whenever $x \ge 1$.",
        r"under the condition $x \ge 1$.",
    ],
)
def test_a_condition_may_follow_a_few_words_after_its_display(document_of, solver, after):
    lemma = rf"\begin{{lemma}}\label{{l}}Let $x \in \mathbb{{R}}$. Then \[ x \le x^2 \] {after}"
    use = r"\begin{proof}Let $x > 0$. We apply Lemma \ref{l}: \[ x \le x^2. \]\end{proof}"
    document = document_of(rf"{lemma}\end{{lemma}}\begin{{proof}}Omitted.\end{{proof}}{use}")
    stated, used = (
        judge(Scopes(document), each, (), solver, Deadline(60)).finding for each in document.steps
    )
    assert (stated.status, used.status) == ("proved", "unsupported")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (rf"{VECTOR} Fix $j$.", r"\sum_{i \ne j} (x_i - x_j) = 0"),
        (VECTOR, r"\sum_{j \ne i} |x_i| |x_j| \le \|x\|_1 \|x\|_\infty"),
        (VECTOR, r"\sum_{i \ne j}^n x_i x_j \le \|x\|_1 \|x\|_\infty"),
        (r"Let $a_1, \dots, a_n \ge 0$.", r"\sum_i a_i = \sum_{i=1}^m a_i"),
        ("", r"\sum_i a_i = \sum_{i=1}^k a_i"),
        (r"Let $a_0, \dots, a_n \in [0,1]$.", r"\sum_i^n a_i \le n"),
        (rf"{POSITIVE} If not, we argue differently.", "|x| = x"),
        (rf"{POSITIVE} When this condition fails, we go on as follows.", "|x| = x"),
        (rf"{POSITIVE} \paragraph{{Negative numbers.}}", "|x| = x"),
        (rf"($\Rightarrow$) {POSITIVE} ($\Leftarrow$)", "|x| = x"),
        (r"Consider first $x \ge 0$. Then \[ |x| = x. \] Consider now $x \le 0$.", "x = 0"),
        (r"The cases are (1) $x = 0$ and (2) $x = -1$. In the general case we go on.", "x^2 = -x"),
        (r"Two cases come from the rule: $x = -1$, or not. Take the general case.", "x^2 = -x"),
        (r"\begin{itemize} \item $k = j$ \[ a = a \] \item $k \in B$ \end{itemize}", "y_k = y_j"),
        (r"At that time $c_i = r_i$ stood.", r"c_i \le r_i \quad \forall i"),
        (r"We can rewrite that to $c_i = r_i$.", r"c_i \le r_i \quad \forall i"),
        (r"Let $n = 1$. \paragraph{Inductive step.}", "(n+1)^2 = 2 n + 2"),
        ("Let $n = 1$. Now assume the claim for $n$.", "(n+1)^2 = 2 n + 2"),
        (r"As a warm-up, let $\eta = 1/L$. We now treat general step sizes.", r"L \eta = 1"),
        (r"Assume that $a_t \le 2^t$ holds for $t$.", r"a_{t+1} \le 2^{t+1}"),
        ("Suppose for contradiction that $x > 1$. This cannot be.", "x > 0"),
        (r"Let $r > 0$ solve $\psi(r) = r$.", r"\psi(4 r) = 4 r"),
        (r"Let $f(x) = x^2/2$ for $|x| \le 1$.", "f(3) = 9/2"),
        ("Let $f(x) = x^2/2$ on $[-1,1]$, extended linearly outside.", "f'(3) = 3"),
        (r"Suppose $x \ge 0$. Let $\ell(x) = x$. Now suppose $x < 0$.", r"\ell(x) < 0"),
        ("Let $p(x) = e^{-x}$ and let $p'$ be any other density.", r"p'(x) \le 0"),
        ("Let $u = x - y$ and $v = 2u$. Now let $u = x + y$.", "v = 2 x + 2 y"),
        (r"Let $x \in (0,1)$ and $m < 0$. We go on.", r"(1-x)^m \le 1"),
        (
            "On a mistake, it updates $w_{t+1} = w_t + x_t$.",
            r"\sum_{t=1}^T (w_{t+1} - w_t) = \sum_{t=1}^T x_t",
        ),
        (
            r"\end{proof} Let $\ell_t(i) \in [0,1]$. \begin{proof} Let $\ell_t(i) \in [-1,1]$.",
            r"\ell_t(i)^2 \le \ell_t(i)",
        ),
        (
            r"\end{proof}\section{Warm-up} Let $F(w) = w^2$. \section{All}\begin{proof}",
            r"F(w) \ge 0",
        ),
        (r"Suppose $w_i = 0$ for all $i = s+1, \dots, d$. Fix $i \le s$.", "w_i = 0"),
        (r"Let $x_i = 1$ for $i = 1, \dots, k$. Take any coordinate $i$.", "x_i = 1"),
        (r"Under $\mathcal{E}$, \[ X \le 1. \]", r"\mathbb{E}[X] \le 1"),
        (r"With confidence $1-\delta$, \[ X \le 1. \]", r"\mathbb{E}[X] \le 1"),
        (r"On mistake rounds, \[ a_t \le b_t. \]", r"\sum_{t=1}^T a_t \le \sum_{t=1}^T b_t"),
        (
            r"Let $t$ be a round in which the learner errs. Then \[ a_t \le b_t. \]",
            r"\sum_{t=1}^T a_t \le \sum_{t=1}^T b_t",
        ),
        (rf"{MATRIX} We write $A^{{-1}}$ for the pseudo-inverse.", "A^{-1} A = I"),
        (rf"{MATRIX} Let $A^{{1/2}}$ be the Cholesky factor.", r"\|A^{1/2} x\|^2 = x^T A x"),
        (MATRIX, r"\|(A B)^{1/2} x\|^2 = x^T A B x"),
        (rf"{MATRIX} Let $\|x\|_A = \|A x\|_2$.", r"\|x\|_A^2 = x^T A x"),
        (r"Let $p \in (0,1)$.", r"\|X + Y\|_{L^p} \le \|X\|_{L^p} + \|Y\|_{L^p}"),
        ("Let $m < n$.", r"\mathbb{E}_{j \sim p}[\ell_j] = \sum_{j=1}^m p_j \ell_j"),
    ],
)
def test_a_step_that_its_words_leave_open_gets_no_verdict(last, words, formula):
    assert last(words, formula, 5).status not in ("proved", "refuted")


@pytest.mark.slow
@pytest.mark.parametrize(
    "remark",
    [
        "with equality if $x = y$.",
        "which holds with equality if $x = y$.",
        "a bound that is tight for $x = y$.",
        "therefore if $x = y$ the loss vanishes.",
    ],
)
def test_a_remark_after_a_display_is_no_hypothesis(last, remark):
    ending = rf"\] {remark}\end{{proof}}\end{{document}}"
    assert last("", rf"x y \ge (x^2 + y^2)/2, {ending}").status == "unsupported"


@pytest.mark.slow
def test_a_fact_for_all_numbers_that_the_search_cannot_weigh_breaks_nothing(document_of, solver):
    document = document_of(
        r"\begin{lemma}\label{l}Let $x \in \mathbb{R}$. Then \[ 0 \le x \le 1. \]\end{lemma}"
        r"\begin{proof}Omitted.\end{proof}"
        r"\begin{proof}Let $y \in \mathbb{R}$. By Lemma \ref{l}, \[ y^2 \le y - 1. \]\end{proof}"
    )
    found = judge(Scopes(document), document.steps[-1], (), solver, Deadline(20)).finding
    assert found.status == "unsupported"


@pytest.mark.parametrize(
    ("words", "display", "role"),
    [
        (f"{DESCENT} At each iteration", r"V_{t+1} = V_t - \eta", "step"),
        (f"{DESCENT} We have the following recursion:", r"V_{t+1} = V_t - \eta", "step"),
        (f"{DESCENT} In matrix form, the update reads", r"x_{t+1} = A x_t", "step"),
        (f"{DESCENT} Consider instead the update", r"x_{t+1} = A x_t", "definition"),
        (f"{DESCENT} At each iteration", r"W_{t+1} = W_t - \eta", "definition"),
        ("Let $V_0 = 1$. At each iteration", r"V_{t+1} = V_t - \eta", "definition"),
        ("We assume $a$ is large and recall that", r"a b \le a^2", "step"),
    ],
)
def test_a_recursion_for_what_has_a_formula_is_checked(document_of, words, display, role):
    assert (
        document_of(rf"\begin{{proof}}{words} \[ {display} \]\end{{proof}}").steps[-1].role == role
    )


@pytest.mark.parametrize(
    ("words", "is_usual"),
    [
        (r"Let $\|\cdot\|$ be a norm and let $\|\cdot\|_2$ be the Euclidean norm.", False),
        (r"Let $\|\cdot\|$ be a non-Euclidean norm.", False),
        (r"We use $\|\cdot\|$ and $\|\cdot\|_2$ for the $\ell_1$ and $\ell_2$ norms.", False),
        (r"Let $\|A\|$ denote the nuclear norm.", False),
        (r"All norms are $\ell_\infty$ norms.", False),
        (r"We equip $\mathbb{R}^d$ with the sup norm.", False),
        ("Let $x$ lie in a Banach space.", False),
        (r"Let $\|\cdot\|$ be the $\ell_2$ norm, and $\|\cdot\|_1$ the $\ell_1$ norm.", True),
        (r"We use the Euclidean norm $\|\cdot\|$ and the $\ell_1$ norm $\|\cdot\|_1$.", True),
        (r"We write $\|x\|$ for the Euclidean norm.", True),
        (r"Here $\|\cdot\| = \|\cdot\|_2$.", True),
        (r"Then $\|x\|$ is small.", None),
        (r"The norm $\|x\|$ is small.", None),
    ],
)
def test_the_name_nearest_to_an_unmarked_norm_says_which_it_is(words, is_usual):
    assert is_euclidean(words) is is_usual


@pytest.mark.parametrize(
    ("words", "random"),
    [
        (r"Let $\eta_1, \dots, \eta_T$ be i.i.d. noise.", {"eta"}),
        (r"Let $\alpha, \beta \sim N(0,1)$.", {"alpha", "beta"}),
        (r"Let $\alpha$ and $\beta$ be Gaussian.", {"alpha", "beta"}),
        (r"We place a Gaussian prior on $\theta^* \in \mathbb{R}^d$.", {"theta"}),
        (r"The noise terms $\eta_t$ are bounded.", {"eta"}),
        ("Let $T$ be the number of iterations until it stops.", {"T"}),
        ("Let $x_t$ be the action, which the learner draws.", {"x"}),
        (r"Let $\eta_1, \dots, \eta_T$ be step sizes.", set()),
    ],
)
def test_every_name_that_the_words_call_random_is(document_of, words, random):
    assert said(document_of(words)).random == random


@pytest.mark.parametrize(
    ("words", "events"),
    [
        (r"Define \[ \mathcal{G} = \{ |Z| \le 1 \}. \]", {"G"}),
        (r"Let $\mathcal{G} = \{ |Z| \le 1 \}$.", {"G"}),
        (r"Take the events $\mathcal{F}_t$ and $\mathcal{G}_t$.", {"F", "G"}),
        (r"Let $\mathcal{F}_t = \{x_1, \dots, x_t\}$.", set()),
    ],
)
def test_a_set_that_a_condition_defines_is_an_event(document_of, words, events):
    assert said(document_of(words)).events == events
