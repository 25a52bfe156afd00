"""Block matrices."""

from proofcheck.authoring import *

d, n = symbols("d n", Int)
X = matrix("X", d, n, symbol("X", Function(Int, Int, Real)))

Z = blocks([[X], [ones(1, n)]]).named("Z", meaning="The tokens, above a row of ones.")
W = blocks([[identity(d), zeros(d, 1)]]).named("W", meaning="It drops the last row.")
scores = ((W @ Z).T @ X).named("S", meaning="The scores.")


@lemma(
    "mine.shapes",
    "The blocks fit",
    given=[d >= 1, n >= 1],
    then=scores.conformable(),
    matrices=[scores],
)
def shapes(p: Proof) -> None:
    p.qed()
