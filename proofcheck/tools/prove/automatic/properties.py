"""What follows from a function's being convex, smooth or Lipschitz, at the points that occur."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import for_all, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import (
    INT,
    REAL,
    App,
    Term,
    Var,
    abstract,
    apply,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.polynomials import product_of
from proofcheck.library import convexity, descent, gradients, objectives
from proofcheck.tactics.theorems import borrowed, right_side

from . import laws
from .context import ANY, LAWS, MULTIPLES, SHORT, Context, remembered
from .laurent import Atom, in_order, plus, times, written
from .matching import MOST_POINTS, Rule, Values, define, replaced, value_of
from .multiplying import divided
from .nesting import factors_of
from .reasons import Fact, derived, real

# Those that give further properties come first.
_LEMMAS = {
    objectives.smooth_gradient: SHORT,
    objectives.strongly_convex_is_convex: SHORT,
    objectives.convex_reads: SHORT,
    objectives.lipschitz_reads: SHORT,
    objectives.gradient_reads: SHORT,
    laws.moduli: SHORT,
    gradients.strongly_above_tangent: MULTIPLES,
    gradients.above_tangent: MULTIPLES,
    gradients.bounded_gradient: MULTIPLES,
    descent.quadratic_bounds: MULTIPLES,
    descent.lipschitz_gradient: LAWS,
    descent.smooth_above_tangent: LAWS,
}
_CHORDS = {
    objectives.convex.term: laws.jensen_at,
    objectives.strongly_convex.term: None,
    convexity.convex.term: convexity.jensen,
    convexity.concave.term: convexity.jensen_concave,
}
_OF_LIBRARY = {*_CHORDS, objectives.smooth.term, objectives.gradient.term, objectives.reads.term}


def learn(context: Context) -> None:
    for formula, why in list(context.notes["properties"].items()):
        if isinstance(head := spine(formula)[0], Defined) and head not in _OF_LIBRARY:
            context.assume(right_side(unfolded := rules.unfold(formula)), (why, unfolded))
    for lemma, level in _LEMMAS.items():
        _take(context, lemma, level)
    for rule in list(context.notes["rules"]):
        _learn_bound(context, rule)


def _take(context: Context, lemma: Claim, level: int, **values: Term) -> None:
    known = len(context.notes["rules"])
    for theorem in _fitted(context, lemma, _named(lemma, **values)):
        context.assume(theorem.conclusion, theorem)
    for rule in list(context.notes["rules"])[known:]:
        rule.level = level


def _fitted(context: Context, lemma: Claim, given: Values) -> Iterator[Theorem]:
    """The lemma at each choice of properties for its hypotheses, and for all its other symbols."""
    choices, member = [given], Var("?member", INT)
    known = [substitute(e.core, {e.unknowns[0]: member}) for e in context.notes["families"]]
    known += context.notes["properties"]
    for head, names in map(spine, lemma.hypotheses):
        if isinstance(head, Defined):
            found = [spine(each)[1] for each in known if spine(each)[0] is head]
            more = [dict(zip(map(_symbol, names), args, strict=True)) for args in found]
            choices = [a | b for a in choices for b in more if (a | b) == (b | a)]
    for values in choices:
        free = {e: Var(f"?{e.name}", e.sort) for e in lemma.symbols if e not in values}
        theorem = borrowed(Applied(lemma, values | free))
        yield reduce(
            rules.generalise, [*free.values(), *theorem.conclusion.free & {member}], theorem
        )


def _symbol(term: Term) -> Var:
    assert isinstance(term, Var)
    return term


def _named(lemma: Claim, **values: Term) -> Values:
    return {each: values[each.name] for each in lemma.symbols if each.name in values}


def _learn_bound(context: Context, rule: Rule) -> None:
    """A lower bound on all values bounds the gradient, which is zero where the bound is met."""
    relation, sides = operation(rule.core)
    if relation not in ("<=", ">=") or rule.unknowns != [
        *spine(high := sides[relation == "<="])[1]
    ]:
        return
    f, low = spine(high)[0], sides[relation == ">="]
    if len(rule.unknowns) != 1 or rule.unknowns[0] in low.free or not context.notes["properties"]:
        return
    point = Var(ANY, rule.unknowns[0].sort)
    above = op(">=", apply(f, point), low)
    if not (instance := rule.at(context, {rule.unknowns[0]: point})):
        return
    context.note(
        "granted",
        for_all([point], above),
        lambda: rules.generalise(derived(above, instance[1]), point),
    )
    _take(context, descent.gradient_below_gap, MULTIPLES, f=f, c=low)
    if spine(low)[0] == f:
        _take(context, gradients.gradient_above_gap, MULTIPLES, f=f, y=spine(low)[1][0])
        _take(context, laws.growth, LAWS, f=f, x=spine(low)[1][0])
        values = _named(laws.stationary, f=f, x=spine(low)[1][0])
        for theorem in _fitted(context, laws.stationary, values):
            for part, why in context.consequences(theorem.conclusion, theorem):
                if not define(context, Rule(part, why)):
                    context.assume(part, why)


def chords(context: Context, atom: Atom) -> Iterator[Fact]:
    """A convex function at a mean of other points."""
    for formula in context.noted("properties"):
        head, args = spine(formula)
        if head in _CHORDS and atom.kind in args and len(atom.args) == 1:
            points = [e for e in context.noted("points") if e.sort == atom.args[0].sort]
            for ends in permutations([e for e in points[:MOST_POINTS] if e != atom.args[0]], 2):
                yield from _chord(context, formula, atom, *ends)
    yield from means(context, atom)


def means(context: Context, atom: Atom) -> Iterator[Fact]:
    for formula in context.noted("properties"):
        head, args = spine(formula)
        if head in _CHORDS and atom.kind in args and len(atom.args) == 1:
            yield from _jensen(context, formula, atom)


def _entries(context: Context, formula: Term, *points: Term) -> tuple[Context, list[Term]]:
    if points[0].sort == REAL:
        return context, list(points)
    inner = context.inside(written(context.poly(size := spine(formula)[1][0]), size.sort))
    return inner, [apply(each, inner.index) for each in points]


@remembered
def _chord(context: Context, formula: Term, atom: Atom, x: Term, y: Term) -> list[Fact]:
    inner, entries = _entries(context, formula, x, y, z := atom.args[0])
    first, second, middle = map(inner.poly, entries)
    if not (span := plus(first, second, -1)):
        return []
    monomial, scale = in_order(span)[-1]
    along = {m: c for m, c in plus(middle, second, -1).items() if set(monomial) <= set(m)}
    if not (share := divided(inner, along, scale, monomial)):
        return []
    if inner is not context and inner.index in written(share).free:
        return []
    unfolded = rules.unfold(formula)
    rule = Rule(right_side(unfolded), (context.noted("properties")[formula], unfolded))
    values = dict(zip(rule.unknowns, (x, y, written(share), z), strict=False))
    found = rule.at(context, values, MULTIPLES)
    if not found or (inner is context and times(share, span) != plus(middle, second, -1)):
        return []
    return [context.stated(*found)]


@remembered
def _jensen(context: Context, formula: Term, atom: Atom) -> list[Fact]:
    if (lemma := _CHORDS[spine(formula)[0]]) is None:
        return []
    inner, (entry,) = _entries(context, formula, point := atom.args[0])
    entry = (value_of(inner, entry) or (entry,))[0] if isinstance(spine(entry)[0], Var) else entry
    totals = [
        each
        for each in subterms(entry)
        if spine(each)[0] is SUM and isinstance(each, App) and not each.loose
    ]
    for total in totals[:2]:
        k = Var("?k", total.args[0].sort)
        parts = factors_of(apply(total.args[1], k))
        for place, value in enumerate(parts):
            weight = product_of(
                [replaced(entry, total, real(1)), *parts[:place], *parts[place + 1 :]]
            )
            if inner is not context and inner.index in weight.free:
                continue
            size, w = total.args[0], abstract(k, weight)
            if inner is context:
                values = _named(lemma, h=spine(formula)[1][0], n=size, w=w, x=abstract(k, value))
            else:
                X = abstract(k, abstract(inner.index, value))
                n, f = spine(formula)[1]
                values = _named(lemma, n=n, f=f, m=size, w=w, X=X, z=point)
            if found := context.facts(borrowed(Applied(lemma, values))):
                return found
    return []
