"""A context with all that it can do: normal forms, hypotheses, signs and searches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import conjuncts, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, REAL, Base, Term, Var, spine, subterms

from .combining import Effort, combine
from .context import (
    LAWS,
    LINEAR,
    MULTIPLES,
    SHORT,
    Context,
    Shared,
    Writing,
    is_bound,
    is_comparison,
)
from .laurent import Atom, Monomial, Poly, key, of_atom, scaled, up_to_scale
from .matching import Rule, define
from .meanings import logarithm_of_sides, own_sign, plain_sign, squared_sides
from .multiplying import direction, evident
from .normal import normal
from .noticing import notice, notice_formula
from .properties import learn
from .reasons import ZERO, Fact, Form, Reason, Step, real
from .sources import sources
from .summing import fix_total

DEEPEST = 6  # searches inside one another

_QUICK = {
    SHORT: Effort(SHORT, 3, 20),
    LINEAR: Effort(LINEAR, 3, 30),
    MULTIPLES: Effort(MULTIPLES, 4, 50),
    LAWS: Effort(LAWS, 4, 80, True),
}


class Setting(Context):
    hypotheses: tuple[Theorem, ...] = ()

    @staticmethod
    def of(shared: Shared, hypotheses: Sequence[Theorem], writing: Writing) -> Setting:
        if (name := (writing, *[e.conclusion for e in hypotheses])) not in shared.settings:
            (new := Setting(shared, None, None)).writing = writing
            shared.settings[name] = new._starting_from(hypotheses)
        found: Setting = shared.settings[name]
        return found

    def _starting_from(self, hypotheses: Sequence[Theorem]) -> Setting:
        """Definitions come first, and then what helps to bring the others to their forms."""
        self.hypotheses = tuple(hypotheses)
        parts = [(part, each) for each in hypotheses for part in conjuncts(each.conclusion)]
        if self.writing == Writing.DEFINITIONS:
            parts = [(part, each) for part, each in parts if not define(self, Rule(part, each))]
        totals = [part for part, each in parts if fix_total(self, part, each)]
        parts.sort(key=lambda pair: _difficulty(pair[0], self.notes["defined"].keys()))
        self._take([pair for pair in parts if _is_basic(pair[0])])
        if self.writing != Writing.NOTHING:  # their laws need inner products to be linear
            learn(self)
        self._take([pair for pair in parts if not _is_basic(pair[0])])
        for each in totals:
            notice(self, of_atom(self.atom(operation(each)[1][0])))
        return self

    def assuming(self, *hypotheses: Theorem) -> Setting:
        return Setting.of(self.shared, [*self.hypotheses, *hypotheses], self.writing)

    def _take(self, parts: list[tuple[Term, Theorem]]) -> None:
        for part, reason in parts:
            self.assume(part, reason)
            self._forget()

    def _forget(self) -> None:
        self.doubts.clear()
        for atom in self.notes.pop("weak", ()):  # it may now be known to be positive
            self.memory.pop(atom)
        for inner in self.insides.values():
            if isinstance(inner, Setting):
                inner._forget()

    def _normal(self, term: Term) -> Form:
        return normal(self, term)

    def assume(self, formula: Term, reason: Reason) -> None:
        for part, why in self.consequences(formula, reason):
            name = operation(part)[0]
            if is_comparison(part):
                poly, relation, same = self.compared(part)
                if relation != "!=":
                    self.add(fact := Fact.because(poly, relation, same, why))
                    for each in (*squared_sides(self, fact), *logarithm_of_sides(self, fact)):
                        self.add(each)
                    notice_formula(self, part)
                elif poly:
                    self.unequal[up_to_scale(poly)] = why, same
                    self._strengthen(part, poly, (why, same))
            elif name == "forall":
                rule = Rule(part, why)
                self.note("families" if rule.is_family else "rules", rule)
            elif name == "or":
                self.note("alternatives", part, why)
            elif isinstance(spine(part)[0], Defined):
                self.note("properties", part, why)

    def _strengthen(self, unequal: Term, poly: Poly, why: Reason) -> None:
        """No factor of a product is zero either, and a norm or a count is then positive."""
        factors = [atom for each in poly for atom, power in each if power > 0]
        if len(poly) == 1 and factors and list(poly) != list(of_atom(factors[0])):
            for each in [op("!=", real(atom.term), ZERO) for atom in factors]:
                self.assume(each, Step(each, why))
        weak, strict = (op(each, *operation(unequal)[1]) for each in (">=", ">"))
        if (sign := self.holds(weak, SHORT)) and not self.holds(strict, SHORT):
            self.assume(strict, Step(strict, why, sign))

    def sources(self, monomial: Monomial, sign: int, level: int) -> list[Fact]:
        return sources(self, monomial, sign, level)

    def follows(self, poly: Poly, relation: str, level: int) -> Fact | None:
        if (question := (key(poly), relation)) in self.memory:
            found: Fact | None = self.memory[question]
            return found
        if self.shared.searches >= DEEPEST or (question, level) in self.doubts:
            return evident(self, poly, relation)
        self.doubts.add((question, level))  # also while it is under way
        if found := self.search(poly, relation, _QUICK[level]):
            self.memory[question] = found
        return found

    def attempt(self, poly: Poly, relation: str, effort: Effort) -> Fact | None:
        """A search for a goal, which is not repeated."""
        if (question := (key(poly), relation, effort)) not in self.memory:
            self.memory[question] = self.search(poly, relation, effort)
        found: Fact | None = self.memory[question]
        return found

    def search(
        self, poly: Poly, relation: str, effort: Effort, hints: Iterable[Fact] = ()
    ) -> Fact | None:
        self.shared.searches += 1
        try:
            return combine(self, poly, relation, effort, hints)
        finally:
            self.shared.searches -= 1

    def sign(self, atom: Atom) -> Fact | None:
        if atom in self.memory or atom in self.doubts:
            found: Fact | None = self.memory.get(atom)
            return found
        if (owner := self.owner(atom.term)) is not self:
            return owner.sign(atom)
        self.doubts.add(atom)
        depth, self.shared.searches = self.shared.searches, 0  # it is asked only once
        try:
            return self._sign(atom)
        finally:
            self.shared.searches = depth

    def _at_the_start(self, bound: Var) -> list[Fact]:
        """A bound on each entry is one on the first, and that may give its sign."""
        found = []
        for rule in self.noted("rules") if bound.sort == REAL else ():
            if rule.is_on_indices and bound in rule.formula.free and not rule.is_recurrence:
                starts = (dict.fromkeys(rule.unknowns, number(each, INT)) for each in (0, 1))
                for formula, why in islice(filter(None, (rule.at(self, e) for e in starts)), 1):
                    found += [self.stated(formula, why)] if is_bound(formula) else []
        return found

    def _sign(self, atom: Atom) -> Fact | None:
        if weak := plain_sign(self, atom):
            self.memory[atom] = weak
        found = own_sign(self, atom) or weak
        alone = [e.poly for e in self.known.get(atom, ()) if len(e.poly) == 1]
        is_factor = any(each.keys() != of_atom(atom).keys() for each in alone)
        is_symbol = isinstance(atom.kind, Var)
        effort = _QUICK[MULTIPLES if is_factor and is_symbol else SHORT]
        for side in (1, -1):
            found = found or self.search(scaled(of_atom(atom), side), ">=", effort)
        if not found and isinstance(atom.term, Var) and (hints := self._at_the_start(atom.term)):
            found = self.search(of_atom(atom), ">=", _QUICK[SHORT], hints)
        if found:
            self.memory[atom] = found
        if found and found.relation != ">":
            signed = scaled(of_atom(atom), direction(found))
            if unequal := self.said_unequal(signed):
                self.memory[atom] = found = Fact.because(signed, ">", found.why, unequal)
            else:
                self.memory[atom] = found = self.search(signed, ">", effort) or found
            if found.relation != ">":
                self.note("weak", atom)
        return found


def _is_basic(formula: Term) -> bool:
    """It is about numbers alone, or else it is only stored."""
    is_scalar = all(isinstance(each.sort, Base) for each in formula.free)
    return is_scalar or operation(formula)[0] in ("forall", "")


def _difficulty(formula: Term, defined: Iterable[Var]) -> tuple[int, ...]:
    """A defined symbol waits for the signs of what defines it."""
    name, waits = operation(formula)[0], not formula.free.isdisjoint(defined)
    sizes = len(conditions(formula)), len([*subterms(formula)])
    return name != "forall", name == "implies", waits, *sizes
