"""Where the operand of a logarithm, a cosine or a slash ends, if no bracket shows it."""

import re
from dataclasses import replace

from ...reading.latex.atoms import is_letter
from ...reading.latex.names import GREEK
from ...reading.latex.spellings import NAME
from ...reading.latex.tokens import Token
from ..document.parts import Tokens
from ..document.rows import RELATIONS
from ..document.stream import Stream, spelled

_AFTER_TERM = {*RELATIONS, *"})+-", r"\right", r"\rceil", r"\rfloor"}
_SHORT = re.compile(r"(\d|1 ?/ ?|\d ?/ ?(?=\\delta))(\\[a-z]+|[A-Za-z])(_\w)?")
_OUTSIDE = re.compile(
    r"([A-Za-z]) ?(/ ?(\1|[2-9nT](_\w)?$|\\(eta|Delta|lambda|sqrt))|\\sqrt\{\1$)"
)  # log n / n
_SYMBOL = r"(?:[A-Za-t]|\\(?:alpha|beta|gamma|delta|eta|kappa|lambda|mu|sigma))(?:[_^]\w)*"
_DIVISOR = re.compile(rf"\d+(?:{_SYMBOL})+")
_LONE = re.compile(r"\((?:\d ?/ ?)?(?:\\[a-z]+|[A-Za-z])\) ?(\^|\(|\\left\()")


def with_operands(tokens: Tokens) -> Tokens:
    return _angles(_divisors(_logarithms(tokens)))


def has_guessed_logarithm(tokens: Tokens) -> bool:
    """It is not written where a logarithm or a divisor ends."""
    return spelled(_divisors(_logarithms(tokens))) != spelled(tokens)


def _logarithms(tokens: Tokens) -> Tokens:
    r"""In \log{n} x the braces end the argument, and \log 1/x and \log 2n have all of it.

    The brackets of \log(n)^2 and \log(n)(a + b) group nothing, so they end it too.
    """
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text not in (r"\log", r"\ln"):
            continue
        stream.skip_spaces()
        opening, closing, times = (replace(token, text=each) for each in ("(", ")", r"\cdot"))
        if stream.peek() + stream.peek(2) == "{}" and is_letter(stream.peek(1)):
            inside = stream.argument(token)
            is_factor = is_letter(stream.next_visible())
            stream.push([*inside, *[times] * is_factor])
        elif stream.peek().isalnum():
            inside = stream.before(_AFTER_TERM)
            if _SHORT.fullmatch(spelled(inside)):
                inside = [opening, *inside, closing]
            elif _OUTSIDE.match(spelled(inside)):
                inside[:1] = [opening, inside[0], closing]
            stream.push(inside)
        elif lone := _LONE.match("".join(map(stream.peek, range(8)))):
            inside = [*stream.until([")"], token), closing]
            if lone[1] == "^":
                found[-1:] = [opening, token, *inside, closing]
            else:
                found += [*inside, times]
    return tuple(found)


def _divisors(tokens: Tokens) -> Tokens:
    r"""In 1/2L and t^2/2\sigma^2, all that is written closed up divides."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text == "/" and stream.peek().isdigit():
            inside = stream.before({*_AFTER_TERM, ","})
            is_closed_up = _DIVISOR.fullmatch(spelled(inside))
            opening, closing = (replace(token, text=each) for each in "()")
            stream.push([opening, *inside, closing] if is_closed_up else inside)
    return tuple(found)


def _angles(tokens: Tokens) -> Tokens:
    r"""Beside a norm, \cos^2 \theta_k is the square of a function of which nothing is known."""
    if {r"\|", r"\lVert", r"\Vert", r"\nabla"}.isdisjoint(each.text for each in tokens):
        return tokens
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text not in (r"\cos", r"\sin"):
            continue
        power = [stream.pop(), *stream.braced(token)] if stream.peek() == "^" else []
        if stream.next_visible()[1:] in GREEK:
            angle = [stream.one(token)]
            angle += [stream.pop(), *stream.braced(token)] if stream.peek() == "_" else []
            opening, closing, name = (
                replace(token, text=e) for e in (*"()", NAME + token.text[1:])
            )
            found[-1:] = [opening, name, opening, *angle, closing, closing]
        found += power
    return tuple(found)
