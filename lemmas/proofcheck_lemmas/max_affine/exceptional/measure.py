"""The exceptional set has measure at most a constant times the lead, for one token and for many."""

from fractions import Fraction

from proofcheck.authoring import *
from proofcheck.library import powers

from ...common import volumes
from ...common.measure import HasMeasure, measure_at_most
from ...common.textbook.measure import additive, product_set
from ...common.vectors import dot
from ..notation import D, N, c, delta, ell, leads, m, n, q, t, x, z
from .sets import SOURCE, B, box
from .slabs import THREE_PIECES
from .union import K, largest, one_token, parallels_apart, sizes


def _token(column: Expr) -> Expr:
    return Lambda(q, z(column * m + q))


boxes = define(
    "boxes",
    [n, z],
    ForAll(c.below(n), box(_token(c))),
    meaning="Each of the $n$ tokens lies in the box; $z$ lists them one after another.",
)

B_tokens = define(
    "Bad",
    [n, z],
    And(boxes(n, z), Exists(c.below(n), B(_token(c)))),
    meaning="The exceptional set for $n$ tokens: all lie in the box, and one is exceptional.",
)

volume = (2 * D) ** m


@lemma("exceptional.box_volume", given=[m >= 0, D >= 0], then=HasMeasure(m, box, volume))
def box_volume(p: Proof) -> None:
    same = p.have("the box is a cube", ForAll(x, Iff(box(x), volumes.cube(x))), box)
    p.qed(same, volumes.cube_volume, matched(volumes.same_set))


@lemma(
    "exceptional.one_more_token",
    given=[m >= 0, t >= 0],
    then=(2 * D) ** (m * (t + 1)) == (2 * D) ** (m * t) * volume,
)
def one_more_token(p: Proof) -> None:
    p.qed(powers.add(2 * D, m * t, m))


def _beside(earlier: Expr, last: Expr) -> Expr:
    """The first `t` tokens lie in one set, and the next token in another."""
    return Lambda(z, And(earlier(z), last(_token(t))))


@lemma(
    "exceptional.boxes_volume",
    given=[m >= 0, D >= 0, n >= 0],
    then=HasMeasure(n * m, boxes(n), (2 * D) ** (m * n)),
)
def boxes_volume(p: Proof) -> None:
    law = Expr(boxes_volume.conclusion).at(n=t)
    none = p.have(
        "no tokens make a single point",
        HasMeasure(0, boxes(0), 1),
        boxes,
        volumes.cube_volume(m=0),
        matched(volumes.same_set),
    )
    with p.prove("one more token", ForAll(t >= 0, Implies(law, law.at(t=t + 1)))) as one_more:
        split = p.have(
            "split it off", ForAll(z, Iff(boxes(t + 1, z), _beside(boxes(t), box)(z))), boxes
        )
        p.qed(split, box_volume, one_more_token, matched(product_set(E=boxes(t), F=box)))
    p.qed(p.induct("by induction", ForAll(t >= 0, law), none, one_more(t))(n))


def _tokens_bound(count: Expr) -> Expr:
    return count * (2 * D) ** (m * (count - 1)) * K * delta


def _tokens_small(count: Expr) -> Expr:
    return measure_at_most(count * m, B_tokens(count), _tokens_bound(count))


@lemma(
    "exceptional.many_tokens",
    given=[*sizes, n >= 1, measure_at_most(m, B, K * delta)],
    then=_tokens_small(n),
)
def many_tokens(p: Proof) -> None:
    early, late = _beside(B_tokens(t), box), _beside(boxes(t), B)
    others = (2 * D) ** (m * t)
    early_small = measure_at_most((t + 1) * m, early, t * others * K * delta)
    with p.prove(
        "add two cases", ForAll(t >= 0, Implies(early_small, _tokens_small(t + 1)))
    ) as added:
        either = ForAll(z, Iff(B_tokens(t + 1, z), Or(early(z), late(z))))
        split = p.have(
            "an earlier token is exceptional, or the last is", either, B_tokens, boxes, B
        )
        rest = p.have(
            "the others lie in their boxes",
            measure_at_most(t * m, boxes(t), others),
            boxes_volume(n=t),
            matched(volumes.bound),
        )
        last = p.have(
            "so the second case is a product set",
            measure_at_most((t + 1) * m, late, others * K * delta),
            rest,
            matched(volumes.product_bound(E=boxes(t), F=B)),
        )
        p.qed(split, last, matched(volumes.subadditive(E=early, F=late)))
    first = p.have(
        "no token comes before the first",
        early_small.at(t=0),
        B_tokens,
        volumes.empty(E=early.at(t=0)),
        volumes.bound(E=early.at(t=0), c=0, w=0),
    )
    with p.prove("the first case", ForAll(t >= 1, Implies(_tokens_small(t), early_small))) as later:
        boxed = p.have(
            "the last token lies in its box",
            measure_at_most(m, box, volume),
            box_volume,
            matched(volumes.bound),
        )
        grown = p.have(
            "the bounds multiply",
            _tokens_bound(t) * volume == t * others * K * delta,
            one_more_token(t=t - 1),
        )
        p.qed(boxed, grown, matched(volumes.product_bound(E=B_tokens(t), F=box)))
    law = ForAll(t >= 1, _tokens_small(t))
    p.qed(p.induct("by induction", law, first, added(0), later(t), added(t))(n))


