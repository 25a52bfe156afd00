"""Which facts a step may use. No theorem helps its proof."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from math import inf

from ...reading.latex.expressions import linked
from ...reading.latex.names import GREEK, Name
from ...reading.latex.operators import parse_memberships
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Token
from ..document.parts import Block, Display, Document, Genre, Sentence, Step
from . import mentions, surroundings
from .facts import (
    Fact,
    Origin,
    formulas_of,
    is_for_all,
    is_naming,
    is_setting,
    of_user,
    ranges_of,
    with_consequences,
)
from .habits import respelled
from .moods import Mood
from .passages import (
    BOOK,
    FAR,
    NEAR,
    WINDOW,
    Passages,
    enclosing,
    is_theorem,
    renewed,
)
from .prose import ANY, FRESH, sayings
from .references import References
from .reuse import exchanged, generalised, recurrence_before
from .slots import words_before
from .turns import Turns
from .unusual import Unusual
from .wording import (
    BLANKET,
    DRAWING,
    EXPLAINING,
    JUSTIFYING,
    NARROWING,
    REASON,
    RESTRICTING,
    SPECIALISING,
    THIS_PART,
    WHOLE_WORK,
    WORKING,
)


@dataclass(frozen=True)
class Scope:
    """Each list has the nearest first."""

    own: list[Fact]  # of the step, its proof and its theorem
    outer: list[Fact]
    uses: list[list[Syntax]]  # formulas that show how names are used, in rings
    doubts: list[Fact]  # which may matter, and are not given
    blanket: list[Fact]  # words in its section, such as "all vectors have length one"
    unusual: set[str]
    has_reason: bool
    cited: set[int]  # the places of the displays to which its reasons refer


class Scopes:
    def __init__(self, document: Document) -> None:
        self.document, self._paper = document, Passages(document)
        self._turns, self._unusual = Turns(self._paper), Unusual(self._paper)
        self._references = References(self._paper, self._turns)
        self.displays = {step: each for each in document.displays for step in each.steps}
        self._about: dict[Name, list[Fact]] = defaultdict(list)
        self._assumed: list[Fact] = []
        self._declarations: dict[Name, set[Syntax]] = defaultdict(set)
        for at, passage in enumerate(document.passages):
            for fact in self._paper.facts[at]:
                if fact.declares and fact.syntax and fact.syntax.kind != "kind":
                    self._declarations[fact.declares].add(mentions.bare(fact.syntax))
            for fact in self._paper.standing(at):
                if name := fact.defines or fact.declares or fact.signs:
                    self._about[name].append(fact)
                if _is_assumption(passage):
                    self._assumed.append(fact)
        self.proofs = {each.proves: each for each in document.blocks if each.proves}
        self._given = [(each, list(of_user(each.tokens, each.token))) for each in document.given]

    def doubts(self, step: Step, used: Collection[Fact]) -> Iterator[Token]:
        """Where a condition on it may stand that was not read."""
        return surroundings.doubts(self._paper, step, self.displays[step], used)

    def is_statement(self, step: Step) -> bool:
        return is_theorem(self.displays[step].block)

    def steps_of_proof(self, step: Step) -> list[Step]:
        """Of the theorem in whose statement it stands, if it does."""
        block = self.displays[step].block
        places = self._paper.inside[self.proofs[block]] if block in self.proofs else []
        passages = [self.document.passages[at] for at in places]
        return [step for each in passages if isinstance(each, Display) for step in each.steps]

    def of(self, step: Step, proved: Collection[Step] = ()) -> Scope:
        """A theorem's statement may use those steps of its proof that are `proved`."""
        display = self.displays[step]
        place, reasons = self._paper.places[display], self._reasons(step, display)
        blocks = list(enclosing(display.block))
        theorems = [self._paper.inside[each.proves] for each in blocks if each.proves]
        places = [place, *[each[0] for each in theorems if each]]
        given = [
            e for each, facts in self._given if not each.steps or step in each.steps for e in facts
        ]
        around = self._paper.around(place)
        past = dict.fromkeys(each for each in around if self._turns.has_ended(each, place))
        around = [each for each in around if each not in past]
        own = renewed([*self._beside(step, display), *self._after(display), *around])
        if display.block and self.is_statement(step):
            own = [e for e in own if e.origin not in (Origin.TEXT, Origin.STEP) or not e.syntax]
            own += self._from_proof(display.block, proved)
        own += self._references.of_theorem(display)
        own += [e for each in reasons for e in self._references.of_reason(each, display)]
        own += self._references.of_announcement(display)
        own += self._references.unnumbered(reasons, display)
        outer, ended = self._outer(places, self._references.withheld(display))
        known = [*own, *outer]
        own += self._references.appealed(step, reasons, place, known)
        own += self._references.projected(step, reasons, place, partial(self._rules, step, known))
        own = generalised(own, self._paper.text)
        own = list(dict.fromkeys([*given, *own, *exchanged(own, reasons)]))
        earlier = [at for each in blocks for at in self._paper.before(each, place)]
        earlier += [at for each in theorems for at in each]
        said = [
            e for at in earlier for e in self._paper.facts[at] if e.is_assumed or e.letters == ANY
        ]
        section = [at for each in places for at in self._paper.section(each, WINDOW)]
        prose = [at for at in section if not self._paper.block(at)]
        said += [e for at in prose for e in self._paper.facts[at] if e.steps and e.mood == Mood.AIM]
        kept = {(each.token, each.syntax, each.letters) for each in own}
        return Scope(
            own,
            [*outer, *self._equations(places, known)],
            self._uses(display, places),
            [
                each
                for each in (*said, *past, *ended)
                if (each.token, each.syntax, each.letters) not in kept
            ],
            [
                e
                for at in prose
                if BLANKET.search(self._paper.text(at))
                for e in self._paper.facts[at]
                if e.letters == ANY
            ],
            self._unusual.at(place, [*earlier, *prose]),
            bool(step.reasons)
            or any(e.references or e.cites or REASON.search(e.text) for e in reasons),
            {at for each in reasons for at in self._references.places(each)},
        )

    def _outer(self, places: list[int], withheld: set[Block]) -> tuple[list[Fact], list[Fact]]:
        """What holds, and what seems not to hold any more."""
        section = [at for each in places for at in self._paper.section(each, WINDOW)[::-1]]
        lately = range(max(0, places[0] - 2 * NEAR + 1), places[0])[::-1]
        assumed = [each for each in self._assumed[::-1] if self._is_in_force(each, places[0])]
        found = [
            *[e for at in section for e in self._paper.standing(at) if not is_setting(e)],
            *[e for at in lately for e in self._paper.standing(at) if is_naming(e)],
            *assumed,
        ]
        ended = dict.fromkeys(
            each
            for each in found
            if (self._paper.block(each.place) in withheld and not is_naming(each))
            or self._turns.has_ended(each, places[0])
            or (each.defines and all(self._is_of_example(each, at) for at in places))
        )
        return [each for each in found if each not in ended], [*ended]

    def _is_in_force(self, assumed: Fact, place: int) -> bool:
        """What holds throughout one part, or only sets a start, does not reach the whole paper."""
        is_start = assumed.defines and assumed.names == {assumed.defines}
        words, distance = self._paper.text(assumed.place), place - assumed.place
        if self._paper.block(assumed.place) or WHOLE_WORK.search(words):
            return distance > 0
        return 0 < distance < (3 * WINDOW if is_start or THIS_PART.search(words) else FAR)

    def _equations(self, places: list[int], found: list[Fact]) -> Iterator[Fact]:
        """The section's last word on a function or a sequence that nothing there defines."""
        settled = {each.defines for each in found}
        for at in (at for each in places for at in self._paper.section(each, WINDOW)[::-1]):
            if self._paper.block(at) or any(map(_is_case, self._paper.facts[at] + self._lead(at))):
                continue
            said = [
                e for e in self._paper.facts[at] if e.mood in (Mood.NONE, Mood.CLAIM) and e.left
            ]
            for each in said:
                is_rule = each.is_update or (each.left and each.left.kind == "call")
                is_new = each.subject not in settled and each not in found
                if is_rule and is_new and not self._turns.has_ended(each, places[0]):
                    yield each
            settled |= {each.subject for each in said}

    def _lead(self, place: int) -> list[Fact]:
        """What is said in the words that lead to a display."""
        passage = self.document.passages[place]
        return (
            self._paper.facts[place - 1] if isinstance(passage, Display) and passage.before else []
        )

    def far(self, name: Name, step: Step) -> list[Fact]:
        """From all the paper: its last size, sign and update, and what is said in only one way."""
        facts, place = self._about.get(name, []), self._paper.places[self.displays[step]]
        end = bisect_left(facts, place, key=lambda each: each.place)
        found = facts[max(0, end - WINDOW) : end][::-1]
        found = [each for each in found if each.declares or each.origin != Origin.CASE]
        found = [e for e in found if e.defines or not self._turns.has_ended(e, place)]
        definitions = list({e.syntax: e for e in found[::-1] if e.defines}.values())[::-1]
        definitions = [each for each in definitions if not self._is_of_example(each, place)]
        is_sole = len({each.left for each in definitions}) == len(definitions) < 3
        definitions = [each for each in definitions if not self._turns.is_replaced(each, place)]
        if len(self._paper.facts) > BOOK:  # another chapter has its own use for a letter
            found = [e for e in found if e.declares or _is_near(e, step) or _is_parameter(name)]
            definitions = [e for e in definitions if _is_near(e, step) or not _is_letter(e)]
        updates = [each for each in definitions if each.is_update]
        functions = [e for e in definitions[:1] if _arity(e) > 1 and _is_near(e, step)]
        return [
            *[each for each in found if each.declares][:3],
            *[each for each in found if each.signs and name.letter not in mentions.VARIABLES][:1],
            *with_consequences([e for e in definitions if is_sole and _is_lasting(e, place)]),
            *[e for e in functions if place - e.place < FAR],
            *[e for e in updates if not is_sole and _is_lately(e, step, place)],
            *self._references.sole_properties(name, place),
        ]

    def _rules(self, step: Step, known: list[Fact], name: Name) -> list[Fact]:
        """The nearest definition of a name, or none."""
        return [each for each in (*known, *self.far(name, step)) if each.defines == name][:1]

    def is_declared_once(self, name: Name, fact: Fact) -> bool:
        """Or each time alike. A theorem's own declarations count too."""
        subject = fact.syntax and mentions.bare(fact.syntax).parts[0]
        return len({each for each in self._declarations[name] if each.parts[0] == subject}) == 1

    def _is_of_example(self, definition: Fact, place: int) -> bool:
        """It stands in another section, which is headed as a warm-up."""
        section = self.document.passages[definition.place].section
        is_special = SPECIALISING.search(self._paper.heading(definition.place))
        return bool(is_special) and section != self.document.passages[place].section

    def _beside(self, step: Step, display: Display) -> Iterator[Fact]:
        place = self._paper.places[display]
        for syntax, tokens in ranges_of(step):
            yield Fact(
                syntax, tokens[0], Origin.CASE, Mood.EVERY, place, (), mentions.letters(tokens)
            )
            for member in () if syntax else parse_memberships(respelled(tokens)):
                yield Fact(member, tokens[0], Origin.CASE, Mood.EVERY, place)
            for name in subjects([syntax]) if syntax and is_for_all(tokens) else ():
                fresh = linked("kind", tokens[0], FRESH, Syntax("name", tokens[0], name=name))
                yield Fact(fresh, tokens[0], Origin.CASE, Mood.EVERY, place)
        for sentence in step.reasons:
            for said in sayings(sentence, False):
                yield Fact(
                    said.syntax, said.token, Origin.TEXT, Mood.CLAIM, place, (), said.letters
                )
        if not self.is_statement(step):
            yield from recurrence_before(step, self._paper.facts[place])
        earlier = {e for chain in takewhile(lambda c: step not in c, display.chains) for e in chain}
        for each in self._paper.facts[place]:
            is_earlier = each.steps and each.steps[-1] in earlier and each.mood != Mood.AIM
            if each.defines or is_earlier:
                yield each

    def _after(self, display: Display) -> Iterator[Fact]:
        """The "where" clause. What is drawn from the display is no part of that."""
        if display.after is None or display.after not in self._paper.places:
            return
        place, words = self._paper.places[display.after], display.after.text
        is_reason = EXPLAINING.match(words) or JUSTIFYING.match(words)
        goes_on = words[:1].isupper() and WORKING.match(words.lower())  # to the next step
        for each in self._paper.facts[place]:
            is_defining = each.defines and each.mood != Mood.IF and EXPLAINING.match(words)
            is_proof = display.block and display.block.genre != Genre.THEOREM
            if each.declares or is_defining or not (each.syntax or goes_on):
                yield each
            elif each.mood == Mood.IF and not RESTRICTING.match(words):
                yield from [each.unread()] * bool(is_reason or NARROWING.match(words))
            elif is_reason and each.mood != Mood.AIM and not _is_drawn(display.after, each):
                is_remark = is_proof and each.mood == Mood.LET and not each.signs
                yield replace(each, origin=Origin.TEXT, mood=Mood.CLAIM) if is_remark else each
            elif NARROWING.match(words) and not _is_drawn(display.after, each):
                yield each.unread()
        for sentence in self._justifications(display)[1:]:
            said = self._paper.facts[self._paper.places[sentence]]
            yield from (e for e in said if e.mood == Mood.CLAIM and not _is_drawn(sentence, e))
        following = self.document.passages[place + 1 : place + 2]
        is_explaining = EXPLAINING.match(words) and not DRAWING.search(words)
        if is_explaining and following and isinstance(following[0], Display):
            yield from (each for each in self._paper.facts[place + 1] if each.defines)

    def _from_proof(self, theorem: Block, proved: Collection[Step]) -> list[Fact]:
        if theorem not in self.proofs:
            return []
        facts = [
            e for at in self._paper.inside[self.proofs[theorem]] for e in self._paper.facts[at]
        ]
        shown = [e for e in facts if e.origin == Origin.STEP and all(s in proved for s in e.steps)]
        return [*shown[::-1], *filter(self.is_abbreviation, facts)]

    def is_abbreviation(self, fact: Fact) -> bool:
        """It gives a new name, in a proof, a value that always exists, and so assumes nothing."""
        block = self._paper.block(fact.place)
        if not (fact.defines and is_naming(fact) and block and block.proves):
            return False
        left, right = mentions.bare(formulas_of([fact])[0]).parts
        if (
            left.kind != "name"
            or left.name in mentions.names(right)
            or not mentions.is_total(right)
        ):
            return False
        earlier = [
            e
            for at in (*self._paper.inside[block.proves], *self._paper.before(block, fact.place))
            for e in self._paper.facts[at]
        ]
        earlier += [
            e for e in takewhile(lambda e: e is not fact, self._paper.facts[fact.place]) if e.syntax
        ]
        return not any(left.name in e.names or left.name.letter in e.letters for e in earlier)

    def is_local(self, fact: Fact) -> bool:
        """What follows from it need not hold in the theorem's statement."""
        if fact.origin in (Origin.CONVENTION, Origin.USER):
            return False
        block = self._paper.block(fact.place)
        is_inside = block and block.genre in (Genre.PROOF, Genre.THEOREM) and not fact.is_assumed
        is_inside = is_inside or (block and block.genre == Genre.PROOF)
        return fact.origin == Origin.RESULT or bool(is_inside and not self.is_abbreviation(fact))

    def _reasons(self, step: Step, display: Display) -> list[Sentence]:
        return [*step.reasons, *filter(None, [display.before]), *self._justifications(display)]

    def _justifications(self, display: Display) -> list[Sentence]:
        """The sentences after it that give its reasons."""
        found: list[Sentence] = []
        start = self._paper.places[display] + 1
        for each in self.document.passages[start : start + NEAR] if display.after else ():
            if not isinstance(each, Sentence) or each.block is not display.block:
                break
            if not (JUSTIFYING.match(each.text) or (not found and EXPLAINING.match(each.text))):
                break
            found.append(each)
        return found

    def _uses(self, display: Display, places: list[int]) -> list[list[Syntax]]:
        def formulas(ats: Iterable[int]) -> list[Syntax]:
            return [each.syntax for at in ats for each in self._paper.facts[at] if each.syntax]

        place, block = places[0], display.block
        around = range(max(0, place - WINDOW), min(place + NEAR, len(self._paper.facts)))
        around_first = sorted(around, key=lambda at: abs(at - place))
        section = [
            at for at in around_first if self.document.passages[at].section == display.section
        ]
        inside = [at for at in section if self._paper.block(at) is block][
            : WINDOW if block else NEAR
        ]
        stated = self._paper.inside[block.proves] if block and block.proves else []
        others = [
            at for at in section if at not in inside and not (block and self._paper.is_closed(at))
        ]
        others += [
            at
            for e in places[1:]
            for at in self._paper.section(e, NEAR)
            if not self._paper.is_closed(at)
        ]
        return [formulas([*stated, *inside]), formulas(others)]


