"""Everything that a paper says, as facts in reading order."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from ...reading.latex.closing import Hypothesis
from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.sentences import clauses
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Token, Unread, Why
from ...reading.latex.unknowns import Sort
from ..document.novelty import Novelty
from ..document.parts import (
    ITEM,
    Block,
    Display,
    Document,
    Genre,
    Role,
    Sentence,
    Step,
    Tokens,
    source,
)
from . import mentions
from .braces import said_by_braces
from .habits import statement
from .meanings import consequences, subgradient
from .mentions import is_type
from .moods import Mood
from .prose import Saying, is_hedged, is_particular, only_ranges, quantified, sayings
from .slots import assigning, parsed, slotted, words_before
from .wording import (
    ALTERNATIVES,
    ASSUMING_A_LIST,
    CHRISTENING,
    CONDITIONALLY,
    EXPLAINING,
    NARROWING,
    PRESENTING,
    RANGING,
    SOMEWHERE,
)

Passage = Sentence | Display

_SIGNS = {
    **dict.fromkeys(["<", r"\le", r"\leq", r"\leqslant"], "<"),
    **dict.fromkeys([">", r"\ge", r"\geq", r"\geqslant"], ">"),
    **dict.fromkeys(["=", ":="], "="),
}
_EXTREMES = (Sort.EXTREME.label, Sort.OPTIMUM.label)
_EXTREME = re.compile(r"(?:min|max|inf|sup)\}*(?:\\limits)?\s*_\{?\s*(\\?[A-Za-z]+)[^$]*\$")
_CONSTRAINT = re.compile(
    r"^\W*(?:such that|over|under|among)\b|\b(?:subject to|s\.t\.|(?:is|taken|ranges?|runs?) over)"
)
_GENERAL = re.compile(r"\\forall|for(all|every|each|any)")


class Law(Hypothesis):
    """Of an expectation, a gradient or the like. The kernel is given it, and does not check it."""


class Origin(StrEnum):
    USER = "given by the user"
    HYPOTHESIS = "hypothesis"
    DEFINITION = "definition"
    CASE = "supposed here"
    TEXT = "said in the text, and not checked"
    STEP = "earlier step"
    RESULT = "result that is referred to"
    CONVENTION = "convention"
    LAW = "law, not checked by the kernel"


@dataclass(frozen=True, eq=False)
class Fact:
    """Without syntax it was not read, and only its letters are known."""

    syntax: Syntax | None
    token: Token | None
    origin: Origin
    mood: Mood = Mood.LET
    place: int = 0  # of its passage
    steps: tuple[Step, ...] = ()  # the displayed relations that it states
    letters: frozenset[str] = frozenset()
    is_particular: bool = False  # its indices have some values, and not all
    variables: frozenset[Name] = frozenset()  # it was stated for all their values

    @cached_property
    def names(self) -> frozenset[Name]:
        return mentions.names(self.syntax) if self.syntax else frozenset()

    @cached_property
    def points(self) -> frozenset[Name]:
        """The names that are not its indices."""
        return self.names - mentions.indices(self.syntax) if self.syntax else frozenset()

    @cached_property
    def forms(self) -> frozenset[Name]:
        return mentions.forms(self.syntax) if self.syntax else frozenset()

    @cached_property
    def tokens(self) -> frozenset[Token]:
        return frozenset(each.token for each in self.syntax.walk()) if self.syntax else frozenset()

    @cached_property
    def defines(self) -> Name | None:
        is_given = self.origin not in (Origin.STEP, Origin.RESULT, Origin.TEXT)
        return mentions.defined(self.syntax) if self.syntax and is_given else None

    @cached_property
    def declares(self) -> Name | None:
        if self.syntax and self.syntax.kind == "kind":
            return mentions.head(self.syntax.parts[0])
        return mentions.declared(self.syntax) if self.syntax else None

    @cached_property
    def signs(self) -> Name | None:
        return mentions.signed(self.syntax) if self.syntax else None

    @cached_property
    def left(self) -> Syntax | None:
        """Of an equation that gives a name a value."""
        syntax = self.syntax
        return mentions.bare(syntax).parts[0] if syntax and mentions.defined(syntax) else None

    @property
    def subject(self) -> Name | None:
        """As `defines`, but also of what is only claimed."""
        return mentions.head(self.left) if self.left else None

    @cached_property
    def is_update(self) -> bool:
        """It gives a member of a sequence by a gradient, or by a member with another index."""
        if not (self.syntax and self.left and mentions.indices(self.left)):
            return False
        return mentions.has_shift(self.syntax) or any(
            e.kind == "gradient" for e in self.syntax.walk()
        )

    @cached_property
    def is_example(self) -> bool:
        """It gives a function outright, by no other function."""
        calls = [each for each in self.syntax.walk() if each.kind == "call"] if self.syntax else []
        return bool(self.defines) and calls == [self.left]

    def unread(self) -> "Fact":
        letters = frozenset(each.letter for each in self.names)
        return replace(self, syntax=None, letters=self.letters | letters)

    def says(self, what: str) -> bool:
        """That a name has this property, or is of this sort."""
        return bool(self.syntax and self.syntax.text == what)

    @property
    def is_assumed(self) -> bool:
        return self.mood not in (Mood.NONE, Mood.CLAIM, Mood.AIM)


def formulas_of(facts: Iterable[Fact]) -> list[Syntax]:
    return [each.syntax for each in facts if each.syntax]


def is_naming(fact: Fact) -> bool:
    return bool(fact.defines and fact.mood == Mood.LET and not is_setting(fact))


def is_setting(fact: Fact) -> bool:
    return bool(fact.syntax and mentions.is_setting(fact.syntax))


def relation_of(step: Step) -> Syntax:
    if step.fault:
        raise Unread(Why.MALFORMED, step.token, step.fault)
    found = statement(assigning(step.tokens))
    if found.text == "=:":
        return replace(found, text=":=", parts=found.parts[::-1])
    return found


def ranges_of(step: Step) -> Iterator[tuple[Syntax | None, Tokens]]:
    """Each condition beside it, or nothing for one that was not read."""
    for tokens in step.ranges:
        if found := parsed(tokens):
            parts = found.parts if found.kind in ("every", "fix") else clauses(found)
            yield from ((each, tokens) for each in parts)
        else:
            yield None, tokens


def is_for_all(condition: Tokens) -> bool:
    return bool(_GENERAL.search("".join(each.text for each in condition).replace(" ", "")))


def of_user(tokens: Tokens, token: Token) -> Iterator[Fact]:
    found = parsed(tokens)
    if found is None:
        yield Fact(None, token, Origin.USER, letters=mentions.letters(tokens))
    else:
        yield from (Fact(each, token, Origin.USER) for each in clauses(found))


def facts_of(document: Document, novelty: Novelty) -> list[list[Fact]]:
    """Those of each passage."""
    named: dict[Block | None, set[str]] = defaultdict(set)  # the letters in each one's sentences
    for sentence in (each for each in document.passages if isinstance(each, Sentence)):
        named[sentence.block].update(*map(mentions.letters, sentence.formulas))
    confined = _assumptions_with(SOMEWHERE, document)
    found: list[list[Fact]] = []
    is_listed = False  # among the items after "assume the following"
    for place, passage in enumerate(document.passages):
        if isinstance(passage, Sentence):
            said = sayings(passage, passage in document.leading)
            if is_listed := is_listed and passage.text.startswith(ITEM):
                said = [replace(e, mood=Mood.LET) if e.mood == Mood.NONE else e for e in said]
            said = [
                replace(e, mood=Mood.LET) if _introduces(e, passage, novelty, place) else e
                for e in said
            ]
            if _is_constrained(passage):
                said = [_as_unread(each) if _is_least(each) else each for each in said]
            is_listed |= bool(passage.block and ASSUMING_A_LIST.fullmatch(passage.text))
            facts = [_in_ranges(_of_saying(e, passage.block, place), [passage]) for e in said]
            found.append(with_consequences(_conditional(facts, passage, Origin.TEXT)))
            continue
        closing = document.joined(passage)[-1].after
        after = closing if closing and EXPLAINING.match(closing.text) else None
        beside = [each for each in (passage.before, after) if each]
        ranging = [each for each in beside if each is not after or RANGING.match(each.text)]
        ranges = [e for each in ranging for e in sayings(each, True) if e.mood == Mood.EVERY]
        every = [each.syntax for each in ranges if each.syntax and each.syntax.kind != "kind"]
        facts = [e for chain in passage.chains for e in _of_chain(chain, passage, every, place)]
        facts = [_in_ranges(each, ranging) for each in _restricted(facts, closing)]
        if any(is_particular(each) for each in beside):
            facts = [replace(each, is_particular=True) for each in facts]
        facts = _conditional(facts, passage.before, Origin.STEP)
        is_definition = all(
            e.is_update and e.origin == Origin.DEFINITION for e in facts if e.is_assumed
        )
        if is_hedged(passage.before, passage.after, is_definition):
            facts = [each.unread() if each.is_assumed else each for each in facts]
        if _is_assumption(passage.block) and passage.block not in confined:
            facts = [_for_all_points(each, named[passage.block]) for each in facts]
        found.append(with_consequences([*facts, *_of_braces(passage, novelty, place)]))
    choices = _assumptions_with(ALTERNATIVES, document)
    return [
        [
            e.unread() if each.block in choices and e.syntax and not is_type(e.syntax) else e
            for e in said
        ]
        for each, said in zip(document.passages, found, strict=True)
    ]


def _conditional(facts: list[Fact], words: Sentence | None, origin: Origin) -> list[Fact]:
    """A claim is not for every round after words such as "whenever"."""
    if not (words and CONDITIONALLY.search(words.text)):
        return facts
    return [replace(e, is_particular=True) if e.origin == origin else e for e in facts]


def _conditions(sentence: Sentence) -> list[Syntax]:
    said = sayings(sentence, True)
    return [e.syntax for e in said if e.syntax and e.mood in (Mood.IF, Mood.SUPPOSE)]


def _restricted(facts: list[Fact], after: Sentence | None) -> list[Fact]:
    """A display's claims hold under the conditions that follow it."""
    premises = _conditions(after) if after and NARROWING.match(after.text) else []
    return [
        replace(e, syntax=implied(premises, e.syntax)) if e.syntax and e.mood == Mood.CLAIM else e
        for e in facts
    ]


