"""Definitions and properties that a paper gives in passing. No solver runs."""

import pytest

from proofcheck.tools.audit.document import read_document
from proofcheck.tools.reading.latex.printing import text


@pytest.fixture
def facts(tmp_path, problem_of):
    """Those of the last step, with a line for each function that is written out."""

    def facts(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
        paper = read_document(file)
        step = [e for e in paper.steps if e.role == "step"][-1]
        reading = problem_of(paper, step, has_unknowns=True).posed(True).reading
        defined = [f"{each.text()} is defined" for each in reading.table.defined]
        return [*map(text, reading.hypotheses), *defined]

    return facts


def block(name, body):
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


def lemma(statement, step, before="We have"):
    return block("lemma", statement) + block("proof", rf"{before} \[ {step} \]")


def then(step):
    return rf" Hence \[ {step} \]"


LATER = r"\section{Later}"
OF_G, OF_V, OF_X = then(r"g(2) \le 4"), then(r"v \le 4"), r"\mathbb{E}[X] \le \mu"
BOUND = r"\begin{lemma}[Key bound] We have \[ a \le b. \] \end{lemma}"
COINING = block("lemma", r"We have \[ a \le C_1, \] where $C_1 = 2 b$.") + LATER
RISK = r"If $h$ is bounded, its risk is defined as \[ g[h] = h^2 \]"
LOSSES = r"\ell(a, z_i) - \ell(b, z_i) \le L \|a - b\|"

# A paper, the start of a fact that its last step gets, and a change after which it must not.
TWINS = [
    ("Consider the function $g(x) = x^2$." + OF_G, "g is defined", ("function", "equation")),
    ("Define the residual $g(x) = x - b$." + OF_G, "g is defined", ("x - b", "b")),
    ("Here is $a$. Now $v = 2 a$ is the speed." + LATER + OF_V, "v = 2 a", ("is $a$", "is $v$")),
    ("Output $v = 2 a$." + LATER + OF_V, "v = 2 a", ("Output", "Can it be that")),
    ("We use the shorthand $v = 2 a$." + LATER + OF_V, "v = 2 a", ("the shorthand", "that")),
    (block("definition", "The speed is $v = 2 a$.") + OF_V, "v = 2 a", ("is", "is not")),
    (block("definition", RISK) + OF_G, "g is defined", ("its risk is defined as", "it is fair if")),
    (lemma("Then after $T = 2 R$ steps, it ends.", "T > R"), "T = 2 R", ("after", "it needs")),
    (
        lemma("Then the average $v = (a + b)/2$ satisfies it.", "v > a"),
        "v = ",
        ("average", "minimiser"),
    ),
    (
        lemma("Let the number of steps be $T$, with $T = 2 R$.", "T > R"),
        "T = 2 R",
        ("steps be", "steps"),
    ),
    (
        lemma("Let $U$ be an orthogonal matrix.", "U x = y"),
        "Uᵀ U = I",
        ("an orth", "a nearly orth"),
    ),
    (lemma("Let $P$ be a projection matrix.", "P x = y"), "P P = P", ("a proj", "no proj")),
    (lemma("Let $X$ be a zero-mean random variable.", OF_X), "E[X] = 0", ("zero-", "nonzero-")),
    (
        lemma(r"Let $X$ be a random variable with mean $\mu$.", OF_X),
        "E[X] = μ",
        ("mean", "mean at most"),
    ),
    (lemma("Let $X$ be a Rademacher variable.", OF_X), "X^2 = 1", ("variable", "sum")),
    (
        lemma("Let $x^*$ be a minimiser of $f$ over $\\mathbb{R}^d$.", r"f(x^*) \le f(y)"),
        "f(x*) ≤",
        (r"\mathbb{R}^d", "K"),
    ),
    (
        lemma("Let $v$ be an eigenvector of $A$ with eigenvalue $c$.", r"v^\top A v > 0"),
        "A v = c v",
        ("of $A$", "of $A$ or $B$"),
    ),
    (
        lemma("Let $g$ be a subgradient of $f$ at $x$.", r"f(y) \ge f(x) + g^\top (y - x)"),
        "f is convex implies",
        ("a sub", "an approximate sub"),
    ),
    (
        lemma(r"Let $(a_t)$ be a non-increasing sequence.", r"a_{t+1} \le 2 a_t"),
        "a_{t+1} ≤ a_t",
        ("non-increasing", "mostly non-increasing"),
    ),
    (
        lemma("Let $f$ be a differentiable function that is convex.", r"f(x) \le f(y)"),
        "f is convex",
        ("is convex", "is not convex"),
    ),
    (then(r"c = 1 + \underbrace{a + b}_{=: v}") + OF_V, "v = a + b", ("c =", "v =")),
    (then(r"c = \underbrace{a}_{v} + \underbrace{b}_{w}") + OF_V, "v = a", ("{w}", "{v}")),
    (
        BOUND + lemma("It is so.", "a < 2 b", "By the previous lemma,"),
        "a ≤ b",
        ("previous", "next"),
    ),
    (BOUND + lemma("It is so.", "a < 2 b", "By the key bound,"), "a ≤ b", ("By", "Without")),
    ("Here is $a$." + COINING + then(r"C_1 \le 4"), "C_1 = 2 b", ("Here is $a$", "Here is $C_1$")),
    (lemma("Then the sum $v = a + b$ is small.", "v < 1"), "v = a + b", ("sum", "minimiser")),
    (lemma("Then $g(x) = 2 f(x)$ is convex.", "g(y) < 1"), "g is defined", ("is convex", "holds")),
    (r"Let $c_1 = \dots = c_n = 2$." + then(r"\sum_{i=1}^n c_i = 2 n"), "c_", ("= 2$", r"\ne 2$")),
    (
        r"Let \[ L(x, u) = x u \]" + LATER + "Go on. " * 70 + then("L(a, b) < 1"),
        "L is defined",
        ("Go on. Go on.", "Go on. " * 25),
    ),
    (
        then(r"f(y) \ge f(x) + x^\top y")
        + r"Exchanging the roles of $x$ and $y$, \[ f(x) > f(y) \]",
        "f(x) ≥ f(y) + yᵀ x",
        ("Exchanging the roles", "Given those"),
    ),
    (
        then(r"f(y) \ge f(x) + c") + r"Swapping $x$ and $y$, \[ f(x) > f(y) + c \]",
        "f(x) ≥ f(y) + c",
        (" Hence", "Let $c = 2 x$. Hence"),
    ),
    (
        then(r"a_{t+1} = b_t \le c a_t \le c^{t+1} a_0"),
        "a_{t+1} ≤ c a_t for all",
        ("= b_t", "> b_t"),
    ),
    (
        lemma(r"Let $\ell(\cdot, z)$ be $L$-Lipschitz for all $z$.", LOSSES),
        "|ℓ(",
        ("Lipschitz for", "Lipschitz in $z$ for"),
    ),
    (
        lemma(r"Let $\ell$ be convex and $L$-Lipschitz in its first argument.", LOSSES),
        "|ℓ(",
        ("first", "second"),
    ),
    (
        lemma("Under the assumption that $f$ is convex, it works.", "f(x) < f(y)"),
        "f is convex",
        ("Under", "Without"),
    ),
    (
        "Consider the function $g(x) = x^2$." + lemma("If $c > 0$, it works.", "g(c) > 0"),
        "g is defined",
        ("$c > 0$", "$g$ is convex"),
    ),
]


@pytest.mark.parametrize(("body", "fact", "change"), TWINS)
def test_a_step_gets_what_the_words_give_and_not_what_their_twin_withholds(
    facts, body, fact, change
):
    assert change[0] in body
    assert any(each.startswith(fact) for each in facts(body))
    assert not any(each.startswith(fact) for each in facts(body.replace(*change)))


@pytest.mark.parametrize("proof", [block("proof", "%s"), "To see this, look. %s", "Indeed: %s"])
def test_a_lemma_does_not_help_what_may_be_its_own_proof(facts, proof):
    assert "a ≤ b" not in facts(BOUND + proof % r"With the lemma in mind, \[ a < 2 b \]")


def test_a_function_with_a_gradient_keeps_its_definition_and_the_update(facts):
    setting = r"Let $f(x) = \|x\|^2$ and $x_{t+1} = x_t - \nabla f(x_t)$."
    found = facts(setting + then(r"f(x_{t+1}) \le f(x_t)"))
    assert {each[:9] for each in found} >= {"f(x) = ‖x", "x_{t+1} ="}


def test_the_ends_of_a_chain_may_be_stated_again_but_a_step_does_not_prove_itself(facts):
    assert "a ≤ c" in facts(then(r"a \le b \le c") + then(r"a \le c"))
    assert "a ≤ c" not in facts(then(r"a \le c") + then(r"a \le c"))


def test_what_is_claimed_of_a_function_that_is_defined_in_passing_is_not_assumed(facts):
    found = facts(lemma("Then the function $g(x) = 2 f(x)$ is convex.", "g(y) < 1"))
    assert not [each for each in found if "convex" in each]


@pytest.mark.parametrize(
    ("words", "is_general"),
    [
        ("Go on.", True),
        ("Suppose that $a_t < 1$.", False),
        ("Let $t$ be the first round that fails.", False),
        (r"Fix $t \in S$.", False),
    ],
)
def test_a_derived_recurrence_is_unrolled_only_if_its_round_is_any(facts, words, is_general):
    steps = then(r"a_{t+1} \le 2 a_t") + then(r"a_{t+1} \le 4 a_{t-1}")
    found = facts(block("proof", words + steps))
    assert any(each.startswith("a_{t+1} ≤ 2 a_t for all") for each in found) == is_general


def test_a_book_keeps_a_letter_to_its_chapter(facts, tmp_path):
    (tmp_path / "one.tex").write_text("Go on. " * 1600 + r"Let $\sigma = 2 a$ and $b > 0$.")
    step = LATER + "Go on. " * 30 + then(r"\sigma b > 0")
    assert not facts(r"\input{one}" + step)
    assert {*facts(r"Let $\sigma = 2 a$ and $b > 0$." + step)} == {"σ = 2 a", "b > 0"}


@pytest.mark.slow
def test_a_chain_unrolls_its_own_recurrence(last):
    words = r"Let $0 < c < 1$."
    assert last(words, r"a_{t+1} \le c a_t \le c^{t+1} a_0").status == "proved"
    assert last(words, r"a_{t+1} \le c a_t \le c^{t+2} a_0", seconds=5).status != "proved"


@pytest.mark.slow
def test_a_loss_is_lipschitz_at_each_example(last):
    words = r"Let $a, b \in \mathbb{R}^d$, and let $\ell(\cdot, z)$ be $L$-Lipschitz for all $z$."
    assert last(words, LOSSES).status == "proved"
    assert last(words, LOSSES.replace("b, z_i", "b, z_j"), seconds=5).status != "proved"


TANGENT = r"\[ f(y) \ge f(x) + 2 (y - x) \]"
GENERAL = [  # what leads to a step, the step, and a change after which it does not follow
    (f"For all $x, y$ we have {TANGENT}", r"f(b) \ge f(a) + 2 b - 2 a", ("all", "some")),
    (
        f"For all $x, y$ we have {TANGENT}",
        r"f(b) \ge f(a) + 2 b - 2 a",
        ("$ we", "$ with $x > y$ we"),
    ),
    (f"For all $x, y$ we have {TANGENT}", r"f(b) \ge f(a) + 2 b - 2 a", ("$ we", "$ near it we")),
    (r"Let $c > 0$. It becomes \[ f(w) = w^2 + c \]", "f(a) - c = a^2", ("$c > 0$", "$w = 2$")),
    (
        r"Let $c > 0$. It becomes \[ f(w) = w^2 + c \]",
        "f(a) - c = a^2",
        ("$c > 0$", "$w$ be the root"),
    ),
    (
        r"Let $c > 0$. It becomes \[ f(w) = w^2 + c \]",
        "f(a) - c = a^2",
        ("It becomes", "At the optimum it becomes"),
    ),
    (r"Let $c > 0$. It becomes \[ f(w) = w^2 + c \]", "f(a) - c = a^2", ("$c > 0$", "$c = 2 w$")),
    (
        r"Let $f_S(w) = R_S(w) + w^2$.",
        r"f_{S'}(a) - R_{S'}(a) = a^2",
        ("R_S(w)", "R_{S'}(w)"),
    ),
    (
        r"Let $f_\mu(w) = g(w) + \mu w$.",
        r"f_\lambda(a) - g(a) = \lambda a",
        (r"+ \mu", r"+ \lambda"),
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize(("words", "step", "change"), GENERAL)
def test_what_is_general_is_used_at_other_points_and_parameters(last, words, step, change):
    assert change[0] in words
    assert last(words, step).status == "proved"
    assert last(words.replace(*change), step, seconds=5).status != "proved"


@pytest.mark.slow
def test_an_index_without_a_range_is_in_that_of_its_family(last):
    words, step = r"Let $a_i > 1$ for $i = 1, \dots, T$.", "a_t^2 > 1"
    assert last(words, step).status == "proved"
    for other in ("a_{t+1}^2 > 1", r"t + a_t \le T + a_t"):
        assert last(words, other, seconds=4).status != "proved"
    assert last(f"{words} Let $t > T$.", step, seconds=4).status != "proved"


@pytest.mark.slow
def test_a_member_of_a_family_has_its_property_and_one_past_the_end_does_not(last):
    words = r"Let $f_1, \dots, f_T$ be convex."
    step = r"f_t(x) - f_t(u) \le \langle \nabla f_t(x), x - u \rangle"
    assert last(words, step).status == "proved"
    assert last(words, step.replace("f_t", "f_{T+1}"), seconds=4).status != "proved"
    assert last(words, step.replace(r"\le ", r"\ge "), seconds=4).status != "proved"
