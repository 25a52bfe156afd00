"""From pieces to a verdict, within a deadline."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import arb, ctx

from proofcheck.errors import InputError
from proofcheck.limits import Deadline, OutOfTime, Progress, silent
from proofcheck.numbers import Bounds, exact_number, rounded
from proofcheck.status import Status

from ..intervals.arithmetic import fraction, rational
from .liveness import Judge, NotLive
from .measure import Exceptional
from .pieces import Box, Pieces, Point, Scores, equal_pairs, in_box

DIGITS = 12  # of the sharpness
LOOSE = "The cells have too many vertices to list, so the exceptional measure is only bounded."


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


class Analysis:
    """Holds what is established so far, which is the answer if the time runs out."""

    def __init__(
        self, box: Box, gap: object, eps: object, deadline: Deadline, progress: Progress = silent
    ) -> None:
        self.box, self.deadline, self._progress = box, deadline, progress
        self._gap = None if gap is None else exact_number(gap, "the gap")
        self._eps = None if eps is None else exact_number(eps, "eps")
        if self._gap is not None and self._gap <= 0:
            raise InputError("the gap must be above 0, as in --gap 0.1.")
        if self._eps is not None and not 0 < self._eps < 1:
            raise InputError("eps must be above 0 and below 1, as in --eps 0.01.")
        if self._eps and not self._gap:
            raise InputError("eps needs a gap, since no sharpness helps at a tie. Add --gap DELTA.")
        self.pieces: Pieces | None = None
        self._inside: dict[int, Point] = {}  # a point of the cube for each live piece
        self._groups: list[list[int]] = []
        self._dead: set[int] = set()
        self._exceptional: Exceptional | None = None
        self._notes: list[str] = []

    def run(self, read: Callable[[], Pieces]) -> Partition:
        try:
            self._establish(read)
        except OutOfTime:
            self._notes.append("The time ran out.")
            return self._result(finished=False)
        return self._result(finished=True)

    def _establish(self, read: Callable[[], Pieces]) -> None:
        pieces = self.deadline.run(read)
        scores = self.deadline.run(lambda: Scores(pieces, self.box, self._gap or Fraction(0)))
        self.pieces, self._groups = pieces, self.deadline.run(pieces.groups)
        self._exceptional = Exceptional(scores, self.box) if self._gap else None
        self._classify(scores)
        if exceptional := self._exceptional:
            centre = (Fraction(0),) * pieces.dimension
            maybe_live = set(range(len(pieces.rows))) - self._dead
            starts = {piece: self._inside.get(piece, centre) for piece in maybe_live}
            copied = {piece for group in self._groups if len(group) > 1 for piece in group}
            self.deadline.run(lambda: exceptional.narrow(starts, copied, self._steps))
            self._notes += [LOOSE] * exceptional.by_slabs

    def _classify(self, scores: Scores) -> None:
        """A piece that is nowhere above the top one is dead, and takes no cell from another."""
        contenders = set(scores.contenders(0))
        self._dead.update(*filter(contenders.isdisjoint, self._groups))
        groups = [group for group in self._groups if not contenders.isdisjoint(group)]
        groups.sort(key=len, reverse=True)  # the copies decide validity, so they go first

        def decide_all() -> None:
            for row in self._steps("live pieces", range(len(groups))):
                decides_validity = len(groups[row]) > 1 and not self._inside
                finding = judge.decide(row, ask_solver=decides_validity)
                if finding is NotLive.DEAD:
                    self._dead.update(groups[row])
                elif finding is not NotLive.UNDECIDED:
                    self._inside.update(dict.fromkeys(groups[row], finding))

        with Judge(scores.rows[[group[0] for group in groups]], self.deadline) as judge:
            self.deadline.run(decide_all)
        if judge.trouble:
            self._notes.append(f"{judge.trouble}.")

    def _steps(self, doing: str, items: Sequence[int]) -> Iterator[int]:
        for done, item in enumerate(items):
            self.deadline.check()
            self._progress(doing, done, len(items))
            yield item

    def _result(self, finished: bool) -> Partition:
        box, gap, eps = self.box, self._gap, self._eps
        if self.pieces is None:
            return Partition(Status.UNDECIDED, box, gap=gap, eps=eps, notes=tuple(self._notes))
        count, duplicates = len(self.pieces.rows), equal_pairs(self._groups)
        undecided = sorted(set(range(count)) - self._dead - self._inside.keys())
        tied = next((pair for pair in duplicates if pair[0] in self._inside), None)
        valid = False if tied else all(pair[0] in self._dead for pair in duplicates) or None
        verdict = Status.CERTIFIED if valid else Status.REFUTED
        return Partition(
            verdict if finished and not undecided else Status.UNDECIDED,
            box,
            valid,
            count,
            self.pieces.dimension,
            live=tuple(sorted(self._inside)),
            dead=tuple(sorted(self._dead)),
            undecided=tuple(undecided),
            duplicates=tuple(duplicates),
            tie=Tie(tied, in_box(self._inside[tied[0]], box)) if tied else None,
            gap=gap,
            exceptional_measure=self._exceptional.bounds if self._exceptional else None,
            eps=eps,
            sharpness=_needed_sharpness(count, gap, eps) if gap and eps else None,
            notes=(*self.pieces.notes, *self._notes),
        )


def _needed_sharpness(count: int, gap: Fraction, eps: Fraction) -> Fraction:
    """`log((N - 1)(1 - eps)/eps)/gap` of `softmax.limit`, rounded up; 0 if any `R > 0` will do."""
    odds = (count - 1) * (1 - eps) / eps
    if odds <= 1:
        return Fraction(0)
    with ctx.workprec(128):
        ball = arb(rational(odds - 1)).log1p() / arb(rational(gap))
        return Fraction(rounded(fraction(ball.upper()), "up", DIGITS))