def _in_ranges(fact: Fact, beside: Iterable[Sentence]) -> Fact:
    """After "for t ≥ 2", a definition of x_t is none of x_1."""
    if not (fact.syntax and fact.origin == Origin.DEFINITION and fact.names - fact.points):
        return fact
    ranges = [e for each in beside if only_ranges(each) for e in _conditions(each)]
    own = [each for each in ranges if {*subjects([each])} & (fact.names - fact.points)]
    return replace(fact, syntax=quantified(fact.syntax, own))


def _introduces(saying: Saying, sentence: Sentence, novelty: Novelty, place: int) -> bool:
    """With no cue, as "v = x - y is the velocity" does if v is new, or in a definition."""
    syntax, genre = saying.syntax, sentence.block.genre if sentence.block else None
    if not (saying.mood == Mood.NONE and syntax and mentions.defined(syntax)):
        return False
    formula = next((each for each in sentence.formulas if each[0] is saying.token), ())
    if genre == Genre.THEOREM or mentions.is_setting(syntax) or not novelty.is_new(formula, place):
        return False
    before = words_before(sentence, saying.token)
    after = slotted(sentence)[len(before) :]
    return bool(genre == Genre.DEFINITION or CHRISTENING.match(after) or PRESENTING.search(before))


def _of_braces(display: Display, novelty: Novelty, place: int) -> Iterator[Fact]:
    for syntax in said_by_braces(display, novelty, place):
        yield Fact(syntax, syntax.token, Origin.DEFINITION, Mood.LET, place)


