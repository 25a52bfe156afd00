"""Statements as sentences: what they say, and that sizes and matrix notation cannot mislead."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from wording import said, writer_of

from proofcheck import (
    And,
    Bool,
    Exists,
    ForAll,
    Function,
    Implies,
    Int,
    Lambda,
    Notation,
    Real,
    Sum,
    Vector,
    define,
    exact,
    false_claim,
    identity,
    matrix,
    ones,
    opaque_predicate,
    sqrt,
    statement,
    symbol,
    symbols,
)
from proofcheck.kernel.terms import KernelError
from proofcheck.language.printing import text
from proofcheck.library import extremes, vectors
from proofcheck.report.typesetting.definitions import definition_lines, needed
from proofcheck.report.typesetting.matrices import matrix_lines
from proofcheck.report.typesetting.ranges import simplified
from proofcheck.report.typesetting.statements import abbreviations
from proofcheck_lemmas import by_id

d, i, j, k, n, r, c, S = symbols("d i j k n r c S", Int)
a, eps = symbols("a eps", Real)
x, y = symbols("x y", Vector)
X, Y = symbols("X Y", Function(Int, Int, Real))
U, f = symbol("U", Function(Vector, Bool)), symbol("f", Function(Vector, Real))
A, B = matrix("X", d, n, X), matrix("Y", d, n, Y)
closed = opaque_predicate("Closed", [n, U], meaning="", phrase="$U is closed", sizes=dict(U=n))


def plainly(words):
    return re.sub(r"\\(mathrm|mathbb|mathcal|,)|[\\${}]", "", words)


def words(then, *given, first_index=0):
    return plainly(said(statement("t.a", "A", given=given, then=then), first_index))


def test_vectors_and_matrices_build_their_entries():
    assert (a * x + (1 - a) * y).term == Lambda(j, a * x(j) + (1 - a) * y(j)).term
    assert (-x - y / 2).term == Lambda(j, -x(j) - y(j) / 2).term
    assert (j * x)(k).term == (j * x(k)).term
    assert (A @ x)(r).term == Sum(j.below(n), X(r, j) * x(j)).term
    assert (a * A - B * 2)(r, c).term == (a * X(r, c) - 2 * Y(r, c)).term
    assert (A - (A - B)).label.text == "X - (X - Y)"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: x * y, "vectors are added to vectors"),
        (lambda: x + 1, "vectors are added to vectors"),
        (lambda: 1 / x, "vectors are added to vectors"),
        (lambda: f + f, "vectors are added to vectors"),
        (lambda: A * B, "write `@`"),
        (lambda: (ones(2, 2) - ones(2, 3))(0, 0), "cannot subtract"),
        (lambda: define("g", [a], a > 0, phrase="$b is big"), "has no symbol b"),
        (lambda: define("g", [a], a, phrase="$a is big"), "only a formula"),
        (lambda: define("g", [a], a > 0, phrase=r"$a is \input{x}"), "plain words"),
        (lambda: define("g", [a], a > 0, phrase="$a is big and small"), "plain words"),
        (lambda: define("g", [X], X(0, 0), sizes=dict(X=n)), "does not fit its sort"),
        (lambda: define("g", [a], a, sizes=dict(a=n)), "does not fit its sort"),
    ],
)
def test_a_misuse_is_named(build, message):
    with pytest.raises(KernelError, match=message):
        build()


total = Sum(j.below(n), x(j))
close = ForAll([r.below(d), c.below(n)], abs(X(r, c) - Y(r, c)) <= eps)
short = define("short", [x], x(5), sizes=dict(x=2))


@pytest.mark.parametrize(
    ("formulas", "expected"),
    [
        ([total > x(k), k.below(n)], "x in R^n"),
        ([total > x(k)], "x be a sequence of reals"),
        ([total > x(k), k < n], "x be a sequence of reals"),
        ([total > x(0)], "x be a sequence of reals"),
        ([total > x(0), n >= 1], "x in R^n"),
        ([total > x(n), n >= 0], "x in R^n + 1"),
        ([x(r * n + c) > 0, r.below(d), c.below(n)], "x in R^dn"),
        ([ForAll(n, total > 0)], "x be a sequence of reals"),
        ([short(x) > 0], "x be a sequence of reals"),
        ([Sum(j.below(n), x(j) * y(j)) > 0], "langle x, y rangle > 0"),
        ([Sum(j.below(n), x(j) * y(j)) > x(n), n >= 0], "sum_j in [n] x_jy_j"),
        ([sqrt(Sum(j.below(n), (x(j) - y(j)) ** 2)) > 0], "lVert x - y rVert > 0"),
        ([vectors.norm(n, x) > 0], "lVert x rVert > 0"),
        ([vectors.norm(n, x) > x(n)], "lVert x rVert_2, n > x_n"),
        ([(A @ B.T)(r, c) > 0, r.below(d), c.below(d)], "(XY^top)_r,c > 0"),
        ([vectors.max_norm(d, A @ x) > 0], "lVert Xx rVert_infty > 0"),
        ([close, eps > 0], "lVert X - Y rVert_infty leq varepsilon"),
        ([close, d >= 1, n >= 1], "lVert X - Y rVert_infty leq varepsilon"),
        ([close, d >= 1], "for all r in [d] and c in [n],"),
        ([U(x), closed(n, U), Exists(y, U(y))], "U subseteq R^n be closed and not empty"),
        ([closed(d, U), closed(n, U)], "Closed_d(U)"),
        ([ForAll(x, Implies(U(x), x(n) > 0)), closed(n, U)], "U be a set of sequences"),
        ([total > 0, closed(n, U)], "U subseteq R^n be closed, and x in R^n"),
        ([a > 0, total > 0, closed(n, U)], "x in R^n, let U subseteq R^n be closed"),
        ([f(x) > total], "fcolon R^n to R"),
        ([Exists(f, f(x) > total)], "fcolon textsequences to R"),
        ([total == 0, n == 0], "x be a sequence of reals"),
        ([Sum(j.below(0), x(j)) == 0], "x be a sequence of reals"),
        ([Exists(n < 0, Exists(x, total == 0))], "a sequence of reals x"),
        ([x(j) > Sum(i.below(n), x(i)), j.below(n)], "x_j > sum_j' in [n] x_j'"),
        ([ForAll(j.below(n), x(j) > Sum(i.below(n), x(i)))], "x_j > sum_j' in [n] x_j'"),
        ([k + n > 0, k == 3, n == 3], "Let k = 3 and n = 3 be integers"),
        ([ForAll(j.below(3), Exists(j.below(2), j > k))], "there is j' in [2]"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_said(formulas, expected):
    assert expected in words(*formulas)


def test_a_false_claim_does_not_narrow_its_functions():
    agree = ForAll(j.below(n), x(j) == y(j))
    claim = false_claim("t.a", "A", given=[agree], then=f(x) == f(y), at={})
    assert "x, y be sequences of reals" in plainly(said(claim))


def test_an_authors_brackets_and_a_shared_phrase_are_left_alone():
    own = define("own", [x, y], x(0), notation=Notation("⟨$x, $y⟩", r"\langle $x, $y \rangle"))
    assert "sum_j" in words(own(x, y) == Sum(j.below(n), x(j) * y(j)), n >= 1)
    twin = opaque_predicate("Shut", [n, U], meaning="", phrase="$U is closed", sizes=dict(U=n))
    assert "is closed" not in words(closed(n, U), twin(n, U))


def test_counting_from_one():
    printed = words(total + x(k) > x(0) + Sum(j.below(k), y(j) * y(j)), k.below(n), first_index=1)
    assert "y in R^k - 1" in printed and "x_1 + lVert y rVert^2" in printed
    assert "(Xx)_r > 0" in words((A @ x)(r) > 0, r.below(d), first_index=1)
    assert "X_cdot,1" in words(f(Lambda(r, X(r, 0))) > 0, first_index=1)


def test_counting_from_one_keeps_the_meaning_of_a_notation():
    best = extremes.argmax(n, x)
    assert words(best == 0, first_index=1).endswith("x_j = 1.")
    assert words(best.below(n), first_index=1).endswith("x_j in [n].")
    assert "+ 1" not in words(x(best) >= x(0), first_index=1)
    assert "K_1,2 = 0" in words(identity(2).named("K")(0, 1) == 0, first_index=1)
    even = define("even", [k], k % 2 == 0, phrase="$k is even")
    assert "2 is even" in words(even(2), x(k) > 0, first_index=1)
    half = define("half", [k], k // 2, notation=Notation("[$k/2]", r"\lfloor $k/2 \rfloor"))
    assert "x_lfloor 4/2 rfloor + 1" in words(x(half(4)) > x(k), first_index=1)


def test_a_phrase_hides_no_other_value_of_a_symbol():
    balanced = define("bal", [x], total == n, phrase="$x is balanced", sizes=dict(x=n))
    assert "x is balanced" in words(balanced(x), n == 2)
    assert "x is balanced" in words(balanced(x).at(n=k), k == 1)
    assert "baln leftarrow 1" in words(balanced(x).at(n=1), n == 2)
    assert "baln leftarrow k" in words(ForAll(n > k, balanced(x).at(n=k)))


H = (A + B).named("H")


@pytest.mark.parametrize(
    ("formulas", "expected", "is_inside"),
    [
        ([H(0, 0) == X(0, 0), d == 2, n >= 1], "X, Y in R^d times n", True),
        ([ForAll([r.below(1), c.below(1)], H(r, c) == 0), d == 2, n == 2], "R^d times n", True),
        ([H(r, c) == 0, r.below(d), c.below(n)], "X, Y in R^d times n", True),
        ([H(1, 1) == 0, d == 1, n == 1], "X, Ycolon Z times Z to R", False),
        ([H(0, 1) == 0], "X, Ycolon Z times Z to R", False),
        ([Sum(i.below(2), (2 * identity(2)).named("H")(i, i)) == 4], "H_i,i", True),
        ([Sum(i.below(3), (2 * identity(2)).named("H")(i, i)) == 6], "H_i,i", False),
    ],
)
def test_a_named_matrix_keeps_its_shape(formulas, expected, is_inside):
    printed = words(*formulas)
    assert expected in printed
    assert ("Entries of H outside the stated shape" not in printed) == is_inside


def test_a_constant_matrix_shows_its_shape_and_its_entries():
    V = matrix("V", 2, 2, lambda r, c: exact(1)).named("V")
    claim = statement("t.a", "A", then=V(0, 0) == 1)
    writer, (constant,) = writer_of(claim), needed([claim.conclusion])
    assert plainly(definition_lines(constant, "", writer)[0].text) == (
        "For r, c in [2], let V_r,c := 1."
    )
    lines = [plainly(each.text) for each in matrix_lines(V, "", writer)]
    assert lines == ["V has shape 2 times 2.", "V_r,c := 1."]


@pytest.mark.parametrize(
    ("witness", "has_size"),
    [
        (dict(n=2, x=[1, 1]), True),
        (dict(n=2, x=Lambda(j, exact(1))), True),
        (dict(n=-1, x=Lambda(j, exact(1))), False),
        (dict(n=0, x=[1]), False),
        (dict(n=2, x=[1, 1, -1]), False),
        (dict(n=3, x=[1]), False),
    ],
)
def test_a_false_claim_has_only_sizes_that_its_witness_respects(witness, has_size):
    claim = false_claim("t.a", "A", then=total == 1, at=witness)
    assert ("x in R^n" in plainly(said(claim))) == has_size


def test_sizes_are_simplified():
    sizes = [S + S + d + d, exact(3) * 4, n + (k - n), 1 + n + 1, (n + 1) * (d + k)]
    assert [text(simplified(e.term)) for e in sizes][:4] == ["2 S + 2 d", "12", "k", "n + 2"]
    assert simplified(sizes[-1].term) == sizes[-1].term


def test_the_headline_theorem_and_its_model():
    claim = by_id("self_attention.theorem")
    printed = plainly(said(claim))
    assert printed.startswith(
        "Let d, n, d_out geq 1 be integers, U subseteq R^d times n be compact, "
        "fcolon R^d times n to R^d_out times n be continuous on U, and varepsilon > 0. "
        "Then there are"
    )
    assert printed.endswith(
        "W_O in R^n_lin times n such that, for all Z in U,\n"
        "lVert Attn(Linear(Z)) - f(Z) rVert_infty leq varepsilon."
    )
    writer = writer_of(claim)
    lines = [
        e.text for each in needed([claim.conclusion]) for e in definition_lines(each, "", writer)
    ]
    model = plainly(re.sub(r"\\penalty\d+ ", "", " ".join(lines)))
    assert "Attn(X) := W_VXSoftmax((W_KX)^topW_QX)W_O in R^d_out times n" in model
    assert "Linear(Z) := sum_h in [H] Phi_hZPsi_h + C" in model


def test_abbreviations_are_written_out_only_where_they_keep_their_value():
    claim = by_id("softmax.indicator_bound")
    printed = plainly(said(claim, written_out=abbreviations(claim)))
    assert "suppose that y_k geq y_j + delta for all j in [N] with j neq k." in printed
    assert "with u = (N - 1)e^-Rdelta and beta = u/(1 + u)" in printed
    twice = define("twice", [], 2 * a)
    for formula in (twice.at(a=1) > a, ForAll(a, twice > 0), And(twice > 0, Exists(a, twice > 1))):
        assert abbreviations(replace(claim, hypotheses=(), conclusion=formula.term)) == []


def test_the_manuals_example():
    page = (Path(__file__).parents[2] / "docs/language.md").read_text(encoding="utf-8")
    scope = {"__name__": "manual"}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), scope)
    assert plainly(said(scope["convex"])) == (
        "Let n be an integer, x, y in R^n, c geq 0 and 0 leq q leq 1, and suppose that "
        "lVert x rVert_infty leq c and lVert y rVert_infty leq c. Then qx + (1 - q)y is small."
    )
