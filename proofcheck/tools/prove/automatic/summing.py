"""The polynomial of a sum, whose atoms are sums of monomials; and facts, summed over a range."""

from fractions import Fraction
from functools import partial

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import number, op, operation
from proofcheck.kernel.terms import INT, Number, Term, Var, abstract, apply, spine
from proofcheck.language.expressions import Expr, If
from proofcheck.language.polynomials import total_of
from proofcheck.library import sums
from proofcheck.tactics.sums import sum_over
from proofcheck.tactics.theorems import lemma_at, right_side

from . import laws
from .context import ANY, LINEAR, Context, remembered
from .laurent import (
    ONE,
    UNIT,
    Atom,
    Monomial,
    Poly,
    collected,
    is_whole,
    key,
    plus,
    scaled,
    times,
    written,
)
from .multiplying import product
from .nesting import representative
from .reasons import ZERO, Fact, Form, Reason, Step, law, real
from .totals import OF_POWERS

MOST_PEELED = 16  # terms that are written out


def outside(inner: Context) -> Context:
    return inner.chain[1]


def over(inner: Context, summand: Term) -> Term:
    """The sum over the context's range."""
    return apply(SUM, inner.size, abstract(inner.index, summand))


@remembered
def opened(context: Context, total: Term) -> tuple[Context, Term]:
    """The context inside a sum, and the summand there."""
    size, function = spine(total)[1]
    inner = context.inside(written(context.poly(size), INT))
    return inner, apply(function, inner.index)


def is_indicator(atom: Atom) -> bool:
    return atom.kind == "if" and atom.args[1:] == (real(1), ZERO)


def sum_form(context: Context, term: Term) -> Form:
    size, function = spine(term)[1]
    if (plain := written(context.poly(size), INT)) != size:
        return context.via(
            apply(SUM, plain, function), Step(op("=", size, plain), context.form(size).why)
        )
    inner, summand = opened(context, term)
    if found := peeled(context, term, size):
        return found
    body = inner.form(summand)
    if (monomial := _varying_alone(inner, body.poly)) is None:
        poly, why = total(inner, body.poly)
    else:
        poly, why = _of_monomial(inner, monomial)

    def same() -> Reason:
        if (plain := written(body.poly)) == summand:
            return ()
        return sum_over(inner.everywhere(op("=", summand, plain), body.why))

    equal = Step(lambda: op("=", term, written(poly)), why, same)
    if len(poly) > 1 and is_square(summand):  # a search for its sign would be slow
        context.memory[key(poly), ">="] = sign = Fact.because(
            poly, ">=", equal, partial(of_squares, context, term)
        )
        context.add(sign)
    return Form(poly, equal)


def is_square(term: Term) -> bool:
    head, args = spine(term)
    if head is SUM:
        return is_square(apply(args[1], Var(ANY, INT)))
    return operation(term)[0] == "*" and args[0] == args[1]


def of_squares(context: Context, term: Term) -> Reason:
    """Why a square, or a sum of them, is not negative."""
    if spine(term)[0] is not SUM:
        return law(laws.square_sign, operation(term)[1][0])
    inner, summand = opened(context, term)
    each = inner.everywhere(op(">=", summand, ZERO), of_squares(inner, summand))
    return each, lemma_at(sums.nonnegative, n=inner.size, F=abstract(inner.index, summand))


def peeled(context: Context, term: Term, count: Term) -> Form | None:
    """A sum, product or power of `n + 1` terms, as that of `n` and the last one."""
    offset = (poly := context.poly(count)).get((), 0)
    fewer = plus(poly, ONE, -1)
    is_next = offset <= 0 and (
        written(fewer, INT) in context.noted("sizes")
        or any(each != count and context.poly(each) == fewer for each in context.shared.sizes)
    )
    if (poly.keys() <= {()} and offset <= 0) or (
        (is_next or 0 < offset <= MOST_PEELED)
        and context.holds(op(">=", count, number(1, INT)), LINEAR)
    ):
        return context.via(right_side(unfolded := rules.unfold(term)), unfolded)
    return None


def _varying_alone(inner: Context, poly: Poly) -> Monomial | None:
    match list(poly.items()):
        case [(monomial, scale)] if scale == 1 and not split(inner, monomial)[0]:
            return monomial
    return None


def split(inner: Context, monomial: Monomial) -> tuple[Monomial, Monomial]:
    """The factors that are free of the index, and the others."""
    varying = tuple(pair for pair in monomial if inner.index in pair[0].term.free)
    return tuple(pair for pair in monomial if pair not in varying), varying


@remembered
def _summed_monomial(inner: Context, varying: Monomial) -> Term:
    return over(inner, written({varying: UNIT}))


