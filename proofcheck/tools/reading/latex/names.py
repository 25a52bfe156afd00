"""The name of a symbol as a paper writes it: a letter, with its font, accent, marks and label."""

import re
import unicodedata
from typing import NamedTuple

from proofcheck.language.printing.vocabulary import LETTERS

GREEK = {name[1:]: glyph for name, glyph in LETTERS.items() if name not in (r"\partial", r"\hbar")}
ACCENTS = dict(hat="\u0302", tilde="\u0303", bar="\u0304", dot="\u0307", check="\u030c")
ACCENTS |= dict(vec="\u20d7", ddot="\u0308", underline="\u0332", breve="\u0306")
FONTS = dict(bf="BOLD", cal="BOLD SCRIPT", frak="BOLD FRAKTUR")
BOTH = "_^"  # the family of x_t^{(k)}
PAIR = "__"  # that of x_{t,i}, beside a family x_t of which it is no entry
SLOT = "•"  # where an argument stands in a name's form

_MARKS = {"*": "star", "'": "prime", "+": "plus", "-": "minus", "†": "dagger", "⊥": "perp"}
_RAISED = str.maketrans({"'": r"\prime ", "†": r"\dagger ", "⊥": r"\perp "})


class Name(NamedTuple):
    """`family` is the script that holds its index: `_` for x_t, `^` for x^{(k)}, or none."""

    letter: str  # x, eta, or a word
    font: str = ""
    accent: str = ""
    marks: str = ""  # stars, primes and signs above it
    label: str = ""  # a subscript that is no index
    family: str = ""
    form: str = ""  # how a function is written around its arguments, if not as f(x, y)

    def text(self) -> str:
        letter = GREEK.get(self.letter, self.letter)
        if self.font and len(letter) == 1:
            plain = re.sub(r"^(LATIN|GREEK) |LETTER |LUNATE ", "", unicodedata.name(letter))
            try:
                letter = unicodedata.lookup(f"MATHEMATICAL {FONTS[self.font]} {plain}")
            except KeyError:
                letter = f"{self.font}({letter})"
        marks = self.marks.translate(str.maketrans("+-", "⁺⁻"))
        label = f"_{GREEK.get(self.label, self.label)}" if self.label else ""
        return f"{letter}{ACCENTS.get(self.accent, '')}{marks}{label}{self.form}"

    def latex(self) -> str:
        shown = _spelled(self.letter)
        if self.font:
            shown = (rf"\math{self.font}" if len(shown) == 1 else r"\boldsymbol") + f"{{{shown}}}"
        shown = rf"\{self.accent}{{{shown}}}" if self.accent else shown
        marks = self.marks.translate(_RAISED).strip()
        shown += f"^{{{marks}}}" if marks else ""
        shown += f"_{{{_spelled(self.label)}}}" if self.label else ""
        return f"{{{shown}}}" + self.form.replace(SLOT, r"\cdot ") if self.form else shown

    def ascii(self) -> str:
        """Two names may agree in this."""
        pieces = [self.letter, self.font, self.accent, *map(_MARKS.get, self.marks), self.label]
        return "_".join(filter(None, pieces))


def _spelled(word: str) -> str:
    if word in GREEK:
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
