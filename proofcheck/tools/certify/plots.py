"""The target, the network and their difference, sampled in float64, in one or two variables."""

from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from proofcheck.errors import InputError

from ..plotting import new_figure
from ..reading.printing import shortened, text
from .floats import ClosedForm, as_float, sampled
from .result import Approximation
from .target import Target
from .views import entry_name, worst_position

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_CENTRES_MARKED = 64


def require_drawable(target: Target) -> None:
    if (count := len(target.variables)) > 2:
        raise InputError(f"--plot draws one or two variables, and the target has {count}")
    for end in target.box:
        as_float(end, "the box")


def draw(result: Approximation) -> "Figure":
    """Of several entries, the one with the largest error found."""
    target, entry = result._request.target, worst_position(result)
    drawer = _curves if len(target.variables) == 1 else _maps
    figure = drawer(result, result._network, entry)
    formula = shortened(text(target.entries[entry]), 50)
    lower, upper = result.error.written(4)
    figure.suptitle(
        f"{entry_name(target, entry)} = {formula}\n{result.cells:,} cells on each axis; "
        f"sup error in [{lower}, {upper}], {result.status}",
        fontsize="medium",
    )
    return figure


def _curves(result: Approximation, network: ClosedForm, entry: int) -> "Figure":
    [(name, worst)] = result.worst_point.items()
    # With the worst point, so that the spike that causes the error is never missed.
    exact = sorted({*_evenly(network, min(max(1000, 16 * network.cells), 20_000)), worst})
    x = np.array(exact, float)
    target = sampled(network.target.entries[entry], [name], exact)
    output = network(x[:, None])[:, entry]

    figure = new_figure(6.4, 4.8)
    above, below = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    above.plot(x, target, color="0.6", linewidth=2.5, label="target f")
    above.plot(x, output, color="C0", linewidth=1, label="network A")
    if network.cells <= MOST_CENTRES_MARKED:
        heights = sampled(network.target.entries[entry], [name], network.midpoints)
        above.plot(np.array(network.midpoints, float), heights, "k.", ms=4)
    below.plot(x, output - target, color="C0", linewidth=1)
    at = exact.index(worst)
    below.plot(x[at], output[at] - target[at], "C3o", ms=4, label="worst point", clip_on=False)
    if result.error.upper is not None and result.error.upper < 10**300:
        upper = float(result.error.upper)
        below.hlines([-upper, upper], x[0], x[-1], "C3", "--", label="upper bound", linewidth=0.8)
    below.set(xlabel=name, ylabel="A − f", xlim=network.box)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _maps(result: Approximation, network: ClosedForm, entry: int) -> "Figure":
    exact = _evenly(network, min(max(120, 4 * network.cells), 256))
    x, shape = np.array(exact, float), (len(exact), len(exact))
    target = sampled(network.target.entries[entry], network.target.variables, exact)
    output = network(np.array(list(product(x, repeat=2))))[:, entry].reshape(shape)
    both, error = np.ma.masked_invalid([target, output]), np.ma.masked_invalid(output - target)
    reach = abs(error).max() or 1.0
    values = dict(cmap="viridis", vmin=both.min(), vmax=both.max())
    panels = [
        ("target f", target, values),
        ("network A", output, values),
        ("A − f, and the worst point", error, dict(cmap="RdBu_r", vmin=-reach, vmax=reach)),
    ]
    figure, (across, up) = new_figure(10.5, 3.6), result.worst_point
    for axes, (title, heights, colours) in zip(figure.subplots(1, 3), panels, strict=True):
        figure.colorbar(axes.pcolormesh(x, x, heights.T, rasterized=True, **colours), ax=axes)
        axes.set(xlabel=across, ylabel=up, xlim=network.box, ylim=network.box, box_aspect=1)
        axes.set_title(title, fontsize="medium")
    axes.plot(*map(float, result.worst_point.values()), "ko", mfc="none", clip_on=False)
    return figure


def _evenly(network: ClosedForm, parts: int) -> list[Fraction]:
    low, high = network.target.box
    return [low + (high - low) * step / parts for step in range(parts + 1)]
