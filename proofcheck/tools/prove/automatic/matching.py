"""Instances of "for all" hypotheses, at the values that make them speak of a given term."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice, product, takewhile

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import BINDERS, number, op, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    App,
    Arrow,
    Base,
    Lambda,
    Term,
    Var,
    apply,
    bind,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.expressions import Expr, Vector
from proofcheck.language.polynomials import whole_number
from proofcheck.library import matrices

from .context import LINEAR, SHORT, Context
from .laurent import key, plus, scaled, written
from .reasons import Reason, Step

MOST_POINTS = 5  # at which a hypothesis on a function is taken
DEEPEST_SUM = 4  # in which a hypothesis is still taken
DEEPEST_INSTANCE = 3  # taken inside one another, as a definition may hide a recurrence
MOST_STEPS = 3  # of a recurrence, that are written out
MOST_INSTANCES = 12  # of one hypothesis, for one term

Values = dict[Var, Term]


@dataclass(eq=False)
class Rule:
    """A formula, under its `unknowns` and their guards."""

    formula: Term
    reason: Reason
    unknowns: list[Var] = field(default_factory=list)
    level: int = SHORT  # of the searches that may take it

    def __post_init__(self) -> None:
        self.core = self.formula
        while (found := operation(self.core))[0] in ("forall", "implies"):
            if found[0] == "implies":
                self.core = found[1][1]
            elif isinstance(sort := found[1][0].sort, Arrow):
                self.unknowns.append(Var(f"?{len(self.unknowns)}", sort.argument))
                self.core = apply(found[1][0], self.unknowns[-1])

    @cached_property
    def patterns(self) -> list[App]:
        uses = [each for each in applications(self.core) if each.head not in self.unknowns]
        return [each for each in uses if not each.free.isdisjoint(self.unknowns)]

    @cached_property
    def unseen(self) -> list[Var]:
        """The unknowns that no symbol is applied to, as `x` in a bound on the norm of `A x`."""
        seen = {arg for each in self.patterns for arg in each.args}
        return [each for each in self.unknowns if each.sort != INT and each not in seen]

    @cached_property
    def is_on_indices(self) -> bool:
        return all(each.sort == INT for each in self.unknowns)

    @cached_property
    def is_bare(self) -> bool:
        """Its indices are those of no sequence, as in the condition of a step size c / (t + b)."""
        return self.is_on_indices and not self.patterns

    @cached_property
    def is_about_matrices(self) -> bool:
        """It is on each entry of a matrix, or of a matrix times a vector."""
        has_product = matrices.times.term in subterms(self.core)
        return self.is_on_indices and (len(self.unknowns) > 1 or has_product)

    @cached_property
    def is_family(self) -> bool:
        """It says that each f_i is convex, or the like."""
        is_property = isinstance(spine(self.core)[0], Defined)
        return is_property and self.is_on_indices and len(self.unknowns) == 1

    @cached_property
    def is_recurrence(self) -> bool:
        """It has one sequence at two places, so each instance could call for another."""
        places = {((e.head, at), index) for e in self.patterns for at, index in _indices(e)}
        moving = [head for head, index in places if not index.free.isdisjoint(self.unknowns)]
        return len(set(moving)) < len(moving) and any(
            not isinstance(e, Var) and not e.loose for _, e in places
        )

    def at(
        self, context: Context, values: Values, level: int = LINEAR
    ) -> tuple[Term, Reason] | None:
        """The core, if the guards hold there."""
        formula, reasons = self.formula, [self.reason]
        waiting = iter(self.unknowns)
        while (found := operation(formula))[0] in ("forall", "implies"):
            if found[0] == "forall":
                value = values[next(waiting)]
                reasons.append(partial(rules.instance, formula, value))
                formula = apply(found[1][0], value)
            elif met := context.holds(found[1][0], level):
                reasons.append(met)
                formula = found[1][1]
            else:
                return None
        return formula, Step(formula, reasons)

    def giving(self, context: Context, formula: Term) -> Reason | None:
        """For a property of each member of a family."""
        for index in [each for each in subterms(formula) if each.sort == INT and not each.loose]:
            values = {self.unknowns[0]: index}
            if substitute(self.core, values) == formula and (found := self.at(context, values)):
                return found[1]
        return None

    def match(self, context: Context, pattern: App, use: App, values: Values) -> Values | None:
        """An argument that holds a bound variable says nothing."""
        found = dict(values)
        for wanted, given in zip(pattern.args, use.args, strict=False):
            inside = wanted.free.intersection(self.unknowns)
            if wanted.loose or given.loose or len(inside) > 1:
                continue
            if not inside:
                if not _alike(context, wanted, given):
                    return None
                continue
            (unknown,) = inside
            value = _solved(context, wanted, unknown, given)
            if value is not None and found.setdefault(unknown, value) != value:
                return None
        return found

    def candidates(self, context: Context, term: Term, uses: list[App]) -> Iterator[Values]:
        found = [
            values
            for pattern in self.patterns
            for use in uses
            if use.head == pattern.head and (values := self.match(context, pattern, use, {}))
        ]
        if (self.unseen or self.is_bare) and any(
            each.sort != INT for each in term.free & self.formula.free
        ):
            found.append({})
        for values in found:
            missing = [each for each in self.unknowns if each not in values]
            own = [arg for use in uses for arg in use.args if arg.sort == INT and not arg.loose]
            if self.is_bare:
                own += [number(1, INT), number(0, INT), *[e.index for e in context.chain[:-1]]]
            choices = product(*[self._choices(context, each, own) for each in missing])
            for chosen in islice(choices, MOST_INSTANCES):
                yield values | dict(zip(missing, chosen, strict=True))

    def _choices(self, context: Context, unknown: Var, own: list[Term]) -> list[Term]:
        topics = ["points", "vectors"] if unknown in self.unseen else ["points"]
        found = own + [each for topic in topics for each in context.noted(topic)]
        found = [each for each in dict.fromkeys(found) if each.sort == unknown.sort]
        if (
            unknown in self.unseen
            and unknown.sort == Vector
            and len(plain := [e for e in found if isinstance(e, Var)]) == 2
        ):
            x, y = map(Expr, plain)
            found += [(x - y).term, (x + y).term]
        return found[:MOST_POINTS]


def _alike(context: Context, a: Term, b: Term) -> bool:
    return a == b or (isinstance(a.sort, Base) and context.poly(a) == context.poly(b))


def _solved(context: Context, pattern: Term, unknown: Var, value: Term) -> Term | None:
    if pattern == unknown:
        return value
    (head, wanted), (other, given) = spine(pattern), spine(value)
    if head == other and isinstance(head, Var):  # as `x(t + 1)` in `f(x(t + 1))`
        pairs = [(p, v) for p, v in zip(wanted, given, strict=True) if unknown in p.free]
        return _solved(context, pairs[0][0], unknown, pairs[0][1]) if pairs else None
    if not pattern.sort == unknown.sort == INT:
        return None
    rest = dict(context.poly(pattern))
    slope = rest.pop(((context.atom(unknown), 1),), 0)
    if abs(slope) != 1 or unknown in written(rest, INT).free:
        return None
    return written(scaled(plus(context.poly(value), rest, -1), slope), INT)


def applications(term: Term) -> list[App]:
    """Of symbols, also those that definitions hide."""
    found: list[App] = []
    for part in subterms(term):
        head, args = spine(part)
        if isinstance(part, App) and isinstance(head, Var):
            found.append(part)
        elif isinstance(head, Defined) and head.itself is None:
            is_whole = len(args) == len(head.parameters)
            if is_whole and any(isinstance(each.sort, Arrow) for each in args):
                found += applications(head.at(head.body, args))
    return list(dict.fromkeys(found))


def instantiate(context: Context, term: Term, level: int) -> None:
    """The context learns what its "for all" hypotheses say of the term."""
    uses, top = applications(term), context.chain[-1]
    near = [each for each in uses if _place(context, each) not in top.notes["far"]]
    top.notes["near"].update(dict.fromkeys(_place(context, each) for each in near))
    for rule in [each for each in context.noted("rules") if each.level <= level]:
        for values in rule.candidates(context, term, near if rule.is_recurrence else uses):
            ordered = [values[each] for each in rule.unknowns]
            places = [context.owner(each) for each in (rule.formula, *ordered)]
            place = max(places, key=lambda each: len(each.chain))
            if len(place.chain) <= DEEPEST_SUM and not _repeats(ordered):
                _instantiate(place, rule, tuple(ordered))


def before_rewriting(context: Context, term: Term) -> None:
    """No atom will have a defined term, so what is said of it is taken now. That does not chain."""
    if not (shared := context.shared).is_rewriting:
        shared.is_rewriting = True
        try:
            instantiate(context, term, SHORT)
        finally:
            shared.is_rewriting = False


def _instantiate(context: Context, rule: Rule, values: tuple[Term, ...]) -> None:
    if (rule, values) in context.memory or context.shared.instances >= DEEPEST_INSTANCE:
        return
    context.memory[rule, values] = None
    context.shared.instances += 1
    try:
        _take(context, rule, values)
    finally:
        context.shared.instances -= 1


def _take(context: Context, rule: Rule, values: tuple[Term, ...]) -> None:
    top = context.chain[-1]
    if instance := rule.at(context, dict(zip(rule.unknowns, values, strict=True))):
        for use in applications(instance[0]) if rule.is_recurrence else ():
            if (place := _place(context, use)) not in top.notes["near"]:
                top.note("far", place)
        context.assume(*instance)


def bring_near(context: Context, term: Term) -> None:
    """A recurrence is taken only one step from the members of sequences that a goal has."""
    top = context.chain[-1]
    for place in [None, *[_place(context, each) for each in applications(term)]]:
        top.note("near", place)
        top.notes["far"].pop(place, None)


def _place(context: Context, use: App) -> Hashable:
    """Its indices; or, as for `f(x(t))`, that of its argument."""
    index = use.args[0]
    for each in use.args if index.sort != INT else ():
        if isinstance(each, App) and isinstance(each.head, Var):
            return _place(context, each)
    return tuple(key(context.poly(e)) for _, e in _indices(use) if not e.loose) or None


def _indices(use: App) -> list[tuple[int, Term]]:
    """Its first arguments, each with its position."""
    return list(enumerate(takewhile(lambda each: each.sort == INT, use.args)))


def _repeats(values: list[Term]) -> bool:
    """A fact about two points says nothing of one."""
    points = [each for each in values if each.sort != INT]
    return len(set(points)) < len(points)


def define(context: Context, rule: Rule) -> bool:
    """An equation that gives a symbol's value rewrites it from now on, unless that is circular."""
    name, sides = operation(rule.core)
    head = spine(sides[0])[0] if name == "=" else None
    if not isinstance(head, Var) or head in rule.unknowns or sides[0].sort == BOOL:
        return False
    if not sides[0].free.issuperset(rule.unknowns) or (
        not rule.unknowns and rule.core != rule.formula
    ):
        return False
    reached = mentioned(context, sides[1].free.union(*[each.free for each in spine(sides[0])[1]]))
    if head in reached and (time := _time(sides)) is not None:
        context.notes["recurrences"].setdefault(head, []).append((rule, time))
    if head in reached or (head == sides[0] and head in context.notes["defined"]):
        return False
    context.notes["defined"].setdefault(head, []).append(rule)
    for point in spine(sides[0])[1]:  # as x in "the gradient at x is 0"
        if point.sort != INT and point.free.isdisjoint(rule.unknowns):
            context.note("points", point)
    return True


