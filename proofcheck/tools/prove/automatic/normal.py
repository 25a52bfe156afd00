"""The polynomial of a term: arithmetic, definitions, roots, absolute values and conditionals."""

from fractions import Fraction
from itertools import permutations
from math import isqrt

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import number, op, operation
from proofcheck.kernel.terms import INT, Number, Term, apply, spine, subterms
from proofcheck.language.expressions import And, Expr, If, sqrt
from proofcheck.language.polynomials import product_of
from proofcheck.language.standard import ABS, INTEGER_POWER, NATURAL_POWER, REAL_POWER
from proofcheck.library import powers, products
from proofcheck.library.extremes import argmin, maximum, minimum
from proofcheck.library.functions import Max, Min
from proofcheck.tactics.theorems import law_at, specialise

from . import exponentials, laws, summing
from .context import LINEAR, Context, is_comparison, negation
from .factoring import product_form
from .laurent import (
    ONE,
    UNIT,
    Atom,
    Monomial,
    Poly,
    content,
    expression,
    factors,
    in_order,
    inverse,
    merged,
    of_atom,
    plus,
    scaled,
    times,
    written,
)
from .matching import before_rewriting, canonical, value_of
from .meanings import square_of
from .multiplying import direction, nonzero, product, squared, unfolded
from .points import earlier_value
from .reasons import ZERO, Form, Reason, Step, law, real

_KEPT_WHOLE = {ABS, REAL_POWER} | {each.term for each in (laws.named, maximum, minimum, argmin)}


def normal(context: Context, term: Term) -> Form:
    if isinstance(term, Number):
        return Form({(): term.value} if term.value else {})
    match operation(term):
        case ("+" | "-") as name, (a, b):
            left, right = context.form(a), context.form(b)
            why = (left.why, right.why) if left.why or right.why else ()
            return Form(plus(left.poly, right.poly, 1 if name == "+" else -1), why)
        case "neg", (a,):
            return Form(scaled(context.poly(a), -1), context.form(a).why)
        case "*", (a, b):
            return _product(context, a, b)
        case "/", (a, b):
            return _quotient(context, term, a, b)
        case "real", (a,):
            return _cast(context, a)
        case "if", (test, yes, no):
            return _conditional(context, term, test, yes, no)
    whole, same = canonical(context, term) if spine(term)[0] is not SUM else (term, ())
    head, args = spine(term)
    if head is SUM:
        return summing.sum_form(context, term)
    if head in (Max.term, Min.term):
        x, y = map(Expr, args)
        gap = abs(x - y) if head is Max.term else -abs(x - y)
        return context.via((x + y + gap) / 2, law(laws.extremes, x, y))
    is_kept = head in _KEPT_WHOLE or context.keeps(head)
    if isinstance(head, Defined) and head.itself is None and not is_kept:
        return context.via(head.at(head.body, args), unfolded(term))
    if whole != term:
        return context.via(whole, same)
    return _rewritten(context, term) or Form(of_atom(context.atom(term)))


def _rewritten(context: Context, term: Term) -> Form | None:
    """Its arguments are written as their polynomials."""
    head, args = spine(term)
    match operation(term)[0] or head:
        case "sqrt":
            return _root(context, Expr(args[0]))
        case "exp":
            return exponentials.exp_form(context, Expr(args[0]))
        case "log":
            return exponentials.log_form(context, Expr(args[0]))
    if head is ABS:
        return _absolute(context, Expr(args[0]))
    if head in (NATURAL_POWER, REAL_POWER):
        return exponentials.power_form(context, term)
    if head is products.product.term:
        return product_form(context, term)
    if found := value_of(context, term):
        before_rewriting(context, term)
    found = found or earlier_value(context, term)
    return found and context.via(*found)


def _product(context: Context, a: Term, b: Term) -> Form:
    first, second = context.form(a), context.form(b)
    if a == b and len(first.poly) > 1:
        context.add(squared(context, first.poly))
    poly, why = product(context, a, first, b, second)
    for monomial, scale in list(poly.items()):
        for atom, power in monomial:
            if power >= 2 and (square := square_of(context, atom)):
                rest, x = expression({merged(monomial, ((atom, 2),), -1): scale}), Expr(atom.term)
                lower = context.form((rest * square[0]).term)
                same = law(laws.equal_factors, rest, x * x, rest, square[0])
                poly = plus(plus(poly, {monomial: scale}, -1), lower.poly)
                why = why, same, square[1], lower.why
                break
            if power <= -2 and atom.kind == "sqrt" and (square := square_of(context, atom)):
                rest = expression({merged(monomial, ((atom, 2),)): scale})
                if not context.holds((square[0] > 0).term):
                    continue
                lower = context.form((rest * (1 / square[0])).term)
                same = law(laws.inverse_square, atom.term, square[0], rest)
                poly = plus(plus(poly, {monomial: scale}, -1), lower.poly)
                why = why, same, square[1], nonzero(context, atom) or (), lower.why
                break
    return Form(poly, why)


