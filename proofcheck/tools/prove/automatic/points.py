"""A function has one value at vectors that have the same entries, however they are written."""

from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import INT, REAL, Term, apply, spine
from proofcheck.language.expressions import Vector
from proofcheck.library import objectives
from proofcheck.tactics.theorems import lemma_at

from . import laws
from .context import Context
from .laurent import key, written
from .reasons import Reason, Step


def earlier_value(context: Context, term: Term) -> tuple[Term, Reason] | None:
    """The same value, as it was first written."""
    head, args = spine(term)
    if term.sort != REAL or not args or args[-1].sort != Vector:
        return None
    function, point = apply(head, *args[:-1]), args[-1]
    if (size := _size(context, head)) is None:
        return None
    inner = context.inside(written(context.poly(size), INT))
    entries = key(inner.poly(apply(point, inner.index)))
    first = context.notes["values"].setdefault((function, entries), point)
    if first == point or inner.size != size:
        return None
    if not (reads := context.holds(apply(objectives.reads.term, size, function))):
        return None

    def why() -> Reason:
        x, y = (apply(each, inner.index) for each in (point, first))
        agree = inner.everywhere(op("=", x, y), inner.same(x, y))
        return agree, lemma_at(laws.same_value, n=size, f=function, x=point, y=first)

    return apply(function, first), Step(op("=", term, apply(function, first)), reads, why)


def _size(context: Context, head: Term) -> Term | None:
    """How many entries the function, or each of its family, is said to read."""
    said = [*context.noted("properties"), *[each.core for each in context.noted("families")]]
    for name, args in map(spine, said):
        if name is objectives.reads.term and spine(args[1])[0] == head:
            return args[0]
    return None
