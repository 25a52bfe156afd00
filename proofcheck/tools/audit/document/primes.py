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
_OPENERS = {"(", *commands("nabla mathbf bm boldsymbol bar hat tilde")}


def is_transposing(displays: Iterable[Sequence[Token]]) -> bool:
    written = "".join(f" {token.text}" for each in displays for token in bare(each)) + " "
    return len(_SURE.findall(written)) >= max(FEWEST, len(_USUAL.findall(written)))


def with_transposes(tokens: Sequence[Token]) -> list[Token]:
    """A prime is one before a factor, after a bracket or a capital, and at the end of x x'."""
    shown = [Token(""), Token(""), *bare(tokens), Token("")]
    marks = set[int]()
    for earlier, base, prime, after in zip(*[shown[at:] for at in range(4)], strict=False):
        is_array = base.text == ")" or base.text.isupper() or base.text == earlier.text
        is_factor = is_letter(after.text) or after.text in _OPENERS
        if prime.text == "'" and base.text not in _FUNCTIONS and (is_array or is_factor):
            marks.add(id(prime))
    return [
        replace(each, text=text)
        for each in tokens
        for text in (("^", r"\top") if id(each) in marks else (each.text,))
    ]
