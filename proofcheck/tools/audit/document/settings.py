"""Displays that set something up, where only their form or what came before them shows it.

A name that is new has no value to derive. In doubt a relation stays a step.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from proofcheck.tools.reading.latex.names import GREEK

from .parts import Display, Genre, Role, Sentence, Step, Tokens
from .roles import is_defining, is_deriving, is_listing_conditions, is_name, leading_words, role_of
from .stream import spelled
from .vocabulary import TEXTS, commands

FORGOTTEN = 100  # passages after which a letter is free for another use
LONGEST = 4  # tokens that tell one name from another

_SILENT = {" ", "{", "}", *commands("left right big Big bigg Bigg displaystyle")}
_AFTER_STEM = {"_", "^", "(", "[", "'"}
_OPERATORS = {*TEXTS, *commands("operatorname mathop mathbb"), "P", "E"}
_CONTINUING = re.compile(r"\W*(?:and(?: also| similarly| likewise)?|as well as)\W*")
_SPACE = re.compile(r"\\mathbb ?\{?[RC]\}?(?:\^.*)?")
_LISTED = re.compile(r"(?:\\left)?(?:\\\{|\\lbrace)(?!\\begin)")
_NUMERALS = re.compile(r"\\begin\{[pb]?matrix\}[-\d.&\\ ]*\\end\{[pb]?matrix\}")
_NEXT_MEMBER = re.compile(r"[_^]\{\(?[a-z]\+1\)?\}|\([a-z]\+1\)")
_METHOD = re.compile(
    r"\b(?:method|algorithm|[ad]e?scent|updat\w+|step|iterat\w+|rule|scheme|search|sgd)s?\b"
)
_APPOSITION = re.compile(
    r"\b(?:the|an?|our|this) (?:[\w'-]+ ){,4}(?:function(?:al)?|matri(?:x|ces)|vector|set|sequence|"
    r"operator|estimator|loss|objective|risk|average|quantity|polynomial|lagrangian|potential|"
    r"model|map(?:ping)?|approximation|surrogate|predictor|classifier|network|kernel|notation|"
    r"action|point|choices)s?(?: x)?(?: of the (?:following )?form)?\W*$"
)


def with_settings(passages: Sequence[Sentence | Display]) -> list[Sentence | Display]:
    """With the roles of such displays put right."""
    names, found = _Names(), list[Sentence | Display]()
    for at, passage in enumerate(passages):
        if isinstance(passage, Sentence):
            names.note(passage.formulas, at)
        else:
            carried = _carried(passage, found[-2] if found[1:] else None)
            chains = []
            for chain in passage.chains:
                role = chain[0].role
                if role == Role.STEP and not chain[0].fault:
                    role = _role(chain, passage, carried, names.age(chain[0].left, passage, at))
                chains.append(tuple(_starting_with(role, chain)))
                names.note([each.tokens for each in chain], at)
            passage = replace(passage, chains=tuple(chains))
        found.append(passage)
    return found


class _Names:
    """Where each was last written."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, ...], list[int]] = {}

    def note(self, formulas: Sequence[Tokens], place: int) -> None:
        for texts in map(_texts, formulas):
            for start in range(len(texts)):
                for end in range(start + 1, min(start + LONGEST, len(texts)) + 1):
                    places = self._places.setdefault(texts[start:end], [])
                    places[:] = places if place in places else [*places[-1:], place]

    def age(self, name: Tokens, display: Display, place: int) -> float:
        """In passages. The words that lead to the display may introduce the name."""
        places = self._places.get(_stem(name)[:LONGEST], [])
        earlier = [each for each in places if not (display.before and each == place - 1)]
        return place - max(earlier, default=-inf)


def _texts(tokens: Tokens) -> tuple[str, ...]:
    return tuple(each.text for each in tokens if each.text not in _SILENT)


def _stem(name: Tokens) -> tuple[str, ...]:
    """Without its scripts and arguments, but C_1 is another name than C_2."""
    texts = _texts(name)
    end = next((at for at, each in enumerate(texts) if each in _AFTER_STEM), len(texts))
    return texts if re.fullmatch(r"[A-Z]_\d", "".join(texts)) else texts[:end]


def _is_known(name: Tokens) -> bool:
    """It has a meaning of its own, as a variance, a derivative, an eigenvalue or a product has."""
    texts = _texts(name)
    is_applied = texts[0].lstrip("\\") in GREEK and bool(_stem(name)[1:])
    is_applied |= len(_stem(name)) > 2 and all(map(str.isalpha, _stem(name)))
    is_spectral = texts[0] in (r"\lambda", r"\sigma") and texts[1:2] == ("_",) and "(" in texts
    return texts[0] in _OPERATORS or is_applied or is_spectral or ("'" in texts and "(" in texts)


def _carried(display: Display, last: Sentence | Display | None) -> Role:
    """After a mere "and", the role of the display before."""
    is_joined = display.before and _CONTINUING.fullmatch(display.before.text)
    if not (is_joined and isinstance(last, Display) and last.after is display.before):
        return Role.STEP
    roles = {chain[0].role for chain in last.chains}
    is_stated = display.block and display.block.genre == Genre.THEOREM
    if is_stated and not display.after and roles != {Role.DEFINITION}:
        return Role.STEP  # it may be the conclusion
    return roles.pop() if len(roles) == 1 else Role.STEP


def _role(chain: Sequence[Step], display: Display, carried: Role, age: float) -> Role:
    first, genre = chain[0], display.block.genre if display.block else None
    if (role := role_of(carried, first.left, first.sign, True, display.block)) != Role.STEP:
        return role
    words, sign, right = leading_words(display.before), spelled(first.sign), spelled(first.right)
    is_list = display.chains[1:] and not any(each[1:] for each in display.chains)
    if is_list and genre in (None, Genre.REMARK) and is_listing_conditions(words):
        return Role.CONDITION
    if genre != Genre.THEOREM and is_defining(words) and sign == "=" and chain is display.chains[0]:
        return Role.CONDITION
    if genre == Genre.THEOREM or first.reasons or not (is_name(first.left) and _texts(first.left)):
        return Role.STEP
    if is_deriving(words) or _is_known(first.left):
        return Role.STEP
    if sign == r"\in" and _SPACE.fullmatch(right):
        return Role.DEFINITION
    if sign != "=":
        return Role.STEP
    if genre == Genre.PROOF:
        return Role.DEFINITION if _APPOSITION.search(words) else Role.STEP
    is_own = " ".join(_stem(first.left)) + " " in " ".join(_texts(first.right)) + " "
    is_new = (age > FORGOTTEN and not is_own) or _APPOSITION.search(words)
    is_rule = _NEXT_MEMBER.search(spelled(first.left)) and _METHOD.search(words)
    is_datum = (_LISTED.match(right) or _NUMERALS.fullmatch(right)) and "^" not in _texts(
        first.left
    )
    return Role.DEFINITION if is_new or ((is_rule or is_datum) and not chain[1:]) else Role.STEP


def _starting_with(role: Role, chain: Sequence[Step]) -> Iterator[Step]:
    """What follows a definition in its chain is derived."""
    previous = None
    for each in chain:
        is_reached = role != chain[0].role and (
            not previous or role in (Role.ASSUMPTION, Role.GOAL)
        )
        previous = replace(each, role=role if is_reached else each.role, previous=previous)
        yield previous
