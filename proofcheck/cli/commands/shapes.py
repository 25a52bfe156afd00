from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.errors import InputError

from ..options import Exit, Json, Names

if TYPE_CHECKING:
    from proofcheck.checking.selection import Selection
    from proofcheck.language.papers import Section
    from proofcheck.tools.shapes.layout import Shape, Shapes

Sizes = Annotated[
    list[str] | None,
    typer.Option(
        "--sizes",
        metavar="NAME=SIZE,...",
        help="Such as d=2,n=3,P=4. Sizes that are left out stay symbolic.",
    ),
]


def shapes(names: Names = None, sizes: Sizes = None, json: Json = False) -> None:
    """Print the shape of each matrix, and of each of its blocks.

    Given a .toml file of block matrices and products, check those. It is never run as Python.
    """
    from .. import terminal

    listed, chosen = ",".join(sizes or []), None
    if names and len(names) == 1 and names[0].lower().endswith(".toml"):
        found, misfits = _of_file(Path(names[0]), listed)
    else:
        from proofcheck.checking.selection import choose

        chosen = choose(names)
        found, misfits = _of_lemmas(chosen, listed)
    if json:
        record = {"groups": [asdict(each) for each in found], "mismatches": misfits}
        print(terminal.as_json(record | {"problems": chosen.problem_records() if chosen else []}))
    elif found:
        out = terminal.console()
        for each in found:
            claims = f" ({', '.join(each.claims)})" if each.claims else ""
            terminal.say(out, each.group + claims, style="bold")
            terminal.say(out, "\n".join(_lines(each)), 2)
            out.print()
        scope = ", at the given sizes" if listed and not chosen else ""
        terminal.say(out, "\n".join(misfits) or f"Every sum, product and block fits{scope}.")
    if chosen and chosen.problems and not json:
        terminal.say(terminal.console(), terminal.unloaded(chosen.problems))
    exit = Exit.FAILED if misfits else Exit.AS_EXPECTED
    if chosen:
        from ..run import finish

        exit = finish(chosen, exit)
    raise typer.Exit(exit)


def _of_file(path: Path, listed: str) -> tuple[list["Shapes"], list[str]]:
    from proofcheck.tools.shapes.given import read_sizes, require_known
    from proofcheck.tools.shapes.reader import ShapeFile

    given = read_sizes(listed)
    if empty := [name for name, size in given.items() if size == 0]:
        raise InputError(f"--sizes: {empty[0]} = 0, and a size is at least 1")
    file = ShapeFile(path, given)
    found, mismatch = file.check()
    if not mismatch:  # or else not every size was read
        require_known(given, file.symbols)
    return [found], [f"Mismatch {mismatch}"] if mismatch else []


def _of_lemmas(chosen: "Selection", listed: str) -> tuple[list["Shapes"], list[str]]:
    from proofcheck.checking.shapes import mismatches
    from proofcheck.tools.shapes.sections import parse_sizes, shapes_of

    sections = _sections_with_matrices(chosen)
    given = parse_sizes(listed, sections) if sections else {}
    matrices = [each for section in sections for claim in section.claims for each in claim.matrices]
    return [shapes_of(section, given) for section in sections], mismatches(matrices)


def _sections_with_matrices(selection: "Selection") -> list["Section"]:
    from proofcheck.language.papers import Section

    sections = [section for paper in selection.papers for section in paper.sections]
    listed = [claim for section in sections for claim in section.claims]
    chosen = [claim for claim in selection.claims if claim.matrices]
    if not chosen and not selection.problems:
        ids = ", ".join(claim.id for claim in listed if claim.matrices) or "none"
        raise InputError(f"none of these results has a matrix; those that do are: {ids}")
    helpers = Section("helpers", "", [claim for claim in chosen if claim not in listed])
    narrowed = [
        replace(section, claims=[claim for claim in section.claims if claim in chosen])
        for section in [*sections, helpers]
    ]
    return [section for section in narrowed if section.claims]


def _lines(shapes: "Shapes") -> list[str]:
    lines = []
    if shapes.sizes:
        lines.append("where " + ", ".join(map(" = ".join, shapes.sizes.items())))
    if shapes.conditions:
        lines.append("given " + ", ".join(shapes.conditions))
    width = max((len(matrix.name) for matrix in shapes.matrices), default=0)
    for matrix in shapes.matrices:
        formula = f"  = {matrix.formula}" if matrix.formula else ""
        lines.append(f"{matrix.name.ljust(width)}  {matrix.dimensions()}{formula}")
        lines += [" " * (width + 4) + line for line in _block_lines(matrix)]
    return lines


def _block_lines(matrix: "Shape") -> list[str]:
    rows = [[f"{each.name}: {each.dimensions()}" for each in row] for row in matrix.blocks]
    lines = [f"[ {' | '.join(row)} ]" for row in rows]
    for inner in matrix.inside:
        lines.append(f"with {inner.name}: {inner.dimensions()}")
        lines += [f"  {line}" for line in _block_lines(inner)]
    return lines
