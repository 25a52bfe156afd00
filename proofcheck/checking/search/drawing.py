"""Seeded sizes and structured points."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from math import inf, prod

import numpy as np
from numpy.random import Generator

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.terms import INT, Lambda, Number, Var, subterms

from ..numeric.arithmetic import Unknown
from ..numeric.sampling import ROUND_VALUES
from .batches import Batch
from .plans import NUDGE, Plan
from .solving import SLACK
from .spaces import Points, Space

SIZES = [1, 2, 0, 3, 4, 6, 8, 16, 32, 64, 128, 1024, 10**4, 10**6]

_SCALES = [
    *map(float, ROUND_VALUES),
    1,
    1,
    -1,
    0.9,
    0.99,
    1.1,
    0.01,
    -0.1,
    5,
    30,
    100,
    -100,
    1e-3,
    1e3,
]


def sizes(plan: Plan) -> list[int]:
    """The usual ones, and those that the claim's own integers suggest."""
    if not any(each.sort == INT for each in plan.unknowns):
        return [1]
    numbers = [e for each in plan.hypotheses for e in subterms(each) if isinstance(e, Number)]
    named = [
        int(e.value) + more
        for e in numbers
        if e.sort == INT and 4 < e.value < 10**9
        for more in (0, 1)
    ]
    return [*SIZES[:5], *sorted({*SIZES[5:], *named})]


def integers(plan: Plan, size: int, random: Generator) -> Iterator[dict[Var, int]]:
    """Values of which the largest is `size`, that meet the hypotheses on integers alone."""
    symbols = [each for each in plan.unknowns if each.sort == INT]
    choices = [size, size, size, max(size - 1, 0), size // 2, 0, 1, 1, 2, -1 if size else -2]
    drawn = random.choice(choices, (len(symbols), 256))
    drawn[:, 0], drawn[:, 1:16] = size, np.maximum(drawn[:, 1:16], 1)
    batch, fits = (
        Batch({e.name: row for e, row in zip(symbols, drawn, strict=True)}),
        drawn.max(0, initial=0) == size,
    )
    for each in plan.hypotheses:
        is_plain = not any(isinstance(part, Lambda | Defined) for part in subterms(each))
        if is_plain and each.free <= {*symbols}:
            with suppress(Unknown), np.errstate(all="ignore"):
                fits &= batch.margin(each) > 0
    for values in dict.fromkeys(map(tuple, drawn.T[fits].tolist())) if symbols else [()]:
        yield dict(zip(symbols, values, strict=True))


def drawn(space: Space, count: int, random: Generator) -> Points:
    points, alike = np.empty((space.size, count)), dict[tuple[int, ...], Points]()
    for symbol, rows in space.rows.items():
        shape = space.shapes[symbol]
        entries = _entries(shape, count, random)
        if shape in alike:  # equal, opposite or nearly equal to another of its shape
            near = alike[shape] * random.choice([1, 1, 1, -1], count) + entries * random.choice(
                [0, 0.01, 0.1], count
            )
            entries = np.where(random.random(count) < 0.2, near, entries)
        if symbol.name.startswith(SLACK):
            entries *= random.choice([0, 0, 0.1, 1], count)
        if symbol in space.plan.sequences:
            entries.reshape(shape[0], -1, count)[-1] *= random.random(count) < 0.5
        points[rows] = alike[shape] = _inside(entries, *space.plan.ranges[symbol], random)
    return points


def _entries(shape: tuple[int, ...], count: int, random: Generator) -> Points:
    size, patterns = prod(shape), _patterns(shape)
    kind, scale = random.random(count), random.choice(_SCALES, count)
    structured = patterns[:, random.integers(patterns.shape[1], size=count)] * scale
    structured += (kind < 0.1) * random.choice(_SCALES, count)
    small = random.choice([0, 0, 1, 1, -1, 2], (size, count)) * np.where(kind < 0.7, 1, scale)
    spread = np.round(random.standard_normal((size, count)), 2) * 2.0 ** random.integers(
        -3, 4, count
    )
    entries: Points = np.where(kind < 0.55, structured, np.where(kind < 0.8, small, spread))
    return entries


@lru_cache(maxsize=64)
def _patterns(shape: tuple[int, ...]) -> Points:
    """Constant, unit, alternating, growing and decaying along each axis; and diagonals."""
    axes, flat = [each.ravel() for each in np.indices(shape)], np.arange(prod(shape))
    found = (
        [flat >= 0, flat >= 0, flat == 0, flat == flat[-1], flat == 1]
        if len(flat) > 1
        else [flat == 0]
    )
    for index, size in zip(axes, shape, strict=True):
        if size > 1:
            found += [
                index == 0,
                index > 0,
                (-1.0) ** index,
                index % 2,
                np.sign(2 * index + 0.5 - size),
            ]
            found += [
                index + 1,
                1 / (index + 1),
                (index + 1) ** -0.5,
                0.5**index,
                2.0 ** (index - size + 1),
            ]
    if len(shape) == 2 and min(shape) > 1:
        row, column = axes
        found += [row == column] * 3 + [
            (row + 1) % shape[0] == column,
            row + 1 == column,
            row <= column,
        ]
        found += [
            (row == column) * (-1.0) ** row,
            (row == column) * (row + 1),
            np.sign(row - column),
        ]
    return np.array(found, float).T


def _inside(entries: Points, low: float, high: float, random: Generator) -> Points:
    """An entry outside its range is reflected, or put on the edge."""
    size, edge = np.abs(entries), np.clip(entries, low, high)
    size[(size == 0) & (0 < abs(low) <= NUDGE or 0 < abs(high) <= NUDGE)] = 1
    if high - low < inf:
        moved = low + (high - low) * size / (1 + size)
    else:
        moved = (
            (low * (abs(low) > NUDGE) + size)
            if high == inf
            else (high * (abs(high) > NUDGE) - size)
        )
    is_kept = (edge == entries) | (random.random(entries.shape[1]) < 0.15)
    return np.where(is_kept, edge, np.clip(moved, low, high))
