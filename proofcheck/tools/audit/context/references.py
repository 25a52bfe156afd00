"""What a step, or its theorem, calls on elsewhere: by a reference, or by naming a property."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.syntax import Syntax
from ...reading.latex.tokens import Unread
from ..document.parts import Block, Display, Genre, Role, Sentence, Step
from . import mentions
from .facts import Fact, Origin, formulas_of, implied, relation_of
from .hedging import is_denied
from .meanings import of_projections
from .mentions import is_type
from .moods import Mood
from .naming import Kind, of_set
from .passages import FAR, NEAR, WINDOW, Passages, enclosing, is_theorem, renewed
from .phrases import Phrases
from .prose import ANY, FRESH, PARTICULAR, only_refers
from .slots import Slots, slotted
from .surroundings import is_qualified
from .turns import Turns
from .wording import (
    ALTERING,
    BORROWING,
    EARLIER_RESULT,
    NARROWING,
    ONE_ITEM,
    PROJECTING,
    REDESCRIBING,
    SPANNING,
    STANDING,
    THIS_PART,
)

_FUNCTIONS = (*"fghFGLRJ", "ell", "phi", "psi", "Phi", "Psi")


class References:
    def __init__(self, paper: Passages, turns: Turns) -> None:
        self._paper, self._turns, self._labels = paper, turns, paper.document.labels
        self._described: dict[Name | None, list[Fact]] = defaultdict(list)
        self._within: dict[Block, list[int]] = defaultdict(list)  # with the blocks inside it
        self._tied: dict[Name, set[Name]] = defaultdict(set)  # what a definition makes it depend on
        self._renewals: dict[Name | None, list[int]] = defaultdict(list)
        for at, facts in enumerate(paper.facts):
            for block in enclosing(paper.block(at)):
                self._within[block].append(at)
            for each in facts:
                if each.says(FRESH) or each.says(PARTICULAR):
                    self._renewals[each.declares].append(at)
                if said := _property(each):
                    self._described[mentions.head(said.parts[0])].append(each)
            for name in _redescribed(paper.document.passages[at]):
                self._renewals[name].append(at)
            for each in paper.standing(at):
                if each.defines and each.left:
                    self._tied[each.defines] |= each.forms - mentions.forms(each.left)

        self._settled = _settled(paper)

    def assumptions(self, display: Display) -> list[Block]:
        """Those that its theorem plainly names, in full, and not just for another of its parts."""
        found, has_concluded = list[Block](), False
        for passage in self._passages_of_statement(display):
            if isinstance(passage, Display):
                has_concluded |= any(each.role == Role.STEP for each in passage.steps)
                continue
            words = slotted(passage)
            is_plain = not (ALTERING.search(words) or ONE_ITEM.search(words))
            if is_plain and (not has_concluded or passage in (display.before, display.after)):
                found += [e for e in self._assumed_by(passage) if _is_named_whole(e, passage)]
            has_concluded |= words.startswith("then")
        return found

    def withheld(self, display: Display) -> set[Block]:
        """The other assumptions. If its theorem names none, all that the paper has made hold."""
        if not any(map(self._assumed_by, self._statement(display))):
            return set()
        every = {e for e in self._paper.document.blocks if e.genre == Genre.ASSUMPTION}
        return every - {*self.assumptions(display)}

    def _assumed_by(self, sentence: Sentence) -> list[Block]:
        """With those between the ends of a span, as in "Assumptions 1-3"."""
        named = [each for each in self._targets(sentence) if isinstance(each, Block)]
        found = [each for each in named if each.genre == Genre.ASSUMPTION]
        if len(found) == 2 and SPANNING.search(sentence.text):
            every = [e for e in self._paper.document.blocks if e.genre == Genre.ASSUMPTION]
            found += every[every.index(found[0]) + 1 : every.index(found[1])]
        return found

    def of_theorem(self, display: Display) -> Iterator[Fact]:
        """The assumptions, the one algorithm and the definitions that its statement names."""
        yield from (e for each in self.assumptions(display) for e in self._standing(each))
        sentences = [e for e in self._statement(display) if not ALTERING.search(slotted(e))]
        targets = list(dict.fromkeys(e for each in sentences for e in self._targets(each)))
        named = [e for each in targets for e in self._definitions(each, display)]
        if len({each.left for each in named}) == len(named):
            yield from named
        yield from (e for each in sentences for e in self._borrowed(each))

    def of_reason(self, sentence: Sentence, display: Display) -> Iterator[Fact]:
        own = [e for each in enclosing(display.block) for e in (each, each.proves)]
        for target in self._targets(sentence):
            if (target.block if isinstance(target, Display) else target) in self.withheld(display):
                continue
            if isinstance(target, Display):
                place, is_stated = self._paper.places[target], is_theorem(target.block)
                if target.block not in own if is_stated else place < self._paper.places[display]:
                    yield from self._cited(place, display)
            elif target.genre == Genre.ASSUMPTION:
                yield from self._standing(target)
            elif is_theorem(target) and target not in own:
                yield from (
                    e for at in self._paper.inside[target] for e in self._cited(at, display)
                )
            else:
                yield from self._definitions(target, display)

    def of_announcement(self, display: Display) -> Iterator[Fact]:
        """The results in the sentence before its own, as in "We apply Lemma 2. This gives"."""
        place = self._paper.places[display] - 2
        passage = self._paper.document.passages[max(place, 0)]
        if display.before and isinstance(passage, Sentence) and passage.block is display.block:
            cited = self.of_reason(passage, display) if _is_proof(display.block) else ()
            yield from (each for each in cited if each.origin in (Origin.RESULT, Origin.STEP))

    def unnumbered(self, reasons: list[Sentence], display: Display) -> Iterator[Fact]:
        """The results that its reasons name by their titles, or as in "by the previous lemma"."""
        place, words = self._paper.places[display], " ".join(map(slotted, reasons))
        if is_theorem(display.block) or is_denied(words):
            return
        own = [e for each in enclosing(display.block) for e in (each, each.proves)]
        done = [e for e, end in self._settled.items() if end < place and e not in own]
        named = [e for e in done if len(e.title) > 4 and e.title.lower() in words][-1:]
        for found in EARLIER_RESULT.finditer(words):
            kind = found["kind"]
            alike = [e for e in done if kind in (e.name.lower(), "result")]
            alike = [e for e in alike if place - self._settled[e] < WINDOW]
            named += alike[-2:] if found["plural"] else alike[-1:]
        for each in dict.fromkeys(named):
            yield from (e for at in self._paper.inside[each] for e in self._cited(at, display))

    def appealed(
        self, step: Step, reasons: list[Sentence], place: int, known: list[Fact]
    ) -> Iterator[Fact]:
        """After "by convexity", the step's function is convex, as the paper last described it."""
        appeals = [(each, e) for each in reasons for e in Phrases(Slots(each)).appeals()]
        block = self._paper.block(place)
        earlier = self._paper.before(block, place)[-NEAR:] if block and _is_proof(block) else []
        lately = [
            e for at in earlier if isinstance(e := self._paper.document.passages[at], Sentence)
        ]
        appeals += [(each, e) for each in lately for e in Phrases(Slots(each)).appeals() if e[1]]
        had = _properties(known) | self._to_be_proved(place)
        defined = {each.defines for each in known}  # the reason may be about one of its parts
        for sentence, (what, subjects, constants) in appeals:
            for function in subjects or [
                e for e in _sole_function(step) if mentions.head(e) not in defined
            ]:
                name = mentions.head(function)
                last = [e for e in self._descriptions(name, place) if e.says(what)][-1:]
                is_said = last or constants or self._is_called(what, name, place)
                if (what, name) in had or not is_said:
                    continue
                is_another = any(what == said or name == e for said, e in had) and not last
                start = last[0].place + 1 if last else place - WINDOW
                if (is_another and not (subjects or constants)) or self._turns.is_denied(
                    what, name, start, place
                ):
                    continue
                constant = constants or [e for each in formulas_of(last) for e in each.parts[1:]]
                syntax = linked("property", sentence.token, what, function, *constant)
                yield Fact(syntax, sentence.token, Origin.TEXT, Mood.CLAIM, place)

    def _is_called(self, what: str, name: Name | None, place: int) -> bool:
        """Convex or concave, in earlier words that were not read as a fact."""
        if what not in ("convex", "concave") or not name:
            return False
        for at in range(max(0, place - FAR), place):
            words, sentence = self._paper.text(at), self._paper.document.passages[at]
            if isinstance(sentence, Sentence) and what in words:
                letters = {e for each in sentence.formulas for e in mentions.letters(each)}
                if name.letter in letters and re.search(
                    rf"(?<!-)(?<!not )(?<!weakly )\b{what}\b(?! (?:set|hull|comb|dom|reg|bod))",
                    words,
                ):
                    return True
        return False

    def _to_be_proved(self, place: int) -> set[tuple[str, Name | None]]:
        """The properties in the statements of the theorems in whose proofs it stands."""
        theorems = [each.proves for each in enclosing(self._paper.block(place)) if each.proves]
        places = [at for each in theorems for at in self._paper.inside[each]]
        return _properties([each for at in places for each in self._paper.facts[at]])

    def projected(
        self, step: Step, reasons: list[Sentence], place: int, known: Callable[[Name], list[Fact]]
    ) -> Iterator[Fact]:
        """After "by non-expansiveness", what that says of the step's projection."""
        end = self._paper.stated(place)
        if any(
            "unconstrained" in self._paper.text(e) for e in (*self._paper.section(end, WINDOW), end)
        ):
            return  # the optimum may lie outside the set
        for sentence in reasons:
            words = " ".join([sentence.text, *sentence.references])
            if PROJECTING.search(words) and not is_denied(slotted(sentence)):
                with suppress(Unread):
                    claim = relation_of(step)
                    rules = [e for name in sorted(mentions.names(claim)) for e in known(name)]
                    indices = frozenset(
                        e for each in rules if each.left for e in mentions.indices(each.left)
                    )
                    for each in of_projections(claim, formulas_of(rules)):
                        yield Fact(
                            each, sentence.token, Origin.TEXT, Mood.CLAIM, place, variables=indices
                        )
                return

    def sole_properties(self, name: Name, place: int) -> list[Fact]:
        """What the text assumes of a name, if no theorem and no other passage describes it."""
        said = [e for e in self._described.get(name, []) if e.is_assumed or e.mood == Mood.AIM]
        said = [each for each in said if not each.says("differentiable")]
        if not said or said[0].place >= place or any(e.place != said[0].place for e in said):
            return []
        start = said[0].place
        if (
            self._paper.block(start)
            or place - start > FAR
            or not STANDING.match(self._paper.text(start))
        ):
            return []
        is_passing = self._paper.text(start + 1).startswith("Then")
        is_passing |= bool(THIS_PART.search(self._paper.text(start)))
        if is_passing or any(start < at < place for at in self._renewals[name]):
            return []
        lasting = [each for each in said if each in self._paper.standing(start)]
        return [each for each in lasting if not self._turns.has_ended(each, place)]

    def _descriptions(self, name: Name | None, place: int) -> list[Fact]:
        return [e for e in self._described.get(name, []) if e.place < place and e.mood != Mood.AIM]

    def _statement(self, display: Display) -> list[Sentence]:
        return [e for e in self._passages_of_statement(display) if isinstance(e, Sentence)]

    def _passages_of_statement(self, display: Display) -> list[Sentence | Display]:
        theorem = display.block and (display.block.proves or display.block)
        places = self._paper.inside[theorem] if theorem else []
        return [self._paper.document.passages[at] for at in places]

    def places(self, sentence: Sentence) -> list[int]:
        """Of the displays to which it refers."""
        return [self._paper.places[e] for e in self._targets(sentence) if isinstance(e, Display)]

    def _targets(self, sentence: Sentence) -> list[Block | Display]:
        return [self._labels[each] for each in sentence.references if each in self._labels]

    def _standing(self, block: Block) -> list[Fact]:
        return [each for at in self._within[block] for each in self._paper.standing(at)]

    def _definitions(self, target: Block | Display, display: Display) -> list[Fact]:
        """Those of a display, an algorithm or a definition, which is not the step's own."""
        if isinstance(target, Display):
            facts = self._paper.standing(self._paper.places[target]) * (target is not display)
        else:
            facts = self._standing(target) * (target.genre in (Genre.ALGORITHM, Genre.DEFINITION))
        return [each for each in facts if each.defines and each.origin == Origin.DEFINITION]

    def _borrowed(self, sentence: Sentence) -> Iterator[Fact]:
        """All the hypotheses of another theorem, or after "f as in" those about f."""
        words = slotted(sentence)
        found, references = BORROWING.search(words), sentence.references
        if not found or not is_theorem(sentence.block) or words.count("[ref]") != len(references):
            return
        if "arbitrary" in words[found.end() :]:
            return
        target = self._labels.get(references[words[: found.end()].count("[ref]") - 1])
        if isinstance(target, Block) and is_theorem(target) and target is not sentence.block:
            slots = map(int, re.findall(r"§(\d+)", found[0]))
            names = {mentions.head(e) for at in slots for e in Slots(sentence).subjects(at)}
            for each in self._paper.hypotheses(target)[::-1]:
                said = _property(each)
                subject = each.declares or each.defines or (said and mentions.head(said.parts[0]))
                if each.syntax and not each.says(FRESH) and (found["all"] or subject in names):
                    yield each

    def _cited(self, place: int, display: Display) -> Iterator[Fact]:
        """Under what is assumed there, all of which must have been read."""
        facts = [each for each in self._paper.facts[place] if each.mood != Mood.AIM]
        there = renewed([*self._trailing(place), *facts, *self._paper.around(place)])
        assumed = [each for each in there if each.is_assumed]
        here = renewed(self._paper.around(self._paper.places[display]))
        gaps = [
            e for e in assumed if not (e.syntax or e in here or self._is_shared(e.place, display))
        ]
        unread = {letter for each in gaps for letter in each.letters}
        is_result = is_theorem(self._paper.block(place))
        setting = self._setting(place, display, there)
        end = self._paper.stated(self._paper.places[display])
        replaced = {e.defines for e in setting if self._turns.is_replaced(e, end)}
        stated, own = _kinds(there), _kinds(here)
        replaced |= {name for name in stated if own.get(name, stated[name]) != stated[name]}
        conditions = [e for e in setting if not (e.defines or e.mood == Mood.ALWAYS)]
        conditions = [e for e in conditions if not e.declares or _is_interval(e)]
        met = formulas_of(e for e in here if e.is_assumed and e.points == e.names and _is_opaque(e))
        for each in facts:
            if each in here:
                continue  # it holds as it is
            if each.mood != Mood.CLAIM:
                yield from [each] * (not is_result and each.origin != Origin.CASE)
            elif each.names & replaced:
                continue  # it is about another method, or objects of another kind
            elif is_qualified(self._paper, place, each):
                continue
            elif each.syntax and not unread & (ANY | {name.letter for name in each.points}):
                needed = [*assumed, *[e for e in conditions if e.points & each.points]]
                variables = self._variables(each, assumed)
                needed = [e for e in needed if e.syntax not in met or e.names & variables]
                yield replace(
                    each,
                    syntax=implied(_premises(needed, each.syntax), each.syntax),
                    origin=Origin.RESULT if is_result else each.origin,
                    variables=variables,
                )

    def _trailing(self, place: int) -> list[Fact]:
        """The conditions after a display, or after the last of those that are joined to it."""
        passage = (document := self._paper.document).passages[place]
        if not (isinstance(passage, Display) and (after := document.joined(passage)[-1].after)):
            return []
        said = [each for each in self._paper.facts[self._paper.places[after]] if each.is_assumed]
        if NARROWING.match(after.text):
            return said
        is_where = after.text.lstrip(", ").startswith(("where", "with"))
        return [each for each in said if is_where and each.syntax and not each.defines]

    def _setting(self, place: int, display: Display, there: list[Fact]) -> list[Fact]:
        """What the text of another section assumes before a result, and the result takes over."""
        passages, own = self._paper.document.passages, self._paper.places[display]
        if passages[place].section in (display.section, passages[self._paper.stated(own)].section):
            return []
        fresh = {each.declares for each in there if each.says(FRESH)}
        return [
            each
            for at in self._paper.section(place, WINDOW)
            for each in self._paper.standing(at)
            if each.is_update or not (self._paper.block(at) or each.points & fresh)
            if not each.says("differentiable")
        ]

    def _is_shared(self, place: int, display: Display) -> bool:
        """Its other words only name assumptions, or an algorithm, that hold at the display too."""
        sentence = self._paper.document.passages[place]
        if not (
            isinstance(sentence, Sentence)
            and only_refers(sentence, sentence in self._paper.document.leading)
        ):
            return False
        own = [e for each in self._statement(display) for e in self._targets(each)]
        shared = [*[e for e in own if _is(e, Genre.ALGORITHM)], *self.assumptions(display)]
        for genre in (Genre.ASSUMPTION, Genre.ALGORITHM):
            every = [e for e in self._paper.document.blocks if e.genre == genre and not e.within]
            is_implied = genre == Genre.ASSUMPTION or len(every) == 1
            shared += every * (is_implied and not any(_is(each, genre) for each in own))
        named = [*map(self._labels.get, sentence.references), *self._assumed_by(sentence)]
        facts = [e for each in self._assumed_by(sentence) for e in self._standing(each)]
        is_kept = not any(self._turns.has_ended(e, self._paper.places[display]) for e in facts)
        return is_kept and all(each in shared for each in named)

    def _variables(self, claim: Fact, assumed: list[Fact]) -> frozenset[Name]:
        """The plain names that a result introduces, and on which none of its others depends."""
        fresh = {each.declares for each in assumed if each.says(FRESH)}
        formulas = formulas_of([claim, *assumed])
        parts = [part for each in formulas if not is_type(each) for part in each.walk()]
        heads = [each.parts[0] for each in parts if each.kind in ("call", "sub")]
        fixed = {name for each in heads for name in each.names()}
        fixed |= {e for each in parts if each.kind == "property" for e in each.names()}
        fixed |= {e for name in claim.names for e in self._tied.get(name, ())}
        varied = {e.letter for e in claim.names if e.accent or e.marks not in ("", "*")}
        return frozenset(e for e in claim.points & fresh - fixed if e.letter not in varied)


