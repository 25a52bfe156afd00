"""Displays that state something, and their twins that derive it. No solver runs."""

import pytest

from proofcheck.tools.audit.document import read_document

KNOWN = r"Here are $x$, $y$, $A$, $b$, $f$ and $q$. Look at them. "
SYSTEM = r"\[ A x = b, \quad y^\top A = q \]"
LINEAR = r"\begin{align*} (P): \text{min.~} & q^\top x \\ \text{s.t:~} & A x \le b \end{align*}"
RULE = r"\[ x_{k+1} = x_k - A x_k \]"

# A text, the role of its last relation, and a change that makes a step of that.
TWINS = [
    (r"The model is \[ z = \text{min.~} \{ q x : x > 0 \} \]", "goal", ("is", "shows that")),
    (f"The KKT conditions are {SYSTEM}", "goal", ("are", "imply")),
    (f"The conditions on it, given by {SYSTEM}", "goal", ("The", "From the")),
    (r"Add a constraint of the form \[ A x \le b \]", "goal", ("Add", "This yields")),
    (r"We stop when \[ f(x) \le 1 \]", "goal", ("stop when", "see that")),
    (r"Its mean is defined as \[ f(x) + f(y) = 2 \]", "condition", ("defined", "computed")),
    (r"Now we want \[ f(x) = f(y) \]", "goal", ("Now", "This is the bound")),
    (r"The gap is \[ G(x) = f(x) - q \]", "definition", ("G(x)", "f(y)")),
    (r"The gap $G$ is \[ G(x) = f(x) - q \]", "definition", ("The gap", "Hence the gap")),
    (r"Its spread is \[ V(x) = q \]", "definition", ("V", r"\operatorname{Var}")),
    (r"It is even: \[ \phi(x) = q \]", "definition", (r"\phi", r"\alpha \phi")),
    (r"We study the quadratic function \[ f(x) = x^2 \]", "definition", ("study", "obtain")),
    (f"A simple method is {RULE}", "definition", ("A simple method", "By linearity this")),
    (r"The data are \[ A \in \mathbb{R}^{n \times n} \]", "definition", ("The data are", "Thus")),
    (r"Let \[ x = 2 b \] and \[ y = 3 b \]", "definition", ("and", "and so")),
    (r"Suppose \[ x < b \] and \[ y < b \]", "assumption", ("Suppose", "We have")),
    (r"If $f$ has the property that \[ f(x) \le 1 \] then stop.", "assumption", ("If", "Now")),
    (f"We use the following update {RULE}", "definition", ("We use", "This gives")),
    (f"We use the update rule for $k > 1$, {RULE}", "definition", ("use", "obtain")),
    (f"In general the update is {RULE}", "definition", ("general", "this case")),
    (r"The method is \[ G = q \]", "definition", ("G", r"\mathbb{E}[x]")),
    (r"The method has error \[ G = q \]", "definition", ("q", "O(q)")),
    (r"Then it picks the best: \[ x = \arg\min_y f(y) \]", "definition", ("Then it", "So it")),
    (r"The feasible points are \[ A = \{ x : x > 0 \} \]", "definition", ("The", "Hence the")),
    (r"Let $q$ be the mean, i.e., \[ q = (x + y)/2 \]", "definition", ("i.e.", "then")),
    (r"Then the function \[ f(x) = x^2 \] is convex.", "definition", ("Then", "Therefore")),
    (r"For example, \[ f(x) = x^2 \]", "definition", ("x^2", "f(-x)")),
    (r"The likelihood is \[ f(x) = q x \]", "definition", ("is", "simplifies to")),
    (r"The test error is \[ f_{\text{test}} = q \]", "definition", (r"\text{test}", "t")),
    (r"Thus \[ x < b \] with \[ b = 2 q \]", "definition", ("with", "and")),
    (r"We define its length as \[ \|x\|_A = 2 \]", "condition", ("define", "compute")),
    (r"Assume that the following holds: \[ x < b \]", "assumption", ("that", "it; then")),
    (r"Suppose that we have \[ x < b \]", "assumption", ("that", "so, then")),
    (r"Assume $f$ is convex, with \[ f(x) < b \]", "assumption", (", with", ", so")),
    (r"The bound holds if \[ x < b \]", "goal", ("if", "since")),
    (r"We need to show that for all $x$, \[ f(x) < b \]", "goal", ("need to show", "see")),
    (r"We claim that when $b > 0$, \[ f(x) < b \]", "goal", ("claim", "know")),
    (r"We must show \[ x < b \] That is, \[ 0 < b - x \]", "goal", ("must show", "have")),
    (r"Consider the equations \[ A x + b = y \]", "goal", ("equations", "equations, so")),
    (r"Look at \[ \max f(x) : x \in A \] \[ q x \le b \]", "goal", (r"] \[", r"] Thus \[")),
    (r"We want \[ x = y = b = q \]", "goal", ("= q", "= q = A")),
    (r"\begin{gather} \min_x f(x) \\ A x \le b \end{gather}", "goal", ("A x ", "")),
    (r"We study the problem \[ \min_x f(x) = q x \]", "goal", ("problem", "problem, so")),
    (r"The budget constraint in it reads like this: \[ q x \le b \]", "goal", ("reads", "implies")),
    (r"We define the following mean. \[ q = x + y \]", "definition", ("define", "obtain")),
    (r"We define it as follows, \[ q = x + y \]", "definition", ("as follows", "so")),
    (r"We give up if \[ f(x) > b \]", "goal", ("if", "since")),
    (r"It remains to show there is $y$ such that \[ x < y \]", "goal", ("It remains to", "These")),
    (r"We then set the step size to be \[ q = 1/b \]", "definition", ("set", "find")),
    (r"Introducing \[ q = x + y \]", "definition", ("Introducing", "Introducing signs is free:")),
    (r"If it is given by \[ x < b \]", "assumption", ("given", "sparse it may be found")),
    (r"Its dual is \[ g(y) = q \]", "definition", ("g(", "g^*(")),
]


