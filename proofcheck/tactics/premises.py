"""Gathering the premises of one solver step.

The solver treats a quantified formula as an atom, so the instances and witnesses that it needs are
added here, with the definitions that the step cites and the basic facts about each function.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import conjuncts, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    BOOL,
    App,
    Arrow,
    Bound,
    KernelError,
    Lambda,
    Number,
    Term,
    Var,
    spine,
    subterms,
)
from proofcheck.language.expressions import Datum, as_term
from proofcheck.language.notation import about
from proofcheck.language.polynomials import whole_number

from .matching import SMALL_RANGE, candidates, is_trigger
from .theorems import instance, right_side
from .uncited import basic_facts, sign_of, sign_of_sum

ROUNDS = 3  # how often instances may give rise to further instances
MOST_PREMISES = 3000

ASSUMED, WANTED, EITHER = 1, -1, 0


class Premises:
    def __init__(
        self, given: list[Theorem], unfolding: Collection[Term], with_signs: bool, unsigned: object
    ) -> None:
        self.theorems: dict[Term, Theorem] = {}
        self.sums: list[Term] = []
        self._unfolding = unfolding
        self._with_signs, self._unsigned = with_signs, unsigned
        # What will be given needs no witness where another fact asks for it.
        self._given = {part for each in given for part in conjuncts(each.conclusion)}
        self._visited: set[tuple[Term, int]] = set()
        self._noticed: dict[Term, None] = {}
        self._mentioned: dict[Term, list[App]] = defaultdict(list)
        self._open: list[tuple[Term, int]] = []
        self._tried: set[tuple[Term, Term]] = set()
        self._recursive_calls: set[Term] = set()

    def add(self, theorem: Theorem, instances: Sequence[Datum] = ()) -> None:
        self.theorems.setdefault(theorem.conclusion, theorem)
        self._visit(theorem.conclusion, ASSUMED, instances)

    def aim_at(self, goal: Term, witnesses: Sequence[Datum]) -> None:
        self._visit(goal, WANTED, witnesses)
        match operation(goal):
            case ">=", (total, Number(value=0)) if self._with_signs:  # the domain of a root
                for theorem in sign_of_sum(total, "*"):
                    self.record(theorem)

    def terms(self) -> list[Term]:
        """The numbers and atomic formulas met so far, but for those with a bound variable."""
        return [e for e in self._noticed if not e.loose and not isinstance(e.sort, Arrow)]

    def uses_of(self, *heads: Term) -> list[App]:
        return [term for head in heads for term in self._mentioned.get(head, ()) if not term.loose]

    def saturate(self) -> None:
        for _ in range(ROUNDS):
            tried = len(self._tried)
            mentioned = {head: list(terms) for head, terms in self._mentioned.items()}
            for quantified, side in self._open:  # which grows, as instances hold quantifiers
                for value in candidates(spine(quantified)[1][0], mentioned):
                    self._instantiate(quantified, side, value, ())
            if len(self._tried) == tried:
                return

    def record(self, theorem: Theorem) -> None:
        """Add a premise as it is, without the facts about its terms."""
        self.theorems.setdefault(theorem.conclusion, theorem)
        if len(self.theorems) > MOST_PREMISES:
            raise KernelError(
                f"the step needs over {MOST_PREMISES} instances: give values to its facts"
            )

    def _instantiate(self, quantified: Term, side: int, value: Term, rest: Sequence[Datum]) -> None:
        if rest or (quantified, value) not in self._tried:
            self._tried.add((quantified, value))
            self._follow(instance(quantified, value), side, rest)

    def _follow(self, implication: Theorem, side: int, values: Sequence[Datum]) -> None:
        """From a quantified formula on to its instance."""
        self.record(implication)
        self._visit(operation(implication.conclusion)[1][side == ASSUMED], side, values)

    def _visit(self, formula: Term, side: int, values: Sequence[Datum] = ()) -> None:
        if not values:
            if (formula, side) in self._visited:
                return
            self._visited.add((formula, side))
        if side == WANTED and formula in self._given and operation(formula)[0] != "and":
            return self._notice(formula)
        match operation(formula):
            case (("and" | "or"), (left, right)):
                self._visit(left, side, values)
                self._visit(right, side, values)
            case "implies", (left, right):
                self._visit(left, -side)
                self._visit(right, side, values)
            case "not", (operand,):
                self._visit(operand, -side, values)
            case ("forall" | "exists") as name, (predicate,):
                for each in (ASSUMED, WANTED) if side == EITHER else (side,):
                    if (name == "forall") != (each == ASSUMED):
                        self._follow(_witness(formula), each, values)
                    elif values and isinstance(predicate.sort, Arrow):
                        value = as_term(values[0], predicate.sort.argument)
                        self._instantiate(formula, each, value, values[1:])
                    else:
                        self._open.append((formula, each))
            case _:
                self._notice(formula)
                self._unfold(formula, side, values)

    def _notice(self, term: Term) -> None:
        if term in self._noticed:
            return
        self._noticed[term] = None
        if isinstance(term, Var | Number | Bound):
            return
        head, args = spine(term)
        if getattr(head, "name", "") in ("forall", "exists", "choose") and args:
            args = args[1:]
        if isinstance(term, App) and (is_trigger(term) or args != term.args):
            self._mentioned[head].append(term)
        for part in (term.body,) if isinstance(term, Lambda) else args:
            if part.sort == BOOL and not part.loose:
                self._visit(part, EITHER)
            else:
                self._notice(part)
        if term.loose or isinstance(term.sort, Arrow):
            return
        for theorem in basic_facts(term, self._with_signs):
            self.record(theorem)
        if head is SUM:
            self.sums.append(term)
        if not isinstance(head, Defined):
            return
        if self._with_signs and head is not self._unsigned and (sign := sign_of(head, args)):
            self.add(sign)
        if term.sort != BOOL:
            self._unfold(term, EITHER, ())

    def _unfold(self, term: Term, side: int, values: Sequence[Datum]) -> None:
        head, args = spine(term)
        if not isinstance(head, Defined) or not self._is_to_unfold(term, head, args):
            return
        self.record(theorem := _unfolded(term))
        body = right_side(theorem)
        if head.itself is not None:
            self._recursive_calls.update(p for p in subterms(body) if spine(p)[0] is head)
        if body.sort == BOOL:
            self._visit(body, side, values)
        else:
            self._notice(body)

    def _is_to_unfold(self, term: Term, head: Defined, args: tuple[Term, ...]) -> bool:
        if term in self._unfolding or about(head).transparent:
            return True
        cited = head in self._unfolding
        if head.itself is None:
            return cited
        counter, base = operation(operation(head.body)[1][0])[1]
        count = whole_number(head.at(counter, args))
        if count is not None and isinstance(base, Number):
            return (cited or head is SUM) and base.value <= count <= SMALL_RANGE
        return cited and term not in self._recursive_calls


_witness = lru_cache(maxsize=2**12)(rules.witness)
_unfolded = lru_cache(maxsize=2**12)(rules.unfold)
