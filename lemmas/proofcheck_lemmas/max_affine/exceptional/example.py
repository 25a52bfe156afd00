"""The two steps of Lusin's argument on concrete functions: bridging a jump, and clamping a pole."""

from fractions import Fraction

from proofcheck.authoring import *

from ...common import closure, continuity, powers, truncation
from ...common.line import (
    closed_interval,
    half_open_interval,
    interval_length,
    open_interval,
    power_function,
    power_measurable,
)
from ...common.measurability import assumed, cases, coordinate, show_function
from ...common.measure import HasMeasure, MeasurableOn
from ...common.norms import NormAtMost, T, clamp, p
from ...common.textbook import norms
from ...common.textbook.lusin import continuous_measurable
from ...common.topology import ContinuousOn
from ...common.truncation import tail
from ..notation import j, x, z

LUSIN = Source("unnumbered")

eta, kappa, t = symbols("eta kappa t", Real)

sign = define(
    "sign",
    [x],
    If(x(0) > 0, 1, If(x(0) < 0, exact(Fraction(-1)), 0)),
    meaning="The sign of the number $x$.",
)
ramp = define(
    "ramp",
    [x],
    clamp(x(0) / eta, 1),
    meaning="The sign of the number $x$, with its jump bridged over a half-width of $eta$.",
    domain=eta > 0,
)
pole = define(
    "pole",
    [x],
    power_function(exact(Fraction(-1, 4)))(x),
    meaning="The reciprocal of the fourth root of the number $x$, where that is positive.",
)

segment, bridge, unit = closed_interval(-1, 1), open_interval(-eta, eta), half_open_interval(0, 1)
gap = Lambda(x, sign(x) - ramp(x))
agree_off_the_bridge = ForAll(x, Implies(Not(bridge(x)), ramp(x) == sign(x)))


@lemma("example.sign_measurable", then=MeasurableOn(1, segment, sign))
def sign_measurable(proof: Proof) -> None:
    built = cases(coordinate(0) > 0, 1, cases(coordinate(0) < 0, -1, 0))
    facts = interval_length(lo=-1, hi=1), sign
    proof.qed(show_function(proof, "it is a step function", 1, segment, built, *facts, target=sign))


@lemma(
    "example.ramp",
    given=[eta > 0],
    then=And(ContinuousOn(1, segment, ramp), MeasurableOn(1, segment, ramp), agree_off_the_bridge),
)
def ramp_continuous(proof: Proof) -> None:
    slope = proof.have(
        "its slope is bounded",
        ForAll([x, z], abs(ramp(z) - ramp(x)) <= 1 / eta * abs(z(0) - x(0))),
        ramp,
    )
    continuous = proof.have(
        "so it is continuous",
        ContinuousOn(1, segment, ramp),
        slope,
        continuity.lipschitz_in_a_coordinate(m=1, k=0, L=1 / eta, U=segment, f=ramp),
    )
    proof.qed(
        continuous,
        proof.have("it reaches the sign at both ends", agree_off_the_bridge, ramp, sign),
        interval_length(lo=-1, hi=1),
        continuous_measurable(m=1, U=segment, f=ramp),
    )


def _integrand(domain: Expr, function: Expr, exponent: Expr | int) -> Expr:
    return If(domain(x), abs(function(x)) ** p.at(p=exponent), 0)


jump_error = 2 * eta / (p + 1)
jump_norm = Iff(NormAtMost(1, segment, p, gap, kappa), jump_error <= kappa**p)


@lemma("example.jump", given=[eta > 0, eta <= 1, p >= 1, kappa >= 0], then=jump_norm)
def jump(proof: Proof) -> None:
    terms: Point = dict(n=2, a=[p], gamma=[1], sigma=[-1 / eta, 1 / eta], theta=[1])
    facts = interval_length(lo=-1, hi=1), sign_measurable, ramp_continuous
    measurable = show_function(
        proof, "the gap is measurable", 1, segment, assumed(sign) - assumed(ramp), *facts
    )
    sides = proof.have(
        "the gap falls linearly on each side of the jump",
        ForAll(x, abs(gap(x)) == If(And(x(0) != 0, bridge(x)), 1 - abs(x(0)) / eta, 0)),
        sign,
        ramp,
    )
    integrand = proof.have(
        "so the integrand is a sum of two powers",
        ForAll(x, _integrand(segment, gap, p) == norms.sum_of_powers.at(**terms)),
        sides(x),
        powers.nonnegative(t=0, a=p),
    )
    proof.qed(measurable, integrand, norms.power_integral(U=segment, f=gap, c=kappa, **terms))


@lemma(
    "example.pole_rescaled",
    given=[T > 0, t > 0],
    then=t ** Fraction(-1, 4) == T * (T**4 * t) ** Fraction(-1, 4),
)
def pole_rescaled(proof: Proof) -> None:
    proof.qed(exp_log)


pole_error = 1 / (3 * T**2)
pole_norm = Iff(NormAtMost(1, unit, 2, tail(pole, T), kappa), pole_error <= kappa**2)


