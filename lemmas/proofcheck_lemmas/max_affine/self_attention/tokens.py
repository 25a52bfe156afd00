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

M = define("M", [], 2 * d_out * G, meaning="The number of hidden tokens.")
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
    flat = of_centre(t // (2 * d_out), t % (2 * d_out))
    decoded = p.have(
        "decode each token",
        Sum(t.below(M), H(centre(t), row(t), sign(t))) == Sum(t.below(M), flat),
        termwise,
        centre,
        row,
        sign,
    )
    rows = p.have(
        "the tokens of one centre come in pairs",
        ForAll(
            j.below(G),
            Sum(t.below(2 * d_out), of_centre(j, t))
            == Sum(i.below(d_out), H(j, i, 1) + H(j, i, -1)),
        ),
        summed(ForAll(i.below(d_out), Sum(k.below(2), signed(i, k)) == H(j, i, 1) + H(j, i, -1))),
        sums.flatten(n=d_out, m=2, H=signed),
    )
    p.qed(decoded, sums.flatten(n=G, m=2 * d_out, H=of_centre), summed(rows), M)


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
    defined_because=[M],
)
def two_signs(p: Proof) -> None:
    total, whole = Sum(j.below(G), weight(j)), Sum(t.below(M), exp(F(t)))
    targets = Sum(j.below(G), weight(j) * phi(j, r))
    signed = Lambda([j, i, gamma], If(i == r, gamma * tilted(j, i, gamma), 0))
    p.have("there are tokens", M >= 1, M)
    p.have("their weights are positive", total > 0, sums.positive(n=G, F=weight))

    def pairs(summand: Expr) -> Expr:
        return Sum(i.below(d_out), summand(j, i, 1) + summand(j, i, -1))

    added = p.have(
        "the two signs add up",
        ForAll(j.below(G), pairs(tilted) == 2 * d_out * weight(j)),
        termwise(i, 2 * weight(j)),
    )
    subtracted = p.have(
        "the values subtract them",
        ForAll(j.below(G), pairs(signed) == 2 * weight(j) * phi(j, r) / S),
        termwise(i, If(i == r, 2 * weight(j) * phi(j, r) / S, 0)),
    )

    def over_tokens(summand: Expr) -> Expr:
        return Sum(t.below(M), summand(centre(t), row(t), sign(t)))

    named = p.have("name the denominator", whole == over_tokens(tilted), termwise)
    denominator = p.have(
        "the denominator", whole == 2 * d_out * total, named, token_sum(H=tilted), summed(added)
    )
    p.have("it is positive", whole > 0, denominator)
    numerator = p.have(
        "the numerator",
        over_tokens(signed) == 2 * targets / S,
        token_sum(H=signed),
        summed(subtracted),
    )
    left = p.have(
        "the left side is their quotient",
        Sum(t.below(M), value * softmax(M, F, t)) == over_tokens(signed) / whole,
        termwise,
        softmax,
    )
    right = p.have(
        "the right side is a quotient too",
        Sum(j.below(G), s(y, j).at(N=G) * phi(j, r)) == targets / total,
        termwise,
        s,
    )
    p.qed(left, right, numerator, denominator)