def _time(sides: tuple[Term, ...]) -> int | None:
    """The index in which each member of the sequence on the right comes before that on the left."""
    head, args = spine(sides[0])
    members = [each.args for each in applications(sides[1]) if each.head == head]
    for at, index in enumerate(args):
        earlier = [each[at] for each in members if each[at:]]
        is_closed = index.sort == INT and earlier and not any(each.loose for each in earlier)
        if is_closed and all((whole_number(op("-", index, each)) or 0) > 0 for each in earlier):
            return at
    return None


def mentioned(context: Context, symbols: frozenset[Var]) -> frozenset[Var]:
    """These, and those of their definitions."""
    while True:
        defining = [rule for each in symbols for rule in context.notes["defined"].get(each, ())]
        if (more := symbols.union(*[rule.formula.free for rule in defining])) == symbols:
            return symbols
        symbols = more


def value_of(context: Context, term: Term) -> tuple[Term, Reason] | None:
    """What a hypothesis defines the term to be. A recurrence takes x(t + 1) to x(t), no further."""
    (head, args), notes = spine(term), context.chain[-1].notes
    defining = list(notes["defined"].get(head, ()))
    for rule, at in notes["recurrences"].get(head, ()):
        defining += [
            rule for e in args[at : at + 1] if 0 < context.poly(e).get((), 0) <= MOST_STEPS
        ]
    for rule in defining:
        pattern, values = operation(rule.core)[1][0], Values()
        if isinstance(pattern, App) and isinstance(term, App):
            if (found := rule.match(context, pattern, term, {})) is None:
                continue
            values = found
        if len(values) == len(rule.unknowns) and (instance := rule.at(context, values)):
            left, right = operation(instance[0])[1]
            if (same := canonical(context, left))[0] == term:
                return right, (instance[1], same[1])
    return None


def canonical(context: Context, term: Term) -> tuple[Term, Reason]:
    """Its numeric arguments as their polynomials. The solver sees that as a congruence."""
    reasons: list[Reason] = []

    def inside(part: Term) -> Term:
        if isinstance(part, Lambda):
            return bind(part.name, part.argument, argument(part.body))
        if not isinstance(part, App) or getattr(part.head, "name", "") in BINDERS:
            return part
        return apply(part.head, *map(argument, part.args))

    def argument(part: Term) -> Term:
        if part.loose or isinstance(part.sort, Arrow):
            return inside(part)
        if (
            part.sort == BOOL
            or (new := written((found := context.form(part)).poly, part.sort)) == part
        ):
            return part
        reasons.append(Step(op("=", part, new), found.why))
        return new

    return inside(term), reasons


def replaced(term: Term, old: Term, new: Term) -> Term:
    """Outside any binder."""
    if term == old or not isinstance(term, App):
        return new if term == old else term
    return apply(term.head, *[replaced(each, old, new) for each in term.args])
