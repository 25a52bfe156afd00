"""The files that `certify` writes: the weights, a plot and a table."""

import os
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np

from proofcheck.errors import InputError
from proofcheck.files import require_writable, write_files

from .. import plotting
from ..reading.printing import shortened, text
from . import weights
from .floats import ClosedForm, as_float, sampled
from .result import Approximation
from .target import Request
from .views import entry_name, latex_table, worst_position

MOST_CENTRES_MARKED = 64


@dataclass(frozen=True)
class Outputs:
    export: Path | None
    plot: Path | None
    tex: Path | None

    def require_possible(self, request: Request, source: str) -> None:
        """Fail now, and not after all the work."""
        files = [file for file in (self.export, self.plot, self.tex) if file]
        for file in files:
            require_writable(file)
        if len({os.path.realpath(each) for each in [Path(source), *files]}) <= len(files):
            raise InputError(
                "the target and each of --export, --plot and --tex need their own file"
            )
        if self.export:
            if self.export.suffix.lower() != ".npz":
                raise InputError(f"cannot export to {self.export}: its name must end in .npz")
            weights.require_exportable(request.target, request.cells or 1)
        if self.plot:
            plotting.require_plottable(self.plot)
            if (count := len(request.target.variables)) > 2:
                raise InputError(f"--plot draws one or two variables, and the target has {count}")
            for end in request.target.box:
                as_float(end, "the box")

    def write(self, result: Approximation) -> tuple[list[Path], Fraction | None]:
        """The files that were written, and the drift of the exported weights."""
        files, drift = {}, None
        if self.export and result.scale is not None:
            arrays = result.weights()
            drift = Fraction(weights.drift(arrays, result._network))
            files[self.export] = weights.npz_bytes(arrays, result._request.target)
        if self.plot and result.scale is not None:
            files[self.plot] = plotting.figure_bytes(_draw(result), self.plot)
        if self.tex:
            files[self.tex] = latex_table(result).encode("ascii")
        write_files(files)
        return list(files), drift


def _draw(result: Approximation) -> "plotting.Figure":
    """The target, the network and their difference, in float64, for the entry that errs most."""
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


def _curves(result: Approximation, network: ClosedForm, entry: int) -> "plotting.Figure":
    [(name, worst)] = result.worst_point.items()
    # With the worst point, so that the spike that causes the error is never missed.
    exact = sorted({*_evenly(network, min(max(1000, 16 * network.cells), 20_000)), worst})
    x = np.array(exact, float)
    target = sampled(network.target.entries[entry], [name], exact)
    output = network(x[:, None])[:, entry]

    figure = plotting.new_figure(6.4, 4.8)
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


def _maps(result: Approximation, network: ClosedForm, entry: int) -> "plotting.Figure":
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
    figure, (across, up) = plotting.new_figure(10.5, 3.6), result.worst_point
    for axes, (title, heights, colours) in zip(figure.subplots(1, 3), panels, strict=True):
        figure.colorbar(axes.pcolormesh(x, x, heights.T, rasterized=True, **colours), ax=axes)
        axes.set(xlabel=across, ylabel=up, xlim=network.box, ylim=network.box, box_aspect=1)
        axes.set_title(title, fontsize="medium")
    axes.plot(*map(float, result.worst_point.values()), "ko", mfc="none", clip_on=False)
    return figure


def _evenly(network: ClosedForm, parts: int) -> list[Fraction]:
    low, high = network.target.box
    return [low + (high - low) * step / parts for step in range(parts + 1)]
