"""The polynomial of a finite product, whose atoms are products of single factors."""

from functools import partial

from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.terms import Term, abstract, apply, spine
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr, exp
from proofcheck.library import products
from proofcheck.tactics.theorems import lemma_at

from .context import LINEAR, Context
from .laurent import ONE, UNIT, expression, inverse, scaled
from .matching import Rule
from .noticing import exponent_of
from .reasons import Form, Reason
from .summing import opened, peeled, split


def product_form(context: Context, term: Term) -> Form | None:
    size = spine(term)[1][0]
    if found := _unguarded(context, term) or peeled(context, term, size):
        return found
    return _apart(context, term)


def _unguarded(context: Context, term: Term) -> Form | None:
    """A product whose factors say again that their index is in its range."""
    inner, factor = opened(context, term)
    name, args = operation(factor)
    if name != "if" or not (met := inner.holds(args[0], LINEAR)):
        return None
    return context.via(*_with_factor(context, term, args[1], met))


def _with_factor(context: Context, term: Term, new: Term, why: Reason = ()) -> tuple[Term, Reason]:
    """The product of equal factors that are written otherwise."""
    (head, (size, factors)), (inner, old) = spine(term), opened(context, term)
    same = lemma_at(products.equal, n=size, F=factors, G=abstract(inner.index, new))
    each = partial(inner.everywhere, op("=", old, new), why or inner.same(old, new))
    return apply(head, size, abstract(inner.index, new)), (same, each)


def _apart(context: Context, term: Term) -> Form | None:
    """Constants and exponentials come out of it, and the rest is taken apart."""
    size, (inner, factor) = spine(term)[1][0], opened(context, term)
    if len(parts := {split(inner, each)[1] for each in inner.poly(factor)}) != 1:
        return None
    poly, varying = inner.poly(factor), parts.pop()
    fixed = scaled(poly, 1, inverse(varying))

    def by(law: Claim, new: Expr, why: Reason = (), **named: Expr) -> Form | None:
        if inner.poly(new.term) != poly:
            return None
        values = {
            name: abstract(inner.index, each.term) if name.isupper() else each.term
            for name, each in named.items()
        }
        theorem = lemma_at(law, n=size, **values)
        value = operation(Rule(theorem.conclusion, ()).core)[1][1]
        return context.via(value, theorem, why, _with_factor(context, term, new.term)[1])

    if not varying:
        natural = context.holds((Expr(size) >= 0).term, LINEAR)
        constant = expression(poly)
        return by(products.constant, constant, natural, c=constant) if natural else None
    first = varying
    if fixed == ONE:
        if all(atom.kind == "exp" for atom, _ in varying):
            exponent = expression(exponent_of(inner, varying))
            return by(products.of_exponentials, exp(exponent), F=exponent)
        atom, power = min(varying, key=lambda pair: pair[0].order)
        if (first := ((atom, 1 if power > 0 else -1),)) == varying:
            return None
    a, b = expression({first: UNIT}), expression(scaled(poly, 1, inverse(first)))
    return by(products.of_products, a * b, F=a, G=b)