@lemma("example.pole", given=[T >= 1, kappa >= 0], then=pole_norm)
def clamped_pole(proof: Proof) -> None:
    root, scaled, cut = Fraction(-1, 4), T**4 * x(0), tail(pole, T)
    terms: Point = dict(
        n=3, a=[2 * root, root, 0], gamma=[T**2, -2 * T**2, T**2], sigma=[T**4], theta=[0]
    )
    proof.have("the scale is at least one", T**4 >= 1)
    power = power_function(exact(root))
    measurable = proof.have(
        "the part cut off is measurable",
        MeasurableOn(1, unit, cut),
        interval_length(lo=0, hi=1),
        power_measurable(U=unit, a=root),
        closure.restriction(m=1, U=unit, E=unit, f=power, h=pole),
        pole,
        truncation.measurable(m=1, U=unit, f=pole),
    )
    with proof.prove(
        "the integrand is a sum of three powers",
        ForAll(x, _integrand(unit, cut, 2) == norms.sum_of_powers.at(**terms)),
    ) as integrand:
        near = And(scaled > 0, scaled < 1)
        signs = proof.have(
            "rescaling keeps the sign", And(Iff(scaled > 0, x(0) > 0), Implies(near, unit(x)))
        )
        value = proof.have(
            "rescale the pole",
            Implies(scaled > 0, pole(x) == T * scaled**root),
            signs,
            pole,
            pole_rescaled(t=x(0)),
        )
        high = proof.have(
            "it exceeds the level only near the origin",
            Implies(scaled > 0, And(pole(x) > 0, Iff(pole(x) > T, scaled < 1))),
            value,
            powers.antitone(t=1, u=scaled, a=root),
            powers.of_one(t=1, a=root),
        )
        square = proof.have(
            "multiply out the square",
            Implies(near, cut(x) ** 2 == norms.sum_of_powers.at(**terms)),
            value,
            high,
            powers.add(t=scaled, a=root, b=root),
            powers.zeroth(t=scaled, a=0),
        )
        proof.qed(signs, high, square, powers.nonnegative(t=0, a=2))
    total = Sum(j.below(3), norms.gamma(j) / (abs(norms.sigma(j)) * (norms.a(j) + 1)))
    value = proof.have(
        "add the three integrals",
        total.at(**{name: terms[name] for name in ("a", "gamma", "sigma")}) == pole_error,
    )
    proof.qed(
        measurable, integrand, value, norms.power_integral(U=unit, p=2, f=cut, c=kappa, **terms)
    )


@lemma(
    "exceptional.example",
    "The exact cost of bridging a jump, and of clamping a pole",
    kind="remark",
    source=LUSIN,
    remark="Each equivalence holds for every bound $kappa$, so it gives the norm exactly.",
    given=[eta > 0, eta <= 1, p >= 1, T >= 1, kappa >= 0],
    then=And(
        ContinuousOn(1, segment, ramp),
        agree_off_the_bridge,
        HasMeasure(1, bridge, 2 * eta),
        jump_norm,
        pole_norm,
    ),
)
def example(proof: Proof) -> None:
    proof.qed(ramp_continuous, interval_length(lo=-eta, hi=eta), jump, clamped_pole)


_POINT: Point = dict(eta=Fraction(1, 2), p=2, T=2, kappa=Fraction(1, 2))


@example.instance("a bridge of half-width 1/2, and the level 2", at=_POINT)
def _in_range(proof: Proof) -> None:
    proof.qed()


def _one_side_only(proof: Proof) -> None:
    proof.qed(jump(eta=Fraction(1, 2), p=2, kappa=Fraction(1, 2)))


def _a_quarter(proof: Proof) -> None:
    proof.qed(clamped_pole(T=2, kappa=Fraction(1, 4)))


example.near_miss(
    "only one side of the jump",
    then=Iff(NormAtMost(1, segment, p, gap, kappa), jump_error / 2 <= kappa**p),
    at=_POINT,
    argument=_one_side_only,
)
example.near_miss(
    "a quarter in place of a third",
    then=Iff(NormAtMost(1, unit, 2, tail(pole, T), kappa), 1 / (4 * T**2) <= kappa**2),
    at=dict(_POINT, kappa=Fraction(1, 4)),
    argument=_a_quarter,
)
example.table(
    "jump",
    "The norm, with exponent $p$, of the gap between the sign and its ramp of half-width $eta$, "
    "and its bound from the bridge's measure.",
    fixed=dict(p=2, T=1, kappa=0),
    rows=[dict(eta=Fraction(1, 10**digits)) for digits in range(5)],
    columns=[Column(jump_error ** (1 / p), "norm"), Column(2 * (2 * eta) ** (1 / p), "bound")],
)
example.table(
    "pole",
    "The norm of what clamping cuts off the pole, with exponent $p$, as the level $T$ grows.",
    fixed=dict(eta=1, p=2, kappa=0),
    rows=[dict(T=10**digits) for digits in range(5)],
    columns=[Column(sqrt(pole_error), "norm")],
)
