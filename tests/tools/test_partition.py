"""`proofcheck.partition` against known answers, and against z3 and a volume of the tests' own."""

import itertools
import math
import random
from fractions import Fraction as F

import mpmath
import numpy as np
import pytest
import z3

from proofcheck import InputError, Partition, partition
from proofcheck.kernel import pool
from proofcheck.limits import OutOfTime
from proofcheck.numbers import Bounds
from proofcheck.tools.partition import liveness, measure, polytopes, proposals

BOX = (-1, 1)
ABS = [[1, 0], [-1, 0]]
PYRAMID = [[1, 0, 0.5], [-1, 0, 0.5], [0, 1, 0.5], [0, -1, 0.5]]


def live_by_z3(rows, box):
    """By the definition: the piece is maximal on a whole small cube inside the box."""
    x, r = z3.RealVector("x", len(rows[0]) - 1), z3.Real("r")

    def real(value):
        return z3.Q(F(value).numerator, F(value).denominator)

    live = []
    for i, row in enumerate(rows):
        solver = z3.Solver()
        solver.add(r > 0, *[z3.And(real(box[0]) <= u - r, u + r <= real(box[1])) for u in x])
        for other in rows:
            *slopes, offset = [p - q for p, q in zip(row, other, strict=True)]
            lead = z3.Sum([real(w) * u for w, u in zip(slopes, x, strict=True)]) + real(offset)
            solver.add(lead >= real(sum(map(abs, slopes))) * r)
        answer = solver.check()
        assert answer != z3.unknown
        live += [i] * (answer == z3.sat)
    return tuple(live)


def volume(walls):
    """Of `{x: w.x <= c}`, by Lasserre's recursion over facets; the product sums over vertices."""
    tightest = {}
    for *w, c in walls:
        if scale := next((abs(each) for each in w if each), 0):
            key = tuple(F(each) / scale for each in w)
            tightest[key] = min(F(c) / scale, tightest.get(key, math.inf))
        elif c < 0:
            return 0
    m = len(walls[0]) - 1
    if m == 1:
        return max(0, tightest[1,] + tightest[-1,])
    walls, total = [(*w, c) for w, c in tightest.items()], 0
    for wall in walls:
        k = next(k for k in range(m) if wall[k])
        facet = [
            [other[j] - other[k] * wall[j] / wall[k] for j in range(m + 1) if j != k]
            for other in walls
            if other is not wall
        ]
        total += wall[-1] * volume(facet) / m
    return total


def measure_by_facets(rows, box, gap):
    m = len(rows[0]) - 1
    sides = [
        [*[sign * (j == k) for j in range(m)], sign * end]
        for k in range(m)
        for sign, end in zip((-1, 1), box, strict=True)
    ]
    left = (box[1] - box[0]) ** m
    for i, (*a, b) in enumerate(rows):
        walls = [
            [*[q - p for p, q in zip(a, other, strict=False)], b - other[-1] - gap]
            for j, other in enumerate(rows)
            if j != i
        ]
        left -= volume(sides + walls)
    return left


def degenerate(seed, dimension, most):
    """Small integers meet in corners; then come copies, mixtures that touch, and slivers."""
    draw = random.Random(seed)
    count = draw.randint(1, most)
    rows = [
        [*[F(draw.randint(-2, 2)) for _ in range(dimension)], F(draw.randint(-1, 1), 2)]
        for _ in range(count)
    ]
    for _ in range(draw.randint(0, 2)):
        first, second = draw.choice(rows), draw.choice(rows)
        share = draw.choice([F(1), F(1, 2), F(1, 3), F(10**9, 10**10 + 19)])
        rows.append([share * p + (1 - share) * q for p, q in zip(first, second, strict=True)])
        rows[-1][-1] += draw.choice([0, 0, F(1, 10**30), -F(1, 10**30)])
    draw.shuffle(rows)
    box = draw.choice([BOX, BOX, (0, 1), (F(-1, 3), F(5, 2))])
    return rows, box, draw.choice([F(1, 10), F(1, 2), F(1), F(1, 10**20)])


def grid(parts, dimension):
    axis = [F(2 * i + 1, parts) - 1 for i in range(parts)]
    return [[*v, -sum(x * x for x in v) / 2] for v in itertools.product(axis, repeat=dimension)]


