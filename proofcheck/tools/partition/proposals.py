"""Guesses in floating point, by HiGHS. Nothing here is trusted."""

from dataclasses import dataclass

import highspy
import numpy as np
from numpy.typing import NDArray

INFINITY = highspy.kHighsInf
CLEAR_LEAD = 1e-6


@dataclass(frozen=True)
class Proposal:
    point: NDArray[np.float64]  # where the piece seems to be above all the others
    weights: NDArray[np.float64]  # of a mixture of the others that is furthest above the piece


class Proposer:
    """Maximises `y_i(u) - z` subject to `y_j(u) <= z` for `j != i`, over the cube.

    One programme serves every `i`, so each solve starts from the basis of the one before.
    """

    def __init__(self, rows: NDArray[np.float64]) -> None:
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
        self._highs.addRows(
            count,
            np.full(count, -INFINITY),
            -rows[:, -1],
            rows.size,
            np.arange(0, rows.size, width, dtype=np.int32),
            np.tile(self._columns, count),
            np.column_stack([rows[:, :-1], -np.ones(count)]).ravel(),
        )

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
