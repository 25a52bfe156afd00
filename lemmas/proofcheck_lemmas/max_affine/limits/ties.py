"""Ties between pieces: they need not be rare, and no sharpness resolves them."""

from fractions import Fraction

from proofcheck.authoring import *

from ...common.line import closed_interval, interval_length
from ...common.measure import HasMeasure, subset
from ...common.textbook.measure import monotone
from ...common.vectors import dot
from ..exceptional.measure import measure
from ..exceptional.sets import box
from ..notation import D, N, R, a, ell, eps, i, j, k, m, q, s, x
from ..partition.cells import cell, closed_cell, ties
from ..softmax.weights import indicator_bound, tie

tied = define(
    "tied",
    [x],
    And(box(x), Exists([i.below(N), j.below(i)], And(closed_cell(x, i), closed_cell(x, j)))),
    meaning="The point $x$ lies in the box, and two pieces are highest there.",
)

_EQUAL: Point = dict(N=2, m=1, D=1, a=Lambda([i, q], 1), b=Lambda(i, 0))


def _ties_fill_the_box(p: Proof) -> None:
    segment, everywhere = closed_interval(-1, 1), tied.at(**_EQUAL)
    inside = p.have(
        "the pieces tie on the whole interval",
        subset(segment, everywhere),
        tied,
        box,
        closed_cell,
        ell,
    )
    p.qed(inside, interval_length(lo=-1, hi=1), monotone(m=1, E=segment, F=everywhere, w=0))


duplicate_pieces = false_claim(
    "limits.duplicate_pieces",
    "Ties are negligible for any coefficients",
    given=[N >= 1, m >= 1, D > 0],
    then=HasMeasure(m, tied, 0),
    at=_EQUAL,
    argument=_ties_fill_the_box,
    instead=[ties, measure],
    remark="Two equal pieces on the line are both highest on the whole interval, whose length is "
    "2. So some assumption on the coefficients is needed, and distinct pieces are enough.",
    short_proof="Two equal pieces tie on the whole box.",
)

slopes_differ = ForAll([i.below(N), j.below(i)], Exists(q.below(m), a(i, q) != a(j, q)))
near_the_indicator = ForAll(
    x, Implies(box(x), ForAll(k.below(N), abs(s(ell(x), k) - If(cell(x, k), 1, 0)) <= eps))
)

_CROSSING: Point = dict(m=1, a=[[-1], [1]], b=[0])
_TWO_LINES: Point = dict(_CROSSING, N=2, D=1)
_some_sharpness = Exists(R > 0, near_the_indicator)


@lemma(
    "limits.error_at_a_crossing",
    given=[_some_sharpness.at(**_TWO_LINES)],
    then=eps >= Fraction(1, 2),
)
def error_at_a_crossing(p: Proof) -> None:
    origin = Lambda(q, 0)
    scores = ell(origin).at(**_CROSSING)
    near = p.obtain("take the sharpness", [R], And(R > 0, near_the_indicator.at(**_TWO_LINES)))
    equal = p.have("the pieces cross at the origin", scores(0) == scores(1), ell, dot)
    inside = p.have(
        "the origin is in the first cell",
        And(box(origin), cell(origin, 0)).at(**_TWO_LINES),
        equal,
        box,
        cell,
        closed_cell,
    )
    p.qed(near(origin, 0), inside, equal, tie(N=2, y=scores, k=0, i=1))


uniform_indicator = false_claim(
    "limits.uniform_indicator",
    "Softmax approximates the indicator of each cell uniformly",
    given=[N >= 1, m >= 1, D > 0, slopes_differ, eps > 0],
    then=_some_sharpness,
    at=dict(_TWO_LINES, eps=Fraction(1, 4)),
    argument=lambda p: p.qed(error_at_a_crossing(eps=Fraction(1, 4))),
    instead=[indicator_bound, measure],
    remark="Two lines of opposite slopes cross at the origin. There the indicator of the first "
    "cell is 1, and its weight is at most a half for every sharpness $R$. The approximation is "
    "uniform off the exceptional set.",
    short_proof="Where two pieces cross, neither has more than half the weight, at any sharpness.",
)
