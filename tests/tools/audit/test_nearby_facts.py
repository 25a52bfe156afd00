"""Formulas near a step that it may use, each with a twin that it may not."""

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit.context.scopes import Scopes
from proofcheck.tools.audit.document import read_document
from proofcheck.tools.audit.judging import judge
from proofcheck.tools.reading.latex.printing import text

pytestmark = pytest.mark.slow

BOUND = r"a + u \le b^2"
ADDED = r"a + u + c \le b^2 + c"
TOTAL = r"\sum_{t=1}^T a_t \le \sum_{t=1}^T b_t"
ANY_POINT = r"We have \[ f(x) \le x "
AT_A_POINT = r"f(a + b) \le a + b"
SO_FAR = r"\sum_{s=1}^t a_s \le t b"
SMALL = r"For $x \le 1/4$, \[ a \le x. \]"
TERM = r"\[ a_t \le b_t. \]"

TWINS = [  # words with which it follows, words with which it does not, and the step
    (rf"It is easy to show that ${BOUND}$.", rf"It remains to show that ${BOUND}$.", ADDED),
    (rf"We know ${BOUND}$ due to convexity.", rf"We know ${BOUND}$ in the limit.", ADDED),
    (rf"We may assume that ${BOUND}$.", rf"We may have ${BOUND}$.", ADDED),
    (rf"The bound ${BOUND}$ implies our claim.", rf"Now ${BOUND}$ implies our claim.", ADDED),
    (rf"Let ${BOUND} < \infty$.", r"Let $a + u < \infty$.", ADDED),
    (
        r"Suppose for contradiction that there exists $z$ such that $f(z) < f(x)$.",
        r"We ask whether there exists $z$ such that $f(z) < f(x)$.",
        r"f(z) + f(x) < 2 f(x)",
    ),
    (
        r"There exists a number $z$ such that $f(z) \le g(x)$.",
        r"For every $x$ there exists a number $z$ such that $f(z) \le g(x)$.",
        r"f(z) \le g(x) + 1",
    ),
    (
        r"There exists $z$ such that $f(z) \le 1$. There exists $y$ such that $g(y) \le 1$.",
        r"There exists $z$ such that $f(z) \le 1$. There exists $z$ such that $g(z) + g(y) \le 1$.",
        r"f(z) \le 2",
    ),
    (r"For $t \ge 1$, " + TERM, r"For $t \ge 2$, " + TERM, TOTAL),
    (r"For $t = 1, \dots, T$, " + TERM, r"For $t = 1, \dots, N$, " + TERM, TOTAL),
    (r"For $t \le T$, " + TERM, r"For $t \le T$ large enough, " + TERM, TOTAL),
    (
        r"For $t \ge 1$, " + TERM,
        r"Let $t$ be the first round with a loss. For $t \ge 1$, " + TERM,
        TOTAL,
    ),
    (
        r"We have \[ a_t \le b_t \] for $t \ge 1$.",
        r"We have \[ a_t \le b_t \] for $t \ge 2$.",
        TOTAL,
    ),
    (SMALL, r"For $x > 1/4$, \[ a \le 1. \] " + SMALL, r"a \le 1/4"),
    (
        r"For $x \le 0$, \[ a \le 1. \] For $x > 0$, \[ a \le 0. \]",
        r"For $x \le 0$, \[ a \le 1. \] For $x > 1$, \[ a \le 0. \]",
        r"a \le 2",
    ),
    (
        r"Let $x > 0$. We have \[ a \le x \] if $x > 0$.",
        r"We have \[ a \le x \] if $x > 0$.",
        r"a \le x + 1",
    ),
    (
        r"For $t \ge 1$, define $a_t = b_t + 1$.",
        r"For $t \ge 2$, define $a_t = b_t + 1$.",
        "a_1 = b_1 + 1",
    ),
    (
        r"Suppose $a \ge 0$. Assume also $b \ge 0$.",
        r"Suppose $a \ge 0$. Suppose now $b \ge 0$.",
        r"a b \ge 0",
    ),
    (r"Let $g$ denote $a + b$.", r"Let $g$ denote $a + b$ at its peak.", "g - b = a"),
    (r"We write $g$ for $a + b$.", r"We cannot write $g$ for $a + b$.", "g - b = a"),
    (ANY_POINT + r"\] for all $x$.", ANY_POINT + r"\] for all $x$ near the optimum.", AT_A_POINT),
    (ANY_POINT + r"\] for all $x$.", ANY_POINT + r"\] for all $x \in K$.", AT_A_POINT),
    (
        r"The method $x_{t+1} = x_t - g_t$ converges.",
        r"Unlike the method $x_{t+1} = x_t - g_t$ with its steps, ours has none.",
        "x_{t+1} + g_t = x_t",
    ),
    (rf"For the first term $T_1$, \[ {BOUND}. \]", rf"For small $a$, \[ {BOUND}. \]", ADDED),
    (rf"Solving for $a$, \[ {BOUND}. \]", rf"Solving for $a > 0$, \[ {BOUND}. \] We go on.", ADDED),
    (rf"If we add $u$, \[ {BOUND}. \]", rf"If we ignore $v$, \[ {BOUND}. \]", ADDED),
    (
        r"There exists $z \in S$ so that $f(z) \le 1$.",
        r"There exists no $z \in S$ so that $f(z) \le 1$.",
        r"f(z) \le 2",
    ),
    (
        rf"For $a$, we have \[ {BOUND}. \]",
        rf"For $a$, $b > 0$ we have \[ {BOUND}. \] We go on.",
        ADDED,
    ),
    (rf"For the vector $v$, \[ {BOUND}. \]", rf"For $a$ small, \[ {BOUND}. \]", ADDED),
    (r"Let $a$ denote $n m$.", r"Let $a$ be $n \times m$.", "a - n m = 0"),
    (SMALL, SMALL + " So the claim holds there.", r"a \le 1/4"),
    (SMALL, "All is clear for large $x$. " + SMALL, r"a \le 1/4"),
    (
        r"There exists $z$ such that $f(z) \le 1$.",
        r"Otherwise there exists $z$ such that $f(z) \le 1$.",
        r"f(z) \le 2",
    ),
    (
        r"For $t = 0, \dots, T - 1$, let $x_{t+1} = x_t - g_t$. We go on.",
        r"For $t = 0, \dots, T - 1$, let $x_{t+1} = x_t - g_t$. Let $t = T$.",
        "x_{t+1} + g_t = x_t",
    ),
    (
        r"We have \[ a_{k+1} \le a_k / 2 \] for $k = 0, 1, \dots$.",
        r"We have \[ a_{k+1} \le a_k / 2 \] for $k = 1, 2, \dots$.",
        r"a_k \le a_0 / 2^k",
    ),
    (r"We have \[ a < b \le c. \]", r"We have \[ a \le b \le c. \]", "a + 1 < c + 1"),
    ("Let $F = f + h$.", "Let $F = f - h$.", "F(x) - h(x) = f(x)"),
    (
        "Let $f$ be strongly convex.",
        "Let $f$ be strongly concave.",
        r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle",
    ),
]


