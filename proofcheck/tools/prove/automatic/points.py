"""A function has one value at vectors that have the same entries, however they are written."""

from functools import partial

from proofcheck.kernel.primitives import in_range, op
from proofcheck.kernel.terms import INT, REAL, Term, apply, spine
from proofcheck.language.expressions import Vector
from proofcheck.library import objectives
from proofcheck.tactics.theorems import lemma_at

from . import laws
from .context import LINEAR, Context
from .laurent import key, written
from .reasons import Reason, Step
from .slopes import same_slope


def earlier_value(context: Context, term: Term) -> tuple[Term, Reason] | None:
    """The same value, or entry of a gradient, as it was first written."""
    head, args = spine(term)
    if term.sort != REAL or not args:
        return None
    if args[-1].sort == Vector:
        return _value(context, term, apply(head, *args[:-1]), args[-1])
    return _slope(context, term) if args[1:] and args[-2].sort == Vector else None


def _value(context: Context, term: Term, f: Term, point: Term) -> tuple[Term, Reason] | None:
    if not (said := _said(context, objectives.reads.term, f)):
        return None
    if not (first := _first(context, f, point, n := said[0])):
        return None
    if not (reads := context.holds(apply(objectives.reads.term, n, f))):
        return None
    law = partial(lemma_at, laws.same_value, n=n, f=f, x=point, y=first[0])
    return (value := apply(f, first[0])), Step(op("=", term, value), reads, first[1], law)


def _slope(context: Context, term: Term) -> tuple[Term, Reason] | None:
    head, (*indices, point, k) = spine(term)
    if not (said := _said(context, objectives.gradient.term, g := apply(head, *indices))):
        return None
    n, (function, members) = said[0], spine(said[1])
    if len(members) != len(indices) or not (first := _first(context, g, point, n)):
        return None
    gradient = apply(objectives.gradient.term, n, f := apply(function, *indices), g)
    if not (met := context.holds(op("and", gradient, in_range(k, n)), LINEAR)):
        return None
    law = partial(lemma_at, same_slope, n=n, f=f, g=g, x=point, y=first[0], k=k)
    return (value := apply(g, first[0], k)), Step(op("=", term, value), met, first[1], law)


def _first(context: Context, function: Term, point: Term, size: Term) -> tuple[Term, Reason] | None:
    """Another point with these entries, at which the function was taken before."""
    context = context.owner(apply(function, point))
    inner = context.inside(written(context.poly(size), INT))
    entries = key(inner.poly(apply(point, inner.index)))
    first = context.notes["values"].setdefault((function, entries), point)
    if first == point or inner.size != size:
        return None
    x, y = (apply(each, inner.index) for each in (point, first))
    return first, lambda: inner.everywhere(op("=", x, y), inner.same(x, y))


def _said(context: Context, predicate: Term, function: Term) -> tuple[Term, ...]:
    """The arguments with which it is said of the function, or of each of its family."""
    said = [*context.noted("properties"), *[each.core for each in context.noted("families")]]
    for name, args in map(spine, said):
        if name is predicate and spine(args[-1])[0] == spine(function)[0]:
            return args
    return ()
