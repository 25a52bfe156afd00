"""The file that marks a folder of lemmas. Another project's file may have the same name."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofcheck.errors import InputError, suggestion

MARKER = "lemmas.toml"
VERSION = 1  # of its format
_KEYS = ("version", "title")


@dataclass(frozen=True)
class Marker:
    data: dict[str, Any]
    fault: str = ""

    def title(self) -> str:
        if self.fault:
            raise InputError(self.fault)
        return str(self.data.get("title", ""))

    def is_explicit(self) -> bool:
        """Whether it is as `init` writes it. An empty one, or a bare title, could be anyone's."""
        return not self.fault and "version" in self.data


def read_marker(folder: Path) -> Marker | None:
    """None also for a file that is plainly something else; a marker with a slip has its fault."""
    if not os.path.isfile(file := folder / MARKER):
        return None
    from proofcheck.files import read_toml

    try:
        data = read_toml(file)
    except InputError as error:
        return Marker({}, str(error))
    unknown = sorted(data.keys() - _KEYS)
    is_foreign = any(not suggestion(key.lower(), _KEYS) for key in unknown)
    if is_foreign and data.get("version") != VERSION:
        return None
    if unknown:
        return Marker(data, f"{file}: unknown key {unknown[0]!r}; the keys are version and title")
    if data.get("version", VERSION) != VERSION:
        return Marker(data, f"{file}: this release reads only version = {VERSION}")
    if not isinstance(data.get("title", ""), str):
        return Marker(data, f"{file}: title must be text in quotes")
    return Marker(data)
