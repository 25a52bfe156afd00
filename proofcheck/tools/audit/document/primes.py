"""Some authors write A' for a transpose. Only the whole paper shows that."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from proofcheck.tools.reading.latex.atoms import is_letter
from proofcheck.tools.reading.latex.tokens import Token

from .rows import bare
from .vocabulary import commands

FEWEST = 3  # sure transposes, in a paper that has such

_SURE = re.compile(r" ([A-Za-z]|\\[a-z]+) ' (?:[A-Z] )?\1(?= )|\) ' [A-Z]")  # x'Ax, (x - y)'A
_USUAL = re.compile(r"\\top|\\intercal|\^ (?:\{ T \}|T) [A-Z(]")
_FUNCTIONS = {*"fghF", *commands("phi varphi psi ell sigma")}
_SCRIPT = r"(?:\{[^{}]*\}|\S+)"
_STEM = re.compile(rf"(\S*)(?: _ {_SCRIPT})?$")
_ARGUMENT = re.compile(rf"\( \S+(?: '| [_^] {_SCRIPT})* (?:[),;|]|\\mid)")
_NEAR = 16  # tokens, in which a name with its scripts fits
_OPENERS = {"(", *commands("nabla mathbf bm boldsymbol bar hat tilde")}


def is_transposing(displays: Iterable[Sequence[Token]]) -> bool:
    written = "".join(f" {token.text}" for each in displays for token in bare(each)) + " "
    return len(_SURE.findall(written)) >= max(FEWEST, len(_USUAL.findall(written)))


def with_transposes(tokens: Sequence[Token]) -> list[Token]:
    """A prime is one before a factor, after a bracket or a capital, and at the end of x x'.

    It is none on a function, as in f_i'(x + h) and V'(s).
    """
    shown = [Token(""), Token(""), *bare(tokens), Token("")]
    marks = set[int]()
    texts = [each.text for each in shown]
    for at in (at for at, each in enumerate(texts) if each == "'"):
        earlier, base, _, after = texts[at - 2 : at + 2]
        is_array = base == ")" or base.isupper() or base == earlier
        is_factor = is_letter(after) or after in _OPENERS
        stem = _STEM.findall(" ".join(texts[max(at - _NEAR, 0) : at]))[0]
        is_function = stem in _FUNCTIONS or _ARGUMENT.match(" ".join(texts[at + 1 : at + _NEAR]))
        if not is_function and (is_array or is_factor):
            marks.add(id(shown[at]))
    return [
        replace(each, text=text)
        for each in tokens
        for text in (("^", r"\top") if id(each) in marks else (each.text,))
    ]
