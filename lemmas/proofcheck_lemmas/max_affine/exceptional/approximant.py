"""Approximation in L_p reduces to uniform approximation of a continuous function."""

from fractions import Fraction

from proofcheck.authoring import *

from ...common import closure, compact_bounds, continuity, powers, truncation
from ...common.line import interval_length
from ...common.measure import E, HasMeasure, MeasurableOn, U, f, g, measure_at_most, subset
from ...common.norms import NormAtMost, T, p
from ...common.textbook import lusin as textbook
from ...common.textbook import measure, norms
from ...common.textbook.lusin import K, space
from ...common.topology import Compact, ContinuousOn
from ...common.truncation import clamped, tail
from ..notation import delta, eps, m, x
from .example import LUSIN, eta, kappa, segment, sign, sign_measurable
from .lusin import A, close, error, lusin, matches_clamped, mu_E, mu_U, on_domain

off_a_small_set = And(ContinuousOn(m, U, g), subset(E, U), measure_at_most(m, E, delta))


@lemma(
    "exceptional.continuous_approximant",
    "A clamped function equals a continuous one off a set as small as wished",
    source=LUSIN,
    given=[T >= 0, delta > 0, HasMeasure(m, U, mu_U), MeasurableOn(m, U, f)],
    then=Exists([g, E], And(off_a_small_set, on_domain(matches_clamped))),
)
def continuous_approximant(proof: Proof) -> None:
    bounded, rest = clamped(f, T), Lambda(x, And(U(x), Not(K(x))))
    most = proof.obtain(
        "the clamped function is continuous on most of the domain",
        [K],
        And(
            Compact(m, K),
            subset(K, U),
            ContinuousOn(m, K, bounded),
            measure_at_most(m, rest, delta),
        ),
        truncation.measurable,
        textbook.lusin(f=bounded, w=mu_U, eps=delta),
    )
    extended = proof.obtain(
        "extend it from there, within the same bound",
        [g],
        And(
            ContinuousOn(m, space, g),
            ForAll(x, And(abs(g(x)) <= T, Implies(K(x), g(x) == bounded(x)))),
        ),
        most,
        textbook.tietze(f=bounded),
    )
    restricted = proof.have(
        "restrict the extension",
        ContinuousOn(m, U, g),
        extended,
        continuity.restriction(U=space, E=U, f=g),
    )
    proof.qed(most, extended, restricted, witness=[g, rest])


_SIGN: Point = dict(m=1, U=segment, mu_U=2, f=sign, T=1, delta=Fraction(1, 2))


@continuous_approximant.instance("the sign", at=_SIGN)
def _on_the_sign(proof: Proof) -> None:
    proof.qed(interval_length(lo=-1, hi=1), sign_measurable)


_unclamped = And(off_a_small_set, on_domain(And(abs(g(x)) <= T, Implies(Not(E(x)), g(x) == f(x)))))


def _the_set_is_everything(proof: Proof) -> None:
    two, half = Lambda(x, Fraction(2)), Fraction(1, 2)
    supposed = _unclamped.at(m=1, U=segment, f=two, T=1, delta=half)
    length = interval_length(lo=-1, hi=1)
    with proof.prove("no set will do", ForAll([g, E], Implies(supposed, Not(And())))) as none:
        whole = proof.have("it holds the whole domain", subset(segment, E))
        size = proof.obtain(
            "it has a small measure",
            [mu_E],
            And(HasMeasure(1, E, mu_E), mu_E <= half),
            measure_at_most,
        )
        proof.qed(whole, size, length, measure.monotone(2, m=1, E=segment, F=E, w=mu_E))
    proof.qed(none, length, closure.constant(m=1, U=segment, w=2))


continuous_approximant.near_miss(
    "without clamping",
    then=Exists([g, E], _unclamped),
    at=dict(_SIGN, f=Lambda(x, Fraction(2))),
    argument=_the_set_is_everything,
)


def _suffices(accuracy: Expr) -> Expr:
    uniformly_close = And(MeasurableOn(m, U, A), on_domain(close.at(eps=accuracy)))
    return ForAll(A, Implies(uniformly_close, NormAtMost(m, U, p, error, eps)))


@lemma(
    "lusin.uniform_suffices",
    given=[Compact(m, U), p >= 1, NormAtMost(m, U, p, f, kappa), eps > 0],
    then=Exists([g, eta], And(ContinuousOn(m, U, g), eta > 0, _suffices(eta))),
)
def uniform_suffices(proof: Proof) -> None:
    third, height, root = eps / 3, eps / (6 * T), mu_U ** (1 / p)
    small, accuracy = height**p, third / (root + 1)
    measurable = norms.measurable(c=kappa)
    proof.obtain(
        "the domain has finite measure",
        [mu_U],
        HasMeasure(m, U, mu_U),
        compact_bounds.finite_measure,
    )
    proof.obtain(
        "clamping costs a third",
        [T],
        And(T > 0, NormAtMost(m, U, p, tail(f, T), third)),
        truncation.small_tail(c=kappa, eps=third),
    )
    proof.have("the measure is not negative", mu_U >= 0, measure.nonnegative(E=U, c=mu_U))
    proof.have("both tolerances are positive", And(height > 0, accuracy > 0))
    proof.obtain(
        "take a continuous approximant",
        [g, E],
        And(off_a_small_set.at(delta=small), on_domain(matches_clamped)),
        measurable,
        continuous_approximant(delta=small),
    )
    proof.obtain(
        "measure its exceptional set",
        [mu_E],
        And(HasMeasure(m, E, mu_E), mu_E <= small),
        measure_at_most,
    )
    proof.have("that measure is not negative", mu_E >= 0, measure.nonnegative(c=mu_E))
    second = proof.have(
        "the exceptional set costs a third",
        2 * T * mu_E ** (1 / p) <= third,
        mu_E ** (1 / p) <= height,
        powers.root_at_most(t=mu_E, u=height, a=p),
    )
    last = proof.have("the uniform error costs a third", accuracy * root <= third)
    total = third + 2 * T * mu_E ** (1 / p) + accuracy * root
    with proof.prove("the three add up", _suffices(accuracy)) as suffices:
        split = proof.have(
            "split the error",
            NormAtMost(m, U, p, error, total),
            measurable,
            lusin(kappa=third, eps=accuracy),
        )
        proof.qed(split, second, last, matched(norms.monotone(g=error), norms.measurable(c=total)))
    proof.qed(suffices, witness=[g, accuracy])
