from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import EXITS, Json, Timeout, option

Mark = StrEnum("Mark", ["point", "comma"])

_FILE = "Rows a_1, .., a_m, b in CSV or TSV; or arrays a and b in JSON or .npz."
_GAP = "Measure the set where no piece leads by this much."
_EPS = "Find the R that brings softmax this close to the indicator."
_DECIMAL = "The decimal mark, where FILE leaves it open."
_OFFSET = "The column of b: its heading, its number from 1, first or last."


def partition(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE)],
    box: Annotated[str, option("LO,HI", "The range of every coordinate.")],
    gap: Annotated[str | None, option("DELTA", _GAP)] = None,
    eps: Annotated[str | None, option("E", _EPS)] = None,
    plot: Annotated[Path | None, option("FILE", "Draw the cells, as .png, .pdf or .svg.")] = None,
    decimal: Annotated[Mark | None, typer.Option(help=_DECIMAL)] = None,
    offset: Annotated[str | None, option("COLUMN", _OFFSET)] = None,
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
