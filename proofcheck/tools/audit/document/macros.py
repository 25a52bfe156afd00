"""A macro, and the commands that define one."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from proofcheck.tools.reading.latex.tokens import Token, Unread, Why, tokenize

from .stream import Stream, spelled

MAX_MADE = 20_000  # tokens that one call in the source may make, with the calls within it
MAX_PATTERN = 50  # tokens between the name of a \def and its body
_DIGITS = tuple("123456789")

TRUE, FALSE, NO_VALUE = r"\BooleanTrue", r"\BooleanFalse", r"\NoValue"

Parameter = Callable[[Stream, Token], Sequence[Token]]  # it reads one argument of a call


@dataclass(frozen=True)
class Made(Token):
    """A token from a macro's body. It has the place of the call."""

    depth: int = 1  # of calls within calls


def depth_of(token: Token) -> int:
    return token.depth if isinstance(token, Made) else 0


@dataclass(frozen=True)
class Macro:
    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()

    def called(self, stream: Stream, call: Token) -> list[Token]:
        arguments = [read(stream, call) for read in self.parameters]
        found: list[Token] = []
        depth, used = depth_of(call) + 1, set()
        body = iter(self.body)
        for token in body:
            text = next(body, token).text if token.text == "#" else token.text
            if token.text != "#" or text not in _DIGITS[: len(arguments)]:
                found.append(Made(text, call.file, call.line, call.column, depth))
                continue
            given = arguments[int(text) - 1]
            if text in used:  # a copy is made, and so counts toward the limits
                given = [Made(e.text, e.file, e.line, e.column, depth) for e in given]
            used.add(text)
            found += given
            if len(found) > MAX_MADE + sum(map(len, arguments)):
                break
        return found


Definitions = Iterator[tuple[str, Macro]]


def _fixed(texts: Sequence[Token] | str, call: Token) -> list[Token]:
    return Macro(tokenize(texts) if isinstance(texts, str) else texts).called(Stream(), call)


def _flag(text: str, stream: Stream, call: Token) -> Sequence[Token]:
    return _fixed(TRUE if stream.accept(text) else FALSE, call)


def _optional(
    brackets: str, default: Sequence[Token] | str, stream: Stream, call: Token
) -> Sequence[Token]:
    found = stream.optional(call, brackets)
    return _fixed(default, call) if found is None else found


def _delimited(ending: list[str], stream: Stream, call: Token) -> Sequence[Token]:
    return stream.until(ending, call) if ending else stream.argument(call)


def _opened(opening: list[str], read: Parameter, stream: Stream, call: Token) -> Sequence[Token]:
    if not all(map(stream.accept, opening)):
        raise Unread(Why.MALFORMED, call, f"{call.text} is not used as it was defined.")
    return read(stream, call)


def _name(stream: Stream, command: Token) -> str:
    return spelled(stream.argument(command))


def _mandatory(stream: Stream, command: Token) -> list[Parameter]:
    count = spelled(stream.optional(command))
    return [Stream.argument] * (int(count) if count in _DIGITS else 0)


def _counted(stream: Stream, command: Token) -> list[Parameter]:
    """As in `[2][default]`."""
    found = _mandatory(stream, command)
    if (default := stream.optional(command)) is not None:
        found[:1] = [partial(_optional, "[]", default)]
    return found


def _command(stream: Stream, command: Token) -> Definitions:
    stream.accept("*")
    name, parameters = _name(stream, command), _counted(stream, command)
    yield name, Macro(stream.argument(command), parameters)


def _keyed_command(stream: Stream, command: Token) -> Definitions:
    """As in `[2][1=default]`, where any argument may be optional."""
    stream.accept("*")
    name, parameters = _name(stream, command), _mandatory(stream, command)
    keys = Stream([*(stream.optional(command) or ()), Token(",")])
    while keys:
        entry = Stream(keys.until([","], command))
        key = spelled(entry.before(["="]))
        entry.accept("=")
        if key in _DIGITS[: len(parameters)]:
            parameters[int(key) - 1] = partial(_optional, "[]", entry.before(()))
    yield name, Macro(stream.argument(command), parameters)


