"""Theorems at given values of their symbols."""

from functools import lru_cache, reduce

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Applied, Claim

instance = lru_cache(maxsize=2**11)(rules.instance)


def specialise(theorem: Theorem, *values: Term) -> Theorem:
    for value in values:
        theorem = rules.modus_ponens(instance(theorem.conclusion, value), theorem)
    return theorem


def borrowed(applied: Applied) -> Theorem:
    """The claim's statement at the given values; its other symbols stand for themselves."""
    claim = applied.claim
    return _borrowed(claim, *[applied.values.get(symbol, symbol) for symbol in claim.symbols])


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