def total(inner: Context, poly: Poly) -> Form:
    """Of the sum of a written polynomial."""
    context, parts = outside(inner), dict[Monomial, Poly]()
    for monomial, scale in poly.items():
        fixed, varying = split(inner, monomial)
        parts.setdefault(varying, {})[fixed] = scale
    summed = {varying: _summed_monomial(inner, varying) for varying in parts}
    value = collected(
        term
        for varying, factor in parts.items()
        for term in times(factor, context.poly(summed[varying])).items()
    )

    def why() -> Reason:
        reasons, summands = list[Reason](), list[Term]()
        for varying, factor in parts.items():
            c, each = written(factor), summed[varying]
            reasons.append(lemma_at(sums.scale, n=inner.size, c=c, F=spine(each)[1][1]))
            reasons.append(product(context, c, Form(factor, [()]), each, context.form(each)).why)
            summands.append(op("*", c, written({varying: UNIT})))
        for count in range(1, len(summands)):
            first, last = (
                abstract(inner.index, e) for e in (total_of(summands[:count]), summands[count])
            )
            reasons.append(lemma_at(sums.add, n=inner.size, F=first, G=last))
        if not summands:
            return lemma_at(sums.constant, n=inner.size, c=ZERO)
        return reasons, sum_over(inner.everywhere(op("=", written(poly), total_of(summands)), ()))

    return Form(value, Step(lambda: op("=", over(inner, written(poly)), written(value)), why))


def _of_monomial(inner: Context, monomial: Monomial) -> Form:
    context, term = outside(inner), _summed_monomial(inner, monomial)
    if not monomial and (natural := context.holds((Expr(inner.size) >= 0).term, LINEAR)):
        return context.via(inner.size, natural, lemma_at(sums.constant, n=inner.size, c=real(1)))
    power = monomial[0][1] if len(monomial) == 1 and monomial[0][0].term == inner.index else 0
    if power in OF_POWERS and (natural := context.holds((Expr(inner.size) >= 0).term, LINEAR)):
        value = lemma_at(OF_POWERS[power], n=inner.size)
        return context.via(operation(right_side(value))[1][1], natural, value)
    if fixed := context.chain[-1].notes["totals"].get(term):
        return context.via(*fixed)
    for atom, _ in monomial:
        if is_indicator(atom) and (found := _by_test(inner, monomial, atom)):
            return found
    return representative(context, term)


def fix_total(context: Context, formula: Term, reason: Reason) -> bool:
    """A sum that is said to be a number, as weights are, is that number from now on."""
    name, sides = operation(formula)
    if is_fixed := name == "=" and spine(sides[0])[0] is SUM and isinstance(sides[1], Number):
        context.note("totals", sides[0], (sides[1], reason))
    return is_fixed


def _by_test(inner: Context, monomial: Monomial, indicator: Atom) -> Form | None:
    """A test on the index picks one term, or else cuts the range in two."""
    context, (relation, sides) = outside(inner), operation(indicator.args[0])
    if relation not in ("=", ">=") or not is_whole(rest := dict(inner.poly(sides[0]))):
        return None
    slope = rest.pop(((inner.atom(inner.index), 1),), Fraction(0))
    if abs(slope) != 1 or inner.index in (place := written(scaled(rest, -slope), INT)).free:
        return None
    if relation == ">=":
        cut = place if slope > 0 else (Expr(place) + 1).term
        found = cut_at(context, _summed_monomial(inner, monomial), cut)
        return found and context.via(*found)
    others = Expr(written({tuple(pair for pair in monomial if pair[0] != indicator): UNIT}))
    picked = If(Expr(inner.index) == Expr(place), others, 0)
    each = op("=", written({monomial: UNIT}), picked.term)
    single = lemma_at(sums.single, n=inner.size, k=place, F=abstract(inner.index, others.term))

    def same() -> Reason:
        return sum_over(inner.everywhere(each, law(laws.branches, indicator.args[0], others, 0)))

    return context.via(right_side(single), single, same)


def cut_at(context: Context, term: Term, cut: Term) -> tuple[Term, Reason] | None:
    """The sum as that of its first terms and that of the others."""
    size, function = spine(term)[1]
    if not (within := context.holds(Expr(cut).between(0, Expr(size)).term, LINEAR)):
        return None
    halves = lemma_at(sums.split, m=cut, n=op("-", size, cut), F=function)
    both = operation(operation(right_side(halves))[1][1])[1][1]
    return both, (within, halves)


def lifted(inner: Context, fact: Fact) -> Fact:
    """The fact, summed."""
    context, summed = outside(inner), total(inner, fact.poly)
    some = context.holds((Expr(inner.size) >= 1).term, LINEAR) if fact.relation == ">" else None
    relation = ">=" if fact.relation == ">" and not some else fact.relation
    rule = {">": sums.positive, ">=": sums.nonnegative, "=": sums.of_zeros}[relation]

    def why() -> Reason:
        summand = written(fact.poly)
        each = inner.everywhere(op(relation, summand, ZERO), fact.why)
        return each, lemma_at(rule, n=inner.size, F=abstract(inner.index, summand)), some or ()

    return Fact.because(summed.poly, relation, why, summed.why)
