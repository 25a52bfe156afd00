"""The context that a user adds: in a comment of the source, or in a TOML file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath, PureWindowsPath
from typing import Any

from proofcheck.errors import InputError, prefixed, suggestion
from proofcheck.files import read_toml
from proofcheck.tools.reading.latex.tokens import Token

from .parts import Block, Display, Document, Genre, Given, Step
from .stream import spelled

VERSION = 1
USAGE = r"this comment was not understood. Write: % proofcheck: given \eta > 0"

_START = re.compile(r"proofcheck ?: ?given\b", re.IGNORECASE)
_KEYS = ("given", "label", "file", "line")


class Scopes:
    """The steps of each part of a paper."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._steps: dict[Block | int, list[Step]] = defaultdict(list)
        for display in document.displays:
            self._steps[display.section] += display.steps
            block = display.block
            while block:
                for each in filter(None, (block, block.proves)):
                    self._steps[each] += display.steps
                block = block.within
        self._sets: dict[Block | Display | int, frozenset[Step]] = {}

    def of(self, part: Block | Display | int) -> frozenset[Step]:
        """A theorem's are also those of its proof. A number is a section's."""
        if part not in self._sets:
            steps = part.steps if isinstance(part, Display) else self._steps[part]
            self._sets[part] = frozenset(steps)
        return self._sets[part]

    def around(self, block: Block | None, section: int) -> frozenset[Step] | None:
        """Of a comment outside displays. One in a definition or an assumption is the section's."""
        if block and block.genre not in (Genre.DEFINITION, Genre.ASSUMPTION):
            return self.of(block.proves or block)
        return self.of(section) if section else None

    def labelled(self, label: str) -> frozenset[Step]:
        if label not in (labels := self._document.labels):
            raise InputError(
                f"no theorem or display has the label {label}.{suggestion(label, labels)}"
            )
        return self.of(labels[label])

    def at(self, file: str, line: int) -> frozenset[Step]:
        """The file may lack its ending, or have backslashes."""
        name = PureWindowsPath(file).as_posix()
        steps = [e for e in self._document.steps if e.token.file in (name, f"{name}.tex")]
        if not steps:
            files = {each.token.file for each in self._document.steps}
            faults = "".join(
                f" {words}" for _, words in self._document.warnings if PurePath(name).stem in words
            )
            raise InputError(f"no step was found in {file}.{faults or suggestion(name, files)}")
        if not (found := [each for each in steps if each.token.line == line]):
            nearest = min((each.token.line for each in steps), key=lambda at: abs(at - line))
            raise InputError(
                f"no step is at {file}:{line}. Give the line of its relation's symbol: "
                f"the nearest is {nearest}."
            )
        return frozenset(found)


def commented(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """What follows `proofcheck: given`, or nothing."""
    start = _START.match("".join(each.text[0] for each in tokens))
    return tuple(tokens[start.end() :]) if start and spelled(tokens[start.end() :]) else ()


def from_file(
    path: Path, main: str, scopes: Scopes, expand: Callable[[str, Token], tuple[Token, ...]]
) -> Iterator[Given]:
    data = read_toml(path)
    with prefixed(f"{path}: "):
        _require_keys(data, ("version", "context"))
        if type(data.get("version")) is not int or data["version"] != VERSION:
            raise InputError(f"it must start with version = {VERSION}, without quotes.")
        entries = data.get("context", [])
        if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
            raise InputError("start each entry with [[context]].")
    for number, entry in enumerate(entries, 1):
        with prefixed(f"{path}, entry {number}: "):
            steps, place = _steps(entry, main, scopes), Token("", path.name, number)
            yield from (Given(expand(each, place), place, steps) for each in _formulas(entry))


def _require_keys(table: dict[str, Any], known: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            hint = suggestion(key, known) or f" The keys are {', '.join(known)}."
            raise InputError(f"the key {key} is not known.{hint}")


def _formulas(entry: dict[str, Any]) -> list[str]:
    given = entry.get("given")
    found: list[Any] = given if isinstance(given, list) else [given]
    if not all(isinstance(each, str) and each.strip() for each in found):
        raise InputError(r"give LaTeX, or a list of it, as in given = '\eta > 0'.")
    if any(re.search(r"[\x08\x0c\r]|[\t\n][a-z]", each) for each in found):
        raise InputError(r"put LaTeX in single quotes: in double ones, \b, \f, \n and \t are lost.")
    return found


def _steps(entry: dict[str, Any], main: str, scopes: Scopes) -> frozenset[Step] | None:
    _require_keys(entry, _KEYS)
    label, file, line = entry.get("label"), entry.get("file", main), entry.get("line")
    if not entry.keys() - {"given"}:
        return None
    if isinstance(label, str) and label and not entry.keys() & {"file", "line"}:
        return scopes.labelled(label)
    if label is None and isinstance(file, str) and type(line) is int:
        return scopes.at(file, line)
    if isinstance(line, str):
        raise InputError(f'line is "{line}": give a number, without quotes.')
    raise InputError('name one place, as in label = "lem:main", or line = 51 with any file.')
