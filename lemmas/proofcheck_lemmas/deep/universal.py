"""The whole hardmax network, on one task, for every real input."""

from fractions import Fraction

from proofcheck.authoring import *

from ..common.task import ACCURACY, symmetric
from .contextual import on_grids, plain
from .inputs import count, on_grid, valid
from .notation import THEOREMS, P, c, d, delta, g, i, j, n, pair, x, y
from .quantize import Quant, inside, quantize
from .values import Rest

GRID = 3  # cells on each axis
SIDE = 12  # small squares on each axis, on which the error is bounded
TASK: Point = dict(d=1, n=2, Q=P, p=0, f=symmetric)  # q is P, as d is 1

target = symmetric(pair(x, y), 0, c)

After = define(
    "After",
    [P, x, y, c],
    Rest(pair(x, y), 0, c).at(**TASK),
    meaning="The layers after quantising, for two tokens $x$ and $y$ of dimension 1.",
    domain=P >= 1,
)
_rounded = [Quant(1, pair(x, y), 0, column).at(d=1, n=2, Q=P) for column in range(2)]
Net = define(
    "Net", [P, x, y, c], After(P, *_rounded, c), meaning="The whole network.", domain=P >= 1
)

_value = After(P, (P * i // SIDE) / P, (P * j // SIDE) / P, c)
E = define(
    "E",
    [P, i, j, c],
    Max(
        _value - target.at(x=i / SIDE, y=j / SIDE),
        target.at(x=(i + 1) / SIDE, y=(j + 1) / SIDE) - _value,
    ),
    meaning="A bound of the error on one small square, from its corners.",
    domain=P >= 1,
)
mean_square = define(
    "MSE",
    [P, c],
    Sum([i.below(SIDE), j.below(SIDE)], E(P, i, j, c) ** 2) / SIDE**2,
    meaning="The integral of that bound's square.",
    domain=P >= 1,
)


def _accurate(grid: int) -> Expr:
    return ForAll(c.below(2), mean_square(grid, c) <= ACCURACY**2)


_measure = Sum(g.below(count), If(And(on_grid, Not(valid(g))), delta ** (d * n), 0))
repeated = define(
    "repeated",
    [d, n, P],
    _measure.at(**plain),
    meaning="The measure of the cubes with a repeated column, which go to 0.",
)
_pairs = n * (n - 1) * delta**d / 2
rare = define("rare", [d, n, P], repeated(d, n, P) <= _pairs)

_fixed = And(_accurate(GRID), on_grids(rare, (1, 2, GRID), (1, 3, 3), (2, 2, 2)))
evaluated = computed("deep.universal_sums", then=_fixed)

_square: Point = dict(P=GRID, i=floor(SIDE * x), j=floor(SIDE * y))
_bounded = (abs(Net(P, x, y, c) - target) <= E(P, i, j, c)).at(**_square)


@lemma(
    "deep.universal",
    "The hardmax network approximates a target, end to end",
    source=THEOREMS,
    given=[inside(x), inside(y), c.below(2)],
    then=And(_bounded, _fixed),
    fixed_data=True,
    remark="The first part bounds the error at every real input by a step function. The second "
    "integrates its square, so each entry's $L_2$ error on the unit square is at most "
    "1/3. Every attention layer has at most two heads of size 1, and four ReLUs can "
    "stand in for each activation, outside two short intervals.",
)
def universal(p: Proof) -> None:
    corner = [(GRID * floor(SIDE * each) // SIDE) / GRID for each in (x, y)]
    rounded = p.have(
        "the first layers round the input to the grid",
        And(*[_rounded[column].at(P=GRID) == corner[column] for column in range(2)]),
        *[quantize(d=1, n=2, P=GRID, Q=GRID, Z=pair(x, y), r=0, c=column) for column in range(2)],
        delta,
        pair,
    )
    constant = p.have(
        "so the output is constant on a small square",
        Net(GRID, x, y, c) == _value.at(**_square),
        Net,
        rounded,
    )
    ends = [(floor(SIDE * x) + end) / SIDE * ((floor(SIDE * y) + end) / SIDE) for end in (0, 1)]
    product = p.have("the target lies between its values at the corners", (x * y).between(*ends))
    bounded = p.have("which bounds the error", _bounded, constant, product, symmetric, pair, E)
    sums = p.have("the sums are evaluated exactly", _fixed, evaluated)
    p.qed(bounded, sums)


_INPUT: Point = dict(x=Fraction(1, 4), y=Fraction(3, 4), c=0)

universal.instance("the tokens 1/4 and 3/4", at=_INPUT)(lambda p: p.qed())
universal.near_miss("the same bound on the coarser grid", then=_accurate(GRID - 1), at=_INPUT)