@lemma(
    "exceptional.measure",
    "The exceptional set has small measure",
    source=SOURCE,
    remark="The last hypothesis keeps parallel pieces apart, so it also makes the pieces distinct.",
    given=[N >= 1, n >= 1, *sizes, parallels_apart],
    then=And(measure_at_most(m, B, K * delta), _tokens_small(n)),
    short_proof="If no piece leads at $x$, a highest piece has a rival within $delta$, so $x$ "
    "lies in a slab around the hyperplane where the two tie. Parallel pieces have no such slab. "
    "Any other slab is thin along the axis on which the two slopes differ most, and Fubini's "
    "theorem bounds its measure by that pair's term of $K$, times $delta$. Adding over the pairs "
    "gives $[Fubini's theorem bounds each slab, and the slabs cover the set]$. For $n$ tokens, "
    "add over the token that is exceptional.",
)
def measure(p: Proof) -> None:
    small = measure_at_most(m, B, K * delta)
    single = p.have(
        "Fubini's theorem bounds each slab, and the slabs cover the set", small, one_token
    )
    many = p.have("add over the token that is exceptional", _tokens_small(n), single, many_tokens)
    p.qed(single, many)


def _around(tie: Fraction) -> Expr:
    return volumes.interval.at(c=tie - delta, w=tie + delta)


_HALF = Fraction(1, 2)
_three_pieces_set, _three_pieces_measure = B.at(**THREE_PIECES), 4 * delta


@lemma(
    "exceptional.three_pieces",
    given=[delta > 0, delta <= _HALF],
    then=HasMeasure(1, _three_pieces_set, _three_pieces_measure),
)
def three_pieces(p: Proof) -> None:
    left, right = _around(-_HALF), _around(_HALF)
    either = ForAll(x, Iff(_three_pieces_set(x), Or(left(x), right(x))))
    two = p.have("the set is an interval around each tie", either, B, box, leads, ell, dot)
    lengths = And(HasMeasure(1, left, 2 * delta), HasMeasure(1, right, 2 * delta))
    p.qed(
        two,
        p.have("their lengths", lengths, matched(volumes.interval_length)),
        matched(additive(E=left, F=right)),
    )


_EXAMPLE: Point = dict(THREE_PIECES, delta=Fraction(1, 4))


@measure.instance("three pieces on a line, and two tokens", at=dict(_EXAMPLE, n=2))
def _slopes_differ(p: Proof) -> None:
    p.qed()


def _exceeds_three_quarters(p: Proof) -> None:
    constant = K.at(N=3, m=1, D=1, a=THREE_PIECES["a"])
    known = p.have("the constant is 5", constant == 5, K, largest)
    p.qed(known, three_pieces(delta=_EXAMPLE["delta"]), matched(volumes.bound))


measure.near_miss(
    "three quarters of the bound",
    without=n >= 1,
    then=measure_at_most(m, B, 3 * K * delta / 4),
    at=_EXAMPLE,
    argument=_exceeds_three_quarters,
)

_EQUAL_PIECES: Point = dict(N=2, m=1, D=1, a=[[0]], b=[0], delta=1)


def _everything_is_exceptional(p: Proof) -> None:
    points, line = B.at(**_EQUAL_PIECES), box.at(m=1, D=1)
    whole = p.have("no piece ever leads", ForAll(x, Iff(points(x), line(x))), B, leads, ell, dot)
    two = p.have(
        "so the set is the box",
        HasMeasure(1, points, 2),
        whole,
        box_volume(m=1, D=1),
        matched(volumes.same_set),
    )
    none = p.have("the constant is 0", K.at(N=2, m=1, D=1, a=[[0]]) == 0, K, largest)
    p.qed(two, none, matched(volumes.bound))


measure.near_miss(
    "two equal pieces",
    without=parallels_apart,
    at=dict(_EQUAL_PIECES, n=1),
    argument=_everything_is_exceptional,
)
measure.table(
    "exceptional",
    "The measure of the exceptional set beside its bound, as the lead $delta$ shrinks, for $N$ "
    "pieces with slopes $a$ and intercepts $b$ on an interval of half-width $D$.",
    fixed=dict(THREE_PIECES, n=1),
    rows=[dict(delta=Fraction(1, parts)) for parts in (2, 4, 10, 100, 1000, 10**6)],
    columns=[Column(_three_pieces_measure, "actual"), Column(K * delta, "bound")],
)
