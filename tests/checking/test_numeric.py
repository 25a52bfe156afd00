"""Rounding never falls on the unsafe side, and doubt is never an answer."""

from decimal import Decimal
from fractions import Fraction

import flint
import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofcheck import (
    Exists,
    ForAll,
    If,
    Int,
    Not,
    Real,
    Sum,
    Vector,
    define,
    exact,
    exp,
    floor,
    log,
    pi,
    sqrt,
    symbol,
    symbols,
)
from proofcheck.checking.numeric import evaluate
from proofcheck.checking.numeric.arithmetic import (
    Balls,
    Floats,
    TolerantBalls,
    Unknown,
    balls,
    endpoints,
)
from proofcheck.checking.numeric.deciding import certainly, enclose, truth
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.numbers import Bounds

seeded = settings(derandomize=True, database=None, deadline=None)

x = symbol("x", Real)
j, n = symbols("j n", Int)
y = symbol("y", Vector)

ALMOST_ZERO = exp(log(3)) - 3


def test_mpmath_keeps_one_precision_whatever_the_global_one():
    floats = Floats()
    with mpmath.workprec(10):
        value = Evaluator(floats, {})((log(Fraction(1, 4) + Fraction(1, 2**100)) + log(4)).term)
        assert mpmath.mp.prec == 10
    assert abs(value * 2**98 - 1) < 1e-25


def test_arb_restores_its_precision():
    before = flint.ctx.prec
    with pytest.raises(Unknown):
        enclose(log(-1).term, {})
    assert flint.ctx.prec == before


@pytest.mark.parametrize(
    "formula",
    [
        exp(Fraction(1, 2**40)) > 1 + Fraction(1, 2**40),
        log(1 + Fraction(1, 2**52)) < Fraction(1, 2**52),
        log(1 + exp(-30)) > 0,
        pi > Fraction("3.141592653589793"),
        exp(709) / (3 * exp(709)) > Fraction(33, 100),
        exp(-(10**6)) > 0,
    ],
    ids=str,
)
def test_a_narrow_margin_is_certified_the_right_way(formula):
    assert certainly(formula.term, {})
    assert not certainly(Not(formula).term, {})


@pytest.mark.parametrize("relation", ["eq", "ne", "lt", "le", "gt", "ge"])
def test_overlapping_balls_show_neither_a_relation_nor_its_negation(relation):
    formula = getattr(ALMOST_ZERO, f"__{relation}__")(0)
    assert not certainly(formula.term, {})
    assert not certainly(Not(formula).term, {})


@pytest.mark.parametrize("arithmetic", [Balls(), TolerantBalls()])
@pytest.mark.parametrize("ball", [flint.arb("nan"), flint.arb(0, float("inf")), flint.arb(0, 2)])
def test_a_ball_that_says_nothing_decides_nothing(arithmetic, ball):
    for relation in ("=", "!=", "<=", ">"):
        with pytest.raises(Unknown):
            arithmetic.compare(relation, ball, flint.arb(1))
    with pytest.raises(Unknown):
        arithmetic.floor(ball)


def test_endpoints_keep_the_radius_and_refuse_nan():
    with balls(20) as arithmetic:
        lower, upper = endpoints(arithmetic.lift(Fraction(1, 10)))
    assert lower < Fraction(1, 10) < upper
    with pytest.raises(Unknown):
        endpoints(flint.arb("nan"))


@pytest.mark.parametrize(
    "term",
    [
        1 / ALMOST_ZERO,
        sqrt(ALMOST_ZERO),
        log(ALMOST_ZERO),
        floor(ALMOST_ZERO),
        If(ALMOST_ZERO > 0, 1, 0),
        0 * log(0),
        exact(1) // 0,
        exact(1) % -2,
        exact(0) ** -1,
        exact(2) ** (exact(0) - 1),
        exact(-8) ** Fraction(1, 3),
        exact(0) ** (exact(0) / 1),
        log(0) ** 0,
        define("root", [x], sqrt(x * x), domain=x >= 0)(-1),
    ],
    ids=str,
)
def test_a_doubtful_or_undefined_number_has_no_enclosure(term):
    with pytest.raises(Unknown):
        enclose(term.term, {})


