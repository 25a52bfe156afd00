"""Where the operand of a logarithm or a slash ends, if no bracket shows it."""

import re
from dataclasses import replace

from ...reading.latex.atoms import is_letter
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
_DIVISOR = re.compile(rf"\d+{_SYMBOL}(?P<more>(?:{_SYMBOL})*)")
_LONE = re.compile(r"\((?:\d ?/ ?)?(?:\\[a-z]+|[A-Za-z])\) ?(\^|\(|\\left\()")


def with_operands(tokens: Tokens) -> Tokens:
    return _divisors(_logarithms(tokens))


def has_guessed_operand(tokens: Tokens) -> bool:
    """It is not written where a logarithm or a divisor ends."""
    return spelled(with_operands(tokens)) != spelled(tokens)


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
    r"""In 1/2L and t^2/2\sigma^2, all that is closed up divides. But 1/2L\eta may be a half."""
    found, stream = list[Token](), Stream(tokens)
    while stream:
        found.append(token := stream.pop())
        if token.text == "/" and stream.peek().isdigit():
            inside = stream.before({*_AFTER_TERM, ","})
            divisor, is_half = _DIVISOR.fullmatch(spelled(inside)), spelled(found[-2:]) == "1/"
            is_closed_up = divisor and not (is_half and divisor["more"])
            opening, closing = (replace(token, text=each) for each in "()")
            stream.push([opening, *inside, closing] if is_closed_up else inside)
    return tuple(found)
