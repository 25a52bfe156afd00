"""Each tactic proves what it should, and fails on a false goal that looks much the same."""

import subprocess
import sys
from fractions import Fraction

import pytest

from proofcheck.authoring import *
from proofcheck.checking.runner import check
from proofcheck.kernel.terms import KernelError
from proofcheck.library import powers, sums
from proofcheck.library.functions import natural_power, real_power

a, b, c, q, x = symbols("a b c q x", Real)
d, i, j, k, m, n = symbols("d i j k m n", Int)
y, z = symbols("y z", Vector)
f = symbol("f", Function(Real, Real))

Small = opaque_predicate("Small", [f, c], meaning="$f$ is at most $c$.")
g = symbol("g", Function(Real, Real))
small_sum = cited(
    "book.sum",
    "Bounds add",
    given=[Small(f, a), Small(g, b)],
    then=Small(Lambda(x, f(x) + g(x)), a + b),
    reference="A book",
)
two_small = [Small(Lambda(x, x * q), 1), Small(Lambda(x, exp(x)), c)]
both = Lambda(x, x * q + exp(x))

width = define("width", [], 2 * a / n, domain=n >= 1, sign=lambda h: Implies(a > 0, h > 0))
wrong = define("wrong", [], 2 * a / n, domain=n >= 1, sign=lambda h: h > 0)
twice = define(
    "twice", [n], lambda it: If(n <= 0, 1, 2 * it(n - 1)), sort=Int, sign=lambda v: v >= 1
)
down = define("down", [n], lambda it: If(n <= 0, 1, it(n - 1) - 1), sign=lambda v: v >= 0)
squares = define(
    "squares",
    [y],
    Sum(j.below(n), y(j) ** 2),
    sign=lambda v: v >= 0,
    because=[matched(sums.nonnegative)],
)

A = matrix("A", n, n, lambda r, s: y(r) * z(s))
lower = blocks([[zeros(d, n)], [identity(n)]]).named("L")
picked = Sum(j.below(d + n), y(j) * lower(j, i))
spikes = Sum(j.below(n), If(Or(j == i, j == k), y(j), 0))
exps = Sum(j.below(n), exp(y(j)))

