"""Proofs of steps that have unknowns, such as expectations: around them, and operand by operand.

The same text is the same value, and nothing follows by congruence, for a name may be bound or
random inside. Two operands are compared only by facts that hold at every point.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, product

from proofcheck.limits import Deadline

from ...prove.automatic.context import NEGATED
from ...prove.formal import Solver
from ...prove.latex.deciding import quick_proof
from ...prove.latex.parts import part
from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import TRUE, Node, both, conjuncts, integer, number, relation
from ...reading.latex.printing import LATEX, text
from ...reading.latex.table import INDEX_LETTERS
from ...reading.latex.unknowns import Sort, letters, unknowns_in
from .. import conventions
from ..context.choosing import CLAIMED
from ..context.facts import Fact, Origin
from ..context.problems import Posed
from ..context.prose import Mood
from ..context.scopes import Scopes
from ..document.parts import Sentence, Step
from ..findings import Used
from ..narrowing import is_plain, narrowings
from . import operators
from .chance import Chance
from .constants import Constants
from .extremes import range_of
from .gathering import above, gathered
from .instances import instances
from .laws import ROUNDS, Laws
from .operators import Binders, as_mean, is_monotone, is_open, placed, sort_of
from .powers import multiplied_out, power_of
from .renaming import uniform
from .terms import terms, uncancelled

MOST_PAIRS = 4  # of unknowns whose operands are compared
MOST_OPERATORS = 3  # as which both sides are tried
MOST_AVERAGED = 3  # earlier steps
MOST_EVENTS = 3  # whose indicators are taken case by case

Proof = list[Hypothesis]  # what it uses

_EVENT = re.compile(
    r"\b(?:events?|condition(?:ed|ing|al(?:ly)? on)|with [^.]*probability|w\.?(?:h\.?)?p|given"
    r"|whenever|provided|as long as|succe\w+|on(?= \$\\math))\b",
    re.I,
)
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
    def _constants(self) -> Constants:
        reading, facts = self.posed.reading, self.posed.facts
        arbitrary = {each.declares for each in facts if each.mood == Mood.EVERY}
        return Constants(reading, Chance(reading, self.scopes.document, arbitrary))

    def conventions(self) -> Iterator[Used]:
        """What a proof takes for granted."""
        claim, chance = self.posed.reading.conclusion, self._constants.chance
        parts = dict.fromkeys(claim.walk())
        said = [(e, _granted(e)) for e in parts if e in unknowns_in(claim) or power_of(e)]
        if means := [e for e in map(as_mean, parts) if sort_of(e) == Sort.EXPECTATION]:
            said += [(each, "is not random") for each in chance.sure.values()]
        past = [e for e in parts if e.op == "symbol" if any(chance.is_past(e, m) for m in means)]
        said += [(each, "is known at its time") for each in past]
        if Sort.EXTREME in map(sort_of, parts):
            said += [(each, "is positive") for each in self._constants.positive]
        for each, words in said:
            latex = rf"{LATEX.term(each)} \text{{ {words}}}"
            yield Used(f"{text(each)} {words}", latex, Origin.CONVENTION.value)

    def proof(self, claim: Node, deadline: Deadline) -> Proof | None:
        is_relation, claim = claim.op == "relation", uniform(claim, claim, self._constants)
        return self._shown(claim, list(self.posed.reading.given), deadline) if is_relation else None

    def _shown(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        if not unknowns_in(goal) or goal.op != "relation":
            return self._outside(goal, given, deadline)
        ways = [(0.5, self._by_cases), (0.5, self._by_signs), (0.5, self._multiplied_out)]
        pair = [(0.6, self._stripped), (0.5, self._outside)]
        is_alike = len({as_mean(each).text for each in unknowns_in(goal)}) == 1
        for share, way in (
            *ways,
            *pair[:: 1 if is_alike else -1],
            (0.5, self._averaged),
            (1, self._by_comparisons),
        ):
            if deadline.seconds_left() == 0:
                break
            if (found := way(goal, given, deadline.share(share))) is not None:
                return found
        return None

    def _outside(
        self, goal: Node, given: list[Hypothesis], deadline: Deadline, events: Sequence[Node] = ()
    ) -> Proof | None:
        """With a symbol for each unknown. What has a value only on an event is not given one."""
        if not operators.is_steady(goal):
            return None
        laws = Laws(self._constants, goal, self.ranges)
        given, known = laws.bearing([*given, *self._instances(given, [goal, *laws.of(goal)])])
        hide = _Symbols([goal, *[each.formula for each in given]]).hidden
        origins = {replace(each, formula=hide(each.formula)): each for each in (*given, *known)}
        guarded = {
            name for each in events for name in each.free
        } - self._constants.chance.sure.keys()
        needs = conventions.domains(goal, self.scopes.is_statement(self.step))
        origins |= {Hypothesis(hide(e)): Hypothesis(e) for e in needs if not guarded & {*e.free}}
        reading = part(self.posed.reading, origins, hide(goal))
        bound = operators.bound_letters(self.posed.reading.conclusion)
        usual = [e for e in conventions.usual(reading) if not bound & operators.letters_of(e.free)]
        reading = conventions.assuming(reading, usual)
        own = {*reading.conclusion.free}
        wanted = [
            each
            for each, origin in origins.items()
            if ((fact := self.posed.source(each)) and fact.origin in CLAIMED)
            or (unknowns_in(origin.formula) and (not fact or own & {*each.formula.free}))
        ]
        tries = list(narrowings(reading, wanted))[len(wanted) > 1 :]
        thorough = [(each, True) for each in (tries[0], *tries[1:][-1:])]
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
                    each.formula, targets, self._constants, self._defines(each)
                )
            }
        return [*found]

    def _defines(self, hypothesis: Hypothesis) -> bool:
        """Inside a mean, one by a plain mean would take that for the outer one."""
        fact, parts = self.posed.source(hypothesis), hypothesis.formula.walk()
        is_unclear = self.is_in_mean and any(map(operators.is_total, parts))
        return bool(fact and fact.origin == Origin.DEFINITION and not is_unclear)

    def _by_cases(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """Each indicator is 1 or 0."""
        free = [each for each, binders in placed(goal) if not binders and is_open(each)]
        indicators = [*dict.fromkeys(each for each in free if sort_of(each) == Sort.INDICATOR)]
        events = [_without_exp(each.args[0]) for each in indicators]
        denials = [found for each in events if (found := _denied(each))]
        if not 0 < len(indicators) == len(denials) <= MOST_EVENTS:
            return None
        cases = []
        for values in product((1, 0), repeat=len(events)):
            there = goal
            for indicator, value in zip(indicators, values, strict=True):
                there = operators.replaced(there, indicator, number(value))
            holding = [(denials, events)[value][at] for at, value in enumerate(values)]
            cases.append(_in_case(holding, there))
        return self._outside(both(*cases), given, deadline, events)

    def _by_signs(self, goal: Node, given: list[Hypothesis], deadline: Deadline) -> Proof | None:
        """A bound on the absolute value of a difference of unknowns."""
        size, bound = goal.args
        if goal.text != "<=" or size.text != "abs" or (gap := size.args[0]).op != "-":
            return None
        if not all(map(unknowns_in, gap.args)):
            return None
        found: Proof = []
        for each in (gap, gap.but(args=gap.args[::-1])):
            if (half := self._shown(relation(each, "<=", bound), given, deadline)) is None:
                return None
            found += half
        return [*dict.fromkeys(found)]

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
            one = (above if sign == "<=" else gathered)(left, like, self._constants)
            other = gathered(right, like, self._constants)
            if one and other and one.axes == other.axes and (one, other) != (left, right):
                inner = _compared(one, sign, other)
                if (found := self._inside(like, inner, given, deadline.share(0.7))) is not None:
                    return found
        return None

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
        shared = {each for each, _ in left} & {each for each, _ in right}
        pairs = (
            (one, other, binders)
            for (one, binders), (other, theirs) in dict.fromkeys(product(left, right))
            if one.text == other.text and not {one, other} & shared
            if one.args[0].axes == other.args[0].axes and _ranges(binders) == _ranges(theirs)
        )
        signs = ["=", *[e for e in (goal.text, _MIRRORED.get(goal.text)) if e in _MIRRORED]]
        for one, other, binders in islice(pairs, MOST_PAIRS):
            for sign in signs if is_monotone(one) and not one.axes else signs[:1]:
                inner = _compared(one.args[0], sign, other.args[0])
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
        for each in binders:
            index = integer(each.name)
            kept += [Hypothesis(relation(each.args[0], "<=", index))]
            kept += [Hypothesis(relation(index, "<=", each.args[1]))]
        own = operators.own_letters(unknown)
        kept = [each for each in kept if not own & operators.all_letters(each.formula)]
        kept += map(Hypothesis, conjuncts(operators.where(unknown) or TRUE))
        ranges = (*self.ranges, *[range_of(unknown)] * (sort_of(unknown) == Sort.EXTREME))
        is_in_mean = self.is_in_mean or sort_of(as_mean(unknown)) == Sort.EXPECTATION
        found = replace(self, ranges=ranges, is_in_mean=is_in_mean)._shown(goal, kept, deadline)
        return found and [each for each in found if not (each.source is None and indices)]

    def _is_everywhere(self, hypothesis: Hypothesis) -> bool:
        """As opposed to in one case, or on an event."""
        fact, formula = self.posed.source(hypothesis), hypothesis.formula
        symbols = [each for each in formula.walk() if each.op == "symbol"]
        random = self._constants.chance.random
        if fact is None or all(
            e.is_whole and not (e.args or e.name.letter in random) for e in symbols
        ):
            return fact is None or fact.origin != Origin.CASE or _is_range(fact)
        if fact.origin in (Origin.CASE, Origin.TEXT, Origin.RESULT):
            return False
        has_case = any(e.origin == Origin.CASE and not _is_range(e) for e in self.posed.facts)
        if fact.origin == Origin.STEP and has_case:
            return False
        return fact.origin == Origin.USER or not self._speaks_of_events(fact)

    def _speaks_of_events(self, fact: Fact) -> bool:
        """Its own sentence, or for an earlier step anything in its proof before it."""
        passages, place = self.scopes.document.passages, fact.place
        near = passages[max(0, place - (30 if fact.origin == Origin.STEP else 1)) : place + 2]
        own = [e for e in near if isinstance(e, Sentence) and e.block is passages[place].block]
        own += [reason for each in fact.steps for reason in each.reasons]
        return any(_EVENT.search(each.text) for each in own)


def _solved(equation: Node) -> Iterator[tuple[Node, Node]]:
    """A matrix or a vector that stands alone on one side, and the other side."""
    for side, value in (equation.args, equation.args[::-1]):
        if side.op == "symbol" and side.axes and not side.args and side.name not in value.free:
            yield side, value
            return


def _granted(unknown: Node) -> str:
    if power := power_of(unknown):
        return "exists" + ", and its matrix is symmetric" * (power.exponent.denominator > 1)
    return "is finite, and the same wherever it is written so"


def _is_range(fact: Fact) -> bool:
    return fact.mood == Mood.EVERY and all(
        each.letter in (*INDEX_LETTERS, "T", "N", "K") for each in fact.names
    )


def _ranges(binders: Binders) -> list[tuple[Name, tuple[Node, ...]]]:
    return [(each.name, each.args[:3]) for each in binders]


def _compared(one: Node, sign: str, other: Node) -> Node:
    """Of two events, the smaller implies the other."""
    if one.op not in ("relation", "and", "or", "forall"):
        return relation(one, sign, other)
    one, other = map(_without_exp, (one, other))
    ways = {"<=": Node("implies", (one, other)), ">=": Node("implies", (other, one))}
    return ways.get(sign) or Node("and", tuple(ways.values()))


def _in_case(holding: list[Node], claim: Node) -> Node:
    """Where it compares numerals and fails, the case itself must not occur."""
    parts = [*terms(Node("-", claim.args))]
    if holding[1:] and all(each.op == "number" for _, each in parts):
        gap = sum(scale * each.value for scale, each in parts)
        if not {"=": gap == 0, "<=": gap <= 0, ">=": gap >= 0}.get(claim.text, True):
            return Node("implies", (both(*holding[1:]), _denied(holding[0]) or claim))
    return Node("implies", (both(*holding), claim))


def _denied(event: Node) -> Node | None:
    if event.op in ("and", "or"):
        parts = [found for each in event.args if (found := _denied(each))]
        is_whole = len(parts) == len(event.args) > 0
        return Node("or" if event.op == "and" else "and", tuple(parts)) if is_whole else None
    is_plain = event.op == "relation" and not any(each.axes for each in event.args)
    return event.but(text=NEGATED[event.text]) if is_plain else None


def _without_exp(event: Node) -> Node:
    is_raised = event.op == "relation" and all(e.text == "exp" and not e.axes for e in event.args)
    return event.but(args=tuple(each.args[0] for each in event.args)) if is_raised else event


def _runs_as_integer(unknown: Node, goal: Node) -> bool:
    """Its variable is no index here, but has that type from elsewhere."""
    symbols = [each for each in goal.walk() if each.op in ("symbol", "entry")]
    indices = {name for each in symbols for e in each.args[each.op == "entry" :] for name in e.free}
    whole = {each.name for each in symbols if each.is_whole and each.name in goal.free}
    return any(each.letter in letters(unknown.text) for each in whole - indices)


class _Symbols:
    """Each unknown's is a family over the indices that it has, and that some binder binds."""

    def __init__(self, formulas: Sequence[Node]) -> None:
        binders = (each for formula in formulas for _, around in placed(formula) for each in around)
        self._indices = {each.name for each in binders if each.variable.is_whole}
        self._names: dict[tuple[object, ...], Name] = {}

    def hidden(self, node: Node) -> Node:
        if node.op != "unknown":
            return node.but(args=tuple(map(self.hidden, node.args)))
        indices = tuple(integer(each) for each in node.free if each in self._indices)
        name = Name(f"unknown{len(self._names)}", family="_" * bool(indices))
        name = self._names.setdefault((node.name, node.text, node.args[0], indices), name)
        return Node("symbol", indices, name=name, rows=node.rows, columns=node.columns)
