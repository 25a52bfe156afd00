"""Pieces from JSON. A large file is measured before it is parsed."""

import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from proofcheck.errors import InputError

from .arrays import chosen_keys, from_keys, from_rows, rivals
from .pieces import MOST_NUMBERS, MOST_PIECES, Pieces, past_limit

JSON_START = re.compile(r'\s*(\{|\[\s*(?:(?:#|//).*\s+)*[-\[\]{"0-9])')
SMALL = 2_000_000  # characters, which are parsed at once
DEEPEST = 1_000
TOO_DEEP = "its brackets are nested too deeply for arrays a and b."
_COMMENT = re.compile(r"(?m)^[ \t]*(#|//|```).*")
_TOKEN = re.compile(r'\[|\]|\{|\}|"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|#.*|//.*')


def from_json(text: str, start: int, offset: str | None) -> Pieces:
    """Only comments stand before `start`."""
    if len(text) > SMALL:
        _require_within_limits(text, start, offset)
    found = _parsed(text, start)
    if isinstance(found, dict):
        size = _length(found.get("b", found.get("B")))
        doubtful = [key for key in rivals(found) if size and _length(found[key]) == size]
        keys = chosen_keys(found, "it", offset, doubtful)
        return from_keys({key: found[key] for key in keys}, found)
    if not (found and all(isinstance(each, dict) for each in found)):
        return from_rows(found, offset)
    if len(found) > MOST_PIECES:
        raise past_limit(len(found), MOST_PIECES, "pieces")
    chosen = [chosen_keys(x, f"piece {i}", offset, rivals(x)) for i, x in enumerate(found)]
    if len(set(map(len, chosen))) > 1:
        raise InputError("only some pieces have a key 'b'. Give every piece the same keys.")
    rows = [[each[key] for key in keys] for each, keys in zip(found, chosen, strict=True)]
    used = {key for keys in chosen for key in keys}
    unused = dict.fromkeys(key for each in found for key in each if key not in used)
    return from_keys(dict(zip(chosen[0], zip(*rows, strict=True), strict=True)), unused)


def _length(value: object) -> int:
    return len(value) if isinstance(value, list) else 0


def _parsed(text: str, start: int) -> Any:
    bare = text[start:]
    if any(mark in bare for mark in "#/`"):
        bare = _COMMENT.sub("", bare)
    try:  # Numbers stay text, to be read exactly.
        return json.loads(
            bare, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        line = error.lineno + text.count("\n", 0, start)
        place = f"line {line}, column {error.colno}"
        raise InputError(f"{place}: this is not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise InputError(TOO_DEEP) from None


def _object(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {key!r} is given twice. Keep one.")
        found[key] = value
    return found


def _require_within_limits(text: str, start: int, offset: str | None) -> None:
    """Counts the commas of the arrays that will be used, and stops at the first limit."""
    wanted = {f'"{key}"' for key in ("a", "A", "b", "B", offset or "b")}
    opened: list[str] = []
    is_used, pieces, numbers, position = True, 1, 1, start
    end = re.compile("").finditer(text, len(text))  # a file that is cut off is counted too
    for token in chain(_TOKEN.finditer(text, start), end):
        if is_used and opened[-1:] == ["["]:
            commas = text.count(",", position, token.start())
            numbers += commas
            pieces += commas if opened in (["["], ["{", "["]) else 0
        elif opened == ["["]:
            pieces += text.count(",", position, token.start())
        if pieces > MOST_PIECES:
            raise past_limit(pieces, MOST_PIECES, "pieces", so_far=True)
        if numbers > MOST_NUMBERS:
            raise past_limit(numbers, MOST_NUMBERS, "numbers", so_far=True)
        position, mark = token.end(), token[0]
        if mark in ("[", "{"):
            opened.append(mark)
            if len(opened) > DEEPEST:
                raise InputError(TOO_DEEP)
        elif mark in ("]", "}"):
            del opened[-1:]
            if not opened:
                return
        elif token.lastindex and opened in (["{"], ["[", "{"]):
            is_used = token[0].removesuffix(token[1]) in wanted
            pieces = 1 if opened == ["{"] else pieces