def _is_assumption(passage: Sentence | Display) -> bool:
    """For the rest of the paper."""
    if passage.block:
        return passage.block.genre == Genre.ASSUMPTION
    return isinstance(passage, Sentence) and "throughout" in passage.text.lower()


def _is_lasting(definition: Fact, place: int) -> bool:
    """A plain letter is soon used for something else, and a start such as x_0 = 0 is changed."""
    name = definition.defines
    is_plain = name in definition.forms and name and name == Name(name.letter[:1])
    is_numeral = definition.names == {name}
    is_greek = name and name == Name(name.letter) and name.letter in GREEK
    is_number = is_greek and definition.left and not mentions.names(definition.left) - {name}
    reach = WINDOW if is_plain else FAR if is_number else inf
    return not is_numeral and place - definition.place < reach


def _is_lately(fact: Fact, step: Step, place: int) -> bool:
    return _is_near(fact, step) and place - fact.place < WINDOW


def _is_near(fact: Fact, step: Step) -> bool:
    return bool(fact.token and fact.token.file == step.token.file)


def _is_parameter(name: Name) -> bool:
    """Its sign is the same in every chapter."""
    return name.letter in (*"Ln", "eta", "epsilon", "varepsilon", "delta", "mu", "beta", "gamma")


def _is_letter(definition: Fact) -> bool:
    """It defines a number, a point or a sequence, with no mark that makes the name its own."""
    name = definition.defines
    return bool(name and name == Name(name.letter, name.font)) and not _arity(definition)


def _arity(definition: Fact) -> int:
    left = definition.left
    return len(left.parts[1].parts) if left and left.kind == "call" else 0


def _is_case(fact: Fact) -> bool:
    return fact.mood in (Mood.IF, Mood.SUPPOSE, Mood.AIM)


def _is_drawn(sentence: Sentence, fact: Fact) -> bool:
    return bool(DRAWING.search(words_before(sentence, fact.token)))
