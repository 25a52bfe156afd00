"""A parser that looks ahead over whole brackets, and can try a stretch of signs by itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from .atoms import CLOSING, is_letter
from .sentences import Sentences
from .spellings import NAME, WORD, Sign
from .syntax import Syntax
from .tokens import Token, Unread

OPENING, _CLOSING = {*CLOSING, "{", r"\langle"}, {*CLOSING.values(), "}", r"\rangle"}
_NEEDLESS = re.compile(r"(_|\^|\\math[a-z]+) \{ ([^ {}]+) \}")
_SPELLED = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
OPTIMA = {r"\argmin": r"\arg\min", r"\argmax": r"\arg\max", NAME + "argmax": r"\arg\max"}


class Spans(Sentences):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self._ends: dict[int, int] = {}  # of each bracket; those of an interval need not match
        opened = []
        for at, each in enumerate(self.signs):
            if each.text in OPENING:
                opened.append(at)
            elif each.text in _CLOSING and opened:
                self._ends[opened.pop()] = at + 1

    def _text(self, at: int) -> str:
        return self.signs[min(at, len(self.signs) - 1)].text

    def _past(self, at: int) -> int:
        """One sign, or a bracket with all that it holds."""
        return self._ends.get(at, at + 1)

    def _past_scripts(self, at: int) -> int:
        while self._text(at) in ("_", "^"):
            at = self._past(at + 1 + self._text(at + 1).startswith((r"\mathbf", r"\mathcal")))
        return min(at, len(self.signs) - 1)

    def _level(self, start: int, end: int | None = None) -> Iterator[int]:
        """The places outside brackets, up to the end of the one around them."""
        while self._text(start) not in ("", *_CLOSING) and (end is None or start < end):
            yield start
            start = self._past(start)

    def _tried(self, read: Callable[[], Syntax], end: int | None = None) -> Syntax | None:
        """What stands from here to there, if it parses."""
        start = self.at
        with suppress(Unread):
            if (found := read()) and end in (None, self.at):
                return found
        self.at = start
        return None

    def _before(self, end: int, read: Callable[[], Syntax]) -> Syntax | None:
        """What stands up to there, which would otherwise take in what follows."""
        sign, self.signs[end] = self.signs[end], Sign("", self.signs[end].token)
        try:
            return self._tried(lambda: self.inside(read), end)
        finally:
            self.signs[end] = sign

    def _mentioned(self, start: int, end: int) -> Iterator[Syntax]:
        """The names there, with their scripts, so that it is known what a fact is about."""
        self.at = start
        while self.at < end:
            first, is_name = self.at, self.starts_atom() and self.peek() not in OPENING
            found = self._tried(self.scripted) if is_name else None
            if found and self.at <= end:
                yield found
            else:
                self.at = first
                yield from [self.atom()] if is_letter(self.peek()) else ()
                self.at = first + 1

    def _latex(self, start: int, end: int) -> str:
        """With no needless braces, so that two spellings of one operator agree."""
        latex = " ".join(map(_spelled, self.signs[start:end]))
        return _NEEDLESS.sub(r"\1 \2", latex).replace("^ '", "'")


def _spelled(sign: Sign) -> str:
    if sign.text in OPTIMA:
        return OPTIMA[sign.text]
    if sign.text[:1] in (WORD, NAME):
        return rf"\mathrm{{{sign.text[1:]}}}"
    if sign.token.text in (r"\sup", r"\inf"):
        return sign.token.text
    if sign.text.startswith(r"\mathbb "):
        return rf"\mathbb{{{sign.text.split()[-1]}}}"
    return _SPELLED.get(sign.text, sign.text)
