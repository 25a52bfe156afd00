"""Derivatives as papers write them: a gradient, its entry, or a name of which nothing is known."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ...reading.latex.atoms import is_letter
from ...reading.latex.names import ACCENTS, GREEK, Name
from ...reading.latex.spellings import FUNCTIONS, NAME
from ...reading.latex.syntax import MAX_NESTING, Syntax
from ...reading.latex.table import INDEX_LETTERS
from ...reading.latex.tokens import Token, Unread
from ..document.parts import Tokens
from ..document.stream import Stream, spelled
from ..document.vocabulary import commands
from .letters import SECOND

_DECORATION = re.compile(
    r"\\(math(bf|cal|it|scr)|boldsymbol|bm|pmb|(wide)?(hat|tilde)|bar|overline|vec)"
)
_INDEXED = "ₒ"  # in a name, after a letter whose index is written at the end
_FRACTIONS = (r"\frac", r"\dfrac", r"\tfrac")
_OPERATORS = {*FUNCTIONS, "ln", "sqrt", "sum", "prod", "mathbb"}
_OF_VECTORS = {r"\|", *commands("lVert Vert langle")}
_OF_SETS = {r"\{", *commands("in ni subset subseteq supset supseteq sup inf max min")}
_PRODUCTS = (r"\cdot", r"\times", "/")
_MARKS = re.compile(r"('|\^\{(\*|\\ast|\\star|\\prime|\(\\?\w+([+-]1)?\)|\\pi.*)\})*")  # no powers
_ROUND = re.compile(r"(\^\{\(?(\*|\\ast|\\star|[01]|[a-zT]([+-]1)?)\)?\})?")
_SIZING = re.compile(r"\\(left|right|[bB]igg?[lr]?)")


@dataclass(frozen=True)
class _Symbol:
    """A letter in its fonts and accents, with its scripts and the bracket that follows."""

    name: Tokens
    below: Tokens
    above: Tokens
    bracket: Tokens

    @property
    def letter(self) -> str:
        return next(each.text for each in self.name if is_letter(each.text))

    @property
    def glyph(self) -> str:
        return GREEK.get(self.letter[1:], self.letter)

    @property
    def in_font(self) -> str:
        is_bold = any(re.search("bf|bm|bold|pmb", each.text) for each in self.name)
        return Name(self.letter.lstrip("\\" + NAME), "bf" * is_bold).text()

    @property
    def accents(self) -> set[str]:
        return {*re.findall("hat|tilde|bar|overline|vec|cal|scr", spelled(self.name))}

    @property
    def is_plain(self) -> bool:
        return not (self.below or self.above or self.bracket)

    @property
    def tokens(self) -> Tokens:
        return self.renamed(self.letter, self.below)

    def renamed(self, text: str, below: Tokens) -> Tokens:
        name = [replace(e, text=text) if is_letter(e.text) else e for e in self.name]
        script = _written(name[0], "_", "{", *below, "}") if below else ()
        return (*name, *script, *self.above, *self.bracket)

    def is_at(self, variable: "_Symbol") -> bool:
        """It is a function of that variable alone, as f(x_t) and f(x + h) are of x."""
        point = _symbol(inside := Stream(self.bracket[1:-1]))
        rest = [each.text for each in _rest(inside)]
        if rest and (rest[0] not in "+-" or {variable.letter, ","} & {*rest}):
            return False
        is_parameter = variable.letter in [each.text for each in (*self.below, *self.above)]
        if not point or point.bracket or not _ROUND.fullmatch(_closed_up(point.above)):
            return False  # the chain rule may apply
        is_same = point.letter == variable.letter and variable.accents <= point.accents
        return is_same and not is_parameter


def respelled(tokens: Tokens) -> Tokens:
    found, stream, texts = list[Token](), Stream(tokens), {each.text for each in tokens}
    is_chosen = texts & _OF_VECTORS and not texts & _OF_SETS
    is_chosen = is_chosen and not re.search(r"[{/]\\partial", _closed_up(tokens))
    readers = _READERS | {r"\partial": _chosen} if is_chosen else _READERS
    while stream:
        token = stream.pop()
        read = readers.get(token.text)
        found += (read and _attempt(partial(read, token), stream)) or [token]
    return tuple(found)


def with_gradients(syntax: Syntax) -> Syntax:
    """∇f, at no point, is a vector of its own. But it may be said to be Lipschitz."""

    def renamed(part: Syntax) -> Syntax | None:
        if part.kind == "name":
            letter = "∇" + GREEK.get(part.name.letter, part.name.letter)
            return replace(part, name=part.name._replace(letter=letter))
        if part.kind == "sup" and not part.parts[1].names() and part.parts[1].text != "(":
            return None  # the gradient of a power
        inner = renamed(part.parts[0]) if part.kind in ("sub", "sup", "transposed") else None
        return inner and part.with_parts(inner, *part.parts[1:])

    if syntax.kind == "property":
        return syntax
    found = renamed(syntax.parts[0]) if syntax.kind == "gradient" else None
    return found or syntax.with_parts(*map(with_gradients, syntax.parts))


def _attempt(read: Callable[[Stream], Tokens], stream: Stream) -> Tokens:
    """The stream moves on only if something is found."""
    trial = stream.copy()
    with suppress(Unread):
        if found := read(trial):
            stream.catch_up(trial)
            return found
    return ()


def _second(nabla: Token, stream: Stream) -> Tokens:
    r"""\nabla^2_{xy} f(x, y) is a matrix of which nothing is known, as is \nabla^2 f_k."""
    scripts: dict[str, str] = {}
    while stream.next_visible() in ("_", "^"):
        mark = stream.one(nabla)
        scripts[mark.text] = _closed_up(_script(mark, stream))
    if scripts.get("^") != "2" or not (function := _symbol(stream)):
        return ()
    variables = re.findall(r"\\?[A-Za-z]+", scripts.get("_", ""))
    is_indexed = re.search(r"[_^\d]|\b[ijk]+\b", scripts.get("_", ""))
    is_operand = not function.bracket and (variables or not function.below) and _goes_on(stream)
    if is_indexed or is_operand or function.above or (_has_one_point(function) and not variables):
        return ()
    below = "".join(GREEK.get(each[1:], each.lstrip("\\")) for each in variables)
    return function.renamed(f"{NAME}{SECOND}{below}{function.glyph}", function.below)


def _score(nabla: Token, stream: Stream) -> Tokens:
    r"""\nabla_\theta \log p(x) is a function of its own."""
    is_scripted = stream.accept("_")
    variable = _whole(_script(nabla, stream)) if is_scripted else None
    if is_scripted and not (variable and variable.is_plain and not variable.accents):
        return ()
    if not (stream.accept(r"\log") or stream.accept(r"\ln")):
        return ()
    inside = _attempt(_bracket, stream)
    function = _whole(inside[1:-1]) if inside else _symbol(stream)
    if not (function and function.bracket) or function.above:
        return ()
    name = f"{NAME}∇{variable.in_font if variable else ''}log{function.glyph}"
    return function.renamed(name, function.below)


def _row(nabla: Token, stream: Stream) -> Tokens:
    r"""\nabla f^T(x) is the transpose of \nabla f(x), at a lone symbol and before a factor."""
    function = _symbol(stream)
    if not function or _closed_up(function.above) not in ("^{T}", r"^{\top}"):
        return ()
    if not (_whole(function.bracket[1:-1]) and _goes_on(stream)):
        return ()
    return _written(nabla, nabla, *replace(function, above=()).tokens, "^", r"\top")


def _gradient(nabla: Token, stream: Stream) -> Tokens:
    for read in (_second, _score, _row):
        if found := _attempt(partial(read, nabla), stream):
            return found
    if stream.accept("^"):
        script = tuple(stream.argument(nabla))
        if spelled(script) not in ("T", r"\top"):
            return _block(nabla, "∇", script, stream)
        function = _symbol(stream)
        return _written(nabla, nabla, *function.tokens, "^", r"\top") if function else ()
    if not stream.accept("_"):
        return ()
    script = tuple(stream.argument(nabla))
    variable = _whole(script)
    if spelled(script).isdigit() and _goes_on(stream):
        function = _symbol(stream)  # in its first argument, or its second
        name = f"{NAME}∇{spelled(script)}{function.glyph}" if function and function.bracket else ""
        return function.renamed(name, function.below) if function and name else ()
    if {each.text.lstrip("\\") for each in script} <= {*INDEX_LETTERS, *"+-1 "}:
        if not _goes_on(stream):
            return _written(nabla, f"{NAME}∇", "_", "{", *script, "}")
        function = _symbol(stream)
        if not (function and function.bracket and variable):
            return ()
        below = _written(nabla, *function.below, ",", *script) if function.below else script
        return function.renamed(f"{NAME}∇{_INDEXED}{function.glyph}", below)
    if not (variable and (function := _symbol(stream))) or variable.above or variable.bracket:
        return ()
    if variable.is_plain and function.is_at(variable):
        return (nabla, *function.tokens)
    return _named(
        f"∇{variable.in_font}{_INDEXED * bool(variable.below)}{function.glyph}",
        function,
        variable,
        stream,
    )


def _block(place: Token, sign: str, script: Tokens, stream: Stream) -> Tokens:
    r"""\nabla^{(j)} f is a function of its own, with j as one more index."""
    is_index = re.fullmatch(r"\([ijk]\)", spelled(script))
    if not (is_index and (function := _symbol(stream)) and function.bracket):
        return ()
    below = _written(place, *function.below, ",", *script[1:-1]) if function.below else script[1:-1]
    name = f"{sign}ᵇ{function.glyph}{_INDEXED * bool(function.below)}"
    return function.renamed(NAME + name, below)


def _partial(sign: Token, stream: Stream) -> Tokens:
    r"""As \partial_i f(x). Without a script it would be a set of subgradients."""
    variable = _whole(tuple(stream.argument(sign))) if stream.accept("_") else None
    if not (variable and (function := _symbol(stream))):
        return ()
    if variable.letter in ("i", "j") and _has_one_point(function):
        return _entry(sign, function, variable.tokens)
    return () if stream.next_visible() == "^" else _slope(sign, function, variable, stream)


def _chosen(sign: Token, stream: Stream) -> Tokens:
    r"""Beside a norm or an inner product, \partial f(x) is one subgradient, and has a name."""
    if stream.next_visible() == "_":
        return _partial(sign, stream)
    if not (function := _symbol(stream)) or not function.bracket or function.above:
        return ()
    return function.renamed(f"{NAME}∂{function.glyph}", function.below)


def _quotient(frac: Token, stream: Stream) -> Tokens:
    r"""As \frac{\partial f}{\partial x}, or with f after it."""
    top, bottom = (Stream(stream.argument(frac)) for _ in range(2))
    if not (top.accept(r"\partial") and bottom.accept(r"\partial")):
        return ()
    above = _rest(top)
    function, variable = _whole(above) if above else _symbol(stream), _whole(_rest(bottom))
    if not (function and variable):
        return ()
    if not above and (_goes_on(stream) or stream.next_visible() in _PRODUCTS):
        return ()  # of a product, perhaps
    if not function.bracket and _attempt(_bracket, stream.copy()):
        return ()  # a factor, or the point at which it is taken
    found = _slope(frac, function, variable, Stream())
    if found and _goes_on(stream):
        return _written(frac, *found, r"\cdot")
    return () if stream.next_visible() in ("_", "^") else found


def _estimate(accent: Token, stream: Stream) -> Tokens:
    r"""\tilde\nabla f is a function of its own, and \hat\nabla_t a vector."""
    inside = Stream(stream.argument(accent))
    if not inside.accept(r"\nabla"):
        return ()
    if rest := _rest(inside):  # the accent covers the function's name too
        if not _whole(rest):
            return ()
        stream.push(rest)
    mark = ACCENTS[accent.text[1:].removeprefix("wide").replace("overline", "bar")]
    if stream.accept("^"):
        return _block(accent, f"∇{mark}", tuple(stream.argument(accent)), stream)
    if not (function := _symbol(stream) if _goes_on(stream) else None):
        return () if _goes_on(stream) else _written(accent, accent, f"{NAME}∇")
    return function.renamed(f"{NAME}∇{mark}{function.glyph}", function.below)


_READERS = {r"\nabla": _gradient, r"\partial": _partial, **dict.fromkeys(_FRACTIONS, _quotient)}
_READERS |= dict.fromkeys(commands("hat widehat tilde widetilde bar overline"), _estimate)


def _slope(place: Token, function: _Symbol, variable: _Symbol, after: Stream) -> Tokens:
    if variable.above or variable.bracket:
        return ()
    point = _symbol(Stream(function.bracket[1:-1]))
    is_whole = point and spelled(point.below) not in ("i", "j")
    if is_whole and spelled(variable.below) in ("i", "j") and function.is_at(variable):
        return _entry(place, function, variable.below)
    text = f"∂{function.glyph}{_INDEXED * bool(function.below)}/∂{variable.in_font}"
    return _named(text, function, variable, after)


def _entry(place: Token, function: _Symbol, index: Tokens) -> Tokens:
    return _written(place, "(", r"\nabla", *function.tokens, ")", "_", "{", *index, "}")


def _named(text: str, function: _Symbol, variable: _Symbol, after: Stream) -> Tokens:
    """With the indices of both. One that a factor follows may be of the whole product."""
    is_raised = not _MARKS.fullmatch(_closed_up(function.above))
    if variable.accents or is_raised or (not function.bracket and _goes_on(after)):
        return ()
    if function.below and variable.below:
        below = _written(function.name[0], *function.below, ",", *variable.below)
        return function.renamed(NAME + text, below)
    return function.renamed(NAME + text, function.below or variable.below)


def _has_one_point(function: _Symbol) -> bool:
    return bool(function.bracket) and not {",", ";"} & {each.text for each in function.bracket}


def _goes_on(stream: Stream) -> bool:
    """A factor follows."""
    text = stream.next_visible()
    if _SIZING.fullmatch(text):
        return not text.endswith(("right", "r"))
    return text in ("(", "[", "{") or _starts_name(text) or text[1:] in _OPERATORS


def _starts_name(text: str) -> bool:
    return is_letter(text) or bool(_DECORATION.fullmatch(text))


def _written(place: Token, *items: str | Token) -> Tokens:
    return tuple(replace(place, text=e) if isinstance(e, str) else e for e in items)


def _closed_up(tokens: Tokens) -> str:
    return spelled(tokens).replace(" ", "")


def _rest(stream: Stream) -> Tokens:
    stream.skip_spaces()
    return tuple(stream.before(()))


def _whole(tokens: Tokens) -> _Symbol | None:
    found = _symbol(stream := Stream(tokens))
    return None if _rest(stream) else found


def _symbol(stream: Stream) -> _Symbol | None:
    try:
        name, below, above = _name(stream), Tokens(), Tokens()
        while name and stream.next_visible() in ("_", "^", "'"):
            mark = stream.one(name[0])
            script = () if mark.text == "'" else _script(mark, stream)
            if mark.text == "_":
                below = script
            else:
                above += _written(mark, mark, "{", *script, "}") if script else (mark,)
        return _Symbol(name, below, above, _attempt(_bracket, stream)) if name else None
    except Unread:
        return None


def _name(stream: Stream, depth: int = 0) -> Tokens:
    if depth > MAX_NESTING or not (_starts_name(first := stream.next_visible()) or first == "{"):
        return ()
    token = stream.one(Token(""))
    if is_letter(token.text):
        return (token,)
    if token.text != "{":
        return (token, *inside) if (inside := _name(stream, depth + 1)) else ()
    inside = _name(stream, depth + 1)
    return _written(token, "{", *inside, "}") if inside and stream.accept("}") else ()


def _script(mark: Token, stream: Stream) -> Tokens:
    is_decorated = _DECORATION.fullmatch(stream.next_visible())
    return _name(stream) if is_decorated else tuple(stream.argument(mark))


def _bracket(stream: Stream) -> Tokens:
    """A round one, without the commands that size it."""
    found, depth = list[Token](), 0
    while stream and (depth or not found):
        token = stream.pop()
        depth += (token.text == "(") - (token.text == ")")
        is_sizing = _SIZING.fullmatch(token.text) and (
            not depth or (depth, stream.peek()) == (1, ")")
        )
        if not (is_sizing or (not depth and token.text in (" ", r"\!"))):
            found.append(token)
    return tuple(found) if found and found[0].text == "(" and not depth else ()
