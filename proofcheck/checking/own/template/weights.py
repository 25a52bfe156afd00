"""Softmax weights."""

from proofcheck.authoring import *
from proofcheck_lemmas import by_id
from proofcheck_lemmas.max_affine.notation import s  # s(y, i): softmax of N scores at sharpness R

N, i = symbols("N i", Int)
y = symbol("y", Vector)


@lemma(
    "mine.square",
    "Squaring a weight does not increase it",
    given=[i.below(N)],
    then=s(y, i) ** 2 <= s(y, i),
)
def square(p: Proof) -> None:
    bounds = p.have(
        "a weight lies between 0 and 1", s(y, i).between(0, 1), by_id("softmax.simplex")
    )
    p.qed(bounds)


square.near_miss("strictly", then=s(y, i) ** 2 < s(y, i), at=dict(N=1, i=0, R=1, y=[0]))
