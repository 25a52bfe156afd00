"""Sizes in a normal form, so that two are equal for all values just when their forms are equal.

A size is a sum of monomials with rational coefficients. A monomial is a product of whole powers,
perhaps negative, of atoms: a name such as `d`, or a name or a prime to a monomial, as in `P^(d n)`.
sympy does this arithmetic. It reads no text, and is asked for no sign but that of a fraction.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import chain, combinations, islice
from math import lcm, prod

import sympy

from proofcheck.errors import InputError, suggestion

from ..reading.tree import CONSTANTS, Name, Node, Number

MOST_DIGITS = 100
MOST_TERMS = 100
MOST_SUMS = 1000  # that are tried for a contradiction
LARGEST_BASE = 10**6  # of a power with a symbolic exponent; it is factorised
LARGEST_EXPONENT = 1000


@dataclass(frozen=True)
class Size:
    form: sympy.Expr  # expanded

    def __post_init__(self) -> None:
        if (count := len(terms := _terms(self.form))) > MOST_TERMS:
            raise InputError(f"a size has {count:,} terms, and the limit is {MOST_TERMS}")
        if any(max(abs(scale.p), scale.q) >= 10**MOST_DIGITS for scale, _ in terms):
            raise InputError(f"a size is past the limit of {MOST_DIGITS} digits")
        if any(abs(power) > LARGEST_EXPONENT for power in _powers(self.form)):
            raise InputError(f"a size has an exponent past the limit of {LARGEST_EXPONENT:,}")

    def __add__(self, other: Size) -> Size:
        return Size(self.form + other.form)

    def __mul__(self, other: Size) -> Size:
        """Term by term: sympy's `expand` also gathers denominators, and is slower."""
        left, right = map(sympy.Add.make_args, (self.form, other.form))
        return Size(sympy.Add(*[a * b for a in left for b in right]))

    def __str__(self) -> str:
        return printed(self.form)

    def conditions(self) -> list[str]:
        """What is not evident from the form, if each name is a whole number from 1."""
        if fault := _fault(self.form):
            raise InputError(f"the size {self} is {fault}")
        scales = [scale for scale, _ in _terms(self.form)]
        is_quotient = any(scale.q > 1 for scale in scales) or _divides(self.form)
        return [f"{self} ≥ 0"] * bool(min(scales) < 0) + [f"{self} is whole"] * is_quotient


def read_sizes(listed: str) -> dict[str, int]:
    """The option `--sizes d=2,n=3`."""
    sizes: dict[str, int] = {}
    for part in filter(None, map(str.strip, listed.split(","))):
        name, equals, value = map(str.strip, part.partition("="))
        if not (name and equals and value):
            raise InputError(f"--sizes: cannot read {part!r}; write it as in d=2,n=3,P=4")
        if name in sizes:
            raise InputError(f"--sizes: {name} is given twice")
        if not re.fullmatch("[0-9]+", value):
            raise InputError(
                f"--sizes: {name} = {value} breaks the condition that a size is a whole number, "
                "at least 1, written in digits"
            )
        if len(value) > MOST_DIGITS:
            raise too_large(f"{name} has {len(value)} digits")
        sizes[name] = int(value)
    return sizes


