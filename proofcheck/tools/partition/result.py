"""What is known of a partition."""

from dataclasses import dataclass
from fractions import Fraction

from proofcheck.numbers import Bounds
from proofcheck.status import Status

from .pieces import Box, Point


@dataclass(frozen=True)
class Tie:
    """Two equal pieces, which are maximal at this point and on a set of positive measure."""

    pieces: tuple[int, int]
    point: Point


@dataclass(frozen=True)
class Partition:
    """Every field holds whatever the status. Indices start at 0."""

    status: Status  # certified, refuted or undecided
    box: Box
    valid: bool | None = None  # None if that is undecided
    pieces: int | None = None  # None only if the time ran out while they were being read
    dimension: int | None = None
    live: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()
    undecided: tuple[int, ...] = ()
    duplicates: tuple[tuple[int, int], ...] = ()
    tie: Tie | None = None
    gap: Fraction | None = None
    exceptional_measure: Bounds | None = None
    eps: Fraction | None = None
    sharpness: Fraction | None = None
    notes: tuple[str, ...] = ()
