"""Softmax is stable."""

from guess import N, close, i, j, p_y, p_z, softmax, t, y, z

from proofcheck import ForAll, Sum, exp, lemma, summed
from proofcheck.library.reals import exp_add, exp_monotone, exp_zero


@lemma("mine.upper", given=[i.below(N), close], then=p_y <= exp(2 * t) * p_z)
def upper(p):
    top = p.have("the numerator", exp(y(i)) <= exp(t) * exp(z(i)), exp_add(t, z(i)), exp_monotone)
    each = ForAll(j.below(N), exp(z(j)) <= exp(t) * exp(y(j)))
    terms = p.have("each term", each, exp_add(t, y(j)), exp_monotone)
    sums = Sum(j.below(N), exp(z(j))) <= exp(t) * Sum(j.below(N), exp(y(j)))
    p.qed(top, p.have("the denominator", sums, summed(terms)), softmax, exp_add(t, t))


@lemma(
    "mine.stable",
    "Close scores give close weights",
    given=[i.below(N), close],
    then=p_y.between(exp(-2 * t) * p_z, exp(2 * t) * p_z),
)
def stable(p):
    p.qed(upper, upper(y=z, z=y), exp_add(2 * t, -2 * t), exp_zero)


stable.near_miss("any scores", without=close, at=dict(N=2, i=0, t=0, y=[1, 0], z=[0, 0]))
