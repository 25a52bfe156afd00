"""The fate of each mutant. Its proof and the search for a counterexample are both always tried."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from proofcheck.kernel.pool import MOST_WORKERS, Answer, SolverPool
from proofcheck.kernel.smtlib import Script
from proofcheck.language.claims import Claim
from proofcheck.limits import NEVER, Deadline, OutOfTime, Progress, silent
from proofcheck.status import Status
from proofcheck.tactics.proof import Step

from .. import legs
from ..derivation import Derivation, contradiction, derive_afresh
from ..results import Result
from ..verdicts import judge
from .mutants import Mutant, mutants
from .witnesses import search

STEP_SECONDS = 5.0
SEARCH_SECONDS = 2.0

Witness = Mapping[str, str]

_OUT_OF_TIME = "the time limit was reached"


class Fate(StrEnum):
    REFUTED = "refuted"
    UNPROVED = "unproved"
    HOLDS = "holds"
    UNDECIDED = "undecided"
    CONFLICT = "conflict"  # proved and refuted: something that we trust is wrong


@dataclass(frozen=True)
class Finding:
    mutant: Mutant
    fate: Fate
    detail: str = ""
    witness: Witness | None = None
    finished: bool = True  # no time limit and no broken solver cut the work short


@dataclass(frozen=True)
class _Attempt:
    """What became of a mutant's proof, and the solver's guess at a point where it fails."""

    fate: Fate
    detail: str = ""
    stuck: tuple[Script, Answer] | None = None


def mutate(
    results: Sequence[Result],
    variants: Sequence[Result] = (),
    *,
    deadline: Deadline = NEVER,
    progress: Progress = silent,
    pool: SolverPool | None = None,
) -> dict[Claim, list[Finding]]:
    """`variants` are the results of the claims' near misses. A false claim has no mutants."""
    pool = pool or SolverPool(step_seconds=STEP_SECONDS, slow_is_unknown=True)
    changed = [mutants(each.claim) if each.claim.counterexample is None else [] for each in results]
    total, done = sum(map(len, changed)), 0
    findings: dict[Claim, list[Finding]] = {}
    with ThreadPoolExecutor(MOST_WORKERS) as threads, pool:
        trial = _Trial(pool, threads, deadline, variants)
        for result, own in zip(results, changed, strict=True):
            pending = []
            for mutant in own:
                progress(f"mutating {result.id}", done, total)
                pending.append(trial.begin(mutant, result))
                done += 1
            findings[result.claim] = [finish() for finish in pending]
    return findings


