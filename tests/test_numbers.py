"""Equal numbers give one verdict, whatever their Python type."""

import operator
from decimal import Decimal
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest
import sympy

import proofcheck
from proofcheck import InputError, Int, Not, Real, Vector, computed, exact, lemma, symbol
from proofcheck.checking.runner import check
from proofcheck.kernel.primitives import number
from proofcheck.kernel.terms import KernelError
from proofcheck.numbers import exact_number

x, y, n = symbol("x", Real), symbol("y", Vector), symbol("n", Int)

INTEGERS = [int, np.int64, np.uint64, sympy.Integer]
FRACTIONS = [
    Fraction,
    sympy.Rational,
    lambda top, bottom: Fraction(np.int64(top), bottom),
    lambda top, bottom: Fraction(np.int64(top), np.int64(bottom)),
]
FLOATS = [float, np.float64, np.longdouble, mpmath.mpf, sympy.Float, np.array]


def test_a_computed_comparison_has_the_verdict_of_plain_integers():
    random, claims, expected = Random(1), [], []
    for _ in range(120):
        a, b, c, d, e = (random.randint(1, 2**62) for _ in range(5))
        relation = random.choice([operator.lt, operator.ge, operator.eq])
        left, right = random.choice(FRACTIONS)(a, b), random.choice(FRACTIONS)(c, d)
        scale = random.choice(INTEGERS)(e)
        claims.append(computed("t.any", then=relation(exact(left) * scale, exact(scale) * right)))
        expected.append("certified" if relation(a * d, c * b) else "refuted")
    assert [each.status for each in check(claims)] == expected
    assert len(set(expected)) == 2


def test_a_wrapped_product_proves_nothing():
    tiny, large = Fraction(1, 3_999_999_999), Fraction(np.int64(3_000_000_001), 4_000_000_007)
    false = computed("t.false", then=exact(large) < tiny)
    plain = exact(Fraction(3_000_000_001, 4_000_000_007)) < tiny
    absurd = lemma("t.absurd", then=exact(0) == 1, fixed_data=True)(
        lambda p: p.qed(p.have("it is not so", Not(plain)), false)
    )
    results = check([false, computed("t.plain", then=plain), absurd])
    assert [each.status for each in results] == ["refuted", "refuted", "undecided"]
    assert str(exact(large)) == "3000000001/4000000007"


@pytest.mark.parametrize("kind", [*INTEGERS, np.int8])
def test_an_integer_builds_the_same_term_on_either_side(kind):
    def terms(two):
        built = [two * x, x * two, two - x, two < x, two == n, x**two, y(two), n.below(two)]
        return [each.term for each in built]

    assert terms(kind(2)) == terms(2)


def test_a_decimal_is_exact_and_a_whole_fraction_may_be_an_index():
    assert exact(Decimal("0.1")).term == exact(Fraction(1, 10)).term
    assert y(Fraction(4, 2)).term == y(2).term


@pytest.mark.parametrize("kind", [*FLOATS[:-1], np.float32])
def test_a_lemma_takes_no_float(kind):
    with pytest.raises(KernelError, match=r"write Fraction\(1, 10\)"):
        x + kind(0.5)


def test_the_kernel_takes_no_foreign_integer():
    with pytest.raises(KernelError, match="not an exact fraction"):
        number(Fraction(np.int64(1), 2), Real)


def test_equal_floats_are_read_alike_whatever_their_library_prints():
    random = Random(2)
    for value in [0.1, 0.1 + 0.2, *[random.uniform(-9, 9) for _ in range(50)]]:
        with mpmath.workdps(random.choice([15, 50])), np.printoptions(legacy="1.13"):
            assert {exact_number(kind(value), "it") for kind in FLOATS} == {Fraction(repr(value))}


def test_a_float_of_another_width_is_read_as_it_prints_or_refused():
    assert exact_number(np.float32(0.1), "it") == Fraction(1, 10)
    with mpmath.workdps(50):
        wide = mpmath.mpf("0.1")
        assert exact_number(wide, "it") == Fraction(1, 10)
    with pytest.raises(InputError, match="more digits than it prints"):
        exact_number(wide, "it")


@pytest.mark.parametrize(
    "value", [True, np.True_, 1j, None, [1], np.nan, mpmath.inf, sympy.pi, Decimal("1e999999999")]
)
def test_what_is_no_finite_number_is_refused(value):
    with pytest.raises(InputError, match=r"^the gap(:| is) "):
        exact_number(value, "the gap")


@pytest.mark.parametrize("kind", [*FRACTIONS, *[lambda a, b, f=f: f(a / b) for f in FLOATS[:-1]]])
def test_the_tools_answer_alike(kind):
    def answers(make):
        slope, half = make(3_000_000_001, 4_000_000_000), make(1, 2)
        pieces = proofcheck.partition([[slope, 0], [-1, half]], box=[-1, half], gap=make(1, 8))
        target = dict(inputs=[["x"]], outputs=[[slope]])
        network = proofcheck.certify(target, (0, half), cells=np.int8(2), sharpness=make(9, 2))
        return pieces, network

    assert answers(kind) == answers(Fraction)


def test_an_abbreviation_keeps_every_digit():
    found = proofcheck.prove("c > 0.3", let=dict(c=mpmath.mpf(0.1 + 0.2)))
    assert found.status == "proved"
