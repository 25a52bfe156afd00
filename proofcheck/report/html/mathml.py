"""The printer's LaTeX as MathML, which browsers typeset by themselves.

Every character is escaped, and a command outside the vocabulary is shown by its name.
"""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape

from proofcheck.language.printing import vocabulary as known

_TOKEN = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\rule\{\w+\}\{[\w.]+\}|\\[a-zA-Z]+|\\.|:=|\.\d|.",
    re.DOTALL,
)
_LAYOUT = re.compile(r"\s|\\rule\{.*|\\(relax|strut|hline)")
_BREAKS = re.compile(r"\\penalty\d+ |\\mbox\{\\pfcfit\{\$(.*?)(?<!\\)\$\}\}", re.DOTALL)
_WORDS = (r"\text", r"\textrm")
_UPRIGHT = (r"\mathrm", r"\operatorname", *_WORDS)
_KINDS = {
    **{"sign": known.SIGNS, "bin": known.BINARY, "rel": known.RELATIONS, "op": known.OPERATORS},
    **{"punct": known.PUNCTUATION, "open": known.OPENING, "close": known.CLOSING},
}
_BEFORE_A_SIGN = ("", "bin", "rel", "open", "punct", "op")


@dataclass(frozen=True)
class _Atom:
    """`kind` is TeX's class, which decides the space around it and where a line may break."""

    markup: str
    kind: str = "ord"


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    """Browsers do not break a formula, so it comes in pieces, grouped to break outside brackets."""
    groups, piece, depth = [list[str]()], "", 0
    atoms = _spaced(_Reader(latex).row(), is_script=False)
    for atom in atoms:
        piece += atom.markup
        depth += (atom.kind == "open") - (atom.kind == "close")
        if atom.kind in ("bin", "rel", "punct", "space") or atom is atoms[-1]:
            groups[-1].append(f"<math>{piece}</math>")
            if depth <= 0 and atom.kind != "space":
                groups.append([])
            piece = ""
    return "".join(
        f'<span class="whole">{"".join(each)}</span>' if len(each) > 1 else "".join(each)
        for each in groups
    )


def _spaced(atoms: list[_Atom], is_script: bool) -> list[_Atom]:
    """TeX's spaces. A browser would guess them anew in each piece."""
    spaced, before = [], ""
    for atom, after in zip(atoms, [*[each.kind for each in atoms[1:]], ""], strict=False):
        kind = "ord" if atom.kind == "bin" and before in _BEFORE_A_SIGN else atom.kind
        markup = atom.markup
        if kind == "op":
            markup = _space(3) + markup if before in ("ord", "close") else markup
            markup += _space(3) if after in ("ord", "op") else ""
        elif kind in ("bin", "rel", "punct") and (not is_script or markup == _sign("mod")):
            markup = re.sub(r"^<\w+", rf'\g<0> class="{kind}"', markup)
        spaced.append(_Atom(markup, kind))
        before = before if kind == "space" else kind
    return spaced


def _space(eighteenths: int) -> str:
    return f'<mspace width="{eighteenths / 18:.2f}em"></mspace>'


def _tag(name: str, *children: str) -> str:
    return f"<{name}>{''.join(children)}</{name.split()[0]}>"


