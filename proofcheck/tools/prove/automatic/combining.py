"""A linear program writes the goal as a sum of facts. Floats choose them; the kernel checks.

Each monomial is a row, and each fact a column. A row may be left unmet at a price, and the rows
that the best solution leaves unmet say which facts to look for next.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import highspy
import numpy as np

from .context import Context
from .laurent import Monomial, Poly, plus, scaled
from .multiplying import direction, evident, sign_of
from .reasons import Fact
from .squares import squares
from .weights import weighted

TOLERANCE = 1e-8
STRICTNESS = 1e-4  # the least weight of strict facts, for a strict goal
FACT_PRICE = 1e-4
DEEPER = 1.5  # times the price, for each fact that lies between a row and the goal
HOPELESS = 30.0  # times the price, once all facts for a row are there
IN_TURN = 3  # rows that are taken up in a round, whatever the solution says

Need = tuple[Monomial, int]  # a fact in which the monomial has this sign


class Effort(NamedTuple):
    level: int
    rounds: int
    facts: int
    with_squares: bool = False


def combine(
    context: Context, goal: Poly, relation: str, effort: Effort, hints: Iterable[Fact] = ()
) -> Fact | None:
    if found := evident(context, goal, relation):
        return found
    if relation != "=":
        return _Search(context, goal, relation, effort).run(hints)
    above = combine(context, goal, ">=", effort, hints)
    below = above and combine(context, plus({}, goal, -1), ">=", effort, hints)
    return Fact.summing(goal, "=", [above, below]) if above and below else None


class _Search:
    def __init__(self, context: Context, goal: Poly, relation: str, effort: Effort) -> None:
        self.context, self.goal, self.relation, self.effort = context, goal, relation, effort
        self._facts: dict[Hashable, Fact] = {}
        self._new: list[Fact] = []
        self._depths: dict[Monomial, int] = dict.fromkeys(goal, 0)
        self._done: set[Need] = set()
        self._waiting: list[tuple[int, int, Need]] = []
        self._unranked: list[Need] = []
        self._tried = 0  # facts, each alone
        self._turn = count()
        self._program: _Program | None = None

    def run(self, hints: Iterable[Fact]) -> Fact | None:
        rest = self.goal
        for hint in hints:
            both_ways = hint.relation == "="
            self._add([hint, *[Fact.because(scaled(hint.poly, -1), "=", hint.why)] * both_ways], 0)
        self._queue()
        for _ in range(self.effort.rounds):
            self.context.shared.deadline.check()
            needs = [(term, 1 if scale > 0 else -1) for term, scale in rest.items()]
            needs = [each for each in needs if each not in self._done]
            needs += [heapq.heappop(self._waiting)[2] for _ in self._waiting[:IN_TURN]]
            if self.effort.with_squares:
                self._add(squares(self.context, rest), 1)
                self._add(weighted(self.context, rest), 1)
            for need in sorted(dict.fromkeys(needs), key=self._is_spare):
                self._supply(need)
                if found := self._by_one_fact():
                    return found
                if self._is_hopeless(need):
                    return None
            if found := self._by_one_fact():
                return found
            if not self._facts or not (needs or self._new):
                return None
            self._queue()
            self._program = self._program or _Program(self.context, self.goal, self.relation)
            used, rest = self._program.solve(self._new, self._depths, self._done)
            if used is not None:
                return Fact.summing(self.goal, self.relation, used)
            if len(self._facts) > self.effort.facts:
                return None
            self._new = []
        return None

    def _is_hopeless(self, need: Need) -> bool:
        """Nothing supplies this term of the goal. Only squares and laws could bring it later."""
        term, sign = need
        if self._program or self.effort.with_squares or term not in self.goal or not term:
            return False
        is_supplied = any(each.poly.get(term, 0) * sign > 0 for each in self._new)
        return self.goal[term] * sign > 0 and not is_supplied and not self._is_spare(need)

    def _is_spare(self, need: Need) -> bool:
        """The monomial has that sign by itself."""
        sign = sign_of(self.context, need[0])
        return sign is not None and direction(sign) == need[1]

    def _supply(self, need: Need) -> None:
        if need not in self._done and len(self._facts) <= self.effort.facts:
            self._done.add(need)
            self._add(self.context.sources(*need, self.effort.level), self._depths[need[0]] + 1)

    def _add(self, facts: Iterable[Fact], depth: int) -> None:
        for fact in facts:
            if not fact.poly or (name := fact.name) in self._facts:
                continue
            self._facts[name] = fact
            self._new.append(fact)
            for term, scale in fact.poly.items():
                if term not in self._depths:
                    self._depths[term] = depth
                    self._unranked.append((term, -1 if scale.numerator > 0 else 1))

    def _queue(self) -> None:
        """It asks for signs, which takes time, and so waits until one fact has proved too few."""
        for need in self._unranked:
            rank = self._depths[need[0]] + self._is_spare(need)
            heapq.heappush(self._waiting, (rank, next(self._turn), need))
        self._unranked = []

    def _by_one_fact(self) -> Fact | None:
        """Most conditions are this easy, and a linear program would take far longer."""
        for fact in self._new[self._tried :] if self._program is None else ():
            self._tried += 1
            shared = [term for term in fact.poly if term and term in self.goal]
            if shared and (ratio := self.goal[shared[0]] / fact.poly[shared[0]]) > 0:
                left = ">=" if fact.relation == ">" else self.relation
                if rest := evident(self.context, plus(self.goal, fact.poly, -ratio), left):
                    return Fact.summing(self.goal, self.relation, [fact, rest])
        return None


class _Program:
    """Row 0 counts the strict facts."""

    def __init__(self, context: Context, goal: Poly, relation: str) -> None:
        self._context, self._goal = context, goal
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._rows: dict[Monomial, int] = {}
        self._columns: list[Fact | None] = []
        self._stand_ins: dict[Need, int] = {}
        self._spares: dict[int, Need] = {}
        self._priced: set[Need] = set()
        self._row(STRICTNESS if relation == ">" else 0.0, highspy.kHighsInf)
        self._column(None, 1.0, {0: 1.0})

    def solve(
        self, new: list[Fact], depths: dict[Monomial, int], done: set[Need]
    ) -> tuple[list[Fact] | None, Poly]:
        """The facts that make the goal, if some do, and what is left of it."""
        for monomial in [each for each in depths if each not in self._rows]:
            self._open(monomial, DEEPER ** depths[monomial])
        for fact in new:
            self._fact(fact, FACT_PRICE * len(fact.poly))
        for need in sorted(done - self._priced):
            if need in self._stand_ins:
                price = HOPELESS * DEEPER ** depths[need[0]]
                self._highs.changeColCost(self._stand_ins[need], price)
        self._priced |= done
        self._highs.run()
        if self._highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None, {}
        values = np.array(self._highs.getSolution().col_value)
        chosen = np.flatnonzero(np.abs(values) > TOLERANCE).tolist()
        used = [each for place in chosen if (each := self._columns[place])]
        if len(used) == len(chosen):
            return used, {}
        left = [(self._spares[place], values[place]) for place in chosen if place in self._spares]
        rest = {term: sign * Fraction(size).limit_denominator(360) for (term, sign), size in left}
        return None, {term: scale for term, scale in rest.items() if scale}

    def _open(self, monomial: Monomial, price: float) -> None:
        self._rows[monomial] = row = len(self._rows) + 1
        self._row(value := float(self._goal.get(monomial, 0)), value)
        known = sign_of(self._context, monomial)
        for sign in (1, -1):
            self._spares[len(self._columns)] = monomial, sign
            if known and direction(known) == sign:
                self._fact(known, 0.0)
            else:
                self._stand_ins[monomial, sign] = len(self._columns)
                self._column(None, price, {row: sign})

    def _row(self, low: float, high: float) -> None:
        self._highs.addRow(low, high, 0, np.empty(0, np.int32), np.empty(0))

    def _fact(self, fact: Fact, price: float) -> None:
        entries = {
            self._rows[term]: scale.numerator / scale.denominator
            for term, scale in fact.poly.items()
        }
        self._column(fact, price, entries | ({0: 1.0} if fact.relation == ">" else {}))

    def _column(self, fact: Fact | None, price: float, entries: dict[int, float]) -> None:
        rows, values = np.array([*entries], np.int32), np.array([*entries.values()], float)
        self._highs.addCol(price, 0.0, highspy.kHighsInf, len(entries), rows, values)
        self._columns.append(fact)