def _is_interval(declaration: Fact) -> bool:
    return any(each.kind == "interval" for each in formulas_of([declaration])[0].walk())


def _settled(paper: Passages) -> dict[Block, int]:
    """From where on the text is surely past each result's proof, if it gives one there."""
    blocks = [(e, places) for e, places in paper.inside.items() if places]
    starts = sorted(places[0] for e, places in blocks if is_theorem(e))
    proofs = {e.proves: places for e, places in blocks if e.proves}
    found = {}
    for block, places in (each for each in blocks if is_theorem(each[0])):
        following = starts[bisect_right(starts, places[-1]) :][:1] or [len(paper.facts)]
        is_next = block in proofs and proofs[block][0] < following[0]
        found[block] = proofs[block][-1] if is_next else following[0] - 1
    return found


def _premises(assumed: list[Fact], claim: Syntax) -> list[Syntax]:
    """But for the ranges of the claim's own quantifier."""
    ranges = claim.parts[1:] if claim.kind == "forall" else ()
    return [each for each in formulas_of(assumed) if each not in ranges]


def _is_named_whole(assumption: Block, sentence: Sentence) -> bool:
    """And not by the labels of only some of its items."""
    named = [each in sentence.references for each in assumption.labels]
    return not any(named) or named[0] or (all(named[1:]) and len(named) > 2)


