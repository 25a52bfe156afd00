"""The bundled notation, at points that name its symbols."""

from fractions import Fraction

from proofcheck import And, Int, Vector, exp, false_claim, statement, symbol, symbols, zeros
from proofcheck_lemmas.common.attention import column_softmax
from proofcheck_lemmas.max_affine.notation import beta, ell, leads, s, u

N, i = symbols("N i", Int)
x, y = symbol("x", Vector), symbol("y", Vector)
values = And(ell(x, 0) == 7, leads(y, 0), s(y, 0) == Fraction(1, 2), u == 1, 2 * beta == 1)

false_claim(
    "bundled.values",
    "These values are never taken",
    given=[N >= 1, values],
    then=N != 2,
    at=dict(N=2, R=0, delta=1, m=1, a=[[2]], b=[1], x=[3], y=[1, 0]),
)
statement(
    "bundled.uniform",
    "Equal scores",
    given=[i.below(N)],
    then=N * column_softmax(zeros(N, 1))(i, 0) == exp(0),
)
