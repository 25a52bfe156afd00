"""The order in which the ways to reduce a goal are tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    Term,
)
from proofcheck.language.standard import NATURAL_POWER
from proofcheck.tactics.theorems import introduce, withdraw

from .abbreviating import by_abbreviating
from .combining import Effort
from .context import LAWS, is_bound
from .inducting import INDUCTION, STRONGER, by_contraction, by_induction, by_tails
from .laurent import Poly, atoms_of
from .matching import bring_near
from .multiplying import evident
from .noticing import notice_formula
from .reasons import Linear, Reason, Step, derived
from .reductions import (
    CASES,
    JENSEN,
    Reduction,
    by_alternatives,
    by_cases,
    by_denominators,
    by_distance,
    by_entropy,
    by_exponentials,
    by_jensen,
    by_logic,
    by_squares,
    by_vanishing,
)
from .setting import Setting
from .shifting import by_shifting
from .stripping import STRIPPING, by_common_factor, by_parts
from .termwise import TERMS, by_exception, by_factors, by_telescoping, by_terms

MOST_CASES = 3  # splits inside one another

_REPEATS = {CASES: MOST_CASES, STRIPPING: 6}
_ON_A_TERM = Effort(LAWS, 4, 80, True)


class Shown(NamedTuple):
    reason: Reason
    methods: tuple[str, ...] = ()


Scalar = Callable[[Setting, Term], Shown | None]


@dataclass(frozen=True)
class Prover:
    """`used` are the methods that led to the goal at hand, and `scalar` is the last resort."""

    effort: Effort
    scalar: Scalar | None = None
    used: tuple[str, ...] = ()

    def prove(self, setting: Setting, goal: Term) -> Shown | None:
        if given := [each for each in setting.hypotheses if each.conclusion == goal]:
            return Shown(given[0])
        taken = frozenset().union(*[each.conclusion.free for each in setting.hypotheses])
        introduced, core = introduce(goal, taken)
        if introduced:
            inner = setting.assuming(*[each for each in introduced if isinstance(each, Theorem)])
            found = self.prove(inner, core)
            return found and Shown(
                lambda: withdraw(derived(core, found.reason), introduced), found.methods
            )
        if is_bound(goal):
            ways = by_abbreviating(goal) if not any(self.used) else iter(())
            return self._first(setting, goal, ways) or self._compare(setting, goal)
        if plain := setting.holds(goal):
            return Shown(plain)
        return self._first(setting, goal, by_logic(goal))

    def _first(self, setting: Setting, goal: Term, ways: Iterator[Reduction]) -> Shown | None:
        for way in ways:
            if way.method and self.used.count(way.method) >= _REPEATS.get(way.method, 1):
                continue
            deeper, shown = replace(self, used=(*self.used, way.method)), list[Shown]()
            for part in way.parts:
                if not (found := deeper.prove(setting, part)):
                    break
                shown.append(found)
            else:
                methods = [way.method, *[name for each in shown for name in each.methods]]
                why = Step(goal, way.reason, [each.reason for each in shown])
                return Shown(why, tuple(filter(None, dict.fromkeys(methods))))
        return None

    def _compare(self, setting: Setting, goal: Term) -> Shown | None:
        bring_near(setting, goal)
        poly, relation, _ = setting.compared(goal)
        if poly:
            notice_formula(setting, goal)
        is_whole = {*self.used} <= {"", STRIPPING}
        if not evident(setting, poly, relation) and (
            shown := self._first(setting, goal, _shortcuts(setting, goal, is_whole))
        ):
            return shown
        if found := setting.attempt(poly, relation, self._effort(poly)):
            return Shown(Linear(goal, setting.sides_as_written(goal), found.why))
        if is_whole and (shown := self._first(setting, goal, by_parts(setting, goal))):
            return shown
        if self.scalar and (shown := self.scalar(setting, goal)):
            return shown
        if self.used.count(CASES) < MOST_CASES and (cases := next(by_cases(setting, goal), None)):
            return self._first(setting, goal, iter([cases]))  # they are only easier
        return self._first(setting, goal, self._ways(setting, goal))

    def _effort(self, poly: Poly) -> Effort:
        """One term, or what stripping leaves, is small enough for the laws to be tried at once."""
        kinds = {each.kind for each in atoms_of(poly)}
        has_exp = bool(kinds & {"exp", "log"})
        has_square = any(atom.kind is SUM and power > 1 for each in poly for atom, power in each)
        is_curved = has_exp or has_square or bool(kinds & {"sqrt", NATURAL_POWER})
        is_small = (has_exp and TERMS in self.used) or (is_curved and STRIPPING in self.used)
        return max(self.effort, _ON_A_TERM) if is_small else self.effort

    def _ways(self, setting: Setting, goal: Term) -> Iterator[Reduction]:
        is_open = {*self.used} <= {"", CASES, JENSEN}
        if self.used[-1:] == (STRONGER,):
            yield from by_induction(setting, goal)
            return
        if self.used and self.used[-1].startswith(INDUCTION) and setting.hypotheses:
            yield from islice(by_contraction(setting, goal), 1)
        if is_open:
            yield from by_entropy(setting, goal)
            yield from by_telescoping(setting, goal)
        for way in (
            by_factors,
            by_exception,
            by_squares,
            by_exponentials,
            by_alternatives,
            by_denominators,
        ):
            yield from islice(way(setting, goal), 1)
        if is_open:
            yield from by_induction(setting, goal)
        if TERMS not in self.used:
            yield from by_terms(setting, goal)
        if is_open:
            yield from by_tails(setting, goal)
        if self.effort.level >= LAWS and not self.used:
            yield from by_vanishing(setting, goal)
            yield from by_distance(setting, goal)


def _shortcuts(setting: Setting, goal: Term, is_whole: bool) -> Iterator[Reduction]:
    """They lose little and leave a smaller goal, so they come before any search."""
    poly = setting.compared(goal)[0]
    for way in by_denominators(setting, goal):
        if evident(setting, *setting.compared(way.parts[0])[:2]):
            yield way
    yield from by_jensen(setting, goal)
    if is_whole:
        yield from by_common_factor(setting, goal)
        yield from by_shifting(setting, goal)
    if len(poly) == 2 and all(any(e.kind == "sqrt" for e, _ in m) for m in poly):
        yield from by_squares(setting, goal)
