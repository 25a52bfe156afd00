"""The instances of the laws of exp and log that a step's terms call for: the fact `exp_log`.

All is put in terms of exp, so `log(u)` is the exponent whose exponential is `u`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, combinations, combinations_with_replacement

from proofcheck.kernel.primitives import RELATIONS, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import REAL, KernelError, Number, Term, spine
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr, as_term
from proofcheck.language.polynomials import Polynomial, atom, multiplied_out, plus, times, written
from proofcheck.language.standard import NATURAL_POWER, REAL_POWER
from proofcheck.library import powers, reals

from .theorems import law_at, specialise

MOST_EXPONENTS = 24  # each pair of them gives an instance
MOST_REPEATS = 4  # `4 log(u)` is the logarithm of a product

_ZERO, _ONE = number(0, REAL), number(1, REAL)
_LOG_OF = {"*": reals.log_product, "/": reals.log_quotient, "sqrt": reals.log_sqrt}
_AS_EXPONENTIAL: dict[Term, Claim] = {
    NATURAL_POWER: powers.natural_as_exp,
    REAL_POWER: powers.real_as_exp,
}


def exponential_laws(terms: Sequence[Term]) -> Iterator[Theorem]:
    exponent_of: dict[Term, Term] = {}  # of each term that is, or may be, an exponential
    yield from (law for term in terms for law in _read(term, exponent_of))
    own = [*exponent_of.values()]
    equated = [args for name, args in map(operation, terms) if name == "="]
    own += [side for pair in equated if not {*pair}.isdisjoint(own) for side in pair]
    sides = [side for term in terms for side in _real_sides(term)]
    products = [
        [exponent_of[factor] for factor in monomial if factor in exponent_of]
        for side in sides
        for monomial in _expanded(side)
    ]
    sums = [factors for factors in products if len(factors) > 1]
    mentioned = [*own, *filter(_logarithms, sides)]
    exponents = _distinct([_ZERO, *mentioned, *[reduce(_add, each) for each in sums]])
    if len(exponents) > MOST_EXPONENTS:
        raise KernelError(f"the step has over {MOST_EXPONENTS} exponents: split it")
    sums += [summands for each in exponents for summands in _logarithms(each)]
    sums += _equal_sums([each for each in _distinct(own) if each != _ZERO])

    yield law_at(reals.exp_zero)
    for summands in sums:
        for so_far, following in zip(accumulate(summands, _add), summands[1:], strict=False):
            yield specialise(reals.exp_add.established, so_far, following)
    for exponent in exponents[1:]:
        yield specialise(reals.exp_tangent.established, exponent)
    for pair in combinations(exponents, 2):
        yield law_at(reals.exp_order, *pair)


def _read(term: Term, exponent_of: dict[Term, Term]) -> Iterator[Theorem]:
    """Note the exponents in a term, with the laws that take its logarithm apart."""
    head, args = spine(term)
    if head in _AS_EXPONENTIAL:
        logarithm = op("log", args[0])
        exponent_of[term] = op("*", as_term(Expr(args[1]), REAL), logarithm)
        yield law_at(_AS_EXPONENTIAL[head], *args)
        yield from _read(logarithm, exponent_of)
    elif operation(term)[0] == "exp":
        exponent_of[term] = args[0]
    elif operation(term)[0] == "log":
        exponent_of[term if args[0] in exponent_of else args[0]] = term
        name, parts = operation(args[0])
        if name in _LOG_OF:
            yield law_at(_LOG_OF[name], *parts)
            for part in parts:
                yield from _read(op("log", part), exponent_of)


def _real_sides(term: Term) -> tuple[Term, ...]:
    """Of a comparison, or the branches of a conditional."""
    name, args = operation(term)
    return args[-2:] if name in (*RELATIONS, "if") and args[-1].sort == REAL else ()


def _logarithms(exponent: Term) -> list[list[Term]]:
    """For `rest + log(u) - log(v)`, the equal sums `rest + log(u)` and `exponent + log(v)`."""
    rest, added, subtracted = dict(_expanded(exponent)), list[Term](), list[Term]()
    for monomial, count in list(rest.items()):
        is_log = len(monomial) == 1 and operation(monomial[0])[0] == "log"
        if is_log and count.denominator == 1 and abs(count) <= MOST_REPEATS:
            del rest[monomial]
            added += monomial * int(count)
            subtracted += monomial * int(-count)
    if not added and not subtracted:
        return []
    return [[written(rest), *added] if rest else added, [exponent, *subtracted]]


def _equal_sums(exponents: list[Term]) -> list[list[Term]]:
    """Both sides of each identity among at most four of the exponents, such as `a + b = c`."""
    by_value = defaultdict(list)
    for size in range(4):
        for summands in combinations_with_replacement(exponents, size):
            value = reduce(plus, map(_expanded, summands), Polynomial())
            by_value[frozenset(value.items())].append(list(summands))
    return [
        side
        for alike in by_value.values()
        for left, right in combinations(alike, 2)
        if len(left + right) <= 4 and {*left}.isdisjoint(right)
        for side in (left, right)
    ]


def _distinct(exponents: list[Term]) -> list[Term]:
    first: dict[object, Term] = {}
    for each in exponents:
        first.setdefault(frozenset(_expanded(each).items()), each)
    return list(first.values())


@lru_cache(maxsize=2**12)
def _expanded(term: Term) -> Polynomial:
    name, args = operation(term)
    if name != "/":
        return multiplied_out(term, _expanded)
    if isinstance(args[1], Number) and args[1].value:
        return times(_expanded(args[0]), {(): 1 / args[1].value})
    return times(_expanded(args[0]), atom(op("/", _ONE, args[1])))


def _add(left: Term, right: Term) -> Term:
    return op("+", left, right)
