"""The laws of powers. Every step knows their signs, and that the powers of all sorts agree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofcheck.language.claims import Claim
from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import *
from proofcheck.language.facts import Fact

from .functions import integer_power, natural_power, real_power
from .reals import exp_add, exp_positive, exp_zero

if TYPE_CHECKING:
    from proofcheck.tactics.proof import Proof

__all__ = ["add", "monotone", "of_product"]

k, m, n = symbols("k m n", Int)
a, x, y = symbols("a x y", Real)


def _by_induction(id: str, over: list[Expr], law: Expr, *facts: Fact) -> Claim:
    """From the cited facts alone, since what a step knows of powers is being proved."""
    __tracebackhide__ = True
    guards = [each for each in over if each.term.sort == Bool]
    guarded = Implies(And(*guards), law) if guards else law

    @lemma(id, then=ForAll([*over, n >= 0], law))
    def claim(p: Proof) -> None:
        p.qed(p.induct("by induction", ForAll(n >= 0, guarded), *facts, only=True)(n), only=True)

    return claim


def _sign(base: Expr, power: Expr, *more: Expr) -> Expr:
    return Or(base < 0, And(If(base > 0, power > 0, power >= 0), *more))


_beside_one = And(Implies(x >= 1, x**n >= 1), Implies(x <= 1, x**n <= 1))

integer_sign = _by_induction("powers.integer_sign", [k], _sign(k, k**n), integer_power)
natural_sign = _by_induction("powers.natural_sign", [x], _sign(x, x**n, _beside_one), natural_power)
of_integer = _by_induction(
    "powers.of_integer", [k], k**n == natural_power(k, n), integer_power, natural_power
)
add = _by_induction("powers.add", [x, m >= 0], x ** (m + n) == x**m * x**n, natural_power)
of_product = _by_induction("powers.of_product", [x, y], (x * y) ** n == x**n * y**n, natural_power)
monotone = _by_induction(
    "powers.monotone", [x >= 0, y >= x], x**n <= y**n, natural_power, natural_sign(x, n)
)
_laws = natural_power, exp_zero, exp_add(n * log(x), log(x))
natural_as_exp = _by_induction("powers.natural_as_exp", [x > 0], x**n == exp(n * log(x)), *_laws)


@lemma(
    "powers.real_sign", then=ForAll([x, a], Implies(Or(x > 0, And(x == 0, a > 0)), _sign(x, x**a)))
)
def real_sign(p: Proof) -> None:
    p.qed(real_power, exp_positive, only=True)


@lemma("powers.real_as_exp", then=ForAll([x > 0, a], x**a == exp(a * log(x))))
def real_as_exp(p: Proof) -> None:
    p.qed(real_power, only=True)


@lemma(
    "powers.whole_exponent",
    then=ForAll([x, n >= 0], Implies(Or(x > 0, And(x == 0, n > 0)), real_power(x, n) == x**n)),
)
def whole_exponent(p: Proof) -> None:
    p.qed(real_power, natural_power, natural_as_exp(x, n), only=True)
