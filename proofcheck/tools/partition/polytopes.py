"""The cube cut by half-spaces, and its volume, in exact arithmetic.

Each wall is thought of as moved inwards by an infinitesimal that dwarfs those of the walls before
it. So a vertex on a new wall counts as outside, every vertex lies on exactly `m` walls, and no
case is degenerate. The points kept are the limits, and volume is continuous in the walls' offsets.
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import factorial, gcd, prod
from operator import mul
from random import Random
from typing import NamedTuple

import numpy as np
from flint import fmpq, fmpz_mat
from numpy.typing import NDArray

from .pieces import Integers, Point

ROUGH_BITS = 28
MOST_AXES = 14  # the cube has 2^m vertices, and the rough products must fit 64 bits


class TooLarge(Exception):
    """A polytope has more vertices than were allowed."""


class Vertex(NamedTuple):
    walls: tuple[int, ...]  # in increasing order
    point: Sequence[int]  # the coordinates' numerators, then their positive denominator
    rough: Sequence[int]  # the coordinates and 1, times 2^ROUGH_BITS, rounded down


class Polytope:
    def __init__(self, dimension: int) -> None:
        self.dimension = dimension
        axes = range(dimension)
        self._normals = [[sign * (i == axis) for i in axes] for axis in axes for sign in (1, -1)]
        self.vertices = [
            _vertex(tuple(2 * axis + (corner[axis] > 0) for axis in axes), [*corner, 1])
            for corner in product((-1, 1), repeat=dimension)
        ]

    def cut(self, wall: Sequence[int]) -> bool:
        """Keep the part where this affine function is at least 0. Say whether any was lost."""
        heights = [(sum(map(mul, wall, each.point)), each) for each in self.vertices]
        if all(height >= 0 for height, _ in heights):
            return False
        inside = [(height, vertex) for height, vertex in heights if height > 0]
        outer_ends = {
            edge: (height, vertex)
            for height, vertex in heights
            if height <= 0
            for edge in combinations(vertex.walls, self.dimension - 1)
        }
        self.vertices = [vertex for _, vertex in inside]
        for above, inner in inside:
            for edge in combinations(inner.walls, self.dimension - 1):
                if edge in outer_ends:
                    below, outer = outer_ends[edge]
                    ends = zip(outer.point, inner.point, strict=True)
                    crossing = [above * x - below * y for x, y in ends]
                    self.vertices.append(_vertex((*edge, len(self._normals)), crossing))
        self._normals.append(list(wall[:-1]))
        return True

    def volume_terms(self) -> list[fmpq]:
        """A term for each vertex; their sum is the volume, by Lawrence's formula."""
        random = Random(0)
        while True:
            direction = [random.getrandbits(40) for _ in range(self.dimension)]
            try:
                return [self._term(vertex, direction) for vertex in self.vertices]
            except ZeroDivisionError:
                continue  # the direction is at right angles to an edge

    def _term(self, vertex: Vertex, direction: Sequence[int]) -> fmpq:
        m = self.dimension
        normals = fmpz_mat([self._normals[wall] for wall in vertex.walls]).transpose()
        multipliers = normals.solve(fmpz_mat(m, 1, direction)).entries()
        depth = fmpq(-sum(map(mul, direction, vertex.point)), vertex.point[-1])
        term: fmpq = depth**m / prod(multipliers, start=factorial(m) * abs(normals.det()))
        return term


def _vertex(walls: tuple[int, ...], point: Sequence[int]) -> Vertex:
    common = gcd(*point)
    point = [each // common for each in point]
    return Vertex(walls, point, [(each << ROUGH_BITS) // point[-1] for each in point])


def leading(
    rows: Integers, gap: int, piece: int, near: Point, most_vertices: int | None = None
) -> Polytope:
    """Where the piece is above every other by the gap.

    The point only orders the cuts: after the nearest walls, most others miss.
    """
    if len(near) > MOST_AXES:
        raise TooLarge
    walls = rows[piece] - np.delete(rows, piece, axis=0)
    walls[:, -1] -= gap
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
