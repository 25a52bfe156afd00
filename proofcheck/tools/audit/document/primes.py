"""Some authors write A' or A^t for a transpose. Only the whole paper shows that."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from proofcheck.tools.reading.latex.atoms import is_letter
from proofcheck.tools.reading.latex.tokens import Token

from .rows import bare
from .vocabulary import commands

FEWEST = 3  # sure transposes, in a paper that has such

_SURE = re.compile(r" ([A-Za-z]|\\[a-z]+) ' (?:[A-Z] )?\1(?= )|\) ' [A-Z]")  # x'Ax, (x - y)'A
_SURE_T = re.compile(  # x^t A x, and the gradient's row
    r" ([a-z]) \^ (?:t|\{ t \}) [A-Z] \1 (?!\^)|\\nabla \S+ \( [^()]*\) \^ (?:t|\{ t \}) "
)
_ROUND = re.compile(r"_ (?:\{ (?:\S+ , )?)?t\b|\{ t [-+=]")
_USUAL = re.compile(r"\\top|\\intercal|\^ (?:\{ T \}|T) [A-Z(]")
_FUNCTIONS = {*"fghF", *commands("phi varphi psi ell sigma")}
_SCRIPT = r"(?:\{[^{}]*\}|\S+)"
_STEM = re.compile(rf"(\S*)(?: _ {_SCRIPT})?$")
_ARGUMENT = re.compile(rf"\( \S+(?: '| [_^] {_SCRIPT})* (?:[),;|]|\\mid)")
_NEAR = 16  # tokens, in which a name with its scripts fits
_OPENERS = {"(", *commands("nabla mathbf bm boldsymbol bar hat tilde")}


def transposing(displays: Iterable[Sequence[Token]]) -> Callable[[Sequence[Token]], list[Token]]:
    """What gives a display of this paper the usual sign for a transpose."""
    written = "".join(f" {token.text}" for each in displays for token in bare(each)) + " "
    fewest = max(FEWEST, len(_USUAL.findall(written)))
    if len(_SURE.findall(written)) >= fewest:
        return _of_primes
    return _of_small_t if len(_SURE_T.findall(written)) >= fewest else list


def _of_small_t(tokens: Sequence[Token]) -> list[Token]:
    """A raised t is one before a factor, and after a capital, unless the display has a round t."""
    shown, marks = [*bare(tokens), Token("")], set[int]()
    texts = [each.text for each in shown]
    if _ROUND.search(" ".join(texts)):
        return list(tokens)
    for at in (at for at, each in enumerate(texts) if each == "^" and at):
        script = texts[at + 1 : at + 4] if texts[at + 1] == "{" else texts[at + 1 : at + 2]
        after = "".join(texts[at + 1 + len(script) :][:1])
        is_factor = is_letter(after) or after in _OPENERS or texts[at - 1].isupper()
        is_limit = not {r"\sum", r"\prod", r"\int"}.isdisjoint(_scripted(texts[:at]))
        if "".join(script).strip("{}") == "t" and is_factor and not is_limit:
            marks.add(id(shown[at + 1 + len(script) // 2]))
    return [replace(each, text=r"\top") if id(each) in marks else each for each in tokens]


def _scripted(before: Sequence[str]) -> list[str]:
    """The sign that a superscript here belongs to."""
    return _STEM.findall(" ".join(each for each in before[-_NEAR:] if each != r"\limits"))[:1]


def _of_primes(tokens: Sequence[Token]) -> list[Token]:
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
        is_function = _scripted(texts[:at])[0] in _FUNCTIONS or _ARGUMENT.match(
            " ".join(texts[at + 1 : at + _NEAR])
        )
        if not is_function and (is_array or is_factor):
            marks.add(id(shown[at]))
    return [
        replace(each, text=text)
        for each in tokens
        for text in (("^", r"\top") if id(each) in marks else (each.text,))
    ]