@pytest.mark.parametrize(("words", "twin", "formula"), TWINS)
def test_it_follows_and_its_twin_does_not(last, words, twin, formula):
    assert last(words, formula).status == "proved"
    assert last(twin, formula, 4).status != "proved"


@pytest.mark.parametrize(
    ("before", "after", "is_given"),
    [
        ("", rf"where in (a) we use ${BOUND}$ twice.", True),
        ("", rf"The inequality is a consequence of ${BOUND}$.", True),
        ("", rf"from the fact that ${BOUND}$.", True),
        ("", rf"Here ${BOUND}$ is our aim.", False),
        ("", rf"from which ${BOUND}$.", False),
        ("", rf"The inequality is stronger than ${BOUND}$.", False),
        (rf"If ${BOUND}$, then \[ c \le 1. \] Rearranging,", "", True),
        (rf"If ${BOUND}$, then \[ c \le 1. \] Hence", "", False),
        (rf"If ${BOUND}$, then \[ c \le 1. \] Summing both cases,", "", False),
        (rf"If ${BOUND}$, we are done. Rearranging,", "", False),
    ],
)
def test_the_words_around_a_step(tmp_path, problem_of, before, after, is_given):
    file = tmp_path / "main.tex"
    proof = rf"\begin{{proof}}{before or 'We have'} \[ {ADDED} \] {after}\end{{proof}}"
    file.write_text(rf"\begin{{document}}{proof}\end{{document}}")
    document = read_document(file)
    given = problem_of(document, document.steps[-1]).posed(True).reading.hypotheses
    assert ("a + u ≤ b^2" in map(text, given)) == is_given


