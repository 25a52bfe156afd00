import time
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofcheck.errors import InputError

from ..options import Exit, Json, Timeout, Variables

if TYPE_CHECKING:
    from proofcheck.tools.prove.files import Answer

MARGIN = 10  # columns for the headings


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} It may be repeated.")


def prove(
    claim: Annotated[
        str, typer.Argument(metavar="CLAIM", help="Such as 'exp(x) >= 1 + x', or a .toml file.")
    ],
    given: Annotated[list[str] | None, _option("--given", "HYPOTHESIS", "Such as 'x > 0'.")] = None,
    ints: Annotated[list[str] | None, _option("--int", "NAME", "An integer variable.")] = None,
    let: Annotated[list[str] | None, _option("--let", "NAME=EXPR", "An abbreviation.")] = None,
    var: Variables = None,
    json: Json = False,
    timeout: Timeout = None,
) -> None:
    """Prove or refute a typed inequality, or each in a TOML file of claims.

    For example: proofcheck prove 'log(x) <= x - 1' --given 'x > 0'

    A claim gets 10 seconds, unless --timeout is given.
    """
    started = time.monotonic()
    from proofcheck.tools.prove import files, views
    from proofcheck.tools.prove.formal import Solver
    from proofcheck.tools.prove.result import TIMEOUT, decision
    from proofcheck.tools.prove.statement import read

    from .. import terminal

    if not is_file_of_claims(claim):
        with Solver() as solver:
            statement = read(claim, given or (), ints or (), let or (), var or ())
            seconds = max(0.0, started + (timeout or TIMEOUT) - time.monotonic())
            answer = files.Answer(claim, "", None, statement, decision(statement, solver, seconds))
        print(terminal.as_json(views.record(answer)) if json else _block(views.lines(answer)))
        raise typer.Exit(exit_of_answers([answer]))
    if given or ints or let or var:
        raise InputError(
            f"--var, --given, --int and --let go with a typed claim: put them in {claim}"
        )
    answers = _answers(Path(claim), timeout, started)
    if json:
        print(terminal.as_json({"results": views.records(answers)}))
    else:
        for number, answer in enumerate(answers, 1):
            print(_block([("Case", str(number)), *views.lines(answer, False)]), end="\n\n")
        print(views.tally(answers))
    raise typer.Exit(exit_of_answers(answers))


def is_file_of_claims(word: str) -> bool:
    return word.lower().endswith(".toml")


def _answers(file: Path, timeout: float | None, started: float) -> "list[Answer]":
    from proofcheck.tools.prove.files import answers, read_cases

    from ..terminal import progress_bar

    cases = read_cases(file)
    with progress_bar() as progress:
        return answers(cases, timeout and started + timeout, progress)


def exit_of_answers(answers: "Sequence[Answer]") -> Exit:
    found = {each.status for each in answers if not each.is_as_expected}
    if "bad input" in found:
        return Exit.BAD_INPUT
    return Exit.FAILED if found - {"undecided"} else Exit.UNDECIDED if found else Exit.AS_EXPECTED


def _block(lines: list[tuple[str, str]]) -> str:
    from ..terminal import console, one_line

    width, shown = console().width, []
    for heading, text in lines:
        for place, line in enumerate(text.splitlines() or [""]):
            line = one_line(line)
            first = ("" if place else heading).ljust(MARGIN)
            margin = " " * (MARGIN + len(line) - len(line.lstrip()))
            whole: dict[str, Any] = dict(break_long_words=False, break_on_hyphens=False)
            shown.append(fill(line, width, initial_indent=first, subsequent_indent=margin, **whole))
    return "\n".join(shown)
