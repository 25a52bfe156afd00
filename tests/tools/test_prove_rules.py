"""The trusted parts of `prove` refuse wrong guesses."""

from fractions import Fraction
from itertools import product
from random import Random
from signal import ITIMER_REAL, getitimer
from time import sleep

import pytest
from mpmath import mp
from random_claims import expression, real
from random_targets import value as evaluated

from proofcheck.kernel import rules
from proofcheck.limits import Deadline, OutOfTime, uninterrupted
from proofcheck.tools.intervals.program import bounds
from proofcheck.tools.prove import calculus, special
from proofcheck.tools.prove.algebra import normal
from proofcheck.tools.prove.calculus import NotShown
from proofcheck.tools.prove.formal import statement
from proofcheck.tools.prove.statement import read
from proofcheck.tools.prove.strategy import Prover
from proofcheck.tools.prove.trees import NotSmooth, derivative, lowered, replaced, slack, unchained
from proofcheck.tools.reading import parse_condition
from proofcheck.tools.reading import parse_expression as tree
from proofcheck.tools.reading.tree import Junction, Name, Number


@pytest.fixture
def prover(solver):
    return Prover(solver, 100)


def goal(claim, *given, ints=()):
    return read(claim, given, ints).goal


@pytest.mark.parametrize(
    ("claim", "given", "anchor"),
    [
        ("-1/x >= -1", ["x != 0"], "1"),  # it rises on both sides of a pole
        ("-1/x <= 1", ["x != 0", "x >= -1"], "1"),
        ("x^3 - 3*x >= 0", ["x >= 0", "x^2 >= 1"], "0"),  # the slope is negative in the gap
        ("x^3 - 3*x >= 0", ["x >= 1"], "0"),  # the hypothesis fails at the anchor
        ("x^2 > 0", [], "0"),
        ("x^2 >= 1", [], "x + 1"),
        ("x^2 = 0", [], "0"),
    ],
)
def test_no_false_claim_follows_from_a_slope(prover, claim, given, anchor):
    with pytest.raises(NotShown):
        calculus.by_slope(goal(claim, *given), "x", tree(anchor), prover.cheaply, prover.cheaply)


def test_a_slope_is_taken_between_the_integers_too(prover):
    """The derivative is 1 at each integer, but the function is 0 there and not x."""
    false = goal("sin(2*pi*x)/(2*pi) > 0", "x >= 1", ints="x")
    with pytest.raises(NotShown):
        calculus.by_slope(false, "x", tree("0"), prover.cheaply, prover.cheaply)


def test_a_true_claim_follows_from_a_slope(prover):
    true = goal("x^3 - 3*x >= -2", "x >= 0")
    assert calculus.by_slope(true, "x", tree("1"), prover.cheaply, prover.cheaply)


def test_concavity_needs_the_ends_and_the_curvature(prover):
    ends = tree("0"), tree("1")
    assert calculus.by_concavity(goal("x >= x^2", "0 <= x <= 1"), "x", ends, prover.cheaply)
    for false in (goal("x >= x^2", "0 <= x <= 2"), goal("x^2 >= x", "0 <= x <= 1")):
        with pytest.raises(NotShown):
            calculus.by_concavity(false, "x", ends, prover.cheaply)


@pytest.mark.parametrize(
    ("claim", "factors"),
    [
        ("x >= 0", [("x", 2, 1)]),
        ("-x^2 >= 0", [("-1", 1, -1), ("x", 2, 1)]),
        ("-x^2 >= 0", [("-1", 1, 1), ("x", 2, 1)]),
        ("x^2 > 0", [("x", 2, 1)]),
        ("0*x > 0", [("0", 2, 0)]),
    ],
)
def test_no_false_claim_follows_from_factors(prover, claim, factors):
    with pytest.raises(NotShown):
        calculus.by_factors(goal(claim), [(tree(b), *rest) for b, *rest in factors], prover.cheaply)


