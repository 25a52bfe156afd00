"""The facts that say what one atom is, and its sign."""

from collections.abc import Iterator
from functools import partial

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import abstract, spine
from proofcheck.language.expressions import And, Expr, exp, log
from proofcheck.language.standard import ABS, NATURAL_POWER, REAL_POWER
from proofcheck.library import powers, products, reals, sums
from proofcheck.tactics.theorems import law_at, lemma_at, right_side, specialise
from proofcheck.tactics.uncited import basic_facts

from . import laws
from .context import MULTIPLES, NORMS, SHORT, Context, remembered
from .laurent import UNIT, Atom, atoms_of, expression, of_atom, plus, scaled
from .multiplying import direction, evident, sign_of, unfolded
from .nesting import pulled, roles
from .reasons import ZERO, Fact, Reason, law
from .summing import is_indicator, is_square, lifted, of_squares, opened, over

HIGHEST_ROOT = 6


def square_of(context: Context, atom: Atom) -> tuple[Expr, Reason] | None:
    if atom.kind == "sqrt" and (defined := context.holds(op(">=", atom.args[0], ZERO))):
        return Expr(atom.args[0]), (defined, specialise(rules.axiom("sqrt"), atom.args[0]))
    if atom.kind is ABS:
        return Expr(atom.args[0]) ** 2, law(laws.abs_square, atom.args[0])
    if is_indicator(atom):
        return Expr(atom.term), law(laws.branches, atom.args[0], atom.term, 0)
    return None


@remembered
def meaning(context: Context, atom: Atom) -> list[Fact]:
    found, itself = list[Fact](), Expr(atom.term)
    if square := square_of(context, atom):
        value = context.form(square[0].term)
        found.append(
            Fact.because(plus(of_atom(atom, 2), value.poly, -1), "=", value.why, square[1])
        )
    if atom.kind is ABS:
        for side in (Expr(atom.args[0]), -Expr(atom.args[0])):
            found.append(context.stated((itself >= side).term, unfolded(atom.term)))
    elif atom.kind is laws.named.term:
        found.append(context.stated(op("=", atom.term, atom.args[0]), unfolded(atom.term)))
    elif is_indicator(atom):
        found.append(context.stated((itself <= 1).term))
    elif atom.kind == "exp":
        found += _of_fraction(context, atom)
    elif atom.kind is NATURAL_POWER:
        found += _of_power(context, atom)
    elif atom.kind in ("floor", "div", "mod", "pi"):
        found += [fact for each in basic_facts(atom.term, False) for fact in context.facts(each)]
    return found


def squared_sides(context: Context, fact: Fact) -> list[Fact]:
    """A bound on a norm is one on its square."""
    roots = [e for e in atoms_of(fact.poly) if e.kind in ("sqrt", ABS, *NORMS)]
    high = {term: scale for term, scale in fact.poly.items() if scale > 0}
    low = plus(high, fact.poly, -1)
    if not roots or len(high) > 1 or len(low) > 1 or not (sign := evident(context, low, ">=")):
        return []
    a, b = expression(low), expression(high)
    squares = op(fact.relation, (b * b).term, (a * a).term)
    return [context.stated(squares, fact.why, sign.why, law(laws.of_squares, a, b))]


def logarithm_of_sides(context: Context, fact: Fact) -> list[Fact]:
    """A bound on a power is one on its exponent."""
    high = {term: scale for term, scale in fact.poly.items() if scale > 0}
    low = plus(high, fact.poly, -1)
    if len(high) != 1 or len(low) != 1 or all(e.kind != "exp" for e in atoms_of(fact.poly)):
        return []
    if not (sign := evident(context, low, ">")):
        return []
    a, b = expression(low), expression(high)
    order = law(reals.log_monotone, a, b)
    return [context.stated((log(a) <= log(b)).term, fact.why, sign.why, order)]


def _of_power(context: Context, atom: Atom) -> Iterator[Fact]:
    base, count = map(Expr, atom.args)
    if not (natural := context.holds(And(base >= 0, count >= 0).term)):
        return
    sign = law_at(powers.natural_sign, *atom.args)
    below = base**count <= exp(count * (base - 1))
    if count.term.free:
        yield context.stated(below.term, natural, partial(law_at, laws.below_exp, *atom.args))
    for given, bound in ((base <= 1, base**count <= 1), (base >= 1, base**count >= 1)):
        if met := context.holds(given.term):
            yield context.stated(bound.term, natural, met, sign)
    if context.poly(count.term).get((), 0) < 0:
        following = base ** (count + 1)
        same = (following == base**count * base).term
        yield context.stated(same, natural, unfolded(following.term))


def _of_fraction(context: Context, atom: Atom) -> Iterator[Fact]:
    """The cube of `exp(a / 3)` is `exp(a)`, which may have a form of its own."""
    match list(context.poly(atom.args[0]).values()):
        case [scale] if 1 < (count := scale.denominator) <= HIGHEST_ROOT:
            x = Expr(atom.args[0])
            added = [law(laws.exp_added, k * x, x) for k in range(1, count)]
            yield context.stated((Expr(atom.term) ** count == exp(count * x)).term, added)


