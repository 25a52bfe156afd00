"""The laws of powers. Every step knows their signs, and that the powers of all sorts agree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import (
    And,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Or,
    Real,
    exp,
    log,
    symbols,
)
from proofcheck.language.facts import Fact

from .functions import integer_power, natural_power, real_power
from .reals import exp_add, exp_positive, exp_zero

if TYPE_CHECKING:
    from proofcheck.tactics.proof import Proof

__all__ = ["add", "monotone", "of_product"]

k, m, n = symbols("k m n", Int)
a, x, y = symbols("a x y", Real)


def _by_induction(p: Proof, law: Expr, *facts: Fact) -> None:
    """From the definitions alone, since what a step knows of powers is being proved."""
    each = p.induct("by induction", ForAll(n >= 0, law), *facts, only=True)
    p.qed(each(n), only=True)


def _sign(base: Expr, power: Expr, *more: Expr) -> Expr:
    return Or(base < 0, And(If(base > 0, power > 0, power >= 0), *more))


@lemma("powers.integer_sign", then=ForAll([k, n >= 0], _sign(k, k**n)))
def integer_sign(p: Proof) -> None:
    _by_induction(p, _sign(k, k**n), integer_power)


_beside_one = And(Implies(x >= 1, x**n >= 1), Implies(x <= 1, x**n <= 1))


@lemma("powers.natural_sign", then=ForAll([x, n >= 0], _sign(x, x**n, _beside_one)))
def natural_sign(p: Proof) -> None:
    _by_induction(p, _sign(x, x**n, _beside_one), natural_power)


@lemma(
    "powers.real_sign", then=ForAll([x, a], Implies(Or(x > 0, And(x == 0, a > 0)), _sign(x, x**a)))
)
def real_sign(p: Proof) -> None:
    p.qed(real_power, exp_positive, only=True)


@lemma("powers.of_integer", then=ForAll([k, n >= 0], k**n == natural_power(k, n)))
def of_integer(p: Proof) -> None:
    _by_induction(p, k**n == natural_power(k, n), integer_power, natural_power)


@lemma("powers.real_as_exp", then=ForAll([x > 0, a], x**a == exp(a * log(x))))
def real_as_exp(p: Proof) -> None:
    p.qed(real_power, only=True)


@lemma("powers.natural_as_exp", then=ForAll([x > 0, n >= 0], x**n == exp(n * log(x))))
def natural_as_exp(p: Proof) -> None:
    law = Implies(x > 0, x**n == exp(n * log(x)))
    _by_induction(p, law, natural_power, exp_zero, exp_add(n * log(x), log(x)))


@lemma(
    "powers.whole_exponent",
    then=ForAll([x, n >= 0], Implies(Or(x > 0, And(x == 0, n > 0)), real_power(x, n) == x**n)),
)
def whole_exponent(p: Proof) -> None:
    p.qed(real_power, natural_power, natural_as_exp(x, n), only=True)


@lemma("powers.add", then=ForAll([x, m >= 0, n >= 0], x ** (m + n) == x**m * x**n))
def add(p: Proof) -> None:
    _by_induction(p, Implies(m >= 0, x ** (m + n) == x**m * x**n), natural_power)


@lemma("powers.of_product", then=ForAll([x, y, n >= 0], (x * y) ** n == x**n * y**n))
def of_product(p: Proof) -> None:
    _by_induction(p, (x * y) ** n == x**n * y**n, natural_power)


@lemma("powers.monotone", then=ForAll([x >= 0, y >= x, n >= 0], x**n <= y**n))
def monotone(p: Proof) -> None:
    _by_induction(p, Implies(And(x >= 0, y >= x), And(0 <= x**n, x**n <= y**n)), natural_power)
