from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError

from ..options import Exit, Json, Timeout

if TYPE_CHECKING:
    from proofcheck.limits import Deadline
    from proofcheck.tools.partition.pieces import Pieces
    from proofcheck.tools.partition.result import Partition

EXITS = {"certified": Exit.AS_EXPECTED, "refuted": Exit.FAILED, "undecided": Exit.UNDECIDED}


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
    from proofcheck.limits import Deadline

    deadline = Deadline(timeout)
    from proofcheck.tools.intervals.box import parse_box
    from proofcheck.tools.partition import records
    from proofcheck.tools.partition.analysis import Analysis
    from proofcheck.tools.partition.files import read_pieces

    from .. import terminal

    ends = parse_box(box)
    if plot:
        _require_room(plot, file)

    def read() -> "Pieces":
        pieces = read_pieces(file, decimal, offset)
        if plot:
            from proofcheck.tools.partition.plot import require_drawable

            require_drawable(pieces, ends)
        return pieces

    with terminal.progress_bar() as progress:
        analysis = Analysis(ends, gap, eps, deadline, progress)
        result = analysis.run(read)
    if plot:
        result = _plotted(analysis.pieces, result, plot, deadline)
    if json:
        print(terminal.as_json(records.record(result)))
    else:
        terminal.say(terminal.console(), "\n".join(records.lines(result)))
    raise typer.Exit(EXITS[result.status])


def _require_room(plot: Path, file: Path) -> None:
    from proofcheck.files import require_writable
    from proofcheck.tools.plotting import require_plottable

    require_plottable(plot)
    require_writable(plot)
    if plot.resolve() == file.resolve():
        raise InputError(f"--plot would overwrite the pieces in {file}. Name another file.")


def _plotted(
    pieces: "Pieces | None", result: "Partition", file: Path, deadline: "Deadline"
) -> "Partition":
    from proofcheck.files import write_files
    from proofcheck.limits import OutOfTime
    from proofcheck.tools.partition.plot import draw
    from proofcheck.tools.plotting import figure_bytes

    if pieces is None or result.status == "undecided":
        return replace(result, notes=(*result.notes, f"{file} was not drawn."))
    try:
        content = deadline.run(lambda: figure_bytes(draw(pieces, result), file))
    except OutOfTime:
        note = f"The time ran out before {file} was drawn."
        return replace(result, status="undecided", notes=(*result.notes, note))
    write_files({file: content})
    return result
