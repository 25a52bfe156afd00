"""Signs to which a paper gives a meaning of its own. No formula is then read in the usual one."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from ...reading.latex.atoms import LENGTH
from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.unknowns import Sort
from ..document.parts import Display, Role, Sentence, source
from .appearance import is_e_a_vector, rows
from .letters import ROOT, SIZES
from .mentions import free
from .norms import is_euclidean
from .passages import Passages
from .wording import INDEFINITE, NOTATION, OTHER_BASE

NORM, LOGARITHM, METRIC = "norm", "logarithm", "metric"
NO_ENTRY = "no entry of "  # and a letter

_LETTER = r"(?P<letter>\\[a-z]+|[A-Za-z])"
_DEFINED = r" ?(?::?=|\\coloneqq|\\triangleq)[^$]*(?<![A-Za-z\\])(?P=letter)(?![a-z])"
_CALLED = r"\$,? (?:\w+ ){,2}?(?:is|be|denotes?|denoting|for the|stands|represents?)\b"
_OF_INVERSES = (
    r"(?:\^\{-1\}|\binverses\b)[^.]{,200}(?i:pseudo-? ?inverse|moore|generali[sz]ed inverse)"
)
_DESCRIBED = re.compile(
    rf"\$(\w)(?:[(\[][ijk][)\]]|_\{{(?:[ij], ?t|t, ?[ij])\}}){_CALLED}(?P<rest>.{{,60}})"
)
_AN_ENTRY = re.compile(
    r"(?:th|its) (?:entry|coordinate|component|element)|probabilit|weight|loss|partial|respect to"
)
_NEVER = "(?!)"
_BAR = r"(?:\\left|\\right)?(?:\||\\[lr]?vert ?)"


def _introducing(letter: str) -> str:
    """As in `let $E(u)$ denote`, `the energy $E(u) = u^2$` and `$E \\in R$`."""
    name = rf"\$\{{?(?:\\(?:mathbf|bm|bf|boldsymbol) ?\{{?)?{letter}\}}*"
    value = rf"(?:\\left)?[(\[](?:\\cdot|{_LETTER})(?:\\right)?[)\]]"
    declared = r" ?(?::?=|[:<>]|\\(?:in|colon|[gl]eq?|coloneqq)(?![a-z]))"
    return rf"{name}(?:{declared}|{_CALLED}|{value}(?:{_CALLED}|(?![^$]*{letter}){_DEFINED}))"


@dataclass(frozen=True)
class Sign:
    name: str
    introduced: str  # a pattern of the words that say what it is
    usual: str  # and of those that confirm its usual meaning
    is_in: Callable[[Syntax], bool]

    def is_usual(self, text: str) -> bool | None:
        """Nothing, if the text does not say."""
        return bool(re.search(self.usual, text)) if re.search(self.introduced, text) else None


def _has_plain(sort: Sort, letter: str) -> Callable[[Syntax], bool]:
    """Of a relation, as in P(X > 0), it can only be the usual one."""
    start = re.compile(rf"(?:\\mathbf |\{{ )*{letter}\b(?!.*(?:[<>]|\\(?:[lg]eq?|in)\b))")
    return lambda formula: any(
        each.name == sort.label and start.match(each.parts[0].text) for each in formula.walk()
    )


def _has_identity(formula: Syntax) -> bool:
    is_member = formula.kind == "sub" and formula.parts[1].name.letter not in SIZES
    parts = formula.parts[is_member and formula.parts[0].kind == "name" :]
    return formula.name.letter == "I" or any(map(_has_identity, parts))


def _has_eulers_number(formula: Syntax) -> bool:
    """Other than as the base of a power."""
    powers = {id(each.parts[0]) for each in formula.walk() if each.kind in ("sup", "sub")}
    has_e = any(each.name == Name("e") and id(each) not in powers for each in free(formula))
    return has_e and not is_e_a_vector(formula)


def _has_power(sign: str) -> Callable[[Syntax], bool]:
    """Of a capital, with this sign in its exponent."""
    return lambda formula: any(
        any(name.letter[:1].isupper() for name in each.parts[0].names())
        and any(part.text == sign for part in each.parts[1].walk())
        for each in formula.walk()
        if each.kind == "sup"
    )


def _has_norm(is_mark: Callable[[str], bool]) -> Callable[[Syntax], bool]:
    def is_in(formula: Syntax) -> bool:
        marked = (each.parts for each in formula.walk() if each.kind == "sub")
        marks = (mark for base, mark, *_ in marked if base.kind == "norm")
        return any(is_mark(e.text or e.name.letter) for mark in marks for e in mark.walk())

    return is_in


def _has_two_products(formula: Syntax) -> bool:
    """By itself, any inner product has the laws of the usual one."""
    kinds = {each.kind for each in formula.walk()}
    return "inner" in kinds and bool(kinds & {"transposed", "big"} or any(rows(formula)))


SIGNS = (
    Sign(
        "E", _introducing("E"), r"(?i)expect|mean|averag|\\int", _has_plain(Sort.EXPECTATION, "E")
    ),
    Sign(
        "P",
        _introducing("P"),
        r"(?i)probab|distribution|\blaw\b|measure",
        _has_plain(Sort.PROBABILITY, "P"),
    ),
    Sign(
        "I",
        _introducing(r"I\}?_\{?[dmnp]") + rf"|\$I{_CALLED}[^$,]*(?:information|matrix|operator)",
        r"(?i)identity|unit matrix",
        _has_identity,
    ),
    Sign("e", r"\$e\b[^$]*\$[^$.]{,200}\b(?:ones|all-one)\b", r"Euler", _has_eulers_number),
    Sign(
        "single bars",
        rf"\${_BAR} ?(?:\\cdot|{_LETTER}) ?{_BAR}"
        r"(?:\$.{,200}\bnorm\b|(?= ?:?= ?\\(?:max|sum|\|)))|"
        r"(?i:(?:absolute value|modul)[^.]{,200}(?:entry|element|component|coordinate)-? ?wise)",
        r"(?i)euclid|\\ell_\{?2|\b2\$?-norm|l_2|\|_2",
        lambda formula: any((e.kind, e.text) == ("abs", LENGTH) for e in formula.walk()),
    ),
    Sign("an inverse", _OF_INVERSES, r"\^\{?(?:\\dagger|\+)", _has_power("-")),
    Sign(
        "a root", r"\^\{(?:1/2|\\frac ?\{?1\}?\{?2\}?)\}[^.]{,200}Cholesky", _NEVER, _has_power("2")
    ),
    Sign(
        "a weighted norm",
        r"\$\\\| ?(?P<letter>\w) ?\\\|_\{?([A-EG-Z])\}? ?:?= ?\\\| ?\2 ?(?P=letter)",
        _NEVER,
        _has_norm(str.isupper),
    ),
    Sign(
        "a p-norm",
        r"\$(?:0 ?< ?)?p ?(?:\\in ?\(0, ?1[)\]]|< ?1)\$",
        _NEVER,
        _has_norm(lambda mark: "p" in mark.split()),
    ),
    Sign(
        "a distribution's range",
        r"(?:distribution|probability vector|simplex)[^.]{,80}\\\{ ?0 ?,",
        _NEVER,
        lambda formula: any(r"\sim" in each.text for each in formula.walk()),
    ),
    Sign(
        "the inner product",
        rf"\$(?:\\left)?\\langle ?{_LETTER} ?, ?(?:\\[a-z]+|\w) ?(?:\\right)?\\rangle{_DEFINED}",
        r"= ?(?:\S+?\^\{?(?:T|\\top|\\intercal)\}? ?[a-z]|\\sum\S*(?: ?[a-z]_\{?\w+\}?){2})[.,]?\$|"
        r"[Tt]r(?:ace)?\b|\\cdot",
        _has_two_products,
    ),
)


class Unusual:
    def __init__(self, paper: Passages) -> None:
        self._paper = paper
        texts = [_said(each) for each in paper.document.passages]
        self._lasting = [
            at
            for at, text in enumerate(texts)
            if not paper.block(at) and NOTATION.search(text)
            if is_euclidean(text) is not None or OTHER_BASE.search(text) or INDEFINITE.search(text)
        ]
        self._no_entries = [  # as x(i) is "the i-th largest", and so no entry of x
            (at, NO_ENTRY + found[1])
            for at, text in enumerate(texts)
            for found in _DESCRIBED.finditer(text)
            if not _AN_ENTRY.search(found["rest"])
        ]
        self._meanings: dict[Sign, list[tuple[int, bool]]] = defaultdict(list)
        for sign in SIGNS:
            for at, text in enumerate(texts):
                if (is_usual := sign.is_usual(text)) is not None:
                    self._meanings[sign].append((at, is_usual))

    def at(self, place: int, near: Collection[int]) -> set[str]:
        """The last words on a sign decide, be they in the sentence after the display."""
        places = sorted({*near, *[at for at in self._lasting if at < place]})
        texts = list(map(self._paper.text, places))
        norms = [each for text in texts if (each := is_euclidean(text)) is not None]
        found = {NORM: norms[-1:] == [False], LOGARITHM: any(map(OTHER_BASE.search, texts))}
        found[METRIC] = any(map(INDEFINITE.search, [*texts, self._paper.text(place + 1)]))
        for sign, meanings in self._meanings.items():
            said = [is_usual for at, is_usual in meanings if at <= place + 1 and at != place]
            found[sign.name] = said[-1:] == [False]
        found |= {each: True for at, each in self._no_entries if at <= place + 1}
        return {each for each in found if found[each]}


def _said(passage: Sentence | Display) -> str:
    """A displayed definition counts with the words that lead to it."""
    if isinstance(passage, Sentence):
        return passage.text
    own = [f"${source(e.tokens)}$" for e in passage.steps if e.role == Role.DEFINITION]
    return " ".join([passage.before.text, *own] if own and passage.before else own)


def misreadings(formula: Syntax, unusual: Collection[str]) -> Iterator[str]:
    """Why the formula may mean something else than it would be read as."""
    if METRIC in unusual and any(each.letter == ROOT for each in formula.names()):
        yield "its inner product may not be definite."
    for sign in SIGNS:
        if sign.name in unusual and sign.is_in(formula):
            yield f"the text gives {sign.name} a meaning of its own."
