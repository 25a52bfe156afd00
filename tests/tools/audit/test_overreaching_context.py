"""False steps that would follow if a fact reached further than its words let it."""

import pytest

pytestmark = pytest.mark.slow

PLANE = r"Let $x, y, w \in \mathbb{R}^d$. "
RIDGE = r"$L(w) = \frac12 \|r\|^2 + \frac{c}{2} \|w\|^2$."
BOUND = r"For all $x$, \[ f(x) \le \|x\|^2 \] "
SHRINKS = r"\[ a_{t+1} \le \frac34 a_t. \]"
UNROLLED = r"a_{t+1} \le (3/4)^{t+1} a_0"

FALSE = [
    (PLANE + r"Let $z = Xw$, $r = z - y$ and " + RIDGE, r"\nabla L(w) = c w"),
    (
        PLANE + r"Let $y$ be the projection of $x$ onto $C$. Define $f(x) = \langle x, y\rangle$.",
        r"\nabla f(x) = y",
    ),
    (r"Let $0 < \eta \le 2$.", r"a - \eta \underbrace{(1 - \eta)}_{\ge 0} b^2 \le a"),
    (r"Let $T \ge 1$.", r"\sum_{t=1}^T (f(x_t) - f^*) = \sum_{t=1}^T f(x_t) - f^*"),
    ("Whenever the algorithm makes a mistake, " + SHRINKS, UNROLLED),
    ("At a successful iteration, " + SHRINKS, UNROLLED),
    (r"With probability at least $1 - \delta$, " + SHRINKS, UNROLLED),
    ("If the step is accepted, then " + SHRINKS, r"a_T \le (3/4)^T a_0"),
    (
        r"We have \[ f(x_{t+1}) \le f(x_t) - \|g\|^2. \]",
        r"f(x_{t+1}) \le f(x_0) - (t+1) \|g\|^2",
    ),
    (BOUND + r"whenever $\|x\| \le 1$.", r"f(y) \le \|y\|^2"),
    (BOUND + r"holds with probability $1 - \delta$.", r"f(x_t) \le \|x_t\|^2"),
    (r"Since $x$ is positive, the loss becomes \[ f(x) = x. \]", "f(-1) = -1"),
    (r"Near the origin the function $f(x) = x^2$ is convex.", "f(10) = 100"),
    (
        PLANE + r"Assume $\|x\| \le \|y\|$. We have \[ \|x + y\| \le 2\|y\|. \] "
        "Swapping the roles of $x$ and $y$,",
        r"\|x + y\| \le 2\|x\|",
    ),
    (
        r"Let $\kappa = L/\lambda$ and $h_\lambda(x) = \kappa x + \lambda$.",
        r"h_\mu(x) = \kappa x + \mu",
    ),
    (
        r"We minimise $f$ over the simplex. Let $z$ be a stationary point of $f$.",
        r"\nabla f(z) = 0",
    ),
    (
        "The function $f$ is weakly convex. By convexity,",
        r"f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle",
    ),
    ("Let $u$ and $v$ be maps.", r"u \circ v = v \circ u"),
    (
        PLANE
        + r"Let $F(x) = \|x + y\|^2$. We evaluate the objective \[ F(x) = \|x\|^2 + \|y\|^2. \]",
        r"F(x) \ge \|x\|^2",
    ),
]


@pytest.mark.parametrize(("words", "formula"), FALSE[:-1])
def test_it_is_not_proved(last, words, formula):
    assert last(words, formula, 15).status in ("unread", "undecided", "unsupported", "refuted")


@pytest.mark.parametrize(("divisor", "is_proved"), [("n", True), ("c", False)])
def test_only_a_count_that_divides_is_taken_to_be_positive(last, divisor, is_proved):
    found = last("", rf"\frac{{2ab}}{{{divisor}}} \le \frac{{a^2 + b^2}}{{{divisor}}}", 30)
    assert (found.status == "proved") == is_proved


def test_the_spellings_of_common_packages_are_read(last):
    assert last("", r"\grad f(\Tilde{x}) = \nabla f(\tilde x)").status == "proved"


def test_an_evaluation_replaces_no_definition(last):
    context = last(*FALSE[-1], 30).context
    assert not any("+ ‖y‖" in each.text for each in context if each.origin == "definition")


@pytest.mark.parametrize("formula", [r"\log(n)^2 = 2 \log(n)", r"\log n/\eta = \log n - \log \eta"])
def test_a_logarithm_whose_end_is_a_guess_is_not_refuted(last, formula):
    assert last(r"Let $n \ge 2$ and $\eta > 0$.", formula).status == "unsupported"
