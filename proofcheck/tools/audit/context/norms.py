"""Whether a paper's words make an unmarked norm the Euclidean one."""

import re

_BAR = r"(?:\\left|\\right)?(?:\\\||\\[lr]?Vert|\|\|)"
_UNMARKED = re.compile(
    rf"{_BAR}[{{ ]*\\cdot[}} ]*{_BAR}(?!_)|(?<=\$){_BAR}[{{ ]*(?P<letter>\w)[}} ]*{_BAR}(?=\$)"
)
_USUAL = r"euclid\w*|(?:\\ell|\bl)_\{?2|\b2\$?-norm|\|_\{?2|spectral|operator|frobenius"
_OTHER = (
    r"non-?euclid|not (?:\w+ ){,2}euclid|(?:\\ell|\bl)[_^]\{?(?:1|p|\\infty)|"
    r"\b(?:1|p|infty|infinity|sup|supremum|max|maximum|uniform|nuclear|trace|weighted|dual|a)"
    r"\$?[- ]norm"
)
_CALLED = re.compile(rf"(?P<other>{_OTHER})|{_USUAL}", re.I)
_JUST_CALLED = re.compile(rf"(?:{_CALLED.pattern})[}}$ -]*(?:norm)? \$$", re.I)
_JOINED = re.compile(r"\$(?:,| and|, and) \$[^$]*\$")  # as in "‖·‖ and ‖·‖_2 denote"
_IN_GENERAL = re.compile(
    r"\b(?:arbitrary|general|any|some|dual) norms?\b|\bnormed\b|\bbanach space|"
    rf"\b(?:all norms are|(?:equip|endow)\w* [^.]{{,40}}?with) (?:the )?\$?(?:{_OTHER})",
    re.I,
)
_OTHER_FORMULA = re.compile(  # as in ‖A‖ = max |A_ij|, ‖x‖ = ‖x‖_1 and ‖x‖ = √(x^T A x)
    r"\$\\\| ?(\w) ?\\\| ?(?::?=|\\coloneqq|\\triangleq) ?(?:\\(?:max|sum)(?:_\{?[1ij]| ?\|)|"
    r"\\\| ?\1 ?\\\|_\{?(?:1|\\infty|[A-EG-Z])|\\sqrt\{\1\^\{?(?:T|\\top)\}? ?[A-Z])"
)


def is_euclidean(text: str) -> bool | None:
    """The name just before the norm decides, or the first after it. Nothing, if it has none."""
    if _IN_GENERAL.search(text) or _OTHER_FORMULA.search(text):
        return False
    if not (norm := _UNMARKED.search(text)) or (norm["letter"] and "norm" not in text):
        return None
    joined = _JOINED.match(text, norm.end())
    called = _JUST_CALLED.search(text, 0, norm.start())
    called = called or _CALLED.search(text, (joined or norm).end()) or _CALLED.search(text)
    return not called["other"] if called else None if norm["letter"] else False
