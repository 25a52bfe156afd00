from pathlib import Path
from typing import Annotated

import typer

from proofcheck.limits import Deadline

from ..options import EXITS, Json, Timeout, Variables, option


def certify(
    target: Annotated[
        str, typer.Argument(metavar="TARGET", help="An expression such as 'sin(pi*x)', or a file.")
    ],
    box: Annotated[str | None, option("LO,HI", "The range of every variable.")] = None,
    cells: Annotated[str | None, option("P", "Cells of the grid on each axis.")] = None,
    sharpness: Annotated[str | None, option("R", "Of the softmax; 4/h^2 by default.")] = None,
    eps: Annotated[str | None, option("E", "Find a grid with at most this error.")] = None,
    tolerance: Annotated[str, option("T", "The enclosure's relative width.")] = "0.01",
    p: Annotated[str | None, option("ORDER", "Also enclose the L_p error.", "--p")] = None,
    export: Annotated[Path | None, option("FILE", "Write the weights as .npz.")] = None,
    plot: Annotated[Path | None, option("FILE", "Draw a .png, .pdf or .svg.")] = None,
    tex: Annotated[Path | None, option("FILE", "Write a LaTeX table.")] = None,
    var: Variables = None,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Build the network for a function, and enclose its true error.

    For example: proofcheck certify 'sin(pi*x)' --box=-1,1 --cells 16
    """
    deadline = Deadline.after(timeout)
    from proofcheck.tools.certify import views
    from proofcheck.tools.certify.api import approximate, read_request
    from proofcheck.tools.certify.outputs import Outputs

    from .. import terminal

    numbers = dict(cells=cells, sharpness=sharpness, eps=eps, tolerance=tolerance, p=p)
    request = read_request(target, box, numbers, "--", var or ())
    outputs = Outputs(export, plot, tex)
    outputs.require_possible(request, target)
    with terminal.progress_bar() as progress:
        result = approximate(request, deadline, progress)
    written, drift = outputs.write(result)

    if json:
        extra = {"written": list(map(str, written)), "drift": views.upper_text(drift, 2)}
        print(terminal.as_json(views.record(result) | extra))
    else:
        lines = list(views.lines(result))
        if written:
            lines.append(("Wrote", ", ".join(map(str, written))))
        if drift is not None:
            lines.append(("Float64", views.drift_note(result, drift)))
        if left := [str(file) for file in (export, plot) if file and file not in written]:
            lines.append(("Not written", f"{', '.join(left)}: the network was not built"))
        print(terminal.block(lines))
    raise typer.Exit(EXITS[result.status])
