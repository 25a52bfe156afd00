"""A display as rows of pieces: what only sets its look is gone, and brackets are kept whole."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import accumulate

from proofcheck.tools.reading.latex.tokens import Token, Unread, Why

from .parts import Brace, Sentence, Tokens
from .prose import sentence_of
from .sources import PARAGRAPH
from .stream import FAULT, Stream, environment, spelled
from .vocabulary import REFERENCES, SIZES, TEXTS, commands

MAX_TOKENS, MAX_ROWS = 20_000, 300  # of one display

EQUALS = {"=", ":=", "=:", *commands("coloneqq coloneq eqqcolon triangleq defeq equiv doteq")}
RELATIONS = {*EQUALS, *"<>≤≥≠⩽⩾⪯⪰∈≈≔"} | commands(
    "le leq leqslant leqq ge geq geqslant geqq lt gt ne neq preceq succeq prec succ preccurlyeq "
    "succcurlyeq approx simeq sim cong asymp propto lesssim gtrsim ll gg in notin subset subseteq "
    "supset supseteq to rightarrow longrightarrow leftarrow gets mapsto"
)
OPERATORS = {*"+-−/*", *commands("cdot times pm mp odot otimes circ")}
ARROWS = commands("implies Rightarrow Longrightarrow iff Leftrightarrow Longleftrightarrow")
ARROWS |= commands("impliedby Leftarrow Longleftarrow therefore")

_LAYOUTS = {"aligned", "split", "gathered", "alignedat", "multlined", "lgathered", "array"}
_UNSEEN = {PARAGRAPH, r"\!", *SIZES} | commands(
    "nonumber notag qedhere qed displaystyle textstyle allowbreak displaybreak allowdisplaybreaks "
    "hfill nobreak noindent bgroup egroup blacksquare strut mathstrut linebreak newline "
    "centering medskip smallskip bigskip hfil boldmath unboldmath upshape sffamily rmfamily "
    "normalfont popQED"
)
_HIDDEN = commands("color textcolor vspace phantom hphantom vphantom noalign footnote index")
_HIDDEN |= commands("stepcounter refstepcounter pushQED")
_TRANSPARENT = commands("boxed lefteqn shoveleft shoveright smash mathclap ensuremath")
_BOXES = {r"\scalebox": 1, r"\raisebox": 1, r"\resizebox": 2}  # and arguments before the formula
_BRACES = commands("underbrace overbrace underbracket overbracket")
_STACKED = commands("overset stackrel underset")
_WIDTHS = {"~": 2, "\\ ": 2, r"\;": 2, r"\:": 1, r"\,": 1, " ": 0, r"\enspace": 3}
_WIDTHS |= dict.fromkeys(commands("quad qquad hspace"), 4)
_ABBREVIATION = re.compile(r"s\.t(?![A-Za-z])|a\.s\.")
_SKIPS = commands("kern mkern hskip mskip arraycolsep thinmuskip medmuskip thickmuskip jot")
_SETTINGS = commands("addtocounter setcounter setlength addtolength")
_WIDTH = re.compile(r" ?=? ?-?[\d.]+ ?(mu|em|ex|pt|cm|mm|in)")
_SCRIPTS = {*OPERATORS, *RELATIONS, *TEXTS}  # which after ^ or _ are only part of a name
_BACK = r" ?(?:(?:\\! ?)+|\\kern ?-[\d.]+ ?(?:em|ex|pt) ?)"
_STRUCK = re.compile(rf"1{_BACK}1|I{_BACK}[EPRN]")
_NEXT_TERM = re.compile(r"(\}|\\color ?\{\w+\}) ?[-+]")  # after an opening brace
_GAP = 4  # the width that sets two formulas apart
_OPENING = {"(", "[", r"\{", *commands("langle lbrace lbrack lfloor lceil")}
_CLOSING = {")", "]", r"\}", *commands("rangle rbrace rbrack rfloor rceil")}
FACTOR = re.compile(r"[A-Za-z(]|\\([dt]?frac|sqrt|log|ln|exp|sum|left|[bB]igg?l?)")
_SIZING = re.compile(r"\\(m?left|m?right|[bB]igg?[lrm]?)")


class Kind(Enum):
    TERM = auto()
    RELATION = auto()
    OPERATOR = auto()
    TEXT = auto()
    MARK = auto()  # a comma, a semicolon or a full stop
    GAP = auto()
    TAB = auto()
    ARROW = auto()
    FORALL = auto()


@dataclass(frozen=True)
class Piece:
    kind: Kind
    tokens: Tokens
    note: Sentence | None = None  # what stands over a relation

    @property
    def text(self) -> str:
        return spelled(self.tokens)


@dataclass
class Row:
    pieces: list[Piece] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    reasons: list[Sentence] = field(default_factory=list)


def rows_of(tokens: Sequence[Token]) -> list[Row]:
    """`Unread` if the braces or the environments do not match."""
    plain = _plain(Stream(tokens))
    stream, rows, ends = Stream(plain), [Row()], _bracket_ends(plain)
    while stream:
        token, row = stream.pop(), rows[-1]
        if token.text == "\\\\":
            rows.append(Row())
        elif token.text in _NOTES:
            _note(token, stream, rows)
        elif _SIZING.fullmatch(token.text) and stream and id(stream.first) in ends:
            opening = stream.pop()
            inside = _whole(opening, ends[id(opening)], stream, row)
            row.pieces.append(Piece(Kind.TERM, (token, *inside)))
        elif id(token) in ends:
            row.pieces.append(Piece(Kind.TERM, _whole(token, ends[id(token)], stream, row)))
        elif token.text in _WIDTHS:
            row.pieces.append(_spacing(token, stream))
        else:
            row.pieces.append(_piece(token, stream))
    if len(rows) > MAX_ROWS:
        raise Unread(Why.LIMIT, plain[0], f"the display is past the limit of {MAX_ROWS} rows.")
    return rows


_NOTES = commands("label tag intertext shortintertext eqno")


def _note(token: Token, stream: Stream, rows: list[Row]) -> None:
    stream.accept("*")
    inside = stream.before(()) if token.text == r"\eqno" else stream.argument(token)
    if token.text == r"\label":
        rows[-1].labels.append(spelled(inside))
    elif reason := sentence_of(inside):
        rows += [Row()] * ("intertext" in token.text)
        rows[-1].reasons.append(reason)


def _plain(stream: Stream) -> list[Token]:
    """Each token is an object of its own, so that `id` finds it again."""
    found: list[Token] = []
    layouts: list[bool] = []  # for each open environment, whether it only lays out rows
    last = ""
    while stream:
        token = stream.pop()
        text = token.text
        if max(len(found), stream.work / 10) > MAX_TOKENS:
            cause = f"the display is past the limit of {MAX_TOKENS:,} tokens."
            raise Unread(Why.LIMIT, token, cause)
        if text in ("1", "I") and (letter := _struck_twice(text, stream)):
            stream.push([replace(token, text=each) for each in (r"\mathbb", "{", letter, "}")])
            continue
        if text in _UNSEEN or (
            text == "{" and _may_unwrap(last, stream) and _unwrapped(token, stream)
        ):
            continue
        if text in _HIDDEN:
            stream.accept("*")
            stream.optional(token)
            stream.argument(token)
            if text == r"\textcolor":
                stream.push(stream.argument(token))
        elif text in _TRANSPARENT or text in _BRACES:
            inside = stream.argument(token)
            while text in _BRACES and (stream.accept("_") or stream.accept("^")):
                _script(token, stream)
            is_script = last in ("^", "_") or stream.next_visible() in ("^", "_")
            braced = [replace(token, text="{"), *inside, replace(token, text="}")]
            stream.push(braced if is_script else inside)
        elif text in _BOXES:
            *_, inside = (stream.argument(token) for _ in range(_BOXES[text] + 1))
            stream.push([each for each in inside if each.text != "$"])
        elif text in TEXTS and (stream.peek(), stream.peek(1)) == ("{", "}"):
            stream.argument(token)
        elif text in TEXTS and (last in _APART or last in OPERATORS) and _is_formula(stream):
            stream.push(stream.argument(token)[1:-1])
        elif text in TEXTS and stream.peek() == "{" and (mark := _leading_mark(stream)):
            stream.push([mark, token])
        elif text == r"\mathop" and (sign := _wrapped_relation(token, stream)):
            stream.accept(r"\limits")
            stream.push(sign)
        elif text == r"\hspace":
            stream.accept("*")
            is_back = spelled(stream.argument(token)).startswith("-")
            found += [replace(token, text=r"\quad")] * (not is_back)
        elif text in _SKIPS and (width := _WIDTH.match("".join(map(stream.peek, range(12))))):
            for _ in width[0]:
                stream.pop()
            found += [replace(token, text=r"\quad")] * {"-", "="}.isdisjoint(width[0])
        elif text in _SETTINGS:
            stream.argument(token)
            stream.argument(token)
        elif _ABBREVIATION.match(text + "".join(map(stream.peek, range(3)))):
            words = [token, stream.pop(), stream.pop()]
            stream.accept(".")
            found += [replace(token, text=e) for e in (r"\text", "{", *spelled(words), "}")]
        elif text == r"\MoveEqLeft":
            stream.optional(token)
        elif name := environment(token):
            is_fenced = last in _OPENING or last in ("|", r"\|", r"\lVert", r"\lvert", ".")
            layouts.append(name in _LAYOUTS and not is_fenced)
            if not layouts[-1]:
                found.append(replace(token))
            elif name in ("array", "alignedat"):
                stream.optional(token)
                stream.argument(token)
            elif stream.peek() == "[" and stream.peek(2) == "]":
                stream.optional(token)
        elif environment(token, "end") and layouts and layouts.pop():
            continue
        else:
            found.append(replace(token))
            if text == "\\\\":
                stream.accept("*")
                if stream.peek() == "[":
                    stream.optional(token)
        last = found[-1].text if found and found[-1].text != " " else last
    return found


_APART = {"", "&", "\\\\", ",", "(", r"\quad", r"\qquad", *RELATIONS}


def _may_unwrap(last: str, stream: Stream) -> bool:
    """The brace is no argument of what stands before it."""
    is_sign = stream.peek() in _STACKED or (stream.peek() in RELATIONS and stream.peek(1) == "}")
    is_after_term = last.isalnum() or last in (")", "]", r"\|")
    if last in OPERATORS and stream.peek() in ("}", r"\color"):
        return True
    is_sign |= bool(_NEXT_TERM.match("".join(map(stream.peek, range(16)))))
    return last in _APART or (is_sign and is_after_term)


def _struck_twice(first: str, stream: Stream) -> str:
    r"""The blackboard letter that 1\!\!1 or I\!E stands for, which is taken from the stream."""
    found = _STRUCK.match(first + "".join(map(stream.peek, range(12))))
    if not found:
        return ""
    taken = first
    while taken != found[0]:
        taken += stream.pop().text
    return found[0][-1]


def _unwrapped(brace: Token, stream: Stream) -> bool:
    """Braces that are no argument go, if they hold nothing, a colour, only text or a relation."""
    inside, depth, outer = stream.until(["}"], brace), 0, []
    for each in inside:
        depth -= each.text == "}"
        outer += [each.text] * (depth == 0 and each.text not in _WIDTHS)
        depth += each.text == "{"
    is_text = len(outer) == 3 and outer[0] in TEXTS
    is_stacked = len(outer) == 5 and outer[0] in _STACKED and spelled(inside[-2:-1]) in RELATIONS
    is_idle = (
        not outer
        or outer[0] == r"\color"
        or is_text
        or is_stacked
        or not RELATIONS.isdisjoint(outer)
    )
    is_idle &= stream.next_visible() not in ("^", "_")
    stream.push(inside if is_idle else [*inside, replace(brace, text="}")])
    return is_idle


def _leading_mark(stream: Stream) -> Token | None:
    r"""The comma of \text{, since}, which is taken out of it."""
    at = 1 + (stream.peek(1) == " ")
    if stream.peek(at) not in ",;." or stream.peek(at + 1) != " ":
        return None
    opening, *_, mark = (stream.pop() for _ in range(at + 1))
    stream.push([opening])
    return mark


def _wrapped_relation(command: Token, stream: Stream) -> list[Token]:
    r"""As in \mathop{\le}^{(a)}."""
    is_braced = stream.peek() + stream.peek(2) == "{}"
    return stream.argument(command) if stream.peek(is_braced) in RELATIONS else []


def _is_formula(stream: Stream) -> bool:
    """The argument is `{$...$}`."""
    if (stream.peek(), stream.peek(1)) != ("{", "$"):
        return False
    end = next((n for n in range(2, 200) if stream.peek(n) == "$"), 0)
    return stream.peek(end + 1) == "}"


def bare(tokens: Sequence[Token]) -> list[Token]:
    """Without spaces, and without the commands that size a bracket."""
    return [each for each in tokens if each.text != " " and not _SIZING.fullmatch(each.text)]


def outermost(tokens: Sequence[Token]) -> list[Token]:
    """Those outside all brackets, with the last bracket of each pair."""
    steps = ((e.text in (*_OPENING, "{")) - (e.text in (*_CLOSING, "}")) for e in tokens)
    return [each for each, depth in zip(tokens, accumulate(steps), strict=True) if not depth]


def braces_of(tokens: Sequence[Token]) -> Iterator[Brace]:
    """Those that have a label, but for any inside another."""
    stream = Stream(tokens)
    with suppress(Unread):
        while stream:
            if (token := stream.pop()).text in _BRACES:
                terms = stream.argument(token)
                label = _script(token, stream) if stream.accept("_") or stream.accept("^") else []
                terms, label = (_plain(Stream(each)) for each in (terms, label))
                if spelled(terms) and spelled(label):
                    yield Brace(tuple(terms), tuple(label))


def _script(token: Token, stream: Stream) -> list[Token]:
    """TeX takes `\\text{a}` whole after `_`."""
    is_command = stream.next_visible() in TEXTS or stream.next_visible().startswith(r"\math")
    found = stream.argument(token)
    return [*found, *stream.braced(token)] if is_command else found


def _bracket_ends(tokens: Sequence[Token]) -> dict[int, Token]:
    """By the `id` of what opens. A bracket without a partner is left to the formula's reader."""
    ends: dict[int, Token] = {}
    levels: list[list[Token]] = [[]]  # a brace or an environment, and the brackets open in it
    for before, token in zip([Token(""), *tokens], tokens, strict=False):
        text, is_sized = token.text, _SIZING.fullmatch(before.text)
        if text == "{" or environment(token):
            levels.append([token])
        elif text == "}" or environment(token, "end"):
            if len(levels) == 1 or (levels[-1][0].text == "{") != (text == "}"):
                raise Unread(Why.MALFORMED, token, f"this {text} closes nothing.")
            ends[id(levels.pop()[0])] = token
        elif len(levels) > 1:
            continue
        elif text in _OPENING or (is_sized and text == "<"):
            levels[0].append(token)
        elif (text in _CLOSING or (is_sized and text == ">")) and levels[0]:
            ends[id(levels[0].pop())] = token
    if len(levels) > 1:
        raise Unread(Why.MALFORMED, levels[-1][0], f"this {levels[-1][0].text} is not closed.")
    return ends


