"""The cells and the exceptional set, on the line or in the plane. They are found exactly."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np

from proofcheck.errors import InputError
from proofcheck.files import require_writable, write_files
from proofcheck.limits import OutOfTime
from proofcheck.numbers import exact_text
from proofcheck.status import Status

from .. import plotting
from .analysis import Analysis, Partition
from .pieces import Box, Pieces, Scores
from .polytopes import Polytope, leading

MOST_LABELS = 100
COLOURS = ["#c6dbef", "#c7e9c0", "#dadaeb", "#fff3b0", "#b8e3e0", "#e3e3e3", "#9ecae1", "#e5d8bd"]
EXCEPTIONAL = "#d95f02"


def run_and_draw(
    analysis: Analysis, read: Callable[[], Pieces], source: Path, file: Path
) -> Partition:
    """The result, with a note if the file was not written. What can fail early does."""
    plotting.require_plottable(file)
    require_writable(file)
    if file.resolve() == source.resolve():
        raise InputError(f"--plot would overwrite the pieces in {source}. Name another file.")
    result = analysis.run(lambda: _drawable(read(), analysis.box))
    pieces = analysis.pieces
    if pieces is None or result.status == Status.UNDECIDED:
        return replace(result, notes=(*result.notes, f"{file} was not drawn."))
    try:
        content = analysis.deadline.run(lambda: plotting.figure_bytes(draw(pieces, result), file))
    except OutOfTime:
        note = f"The time ran out before {file} was drawn."
        return replace(result, status=Status.UNDECIDED, notes=(*result.notes, note))
    write_files({file: content})
    return result


def _drawable(pieces: Pieces, box: Box) -> Pieces:
    if pieces.dimension > 2:
        raise InputError(
            f"--plot draws one or two dimensions, and the pieces have {pieces.dimension}. "
            "Leave it out."
        )
    reach = max(map(abs, box))
    if reach > 10**100 or box[1] - box[0] < max(reach / 10**12, Fraction(1, 10**100)):
        raise InputError("--plot cannot draw so large or narrow a box in floats. Leave it out.")
    return pieces


def draw(pieces: Pieces, result: Partition) -> "plotting.Figure":
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Patch

    cells, leads = regions(pieces, result)
    figure = plotting.new_figure(5.5, 5.8 if pieces.dimension == 2 else 2.2)
    axes = figure.subplots()
    colours = {piece: COLOURS[rank % len(COLOURS)] for rank, piece in enumerate(cells)}
    filled = [colours[piece] for piece in leads]
    axes.add_collection(PolyCollection(list(leads.values()), facecolors=filled, linewidths=0))
    width = 0.8 if len(cells) <= MOST_LABELS else 0.2
    axes.add_collection(
        PolyCollection(list(cells.values()), facecolors="none", edgecolors="k", linewidths=width)
    )
    if len(cells) <= MOST_LABELS:
        for first, *copies in pieces.groups():
            if first in cells:
                label = " = ".join([*map(str, [first, *copies[:2]]), *["..."] * (len(copies) > 2)])
                x, y = leads.get(first, cells[first]).mean(axis=0)
                axes.text(x, y, label, ha="center", va="center", size=10 if len(cells) < 30 else 7)
    if result.gap:
        axes.set_facecolor(EXCEPTIONAL)
        label = f"exceptional: no piece leads by {exact_text(result.gap)[:30]}"
        key = Patch(color=EXCEPTIONAL, label=label)
        figure.legend(handles=[key], loc="outside lower center", frameon=False)
    axes.set_title(f"{len(result.live)} of {result.pieces} pieces live")
    ends = float(result.box[0]), float(result.box[1])
    if pieces.dimension == 1:
        axes.set(xlim=ends, ylim=(0, 1), xlabel="$x$", yticks=[])
    else:
        axes.set(xlim=ends, ylim=ends, xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    return figure


def regions(pieces: Pieces, result: Partition) -> tuple[dict[int, np.ndarray], ...]:
    """The corners of each cell, and of its part that is not exceptional."""
    scores = Scores(pieces, result.box, result.gap or Fraction(0))
    live = set(result.live)
    firsts = [group[0] for group in pieces.groups() if group[0] in live]

    def outlines(gap: int) -> dict[int, np.ndarray]:
        centre = (Fraction(0),) * pieces.dimension
        found = {piece: leading(scores.rows, gap, piece, centre) for piece in firsts}
        return {piece: _outline(each, result.box) for piece, each in found.items() if each.vertices}

    cells = outlines(0)
    return cells, outlines(scores.gap) if result.gap else cells


def _outline(polytope: Polytope, box: Box) -> np.ndarray:
    """An interval is drawn as a rectangle of height 1."""
    cube = np.array([[x / each.point[-1] for x in each.point[:-1]] for each in polytope.vertices])
    corners = float(box[0]) + (cube + 1) * float(box[1] - box[0]) / 2
    if polytope.dimension == 1:
        low, high = corners.min(), corners.max()
        return np.array([[low, 0], [high, 0], [high, 1], [low, 1]])
    x, y = (cube - cube.mean(axis=0)).T
    return np.asarray(corners[np.argsort(np.arctan2(y, x))])
