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
    (f"The KKT conditions are {SYSTEM}", "condition", ("are", "imply")),
    (f"The conditions on it, given by {SYSTEM}", "condition", ("The", "From the")),
    (r"Add a constraint of the form \[ A x \le b \]", "condition", ("Add", "This yields")),
    (r"We stop when \[ f(x) \le 1 \]", "condition", ("stop when", "see that")),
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
]


@pytest.fixture
def roles(tmp_path):
    def roles(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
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


def test_what_follows_a_definition_in_its_chain_is_a_step(roles):
    assert roles(r"The gap is \[ G = (x + 1)^2 = x^2 + 2 x + 1 \]") == ["definition", "step"]


def test_the_constraints_of_a_named_problem_are_no_steps(roles):
    assert set(roles(f"Take it. {LINEAR}")) == {"goal"}
