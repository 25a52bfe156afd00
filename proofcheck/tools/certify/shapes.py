"""The shapes of the weights, without the seconds that importing the lemmas takes.

A test holds them to the lemmas' definitions, from which the weights themselves are made.
"""

from decimal import Decimal
from math import prod

from .target import Target

Shapes = dict[str, tuple[int, ...]]


def centre_count(target: Target, cells: int) -> int:
    """The network needs n <= M, so a lone centre may be repeated, which changes no output."""
    _, n, d_out = target.sizes.values()
    count: int = cells ** len(target.variables)
    return max(count, -(-n // (2 * d_out)))


def shapes(target: Target, cells: int) -> Shapes:
    """By the name of the exported array. Three sizes are those of a stack of matrices."""
    d, n, d_out = target.sizes.values()
    M, m = 2 * d_out * centre_count(target, cells), d * n
    linear: Shapes = dict(P=(d, 1 + M, d), Q=(d, n, M), C=(1 + M, M))
    if not target.queries:
        return linear | dict(W_K=(2 + n, 1 + M), W_Q=(2 + n, 1 + M), W_V=(d_out, 1 + M), W_O=(M, n))
    linear |= dict(P_query=(n, m + n, d), Q_query=(n, n, n), C_query=(m + n, n))
    keys = 2 + n + m
    return linear | dict(W_K=(keys, 1 + M), W_Q=(keys, m + n), W_V=(d_out, 1 + M), W_O=(n, n))


def parameter_count(shapes: Shapes) -> int:
    return sum(map(prod, shapes.values()))


def counted(number: int) -> str:
    return f"{number:,}" if number < 10**12 else f"{Decimal(number):.1e}"
