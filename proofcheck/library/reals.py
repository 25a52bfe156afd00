"""Facts about exp, log and sqrt, derived from the kernel's axioms."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofcheck.kernel.rules import axiom
from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import *
from proofcheck.language.facts import Known

if TYPE_CHECKING:
    from proofcheck.tactics.proof import Proof

__all__ = [
    "exp_add",
    "exp_convex",
    "exp_increasing",
    "exp_monotone",
    "exp_positive",
    "exp_tangent",
    "exp_zero",
    "log_bounds",
    "log_exp",
    "log_monotone",
    "log_product",
    "log_sign",
    "sqrt_monotone",
    "square_monotone",
]

a, b = symbols("a b", Real)

exp_add = Known(axiom("exp_add"))  # exp(a + b) = exp(a) exp(b)
exp_tangent = Known(axiom("exp_tangent"))  # 1 + a <= exp(a)


@lemma("real.reciprocal_positive", then=ForAll(a > 0, 1 / a > 0))
def reciprocal_positive(p: Proof) -> None:
    p.qed(only=True)


@lemma("real.exp_zero", then=exp(0) == 1)
def exp_zero(p: Proof) -> None:
    p.qed(exp_add(0, 0), exp_tangent(0), only=True)


@lemma("real.exp_positive", then=ForAll(a, exp(a) > 0))
def exp_positive(p: Proof) -> None:
    p.qed(exp_add(a, -a), exp_zero, exp_tangent(a), exp_tangent(-a), only=True)


@lemma("real.exp_increasing", then=ForAll([a, b], Implies(a < b, exp(a) < exp(b))))
def exp_increasing(p: Proof) -> None:
    p.qed(exp_add(a, b - a), exp_tangent(b - a))


@lemma("real.exp_monotone", then=ForAll([a, b], Iff(a <= b, exp(a) <= exp(b))))
def exp_monotone(p: Proof) -> None:
    p.qed(exp_increasing(a, b), exp_increasing(b, a))


@lemma(
    "real.exp_order",
    then=ForAll([a, b], And(Iff(a <= b, exp(a) <= exp(b)), Iff(a < b, exp(a) < exp(b)))),
)
def exp_order(p: Proof) -> None:
    p.qed(exp_increasing(a, b), exp_increasing(b, a))


@lemma("real.exp_convex", then=ForAll([a, b], exp(b) * (1 + (a - b)) <= exp(a)))
def exp_convex(p: Proof) -> None:
    p.qed(exp_add(b, a - b), exp_tangent(a - b))


@lemma("real.log_exp", then=ForAll(a, log(exp(a)) == a))
def log_exp(p: Proof) -> None:
    p.qed(exp_monotone(a, log(exp(a))), exp_monotone(log(exp(a)), a))


@lemma("real.log_monotone", then=ForAll([a > 0, b > 0], Iff(a <= b, log(a) <= log(b))))
def log_monotone(p: Proof) -> None:
    p.qed(exp_monotone(log(a), log(b)))


@lemma("real.log_product", then=ForAll([a > 0, b > 0], log(a * b) == log(a) + log(b)))
def log_product(p: Proof) -> None:
    p.qed(exp_add(log(a), log(b)), log_exp(log(a) + log(b)))


@lemma("real.log_quotient", then=ForAll([a > 0, b > 0], log(a / b) == log(a) - log(b)))
def log_quotient(p: Proof) -> None:
    p.qed(a / b * b == a, log_product(a / b, b))


@lemma("real.log_sqrt", then=ForAll(a > 0, log(sqrt(a)) == log(a) / 2))
def log_sqrt(p: Proof) -> None:
    p.qed(log_product(sqrt(a), sqrt(a)))


@lemma("real.log_sign", then=ForAll(a > 0, And(Iff(a >= 1, log(a) >= 0), Iff(a > 1, log(a) > 0))))
def log_sign(p: Proof) -> None:
    p.qed(exp_monotone(0, log(a)), exp_monotone(log(a), 0), exp_zero)


@lemma("real.log_bounds", then=ForAll(a > 0, log(a).between(1 - 1 / a, a - 1)))
def log_bounds(p: Proof) -> None:
    p.qed(exp_tangent(log(a)), exp_convex(0, log(a)), exp_zero)


@lemma("real.square_monotone", then=ForAll([a >= 0, b >= 0], Iff(a <= b, a**2 <= b**2)))
def square_monotone(p: Proof) -> None:
    p.qed()


@lemma("real.sqrt_monotone", then=ForAll([a >= 0, b >= 0], Iff(a <= b, sqrt(a) <= sqrt(b))))
def sqrt_monotone(p: Proof) -> None:
    p.qed(square_monotone(sqrt(a), sqrt(b)))


@lemma(
    "real.exp_above_square",
    then=ForAll([a, b], Implies(a - b >= -2, exp(b) * (1 + (a - b) / 2) ** 2 <= exp(a))),
)
def exp_above_square(p: Proof) -> None:
    half = (a - b) / 2
    squared = Implies(a - b >= -2, (1 + half) ** 2 <= exp(half) * exp(half))
    root = p.have("the tangent half way there, squared", squared, exp_tangent(half), only=True)
    halves = exp(a) == exp(b) * (exp(half) * exp(half))
    laws = exp_add(half, half), exp_add(b, half + half)
    split = p.have("two halves make the distance", halves, *laws, only=True)
    p.qed(root, split, exp_positive(b), only=True)


@lemma(
    "real.exp_above_tangent", then=ForAll([a, b], Implies(a != b, exp(b) * (1 + (a - b)) < exp(a)))
)
def exp_above_tangent(p: Proof) -> None:
    p.qed(exp_above_square(a, b), exp_positive(a), exp_positive(b), only=True)