def plain_sign(context: Context, atom: Atom) -> Fact | None:
    """Of a sum of squares, or a root. The search for a strict sign may need this one."""
    if atom.kind == "sqrt" and (defined := context.holds(op(">=", atom.args[0], ZERO), SHORT)):
        root = specialise(rules.axiom("sqrt"), atom.args[0])
        return Fact.because(of_atom(atom), ">=", defined, root)
    if atom.kind in NORMS:
        (square,) = spine(right_side(whole := rules.unfold(atom.term)))[1]
        why = whole, partial(of_squares, context, square), specialise(rules.axiom("sqrt"), square)
        return Fact.because(of_atom(atom), ">=", why)
    if atom.kind is SUM and is_square(atom.term):
        return Fact.because(of_atom(atom), ">=", partial(of_squares, context, atom.term))
    return None


def own_sign(context: Context, atom: Atom) -> Fact | None:
    """From what kind of term it is."""
    inside = context.poly(atom.args[0]) if atom.kind == "sqrt" else {}
    is_length = sum(e.kind is SUM for e in atoms_of(inside)) > 1  # which is seldom shown positive
    for relation, scale, condition, reason in _signs(context, atom):
        level = SHORT if is_length and relation == ">" else MULTIPLES
        if met := context.holds(condition.term, level):
            return Fact.because(scaled(of_atom(atom), scale), relation, met, reason)
    if atom.kind is SUM:
        return _sign_of_sum(context, atom) or _sign_in_some_order(context, atom)
    return _sign_of_product(context, atom) if atom.kind is products.product.term else None


def _signs(context: Context, atom: Atom) -> Iterator[tuple[str, int, Expr, Reason]]:
    """Each is a relation, a direction, a condition and a reason. The strongest come first."""
    x, always = Expr(atom.args[0] if atom.args else ZERO), And()
    if atom.kind == "exp":
        yield ">", 1, always, law(reals.exp_positive, x)
    elif atom.kind is ABS:
        yield ">=", 1, always, unfolded(atom.term)
    elif is_indicator(atom):
        yield ">=", 1, always, ()
    elif atom.kind == "sqrt":
        yield ">", 1, x > 0, law(laws.root_sign, x)
        yield ">=", 1, x >= 0, specialise(rules.axiom("sqrt"), x.term)
    elif atom.kind is laws.named.term:
        for relation, scale in ((">", 1), (">", -1), (">=", 1), (">=", -1)):
            yield relation, scale, Expr(op(relation, (scale * x).term, ZERO)), unfolded(atom.term)
    elif atom.kind == "log":
        for sign in ((">", 1, x > 1), (">=", 1, x >= 1), (">", -1, x < 1), (">=", -1, x <= 1)):
            yield sign[0], sign[1], And(x > 0, sign[2]), law(reals.log_sign, x)
    elif atom.kind is NATURAL_POWER:
        sign_law = law_at(powers.natural_sign, *atom.args)
        yield ">=", 1, And(x >= 0, Expr(atom.args[1]) >= 0), sign_law
    elif atom.kind is REAL_POWER:
        yield ">=", 1, And(x >= 0, Expr(atom.args[1]) > 0), law(powers.real_sign, *atom.args)


def _sign_in_some_order(context: Context, atom: Atom) -> Fact | None:
    """As that of x^T A^T A x, which is a sum of squares over its middle index."""
    for path in list(roles(atom.term))[1:]:
        total, same = pulled(context, atom.term, path)
        inner, summand = opened(context, total)
        if len(body := inner.poly(summand)) == 1 and all(n % 2 == 0 for _, n in next(iter(body))):
            if not (each := inner.holds(sign := op(">=", summand, ZERO), SHORT)):
                return None
            whole = lemma_at(sums.nonnegative, n=inner.size, F=abstract(inner.index, summand))
            return Fact.because(
                of_atom(atom), ">=", same, whole, partial(inner.everywhere, sign, each)
            )
    return None


def _sign_of_product(context: Context, atom: Atom) -> Fact | None:
    inner, factor = opened(context, atom.term)
    for relation, lemma in ((">", products.positive), (">=", products.nonnegative)):
        if each := inner.holds(sign := op(relation, factor, ZERO)):
            whole = lemma_at(lemma, n=atom.args[0], F=atom.args[1])
            return Fact.because(
                of_atom(atom), relation, whole, partial(inner.everywhere, sign, each)
            )
    return None


def _sign_of_sum(context: Context, atom: Atom) -> Fact | None:
    inner, summand = opened(context, atom.term)
    if len(body := inner.poly(summand)) != 1 or not (
        sign := sign_of(inner, monomial := next(iter(body)))
    ):
        return None
    if (summed := lifted(inner, sign)).poly.keys() != of_atom(atom).keys():
        return None
    strict = tuple(pair for pair in monomial if inner.is_positive(pair[0]))
    if summed.relation == ">" or direction(sign) < 0 or not strict or strict == monomial:
        return summed
    weight = expression({tuple(pair for pair in monomial if pair not in strict): UNIT})
    value = expression({strict: UNIT})
    each = inner.holds(signs := And(weight >= 0, value > 0).term, SHORT)
    if not each or not (some := context.holds(op(">", over(inner, weight.term), ZERO), SHORT)):
        return summed
    A, B = (abstract(inner.index, part.term) for part in (weight, value))
    whole = lemma_at(laws.weighted_positive, n=inner.size, A=A, B=B)
    positive = op(">", over(inner, (weight * value).term), ZERO)
    return context.stated(positive, whole, some, lambda: inner.everywhere(signs, each))
