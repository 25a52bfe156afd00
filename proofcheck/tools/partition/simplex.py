"""The programme of `proposals` in integers, for pieces that defeat floats. It is not trusted."""

from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat

from .pieces import Integers, Point

MOST_AXES = 24  # each pivot inverts a matrix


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
        ratios = {
            k: [fmpq(each, share) for each in multipliers[:, k]]
            for k, share in enumerate(shares)
            if share > 0
        }
        basis[min(ratios, key=ratios.__getitem__)] = entering


def _inverse(matrix: Integers) -> tuple[Integers, int]:
    """Its numerators, and their positive denominator."""
    numerators, denominator = fmpq_mat(matrix.tolist()).inv().numer_denom()
    entries = np.array(list(map(int, numerators.entries())), object)
    return entries.reshape(matrix.shape), int(denominator)
