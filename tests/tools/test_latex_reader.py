"""The reader of LaTeX: what a text is read as, and what is asked about or refused."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from random_latex import GIVEN, SIZES, Terms

from proofcheck.checking.search.batches import Batch
from proofcheck.errors import InputError
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.terms import BOOL, substitute
from proofcheck.tools.reading.latex.claims import MAX_LENGTH, read
from proofcheck.tools.reading.latex.printing import LATEX, text
from proofcheck.tools.reading.latex.tokens import Unread, Why

SHORT = dict(
    V=r"x, y \in \mathbb{R}^n",
    M=r"A, B \in \mathbb{R}^{n \times n}",
    F=r"f : \mathbb{R}^n \to \mathbb{R}",
)


def reading(line):
    """A claim, and each of its hypotheses after an @."""
    claim, *given = (each.strip() for each in line.split(" @ "))
    return read(claim, [SHORT.get(each, each) for each in given])


def rows(table):
    return [line.strip().split("  ~>  ") for line in table.strip().splitlines()]


def refusal(line):
    with pytest.raises(Unread) as caught:
        reading(line).claim  # noqa: B018
    return caught.value


def value_of(found, point):
    exactly = np.vectorize(Fraction, otypes=[object])
    values = SIZES | {name: exactly(value).tolist() for name, value in point.items()}
    named = {each.name: values.get(each.name, 0) for each in found.claim.symbols}
    term = substitute(operation(found.claim.conclusion)[1][1], found.claim.values(named))
    return np.asarray(Batch({}).value(term)).item()


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 800), marks=pytest.mark.slow)]
)
def test_a_random_term_has_its_value_as_it_is_read_and_as_that_is_printed(seeds):
    asked = 0
    for terms in map(Terms, map(Random, seeds)):
        term = terms.term("", 3)
        try:
            found = read(f"r = {term.text}", GIVEN)
        except Unread as error:
            assert error.why == Why.AMBIGUOUS, term.text
            asked += 1
            continue
        expected = pytest.approx(term.value[0, 0], rel=1e-7, abs=1e-9)
        assert value_of(found, terms.point) == expected, term.text
        printed = LATEX.formula(found.conclusion)
        assert value_of(read(printed, GIVEN), terms.point) == expected, printed
    assert asked < len(seeds) / 20


@pytest.mark.parametrize(
    "spellings",
    rows(r"""
    a \le b  ~>  a \leq b  ~>  a \leqslant b  ~>  a <= b  ~>  a ≤ b  ~>  $a\;{\le}\;b$.
    a \le b  ~>  a \overset{(i)}{\le} b \tag{3}  ~>  \[ a \stackrel{\text{CS}}{\leq} b \label{x} \]
    a \ne b  ~>  a \neq b  ~>  a \not= b  ~>  a ≠ b
    \frac{1}{2} a > 0  ~>  \tfrac12 a > 0  ~>  \nicefrac{1}{2}a > 0  ~>  (1/2) \cdot a > 0
    \exp(a) > 0  ~>  e^a > 0  ~>  \mathrm{e}^{a} > 0  ~>  \exp a > 0  ~>  \exp\{a\} > 0
    \log(a) > 0  ~>  \ln a > 0  ~>  \log{a} > 0  ~>  \log_e a > 0  ~>  \operatorname{log}[a] > 0
    \|x\|_2^2 > 0  ~>  ||x||^2 > 0  ~>  \lVert x \rVert^2_2 > 0  ~>  ‖x‖₂² > 0  ~>  \norm{x}^2 > 0
    \|x\|_2 > 0  ~>  \|x\|_{\ell_2} > 0  ~>  \|x\|_{\ell^2} > 0
    x^\top y > 0  ~>  x^T y > 0  ~>  x^{\rm T} y > 0  ~>  {x}^{\intercal}y > 0  ~>  xᵀy > 0
    \langle x, y \rangle > 0  ~>  \left< x,y \right> > 0  ~>  ⟨x, y⟩ > 0  ~>  x \cdot y > 0
    \sum_{i=1}^n x_i > 0  ~>  \sum_i x_i > 0  ~>  \sum\nolimits_{i \in [n]} x_i > 0
    A_{ij} > 0  ~>  A_{i,j} > 0  ~>  a_{ij} > 0  ~>  [A]_{ij} > 0
    """),
    ids=lambda each: each[0],
)
def test_the_spellings_of_a_formula_are_read_alike(spellings):
    assert len({reading(f"{each} @ V @ M").conclusion for each in spellings}) == 1


@pytest.mark.parametrize(
    ("line", "shown"),
    rows(r"""
    a - b - c = -a^{b^c}  ~>  a - b - c = -a^(b^c)
    \sqrt ab = \frac a2 b  ~>  sqrt(a) b = (a/2) b
    ||a| - |b|| \le |a|b|c|  ~>  ||a| - |b|| ≤ |a| b |c|
    \log a + b \le \log a^2  ~>  log(a) + b ≤ log(a^2)
    a(1 - a) \le 2e - 1  ~>  a (1 - a) ≤ 2 exp(1) - 1
    \frac{d_1}{d_2 a} < \frac{d + 1}{d a}  ~>  d_1/(d_2 a) < (d + 1)/(d a)
    a &\le b \\ &< c  ~>  a ≤ b < c
    \sum_i x_i / \sum_i y_i > 0 @ V  ~>  (Σ_{i=1..n} (x_i))/(Σ_{i=1..n} (y_i)) > 0
    \sum_{i<j} x_i x_j > 0 @ V  ~>  Σ_{i=1..n} (Σ_{j=1..n, i < j} (x_i x_j)) > 0
    \sum_{i > k} x_i > 0 @ V @ k \in [n]  ~>  Σ_{i=k+1..n} (x_i) > 0
    \max_{1 \le t \le T} a_t > 0  ~>  max_{t=1..T} (a_t) > 0
    x_1 + \dots + x_n > 0 @ V  ~>  Σ_{i'=1..n} (x_{i'}) > 0
    (A^\top)_{ij} = A_{ij}^2 @ M  ~>  (Aᵀ)_{i,j} = A_{i,j}^2
    A \succeq \mu I @ M  ~>  A - μ I_n is positive semidefinite
    a^T > e @ T \in \mathbb{N} @ e \in \mathbb{R}  ~>  a^T > e
    f(1) = 0 @ f(a) = a - 1  ~>  1 - 1 = 0
    \Delta a > 0 @ \Delta > 0  ~>  Δ a > 0
    a > 0 \text{ and } b > 0  ~>  a > 0 and b > 0
    """),
)
def test_a_claim_is_printed_as_it_was_read(line, shown):
    assert text(reading(line).conclusion) == shown


@pytest.mark.parametrize(
    ("line", "shown"),
    rows(r"""
    a > 1 @ a \in \mathbb{R}_0^+  ~>  a ≥ 0
    a > 1 @ a \in \mathbb{R}_+^*  ~>  a > 0
    a > 1 @ a \in \mathbb{R}_{>0}  ~>  a > 0
    a > 1 @ a \in \mathbb{N}^*  ~>  a ≥ 1
    a > 1 @ a \in \mathbb{N}_0  ~>  a ≥ 0
    a > 1 @ a \in (0, 1]  ~>  0 < a; a ≤ 1
    a^2 \ge a \text{ for all } a \ge 1  ~>  a ≥ 1
    \|x\| > 0 @ V @ x_i \ge 0  ~>  x_i ≥ 0 for all 1 ≤ i ≤ n; n ≥ 1
    \|x\| > 0 @ V @ x_n \ge 0  ~>  x_n ≥ 0; n ≥ 1
    \|x\| > 0 @ x \in \Delta^{n-1}  ~>  x_i ≥ 0 for all 1 ≤ i ≤ n; Σ_{i=1..n} (x_i) = 1; n ≥ 1
    \|x_1\| > 0 @ x_1, \dots, x_m \in \mathbb{R}^n  ~>  n ≥ 1
    a_T \le a_1 @ a_{t+1} \le a_t, \quad t = 1, \dots, T-1  ~>  a_{t+1} ≤ a_t for all 1 ≤ t ≤ T - 1; T ≥ 1
    f(x) > 0 @ V @ F @ \nabla f \text{ is $L$-Lipschitz}  ~>  f is L-smooth; n ≥ 1
    f(x) \le f(y) @ V @ F @ x \in \arg\min_z f(z)  ~>  f(x) ≤ f(z) for all z ∈ ℝ^n; n ≥ 1
    """),
)
def test_hypotheses_with_one_meaning_have_one_reading(line, shown):
    found = reading(line)
    assert "; ".join(map(text, found.hypotheses)) == shown
    assert found.narrow is None


@pytest.mark.parametrize(
    ("line", "wide", "narrow"),
    rows(r"""
    a > 0 @ a \in \mathbb{R}_+  ~>  a ≥ 0  ~>  a > 0
    n > 0 @ n \in \mathbb{N}  ~>  n ≥ 0  ~>  n ≥ 1
    f(x) > 0 @ f(y) > 0 @ V @ F  ~>  f(y) > 0  ~>  f(y) > 0 for all y ∈ ℝ^n
    x_j = x_k @ x_k = \max_i x_i @ V  ~>  x_k = max_{i=1..n} (x_i)  ~>  x_k = max_{i=1..n} (x_i) for all 1 ≤ k ≤ n
    \|x\| = x_k @ x_k \le x_i @ V  ~>  x_k ≤ x_i for all 1 ≤ i ≤ n  ~>  x_k ≤ x_i for all 1 ≤ i ≤ n and 1 ≤ k ≤ n
    """),
)
def test_a_hypothesis_with_two_meanings_has_both_readings_and_a_question(line, wide, narrow):
    found = reading(line)
    assert [text(each.hypotheses[0]) for each in (found, found.narrow)] == [wide, narrow]
    assert "?" in found.question


@pytest.mark.parametrize(
    "line",
    [
        r"1 + \dots + (n-1) \ge 0",
        r"a_1 + \dots + a_{2n} \ge 0",
        r"1 + 2 + \dots + (2n-1) \ge 0",
        r"a_i \ge 0 @ i \in \{1, \dots, 2n+1\} @ n \in \mathbb{N}",
        r"\sum_{j=1}^n \delta_{ij} x_j = x_i @ V @ \delta \in \mathbb{R}^{n \times n} @ \delta = I",
        r"f(a) > 1 @ f(a) = a^2 @ a > 1",
        r"f(0) < a @ f(a) = a^2 \quad \forall a @ a > 1",
        r"f(0) = g(0) @ f(a) = a^2 @ g(a) = a^3",
        r"a^t \le 1 @ a^t \in (0, 1)",
    ],
)
def test_clear_neighbours_of_what_gets_a_question_are_read(line):
    assert reading(line).conclusion.op == "relation"


def test_a_hypothesis_for_all_pairs_also_holds_of_the_pair_that_is_named():
    """Otherwise n = 1, where there is no pair, would refute the claim."""
    found = reading(r"\|x\|_1 \ge 1 @ V @ |x_i - x_j| \ge 1 @ i \ne j")
    assert {*found.hypotheses} <= {*found.narrow.hypotheses}


def test_a_variable_that_the_claim_binds_may_be_that_of_the_hypotheses():
    found = reading(r"b \le 1 \text{ for all } a \ge 1 @ b = 1/a")
    assert "for all" in text(found.conclusion) and "is a in the claim" in found.question
    assert list(map(text, found.narrow.hypotheses)) == ["b = 1/a", "a ≥ 1"]


@pytest.mark.parametrize(
    ("line", "question"),
    rows(r"""
    f(x) \ge 0  ~>  a function's value or a product?
    \sigma(a) \le \sigma  ~>  a function's value or a product?
    \operatorname{erfc} a \ge 0  ~>  is erfc a function?
    sin(a) \le 1  ~>  is sin a word?
    a + e > a @ e > 0  ~>  is e a variable here?
    a^T \le 1  ~>  a power or a transpose?
    A^T = B @ M @ T \in \mathbb{N}  ~>  a power or a transpose?
    A' = B @ M  ~>  what is A'?
    A^\top_{ij} = A_{ji} @ M  ~>  on the matrix, or on its entry?
    A_{ij}^T = A_{ji} @ M  ~>  on the matrix, or on its entry?
    A^{-1}_{ij} > 0 @ M  ~>  on the matrix, or on its entry?
    \exp(A) = B @ M  ~>  of each entry
    \sqrt{x} = y @ V  ~>  of each entry
    x/y = y @ V  ~>  of each entry
    A \ge 0 @ M  ~>  is each entry meant?
    x \times y = x @ V  ~>  which product
    \|x\| \ge 0  ~>  is x a vector?
    \log 2a > 0  ~>  how far does \log reach?
    \log n / n < 1  ~>  how far does \log reach?
    \log(a)^2 > 0  ~>  what is raised?
    \sum_{i=1}^n x_i + 1 > 0 @ V  ~>  does \sum reach past the +?
    \sum_i x_i - y_i > 0 @ V  ~>  does \sum reach past the -?
    \prod_i x_i a > 0 @ V  ~>  how far does \prod reach?
    \log \sum_i e^{b x_i} / b > 0 @ V  ~>  how far does \sum reach?
    1 / \sum_i x_i \cdot a > 0 @ V  ~>  how far does \sum reach?
    \sum_{k=1}^k a_k > 0  ~>  in its own limit
    a_3 + \dots + a_1 > 0  ~>  what do the dots stand for?
    \max_{0 \le t \le 2} (t - t^2) = 0  ~>  is t an integer?
    a_t \le 1 @ 0 \le t \le 1 @ a_t = t^2  ~>  is t a real number?
    a_t \ge t \quad \forall t \in [0, 1]  ~>  is t a real number?
    1/2a > 0  ~>  above or below the bar?
    {a + b} c > 0  ~>  braces do not show
    a^10 > 0  ~>  only one digit
    2^-1 > 0  ~>  only the sign
    1e3 = a  ~>  a power of ten?
    a = 1e-3  ~>  a power of ten?
    1,500 a \ge a  ~>  is the comma part of a number?
    \max(a, 1,000) > 0  ~>  is the comma part of a number?
    2\frac{1}{2} > 2  ~>  a mixed number?
    a^+ \ge a  ~>  positive or negative part?
    (\Delta a)^2 = \Delta a^2  ~>  is \Delta a factor?
    |e^{i \theta}| = 1  ~>  the imaginary unit?
    \epsilon < \varepsilon  ~>  one variable?
    a > 0 @ a \in \mathbb{R}^*  ~>  which numbers are these?
    a > 0 @ a \in \mathbb{Z}^*  ~>  which numbers are these?
    a > 0 @ 0 < a, b < 1  ~>  both limits
    a > 0 @ 0 < |a|, |b| < 1  ~>  both limits
    \|A\|_F > 0 @ A \in \mathbb{R}^{n + 1 \times d}  ~>  which are the sizes?
    \|A\|_F > 0 @ A \in \mathbb{R}^{n x d}  ~>  between two sizes?
    a^2 \ge a, \quad a \ge 1  ~>  is this a condition?
    a > 0 \text{ where } a = b^2 + 1  ~>  is this a condition?
    0 \le b := c^2  ~>  is this a definition?
    f(x) \ge f^* @ V @ F  ~>  what is f*?
    1 + \dots + (2n-1) = n^2  ~>  what do the dots stand for?
    2 + \dots + 2n = n(n+1)  ~>  what do the dots stand for?
    1 + \dots + n^2 > 0  ~>  what do the dots stand for?
    1 + 2 + \dots + 2^n > 0  ~>  what do the dots stand for?
    a_1 + \dots + a_{2n-1} > 0  ~>  what do the dots stand for?
    f(0) = 0 @ f(a) = a^2 @ a > 1  ~>  does this hold for every a?
    a^0 = 1 @ a^k \in \mathbb{R}  ~>  or a member of a sequence?
    a^0 = 1 @ a^{k+1} = a^k - 1  ~>  or a member of a sequence?
    \sum_{j=1}^n \delta_{ij} x_j = x_i @ V  ~>  is this Kronecker's delta?
    """),
)
def test_notation_with_two_readings_gets_a_question(line, question):
    error = refusal(line)
    assert error.why == Why.AMBIGUOUS and question in error.cause


@pytest.mark.parametrize(
    ("line", "named"),
    rows(r"""
    \mathbb{E}[a] \ge 0  ~>  an expectation
    E[a] \ge 0  ~>  an expectation
    \Pr(a) \le 1  ~>  a probability
    \int_0^1 a \, da = 1  ~>  an integral
    \sum_{i=1}^\infty 2^{-i} = 1  ~>  infinity
    \frac{d}{dt} a = 0 @ x \in \mathbb{R}^d  ~>  a derivative
    a = O(1/n)  ~>  an order of growth
    a \lesssim b  ~>  only roughly
    a \stackrel{d}{=} b  ~>  a note over a relation
    \overset{\circ}{a} = a  ~>  a note over a relation
    \|A\| \le 1 @ M  ~>  the operator norm
    \|x\|_{L_2} \le 1 @ V  ~>  this norm
    \|a\|_0 \le 1 @ a \in \mathbb{R}  ~>  this norm
    A^{-1} = B @ M  ~>  an inverse
    f(x) > 0 @ V @ F @ f(2x) \text{ is convex}  ~>  a function's name
    f(x) > 0 @ V @ F @ f \text{ is not convex}  ~>  the word 'not'
    a \le \input{other}  ~>  \input is not known
    \def\a{\a} \a > 0  ~>  \def is not known
    """),
)
def test_what_is_not_supported_is_named(line, named):
    error = refusal(line)
    assert error.why == Why.UNSUPPORTED and named in error.cause


def test_shapes_that_cannot_fit_and_indices_that_may_not_exist_are_reported():
    assert refusal(r"x y > 0 @ V").why == Why.SHAPES
    assert refusal(r"x + u = x @ V @ u \in \mathbb{R}^m").why == Why.SHAPES
    assert refusal(r"\sum_{i=1}^n x_{i+1} > 0 @ V").why == Why.RANGE


@pytest.mark.parametrize("size", ["n_i", "i", "i + 1"])
def test_a_sequence_has_one_size(size):
    claim = rf"\|x_j\|_1 \le \sqrt{{{size}}} \|x_j\|_2 @ x_i \in \mathbb{{R}}^{{{size}}}"
    assert refusal(claim).why == Why.UNSUPPORTED


def test_a_refusal_says_where():
    token = refusal(r"a > 0 @ a > 1 @ b + \int a > 0").token
    assert (token.file, token.column) == ("hypothesis 2", 5)


@pytest.mark.parametrize(
    "claim",
    [
        "(" * 1000 + "a" + ")" * 1000 + " > 0",
        r"\sqrt{" * 500 + "a" + "}" * 500 + " > 0",
        "a^{" * 500 + "a" + "}" * 500 + " > 0",
        "||a + " * 500 + "a > 0",
        r"\log " * 900 + "a > 0",
        r"\forall a: " * 400 + "a > 0",
        "a + " * 1000 + "a > 0",
        "a " * 2000 + "> 0",
        "(" * 12 + "a" + "+1)^8" * 12 + " > 0",
        "a" * (MAX_LENGTH + 1),
    ],
    ids=lambda claim: claim[:12],
)
def test_past_a_limit_it_is_refused_and_the_limit_is_named(claim):
    with pytest.raises(InputError, match="limit"):
        read(claim)


def test_damaged_text_is_read_or_refused_and_never_crashes():
    pieces = ["{", "}", "^", "_", "|", "(", ",", "&", "\\", r"\left", r"\text", "=", r"\dots", ""]
    for random in map(Random, range(400)):
        source = f"r \\le {Terms(random).term('', 2).text}"
        at = random.randrange(len(source))
        damaged = source[:at] + random.choice(pieces) + source[at + random.randrange(4) :]
        with suppress(InputError):
            assert read(damaged, GIVEN).claim.conclusion.sort == BOOL
