"""The error in norm, when the target equals an approximated function off a small set."""

from fractions import Fraction
from random import Random

from proofcheck.authoring import *

from ...common import powers, truncation
from ...common.line import interval_length
from ...common.measurability import assumed, show_function
from ...common.measure import E, HasMeasure, MeasurableOn, Scalar, U, f, g, subset
from ...common.norms import NormAtMost, T, clamp, p
from ...common.textbook import measure, norms
from ...common.truncation import tail
from ..notation import eps, m, x
from .example import (
    LUSIN,
    bridge,
    jump,
    kappa,
    ramp,
    ramp_continuous,
    segment,
    sign,
    sign_measurable,
)

A = symbol("A", Scalar)
mu_U, mu_E = symbols("mu_U mu_E", Real)


def on_domain(formula: Expr) -> Expr:
    return ForAll(x, Implies(U(x), formula))


error = Lambda(x, f(x) - A(x))
matches_clamped = And(abs(g(x)) <= T, Implies(Not(E(x)), g(x) == clamp(f(x), T)))
close = abs(g(x) - A(x)) <= eps
three_terms = abs(error(x)) <= abs(tail(f, T)(x)) + If(E(x), 2 * T, 0) + eps


@lemma("lusin.pointwise", given=[matches_clamped, close], then=three_terms)
def pointwise(proof: Proof) -> None:
    proof.qed()


def _values(target: Fraction, bridged: Fraction, network: Fraction, exceptional: bool) -> Point:
    inside = And() if exceptional else Not(And())
    values: dict[str, Expr | Fraction] = dict(f=target, g=bridged, A=network, E=inside)
    return {name: Lambda(x, value) for name, value in values.items()}


def _near_the_clamped_value(random: Random) -> Point:
    target, other, miss = (Fraction(random.randint(-100, 100), scale) for scale in (40, 100, 200))
    exceptional = random.random() < 1 / 2
    bridged = other if exceptional else max(Fraction(-1), min(target, Fraction(1)))
    return dict(_values(target, bridged, bridged + miss, exceptional), T=1, eps=Fraction(1, 2))


_TIGHT: Point = dict(_values(Fraction(3), Fraction(-1), Fraction(-2), True), T=1, eps=1, x=[0])

pointwise.sample(
    _near_the_clamped_value,
    edges=[_TIGHT, dict(_values(Fraction(3), Fraction(0), Fraction(0), False), T=0, eps=0)],
)
pointwise.near_miss(
    "the level in place of twice the level",
    then=abs(error(x)) <= abs(tail(f, T)(x)) + If(E(x), T, 0) + eps,
    at=_TIGHT,
)

on_the_exception, everywhere = 2 * T * mu_E ** (1 / p), eps * mu_U ** (1 / p)


@lemma(
    "exceptional.lusin",
    "The error splits into a tail, an exceptional set and a uniform part",
    source=LUSIN,
    given=[
        p >= 1,
        T >= 0,
        eps >= 0,
        HasMeasure(m, U, mu_U),
        HasMeasure(m, E, mu_E),
        subset(E, U),
        MeasurableOn(m, U, f),
        MeasurableOn(m, U, A),
        NormAtMost(m, U, p, tail(f, T), kappa),
        on_domain(matches_clamped),
        on_domain(close),
    ],
    then=And(
        on_domain(three_terms), NormAtMost(m, U, p, error, kappa + on_the_exception + everywhere)
    ),
    defined_because=[measure.nonnegative(E=U, c=mu_U), measure.nonnegative(c=mu_E)],
    short_proof="Pass from $f$ to its clamped value, from that to $g$, and from $g$ to $A$. The "
    "second step costs nothing outside $E$, and at most twice $T$ inside it, which gives (1). The "
    "last two terms of (1) are multiples of the indicators of $E$ and $U$, whose norms are "
    "known. Minkowski's inequality adds the three norms.",
)
def lusin(proof: Proof) -> None:
    size = Lambda(x, abs(tail(f, T)(x)))
    step, flat = Lambda(x, If(E(x), 2 * T, 0)), Lambda(x, eps)
    two, three = Lambda(x, size(x) + step(x)), Lambda(x, size(x) + step(x) + eps)
    measures = measure.nonnegative(E=U, c=mu_U), measure.nonnegative(c=mu_E)
    total = kappa + on_the_exception + everywhere
    proof.have("measures are not negative", And(mu_U >= 0, mu_E >= 0), *measures)
    bound = proof.have("the bound holds at each point", on_domain(three_terms), pointwise)
    sized = show_function(
        proof,
        "the size of the tail is measurable",
        m,
        U,
        abs(assumed(tail(f, T))),
        truncation.measurable,
    )
    first = proof.have(
        "it has the norm of the tail",
        NormAtMost(m, U, p, size, kappa),
        sized,
        matched(norms.monotone),
    )
    others = proof.have(
        "the other two terms are multiples of indicators",
        And(NormAtMost(m, U, p, step, on_the_exception), NormAtMost(m, U, p, flat, everywhere)),
        *measures,
        norms.indicator(f=step, t=2 * T, w=mu_E),
        norms.indicator(f=flat, t=eps, E=U, w=mu_U),
    )
    sums = matched(norms.minkowski(f=size, g=step, h=two), norms.minkowski(f=two, g=flat))
    added = proof.have(
        "add the three norms", NormAtMost(m, U, p, three, total), first, others, sums
    )
    measurable = show_function(
        proof, "the error is measurable", m, U, assumed(f) - assumed(A), *measures
    )
    proof.qed(bound, added, measurable, matched(norms.monotone(g=three)))


_HALF = Fraction(1, 2)
_RAMP, _BRIDGE = ramp.at(eta=_HALF), bridge.at(eta=_HALF)
_JUMP: Point = dict(
    m=1, U=segment, E=_BRIDGE, f=sign, g=_RAMP, A=_RAMP, p=2, T=1, eps=0, kappa=0, mu_U=2, mu_E=1
)


@lemma("lusin.bridged_jump", then=And(*map(Expr, lusin.hypotheses)).at(**_JUMP))
def _bridged_jump(proof: Proof) -> None:
    lengths = interval_length(lo=-1, hi=1), interval_length(lo=-_HALF, hi=_HALF)
    no_tail = proof.have(
        "clamping cuts nothing off",
        NormAtMost(1, segment, 2, tail(sign, 1), 0),
        *lengths,
        sign,
        norms.indicator(m=1, U=segment, E=segment, p=2, f=tail(sign, 1), t=0, w=2),
    )
    proof.qed(no_tail, *lengths, sign_measurable, ramp_continuous(eta=_HALF), sign, ramp)


@lusin.instance("the sign and its ramp", at=_JUMP)
def _on_the_jump(proof: Proof) -> None:
    proof.qed(_bridged_jump)


def _the_gap_has_a_norm(proof: Proof) -> None:
    proof.qed(_bridged_jump, jump(eta=_HALF, p=2, kappa=0), powers.nonnegative(t=0, a=2))


lusin.near_miss(
    "without the term for the exceptional set",
    then=NormAtMost(m, U, p, error, kappa + everywhere),
    at=_JUMP,
    argument=_the_gap_has_a_norm,
)
