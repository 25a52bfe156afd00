"""Steps that every course has, in their usual words, each beside words that do not give it."""

import pytest

pytestmark = pytest.mark.slow

FOR_ALL = r"\begin{lemma}For every $w \in \mathbb{R}^d$, \[ F(w) \ge 0. \]\end{lemma}"
SQUARE = r"$F(w) = \|w - b\|^2$."
SLOPE = r"Let $g_t = \nabla \ell_t(w_t)$."
RULE = r"w_{t+1} = w_t - \eta g_t"
LOSS = r"\ell_t(i)^2 \le \ell_t(i)"


def before(words):
    """In the text, outside the proof."""
    return rf"\end{{proof}} {words} \begin{{proof}}"


TWINS = [
    (
        before(f"Let {SQUARE} {FOR_ALL}"),
        before(f"Let $w$ be such that {SQUARE} {FOR_ALL}"),
        r"F(w) = \|w\|^2 - 2 w^T b + \|b\|^2",
    ),
    (
        rf"Let $\ell_t$ be convex. {SLOPE}",
        rf"Let $\ell_1$ be convex. {SLOPE}",
        r"\ell_t(w_t) - \ell_t(u) \le \langle g_t, w_t - u \rangle",
    ),
    (
        r"Let $\epsilon \in (0,1)$.",
        r"Let $\epsilon \in (0,1)$ and $m \in \mathbb{R}$.",
        r"(1 - \epsilon)^m \le e^{-\epsilon m}",
    ),
    ("Let $y$ solve the system $A y = b$.", "Let $z$ solve the system $A y = b$.", "A y - b = 0"),
    (
        r"Let $\eta = \sqrt{8 \ln N / T}$.",
        r"Let $\eta = -\sqrt{8 \ln N / T}$.",
        r"\frac{\ln N}{\eta} + \frac{\eta T}{8} = \sqrt{\frac{T \ln N}{2}}",
    ),
    (before(r"Let $\ell_t(i) \in [0,1]$."), before(r"Let $\ell_t(j) \in [0,1]$ if $j = 1$."), LOSS),
    (before(r"Let $\ell_t \in [0,1]^N$."), before(r"Let $\ell_t \in \mathbb{R}^N$."), LOSS),
    (
        before(r"The empirical risk is $R(h) = \ell(h, z)$."),
        before(r"The empirical risk is not $R(h) = \ell(h, z)$."),
        r"R(h) - R(g) = \ell(h, z) - \ell(g, z)",
    ),
]


@pytest.mark.parametrize(("giving", "lacking", "formula"), TWINS)
def test_a_step_follows_from_its_usual_words_and_not_from_others(last, giving, lacking, formula):
    assert last(giving, formula).status == "proved"
    assert last(lacking, formula, 5).status != "proved"


@pytest.mark.parametrize(
    ("words", "is_proved"),
    [("For", True), (r"Let $\lambda$ be a random variable. For", False), ("On the event", False)],
)
def test_a_parameter_has_its_sign_inside_a_probability(last, words, is_proved):
    bound = r"\mathbb{P}(X \ge t) \le e^{-\lambda t} \mathbb{E}[e^{\lambda X}]"
    text = rf"{words} $\lambda > 0$, \[ {bound} \]\end{{proof}}\end{{document}}"
    assert (last(text, "", 120 if is_proved else 5).status == "proved") == is_proved


def test_a_method_that_is_named_by_its_iteration_is_no_step(document_of):
    document = document_of(rf"We minimise $f$ by the iteration \[ {RULE}. \]")
    assert document.steps[0].role == "definition"