def _quotient(context: Context, term: Term, a: Term, b: Term) -> Form:
    if isinstance(b, Number) and b.value:
        return Form(scaled(context.poly(a), 1 / b.value), context.form(a).why)
    if a != real(1):
        return context.via(Expr(a) * (1 / Expr(b)))
    below = context.form(b)
    kind, parts = operation(b)
    if kind == "*" and len(below.poly) > 1 and min(len(context.poly(e)) for e in parts) > 1:
        x, y = map(Expr, parts)
        if each := context.holds(And(x != 0, y != 0).term):
            return context.via((1 / x) * (1 / y), each, law(laws.inverse_product, x, y))
    if len(below.poly) > 1:
        scale, common, rest = content(below.poly)
        factor, name = expression({common: scale}), laws.named(expression(rest))
        if nonzero(context, context.atom(name.term)):
            same = law(laws.equal_factors, factor, name, factor, expression(rest))
            equal = context.same(b, factor * expression(rest))
            why = Step(op("=", b, (factor * name).term), same, equal, unfolded(name.term))
            return context.via(1 / (factor * name), why)
    elif below.poly:
        ((monomial, scale),) = below.poly.items()
        if all(nonzero(context, atom) for atom, _ in monomial):
            upturned = Form({inverse(monomial): 1 / scale})
            value = written(upturned.poly)
            unit = product(context, b, below, value, Form(upturned.poly, [()]))
            return Form(upturned.poly, (unit.why, law(laws.reciprocal, b, value)))
    divisor = written(below.poly)
    same = Step(op("=", b, divisor), below.why)
    return Form(of_atom(context.atom(op("/", a, divisor))), same)


def _cast(context: Context, whole: Term) -> Form:
    """A power or a conditional of integers has the laws of a real one."""
    if not any(e is INTEGER_POWER or operation(e)[0] == "if" for e in subterms(whole)):
        return context.form(whole)
    head, args = spine(whole)
    if head is INTEGER_POWER and (natural := context.holds(op(">=", args[1], number(0, INT)))):
        same = law_at(powers.of_integer, *args)
        return context.via(apply(NATURAL_POWER, real(args[0]), args[1]), natural, same)
    if (name := operation(whole)[0]) in ("+", "-", "*", "neg"):
        return context.via(op(name, *map(real, args)))
    if name == "if":
        return context.via(op(name, args[0], *map(real, args[1:])), [()])
    return context.form(whole)


def _conditional(context: Context, term: Term, test: Term, yes: Term, no: Term) -> Form:
    for condition, branch in ((test, yes), (negation(test), no)):
        if met := context.holds(condition, LINEAR):
            return context.via(branch, met)
    if term.sort == INT:
        return Form(of_atom(context.atom(term)))
    if (yes, no) != (real(1), ZERO):
        spread = Expr(no) + If(Expr(test), UNIT, 0) * (Expr(yes) - Expr(no))
        return context.via(spread, law(laws.branches, test, yes, no))
    if not is_comparison(test):
        return Form(of_atom(context.atom(term)))
    if operation(test)[0] == "!=":
        return context.via(1 - If(Expr(negation(test)), UNIT, 0), [()])
    poly, relation, why = context.compared(test)
    if relation == "=" and poly:
        poly = scaled(poly, 1 if in_order(poly)[0][1] > 0 else -1)
    plain = op("if", op(relation, written(poly), ZERO), yes, no)
    return Form(of_atom(context.atom(plain)), Step(op("=", term, plain), why))


def _absolute(context: Context, x: Expr) -> Form | None:
    for side in (x, -x):
        if sign := context.holds((side >= 0).term):
            return context.via(side, sign, unfolded(abs(x).term))
    scale, common, rest = content(poly := context.poly(x.term))
    if scale != 1 or (common and len(poly) > 1):
        first, second = expression({common: scale}), expression(rest)
        if len(poly) == 1:
            first, second = expression({(): scale}), expression({common: UNIT})
    elif len(poly) == 1 and len(parts := list(factors(common))) > 1:
        first, second = Expr(parts[0]), Expr(product_of(parts[1:]))
    elif len(poly) == 1 and common[0][1] < 0:
        atom = common[0][0]
        same = law(laws.abs_inverse, atom.term), nonzero(context, atom) or ()
        return context.via(1 / abs(Expr(real(atom.term))), same)
    else:
        return None
    same = context.same(x, first * second), law(laws.abs_product, first, second)
    return context.via(abs(first) * abs(second), same)


