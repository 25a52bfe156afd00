"""The hidden tokens: one for each centre, output row and sign. Both constructions use them."""

from proofcheck.authoring import *
from proofcheck.library import sums

from ...common.attention import softmax
from ..notation import G, R, d_out, i, j, k, r, s, t, y

S = symbol("S", Real)  # the scale, larger than every target value
gamma = symbol("gamma", Real)
F = symbol("F", Vector)
H = symbol("H", Function(Int, Int, Real, Real))
phi = symbol("phi", Function(Int, Int, Real))  # the target value of each centre and row

M = define(
    "M",
    [],
    2 * d_out * G,
    sign=lambda M: Implies(And(d_out >= 1, G >= 1), M >= 1),
    meaning="The number of hidden tokens.",
)
centre = define("cen", [t], t // (2 * d_out), meaning="The centre that token $t$ belongs to.")
row = define("row", [t], t % (2 * d_out) // 2, meaning="The output row that token $t$ serves.")
sign = define("sigma", [t], If(t % (2 * d_out) % 2 == 0, 1, -1), meaning="The sign of token $t$.")


@lemma(
    "tokens.in_range",
    given=[d_out >= 1],
    then=ForAll(t.below(M), And(centre(t).below(G), row(t).below(d_out))),
)
def in_range(p: Proof) -> None:
    p.qed(M, centre, row)


@lemma(
    "tokens.sum",
    given=[d_out >= 1, G >= 0],
    then=Sum(t.below(M), H(centre(t), row(t), sign(t)))
    == Sum([j.below(G), i.below(d_out)], H(j, i, 1) + H(j, i, -1)),
)
def token_sum(p: Proof) -> None:
    signed = Lambda([i, k], H(j, i, If(k == 0, 1, -1)))
    of_centre = Lambda([j, t], signed(t // 2, t % 2))
    pair = H(j, i, 1) + H(j, i, -1)
    rows = ForAll(j.below(G), Sum(t.below(2 * d_out), of_centre(j, t)) == Sum(i.below(d_out), pair))
    pairs = summed(ForAll(i.below(d_out), Sum(k.below(2), signed(i, k)) == pair))
    paired = p.have(
        "a centre's tokens come in pairs", rows, pairs, sums.flatten(n=d_out, m=2, H=signed)
    )
    p.calc(
        "decode each token",
        Sum(t.below(M), H(centre(t), row(t), sign(t))),
        (
            "==",
            Sum(t.below(M), of_centre(t // (2 * d_out), t % (2 * d_out))),
            termwise,
            centre,
            row,
            sign,
        ),
        (
            "==",
            Sum([j.below(G), i.below(d_out)], pair),
            sums.flatten(n=G, m=2 * d_out, H=of_centre),
            summed(paired),
            M,
        ),
    )


weight = Lambda(j, exp(R * y(j)))
tilted = Lambda([j, i, gamma], weight(j) * (1 + gamma * phi(j, i) / S))
value = If(row(t) == r, sign(t), 0)


@lemma(
    "tokens.two_signs",
    given=[
        G >= 1,
        r.below(d_out),
        S > 0,
        ForAll(t.below(M), exp(F(t)) == tilted(centre(t), row(t), sign(t))),
    ],
    then=d_out * S * Sum(t.below(M), value * softmax(M, F, t))
    == Sum(j.below(G), s(y, j).at(N=G) * phi(j, r)),
)
def two_signs(p: Proof) -> None:
    def pairs(summand: Expr) -> Expr:
        return Sum(i.below(d_out), summand(j, i, 1) + summand(j, i, -1))

    def over_tokens(summand: Expr) -> Expr:
        return Sum(t.below(M), summand(centre(t), row(t), sign(t)))

    total, whole = Sum(j.below(G), weight(j)), Sum(t.below(M), exp(F(t)))
    targets = Sum(j.below(G), weight(j) * phi(j, r))
    signed = Lambda([j, i, gamma], If(i == r, gamma * tilted(j, i, gamma), 0))
    doubled = ForAll(j.below(G), pairs(tilted) == 2 * d_out * weight(j))
    added = p.have("the two signs add up", doubled, termwise(i, 2 * weight(j)))
    denominator = p.calc(
        "the denominator",
        whole,
        ("==", over_tokens(tilted), termwise),
        ("==", 2 * d_out * total, token_sum(H=tilted), summed(added)),
    )
    differences = ForAll(j.below(G), pairs(signed) == 2 * weight(j) * phi(j, r) / S)
    subtracted = p.have("the values subtract them", differences, nonzero_at())
    p.calc(
        "divide",
        d_out * S * Sum(t.below(M), value * softmax(M, F, t)),
        ("==", d_out * S * over_tokens(signed) / whole, termwise, softmax),
        ("==", d_out * S * (2 * targets / S) / whole, token_sum(H=signed), summed(subtracted)),
        ("==", targets / total, denominator),
        ("==", Sum(j.below(G), s(y, j).at(N=G) * phi(j, r)), termwise, s),
    )
