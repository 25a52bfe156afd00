import re
import subprocess
import sys
from fractions import Fraction
from itertools import accumulate, count, pairwise, product
from random import Random
from types import SimpleNamespace

import pytest
from flint import ctx
from mpmath import mp
from random_targets import posed, random_text, real, residual, value

from proofcheck import certify, limits
from proofcheck.errors import InputError
from proofcheck.limits import NEVER, Deadline, OutOfTime
from proofcheck.tools.certify.api import approximate
from proofcheck.tools.certify.axis import CELL, TAIL_ERROR, Axis
from proofcheck.tools.certify.entry import Entry
from proofcheck.tools.certify.fixed import BITS, ONE
from proofcheck.tools.certify.residual import Residual, halves
from proofcheck.tools.certify.target import Request

# Found in float64 by a dense search and a local optimiser.
KNOWN = [
    ("sin(pi*x)", -1, 16, 256, "0.201577790"),
    ("sin(pi*x)", -1, 64, 4096, "0.050825417"),
    ("1/(1+25*x^2)", -1, 32, 1024, "0.026645806"),
    ("abs(x)", -1, 16, 256, "0.064749771"),
    ("sqrt(abs(x))", -1, 16, 256, "0.253293550"),
    ("sin(100*pi*x)", 0, 50, 10000, "1.000000000"),
    ("sin(pi*x)*cos(pi*y)", -1, 32, 1024, "0.100919022"),
    ("exp(-4*(x^2+y^2))", -1, 32, 1024, "0.009040729"),
    ("a*d-b*c", -1, 8, 64, "0.484457906"),
]
ORACLE_ERROR = 1e-45
PERCENT = Fraction(101, 100)


@pytest.fixture(autouse=True)
def high_precision():
    with mp.workdps(60):
        yield


def limit_ticks(monkeypatch):
    """Each look at the clock takes a second, so that a time-out is repeatable."""
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=count().__next__))


def certify_grid(target, cells, sharpness=None, *, timeout=None, **options):
    return approximate(Request(target, cells, sharpness, **options), Deadline(timeout))


def certify_accuracy(target, eps, **options):
    return certify_grid(target, None, eps=eps, **options)


def random_problem(rng, names, jumps=True):
    low = Fraction(rng.randint(-150, 50), 103)
    text = random_text(rng, names, 3, jumps)
    if len(names) > 1:
        text = f"({text}) * (1 + {'*'.join(names)})"
    return posed(text, low=low, high=low + Fraction(rng.randint(20, 250), 107))


def random_sharpness(rng, problem, cells):
    stiffness = Fraction(rng.choice(["0.01", "0.5", "4", "4", "4", "30", "1e4"]))
    return stiffness * (cells / (problem.high - problem.low)) ** 2


def assert_sound(problem, found, rng, samples=40):
    error = residual(problem, found.cells, found.sharpness, found.worst_entry[0])
    worst = [found.worst_point[name] for name in problem.variables]
    assert all(problem.low <= each <= problem.high for each in worst)
    assert abs(error(worst)) >= real(found.error.lower) - ORACLE_ERROR
    side = problem.high - problem.low
    for i in range(samples if found.error.upper is not None else 0):
        reach = side / rng.choice([1, found.cells, 10 * found.cells])
        around = [each + reach * Fraction(rng.uniform(-1, 1)) for each in worst]
        anywhere = [problem.low + side * Fraction(rng.random()) for _ in around]
        point = [min(max(x, problem.low), problem.high) for x in (around if i % 2 else anywhere)]
        assert abs(error(point)) <= real(found.error.upper) + ORACLE_ERROR


@pytest.mark.parametrize(("text", "low", "cells", "sharpness", "known"), KNOWN)
def test_known_errors_are_enclosed_to_a_percent(text, low, cells, sharpness, known):
    found, slack = certify_grid(posed(text, low=low), cells), Fraction(1, 10**8)
    assert (found.status, found.sharpness) == ("certified", sharpness)
    assert found.error.lower - slack <= Fraction(known) <= found.error.upper + slack
    assert found.error.upper <= PERCENT * found.error.lower


