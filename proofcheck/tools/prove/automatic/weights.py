"""A fact, times the weight that a goal asks for: "multiply by 1 - c, and add"."""

from collections.abc import Iterator

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.terms import INT

from .context import LAWS, MULTIPLES, Context, remembered
from .laurent import Atom, Key, Monomial, Poly, atoms_of, key, merged, scaled
from .matching import applications
from .multiplying import evident, multiplied
from .noticing import summands
from .reasons import Fact
from .sources import facts_about
from .summing import lifted

LONGEST = 60  # terms of a polynomial in which weights are sought
MOST_TERMS = 6  # of a weight


def weighted(context: Context, poly: Poly) -> Iterator[Fact]:
    """Only weights with terms of both signs, as the others are sums of multiples."""
    if len(poly) > LONGEST:
        return
    for inner, summand in summands(context, poly).items():
        yield from (lifted(inner, each) for each in weighted(inner, summand))
    for atom in atoms_of(poly):
        if sum(atom in dict(each) for each in poly) < 2:
            continue
        for fact in facts_about(context, atom, 1, MULTIPLES):
            for term, scale in fact.poly.items() if fact.relation != "=" else ():
                if term and term[-1][0] == atom:
                    weight = scaled(_cofactor(poly, term), 1 / scale)
                    if 1 < len(weight) <= MOST_TERMS and _is_apart(weight, fact):
                        yield from _times(context, fact, key(weight))


def _cofactor(poly: Poly, term: Monomial) -> Poly:
    return {merged(each, term, -1): scale for each, scale in poly.items() if {*term} <= {*each}}


def _is_apart(weight: Poly, fact: Fact) -> bool:
    """A weight has parameters, and not the quantities that the fact relates."""
    own = [atom for term in fact.poly if len(term) == 1 for atom, _ in term]
    return all(each not in own and _is_parameter(each) for each in atoms_of(weight))


def _is_parameter(atom: Atom) -> bool:
    """It has no vector, nor an entry of one that changes in time."""
    uses = applications(atom.term)
    return atom.kind is not SUM and all(len(e.args) == 1 and e.args[0].sort == INT for e in uses)


@remembered
def _times(context: Context, fact: Fact, name: Key) -> list[Fact]:
    weight = dict(name)
    if evident(context, weight, ">=") or evident(context, scaled(weight, -1), ">="):
        return []
    has_root = any(each.kind == "sqrt" for each in atoms_of(weight))  # as step sizes have
    sign = context.follows(weight, ">=", LAWS if has_root else MULTIPLES)
    return [multiplied(context, fact, sign)] if sign else []
