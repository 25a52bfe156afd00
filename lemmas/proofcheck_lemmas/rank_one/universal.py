"""Feed-forward, attention, feed-forward: the network of Proposition 1, on a grid of 2 x 2 cells.

The first layer sends each entry to the upper end of its cell, which keeps it off 0. The other two
memorise the four grid sequences. Left out are the strips in which the first layer jumps.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add
from random import Random

from proofcheck.authoring import *

from ..common import measure
from ..common.measurability import coordinate, show_set
from ..common.measure import measure_at_most
from ..common.size import larger, largest_entry, nonzero_entries
from ..common.task import ACCURACY, symmetric
from ..common.textbook.measure import box_volume
from ..common.volumes import bound, subadditive
from . import feed_forward as ff
from . import head
from .data import read
from .feed_forward import FF, S, m
from .fitting import fit
from .head import SA
from .memorization import HEAD, enclosed
from .network import STAIRS, Net, fits, level, sorted_out
from .notation import X, Y, c, q, x

HALF, WIDTH = Fraction(1, 2), Fraction(1, 200)  # where the first layer jumps, and over what length
ERROR = Fraction(5, 16)  # outside the strips


def _target(own: Fraction, both: list[Fraction]) -> Fraction:
    return (own + both[0] * both[1]) / 2


# The target rises in each entry, so the mean over two corners is the middle of its range on a cell.
_GRID = [list(corner) for corner in product([HALF, 2 * HALF], repeat=2)]
_LABELS = [
    [(_target(own, top) + _target(own - HALF, [each - HALF for each in top])) / 2 for own in top]
    for top in _GRID
]
MEMORY = fit(read(_GRID, _LABELS, eps=Fraction(49, 100)))
QUANTISER: Point = dict(
    d=1, S=1, v=[1], lo=[HALF - WIDTH], hi=[HALF], T=Lambda([q, m], (m + 1) / 2)
)

_row = Lambda([q, c], x(c))
target = define("target", [x, c], symmetric(_row, 0, c), meaning="The target, on the sequence $x$.")
quantised = define(
    "quantised",
    [x, q, c],
    FF(_row, q, c).at(**QUANTISER),
    meaning="The first layer, on the sequence $x$ of two numbers.",
)
network = define("network", [x, c], MEMORY.of(Net(quantised(x), 0, c)), meaning="All three layers.")


def _strip(axis: int) -> Expr:
    return And(x(1 - axis).between(0, 1), HALF - WIDTH < x(axis), x(axis) < HALF)


strips = define(
    "strips", [x], Or(_strip(0), _strip(1)), meaning="The strips in which the first layer jumps."
)

IN_SQUARE = [x(0).between(0, 1), x(1).between(0, 1)]
_sorted_out = MEMORY.of(sorted_out(X, Y))
_levels = MEMORY.of(ForAll(m.below(S + 1), level(0, m).between(0, 1)))

run = enclosed("contextual.universal", MEMORY)
levels = computed("contextual.universal_levels", then=_levels)


@lemma(
    "contextual.quantiser",
    then=And(
        Implies(x(c) <= HALF - WIDTH, quantised(x, 0, c) == HALF),
        Implies(x(c) >= HALF, quantised(x, 0, c) == 1),
    ),
)
def quantiser(p: Proof) -> None:
    p.qed(quantised, ff.closed_form(Z=_row, q=0, **QUANTISER), ff.code, ff.slope)


def _within(error: Fraction) -> Expr:
    return ForAll(c.below(2), abs(network(x, c) - target(x, c)) <= If(strips(x), 1, error))


@lemma(
    "contextual.universal_pointwise",
    given=IN_SQUARE,
    then=_within(ERROR),
    fixed_data=True,
    digits=MEMORY.digits,
)
def pointwise(p: Proof) -> None:
    known = p.have("each context lies on its own level", _sorted_out, run)
    stairs = {name: MEMORY.of(each) for name, each in dict(STAIRS, Z=SA(quantised(x))).items()}
    bounded = p.have(
        "the output is between 0 and 1",
        ForAll(c.below(2), network(x, c).between(0, 1)),
        ff.bounded(q=0, d=1, S=MEMORY.values["S"], v=MEMORY.values["v"], **stairs),
        network,
        Net,
        known,
        sorted_out,
        levels,
    )
    cells = []
    for number, (top, labels) in enumerate(zip(_GRID, _LABELS, strict=True)):
        inside = And(*[x(a) >= HALF if top[a] == 1 else x(a) <= HALF - WIDTH for a in (0, 1)])
        cells.append(
            p.have(
                f"on cell {number} it is that cell's label",
                Implies(inside, And(*[network(x, a) == labels[a] for a in (0, 1)])),
                quantiser(c=0),
                quantiser(c=1),
                known,
                network,
                MEMORY.of(X),
                MEMORY.of(Y),
                fits(Z=quantised(x), i=number, **MEMORY.values_in(sorted_out(X, Y))),
            )
        )
    p.qed(bounded, *cells, strips, target, symmetric)


def _point_of_square(random: Random) -> Point:
    return dict(x=[Fraction(random.randint(0, 1000), 1000) for _ in range(2)])


pointwise.sample(_point_of_square, edges=[dict(x=[1, 1]), dict(x=[0, HALF - WIDTH / 2])])


@lemma("contextual.strips", then=measure_at_most(2, strips, 2 * WIDTH))
def thin(p: Proof) -> None:
    boxes, sizes = [Lambda(x, _strip(axis)) for axis in (0, 1)], []
    for axis, strip in enumerate(boxes):
        along, across = coordinate(1 - axis), coordinate(axis)
        inside = (along >= 0) & (along <= 1) & (across > HALF - WIDTH) & (across < HALF)
        low, high = Lambda(q, If(q == axis, HALF - WIDTH, 0)), Lambda(q, If(q == axis, HALF, 1))
        area = measure.Product(q.below(2), high(q) - low(q))
        sizes.append(
            p.have(
                f"strip {axis} is a box",
                measure_at_most(2, strip, WIDTH),
                show_set(p, f"strip {axis} is measurable", 2, strip, inside),
                box_volume(m=2, E=strip, lo=low, hi=high),
                bound(m=2, E=strip, c=area, w=WIDTH),
                measure.product,
            )
        )
    p.qed(*sizes, strips, subadditive(m=2, E=boxes[0], F=boxes[1], H=strips, c=WIDTH, w=WIDTH))


@lemma(
    "contextual.universal",
    "Three layers approximate an equivariant function on the square",
    source=Source("Proposition 1", read=True),
    remark="The square has area 1, so the left side of the last inequality bounds the integral of "
    "the squared error, and each entry's $L_2$ error is at most a third. The cells with "
    "a repeated token are memorised too. This is one grid and one target, not the general limit",
    matrices=[ff.layer, head.layer],
    fixed_data=True,
    digits=MEMORY.digits,
    given=IN_SQUARE,
    then=And(
        _within(ERROR),
        measure_at_most(2, strips, 2 * WIDTH),
        exact(ERROR) ** 2 + 2 * WIDTH <= exact(ACCURACY) ** 2,
    ),
)
def universal(p: Proof) -> None:
    error = p.have(
        "the first layer quantises, and the others memorise the grid", _within(ERROR), pointwise
    )
    small = p.have("two thin boxes are left out", measure_at_most(2, strips, 2 * WIDTH), thin)
    p.qed(error, small)


universal.instance("a corner of the square", at=dict(x=[1, 1]))(lambda p: p.qed())
universal.near_miss("an error of three tenths", then=_within(Fraction(3, 10)), at=dict(x=[1, 1]))


def _by_layer(size: Callable[[Sequence[Matrix]], Expr]) -> list[Expr]:
    general = size(ff.WEIGHTS)
    return [general.at(**QUANTISER), MEMORY.of(size(HEAD)), MEMORY.of(general.at(**STAIRS))]


# The network's size, as closed expressions. Evaluating them takes `universal.digits`.
ATTENTION_LAYERS, HEADS, FEED_FORWARD_LAYERS = exact(1), exact(1), exact(2)
NONZERO_PARAMETERS = reduce(add, _by_layer(nonzero_entries))
LARGEST_WEIGHT = reduce(larger, _by_layer(largest_entry))