@pytest.mark.parametrize("seed", range(36))
def test_no_value_lies_outside_the_enclosure(seed, monkeypatch):
    limit_ticks(monkeypatch)
    monkeypatch.setattr("proofcheck.tools.certify.survey.MAX_CUTS", 10)
    rng = Random(seed)
    names = rng.choice(["x", "x", "x", "xy", "xy", "xyz"])
    problem, cells = random_problem(rng, names), rng.randint(1, [40, 7, 3][len(names) - 1])
    found = certify_grid(problem, cells, random_sharpness(rng, problem, cells), timeout=2000)
    assert found.error.upper is not None
    assert_sound(problem, found, rng)
    if found.a_priori is not None:
        assert found.error.lower <= found.a_priori


@pytest.mark.parametrize("seed", range(30))
def test_the_bounds_of_each_box_hold_inside_it(seed):
    """The search hides a wrong bound on a box that is not the worst; this does not."""
    rng = Random(seed)
    problem = random_problem(rng, rng.choice(["x", "x", "xy"]))
    if seed % 3 == 0:  # a target that does not bend leaves the network's own bound no cover
        problem = posed(rng.choice(["x", "x*y"]))
    dimension = len(problem.variables)
    cells = rng.randint(2, 70 if dimension == 1 else 9)
    sharpness = random_sharpness(rng, problem, cells)
    error = residual(problem, cells, sharpness)
    with ctx.workprec(BITS):
        stiffness = sharpness * ((problem.high - problem.low) / cells) ** 2
        axis = Axis(cells, stiffness, rng.choice([4, 16]), NEVER)
        bounded = Residual(Entry(problem, 0), axis, NEVER)
        piece = bounded.piece(bounded.whole)
        for _ in range(12):
            box = rng.choice(halves(piece.box, rng.randrange(dimension)))
            piece = bounded.piece(box, piece.profile)
            for _ in range(4):
                shares = [Fraction(rng.randint(0, 16), 16) for _ in box]
                point = [a + int((b - a) * t) for (a, b), t in zip(box, shares, strict=True)]
                actual = error(bounded.coordinates(point)) * ONE
                assert piece.low <= actual <= piece.high
                weights = map(mp.fprod, product(*((real(1 - t), real(t)) for t in shares)))
                middles = [mp.mpf(each.low + each.high) / 2 for each in piece.corners]
                unsure = max(each.high - each.low for each in piece.corners)
                assert abs(actual - mp.fdot(weights, middles)) <= piece.bend + unsure


