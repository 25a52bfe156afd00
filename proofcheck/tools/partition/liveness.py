"""Whether a piece is maximal on a set of positive measure.

Among distinct pieces that is so exactly when it is strictly above the others at some point of the
cube. Such a point shows it live. A mixture of the others that is nowhere below it shows it dead,
and by Farkas's lemma one of the two exists.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from enum import Enum
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

import numpy as np
from flint import fmpz, fmpz_mat

from proofcheck.limits import Deadline, OutOfTime

from . import proposals
from .pieces import Integers, Point, highest
from .proposals import Proposal, Proposer

if TYPE_CHECKING:
    from proofcheck.kernel.pool import Answer, SolverPool


class NotLive(Enum):
    DEAD = "dead"
    UNDECIDED = "undecided"


Finding = Point | NotLive
Weights = Mapping[int, Fraction]


def rivals_at(rows: Integers, piece: int, point: Point) -> list[int]:
    """The other pieces that are at least as high at the point, the highest first."""
    values = rows @ _cleared([*point, Fraction(1)])
    rivals = np.flatnonzero(values >= values[piece]).tolist()
    return sorted((each for each in rivals if each != piece), key=lambda each: -values[each])


def shows_live(rows: Integers, piece: int, point: Point) -> bool:
    return all(-1 <= each <= 1 for each in point) and not rivals_at(rows, piece, point)


def shows_dead(rows: Integers, piece: int, weights: Weights) -> bool:
    used = {rival: weight for rival, weight in weights.items() if weight > 0 and rival != piece}
    if not used:
        return False
    return bool(highest(_cleared(used.values()) @ (rows[piece] - rows[list(used)])) <= 0)


class Judge(ExitStack):
    """Decides the rows, which must be distinct. Use it in a `with` block, whose end kills z3."""

    def __init__(self, rows: Integers, deadline: Deadline) -> None:
        super().__init__()
        self._rows, self._deadline, self._proposer = rows, deadline, Proposer(rows)
        self._pool: SolverPool | None = None
        self.trouble = ""  # why a piece was last left undecided

    def decide(self, piece: int, *, ask_solver: bool = False) -> Finding:
        """By a certificate, or else by z3. `ask_solver` tries z3 first."""
        proposal = self._proposer.propose(piece, self._deadline.seconds_left())
        methods = [self._by_floats, self._by_pivots]
        methods.insert(0 if ask_solver else len(methods), self._by_solver)
        for method in methods:
            if (finding := method(piece, proposal)) is not NotLive.UNDECIDED:
                break
        return finding

    def _by_floats(self, piece: int, proposal: Proposal) -> Finding:
        weights = {int(j): Fraction(proposal.weights[j]) for j in np.flatnonzero(proposal.weights)}
        if shows_dead(self._rows, piece, weights):
            return NotLive.DEAD
        point = tuple(map(Fraction, proposal.point.tolist()))
        if shows_live(self._rows, piece, point):
            return point
        exact = _cancelling(self._rows, piece, list(weights), np.abs(proposal.point) < 1)
        return NotLive.DEAD if shows_dead(self._rows, piece, exact) else NotLive.UNDECIDED

    def _by_pivots(self, piece: int, _: Proposal) -> Finding:
        rows = self._rows
        if rows.shape[1] - 1 > proposals.MOST_AXES:
            return NotLive.UNDECIDED
        found = proposals.point_or_mixture(rows, piece)
        if isinstance(found, dict):
            return NotLive.DEAD if shows_dead(rows, piece, found) else NotLive.UNDECIDED
        return found if shows_live(rows, piece, found) else NotLive.UNDECIDED

    def _by_solver(self, piece: int, proposal: Proposal) -> Finding:
        """z3 sees a few rivals at first, and then those that beat the piece at its last answer."""
        rows, width = self._rows, self._rows.shape[1]
        rivals = set(np.flatnonzero(proposal.weights).tolist()) - {piece}
        while True:
            answer = self._ask(_script(rows[piece] - rows[sorted(rivals)]))
            if answer.verdict == "unsat":
                return NotLive.DEAD
            if answer.verdict != "sat":
                self.trouble = f"z3 gave no verdict: {answer.detail}"
                return NotLive.UNDECIDED
            point = tuple(Fraction(answer.model.get(f"u{axis}", 0)) for axis in range(width - 1))
            if shows_live(rows, piece, point):
                return point
            if not (unseen := [j for j in rivals_at(rows, piece, point) if j not in rivals]):
                self.trouble = "z3's point could not be confirmed"
                return NotLive.UNDECIDED
            rivals.update(unseen[: 2 * width])

    def _ask(self, script: str) -> "Answer":
        from proofcheck.kernel.pool import SolverPool

        self._pool = self._pool or self.enter_context(SolverPool())
        try:
            return self._pool.submit(script).result(self._deadline.seconds_left())
        except TimeoutError:
            raise OutOfTime from None


def _cancelling(rows: Integers, piece: int, rivals: list[int], axes: np.ndarray) -> Weights:
    """A guess at weights that cancel the slopes on these axes exactly.

    Rounded weights fail where the piece just touches the maximum, as all do at 0 if `b = 0`.
    """
    slopes = (rows[piece] - rows[rivals])[:, np.flatnonzero(axes)].T
    kernel, _ = fmpz_mat(len(slopes), len(rivals), slopes.ravel().tolist()).nullspace()
    return {rival: Fraction(abs(int(kernel[k, 0]))) for k, rival in enumerate(rivals)}


def _cleared(numbers: Iterable[Fraction]) -> Integers:
    """The numbers times their common denominator."""
    numbers = list(numbers)
    common = lcm(*[each.denominator for each in numbers])
    return np.array([each.numerator * (common // each.denominator) for each in numbers], object)


def _script(leads: Integers) -> str:
    """Is every lead positive at some point of the cube?"""
    names = [f"u{axis}" for axis in range(leads.shape[1] - 1)]
    cube = [f"(declare-const {u} Real) (assert (<= (- 1.0) {u} 1.0))" for u in names]
    return "\n".join([*cube, *[f"(assert (> {_affine(lead, names)} 0.0))" for lead in leads]])


def _affine(row: Iterable[int], names: Sequence[str]) -> str:
    # Unlike Python, FLINT prints an integer of any length.
    *slopes, offset = [f"(- {fmpz(-each)}.0)" if each < 0 else f"{fmpz(each)}.0" for each in row]
    products = [f"(* {slope} {name})" for slope, name in zip(slopes, names, strict=True)]
    return f"(+ {' '.join(products)} {offset})"
