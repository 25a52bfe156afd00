"""Output: results on standard output, and progress on standard error if that is a terminal."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

SCHEMA = 1
UNWRAPPED = 10_000  # columns; a pipe gets whole lines, which can be searched

_fill = partial(textwrap.fill, break_long_words=False, break_on_hyphens=False)


def console() -> Console:
    width = None if sys.stdout.isatty() else UNWRAPPED
    return Console(width=width, markup=False, highlight=False, emoji=False)


def say(message: str, indent: int = 0, style: str = "") -> None:
    """Print lines, of which a long one goes on below its own start."""
    out = console()
    for line in map(one_line, message.splitlines() or [""]):
        margin = " " * (indent + len(line) - len(line.lstrip()))
        later = margin + "    "
        wrapped = _fill(line.lstrip(), out.width, initial_indent=margin, subsequent_indent=later)
        out.print(wrapped, style=style, soft_wrap=True)


def block(lines: Iterable[tuple[str, str]], margin: int = 13) -> str:
    """Each heading in the margin, beside its text."""
    shown, width = [], console().width
    for heading, text in lines:
        for place, line in enumerate(map(one_line, text.splitlines() or [""])):
            first = ("" if place else f"{heading} ").ljust(margin)
            later = " " * (margin + len(line) - len(line.lstrip()))
            shown.append(_fill(line, width, initial_indent=first, subsequent_indent=later))
    return "\n".join(shown)


def one_line(words: str) -> str:
    """An author's words, which can then neither start a row nor move the cursor."""
    return "".join(each if each.isprintable() else " " for each in words)


def as_json(record: Mapping[str, object]) -> str:
    return json.dumps({"schema": SCHEMA, **record}, indent=2)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def unloaded(problems: Sized) -> str:
    """The sentence that a summary owes to the exit status, if a lemma file did not load."""
    errors = counted(len(problems), "error")
    return f"Not every lemma could be loaded: {errors} in the lemma files." if problems else ""


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    columns = BarColumn(20), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=doing, completed=done, total=total
        )
