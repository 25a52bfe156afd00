"""What the paper has turned away from proves nothing. Each false step has a twin that follows."""

import pytest

pytestmark = pytest.mark.slow

SQUARE = r"Let $\ell(z) = z^2$. "
BOUNDED = r"Throughout we assume that $0 \le \ell_t \le 1$. "
DESCENT = r"\[ x_{t+1} = x_t - \eta \nabla f(x_t). \] "
PLAIN = r"\section{Gradient descent} The method uses the update " + DESCENT
MOVE = r"x_{t+1} - x_t = -\eta \nabla f(x_t)"
HEAVY = r"\[ x_{t+1} = x_t - \eta \nabla f(x_t) + \beta (x_t - x_{t-1}). \] "


def proof(formula, words=""):
    return rf"\begin{{proof}}{words} We have \[ {formula} \]\end{{proof}}"


TWINS = [  # what comes before, words that change nothing, words that do, and what comes after
    (SQUARE, "We now turn to the proof.", "We now turn to general losses.", proof(r"\ell(2) = 4")),
    (
        SQUARE,
        "In general, proofs are hard.",
        r"Now let $\ell$ be arbitrary.",
        proof(r"\ell(2) = 4"),
    ),
    (
        BOUNDED,
        "We now bound the regret.",
        "We now allow unbounded losses.",
        proof(r"\ell_t^2 \le 1"),
    ),
    (BOUNDED, r"\section{Analysis}", r"\section{Unbounded losses}", proof(r"\ell_t^2 \le 1")),
    (BOUNDED, "We keep this assumption.", "We now drop this assumption.", proof(r"\ell_t^2 \le 1")),
    (PLAIN, r"\section{Analysis}", r"\section{Projected gradient descent}", proof(MOVE)),
    (PLAIN, r"\section{Analysis}", r"\section{Adding momentum}", proof(MOVE)),
    (
        r"Gradient descent uses the update "
        + DESCENT
        + "The heavy ball method uses the update "
        + HEAVY,
        r"\section{Analysis of the heavy ball method}",
        r"\section{Analysis of gradient descent}",
        proof(MOVE + r" + \beta (x_t - x_{t-1})"),
    ),
    (
        r"Let $L > 0$ and $\eta = 1/L$. ",
        "We use this below.",
        r"We use instead $\eta = 1/(2L)$.",
        proof(r"\eta L = 1"),
    ),
    (
        r"Let $L > 0$ and $\eta = 1/L$. ",
        "We use this below.",
        r"From now on $\eta = 1/(2L)$.",
        proof(r"\eta L = 1"),
    ),
    (
        r"\begin{proof} Let $x \ge 0$",
        ". Then",
        r" first. Then it is clear. Otherwise",
        r"\[ |x| = x \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $x \ge 0$. ",
        "Then",
        r"Then it is clear. Otherwise",
        r"\[ |x| = x \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $x \ge 0$. ",
        "Then",
        r"Then it is clear. In the other case,",
        r"\[ |x| = x \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $x \in \mathbb{R}^n$. ",
        r"Let $x(i)$ denote the $i$-th entry.",
        r"Let $x(i)$ denote the sum of the first $i$ entries.",
        r"Then \[ \sum_{i=1}^n x(i)^2 = \|x\|^2 \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $S = a + b$. ",
        "",
        r"We now write $S$ for the larger of the two.",
        r"Then \[ S - b = a \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $S = a + b$. ",
        "",
        r"Now let $S$ denote the larger of the two.",
        r"Then \[ S - b = a \]\end{proof}",
    ),
    (
        r"\begin{proof} Let $p$ be a distribution on ",
        r"$\{1, \dots, K\}$. ",
        r"$\{0, \dots, K\}$. ",
        r"Then \[ \mathbb{E}_{j \sim p}[a_j] = \sum_{j=1}^K p_j a_j \]\end{proof}",
    ),
    (
        SQUARE,
        "Later we consider general losses.",
        r"\section{General losses}",
        proof(r"\ell(2) = 4"),
    ),
    (
        BOUNDED,
        "We will drop this assumption later.",
        "We no longer assume this.",
        proof(r"\ell_t^2 \le 1"),
    ),
    (
        BOUNDED,
        "The dual problem is unbounded.",
        "The losses may now be unbounded.",
        proof(r"\ell_t^2 \le 1"),
    ),
    (
        r"\begin{assumption}\label{a} $a \le 1$. \end{assumption} "
        r"\begin{assumption}\label{b} $b \le 1$. \end{assumption}",
        r"We now drop Assumption \ref{b}.",
        r"We now drop Assumption \ref{a}.",
        proof(r"a + 1 \le 2"),
    ),
    (
        r"Assume $0 \le a \le 1$.",
        "In general we write sums out.",
        "We now treat the general case.",
        proof(r"a^2 \le a"),
    ),
    (
        r"Let $f$ be convex.",
        "We now turn to general convex functions.",
        "We now turn to general functions.",
        proof(r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle"),
    ),
    (
        PLAIN,
        r"\begin{lemma} Gradient descent moves little. \end{lemma}",
        r"\begin{lemma} Mirror descent moves little. \end{lemma}",
        proof(MOVE),
    ),
    (
        r"Let $L > 0$ and $\eta = 1/L$. ",
        r"Let $\eta$ be the step size above.",
        r"Now let $\eta$ be the largest eigenvalue.",
        proof(r"\eta L = 1"),
    ),
    (
        r"\begin{proof} Let $p_t \in \mathbb{R}^N$.",
        r"Let $p_{i,t}$ denote the weight of expert $i$.",
        r"Let $p_{i,t}$ denote the distance of agent $i$ from $p_t$.",
        r"Then \[ \|p_t\|^2 = \sum_{i=1}^N p_{i,t}^2 \]\end{proof}",
    ),
]


@pytest.mark.parametrize(("before", "harmless", "turning", "after"), TWINS)
def test_it_follows_only_if_the_setting_stays(status, before, harmless, turning, after):
    found = [status(f"{before} {each} {after}", -1) == "proved" for each in (harmless, turning)]
    assert found == [True, False]


CONVEX = r"Let $f$ be convex and $L$-smooth. "
TANGENT = r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle"
PARABOLA = r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{2} \|y - x\|^2"
TUNED = r"Let $L > 0$ and $\eta = 1/L$. "
ALGORITHM = (
    r"\begin{algorithm}\label{%s}\begin{algorithmic}"
    r"\State $x_{t+1} = x_t - %s$\end{algorithmic}\end{algorithm}"
)
TURNS = {  # what was said and what follows from it, and the words after which it does not
    (CONVEX, TANGENT): [
        r"From here on, $f$ is only assumed to be differentiable.",
        r"\subsection{Beyond convexity}",
        r"\subsection{Weakly convex objectives}",
        r"We now consider the case where $f$ is quasi-convex.",
        "In this section we only use smoothness.",
        "We only need smoothness.",
    ],
    (CONVEX + "We now drop the convexity assumption.", PARABOLA): [
        "The smoothness assumption can be removed.",
        r"Now the gradient is merely H\"older continuous.",
    ],
    (
        r"Let $\mu > 0$ and let $f$ be $\mu$-strongly convex.",
        TANGENT + r" + \frac{\mu}{2} \|y - x\|^2",
    ): [r"We next treat the case where $f$ is merely convex."],
    (TUNED, r"L \eta^2 \le \eta"): [
        r"We now allow an arbitrary step size $\eta > 0$.",
        "In the second phase, we double the step size.",
        r"When $L$ is unknown, $\eta$ is chosen by a line search.",
        r"For the lower bound, we take $\eta = 3/L$.",
    ],
    (BOUNDED + "In Section 5 we allow unbounded losses.", r"\ell_t^2 \le 1"): [
        "In this section we allow unbounded losses.",
        "In this section we consider general losses.",
        "In this appendix we drop the assumption.",
    ],
    (PLAIN, MOVE): [
        "We now clip the gradient.",
        "Each step is followed by a projection.",
        r"\subsection{Sign descent}",
    ],
    (SQUARE, r"\ell(2z) = 4 \ell(z)"): [
        r"\section{Classification} In this section $\ell$ is the logistic one.",
        r"\subsection{Hinge loss}",
        r"The argument extends to any Lipschitz loss $\ell$.",
        "We switch to the Huber loss.",
    ],
}


@pytest.mark.parametrize(("before", "formula"), TURNS)
def test_it_follows_until_words_turn_away(status, before, formula):
    every = ["", *TURNS[before, formula]]
    assert [e for e in every if status(f"{before} {e} {proof(formula)}", -1) == "proved"] == [""]


@pytest.mark.parametrize("move", ["g_t", "2 g_t"])
@pytest.mark.parametrize("name", [r"Algorithm \ref{slow}", "our method"])
def test_of_two_algorithms_a_lemma_gets_only_one_that_it_refers_to(status, name, move):
    both = ALGORITHM % ("slow", "g_t") + ALGORITHM % ("fast", "2 g_t")
    lemma = rf"\begin{{lemma}} The iterates of {name} satisfy \[ x_t - x_{{t+1}} = {move}. \]"
    is_proved = status(both + lemma + r"\end{lemma}", -1) == "proved"
    assert is_proved == ("slow" in name and move == "g_t")
