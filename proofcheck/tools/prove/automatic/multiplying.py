"""Products of polynomials and of facts, and the signs of monomials."""

from collections.abc import Iterator
from fractions import Fraction

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import Term
from proofcheck.language.expressions import Expr

from . import laws
from .context import LINEAR, Context
from .laurent import (
    UNIT,
    Atom,
    Monomial,
    Poly,
    constant_of,
    factors,
    merged,
    of_atom,
    scaled,
    times,
    written,
)
from .reasons import ZERO, Fact, Form, Reason, Step, law, real

MULTIPLIED_OUT = 16  # terms of a product that the solver expands by itself


def nonzero(context: Context, atom: Atom) -> Reason | None:
    """The first reason is kept, since a later one may rest on a division by the atom."""
    memory = (context := context.owner(atom.term)).memory
    if (question := (nonzero, atom)) not in memory and (found := _nonzero(context, atom)):
        memory.setdefault(question, found)
    known: Reason | None = memory.get(question)
    return known


def _nonzero(context: Context, atom: Atom) -> Reason | None:
    if said := context.said_unequal(of_atom(atom)):
        return said
    if (sign := context.sign(atom)) and sign.relation == ">":
        return sign.why
    if atom.kind != laws.named.term:
        return context.said_unequal(of_atom(atom))  # the search for a sign takes more hypotheses
    if (nonzero, atom) in context.doubts:
        return None
    context.doubts.add((nonzero, atom))
    found = context.holds(op("!=", atom.args[0], ZERO), LINEAR)
    return found and (found, context.form(atom.term).why, unfolded(atom.term))


def unfolded(term: Term) -> Reason:
    return lambda: rules.unfold(term)


def product(context: Context, a: Term, first: Form, b: Term, second: Form) -> Form:
    """The form of `a * b`, from those of its factors."""
    poly = times(first.poly, second.poly)
    if any(constant_of(each.poly) is not None and not each.why for each in (first, second)):
        return Form(poly, (first.why, second.why) if first.why or second.why else ())
    is_small = len(poly) == len(first.poly) * len(second.poly) <= MULTIPLIED_OUT
    if is_small and not first.why and not second.why:
        return Form(poly)

    def why() -> Reason:
        same = law(laws.equal_factors, a, b, written(first.poly), written(second.poly))
        return first.why, second.why, same, expansion(context, first.poly, second.poly)

    return Form(poly, Step(lambda: op("=", op("*", real(a), real(b)), written(poly)), why))


def expansion(context: Context, left: Poly, right: Poly) -> list[Reason]:
    """Why the product of the written polynomials is their written product."""
    if len(left) * len(right) <= MULTIPLIED_OUT:
        return [each for m in left for n in right for each in _cancelled(context, m, n)]
    if len(left) < len(right):
        left, right = right, left
    terms = list(left.items())
    halves = dict(terms[: len(terms) // 2]), dict(terms[len(terms) // 2 :])
    split = law(laws.distribute, written(left), *map(written, halves), written(right))
    return [split, *[expansion(context, half, right) for half in halves]]


def _cancelled(context: Context, left: Monomial, right: Monomial) -> Iterator[Reason]:
    powers = dict(right)
    pairs = [
        atom
        for atom, power in left
        if power * powers.get(atom, 0) < 0
        for _ in range(min(abs(power), abs(powers[atom])))
    ]
    rest = Expr(written({merged(left, right): UNIT})) if pairs else None
    for atom in pairs:
        assert rest is not None
        yield law(laws.cancel, atom.term, rest), nonzero(context, atom) or ()
        rest = rest * (Expr(real(atom.term)) * (1 / Expr(atom.term)))


def multiplied(context: Context, first: Fact, second: Fact) -> Fact:
    """Two inequalities."""
    relation = ">" if first.relation == second.relation == ">" else ">="

    def why() -> Reason:
        signs = law(laws.product_sign, written(first.poly), written(second.poly))
        return first.why, second.why, signs, expansion(context, first.poly, second.poly)

    return Fact.because(times(first.poly, second.poly), relation, why)


def multiple(context: Context, equation: Fact, by: Poly) -> Fact:
    def why() -> Reason:
        vanishes = law(laws.zero_factor, written(equation.poly), written(by))
        return equation.why, vanishes, expansion(context, equation.poly, by)

    return Fact.because(times(equation.poly, by), "=", why)


def squared(context: Context, poly: Poly) -> Fact:
    def why() -> Reason:
        return law(laws.square_sign, written(poly)), expansion(context, poly, poly)

    return Fact.because(times(poly, poly), ">=", why)


def sign_of(context: Context, monomial: Monomial) -> Fact | None:
    """That the monomial, or its negative, is positive or is not negative."""
    if (found := context.memory.get(monomial)) is not None:
        assert isinstance(found, Fact)
        return found
    signs = [context.sign(atom) for atom, _ in monomial]
    scale, is_strict = UNIT, True
    for (_, power), sign in zip(monomial, signs, strict=True):
        if sign is None and power % 2:
            return None
        is_strict &= power < 0 or (sign is not None and sign.relation == ">")
        if sign is not None and power % 2 and direction(sign) < 0:
            scale = -scale

    def why() -> Reason:
        reasons: list[Reason] = [each.why for each in signs if each]
        so_far = None
        for (atom, power), sign in zip(monomial, signs, strict=True):
            factor = Expr(next(factors(((atom, power),))))
            if power < 0:
                reasons += [law(laws.inverse_sign, atom.term), nonzero(context, atom) or ()]
            parts = [factor * factor] * (abs(power) // 2)
            reasons += [law(laws.square_sign, factor)] if parts else []
            if sign and power % 2:
                parts.append(factor if direction(sign) > 0 else -factor)
            for part in parts:
                reasons += [] if so_far is None else [law(laws.product_sign, so_far, part)]
                so_far = part if so_far is None else so_far * part
        return reasons

    found = Fact.because({monomial: scale}, ">" if is_strict else ">=", why)
    if None not in signs:  # more may come to be known
        context.memory[monomial] = found
    return found


def direction(sign: Fact) -> int:
    return 1 if next(iter(sign.poly.values())).numerator > 0 else -1


def evident(context: Context, poly: Poly, relation: str) -> Fact | None:
    """It is plain from the signs of the monomials."""
    if relation == "=" and poly:
        return None
    signs = []
    for monomial, scale in poly.items():
        if (sign := sign_of(context, monomial)) is None or direction(sign) * scale < 0:
            return None
        signs.append(sign)
    if relation == ">" and all(each.relation != ">" for each in signs):
        return None
    return Fact.summing(poly, relation, signs)


def divided(context: Context, poly: Poly, scale: Fraction, by: Monomial) -> Poly | None:
    """Nothing, if it would divide by what may be zero."""
    quotient = scaled(poly, 1 / scale, merged((), by, -1))
    below = {atom for monomial in quotient for atom, power in monomial if power < 0}
    return quotient if all(nonzero(context, atom) for atom in sorted(below)) else None
