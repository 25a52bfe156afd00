"""What a recurrence keeps true, and no paper states: multiplicative weights stay positive."""

from collections.abc import Iterator, Sequence

from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import REAL, App, Lambda, Term, Var, bind, spine

from .reasons import ZERO


def invariants(assumed: Sequence[Theorem]) -> Iterator[Term]:
    """Guesses, each under the guards of its recurrence."""
    return (found for each in assumed if (found := _positive(each.conclusion)) is not None)


def _positive(formula: Term) -> Term | None:
    match operation(formula):
        case "forall", (Lambda() as predicate,):
            body = _positive(predicate.body)
            return None if body is None else op("forall", bind("t", predicate.argument, body))
        case "implies", (guard, rest):
            body = _positive(rest)
            return None if body is None else op("implies", guard, body)
        case "=", (App(Var() as head) as member, value) if member.sort == REAL and member.loose:
            earlier = [each for each in _above(value) if spine(each)[0] == head]
            return op(">", earlier[0], ZERO) if earlier else None
    return None


def _above(term: Term) -> list[Term]:
    """The factors of its numerator."""
    name, args = operation(term)
    if name not in ("*", "/"):
        return [term]
    return _above(args[0]) + (_above(args[1]) if name == "*" else [])
