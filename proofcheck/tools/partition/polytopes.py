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

from flint import fmpq, fmpz_mat

ROUGH_BITS = 28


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
