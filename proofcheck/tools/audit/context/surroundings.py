"""Places where a condition may stand without being read: a title, a footnote, later words.

They give no fact. They keep a step from being refuted, and a result from being used.
"""

import re
from collections.abc import Collection, Iterator

from ...reading.latex.tokens import Token
from ..document.parts import Block, Display, Genre, Sentence, Step, source
from . import mentions
from .facts import Fact
from .moods import Mood
from .passages import Passages, enclosing, is_theorem
from .prose import ANY
from .wording import SOMETIMES

_QUALITY = (
    r"(?:(?:skew-?)?symmetric|ortho(?:gonal|normal)|binary|positive|non-?(?:negative|zero)|unit|"
    r"normali[sz]ed|cent(?:ered|red)|convex|concave|diagonal|definite|psd|sparse|sorted|commut\w+|"
    r"integers?|monotone|(?:in|de)creasing|stochastic|small|large)"
)
_OF_A_CASE = re.compile(r"\$|\[ref\]|\b(?:cases?|regime|assum\w+|suppos\w+|under|if|when)\b", re.I)
_QUALIFYING = re.compile(rf"{_OF_A_CASE.pattern}|\b{_QUALITY}\b", re.I)
_STIPULATING = re.compile(
    r"\b(?:assum\w+|suppos\w+|restrict\w*|only|(?:lies?|values) in|"
    r"throughout|satisf\w+|speciali[sz]\w+|case|"
    rf"(?:is|are|be|denotes?|have|has) (?:\w+ ){{,2}}{_QUALITY})\b",
    re.I,
)
_OF_ALL = re.compile(r"\b(?:all|every) [a-z]", re.I)
_NUMBERED = re.compile(r"proof of (?:\w+ )?(?:theorem|lemma|proposition|corollary|claim)", re.I)
_ADDING = re.compile(r"\W*(?:where|with|and|which|so|hence|as|i\.e|that is|or equivalently)\b")
_AFTERTHOUGHT = re.compile(r"^Here\b|\b(?:requir\w+|assumed|needs?|only)\b")
_CONDITION = re.compile(r"\$|\b(?:for|if|when\w*|unless|provided)\b")


def doubts(
    paper: Passages, step: Step, display: Display, used: Collection[Fact]
) -> Iterator[Token]:
    """Where a condition on the step may stand that is not among the facts that were used."""
    blocks = [e for each in enclosing(display.block) for e in (each, each.proves) if e]
    heading = paper.heading(paper.places[display])
    for block in blocks:
        is_unlinked = block.genre == Genre.PROOF and not block.proves
        if any(map(_QUALIFYING.search, (block.title, *block.asides, heading))) or (
            is_unlinked and _NUMBERED.search(f"{block.title} {heading}")
        ):
            yield block.token
    displays = [e for e in _later(paper, display) if isinstance(e, Display)]
    later = [e for each in (*paper.document.joined(display), *displays) for e in each.steps]
    yield from (e.token for e in later[later.index(step) :] if e.ranges not in ((), step.ranges))
    yield from (each.token for each in _later_words(paper, display) if each is not display.after)
    for each in used:  # a heading may be all that tells of another function
        said = paper.document.passages[each.place]
        if each.is_example and each.token and not said.block and said.section != display.section:
            yield each.token
    letters = {e for each in (step.left, step.right) for e in mentions.letters(each)}
    yield from _stipulations(paper, paper.stated(paper.places[display]), letters, used)


def is_qualified(paper: Passages, place: int, claim: Fact) -> bool:
    """A theorem says more of when this claim holds than was read as its hypotheses."""
    display = paper.document.passages[place]
    if not (isinstance(display, Display) and display.block and is_theorem(display.block)):
        return False
    beside = [reason.text for step in display.steps for reason in step.reasons]
    letters = claim.unread().letters
    return (
        _is_of_a_case(display.block)
        or any(map(_CONDITION.search, beside))
        or any(SOMETIMES.search(source(each)) for step in claim.steps for each in step.ranges)
        or any(_narrows(paper, each, letters) for each in _later_words(paper, display))
    )


def _is_of_a_case(theorem: Block) -> bool:
    is_titled = re.search(r"\b(?:case|regime)\b", theorem.title, re.I)
    return bool(is_titled) or any(map(_OF_A_CASE.search, theorem.asides))


def _later_words(paper: Passages, display: Display) -> list[Sentence]:
    return [each for each in _later(paper, display) if isinstance(each, Sentence)]


def _later(paper: Passages, display: Display) -> list[Sentence | Display]:
    """The end of its sentence. In a theorem, also all that comes after that."""
    last = paper.document.joined(display)[-1]
    if not (display.block and is_theorem(display.block)):
        return [last.after] if last.after else []
    passages = (paper.document.passages[at] for at in paper.inside[display.block])
    return [each for each in passages if paper.places[each] > paper.places[last]]


def _narrows(paper: Passages, sentence: Sentence, letters: frozenset[str]) -> bool:
    """As "except in some rounds" does, and "Here x < 1"."""
    said = [e for e in paper.facts[paper.places[sentence]] if not (e.defines or _is_real(e))]
    if sentence.text[:1].islower() and not _ADDING.match(sentence.text):
        return any(not each.syntax or each.mood == Mood.AIM for each in said)
    is_late = _AFTERTHOUGHT.search(sentence.text)
    return bool(is_late) and any(each.unread().letters & letters for each in said)


def _stipulations(
    paper: Passages, end: int, letters: set[str], used: Collection[Fact]
) -> Iterator[Token]:
    """What the paper lays down outside its theorems: of these letters, or with no letter."""
    known = {each.syntax for each in used}
    for at, passage in enumerate(paper.document.passages[:end]):
        if passage.block and paper.is_closed(at):
            continue
        words = paper.text(at)
        is_laid_down = _STIPULATING.search(words) or (
            passage.block and passage.block.genre == Genre.ASSUMPTION
        )
        said = [e for e in paper.facts[at] if not ((e.syntax and e.syntax in known) or _is_real(e))]
        own = {e for each in paper.facts[at] for e in each.unread().letters} - ANY
        for each in said:
            is_general = each.letters == ANY and (not own or _OF_ALL.search(words))
            is_stated = each.syntax and each.mood not in (Mood.CLAIM, Mood.AIM)
            if (is_stated or is_laid_down) and (is_general or each.unread().letters & letters):
                yield passage.token


def _is_real(fact: Fact) -> bool:
    """It only says that a name is a real number or array, or brings the name in."""
    if not (fact.syntax and (fact.syntax.kind == "kind" or mentions.is_type(fact.syntax))):
        return False
    spaces = (each.text for each in fact.syntax.walk() if each.kind == "space")
    return all(each == "R" for each in spaces) and fact.syntax.text != "integer"
