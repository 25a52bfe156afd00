"""The commands. Each imports what is slow only when it runs."""

from typing import Annotated

import typer

from .commands.certify import certify
from .commands.check import check
from .commands.evidence import evidence
from .commands.init import init
from .commands.mutate import mutate
from .commands.partition import partition
from .commands.prove import prove
from .commands.report import report
from .commands.shapes import shapes
from .commands.show import show
from .minus import TakesExpressions

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (check, show, shapes, report, evidence, mutate, partition):
    app.command()(command)
app.command()(init)
app.command(cls=TakesExpressions)(certify)
app.command(cls=TakesExpressions)(prove)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"proofcheck {version('proofcheck')}")
        raise typer.Exit


@app.callback()
def _proofcheck(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Check the proof that one softmax attention head is a universal approximator.

    Exit status: 0 all is as expected, 1 a check failed, 2 bad input, 3 undecided.
    """
