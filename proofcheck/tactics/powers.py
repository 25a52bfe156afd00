"""What every step knows of the powers that it mentions.

`x**n` is one of three definitions, by the sorts of `x` and `n`. These facts make them one power.
"""

from collections.abc import Iterator

from proofcheck.kernel import rules
from proofcheck.kernel.primitives import number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, REAL, App, Number, Term, apply
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr, as_term
from proofcheck.language.polynomials import polynomial, whole_number
from proofcheck.language.standard import INTEGER_POWER, NATURAL_POWER, REAL_POWER
from proofcheck.library import powers

from .matching import SMALL_RANGE
from .premises import Premises
from .theorems import law_at

_SIGN: dict[Term, Claim] = {
    INTEGER_POWER: powers.integer_sign,
    NATURAL_POWER: powers.natural_sign,
    REAL_POWER: powers.real_sign,
}


def power_laws(premises: Premises) -> Iterator[Theorem]:
    found = [each for each in premises.uses_of(*_SIGN) if len(each.args) == 2]
    natural = [each for each in found if each.head is NATURAL_POWER]
    repeated = [each for each in found if each.head is not REAL_POWER]
    for power in found:
        base, exponent = power.args
        yield law_at(_SIGN[power.head], base, exponent)
        if power.head is INTEGER_POWER and any(_as_integer(each.args[0]) for each in natural):
            yield law_at(powers.of_integer, base, exponent)
            repeated.append(App(NATURAL_POWER, (as_term(Expr(base), REAL), exponent)))
        if power.head is REAL_POWER:
            counts = [each.args[1] for each in natural if each.args[0] == base]
            for count in dict.fromkeys([*_as_integer(exponent), *counts]):
                yield law_at(powers.whole_exponent, base, count)
                repeated.append(App(NATURAL_POWER, (base, count)))
    for power in repeated:
        base, exponent = power.args
        for _ in range(_factors_to_split(power, repeated)):
            yield rules.unfold(apply(power.head, base, exponent))
            exponent = op("-", exponent, number(1, INT))


def _factors_to_split(power: App, others: list[App]) -> int:
    """Enough to reach another power of its base, or to write it out if its exponent is small."""
    base, exponent = power.args
    lower = [each.args[1] for each in others if polynomial(each.args[0]) == polynomial(base)]
    gaps = [whole_number(op("-", exponent, each)) for each in (*lower, number(-1, INT))]
    return max([gap for gap in gaps if gap and gap <= SMALL_RANGE + 1], default=0)


def _as_integer(term: Term) -> list[Term]:
    """The integer that a real term plainly is, if it is one."""
    if isinstance(term, Number):
        return [number(term.value, INT)] if term.value.denominator == 1 else []
    name, args = operation(term)
    if name == "real":
        return [args[0]]
    parts = [each for arg in args for each in _as_integer(arg)] if name in ("+", "-", "*") else []
    return [op(name, *parts)] if parts and len(parts) == len(args) else []
