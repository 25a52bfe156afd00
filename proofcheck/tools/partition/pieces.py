"""Affine pieces as exact numbers, and the same pieces as integers on the cube [-1, 1]^m."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import comb, lcm

import numpy as np
from numpy.typing import NDArray

from proofcheck.errors import InputError

MOST_BYTES = 64 * 2**20
MOST_PIECES = 20_000
MOST_DIMENSIONS = 1_000
MOST_NUMBERS = 1_000_000
MOST_DENOMINATOR_BITS = 20_000
MOST_PAIRS = 100_000

Point = tuple[Fraction, ...]
Box = tuple[Fraction, Fraction]
Integers = NDArray[np.object_]  # of Python's integers, which cannot overflow


def require_size(count: int, dimension: int, *, so_far: bool = False) -> None:
    """`so_far` says that the rest of the file was not counted."""
    if count == 0:
        raise InputError("there are no pieces. Give at least one row a_1, .., a_m, b.")
    if dimension < 1:
        raise InputError("a piece needs at least two numbers: its slopes a_1, .., a_m, and then b.")
    for size, limit, what in (
        (count, MOST_PIECES, "pieces"),
        (dimension, MOST_DIMENSIONS, "dimensions"),
        (count * (dimension + 1), MOST_NUMBERS, "numbers"),
    ):
        if size > limit:
            raise past_limit(size, limit, what, so_far=so_far)


def past_limit(size: int, limit: int, what: str, *, so_far: bool = False) -> InputError:
    amount = f"at least {size:,}" if so_far else f"{size:,}"
    return InputError(f"there are {amount} {what}, and the limit is {limit:,}.")


@dataclass(frozen=True)
class Pieces:
    rows: Sequence[Point]  # each is a_1, .., a_m, b
    notes: tuple[str, ...] = ()  # what was left out or decided in reading them

    @property
    def dimension(self) -> int:
        return len(self.rows[0]) - 1

    def groups(self) -> list[list[int]]:
        """The indices of each distinct piece."""
        found = defaultdict(list)
        for index, row in enumerate(self.rows):
            found[row].append(index)
        return list(found.values())


def equal_pairs(groups: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Every pair, or where those are too many, each copy with the first of its group."""
    if sum(comb(len(group), 2) for group in groups) <= MOST_PAIRS:
        return sorted(pair for group in groups for pair in combinations(group, 2))
    return sorted((first, copy) for first, *copies in groups for copy in copies)


class Scores:
    """The pieces and the gap in the cube's coordinates, times one positive number.

    The piece that is highest at the centre is subtracted from all, which changes no comparison.
    """

    def __init__(self, pieces: Pieces, box: Box, gap: Fraction) -> None:
        centre, radius = (box[0] + box[1]) / 2, (box[1] - box[0]) / 2
        scale = _common_denominator({each.denominator for row in pieces.rows for each in row})
        rows = np.array(
            [[x.numerator * (scale // x.denominator) for x in row] for row in pieces.rows], object
        )
        extra = lcm(centre.denominator, radius.denominator, (gap * scale).denominator)
        rows[:, -1] = rows[:, -1] * extra + rows[:, :-1].sum(axis=1) * int(centre * extra)
        rows[:, :-1] *= int(radius * extra)
        self.top = int(rows[:, -1].argmax())  # the piece that is subtracted
        self.rows: Integers = rows - rows[self.top]
        self.gap = int(gap * scale * extra)

    def contenders(self, margin: int) -> list[int]:
        """The top piece, and those that are not everywhere below it by the margin."""
        return sorted({self.top, *np.flatnonzero(highest(self.rows) > -margin).tolist()})


def highest(rows: Integers) -> Integers:
    """The maximum of each affine function over the cube."""
    return np.asarray(abs(rows[..., :-1]).sum(axis=-1) + rows[..., -1], object)


def in_box(point: Point, box: Box) -> Point:
    return tuple((box[0] + box[1] + each * (box[1] - box[0])) / 2 for each in point)


def _common_denominator(denominators: set[int]) -> int:
    common = 1
    for each in denominators:
        common = lcm(common, each)
        if common.bit_length() > MOST_DENOMINATOR_BITS:
            raise InputError(
                f"the pieces' common denominator has {common.bit_length():,} bits or more, and "
                f"the limit is {MOST_DENOMINATOR_BITS:,}. Write the fractions as decimals."
            )
    return common
