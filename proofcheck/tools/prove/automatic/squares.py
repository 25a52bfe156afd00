"""Completing the square, in numbers and under sums."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial, reduce

from .context import MULTIPLES, Context
from .laurent import Atom, Poly, atoms_of, expression, merged, of_atom, plus, scaled, times
from .multiplying import divided, evident, multiplied, squared
from .noticing import summands
from .reasons import Fact
from .summing import lifted

MOST_SQUARES = 5
LONGEST = 40  # terms of a polynomial in which they are sought
LONGEST_WEIGHT = 6  # terms of a coefficient whose sign is sought


def squares(context: Context, poly: Poly) -> Iterator[Fact]:
    """Multiples of squares that take the polynomial's mixed terms away."""
    if len(poly) > LONGEST:
        return
    for inner, summand in (ranges := summands(context, poly)).items():
        if len(ranges) > 1 and not context.parent:
            summand = summands(context, poly, inner.size)[inner]
        yield from (lifted(inner, each) for each in squares(inner, summand))
    poly = reduce(partial(_with_square, context), atoms_of(poly), poly)
    for _ in range(MOST_SQUARES):
        atoms = [e for e in atoms_of(poly) if not context.parent or context.index in e.term.free]
        parts = [part for atom in atoms if (part := _quadratic(poly, atom))]
        parts.sort(key=lambda part: (len(part[1]), len(part[2])))
        for atom, a, b in parts:
            if square := _completed(context, atom, a, b):
                yield square[0]
                rest = {term: scale for term, scale in poly.items() if atom not in dict(term)}
                poly = plus(rest, square[1], -1)
                break
        else:
            return


def _with_square(context: Context, poly: Poly, root: Atom) -> Poly:
    """A norm's square was multiplied out. Where the norm itself occurs too, that is undone."""
    if root.kind != "sqrt" or not (radicand := context.poly(root.args[0])):
        return poly
    first, size = max(radicand.items())
    factor = {merged(m, first, -1): c / size for m, c in poly.items() if first and {*first} <= {*m}}
    found = plus(poly, times(factor, plus(of_atom(root, 2), radicand, -1)))
    return found if len(found) <= len(poly) else poly


def _quadratic(poly: Poly, atom: Atom) -> tuple[Atom, Poly, Poly] | None:
    """The atom, with the coefficients of its square and of itself."""
    parts: dict[int, Poly] = {}
    for monomial, scale in poly.items():
        power = dict(monomial).get(atom, 0)
        parts.setdefault(power, {})[merged(monomial, ((atom, power),), -1)] = scale
    return (atom, parts[2], parts[1]) if {1, 2} <= parts.keys() <= {0, 1, 2} else None


def _completed(context: Context, atom: Atom, a: Poly, b: Poly) -> tuple[Fact, Poly] | None:
    """The square `a (x + b/(2a))^2`, and its terms without `x`."""
    if len(a) > LONGEST_WEIGHT and not evident(context, a, ">="):
        return None
    if not (weight := evident(context, a, ">=") or context.follows(a, ">", MULTIPLES)):
        return None
    ((monomial, scale), *others) = a.items()
    if not others:
        shift = divided(context, b, 2 * scale, monomial)
    elif weight.relation == ">" or context.follows(a, ">", MULTIPLES):
        shift = times(b, context.poly((1 / (2 * expression(a))).term))
    else:
        shift = None
    if shift is None:
        return None
    square = squared(context, plus(of_atom(atom), shift))
    return multiplied(context, weight, square), scaled(times(b, shift), Fraction(1, 2))
