"""Numbers as spreadsheets write them: with a decimal point or comma, and perhaps in groups."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from proofcheck.errors import InputError
from proofcheck.numbers import parse_number

DecimalMark = str  # "point" or "comma"


class Cell(NamedTuple):
    line: int
    column: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.line}, column {self.column}"


SPACED = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")  # the space in 1 000
_SPACERS = "'’ \u00a0\u202f\u2009"
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, then the other
_GROUPED = {
    mark: re.compile(
        rf"[-+−]?[1-9][0-9]{{0,2}}([{other}{_SPACERS}])[0-9]{{3}}(\1[0-9]{{3}})*([{own}][0-9]*)?"
    )
    for mark, (own, other) in _MARKS.items()
}
_EITHER_WAY = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def read_numbers(
    cells: Sequence[Cell], separator: str, given: DecimalMark | None
) -> tuple[list[Fraction], list[str]]:
    """The values, and notes. One mark serves the file, and `1,234` alone does not tell which."""
    marked = [cell for cell in cells if "," in cell.text or "." in cell.text]
    doubtful = [cell for cell in marked if _EITHER_WAY.fullmatch(cell.text)]
    telling = (_mark_of(cell.text) for cell in marked if not _EITHER_WAY.fullmatch(cell.text))
    mark, notes = given or next(telling, None), []
    if mark is None:
        has_commas = any("," in cell.text for cell in doubtful)
        mark = "comma" if has_commas and separator == ";" else "point"
        if doubtful and separator == ";":
            notes = [f"{doubtful[0].text} was read with a decimal {mark}; --decimal sets the mark."]
    if separator == "\t" and (spaced := [cell for cell in cells if SPACED.search(cell.text)]):
        notes.append(f"In {spaced[0].place}, {spaced[0].text} was read as one number.")
    if not given and (grouped := [cell for cell in doubtful if _MARKS[mark][1] in cell.text]):
        raise InputError(
            f"{grouped[0].place}: {grouped[0].text!r} may be a decimal, or a number of thousands. "
            "Say which mark the decimals have: --decimal point or --decimal comma."
        )
    return [_value(cell, mark) for cell in cells], notes


def _mark_of(text: str) -> DecimalMark:
    last = max(".,", key=text.rfind)
    is_comma = (last == ",") == (text.count(last) == 1)  # a mark that repeats makes groups
    return "comma" if is_comma else "point"


def _value(cell: Cell, mark: DecimalMark) -> Fraction:
    text, (own, other) = cell.text, _MARKS[mark]
    if not text:
        raise InputError(f"{cell.place} is empty. Write 0 if that is meant.")
    if "/" in text and "," in text:
        raise InputError(f"{cell.place}: {text!r} is no number. Write a fraction as 3/2.")
    if grouped := _GROUPED[mark].fullmatch(text):
        text = text.replace(grouped[1], "")
    elif other in text and re.fullmatch(r"[-+−0-9.,eE]+", text):
        raise InputError(
            f"{cell.place}: {text!r} is no number with a decimal {mark}, which this file is read "
            "with. Use one decimal mark throughout."
        )
    try:
        return parse_number(text.replace(own, "."))
    except InputError as error:
        raise InputError(f"{cell.place}: {error}") from None
