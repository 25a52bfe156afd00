"""Pieces from CSV and its kin. What is left out is noted, and what is doubtful is refused."""

import re
from collections.abc import Iterator, Sequence

from proofcheck.errors import InputError

from .headers import LABELS, OFFSETS, SLOPES, are_names, arrange
from .lines import DATUM, Line, read_lines
from .numerals import Cell, DecimalMark, read_numbers
from .pieces import Pieces, require_size

PREAMBLE = 100_000  # characters, at each end of what is above the pieces, that may hold a header
_CAPTION = re.compile(r"(?i)^\W*(columns?|fields|format|header)\s*[:=]")
_WORD = re.compile(r"[^\W\d]{3}")


def from_table(text: str, start: int, decimal: DecimalMark | None, offset: str | None) -> Pieces:
    """Only comments stand before `start`."""
    lines, separator = read_lines(text, start)
    header, body = _header_and_body(lines)
    header = header or _commented_header(text, body[0])
    columns, notes = _columns(header, body, offset)
    require_size(len(body), len(columns) - 1)
    cells = [Cell(line.number, j + 1, line.at(j)) for line in body for j in columns]
    values, doubts = read_numbers(cells, separator, decimal)
    used = {line.number for line in [*body, *[header] * bool(header)] if line}
    if skipped := [str(line.number) for line in lines if line.number not in used]:
        notes.insert(0, f"Left out as text: line{'s' * (len(skipped) > 1)} {', '.join(skipped)}.")
    width = len(columns)
    rows = [tuple(values[start : start + width]) for start in range(0, len(values), width)]
    return Pieces(rows, (*notes, *doubts))


def _header_and_body(lines: list[Line]) -> tuple[Line | None, list[Line]]:
    """A title may stand above the header, and lines of plain text below the pieces."""
    lines = list(lines)
    while len(lines) > 1 and lines[-1].filled == 1 and _is_sentence(lines[-1]):
        lines.pop()
    start = next((i for i, line in enumerate(lines) if _is_piece(line)), len(lines))
    width = lines[start].filled if start < len(lines) else 0
    while start and _may_be_damaged_piece(lines[start - 1], width):  # to be reported, not skipped
        start -= 1
    above, body = lines[:start], lines[start:]
    if not body:
        raise InputError("there are no pieces in it. Give at least one row a_1, .., a_m, b.")
    first = body[0]
    if len(body) > 1 and not first.cells[0] and _counts_columns(first, start=1):  # from pandas
        return first, body[1:]
    others = [cell for line in body[1:] for cell in line.cells]
    if not above and _counts_columns(first) and others and all("." in each for each in others):
        raise InputError(
            f"line {first.number} may be a piece, or the columns' numbers as pandas writes them. "
            "Delete it, or write its 0 as 0.0."
        )
    wide = len(first.cells) - 1
    headers = [x for x in above if x.filled > 1 and len(x.cells) >= wide and not x.has_data]
    named = [x for x in above if are_names(x.names) and not x.has_data]
    headers += [x for x in named if x in headers]  # these outrank a row of units below them
    headers += [x for x in named if any(map(OFFSETS.fullmatch, x.names))]
    headers = headers or named
    return (headers[-1] if headers else None), body


def _may_be_damaged_piece(line: Line, width: int) -> bool:
    """And not a title with a number in it, such as `Table 1: pieces`."""
    words = [cell for cell in line.cells if cell.isalpha() and not DATUM.fullmatch(cell)]
    return line.has_data and sum(len(word) > 2 for word in words) < 1 + (line.filled == width)


def _commented_header(text: str, first: Line) -> Line | None:
    """As `numpy.savetxt` writes one. `# a b` above more columns says nothing new."""
    for number, above in _upwards(text, first):
        line = Line(number, 0, re.findall(r"[^\s,;|#%/]+", _CAPTION.sub("", above)))
        if not line.has_data and are_names(names := line.names):
            if len(names) == len(first.cells):
                return line
            if any(map(OFFSETS.fullmatch, names)):
                return None if OFFSETS.fullmatch(names[-1]) else line
            if len(names) > 2:
                return line
    return None


def _upwards(text: str, first: Line) -> Iterator[tuple[int, str]]:
    near = text[max(0, first.start - PREAMBLE) : first.start].split("\n")[:-1]
    yield from zip(range(first.number - 1, 0, -1), reversed(near), strict=False)
    if first.start > PREAMBLE:
        yield from enumerate(text[:PREAMBLE].split("\n")[:-1], 1)


