"""Displays that pose a problem or a system. Their relations are neither claimed nor believed."""

import re
from collections.abc import Sequence

from proofcheck.tools.reading.latex.tokens import Token

from .clauses import has_relation, solid, tokens_of
from .parts import Display, Sentence, Step, source
from .roles import (
    is_claiming,
    is_concluding,
    is_deriving,
    is_listing_conditions,
    is_name,
    leading_words,
)
from .rows import Kind, Row
from .stream import spelled

_IN_WORDS = re.compile(r"^(?:min|max)imi[sz]e|subjectto|^s\.t\.", re.I)
_NAMED = re.compile(
    r"(?:[^=<>]{,60}=)?[^=<>_]{,40}?(?<!arg)(?<!,)(?:min|max)|.{,40}:[^=<>]{,20}?(?:min|max|inf)"
)
_BRACED = re.compile(r"(?:\\begin\{cases\}|\\left\\\{\\begin\{\w+\}(?:\{\w+\})?)[ &]*\\(?:min|max)")
_SUCH_THAT = re.compile(r"\bs\. ?t\b")
_OBJECTIVE = re.compile(r"(?:\\[a-z]+\*?[ {]*){,3}\\?(?:min|max)(?![a-z])")
_WITH_RANGE = re.compile(r"[^=<>]*(?::|\),)[^=<>()]*(?:=|\\(?:in|geq?|leq?)(?:slant)?\b)[^=<>]*")
_MOTION = re.compile(r"\\dot|\\frac\{(?:d|\\partial)")

_PROBLEM = r"problem|program(?:me)?|formulation|relaxation|i?lp|qp|sdp"
_OF_PROBLEM = re.compile(rf"\b(?:{_PROBLEM})s?\b(?!.*\b(?:value|optimum)\b)")
_OF_SYSTEM = re.compile(
    rf"\b(?:consider|is called)\b(.*\b(?:{_PROBLEM}|system|equations|conditions)\b.*)"
)
_OF_CONSTRAINT = re.compile(r"\bconstraints?\b(?!.*\b(?:is|are) (?:active|tight|satisfied|met))")


def is_problem(formula: Sequence[Token], rows: Sequence[Row], before: Sentence | None) -> bool:
    """An optimisation problem, whose relations are constraints."""
    letters = "".join(each.text for each in formula if each.text.isalpha() or each.text == ".")
    is_extreme = any(each.text in (r"\min", r"\max") for each in formula[:10])
    is_extreme |= bool(re.match(r".{,6}(?:min|max)\.", letters))
    if _IN_WORDS.search(letters) or (is_extreme and "s.t." in letters):
        return True
    if is_claiming(leading_words(before)):
        return False
    if _BRACED.match(written := spelled(formula)) or _has_objective_row(rows):
        return True
    found = _NAMED.match(written)
    is_spelled = found and written[found.end() :].startswith((".", "imi"))
    return bool(found and (is_spelled or _SUCH_THAT.search(written)))


def _has_objective_row(rows: Sequence[Row]) -> bool:
    """A minimum stands alone in the first row, and the next row starts afresh."""
    if len(shown := [solid(each.pieces) for each in rows[:3] if solid(each.pieces)]) < 2:
        return False
    first, second = shown[:2]
    if has_relation(first) or first[-1].kind == Kind.OPERATOR:
        return False
    is_afresh = second[0].kind not in (Kind.RELATION, Kind.OPERATOR) and has_relation(second)
    return is_afresh and bool(_OBJECTIVE.match(source(tokens_of(first))))


def is_objective(step: Step) -> bool:
    return bool(_OBJECTIVE.match(source(step.left)))


def is_posed(step: Step, display: Display) -> bool:
    """Of a relation that stands alone in the running text, by the words that lead to it."""
    words = leading_words(display.before)
    is_listed = bool(display.chains[1:]) and not any(each[1:] for each in display.chains)
    if is_listed and is_listing_conditions(words):
        return True
    if is_objective(step) and _WITH_RANGE.fullmatch(re.sub(r"_\{.*?\}", "", source(step.tokens))):
        return True
    is_model = (is_name(step.left) and spelled(step.sign) == "=") or _MOTION.match(
        spelled(step.left)
    )
    if is_model or words.endswith(".") or is_concluding(words):
        return False
    system = _OF_SYSTEM.search(words)
    is_part = _OF_PROBLEM.search(words) and (is_listed or is_objective(display.steps[0]))
    is_constraint = _OF_CONSTRAINT.search(words) and (is_listed or not is_deriving(words))
    return bool(is_part or is_constraint or (system and not is_deriving(system[1])))
