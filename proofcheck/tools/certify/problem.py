"""What is to be certified, and what was found. Every number here is exact."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..reading.tree import Call, Name, Number

Status = Literal["certified", "undecided"]

NEGLIGIBLE = Fraction(1, 10**9)


@dataclass(frozen=True)
class Problem:
    """A target with one expression for each entry, on the box `[low, high]` for every variable."""

    variables: tuple[str, ...]
    entries: tuple[Number | Name | Call, ...]
    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class Bounds:
    """`lower <= the true value <= upper`; `upper` is None if no finite bound was shown."""

    lower: Fraction
    upper: Fraction | None


def is_tight(bounds: Bounds, tolerance: Fraction) -> bool:
    enough = max(NEGLIGIBLE, (1 + tolerance) * bounds.lower)
    return bounds.upper is not None and bounds.upper <= enough


@dataclass(frozen=True)
class Certificate:
    """The error of the network `A(z) = sum_j alpha_j(z) f(v_j)` on the grid of cell centres.

    Every bound holds whatever the status.
    """

    status: Status  # of the sup error
    cells: int  # on each axis
    sharpness: Fraction
    error: Bounds  # of the sup of |A - f|, over the box and the entries
    worst_point: tuple[Fraction, ...]  # in the order of the variables
    worst_entry: int  # its error at the worst point is at least `error.lower`
    scale: Fraction | None  # above every |f| at the centres; None if they were not all evaluated
    lipschitz: Fraction | None = None  # of every entry, for the Euclidean distance
    a_priori: Fraction | None = None  # at least L sqrt(rho^2 + 2 log(G) / R)
    lp_error: Bounds | None = None  # not normalised, and the largest over the entries
    reason: str | None = None  # why it is undecided
    lp_status: Status | None = None  # whether `lp_error` is within the tolerance


@dataclass(frozen=True)
class Progress:
    stage: Literal["domain", "centres", "sup error", "L_p error"]
    cells: int
    bounds: Bounds | None = None  # so far


Listener = Callable[[Progress], None]
