"""Which facts hold at every point, and so may be used inside an operator."""

import re
from collections.abc import Collection

from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.table import INDEX_LETTERS
from ..context.facts import Fact, Origin
from ..context.moods import Mood
from ..context.problems import Posed
from ..document.parts import Document, Sentence
from .chance import Chance

_EVENT = re.compile(
    r"\b(?:events?|condition(?:ed|ing|al(?:ly)? on)|with [^.]*probability|w\.?(?:h\.?)?p|given"
    r"|probability is|confidence|occurs?|happens?"
    r"|whenever|provided|as long as|succe\w+|(?:on|under)(?= \$(?:\\math|\\Omega|E\b|E_)))\b",
    re.I,
)
_PARAMETERS = ("lambda", "eta", "alpha", "beta", "gamma", *"st")


def is_everywhere(hypothesis: Hypothesis, posed: Posed, chance: Chance) -> bool:
    """As opposed to in one case, or on an event."""
    fact, formula = posed.source(hypothesis), hypothesis.formula
    symbols = [each for each in formula.walk() if each.op == "symbol"]
    random = chance.random
    if fact is None or all(e.is_whole and not (e.args or e.name.letter in random) for e in symbols):
        return fact is None or fact.origin != Origin.CASE or _is_range(fact)
    if fact.origin == Origin.CASE and _signs_a_parameter(fact, random):
        return not _speaks_of_events(fact, chance.document)
    if fact.origin in (Origin.CASE, Origin.TEXT, Origin.RESULT):
        return False
    has_case = any(e.origin == Origin.CASE and not _is_range(e) for e in posed.facts)
    if fact.origin == Origin.STEP and has_case:
        return False
    return fact.origin == Origin.USER or not _speaks_of_events(fact, chance.document)


def _speaks_of_events(fact: Fact, document: Document) -> bool:
    """Its own sentence, or for an earlier step anything in its proof before it."""
    passages, place = document.passages, fact.place
    near = passages[max(0, place - (30 if fact.origin == Origin.STEP else 1)) : place + 2]
    own = [e for e in near if isinstance(e, Sentence) and e.block is passages[place].block]
    own += [reason for each in fact.steps for reason in each.reasons]
    return any(_EVENT.search(each.text) for each in own)


def _signs_a_parameter(fact: Fact, random: Collection[str]) -> bool:
    """As "for λ > 0" does."""
    is_range = fact.signs and fact.mood != Mood.SUPPOSE
    return bool(is_range) and fact.forms <= {Name(e) for e in _PARAMETERS if e not in random}


def _is_range(fact: Fact) -> bool:
    return fact.mood == Mood.EVERY and all(
        each.letter in (*INDEX_LETTERS, "T", "N", "K") for each in fact.names
    )