def _is_constrained(sentence: Sentence) -> bool:
    """It has a minimum whose range stands after it, in words or in another formula."""
    found = _EXTREME.search(sentence.text)
    rest = sentence.text[found.end() :] if found else ""
    is_member = found and re.search(rf"\${re.escape(found[1])} ?\\in\b", rest)
    return bool(is_member or _CONSTRAINT.search(rest))


def _is_least(saying: Saying) -> bool:
    parts = saying.syntax.walk() if saying.syntax else ()
    return any(e.text == "minimiser" or e.name in _EXTREMES for e in parts)


def _as_unread(saying: Saying) -> Saying:
    names = mentions.names(saying.syntax) if saying.syntax else ()
    return replace(saying, syntax=None, letters=frozenset(each.letter for each in names))


def _is_assumption(block: Block | None) -> bool:
    return bool(block and block.genre == Genre.ASSUMPTION)


def _assumptions_with(words: re.Pattern[str], document: Document) -> set[Block | None]:
    sentences = (each for each in document.passages if isinstance(each, Sentence))
    return {e.block for e in sentences if _is_assumption(e.block) and words.search(e.text)}


def with_consequences(facts: list[Fact]) -> list[Fact]:
    assumed = [(each, each.syntax) for each in facts if each.syntax and each.is_assumed]
    drawn = [replace(each, syntax=e) for each, syntax in assumed for e in consequences(syntax)]
    return [*facts, *drawn]


def _for_all_points(assumed: Fact, said: set[str]) -> Fact:
    """An assumption on f(x) is for all x, if none of its words speak of x."""
    if not assumed.syntax or assumed.steps[-1].ranges or assumed.syntax.text == "=":
        return assumed
    calls = [each for each in assumed.syntax.walk() if each.kind == "call"]
    points = {e for each in calls for e in each.parts[1].parts if e.kind == "name"}
    plain = {
        e for e in points if e.name in assumed.forms and e.name == Name(e.name.letter, e.name.font)
    }
    free = [
        e
        for e in plain
        if e.name.letter in (*mentions.VARIABLES, "theta") and e.name.letter not in said
    ]
    return replace(assumed, syntax=quantified(assumed.syntax, sorted(free, key=lambda e: e.name)))