def test_logarithms_need_the_sides_of_the_claim_and_their_signs(prover):
    def in_logarithms(claim, given, larger, smaller):
        sides = tree(larger), tree(smaller)
        return calculus.by_logarithms(goal(claim, given), *sides, prover.cheaply)

    assert in_logarithms("exp(x^2) >= exp(x)", "x >= 1", "exp(x^2)", "exp(x)")
    for false in [
        ("exp(x^2) >= exp(x)", "x >= 0", "exp(x^2)", "exp(x)"),
        ("exp(x^2) > exp(x)", "x >= 1", "exp(x^2)", "exp(x)"),  # they are equal at 1
        ("exp(x) >= exp(x^2)", "x >= 1", "exp(x^2)", "exp(x)"),  # these are not its sides
        ("y*exp(x) >= y", "x >= 0", "y*exp(x)", "y"),  # log(y) cancels, but y may be negative
    ]:
        with pytest.raises(NotShown):
            in_logarithms(*false)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("exp(x) <= 1 + 2*x", "0 <= x <= 1.257"),
        ("exp(x) <= 1 + 2*x", "-1e-9 <= x <= 1"),
        ("sin(x) <= x", "-1e-9 <= x <= 1"),
        ("sin(x) < x", "0 <= x <= 1"),
        ("x^12*sin(x) >= 0", "-1e-9 <= x <= 1"),
        ("x^14*(cos(x) - 1) >= 0", "-1 <= x <= 1"),
        ("asin(x) <= 1.57*x", "0 <= x <= 1"),
        ("cbrt(x) >= x", "-1e-9 <= x <= 1"),
        ("cos(x) <= 1 - x^2/2 + x^4/24.001", "-1 <= x <= 1"),
        ("sin(100*pi*x) <= 0.5", "0 <= x <= 1"),
        ("sqrt(x^2) <= x + 1e-9", "-1e-8 <= x <= 1"),
        ("sign(x) <= 0.5 + x", "-1 <= x <= 1"),
        ("(x - 1/3)^2 + (y - 1/7)^2 > 0", "0 <= x <= 1 and 0 <= y <= 1"),
    ],
)
def test_no_false_claim_holds_on_a_box(prover, claim, given):
    with pytest.raises(NotShown):
        prover.on_a_box(goal(claim, given), 1000)


@pytest.mark.parametrize(
    ("split", "true", "false"),
    [
        ("x > 1 or x < -2", "x^2 > 1", "x^2 > 4"),
        ("x != 0", "x^2 > 0", "x > 0"),
        ("abs(x - 1) >= 3", "x^2 >= 4", "x^2 >= 16"),
    ],
)
def test_each_case_of_a_hypothesis_must_be_shown(prover, split, true, false):
    cases = parse_condition(split)
    assert calculus.by_hypothesis(goal(true, split), cases, prover.cheaply)
    for unsound in (goal(false, split), goal(true)):
        with pytest.raises(NotShown):
            calculus.by_hypothesis(unsound, cases, prover.cheaply)


def test_a_reciprocal_needs_the_variable_beyond_its_end(prover):
    def inverted(claim, given, end):
        return calculus.by_reciprocal(goal(claim, given), "x", Fraction(end), prover.cheaply)

    assert inverted("cos(1/x) >= 1/2", "x >= 1", 1)
    for false in [("x >= 2", "x >= 1", 2), ("x > 1", "x >= 1", 1), ("x >= 0", "x <= -1", -1)]:
        with pytest.raises(NotShown):
            inverted(*false)


def holds(condition, point):
    if isinstance(condition := unchained(condition), Junction):
        return (any if condition.word == "or" else all)(holds(e, point) for e in condition.parts)
    f, wanted = slack(condition)
    gap = mp.chop(evaluated(f, point), 1e-40)
    return {">": gap > 0, ">=": gap >= 0, "=": gap == 0, "!=": gap != 0}[wanted]


def test_the_laws_that_the_kernel_is_given_hold_in_mpmath():
    sizes = [Fraction(each) for each in "0 1/1000 1/2 9/10 1 2 3 7 1000".split()]
    tables = special.RANGES, special.BOUNDS, special.PAIRS, special.SUMS
    with mp.workdps(60):
        for name, law in (each for table in tables for each in table.items()):
            values = [way * e for e in sizes for way in (1, -1) if name != "asin" or e <= 1]
            values = [each for each in values if name != "erf" or abs(each) <= 7]
            condition = parse_condition(law)
            for u, v in product(values, values if "v" in law else [0]):
                assert holds(condition, dict(u=u, v=v)), (law, u, v)


