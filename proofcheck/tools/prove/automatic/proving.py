"""From a claim to the ledger's token for it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from math import inf

from proofcheck.kernel import ledger, rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.ledger import Token
from proofcheck.kernel.primitives import conjunction, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import Term, spine, subterms
from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, OutOfTime
from proofcheck.tactics.theorems import withdraw

from ...reading.printing import condition_text
from ..formal import Solver
from ..goals import Goal
from .combining import Effort
from .context import LAWS, MEASURES, MULTIPLES, PRODUCTS, Shared, Writing
from .invariants import invariants
from .laurent import TooLarge
from .laws import PREFIX
from .methods import Prover, Shown
from .reasons import derived
from .relevance import has_definition, relevant, without_idle
from .scalars import Polynomials, Scalars
from .setting import Setting


@dataclass(frozen=True)
class Try:
    effort: Effort
    scalar: type[Scalars] | None = None  # the prover to ask as a last resort
    writing: Writing = Writing.DEFINITIONS


Stage = tuple[Try, ...]

MOST_REMEMBERED = 500

_PLAIN = Effort(MULTIPLES, 5, 100, True)
_LIGHT, _HEAVY = Effort(LAWS, 8, 300, True), Effort(PRODUCTS, 30, 2000, True)
QUICK: Stage = Try(_PLAIN, writing=Writing.NOTHING), Try(_PLAIN)
WITH_LAWS: Stage = (Try(_LIGHT),)
AS_WRITTEN: Stage = Try(_PLAIN, writing=Writing.NORMS), Try(_LIGHT, writing=Writing.NORMS)
NONLINEAR: Stage = (Try(_PLAIN, Polynomials),)
THOROUGH: Stage = Try(_PLAIN, Scalars), Try(_LIGHT, Scalars), Try(_HEAVY)
BRIEF = QUICK + WITH_LAWS
_FOR_CONDITIONS = QUICK + AS_WRITTEN + WITH_LAWS + THOROUGH


@dataclass(frozen=True)
class Proved:
    """`hypotheses` are positions in the claim's. `outside` is what the token assumes, as text."""

    token: Token
    method: str
    lemmas: tuple[Claim, ...]
    hypotheses: tuple[int, ...]
    outside: tuple[str, ...]


def prove_claim(
    claim: Claim, solver: Solver, deadline: Deadline, stage: Stage, searching: Deadline
) -> Proved | None:
    """A proof that is found by the second deadline is checked by the first.

    It does not ask whether the hypotheses can hold.
    """
    earlier, solver.deadline = solver.deadline, searching
    try:
        with suppress(OutOfTime, TooLarge, RecursionError):
            return deadline.run(_Attempt(claim, solver, stage, searching).proved, deadline)
        return None
    finally:
        solver.deadline = earlier


class _Attempt:
    def __init__(self, claim: Claim, solver: Solver, stage: Stage, deadline: Deadline) -> None:
        totals = [args for head, args in map(spine, subterms(claim.conclusion)) if head is SUM]
        sizes = frozenset(args[0] for args in totals if args and not args[0].loose)
        self.claim, self.solver, self.shared = claim, solver, Shared(deadline, sizes=sizes)
        self.stage, self._scalars = stage, {kind: kind(solver) for kind in (Scalars, Polynomials)}
        self.assumed = [rules.assume(each) for each in claim.hypotheses]
        self._used: set[Term] = set()

    def proved(self, deadline: Deadline) -> Proved | None:
        claim = self.claim
        if not (shown := self._shown(self.assumed, claim.conclusion)):
            return None
        self.shared.deadline = self.solver.deadline = deadline
        core = derived(claim.conclusion, shown.reason)
        self._used |= core.hypotheses
        theorems = [withdraw(core, [*self.assumed])]
        if needed := conditions(claim.statement):
            defined = list(takewhile(bool, map(self._defined, needed)))
            if len(defined) < len(needed):
                return None
            theorems.append(derived(conjunction(needed), list(filter(None, defined))))
        account = ledger.open_account(claim.statement, theorems)
        outside = {loan: goal for goal, loan in account.debts.loans if isinstance(goal, Goal)}
        token = self.solver.token(account, [_on_trust(each) for each in outside])
        if token is None or token.formula != claim.formula or not account.is_derived:
            return None
        lemmas = [each for each, _ in ledger.debts_of(core).loans if isinstance(each, Claim)]
        return Proved(
            token,
            ", ".join(shown.methods) or "combining facts",
            tuple(each for each in dict.fromkeys(lemmas) if not each.id.startswith(PREFIX)),
            tuple(place for place, each in enumerate(claim.hypotheses) if each in self._used),
            tuple(_text(outside[each]) for each in outside if each in token.assumes),
        )

    def _defined(self, condition: Term) -> Theorem | None:
        """A condition stands under the hypotheses before the part that needs it."""
        count = 0
        for each in self.claim.hypotheses:
            name, args = operation(condition)
            if name != "implies" or args[0] != each:
                break
            count, condition = count + 1, args[1]
        if not (shown := self._shown(self.assumed[:count], condition)):
            return None
        theorem = derived(condition, shown.reason)
        if condition in conditions(self.claim.conclusion):
            self._used |= theorem.hypotheses
        return withdraw(theorem, [*self.assumed[:count]])

    def _shown(self, assumed: Sequence[Theorem], goal: Term) -> Shown | None:
        if given := [each for each in assumed if each.conclusion == goal]:
            return Shown(given[0])
        near = relevant(assumed, goal)
        for way in self.stage if goal == self.claim.conclusion else _FOR_CONDITIONS:
            used = near if way.effort == _HEAVY else relevant(without_idle(near, goal), goal)
            if _differs(way.writing, used, goal) and (shown := self._by(way, used, goal)):
                return shown
        return None

    def _by(self, way: Try, assumed: Sequence[Theorem], goal: Term) -> Shown | None:
        """Several choices of hypotheses often come to one search, which fails only once."""
        search = goal, frozenset(each.conclusion for each in assumed), way
        prover = Prover(way.effort, self._scalars[way.scalar] if way.scalar else None)
        seconds, tried = self.shared.deadline.seconds_left(), self.solver.fruitless
        if (seconds := inf if seconds is None else seconds) <= tried.get(search, -1):
            return None
        if len(tried) >= MOST_REMEMBERED:
            tried.clear()
        tried[search] = seconds
        if way.effort.level >= LAWS or goal != self.claim.conclusion:
            assumed = [*assumed, *self._invariants(assumed)]
        if shown := prover.prove(Setting.of(self.shared, assumed, way.writing), goal):
            del tried[search]
        elif not prover.scalar:  # which has time limits of its own
            tried[search] = inf
        return shown

    def _invariants(self, assumed: Sequence[Theorem]) -> Iterator[Theorem]:
        for guess in invariants(assumed):
            if shown := Prover(_PLAIN).prove(
                Setting.of(self.shared, assumed, Writing.DEFINITIONS), guess
            ):
                yield derived(guess, shown.reason)


def _differs(writing: Writing, assumed: Sequence[Theorem], goal: Term) -> bool:
    """From writing out more."""
    if writing == Writing.NOTHING:
        return not MEASURES.isdisjoint(subterms(goal))
    return writing == Writing.DEFINITIONS or has_definition(assumed)


def _on_trust(formula: Term) -> Token | None:
    return ledger.settle(ledger.on_trust(formula), (), ())


def _text(goal: Goal) -> str:
    given = " and ".join(map(condition_text, goal.given))
    return condition_text(goal.claim) + (f", where {given}" if given else "")