def _root(context: Context, x: Expr) -> Form | None:
    """Squares come out, and so does each factor that is not negative."""
    if not (poly := context.poly(x.term)):
        return context.via(ZERO, law(laws.root, x, 0))
    if poly == ONE:
        return context.via(real(1), context.form(x.term).why, law(laws.root, x, 1))
    if (parts := _with_binomial(poly)) and context.holds(op(">=", written(parts[1]), ZERO)):
        value = abs(expression(parts[0])) * sqrt(expression(parts[1]))
        return context.via(value, _is_root(context, x, value))
    scale, common, _ = content(poly)
    if (
        len(common) == 1
        and poly == of_atom(*common[0])
        and (found := _of_atom(context, *common[0]))
    ):
        return found
    top, bottom = abs(scale).as_integer_ratio()
    whole = Fraction(_square_factor(top * bottom), bottom)
    halved = tuple((atom, int(power / 2)) for atom, power in common if abs(power) > 1)
    if whole != 1 or halved:
        factor = {halved: whole}
        outside, rest = abs(expression(factor)), scaled(poly, whole**-2, merged((), halved, -2))
        if rest == ONE:
            return context.via(outside, _is_root(context, x, outside))
        split = outside, expression(rest)
    else:
        signed = [e for e in common if (sign := context.sign(e[0])) and direction(sign) > 0]
        if abs(scale) != 1 and (common or len(poly) > 1):
            part: Poly = {(): abs(scale)}
        elif signed and poly != of_atom(*signed[0]):
            part = of_atom(*signed[0])
        else:
            return None
        ((monomial, size),) = part.items()
        split = sqrt(expression(part)), expression(scaled(poly, 1 / size, inverse(monomial)))
    if not context.holds((split[1] >= 0).term):
        return None
    value = split[0] * sqrt(split[1])
    if context.poly((value * value).term) != poly:
        return None
    return context.via(value, _is_root(context, x, value))


def _of_atom(context: Context, atom: Atom, power: int) -> Form | None:
    """The root of 1 / t is written as 1 / sqrt(t), as papers do."""
    x = Expr(real(atom.term))
    if power == -1 and (positive := context.is_positive(atom)):
        return context.via(1 / sqrt(x), positive, law(laws.inverse_root, x))
    if power == 1 and atom.kind is laws.named.term:
        return context.via(sqrt(Expr(atom.args[0])), unfolded(atom.term))
    return None


def _with_binomial(poly: Poly) -> tuple[Poly, Poly] | None:
    """A binomial whose square multiplies each of its sums, and what is left without that."""
    groups: dict[Monomial, Poly] = {}
    for monomial, scale in poly.items():
        sums = tuple(pair for pair in monomial if pair[0].kind is SUM)
        groups.setdefault(sums, {})[monomial] = scale
    parts = list(map(content, groups.values()))
    square = parts[0][2]
    square = scaled(square, 1 if sum(each > 0 for each in square.values()) > 1 else -1)
    rest = {common: scale * (1 if each == square else -1) for scale, common, each in parts}
    binomial = _binomial_of(square)
    return (binomial, rest) if binomial and times(square, rest) == poly else None


def _binomial_of(poly: Poly) -> Poly | None:
    """Whose square it is."""
    for (first, a), (middle, b) in permutations(in_order(poly) if len(poly) == 3 else (), 2):
        if a > 0 and all(power % 2 == 0 for _, power in first):
            half = tuple((atom, power // 2) for atom, power in first)
            root = Fraction(isqrt(a.numerator), isqrt(a.denominator))
            found = plus({half: root}, {merged(middle, half, -1): b / (2 * root)})
            if times(found, found) == poly and all(n > 0 for each in found for _, n in each):
                return found
    return None


def _is_root(context: Context, x: Expr, value: Expr) -> Reason:
    def why() -> Reason:
        return _sign(context, value.term), context.same(x, value * value), law(laws.root, x, value)

    return why


def _sign(context: Context, term: Term) -> Reason:
    """Why a product of roots and absolute values is not negative."""
    match operation(term):
        case "*", (a, b):
            return _sign(context, a), _sign(context, b), law(laws.product_sign, a, b)
        case "sqrt", (a,):
            return context.holds(op(">=", a, ZERO)) or (), specialise(rules.axiom("sqrt"), a)
    return unfolded(term) if spine(term)[0] is ABS else ()


def _square_factor(n: int) -> int:
    """The root of a square that divides it."""
    if isqrt(n) ** 2 == n:
        return isqrt(n)
    return next(k for k in range(min(isqrt(n), 100), 0, -1) if n % (k * k) == 0)
