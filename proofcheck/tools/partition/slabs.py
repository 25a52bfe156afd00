"""An upper bound of the exceptional share of the cube, for cells too large to list."""

from collections.abc import Iterable

import numpy as np
from flint import fmpq

from .pieces import Integers, highest


def share_at_most(rows: Integers, gap: int, winners: Iterable[int]) -> fmpq:
    """The smaller of two bounds, given every piece that may be live. docs/partition.md has both.

    Almost every exceptional point has a live piece `i` on top, and another piece `j` with
    `0 <= y_i - y_j < gap`. One bound adds up these slabs. The other does not grow with their count.
    """
    unit = max(1, abs(rows).max()) << 64
    widths, flattest = 0, []
    for piece in winners:
        leads = rows[piece] - np.delete(rows, piece, axis=0)
        slopes = leads[highest(-leads) > -gap, :-1]
        if len(slopes):
            flattest.append((slopes * slopes).sum(axis=1).min())
            if flattest[-1] == 0:
                return fmpq(1)
            widths += (unit // abs(slopes).max(axis=1) + 1).sum()
    if not flattest:
        return fmpq(0)
    spread = (rows[:, :-1].max(axis=0) - rows[:, :-1].min(axis=0)).sum()
    return min(fmpq(1), fmpq(gap * widths, 2 * unit), fmpq(gap * spread, min(flattest)))
