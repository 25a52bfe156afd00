from proofcheck import ForAll, Int, Real, Vector, exp, statement, symbol, symbols
from proofcheck_lemmas.common.attention import softmax

N, i, j = symbols("N i j", Int)
y, z = symbols("y z", Vector)
t = symbol("t", Real)

close = ForAll(j.below(N), abs(y(j) - z(j)) <= t)
p_y, p_z = softmax(N, y, i), softmax(N, z, i)

statement("guess.once", "A factor exp(t)", given=[i.below(N), close], then=p_y <= exp(t) * p_z)
statement(
    "guess.twice", "A factor exp(2t)", given=[i.below(N), close], then=p_y <= exp(2 * t) * p_z
)