@pytest.mark.parametrize(("dimension", "seeds"), [(1, 25), (2, 30), (3, 16), (4, 3)])
@pytest.mark.slow
def test_degenerate_pieces_agree_with_the_oracles(dimension, seeds):
    for seed in range(seeds):
        rows, box, gap = degenerate(seed, dimension, most=6 if dimension < 4 else 3)
        result, live = partition(rows, box=box, gap=gap), live_by_z3(rows, box)
        pairs = itertools.combinations(range(len(rows)), 2)
        equal = tuple((i, j) for i, j in pairs if rows[i] == rows[j])
        assert (result.live, result.duplicates) == (live, equal), seed
        assert sorted(result.live + result.dead) == list(range(len(rows)))
        assert result.valid == all(i not in live for i, _ in equal)
        assert result.status == ("certified" if result.valid else "refuted")
        found = result.exceptional_measure
        assert found.lower <= measure_by_facets(rows, box, gap) <= found.upper, seed
        assert found.exact or dimension > 3
        if tie := result.tie:
            scores = [np.dot(row, [*tie.point, 1]) for row in rows]
            assert {scores[i] for i in tie.pieces} == {max(scores)}
            assert all(box[0] <= x <= box[1] for x in tie.point)


@pytest.mark.parametrize(("dimension", "count"), [(2, 14), (3, 7), (4, 4)])
def test_floats_agree_with_the_oracles(dimension, count):
    array = np.random.default_rng(dimension).normal(size=(count, dimension + 1))
    rows = [[F(str(x)) for x in row] for row in array]
    result = partition(array[:, :-1], array[:, -1], box=np.array([-1.0, 1.0]), gap=0.1)
    found = result.exceptional_measure
    assert result.live == live_by_z3(rows, BOX)
    assert found.lower <= measure_by_facets(rows, BOX, F(1, 10)) <= found.upper
    assert found.upper - found.lower <= (0 if dimension <= 3 else 1e-30)


@pytest.mark.parametrize(("parts", "dimension"), [(50, 1), (8, 2), (4, 3), (3, 4), (2, 5)])
def test_a_grid_has_the_measure_of_its_formula(parts, dimension):
    gap, h = F(1, 2000), F(2, parts)
    result = partition(grid(parts, dimension), box=BOX, gap=gap)
    expected = 2**dimension - (2 - 2 * (parts - 1) * gap / h) ** dimension
    assert result.exceptional_measure == Bounds(expected, expected)
    assert len(result.live) == parts**dimension


@pytest.mark.parametrize("scale", [F(10) ** 400, F(10) ** -400])
def test_scales_beyond_floats_change_nothing(scale):
    rows = [[F(x) * scale for x in row] for row in [*PYRAMID, [0, 0, 0.5]]]
    result = partition(rows, box=BOX, gap=scale / 10)
    assert result.live == (0, 1, 2, 3)
    assert result.exceptional_measure.lower == measure_by_facets(rows, BOX, scale / 10)


def test_a_lead_of_exactly_the_gap_counts():
    rows = [[1, 0], [1, -0.1]]
    assert partition(rows, box=BOX, gap=0.1).exceptional_measure == Bounds(0, 0)
    assert partition(rows, box=BOX, gap="0.1000001").exceptional_measure == Bounds(2, 2)


def test_cells_too_large_to_list_get_a_sound_bound(monkeypatch):
    cases = [degenerate(seed, 2, most=5)[:2] for seed in range(12)] + [(grid(7, 2), BOX)]
    exact = [partition(rows, box=box, gap=0.001).exceptional_measure for rows, box in cases]
    monkeypatch.setattr(polytopes, "MOST_AXES", 0)
    for (rows, box), true in zip(cases, exact, strict=True):
        result = partition(rows, box=box, gap=0.001)
        assert result.exceptional_measure.lower <= true.lower <= result.exceptional_measure.upper
        assert "only bounded" in result.notes[-1]
    assert result.exceptional_measure.upper < 2 * true.upper


def test_copies_alone_leave_the_whole_box_exceptional_in_any_dimension():
    rows = [[1] * 16, [-1] * 16] * 2
    result = partition(rows, box=BOX, gap=0.01)
    assert (result.exceptional_measure, result.notes) == (Bounds(2**15, 2**15), ())


def test_running_out_of_vertices_keeps_the_bound_sound(monkeypatch):
    true = partition(grid(2, 4), box=BOX, gap=0.01).exceptional_measure
    monkeypatch.setattr(measure, "MOST_WORK", 1600)
    found = partition(grid(2, 4), box=BOX, gap=0.01).exceptional_measure
    assert found.lower < true.lower <= found.upper < 16