def _in_font(character: str, font: str) -> str:
    """Unicode has a letter of its own for each font."""
    if font == r"\mathit" or not (style := known.FONTS.get(font)):
        return character
    name = re.sub(r"^(LATIN|GREEK) |LETTER ", "", unicodedata.name(character, ""))
    for candidate in (f"MATHEMATICAL {style} {name}", f"{style} {name}", f"BLACK-LETTER {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character


class _Reader:
    def __init__(self, latex: str) -> None:
        self._tokens = deque(_TOKEN.findall(_BREAKS.sub(r"\1", latex)))
        self._font, self._is_script = "", False

    def row(self, *ends: str) -> list[_Atom]:
        atoms: list[_Atom] = []
        while self._peek() and self._peek() not in ends:
            if self._peek() in ("_", "^", "'"):
                atoms.append(self._scripted(atoms.pop() if atoms else _Atom(_tag("mrow"))))
            else:
                atoms.append(self._atom())
        return atoms

    def _peek(self) -> str:
        while self._tokens and (
            _LAYOUT.fullmatch(self._tokens[0]) or self._tokens[0] in known.UNSEEN
        ):
            if self._tokens[0] == " " and self._font in _WORDS:
                break
            self._tokens.popleft()
        return self._tokens[0] if self._tokens else ""

    def _next(self) -> str:
        return self._tokens.popleft() if self._peek() else ""

    def _until(self, *ends: str) -> str:
        atoms = _spaced(self.row(*ends), self._is_script)
        markup = "".join(atom.markup for atom in atoms)
        return markup if len(atoms) == 1 and atoms[0].kind != "op" else _tag("mrow", markup)

    def _argument(self, *, font: str = "", is_script: bool = False) -> str:
        outer = self._font, self._is_script
        self._font, self._is_script = font or self._font, is_script or self._is_script
        markup = self._atom(is_alone=True).markup
        self._font, self._is_script = outer
        return markup

    def _scripted(self, base: _Atom) -> _Atom:
        below, above = "", ""
        while (mark := self._peek()) in ("_", "^", "'"):
            self._next()
            if mark == "_":
                below += self._argument(is_script=True)
            elif mark == "^":
                above += self._argument(is_script=True)
            else:
                base = replace(base, markup=_tag("msup", base.markup, _sign("′")))
        scripts = [_tag("mrow", each) for each in (below, above) if each]
        name = "msubsup" if below and above else "msub" if below else "msup"
        return replace(base, markup=_tag(name, base.markup, *scripts)) if scripts else base

    def _atom(self, is_alone: bool = False) -> _Atom:
        token = self._next()
        if token in known.SPACES or token == " ":
            return _Atom(_space(known.SPACES.get(token, 6)), "space")
        if token in known.CLASSES:
            return _Atom(self._argument(), token.removeprefix(r"\math"))
        if token in known.FONTS:
            return _Atom(self._argument(font=token), "op" if token == r"\operatorname" else "ord")
        for kind, glyphs in _KINDS.items():
            if token in glyphs:
                return _Atom(_sign(glyphs[token]), "ord" if kind == "sign" else kind)
        return _Atom(self._structure(token) or self._word(token, is_alone))

    def _word(self, token: str, is_alone: bool) -> str:
        """Digits join into a number, and letters in a font into a name, unless in an argument."""
        word = known.LETTERS.get(token, token)
        run = r"[\d.]*\d|[A-Za-z]+" if self._font else r"[\d.]*\d"
        while not is_alone and self._tokens and re.fullmatch(run, word + self._tokens[0]):
            word += self._tokens.popleft()
        shown = escape("".join(_in_font(each, self._font) for each in word))
        if word[-1:].isdigit():
            return _tag("mn", shown)
        if not word.isalpha():
            return _sign(word) if len(word) == 1 else _tag("mtext", escape(word))
        if self._font == r"\mathit":
            return _tag('mi class="italic"', shown)
        is_upright = self._font in _UPRIGHT or (token in known.LETTERS and word.isupper())
        return _tag('mi mathvariant="normal"' if is_upright and len(word) == 1 else "mi", shown)

    def _structure(self, token: str) -> str:
        if token == "{":
            inside = self._until("}")
            self._next()
            return inside
        if token in known.ACCENTS:
            return _tag('mover accent="true"', self._argument(), _tag("mo", known.ACCENTS[token]))
        if token == r"\binom":
            stack = _tag('mfrac linethickness="0"', self._argument(), self._argument())
            return _fenced("(", stack, ")")
        if token in known.FRACTIONS:
            name = 'mfrac displaystyle="true"' if token == r"\dfrac" else "mfrac"
            return _tag(name, self._argument(), self._argument())
        if token == r"\sqrt" and self._peek() == "[":
            _, degree, _ = self._next(), self._until("]"), self._next()
            return _tag("mroot", self._argument(), degree)
        if token == r"\sqrt":
            return _tag("msqrt", self._argument())
        if token in (r"\underset", r"\overset"):
            note = self._argument(is_script=True)
            return _tag(f"m{token[1:-3]}", _tag("mrow", self._argument()), note)
        if token == r"\left":
            left, inside, _ = self._next(), self._until(r"\right"), self._next()
            return _fenced(left, inside, self._next())
        if token == r"\begin{cases}":
            return _fenced(r"\{", self._table("cases"), ".")
        if token == r"\begin{array}":
            self._argument()
            return self._table("array")
        return ""

    def _table(self, name: str) -> str:
        rows, end = [list[str]()], rf"\end{{{name}}}"
        while True:
            rows[-1].append(_tag("mtd", self._until("&", "\\\\", end)))
            if (token := self._next()) in (end, ""):
                return _tag(f'mtable class="{name}"', *[_tag("mtr", *row) for row in rows])
            if token != "&":
                rows.append([])


def _sign(glyph: str) -> str:
    """Not as `mo`, which a browser would stretch and space by rules of its own."""
    return _tag('mi mathvariant="normal"' if glyph in "∇∂" else "mi", escape(glyph))


def _fenced(left: str, inside: str, right: str) -> str:
    glyphs = {**known.SIGNS, **known.OPENING, **known.CLOSING, ".": ""}
    first, last = (_tag('mo stretchy="true"', escape(glyphs.get(e, e))) for e in (left, right))
    return _tag("mrow", first, inside, last)