# The hypotheses, a true goal, a false one, and the facts to cite.
CASES = {
    "exp of a sum": ([], exp(a + b - c) * exp(c) == exp(a) * exp(b), exp(a + b) == exp(a), exp_log),
    "exp of a multiple": ([], exp(3 * a) == exp(a) ** 3, exp(3 * a) == exp(a) ** 2, exp_log),
    "exp of a negative": ([], exp(-a) == 1 / exp(a), exp(-a) == exp(a), exp_log),
    "exp in a branch": (
        [c == a + b],
        exp(c) == If(k > 0, exp(a) * exp(b), exp(c)),
        exp(c) == If(k > 0, exp(a) * exp(c), exp(c)),
        exp_log,
    ),
    "exp of equals": (
        [a == b + c, x > 0, c == log(x)],
        exp(a) == exp(b) * x,
        exp(a) == exp(b) + x,
        exp_log,
    ),
    "exp rises": ([a <= b + c], exp(a) <= exp(b) * exp(c), exp(a) < exp(b) * exp(c), exp_log),
    "log of a quotient": (
        [a > 0, b > 0],
        c * log(a * a / b) == c * (2 * log(a) - log(b)),
        log(a / b) == log(a) + log(b),
        exp_log,
    ),
    "log rises": ([a > 0, b > 0, a <= b * exp(c)], log(a) <= c + log(b), log(a) <= c, exp_log),
    "log of a root": ([a > 0], 2 * log(sqrt(a)) == log(a), log(sqrt(a)) == log(a), exp_log),
    "the tangent": ([a > 0], log(a) <= a - 1, log(a) < a - 1, exp_log),
    "log needs its domain": ([a >= 0], exp(a) >= 1, exp(log(a)) == a, exp_log),
    "real powers": ([x > 0], x ** (a + b) == x**a * x**b, x ** (a * b) == x**a * x**b, exp_log),
    "decay": ([q < 1, n >= 0], (1 - q) ** n <= exp(-q * n), (1 - q) ** n < exp(-q * n), exp_log),
    "a match under a sum": ([n >= 1], exps >= 0, exps >= 1, matched(sums.nonnegative)),
    "a match for a term": (
        [k.below(n)],
        exps >= exp(y(k)),
        exps > exp(y(k)),
        matched(sums.term_at_most),
    ),
    "a match from the hypotheses": (
        two_small,
        Small(both, c + 1),
        Small(both, c),
        matched(small_sum),
    ),
    "a sign": ([n >= 1, a > 0], 1 / width > 0, width > 1),
    "a sign that is false": ([n >= 1, a > 0], None, wrong > 0),
    "a sign by induction": ([], twice(k) > 0, twice(k) > 1),
    "a false sign by induction": ([], None, down(k) >= 0),
    "a sign from a lemma": ([], sqrt(squares(z)) >= 0, squares(z) > 0),
    "the root of a sum of squares": (
        [],
        sqrt(Sum(j.below(n), y(j) ** 2)) >= 0,
        sqrt(Sum(j.below(n), y(j) * z(j))) >= 0,
    ),
    "a power below one": ([n >= 0, q.between(0, 1)], q**n <= 1, q**n < 1),
    "one term": (
        [d >= 0, i.below(n)],
        picked == y(d + i),
        picked == y(i),
        nonzero_at(),
        lower,
    ),
    "a product of matrices": (
        [i.below(n), k.below(n)],
        (identity(n) @ A)(i, k) == A(i, k),
        (ones(n, n) @ A)(i, k) == A(i, k),
        nonzero_at(),
    ),
    "indices that may coincide": (
        [i.below(n), k.below(n)],
        spikes == y(i) + If(i == k, 0, y(k)),
        spikes == y(i) + y(k),
        nonzero_at(),
    ),
    "an index out of range": (
        [i.below(n), k >= n],
        spikes == y(i),
        spikes == y(i) + y(k),
        nonzero_at(),
    ),
    "a power recurs": ([n >= 0], x ** (n + 2) == x**n * x * x, x ** (n + 2) == x**n * x),
    "a power has a sign": ([n >= 0, x >= 0], x**n >= 0, x**n > 0),
    "a power of an integer": ([n >= 0, x == k], k**n == natural_power(k, n), k**n == x ** (n + 1)),
    "a whole real exponent": ([n >= 0, x > 0], real_power(x, n) == x**n, real_power(x, n) == x),
    "an equal real exponent": ([n >= 0, x > 0, a == n], x**a == x**n, x**a == x ** (n + 1)),
    "an exponent put in": ([x >= 0], (x**a).at(a=2) == x * x, (x**a).at(a=2) == x),
    "zero to the zero": ([n == 0, x == 0], x**n >= 0, real_power(x, n) == x**n),
    "a negative exponent": ([x < 0], x**-2 > 0, x**-1 > 0),
    "a number as base": ([n >= 0], 2 ** (n + 1) == 2 * 2**n, 2**n > 1),
    "exponents add": (
        [m >= 0, n >= 0],
        x ** (m + n) == x**n * x**m,
        x ** (m + n) == x**m,
        powers.add(x, m, n),
    ),
}


def by(given, then, *facts):
    return lemma("attempt", given=given, then=then)(lambda p: p.qed(*facts))


def chain(*links):
    return lemma("chain", given=[a < b, b <= c], then=a < exp(c))(
        lambda p: p.calc("climb", a, *links)
    )


CHAINS = {
    "sound": chain(("<", b), ("<=", c), ("==", c + 0), ("<=", exp(c), exp_log)),
    "a false link": chain(("<", b), ("<", c), ("<=", exp(c), exp_log)),
    "a link without its fact": chain(("<", b), ("<=", c, exp_log), ("<=", exp(c))),
    "too weak": chain(("<=", a), ("<=", exp(c), exp_log)),
    "an undefined link": chain(("<", b), ("==", b + 0 * log(b)), ("<=", exp(c), exp_log)),
    "both ways": chain(("<", b), (">=", a)),
    "no relation": chain((b,)),
    "no link": chain(),
}


