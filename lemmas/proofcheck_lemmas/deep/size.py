"""The size of the network of `deep.universal`, as closed expressions, from its layers as built.

The constants inside an activation, such as the sentinel, are not counted as weights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

from proofcheck.authoring import *

from ..common.size import larger, largest_entry, nonzero_entries
from ..common.task import symmetric
from .contextual import lifting, shifting
from .inputs import count, pos, rising
from .layers import Attention, TokenWise
from .notation import P, Q, d, g, i, k, n, t
from .quantize import marking, rounding
from .universal import GRID
from .values import clearing, f, fitting, rejecting

Layer = Attention | TokenWise


@dataclass(frozen=True)
class Stack:
    """One layer for all indices in the ranges `over`, where `present` holds."""

    layer: Layer
    over: Sequence[Expr] = ()
    present: Expr | None = None

    def where_present(self, size: Callable[[Layer], Expr | int]) -> Expr:
        value = exact(size(self.layer))
        return value if self.present is None else If(self.present, value, 0)


STACKS = [
    Stack(marking, [i.below(d)]),
    Stack(rounding, [i.below(d), k.below(P)]),
    Stack(shifting, [k.below(Q)]),
    Stack(lifting),
    Stack(rejecting),
    Stack(clearing, [i.below(d)]),
    Stack(fitting, [g.below(count), t.below(n)], rising(g)),
]


def _on_task(term: Expr) -> Expr:
    general = Lambda([d, n, P, Q, pos, f], term)
    return general(1, 2, GRID, GRID, 0, symmetric)


def _total(size: Callable[[Layer], Expr | int]) -> Expr:
    return _on_task(reduce(add, [Sum(each.over, each.where_present(size)) for each in STACKS]))


def _largest(stack: Stack) -> Expr:
    largest = stack.where_present(lambda layer: largest_entry(layer.weights))
    for over in reversed(stack.over):
        largest = Maximum(over, largest)
    return largest


ATTENTION_LAYERS = _total(lambda layer: int(isinstance(layer, Attention)))
HEADS = _total(lambda layer: len(layer.heads) if isinstance(layer, Attention) else 0)  # in all
FEED_FORWARD_LAYERS = _total(lambda layer: int(isinstance(layer, TokenWise)))
NONZERO_PARAMETERS = _total(lambda layer: nonzero_entries(layer.weights))
LARGEST_WEIGHT = _on_task(reduce(larger, map(_largest, STACKS)))
