"""The grid network in float64, by its closed form: for plots and comparisons, and no bound."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np
from flint import ctx
from numpy.typing import NDArray

from proofcheck.errors import InputError

from ..intervals.arithmetic import Interval, Unknown, rational
from ..intervals.program import Program
from ..reading.tree import Node, variables
from .target import Target

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

BITS = 256
UNDERFLOW = 750  # exp(-750) is 0 in float64
TERMS_AT_ONCE = 2**20


def as_float(value: Fraction, name: str) -> float:
    if value and not Fraction(1, 10**300) < abs(value) < 10**300:
        raise InputError(f"{name} is outside the range of float64; rescale the target or the box")
    return float(value)


def sampled(entry: Node, names: Sequence[str], axis: Iterable[Fraction]) -> Floats:
    """The values on a grid, rounded only at the end: a jump is on the side where it truly is."""
    places = [Interval.at(rational(each)) for each in axis]
    values = np.full(len(places) ** len(names), np.nan)
    with ctx.workprec(BITS):
        program = Program(entry, names)
        for position, point in enumerate(product(places, repeat=len(names))):
            with suppress(Unknown, OverflowError):
                value = program.value(point)
                low, high = float(value.low), float(value.high)
                if math.isclose(low, high, rel_tol=1e-15, abs_tol=1e-30):
                    values[position] = low / 2 + high / 2
    return values.reshape((len(places),) * len(names))


@dataclass(frozen=True)
class ClosedForm:
    target: Target
    cells: int
    sharpness: Fraction

    @property
    def box(self) -> tuple[float, float]:
        return as_float(self.target.low, "the box"), as_float(self.target.high, "the box")

    @property
    def width(self) -> Fraction:
        return (self.target.high - self.target.low) / self.cells

    @property
    def midpoints(self) -> list[Fraction]:
        first, width = self.target.low + self.width / 2, self.width
        return [first + index * width for index in range(self.cells)]

    @cached_property
    def values(self) -> list[tuple[list[int], Floats]]:
        """For each entry: the axes that it depends on, and its values at the centres along them."""
        names, found = self.target.variables, []
        for entry in self.target.entries:
            axes = sorted(map(names.index, variables(entry)))
            values = sampled(entry, [names[axis] for axis in axes], self.midpoints)
            if not np.isfinite(values).all():
                raise InputError("at a centre, the target's value could not be found in float64")
            found.append((axes, values))
        return found

    def __call__(self, points: Floats) -> Floats:
        """A row for each point, and a column for each entry."""
        steepness = as_float(self.sharpness * self.width**2 / 2, "the sharpness")
        window = min(self.cells, 2 * math.ceil(math.sqrt(UNDERFLOW / steepness)) + 3)
        places = (points - self.box[0]) / as_float(self.width, "a cell's width") - 0.5
        output = np.empty((len(points), len(self.values)))
        for entry, (axes, values) in enumerate(self.values):
            step = max(1, TERMS_AT_ONCE // window ** len(axes))
            for rows in (slice(start, start + step) for start in range(0, len(points), step)):
                centres, weights = self._near(places[rows, axes], window, steepness)
                output[rows, entry] = (weights * values.ravel()[centres]).sum(axis=1)
        return output

    def _near(self, places: Floats, window: int, steepness: float) -> tuple[Indices, Floats]:
        """The centres whose weights do not underflow, and the weights. Places count cells."""
        count = len(places)
        centres, weights = np.zeros((count, 1), np.intp), np.ones((count, 1))
        for place in places.T[:, :, None]:
            first = np.clip(np.rint(place) - window // 2, 0, self.cells - window).astype(np.intp)
            near = first + np.arange(window)
            squares = (place - near) ** 2
            share = np.exp(steepness * (squares.min(axis=1, keepdims=True) - squares))
            share /= share.sum(axis=1, keepdims=True)
            centres = (centres[:, :, None] * self.cells + near[:, None]).reshape(count, -1)
            weights = (weights[:, :, None] * share[:, None]).reshape(count, -1)
        return centres, weights
