"""Facts from phrases, references, algorithms and other sections. No solver runs."""

import pytest

from proofcheck.tools.audit.document import read_document
from proofcheck.tools.reading.latex.printing import text


@pytest.fixture
def document(tmp_path):
    def document(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
        return read_document(file)

    return document


@pytest.fixture
def facts(document, problem_of):
    """Those of the last step."""

    def facts(body):
        paper = document(body)
        step = [e for e in paper.steps if e.role == "step"][-1]
        return list(map(text, problem_of(paper, step).posed(True).reading.hypotheses))

    return facts


STEP = r"\[ f(x_{t+1}) - f(x^*) \le \eta \|\nabla f(x_t)\|^2 + L \mu \delta \]"
RULE = r"x_{t+1} = x_t - \eta \nabla f(x_t)"
UPDATE = "x_{t+1} = x_t - η ∇f(x_t)"
LATER = r"\section{Later}"
LIPSCHITZ = r"\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|"
BOUNDED = r"$\|\nabla f(x)\| \le L$"


def block(name, body):
    return rf"\begin{{{name}}}{body}\end{{{name}}}"


def lemma(statement="", before="We have", after=""):
    return block("lemma", statement) + block("proof", f"{before} {STEP} {after}")


def algorithm(lines, label="a"):
    return block("algorithm", rf"\label{{{label}}}" + block("algorithmic", lines))


SMOOTH = block("lemma", r"\label{l}Let $f$ be $L$-smooth and $\mu < 1$. Then all is well.") + LATER
ONCE_CONVEX = block("lemma", "Let $f$ be convex. Then all is well.") + LATER
TWO_METHODS = algorithm(rf"\State ${RULE}$") + algorithm(r"\State $x_{t+1} = 2 x_t$", "b") + LATER
THREE = "".join(
    block("assumption", rf"\label{{{at}}}${e}$.")
    for at, e in enumerate(["L < 1", r"\mu < L", "L < 2"])
)
UNDER_FIRST = block("lemma", r"\label{l}Let Assumption \ref{0} hold. Then $f(x^*) \le L$.")
BY_LEMMA = r"By Lemma \ref{l},"
GENERAL = r"\label{l}%s Then for all $y, z \in \mathbb{R}^n$, \[ f(y) \le f(z) + \|y - %s\|. \]"

# A paper, the start of a fact that its last step gets, and a change after which it must not.
TWINS = [
    (lemma("Let $f$ be convex over the convex domain $K$."), "f is convex", ("domain", "part of")),
    (lemma("Let $f$ be a closed proper convex function."), "f is convex", ("proper", "locally")),
    (lemma("Suppose the gradient of $f$ is $L$-Lipschitz."), "f is L-", ("gradient", "Hessian")),
    (
        lemma(r"Let $\nabla f$ be Lipschitz with constant $L > 0$."),
        "f is L-smooth",
        (r"\nabla f$", "f$"),
    ),
    (lemma("Let $f$ be convex with $L$-Lipschitz gradient."), "f is L-", ("gradient", "Hessian")),
    (lemma(r"Let $f$ be strongly convex with parameter $\mu$."), "f is μ", ("be", "be not")),
    (lemma(r"Let $f$ be $L$-smooth with respect to $\|\cdot\|_2$."), "f is L", ("|_2", "|_1")),
    (lemma("For any convex and $L$-smooth function $f$, it works."), "f is convex", ("any", "no")),
    (
        lemma("Assume we have a function $f$ that is convex."),
        "f is convex",
        ("Assume we", "Then we"),
    ),
    (lemma("Let $f$ be convex and $x^*$ be its minimiser."), "f(x*) ≤", ("its", "its local")),
    (
        lemma(rf"Suppose there is $L > 0$ such that {BOUNDED} for all $x$."),
        "‖∇f",
        ("Suppose", "Then"),
    ),
    (
        lemma(rf"Suppose there exists a constant $L$ with {BOUNDED}."),
        "‖∇f",
        ("Suppose", "Let $y > 0$;"),
    ),
    (
        lemma(rf"Suppose {BOUNDED} for all $x \in \mathbb{{R}}^d$."),
        "‖∇f(x)‖_2 ≤ L for",
        ("all", "some"),
    ),
    (
        lemma(r"With probability at least $1 - \delta$, it works."),
        "δ > 0",
        (r"1 - \delta$", r"1 + \delta$"),
    ),
    (
        ONCE_CONVEX + lemma("", "By convexity,"),
        "f is convex",
        ("convexity", "convexity of the square"),
    ),
    (
        ONCE_CONVEX + lemma("", "Using the convexity of $f$, we get"),
        "f is convex",
        ("Using", "Without using"),
    ),
    (ONCE_CONVEX + lemma("", "By convexity of $f$,"), "f is convex", ("of $f$", "of $g$")),
    (SMOOTH + lemma("", "By smoothness,"), "f is L-smooth", ("By smoothness", "Clearly")),
    (
        lemma("", after=r"The last step uses $\mu < 1$."),
        "μ < 1",
        ("The last step", "The next lemma"),
    ),
    (lemma("", after=r"where we used $\mu < 1$, so it ends."), "μ < 1", ("used", "used it, so")),
    (lemma("", r"We need to pick $\mu = 1/L$, which gives"), "μ = 1/L", ("pick", "exclude")),
    (
        SMOOTH + lemma(r"Under the assumptions of Lemma \ref{l}, it works."),
        "μ < 1",
        (", it", " but one, it"),
    ),
    (
        SMOOTH + lemma(r"Let $f$ be as in Lemma \ref{l}."),
        "f is L-smooth",
        ("$f$ be as", "$g$ be as"),
    ),
    (
        THREE + LATER + lemma(r"Under Assumptions \ref{0}--\ref{2}, it works."),
        "μ < L",
        ("--", " and "),
    ),
    (
        algorithm(rf"\State ${RULE.replace('=', chr(92) + 'gets')}$") + lemma(),
        UPDATE,
        ("x_{t+1} \\g", "x_t \\g"),
    ),
    (algorithm(rf"\While{{$L > 1$}} \State ${RULE}$ \EndWhile") + lemma(), UPDATE, ("While", "If")),
    (
        algorithm(rf"\If{{$L > 1$}} stop \EndIf \State ${RULE}$") + lemma(),
        UPDATE,
        ("stop", "$x_{t+1} = x_t$"),
    ),
    (TWO_METHODS + lemma(r"Run Algorithm \ref{a}."), UPDATE, (r"\ref{a}", r"\ref{b}")),
    (TWO_METHODS + lemma(r"Run Algorithm \ref{a}."), UPDATE, (r"\ref{a}", r"\ref{a} and \ref{b}")),
    (f"The update is ${RULE}$." + lemma(r"Let $x_0 \in \mathbb{R}^d$."), UPDATE, ("x_0 ", "x_t ")),
    (
        f"Recall the method: ${RULE}$. " + lemma(),
        UPDATE,
        ("Recall the method:", "If $L > 1$, then"),
    ),
    (
        f"The update is ${RULE}$."
        + block("figure", r"Repeat \[ y_{t+1} = 2 y_t \]")
        + LATER
        + lemma(),
        UPDATE,
        ("y_{t+1} = 2 y_t", "x_{t+1} = 2 x_t"),
    ),
    (block("figure", rf"Repeat \[ {RULE} \]") + lemma(), UPDATE, ("figure", "example")),
    (
        f"The update is ${RULE}$." + lemma("Let $f$ be convex."),
        UPDATE,
        ("$f$ be convex", "$x_t = 0$ for all $t$"),
    ),
    (lemma(rf"Let ${LIPSCHITZ}$ for all $x, y$."), "f is L-smooth", ("all $x, y$", "all $x$")),
    (lemma(rf"Let ${LIPSCHITZ}$ for all $x, y$."), "f is L-smooth", ("x, y$", "x, y \\in K$")),
    (lemma(rf"Let ${LIPSCHITZ}$ for all $x, y$."), "f is L-smooth", ("x - y", "x + y")),
    (
        block("assumption", rf"\[ {LIPSCHITZ} \]") + lemma(),
        "f is L-smooth",
        (r"\[ \|\n", r"At $x$: \[ \|\n"),
    ),
    (lemma(r"Let $L = \inf_x f(x) > -\infty$."), "L ≤ f(", ("_x", r"_{x \in K}")),
    (lemma(r"Let $L = \inf_x f(x)$."), "L ≤ f(", ("inf", "sup")),
    (
        lemma("Let $f$ be convex and bounded below by $f^*$."),
        "f* ≤ f(",
        ("f^*$.", "f^*$ near $0$."),
    ),
    (
        lemma(r"Let $g \in \partial f(x_t)$."),
        "f is convex implies",
        (r"\partial", r"\partial_\epsilon"),
    ),
    (
        lemma(r"Let $x_{t+1} = \Pi_K(y_t)$.", "By non-expansiveness,"),
        "‖x_{t+1} - x*‖_2 ≤ ‖y_t - x*‖_2",
        ("By non-exp", "Without non-exp"),
    ),
    (
        block("lemma", r"Let $\mu < L$.") + f"To see this, note that {STEP}",
        "μ < L",
        ("To see this", "In general"),
    ),
    (lemma(r"Let $f(x) = L x$.", "Since $f$ is convex,"), "f is convex", ("Since", "Unless")),
    (lemma(r"Let $\mu = \mu_1 / 2$."), "μ = ", (r"\mu_1", r"\mu")),
    (lemma(r"Run it with step size $\eta \le 1/L$."), "η ≤ 1/L", ("with step size", "in place of")),
    (
        lemma(r"Let $f$ be smooth (not necessarily convex) and $\mu < L$."),
        "μ < L",
        ("and $", "and not $"),
    ),
    (lemma("Denote by $x^*$ the minimiser of $f$."), "f(x*) ≤", ("$f$.", "$f$ on $K$.")),
    (
        lemma("Let $f$ be convex and let $x^*$ be a minimiser."),
        "f(x*) ≤",
        ("minimiser", "minimiser of $g$"),
    ),
    (lemma(r"Let $x^* := \arg\min_x f(x)$."), "f(x*) ≤", ("min", "max")),
    (lemma("Let $x^*$ be a global minimum of $f$."), "f(x*) ≤", ("global", "local")),
    (lemma(r"Choose $\mu$ so that $\mu L < 1$."), "μ L < 1", (r"$\mu$ so", r"$\mu = 2$ so")),
    (lemma(rf"Suppose ${LIPSCHITZ}$, $\forall x, y$."), "f is L-smooth", ("x, y$", "x$")),
    (
        lemma(r"Assume the following: \item $L < 2$; \item $\mu < L$."),
        "μ < L",
        ("Assume", "We have"),
    ),
    (lemma(r"Assume the following: \item $\mu < L$."), "μ < L", ("the foll", "one of the foll")),
    (lemma("", after=r"after setting $\mu = 1/L$."), "μ = 1/L", ("after", "without")),
    (lemma("", after=r"which follows from $\mu < L$."), "μ < L", ("follows from", "gives")),
    (
        lemma("", after=r"where in the last step we use $\mu < L$."),
        "μ < L",
        ("we use", "we do not use"),
    ),
    (
        lemma("", after=r"where (a) is clear. (b) uses $\mu < L$."),
        "μ < L",
        ("(b) uses", "This gives"),
    ),
    (lemma("", r"Take $\mu = 1$. Then"), "μ = 1", ("Then", "It is clear. Otherwise,")),
    (lemma("", r"Suppose $\mu < L$. In this case,"), "μ < L", ("this", "the other")),
    (
        lemma("Let $f$ be convex and $x^*$ be a minimiser."),
        "f(x*) ≤",
        ("Let", "Let $g$ be smooth,"),
    ),
    (
        THREE + UNDER_FIRST + lemma(r"Under Assumption \ref{0}, it works.", BY_LEMMA),
        "f(x*) ≤",
        (r"\ref{0},", r"\ref{1},"),
    ),
    (THREE + UNDER_FIRST + lemma("", BY_LEMMA), "f(x*) ≤", (" hold", " hold locally")),
    (
        r"Write $x^*$ for a solution and $\mu = f(x^*)$." + LATER + lemma(),
        "μ = ",
        (" and ", " with "),
    ),
    (
        r"Let $A$ be symmetric." + LATER + r"Go on. So \[ x^T A y \le 1 \]",
        "A is symmetric",
        ("Go on", "Take any $A$"),
    ),
    ("We assume that $f$ is convex." + LATER + lemma(), "f is convex", ("We", "Others")),
    (
        "Let $f$ be convex." + LATER + "Go on." + lemma(),
        "f is convex",
        ("Go on", "Now non-convex ones"),
    ),
    (
        "Let $x^*$ be a minimiser of $f$." + LATER + "Go on." + lemma(),
        "f(x*) ≤",
        ("Go on", "Let $x^*$ be the saddle"),
    ),
    (lemma("", after=r"The last inequality uses $\mu < L$."), "μ < L", ("uses", "implies")),
    (
        SMOOTH + lemma(r"Under the assumptions of Lemma \ref{l}, it works."),
        "μ < 1",
        ("Under", "Weakening"),
    ),
    (
        block("lemma", r"Let $\mu < L$.") + f"To see this, look. Now {STEP}",
        "μ < L",
        ("Now", "In general,"),
    ),
    ("We assume that $f$ is convex." + LATER + lemma(), "f is convex", (LATER, SMOOTH)),
    (
        block("lemma", GENERAL % ("Let $u = 0$.", "u")) + lemma("", r"By Lemma \ref{l},"),
        "(u = 0 implies f(y) ≤ f(z) + ‖y - u‖_2) for all y",
        ("for all $y, z", "for some $y, z"),
    ),
]
CONVEX = "f is convex"
TWO = block("assumption", r"\label{s}$f$ is $L$-smooth.") + block(
    "assumption", r"\label{c}$f$ is convex."
)
BOTH = r"Under Assumptions \ref{s} and \ref{c}, it works."
ITEMS = block("assumption", r"\label{a} \item\label{s} $f$ is $L$-smooth. \item $f$ is convex.")
RESULT = block("lemma", r"\label{l}We have \[ f(x_{t+1}) \le L. \]")
TWINS += [  # what is assumed elsewhere ends, or is not taken over
    (TWO + lemma(BOTH), CONVEX, (r" and \ref{c}", "")),
    (TWO + lemma(BOTH, r"By Assumption \ref{c},"), CONVEX, (r" and \ref{c}", "")),
    (TWO + lemma(BOTH), CONVEX, (" and ", " or ")),
    (TWO + lemma(BOTH), CONVEX, (" and ", " but not ")),
    (TWO + lemma(BOTH), CONVEX, (" and ", " let it run. Then it ends. If also ")),
    (ITEMS + lemma(r"Under Assumption \ref{a}, it works."), CONVEX, (r"\ref{a}", r"\ref{a}(i)")),
    (ITEMS + lemma(r"Under Assumption \ref{a}, it works."), CONVEX, (r"\ref{a}", r"\ref{s}")),
    (
        block("assumption", r"All of the following hold: \item $f$ is convex.") + lemma(),
        CONVEX,
        ("All", "One"),
    ),
    (
        block("assumption", r"Always, \[ \|\nabla f(x)\| \le L. \]") + lemma(),
        "‖∇f(x)‖_2 ≤ L for",
        ("Always", "On the feasible set"),
    ),
    ("Let $f$ be convex. We keep the convexity." + lemma(), CONVEX, ("keep", "drop")),
    ("Let $f$ be convex. Now $h$ is non-convex." + lemma(), CONVEX, ("$h$", "$f$")),
    ("Let $f$ be convex. It is not strongly convex." + lemma(), CONVEX, ("strongly", "always")),
    (
        "Let $f$ be $L$-smooth." + LATER + "Go on." + lemma(),
        "f is L",
        ("Go on", "Now nonsmooth ones"),
    ),
    ("Assume in this paper that $f$ is convex." + LATER + lemma(), CONVEX, ("paper", "section")),
    ("Suppose $f$ is convex. Go on." + LATER + lemma(), CONVEX, ("Go on", "Then it is easy")),
    (
        "Let $x^*$ be a minimiser of $f$." + LATER + "Go on." + lemma(),
        "f(x*) ≤",
        ("Go on", "The new problem has the solution $x^*$"),
    ),
    (ONCE_CONVEX + lemma("", "By convexity,"), CONVEX, ("$f$ be", "$h$ be")),
    (ONCE_CONVEX + lemma("", "By convexity of $f$,"), CONVEX, ("be convex", "be bounded")),
    ("A convex loss, called $f$, is given." + lemma("", "By convexity,"), CONVEX, ("loss", "set")),
    ("Let $f$ be convex." + LATER + lemma(), CONVEX, ("Later", "The non-convex case")),
    ("Let $f$ be convex." + LATER + r"\subsection{A}" + lemma(), CONVEX, ("Later", "Nonconvex")),
    (f"The update is ${RULE}$." + LATER + lemma(), UPDATE, ("Later", "Stochastic gradients")),
    (
        f"The update is ${RULE}$. Go on." + lemma(),
        UPDATE,
        ("Go on", "Now we use stochastic gradients in lieu of exact ones"),
    ),
    (lemma("", r"Now if \[ \mu < L \] we get"), "μ < L", ("Now if", "This holds only if")),
    (lemma("", r"Now when $\mu < L$ we get"), "μ < L", ("Now when", "This holds only when")),
    (
        ONCE_CONVEX + lemma("It is so.", "By convexity of $f$,"),
        CONVEX,
        ("It is so", "Let $f$ be non-convex"),
    ),
    (
        "Go on." + RESULT + LATER + lemma("", BY_LEMMA),
        "f(x_{t+1}) ≤ L",
        ("Go on", "Assume in this section that $f$ is convex"),
    ),
    (
        f"The update is ${RULE}$." + RESULT + LATER + "Go on." + lemma("", BY_LEMMA),
        "f(x_{t+1}) ≤ L",
        ("Go on", "The update is $x_{t+1} = 2 x_t$"),
    ),
    (
        TWO
        + block("lemma", r"\label{l}Let Assumption \ref{c} hold. Then $f(x^*) \le L$.")
        + lemma("It is so.", BY_LEMMA),
        "f(x*) ≤ L",
        ("It is so", "Let $f$ be non-convex"),
    ),
    (
        SMOOTH + lemma(r"In the setting of Lemma \ref{l}, it works."),
        "μ < 1",
        ("works", r"works for arbitrary $\mu$"),
    ),
    (algorithm(rf"\State Update: ${RULE}$") + lemma(), UPDATE, ("Update", "Option I")),
    (
        algorithm(rf"\State ${RULE}$ \State Output $x_{{t+1}}$") + lemma(),
        UPDATE,
        ("Output", "Normalize"),
    ),
    (
        algorithm(rf"\State Set ${RULE}$ and then wait") + lemma(),
        UPDATE,
        ("and then", "on a mistake, and otherwise"),
    ),
    (
        lemma(r"Let $x_{t+1} = \Pi_K(y_t)$, and $x^*$ be the best point.", "By non-expansiveness,"),
        "‖x_{t+1} - x*‖_2 ≤",
        ("best", "best unconstrained"),
    ),
    (
        block("lemma", r"\label{l}Let $x_t \in \mathbb{R}^n$. Then $f(x_t) \le L$.")
        + lemma(r"Let $x_t \in \mathbb{R}^d$.", BY_LEMMA),
        "f(x_t) ≤ L",
        ("^n", ""),
    ),
]
WITHHELD = [
    (lemma("Suppose the gradient of $f$ is $L$-Lipschitz."), "f is L-Lipschitz"),
    (algorithm(r"\While{$\eta > 1$} \State $\eta \gets \eta / 2$ \EndWhile") + lemma(), "η"),
    (algorithm(r"\State $\mu = L$ \State $\mu \gets 2 \mu$") + lemma(), "μ"),
    (lemma("", r"Let \[ 3 = 1 + 2. \] Define \[ 3 := 1 + 2. \] Now"), "3 ="),
    (r"It works with probability $1 - \delta$." + LATER + lemma(), "δ"),
    (lemma("The function $f$ is convex.", "By convexity,"), "f is convex"),
    (lemma("Let $f(x) = g(x) - h(x)$.", "By convexity,"), "f is convex"),
    (lemma("Let $L$ be the minimum of $f$."), "f(L)"),
    ("Throughout, $x_0 = 0$." + LATER + " So be it." * 200 + lemma(), "x_0"),
]


@pytest.mark.parametrize(("body", "fact", "change"), TWINS)
def test_a_step_gets_what_the_words_give_and_not_what_their_twin_withholds(
    facts, body, fact, change
):
    assert change[0] in body
    assert any(each.startswith(fact) for each in facts(body))
    assert not any(each.startswith(fact) for each in facts(body.replace(*change)))


@pytest.mark.parametrize(("body", "fact"), WITHHELD)
def test_a_step_never_gets_a_misread_or_passing_fact(facts, body, fact):
    assert not [each for each in facts(body) if each.startswith(fact)]


def test_each_function_of_a_list_has_its_property(facts):
    found = facts(r"Let $f_1, \dots, f_n$ be convex. Then \[ f_2(x) \le f_2(y) \]")
    assert [each for each in found if "is convex for all 1 ≤" in each]


def test_a_result_is_not_for_all_values_of_a_name_on_which_another_depends(facts):
    cited = block("lemma", GENERAL % ("", "u")) + lemma("", r"By Lemma \ref{l},")
    (result,) = [each for each in facts("Let $u = 2z$." + cited) if "f(y)" in each]
    assert "for all y" in result and "z ∈" not in result


@pytest.mark.parametrize(
    ("words", "role"),
    [
        ("The method, from any start, is defined by the update rule", "definition"),
        ("Starting from $x_1$, repeat:", "definition"),
        (r"We define $x_t \in \mathbb{R}^d$:", "definition"),
        ("The estimator is", "definition"),
        ("Gradient descent with step size $\\eta > 0$ iterates", "definition"),
        ("The limit of the estimator is", "step"),
        ("Using the update rule", "step"),
        ("Setting the derivative to zero gives", "goal"),
        ("Setting the derivative to zero gives $c = 1$, and with that we get", "step"),
    ],
)
def test_the_words_before_an_equation_tell_its_role(document, words, role):
    assert document(rf"{words} \[ {RULE} \]").steps[0].role == role


def test_a_section_that_is_a_proof_has_the_hypotheses_of_its_theorem(facts):
    theorem = block("theorem", r"\label{a} Let $\eta \le 1 / L$.")
    assert "η ≤ 1/L" in facts(theorem + r"\section{Proof of Theorem \ref{a}} We have " + STEP)
    assert "η ≤ 1/L" not in facts(theorem + r"\section{Uses of Theorem \ref{a}} We have " + STEP)
