"""What a paper's words say, anywhere, that keeps a name from being taken for a constant."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...reading.latex.unknowns import letters
from ..document.parts import Document, Role, Sentence, source

_SCRIPT = r"[_^](?:\{[^{}$]*\}|\\?[\w*])"
_FONT = r"(?:\\math(?:cal|bf) ?\{?)?"
_NAME = rf"\${_FONT}(\\?[A-Za-z]+)\}}?(?:{_SCRIPT})*"
_ONE = rf"{_FONT}\\?[A-Za-z]+\}}?(?:{_SCRIPT})*"
_NAMES = rf"\$({_ONE}(?:(?:, ?|\$,? and \$|\$, \$){_ONE}){{,5}})"
_IS = r"(?: ?(?:>|\\(?:in|geq?)\b)[^$]*)?\$,? (?:be|is|are|denotes?) (?:[^\s,.]+ ){0,4}\S*?"
_CHANCY = (
    r"(?:random|stopping|stochastic|empirical|noisy|noise|[Gg]aussian|zero.mean|mean.zero|drawn"
    r"|sampled|martingale|i\.?i\.?d|distributed|Bernoulli|[Bb]inomial|Poisson|Rademacher|r\.v\b"
    r"|uniform(?:ly)? (?:on|over|in|from)|independent(?:ly)?\b(?! of)|(?:data|sample).dependent"
    r"|standard normal|measurable|estimat(?:e|or)\b|hitting|first (?:time|round|step|iteration)"
    r"|(?:depend\w*|based) on the (?:data|sample)|number of (?:times|pulls|plays|visits)"
    r"|number of \w+ (?:until|before)|indicator|clipping)"
)
_DRAWING = r"(?:[Dd]raw(?:s|ing)?|[Ss]ampl(?:es?|ing)|estimat(?:e|or)|r\.v\.s?|i\.?i\.?d\.?)"
_DRAWN = (
    r"(?:uniformly|(?:at )?random|independently|i\.?i\.?d|drawn|sampled|with probability prop"
    r"|(?:follows|has) (?:an?|the) [^.,]{,30}(?:distribution|law)|depends on the (?:data|sample))"
)
_RANDOM = re.compile(
    rf"{_NAMES}{_IS}{_CHANCY}"
    rf"|\b(?:(?:random|noise)(?: \w+)?|stopping time|prior (?:on|over)|{_DRAWING}) {_NAMES}"
    r"(?:\$| ?\\in)"
    rf"|(?<!\bof )(?<!\bin )(?<!from ){_NAMES}(?: ?\\in\b[^$]*)?\$ {_DRAWN}"
    rf"|{_NAME}(?: ?\\in\b[^$]*)?\$ (?:be|is|denotes?) [a-z ]+, which "
    rf"(?:\w+ ){{,3}}(?:random|draws)"
    rf"|{_NAMES} ?(?:\\(?:overset|stackrel)[^$]{{,30}})?\\sim\b"
    rf"|{_NAME} ?:?= ?\\(?:min|inf|max)\s*(?:\\left)?\\\{{[^$,]*(?::|\\mid|\|)"
)
_EVENT = re.compile(
    rf"{_NAMES}{_IS}event|\bevents? {_NAMES}"
    rf"|{_NAME} ?(?::?=|\\coloneqq|\\triangleq) ?(?:\\[A-Za-z]+)?\\\{{[^$]*(?:[<>=]|\\(?:[lg]e|in))"
)
_TUPLE = re.compile(rf"{_NAME} ?:?= ?(?:\(|\\\{{)([^$(){{}}]*,[^$()]*?)(?:\)|\\\}})")
_ADAPTIVE = re.compile(
    r"\b(?:adaptive|adagrad|adam|rmsprop|polyak|armijo|backtrack|line.?search|normali[sz]ed)", re.I
)


class Said(NamedTuple):
    random: set[str]  # letters
    events: set[str]
    parts: dict[str, set[str]]  # x and y, for z = (x, y)
    is_adaptive: bool  # step sizes may depend on the iterates
    has_signs: bool  # a mean over sigma is one over Rademacher signs


@lru_cache(1)
def said(document: Document) -> Said:
    texts = [each.text for each in document.passages if isinstance(each, Sentence)]
    texts += [f"${source(each.tokens)}$" for each in document.steps if each.token.text == r"\sim"]

    defined = [f"${source(each.tokens)}$" for each in document.steps if each.role != Role.STEP]

    def named(pattern: re.Pattern[str], among: list[str]) -> set[str]:
        names = " ".join("".join(e) for words in among for e in pattern.findall(words))
        return letters(re.sub(rf"{_SCRIPT}| and ", " ", names))

    parts: dict[str, set[str]] = {}
    for whole, listed in (each for words in texts for each in _TUPLE.findall(words)):
        items = (re.sub("[_^].*", "", each) for each in listed.split(","))
        parts.setdefault(whole.lstrip("\\"), set()).update(letters(" ".join(items)))
    is_adaptive, has_signs = any(map(_ADAPTIVE.search, texts)), "Rademacher" in "".join(texts)
    random, events = named(_RANDOM, texts), named(_EVENT, [*texts, *defined])
    return Said(random, events, parts, is_adaptive, has_signs)
