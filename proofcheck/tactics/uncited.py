"""What every step knows of the terms that it mentions, without citing it."""

from collections.abc import Iterator
from functools import cache, lru_cache

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import TRUE, conjuncts, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, REAL, App, Lambda, Number, Term, apply, bind, spine
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.expressions import Expr, as_term
from proofcheck.language.notation import Sign, about
from proofcheck.language.polynomials import polynomial, whole_number
from proofcheck.language.standard import INTEGER_POWER, NATURAL_POWER, REAL_POWER
from proofcheck.library import powers, reals, sums

from .matching import SMALL_RANGE
from .theorems import borrowed, law_at, lemma_at, specialise

_AXIOM_FOR = dict(log="exp_log", sqrt="sqrt", floor="floor", div="div_mod", mod="div_mod", pi="pi")
POWERS: dict[Term, Claim] = {
    INTEGER_POWER: powers.integer_sign,
    NATURAL_POWER: powers.natural_sign,
    REAL_POWER: powers.real_sign,
}


@lru_cache(maxsize=2**12)
def basic_facts(term: Term, with_signs: bool) -> list[Theorem]:
    """What the term's outermost function means, and then its sign."""
    name, args = operation(term)
    facts, signs = [], []
    if name in _AXIOM_FOR:
        facts = [specialise(rules.axiom(_AXIOM_FOR[name]), *args)]
        signs = sign_of_sum(args[0], "*") if name == "sqrt" else []
    elif name == "/" and not isinstance(args[1], Number):
        facts = [specialise(rules.axiom("reciprocal"), args[1])]
        signs = [specialise(law_at(reals.reciprocal_positive), args[1])]
    elif name == "exp":
        signs = [law_at(reals.exp_positive, *args)]
    elif spine(term)[0] is SUM:
        signs = sign_of_sum(term, "exp")
    return facts + signs if with_signs else facts


def sign_of_sum(total: Term, kind: str) -> list[Theorem]:
    """If it is a sum of exponentials, for the kind `exp`, or of squares, for the kind `*`."""
    head, args = spine(total)
    if head is SUM and isinstance(summand := args[1], Lambda):
        name, operands = operation(summand.body)
        if name == kind and operands[0] == operands[-1]:
            law = sums.of_exponentials if kind == "exp" else sums.of_squares
            return [lemma_at(law, n=args[0], F=bind(summand.name, INT, operands[0]))]
    return []


def sign_of(head: Defined, args: tuple[Term, ...]) -> Theorem | None:
    """The sign that a definition carries is a lemma of its own, which each step borrows."""
    if (sign := about(head).sign) is None:
        return None
    return borrowed(Applied(_sign_lemma(head, sign), dict(zip(head.parameters, args, strict=True))))


@cache
def _sign_lemma(constant: Defined, sign: Sign) -> Claim:
    return Claim(
        f"definition.{constant.name}.sign",
        () if constant.domain == TRUE else (constant.domain,),
        apply(sign.holds, apply(constant, *constant.parameters)),
        argument=lambda p: p._show_sign(constant),
        defined_because=about(constant).because,
        location=sign.location,
    )


def power_laws(uses: list[App]) -> Iterator[Theorem]:
    """`x**n` is one of three definitions, by its sorts. These facts make them one power."""
    found = [each for each in uses if len(each.args) == 2]
    natural = [each for each in found if each.head is NATURAL_POWER]
    repeated = [each for each in found if each.head is not REAL_POWER]
    for power in found:
        base, exponent = power.args
        yield law_at(POWERS[power.head], base, exponent)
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


def unguarded(formula: Term) -> Term:
    """The formula without its leading quantifiers and guards."""
    match operation(formula):
        case "forall", (Lambda() as predicate,):
            return unguarded(predicate.body)
        case "implies", (_, conclusion):
            return unguarded(conclusion)
    return formula


def states_signs(formula: Term) -> bool:
    def is_sign(part: Term) -> bool:
        relation, sides = operation(part)
        if relation not in ("<", "<=", ">", ">=", "!="):
            return False
        return sides[0].sort == INT or isinstance(sides[relation[0] != "<"], Number)

    return all(map(is_sign, conjuncts(unguarded(formula))))
