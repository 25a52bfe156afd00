"""The network of one entry: its value at a point, and how far it bends inside a box."""

from functools import lru_cache
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .axis import TAIL_ERROR, Axis
from .fixed import BITS, ONE, shifted_up

Point = tuple[int, ...]
Sides = tuple[tuple[int, int], ...]

CACHED_VALUES = 2_000_000


class Network:
    def __init__(self, axis: Axis, values: NDArray[Any], error: int) -> None:
        """`values` holds Python's integers, each within `error` of the target at its centre."""
        self.axis, self._values, dimension = axis, values, values.ndim
        self.lowest, self.highest = int(values.min()) - error, int(values.max()) + error
        # The steps between neighbours fit machine integers, each within 1 << shift of the truth.
        self._shift = max(0, (self.highest - self.lowest).bit_length() - 60)
        coarse = ((values - self.lowest) >> self._shift).astype(np.int64)
        self._steps: list[NDArray[np.int64]] = [np.diff(coarse, axis=i) for i in range(dimension)]
        largest = [int(np.abs(steps).max(initial=0)) + 1 for steps in self._steps]
        self._slack = [1 + shifted_up(2 * (dimension - 1) * axis.leak * each) for each in largest]
        far = shifted_up(3 * TAIL_ERROR * sum(largest) << self._shift)
        self.error = error + dimension + far
        self._rows = [
            lru_cache(max(4, CACHED_VALUES // axis.cells ** (dimension - fixed)))(self._contract)
            for fixed in range(dimension)
        ]
        self._near_steps = lru_cache(20_000)(self._compute_near_steps)

    def value(self, point: Point) -> int:
        """Within `error` of the network's output."""
        row = self._rows[len(point) - 1](point[:-1])
        start, weights = self.axis.weights(point[-1])
        total: int = sum(map(mul, weights, row[start : start + len(weights)].tolist()))
        return total >> BITS

    def bends(self, box: Sides) -> list[int]:
        """The output is within their sum, and `error`, of the interpolant of its corners."""
        axis, found = self.axis, []
        near = tuple(axis.around(low, high, axis.near) for low, high in box)
        for i, (low, high) in enumerate(box):
            ranges = (*near[:i], axis.around(low, high, axis.reach), *near[i + 1 :])
            sizes, deviations, typical = self._near_steps(i, ranges)
            tails, mean = axis.bends(low, high)
            if tails is None:
                total, rest = ONE * sum(sizes), ONE * sum(deviations)
            else:
                total, rest = sum(map(mul, tails, sizes)), sum(map(mul, tails, deviations))
            if mean is not None:
                total = min(total, (mean + 2 * TAIL_ERROR) * typical + rest)
            found.append(shifted_up(total << self._shift))
        return found

    def _contract(self, prefix: Point) -> NDArray[Any]:
        """The values, averaged along the leading axes."""
        if not prefix:
            return self._values
        block = self._rows[len(prefix) - 1](prefix[:-1])
        start, weights = self.axis.weights(prefix[-1])
        rows = block[start : start + len(weights)].reshape(len(weights), -1)
        averaged: NDArray[Any] = (np.array(weights, dtype=object) @ rows) >> BITS
        return averaged.reshape(block.shape[1:])

    def _compute_near_steps(self, i: int, ranges: Sides) -> tuple[list[int], list[int], int]:
        """Bounds of the steps along one axis, whatever the weights on the others.

        They are of their sizes, of their deviations from one typical step, and of its size.
        """
        slices = (slice(start, stop - (j == i)) for j, (start, stop) in enumerate(ranges))
        block, others = self._steps[i][tuple(slices)], (*range(i), *range(i + 1, len(ranges)))
        if not block.size:
            return [], [], 0
        lows, highs = block.min(others) - self._slack[i], block.max(others) + self._slack[i]
        middle = slice((len(lows) - 1) // 2, len(lows) // 2 + 1)
        typical = (int(lows[middle].min()) + int(highs[middle].max())) // 2
        deviations = np.maximum(highs - typical, typical - lows)
        return np.maximum(highs, -lows).tolist(), deviations.tolist(), abs(typical)
