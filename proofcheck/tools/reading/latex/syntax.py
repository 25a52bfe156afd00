"""A formula as it is written, before any name has a type."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from .names import Name
from .spellings import NAME, WORD, Sign, signs
from .tokens import Token, Unread, Why

MAX_NESTING = 30  # brackets, scripts and operators inside one another
NOBODY = Name("")

_UNSUPPORTED = {
    (r"\mathbb E", r"\E", "`E"): "an expectation",
    (r"\mathbb P", r"\Pr", r"\P", "`Pr"): "a probability",
    ("`Var", "`Cov", r"\Var", r"\sim"): "a random variable",
    (r"\int",): "an integral",
    (r"\lim", r"\limsup", r"\liminf", r"\to", r"\infty"): "a limit, or infinity",
    (r"\partial",): "a partial derivative",
    (r"\lesssim", r"\gtrsim", r"\approx", r"\asymp", r"\propto", r"\ll", r"\gg"): (
        "a relation that holds only roughly"
    ),
    (r"\exists", '"some'): "a claim that something exists",
    (r"\begin{cases}",): "a definition by cases",
    (r"\binom", "!"): "a factorial, or a binomial coefficient",
    (r"\det", "`rank", r"\argmin", r"\arg", "`argmax"): "this operator",
    (r"\dots",): r"an ellipsis here; write \sum or \prod. It",
    (r"\subset", r"\subseteq", r"\cup", r"\cap", r"\notin", r"\setminus"): "a general set",
}


@dataclass(frozen=True)
class Syntax:
    """The parser's modules list the kinds."""

    kind: str
    token: Token = field(compare=False)
    text: str = ""
    parts: tuple[Syntax, ...] = ()
    name: Name = NOBODY

    def walk(self) -> Iterator[Syntax]:
        stack = [self]
        while stack:
            yield (each := stack.pop())
            stack += reversed(each.parts)

    def names(self) -> list[Name]:
        return list(dict.fromkeys(each.name for each in self.walk() if each.kind == "name"))

    def with_parts(self, *parts: Syntax) -> Syntax:
        return Syntax(self.kind, self.token, self.text, parts, self.name)  # `replace` is slow

    def refusal(self, why: Why, cause: str) -> Unread:
        return Unread(why, self.token, cause)

    def question(self, cause: str) -> Unread:
        return Unread(Why.AMBIGUOUS, self.token, cause)


def unsupported(text: str) -> str:
    what = next((what for texts, what in _UNSUPPORTED.items() if text in texts), "")
    return what and f"{what} is not supported."


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.signs, self.at, self._depth = signs(tokens), 0, 0

    @property
    def sign(self) -> Sign:
        return self.signs[self.at]

    def peek(self, ahead: int = 0) -> str:
        return self.signs[min(self.at + ahead, len(self.signs) - 1)].text

    def take(self) -> Sign:
        if not self.peek():
            raise self.unexpected()
        self.at += 1
        return self.signs[self.at - 1]

    def accept(self, *texts: str) -> bool:
        """These signs in a row, or nothing."""
        if found := all(self.peek(ahead) == text for ahead, text in enumerate(texts)):
            self.at += len(texts)
        return found

    def expect(self, *choices: str) -> Sign:
        if self.peek() not in choices:
            raise self.unexpected(" or ".join(choices))
        return self.take()

    def unexpected(self, wanted: str = "") -> Unread:
        text, token = self.peek(), self.sign.token
        if cause := unsupported(text):
            return Unread(Why.UNSUPPORTED, token, cause)
        hint = f": {wanted} is needed." if wanted else "."
        if not text:
            return Unread(Why.MALFORMED, token, f"the formula ends too soon{hint}")
        shown = text.lstrip(WORD + NAME) if text[0] in WORD + NAME else token.text
        if text[0] == "\\" and text[1:2].isalpha() and not wanted:
            cause = f"{shown} is not known here. Write a macro of your own out."
            return Unread(Why.UNSUPPORTED, token, cause)
        return Unread(Why.MALFORMED, token, f"'{shown or text}' is out of place{hint}")

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= MAX_NESTING:
            cause = f"the formula is nested more than {MAX_NESTING} deep, which is the limit."
            raise Unread(Why.LIMIT, self.sign.token, cause)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