def require_known(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(
                f"--sizes: there is no size {name!r} to give.{suggestion(name, known)} "
                f"The sizes are {', '.join(sorted(known)) or 'all fixed'}."
            )


def too_large(what: str) -> InputError:
    return InputError(
        f"--sizes: {what}, and the limit is {MOST_DIGITS} digits. A size left out stays symbolic."
    )


def require_compatible(sizes: Collection[Size]) -> None:
    """A sum of sizes is a size. The sums of fewest come first."""
    groups = chain.from_iterable(combinations(sizes, n) for n in range(2, len(sizes) + 1))
    for group in islice(groups, MOST_SUMS):
        if fault := _fault(total := sympy.Add(*[size.form for size in group])):
            raise InputError(
                f"{' and '.join(map(str, group))} cannot be sizes at once: "
                f"their sum, {printed(total)}, is {fault}"
            )


def _fault(form: sympy.Expr) -> str:
    """Why it is plainly no size, whatever whole numbers from 1 its names are."""
    scales = {monomial: scale for scale, monomial in _terms(form)}
    fixed = scales.pop(sympy.S.One, sympy.S.Zero)
    at_most = fixed + sum(scale for monomial, scale in scales.items() if not _divides(monomial))
    if all(scale < 0 for scale in scales.values()) and (at_most < 0 or (scales and fixed == 0)):
        return "negative"
    is_fraction = not _divides(form) and lcm(*[scale.q for scale in scales.values()]) % fixed.q
    return "not a whole number" if is_fraction else ""


def _divides(form: sympy.Expr) -> bool:
    return any(power < 0 for power in _powers(form))


def printed(form: sympy.Expr) -> str:
    """As in a paper: `2 G d - n`, with what is subtracted last."""
    terms = sorted(map(str, form.as_ordered_terms()), key=lambda term: term.startswith("-"))
    return " + ".join(terms).replace("+ -", "- ").replace("**", "^").replace("*", " ")


def constant(value: int | Fraction) -> Size:
    return Size(sympy.Rational(value.numerator, value.denominator))


def evaluated(node: Node, named: Callable[[str], Size]) -> Size:
    if isinstance(node, Number):
        return constant(node.value)
    if isinstance(node, Name):
        return named(node.name)
    if node.function in CONSTANTS:  # no size is irrational, so `e` is a name
        return named(node.function)
    match node.function, [evaluated(each, named) for each in node.args]:
        case "neg", [only]:
            return Size(-only.form)
        case "+" | "-", [left, right]:
            return Size(left.form + right.form if node.function == "+" else left.form - right.form)
        case "*" | "/", [left, right]:
            return left * (right if node.function == "*" else _whole_power(right, -1))
        case "^", [left, right]:
            return _raised(left, right)
    raise InputError(f"a size has only + - * / and ^. Give {node.function}(...) a name of its own")


def _terms(form: sympy.Expr) -> list[tuple[sympy.Rational, sympy.Expr]]:
    """Each a coefficient and a monomial."""
    return [term.as_coeff_Mul() for term in sympy.Add.make_args(form)]


def _powers(form: sympy.Expr) -> list[sympy.Integer]:
    return [power.exp.as_coeff_Mul()[0] for power in form.atoms(sympy.Pow)]


def _raised(base: Size, exponent: Size) -> Size:
    result = constant(1)
    for scale, monomial in _terms(exponent.form):
        if scale.q > 1 or not monomial.is_polynomial():
            raise InputError(
                f"the exponent {exponent} must be a polynomial with whole coefficients"
            )
        if abs(scale) > LARGEST_EXPONENT:
            raise InputError(f"the exponent {exponent} is past the limit of {LARGEST_EXPONENT:,}")
        result *= _whole_power(base if monomial == 1 else _symbolic_power(base, monomial), scale.p)
    return result


def _whole_power(base: Size, exponent: int) -> Size:
    if exponent < 0 and (base.form.is_Add or base.form == 0):
        mend = "; give it a name of its own" if base.form.is_Add else ""
        raise InputError(f"a size cannot be divided by {base}{mend}")
    if base.form.is_Add:  # a factor at a time, so that the limits stop it early
        return reduce(Size.__mul__, [base] * exponent, constant(1))
    return Size(base.form**exponent)


def _symbolic_power(base: Size, exponent: sympy.Expr) -> Size:
    """A prime becomes a symbol, or sympy would join `2^d 3^d` to `6^d`, which is not one form."""
    scale, monomial = base.form.as_coeff_Mul()
    if base.form.is_Add or scale.q > 1 or not 0 < scale <= LARGEST_BASE:
        raise InputError(f"give {base} a name of its own, to raise it to a symbolic power")
    powers = [factor.as_base_exp() for factor in sympy.Mul.make_args(monomial)]
    powers += [(sympy.Symbol(str(prime)), n) for prime, n in sympy.factorint(scale.p).items()]
    return Size(prod(name ** (power * exponent) for name, power in powers))
