"""The cited theorem that one direction keeps finitely many points apart."""

from proofcheck.authoring import *

from ..vectors import distance, dot, m

G, i, j = symbols("G i j", Int)
v = symbol("v", Vector)
w = symbol("w", Function(Int, Int, Real))  # the points

projection = cited(
    "textbook.projection",
    "One direction keeps a share of every distance in a finite set",
    given=[m >= 1, G >= 1],
    then=Exists(
        v,
        And(
            dot(v, v) == 1,
            ForAll(
                [i.below(G), j.below(G)],
                abs(dot(v, w(i)) - dot(v, w(j)))
                >= sqrt(8 / (pi * m)) / G**2 * distance(w(i), w(j)),
            ),
        ),
    ),
    reference="S. Park, J. Lee, C. Yun and J. Shin, Provable Memorization via Deep Neural Networks "
    "using Sub-linear Parameters (2021): the projection lemma",
)
