"""The parser of what stands alone in a product: numbers, names, brackets and their scripts.

Kinds: number, name, ones, brackets, norm, abs, floor, ceil, inner, fraction, root, blocks; sub
(base, indices), sup (base, exponent), transposed, positive; call (name, brackets), gradient, span.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from .names import ACCENTS, FONTS, GREEK, SLOT, Name
from .spellings import FUNCTIONS, NAME, WORD
from .syntax import Cursor, Syntax, unsupported
from .tokens import Token, Unread, Why

CLOSING = {"(": ")", "[": "]", r"\{": r"\}"}
LENGTH = "length"  # the text of an abs that is a norm, if it is of a vector
COMMA = "is the comma part of a number? Write 1000, or 0.5."
_THREE_BARS = r"do three bars mark a norm of their own? Write the norm that is meant, as \|x\|_2."
_FENCES = {
    r"\lvert": ("abs", r"\rvert", "|"),
    "|": ("abs", "|", r"\rvert"),
    r"\lVert": ("norm", r"\rVert", r"\|"),
    r"\|": ("norm", r"\|", r"\rVert"),
    r"\lfloor": ("floor", r"\rfloor"),
    r"\lceil": ("ceil", r"\rceil"),
}
_BEFORE_TERM = {"", *"+{,=<>", "<=", ">=", *CLOSING, *_FENCES, r"\langle"}
_MATRICES = tuple(rf"\begin{{{kind}matrix}}" for kind in ("", "b", "p", "small"))
DECORATIONS = {rf"\math{each}": {"font": each} for each in FONTS}
DECORATIONS |= {f"\\{each}": {"accent": each} for each in ACCENTS}
_STARTS = {*CLOSING, *_FENCES, *_MATRICES, *DECORATIONS, "{", r"\langle", r"\frac", r"\sqrt"}
_STARTS |= {r"\nabla", r"\mathbb 1", r"\underbrace", r"\begin{array}", r"\norm"}
_LABELS = {r"\infty": "inf", "*": "star", "-": "minus", "⊥": "perp", WORD + "in": "in"}
_LABELS |= {NAME + "E": "E"} | {f"\\{each}": each for each in sorted(FUNCTIONS)}
_SPELLED = [*FUNCTIONS - {"tr"}, *(each for each in GREEK if each[2:]), "ln", "sqrt", "sum", "eps"]
_WITHOUT_BACKSLASH = re.compile("|".join(sorted(_SPELLED, key=len, reverse=True)))


def is_letter(text: str) -> bool:
    is_latin = len(text) == 1 and text.isascii() and text.isalpha()
    return is_latin or text[:1] == NAME or (text[:1] == "\\" and text[1:] in GREEK)


def is_digit(text: str) -> bool:
    return len(text) == 1 and text in "0123456789"


class Atoms(Cursor, ABC):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self._bars = [""]  # the bar that would close each open bracket
        self._no_norm: set[int] = set()  # where || was found to be two bars

    @abstractmethod
    def expression(self) -> Syntax: ...

    def starts_atom(self) -> bool:
        text = self.peek()
        if text == self._bars[-1] or (self._bars[-1] == "||" and text == self.peek(1) == "|"):
            return False
        return text in _STARTS or is_letter(text) or is_digit(text)

    def inside(self, read: Callable[[], Syntax], *closing: str, bar: str = "") -> Syntax:
        self._bars.append(bar)
        try:
            with self.nested():
                found = read()
        finally:
            self._bars.pop()
        if closing:
            self.expect(*closing)
        return found

    def listed(self) -> Syntax:
        token, items = self.sign.token, list[Syntax]()
        while not items or self.accept(","):
            is_dots = self.peek() == r"\dots"
            items.append(Syntax("dots", self.take().token) if is_dots else self.expression())
        return Syntax("brackets", token, "", tuple(items))

    def argument(self, read: Callable[[], Syntax] | None = None) -> Syntax:
        """As TeX takes one: a group, or a single token."""
        if self.accept("{"):
            return self.inside(read or self.expression, "}")
        if is_digit(self.peek()):
            return Syntax("number", self.sign.token, self.take().text)
        if is_letter(self.peek()) or self.peek() in (*DECORATIONS, r"\frac"):
            return self.inside(self.atom)
        raise self.unexpected("an argument in braces")

    def scripted(self) -> Syntax:
        if (token := self.sign.token) and self.accept(r"\nabla"):
            if self.peek() in ("^", "_"):
                raise Unread(Why.UNSUPPORTED, token, r"a script on \nabla is not supported.")
            return Syntax("gradient", token, "", (self.inside(self.scripted),))
        self._require_no_word()
        word = self.peek()
        base = named = self.scripts(self.atom())
        while named.kind in ("sub", "sup"):
            named = named.parts[0]
        if named.kind == "name" and self.peek() in ("(", "["):
            return self.scripts(self.applied(base))
        if base.kind == "name" and word[:1] == NAME and self.starts_atom():
            raise base.question(rf"is {word[1:]} a function? Write {word[1:]}(...), or \cdot.")
        return base

    def applied(self, head: Syntax) -> Syntax:
        """With the bracket that opens here."""
        return self._conditional(head) or self._call(head, self.atom())

    def _call(self, head: Syntax, brackets: Syntax) -> Syntax:
        return Syntax("call", head.token, "", (head, brackets))

    def _conditional(self, head: Syntax) -> Syntax | None:
        """p(y | x) is another function than p(y, x), and f(x, y; w) than f(x; y, w)."""
        token, bar = self.sign.token, self._lone_bar()
        if not bar or not self.accept("("):
            return None
        first = self.inside(self.listed, bar=bar)
        for each in "||" if bar == "||" else (bar,):
            self.expect(each)
        sides = first.parts, self.inside(self.listed, ")").parts
        form = {"||": " || ", ";": "; "}.get(bar, " | ").join(
            ", ".join(SLOT * len(e)) for e in sides
        )
        brackets = Syntax("brackets", token, "(", sides[0] + sides[1])
        return self._call(with_form(head, f"({form})"), brackets)

    def _lone_bar(self) -> str:
        """Of the bracket that opens here, if it has no partner there."""
        depth, bars = 0, list[int]()
        for at in range(self.at, len(self.signs)):
            text = self.signs[at].text
            if not (
                depth := depth + (text in (*CLOSING, "{")) - (text in (*CLOSING.values(), "}"))
            ):
                break
            bars += [at] * (depth == 1 and text in ("|", ";", r"\mid", r"\lvert", r"\rvert"))
        written = "".join(self.signs[at].text for at in bars)
        return written if len(bars) == 1 or (written == "||" and bars[1] == bars[0] + 1) else ""

    def _require_no_word(self) -> None:
        run = self.peek()
        while len(run) < 12 and is_letter(after := self.peek(len(run))) and len(after) == 1:
            if len(self.peek()) > 1 or not self.signs[self.at + len(run)].is_joined:
                break
            run += after
        if (found := _WITHOUT_BACKSLASH.match(run)) and is_letter(self.peek()):
            mend = rf"\operatorname{{{found[0]}}}" if found[0] in FUNCTIONS else f"\\{found[0]}"
            mend = f"\\{found[0]}" if found[0] in ("exp", "log", "max", "min") else mend
            cause = f"is {found[0]} a word? Write {mend}, or put spaces between the factors."
            raise Unread(Why.AMBIGUOUS, self.sign.token, cause)

    def atom(self) -> Syntax:
        text, token = self.peek(), self.sign.token
        if is_digit(text) or (text == "." and is_digit(self.peek(1))):
            return self._number()
        if unsupported(text) or not (text in _STARTS or is_letter(text) or text == "<"):
            raise self.unexpected()
        if text == self.peek(1) == "|" and (norm := self._double_bars()):
            return norm
        self.take()
        if is_letter(text):
            return Syntax("name", token, name=Name(text.lstrip("\\" + NAME)))
        if text in CLOSING:
            return replace(self.inside(self.listed, CLOSING[text]), token=token, text=text)
        if text in _FENCES:
            kind, *closing = _FENCES[text]
            bar = text if text == closing[0] else ""
            inside = self.inside(self.expression, *closing, bar=bar)
            if kind == inside.kind == "abs":  # two bars on each side
                return Syntax("norm", token, "", inside.parts)
            if (kind, inside.kind) == ("abs", "norm"):
                raise Unread(Why.AMBIGUOUS, token, _THREE_BARS)
            return Syntax(kind, token, "", (inside,))
        if text in (r"\langle", "<"):
            pair = self.inside(self.listed, ">" if text == "<" else r"\rangle")
            if len(pair.parts) != 2:
                raise Unread(Why.MALFORMED, token, "an inner product has two arguments.")
            return Syntax("inner", token, "", pair.parts)
        if text in DECORATIONS:
            return _decorated(self.argument(), DECORATIONS[text])
        return self._command(text, token)

    def _command(self, text: str, token: Token) -> Syntax:
        if text == "{":
            return self._group()
        if text == r"\frac":
            return Syntax("fraction", token, "", (self.argument(), self.argument()))
        if text == r"\sqrt":
            degree = [self.inside(self.expression, "]")] if self.accept("[") else []
            radicand = self.argument()
            self._require_no_digit("argument")
            return Syntax("root", token, "", (radicand, *degree))
        if text == r"\norm":
            return Syntax("norm", token, "", (self.argument(),))
        if text == r"\underbrace":
            inside = self.argument()
            if self.accept("_"):
                self._skip_argument()
            return Syntax("brackets", token, "(", (inside,))
        if text == r"\begin{array}":
            self._skip_argument()
        if text.startswith(r"\begin"):
            return self.inside(lambda: self._blocks(token), text.replace("begin", "end"))
        if text == r"\mathbb 1":
            return Syntax("ones", token)
        raise Unread(Why.MALFORMED, token, f"{token.text} is out of place.")

    def _skip_argument(self) -> None:
        depth = 0
        while depth := depth + {"{": 1, "}": -1}.get(self.take().text, 0):
            pass

    def takes_group(self, at: int) -> bool:
        """The braces that open there are meant as brackets."""
        return False

    def _group(self) -> Syntax:
        """Braces do not show in print, so they must not change the meaning."""
        before = self.signs[self.at - 2].text if self.at > 1 else ""
        is_operand = self.takes_group(self.at - 1)
        inside = self.inside(self.expression, "}")
        if is_operand and inside.kind == "sum":
            return Syntax("brackets", inside.token, "(", (inside,))
        has_script = self.peek() in ("^", "_")
        is_factor = self.starts_atom() or self.peek() in ("/", r"\cdot", r"\times", "*")
        is_factor |= before not in _BEFORE_TERM
        if (inside.kind == "sum" and (is_factor or has_script)) or (
            inside.kind == "product" and (has_script or before == "/")
        ):
            raise inside.question("braces do not show in print. If they group, write ( and ).")
        return inside if inside.kind != "call" else Syntax("brackets", inside.token, "{", (inside,))

    def _blocks(self, token: Token) -> Syntax:
        rows: list[Syntax] = []
        while not rows or (self.accept("\\\\") and not self.peek().startswith(r"\end")):
            self.accept(r"\hline")
            cells = [self.expression()]
            while self.accept("&"):
                cells.append(self.expression())
            rows.append(Syntax("row", cells[0].token, "", tuple(cells)))
        return Syntax("blocks", token, "", tuple(rows))

    def _double_bars(self) -> Syntax | None:
        """`||x||` is a norm, and `||x| - |y||` is not."""
        start = self.at
        if start not in self._no_norm:
            self.at += 2
            try:
                inside = self.inside(self.expression, bar="||")
                if self.accept("|", "|"):
                    if inside.kind == "abs":
                        raise Unread(Why.AMBIGUOUS, self.signs[start].token, _THREE_BARS)
                    return Syntax("norm", self.signs[start].token, "", (inside,))
            except Unread as error:
                if error.why != Why.MALFORMED:
                    raise
            self.at = start
            self._no_norm.add(start)
        return None

    def _number(self) -> Syntax:
        if self.peek(-1) == "," and self.peek() == "0" and self._is_run_of_digits():
            raise Unread(Why.AMBIGUOUS, self.sign.token, COMMA)
        token, digits = self.sign.token, self.take().text
        while self.sign.is_joined and (
            is_digit(self.peek()) or (self.peek() == "." and is_digit(self.peek(1)))
        ):
            digits += self.take().text
        number = Syntax("number", token, digits)
        first = 1 + (self.peek(1) in ("+", "-"))  # the place of an exponent's first digit
        is_joined = all(each.is_joined for each in self.signs[self.at : self.at + first + 1])
        if self.peek() in ("e", "E") and is_joined and is_digit(self.peek(first)):
            raise number.question(rf"is this a power of ten? Write {digits} \cdot 10^{{...}}.")
        return number

    def _is_run_of_digits(self) -> bool:
        return all(e.is_joined and is_digit(e.text) for e in self.signs[self.at : self.at + 2])

    def _require_no_digit(self, what: str) -> None:
        if is_digit(self.peek()) and self.sign.is_joined and is_digit(self.peek(-1)):
            cause = f"TeX takes only one digit as the {what}. Put all of it in braces."
            raise Unread(Why.AMBIGUOUS, self.sign.token, cause)

    def scripts(self, base: Syntax) -> Syntax:
        """In either order; the subscript is applied first."""
        found: dict[str, Syntax] = {}
        while self.peek() in ("_", "^", "'"):
            mark = self.take()
            if marks := "'" if mark.text == "'" else self._marks() if mark.text == "^" else "":
                base = _marked(base, marks, mark.token)
                continue
            if mark.text == "^" and "^" in found and self._alone(r"\top"):
                return Syntax("transposed", base.token, "", (_scripted(base, found),))
            if mark.text in found:
                raise Unread(Why.MALFORMED, mark.token, f"a second {mark.text} needs brackets.")
            found[mark.text] = self._subscript(base) if mark.text == "_" else self._superscript()
            self._require_no_digit("script")
        return _scripted(base, found)

    def _alone(self, *texts: str) -> str:
        """A script that is just one of these."""
        for text in texts:
            for depth in range(3):
                if self.accept(*["{"] * depth, text, *["}"] * depth):
                    return text
        return ""

    def _marks(self) -> str:
        if (
            self.peek() in ("+", "-")
            and self.signs[self.at + 1].is_joined
            and self.peek(1).isalnum()
        ):
            cause = "TeX raises only the sign. Put the whole exponent in braces."
            raise Unread(Why.AMBIGUOUS, self.sign.token, cause)
        twice = next((2 * mark for mark in "'*" if self.accept("{", mark, mark, "}")), "")
        return twice or self._alone("*", "'", "+", "-", "†", "⊥")

    def _superscript(self) -> Syntax:
        token = self.sign.token
        if self._alone(r"\top"):
            return Syntax("transposed", token)
        return Syntax("sup", token, "", (self.argument(),))

    def _subscript(self, base: Syntax) -> Syntax:
        token = self.sign.token
        if self._alone("+"):
            return Syntax("positive", token)
        if word := self._alone(*_LABELS):
            label = _LABELS[word]
            return Syntax("sub", token, "", (Syntax("name", token, name=Name(label)),))
        found = self.argument(self._indices)
        is_list = found.kind == "brackets" and not found.text
        indices = found.parts if is_list else (found,)
        return Syntax("sub", token, "", indices)

    def _indices(self) -> Syntax:
        """The first may be a span, as in g_{1:t}."""
        found = self.listed()
        if found.parts[1:] or not self.accept(":"):
            return found
        last, *others = self.listed().parts
        return found.with_parts(Syntax("span", found.token, "", (*found.parts, last)), *others)


def _scripted(base: Syntax, scripts: dict[str, Syntax]) -> Syntax:
    for script in filter(None, map(scripts.get, "_^")):
        base = replace(script, token=base.token, parts=(base, *script.parts))
    return base


def _marked(base: Syntax, marks: str, token: Token) -> Syntax:
    if base.kind == "sub":
        return base.with_parts(_marked(base.parts[0], marks, token), *base.parts[1:])
    if marks == "+" and base.kind == "brackets" and base.parts[0].kind == "sum":
        return Syntax("positive", base.token, marks, (base,))
    if base.kind != "name":
        cause = rf"{marks} is read only as part of a name. For a transpose, write ^\top."
        raise Unread(Why.AMBIGUOUS, token, cause)
    return replace(base, name=base.name._replace(marks=base.name.marks + marks))


def with_form(head: Syntax, form: str) -> Syntax:
    if head.kind == "name":
        return replace(head, name=head.name._replace(form=form))
    return head.with_parts(with_form(head.parts[0], form), *head.parts[1:])


def _decorated(base: Syntax, how: dict[str, str]) -> Syntax:
    """A font reaches each name in its group, but for those in scripts."""
    is_font = "font" in how
    if base.kind == "name" and not getattr(base.name, *how):
        return replace(base, name=base.name._replace(**how))
    if is_font and base.kind == "name" and base.name.font == how["font"]:
        return base
    is_array = is_font or how["accent"] == "vec"
    if is_array and base.kind == "ones":
        return base
    if base.kind == "name":  # it has such a one already, which becomes part of its letter
        inner = Name(base.name.letter, **{each: getattr(base.name, each) for each in how})
        return replace(base, name=base.name._replace(letter=inner.text(), **how))
    if base.kind in ("sub", "sup", "transposed"):
        return base.with_parts(_decorated(base.parts[0], how), *base.parts[1:])
    if is_array and base.kind == "number":
        return Syntax("ones", base.token) if base.text == "1" else base
    if is_font and base.kind in ("product", "factor"):
        return base.with_parts(*[_decorated(each, how) for each in base.parts])
    raise base.refusal(Why.UNSUPPORTED, "a font or an accent is read only on one name.")