def _is_piece(line: Line) -> bool:
    data = sum(bool(DATUM.fullmatch(cell)) for cell in line.cells)
    return data > 1 or data == line.filled


def _is_sentence(line: Line) -> bool:
    return not line.has_data and bool(_WORD.search(line.cells[-1]))


def _columns(
    header: Line | None, body: Sequence[Line], offset: str | None
) -> tuple[list[int], list[str]]:
    """The columns of `a_1, .., a_m, b`, and notes on the others."""
    width = max(len(line.cells) for line in body)
    names = header.names if header else []
    has_row_names = _counts_rows(body, 0) or (are_names(names) and _is_text(body, 0))
    if len(names) == width - 1 and has_row_names:  # R gives them no heading
        names.insert(0, "")
    if len(names) != width:
        _require_equal_lengths(body)
    if header and len(names) > width and LABELS.fullmatch(names[-1]):
        names.pop()
    if len(names) != width:
        if header and (any(map(OFFSETS.fullmatch, names)) or (len(names) > 2 and are_names(names))):
            raise InputError(
                f"the header in line {header.number} has {len(names)} columns, but line "
                f"{body[0].number} has {width}. If the decimals have commas, separate with ';'."
            )
        used = list(range(min(j for j in range(width) if _is_used(body, j)), width))
        notes = [f"Left out as text: line {header.number}."] if header else []
        ordered, said = arrange(dict.fromkeys(used, ""), offset)
        return ordered, notes + said + _doubts(body, dict.fromkeys(ordered, ""))
    labels = [j for j in range(width) if _is_label(names, body, j)]
    notes = [f"Left out as labels: column {j + 1}." for j in labels if _is_used(body, j)]
    columns = {j: name for j, name in enumerate(names) if j not in labels}
    if not labels:
        _require_equal_lengths(body)
    ordered, said = arrange(columns, offset)
    return ordered, notes + said + _doubts(body, {j: names[j] for j in ordered})


def _doubts(body: Sequence[Line], columns: dict[int, str]) -> list[str]:
    """Readings that are the likeliest, but that the file does not settle."""
    if len(columns) < 2 or len(body) < 3:
        return []
    notes, first = [], next(iter(columns))
    if len(columns) > 2 and _counts_rows(body, first) and not SLOPES.fullmatch(columns[first]):
        notes.append(f"Column {first + 1} counts the rows, and was taken as a slope.")
    if not columns[first] and _counts_columns(body[0]):
        notes.append(f"Line {body[0].number} counts the columns, and was taken as a piece.")
    return notes


def _require_equal_lengths(body: Sequence[Line]) -> None:
    for line in body:
        if len(line.cells) != len(body[0].cells):
            raise InputError(
                f"line {line.number} has {len(line.cells)} column{'s' * (len(line.cells) > 1)}, "
                f"but line {body[0].number} has {len(body[0].cells)}. "
                "Give every piece as a_1, .., a_m, b, and write 0 where that is meant."
            )


def _is_used(body: Sequence[Line], column: int) -> bool:
    return any(line.at(column) for line in body)


def _counts_columns(line: Line, start: int = 0) -> bool:
    return all(cell == str(j) for j, cell in enumerate(line.cells[start:]))


def _counts_rows(body: Sequence[Line], column: int) -> bool:
    found = [line.at(column) for line in body]
    return any(found == [str(i + first) for i in range(len(body))] for first in (0, 1))


def _is_label(names: Sequence[str], body: Sequence[Line], column: int) -> bool:
    name, cells = names[column], [line.at(column) for line in body]
    if name in ("n", "k", "j"):  # these also name numbers
        return len(names) > 2 and _counts_rows(body, column)
    if name == "x" and {"a1", "w1"} & set(names):  # R's name for an index that it has read
        return _counts_rows(body, column)
    if not LABELS.fullmatch(name):
        if OFFSETS.fullmatch(name) or SLOPES.fullmatch(name) or not _is_text(body, column):
            return False
        others = [*names[:column], *names[column + 1 :]]
        is_named = any(map(OFFSETS.fullmatch, others)) or are_names(others)
        return is_named and any(map(_WORD.search, cells))
    for line in body:
        if line.at(column).lower() in ("total", "sum", "mean", "average"):
            raise InputError(f"line {line.number} is a {line.at(column)!r} row. Delete it.")
    return bool(name) or all(re.fullmatch(r"[0-9]*|[^\W\d].*", cell) for cell in cells)


def _is_text(body: Sequence[Line], column: int) -> bool:
    return not any(DATUM.fullmatch(line.at(column)) for line in body)
