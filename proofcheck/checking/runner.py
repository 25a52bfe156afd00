"""Asking the solvers what the derivations owe, and running the other checks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from graphlib import CycleError, TopologicalSorter

from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr
from proofcheck.limits import NEVER, OUT_OF_TIME, Deadline, OutOfTime, Progress, silent
from proofcheck.tactics.proof import Step

from . import legs
from .bundled import impersonation
from .derivation import Derivation, ask, contradiction, derive
from .diagnosis import Doctor, Failures
from .likeness import confusion, false_notation
from .numeric.evaluate import may_round
from .results import Leg, Outcome, Result
from .verdicts import is_cited, judge

Derived = Callable[[Claim, Derivation], None]  # told of each derivation, before it is solved

_CONTRADICTORY = "the hypotheses contradict each other"
_EVALUATE: dict[Leg, Callable[[Claim], Outcome]] = {
    Leg.COMPUTATION: legs.computed,
    Leg.SAMPLES: legs.sampled,
    Leg.WITNESS: legs.witnessed,
    Leg.SHAPES: legs.shaped,
}


def check(
    claims: Iterable[Claim],
    *,
    deadline: Deadline = NEVER,
    progress: Progress = silent,
    pool: SolverPool | None = None,
    derived: Derived = lambda *_: None,
) -> list[Result]:
    """One result for each claim. All that the claims use is checked too."""
    claims = list(claims)
    with pool or SolverPool() as solvers:
        results = _Run(solvers, deadline, progress, derived).results(claims)
    return [results[claim] for claim in claims]


def evaluations(claim: Claim) -> list[tuple[Leg, str]]:
    """The checks of a claim that need no solver."""
    checks, found = claim.checks, []
    if claim.counterexample is not None:
        found += [(Leg.WITNESS, "evaluated")] if claim.argument is None else []
    elif claim.is_computed:
        found.append((Leg.COMPUTATION, "evaluated"))
        # Where nothing is rounded, mpmath would only redo the same arithmetic on fractions.
        found += [legs.SAMPLES] if claim.title and may_round(claim.statement) else []
    else:
        lacks_evidence = claim.argument is None or (claim.title and not checks.instances)
        if checks.draw or checks.edges or (lacks_evidence and not is_cited(claim)):
            found.append(legs.SAMPLES)
    found += [(Leg.SHAPES, "symbolic sizes")] if claim.matrices else []
    return found + [(Leg.TABLE, table.name) for table in checks.tables]


@dataclass
class _Work:
    """What has been found out about one claim."""

    derivation: Derivation
    outcomes: list[Outcome] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)

    def ran_out(self) -> bool:
        return OUT_OF_TIME in (self.derivation.error, *[each.detail for each in self.outcomes])

    def judged(self, claim: Claim, known: dict[Claim, Result], variants: list[Result]) -> Result:
        account, uses = self.derivation.account, [known[each] for each in self.derivation.uses]
        return judge(claim, account, self.answers, self.outcomes, uses, variants)


@dataclass
class _Run:
    _pool: SolverPool
    _deadline: Deadline
    _progress: Progress
    _derived: Derived
    _work: dict[Claim, _Work] = field(default_factory=dict)

    def results(self, claims: list[Claim]) -> dict[Claim, Result]:
        """Derive and evaluate here, while the solvers work; then collect their answers."""
        for done, claim in enumerate(claims):
            self._progress(f"deriving {claim.id}", done, len(claims))
            # One that hangs may not take all the time from those after it.
            self._begin([claim], 1 if len(claims) == 1 else 1 / 2)
        for claim, work in list(self._work.items()):
            if work.ran_out() and self._deadline.seconds_left() != 0:
                self._begin(self._examine(claim, 1).uses, 1)
        order, doctor = self._without_cycles(), Doctor(self._pool, self._deadline)
        for done, (claim, work) in enumerate(self._work.items()):
            self._progress(f"solving {claim.id}", done, len(self._work))
            work.outcomes = self._satisfiable(claim, work.outcomes, claim in claims)
            work.answers = [ask(self._pool, s, self._deadline) for _, s in work.derivation.scripts]
        for claim, work in self._work.items():  # only now, so that it takes no step's time
            work.outcomes[:0] = _steps(claim, work, doctor)

        # Instances and near misses may use their own claim, so all is first judged without them.
        bare: dict[Claim, Result] = {}
        full: dict[Claim, Result] = {}
        for claim in order:
            bare[claim] = self._work[claim].judged(claim, bare, [])
        for claim in order:
            full[claim] = self._work[claim].judged(claim, full, [bare[e] for e in claim.variants])
        return full

    def _begin(self, roots: list[Claim], share: float) -> None:
        """All that one claim reaches comes before the next, so a time-out keeps whole results."""
        stack = list(roots)
        while stack:
            if (claim := stack.pop()) not in self._work:
                stack += [*claim.variants, *self._examine(claim, share).uses]

    def _examine(self, claim: Claim, share: float) -> Derivation:
        if refusal := _refusal(claim):  # a verdict of either kind would mislead
            return self._work.setdefault(claim, _Work(Derivation(error=refusal))).derivation
        deadline = self._deadline.share(share)
        derivation = deadline.attempt(derive, claim) or Derivation(error=OUT_OF_TIME)
        if claim not in self._work or derivation is not self._work[claim].derivation:
            self._derived(claim, derivation)
        for _, script in derivation.scripts:
            self._pool.submit(script.text)
        self._work[claim] = _Work(derivation, list(_evaluated(claim, deadline)))
        return derivation

    def _without_cycles(self) -> list[Claim]:
        """Each claim after those that it uses. A circular proof is replaced by an error."""
        while True:
            graph = {claim: work.derivation.uses for claim, work in self._work.items()}
            try:
                return list(TopologicalSorter(graph).static_order())
            except CycleError as error:
                cycle: list[Claim] = error.args[1]
                message = "circular use: " + " uses ".join(each.id for each in reversed(cycle))
                for claim in cycle:
                    self._work[claim].derivation = Derivation(error=message)

    def _satisfiable(self, claim: Claim, outcomes: list[Outcome], is_asked: bool) -> list[Outcome]:
        """Where no point met a proof's hypotheses, the solver may find one or show that none can.

        A helper needs no samples, but one that is asked for is searched as well.
        """
        if claim.argument is None or claim.counterexample is not None or not claim.hypotheses:
            return outcomes
        is_sampled = legs.SAMPLES in evaluations(claim)
        if is_sampled and not any(each.detail.startswith(legs.UNMET) for each in outcomes):
            return outcomes
        if not is_sampled and (claim.checks.instances or not is_asked):
            return outcomes
        others, run = [each for each in outcomes if each.leg != Leg.SAMPLES], self._deadline.run
        with suppress(OutOfTime):
            if not is_sampled and run(legs.has_example, claim):
                return outcomes
            script = run(contradiction, claim)
            answer = ask(self._pool, script, self._deadline) if script else Answer("unknown")
            if answer.verdict == "unsat" or run(legs.is_plainly_contradictory, claim):
                return [Outcome(*legs.SAMPLES, False, _CONTRADICTORY), *others]
            if script and (guess := legs.guessed(script, answer.model)):
                if is_sampled:
                    return [run(legs.sampled, claim, guess), *others]
                if run(legs.has_example, claim, guess):
                    return outcomes
        return [legs.unmet(claim), *others]


def _evaluated(claim: Claim, deadline: Deadline) -> Iterator[Outcome]:
    tables = iter(claim.checks.tables)
    for leg, name in evaluations(claim):
        evaluate = _EVALUATE.get(leg) or partial(legs.tabulated, table=next(tables))
        try:
            outcome = deadline.attempt(evaluate, claim)
        except (Exception, SystemExit) as error:  # the points are the author's Python
            outcome = Outcome(leg, name, False, f"{type(error).__name__}: {error}")
        yield outcome or Outcome(leg, name, False, OUT_OF_TIME, undecided=True)


def _refusal(claim: Claim) -> str:
    columns = [each.value for table in claim.checks.tables for each in table.columns]
    printed = [claim.statement, *[each.term for each in columns if isinstance(each, Expr)]]
    return impersonation(claim) or confusion(*printed) or false_notation(claim.statement)


def _steps(claim: Claim, work: _Work, doctor: Doctor) -> list[Outcome]:
    if error := work.derivation.error:
        return [Outcome(Leg.STEP, "derivation", False, error, undecided=error == OUT_OF_TIME)]
    failed: dict[Step, Failures] = {step: {} for step in work.derivation.steps}
    for (step, script), answer in zip(work.derivation.scripts, work.answers, strict=True):
        if answer.verdict != "unsat":
            failed[step][script.text] = (script, answer)
    return [
        doctor.explain(claim, step, own) if own else Outcome(Leg.STEP, step.name, True, "", step)
        for step, own in failed.items()
    ]
