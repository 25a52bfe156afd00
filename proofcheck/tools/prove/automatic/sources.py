"""The facts that can supply a monomial: multiples of those that mention its atoms."""

from collections.abc import Iterable, Iterator

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.terms import REAL, Var

from .context import LAWS, LINEAR, MULTIPLES, PRODUCTS, SHORT, Context, remembered
from .geometry import geometry
from .growth import growth
from .laurent import UNIT, Atom, Monomial, atoms_of, merged
from .matching import instantiate
from .meanings import meaning
from .multiplying import direction, multiple, multiplied, nonzero, sign_of, squared
from .nesting import orders
from .properties import chords
from .reasons import Fact
from .series import series
from .summing import lifted, opened

FEW_TERMS = 3  # in a short fact
MOST_DIVISORS = 3  # that a multiplier may bring in


def facts_about(context: Context, atom: Atom, power: int, level: int) -> list[Fact]:
    if (
        mark := (instantiate, atom, level, context.count("points", "rules", "vectors"))
    ) not in context.memory:
        context.memory[mark] = None
        instantiate(context, atom.term, level)
    found = [fact for each in context.chain for fact in each.known.get(atom, ())]
    found += meaning(context.owner(atom.term), atom)
    for each in context.chain:
        for wrapper in list(each.notes["wrapped"].get(atom, ())):
            found += meaning(each, wrapper)
    if level >= MULTIPLES:
        found += series(context, atom, level)
    if level >= LAWS:
        found += [*growth(context, atom), *geometry(context, atom, power), *chords(context, atom)]
    return [each for each in found if len(each.poly) <= FEW_TERMS] if level == SHORT else found


def sources(
    context: Context, monomial: Monomial, sign: int, level: int, among: Monomial | None = None
) -> list[Fact]:
    """Only the atoms `among` are looked up."""
    found: list[Fact] = []
    for atom, power in monomial if among is None else among:
        for fact in facts_about(context, atom, power, level):
            for term in _terms_with(fact, atom, power > 0):
                wanted = sign if fact.poly[term].numerator > 0 else -sign
                found += _multiples(context, fact, merged(monomial, term, -1), wanted, level)
        if atom.kind is SUM and level >= MULTIPLES:
            found += _from_inside(context, monomial, sign, level, atom)
    if level >= LAWS:
        found += _binomials(context, monomial, sign, monomial if among is None else among)
    return list(dict.fromkeys(found))


def _terms_with(fact: Fact, atom: Atom, is_high: bool) -> Iterable[Monomial]:
    """Those in which the atom has a higher power than in others, or else a lower one."""
    powers = {term: dict(term).get(atom, 0) for term in fact.poly}
    ends = min(powers.values(), default=0), max(powers.values(), default=0)
    if ends[0] == ends[1]:
        return powers if ends[0] else ()
    return [term for term, power in powers.items() if power != ends[not is_high]]


def _multiples(context: Context, fact: Fact, by: Monomial, sign: int, level: int) -> list[Fact]:
    """The fact, times something in which the monomial has this sign."""
    if not by:
        return [fact] if sign > 0 else [_times(context, fact, (), -1)] * (fact.relation == "=")
    below = [(atom, power) for atom, power in by if power < 0]
    if level <= LINEAR or not all(nonzero(context, atom) for atom, _ in below):
        return []
    if fact.relation == "=":
        return [_times(context, fact, by, sign)]
    known = sign_of(context, by)
    found = [_product(context, fact, known)] if known and direction(known) == sign else []
    is_short = len(fact.poly) <= FEW_TERMS
    if level >= (LAWS if is_short else PRODUCTS):
        plain = tuple(pair for pair in by if pair[0].kind is not SUM and pair[1] > 0)
        others = sources(context, by, sign, MULTIPLES, plain)
        short = [each for each in others if len(each.poly) <= FEW_TERMS and each.relation != "="]
        if known and level < PRODUCTS:
            short = [each for each in short if _is_range(each)]
        found += [_product(context, fact, each) for each in short]
    return found


def _is_range(fact: Fact) -> bool:
    """Of a parameter, such as a step size."""
    are_plain = all(isinstance(e.term, Var) and e.term.sort == REAL for e in atoms_of(fact.poly))
    return are_plain and len(fact.poly) == 2


@remembered
def _times(context: Context, equation: Fact, by: Monomial, sign: int) -> Fact:
    return multiple(context, equation, {by: sign * UNIT})


_product, _lifted = remembered(multiplied), remembered(lifted)


def _from_inside(
    context: Context, monomial: Monomial, sign: int, level: int, atom: Atom
) -> Iterator[Fact]:
    """What supplies the summand supplies the sum."""
    owners = [context.owner(each.term) for each, _ in monomial]
    place, rest = max(owners, key=lambda each: len(each.chain)), merged(monomial, ((atom, 1),), -1)
    is_about_matrices = level >= LAWS and any(e.is_about_matrices for e in context.noted("rules"))
    for total in orders(place, atom.term) if is_about_matrices else [atom.term]:
        inner, summand = opened(place, total)
        if len(body := inner.poly(summand)) == 1:
            ((varying, scale),) = body.items()
            side = sign if scale > 0 else -sign
            found = sources(inner, merged(rest, varying), side, level, varying)
            yield from (_lifted(inner, each) for each in found)


def _binomials(context: Context, monomial: Monomial, sign: int, among: Monomial) -> Iterator[Fact]:
    """A product of two atoms is bounded by their squares."""
    odd = [atom for atom, power in among if power == 1 and atom.kind is not SUM]
    if len(odd) > 2:
        odd = [atom for atom in odd if not context.sign(atom)]
    if len(odd) != 2 or (not context.parent and any(each.kind != "sqrt" for each in odd)):
        return
    weight = merged(monomial, tuple((atom, 1) for atom in odd), -1)
    if known := sign_of(context, weight):
        yield _product(context, _binomial(context, odd[0], odd[1], sign * direction(known)), known)


@remembered
def _binomial(context: Context, a: Atom, b: Atom, sign: int) -> Fact:
    return squared(context, {((a, 1),): UNIT, ((b, 1),): sign * UNIT})
