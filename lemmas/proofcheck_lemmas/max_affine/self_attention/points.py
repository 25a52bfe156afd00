"""Concrete networks, small enough to multiply out."""

from random import Random

from proofcheck.authoring import *

from ..notation import c, r, z

# The identity on the line, with centres at 0 and 1.
TWO_CENTRES: Point = dict(
    d=1, n=1, m=1, d_out=1, G=2, r=0, c=0, R=1, S=2, v=[[0], [1]], f=Lambda([z, r, c], z(0))
)


def small_network(random: Random) -> Point:
    """Sizes and a scale; a random target's values lie within that scale."""
    d, n, d_out, G = random.choice([(1, 1, 1, 2), (1, 2, 1, 2), (2, 1, 1, 3), (1, 1, 2, 2)])
    return dict(d=d, n=n, m=d * n, d_out=d_out, G=G, S=11)