@pytest.mark.parametrize(
    ("text", "cells", "box"),
    [
        ("abs(x)", 1, [(0, 1)]),  # a kink, at its worst
        ("x*relu(y-0.8)", 10, [(0, 1), (6, 7)]),  # only centres past the near ones differ
    ],
)
def test_a_bend_is_bounded_where_one_term_must_do_it(text, cells, box):
    problem = posed(text)
    sides = tuple((low * CELL, high * CELL) for low, high in box)
    error = residual(problem, cells, Fraction(cells**2))
    with ctx.workprec(BITS):
        bounded = Residual(Entry(problem, 0), Axis(cells, Fraction(4), 4, NEVER), NEVER)
        piece = bounded.piece(sides)
    (low, high), rest = sides[0], [high for _, high in sides[1:]]
    a, b, c = (error(bounded.coordinates([x, *rest])) for x in (low, (low + high) // 2, high))
    along_first = piece.output_bends[0] + piece.target_bends[0]
    assert 1e-9 < abs(b - (a + c) / 2) <= mp.mpf(along_first) / ONE


@pytest.mark.parametrize("stiffness", ["0.3", "4", "1000"])
def test_the_window_of_centres_leaves_out_no_more_than_it_says(stiffness):
    cells, rate = 90, real(Fraction(stiffness)) / 2
    with ctx.workprec(BITS):
        axis = Axis(cells, Fraction(stiffness), 4, NEVER)
        for position in (0, 45 * CELL, 45 * CELL + CELL // 3, 90 * CELL):
            start, weights = axis.weights(position)
            assert len(weights) < cells and sum(weights) == ONE
            true = [mp.exp(-rate * (mp.mpf(position) / CELL - j - 0.5) ** 2) for j in range(cells)]
            stored = [sum(weights[max(0, k - start) :]) for k in range(cells)]
            sums = list(accumulate(reversed(true)))[::-1]
            tails = [ONE * each / sums[0] for each in sums]
            assert sum(abs(a - b) for a, b in zip(stored, tails, strict=True)) <= TAIL_ERROR


def test_a_huge_value_at_a_far_centre_still_counts():
    problem = posed("1e100*relu(x-0.9)")
    with ctx.workprec(BITS):
        bounded = Residual(Entry(problem, 0), Axis(20, Fraction(4), 4, NEVER), NEVER)
        corner = bounded.corner((10 * CELL,))
    actual = residual(problem, 20, Fraction(400))([Fraction(0)])
    assert actual > 1 and corner.low <= actual * ONE <= corner.high


@pytest.mark.parametrize(
    "text",
    [
        "exp(-1e8*(x-0.31)^2)",
        "abs(x-1/3)^0.1",
        "sqrt(1-x^2)",
        "sign(x-0.37)",
        "abs(x-y)",
        "sqrt(x^2+y^2)",
        "sqrt(abs(x-0.3))*y",
        "sqrt(abs(x-y-0.3))",
    ],
)
def test_spikes_roots_kinks_and_jumps_are_certified(text):
    problem = posed(text)
    found = certify_grid(problem, 6)
    assert found.status == "certified"
    assert_sound(problem, found, Random(0))


def test_a_steep_root_along_a_curve_needs_little_work(monkeypatch):
    limit_ticks(monkeypatch)
    problem = posed("abs(x^2+y^2-0.5)^0.1")
    found = certify_grid(problem, 4, timeout=6000)
    assert found.status == "certified"
    assert_sound(problem, found, Random(0))


def test_a_spike_between_the_centres_is_found():
    found = certify_grid(posed("exp(-1e12*(x-0.31)^2)"), 8)
    assert found.error.lower > 0.99 and abs(found.worst_point["x"] - 0.31) < 1e-6


def test_a_jump_at_a_centre_has_the_value_zero_there():
    found = certify_grid(posed("sign(x-0.1)"), 10, Fraction(10**6))
    assert found.status == "certified" and found.error.lower <= 1 <= found.error.upper


def test_the_worst_of_several_entries_is_named():
    problem = posed("a*b", "a*b", "5*c", "1")
    found = certify_grid(problem, 4)
    assert (found.status, found.worst_entry) == ("certified", (2, 0))
    assert found.scale > 5 * Fraction(3, 4) and found.lipschitz == 5
    assert_sound(problem, found, Random(0))


def test_an_entry_costs_only_its_own_variables():
    problem = posed(*(f"x{i}" for i in range(12)))
    assert certify_grid(problem, 100).error == certify_grid(posed("x"), 100).error


def test_a_constant_has_a_negligible_error():
    found = certify_grid(posed("pi"), 5, p=Fraction(2))
    assert found.status == "certified" and max(found.error.upper, found.lp_error.upper) < 1e-30


def test_a_small_tolerance_is_met():
    found = certify_grid(posed("1/(1+25*x^2)"), 32, tolerance=Fraction(1, 10**10))
    assert found.error.upper - found.error.lower <= found.error.lower / 10**10
    assert abs(found.error.lower - Fraction("0.026645806")) < 1e-9


def test_the_a_priori_bound_is_the_theorems():
    found = certify_grid(posed("3*x - 4*y"), 4)
    formula = 5 * mp.sqrt(mp.mpf(2) / 16 + 2 * mp.log(16) / 16)
    assert found.lipschitz == 5 and formula <= real(found.a_priori) <= formula * (1 + 1e-12)
    assert certify_grid(posed("sqrt(abs(x))"), 4).a_priori is None
    assert certify_grid(posed("sign(x)"), 4).lipschitz is None


@pytest.mark.parametrize("seed", range(10))
def test_no_difference_quotient_passes_the_lipschitz_constant(seed):
    rng = Random(seed)
    problem = posed(f"sin(3x)*atan({rng.randint(1, 9)}x - 1) + abs(x - {rng.random()})")
    constant = certify_grid(problem, 1).lipschitz
    with mp.workdps(15):
        values = [value(problem.entries[0], {"x": mp.mpf(i) / 200}) for i in range(-200, 201)]
    steepest = 200 * max(abs(b - a) for a, b in pairwise(values))
    assert steepest <= real(constant) <= 1.2 * steepest


def simpson_norm(error, problem, order, steps):
    step, dimension = (problem.high - problem.low) / steps, len(problem.variables)
    nodes = [(problem.low + i * step, 2 + 2 * (i % 2) - (i % steps == 0)) for i in range(steps + 1)]
    total = 0
    for chosen in product(nodes, repeat=dimension):
        point, weights = zip(*chosen, strict=True)
        total += mp.fprod(weights) * abs(error(point)) ** real(order)
    return (total * real(step / 3) ** dimension) ** real(1 / order)


@pytest.mark.parametrize("seed", range(10))
def test_the_lp_error_is_enclosed_to_a_percent(seed):
    rng = Random(seed)
    problem, order = random_problem(rng, "x", jumps=False), Fraction(rng.choice([2, 3, 4, 9]), 2)
    found = certify_grid(problem, rng.randint(1, 6), p=order)
    norm = simpson_norm(residual(problem, found.cells, found.sharpness), problem, order, 200)
    low, high = found.lp_error.lower, found.lp_error.upper
    assert real(low) * 0.999 <= norm <= real(high) * 1.001 + ORACLE_ERROR  # for Simpson's error
    assert high <= max(PERCENT * low, 1e-9)


@pytest.mark.parametrize("order", [1, 2, 7])
def test_the_lp_error_of_a_jump(order):
    problem = posed("sign(x-0.3)")
    found = certify_grid(problem, 8, p=Fraction(order))
    error = residual(problem, 8, found.sharpness)
    with mp.workdps(15):
        norm = mp.quad(lambda x: abs(error([x])) ** order, [-1, 0, 0.3, 0.6, 1]) ** (1 / order)
    assert real(found.lp_error.lower) <= norm <= real(found.lp_error.upper)
    assert found.lp_error.upper <= PERCENT * found.lp_error.lower


def test_the_lp_error_counts_every_variable_and_takes_the_largest_entry():
    # One cell makes the network 0 here, and the integral of (x y)^2 over the cube is 8/9.
    found = certify_grid(posed("z/10", "x*y"), 1, p=Fraction(2))
    assert found.lp_error.lower**2 <= Fraction(8, 9) <= found.lp_error.upper**2
    assert found.lp_error.upper <= PERCENT * found.lp_error.lower


@pytest.mark.parametrize(
    ("text", "eps", "most"),
    [("sin(pi*x)", "0.05", 67), ("sqrt(abs(x))", "0.2", 27), ("x*y", "0.2", 11), ("2", "1e-6", 1)],
)
def test_an_accuracy_is_reached_with_few_cells(text, eps, most):
    found = certify_accuracy(posed(text), Fraction(eps))
    assert found.status == "certified" and found.error.upper <= Fraction(eps)
    assert found.cells <= most
    assert_sound(posed(text), found, Random(0), samples=6)


@pytest.mark.parametrize(
    ("text", "eps", "message"),
    [
        ("sin(pi*x)", "1e-9", r"needs about 3,[23]00,000,000 cells.*limit is 2,000,000"),
        ("x*y", "1e-4", r"needs about 2\d,000 cells"),
        ("x", "1e-300", r"needs about 1\.\de\+300 cells"),
        ("sign(x)", "0.5", "out of reach"),
    ],
)
def test_an_accuracy_past_the_limit_is_refused_with_an_estimate(text, eps, message, monkeypatch):
    monkeypatch.setattr("proofcheck.tools.certify.accuracy.SMALL", 300)
    with pytest.raises(InputError, match=message):
        certify_accuracy(posed(text), Fraction(eps))


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("x*y*z", dict(cells=200), "8,000,000 points.*limit is 2,000,000.*at most 125 cells"),
        ("x", dict(cells=10**1500), r"1\.0e\+1500"),
        ("x", dict(cells=10**6, sharpness=Fraction(1)), "Raise the sharpness"),
        ("x", dict(cells=0), "cells is 0"),
        ("x", dict(cells=2, p=Fraction(1, 2)), "1 or more"),
        ("x", dict(cells=2, p=1001), "up to 1,000"),
        ("log(x)", dict(cells=2), r"undefined at x = 0: in log\(x\)"),
        ("y/(2x^2-1)", dict(cells=2), r"x in \[-?0.70710678"),
        ("exp(1000x)", dict(cells=2), "limit of 1e300 at x = 1"),
    ],
)
def test_bad_input_is_refused(text, arguments, message):
    with pytest.raises(InputError, match=message):
        certify(text, (-1, 1), **arguments)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/(1+sin(3x))", r"-0\.52359.*1 \+ sin\(3\*x\) could not be kept away from 0"),
        ("1 + sqrt(x^2-2*x*y+y^2)", r"for sqrt.*y\^2 was not shown to be 0 or more"),
        ("exp(exp(exp(9x)))", "too large"),
    ],
)
def test_a_domain_that_is_not_shown_is_undecided(text, reason, monkeypatch):
    monkeypatch.setattr("proofcheck.tools.intervals.domain.MAX_BOXES", 200)
    found = certify_grid(posed(text), 4)
    assert (found.status, found.error.upper) == ("undecided", None)
    assert re.search(reason, found.reason)