def _whole(opening: Token, end: Token, stream: Stream, row: Row) -> Tokens:
    """A bracket may run over rows."""
    found, depth = [opening], int(opening.text == "{" or bool(environment(opening)))
    while stream and found[-1] is not end:
        token = stream.pop()
        depth += token.text == "{" or bool(environment(token))
        depth -= token.text == "}" or bool(environment(token, "end"))
        if token.text in (r"\label", r"\tag"):
            _note(token, stream, [row])
        elif depth or token.text not in ("&", "\\\\", r"\quad", r"\qquad"):
            found.append(token)
    return tuple(found)


def _spacing(token: Token, stream: Stream) -> Piece:
    width = _WIDTHS[token.text]
    while stream.peek() in _WIDTHS:
        width += _WIDTHS[stream.pop().text]
    return Piece(Kind.GAP if width >= _GAP else Kind.TERM, (replace(token, text=" "),))


def _piece(token: Token, stream: Stream) -> Piece:
    text = token.text
    if text in RELATIONS or text in (":", r"\colon", r"\vcentcolon", r"\not", r"\mathrel"):
        return _relation(token, stream)
    if text in _STACKED:
        return _stacked(token, stream)
    if text in TEXTS or text in REFERENCES:
        return Piece(Kind.TEXT, (token, *stream.braced(token)))
    if text in ("^", "_") and stream.next_visible() in _SCRIPTS:
        return Piece(Kind.TERM, (token, *_script(token, stream)))
    if _SIZING.fullmatch(text) and stream.accept("."):
        return Piece(Kind.TERM, (replace(token, text=" "),))
    if text == "." and (stream.peek().isdigit() or stream.peek() == "."):
        return Piece(Kind.TERM, (token, *[stream.pop() for _ in range(_dots(stream))]))
    if text == "." and FACTOR.fullmatch(stream.next_visible()):  # it may be a product's
        return Piece(Kind.TERM, (token,))
    if text == "," and all(stream.peek(n).isdigit() for n in range(3)):  # as in 1,000
        return Piece(Kind.TERM, (token,))
    return Piece(_KINDS.get(text, Kind.TERM), (token,))


