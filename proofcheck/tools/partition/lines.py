"""The lines of a table, cut into cells. Reading stops as soon as a limit is passed."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from proofcheck.errors import InputError

from .headers import name_of
from .numerals import SPACED
from .pieces import MOST_DIMENSIONS, MOST_NUMBERS, MOST_PIECES, past_limit, require_size

SEPARATORS = "\t;|, "  # a later one may also stand inside a number
SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 300_000  # which choose the separator
MOST_ROWS = MOST_PIECES + 200  # with titles and footnotes
MOST_CELLS = MOST_NUMBERS + 10 * MOST_ROWS  # with labels
MOST_LINES = 200_000  # a quoted cell may have several
LONGEST_LINE = 2_000_000
# Many at a time, but not all, since `re` keeps a record of each.
_SKIPPED = re.compile(
    r"(?:(?: *#(?![A-Z/0]+[!?]|N/A|[,;\t]).*| *(?:%|//|```).*|[\s,;|]*)(?:\n|\Z)){1,1000}"
)
_REMARK = re.compile(r"[ \t]# .*")
_NUMBER = re.compile(r"[-+−]?[.,]?[0-9][0-9.,/'’\u00a0\u202f]*(e[-+−]?[0-9]+)?", re.IGNORECASE)
# A number, or what a failed one looks like: such a line must not pass for a title.
DATUM = re.compile(
    r"[\W_]*[0-9][\W0-9e]*|[-+−]?(nan|inf(inity)?|∞)|n/?a|null|none|#[a-z/0]+[!?]|#n/a",
    re.IGNORECASE,
)


class Uncut(NamedTuple):
    number: int
    start: int  # in the whole text
    text: str


class Line(NamedTuple):
    number: int
    start: int
    cells: list[str]

    @property
    def has_data(self) -> bool:
        return any(map(DATUM.fullmatch, self.cells))

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @property
    def names(self) -> list[str]:
        return [name_of(cell) for cell in self.cells]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def skip_comments(text: str, start: int = 0) -> int:
    """Where the next line starts that is neither a comment nor empty."""
    while start < len(text) and (skipped := _SKIPPED.match(text, start)):
        start = skipped.end()
    return start


def read_lines(text: str, start: int) -> tuple[list[Line], str]:
    """Those from `start` on that hold something, and their separator."""
    declared = re.compile(r'"?sep=(.)"?\n').match(text, start)  # a line that Excel reads
    uncut = _uncut(text, declared.end() if declared else start)
    sample, size = [], 0
    for each in islice(uncut, SAMPLE_LINES):
        sample.append(each)
        if (size := size + len(each.text)) > SAMPLE_CHARACTERS:
            break
    separator = declared[1] if declared else max(SEPARATORS, key=lambda x: _fitness(sample, x))
    lines, cells = [], 0
    for line in _cut(chain(sample, uncut), separator):
        lines.append(line)
        cells += len(line.cells)
        if len(lines) > MOST_ROWS or cells > MOST_CELLS:
            rest = sum(1 for _ in islice(uncut, MOST_PIECES))
            pieces = sum(line.has_data for line in lines) + rest
            require_size(pieces, max(1, line.filled - 1), so_far=rest == MOST_PIECES or rest == 0)
            if cells > MOST_CELLS:
                raise past_limit(cells, MOST_CELLS, "cells", so_far=True)
            raise past_limit(len(lines), MOST_ROWS, "rows, with those of text", so_far=True)
    return lines, separator


def _uncut(text: str, start: int) -> Iterator[Uncut]:
    number, counted = 1, 0
    for _ in range(MOST_LINES):
        if (start := skip_comments(text, start)) >= len(text):
            return
        number, counted = number + text.count("\n", counted, start), start
        if (end := text.find("\n", start)) < 0:
            end = len(text)
        if end - start > LONGEST_LINE:
            raise InputError(
                f"line {number} has {end - start:,} characters, and the limit is {LONGEST_LINE:,}. "
                f"Give one piece on each line, of at most {MOST_DIMENSIONS:,} dimensions."
            )
        line = text[start:end]
        yield Uncut(number, start, _REMARK.sub("", line) if "#" in line else line)
        start = end + 1
    if skip_comments(text, start) < len(text):
        raise past_limit(MOST_LINES + 1, MOST_LINES, "lines", so_far=True)


def _cut(lines: Iterable[Uncut], separator: str) -> Iterator[Line]:
    """Without empty cells at the end."""
    last = Uncut(0, 0, "")

    def texts() -> Iterator[str]:
        nonlocal last
        for last in lines:
            text = last.text.replace("\t", " ") if separator == " " else last.text
            if separator == "|" and text.rstrip().endswith("|"):  # the frame of a Markdown table
                text = text.lstrip().removeprefix("|")
            yield text.rstrip(separator + " ") + "\n"

    try:
        for row in csv.reader(texts(), delimiter=separator, skipinitialspace=True):
            cells = list(map(str.strip, row))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Line(last.number, last.start, cells)
    except csv.Error as error:
        raise InputError(f"line {last.number}: {error}. Is a quote left open?") from None


def _fitness(sample: list[Uncut], separator: str) -> tuple[int, int]:
    """How many lines it cuts into several numbers and nothing else, and into several numbers."""
    try:
        lines = list(_cut(sample, separator))
    except InputError:
        return -1, -1

    def is_number(cell: str) -> bool:
        return bool(_NUMBER.fullmatch(cell if separator == "," else SPACED.sub("", cell)))

    counts = [(sum(map(is_number, line.cells)), line) for line in lines]
    return sum(1 < n == line.filled for n, line in counts), sum(1 < n for n, _ in counts)