def test_a_law_is_put_in_at_both_its_arguments_at_once():
    facts = special.with_bounds(goal("sin(v - u) <= 1"), is_expanded=True).given
    assert facts[0] == parse_condition("sin(v - u) = sin(v)*cos(u) - cos(v)*sin(u)")


def test_a_theorem_counts_only_when_it_is_complete(solver):
    true, false = goal("x^2 >= 0"), goal("x >= 0")
    assert solver.confirms(rules.solve(statement(true), []), true)
    claim = statement(false)
    others = [rules.solve(statement(true), []), rules.solve(claim, [])]
    for theorem in [*others, rules.assume(claim), rules.solve(claim, [rules.solve(claim, [])])]:
        assert not solver.confirms(theorem, false)


def test_normal_forms_and_derivatives_agree_with_mpmath():
    random, checked = Random(0), 0
    for _ in range(250):
        text, value = expression(random, ["x", "y"], 3)
        at = {name: Fraction(random.randint(-200, 300), 101) for name in "xy"}
        point = {Name(name): Number(each) for name, each in at.items()}
        if bounds(replaced(tree(text), point)) is None:
            continue
        with mp.workdps(50):
            x, y = map(real, at.values())
            try:
                pairs = [(normal(tree(text)), value(dict(x=x, y=y)))]
                slope = derivative(lowered(tree(text)), "x")
                if bounds(replaced(slope, point)):
                    pairs.append((slope, mp.diff(lambda t, f=value, y=y: f(dict(x=t, y=y)), x)))
            except (NotSmooth, OverflowError):
                continue
            for node, expected in pairs:
                found = real(bounds(replaced(node, point)).lower)
                assert abs(found - expected) <= 1e-20 * (1 + abs(expected)), text
                checked += 1
    assert checked > 150


@pytest.mark.parametrize(
    ("raised", "plain"),
    [
        ("sqrt(2)^3 * x", "2 * sqrt(2) * x"),
        ("(2^(1/3))^7", "4 * 2^(1/3)"),
        ("sqrt(1 + sqrt(2))^4", "3 + 2*sqrt(2)"),
        ("1/((sqrt(2) - 1)*(sqrt(2) + 1))", "1"),
        ("sqrt(log(3))^2", "log(3)"),
    ],
)
def test_a_raised_root_of_a_constant_is_written_out(raised, plain):
    assert normal(tree(f"{raised} - ({plain})")) == tree("0")


def test_normal_forms_of_nested_roots_keep_their_values():
    random, checked = Random(0), 0

    def drawn(depth):
        if not depth:
            return random.choice(["2", "3", "(1/2)", "pi", "log(3)", "(1/pi)"])
        forms = "sqrt({}) {}^(1/3) {}^(-1/3) {}^(3/2) {}^2 {}^3 {}^-2 {}+{} {}-{} {}*{} {}/{}"
        return f"({random.choice(forms.split()).format(drawn(depth - 1), drawn(depth - 1))})"

    for _ in range(400):
        node = tree(drawn(4))
        if value := bounds(node):
            found, checked = bounds(normal(node)), checked + 1
            assert found.lower <= value.upper and value.lower <= found.upper
    assert checked > 250


def test_a_raised_root_is_not_written_out_past_the_limit_of_terms():
    """It would have 10^14 of them, in one call that no time limit stops."""
    node = tree(f"sqrt({' + '.join(f'log({n})' for n in range(2, 32))})^48")
    assert normal(node) == node


@pytest.mark.parametrize("pause", [0, 0.2])
def test_a_time_limit_waits_for_an_uninterrupted_block_and_is_not_lost(pause):
    events = []

    def work():
        with uninterrupted():
            events.append("begun")
            sleep(pause)
            events.append("ended")
        sleep(60)

    with pytest.raises(OutOfTime):
        Deadline(0.1).run(work)
    assert events in (["begun", "ended"], [])  # a busy machine may not even begin


def test_no_alarm_can_interrupt_a_wait_for_the_solver(solver, monkeypatch):
    alarms, submit = [], solver._submit
    monkeypatch.setattr(
        solver, "_submit", lambda text: alarms.append(getitimer(ITIMER_REAL)[0]) or submit(text)
    )
    assert Deadline(600).run(solver.is_ready)
    assert alarms == [0]