def _dots(stream: Stream) -> int:
    return next(n for n in range(3) if n == 2 or stream.peek(n) != ".")


_KINDS = {"&": Kind.TAB, r"\forall": Kind.FORALL, "∀": Kind.FORALL}
_KINDS |= dict.fromkeys(",;.", Kind.MARK) | dict.fromkeys(ARROWS, Kind.ARROW)
_KINDS |= dict.fromkeys(OPERATORS, Kind.OPERATOR)


def _relation(token: Token, stream: Stream) -> Piece:
    sign = [token]
    if token.text == r"\mathrel":
        inside = stream.argument(token)
        stream.push([each for each in inside if each.text != r"\mathop"])
        return Piece(Kind.TERM, (replace(token, text=" "),))
    if token.text in (":", r"\colon", r"\vcentcolon"):
        if stream.next_visible() != "=":
            return Piece(Kind.TERM, (token,))
        sign = [replace(token, text=":"), stream.one(token)]
    elif token.text == r"\not" or (token.text, stream.peek()) in _PAIRS:
        sign.append(stream.one(token))
    note = None
    is_note = stream.peek(2) in ("(", *TEXTS, *REFERENCES, r"\mathrm", r"\rm")
    if stream.peek() in ("^", "_") and is_note:
        note = sentence_of(stream.argument(stream.pop()))
    return Piece(Kind.RELATION, tuple(sign), note)


