from proofcheck import ForAll, Int, Lambda, Maximum, Sum, Vector, exp, lemma, log, summed, symbols
from proofcheck.library import extremes, reals, sums

N, j = symbols("N j", Int)
[y] = symbols("y", Vector)
top, total = Maximum(j.below(N), y(j)), Sum(j.below(N), exp(y(j)))


@lemma("mine.lse", "Log-sum-exp", given=[N >= 1], then=log(total).between(top, top + log(N)))
def lse(p):
    largest = extremes.attained(n=N, F=y)
    part = sums.term_at_most(n=N, F=Lambda(j, exp(y(j))), k=extremes.argmax(N, y))
    one = p.have("the largest term is part of the sum", exp(top) <= total, largest, part)
    each = p.have("no term is larger", ForAll(j.below(N), y(j) <= top), largest)
    terms = summed(ForAll(j.below(N), exp(y(j)) <= exp(top)))
    every = p.have("sum over the terms", total <= N * exp(top), terms, each, reals.exp_monotone)
    p.qed(one, every, reals.log_monotone, reals.log_exp, reals.log_product(N, exp(top)))
