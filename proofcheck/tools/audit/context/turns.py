"""Where a paper turns away from what it said: to another method, another value, a wider setting.

A turn gives no fact. It only ends earlier ones, so one that is taken in error costs a proof.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from operator import attrgetter, itemgetter

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ..document.parts import Block, Genre, Sentence
from . import mentions, turning
from .facts import Fact, Origin
from .moods import Mood
from .passages import NEAR, Passages, enclosing
from .slots import SLOT, Slots, slotted

_STEP_SIZES = ("eta", "alpha", "gamma")


class _Reach(Enum):
    """What new words on a name end."""

    ALL = auto()  # that was known of it
    VALUE = auto()
    FORMULA = auto()  # of a function, from another section
    NEARBY = auto()  # that, and a value from the same proof. Else they may only describe it again


class Turns:
    def __init__(self, paper: Passages) -> None:
        self._paper = paper
        self._starts = {each.section: at for each, at in reversed(paper.places.items())}
        self._denials = {what: self._saying(words) for what, words in turning.GIVING_UP.items()}
        self._headings = {what: self._headed(words) for what, words in turning.GIVING_UP.items()}
        self._inexact = self._saying(turning.INEXACT_GRADIENT)
        self._inexact += self._headed(turning.INEXACT_METHOD)
        self._general = self._in_text(turning.GENERALISING, turning.GENERAL_HEADING)
        self._unbounded = self._in_text(turning.UNBOUNDING, turning.UNBOUNDED_HEADING)
        self._switched = self._in_text(turning.SWITCHING, turning.OF_A_FUNCTION)
        self._narrowed = self._in_text(turning.KEEPING_ONLY)
        self._retuned = self._in_text(turning.RETUNING)
        self._modified = self._in_text(turning.MODIFYING)
        dropped = self._in_text(turning.DROPPING)
        self._dropped = [at for at in dropped if not turning.PROPERTY.search(paper.text(at))]
        self._updates: dict[Name | None, list[Fact]] = defaultdict(list)
        self._renamings: dict[Name | None, list[tuple[int, _Reach]]] = defaultdict(list)
        for at, facts in enumerate(paper.facts):
            for fact in facts:
                if fact.is_update and (fact.defines or not paper.block(at)):
                    self._updates[fact.subject].append(fact)
            for name, reach in self._renamed(at):
                self._renamings[name].append((at, reach))

    def has_ended(self, fact: Fact, place: int) -> bool:
        """Between where it was said and this place."""
        if not fact.syntax or mentions.is_type(fact.syntax) or fact.mood == Mood.ALWAYS:
            return False
        if fact.is_update:
            return self._is_of_another_method(fact, place)
        if self._is_renamed(fact, place):
            return True
        if self._paper.is_closed(fact.place):
            return False
        said = mentions.bare(fact.syntax)
        if said.kind == "property" and self.is_denied(
            said.text, mentions.head(said.parts[0]), fact.place + 1, place
        ):
            return True
        return self._is_widened(fact, place)

    def is_denied(self, what: str, name: Name | None, start: int, place: int) -> bool:
        """From the start on, by a heading, or a sentence that has that name or no formula."""
        end = self._paper.stated(place)
        if any(start <= at <= end for at in self._headings.get(what, ())):
            return True
        letters = {name.letter} if name else set()
        return any(
            start <= at <= end and self._is_about(at, letters) for at in self._denials.get(what, ())
        )

    def is_replaced(self, fact: Fact, place: int) -> bool:
        """It has ended, or its sequence has another rule, which may be another method's."""
        rules = self._updates.get(fact.defines, []) if fact.is_update else []
        return self.has_ended(fact, place) or any(
            fact.place < e.place < place and e.syntax != fact.syntax for e in rules[::-1]
        )

    def _is_renamed(self, fact: Fact, place: int) -> bool:
        around = {None, *enclosing(self._paper.block(place))}
        for name in [fact.defines] if fact.defines else fact.points:
            renamings = self._renamings.get(name, [])
            for at, reach in renamings[bisect_right(renamings, fact.place, key=itemgetter(0)) :]:
                where = self._paper.block(at)
                is_past = at <= (place if where else self._paper.stated(place))
                if is_past and where in around and self._reaches(reach, at, fact):
                    return True
        return False

    def _reaches(self, reach: _Reach, turn: int, fact: Fact) -> bool:
        here, there = (self._paper.document.passages[at] for at in (turn, fact.place))
        if reach == _Reach.ALL or not fact.defines:
            return reach == _Reach.ALL
        is_twice = reach == _Reach.NEARBY and here.block and here.block is there.block
        is_elsewhere = fact.is_example and here.section != there.section
        return bool(reach == _Reach.VALUE or is_twice or is_elsewhere)

    def _renamed(self, place: int) -> Iterator[tuple[Name | None, _Reach]]:
        """The names that get a value in passing, or a meaning in words alone."""
        sentence, facts = self._paper.document.passages[place], self._paper.facts[place]
        if not (isinstance(sentence, Sentence) and sentence.formulas):
            return
        words = sentence.text.lower()
        if turning.CHANGING.search(words):
            yield from (
                (e.subject, _Reach.ALL) for e in facts if e.left and e.origin == Origin.TEXT
            )
        if turning.CHOOSING.search(words):
            cases = (e for e in facts if e.left and e.left.kind == "name" and e.mood == Mood.IF)
            yield from ((each.subject, _Reach.VALUE) for each in cases)
        if sentence in self._paper.document.leading or turning.RECALLING.search(words):
            return
        text, defined = slotted(sentence), {each.subject for each in facts}
        is_marked = turning.ANEW.search(words) or turning.WIDE.search(words)
        for pattern, reach in (
            (turning.DESCRIBING, _Reach.ALL if is_marked else _Reach.NEARBY),
            (turning.FREEING, _Reach.VALUE),
            (turning.CALLING, _Reach.FORMULA),
        ):
            slots = re.findall(SLOT, " ".join(each[0] for each in pattern.finditer(text)))
            about = (
                chain.from_iterable(map(Slots(sentence).subjects, map(int, slots))) if slots else ()
            )
            names = {mentions.head(each) for each in about if each.kind in ("name", "call")}
            yield from ((name, reach) for name in names - defined)

    def _is_of_another_method(self, rule: Fact, place: int) -> bool:
        end, is_closed = self._paper.stated(place), self._paper.is_closed(rule.place)
        turns = self._inexact * _has_exact_gradient(rule) + self._modified * (not is_closed)
        if any(rule.place < at <= end for at in turns):
            return True
        if is_closed:
            return False
        theorems = [each.proves or each for each in enclosing(self._paper.block(place))]
        here = [*map(self._statement, theorems), self._paper.heading(place)]
        block, wanted = self._paper.block(rule.place), _method(here)
        title = block.title if block else ""
        own = [
            self._paper.words(rule.place),
            title,
            self._paper.heading(rule.place),
            self._paper.document.title,
        ]
        if wanted is not None:
            return wanted != (_method(own) or set())
        return block not in theorems and self._has_rival(rule, place)

    def _has_rival(self, rule: Fact, place: int) -> bool:
        """It is one of two methods that are given side by side."""
        for other in self._updates[rule.subject]:
            if other.syntax == rule.syntax or other.place > min(place, rule.place + NEAR):
                continue
            later = max(rule, other, key=attrgetter("place"))
            blocks = {self._paper.block(each.place) for each in (rule, other)}
            are_boxed = sum(bool(e and e.genre == Genre.ALGORITHM) for e in blocks) == 2
            is_near = other.place >= rule.place - NEAR
            if is_near and (are_boxed or turning.CONTRASTING.match(self._paper.words(later.place))):
                return True
        return False

    def _is_widened(self, fact: Fact, place: int) -> bool:
        """An assumption is dropped, or a special case gives way to another."""
        end, letters = self._paper.stated(place), fact.unread().letters
        turns = self._of_definition(fact) if fact.defines else self._of_hypothesis(fact)
        return any(fact.place < at <= end and self._is_about(at, letters) for at in turns)

    def _of_definition(self, fact: Fact) -> list[int]:
        if fact.is_example:
            return self._general + self._switched
        return self._retuned if fact.defines and fact.defines.letter in _STEP_SIZES else []

    def _of_hypothesis(self, fact: Fact) -> Iterator[int]:
        """A numbered one outlasts "the general case", and convexity "general convex losses"."""
        if not (fact.is_assumed and fact.syntax):
            return
        block, said = self._paper.block(fact.place), mentions.bare(fact.syntax)
        turns = [] if block and block.genre == Genre.ASSUMPTION else self._general
        is_property = said.kind == "property"
        for at in turns + self._narrowed * is_property:
            words = f"{self._paper.heading(at)} {self._paper.text(at)}".lower()
            yield from [at] * (not (is_property and said.text in words))
        yield from (at for at in self._dropped if self._may_name(at, fact))
        yield from self._unbounded * _is_bound(said)

    def _may_name(self, turn: int, fact: Fact) -> bool:
        """Words that refer to assumptions mean no others."""
        sentence, labels = self._paper.document.passages[turn], self._paper.document.labels
        references = sentence.references if isinstance(sentence, Sentence) else ()
        named = [e for e in map(labels.get, references) if isinstance(e, Block)]
        return not named or self._paper.block(fact.place) in named

    def _is_about(self, place: int, letters: set[str] | frozenset[str]) -> bool:
        """It has one of these letters, or no formula."""
        passage = self._paper.document.passages[place]
        formulas = passage.formulas if isinstance(passage, Sentence) else ()
        own = {letter for each in formulas for letter in mentions.letters(each)}
        return not own or not own.isdisjoint(letters)

    def _statement(self, block: Block) -> str:
        places = self._paper.inside[block] if block.genre == Genre.THEOREM else []
        return " ".join([block.title, *map(self._paper.text, places)])

    def _saying(self, words: re.Pattern[str]) -> list[int]:
        return [at for at in range(len(self._paper.facts)) if words.search(self._paper.text(at))]

    def _in_text(self, words: re.Pattern[str], heading: re.Pattern[str] | None = None) -> list[int]:
        """Outside every theorem and proof."""
        found = [at for at in self._saying(words) if not self._paper.block(at)]
        return found + (self._headed(heading) if heading else [])

    def _headed(self, words: re.Pattern[str]) -> list[int]:
        """Where the sections start that have these words in their headings."""
        found = [e for e, heading in self._paper.document.headings.items() if words.search(heading)]
        last = max(self._starts, default=-1)
        return [
            next(self._starts[e] for e in range(each, last + 1) if e in self._starts)
            for each in found
            if each <= last
        ]


def _method(texts: list[str]) -> set[str] | None:
    """What sets it apart from gradient descent, by the first of these texts that names one."""
    for text in texts:
        if found := list(turning.METHOD.finditer(text)):
            return {each.lastgroup for each in found if each.lastgroup}
    return None


def _is_bound(formula: Syntax) -> bool:
    """Other than a sign."""
    parts = list(formula.walk())
    inequalities = [e for e in parts if e.kind == "relation" and e.text[0] in "<>"]
    is_sign = all(any(side.text == "0" for side in each.parts) for each in inequalities)
    return not is_sign or any(e.kind == "interval" or e.text == "lipschitz" for e in parts)


def _has_exact_gradient(rule: Fact) -> bool:
    """With ∇f(x), and not with the gradient of a part, as ∇f_i(x) or ∇f(x, ξ) is."""
    parts = rule.syntax.walk() if rule.syntax else ()
    calls = [each.parts[0].parts for each in parts if each.kind == "gradient"]
    return any(e[1:] and e[0].kind == "name" and not e[1].parts[1:] for e in calls)
