"""Displays that set something up, where only their form or what came before them shows it.

A name that is new has no value to derive. In doubt a relation stays a step.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofcheck.tools.reading.latex.names import GREEK

from .novelty import Novelty, stem, texts_of
from .parts import Display, Genre, Role, Sentence, Step, Tokens
from .roles import is_defining, is_deriving, is_listing_conditions, is_name, leading_words, role_of
from .stream import spelled
from .vocabulary import TEXTS, commands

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


def with_settings(
    passages: Sequence[Sentence | Display], novelty: Novelty
) -> list[Sentence | Display]:
    """With the roles of such displays put right."""
    found = list(passages)
    for at, passage in enumerate(passages):
        if isinstance(passage, Display):
            carried, chains = _carried(passage, found[at - 2] if at > 1 else None), []
            for chain in passage.chains:
                role = chain[0].role
                if role == Role.STEP and not chain[0].fault:
                    role = _role(chain, passage, carried, novelty.is_new(chain[0].left, at))
                chains.append(tuple(_starting_with(role, chain)))
            found[at] = replace(passage, chains=tuple(chains))
    return found


def _is_known(name: Tokens) -> bool:
    """It has a meaning of its own, as a variance, a derivative, an eigenvalue or a product has."""
    texts = texts_of(name)
    is_applied = texts[0].lstrip("\\") in GREEK and bool(stem(name)[1:])
    is_applied |= len(stem(name)) > 2 and all(map(str.isalpha, stem(name)))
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


def _role(chain: Sequence[Step], display: Display, carried: Role, is_new: bool) -> Role:
    first, genre = chain[0], display.block.genre if display.block else None
    if (role := role_of(carried, first.left, first.sign, True, display.block)) != Role.STEP:
        return role
    words, sign, right = leading_words(display.before), spelled(first.sign), spelled(first.right)
    is_list = display.chains[1:] and not any(each[1:] for each in display.chains)
    if is_list and genre in (None, Genre.REMARK) and is_listing_conditions(words):
        return Role.CONDITION
    if (
        genre != Genre.THEOREM
        and is_defining(words)
        and sign == "="
        and (is_list or chain is display.chains[0])
    ):
        return Role.CONDITION
    if (
        genre == Genre.THEOREM
        or first.reasons
        or not (is_name(first.left) and texts_of(first.left))
    ):
        return Role.STEP
    if is_deriving(words) or _is_known(first.left):
        return Role.STEP
    if sign == r"\in" and _SPACE.fullmatch(right):
        return Role.DEFINITION
    if sign != "=":
        return Role.STEP
    if genre == Genre.PROOF:
        return Role.DEFINITION if _APPOSITION.search(words) else Role.STEP
    is_again = any(stem(e[0].left) == stem(first.left) for e in display.chains if e is not chain)
    is_own = is_again or " ".join(stem(first.left)) + " " in " ".join(texts_of(first.right)) + " "
    is_named = (is_new and not is_own) or _APPOSITION.search(words)
    is_rule = _NEXT_MEMBER.search(spelled(first.left)) and _METHOD.search(words)
    is_datum = (_LISTED.match(right) or _NUMERALS.fullmatch(right)) and "^" not in texts_of(
        first.left
    )
    return Role.DEFINITION if is_named or ((is_rule or is_datum) and not chain[1:]) else Role.STEP


def _starting_with(role: Role, chain: Sequence[Step]) -> Iterator[Step]:
    """What follows a definition in its chain is derived."""
    previous = None
    for each in chain:
        is_reached = role != chain[0].role and (
            not previous or role in (Role.ASSUMPTION, Role.GOAL)
        )
        previous = replace(each, role=role if is_reached else each.role, previous=previous)
        yield previous
