"""The weights in float64, evaluated from the definitions that the lemmas reason about."""

import io
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from proofcheck.errors import InputError

from .floats import ClosedForm, Floats, as_float
from .target import Target

SCHEMA = 1
MAX_ENTRIES = 10**8
DRIFT_POINTS = 100

Weights = dict[str, Floats]
Shapes = dict[str, tuple[int, ...]]


def centre_count(target: Target, cells: int) -> int:
    """The network needs n <= M, so a lone centre may be repeated, which changes no output."""
    _, n, d_out = target.sizes.values()
    return max(int(cells ** len(target.variables)), -(-n // (2 * d_out)))


def shapes(target: Target, cells: int) -> Shapes:
    """By the name of the exported array. Three sizes are those of a stack of matrices.

    This spares the seconds that importing the lemmas takes. A test holds it to their definitions.
    """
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


def require_exportable(target: Target, cells: int) -> None:
    if (count := parameter_count(shapes(target, cells))) > MAX_ENTRIES:
        raise InputError(
            f"with {counted(cells)} cells on each axis the dense weights have {counted(count)} "
            f"entries, and the limit is {MAX_ENTRIES:,}: take fewer cells, or do not export"
        )


def weights(network: ClosedForm, scale: Fraction) -> Weights:
    target = network.target
    require_exportable(target, network.cells)
    from proofcheck.checking.numeric.arrays import dense
    from proofcheck_lemmas.max_affine.cross_attention import network as cross
    from proofcheck_lemmas.max_affine.self_attention import network as own

    symbols, (d, n, _) = _symbols(network, scale), target.sizes.values()
    head = cross if target.queries else own

    def stacked(matrix: Any, index: str, count: int) -> Floats:
        return np.stack([dense(matrix, symbols | {index: i}) for i in range(count)])

    arrays = dict(P=stacked(own.P_in, "q", d), Q=stacked(own.Q_in, "q", d))
    arrays["C"] = dense(own.C_in, symbols)
    if target.queries:
        arrays |= {name: stacked(getattr(cross, name), "k", n) for name in ("P_query", "Q_query")}
        arrays["C_query"] = dense(cross.C_query, symbols)
    arrays |= {name: dense(getattr(head, name), symbols) for name in ("W_K", "W_Q", "W_V", "W_O")}
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise InputError(f"{name} overflows in float64; rescale the target or the box")
    return arrays


@dataclass(frozen=True)
class _Centre:
    """A vector, which keeps its index so that the target's value there can be looked up."""

    centres: Floats
    index: Any

    def __call__(self, coordinate: Any) -> Any:
        return self.centres[self.index, coordinate % self.centres.shape[1]]


def _symbols(network: ClosedForm, scale: Fraction) -> dict[str, Any]:
    """Indices wrap around: `dense` also evaluates entries outside their blocks, and drops them."""
    target, (d, n, d_out) = network.target, network.target.sizes.values()
    digits = np.array(list(product(range(network.cells), repeat=len(target.variables))))
    centres = np.array([as_float(each, "a centre") for each in network.midpoints])[digits]
    values = np.empty((len(centres), d_out, n))
    for entry, (axes, along) in enumerate(network.values):
        values[:, *divmod(entry, n)] = along[tuple(digits.T[axes])]
    return dict(
        **dict(d=d, n=n, d_out=d_out, m=centres.shape[1], G=centre_count(target, network.cells)),
        R=as_float(network.sharpness, "the sharpness"),
        S=as_float(scale, "the target"),
        v=lambda j: _Centre(centres, j % len(centres)),
        f=lambda v: lambda r: lambda c: values[v.index, r % d_out, c % n],
    )


def drift(arrays: Weights, network: ClosedForm) -> float:
    """The most that running the arrays strays from the closed form, at seeded points."""
    (low, high), count = network.box, len(network.target.variables)
    points = np.random.default_rng(0).uniform(low, high, (DRIFT_POINTS, count))
    points[0], points[1] = low, high
    d, n, _ = arrays["Q"].shape
    Z = points.reshape(DRIFT_POINTS, -1, d, n)
    suffix = "_query" if "P_query" in arrays else ""

    def projected(name: str, suffix: str, Z: Floats) -> Floats:
        """`W Linear(Z)`, without a copy of `C` for each point."""
        W, P, Q, C = (arrays[each] for each in (name, f"P{suffix}", f"Q{suffix}", f"C{suffix}"))
        return sum((W @ left @ Z @ right for left, right in zip(P, Q, strict=True)), W @ C)

    used = arrays["W_O"].any(axis=1)  # the other queries do not reach the output
    with np.errstate(all="ignore"):
        keys, values = (projected(name, "", Z[:, 0]) for name in ("W_K", "W_V"))
        scores = keys.mT @ projected("W_Q", suffix, Z[:, -1])[:, :, used]
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        output = values @ (shares / shares.sum(axis=1, keepdims=True)) @ arrays["W_O"][used]
        largest = float(abs(output.reshape(DRIFT_POINTS, -1) - network(points)).max())
    if not np.isfinite(largest):
        raise InputError("the scores overflow in float64; lower the sharpness or rescale the box")
    return largest


def npz_bytes(arrays: Weights, target: Target) -> bytes:
    names = dict(inputs=target.inputs) | (dict(queries=target.queries) if target.queries else {})
    contents: dict[str, Any] = dict(schema=SCHEMA, **names, **arrays)
    file = io.BytesIO()
    np.savez_compressed(file, **contents)
    return file.getvalue()