@pytest.mark.parametrize(
    ("lemma", "theorem", "is_proved"),
    [
        (r"For any $u \in K$, \[ g(u) \le 1. \]", r"Let $u \in K$.", True),
        (r"For any $u \in K$, \[ g(u) \le 1. \]", r"Let $v \in K$.", False),
        (r"For any $u \in K$, $g(u) \le 1$.", "All is well.", False),
        (r"For any $x$, the following bound holds: \[ g(x) \le 1. \]", "All is well.", True),
        (r"For any tame $x$, the following bound holds: \[ g(x) \le 1. \]", "All is well.", False),
        (r"We have \[ g(u) \le 1 \] for any $u > 0$.", "Let $u > 0$.", True),
        (r"We have \[ g(u) \le 1 \] for any $u > 0$.", "All is well.", False),
        (r"We have \[ g(u) \le 1 \] for any $u \in K$.", "All is well.", False),
        (r"We have \[ g(u) \le 1 \] where $u > 0$.", "All is well.", False),
        (r"We have \[ g(u) \le 1 \] if $g$ is tame.", "All is well.", False),
        (r"Let $f$ be convex. Then \[ g(u) \le 1. \]", "Let $f$ be convex.", True),
        (r"Let $f$ be convex. Then \[ g(u) \le 1. \]", "Let $h$ be convex.", False),
    ],
)
def test_a_cited_lemma_holds_under_all_its_conditions(tmp_path, solver, lemma, theorem, is_proved):
    (file := tmp_path / "main.tex").write_text(
        rf"\begin{{document}}\begin{{lemma}}\label{{l}}{lemma}\end{{lemma}}"
        rf"\begin{{theorem}}{theorem}\end{{theorem}}"
        r"\begin{proof}By Lemma \ref{l}, \[ g(u) \le 2. \]\end{proof}\end{document}"
    )
    document, deadline = read_document(file), Deadline(120 if is_proved else 4)
    found = judge(Scopes(document), document.steps[-1], (), solver, deadline).finding
    assert (found.status == "proved") == is_proved


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (r"The method stops in round $t$, so \[ a_t \le b. \]", SO_FAR),
        (r"Note that $a_t \le b$.", SO_FAR),
        (rf"The search picks $\alpha$ anew. If $\alpha \ge 1$, then {TERM} Summing,", TOTAL),
        (ANY_POINT + r"\quad \forall x \text{ s.t. } g(x) \le 0. \]", AT_A_POINT),
        (rf"The proof is complete if we can show that ${BOUND}$.", ADDED),
        (rf"Once we can show that ${BOUND}$, the claim follows.", ADDED),
        (r"Suppose $n = 1$. For larger $n$ we use the induction hypothesis.", "n^3 = n"),
        (r"Let $g$ denote $a + b$, rounded down.", "g - b = a"),
        (r"Suppose $a_j \le 1$ for $j = 0, \dots, n - 1$. Take the new index $k$.", r"a_k \le 1"),
        (r"We have \[ a \le 1 \] assuming $b \le 1$. We go on without that.", r"b \le 2"),
        (r"For $x \ge 1$, \[ x^2 \ge x. \] Thus, on the whole line, \[ a = a. \]", r"x^2 \ge x"),
    ],
)
def test_what_holds_in_one_round_or_one_case_holds_no_further(last, words, formula):
    assert last(words, formula, 4).status != "proved"


def test_no_step_is_refuted_against_a_condition_that_its_section_names(tmp_path, solver):
    (file := tmp_path / "main.tex").write_text(
        r"\begin{document}We use the constraint \[ L \eta \le 1. \]\begin{lemma}"
        r"Let $\eta, L > 0$. Then \[ L^2 \eta^2 \le L \eta. \]\end{lemma}\end{document}"
    )
    document = read_document(file)
    found = judge(Scopes(document), document.steps[-1], (), solver, Deadline(120)).finding
    assert found.status == "unsupported"
