"""How the true error of the grid network falls, beside the bound that is proved for it."""

from fractions import Fraction

from proofcheck.authoring import *

from .self_attention.bounds import L, lipschitz_bound, reach
from .self_attention.universal_lp import universal_lp

SLOPE = Fraction(16, 5)  # a Lipschitz constant of the sine; each run confirms it
REFINED = [(cells, cells**2) for cells in (4, 8, 16, 32, 64)]


def _proved_bound(cells: int, sharpness: Fraction) -> Expr:
    """No point of [-1, 1] is further than 1/cells from a centre."""
    return (L * reach).at(L=SLOPE, rho=Fraction(1, cells), G=cells, R=sharpness)


STUDIES = [
    Study(
        "error-against-cells",
        "The error against the number of cells $P$, with the sharpness $R$ its square.",
        lipschitz_bound,
        "sin(pi*x)",
        (-1, 1),
        REFINED,
        lipschitz=SLOPE,
        predicted=_proved_bound,
    ),
    Study(
        "error-against-sharpness",
        "The error against the sharpness $R$, on a fixed grid, which limits what sharpness gains.",
        lipschitz_bound,
        "sin(pi*x)",
        (-1, 1),
        [(16, 4**power) for power in range(1, 7)],
        lipschitz=SLOPE,
        predicted=_proved_bound,
    ),
    Study(
        "error-of-a-step",
        "A step is approximated in the mean, though not uniformly. The network takes the step's "
        "own values at the centres.",
        universal_lp,
        "sign(x)",
        (-1, 1),
        REFINED,
        order=2,
    ),
]