class _Trial:
    def __init__(
        self,
        pool: SolverPool,
        threads: ThreadPoolExecutor,
        deadline: Deadline,
        variants: Sequence[Result],
    ) -> None:
        self._pool, self._threads, self._deadline = pool, threads, deadline
        self._refuted = [each for each in variants if each.status == Status.REFUTED]

    def begin(self, mutant: Mutant, original: Result) -> Callable[[], Finding]:
        """Derive and search here, while the solvers work. The function waits for them."""
        try:
            derivation = self._deadline.run(partial(derive_afresh, mutant.claim))
        except OutOfTime:
            return lambda: Finding(mutant, Fate.UNDECIDED, _OUT_OF_TIME, finished=False)
        if mutant.claim.is_computed:
            return partial(self._computed, mutant)
        attempt = self._threads.submit(self._attempt, mutant.claim, derivation, original)
        witness = self._search(partial(search, mutant))
        return partial(self._finish, mutant, attempt, witness, self._deadline.seconds_left() != 0)

    def _computed(self, mutant: Mutant) -> Finding:
        """With no symbols, one evaluation is both the proof and the search."""
        try:
            outcome = self._deadline.run(partial(legs.computed, mutant.claim))
        except OutOfTime:
            return Finding(mutant, Fate.UNDECIDED, _OUT_OF_TIME, finished=False)
        if outcome.counterexample is not None:
            return Finding(mutant, Fate.REFUTED, "by evaluation")
        return Finding(mutant, Fate.HOLDS if outcome.passed else Fate.UNPROVED, outcome.detail)

    def _finish(
        self, mutant: Mutant, future: Future[_Attempt], witness: Witness | None, searched: bool
    ) -> Finding:
        try:
            attempt = future.result(self._deadline.seconds_left())
        except TimeoutError:
            attempt = _Attempt(Fate.UNDECIDED, _OUT_OF_TIME)
        if witness is None and attempt.stuck:
            witness = self._search(partial(_near_model, mutant.claim, *attempt.stuck))
        finished = searched and attempt.fate != Fate.UNDECIDED
        near_miss = next(self._near_misses(mutant), "")
        if witness is not None or near_miss:
            fate = Fate.CONFLICT if attempt.fate == Fate.HOLDS else Fate.REFUTED
            return Finding(mutant, fate, near_miss if witness is None else "", witness, finished)
        if not searched:
            return Finding(mutant, Fate.UNDECIDED, _OUT_OF_TIME, finished=False)
        if attempt.fate == Fate.HOLDS and self._is_vacuous(mutant):
            return Finding(mutant, Fate.HOLDS, "its hypotheses contradict each other")
        return Finding(mutant, attempt.fate, attempt.detail, None, finished)

    def _attempt(self, claim: Claim, derivation: Derivation, original: Result) -> _Attempt:
        """One step at a time, since the first that fails settles it."""
        if claim.argument is None:
            return _Attempt(Fate.UNPROVED, "the statement has no proof")
        if derivation.error:
            return _Attempt(Fate.UNPROVED, derivation.error)
        answers = []
        for step, script in derivation.scripts:
            answers.append(answer := self._pool.submit(script.text).result())
            if answer.verdict == "error":
                return _Attempt(Fate.UNDECIDED, answer.detail)
            if answer.verdict != "unsat":
                stuck = (script, answer) if answer.model else None
                return _Attempt(Fate.UNPROVED, f'the step "{step.name}" is not shown', stuck)
        checked = {each.claim: each for each in [*original.underlying(), original]}
        if unchecked := [each.id for each in derivation.uses if each not in checked]:
            return _Attempt(Fate.UNPROVED, f"it would need {unchecked[0]}, which was not checked")
        uses = [checked[each] for each in derivation.uses]
        result = judge(claim, derivation.account, answers, (), uses)
        if result.status not in (Status.PROVED, Status.CERTIFIED):
            return _Attempt(Fate.UNPROVED, f"it rests on {result.lowered_by[0].id}")
        return _Attempt(Fate.HOLDS)

    def _search(self, work: Callable[[], Witness | None]) -> Witness | None:
        with suppress(OutOfTime):
            return self._deadline.within(SEARCH_SECONDS).run(work)
        return None

    def _near_misses(self, mutant: Mutant) -> Iterator[str]:
        """Refuted near misses that claim no more than the mutant does."""
        for result in self._refuted:
            miss, claim = result.claim, mutant.claim
            if miss.conclusion == claim.conclusion and {*claim.hypotheses} <= {*miss.hypotheses}:
                yield f'by the near miss "{miss.remark}", which is {result.verdict}'

    def _is_vacuous(self, mutant: Mutant) -> bool:
        with suppress(OutOfTime, TimeoutError):
            if script := self._deadline.run(partial(contradiction, mutant.claim)):
                answer = self._pool.submit(script.text).result(self._deadline.seconds_left())
                return answer.verdict == "unsat"
        return False


def _near_model(claim: Claim, script: Script, answer: Answer) -> Witness | None:
    """A step's model is only a guess. What is confirmed is the failure of the whole statement."""
    whole = Step(claim.id, claim.conclusion, claim.hypotheses, 0, claim.location)
    with suppress(ValueError):  # a number that is too long to read
        return legs.step_counterexample(whole, legs.guessed(script, answer.model))
    return None
