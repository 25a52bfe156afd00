"""Theorems at given values of their symbols."""

from functools import lru_cache

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Applied, Claim

instance = lru_cache(maxsize=2**13)(rules.instance)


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


def right_side(theorem: Theorem) -> Term:
    return operation(theorem.conclusion)[1][1]
