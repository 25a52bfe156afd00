"""From a statement to its verdict: the domains, the hypotheses, and then the claim."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from proofcheck.errors import InputError
from proofcheck.limits import LONGEST_WAIT, Deadline, OutOfTime

from ..reading.printing import condition_text, text
from ..reading.tree import Call, Condition, Junction, variables
from . import sampling, witnesses
from .calculus import NotShown
from .formal import Solver
from .goals import Goal, Point, Reason
from .strategy import Prover
from .trees import FALSE, domains, negation

DEEPEST = 5  # derivatives inside one another
ROUNDS = 25  # of the descent towards a witness
RESERVE = 0.1  # the share of the time that is kept for the smallest margin, and for the answer

Outcome = Reason | Point | None  # a proof, a witness (which may have no variables), or neither
Stop = Literal["time", "solver"] | None  # what cut the work short


def at(point: Point) -> str:
    return ", ".join(f"{text(name)} = {text(value)}" for name, value in point.items())


class Inquiry:
    """Into one goal. If it ends with neither a proof nor a witness, `doubt` says why."""

    def __init__(self, solver: Solver, deadline: Deadline) -> None:
        self._whole, solver.deadline = deadline.share(1 - RESERVE / 2), deadline.share(1 - RESERVE)
        seconds = deadline.seconds_left()
        self.prover = Prover(solver, LONGEST_WAIT if seconds is None else max(0.5, seconds / 8))
        self.doubt, self._in_kernel = "", True
        self.stop: Stop = None

    def outcome(self, goal: Goal) -> Outcome:
        """`InputError` if the goal is undefined somewhere, or if its hypotheses cannot hold."""
        solver, found = self.prover.solver, None
        try:
            with np.errstate(all="ignore"):
                found = solver.deadline.run(partial(self._outcome, goal))
        except OutOfTime:
            solver.close()
            if not self.doubt:
                self.doubt, self.stop = "the time limit was reached", "time"
        except RecursionError:
            self.doubt = "the expressions are nested too deeply for the methods"
        if solver.fault:
            self.doubt, self.stop = solver.fault, "solver"
        return found

    def tightest(self, goal: Goal) -> Point | None:
        point = None
        for rounds in (0, ROUNDS):
            with suppress(OutOfTime, RecursionError), np.errstate(all="ignore"):
                point = self._whole.run(partial(witnesses.tightest, goal, rounds))
        return point

    def _outcome(self, goal: Goal) -> Outcome:
        goal = self._with_defined_hypotheses(goal)
        if not (example := self._example(goal)):
            self._require_consistent(goal)
        self._require_defined(goal, goal.claim, "the claim")
        if self.doubt:
            return witnesses.find(goal, ROUNDS)
        found = self._settled(goal, DEEPEST)
        if found is None:
            self.doubt = "no method applies"
        elif isinstance(found, Reason) and not example:
            self.doubt = "the claim follows, but no point was found at which the hypotheses hold"
            return None
        elif isinstance(found, Reason) and found.in_kernel and not self._in_kernel:
            return Reason("", (found, Reason("it is defined, by Arb and calculus")))
        return found

    def _settled(self, goal: Goal, deepest: int) -> Outcome:
        """No rule is tried once a part may be undefined."""
        prover = self.prover
        if (witness := witnesses.find(goal)) is not None or self.doubt:
            return witness
        with suppress(NotShown):
            return prover.in_kernel(goal, 1 if len(goal.names) > 2 else 0.6)
        if witness := witnesses.find(goal, ROUNDS) or witnesses.on_the_edge(goal):
            return witness
        for depth in range(deepest + 1):
            with suppress(NotShown):
                return replace(prover.outside(goal, depth), in_kernel=False)
            suspects, prover.suspects = prover.suspects, []
            if (witness := witnesses.first(goal, suspects)) is not None:
                return witness
            if depth in (2, DEEPEST):
                with suppress(NotShown):
                    return prover.in_kernel(goal, depth)
        return None

    def _with_defined_hypotheses(self, goal: Goal) -> Goal:
        """They may come in any order: one that is defined helps to show that the next is."""
        accepted, waiting = replace(goal, given=()), list(goal.given)
        while waiting:
            ready = [each for each in waiting if not domains(each, goal.ints)]
            ready = ready or [each for each in waiting if self._seems_defined(accepted, each)][:1]
            for each in ready or waiting[:1]:
                self._require_defined(accepted, each, f"the hypothesis {condition_text(each)}")
                accepted = accepted.assuming(each)
                waiting.remove(each)
        return accepted

    def _seems_defined(self, goal: Goal, condition: Condition) -> bool:
        needs = [goal.claiming(need) for _, need in domains(condition, goal.ints)]
        return all(witnesses.find(each) is None for each in needs)

    def _require_defined(self, goal: Goal, condition: Condition, what: str) -> None:
        for part, need in domains(condition, goal.ints):
            if isinstance(found := self._settled(goal.claiming(need), 2), Reason):
                self._in_kernel &= found.in_kernel
            elif found is not None:
                raise InputError(_undefined(what, part, need, found))
            elif not self.doubt:
                self.doubt = (
                    f"{text(part)} was not shown to be defined; if {condition_text(need)} "
                    "is meant, give it as a hypothesis"
                )

    def _example(self, goal: Goal) -> bool:
        return not isinstance(self._settled(goal.claiming(FALSE), 0), Reason | None)

    def _require_consistent(self, goal: Goal) -> None:
        def cannot_hold(given: list[Condition]) -> bool:
            """One of them fails wherever the others hold."""
            rest = Goal(tuple(given), FALSE, goal.ints)
            if rest.names and sampling.size(sampling.samples(rest)):
                return False
            with suppress(NotShown):
                return bool(self.prover.outside(rest, 0))
            with suppress(NotShown):
                last = Goal(tuple(given[:-1]), negation(given[-1]), goal.ints)
                return bool(self.prover.outside(last, 2))
            return False

        core = list(goal.given)
        if self.doubt or not core or not cannot_hold(core):
            return
        with suppress(OutOfTime):
            for each in goal.given:
                fewer = [other for other in core if other != each]
                if fewer and not domains(fewer[-1], goal.ints) and cannot_hold(fewer):
                    core = fewer
        listed = " and ".join(f"'{condition_text(each)}'" for each in core)
        whole = sorted(goal.ints & set[str]().union(*map(variables, core)))
        among = f" for whole {', '.join(whole)}" if whole else ""
        if len(core) == 1:
            raise InputError(f"the hypothesis {listed} cannot hold{among}. Change that --given.")
        raise InputError(
            f"the hypotheses {listed} contradict each other{among}, so any claim would follow. "
            "Drop or change one --given."
        )


def _undefined(what: str, part: Call, need: Condition, point: Point) -> str:
    where = f" at {at(point)}" if point else ""
    need = need.parts[0] if isinstance(need, Junction) else need
    mend = f"Add --given '{condition_text(need)}'." if variables(need) else "Change that part."
    return f"{what} is undefined{where}: {text(part)} needs {condition_text(need)}. {mend}"
