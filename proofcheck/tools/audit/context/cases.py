"""How long a supposition lasts, and what is left of the steps under it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ...reading.latex.names import Name
from ...reading.latex.sentences import clauses
from ..document.parts import Display, Genre, Sentence
from . import mentions
from .facts import Fact, Origin, formulas_of, implied, is_naming
from .letters import COUNTERS
from .moods import Mood
from .prose import ANY, only_ranges
from .wording import (
    ADDING,
    CONTINUING,
    ELSE,
    LABELLING,
    OTHERWISE,
    RESTRICTING,
    SPECIALISING,
    TRANSFORMING,
    TURNING,
    WIDENING,
)


@dataclass
class _Case:
    start: int  # among the facts
    place: int
    is_range: bool  # all that its sentence supposes was read, as in "for t ≥ 1"
    is_trailing: bool  # it stands after its display
    is_carried: bool = False  # past that sentence


class Cases:
    """The facts that hold, as the passages go by."""

    def __init__(self) -> None:
        self.live: list[Fact] = []
        self._open: dict[Mood, _Case] = {}
        self._supposed: list[Fact] = []
        self._special: list[Fact] = []  # definitions that only set up a case

    def enter(self, passage: Sentence | Display, facts: list[Fact]) -> None:
        """Ends the cases that its words end."""
        if not isinstance(passage, Sentence):
            return
        words = passage.text
        if ELSE.match(words):
            self._open_at_last_condition()
        is_new = not words.lstrip(",;: ")[:1].islower()
        is_new |= words.startswith(("otherwise", "and if", "while", "but", "if"))
        is_other = any(each.mood == Mood.IF for each in facts) or OTHERWISE.search(words)
        is_stated = passage.block and passage.block.genre == Genre.THEOREM
        if is_new and (case := self._open.get(Mood.IF)):
            if is_other or not (is_stated or self._is_carried_on(case, words, facts)):
                self._close(Mood.IF)
            elif not is_stated:
                case.is_carried = True
        if TURNING.search(words) or (any(map(_supposes, facts)) and not ADDING.match(words)):
            self._close(Mood.SUPPOSE)

    def add(self, passage: Sentence | Display, facts: list[Fact]) -> None:
        for each in facts:
            if is_special := _is_special(each, passage):
                self._special.append(each)
            if is_special or _labels_a_case(each, passage):
                self._open.setdefault(Mood.SUPPOSE, _Case(len(self.live), each.place, False, False))
            elif each.mood == Mood.IF or _supposes(each):
                is_range = each.mood == Mood.IF and _is_range(passage)
                new = _Case(len(self.live), each.place, is_range, _is_trailing(passage))
                case = self._open.setdefault(each.mood, new)
                case.is_range &= case.place == each.place
        self._supposed += [e for e in facts if e.mood in (Mood.IF, Mood.AIM) or _supposes(e)]
        said = [each for each in facts if each.mood != Mood.AIM]
        self.live += said
        if said and Mood.IF in self._open:
            self.live[-len(said) :] = [self._inside(e, self._open[Mood.IF]) for e in said]

    def _open_at_last_condition(self) -> None:
        """In "Let x ≥ 0. ... Otherwise", only that last word shows that a case was begun."""
        since = max((each.place for each in self._supposed if each.mood != Mood.AIM), default=-1)
        conditions = [each for each in self.live if each.place > since and _may_be_case(each)]
        if conditions and not self._open:
            place = conditions[-1].place
            start = next(at for at, each in enumerate(self.live) if each.place == place)
            self._open[Mood.SUPPOSE] = _Case(start, place, False, False)

    def _inside(self, fact: Fact, case: _Case) -> Fact:
        """The range of an index pins it to no value, so each claim must carry that range."""
        if not case.is_range:
            return replace(fact, is_particular=True) if case.is_carried and _claims(fact) else fact
        ranges = list(filter(_is_of_counts, self._conditions(case)))
        if fact in ranges:
            return replace(fact, mood=Mood.EVERY)
        return _under([e for e in ranges if e.names & (fact.names - fact.points)], fact)

    def _conditions(self, case: _Case) -> list[Fact]:
        said = (e for e in self._supposed if e.place >= case.place and e.mood == Mood.IF)
        return [each for each in said if each.syntax]

    def _is_carried_on(self, case: _Case, words: str, facts: list[Fact]) -> bool:
        """The words go on from what was derived in it, and it is not one of several."""
        is_plain = case.is_range and not any(each.letters == ANY for each in facts)
        goes_on = TRANSFORMING.match(words) or (is_plain and CONTINUING.match(words))
        if not goes_on or TURNING.search(words) or WIDENING.search(words):
            return False
        own = self._conditions(case)
        others = [
            e for e in self._supposed if e.place < case.place and e.syntax not in formulas_of(own)
        ]
        has_claim = case.is_trailing or any(map(_claims, self.live[case.start :]))
        return has_claim and not _letters(own) & _letters(others)

    def _close(self, mood: Mood) -> None:
        if not (case := self._open.pop(mood, None)):
            return
        inside = self.live[case.start :]
        supposed = {name for each in inside if each.origin == Origin.CASE for name in each.points}
        lasting = [e for e in inside if e not in self._special and _outlasts_its_case(e, supposed)]
        assumed = [e for e in inside if e.is_assumed and e not in lasting]
        is_known = case.is_range and all(
            e.place == case.place and e.origin == Origin.CASE and e.mood != Mood.SUPPOSE
            for e in assumed
        )
        self.live[case.start :] = [
            _under(assumed, each)
            for each in inside
            if each in lasting or (is_known and each.syntax and each.origin == Origin.STEP)
        ]


def _under(conditions: list[Fact], fact: Fact) -> Fact:
    """But for the range of an index over which it sums."""
    if not (fact.syntax and _claims(fact)):
        return fact
    had, body = (
        (clauses(fact.syntax.parts[0]), fact.syntax.parts[1])
        if fact.syntax.kind == "implies"
        else ((), fact.syntax)
    )
    bound = {*body.names()} - fact.names
    needed = formulas_of(e for e in conditions if not (_is_of_counts(e) and e.names & bound))
    if {*needed} <= {*had}:
        return fact
    return replace(fact, syntax=implied(list(dict.fromkeys([*had, *needed])), body))


def _claims(fact: Fact) -> bool:
    return bool(fact.syntax and not fact.is_assumed and not mentions.is_type(fact.syntax))


def _is_trailing(passage: Sentence | Display) -> bool:
    return isinstance(passage, Sentence) and bool(RESTRICTING.match(passage.text))


def _is_range(passage: Sentence | Display) -> bool:
    is_stated = passage.block and passage.block.genre == Genre.THEOREM
    return isinstance(passage, Sentence) and not is_stated and only_ranges(passage)


def _is_of_counts(condition: Fact) -> bool:
    """As t ≤ T is."""
    return all(each.letter in COUNTERS and not each.family for each in condition.forms)


def _letters(facts: Iterable[Fact]) -> set[str]:
    return {letter for each in facts for letter in each.unread().letters}


def _supposes(fact: Fact) -> bool:
    return fact.origin == Origin.CASE and fact.mood == Mood.SUPPOSE


def _may_be_case(fact: Fact) -> bool:
    is_condition = fact.syntax and not (mentions.is_type(fact.syntax) or is_naming(fact))
    return bool(is_condition) and fact.mood == Mood.LET


def _labels_a_case(fact: Fact, passage: Sentence | Display) -> bool:
    """No word supposes it, but its formula starts an item, or stands where cases are told."""
    is_said = isinstance(passage, Sentence) and LABELLING.search(passage.text)
    return bool(is_said) and fact.origin == Origin.TEXT


def _is_special(fact: Fact, passage: Sentence | Display) -> bool:
    """As "let n = 1" is, and what a warm-up defines."""
    if not (isinstance(passage, Sentence) and fact.defines and fact.syntax):
        return False
    is_size = mentions.is_setting(fact.syntax) and fact.forms <= {*map(Name, COUNTERS)}
    return is_size or bool(SPECIALISING.search(passage.text))


def _outlasts_its_case(fact: Fact, supposed: set[Name]) -> bool:
    """A function's formula does not, if the case is one of its argument."""
    if fact.left and fact.left.kind == "call" and {*fact.left.parts[1].names()} & supposed:
        return False
    return is_naming(fact) or bool(fact.syntax and mentions.is_type(fact.syntax))
