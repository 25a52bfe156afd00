"""Where an author wrote something."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path
from types import FrameType


@dataclass(frozen=True)
class Location:
    file: Path
    line: int

    @staticmethod
    def of_caller() -> Location:
        """The nearest line on the stack that is not part of the engine.

        As in pytest, a function that sets `__tracebackhide__` passes the place on to its caller.
        """
        frame = sys._getframe()
        while frame.f_back and _is_hidden(frame):
            frame = frame.f_back
        return Location(Path(frame.f_code.co_filename), frame.f_lineno)


_ENGINE = ("proofcheck.language", "proofcheck.tactics")


def _is_hidden(frame: FrameType) -> bool:
    name: str = frame.f_globals["__name__"]
    return name.startswith(_ENGINE) or "__tracebackhide__" in frame.f_code.co_varnames