@pytest.fixture
def roles(tmp_path):
    def roles(body):
        (file := tmp_path / "main.tex").write_bytes(
            rf"\begin{{document}}{body}\end{{document}}".encode()
        )
        return [each.role for each in read_document(file).steps]

    return roles


@pytest.mark.parametrize(("body", "role", "change"), TWINS)
def test_what_is_stated_is_a_premise_and_what_is_derived_a_step(roles, body, role, change):
    assert change[0] in body
    assert roles(KNOWN + body)[-1] == role
    assert roles(KNOWN + body.replace(*change))[-1] == "step"


@pytest.mark.parametrize(
    "statement",
    [
        r"The gap is \[ G = 2 \]",
        f"The optimality conditions are {SYSTEM}",
        r"Suppose \[ x < b \] and \[ y < b \]",
        r"Equality holds when \[ x = b \]",
    ],
)
def test_the_end_of_a_theorem_stays_a_step(roles, statement):
    assert roles(rf"\begin{{theorem}}{statement}\end{{theorem}}")[-1] == "step"


@pytest.mark.parametrize(
    ("statement", "role", "change"),
    [
        (r"Let $b$ be small, i.e., \[ b + q < 1 \] Then stop.", "assumption", ("i.e.", "so")),
        (r"The function \[ f(x) = x^2 \] is convex.", "definition", ("is", "and it is")),
    ],
)
def test_a_theorem_may_display_what_it_is_about(roles, statement, role, change):
    theorem = rf"\begin{{theorem}}{statement}\end{{theorem}}"
    assert (roles(theorem), roles(theorem.replace(*change))) == ([role], ["step"])


def test_a_conclusion_is_not_supposed_with_its_condition(roles):
    assert roles(KNOWN + r"If one stops early, the loss will be \[ f(x) + q = b \]") == ["step"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", ["We stop when", "The KKT conditions are", "It is optimal if", "We must solve"]
)
def test_a_condition_proves_nothing(last, words):
    assert last(rf"{words} \[ x + y = 1 \]", "2 x + 2 y = 2").status != "proved"


@pytest.mark.slow
def test_a_requirement_is_used(last):
    assert last(r"We require that \[ x + y = 1 \]", "2 x + 2 y = 2").status == "proved"


def test_what_follows_a_definition_in_its_chain_is_a_step(roles):
    assert roles(r"The gap is \[ G = (x + 1)^2 = x^2 + 2 x + 1 \]") == ["definition", "step"]


def test_the_constraints_of_a_named_problem_are_no_steps(roles):
    assert set(roles(f"Take it. {LINEAR}")) == {"goal"}


def test_a_curly_apostrophe_is_a_plain_one(roles):
    assert roles(KNOWN + "Let\u2019s work it out as " + r"\[ q = x + y \]") == ["step"]


@pytest.mark.parametrize(
    "words",
    [
        "We choose $z = x + y$, for which",
        "We choose $z = x + y$ for which",
        "Define $z = x + y$, with",
        "Define $z = x + y$; its square expands as",
        "Let $z$ denote $x + y$; a computation reveals",
        "Let $z = x + y$. Substituting into the objective,",
        "Let $z = x + y$. The objective decomposes as",
        "Let $z = x + y$. After multiplying out, the objective is",
    ],
)
def test_what_is_worked_out_of_a_name_that_has_its_value_is_a_step(roles, words):
    assert roles(KNOWN + words + r" \[ z^2 = x^2 + y^2. \]") == ["step"]


def test_a_name_may_get_another_value(roles):
    assert roles(KNOWN + r"Let $z = x + y$. Now define \[ z = x y. \]") == ["definition"]


@pytest.mark.parametrize(
    "words", [", in which case", ", which is at most", "; the following bound is valid:"]
)
def test_a_theorem_may_conclude_before_its_then(roles, words):
    theorem = rf"Assume $x > 0${words} \[ x^2 \le x. \] Then also \[ x \le 1. \]"
    assert roles(rf"\begin{{theorem}}{theorem}\end{{theorem}}") == ["step", "step"]
