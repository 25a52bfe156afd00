"""The softmax weights along one axis, which all axes share. docs/certifier.md has the proofs.

Lengths are in cells, and a position is an integer multiple of 1/CELL from the lower wall. The tail
T_k is the weight of the centres from k on. It grows with the position, from 0 to 1.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import add
from typing import NamedTuple

from flint import arb, fmpq

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..intervals.arithmetic import rational
from .fixed import BITS, ONE, above, below, shifted_up

CELL_BITS = 100
CELL = 1 << CELL_BITS
TAIL_ERROR = ONE >> 64  # of the stored tails at one position, all added up
MAX_WINDOW = 20_000  # centres whose weights are summed at one position
CACHED_WEIGHTS = 500_000


class Bends(NamedTuple):
    """How far functions of the position stray from their chords on one side of a box."""

    tails: list[int] | None  # of each T_k in reach; None if the bound 1 is about as good
    mean: int | None  # of their sum, which is the mean index


class _Tails(NamedTuple):
    """For k = 1 .. n - 1 in a window of n centres."""

    tails: list[int]
    after: list[int]  # the sum of T_l over l >= k
    before: list[int]  # the sum of 1 - T_l over l < k


class Axis:
    def __init__(self, cells: int, stiffness: Fraction, pieces: int, deadline: Deadline) -> None:
        """`stiffness` is R h^2. A side is examined in `pieces` parts, a power of two."""
        self._pieces, self._deadline = pieces, deadline
        self.cells, self.stiffness = cells, rational(stiffness)
        self.reach = self._radius(TAIL_ERROR // (4 * cells))  # of the centres that are summed
        self.near = self._radius(ONE >> 14)  # of those that carry nearly all the weight
        self.leak = self._weight_beyond(self.near)
        if (window := min(cells, 2 * self.reach + 1)) > MAX_WINDOW:
            raise InputError(
                f"at so low a sharpness {window:,} centres on each axis carry weight at once, and "
                f"the limit is {MAX_WINDOW:,}. Raise the sharpness, or use fewer cells."
            )
        size = CACHED_WEIGHTS // window
        # Away from the walls all cells have the same weights: the caches take relative positions.
        self._weights = lru_cache(size)(self._compute_weights)
        self._tails = lru_cache(size)(self._compute_tails)
        self._bends = lru_cache(size)(self._compute_bends)

    def around(self, low: int, high: int, radius: int) -> tuple[int, int]:
        """The range of the centres at most `radius` from a cell that the side meets."""
        first = min(low >> CELL_BITS, self.cells - 1)
        last = max(first, (high - 1) >> CELL_BITS)
        return max(0, first - radius), min(self.cells, last + radius + 1)

    def weights(self, position: int) -> tuple[int, list[int]]:
        """The first centre in reach, and the weights from there on.

        They are not negative, add up to ONE, and have tails within `TAIL_ERROR` of the true.
        """
        start, stop = self.around(position, position, self.reach)
        return start, self._weights(position - start * CELL, stop - start)

    def bends(self, low: int, high: int) -> Bends:
        """The tails out of reach stray by at most `2 TAIL_ERROR` together.

        A side longer than a cell must run from wall to wall.
        """
        cells = (high - low) >> CELL_BITS
        start, stop = self.around(low, high, self.reach)
        if cells <= 1 or self.stiffness * cells**2 <= 16:
            return self._bends(low - start * CELL, high - start * CELL, stop - start)
        if stop - start < cells + 2 * self.reach:
            return Bends(None, None)
        one_cell = self.bends(low, low + CELL).mean  # the mean index less the position is periodic
        return Bends(None, one_cell and one_cell + 12 * TAIL_ERROR)

    def _weight_beyond(self, radius: int) -> int:
        """The centre d places from the nearest weighs at most exp(-s d (d - 1) / 2)."""
        if radius >= self.cells - 1:
            return 0
        first = arb(-self.stiffness * radius * (radius + 1) / 2).exp()
        return above(2 * first / -arb(-self.stiffness * (radius + 1)).expm1())

    def _radius(self, weight: int) -> int:
        radius = 1
        while self._weight_beyond(radius) > weight:
            radius += 1 + radius // 16
        return radius

    def _compute_weights(self, position: int, count: int) -> list[int]:
        if (mirrored := count * CELL - position) < position:
            return self._weights(mirrored, count)[::-1]
        self._deadline.check()
        squares = [(position - j * CELL - CELL // 2) ** 2 for j in range(count)]
        nearest, rate = min(squares), arb(self.stiffness * fmpq(-1, 2 * CELL**2))
        balls = [(rate * (square - nearest)).exp() for square in squares]
        if not sum(balls, arb(0)).rad() < arb(2) ** -96:
            raise ArithmeticError("the weights were computed at too low a precision")
        heads = list(accumulate((max(0, below(ball)) for ball in balls), initial=0))
        return [b - a for a, b in pairwise((head << BITS) // heads[-1] for head in heads)]

    def _compute_tails(self, position: int, count: int) -> _Tails:
        heads = list(accumulate(self._weights(position, count)[:-1]))
        tails = [ONE - head for head in heads]
        after = list(accumulate(reversed(tails)))[::-1]
        return _Tails(tails, after, list(accumulate(heads, initial=0))[:-1])

    def _compute_bends(self, low: int, high: int, count: int) -> Bends:
        if (end := count * CELL) < low + high:
            mirrored = self._bends(end - high, end - low, count)
            return Bends(mirrored.tails and mirrored.tails[::-1], mirrored.mean)
        pieces = self._pieces if (high - low) % self._pieces == 0 else 1
        step = (high - low) // pieces
        nodes = [self._tails(low + i * step, count) for i in range(pieces + 1)]
        factor = above(self.stiffness * fmpq(step, 4 * CELL))
        padding = 8 * (self.cells + 1) * TAIL_ERROR * ONE
        within = [_strays(a, b, factor, padding) for a, b in pairwise(nodes)]
        tails = zip(*(node.tails for node in nodes), strict=True)
        return Bends(
            list(map(_off_chord, tails, zip(*within, strict=True))),
            _off_chord([sum(node.tails) for node in nodes], list(map(sum, within))),
        )


def _off_chord(values: Sequence[int], within: Sequence[int]) -> int:
    """From a function's values at even steps, and how far it leaves the chord of each step."""
    first, rise, pieces = values[0], values[-1] - values[0], len(within)
    off = [abs(value - first - rise * i // pieces) for i, value in enumerate(values)]
    return max(map(add, map(max, off, off[1:]), within), default=0) + 5 * TAIL_ERROR


def _strays(a: _Tails, b: _Tails, factor: int, padding: int) -> list[int]:
    """A tail leaves its chord by at most its rise, or a quarter of length times spread of slopes.

    Its slope is s ((1 - T_k) after_k + T_k before_k), and each factor there is monotone.
    """
    found = []
    for t0, after0, before0, t1, after1, before1 in zip(*a, *b, strict=True):
        spread = (ONE - t0) * after1 + t1 * before0 - (ONE - t1) * after0 - t0 * before1
        found.append(min(t1 - t0, shifted_up(factor * (spread + padding), 2 * BITS)))
    return found
