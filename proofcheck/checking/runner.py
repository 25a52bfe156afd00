"""Asking the solvers what the derivations owe, and running the other checks."""

from collections.abc import Callable, Iterable
from functools import partial
from graphlib import CycleError, TopologicalSorter

from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.kernel.smtlib import Script
from proofcheck.language.claims import Claim, Table
from proofcheck.language.expressions import Expr
from proofcheck.limits import NEVER, Deadline, OutOfTime, Progress, silent
from proofcheck.tactics.proof import Step

from . import legs
from .bundled import impersonation
from .derivation import Derivation, contradiction, derive
from .diagnosis import Doctor, Failures
from .likeness import confusion, false_notation
from .numeric.evaluate import may_round
from .results import Leg, Outcome, Result, TableValues
from .verdicts import is_cited, judge

Derived = Callable[[Claim, Derivation], None]  # told of each derivation, before it is solved

_OUT_OF_TIME = "the time limit was reached"
_CONTRADICTORY = "the hypotheses contradict each other"
_EVALUATE = {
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
        run = _Run(solvers, deadline, progress, derived)
        results = run.results(claims)
    return [results[claim] for claim in claims]


def evaluations(claim: Claim) -> list[tuple[Leg, str]]:
    """The checks of a claim that need no solver."""
    checks, found = claim.checks, []
    if claim.counterexample is not None:
        found += [(Leg.WITNESS, "evaluated")] if claim.argument is None else []
    elif claim.is_computed:
        found += [(Leg.COMPUTATION, "evaluated"), *[legs.SAMPLES] * _is_worth_repeating(claim)]
    else:
        lacks_evidence = claim.argument is None or (claim.title and not checks.instances)
        if checks.draw or checks.edges or (lacks_evidence and not is_cited(claim)):
            found.append(legs.SAMPLES)
    found += [(Leg.SHAPES, "symbolic sizes")] if claim.matrices else []
    return found + [(Leg.TABLE, table.name) for table in checks.tables]


def _is_worth_repeating(claim: Claim) -> bool:
    """Where nothing is rounded, mpmath would only redo the same arithmetic on fractions."""
    return bool(claim.title) and may_round(claim.statement)


class _Run:
    def __init__(
        self, pool: SolverPool, deadline: Deadline, progress: Progress, derived: Derived
    ) -> None:
        self._pool, self._deadline = pool, deadline
        self._progress, self._derived = progress, derived
        self._derivations: dict[Claim, Derivation] = {}
        self._answers: dict[Claim, list[Answer]] = {}
        self._doctor = Doctor(pool, deadline)
        self._tables: dict[Claim, list[TableValues]] = {}

    def results(self, claims: list[Claim]) -> dict[Claim, Result]:
        """Derive and evaluate here, while the solvers work; then collect their answers."""
        outcomes: dict[Claim, list[Outcome]] = {}
        for done, claim in enumerate(claims):
            self._progress(f"deriving {claim.id}", done, len(claims))
            # One that hangs may not take all the time from those after it.
            self._begin(claim, outcomes, 1 if len(claims) == 1 else 1 / 2)
        for claim in [
            each for each in outcomes if _ran_out(outcomes[each], self._derivations[each])
        ]:
            if self._deadline.seconds_left() != 0:
                self._examine(claim, outcomes, 1)
                for used in self._derivations[claim].uses:
                    self._begin(used, outcomes, 1)
        order = self._without_cycles()
        for done, claim in enumerate(outcomes):
            self._progress(f"solving {claim.id}", done, len(outcomes))
            outcomes[claim] = self._satisfiable(claim, outcomes[claim], claim in claims)
            self._answers[claim] = [self._answer(e) for _, e in self._derivations[claim].scripts]
        for claim in outcomes:  # only now, so that explaining a failure takes no step's time
            outcomes[claim][:0] = self._solved(claim)

        def judged(claim: Claim, known: dict[Claim, Result], variants: list[Result]) -> Result:
            derivation, tables = self._derivations[claim], self._tables[claim]
            uses = [known[used] for used in derivation.uses]
            answers = self._answers[claim]
            return judge(
                claim, derivation.account, answers, outcomes[claim], uses, variants, tables
            )

        # Instances and near misses may use their own claim, so all is first judged without them.
        bare: dict[Claim, Result] = {}
        full: dict[Claim, Result] = {}
        for claim in order:
            bare[claim] = judged(claim, bare, [])
        for claim in order:
            full[claim] = judged(claim, full, [bare[each] for each in claim.variants])
        return full

    def _begin(self, root: Claim, outcomes: dict[Claim, list[Outcome]], share: float) -> None:
        """All that one claim reaches comes before the next, so a time-out keeps whole results."""
        stack = [root]
        while stack:
            if (claim := stack.pop()) not in outcomes:
                self._examine(claim, outcomes, share)
                stack += [*claim.variants, *self._derivations[claim].uses]

    def _examine(self, claim: Claim, outcomes: dict[Claim, list[Outcome]], share: float) -> None:
        self._tables[claim] = []
        if refusal := _refusal(claim):  # a verdict of either kind would mislead
            self._derivations[claim], outcomes[claim] = Derivation(error=refusal), []
            return
        deadline = self._deadline.share(share)
        try:
            derivation = deadline.run(partial(derive, claim))
        except OutOfTime:
            derivation = Derivation(error=_OUT_OF_TIME)
        if derivation is not self._derivations.get(claim):
            self._derived(claim, derivation)
        self._derivations[claim] = derivation
        for _, script in derivation.scripts:
            self._pool.submit(script.text)
        outcomes[claim] = self._evaluated(claim, deadline)

    def _without_cycles(self) -> list[Claim]:
        """Each claim after those that it uses. A circular proof is replaced by an error."""
        while True:
            graph = {claim: each.uses for claim, each in self._derivations.items()}
            try:
                return list(TopologicalSorter(graph).static_order())
            except CycleError as error:
                cycle: list[Claim] = error.args[1]
                message = "circular use: " + " uses ".join(each.id for each in reversed(cycle))
                for claim in cycle:
                    self._derivations[claim] = Derivation(error=message)

    def _evaluated(self, claim: Claim, deadline: Deadline) -> list[Outcome]:
        outcomes, tables = [], iter(claim.checks.tables)
        for leg, name in evaluations(claim):
            if leg == Leg.TABLE:
                evaluate = partial(self._tabulated, claim, next(tables))
            else:
                evaluate = partial(_EVALUATE[leg], claim)
            try:
                outcomes.append(deadline.run(evaluate))
            except OutOfTime:
                outcomes.append(Outcome(leg, name, False, _OUT_OF_TIME, undecided=True))
            except (Exception, SystemExit) as error:  # the points are the author's Python
                outcomes.append(Outcome(leg, name, False, f"{type(error).__name__}: {error}"))
        return outcomes

    def _tabulated(self, claim: Claim, table: Table) -> Outcome:
        outcome, values = legs.tabulated(claim, table)
        self._tables[claim] += [values] if values else []
        return outcome

    def _solved(self, claim: Claim) -> list[Outcome]:
        derivation = self._derivations[claim]
        if derivation.error:
            late = derivation.error == _OUT_OF_TIME
            return [Outcome(Leg.STEP, "derivation", False, derivation.error, undecided=late)]
        failed: dict[Step, Failures] = {step: {} for step in derivation.steps}
        for (step, script), answer in zip(derivation.scripts, self._answers[claim], strict=True):
            if answer.verdict != "unsat":
                failed[step][script.text] = (script, answer)
        return [
            self._doctor.explain(claim, step, own)
            if own
            else Outcome(Leg.STEP, step.name, True, "", step)
            for step, own in failed.items()
        ]

    def _satisfiable(self, claim: Claim, outcomes: list[Outcome], is_asked: bool) -> list[Outcome]:
        """Where no point met a proof's hypotheses, the solver may find one or show that none can.

        A helper needs no samples, but one that is asked for is searched as well.
        """
        if claim.argument is None or claim.counterexample is not None or not claim.hypotheses:
            return outcomes
        is_sampled = legs.SAMPLES in evaluations(claim)
        if is_sampled and not any(each.detail == legs.UNMET for each in outcomes):
            return outcomes
        if not is_sampled and (claim.checks.instances or not is_asked):
            return outcomes
        others = [each for each in outcomes if each.leg != Leg.SAMPLES]
        try:
            if not is_sampled and self._deadline.run(partial(legs.has_example, claim)):
                return outcomes
            script = self._deadline.run(partial(contradiction, claim))
            answer = self._answer(script) if script else Answer("unknown")
            is_absurd = partial(legs.is_plainly_contradictory, claim)
            if answer.verdict == "unsat" or self._deadline.run(is_absurd):
                return [Outcome(*legs.SAMPLES, False, _CONTRADICTORY), *others]
            if script and (guess := legs.guessed(script, answer.model)):
                if is_sampled:
                    return [self._deadline.run(partial(legs.sampled, claim, guess)), *others]
                if self._deadline.run(partial(legs.has_example, claim, guess)):
                    return outcomes
        except OutOfTime:
            pass
        return [Outcome(*legs.SAMPLES, True, legs.UNMET, is_empty=True), *others]

    def _answer(self, script: Script) -> Answer:
        try:
            return self._pool.submit(script.text).result(self._deadline.seconds_left())
        except TimeoutError:
            return Answer("unknown", _OUT_OF_TIME)


def _refusal(claim: Claim) -> str:
    columns = [each.value for table in claim.checks.tables for each in table.columns]
    printed = [claim.statement, *[each.term for each in columns if isinstance(each, Expr)]]
    return impersonation(claim) or confusion(*printed) or false_notation(claim.statement)


def _ran_out(outcomes: list[Outcome], derivation: Derivation) -> bool:
    return _OUT_OF_TIME in (derivation.error, *[each.detail for each in outcomes])
