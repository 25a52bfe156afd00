from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import EXITS, Json, Timeout


class Mark(StrEnum):
    POINT = "point"
    COMMA = "comma"


File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        help="Rows a_1, .., a_m, b in CSV or TSV; or arrays a and b in JSON or .npz.",
    ),
]
Box = Annotated[str, typer.Option(metavar="LO,HI", help="The range of every coordinate.")]
Gap = Annotated[
    str | None,
    typer.Option(metavar="DELTA", help="Measure the set where no piece leads by this much."),
]
Eps = Annotated[
    str | None,
    typer.Option(metavar="E", help="Find the R that brings softmax this close to the indicator."),
]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the cells, as .png, .pdf or .svg.")
]
Decimal = Annotated[Mark | None, typer.Option(help="The decimal mark, where FILE leaves it open.")]
Offset = Annotated[
    str | None,
    typer.Option(
        metavar="COLUMN", help="The column of b: its heading, its number from 1, first or last."
    ),
]


def partition(
    file: File,
    box: Box,
    gap: Gap = None,
    eps: Eps = None,
    plot: Plot = None,
    decimal: Decimal = None,
    offset: Offset = None,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Check the partition that your affine pieces make of a box."""
    deadline = Deadline.after(timeout)
    from proofcheck.tools.intervals.box import parse_box
    from proofcheck.tools.partition import views
    from proofcheck.tools.partition.analysis import Analysis
    from proofcheck.tools.partition.api import read_pieces
    from proofcheck.tools.partition.plot import run_and_draw

    from .. import terminal

    read = partial(read_pieces, file, decimal, offset)
    with terminal.progress_bar() as progress:
        analysis = Analysis(parse_box(box), gap, eps, deadline, progress)
        result = run_and_draw(analysis, read, file, plot) if plot else analysis.run(read)
    print(terminal.as_json(views.record(result)) if json else terminal.block(views.lines(result)))
    raise typer.Exit(EXITS[result.status])
