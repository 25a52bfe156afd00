"""A condition that stands somewhere and was not read stops a refutation, and a lemma's use."""

import pytest

pytestmark = pytest.mark.slow

CLAIM = r"Let $x > 0$. Then \[ x^2 \le x \]"
SHAPES = r"Let $A \in \mathbb{R}^{m \times n}$ and $x \in \mathbb{R}^m$. Then \[ A x = x \]"


def lemma(body=CLAIM, title=""):
    return rf"\begin{{lemma}}{title}\label{{l}} {body} \end{{lemma}}"


@pytest.mark.parametrize(
    "body",
    [
        lemma(),
        lemma(title="[Squares are bounded]"),
        lemma(SHAPES),
        r"\section{Setup} We study a small network. Let $y \le 1$. \section{Lemmas}" + lemma(),
        r"\section{Setup} Let $x \in \mathbb{R}$. \section{Lemmas}" + lemma(),
    ],
)
def test_a_false_lemma_is_refuted_where_nothing_bears_on_it(status, body):
    assert status(body, 0) == "refuted"


@pytest.mark.parametrize(
    "body",
    [
        lemma(title=r"[The case $x \le 1$]"),
        lemma(title="[Small numbers]"),
        lemma("Let " + r"$x \le 1$, " * 301 + "hold. " + CLAIM),
        lemma(SHAPES, "[The square case]"),
        lemma(CLAIM.replace("Then", r"\footnote{We assume $x \le 1$.} Then")),
        lemma(CLAIM.replace("Then", r"\begin{itemize} \item[$x \le 1$:]") + r"\end{itemize}"),
        lemma(CLAIM + r" and \[ x^3 \le x \] whenever $x \le 1$."),
        lemma(CLAIM + r" and \[ x^3 \le x \quad \text{for } x \le 1. \]"),
        lemma(CLAIM + r". The bound is tight. It requires $x \le 1$."),
        rf"\begin{{proof}}{CLAIM} and \[ x^3 \le x, \] where we used that $x \le 1$.\end{{proof}}",
        rf"\begin{{proof}}{CLAIM} that is, \[ x \le 1, \] whenever $x \le 1$.\end{{proof}}",
        rf"\begin{{proof}}[Proof of Lemma 1]{CLAIM}\end{{proof}}",
        r"\section{The binary case}" + lemma(),
        r"Throughout, the step size satisfies $x \le 1$. \section{Results}" + lemma(),
        "We now specialize to fractions." + lemma(),
        "We first consider the fractional case." + lemma(),
        r"Let $f(x) = x^2$. \section{Lines}" + lemma(r"Let $x > 0$. Then \[ f(2x) = 2 f(x) \]"),
        r"We now turn to the case $x \le 1$." + lemma(),
        r"\begin{assumption} $x \le 1$. \end{assumption} \section{Lemmas}" + lemma(),
        r"\section{Setup} The losses take values in $[0,1]$. \section{Lemmas}" + lemma(),
        r"\section{Setup} Throughout, all numbers are small. \section{Lemmas}" + lemma(),
        r"Let $t \in \mathbb{N}$. \section{Lemmas}" + lemma(r"For all $t > 0$, \[ t \le t^2 \]"),
    ],
)
def test_a_lemma_is_not_refuted_where_a_condition_may_stand_nearby(status, body):
    assert status(body, 0) in ("unsupported", "unread")


BOUND = r"We have \[ f(x) \le x"
USE = r"\section{Use} \begin{proof}Let $x > 1$. By Lemma \ref{l}, \[ f(x) \le x + 1. \]\end{proof}"


@pytest.mark.parametrize(
    "after", [r"\]", r"\] holds.", r"\] and \[ g(x) \le 1 \] for all $x > 0$.", r".\] It is tight."]
)
def test_a_lemma_is_used_whose_later_words_narrow_nothing(status, after):
    assert status(lemma(BOUND + after) + USE, -1) == "proved"


@pytest.mark.parametrize(
    "body",
    [
        lemma(BOUND + r"\] on $[0,1]$."),
        lemma(BOUND + r"\] unless $x > 1$."),
        lemma(BOUND + r"\] in the convex case."),
        lemma(BOUND + r".\] Here $x \in [0,1]$."),
        lemma(BOUND + r"\] and \[ g(x) \le 1 \] for all $x \in [0,1]$."),
        lemma(BOUND + r"\tag{$x \le 1$} \]"),
        lemma(BOUND + r"\quad \text{for small enough } x \]"),
        lemma(BOUND + r"\]", "[Convex case]"),
        lemma(r"\footnote{We assume $x \le 1$.}" + BOUND + r"\]"),
        r"Throughout this section $x \in [0,1]$." + lemma(BOUND + r"\]"),
    ],
)
def test_a_lemma_is_not_used_past_a_condition_that_was_not_read(status, body):
    assert status(body + USE, -1) != "proved"
