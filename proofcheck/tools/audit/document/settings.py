"""Displays that set something up, where only their form or what came before them shows it.

In doubt a relation stays a step.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from .introductions import is_given_in_theorem, is_introduced, is_named, is_quantity
from .novelty import Novelty, stem, texts_of
from .parts import Block, Display, Genre, Role, Sentence, Step, Tokens
from .posing import is_objective, is_posed
from .roles import (
    is_concluding,
    is_defining,
    leading_words,
    role_of,
)
from .stream import spelled

REMEMBERED = 40  # passages, in which an equation for a name is sought

_STIPULATING_BLOCKS = (Genre.DEFINITION, Genre.ALGORITHM)
_BELIEVED = (Role.DEFINITION, Role.CONDITION)

_CONTINUING = re.compile(r"\W*(?:and(?: also| similarly| likewise)?|as well as)\W*")
_RESTATING = re.compile(r"\W*(?:(?:or,? )?equivalently|that is|i\.e\.)\W*", re.I)
_SUPPOSING = re.compile(r"\W*(?:let|suppose|assume|consider)\b(?!.*(?:;|, which))")
_STIPULATING = re.compile(r"\b(?:defin|denot|let\b|set|choos|pick|tak|where|assum|suppos)")
_ANOTHER = re.compile(
    r"\b(?:consider|example|instance|another|alternative|now|next|instead|updat|if\b)"
)
_DEFINING = re.compile(r"\b(?:defin|let\b|set\b|choos|assum|suppos)")
_ANOTHER_RULE = re.compile(r"\b(?:consider|example|instance|another|alternative|instead|replac)")
_OF_A_ROUND = re.compile(r"[_^]\(?[tkni](?:\+1)?\)?")
_HAVING = re.compile(r"\b(?:we (?:have|get|obtain)|gives|yields)(?: that)?\W*$")


def with_settings(
    passages: Sequence[Sentence | Display], novelty: Novelty
) -> list[Sentence | Display]:
    """With the roles of such displays put right."""
    found = list(passages)
    for at, passage in enumerate(passages):
        if isinstance(passage, Display):
            carried, chains = _carried(passage, found[max(0, at - 2) : at]), []
            for chain in passage.chains:
                first, role = chain[0], chain[0].role
                if role == Role.STEP and not first.fault:
                    role = _role(chain, passage, carried, novelty.is_new(first.left, at))
                elif _is_worked_out(chain, passage):
                    role = Role.STEP
                earlier = found[max(0, at - REMEMBERED) : at]
                if role in _BELIEVED and (
                    _has_its_value(first, passage, earlier[-2:])
                    or _follows_from_its_formula(first, passage, earlier)
                ):
                    role = Role.STEP
                chains.append(tuple(_starting_with(role, chain)))
            found[at] = replace(passage, chains=tuple(chains))
    return found


def _is_worked_out(chain: Sequence[Step], display: Display) -> bool:
    """Its form overrules the words, which made a definition or a goal of it."""
    first, words = chain[0], leading_words(display.before)
    signs = [spelled(each.sign) for each in chain]
    if display.genre in _STIPULATING_BLOCKS:
        return False
    if first.role == Role.DEFINITION:
        return signs[0] == "=" and is_quantity(first) and not _STIPULATING.search(words)
    is_before_arrow = display.chains[1:] and chain is display.chains[0] and _HAVING.search(words)
    is_calculation = "=" in signs and bool(chain[3:] or (chain[1:] and is_before_arrow))
    return first.role == Role.GOAL and is_calculation


def _has_its_value(first: Step, display: Display, earlier: Sequence[Sentence | Display]) -> bool:
    """An equation in the text has just given it, so this one is worked out of that."""
    if display.genre in _STIPULATING_BLOCKS or spelled(first.sign) != "=":
        return False
    is_set_anew = _STIPULATING.search(words := leading_words(display.before)) or _ANOTHER.search(
        words
    )
    near = [display.before] if is_set_anew else earlier
    left = texts_of(first.left)
    names = (left, left[:-2]) if left[-2:] == ("^", "2") else (left,)
    return any(
        texts_of(formula)[: len(name) + 1] == (*name, "=")
        for each in near
        if isinstance(each, Sentence) and each.block is display.block
        for formula, name in product(each.formulas, names)
    )


def _follows_from_its_formula(
    first: Step, display: Display, earlier: Sequence[Sentence | Display]
) -> bool:
    """A recursion for r_t is derived, if r_t has a formula or its proof has given it a rule."""
    name, words = stem(first.left), leading_words(display.before)
    if display.genre in _STIPULATING_BLOCKS or spelled(first.sign) != "=":
        return False
    if (
        not _is_recursive(name, first.right)
        or _DEFINING.search(words)
        or _ANOTHER_RULE.search(words)
    ):
        return False
    return any(
        stem(left) == name
        and _OF_A_ROUND.fullmatch("".join(texts_of(left)[len(name) :]))
        and (each.block is display.block is not None or not _is_recursive(name, right))
        for each in earlier
        if each.section == display.section and each.block in (None, *_with_theorem(display))
        for left, right in _equations(each)
        if _is_recursive(name, right) or not _is_start(right)
    )


def _is_recursive(name: tuple[str, ...], value: Tokens) -> bool:
    return f" {' '.join(name)} " in f" {' '.join(texts_of(value))} "


def _is_start(value: Tokens) -> bool:
    """It does not vary with the round."""
    return {"t", "k", "n", "i"}.isdisjoint(texts_of(value))


def _with_theorem(display: Display) -> tuple[Block | None, ...]:
    return display.block, display.block and display.block.proves


def _equations(passage: Sentence | Display) -> Iterator[tuple[Tokens, Tokens]]:
    """The sides of those in its text, and of its displayed definitions."""
    if isinstance(passage, Display):
        yield from ((e.left, e.right) for e in passage.steps if e.role == Role.DEFINITION)
        return
    for formula in passage.formulas:
        texts = [each.text for each in formula]
        if sign := next((each for each in (":", "=", r"\coloneqq") if each in texts), None):
            yield formula[: texts.index(sign)], formula[texts.index(sign) + 1 :]


def _carried(display: Display, earlier: Sequence[Sentence | Display]) -> Role:
    """After a mere "and", the role of the display before. A problem goes on with no word."""
    last = next((each for each in reversed(earlier) if isinstance(each, Display)), None)
    if not last or (last.block, last.section) != (display.block, display.section):
        return Role.STEP
    roles = {chain[0].role for chain in last.chains}
    if not display.before:
        is_list = not (display.block or any(each[1:] for each in display.chains))
        is_problem = roles == {Role.GOAL} and (not last.before or is_objective(last.steps[0]))
        return Role.GOAL if is_list and is_problem else Role.STEP
    if display.genre == Genre.THEOREM and not display.after and roles != {Role.DEFINITION}:
        return Role.STEP  # it may be the conclusion
    is_joined = _CONTINUING.fullmatch(display.before.text)
    is_restated = roles == {Role.GOAL} and _RESTATING.fullmatch(display.before.text)
    return roles.pop() if len(roles) == 1 and (is_joined or is_restated) else Role.STEP


def _role(chain: Sequence[Step], display: Display, carried: Role, is_new: bool) -> Role:
    first = chain[0]
    if (role := role_of(carried, first.left, first.sign, True, display.block)) != Role.STEP:
        return role
    if display.genre == Genre.THEOREM:
        return _stated(first, display)
    words, sign = leading_words(display.before), spelled(first.sign)
    is_list = bool(display.chains[1:]) and not any(each[1:] for each in display.chains)
    if display.genre in (None, Genre.REMARK) and not chain[1:] and is_posed(first, display):
        return Role.GOAL
    if is_defining(words) and sign == "=" and (is_list or chain is display.chains[0]):
        return Role.CONDITION
    if sign == r"\mapsto":
        return Role.GOAL  # it shows a function, and says nothing
    return Role.DEFINITION if is_introduced(chain, display, is_new) else Role.STEP


def _stated(first: Step, display: Display) -> Role:
    """In a theorem, what stands between "Suppose" and "Then" is no claim."""
    words = leading_words(display.before)
    if is_concluding(words) or not display.after:
        return Role.STEP
    if _SUPPOSING.match(words) and re.match(r"\W*Then\b", display.after.text):
        return Role.DEFINITION if is_named(first) else Role.ASSUMPTION
    return Role.DEFINITION if is_given_in_theorem(first, display) else Role.STEP


def _starting_with(role: Role, chain: Sequence[Step]) -> Iterator[Step]:
    """What follows a definition in its chain is derived."""
    previous = None
    for each in chain:
        is_whole = {role, chain[0].role} & {Role.ASSUMPTION, Role.GOAL}
        is_reached = role != chain[0].role and (not previous or is_whole)
        previous = replace(each, role=role if is_reached else each.role, previous=previous)
        yield previous
