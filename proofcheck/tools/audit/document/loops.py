"""The loops with which a preamble defines a macro for each letter, written out."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from proofcheck.tools.reading.latex.tokens import Token, Unread, Why

from .macros import MAX_MADE
from .stream import Stream, spelled

Loop = tuple[str, list[list[Token]], list[Token]]  # its variable, the values and the body

_ITEM = r"\item"  # the variable of a loop that names none


def written_out(stream: Stream, command: Token) -> list[Token]:
    variable, values, body = LOOPS[command.text](stream, command)
    found = list[Token]()
    for value in values:
        for token in body:
            found += value if token.text == variable else [token]
            if len(found) > MAX_MADE:
                cause = f"{command.text} is past the limit of {MAX_MADE:,} tokens."
                raise Unread(Why.LIMIT, command, cause)
    return found


def _items(tokens: Sequence[Token], command: Token) -> Iterator[list[Token]]:
    """Those of `a, b, c`, or of `A, ..., Z`."""
    if span := re.fullmatch(r"([A-Za-z]),\.\.\.,([A-Za-z])", spelled(tokens).replace(" ", "")):
        codes = range(ord(span[1]), ord(span[2]) + 1)
        yield from ([replace(command, text=chr(each))] for each in codes)
        return
    stream = Stream([*[each for each in tokens if each.text != " "], replace(command, text=",")])
    while stream:
        yield stream.until([","], command)


def _foreach(stream: Stream, command: Token) -> Loop:
    variable = stream.one(command).text
    if not (stream.accept("i") and stream.accept("n")):
        raise Unread(Why.UNSUPPORTED, command, rf"this form of {command.text} is not supported.")
    return variable, list(_items(stream.argument(command), command)), stream.argument(command)


def _for(stream: Stream, command: Token) -> Loop:
    r"""`\@for` takes a list with commas, and `\@tfor` single tokens."""
    variable = stream.one(command).text
    listed = [each for each in stream.until([r"\do"], command) if each.text not in " :="]
    values = _items(listed, command) if command.text == r"\@for" else ([each] for each in listed)
    return variable, list(values), stream.argument(command)


def _each_in_list(stream: Stream, command: Token) -> Loop:
    argument = [replace(command, text=each) for each in ("{", _ITEM, "}")]
    body = [*stream.argument(command), *argument]
    return _ITEM, list(_items(stream.argument(command), command)), body


LOOPS: dict[str, Callable[[Stream, Token], Loop]] = {
    r"\foreach": _foreach,
    r"\@for": _for,
    r"\@tfor": _for,
    r"\forcsvlist": _each_in_list,
}
