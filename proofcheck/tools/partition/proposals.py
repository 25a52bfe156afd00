"""Guesses at certificates: by HiGHS, and in integers where floats fail. None is trusted."""

from fractions import Fraction
from typing import NamedTuple

import highspy
import numpy as np
from flint import fmpq, fmpq_mat
from numpy.typing import NDArray

from .pieces import Integers, Point

INFINITY = highspy.kHighsInf
CLEAR_LEAD = 1e-6
MOST_AXES = 24  # of the simplex method in integers, each of whose pivots inverts a matrix


class Proposal(NamedTuple):
    point: NDArray[np.float64]  # where the piece seems to be above all the others
    weights: NDArray[np.float64]  # of a mixture of the others that is furthest above the piece


class Proposer:
    """Maximises `y_i(u) - z` subject to `y_j(u) <= z` for `j != i`, over the cube.

    One programme serves every `i`, so each solve starts from the basis of the one before.
    """

    def __init__(self, exact: Integers) -> None:
        rows = np.asarray(exact / max(1, abs(exact).max()), float)  # so that none overflows
        self._rows, self._mean_slopes = rows, rows[:, :-1].mean(axis=0)
        count, width = rows.shape
        self._columns = np.arange(width, dtype=np.int32)
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("small_matrix_value", 1e-12)
        for tolerance in ("primal_feasibility_tolerance", "dual_feasibility_tolerance"):
            self._highs.setOptionValue(tolerance, 1e-10)
        ends = np.append(np.ones(width - 1), INFINITY)
        self._highs.addVars(width, -ends, ends)
        lower, starts = np.full(count, -INFINITY), np.arange(0, rows.size, width, dtype=np.int32)
        columns = np.tile(self._columns, count)
        entries = np.column_stack([rows[:, :-1], -np.ones(count)]).ravel()
        self._highs.addRows(count, lower, -rows[:, -1], rows.size, starts, columns, entries)

    def propose(self, piece: int, seconds: float | None) -> Proposal:
        """In many dimensions the piece mostly wins at its own corner, which spares a solve."""
        highs, row = self._highs, self._rows[piece]
        corner = np.sign(row[:-1] - self._mean_slopes)
        scores = self._rows[:, :-1] @ corner + self._rows[:, -1]
        if np.count_nonzero(scores > scores[piece] - CLEAR_LEAD) == 1:
            return Proposal(corner, np.zeros(len(scores)))
        if seconds is not None:  # HiGHS cannot be interrupted
            highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        highs.changeColsCost(len(row), self._columns, np.append(-row[:-1], 1))
        highs.changeRowBounds(piece, -INFINITY, INFINITY)
        highs.run()
        solution = highs.getSolution()
        point, weights = np.zeros(len(row) - 1), np.zeros(len(self._rows))
        if solution.value_valid and solution.dual_valid:
            point, weights = np.array(solution.col_value[:-1]), -np.array(solution.row_dual)
        highs.changeRowBounds(piece, -INFINITY, -row[-1])
        return Proposal(np.nan_to_num(point).clip(-1, 1), np.nan_to_num(weights).clip(0, 1))


def point_or_mixture(rows: Integers, piece: int) -> Point | dict[int, Fraction]:
    """Where the piece is above all others, or else weights of a mixture that is nowhere below it.

    The dual simplex method maximises `t` subject to `y_i(u) - y_j(u) >= t` over the cube. A
    constraint is a row `c` with `c . (u, t, 1) >= 0`. Ties are broken as if the objective leaned
    towards the first corner, ever less on each axis, so the method cannot cycle.
    """
    rivals = np.delete(np.arange(len(rows)), piece).tolist()
    leads, m = rows[piece] - rows[rivals], rows.shape[1] - 1
    if not rivals:
        return tuple(Fraction(0) for _ in range(m))

    def wall(axis: int, side: int) -> tuple[int | None, list[int]]:
        return None, [*[-side * (i == axis) for i in range(m)], 0, 1]

    def lead(row: int) -> tuple[int | None, list[int]]:
        return rivals[row], [*leads[row, :-1], -1, leads[row, -1]]

    first = int(leads[:, -1].argmin())
    corner = [1 if slope > 0 else -1 for slope in leads[first, :-1]]
    basis = [*map(wall, range(m), corner), lead(first)]
    leaning = np.array([1, *corner], object)[:, None]
    while True:
        constraints = np.array([row for _, row in basis], object)
        inverse, one = _inverse(constraints[:, :-1])
        *u, t = -inverse @ constraints[:, -1]
        multipliers = -leaning * np.roll(inverse, 1, axis=0)
        if t <= 0:
            pairs = zip(basis, multipliers[0], strict=True)
            return {rival: Fraction(weight) for (rival, _), weight in pairs if rival is not None}
        axis = max(range(m), key=lambda i: abs(u[i]))
        if abs(u[axis]) > one:
            entering = wall(axis, 1 if u[axis] > 0 else -1)
        else:
            heights = leads @ np.array([*u, one], object)
            if heights[lowest := int(heights.argmin())] > 0:
                return tuple(Fraction(each, one) for each in u)
            entering = lead(lowest)
        shares = np.array(entering[1][:-1], object) @ inverse
        leaving = [k for k, share in enumerate(shares) if share > 0]
        ratios = {k: [fmpq(each, shares[k]) for each in multipliers[:, k]] for k in leaving}
        basis[min(ratios, key=ratios.__getitem__)] = entering


def _inverse(matrix: Integers) -> tuple[Integers, int]:
    """Its numerators, and their positive denominator."""
    numerators, denominator = fmpq_mat(matrix.tolist()).inv().numer_denom()
    entries = np.array(list(map(int, numerators.entries())), object)
    return entries.reshape(matrix.shape), int(denominator)
