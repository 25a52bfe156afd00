"""Guessing values for a quantified variable from the terms that a step mentions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from proofcheck.kernel.primitives import Primitive, conjuncts, number, operation
from proofcheck.kernel.terms import INT, App, Arrow, Bound, Lambda, Term, Var, apply, subterms
from proofcheck.language.polynomials import polynomial, whole_number

SMALL_RANGE = 16  # a range or sum of at most this many indices is written out

_TELLING = ("exp", "log", "sqrt", "div", "mod", "floor")


def is_trigger(term: App) -> bool:
    """Arithmetic and logic are too common to say where a fact applies."""
    if isinstance(term.head, Primitive) and term.head.name == "choose":
        return len(term.args) > 1  # an entry of a chosen vector
    return not isinstance(term.head, Primitive) or term.head.name in _TELLING


def candidates(predicate: Term, mentioned: Mapping[Term, Sequence[App]]) -> Iterator[Term]:
    """Values at which some part of the predicate becomes one of the mentioned terms."""
    unknown, patterns, written_out = _analysed(predicate)
    yield from written_out
    for pattern in patterns:
        for term in mentioned.get(pattern.head, ()):
            found: list[Term] = []
            pairs = zip(pattern.args, term.args, strict=False)
            if all(_matches(*pair, unknown, found, 0) for pair in pairs) and found:
                yield found[0]


@lru_cache(maxsize=2**12)
def _analysed(predicate: Term) -> tuple[Var, list[App], list[Term]]:
    if not isinstance(predicate.sort, Arrow):
        raise TypeError(predicate)
    unknown = Var("?", predicate.sort.argument)
    body = apply(predicate, unknown)
    patterns = [
        part
        for part in subterms(body)
        if isinstance(part, App) and unknown in part.free and is_trigger(part)
    ]
    return unknown, patterns, _small_range(body, unknown)


def _small_range(body: Term, index: Var) -> list[Term]:
    name, args = operation(body)
    guards = conjuncts(args[0]) if name in ("implies", "and") else []
    for guard in guards:
        relation, sides = operation(guard)
        if relation == "<" and sides[0] == index and index.sort == INT:
            size = whole_number(sides[1])
            if size is not None and size <= SMALL_RANGE:
                return [number(value, INT) for value in range(size)]
    return []


def _matches(pattern: Term, term: Term, unknown: Var, found: list[Term], depth: int) -> bool:
    if pattern.sort != term.sort:
        return False
    if pattern == unknown:
        found.append(term)
        return not term.loose and term == found[0]
    if unknown not in pattern.free:
        if any(index >= depth for index, _ in pattern.loose):
            return True  # it depends on a variable that is still to be chosen
        return pattern == term or (term.sort == INT and polynomial(pattern) == polynomial(term))
    if isinstance(pattern, Lambda) and isinstance(term, Lambda):
        return _matches(pattern.body, term.body, unknown, found, depth + 1)
    if isinstance(pattern, App) and isinstance(term, App) and len(pattern.args) == len(term.args):
        pairs = zip(pattern.args, term.args, strict=True)
        return (pattern.head == term.head or isinstance(pattern.head, Bound)) and all(
            _matches(*pair, unknown, found, depth) for pair in pairs
        )
    return False
