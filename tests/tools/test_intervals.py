from fractions import Fraction
from random import Random

import pytest
from flint import arb, ctx, fmpq
from mpmath import mp
from random_targets import FORMS, random_text, real, value

from proofcheck.tools.intervals.arithmetic import (
    Interval,
    Undefined,
    Unknown,
    fraction,
    greatest,
    least,
    rational,
)
from proofcheck.tools.intervals.domain import Doubt, Fault, check_domain
from proofcheck.tools.intervals.program import Program
from proofcheck.tools.reading import parse_expression
from proofcheck.tools.reading.tree import FUNCTIONS


def side(low, high):
    return Interval(rational(Fraction(low)), rational(Fraction(high)))


def enclosed(text, low, high):
    return Program(parse_expression(text), "x").enclose([side(low, high)], curvatures=True)


def holds(interval, number):
    slack = mp.mpf(10) ** -40
    return real(fraction(interval.low)) - slack <= number <= real(fraction(interval.high)) + slack


def domain(text, low=-1, high=1, names="x"):
    sides = ((Fraction(low), Fraction(high)),) * len(names)
    return check_domain(Program(parse_expression(text), names), sides)


def test_the_random_expressions_use_every_function():
    assert all(f"{name}(" in " ".join(FORMS) for name in FUNCTIONS)


@pytest.mark.parametrize("bits", [12, 128])
@pytest.mark.parametrize("form", FORMS)
def test_values_and_differences_lie_in_the_enclosure(form, bits):
    rng, checked = Random(f"{form}{bits}"), 0
    with ctx.workprec(bits), mp.workdps(80):
        for _ in range(12):
            a, b = (f"({random_text(rng, 'xy', rng.randrange(3))})" for _ in range(2))
            tree = parse_expression(form.format(a=a, b=b))
            lows = [Fraction(rng.randint(-200, 200), 101) for _ in "xy"]
            length = Fraction(3, rng.choice([1, 10, 1000]))
            try:
                found = Program(tree, "xy").enclose([side(a, a + length) for a in lows], True)
            except Unknown as error:
                assert not isinstance(error, Undefined)
                continue
            for axis in found.slopes:
                point, step = [a + length * rng.randint(0, 12) / 12 for a in lows], length / 4
                start, samples = lows[axis] + step * rng.randint(0, 2), []
                for i in range(3):
                    point[axis] = start + i * step
                    samples.append(value(tree, dict(zip("xy", point, strict=True))))
                assert all(holds(found.value, each) for each in samples)
                if slope := found.slopes[axis]:
                    assert holds(slope, (samples[1] - samples[0]) / real(step))
                if curvature := found.curvatures[axis]:
                    second = samples[0] - 2 * samples[1] + samples[2]
                    assert holds(curvature, second / real(step) ** 2)
                checked += 1
    assert checked


@pytest.mark.parametrize(
    ("text", "low", "high", "ends"),
    [
        ("x^2", -1, 1, (0, 1)),
        ("x*x", -1, 1, (0, 1)),
        ("sqrt(x)", 0, 1, (0, 1)),
        ("x*(4-x)", 1, 3, (1, 9)),
        ("sin(pi*x)", 0, 1, (0, 1)),
        ("sign(x-0.1)", "0.1", "0.1", (0, 0)),
        ("x^x", 0, 0, (0, 1)),
    ],
)
def test_wide_and_exact_ranges_lose_nothing(text, low, high, ends):
    found = enclosed(text, low, high).value
    assert ends[0] <= fraction(found.low) and fraction(found.high) <= ends[1]


def test_exp_of_a_wide_interval_stays_positive():
    assert enclosed("exp(x)", 0, 30).value.low == 1


def test_ends_that_cannot_be_compared_give_the_safe_side():
    with ctx.workprec(20):
        third = fmpq(1, 3)
        close = arb(third).mid()
        assert not close <= third and not third <= close
        assert fraction(least(third, close)) <= min(fraction(third), fraction(close))
        assert fraction(greatest(third, close)) >= max(fraction(third), fraction(close))


@pytest.mark.parametrize("text", ["sign(x)", "sqrt(abs(x))", "x*sign(x)"])
def test_a_jump_or_a_root_has_no_slope(text):
    assert enclosed(text, -1, 1).slopes == {0: None}


@pytest.mark.parametrize("text", ["abs(x)", "relu(x)", "min(x, -x)"])
def test_a_kink_has_slopes_and_no_curvature(text):
    found = enclosed(text, -1, 1)
    assert found.slopes[0] is not None and found.curvatures == {0: None}


def test_an_overflow_is_no_bound():
    with pytest.raises(Unknown):
        enclosed("exp(exp(exp(x)))", 0, 100)


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("x/x", 0),
        ("0*log(x+1)", -1),
        ("sqrt(x)^2", -1),
        ("1/(x-1/3)^2", Fraction(1, 3)),
        ("tan(pi*(x+1)/4)", 1),
        ("x^(1/3)", -1),
        ("x^-2", 0),
    ],
)
def test_a_fault_is_confirmed_at_a_point(text, point):
    found = domain(text)
    assert isinstance(found, Fault) and found.where == ((point, point),)


@pytest.mark.parametrize("text", ["1/(2x^2-1)", "log(abs(2x^2-1))", "(2x^2-1)^-2", "tan(pi*x^2)"])
def test_an_irrational_pole_is_confirmed_in_a_small_box(text):
    found = domain(text, 0, 1)
    ((low, high),) = found.where
    assert isinstance(found, Fault) and 2 * low**2 < 1 < 2 * high**2 and high - low < 1e-9


@pytest.mark.parametrize(
    ("text", "low"),
    [("sqrt(x-x^2)", 0), ("sqrt(x-0.1)", "0.1"), ("sqrt(sin(pi*x))", 0), ("1/(x^2-x+0.3)", -1)],
)
def test_a_domain_is_shown_up_to_its_edge(text, low):
    assert domain(text, low) is None


@pytest.mark.parametrize("text", ["1/(1+sin(3x))", "1/(sign(2x^2-1)+x/9-1/3)+sqrt(e-e)"])
def test_what_cannot_be_shown_is_a_doubt(text):
    assert isinstance(domain(text), Doubt)


def test_a_divisor_that_jumps_over_zero_is_no_fault():
    assert not isinstance(domain("1/(sign(2x^2-1)+1/2)"), Fault)
