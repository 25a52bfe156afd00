"""Bounds of the residual A - f of one entry, at points and on boxes. All are in fixed point."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from flint import fmpq

from proofcheck.errors import InputError
from proofcheck.limits import Deadline

from ..intervals.arithmetic import ZERO, Interval, Unknown, fraction, rational
from .axis import CELL, CELL_BITS, Axis
from .entry import Entry
from .fixed import ONE, UNBOUNDED, above, below, ends, shifted_up
from .network import Network, Point, Sides

MAX_VALUE = 10**300 * ONE
CACHED_CORNERS = 200_000
CACHED_COORDINATES = 5000


class Unevaluated(Exception):
    """The target has no enclosure at a point. Its text is the reason for `undecided`."""


class Corner(NamedTuple):
    output: int  # within the network's `error`
    low: int  # of the residual
    high: int


class Profile(NamedTuple):
    """Of the target, on a box and so on each part of it."""

    low: int
    high: int
    slopes: tuple[tuple[int, int] | None, ...]  # lengths are in cells
    curvatures: tuple[int | None, ...]  # their sizes


class Piece(NamedTuple):
    """On the box, `low <= A - f <= high`, and A - f is within `bend` of its interpolant."""

    box: Sides
    corners: list[Corner]
    low: int
    high: int
    bend: int
    profile: Profile | None
    output_bends: list[int]
    target_bends: list[int]
    is_interpolated: bool  # whether the interpolant gave the bound of |A - f|


class Residual:
    def __init__(self, entry: Entry, axis: Axis, deadline: Deadline) -> None:
        self.entry, self.axis, self._deadline = entry, axis, deadline
        target, self.dimension = entry.target, len(entry.names)
        self._origin = rational(target.low)
        self._cell = rational((target.high - target.low) / axis.cells)
        self._coordinate = lru_cache(CACHED_COORDINATES)(self._compute_coordinate)
        self.corner = lru_cache(CACHED_CORNERS)(self._compute_corner)
        self.whole: Sides = ((0, axis.cells * CELL),) * self.dimension
        self.network = self._sampled()

    def coordinates(self, point: Point) -> list[Fraction]:
        return [fraction(self._coordinate(each).low) for each in point]

    def place(self, box: Sides) -> str:
        return self.entry.place(list(map(self.coordinates, box)))

    def piece(self, box: Sides, inherited: Profile | None = None, enough: int = 0) -> Piece:
        """A bound of |A - f| below `enough` need not be improved."""
        self._deadline.check()
        corners = list(map(self.corner, product(*box)))
        outputs, lows, highs = zip(*corners, strict=True)
        output_bends = self.network.bends(box)
        output_bend = sum(output_bends) + self.network.error
        profile, target_bends = inherited, _target_bends(box, inherited)
        # A new enclosure of the target is dear, and is made only where it may settle the box.
        size, target_bend = max(max(highs), -min(lows)), sum(target_bends)
        if target_bend > output_bend and size + output_bend + target_bend > enough:
            profile = self.profile(box) or inherited
            target_bends = _target_bends(box, profile)
        if profile is None:
            unbounded = -UNBOUNDED, UNBOUNDED, UNBOUNDED
            return Piece(box, corners, *unbounded, None, output_bends, target_bends, False)
        bend = output_bend + sum(target_bends)
        low, high = min(lows) - bend, max(highs) + bend
        margin = output_bend + self.network.error
        apart_low = max(min(outputs) - margin, self.network.lowest) - profile.high
        apart_high = min(max(outputs) + margin, self.network.highest) - profile.low
        is_interpolated = high <= apart_high if high >= -low else low >= apart_low
        low, high = max(low, apart_low), min(high, apart_high)
        return Piece(
            box, corners, low, high, bend, profile, output_bends, target_bends, is_interpolated
        )

    def profile(self, box: Sides) -> Profile | None:
        sides = [Interval(self._coordinate(a).low, self._coordinate(b).low) for a, b in box]
        try:
            value, slopes, curvatures = self.entry.program.enclose(sides, curvatures=True)
        except Unknown:
            return None
        if (values := ends(value)) is None:
            return None
        cell, axes = Interval.at(self._cell), range(self.dimension)
        firsts = [slopes.get(axis, ZERO) for axis in axes]
        seconds = [curvatures.get(axis, ZERO) for axis in axes]
        return Profile(
            *values,
            tuple(ends(each * cell) if each else None for each in firsts),
            tuple(above(abs(each).high * self._cell**2) if each else None for each in seconds),
        )

    def _compute_coordinate(self, position: int) -> Interval:
        return Interval.at(self._origin + self._cell * fmpq(position, CELL))

    def _target(self, point: Point) -> tuple[int, int]:
        self._deadline.check()
        try:
            value = self.entry.program.value(list(map(self._coordinate, point)))
            low, high = below(value.low), above(value.high)
        except Unknown:
            low, high = -UNBOUNDED, UNBOUNDED
        is_too_large = low > MAX_VALUE or high < -MAX_VALUE
        if not is_too_large and low > -UNBOUNDED and high < UNBOUNDED:
            return low, high
        place = self.place(tuple((each, each) for each in point))
        if is_too_large:
            raise InputError(
                f"{self.entry.title} is larger in size than the limit of 1e300 {place}. "
                "Scale it down, or choose a smaller box."
            )
        raise Unevaluated(f"The target could not be evaluated {place}.")

    def _sampled(self) -> Network:
        centres = range(CELL // 2, self.axis.cells * CELL, CELL)
        values, error = np.empty(len(centres) ** self.dimension, dtype=object), 0
        for index, point in enumerate(product(centres, repeat=self.dimension)):
            low, high = self._target(point)
            values[index], error = (low + high) >> 1, max(error, high - low)
        return Network(self.axis, values.reshape((len(centres),) * self.dimension), error // 2 + 1)

    def _compute_corner(self, point: Point) -> Corner:
        low, high = self._target(point)
        output, error = self.network.value(point), self.network.error
        return Corner(output, output - error - high, output + error - low)


def _target_bends(box: Sides, profile: Profile | None) -> list[int]:
    """How far the target leaves its chords along each axis."""
    if profile is None:
        return [UNBOUNDED] * len(box)
    bends = []
    for (low, high), slope, curvature in zip(box, profile.slopes, profile.curvatures, strict=True):
        bend, length = profile.high - profile.low, high - low
        if slope:
            bend = min(bend, shifted_up(length * (slope[1] - slope[0]), CELL_BITS + 2))
        if curvature is not None and curvature < UNBOUNDED:
            bend = min(bend, shifted_up(length * length * curvature, 2 * CELL_BITS + 3))
        bends.append(bend)
    return bends


def axis_to_cut(piece: Piece, excess: int) -> int | None:
    """The axis that seems to cause most of the bound's excess. No bound depends on the choice."""
    box, profile = piece.box, piece.profile
    lengths = [high - low for low, high in box]
    axes = [i for i, length in enumerate(lengths) if length > 1]
    if profile is None or not axes:
        return max(axes, key=lengths.__getitem__, default=None)
    if piece.is_interpolated:
        blame = list(map(sum, zip(piece.output_bends, piece.target_bends, strict=True)))
    else:
        blame = [_variation(piece, profile, i) for i in range(len(box))]
    chosen = max(range(len(box)), key=lambda i: (blame[i], lengths[i]))
    rough = [i for i, slope in enumerate(profile.slopes) if slope is None]
    if rough and 2 * len(box) * blame[chosen] < excess:
        chosen = max(rough, key=lengths.__getitem__)
    return chosen if chosen in axes else None


def _variation(piece: Piece, profile: Profile, axis: int) -> int:
    """Of the output along an axis, and of the target unless it may jump."""
    (low, high), slope = piece.box[axis], profile.slopes[axis] or (0, 0)
    own = min(profile.high - profile.low, (high - low) * max(-slope[0], slope[1]) >> CELL_BITS)
    return rise([each.output for each in piece.corners], axis) + piece.output_bends[axis] + own


def rise(at_corners: list[int], axis: int) -> int:
    """The largest change along an edge of this axis."""
    stride = len(at_corners) >> (axis + 1)
    return max(value - at_corners[i ^ stride] for i, value in enumerate(at_corners))


def halves(box: Sides, axis: int) -> list[Sides]:
    """A side of several cells is cut at a wall, so that all cells share their weights."""
    low, high = box[axis]
    cut = low + ((high - low) // (2 * CELL) * CELL or (high - low) // 2)
    return [(*box[:axis], side, *box[axis + 1 :]) for side in ((low, cut), (cut, high))]
