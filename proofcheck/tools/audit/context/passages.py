"""A paper's facts by their place, and how long each holds. A case ends with its sentence."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ..document.parts import Block, Document, Genre, Sentence
from . import mentions
from .algorithms import without_mutations
from .cases import Cases
from .facts import Fact, Origin, facts_of, formulas_of, is_naming
from .mentions import is_type
from .moods import Mood
from .prose import FRESH
from .wording import OTHERWISE, PROVING, RESTRICTING, TURNING

WINDOW = 60  # passages before a step, in which facts and uses of its names are sought
NEAR = 10  # the same, for what is only claimed outside any proof
FAR = 800  # about a paper's length: in a book, a letter further back is another chapter's
BOOK = 2 * FAR

_TRAILING = re.compile(rf"{RESTRICTING.pattern}|\W*where\b")
_STANDING = (Genre.ASSUMPTION, Genre.ALGORITHM, Genre.DEFINITION)


class Passages:
    def __init__(self, document: Document) -> None:
        self.document, self._novelty = document, document.novelty
        self.facts = without_mutations(document, facts_of(document, self._novelty))
        self.places = {each: at for at, each in enumerate(document.passages)}
        self.inside: dict[Block, list[int]] = defaultdict(list)
        for at, passage in enumerate(document.passages):
            if passage.block:
                self.inside[passage.block].append(at)
        self._coined = self._coined_in_theorems()

    def _coined_in_theorems(self) -> set[Fact]:
        """Its definitions after "where" of names that are new, and are defined only once."""
        equations = [each for said in self.facts for each in said if each.defines]
        values: dict[Syntax | None, set[Syntax | None]] = defaultdict(set)
        for each in equations:
            values[each.left].add(each.syntax)
        return {
            each
            for each in equations
            if is_theorem(self.block(each.place)) and is_naming(each) and self._is_new(each)
            if len(values[each.left]) == 1 and self._follows_a_claim(each.place)
        }

    def _is_new(self, fact: Fact) -> bool:
        passage = self.document.passages[fact.place]
        formulas = passage.formulas if isinstance(passage, Sentence) else ()
        written = [e.left for e in fact.steps[:1]] + [e for e in formulas if e[0] is fact.token]
        return any(self._novelty.is_new(each, fact.place) for each in written)

    def _follows_a_claim(self, place: int) -> bool:
        """In a clause that starts with "where", or with the "and" after that."""
        block, words = self.block(place), self.words(place)
        earlier = self.before(block, place) if block else []
        is_late = any(each.origin == Origin.STEP for at in earlier for each in self.facts[at])
        return is_late and words.lower().startswith(("where", "and", "here"))

    def text(self, place: int) -> str:
        """Nothing for a display, or past the end."""
        found = self.document.passages[place : place + 1]
        return "".join(each.text for each in found if isinstance(each, Sentence))

    def words(self, place: int) -> str:
        """For a display, those before it."""
        return self.text(place) or self.text(place - 1)

    def heading(self, place: int) -> str:
        return self.document.headings.get(self.document.passages[place].section, "")

    def block(self, place: int) -> Block | None:
        return self.document.passages[place].block

    def stated(self, place: int) -> int:
        """A proof, wherever it is printed, stands at the end of its theorem."""
        theorems = [e.proves for e in enclosing(self.block(place)) if e.proves]
        return max(self.inside[theorems[-1]], default=place) if theorems else place

    def is_closed(self, place: int) -> bool:
        """Its names mean nothing outside its block."""
        block = self.block(place)
        return bool(block and block.genre not in _STANDING)

    def before(self, block: Block, place: int) -> list[int]:
        inside = self.inside[block]
        end = bisect_left(inside, place)
        return inside[max(0, end - WINDOW) : end]

    def section(self, place: int, reach: int) -> list[int]:
        passages = self.document.passages
        earlier = range(max(0, place - reach), place)
        return [at for at in earlier if passages[at].section == passages[place].section]

    def standing(self, place: int) -> list[Fact]:
        """What holds past its own paragraph."""
        block = self.block(place)
        if block and self.is_closed(place):
            is_boxed = block.name == "Figure"  # as an algorithm may be
            return [
                each
                for each in self.facts[place]
                if each.mood == Mood.ALWAYS
                or (is_boxed and each.defines and each.is_update)
                or each in self._coined
            ]
        is_definition = block and block.genre == Genre.DEFINITION
        return [
            each
            for each in self.facts[place]
            if each.declares
            or each.mood == Mood.ALWAYS
            or (each.is_assumed and each.mood not in (Mood.IF, Mood.EVERY) and not is_definition)
            or (each.defines and each.mood == Mood.LET)
        ]

    def around(self, place: int) -> list[Fact]:
        """What holds there, in its proof and theorem or else in the text just before."""
        found: list[Fact] = []
        for block in enclosing(self.block(place)):
            found += self._live(self.before(block, place), place)[::-1]
            found += self.hypotheses(block.proves)[::-1] if block.proves else []
        near = [at for at in self.section(place, NEAR) if not self.block(at)]
        if self.block(place):
            return found
        theorem = self._being_proved(place)
        return [*(self.hypotheses(theorem) if theorem else []), *self._live(near, place)][::-1]

    def _being_proved(self, place: int) -> Block | None:
        """In the text just after it, as by "To see this, note that"."""
        section = self.section(place, WINDOW)
        last = next((at for at in section[::-1] if self.block(at)), None)
        if last is None or not (
            is_theorem(self.block(last)) and PROVING.match(self.text(last + 1))
        ):
            return None
        is_over = any(TURNING.search(self.text(at)) for at in range(last + 1, place))
        return None if is_over else self.block(last)

    def hypotheses(self, theorem: Block) -> list[Fact]:
        """If it has several parts, a step may belong to any, so their conditions are left out."""
        facts = [each for at in self.inside[theorem] for each in self.facts[at]]
        claims = [each.place for each in facts if each.mood == Mood.CLAIM]
        late = [
            e
            for e in facts
            if e.mood in (Mood.IF, Mood.SUPPOSE) and e.place > min(claims or [e.place])
        ]
        late = [each for each in late if not self._is_trailing(each.place)]
        has_cases = late or any(OTHERWISE.search(self.text(at)) for at in self.inside[theorem])
        return [
            each
            for each in facts
            if (each.declares and (each.mood != Mood.CLAIM or is_type(formulas_of([each])[0])))
            or (each.is_assumed and each not in late and not (has_cases and each.mood == Mood.IF))
        ]

    def _live(self, places: list[int], end: int) -> list[Fact]:
        """What still holds at the end of these passages."""
        cases = Cases()
        for at in places:
            cases.enter(self.document.passages[at], self.facts[at])
            cases.add(self.document.passages[at], self.facts[at])
        cases.enter(self.document.passages[end], self.facts[end])
        return cases.live

    def _is_trailing(self, place: int) -> bool:
        passage = self.document.passages[place]
        return isinstance(passage, Sentence) and bool(_TRAILING.match(passage.text))


def enclosing(block: Block | None) -> Iterator[Block]:
    while block:
        yield block
        block = block.within


def is_theorem(block: Block | None) -> bool:
    return bool(block and block.genre == Genre.THEOREM)


def renewed(facts: list[Fact]) -> list[Fact]:
    """A letter that is introduced anew loses what was assumed of it, and what followed."""
    for each in [e for e in facts if _is_new_point(e)]:
        old = [e for e in facts if e.place < each.place and e.is_assumed and not e.declares]
        facts = [e for e in facts if not (e in old and each.defines in e.forms and not e.defines)]
    for each in [e for e in facts if e.is_assumed and e.syntax and not e.declares]:
        ranged = {*subjects(formulas_of([each]))}
        facts = [e for e in facts if not _has_other_range(e, each.place, ranged)]
    for fresh in [each for each in facts if each.says(FRESH)]:
        said = {each.syntax for each in facts if each.place >= fresh.place}
        facts = [each for each in facts if not _is_of_one_index(each, fresh)]
        old = [e for e in facts if e.place < fresh.place and fresh.declares in e.points]
        old = [e for e in old if e.syntax and not (is_type(e.syntax) or e.mood == Mood.ALWAYS)]
        is_witness = not fresh.is_assumed or fresh.mood == Mood.SUPPOSE
        if is_witness or any(each.is_assumed and each.syntax not in said for each in old):
            facts = [each for each in facts if each not in old]
    return facts


def _is_of_one_index(fact: Fact, fresh: Fact) -> bool:
    """The text said it in passing, of an index that now runs over all its values."""
    is_passing = fact.origin == Origin.TEXT and fact.mood == Mood.NONE and fact.place < fresh.place
    return is_passing and fresh.mood == Mood.EVERY and fresh.declares in fact.names - fact.points


def _has_other_range(fact: Fact, place: int, indices: set[Name]) -> bool:
    """It was said for a range that was not read, of an index that gets one here."""
    own = fact.names - fact.points
    return fact.is_particular and fact.is_assumed and fact.place < place and bool(own & indices)


def _is_new_point(fact: Fact) -> bool:
    """As in "let u = v - g", in which u is not the u of what came before."""
    is_plain = (
        fact.left and fact.left.kind == "name" and fact.left.name == Name(fact.left.name.letter)
    )
    return bool(
        is_naming(fact) and is_plain and fact.left and fact.left.name.letter in mentions.VARIABLES
    )
