"""The polytope where one piece is above every other by a gap."""

import numpy as np
from numpy.typing import NDArray

from .pieces import Integers, Point
from .polytopes import ROUGH_BITS, Polytope

MOST_AXES = 14  # the cube has 2^m vertices, and the rough products must fit 64 bits


class TooLarge(Exception):
    """A polytope has more vertices than were allowed."""


class Leads:
    def __init__(self, rows: Integers, gap: int) -> None:
        if rows.shape[1] - 1 > MOST_AXES:
            raise TooLarge
        self._rows, self._gap = rows, gap

    def of(self, piece: int, near: Point, most_vertices: int | None = None) -> Polytope:
        """The point only orders the cuts: after the nearest walls, most others miss."""
        walls = self._rows[piece] - np.delete(self._rows, piece, axis=0)
        walls[:, -1] -= self._gap
        # Each wall has its own scale, so that one huge piece does not round the others to 0.
        scales = abs(walls).max(axis=1, keepdims=True, initial=1)
        rough = ((walls << ROUGH_BITS) // scales).astype(np.int64)
        heights = rough @ np.array([*near, 1], float)
        waiting = np.argsort(heights / (np.linalg.norm(rough[:, :-1], axis=1) + 1))
        polytope = Polytope(len(near))
        unsifted = 4 * polytope.dimension  # sifting before so many cuts would drop too few walls
        while len(waiting) and polytope.vertices:
            changed = polytope.cut(walls[waiting[0]].tolist())
            waiting, unsifted = waiting[1:], unsifted - 1
            if most_vertices is not None and len(polytope.vertices) > most_vertices:
                raise TooLarge
            if polytope.vertices and (unsifted == 0 or (changed and unsifted < 0)):
                waiting = waiting[_that_may_cut(polytope, rough[waiting])]
        return polytope


def _that_may_cut(polytope: Polytope, walls: NDArray[np.int64]) -> NDArray[np.intp]:
    """Entries of rough walls and vertices are at most 2^ROUGH_BITS, and off by less than 1."""
    vertices = np.array([each.rough for each in polytope.vertices], np.int64)
    parts = np.array_split(walls, 1 + len(walls) * len(vertices) // 2**22)  # to bound memory
    lowest = np.concatenate([(part @ vertices.T).min(axis=1) for part in parts])
    return np.flatnonzero(lowest < 2 * walls.shape[1] << ROUGH_BITS)
