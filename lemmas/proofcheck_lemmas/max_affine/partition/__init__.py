"""Affine pieces cut space into cells."""

from proofcheck.authoring import *

from . import example, grid, voronoi
from .cells import convex, cover, disjoint, ties

SECTION = Section(
    "partition",
    "The max-affine partition",
    [cover, disjoint, convex, ties, voronoi.voronoi, grid.grid, example.example],
    "Each of $N$ affine pieces has a cell, on which it is the highest. Pieces built from the "
    "centres of a grid have its squares as their cells.",
)