_PAIRS = {("=", ":"), ("<", "="), (">", "="), ("=", "=")}


def _stacked(token: Token, stream: Stream) -> Piece:
    above, below = stream.argument(token), stream.argument(token)
    sign = [each for each in below if each.text not in (" ", "{", "}", "&")]
    if spelled(sign) in ARROWS:
        return Piece(Kind.ARROW, tuple(sign))
    if spelled(sign) not in RELATIONS:
        opening, closing = replace(token, text="{"), replace(token, text="}")
        if token.text == r"\underset":  # as in \underset{x}{\max}
            return Piece(Kind.TERM, (*below, replace(token, text="_"), opening, *above, closing))
        cause = f"{FAULT}a symbol that is stacked on another is not supported."
        return Piece(Kind.TERM, (replace(token, text=cause),))
    note = sentence_of(above)
    words = note.text.lower().strip(". ") if note else ""
    is_triangle = any(each.text in (r"\triangle", r"\Delta", r"\vartriangle") for each in above)
    if spelled(sign) == "=" and (words in ("def", "defn") or is_triangle):
        return Piece(Kind.RELATION, (replace(sign[0], text=":"), sign[0]))
    if words in ("d", "p", "a.s", "law", "iid", "i.i.d", "?", "!"):  # no plain relation
        return Piece(Kind.RELATION, (replace(sign[0], text=r"\sim"),))
    return Piece(Kind.RELATION, tuple(sign), note)