def _of_saying(saying: Saying, block: Block | None, place: int) -> Fact:
    syntax, mood = saying.syntax, saying.mood
    is_equation = syntax and mentions.defined(syntax)
    if mood == Mood.ALWAYS:
        return Fact(syntax, saying.token, Origin.HYPOTHESIS, mood, place)
    if syntax and mentions.bare(syntax).text == ":=" and mood != Mood.AIM:
        mood = Mood.LET
    if block and block.genre in (Genre.ASSUMPTION, Genre.ALGORITHM) and mood != Mood.AIM:
        mood = Mood.LET if mood in (Mood.NONE, Mood.CLAIM) else mood
    if mood in (Mood.NONE, Mood.CLAIM, Mood.AIM):
        origin = Origin.TEXT
    elif is_equation and mood == Mood.LET:
        origin = Origin.DEFINITION
    else:
        origin = Origin.CASE if _is_proof(block) and mood != Mood.LET else Origin.HYPOTHESIS
    fact = Fact(syntax, saying.token, origin, mood, place, (), saying.letters, saying.is_particular)
    is_range = syntax and fact.declares and not is_type(syntax)  # a type holds even in a denial
    return fact.unread() if is_range and mood == Mood.AIM else fact


def _is_proof(block: Block | None) -> bool:
    return block is None or block.genre not in (Genre.THEOREM, Genre.ASSUMPTION)


def _of_chain(
    chain: tuple[Step, ...], display: Display, every: list[Syntax], place: int
) -> Iterator[Fact]:
    """Its links, and then what they say of its two ends."""
    for step in chain:
        yield from _of_step(step, display, every, place)
    signs = {_SIGNS.get(source(each.sign), "?") for each in chain} - {"="}
    if chain[1:] and signs in (set(), {"<"}, {">"}):
        strict = [text for each in chain if (text := source(each.sign)) in ("<", ">")]
        sign = strict[0] if strict else {"<": r"\le", ">": r"\ge", "": "="}["".join(signs)]
        ends = replace(
            chain[-1],
            left=chain[0].left,
            sign=(replace(chain[-1].token, text=sign),),
            role=Role.STEP,
            ranges=tuple(each for step in chain for each in step.ranges),
            fault=chain[0].fault or chain[-1].fault,
        )
        if all(each.role in (Role.STEP, Role.DEFINITION) for each in chain):
            yield from (replace(e, steps=chain) for e in _of_step(ends, display, every, place))


def _of_step(step: Step, display: Display, every: list[Syntax], place: int) -> Iterator[Fact]:
    origin, mood = {
        Role.STEP: (Origin.STEP, Mood.CLAIM),
        Role.CONDITION: (Origin.TEXT, Mood.CLAIM),
        Role.GOAL: (Origin.TEXT, Mood.AIM),
        Role.DEFINITION: (Origin.DEFINITION, Mood.LET),
        Role.ASSUMPTION: (
            Origin.CASE if _is_proof(display.block) else Origin.HYPOTHESIS,
            Mood.SUPPOSE,
        ),
    }[step.role]
    unread = Fact(None, step.token, origin, mood, place, (step,), mentions.letters(step.tokens))
    ranges = list(ranges_of(step))
    try:
        syntax = relation_of(step)
    except Unread:
        yield unread
        if not (step.fault or step.ranges) and (bound := subgradient(step.tokens)):
            yield replace(unread, syntax=quantified(bound, every), letters=frozenset())
        return
    general, conditions = list(every), []
    for each, tokens in ranges:
        if each is None:
            yield unread
        elif is_for_all(tokens) or {*subjects([each])} & mentions.indices(syntax):
            general.append(each)
        else:
            conditions.append(each)
    if mood == Mood.CLAIM:  # what it says of a point may rest on what else is said of that
        general = [each for each in general if {*subjects([each])} & mentions.indices(syntax)]
        conditions += [e for e, _ in ranges if e and e.kind != "name" and e not in general]
        syntax = implied(list(dict.fromkeys(conditions)), syntax)
    found = replace(unread, syntax=quantified(syntax, general), letters=frozenset())
    yield replace(found, is_particular=any(each is None for each, _ in ranges))


def implied(premises: list[Syntax], syntax: Syntax) -> Syntax:
    premises = [each for each in premises if not is_type(each)]
    if not premises:
        return syntax
    return linked("implies", syntax.token, "", linked("and", syntax.token, "", *premises), syntax)
