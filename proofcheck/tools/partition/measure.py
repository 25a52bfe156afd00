"""The measure of the exceptional set: the box, less the polytopes where one piece leads."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

import numpy as np
from flint import fmpq

from proofcheck.numbers import Bounds

from ..intervals.arithmetic import fraction, rational
from .pieces import Box, Integers, Point, Scores, highest
from .polytopes import TooLarge, leading

EXACT_DIMENSIONS = 3
MOST_WORK = 16_000_000  # above those dimensions: all the polytopes' vertices, times m^2
GUARD_BITS = 128
SHORT_BITS = 10_000  # a sum of terms this short is kept exact in every dimension

Steps = Callable[[str, Sequence[int]], Iterable[int]]  # reports progress, and keeps the time


class Exceptional:
    """`bounds` is sound at every moment, so `narrow` may be interrupted."""

    def __init__(self, scores: Scores, box: Box) -> None:
        self._scores = scores
        self._volume = rational(box[1] - box[0]) ** (scores.rows.shape[1] - 1)
        self.bounds = Bounds(Fraction(0), fraction(self._volume))
        self.by_slabs = False

    def narrow(self, inside: Mapping[int, Point], copied: Collection[int], steps: Steps) -> None:
        """Takes each piece that may be live, with a point to start from. A copy never leads."""
        contenders = self._scores.contenders(self._scores.gap)
        rows, gap = self._scores.rows[contenders], self._scores.gap
        axes = np.flatnonzero((rows[:, :-1] != 0).any(axis=0)).tolist() or [0]  # others are idle
        rows = rows[:, [*axes, -1]]
        winners = [row for row, piece in enumerate(contenders) if piece in inside]
        leaders = [row for row in winners if contenders[row] not in copied]
        starts = {row: tuple(inside[contenders[row]][axis] for axis in axes) for row in leaders}
        bits = GUARD_BITS + (abs(rows).max() // gap).bit_length()
        shares, least = [], fmpq(0)
        try:
            for below, above in _shares(rows, gap, starts, bits, steps):
                shares.append((below, above))
                least += _rounded_down(below, bits)
                self._set(fmpq(0), 1 - least)
        except TooLarge:
            self.by_slabs = True
            upper = _share_by_slabs(rows, gap, steps("slabs", winners))
            self._set(fmpq(0), min(upper, 1 - least))
            return
        most = _total([above for _, above in shares])
        is_exact = all(below == above for below, above in shares)
        least = most if is_exact else _total([below for below, _ in shares])
        self._set(max(fmpq(0), 1 - most), 1 - least)

    def _set(self, lower: fmpq, upper: fmpq) -> None:
        self.bounds = Bounds(fraction(lower * self._volume), fraction(upper * self._volume))


def _shares(
    rows: Integers, gap: int, starts: Mapping[int, Point], bits: int, steps: Steps
) -> Iterator[tuple[fmpq, fmpq]]:
    """For each piece, bounds of the share of the cube where it leads."""
    spent = 0
    for done, piece in enumerate(steps("exceptional set", list(starts))):
        m = len(starts[piece])
        # Keeping pace with the budget gives up early on what would not fit it.
        budget = MOST_WORK // m**2
        allowed = min(budget // 10, budget * (done + 5) // len(starts) - spent)
        most = None if m <= EXACT_DIMENSIONS else allowed
        polytope = leading(rows, gap, piece, starts[piece], most)
        spent += len(polytope.vertices)
        terms = [term / 2**m for term in polytope.volume_terms()]
        if m <= EXACT_DIMENSIONS or sum(term.q.bit_length() for term in terms) <= SHORT_BITS:
            share = _total(terms)
            yield share, share
        else:
            below = _total([_rounded_down(term, bits) for term in terms])
            yield max(fmpq(0), below), below + fmpq(len(terms), 2**bits)


def _share_by_slabs(rows: Integers, gap: int, winners: Iterable[int]) -> fmpq:
    """The smaller of two upper bounds in docs/partition.md, given each piece that may be live.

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


def _rounded_down(value: fmpq, bits: int) -> fmpq:
    return fmpq((value.p << bits) // value.q, 2**bits)


def _total(terms: Sequence[fmpq]) -> fmpq:
    """By halves, since the denominators grow with each term."""
    if len(terms) <= 2:
        return sum(terms, fmpq(0))
    return _total(terms[: len(terms) // 2]) + _total(terms[len(terms) // 2 :])