@lemma(
    "contraction",
    "Contraction",
    given=[m >= 0, q.between(0, 1), y(0) >= 0, ForAll(k >= 0, y(k + 1) <= (1 - q) * y(k))],
    then=y(m) <= (1 - q) ** m * y(0),
)
def contraction(p):
    p.qed(p.induct("induction", ForAll(k >= 0, y(k) <= (1 - q) ** k * y(0)))(m))


@pytest.fixture(scope="module")
def results():
    claims = {**CHAINS, "contraction": contraction}
    for name, (given, true, false, *facts) in CASES.items():
        claims[name, False] = by(given, false, *facts)
        if true is not None:
            claims[name, True] = by(given, true, *facts)
    return dict(zip(claims, check(claims.values()), strict=True))


def failures(result):
    return [f"{each.name}: {each.detail}" for each in result.outcomes if not each.passed]


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case[1] is not None])
def test_a_true_goal_is_proved(results, name):
    assert results[name, True].status == "proved", failures(results[name, True])


@pytest.mark.parametrize("name", CASES)
def test_a_false_goal_is_not(results, name):
    assert results[name, False].status in ("undecided", "refuted")


def test_a_contraction_needs_no_fact_about_powers(results):
    assert results["contraction"].status == "proved"


def test_a_chain_proves_the_relation_between_its_ends(results):
    assert results["sound"].status == "proved"


@pytest.mark.parametrize(
    ("name", "failure"),
    [
        ("a false link", "climb, link 2"),
        ("a link without its fact", "climb, link 3"),
        ("an undefined link", "climb, link 2"),
        ("too weak", "nothing shows"),
        ("both ways", "all rise or all fall"),
        ("no relation", "a link is (relation, value, *facts)"),
        ("no link", "needs links"),
    ],
)
def test_a_chain_names_what_fails(results, name, failure):
    assert results[name].status == "undecided"
    assert failure in failures(results[name])[0]


def test_a_false_sign_is_blamed(results):
    lowered = results["a sign that is false", False].lowered_by
    assert [each.id for each in lowered] == ["definition.wrong.sign"]


@pytest.mark.parametrize("exponent", [Fraction(2), exact(2), exact(Fraction(4, 2))])
def test_a_whole_exponent_is_one_power_however_it_is_written(exponent):
    assert (x**exponent).term == (x**2).term


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: define("h", [], a, sign=a > 0), "a function of its value"),
        (lambda: define("h", [], a, sign=lambda h: h > b), "mentions b"),
        (lambda: matched(width), "takes lemmas"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(KernelError, match=message):
        mistake()


def test_the_import_for_authors_loads_no_tool():
    code = "from proofcheck.authoring import *; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "sympy", "mpmath", "z3", "proofcheck.tools"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("base", "is_defined"),
    [(1 / exact(0), False), (log(-1 - x * x), False), (log(1 + x * x), True), (x, True)],
    ids=str,
)
def test_the_power_zero_needs_its_base_to_be_defined(base, is_defined):
    [result] = check([lemma("zeroth", then=base**0 == 1)(lambda p: p.qed())])
    assert (result.status == Status.PROVED) == is_defined


@pytest.mark.parametrize(("value", "holds"), [(0, True), (1, False)])
def test_termwise_serves_each_part_of_a_conjunction(value, holds):
    v, size, at = symbol("v", Vector), symbol("size", Int), symbol("at", Int)
    first, second = (Sum(at.below(size), each) for each in (v(at), v(at) ** 2))
    stated = dict(given=[ForAll(at, v(at) == 0)], then=And(first == 0, second == value))
    assert check([lemma("a.b", **stated)(lambda p: p.qed(termwise))])[0].ok == holds


def test_a_formula_has_instances_past_its_guards():
    v, s, u = symbol("v", Vector), symbol("s", Int), symbol("u", Int)
    assert str(ForAll([s >= 0, u >= s], v(s) <= v(u))(1, 2)) == "1 ≥ 0 ⇒ (2 ≥ 1 ⇒ v[1] ≤ v[2])"
