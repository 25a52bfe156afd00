"""The fate of each mutant. Its proof and the search for a counterexample are both always tried."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from random import Random

from proofcheck.kernel.pool import MOST_WORKERS, Answer, SolverPool
from proofcheck.kernel.smtlib import Script
from proofcheck.kernel.terms import KernelError, Term, Var
from proofcheck.language.claims import Claim, Point
from proofcheck.limits import NEVER, OUT_OF_TIME, Deadline, Progress, silent
from proofcheck.status import Status

from .. import legs
from ..derivation import Derivation, ask, contradiction, derive_afresh
from ..results import Result
from ..verdicts import judge
from .mutants import Mutant, mutants

STEP_SECONDS = 5.0
SEARCH_SECONDS = 2.0
ATTEMPTS = 90  # of a search, after the points that the author gave

Witness = Mapping[str, str]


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


@dataclass(frozen=True)
class _Trial:
    pool: SolverPool
    threads: ThreadPoolExecutor
    deadline: Deadline
    variants: Sequence[Result]

    def begin(self, mutant: Mutant, original: Result) -> Callable[[], Finding]:
        """Derive and search here, while the solvers work. The function waits for them."""
        if mutant.claim.is_computed:
            return partial(self._computed, mutant)
        if not (derivation := self.deadline.attempt(derive_afresh, mutant.claim)):
            return partial(_out_of_time, mutant)
        attempt = self.threads.submit(self._attempt, mutant.claim, derivation, original)
        witness = self.deadline.within(SEARCH_SECONDS).attempt(_search, mutant)
        return partial(self._finish, mutant, attempt, witness, self.deadline.seconds_left() != 0)

    def _computed(self, mutant: Mutant) -> Finding:
        """With no symbols, one evaluation is both the proof and the search."""
        if not (outcome := self.deadline.attempt(legs.computed, mutant.claim)):
            return _out_of_time(mutant)
        if outcome.counterexample is not None:
            return Finding(mutant, Fate.REFUTED, "by evaluation")
        return Finding(mutant, Fate.HOLDS if outcome.passed else Fate.UNPROVED, outcome.detail)

    def _finish(
        self, mutant: Mutant, future: Future[_Attempt], witness: Witness | None, searched: bool
    ) -> Finding:
        try:
            attempt = future.result(self.deadline.seconds_left())
        except TimeoutError:
            attempt = _Attempt(Fate.UNDECIDED, OUT_OF_TIME)
        if witness is None and attempt.stuck:
            searching = self.deadline.within(SEARCH_SECONDS)
            witness = searching.attempt(_near_model, mutant.claim, *attempt.stuck)
        finished = searched and attempt.fate != Fate.UNDECIDED
        near_miss = next(self._near_misses(mutant.claim), "")
        if witness is not None or near_miss:
            fate = Fate.CONFLICT if attempt.fate == Fate.HOLDS else Fate.REFUTED
            return Finding(mutant, fate, near_miss if witness is None else "", witness, finished)
        if not searched:
            return _out_of_time(mutant)
        if attempt.fate == Fate.HOLDS:
            script = self.deadline.attempt(contradiction, mutant.claim)
            if script and ask(self.pool, script, self.deadline).verdict == "unsat":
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
            answers.append(answer := self.pool.submit(script.text).result())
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

    def _near_misses(self, claim: Claim) -> Iterator[str]:
        """Refuted near misses that claim no more than the mutant does."""
        for result in (each for each in self.variants if each.status == Status.REFUTED):
            miss = result.claim
            if miss.conclusion == claim.conclusion and {*claim.hypotheses} <= {*miss.hypotheses}:
                yield f'by the near miss "{miss.remark}", which is {result.verdict}'


def _out_of_time(mutant: Mutant) -> Finding:
    return Finding(mutant, Fate.UNDECIDED, OUT_OF_TIME, finished=False)


def _near_model(claim: Claim, script: Script, answer: Answer) -> Witness | None:
    """A step's model is only a guess. What is confirmed is the failure of the whole statement."""
    with suppress(ValueError):  # a number that is too long to read
        guess = legs.guessed(script, answer.model)
        return legs.counterexample_near(guess, claim.hypotheses, claim.conclusion, claim.id)
    return None


def _search(mutant: Mutant) -> Witness | None:
    """Try the author's points; then random ones, and the author's with some symbols redrawn.

    It never looks at the mutant's proof.
    """
    claim, original = mutant.claim, mutant.original
    given, draw = _given_points(original), original.checks.draw

    def start(attempt: int, random: Random) -> Mapping[Var, Term]:
        if attempt < len(given):
            return _values(claim, given[attempt])
        sources = [random.choice(given)] if given else []
        with suppress(Exception):  # the author's Python, which is only a source of guesses here
            sources += [draw(random)] if draw else []
        if not sources or attempt % 3 == 0:
            return {}
        values = _values(claim, random.choice(sources))
        suspects = [each for each in claim.symbols if each in values and each in mutant.before.free]
        if suspects and attempt % 3 == 1:
            del values[random.choice(suspects)]
        elif suspects:
            values = {each: values[each] for each in values if each not in suspects}
        return values

    attempts = len(given) + ATTEMPTS
    return legs.searched(claim.hypotheses, claim.conclusion, start, claim.id, attempts)


def _given_points(claim: Claim) -> list[Point]:
    checks = claim.checks
    return [
        *[each.counterexample for each in checks.near_misses if each.counterexample],
        *checks.edges,
        *[each.point for each in checks.instances],
        *[{**table.fixed, **row} for table in checks.tables for row in table.rows[:1]],
    ]


def _values(claim: Claim, point: Point) -> dict[Var, Term]:
    """The point may be one of a statement with other symbols."""
    values: dict[Var, Term] = {}
    for name, value in point.items():
        with suppress(KernelError):
            values |= claim.values({name: value})
    return values