def test_an_enclosure_that_cannot_narrow_is_undecided():
    found = certify_grid(posed("sign(2x^2-1)^2"), 4)  # 1 but at two irrational points
    assert found.status == "undecided" and found.error.upper >= 1


@pytest.mark.parametrize("ticks", [0, 3, 30, 40, 60, 80, 120])
def test_a_time_out_gives_a_sound_enclosure(ticks, monkeypatch):
    limit_ticks(monkeypatch)
    problem = posed("1/(1+25*x^2)")
    found = certify_grid(problem, 32, timeout=ticks, p=Fraction(2))
    assert (found.status, found.reason) == ("undecided", "The time ran out.")
    assert found.lp_status == "undecided"
    assert found.error.lower <= Fraction("0.02664581") and Fraction("0.0266458") < found.error.upper
    assert_sound(problem, found, Random(0), samples=0)


def test_a_time_out_never_claims_an_accuracy(monkeypatch):
    limit_ticks(monkeypatch)
    found = certify_accuracy(posed("sin(pi*x)"), Fraction(1, 1000), timeout=400)
    assert found.status == "undecided" and "No grid was shown" in found.reason


def test_an_interruption_from_outside_gives_no_result(monkeypatch):
    """It can come between taking a box off the heap and putting its halves on."""

    def interrupted(*_):
        raise OutOfTime

    monkeypatch.setattr("proofcheck.tools.certify.grid.heappop", interrupted)
    with pytest.raises(OutOfTime):
        certify("sin(pi*x)", (-1, 1), cells=16)


def test_progress_is_reported_and_the_precision_restored():
    seen, before = [], ctx.prec
    approximate(Request(posed("x^2"), 4, p=Fraction(1)), NEVER, lambda *told: seen.append(told))
    assert {done for _, done, _ in seen} == {0, 1, 2, 3}
    assert re.fullmatch(r"L_p error between [\d.]+ and [\d.]+, 4 cells", seen[-1][0])
    assert ctx.prec == before


def test_no_solver_or_algebra_system_is_imported():
    code = "import sys; from proofcheck import certify; "
    code += "print(*{'sympy', 'z3', 'mpmath'} & {*sys.modules})"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not done.stdout.strip()
