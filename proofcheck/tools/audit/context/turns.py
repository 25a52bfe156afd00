"""Where a paper turns away from what it said: to another method, another value, a wider setting.

A turn gives no fact. It only ends earlier ones, so one that is taken in error costs a proof.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from ...reading.latex.names import Name
from ..document.parts import Block, Display, Genre, Sentence
from . import mentions
from .facts import Fact, Origin
from .moods import Mood
from .passages import Passages, enclosing
from .slots import LIST, SLOT, Slots

_LACKING = r"\b(?:non[- ]?|(?:not|no longer|without|drop\w*|remov\w+|relax\w*) (?:\S+ ){,4}?)"
_GIVING_UP = {  # the words after which a property is no longer taken for granted
    what: re.compile(_LACKING + stem, re.I)
    for what, stem in {
        "convex": r"(?<!strongly )(?<!strong )(?<!strictly )convex",
        "strongly convex": r"(?:strong(?:ly)?[- ])?convex",
        "concave": "concav",
        "smooth": "smooth",
        "lipschitz": "lipschitz",
        "symmetric": "symmetr",
    }.items()
}
_INEXACT = r"(?:stochastic|noisy|inexact|approximate|estimat\w+|sampled|mini-?batch)"
_IN_PLACE = r"(?:instead|in (?:lieu|place) of|rather than|replac\w+|substitut\w+|only)"
_INEXACT_GRADIENT = re.compile(
    rf"^(?=.*\b{_INEXACT})(?=.*\b{_IN_PLACE}\b).*(?:gradient|nabla)", re.I
)
_INEXACT_METHOD = re.compile(rf"\b(?:{_INEXACT}\b.*gradient|sgd\b)", re.I)
_METHOD = re.compile(  # with no group, it is the plain one
    r"\b(?:(?P<projected>projected)|(?P<proximal>proximal)|(?P<mirror>mirror)|"
    r"(?P<momentum>momentum|heavy[- ]ball|accelerat\w+|nesterov)|(?P<newton>newton)|"
    r"(?P<conjugate>conjugate gradient)|(?P<coordinate>coordinate descent)|"
    r"(?P<conditional>frank-+wolfe|conditional gradient)|(?P<adaptive>adagrad|adam|rmsprop)|"
    r"gradient (?:descent|method))",
    re.I,
)
_NOT_YET = r"^(?!.*\b(?:later|future|below|will|can|could|section|appendix|chapter) (?!now))"
_TURNING_TO = (
    r"\b(?:turn|move|pass|proceed|extend|generali[sz]e|allow|consider|treat|handle|study)s?"
    r"(?: \w+){,6}? "
)
_GENERAL = r"(?:general|arbitrary)\b"
_GENERALISING = re.compile(
    rf"{_NOT_YET}(?=.*\b(?:now|next|finally|this section)\b).*{_TURNING_TO}(?<!in ){_GENERAL}", re.I
)
_GENERAL_HEADING = re.compile(rf"(?:^|\b(?:the|to|for|of|with) ){_GENERAL}", re.I)
_UNBOUNDING = re.compile(
    rf"{_NOT_YET}.*(?:(?:{_TURNING_TO}|(?:possibly|may (?:now )?be|are now) )unbounded|"
    r"\b(?:no longer|not necessarily|need not be|without|drop\w*|remov\w+) (?:\w+ ){,4}?bounded)",
    re.I,
)
_UNBOUNDED_HEADING = re.compile(r"\bunbounded|\bheavy[- ]tail|\bwithout (?:\w+ ){,2}bounded", re.I)
_DROPPING = re.compile(
    rf"{_NOT_YET}.*\b(?:we|us|now|next) (?:drop|remove|relax|lift|dispense with|"
    r"no longer (?:make|impose|require|need)) (?:\S+ ){,3}?(?:assum|restrict|condition|hypothes)|"
    r"\bwe no longer (?:assume|suppose)",
    re.I,
)
_ANEW = re.compile(r"\b(?:now|instead|henceforth|hereafter|in what follows|redefin\w+)\b")
_CHANGING = re.compile(
    r"\b(?:instead|from (?:now|here) on|henceforth|hereafter|in what follows|switch\w*|"
    r"chang(?:e|ing)|now (?:use|run)|in (?:this|the rest of the) (?:sub)?section)\b"
)
_DESCRIBING = re.compile(
    rf"\b(?:write|use) ({LIST}) (?:for|to denote)\b|\bdenote by ({LIST})|"
    rf"({LIST}) (?:now )?(?:denotes?|stands? for|be(?= (?:the|an?|any|arbitrary|general)\b))"
)
_WIDE = re.compile(r"\b(?:be|denotes?) (?:an? )?(?:any|arbitrary|general)\b")
_RECALLING = re.compile(r"\[ref\]|\b(?:above|before|recall|again|defined|generated|produced)\b")


class Turns:
    def __init__(self, paper: Passages) -> None:
        self._paper = paper
        self._denials = {what: self._saying(words) for what, words in _GIVING_UP.items()}
        self._headings = {what: self._headed(words) for what, words in _GIVING_UP.items()}
        self._inexact = self._saying(_INEXACT_GRADIENT) + self._headed(_INEXACT_METHOD)
        self._general = self._in_text(_GENERALISING) + self._headed(_GENERAL_HEADING)
        self._unbounded = self._in_text(_UNBOUNDING) + self._headed(_UNBOUNDED_HEADING)
        self._dropped = self._in_text(_DROPPING)
        self._updates: dict[Name | None, list[Fact]] = defaultdict(list)
        self._renamings: dict[Name | None, list[tuple[int, bool]]] = defaultdict(list)
        for at, facts in enumerate(paper.facts):
            for fact in facts:
                if fact.is_update and (fact.defines or not paper.block(at)):
                    self._updates[fact.subject].append(fact)
            for name, is_marked in self._renamed(at):
                self._renamings[name].append((at, is_marked))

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
        """Unless words such as "now" mark the change, they may only describe it once more."""
        block, around = self._paper.block(fact.place), {None, *enclosing(self._paper.block(place))}
        for name in [fact.defines] if fact.defines else fact.points:
            renamings = self._renamings.get(name, [])
            for at, is_marked in renamings[bisect_right(renamings, (fact.place, True)) :]:
                where = self._paper.block(at)
                if at > (place if where else self._paper.stated(place)) or where not in around:
                    continue
                is_twice = block and block is where and fact.defines
                if is_marked or is_twice:
                    return True
        return False

    def _renamed(self, place: int) -> Iterator[tuple[Name | None, bool]]:
        """The names that get a value in passing, or a meaning in words alone."""
        passages, facts = self._paper.document.passages, self._paper.facts[place]
        if not isinstance(sentence := passages[place], Sentence):
            return
        words = sentence.text.lower()
        if _CHANGING.search(words):
            yield from ((e.subject, True) for e in facts if e.left and e.origin == Origin.TEXT)
        following = passages[place + 1 : place + 2]
        leads_on = any(isinstance(e, Display) and e.before is sentence for e in following)
        if leads_on or _RECALLING.search(words) or not sentence.formulas:
            return
        slots, defined = Slots(sentence), {each.subject for each in facts}
        for found in _DESCRIBING.finditer(slots.text):
            for slot in map(int, re.findall(SLOT, found[0])):
                listed = (e for e in slots.listed(slot) if e.kind in ("name", "call"))
                for name in {*map(mentions.head, listed)} - defined:
                    yield name, bool(_ANEW.search(words) or _WIDE.search(words))

    def _is_of_another_method(self, rule: Fact, place: int) -> bool:
        end = self._paper.stated(place)
        if _has_exact_gradient(rule) and any(rule.place < at <= end for at in self._inexact):
            return True
        if self._paper.is_closed(rule.place):
            return False
        theorems = [each.proves or each for each in enclosing(self._paper.block(place))]
        wanted = _method([*map(self._statement, theorems), self._heading(place)])
        block, lead = self._paper.block(rule.place), self._paper.text(rule.place)
        own = [lead or self._paper.text(rule.place - 1), block.title if block else ""]
        had = _method([*own, self._heading(rule.place), self._paper.document.title])
        return wanted is not None and wanted != (had or set())

    def _is_widened(self, fact: Fact, place: int) -> bool:
        """An assumption is dropped, or a special case gives way to the general one."""
        end, letters = self._paper.stated(place), fact.unread().letters
        is_hypothesis = fact.is_assumed and not fact.defines
        turns = [at for at in self._general if not self._is_kept(fact, at)]
        turns = turns if is_hypothesis or fact.is_example else []
        turns += [at for at in self._dropped if is_hypothesis and self._may_name(at, fact)]
        turns += self._unbounded if is_hypothesis and _is_bound(fact) else []
        return any(fact.place < at <= end and self._is_about(at, letters) for at in turns)

    def _is_kept(self, fact: Fact, turn: int) -> bool:
        """As a numbered assumption is, and convexity by "general convex losses"."""
        block = self._paper.block(fact.place)
        said = mentions.bare(fact.syntax) if fact.syntax else None
        words = f"{self._heading(turn)} {self._paper.text(turn)}".lower()
        is_named = said and said.kind == "property" and said.text in words
        return bool(is_named or (block and block.genre == Genre.ASSUMPTION))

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

    def _heading(self, place: int) -> str:
        document = self._paper.document
        return document.headings.get(document.passages[place].section, "")

    def _saying(self, words: re.Pattern[str]) -> list[int]:
        return [at for at in range(len(self._paper.facts)) if words.search(self._paper.text(at))]

    def _in_text(self, words: re.Pattern[str]) -> list[int]:
        return [at for at in self._saying(words) if not self._paper.block(at)]

    def _headed(self, words: re.Pattern[str]) -> list[int]:
        """Where the sections start that have these words in their headings."""
        starts = {each.section: at for each, at in reversed(self._paper.places.items())}
        found = [e for e, heading in self._paper.document.headings.items() if words.search(heading)]
        last = max(starts, default=-1)
        return [
            next(starts[e] for e in range(each, last + 1) if e in starts)
            for each in found
            if each <= last
        ]


def _method(texts: list[str]) -> set[str] | None:
    """What sets it apart from gradient descent, by the first of these texts that names one."""
    for text in texts:
        if found := list(_METHOD.finditer(text)):
            return {each.lastgroup for each in found if each.lastgroup}
    return None


def _is_bound(fact: Fact) -> bool:
    """Other than a sign."""
    parts = list(mentions.bare(fact.syntax).walk()) if fact.syntax else []
    inequalities = [e for e in parts if e.kind == "relation" and e.text[0] in "<>"]
    is_sign = all(any(side.text == "0" for side in each.parts) for each in inequalities)
    return not is_sign or any(e.kind == "interval" or e.text == "lipschitz" for e in parts)


def _has_exact_gradient(rule: Fact) -> bool:
    """With ∇f(x), and not with the gradient of a part, as ∇f_i(x) or ∇f(x, ξ) is."""
    parts = rule.syntax.walk() if rule.syntax else ()
    calls = [each.parts[0].parts for each in parts if each.kind == "gradient"]
    return any(e[1:] and e[0].kind == "name" and not e[1].parts[1:] for e in calls)