def _environment(stream: Stream, command: Token) -> Definitions:
    stream.accept("*")
    name = _name(stream, command)
    parameters = (_specified if "Document" in command.text else _counted)(stream, command)
    start, end = stream.argument(command), stream.argument(command)
    if _WRAPPING.search(spelled(start)):  # any other only sets the look
        yield rf"\begin{{{name}}}", Macro(start, parameters)
        yield rf"\end{{{name}}}", Macro(end)


_WRAPPING = re.compile(
    r"\\begin ?\{(?!(triv)?list|quot|center|itemize|enumerate|description|minipage)"
    r"|(?<!\\)\\\[|\$\$|\\(equation|align|proof)\b"
)


def _def(stream: Stream, command: Token) -> Definitions:
    name = stream.one(command).text
    stream.skip_spaces()
    endings: list[list[str]] = [[]]
    if len(pattern := stream.before(["{", "}"])) > MAX_PATTERN:
        raise Unread(Why.LIMIT, command, f"{name} has over {MAX_PATTERN} tokens before its body.")
    for token in pattern:
        if token.text == "#":
            endings.append([])
        else:
            endings[-1].append(token.text)
    parameters: list[Parameter] = [partial(_delimited, each[1:]) for each in endings[1:]]
    if endings[0]:
        first = parameters[0] if parameters else lambda *_: ()
        parameters[:1] = [partial(_opened, endings[0], first)]
    yield name, Macro(stream.argument(command), parameters)


def _operator(stream: Stream, command: Token) -> Definitions:
    stream.accept("*")
    name = _name(stream, command)
    yield name, Macro([*tokenize(r"\operatorname{"), *stream.argument(command), Token("}")])


def _paired(stream: Stream, command: Token) -> Definitions:
    name, has_ends = _name(stream, command), command.text.endswith("PP")
    has_body = has_ends or command.text.endswith("X")
    parameters = _counted(stream, command) if has_body else [Stream.argument]
    before = stream.argument(command) if has_ends else []
    left, right = (stream.argument(command) or [Token(".")] for _ in range(2))
    after = stream.argument(command) if has_ends else []
    inside = stream.argument(command) if has_body else tokenize("#1")
    body = [*before, Token(r"\left"), *left, *inside, Token(r"\right"), *right, *after]
    yield name, Macro(body, [partial(_sized, each) for each in parameters[:1]] + parameters[1:])


def _sized(read: Parameter, stream: Stream, call: Token) -> Sequence[Token]:
    stream.accept("*")
    stream.optional(call)
    return read(stream, call)


def _document_command(stream: Stream, command: Token) -> Definitions:
    name, parameters = _name(stream, command), _specified(stream, command)
    yield name, Macro(stream.argument(command), parameters)


def _specified(stream: Stream, command: Token) -> list[Parameter]:
    """As in `{s O{2} m}`."""
    letters = Stream([each for each in stream.argument(command) if each.text not in " +!"])
    found: list[Parameter] = []
    while letters:
        letter = letters.pop().text
        if letter == "m":
            found.append(Stream.argument)
        elif letter in ("s", "t"):
            found.append(partial(_flag, "*" if letter == "s" else letters.one(command).text))
        elif letter.lower() in ("o", "g", "d", "r"):
            brackets = dict(o="[]", g="{}").get(letter.lower())
            brackets = brackets or letters.one(command).text + letters.one(command).text
            default = letters.argument(command) if letter.isupper() else NO_VALUE
            found.append(partial(_optional, brackets, default))
        else:
            return [partial(_unsupported, letter)]
    return found


def _unsupported(letter: str, stream: Stream, call: Token) -> Sequence[Token]:
    cause = f"{call.text} takes an argument of type {letter}, which is not supported."
    raise Unread(Why.UNSUPPORTED, call, cause)


DEFINERS: dict[str, Callable[[Stream, Token], Definitions]] = {
    f"\\{name}": definer
    for definer, names in {
        _command: "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd",
        _keyed_command: "newcommandx renewcommandx providecommandx",
        _environment: "newenvironment renewenvironment NewDocumentEnvironment",
        _def: "def gdef edef xdef",
        _operator: "DeclareMathOperator",
        _paired: "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP",
        _document_command: "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand "
        "DeclareDocumentCommand NewExpandableDocumentCommand",
    }.items()
    for name in names.split()
}
