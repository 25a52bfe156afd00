"""The triangle inequality, where one norm's operand is a combination of those of others."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...reading.latex.nodes import Node
from .terms import factors, numeral, product, terms, total

MOST_PIECES = 4  # in one inequality
MOST_NORMS = 8  # that may be pieces

Factors = frozenset[tuple[Node, int]]  # with their powers; one is an array
Form = dict[Factors, Fraction]
Weighted = list[tuple[Fraction, Counter[Node], Node]]


def bound(whole: Node, others: Sequence[Node]) -> Node | None:
    """All are norms of one kind."""
    pieces = {each: _form(each.args[0]) for each in others[:MOST_NORMS] if each != whole}
    if not (found := next(_splits(_form(whole.args[0]), pieces, MOST_PIECES), None)):
        return None
    parts = (
        (abs(scale), product([*map(_size, weight.elements()), norm]))
        for scale, weight, norm in found
    )
    return total(parts, whole)


def _size(factor: Node) -> Node:
    return Node("function", (factor,), "abs")


def _form(array: Node) -> Form:
    found: Form = defaultdict(Fraction)
    for scale, parts in _products(array):
        found[frozenset(Counter(parts).items())] += scale
    return {each: scale for each, scale in found.items() if scale}


def _products(array: Node) -> Iterator[tuple[Fraction, list[Node]]]:
    """Its terms, with each number multiplied into the sums of arrays."""
    for scale, term in terms(array):
        parts = list(factors(term))
        scalars = [each for each in parts if not each.axes and numeral(each) is None]
        for value in (numeral(each) for each in parts):
            scale *= 1 if value is None else value
        for inner in (each for each in parts if each.axes):
            below = _products(inner) if parts[1:] else [(Fraction(1), [inner])]
            yield from ((scale * more, [*scalars, *rest]) for more, rest in below)


def _splits(rest: Form, pieces: dict[Node, Form], most: int) -> Iterator[Weighted]:
    """Multiples of distinct pieces that add up to the rest."""
    if not rest:
        yield []
    if not (rest and most):
        return
    first, scale = next(iter(rest.items()))
    for norm, piece in pieces.items():
        for own, size in piece.items():
            if Counter(dict(own)) <= Counter(dict(first)):
                weight, left = Counter(dict(first)) - Counter(dict(own)), dict(rest)
                for term, share in piece.items():
                    key = frozenset((Counter(dict(term)) + weight).items())
                    left[key] = left.get(key, Fraction(0)) - share * scale / size
                left = {each: value for each, value in left.items() if value}
                others = {each: form for each, form in pieces.items() if each != norm}
                for more in _splits(left, others, most - 1):
                    yield [(scale / size, weight, norm), *more]