@pytest.mark.parametrize("guess", [(F(5), F(5)), (F(0), F(0)), {0: F(1), 1: F(1)}])
def test_wrong_proposals_change_no_verdict(monkeypatch, guess):
    monkeypatch.setattr(proposals, "point_or_mixture", lambda *_: guess)
    draw, rows = np.random.default_rng(0), [*grid(3, 2), [0, 0, -1], [F(1, 3), 0, F(-1, 9)]]

    def wrong(self, piece, seconds):
        return proposals.Proposal(draw.uniform(-3, 3, 2), draw.normal(size=len(self._rows)))

    monkeypatch.setattr(proposals.Proposer, "propose", wrong)
    assert partition(rows, box=BOX).live == live_by_z3(rows, BOX) == tuple(range(9))


def test_certificates_are_checked():
    rows = np.array([[1, 0], [-1, 0], [0, 0]], object)
    assert liveness.shows_dead(rows, 2, {0: F(1, 2), 1: F(1, 2)})
    for weights in ({}, {2: F(1)}, {0: F(1, 2), 1: F(1, 3)}, {0: F(-1), 1: F(-1)}):
        assert not liveness.shows_dead(rows, 2, weights)
    assert liveness.shows_live(rows, 0, (F(1),))
    assert not liveness.shows_live(rows, 0, (F(2),))
    assert not liveness.shows_live(rows, 2, (F(0),))


@pytest.mark.parametrize("verdict", ["unknown", "error", "sat"])
def test_a_solver_without_a_usable_answer_leaves_the_piece_undecided(monkeypatch, verdict):
    answer = pool.Answer(verdict, "no luck", {"u0": "1"})
    monkeypatch.setattr(pool.SolverPool, "_ask", lambda *_: answer)
    for method in ("_by_floats", "_by_pivots"):
        monkeypatch.setattr(liveness.Judge, method, lambda *_: liveness.NotLive.UNDECIDED)
    result = partition([*ABS, [0, 0], [0, 0]], box=BOX, gap=0.1)
    assert (result.status, result.valid, result.dead) == ("undecided", None, ())
    assert {2, 3} <= set(result.undecided) and "z3" in result.notes[0]
    assert result.exceptional_measure == Bounds(F(1, 5), F(1, 5))


def test_pieces_through_one_point_need_no_solver(monkeypatch):
    rows = np.random.default_rng(0).normal(size=(25, 3)) * [1, 1, 0]
    live = live_by_z3([[F(str(x)) for x in row] for row in rows], BOX)
    monkeypatch.delattr(liveness.Judge, "_ask")
    assert partition(rows, box=BOX).live == live and len(live) < 15


@pytest.mark.parametrize("dimension", [1, 2, 3, 5])
def test_exact_pivots_alone_decide_degenerate_pieces(monkeypatch, dimension):
    monkeypatch.setattr(liveness.Judge, "_by_floats", lambda *_: liveness.NotLive.UNDECIDED)
    monkeypatch.setattr(liveness.Judge, "_by_solver", lambda *_: liveness.NotLive.UNDECIDED)
    for seed in range(10):
        rows, box, _ = degenerate(seed, dimension, most=8)
        result = partition(rows, box=box)
        assert (result.live, result.undecided) == (live_by_z3(rows, box), ()), seed


def test_pieces_of_very_different_sizes_need_no_solver(monkeypatch):
    monkeypatch.delattr(liveness.Judge, "_ask")
    # A steep piece takes the last column of cells, x > 1/2: all of it, or all but a sliver.
    for start, dead in ((F(2, 5), (12, 13, 14, 15)), (F(1, 2), ())):
        result = partition([*grid(4, 2), [10**30, 0, -(10**30) * start]], box=BOX)
        assert (result.status, result.dead) == ("certified", dead)


def test_a_huge_piece_leaves_the_other_walls_to_be_sifted(monkeypatch):
    cuts, cut = [], polytopes.Polytope.cut
    monkeypatch.setattr(polytopes.Polytope, "cut", lambda *x: cuts.append(x) or cut(*x))
    rows, gap = grid(7, 2), F(1, 1000)
    found = partition([*rows, [10**30, 0, -(10**30)]], box=BOX, gap=gap).exceptional_measure
    assert len(cuts) < 12 * len(rows)
    assert found == partition(rows, box=BOX, gap=gap).exceptional_measure


def test_z3_is_asked_about_the_copies(monkeypatch):
    answers, ask = [], pool.SolverPool._ask
    monkeypatch.setattr(pool.SolverPool, "_ask", lambda *x: answers.append(ask(*x)) or answers[-1])
    assert partition(PYRAMID, box=BOX).valid and not answers
    assert partition([*ABS, [0, 0], [0, 0]], box=BOX).valid
    assert [each.verdict for each in answers] == ["unsat"]


