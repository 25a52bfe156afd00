"""The sets on which softmax is far from an indicator are small."""

from proofcheck.authoring import *

from . import approximant, example, grid, lusin, measure, slabs

SECTION = Section(
    "exceptional",
    "Exceptional sets and Lusin's theorem",
    [
        slabs.slabs,
        slabs.slab_width,
        measure.measure,
        grid.grid,
        lusin.lusin,
        approximant.continuous_approximant,
        example.example,
    ],
    "Near a tie no piece leads by $delta$. Such points have small measure, and so do the points "
    "where a measurable function differs from a continuous one.",
)
