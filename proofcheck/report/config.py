"""An author's choices for the appendix, read from TOML."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from proofcheck.errors import InputError, prefixed, suggestion
from proofcheck.files import read_toml
from proofcheck.language.claims import Point
from proofcheck.language.expressions import Datum
from proofcheck.language.printing.spelling import GREEK, spelled
from proofcheck.numbers import exact_number

PARTS = (
    *("summary", "figure", "notation", "definitions", "statements", "steps", "tables", "matrices"),
    *("convergence", "cited", "not_checked"),
)
PRESETS = {"full": PARTS, "short": PARTS, "tables": ("tables",)}
SYMBOL, LABELLED = "symbol", "id or table in labels"  # kinds of names
MOST_DIGITS = 25
MOST_ROWS = 200

_LETTER = rf"(?:[A-Za-z]|\\(?:{'|'.join(sorted(GREEK.keys() - {'eps'}))}|var(?:epsilon|phi|theta)))"
_FONT = r"\\(?:mathrm|mathbf|mathsf|mathit|mathcal|mathbb|boldsymbol|hat|bar|tilde)"
_ATOM = rf"(?:{_LETTER}|{_FONT}\{{(?:{_LETTER}|[A-Za-z]{{2,12}})\}})"
_OWN_LATEX = re.compile(rf"{_ATOM}(?:_(?:[0-9]|{_LETTER}|\{{(?:{_ATOM}|[A-Za-z0-9]{{1,12}})\}}))?")


@dataclass(frozen=True)
class TableConfig:
    caption: str | None = None
    digits: int | None = None
    fixed: Point = field(default_factory=dict)
    rows: tuple[Point, ...] | None = None
    headings: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Config:
    """`origin` names the file in messages. `symbols` holds LaTeX that is known to be harmless."""

    origin: str = "the configuration"
    title: str = ""
    sections: tuple[str, ...] | None = None
    parts: tuple[str, ...] = PARTS
    first_index: int = 0
    digits: int = 4
    symbols: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    tables: Mapping[str, TableConfig] = field(default_factory=dict)
    provenance: str | None = None
    floats: bool = False
    only_tables: tuple[str, ...] | None = None
    is_short: bool = False  # the main part alone
    prefix: str = "pfc"  # of the labels

    def require_known(self, kind: str, names: Collection[str], known: Collection[str]) -> None:
        with prefixed(f"{self.origin}: "):
            _require_known(kind, names, known)

    def words_of(self, table: str, caption: str, headings: Sequence[str]) -> tuple[str, list[str]]:
        """The caption and the headings of a table in which nothing else can be chosen."""
        own, place = self.tables.get(table, TableConfig()), f"{self.origin}: tables.{table}"
        if own.digits or own.fixed or own.rows:
            raise InputError(f"{place} takes only caption and headings")
        if own.headings and len(own.headings) != len(headings):
            raise InputError(
                f"{place}.headings lists {len(own.headings)}; give {len(headings)}, "
                f"in place of {', '.join(headings)}"
            )
        return caption if own.caption is None else own.caption, list(own.headings or headings)


KEYS = sorted({"preset", *vars(Config())} - {"origin", "is_short", "prefix"})


def load_config(path: Path | None, keys: Sequence[str] = KEYS) -> Config:
    """`keys` are those that mean something for this report."""
    if path is None:
        return Config()
    data = read_toml(path)
    with prefixed(f"{path}: "):
        if idle := [key for key in data if key in KEYS and key not in keys]:
            raise InputError(f"{idle[0]} does not apply here; this report takes {', '.join(keys)}")
        _require_known("key", data, keys)
        return _config(str(path), data)


def _config(origin: str, data: dict[str, Any]) -> Config:
    if {"preset", "parts"} <= data.keys():
        raise InputError("give either preset or parts, not both")
    preset = _text("preset", data.get("preset", "full"))
    _require_known("preset", [preset], PRESETS)
    parts = _names("parts", data["parts"]) if "parts" in data else PRESETS[preset]
    _require_known("part", parts, PARTS)
    symbols, labels, tables = (_keyed(k, data.get(k, {})) for k in ("symbols", "labels", "tables"))
    if not isinstance(floats := data.get("floats", False), bool):
        raise InputError("floats must be true or false, without quotes")
    only = _names("only_tables", data["only_tables"]) if "only_tables" in data else None
    if only and (twice := [name for name in only if only.count(name) > 1]):
        raise InputError(f"only_tables names {twice[0]} twice")
    return Config(
        origin,
        _text("title", data.get("title", Config.title)),
        _names("sections", data["sections"]) if "sections" in data else None,
        parts,
        _whole("first_index", data.get("first_index", 0), 0, 1),
        _whole("digits", data.get("digits", Config.digits), 1, MOST_DIGITS),
        {name: _symbol(name, value) for name, value in symbols.items()},
        {name: _label(name, value) for name, value in _dotted(labels).items()},
        {name: _table(f"tables.{name}", value) for name, value in tables.items()},
        _text("provenance", data["provenance"]).strip() if "provenance" in data else None,
        floats,
        only,
        preset == "short",
    )


def _table(place: str, value: object) -> TableConfig:
    data, rows = _keyed(place, value), None
    _require_known(f"key of {place}", data, vars(TableConfig()))
    if "rows" in data:
        if not isinstance(data["rows"], list) or not 1 <= len(data["rows"]) <= MOST_ROWS:
            raise InputError(f"{place}.rows must list 1 to {MOST_ROWS} rows, such as {{ R = 2 }}")
        rows = tuple(_point(f"{place}.rows", row) for row in data["rows"])
    return TableConfig(
        _text(f"{place}.caption", data["caption"]) if "caption" in data else None,
        _whole(f"{place}.digits", data["digits"], 1, MOST_DIGITS) if "digits" in data else None,
        _point(f"{place}.fixed", data.get("fixed", {})),
        rows,
        _names(f"{place}.headings", data["headings"]) if "headings" in data else None,
    )


def _point(place: str, value: object) -> Point:
    return {name: _datum(f"{place}.{name}", each) for name, each in _keyed(place, value).items()}


def _datum(place: str, value: object) -> Datum:
    if isinstance(value, list):
        return [_datum(place, each) for each in value]
    exact = exact_number(value, place)
    return exact.numerator if exact.denominator == 1 else exact


def _symbol(name: str, value: object) -> str:
    own = _text(f"symbols.{name}", value).strip().strip("$")
    own = {letter: name for name, letter in GREEK.items()}.get(own, own)
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9]{0,11}(_[A-Za-z0-9]{1,12})?", own):
        return spelled(own)
    if not _OWN_LATEX.fullmatch(own):
        raise InputError(
            f"symbols.{name} must be a name such as lambda or W_key, or one LaTeX letter such as "
            rf"'\mathcal{{X}}' or '\hat{{f}}_0' in single quotes, not {ascii(own)[1:-1]}"
        )
    return re.sub(r"_([^{].*)", r"_{\1}", own)


def _label(name: str, value: object) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.:-]+", label := _text(f"labels.{name}", value)):
        raise InputError(f"labels.{name} may hold only letters, digits and the marks _ . : -")
    return label


def _dotted(data: dict[str, Any]) -> dict[str, Any]:
    """TOML reads an id without quotes as tables within tables."""
    flat: dict[str, Any] = {}
    for name, value in data.items():
        inner = _dotted(value) if isinstance(value, dict) else {"": value}
        flat |= {f"{name}.{rest}" if rest else name: each for rest, each in inner.items()}
    return flat


def _keyed(place: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{place} must hold keys with values, such as {{ name = value }}")
    return value


def _text(place: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{place} must be text in quotes")
    return value


def _names(place: str, value: object) -> tuple[str, ...]:
    names: Sequence[object] = value if isinstance(value, list) else [value]
    if not names:
        raise InputError(f"{place} is empty: name at least one, or leave the key out")
    return tuple(_text(f"each of {place}", name) for name in names)


def _whole(place: str, value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise InputError(f"{place} must be a whole number from {least} to {most}, without quotes")
    return value


def _require_known(kind: str, names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            choices = f"The choices are {', '.join(sorted(known))}." if known else "There is none."
            hint = suggestion(name, sorted(known)) or f" {choices}"
            raise InputError(f"unknown {kind} {name!r}.{hint}")
