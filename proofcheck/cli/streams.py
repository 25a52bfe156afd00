"""Standard output and error that may be full, closed, or unable to show mathematics.

A failed write is noted and not raised: typer and rich would each turn it into exit status 1, which
means that a claim is false.
"""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata
from typing import Any, Literal

_SPELLED = {
    **{"≤": "<=", "≥": ">=", "≠": "!=", "⇒": "=>", "⇔": "<=>", "↦": "->", "→": "->", "∈": "in"},
    **{"∀": "for all ", "∃": "exists ", "Σ": "Sum", "√": "sqrt", "⌊": "floor(", "⌋": ")"},
    **{"‖": "||", "·": "*", "×": "x", "∞": "inf", "⟨": "<", "⟩": ">", "−": "-", "…": "..."},
    **{"∩": "and", "∪": "or", "∖": "minus", "⊆": "subset of", "ε": "eps", "λ": "lambda"},
    **{"ℓ": "ell", "Π": "Product", "∏": "Product", "∫": "Integral", "≈": "~", "±": "+-"},
}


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


def _spell(found: re.Match[str]) -> str:
    if found["power"]:
        return "^" + unicodedata.normalize("NFKC", found["power"])
    character = found[0]
    name = unicodedata.name(character, "")
    if character not in _SPELLED and name.startswith("GREEK"):
        letter = name.split()[-1]
        return letter.title() if character.isupper() else letter.lower()
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _SPELLED.get(character, unaccented or ascii(character)[1:-1])


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    characters = error.object[error.start : error.end]
    return re.sub("(?P<power>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|.", _spell, characters), error.end


def spell_out_what_cannot_be_encoded() -> None:
    """`≤` becomes `<=`, and `δ` becomes `delta`."""
    codecs.register_error("spell_out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell_out")
