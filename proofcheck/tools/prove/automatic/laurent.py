"""Polynomials in atoms. An atom that is known not to be zero may have a negative power."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property

from proofcheck.kernel.primitives import number, op, operation
from proofcheck.kernel.terms import INT, REAL, Sort, Term, spine
from proofcheck.language.expressions import Expr, as_term
from proofcheck.language.polynomials import product_of, spelling, total_of

INDEX = "#"  # begins the name of a sum's index, and no name of an author's
MOST_TERMS = 2000  # in a product

UNIT = Fraction(1)


class TooLarge(Exception):
    """A polynomial has too many terms."""


class Atom(int):
    """A term that is no arithmetic. It is an integer so that monomials are quick to compare."""

    term: Term

    @cached_property
    def kind(self) -> object:
        """The name of its primitive, or else its head."""
        return operation(self.term)[0] or spine(self.term)[0]

    @cached_property
    def args(self) -> tuple[Term, ...]:
        return spine(self.term)[1]

    @cached_property
    def order(self) -> tuple[str, str]:
        """It hardly depends on the names of indices, so equal sums are written alike."""
        spelled = spelling(self.term)
        return re.sub(rf"{INDEX}\d+", INDEX, spelled), spelled


Monomial = tuple[tuple[Atom, int], ...]
Poly = dict[Monomial, Fraction]
Key = frozenset[tuple[Monomial, Fraction]]

ONE: Poly = {(): UNIT}


def key(poly: Poly) -> Key:
    return frozenset(poly.items())


def up_to_scale(poly: Poly) -> Hashable:
    """What its multiples by numbers share."""
    first = min(poly)
    return first if len(poly) == 1 else key(scaled(poly, 1 / poly[first]))


def of_atom(atom: Atom, power: int = 1) -> Poly:
    return {((atom, power),): UNIT}


def atoms_of(poly: Poly) -> list[Atom]:
    return list(dict.fromkeys(atom for monomial in poly for atom, _ in monomial))


def constant_of(poly: Poly) -> Fraction | None:
    return poly.get((), Fraction(0)) if poly.keys() <= {()} else None


def merged(left: Monomial, right: Monomial, power: int = 1) -> Monomial:
    """The left one, times a power of the right one."""
    if not right:
        return left
    powers = dict(left)
    for atom, count in right:
        powers[atom] = powers.get(atom, 0) + power * count
    return tuple(sorted([pair for pair in powers.items() if pair[1]]))


def collected(terms: Iterable[tuple[Monomial, Fraction]]) -> Poly:
    total: Poly = {}
    for monomial, scale in terms:
        total[monomial] = total[monomial] + scale if monomial in total else scale
    return {monomial: scale for monomial, scale in total.items() if scale}


def plus(left: Poly, right: Poly, scale: Fraction | int = 1) -> Poly:
    return collected([*left.items(), *scaled(right, scale).items()])


def scaled(poly: Poly, scale: Fraction | int, by: Monomial = ()) -> Poly:
    if scale == 1:
        return {merged(monomial, by): own for monomial, own in poly.items()}
    if scale == -1:
        return {merged(monomial, by): -own for monomial, own in poly.items()}
    return {merged(monomial, by): own * scale for monomial, own in poly.items()} if scale else {}


def times(left: Poly, right: Poly) -> Poly:
    if len(left) * len(right) > MOST_TERMS:
        raise TooLarge
    for one, other in ((left, right), (right, left)):
        if len(one) == 1:
            ((monomial, scale),) = one.items()
            return scaled(other, scale, monomial)
    return collected((merged(m, n), a * b) for m, a in left.items() for n, b in right.items())


def inverse(monomial: Monomial) -> Monomial:
    return merged((), monomial, -1)


def content(poly: Poly) -> tuple[Fraction, Monomial, Poly]:
    """A number, a monomial, and the cofactor that all multiples of the polynomial share."""
    lowest = {atom: min(dict(each).get(atom, 0) for each in poly) for atom in atoms_of(poly)}
    common = merged((), tuple(lowest.items()))
    rest = scaled(poly, 1, inverse(common))
    leading = in_order(rest)[0][1]
    return leading, common, scaled(rest, 1 / leading)


def in_order(poly: Poly) -> list[tuple[Monomial, Fraction]]:
    return sorted(poly.items(), key=lambda term: sorted((a.order, n) for a, n in term[0]))


def factors(monomial: Monomial, sort: Sort = REAL) -> Iterator[Term]:
    for atom, power in sorted(monomial, key=lambda pair: pair[0].order):
        term = as_term(Expr(atom.term), sort)
        yield from [term if power > 0 else op("/", number(1, REAL), term)] * abs(power)


def written(poly: Poly, sort: Sort = REAL) -> Term:
    """A coefficient stands outside its monomial, so that multiples share that term."""
    terms = [
        product_of([product_of([*factors(each, sort)], sort=sort)] if each else [], scale, sort)
        for each, scale in in_order(poly)
    ]
    return total_of(terms, sort)


def expression(poly: Poly) -> Expr:
    return Expr(written(poly))


def is_whole(poly: Poly) -> bool:
    are_whole = all(a.term.sort == INT and n > 0 for monomial in poly for a, n in monomial)
    return are_whole and all(scale.denominator == 1 for scale in poly.values())
