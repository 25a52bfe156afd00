"""Rules that are derived from the kernel's, and lemmas at given values of their symbols."""

from functools import lru_cache, reduce

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import implication, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, Arrow, Term, Var, abstract, apply
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.names import fresh

Introduced = list[Var | Theorem]

instance = lru_cache(maxsize=2**11)(rules.instance)


def specialise(theorem: Theorem, *values: Term) -> Theorem:
    for value in values:
        theorem = rules.modus_ponens(instance(theorem.conclusion, value), theorem)
    return theorem


def introduce(goal: Term, taken: frozenset[Var]) -> tuple[Introduced, Term]:
    """Fix the goal's leading "for all" variables, under their own names, and assume its guards."""
    introduced: Introduced = []
    while True:
        match operation(goal):
            case "forall", (predicate,) if isinstance(predicate.sort, Arrow):
                name = getattr(predicate, "name", "x")
                symbol = fresh(Var(name, predicate.sort.argument), taken | goal.free)
                introduced.append(symbol)
                taken, goal = taken | {symbol}, apply(predicate, symbol)
            case "implies", (hypothesis, conclusion):
                introduced.append(rules.assume(hypothesis))
                taken, goal = taken | hypothesis.free, conclusion
            case _:
                return introduced, goal


def withdraw(theorem: Theorem, introduced: Introduced) -> Theorem:
    for each in reversed(introduced):
        if isinstance(each, Var):
            theorem = rules.generalise(theorem, each)
        else:
            theorem = rules.discharge(theorem, each.conclusion)
    return theorem


def choose(theorem: Theorem, named: list[Var], claim: Term, existence: Theorem) -> Theorem:
    """Replace the obtained symbols by choice terms, so that the theorem no longer assumes them."""
    for symbol in reversed(named):
        predicate = abstract(symbol, claim)
        for_any = rules.generalise(rules.discharge(theorem, claim), symbol)
        claim = op("exists", predicate)
        chosen = rules.modus_ponens(rules.witness(claim), rules.assume(claim))
        theorem = rules.modus_ponens(specialise(for_any, op("choose", predicate)), chosen)
    return rules.modus_ponens(rules.discharge(theorem, claim), existence)


def both(left: Theorem, right: Theorem, step: object) -> Theorem:
    law = specialise(_conjunction_law(step), left.conclusion, right.conclusion)
    return rules.modus_ponens(rules.modus_ponens(law, left), right)


@lru_cache(maxsize=1)
def _conjunction_law(step: object) -> Theorem:
    """It is the same question in every step, so a run asks the solver only once."""
    first, second = Var("A", BOOL), Var("B", BOOL)
    law = rules.solve(implication([first, second], op("and", first, second)), [], step)
    return withdraw(law, [first, second])


def borrowed(applied: Applied) -> Theorem:
    """The claim's statement at the given values; its other symbols stand for themselves."""
    claim = applied.claim
    return _borrowed(claim, *[applied.values.get(symbol, symbol) for symbol in claim.symbols])


def lemma_at(claim: Claim, **values: Term) -> Theorem:
    return _borrowed(claim, *[values[symbol.name] for symbol in claim.symbols])


@lru_cache(maxsize=2**10)
def _borrowed(claim: Claim, *values: Term) -> Theorem:
    return specialise(rules.borrow(claim.formula, claim), *values)


@lru_cache(maxsize=2**12)
def law_at(law: Claim, *values: Term) -> Theorem:
    """A lemma without symbols, at these values of its variables. Guards become hypotheses."""
    theorem, guards = _borrowed(law), []
    for value in values:
        while operation(theorem.conclusion)[0] == "implies":
            guards.append(operation(theorem.conclusion)[1][0])
            theorem = rules.modus_ponens(theorem, rules.assume(guards[-1]))
        theorem = specialise(theorem, value)
    return reduce(rules.discharge, reversed(guards), theorem)


def right_side(theorem: Theorem) -> Term:
    return operation(theorem.conclusion)[1][1]
