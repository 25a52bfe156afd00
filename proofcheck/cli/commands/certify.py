import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofcheck.errors import InputError

from ..options import Exit, Json, Timeout, Variables

if TYPE_CHECKING:
    from proofcheck.tools.certify.problem import Listener, Progress
    from proofcheck.tools.certify.request import Request
    from proofcheck.tools.certify.result import Approximation

MARGIN = 13  # columns for the headings
_WHOLE_WORDS: dict[str, Any] = dict(break_long_words=False, break_on_hyphens=False)


def _option(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def certify(
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="An expression such as 'sin(pi*x)', or a file.")
    ],
    box: Annotated[str | None, _option("LO,HI", "The range of every variable.")] = None,
    cells: Annotated[str | None, _option("P", "Cells of the grid on each axis.")] = None,
    sharpness: Annotated[str | None, _option("R", "Of the softmax; 4/h^2 by default.")] = None,
    eps: Annotated[str | None, _option("E", "Find a grid with at most this error.")] = None,
    tolerance: Annotated[str, _option("T", "The enclosure's relative width.")] = "0.01",
    p: Annotated[
        str | None, typer.Option("--p", metavar="ORDER", help="Also enclose the L_p error.")
    ] = None,
    export: Annotated[Path | None, _option("FILE", "Write the weights as .npz.")] = None,
    plot: Annotated[Path | None, _option("FILE", "Draw a .png, .pdf or .svg.")] = None,
    tex: Annotated[Path | None, _option("FILE", "Write a LaTeX table.")] = None,
    var: Variables = None,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Build the network for a function, and enclose its true error.

    For example: proofcheck certify 'sin(pi*x)' --box=-1,1 --cells 16
    """
    end = None if timeout is None else time.monotonic() + timeout
    from proofcheck.tools.certify import views
    from proofcheck.tools.certify.request import read_request
    from proofcheck.tools.certify.result import approximate

    from .. import terminal

    numbers = dict(cells=cells, sharpness=sharpness, eps=eps, tolerance=tolerance, p=p)
    request = read_request(target, box, numbers, "--", var or ())
    _require_possible(request, target, export, plot, tex)
    with _progress() as progress:
        result = approximate(request, end, progress)
    written, drift = _write(result, request, export, plot, tex)

    if json:
        extra = {"written": list(map(str, written)), "drift": views.bound(drift, "up", 2)}
        print(terminal.as_json(views.record(result, request) | extra))
    else:
        lines = views.lines(result, request)
        lines += [("Wrote", ", ".join(map(str, written)))] if written else []
        lines += (
            [("Float64", views.drift_note(result, request, drift))] if drift is not None else []
        )
        if left := [str(file) for file in (export, plot) if file and file not in written]:
            lines.append(("Not written", f"{', '.join(left)}: the network was not built"))
        width, margin = terminal.console().width, " " * MARGIN
        for heading, text in lines:
            first = f"{heading} ".ljust(MARGIN)
            print(fill(text, width, initial_indent=first, subsequent_indent=margin, **_WHOLE_WORDS))
    raise typer.Exit(Exit.AS_EXPECTED if result.status == "certified" else Exit.UNDECIDED)


def _require_possible(
    request: "Request", target: str, export: Path | None, plot: Path | None, tex: Path | None
) -> None:
    """Fail now, and not after all the work."""
    from proofcheck.files import require_writable

    files = [file for file in (export, plot, tex) if file]
    for file in files:
        require_writable(file)
    places = [file.resolve() for file in files]
    if len(set(places)) < len(places) or Path(os.path.realpath(target)) in places:
        raise InputError("the target and each of --export, --plot and --tex need their own file")
    if export:
        from proofcheck.tools.certify.weights import require_exportable

        if export.suffix.lower() != ".npz":
            raise InputError(f"cannot export to {export}: its name must end in .npz")
        require_exportable(request.target, request.cells or 1)
    if plot:
        from proofcheck.tools.certify.plots import require_drawable
        from proofcheck.tools.plotting import require_plottable

        require_plottable(plot)
        require_drawable(request)


def _write(
    result: "Approximation",
    request: "Request",
    export: Path | None,
    plot: Path | None,
    tex: Path | None,
) -> tuple[list[Path], Fraction | None]:
    """The files that were written, and the drift of the exported weights."""
    from proofcheck.files import write_files
    from proofcheck.tools.certify.views import latex_table

    files, drift = {}, None
    if export and result.scale is not None:
        from proofcheck.tools.certify import weights

        arrays = result.weights()
        drift = Fraction(weights.drift(arrays, result._network))
        files[export] = weights.npz_bytes(arrays, request.target)
    if plot and result.scale is not None:
        from proofcheck.tools.certify.plots import draw
        from proofcheck.tools.plotting import figure_bytes

        files[plot] = figure_bytes(draw(result, request, result._network), plot)
    if tex:
        files[tex] = latex_table(result, request).encode("ascii")
    write_files(files)
    return list(files), drift


@contextmanager
def _progress() -> Iterator["Listener | None"]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    from proofcheck.tools.certify.views import between

    with Console(stderr=True).status("starting") as status:

        def show(progress: "Progress") -> None:
            bounds = f" {between(progress.bounds, 4)}" if progress.bounds else ""
            grid = f", {progress.cells:,} cells" if progress.cells else ""
            status.update(Text(f"{progress.stage}{bounds}{grid}"))

        yield show
