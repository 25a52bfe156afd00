"""From a reading to its verdict. Proof and search take turns, the cheap attempts first."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from proofcheck.checking.search.finding import counterexample
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import conjunction
from proofcheck.kernel.terms import KernelError
from proofcheck.limits import OUT_OF_TIME, Deadline, OutOfTime
from proofcheck.status import Status

from ...reading.latex.claims import Reading
from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, both, relation
from ...reading.latex.tokens import Unread
from ..automatic.context import NEGATED
from ..automatic.proving import (
    AS_WRITTEN,
    BRIEF,
    NONLINEAR,
    QUICK,
    THOROUGH,
    WITH_LAWS,
    Proved,
    Stage,
    prove_claim,
)
from ..formal import Solver
from . import scalars, witnesses
from .parts import about, groups, near, part, translatable, with_domains
from .verdicts import Contradiction, Undefined, Verdict, listed

__all__ = ["Contradiction", "Undefined", "Verdict", "decide", "quick_proof", "require_consistent"]

GLANCE = 0.5  # seconds in which a plain point is found, if there is one
UNUSED_SECONDS = 2.0  # for hypotheses that make no difference to the verdict

_ROUTINE = ("sum.", "real.", "powers.")  # laws that no paper would cite

Attempt = Callable[[Deadline], Verdict | None]


def decide(
    reading: Reading,
    solver: Solver,
    deadline: Deadline,
    positive: Collection[Name] = (),
    is_strict: bool = False,
) -> Verdict:
    """A witness has the numbers in `positive` above 0. A proof does not assume that.

    With `is_strict`, a contradiction is sought also among hypotheses that the proof leaves unused.

    Raises `Contradiction`, `Undefined`, or `Unread` if the kernel has no words for the claim.
    """
    inquiry = _Inquiry(reading, solver, deadline, positive)
    is_late = False
    for share, attempt in inquiry.attempts():
        own = deadline.share(share)
        if verdict := inquiry.tried(attempt, own):
            if is_strict and verdict.status != Status.REFUTED:
                inquiry.tried(
                    inquiry.require_all_consistent, deadline.share(0.5).within(UNUSED_SECONDS)
                )
            return verdict
        is_late |= share >= 0.4 and own.seconds_left() == 0
    if solver.fault:
        return Verdict(Status.UNDECIDED, f"{solver.fault}.", stop="solver")
    if is_late or deadline.seconds_left() == 0:
        return inquiry.doubt or Verdict(Status.UNDECIDED, f"{OUT_OF_TIME}.", stop="time")
    return inquiry.doubt or Verdict(Status.UNDECIDED, "neither a proof nor a witness was found.")


def quick_proof(
    reading: Reading, solver: Solver, deadline: Deadline, search: Deadline, with_laws: bool = False
) -> Verdict | None:
    """Only a cheap attempt, for a caller that has several choices of hypotheses.

    A proof that is found by the second deadline is checked by the first.
    """
    with suppress(OutOfTime, RecursionError, Unread, Contradiction):
        inquiry = _Inquiry(reading, solver, deadline, ())
        stage = QUICK + AS_WRITTEN[:1] + WITH_LAWS + NONLINEAR if with_laws else QUICK
        found = inquiry.tried(lambda own: inquiry._proof(stage, own), search)
        return found if found and found.status == Status.PROVED else None
    return None


def require_consistent(
    reading: Reading, given: Sequence[Hypothesis], solver: Solver, deadline: Deadline
) -> None:
    """Raises `Contradiction` if these of its hypotheses are soon shown to be one."""
    if given[1:]:
        whole = part(reading, given, both(*[each.formula for each in given]))
        with suppress(OutOfTime, RecursionError, Unread):
            _Inquiry(whole, solver, deadline, ())._require_consistent(given, deadline)


class _Inquiry:
    """`doubt` is the most that can be said so far."""

    def __init__(
        self, reading: Reading, solver: Solver, deadline: Deadline, positive: Collection[Name]
    ) -> None:
        self.reading, self.solver, self.deadline = reading, solver, deadline
        self.least = reading.narrow or reading
        self.positive = [e for e in positive if e in reading.types]
        self.doubt: Verdict | None = None
        self._is_searched = False

    @cached_property
    def wide(self) -> Reading:
        return translatable(near(self.reading))

    @cached_property
    def narrow(self) -> Reading:
        return translatable(near(self.least)) if self.reading.narrow else self.wide

    def tried(self, attempt: Attempt, own: Deadline) -> Verdict | None:
        """A fault in one search leaves the others their turn, and is told if none succeeds."""
        try:
            return attempt(own)
        except (OutOfTime, RecursionError):
            return None
        except (KernelError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            why = f"a search broke down, which is a fault in proofcheck: {error!r}."
            self.doubt = Verdict(Status.UNDECIDED, why)
            return None

    def attempts(self) -> Iterator[tuple[float, Attempt]]:
        """Each with its share of the time that is left."""
        is_scalar = scalars.statement_of(near(self.reading)) is not None
        try:
            is_whole = self.wide.claim and len(self.wide.given) == len(near(self.reading).given)
        except Unread:
            if not is_scalar:
                raise
            is_whole = False
        if is_scalar and not is_whole:
            yield 1, self._as_scalar
            return
        yield 0.2, lambda own: self._proof(QUICK, own)
        yield 0.1, lambda own: self._refutation(own.within(GLANCE))
        yield 0.3, lambda own: self._proof(WITH_LAWS + NONLINEAR, own, about(self.wide))
        yield 0.2, lambda own: self._proof(AS_WRITTEN, own)
        yield 0.3, lambda own: self._proof(WITH_LAWS, own)
        yield 0.4, self._refutation
        if is_scalar:
            yield 0.6, self._as_scalar
        yield 0.2, self._require_defined
        yield 0.85, lambda own: self._proof(THOROUGH, own)
        yield 0.8, self._refutation
        yield 0.5, lambda own: self._require_consistent(self.wide.given, own)
        if self.reading.narrow and not self.doubt:
            yield 1, self._other_reading

    def _proved(
        self, reading: Reading, stage: Stage, own: Deadline
    ) -> tuple[Proved, list[Hypothesis]] | None:
        claim, origins = with_domains(reading)
        if not (found := prove_claim(claim, self.solver, self.deadline, stage, own)):
            return None
        needed = {origins[place] for place in found.hypotheses}
        return found, [each for each in reading.given if each in needed]

    def _proof(self, stage: Stage, own: Deadline, few: Reading | None = None) -> Verdict | None:
        if not (found := self._proved(few or self.wide, stage, own)):
            return None
        proof, used = found
        self._require_consistent(used, self.deadline.share(0.4))
        if not witnesses.can_hold(part(self.wide, used), self.solver, self.deadline.share(0.9)):
            why = f"the claim follows, but no point was found that meets {listed(used)}."
            return Verdict(Status.UNDECIDED, why, used=tuple(used))
        lines = [f"Method: {proof.method}."]
        if cited := [e.id for e in proof.lemmas if not e.id.startswith(_ROUTINE)]:
            lines.append(f"It cites {', '.join(cited)}.")
        lines += [f"Shown outside the kernel: {each}." for each in proof.outside]
        return Verdict(
            Status.PROVED, "\n".join(lines), "arb" if proof.outside else "kernel", tuple(used)
        )

    def _refutation(self, own: Deadline) -> Verdict | None:
        if self._is_searched:
            return None
        found = witnesses.refutation(self.narrow, own, self.positive, self.solver)
        self._is_searched = bool(found) or own.seconds_left() != 0
        return found and self._completed(found)

    def _completed(self, found: Verdict) -> Verdict | None:
        """The witness must also meet the hypotheses that were left aside."""
        unmet = tuple(
            dict.fromkeys(witnesses.unmet(self.least, found, self.solver, self.deadline.share(0.5)))
        )
        if not unmet:
            return found
        with suppress(Unread):
            if whole := witnesses.refutation(
                self.least, self.deadline.share(0.5), self.positive, self.solver
            ):
                return whole
        why = f"{found.explanation} But that point was not shown to meet {listed(unmet)}."
        return replace(found, status=Status.UNDECIDED, method=None, explanation=why, unmet=unmet)

    def _as_scalar(self, own: Deadline) -> Verdict | None:
        wide, narrow = near(self.reading), near(self.least)
        found = scalars.verdict_of(wide, self.solver, own)
        if found and found.status == Status.REFUTED:
            signed = [e for e in narrow.conclusion.walk() if e.op == "symbol"]
            signed += [e for each in narrow.hypotheses for e in each.walk() if e.op == "symbol"]
            signs = {
                Hypothesis(relation(e, ">", 0)): None for e in signed if e.name in self.positive
            }
            if signs or self.reading.narrow:
                stricter = part(narrow, [*narrow.given, *signs], narrow.conclusion)
                found = None
                with suppress(Contradiction):
                    found = scalars.verdict_of(stricter, self.solver, own)
            if not found or found.status != Status.REFUTED:
                return None
            return self._completed(replace(found, used=narrow.given))
        if found and found.status == Status.UNDECIDED:
            self.doubt = found
            return None
        return found

    def _require_defined(self, own: Deadline) -> None:
        claim = self.narrow.claim
        if not (needed := conditions(claim.conclusion)):
            return
        defined = replace(with_domains(self.narrow)[0], conclusion=conjunction(needed))
        if prove_claim(defined, self.solver, self.deadline, QUICK, own.share(0.5)):
            return
        if found := counterexample(replace(claim, conclusion=defined.conclusion), own):
            raise Undefined(
                f"the claim is undefined at {witnesses.at(witnesses.shown(self.narrow, found))}. "
                "Add a hypothesis that keeps each divisor from 0, and what stands in a logarithm, "
                "a root or a power in its range."
            )

    def require_all_consistent(self, own: Deadline) -> None:
        given = translatable(part(self.reading, self.reading.given)).given
        for group in groups(given, given):
            self._require_consistent(group, own)

    def _require_consistent(self, given: Sequence[Hypothesis], own: Deadline) -> None:
        """They contradict each other if the opposite of one follows from the others."""
        if witnesses.can_hold(
            part(self.wide, given), self.solver, own.share(0.5).within(2 * GLANCE)
        ):
            return
        for each in reversed(given):
            if opposite := _opposite(each.formula):
                others = part(self.wide, [e for e in given if e is not each], opposite)
                if found := self._proved(others, BRIEF, own.share(0.5)):
                    raise Contradiction([e for e in given if e is each or e in found[1]])

    def _other_reading(self, own: Deadline) -> Verdict | None:
        question = self.reading.question
        if self._proved(self.narrow, BRIEF + THOROUGH, own.share(0.6)):
            return Verdict(Status.UNDECIDED, f"it holds in one of two readings: {question}")
        if found := witnesses.refutation(self.wide, own, self.positive, self.solver):
            why = f"it fails in one of two readings: {question}"
            unmet = tuple(e for e in self.narrow.given if e.formula not in self.wide.hypotheses)
            return replace(
                found, status=Status.UNDECIDED, method=None, explanation=why, unmet=unmet
            )
        return None


def _opposite(formula: Node) -> Node | None:
    if formula.op != "relation" or any(each.axes for each in formula.args):
        return None
    return formula.but(text=NEGATED[formula.text])