@pytest.mark.parametrize("steps", [0, 3, 12, 15])
def test_a_time_out_at_any_step_gives_what_was_established(monkeypatch, steps):
    rows, left = [*grid(3, 2), [0, 0, -9]], itertools.count(steps, -1)
    whole = partition(rows, box=BOX, gap=0.01)

    def stopping(self, doing, items):
        for item in items:
            if not next(left):
                raise OutOfTime
            yield item

    monkeypatch.setattr("proofcheck.tools.partition.analysis.Analysis._steps", stopping)
    part = partition(rows, box=BOX, gap=0.01)
    assert (part.status, part.dead, len(part.live)) == ("undecided", (9,), min(steps, 9))
    assert sorted(part.live + part.undecided) == list(whole.live)
    found = part.exceptional_measure
    assert found.lower <= whole.exceptional_measure.lower <= found.upper
    assert (found.upper < 4) == (steps > 9)


@pytest.mark.parametrize("eps", ["0.01", "1e-300", "0.74999999999999999999999999999999999999999"])
def test_the_sharpness_is_rounded_up(eps):
    found = partition(PYRAMID, box=BOX, gap="1/3", eps=eps).sharpness
    with mpmath.workdps(120):
        needed = 3 * mpmath.log(3 * (1 - mpmath.mpf(eps)) / mpmath.mpf(eps))
        assert 1 <= mpmath.mpf(found.numerator) / found.denominator / needed < 1 + 1e-10


def test_any_sharpness_may_do():
    assert partition(ABS, box=BOX, gap=1, eps=0.5).sharpness == 0
    alone = partition([[3, 1]], box=BOX, gap=1, eps=1e-9)
    assert (alone.live, alone.sharpness, alone.exceptional_measure.upper) == ((0,), 0, 0)


@pytest.mark.parametrize("power", [-6000, -3, 0, 30, 6000])
def test_decimals_are_rounded_outwards(power):
    value = F(2, 3) * F(10) ** power
    lower, upper = map(F, Bounds(value, value).written(12))
    assert lower < value < upper < lower * (1 + F(1, 10**11))


@pytest.mark.parametrize(
    "arrays",
    [
        ([0.1, -0.1], [0, 0]),
        (np.array([[0.1], [-0.1]], np.float32), np.zeros((2, 1), np.int8)),
        (np.array([[0.1, 0], [-0.1, -0.0]]),),
        ([["1/10", 0], [F(-1, 10), "0"]],),
    ],
)
def test_arrays_are_read_as_they_print(arrays):
    result = partition(*arrays, box=BOX, gap=0.1)
    assert isinstance(result, Partition) and result.exceptional_measure == Bounds(1, 1)


@pytest.mark.parametrize(
    ("arrays", "options", "message"),
    [
        ((np.array([[1, 0], [np.nan, 0]]),), {}, r"rows\[1\]\[0\]: 'nan'"),
        (([[1], [2]], [0, np.inf]), {}, r"b\[1\]: 'inf'"),
        (([[1, 2], [3]], [0, 0]), {}, r"a\[1\] has length 1"),
        ((np.ones((2, 3)), np.ones(3)), {}, "Transpose"),
        ((np.ones((2, 2), complex),), {}, "one real number"),
        ((np.ma.masked_equal(ABS, -1),), {}, r"rows\[1\]"),
        ((np.ones((2, 2, 2)),), {}, "one real number"),
        (([],), {}, "no pieces"),
        (([1, 2],), {}, "flat list"),
        ((np.zeros((20_001, 2)),), {}, "20,001 pieces, and the limit is 20,000"),
        ((np.zeros((1, 1_002)),), {}, "1,001 dimensions"),
        (([[F(1, 10**900 + i), 0] for i in range(9)],), {}, "common denominator"),
        ((ABS,), {"box": (1, -1)}, "reversed"),
        ((ABS,), {"gap": 0}, "above 0"),
        ((ABS,), {"gap": 1, "eps": 1}, "below 1"),
        ((ABS,), {"eps": 0.1}, "needs a gap"),
        ((ABS,), {"timeout": math.nan}, "timeout"),
        ((ABS,), {"decimal": ","}, "'point' or 'comma'"),
    ],
)
def test_bad_input_is_named(arrays, options, message):
    with pytest.raises(InputError, match=message):
        partition(*arrays, **{"box": BOX} | options)
