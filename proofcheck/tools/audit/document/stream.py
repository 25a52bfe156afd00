"""Tokens that are read from the front, as TeX reads the arguments of a command."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from proofcheck.tools.reading.latex.tokens import Token, Unread, Why

from .sources import END_OF_FILE

FAULT = "<fault>"  # it starts the text of a token that stands for what could not be read


def fault(place: Token, cause: str) -> Token:
    return replace(place, text=FAULT + cause)


def spelled(tokens: Iterable[Token] | None) -> str:
    return "".join(each.text for each in tokens or ()).strip()


def environment(token: Token, end: str = "begin") -> str:
    """The name in the one token that `\\begin{name}` has become, without a star."""
    start = f"\\{end}{{"
    return token.text[len(start) : -1].rstrip("*") if token.text.startswith(start) else ""


class Stream:
    """No argument reaches past the end of its file."""

    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self._left = list(reversed(tokens))
        self.work = 0  # tokens put back

    def __bool__(self) -> bool:
        return bool(self._left)

    @property
    def first(self) -> Token:
        return self._left[-1]

    def pop(self) -> Token:
        return self._left.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self.work += len(tokens)
        self._left += reversed(tokens)

    def copy(self) -> "Stream":
        return Stream(self._left[::-1])

    def catch_up(self, copy: "Stream") -> None:
        """With a copy that has read further."""
        del self._left[len(copy._left) :]

    def peek(self, ahead: int = 0) -> str:
        return self._left[-1 - ahead].text if ahead < len(self._left) else END_OF_FILE

    def next_visible(self) -> str:
        ahead = 0
        while self.peek(ahead) == " ":
            ahead += 1
        return self.peek(ahead)

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self.pop()

    def accept(self, text: str) -> bool:
        if found := self.next_visible() == text:
            self.skip_spaces()
            self.pop()
        return found

    def one(self, command: Token) -> Token:
        self.skip_spaces()
        if self.peek() == END_OF_FILE:
            raise _lacking(command)
        return self.pop()

    def argument(self, command: Token) -> list[Token]:
        if self.next_visible() == "}":
            raise _lacking(command)
        return self.until(["}"], command) if self.accept("{") else [self.one(command)]

    def braced(self, command: Token) -> list[Token]:
        return [replace(command, text="{"), *self.argument(command), replace(command, text="}")]

    def optional(self, command: Token, brackets: str = "[]") -> list[Token] | None:
        return self.until([brackets[1]], command) if self.accept(brackets[0]) else None

    def until(self, ending: Sequence[str], command: Token) -> list[Token]:
        """The tokens before this ending, which is outside braces and is dropped."""
        found: list[Token] = []
        depth = 0
        while depth >= 0 and (text := self.peek()) != END_OF_FILE:
            is_near = depth == 0 and text == ending[0]
            if is_near and all(self.peek(n) == each for n, each in enumerate(ending)):
                del self._left[-len(ending) :]
                return found
            depth += (text == "{") - (text == "}")
            found.append(self.pop())
        self.push(found)
        raise _lacking(command)

    def before(self, endings: Container[str]) -> list[Token]:
        """The tokens before the first of these, which stays."""
        found = []
        while self.peek() != END_OF_FILE and self.peek() not in endings:
            found.append(self.pop())
        return found


def _lacking(command: Token) -> Unread:
    lack = "is not closed" if command.text == "{" else "lacks an argument, or its end"
    return Unread(Why.MALFORMED, command, f"{command.text} {lack}.")
