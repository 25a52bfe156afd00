"""Sizes in a normal form, so that two are equal for all values just when their forms are equal.

A size is a sum of monomials with rational coefficients. A monomial is a product of whole powers,
perhaps negative, of atoms: a name such as `d`, or a name or a prime to a monomial, as in `P^(d n)`.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from proofcheck.errors import InputError

from ..reading.tree import CONSTANTS, Name, Node, Number

MOST_DIGITS = 100
MOST_TERMS = 100
LARGEST_BASE = 10**6  # of a power with a symbolic exponent; it is factorised
LARGEST_EXPONENT = 1000

Monomial = tuple[tuple[tuple[str, "Monomial"], int], ...]


@dataclass(frozen=True)
class Size:
    terms: tuple[tuple[Monomial, Fraction], ...]

    @property
    def number(self) -> Fraction | None:
        is_constant = not any(monomial for monomial, _ in self.terms)
        return sum((scale for _, scale in self.terms), Fraction(0)) if is_constant else None

    def __add__(self, other: Size) -> Size:
        return _collected([*self.terms, *other.terms])

    def __mul__(self, other: Size) -> Size:
        return _collected((_merged([*a, *b]), x * y) for a, x in self.terms for b, y in other.terms)

    def __str__(self) -> str:
        ordered = sorted(self.terms, key=lambda term: (term[1] < 0, not term[0]))
        signed = "".join(f" {'+-'[scale < 0]} {_term(each, abs(scale))}" for each, scale in ordered)
        return "-" * signed.startswith(" -") + signed[3:] or "0"

    def conditions(self) -> list[str]:
        """What is not evident from the form, if each name is a whole number from 1."""
        if any(scale < 0 for _, scale in self.terms):
            if all(scale < 0 for _, scale in self.terms):
                raise InputError(f"the size {self} is negative")
            found = [f"{self} ≥ 0"]
        else:
            found = []
        if any(x.denominator > 1 or any(power < 0 for _, power in a) for a, x in self.terms):
            if self.number is not None:
                raise InputError(f"the size {self} is not a whole number")
            found.append(f"{self} is whole")
        return found


def constant(value: int | Fraction) -> Size:
    return _collected([((), Fraction(value))])


def variable(name: str) -> Size:
    return Size((((((name, ()), 1),), Fraction(1)),))


def evaluated(node: Node, named: Callable[[str], Size]) -> Size:
    if isinstance(node, Number):
        return constant(node.value)
    if isinstance(node, Name):
        return named(node.name)
    if node.function in CONSTANTS:  # no size is irrational, so `e` is a name
        return named(node.function)
    match node.function, [evaluated(each, named) for each in node.args]:
        case "neg", [only]:
            return only * constant(-1)
        case "+", [left, right]:
            return left + right
        case "-", [left, right]:
            return left + right * constant(-1)
        case "*", [left, right]:
            return left * right
        case "/", [left, right]:
            return left * _raised(right, constant(-1))
        case "^", [left, right]:
            return _raised(left, right)
    raise InputError(f"a size has only + - * / and ^. Give {node.function}(...) a name of its own")


def _raised(base: Size, exponent: Size) -> Size:
    result = constant(1)
    for monomial, scale in exponent.terms:
        if scale.denominator > 1 or any(inner or power < 0 for (_, inner), power in monomial):
            raise InputError(
                f"the exponent {exponent} must be a polynomial with whole coefficients"
            )
        if abs(scale) > LARGEST_EXPONENT:
            raise InputError(f"the exponent {exponent} is past the limit of {LARGEST_EXPONENT:,}")
        result *= _whole_power(_symbolic_power(base, monomial) if monomial else base, int(scale))
    return result


def _whole_power(base: Size, exponent: int) -> Size:
    if exponent < 0:
        if len(base.terms) != 1:
            mend = "; give it a name of its own" * bool(base.terms)
            raise InputError(f"a size cannot be divided by {base}{mend}")
        [(monomial, scale)] = base.terms
        base = _collected([(tuple((atom, -power) for atom, power in monomial), 1 / scale)])
    if abs(exponent) < 2:
        return base if exponent else constant(1)
    half = _whole_power(base, abs(exponent) // 2)
    return half * half * (base if exponent % 2 else constant(1))


def _symbolic_power(base: Size, exponent: Monomial) -> Size:
    monomial, scale = base.terms[0] if len(base.terms) == 1 else ((), Fraction(0))
    if scale.denominator > 1 or not 0 < scale <= LARGEST_BASE:
        raise InputError(f"give {base} a name of its own, to raise it to a symbolic power")
    atoms = [((name, _merged([*inner, *exponent])), power) for (name, inner), power in monomial]
    rest, prime = int(scale), 2
    while rest > 1:
        prime = prime if prime * prime <= rest else rest
        if rest % prime:
            prime += 1
        else:
            atoms.append(((str(prime), exponent), 1))
            rest //= prime
    return _collected([(_merged(atoms), Fraction(1))])


def _merged(factors: Iterable[tuple[tuple[str, Monomial], int]]) -> Monomial:
    powers: Counter[tuple[str, Monomial]] = Counter()
    for atom, power in factors:
        powers[atom] += power
    if any(abs(power) > LARGEST_EXPONENT for power in powers.values()):
        raise InputError(f"a size has an exponent past the limit of {LARGEST_EXPONENT:,}")
    return tuple(sorted((atom, power) for atom, power in powers.items() if power))


def _collected(terms: Iterable[tuple[Monomial, Fraction]]) -> Size:
    scales: dict[Monomial, Fraction] = defaultdict(Fraction)
    for monomial, scale in terms:
        scales[monomial] += scale
    kept = sorted((monomial, scale) for monomial, scale in scales.items() if scale)
    if len(kept) > MOST_TERMS:
        raise InputError(f"a size has {len(kept):,} terms, and the limit is {MOST_TERMS}")
    if any(max(abs(x.numerator), x.denominator) >= 10**MOST_DIGITS for _, x in kept):
        raise InputError(f"a size is past the limit of {MOST_DIGITS} digits")
    return Size(tuple(kept))


def _term(monomial: Monomial, scale: Fraction) -> str:
    def product(number: int, sign: int) -> str:
        factors = [_factor(*atom, sign * power) for atom, power in monomial if sign * power > 0]
        return " ".join([str(number)] * (number > 1 or not factors) + factors)

    above, below = product(scale.numerator, 1), product(scale.denominator, -1)
    return above if below == "1" else f"{above}/{_tight(below)}"


def _factor(base: str, exponent: Monomial, power: int) -> str:
    raised = _term(exponent, Fraction(power))
    return base if raised == "1" else f"{base}^{_tight(raised)}"


def _tight(written: str) -> str:
    return f"({written})" if " " in written or "^" in written else written