def _redescribed(passage: Sentence | Display) -> Iterator[Name | None]:
    if isinstance(passage, Sentence):
        for found in REDESCRIBING.finditer(slotted(passage)):
            yield from map(mentions.head, Slots(passage).subjects(int(found[1] or found[2])))


def _kinds(facts: list[Fact]) -> dict[Name | None, Kind]:
    """By the nearest declaration of each name."""
    said = [(e.declares, mentions.bare(e.syntax)) for e in facts[::-1] if e.syntax and e.declares]
    return {name: of_set(e.parts[1]) for name, e in said if e.kind == "member" and is_type(e)}


def _is_proof(block: Block | None) -> bool:
    return bool(block and block.genre == Genre.PROOF)


def _is(target: Block | Display, genre: Genre) -> bool:
    return isinstance(target, Block) and target.genre == genre


def _property(fact: Fact) -> Syntax | None:
    said = fact.syntax and mentions.bare(fact.syntax)
    return said if said and said.kind == "property" else None


def _is_opaque(fact: Fact) -> bool:
    """As "f is smooth" and "x ∈ K" are, which the prover can hardly meet as premises."""
    return bool(fact.syntax and (_property(fact) or mentions.has_unknown(fact.syntax)))


def _properties(facts: list[Fact]) -> set[tuple[str, Name | None]]:
    return {(e.text, mentions.head(e.parts[0])) for e in filter(None, map(_property, facts))}


def _sole_function(step: Step) -> list[Syntax]:
    """If it applies just one name that is usual for a function."""
    with suppress(Unread):
        calls = [each for each in relation_of(step).walk() if each.kind == "call"]
        heads = {
            e.parts[0].parts[0] if e.parts[0].kind == "gradient" else e.parts[0] for e in calls
        }
        named = [e for e in heads if (name := mentions.head(e)) and name.letter in _FUNCTIONS]
        return named if len(named) == 1 else []
    return []
