"""Real powers of non-negative numbers."""

from proofcheck.authoring import *
from proofcheck.library import reals
from proofcheck.library.functions import real_power

a, b, t, u = symbols("a b t u", Real)


@lemma("power.positive", given=[t > 0], then=t**a > 0)
def positive(p: Proof) -> None:
    p.qed(real_power)


@lemma("power.nonnegative", given=[t >= 0, a > 0], then=And(t**a >= 0, Iff(t**a == 0, t == 0)))
def nonnegative(p: Proof) -> None:
    p.qed(real_power)


@lemma("power.zeroth", given=[t > 0, a == 0], then=t**a == 1)
def zeroth(p: Proof) -> None:
    p.qed(real_power, reals.exp_zero)


@lemma("power.first", given=[t >= 0, a == 1], then=t**a == t)
def first(p: Proof) -> None:
    p.qed(real_power)


@lemma("power.add", given=[t > 0], then=t ** (a + b) == t**a * t**b)
def add(p: Proof) -> None:
    p.qed(real_power, reals.exp_add(a * log(t), b * log(t)))


@lemma("power.second", given=[t >= 0, a == 2], then=t**a == t * t)
def second(p: Proof) -> None:
    p.qed(add(a=1, b=1), first(a=1), nonnegative)


@lemma("power.of_product", given=[t > 0, u > 0], then=(t * u) ** a == t**a * u**a)
def of_product(p: Proof) -> None:
    p.have("the product is positive", t * u > 0)
    logarithms = p.have(
        "logarithms add",
        log(t * u) == log(t) + log(u),
        reals.exp_add(log(t), log(u)),
        reals.log_exp(log(t) + log(u)),
    )
    p.qed(real_power, logarithms, reals.exp_add(a * log(t), a * log(u)))


@lemma(
    "power.of_power", given=[t > 0], then=(t**a) ** b == t ** (a * b), defined_because=[positive]
)
def of_power(p: Proof) -> None:
    p.qed(real_power, reals.log_exp(a * log(t)))


@lemma("power.monotone", given=[t >= 0, u >= 0, a > 0], then=Iff(t <= u, t**a <= u**a))
def monotone(p: Proof) -> None:
    p.qed(real_power, reals.log_monotone(t, u), reals.exp_monotone(a * log(t), a * log(u)))


@lemma("power.antitone", given=[t > 0, u > 0, a < 0], then=Iff(t <= u, u**a <= t**a))
def antitone(p: Proof) -> None:
    p.qed(real_power, reals.log_monotone(t, u), reals.exp_monotone(a * log(u), a * log(t)))


@lemma("power.of_one", given=[t == 1], then=t**a == 1)
def of_one(p: Proof) -> None:
    p.qed(real_power, reals.log_sign(t), reals.exp_zero)


@lemma("power.root_at_most", given=[t >= 0, u > 0, a > 0], then=Iff(t ** (1 / a) <= u, t <= u**a))
def root_at_most(p: Proof) -> None:
    p.have("the power is positive", u**a > 0, positive(t=u))
    undone = p.have(
        "the root undoes the power",
        (u**a) ** (1 / a) == u,
        of_power(t=u, b=1 / a),
        first(t=u, a=a * (1 / a)),
    )
    p.qed(undone, monotone(u=u**a, a=1 / a))
