"""The Cauchy-Schwarz and triangle inequalities, for the vectors and matrices that occur."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, permutations

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import Term, abstract, apply, spine
from proofcheck.language.expressions import Expr, sqrt
from proofcheck.language.standard import ABS
from proofcheck.library import norms, series
from proofcheck.tactics.theorems import lemma_at

from . import laws
from .context import Context, remembered
from .laurent import (
    ONE,
    UNIT,
    Atom,
    Monomial,
    Poly,
    atoms_of,
    expression,
    in_order,
    key,
    merged,
    of_atom,
    plus,
    scaled,
    times,
    written,
)
from .multiplying import divided, unfolded
from .nesting import orders
from .noticing import summands
from .reasons import Fact, Reason, Step, law
from .summing import opened, over, split, total

MOST_VECTORS = 10
MOST_PIECES = 3  # in a triangle inequality


@dataclass(frozen=True)
class Array:
    """A number, vector or matrix: its entry, inside one context for each index."""

    places: tuple[Context, ...]
    entry: Term

    @property
    def poly(self) -> Poly:
        return self.places[-1].poly(self.entry)

    def summed(self, summand: Expr) -> Expr:
        term = summand.term
        for inner in reversed(self.places[1:]):
            term = over(inner, term)
        return Expr(term)

    def dot(self, other: Array) -> Expr:
        return self.summed(Expr(self.entry) * Expr(other.entry))

    def norm(self) -> Expr:
        return sqrt(self.dot(self)) if self.places[1:] else abs(Expr(self.entry))

    def of(self, poly: Poly) -> Array:
        return Array(self.places, written(poly))


@remembered
def _arrays(context: Context, term: Term) -> tuple[Array, Array]:
    """The factors of a sum of products."""
    places = [context]
    while spine(term)[0] is SUM:
        inner, term = opened(places[-1], term)
        places.append(inner)
    a, b = operation(term)[1]
    return Array(tuple(places), a), Array(tuple(places), b)


def geometry(context: Context, atom: Atom, power: int) -> Iterator[Fact]:
    if atom.kind is ABS:
        sizes = [each for each in context.noted("atoms") if each.kind is ABS]
        pieces = tuple(Array((context,), each.args[0]) for each in sizes[:MOST_VECTORS])
        yield from _triangles(context, whole := Array((context,), atom.args[0]), pieces)
        yield from _apart(context, whole)
    if atom.kind is not SUM and atom.kind != "sqrt":
        return
    found = (_arrays(context, each)[0] for each in context.noted("squares"))
    vectors = list({(each.places, key(each.poly)): each for each in found}.values())[:MOST_VECTORS]
    pairs = [(u, v) for u, v in combinations(vectors, 2) if u.places == v.places]
    if atom.kind == "sqrt":
        for theorem in list(context.noted("bounds")):
            yield from (e for e in _facts(context, theorem) if atom in atoms_of(e.poly))
        own = [each for each in vectors if atom in _norm_atoms(context, each)]
        for w in own:
            yield from _apart(context, w)
            pieces = tuple(each for each in vectors if each.places == w.places)
            for each in pieces:
                facts = _triangles(context, each, pieces)
                yield from (fact for fact in facts if atom in atoms_of(fact.poly))
        return
    pairs += [_arrays(context, each) for each in list(context.noted("products"))[:MOST_VECTORS]]
    pairs += [(u, u.of(ONE)) for u in vectors if power > 1 and len(u.poly) > 1]
    for u, v in pairs:
        if atom in _dot_atoms(context, u, v):
            yield from _of_pair(context, u, v)[: 3 if power > 1 else 2]
    if atom in context.noted("atoms"):
        yield from _of_monomial(context, atom, power > 1)
        for other in list(context.noted("totals"))[:MOST_PIECES]:
            facts = _of_monomial(context, context.atom(other), True)
            yield from (fact for fact in facts if atom in atoms_of(fact.poly))


@remembered
def _facts(context: Context, theorem: Theorem) -> list[Fact]:
    return context.facts(theorem)


@remembered
def _norm_atoms(context: Context, u: Array) -> list[Atom]:
    return atoms_of(context.poly(u.norm().term))


@remembered
def _dot_atoms(context: Context, u: Array, v: Array) -> list[Atom]:
    return atoms_of(context.poly(u.dot(v).term))


def _dominated(places: Sequence[Context], parts: Sequence[Expr], why: Reason) -> Reason:
    """From the entries to their sums."""
    for inner in reversed(places[1:]):
        A, B, C = (abstract(inner.index, each.term) for each in parts)
        each = inner.everywhere(laws.dominated(*parts).term, why)
        why = each, lemma_at(laws.cauchy_schwarz, n=inner.size, A=A, B=B, C=C)
        parts = [Expr(over(inner, part.term)) for part in parts]
    return why


def _cauchy_schwarz(u: Array, v: Array) -> Reason:
    a, b = Expr(u.entry), Expr(v.entry)
    whole = laws.dominated(u.dot(u), v.dot(v), u.dot(v)).term
    return Step(
        whole, lambda: _dominated(u.places, (a * a, b * b, a * b), law(laws.of_numbers, a, b))
    )


def _bounds(context: Context, a: Expr, b: Expr, c: Expr, why: Reason) -> list[Fact]:
    roots = why, law(laws.of_roots, a, b, c)
    linear = [context.stated((side <= sqrt(a) * sqrt(b)).term, roots) for side in (c, -c)]
    return [*linear, context.stated((c * c <= a * b).term, why)]


@remembered
def _of_pair(context: Context, u: Array, v: Array) -> list[Fact]:
    return _bounds(context, u.dot(u), v.dot(v), u.dot(v), _cauchy_schwarz(u, v))


@remembered
def _of_monomial(context: Context, atom: Atom, is_squared: bool) -> list[Fact]:
    """The square of the summand is split into a weight and the rest."""
    found = []
    for term in orders(context, atom.term):
        inner, summand = opened(context, term)
        if len(body := inner.poly(summand)) != 1:
            continue
        others = [e for e in context.noted("atoms") if e.kind is SUM and e.args[0] == inner.size]
        weights = [inner.poly(apply(each.args[1], inner.index)) for each in others if each != atom]
        if is_squared:
            weights += [of_atom(each, 2 * count) for each, count in next(iter(body))]
        for weight in {key(each): each for each in [ONE, *weights] if len(each) == 1}.values():
            ((monomial, scale),) = weight.items()
            rest = divided(inner, times(body, body), scale, monomial)
            if rest is None:
                continue
            is_known = inner.poly(written(rest)) in weights
            if is_known or (is_squared and all(n > 0 for _, n in next(iter(rest)))):
                found += _weighted(inner, *map(expression, (weight, rest, body)))
    return found


def _weighted(inner: Context, *parts: Expr) -> list[Fact]:
    if not (each := inner.holds(laws.dominated(*parts).term)):
        return []
    a, b, c = (Expr(over(inner, part.term)) for part in parts)
    why = Step(laws.dominated(a, b, c).term, lambda: _dominated(inner.chain[1::-1], parts, each))
    return _bounds(inner.chain[1], a, b, c, why)


@remembered
def _triangles(context: Context, whole: Array, pieces: tuple[Array, ...]) -> list[Fact]:
    others = [each.poly for each in pieces if each.poly and each.poly != whole.poly]
    splits = chain(_splits(whole, whole.poly, others, MOST_PIECES), _mixtures(whole, others))
    found = {frozenset(map(key, each)): each for each in splits}
    return [
        _triangle(context, whole, parts) for parts in sorted(found.values(), key=len)[:4] if parts
    ]


@remembered
def _apart(context: Context, whole: Array) -> list[Fact]:
    """The triangle inequality for each of its terms, and for the terms of a sum."""
    place, groups = whole.places[-1], dict[Monomial, Poly]()
    for term, scale in in_order(whole.poly):
        groups.setdefault(term if place is context else split(place, term)[1], {})[term] = scale
    parts = (
        [_triangle(context, whole, [*groups.values()])] if 1 < len(groups) <= MOST_PIECES else []
    )
    return parts + _of_terms(context, whole)


def _of_terms(context: Context, whole: Array) -> list[Fact]:
    found = summands(place := whole.places[-1], whole.poly)
    if len(found) != 1 or whole.places[2:]:
        return []
    ((inner, summand),) = found.items()
    if rest := plus(whole.poly, total(inner, summand).poly, -1):  # as in a mean less a point
        summand = plus(summand, place.poly((expression(rest) / Expr(inner.size)).term))
    if total(inner, summand).poly != whole.poly:
        return []
    terms = abstract(inner.index, written(summand))
    if place is context:
        return context.facts(lemma_at(series.triangle, n=inner.size, F=terms))
    X = abstract(inner.index, abstract(place.index, written(summand)))
    return context.facts(lemma_at(norms.triangle_for_sums, m=inner.size, n=place.size, X=X))


def _splits(whole: Array, rest: Poly, pieces: list[Poly], most: int) -> Iterator[list[Poly]]:
    """Multiples of distinct pieces that add up to the rest."""
    if not rest:
        yield []
    if not rest or not most:
        return
    indices = {each.index for each in whole.places[1:]}
    monomial, scale = in_order(rest)[0]
    for piece in pieces:
        for own, size in piece.items():
            ratio = merged(monomial, own, -1)
            if any(not indices.isdisjoint(a.term.free) for a, _ in ratio) or (
                ratio and not indices
            ):
                continue
            if divided(whole.places[-1], {ratio: UNIT}, UNIT, ()):
                part, others = scaled(piece, scale / size, ratio), [e for e in pieces if e != piece]
                for more in _splits(whole, plus(rest, part, -1), others, most - 1):
                    yield [part, *more]


def _mixtures(whole: Array, pieces: list[Poly]) -> Iterator[list[Poly]]:
    """Of two pieces, with weights such as 1 - t. A vector that only one has gives its weight."""

    def by_vector(poly: Poly) -> dict[Monomial, Poly]:
        found: dict[Monomial, Poly] = {}
        for monomial, scale in poly.items():
            fixed, varying = split(whole.places[-1], monomial)
            found.setdefault(varying, {})[fixed] = scale
        return found

    def part(rest: Poly, piece: Poly, other: Poly) -> Poly:
        for vector, own in by_vector(piece).items():
            if vector not in by_vector(other) and own.keys() == {()}:
                return times(scaled(by_vector(rest).get(vector, {}), 1 / own[()]), piece)
        return {}

    if len(whole.places) == 2 and any(len(each) > 1 for each in by_vector(whole.poly).values()):
        for one, other in permutations(pieces, 2):
            rest = plus(whole.poly, first := part(whole.poly, one, other), -1)
            if first and rest and part(rest, other, {}) == rest:
                yield [first, rest]


def _triangle(context: Context, whole: Array, parts: list[Poly]) -> Fact:
    def why() -> Reason:
        reasons, so_far = list[Reason](), parts[0]
        for part in parts[1:]:
            u, v, w = map(whole.of, (so_far, part, so_far := plus(so_far, part)))
            if not whole.places[1:]:
                reasons += [unfolded(each.norm().term) for each in (u, v, w)]
                continue
            a, b, c, d = u.dot(u), v.dot(v), u.dot(v), w.dot(w)
            reasons += [_cauchy_schwarz(u, v), law(laws.triangle, a, b, c, d)]
            reasons += [context.same(d, a + 2 * c + b), context.holds((d >= 0).term) or ()]
        return reasons

    norms = [whole.of(each).norm() for each in parts]
    return context.stated((whole.of(whole.poly).norm() <= sum(norms[1:], norms[0])).term, why)
