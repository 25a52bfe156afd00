"""Standard output and error that may be full, closed, or a pipe whose reader has left.

A failed write is noted and not raised: typer and rich would each turn it into exit status 1, which
means that a claim is false.
"""

import errno
import io
import os
import sys
from typing import Any, Literal


class _Watched(io.FileIO):
    def __init__(self, descriptor: int, failures: list[OSError]) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._failures = failures

    def write(self, data: Any, /) -> int:
        if not self._failures:
            try:
                written: int | None = super().write(data)
                if written is not None:
                    return written
                raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            except OSError as error:
                self._failures.append(error)
        return len(data)


def watch(name: Literal["stdout", "stderr"]) -> list[OSError]:
    """Put a watched stream in the place of this one. The list gets its first failure."""
    failures: list[OSError] = []
    stream, descriptor = getattr(sys, name), 1 if name == "stdout" else 2
    if stream is None:  # it is closed, and the next file to be opened would take its place
        os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
    elif stream is not getattr(sys, f"__{name}__") or stream.isatty():
        return failures
    watched = io.TextIOWrapper(
        io.BufferedWriter(_Watched(descriptor, failures)),
        encoding=stream.encoding if stream else "utf-8",
        line_buffering=name == "stderr" or bool(stream and stream.write_through),
    )
    setattr(sys, name, watched)
    return failures
