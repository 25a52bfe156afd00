"""Proofs of steps that have unknowns, such as expectations: around them, and operand by operand.

The same text is the same value, and nothing follows by congruence, for a name may be bound or
random inside. Two operands are compared only by facts that hold at every point.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice, product

from proofcheck.limits import Deadline

from ...prove.formal import Solver
from ...prove.latex.deciding import quick_proof
from ...prove.latex.parts import part
from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, TRUE, Node, conjuncts, integer, relation
from ...reading.latex.unknowns import Sort, letters, unknowns_in
from .. import conventions
from ..context.choosing import CLAIMED
from ..context.facts import Origin
from ..context.moods import Mood
from ..context.problems import Posed
from ..context.scopes import Scopes
from ..document.parts import Step
from ..narrowing import is_plain, narrowings
from . import events, operators, optima
from .chance import Chance
from .constants import Constants
from .extremes import range_of
from .gathering import above, gathered
from .generality import is_everywhere
from .hiding import Symbols
from .instances import instances
from .laws import ROUNDS, Laws
from .means import has_tower_rule
from .operators import Binders, as_mean, is_monotone, is_open, placed, sort_of
from .powers import multiplied_out, without_inverse
from .renaming import uniform
from .terms import summands, uncancelled

MOST_PAIRS = 4  # of unknowns whose operands are compared
MOST_OPERATORS = 3  # as which both sides are tried
MOST_AVERAGED = 3  # earlier steps

Proof = list[Hypothesis]  # what it uses
Way = Callable[[Node, list[Hypothesis], Deadline], Proof | None]

_MIRRORED = {"<=": ">=", ">=": "<="}


@dataclass
class Around:
    scopes: Scopes
    step: Step
    posed: Posed
    solver: Solver
    ranges: tuple[str, ...] = ()  # of the suprema and infima that were stripped off
    is_in_mean: bool = False

    @cached_property
    def constants(self) -> Constants:
        reading, facts = self.posed.reading, self.posed.facts
        arbitrary = {each.declares for each in facts if each.mood == Mood.EVERY}
        return Constants(reading, Chance(reading, self.scopes.document, arbitrary))

    def proof(self, claim: Node, deadline: Deadline) -> Proof | None:
        is_relation, claim = claim.op == "relation", uniform(claim, claim, self.constants)
        given = [
            replace(each, formula=formula)
            for each in self.posed.reading.given
            for formula in optima.facts(each.formula, self.constants)
        ]
        if is_relation and any(map(optima.is_optimum, claim.args)):
            return self._optimal(claim, given, deadline)
        return self._shown(claim, given, deadline) if is_relation else None

    def _optimal(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        for operator, needs in optima.reductions(goal, self.constants):
            found = self._all(partial(self._inside, operator), needs, given, deadline.share(0.6))
            if found is not None:
                return found
        return None

    def _all(
        self, way: Way, goals: list[Node], given: list[Hypothesis], deadline: Deadline
    ) -> Proof | None:
        found: Proof = []
        for each in goals:
            if (one := way(each, given, deadline)) is None:
                return None
            found += one
        return [*dict.fromkeys(found)]

    def _unfolded(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """With the terms written out that an equation defines by unknowns."""
        whole, used = goal, list[Hypothesis]()
        for each in [*given, *self._instances(given, [goal])]:
            term, value = each.formula.args if each.formula.text == "=" else (goal, goal)
            if term.op in ("symbol", "apply") and unknowns_in(value) and term not in value.walk():
                before, whole = whole, operators.replaced(whole, term, value)
                used += [each] * (before != whole)
        rest = [each for each in given if each.source not in {e.source for e in used}]
        found = self._shown(uniform(whole, whole, self.constants), rest, deadline) if used else None
        return None if found is None else [*used, *found]

    def _shown(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        if not unknowns_in(goal) or goal.op != "relation":
            return self._outside(goal, given, deadline)
        ways = [(0.5, self._by_cases), (0.5, self._by_signs), (0.5, self._multiplied_out)]
        pair = [(0.6, self._stripped), (0.5, self._outside)]
        is_alike = len({as_mean(each).text for each in unknowns_in(goal)}) == 1
        for share, way in (
            *ways,
            *pair[:: 1 if is_alike else -1],
            (0.5, self._termwise),
            (0.5, self._averaged),
            (0.6, self._unfolded),
            (0.6, self._weighted),
            (0.7, self._both_ways),
            (0.7, self._by_inverting),
            (1, self._by_comparisons),
        ):
            if deadline.seconds_left() == 0:
                break
            if (found := way(goal, given, deadline.share(share))) is not None:
                return found
        return None

    def _outside(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline, cases: Sequence[Node] = ()
    ) -> Proof | None:
        """With a symbol for each unknown. What has a value only on an event is not given one."""
        if not operators.is_steady(goal):
            return None
        laws = Laws(self.constants, goal, self.ranges)
        given, known = laws.bearing([*given, *self._instances(given, [goal, *laws.of_goal])])
        hide = Symbols([goal, *[each.formula for each in given]]).hidden
        origins = {replace(each, formula=hide(each.formula)): each for each in (*given, *known)}
        guarded = {name for each in cases for name in each.free} - self.constants.chance.sure.keys()
        needs = conventions.domains(goal, self.scopes.is_statement(self.step))
        origins |= {Hypothesis(hide(e)): Hypothesis(e) for e in needs if not guarded & {*e.free}}
        reading = part(self.posed.reading, origins, hide(goal))
        bound = operators.bound_letters(self.posed.reading.conclusion)
        bound |= {e.name.letter for e in self.posed.reading.conclusion.walk() if e.op in BINDERS}
        usual = [e for e in conventions.usual(reading) if not bound & operators.letters_of(e.free)]
        reading = conventions.assuming(reading, usual)
        own = {*reading.conclusion.free}
        own |= {e for each in known for one in unknowns_in(each.formula) for e in hide(one).free}
        wanted = [
            each
            for each, origin in origins.items()
            if ((fact := self.posed.source(each)) and fact.origin in CLAIMED)
            or (unknowns_in(origin.formula) and (not fact or own & {*each.formula.free}))
        ]
        tries = list(narrowings(reading, wanted))[len(wanted) > 1 :]
        thorough = [(each, True) for each in (tries[0], *tries[1:][-1:])]
        alone = {*laws.of_goal}
        least = [
            each
            for each in reading.given
            if (formula := origins.get(each, each).formula) in alone
            or (is_plain(formula) and not unknowns_in(formula))
        ]
        tries = [part(reading, least, reading.conclusion), *tries]
        tries = list({each.given: each for each in tries}.values())
        for few, with_laws in [*[(each, False) for each in tries], *thorough]:
            if found := quick_proof(few, self.solver, deadline, deadline.share(0.3), with_laws):
                return [origins.get(each, each) for each in found.used]
        return None

    def _instances(self, given: list[Hypothesis], formulas: list[Node]) -> list[Hypothesis]:
        """Of the facts for all x, at the terms of these formulas and then of those instances."""
        found: dict[Hypothesis, None] = {}
        for _ in range(ROUNDS):
            targets = [
                *dict.fromkeys(chain(*map(placed, [*formulas, *[e.formula for e in found]])))
            ]
            found |= {
                replace(each, formula=instance): None
                for each in given
                if each.formula.op == "forall" and unknowns_in(each.formula)
                for instance in instances(
                    each.formula, targets, self.constants, self._defines(each)
                )
            }
        return [*found]

    def _defines(self, hypothesis: Hypothesis) -> bool:
        """Inside a mean, one by a plain mean would take that for the outer one."""
        fact, parts = self.posed.source(hypothesis), hypothesis.formula.walk()
        is_unclear = self.is_in_mean and any(map(operators.is_total, parts))
        return bool(fact and fact.origin == Origin.DEFINITION and not is_unclear)

    def _by_cases(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        found = events.cases(goal)
        return self._outside(found.claim, given, deadline, found.events) if found else None

    def _weighted(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        plain = events.weighted(goal)
        return self._shown(plain, given, deadline) if plain != goal else None

    def _both_ways(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """A supremum is a bound, and is reached."""
        if goal.text != "=" or [*map(sort_of, unknowns_in(goal))] != [Sort.EXTREME]:
            return None
        return self._all(self._shown, [goal.but(text=e) for e in _MIRRORED], given, deadline)

    def _by_inverting(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline
    ) -> Proof | None:
        found = without_inverse(goal)
        return self._shown(found, given, deadline) if found else None

    def _by_signs(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """A bound on the absolute value of a difference of unknowns."""
        size, bound = goal.args
        if goal.text != "<=" or size.text != "abs" or (gap := size.args[0]).op != "-":
            return None
        if not all(map(unknowns_in, gap.args)):
            return None
        halves = [relation(each, "<=", bound) for each in (gap, gap.but(args=gap.args[::-1]))]
        return self._all(self._shown, halves, given, deadline)

    def _multiplied_out(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline
    ) -> Proof | None:
        """As it stands, and then with the matrices and vectors that equations define put in."""
        inside = {name for each in unknowns_in(goal) for name in each.free}
        put = {
            side.name: (each, value)
            for each in given[::-1]
            if each.formula.text == "="
            for side, value in _solved(each.formula)
            if side.name in {*goal.free} - inside
        }
        shapes = [
            each for each in given if each.formula.op == "property" and each.formula.args[0].axes
        ]
        for chosen in ({}, *[put] * bool(put)):
            used = [each for each, _ in chosen.values()]
            whole = goal.substituted({name: value for name, (_, value) in chosen.items()})
            plain = multiplied_out(whole, [each.formula for each in shapes])
            if (
                plain != whole
                and (found := self._outside(plain, given, deadline.share(0.6))) is not None
            ):
                return [*dict.fromkeys([*used, *shapes, *found])]
        return None

    def _stripped(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """If each side can be written as one operator, by the operands alone."""
        sign = "=" if goal.text == "=" else "<=" if goal.text in _MIRRORED else ""
        left, right = uncancelled(goal)[:: -1 if goal.text == ">=" else 1]
        parts = [each for each in (*unknowns_in(left), *unknowns_in(right)) if is_open(each)]
        likes = {each.text: each for each in (*parts, *map(as_mean, parts))[::-1]}
        for like in [*likes.values()][::-1][: MOST_OPERATORS * bool(sign)]:
            if sign == "<=" and not is_monotone(like):
                continue
            one = (above if sign == "<=" else gathered)(left, like, self.constants)
            other = gathered(right, like, self.constants)
            if one and other and one.axes == other.axes and (one, other) != (left, right):
                inner = events.compared(one, sign, other)
                for each in (inner, *self._conditioned(like, inner, given)):
                    if (found := self._inside(like, each, given, deadline.share(0.7))) is not None:
                        return found
        return None

    def _conditioned(self, mean: Node, goal: Node, given: list[Hypothesis]) -> list[Node]:
        """Under a total mean, it suffices to compare the means given what a fact is given."""
        if (
            sort_of(mean) != Sort.EXPECTATION
            or not operators.is_total(mean)
            or goal.op != "relation"
        ):
            return []
        partial_means = {
            each.text: each
            for fact in given
            for each in unknowns_in(fact.formula)
            if has_tower_rule(each, self.constants) and not operators.is_total(each)
        }
        return [
            goal.but(args=tuple(operators.at(each, side) for side in goal.args))
            for each in islice(partial_means.values(), MOST_OPERATORS)
        ]

    def _termwise(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        if goal.text not in ("=", *_MIRRORED) or not (found := summands(goal)):
            return None
        like, term = found
        own = _bounds(like)
        kept = [each for each in given if like.name not in each.formula.free]
        used = self._shown(term, [*kept, *own], deadline)
        return used and [each for each in used if each not in own]

    def _averaged(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """From the total expectation of both sides of an earlier step."""
        means = [
            e for e in unknowns_in(goal) if sort_of(e) == Sort.EXPECTATION and operators.is_total(e)
        ]
        earlier = [
            each
            for each in given
            if (fact := self.posed.source(each)) and fact.origin == Origin.STEP
            if each.formula.text in ("=", *_MIRRORED) and self._is_everywhere(each)
            if not any(map(operators.is_total, unknowns_in(each.formula)))
        ]
        for mean, each in product(means[:1], earlier[:MOST_AVERAGED]):
            sides = tuple(operators.at(mean, side) for side in each.formula.args)
            averaged = Hypothesis(each.formula.but(args=sides))
            signs = [other for other in given if is_plain(other.formula)]
            if found := self._outside(goal, [*signs, averaged], deadline.share(0.5)):
                return [each, *found]
        return None

    def _by_comparisons(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline
    ) -> Proof | None:
        derived = dict(self._comparisons(goal, given, deadline.share(0.7)))
        if derived and (found := self._outside(goal, [*given, *derived], deadline)) is not None:
            return [e for each in found for e in (*derived.get(each, ()), each)]
        return None

    def _comparisons(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline
    ) -> Iterator[tuple[Hypothesis, Proof]]:
        """Of one operator at an operand on the left, and at another on the right."""
        left, right = ([e for e in placed(side) if is_open(e[0])] for side in goal.args)
        said = [e for each in given for e in placed(each.formula) if is_open(e[0]) and not e[1]]
        shared = {each for each, _ in left} & {each for each, _ in right}
        kin = [
            (one, other)
            for one, other in product([*left, *right], said)
            if one not in said and other not in (*left, *right)
            if {*one[0].free} == {*other[0].free}
        ]
        pairs = (
            (one, other, binders)
            for (one, binders), (other, theirs) in dict.fromkeys([*product(left, right), *kin])
            if one.text == other.text and not {one, other} & shared
            if one.args[0].axes == other.args[0].axes and _ranges(binders) == _ranges(theirs)
        )
        signs = ["=", *[e for e in (goal.text, _MIRRORED.get(goal.text)) if e in _MIRRORED]]
        for one, other, binders in islice(pairs, MOST_PAIRS):
            for sign in signs if is_monotone(one) and not one.axes else signs[:1]:
                inner = events.compared(one.args[0], sign, other.args[0])
                if (
                    found := self._inside(one, inner, given, deadline.share(0.6), binders)
                ) is not None:
                    yield Hypothesis(operators.closed(relation(one, sign, other), binders)), found
                    break

    def _inside(
        self,
        unknown: Node,
        goal: Node,
        given: list[Hypothesis],
        deadline: Deadline,
        binders: Binders = (),
    ) -> Proof | None:
        """At every point. A sum's index is then any one in its range."""
        if sort_of(unknown) in (Sort.EXTREME, Sort.INTEGRAL) and _runs_as_integer(unknown, goal):
            return None
        indices = {each.name for each in binders}
        kept = [e for e in given if self._is_everywhere(e) and not indices & {*e.formula.free}]
        kept += [e for each in binders for e in _bounds(each)]
        kept = [
            each
            for each in kept
            if not self.constants.concerns(each.formula, unknown) or self._follows(each, unknown)
        ]
        kept += map(Hypothesis, conjuncts(operators.where(unknown) or TRUE))
        ranges = (*self.ranges, *[range_of(unknown)] * (sort_of(unknown) == Sort.EXTREME))
        is_in_mean = self.is_in_mean or sort_of(as_mean(unknown)) == Sort.EXPECTATION
        found = replace(self, ranges=ranges, is_in_mean=is_in_mean)._shown(goal, kept, deadline)
        return found and [each for each in found if not (each.source is None and indices)]

    def _follows(self, hypothesis: Hypothesis, mean: Node) -> bool:
        """It defines a function's value that shows what is averaged over, as D(h_S) shows S."""
        formula, own = hypothesis.formula, operators.own_letters(mean)
        if (
            sort_of(mean) != Sort.EXPECTATION
            or formula.text != "="
            or not self._defines(hypothesis)
        ):
            return False
        left = formula.args[0]
        is_shown = own & operators.all_letters(formula) <= operators.all_letters(left)
        return left.op == "apply" and is_shown and bool(formula.args[1].free)

    def _is_everywhere(self, hypothesis: Hypothesis) -> bool:
        return is_everywhere(hypothesis, self.posed, self.constants.chance)


def _solved(equation: Node) -> Iterator[tuple[Node, Node]]:
    """A matrix or a vector that stands alone on one side, and the other side."""
    for side, value in (equation.args, equation.args[::-1]):
        if side.op == "symbol" and side.axes and not side.args and side.name not in value.free:
            yield side, value
            return


def _bounds(binder: Node) -> list[Hypothesis]:
    (low, high), index = binder.args[:2], integer(binder.name)
    return [Hypothesis(relation(low, "<=", index)), Hypothesis(relation(index, "<=", high))]


def _ranges(binders: Binders) -> list[tuple[Name, tuple[Node, ...]]]:
    return [(each.name, each.args[:3]) for each in binders]


def _runs_as_integer(unknown: Node, goal: Node) -> bool:
    """Its variable is no index here, but has that type from elsewhere."""
    symbols = [each for each in goal.walk() if each.op in ("symbol", "entry")]
    indices = {name for each in symbols for e in each.args[each.op == "entry" :] for name in e.free}
    whole = {each.name for each in symbols if each.is_whole and each.name in goal.free}
    return any(each.letter in letters(unknown.text) for each in whole - indices)
