"""Facts that relate exponentials, logarithms and roots: their tangents, and that they increase."""

from collections.abc import Iterator

from proofcheck.kernel.primitives import op
from proofcheck.language.expressions import And, Expr, exp, log, sqrt
from proofcheck.library import reals
from proofcheck.tactics.theorems import specialise

from .context import LAWS, LINEAR, MULTIPLES, Context, remembered
from .laurent import Atom, Key, atoms_of, expression, in_order, key, plus, scaled
from .parabolas import exp_parabola, log_parabola
from .reasons import Fact, Reason, law

MOST_PARTNERS = 8

_INCREASING = {
    "exp": (exp, reals.exp_order),
    "log": (log, reals.log_monotone),
    "sqrt": (sqrt, reals.sqrt_monotone),
}


def growth(context: Context, atom: Atom) -> Iterator[Fact]:
    if atom.kind not in _INCREASING or atom not in context.noted("atoms"):
        return
    yield from _bounded(context.owner(atom.term), atom)
    if atom.kind == "sqrt":
        for other in [each for each in context.noted("atoms") if each.kind == "sqrt"][
            :MOST_PARTNERS
        ]:
            if other != atom and not atom.term.free.isdisjoint(other.term.free):
                pair = (key(context.poly(each.args[0])) for each in sorted([atom, other]))
                yield from _ordered(context, "sqrt", *pair)
        return
    exponents = list(context.noted("exponents").values())
    for own in [exponent for exponent, atoms in exponents if atom in atoms][: MOST_PARTNERS // 2]:
        yield from _parabolas(context, key(own), atom.kind == "exp")
        for other, others in [({}, [atom]), *exponents[:MOST_PARTNERS]]:
            are_logs = atom.kind == others[0].kind == "log"
            for scale in (-1, 1) if are_logs else (-1,):
                if len(gap := plus(own, other, scale)) > 0:
                    yield from (_tangent(context, key(scaled(gap, side))) for side in (1, -1))
            if own != other and "exp" in (atom.kind, others[0].kind):
                yield from _ordered(context, "exp", key(own), key(other))


@remembered
def _tangent(context: Context, exponent: Key) -> Fact:
    a = expression(dict(exponent))
    return context.stated(
        (1 + a <= exp(a)).term, lambda: specialise(reals.exp_tangent.established, a.term)
    )


@remembered
def _parabolas(context: Context, exponent: Key, is_exp: bool) -> list[Fact]:
    """Near enough to zero, a parabola lies above `exp(a)`, and one below `log(1 + a)`."""
    a = expression(dict(exponent)) if is_exp else exp(expression(dict(exponent))) - 1
    near = a <= 1 if is_exp else 2 * a >= -1
    bound = exp(a) <= 1 + a + a * a if is_exp else a - a * a <= log(1 + a)
    if not (met := context.holds(near.term)):
        return []
    return [context.stated(bound.term, met, law(exp_parabola if is_exp else log_parabola, a))]


@remembered
def _ordered(context: Context, kind: str, first: Key, second: Key) -> list[Fact]:
    a, b = expression(dict(first)), expression(dict(second))
    has_logs = any(each.kind == "log" for each in atoms_of(dict(first | second)))
    level, found = LAWS if has_logs else MULTIPLES, []
    for low, high in ((a, b), (b, a)):
        if below := context.holds((low <= high).term, level):
            strict = context.holds((low < high).term) if kind == "exp" else None
            found += _increasing(context, kind, low, high, strict or below, bool(strict))
    return found


def _increasing(
    context: Context, kind: str, low: Expr, high: Expr, below: Reason, is_strict: bool = False
) -> list[Fact]:
    function, rule = _INCREASING[kind]
    domain = {"exp": And(), "log": low > 0, "sqrt": low >= 0}[kind]
    if not (defined := context.holds(domain.term)):
        return []
    ordered = op("<" if is_strict else "<=", function(low).term, function(high).term)
    return [context.stated(ordered, defined, below, law(rule, low, high))]


@remembered
def _bounded(context: Context, atom: Atom) -> list[Fact]:
    """The function at each bound that a hypothesis gives for its argument."""
    inside, found = context.poly(atom.args[0]), []
    level = MULTIPLES if atom.kind == "exp" else LINEAR
    for monomial, scale in [term for term in in_order(inside) if term[0]][:2]:
        for sign in (1, -1):
            for fact in context.sources(monomial, sign, level):
                if monomial not in fact.poly:
                    continue
                bound = plus(inside, fact.poly, -scale / fact.poly[monomial])
                if len(bound) <= max(len(inside), 3 if atom.kind == "exp" else 2):
                    a, b = Expr(atom.args[0]), expression(bound)
                    pair = (b, a) if sign * scale > 0 else (a, b)
                    found += _increasing(context, str(atom.kind), *pair, fact.why)
    return found
