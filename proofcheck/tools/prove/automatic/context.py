"""What is known at a place in a proof: at its top, or inside some sums."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import RELATIONS, in_range, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, INT, Arrow, Term, Var, apply, substitute
from proofcheck.language.expressions import Value, as_term, index_range
from proofcheck.library import matrices, vectors
from proofcheck.limits import Deadline

from .laurent import (
    INDEX,
    ONE,
    Atom,
    Monomial,
    Poly,
    atoms_of,
    of_atom,
    plus,
    scaled,
    up_to_scale,
    written,
)
from .reasons import Fact, Form, Reason, Step, derived, real

T = TypeVar("T")
Args = TypeVarTuple("Args")

# How hard a search tries. It takes short facts; all facts; their multiples; the laws that relate
# two atoms; and products of two facts.
SHORT, LINEAR, MULTIPLES, LAWS, PRODUCTS = range(5)

NORMS = {each.term for each in (vectors.norm, matrices.frobenius)}
MEASURES = {*NORMS, vectors.inner.term}

ANY = "?any"  # the name of a value of which nothing is assumed
NEGATED = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Writing(IntEnum):
    """What is written out. A definition that is not is only an equation among the facts."""

    NOTHING = 0
    NORMS = 1  # and inner products, as sums
    DEFINITIONS = 2  # too


@dataclass
class Shared:
    """By all contexts of one claim."""

    deadline: Deadline
    atoms: dict[Term, Atom] = field(default_factory=dict)
    nestings: dict[Hashable, list[Atom]] = field(default_factory=dict)  # of alike multiple sums
    settings: dict[Hashable, Any] = field(default_factory=dict)  # by their hypotheses
    sizes: frozenset[Term] = frozenset()  # of the sums in the conclusion
    searches: int = 0  # that are under way, one inside the other
    instances: int = 0  # likewise
    is_rewriting: bool = False  # hypotheses on a defined term are being taken


class Context(ABC):
    """Inside a sum of `size` terms, it has an `index` and knows all that its `parent` does."""

    def __init__(self, shared: Shared, parent: Context | None, size: Term | None) -> None:
        self.shared, self.parent = shared, parent
        self.chain: list[Context] = [self, *(parent.chain if parent else [])]
        self.writing: Writing = parent.writing if parent else Writing.DEFINITIONS
        self.index = Var(f"{INDEX}{len(self.chain)}", INT)
        self.size = self.index if size is None else size
        self.insides: dict[Term, Context] = {}
        self.known: dict[Atom, list[Fact]] = defaultdict(list)
        self.unequal: dict[Hashable, Reason] = {}  # to zero
        self.notes: dict[str, dict[Any, Any]] = defaultdict(dict)
        self.memory: dict[Hashable, Any] = {}
        self.doubts: set[Hashable] = set()  # what could not be found out from the facts so far
        self._forms: dict[Term, Form] = {}

    @abstractmethod
    def _normal(self, term: Term) -> Form: ...

    @abstractmethod
    def assume(self, formula: Term, reason: Reason) -> None: ...

    @abstractmethod
    def follows(self, poly: Poly, relation: str, level: int) -> Fact | None: ...

    @abstractmethod
    def sign(self, atom: Atom) -> Fact | None:
        """That the atom, or its negative, is positive or is not negative."""

    @abstractmethod
    def sources(self, monomial: Monomial, sign: int, level: int) -> list[Fact]:
        """Facts in which the monomial has a coefficient of this sign."""

    def owner(self, term: Term) -> Context:
        """The outermost context in which the term has a meaning."""
        return next(each for each in self.chain if each.index in term.free or not each.parent)

    def keeps(self, head: object) -> bool:
        """Its values stay atoms."""
        return self.writing == Writing.NOTHING and head in MEASURES

    def inside(self, size: Term) -> Context:
        if size not in self.insides:
            self.insides[size] = inner = type(self)(self.shared, self, size)
            guard = in_range(inner.index, size)
            inner.assume(guard, rules.assume(guard))
        return self.insides[size]

    def everywhere(self, formula: Term, reason: Reason) -> Theorem:
        """That a formula of this context holds for each index of its range."""
        guarded = rules.discharge(derived(formula, reason), in_range(self.index, self.size))
        return rules.generalise(guarded, self.index)

    def atom(self, term: Term) -> Atom:
        atoms = self.shared.atoms
        if term not in atoms:
            atoms[term] = Atom(len(atoms) + 1)
            atoms[term].term = term
        return atoms[term]

    def form(self, term: Term) -> Form:
        if term not in self._forms:
            self.shared.deadline.check()
            owner = self.owner(term)
            self._forms[term] = self._normal(term) if owner is self else owner.form(term)
        return self._forms[term]

    def poly(self, term: Term) -> Poly:
        return self.form(term).poly

    def via(self, other: Term | Value, *reasons: Reason) -> Form:
        """The form of a term that equals the other one, for these reasons."""
        found = self.form(other if isinstance(other, Term) else as_term(other))
        return Form(found.poly, (found.why, *reasons))

    def same(self, left: Term | Value, right: Term | Value) -> Step:
        """For terms that have one polynomial."""
        a, b = real(left), real(right)
        return Step(op("=", a, b), lambda: (self.form(a).why, self.form(b).why))

    def is_positive(self, atom: Atom) -> Reason | None:
        sign = self.sign(atom)
        return sign.why if sign and sign.relation == ">" and sign.poly == of_atom(atom) else None

    def note(self, topic: str, what: Hashable, detail: object = None) -> None:
        self.notes[topic].setdefault(what, detail)

    def noted(self, topic: str) -> dict[Any, Any]:
        found: dict[Any, Any] = {}
        for each in self.chain:
            found.update(each.notes[topic])
        return found

    def count(self, *topics: str) -> int:
        return sum(len(each.notes[topic]) for each in self.chain for topic in topics)

    def add(self, fact: Fact) -> None:
        for atom in atoms_of(fact.poly):
            self.known[atom].append(fact)

    def stated(self, formula: Term, *reasons: Reason) -> Fact:
        """A comparison as a fact, given why it holds."""
        poly, relation, why = self.compared(formula)
        return Fact.because(poly, relation, why, *reasons)

    def compared(self, formula: Term) -> tuple[Poly, str, Reason]:
        """A comparison with zero, and why it says the same."""
        relation, sides = operation(formula)
        left, right = map(self.form, reversed(sides) if "<" in relation else sides)
        poly, relation = plus(left.poly, right.poly, -1), relation.replace("<", ">")
        if relation == ">" and sides[0].sort == INT:
            poly, relation = plus(poly, ONE, -1), ">="
        return poly, relation, (left.why, right.why)

    def sides_as_written(self, formula: Term) -> Reason:
        """Why each side of a comparison is its written polynomial, for a linear step."""
        sides = [(real(each), self.form(each)) for each in operation(formula)[1]]
        return lambda: [Step(op("=", side, written(poly)), why) for side, (poly, why) in sides]

    def holds(self, formula: Term, level: int = MULTIPLES) -> Step | None:
        """A quick try, for the conditions of lemmas and hypotheses."""
        match operation(formula):
            case "true", _:
                return Step(formula)
            case "and", (left, right):
                if (first := self.holds(left, level)) and (second := self.holds(right, level)):
                    return Step(formula, first, second)
            case "or", (left, right):
                if either := self.holds(left, level) or self.holds(right, level):
                    return Step(formula, either)
            case "not", (operand,) if (opposite := negation(operand)) != formula:
                if found := self.holds(opposite, level):
                    return Step(formula, found)
            case "forall", _ if formula in (granted := self.noted("granted")):
                return Step(formula, granted[formula])
            case "forall", (predicate,):
                return self._always(formula, predicate, level)
            case "", _ if formula in (properties := self.noted("properties")):
                return Step(formula, properties[formula])
            case "", _:
                for rule in self.noted("families"):
                    if reason := rule.giving(self, formula):
                        return Step(formula, reason)
            case _ if is_comparison(formula):
                poly, relation, why = self.compared(formula)
                if reason := self._compares(poly, relation, level):
                    return Step(formula, reason, why)
        return None

    def _always(self, formula: Term, predicate: Term, level: int) -> Step | None:
        """For each index of a range, or else for every value."""
        assert isinstance(predicate.sort, Arrow)
        symbol = Var(ANY, predicate.sort.argument)
        name, parts = operation(body := apply(predicate, symbol))
        if name != "implies":
            found = self.holds(body, level)
            return found and Step(formula, lambda: rules.generalise(found(), symbol))
        if not (bounds := index_range(parts[0])) or bounds[0] != symbol:
            return None
        inner = self.inside(bounds[1])
        each = inner.holds(body := substitute(parts[1], {symbol: inner.index}), level)
        return each and Step(formula, lambda: inner.everywhere(body, each))

    def _compares(self, poly: Poly, relation: str, level: int) -> Reason | None:
        if relation != "!=":
            return found.why if (found := self.follows(poly, relation, level)) else None
        return (
            self.said_unequal(poly)
            or self._compares(poly, ">", level)
            or self._compares(scaled(poly, -1), ">", level)
            or self.said_unequal(poly)  # those searches take more instances of hypotheses
        )

    def said_unequal(self, poly: Poly) -> Reason | None:
        """A hypothesis says that it is not zero."""
        if not poly or not any(each.unequal for each in self.chain):
            return None
        name = up_to_scale(poly)
        return next((each.unequal[name] for each in self.chain if name in each.unequal), None)

    def consequences(self, formula: Term, reason: Reason) -> Iterator[tuple[Term, Reason]]:
        """Its parts that are no conjunctions, and those under conditions that hold."""
        match operation(formula):
            case "and", parts:
                for part in parts:
                    yield from self.consequences(part, reason)
            case "implies", (condition, rest):
                if met := self.holds(condition):
                    yield from self.consequences(rest, (reason, met))
            case "not", (operand,) if (opposite := negation(operand)) != formula:
                yield from self.consequences(opposite, reason)
            case _:
                yield formula, reason

    def facts(self, theorem: Theorem) -> list[Fact]:
        parts = self.consequences(theorem.conclusion, theorem)
        return [self.stated(part, why) for part, why in parts if is_bound(part)]


def is_comparison(formula: Term) -> bool:
    relation, sides = operation(formula)
    return relation in RELATIONS and sides[0].sort != BOOL


def is_bound(formula: Term) -> bool:
    """A comparison that can be a fact."""
    return is_comparison(formula) and operation(formula)[0] != "!="


def negation(formula: Term) -> Term:
    name, args = operation(formula)
    if is_comparison(formula):
        return op(NEGATED[name], *args)
    if name in ("and", "or"):
        return op("or" if name == "and" else "and", *map(negation, args))
    return args[0] if name == "not" else op("not", formula)


def remembered(function: Callable[[Context, *Args], T]) -> Callable[[Context, *Args], T]:
    """By the context that is its first argument."""

    @wraps(function)
    def recalled(context: Context, *args: *Args) -> T:
        if (question := (function, *args)) not in context.memory:
            context.memory[question] = function(context, *args)
        answer: T = context.memory[question]
        return answer

    return recalled