@pytest.mark.parametrize("base", [2, -3, 0, Fraction(-2, 3)])
@pytest.mark.parametrize("exponent", [0, 9, 200, 1001])
def test_a_whole_power_is_exact(base, exponent):
    found = enclose((exact(base) ** (exact(exponent) + 0)).term, {})
    assert found.lower == base**exponent == found.upper


def test_a_whole_power_of_a_ball_is_enclosed():
    found = enclose((sqrt(2) ** 400).term, {})
    assert found.lower <= 2**200 <= found.upper < 2**200 + 2**150


@pytest.mark.parametrize("term", [exact(2) ** 10**30, (exact(3) ** 10**4) ** 10**5], ids=["n", "x"])
def test_a_power_keeps_to_the_limit_on_bits(term):
    with pytest.raises(Unknown, match="over 1000000"):
        enclose(term.term, {})


def test_cancellation_is_met_with_more_precision():
    found = enclose((exp(1000) + 1 - exp(1000)).term, {})
    assert found.lower <= 1 <= found.upper < found.lower + Fraction(1, 10**30)


def test_a_root_of_a_rounded_zero_can_be_sampled():
    assert truth((sqrt(ALMOST_ZERO * ALMOST_ZERO) == 0).term, {}, Floats())


@seeded
@given(st.fractions(), st.fractions(min_value=0), st.integers(1, 12), st.integers(-500, 500))
def test_decimals_are_rounded_outward_and_tightly(lower, width, digits, exponent):
    scale = Fraction(10) ** exponent
    exact = Bounds(lower * scale, (lower + width) * scale)
    below, above = exact.rounded("down", digits), exact.rounded("up", digits)
    slack = Fraction(10, 10**digits)
    assert 0 <= exact.lower - Fraction(below) <= slack * abs(exact.lower)
    assert 0 <= Fraction(above) - exact.upper <= slack * abs(exact.upper)
    assert len(above.as_tuple().digits) <= digits


@seeded
@given(st.fractions(min_value=Fraction(1, 1000), max_value=1000, max_denominator=1000))
def test_an_enclosure_holds_the_value(value):
    point = {x.term: exact(value).term}
    for same in (exp(log(x)), log(exp(x)), sqrt(x) * sqrt(x)):
        found = enclose(same.term, point)
        assert found.lower <= value <= found.upper


def test_a_number_of_5000_digits_is_rounded():
    found = enclose(exact(10**5000 + 1).term, {})
    assert found.rounded("up", 3) == Decimal("1.01e5000")
    assert found.rounded("down", 3) == Decimal("1e5000")


def test_an_unknown_direction_is_not_guessed():
    with pytest.raises(ValueError, match="upper"):
        Bounds(Fraction(0), Fraction(1)).rounded("upper", 3)


def test_quantifiers_are_evaluated_over_finite_ranges_only():
    assert certainly(ForAll(j.below(3), j < 3).term, {})
    assert certainly(Not(Exists(j.below(3), j == 3)).term, {})
    assert truth(ForAll(j >= 0, j < 10**9).term, {}, Floats()) is None


squares = define("squares", [n], lambda f: If(n <= 0, 2, f(n - 1) * f(n - 1)))


@pytest.mark.parametrize(
    "formula",
    [
        Sum(j.below(10**12), y(j)) > 0,
        ForAll(j.below(10**12), j >= 0),
        squares(40) > 0,
        exact(2) ** 10**7 > 0,
        exp(exp(exp(exp(10)))) > 0,
        floor(exp(10**12)) > 0,
    ],
    ids=str,
)
def test_an_endless_evaluation_is_given_up(formula, monkeypatch):
    monkeypatch.setattr(evaluate, "MOST_OPERATIONS", 10**4)
    point = {y.term: lambda index: 1}
    assert truth(formula.term, point, Floats()) is None
    assert not certainly(Not(formula).term, point)
