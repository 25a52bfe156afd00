"""The polynomials of exponentials, logarithms and powers. Each is taken apart as far as it goes."""

from fractions import Fraction

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import Term, spine
from proofcheck.language.expressions import And, Expr, exact, exp, log, sqrt
from proofcheck.language.standard import NATURAL_POWER
from proofcheck.library import powers, products, reals
from proofcheck.tactics.theorems import law_at, lemma_at, specialise

from . import laws
from .context import LINEAR, Context
from .laurent import ONE, UNIT, Poly, content, expression, in_order, inverse, of_atom, plus, scaled
from .multiplying import nonzero, unfolded
from .reasons import ZERO, Fact, Form, law
from .summing import opened, over, peeled

MOST_REPEATS = 12  # `exp(12 a)` is a power of `exp(a)`
LARGEST_FACTOR = 100  # that is taken out of the logarithm of a number


def exp_form(context: Context, x: Expr) -> Form | None:
    if not (poly := context.poly(x.term)):
        return context.via(exact(UNIT), law(reals.exp_zero))
    monomial, scale = in_order(poly)[0]
    if len(poly) == 1 and scale < 0:
        return context.via(1 / exp(-x), law(laws.exp_negated, -x))
    if len(poly) > 1 or 1 < scale.numerator <= MOST_REPEATS:
        first = {monomial: scale if len(poly) > 1 else Fraction(1, scale.denominator)}
        a, b = expression(first), expression(plus(poly, first, -1))
        added = specialise(reals.exp_add.established, a.term, b.term)
        return context.via(exp(a) * exp(b), added, context.same(x, a + b))
    if len(monomial) == 1 and (atom := monomial[0][0]).kind == "log" and monomial[0][1] == 1:
        if scale.denominator % 2 == 0:
            twice = expression(scaled(poly, 2))
            return context.via(sqrt(exp(twice)), law(laws.exp_halved, twice))
        if scale == 1 and (defined := context.holds(op(">", atom.args[0], ZERO))):
            return context.via(
                atom.args[0], defined, specialise(rules.axiom("exp_log"), *atom.args)
            )
    return None


def log_form(context: Context, x: Expr) -> Form | None:
    if (poly := context.poly(x.term)) == ONE:
        return context.via(ZERO, law(reals.log_sign, 1), law(reals.log_bounds, 1))
    if not (defined := context.holds((x > 0).term)):
        return None
    if part := _positive_factor(context, poly):
        ((monomial, scale),) = part.items()
        a, b = expression(part), expression(scaled(poly, 1 / scale, inverse(monomial)))
        if signs := context.holds(op("and", (a > 0).term, (b > 0).term)):
            split = law(reals.log_product, a, b), context.same(x, a * b)
            return context.via(log(a) + log(b), signs, split)
    ((monomial, scale), *others) = poly.items()
    if others or len(monomial) > 1:
        return None
    if scale.denominator > 1 or (monomial and monomial[0][1] < 0):
        upturned = expression({inverse(monomial): 1 / scale})
        same = law(laws.log_inverse, upturned), context.same(x, 1 / upturned)
        divisors = [nonzero(context, atom) or () for atom, _ in monomial]
        return context.via(-log(upturned), same, defined, divisors)
    if not monomial or monomial[0][1] != 1:
        return None
    atom = monomial[0][0]
    if atom.kind is laws.named.term:
        return context.via(log(scale * Expr(atom.args[0])), unfolded(atom.term))
    if atom.kind is products.product.term:
        inner, factor = opened(context, atom.term)
        if each := inner.holds(sign := op(">", factor, ZERO)):
            whole = lemma_at(products.logarithm, n=atom.args[0], F=atom.args[1])
            value = over(inner, log(Expr(factor)).term)
            return context.via(value, whole, lambda: inner.everywhere(sign, each))
    if atom.kind == "exp":
        return context.via(atom.args[0], law(reals.log_exp, *atom.args))
    if atom.kind == "sqrt" and (positive := context.holds(op(">", atom.args[0], ZERO))):
        return context.via(
            log(Expr(atom.args[0])) / 2, defined, positive, law(reals.log_sqrt, *atom.args)
        )
    return None


def _positive_factor(context: Context, poly: Poly) -> Poly | None:
    scale, common, _ = content(poly)
    top, bottom = abs(scale).as_integer_ratio()
    parts: list[Poly] = [{(): Fraction(1, bottom)}] if bottom > 1 else []
    primes = [k for k in range(2, LARGEST_FACTOR) if top % k == 0]
    parts += [{(): Fraction(each)} for each in [*primes[:1], top] if each > 1]
    parts += [of_atom(a, 1 if n > 0 else -1) for a, n in common if context.is_positive(a)]
    return next((each for each in parts if each != poly), None)


def power_form(context: Context, term: Term) -> Form | None:
    head, args = spine(term)
    base, exponent = map(Expr, args)
    positive = context.holds((base > 0).term)
    if head is not NATURAL_POWER:
        if positive:
            same = law(powers.real_as_exp, base, exponent)
            return context.via(exp(exponent * log(base)), positive, same)
        return _root_power(context, term, base, exponent)
    if not exponent.term.free or not positive:
        return peeled(context, term, args[1])
    if not (natural := context.holds((exponent >= 0).term)):
        return None
    found = context.via(
        exp(exponent * log(base)), positive, natural, law_at(powers.natural_as_exp, *args)
    )
    if below_one := context.holds((base <= 1).term):  # its logarithms would hide this
        sign = positive, natural, below_one, law_at(powers.natural_sign, *args), found.why
        context.add(Fact.because(plus(ONE, found.poly, -1), ">=", sign))
    return found


def _root_power(context: Context, term: Term, base: Expr, exponent: Expr) -> Form | None:
    """Where the base may be zero."""
    if zero := context.holds(And(base == 0, exponent > 0).term, LINEAR):
        return context.via(ZERO, zero, law(laws.of_zero, base, exponent))
    if context.poly(exponent.term) != {(): Fraction(1, 2)}:
        return None
    defined = context.holds((base >= 0).term)
    return context.via(sqrt(base), defined, law(laws.half_power, base)) if defined else None
