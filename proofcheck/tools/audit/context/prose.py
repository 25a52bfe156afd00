"""What a sentence assumes, claims or only aims at: in formulas, or as in "$f$ is convex"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.operators import parse_memberships
from ...reading.latex.sentences import clauses, parse_expression
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Token, Unread
from ..document.parts import Sentence, Tokens
from . import hedging, mentions, wording
from .habits import respelled
from .moods import ANOTHER_CASE, ASSUMING, RESTART, Cues, Mood
from .phrases import ADJECTIVE, RUN
from .slots import LIST, SLOT, of_sort, slotted


@dataclass(frozen=True)
class Saying:
    """Without syntax it was not read, and only its letters are known."""

    syntax: Syntax | None
    token: Token
    mood: Mood
    letters: frozenset[str] = frozenset()
    is_particular: bool = False  # its indices have some values, and not all


PARTICULAR = "particular"  # as x is in "let x be such that f(x) = x", which defines no f

FRESH = "fresh"  # the letter is introduced anew, so what was said of it ends
FOREIGN = "foreign"  # a complex number, or the like
ANY = frozenset("*")  # the letters of words that may be about anything

_SINGLING = re.compile(
    rf"{SLOT},? (?:(?:be|is|denotes?) (?:the|such|"
    r"an? (?:\w+ ){1,2}(?:such|with|of|[aio][nt]|for|whe\w+))|"
    r"solves?|s(?:uch|o) that|satisf\w+|with|for which)\b"
)
_RANGE_BEFORE = re.compile(
    r"(?:^|for(?: all| every| each| any)?|and (?:all|every|each|any))"
    r"(?:,| and| integers?| ind(?:ex|ices)| reals?| steps?|"
    r" iterations?| rounds?| vectors?| points?)* ?$"
)
_RANGE_AFTER = re.compile(r" ?[,.;:)]| ?$| (?:and|we|then|it|let|the|where|holds?)\b| ?§")
_INTRODUCING = re.compile(
    r"\b(?:let|fix|take|given|consider|pick|choose|for (?:all|every|each|any))(?: an?y?)?"
    rf"(?: {RUN})? (?P<who>{LIST})(?!\d|-| (?:be (?:as|defined|the|given)|denote|from|as))"
)
_SUPPOSING = re.compile(
    r"\b(?:assum|suppos|without loss|let\b(?!(?: us|['’]s) (?:now |first )?"
    r"(?:start|begin|prove|show|bound|compute|recall|see|analy[sz]e|derive|check|turn|look|note)))"
)
_SPACES = {"C": FOREIGN, "H": FOREIGN, "S": "matrix", "M": "matrix"}


def sayings(sentence: Sentence, leads_to_display: bool) -> list[Saying]:
    return list(_Prose(sentence, leads_to_display).sayings())


def is_particular(sentence: Sentence) -> bool:
    prose = _Prose(sentence, True)
    return prose.is_particular(dict(prose.moods()))


def only_refers(sentence: Sentence, leads_to_display: bool) -> bool:
    """All that was not read of it is words such as "Assumption 1 holds", and the names of sets."""
    others = wording.REFERRING if sentence.references else frozenset()
    return _Prose(sentence, leads_to_display).is_read(wording.PLAIN | others)


@lru_cache(2**10)
def only_ranges(sentence: Sentence) -> bool:
    """All that it puts as a condition is ranges after a plain "for", which were read."""
    return _Prose(sentence, True).only_ranges()


def is_hedged(before: Sentence | None, after: Sentence | None, is_definition: bool) -> bool:
    """Whether these words keep the display between them from being assumed as it stands."""
    leading, following = (slotted(e) if e else "" for e in (before, after))
    is_denied = hedging.is_denied(RESTART.split(leading)[-1]) and not leading.endswith(".")
    if not (after and after.text[:1].islower()):
        return is_denied
    return (
        is_denied
        or not hedging.is_left_plainly(following, is_definition)
        or hedging.is_conditional(following, False)
    )


def _members(tokens: Tokens) -> Iterator[Syntax]:
    """Of a set that is not known, the name may still tell that they are no real numbers."""
    texts = [each.text for each in tokens]
    at = texts.index(r"\in") if r"\in" in texts else len(texts)
    space = re.match(r"\\mathbb\{?([A-Z])", "".join(texts[at + 1 :]).strip())
    with suppress(Unread):
        for each in parse_expression([Token("("), *tokens[:at], Token(")")]).parts * (
            at < len(texts)
        ):
            is_matrix = each.name.letter.isupper() or r"\times" in texts
            if what := _SPACES.get(space[1] if space else "", "matrix" * is_matrix):
                yield of_sort(what, each)


class _Prose(Cues):
    def __init__(self, sentence: Sentence, leads_to_display: bool) -> None:
        super().__init__(sentence, leads_to_display)
        self._token_of_sentence = sentence.token
        self._bound: set[Name] = set()  # by a quantifier of one of its formulas

    def sayings(self) -> Iterator[Saying]:
        cued = dict(self.moods())
        hedged = {*self._hedged(cued), *filter(self._is_piece, cued)}
        moods = cued | dict.fromkeys(hedged, Mood.AIM)
        found = list(self._quantified(moods))
        said = moods | {e: self._apposed[e] for e in self._apposed if moods[e] != Mood.AIM}
        found += [Saying(e, self._token(slot), said[slot]) for slot, e in self._phrases.described()]
        is_particular = self.is_particular(moods)
        yield from (replace(each, is_particular=is_particular) for each in found)
        yield from (Saying(e, e.token, moods[slot]) for slot, e in self._sorts(moods))
        yield from (e for slot in moods for e in self._memberships(slot, moods[slot]))
        yield from (Saying(each, each.token, Mood.ALWAYS) for each in self._phrases.signs())
        yield from (Saying(each, each.token, Mood.EVERY) for each in self._phrases.chances())
        yield from self._unread(moods)
        if any(cued[each] in ASSUMING for each in hedged):
            yield Saying(None, self._token_of_sentence, Mood.LET, ANY)

    def _is_piece(self, slot: int) -> bool:
        """It gives a function's formula on a part of its domain, as "for |x| ≤ 1" says."""
        if not (self._gives_function(slot) and (syntax := self._statements[slot])):
            return False
        bound = self._statements[slot + 1] if self._between[slot + 1] == " for " else None
        is_bounded = bound and bound.kind == "relation" and not any(subjects([bound]))
        is_of_it = bound and {*bound.names()} & {*syntax.parts[0].parts[1].names()}
        return bool((is_bounded and is_of_it) or wording.PIECEWISE.search(self._text))

    def is_particular(self, moods: dict[int, Mood]) -> bool:
        """Something that was not read may narrow the range of an index."""
        ranges = [slot for slot in moods if moods[slot] == Mood.EVERY]
        return bool(wording.SOMETIMES.search(self._text)) or not all(
            map(self._is_plain_range, ranges)
        )

    def only_ranges(self) -> bool:
        moods = dict(self.moods())
        statements = [(e, self._statements[e]) for e in moods if moods[e] == Mood.IF]
        is_qualified = wording.CONDITIONALLY.search(self._text) or self.is_particular(moods)
        return not (is_qualified or Mood.AIM in moods.values() or [*self._hedged(moods)]) and all(
            syntax and self._is_plain_range(slot) and all(e.text != "=" for e in clauses(syntax))
            for slot, syntax in statements
        )

    def _memberships(self, slot: int, mood: Mood) -> Iterator[Saying]:
        """Of a set that has only a name. One after "for all" is for the display that follows."""
        is_over = mood == Mood.EVERY and not self._leads_on
        if self._statements[slot] is None and mood not in (Mood.NONE, Mood.AIM) and not is_over:
            for each in parse_memberships(respelled(self._formulas[slot])):
                is_particular = not mentions.indices(each.parts[0].parts[1])
                yield Saying(each, each.token, mood, is_particular=is_particular)

    def _sorts(self, moods: dict[int, Mood]) -> Iterator[tuple[int, Syntax]]:
        for slot, tokens in enumerate(self._formulas):
            if self._statements[slot] is None:
                yield from ((slot, each) for each in _members(tokens))
            if moods[slot] != Mood.EVERY and _SINGLING.match(self._text, self._places[slot]):
                yield from (
                    (slot, of_sort(PARTICULAR, each)) for each in self._slots.subjects(slot)
                )
        for slot, witnesses in self._witnesses.items():
            for each in witnesses:
                yield from ((slot, of_sort(what, each)) for what in (FRESH, PARTICULAR))
        for found in _INTRODUCING.finditer(self._text):
            for slot in map(int, re.findall(SLOT, found["who"])):
                first = (syntax := self._statements[slot]) and clauses(syntax)[0]
                if not first or first.kind == "member" or mentions.signed(first):
                    names = [each for each in self._slots.subjects(slot) if each.kind == "name"]
                    new = [each for each in names if self._leads_on or each.name not in self._bound]
                    yield from ((slot, of_sort(FRESH, each)) for each in new)

    def _unread(self, moods: dict[int, Mood]) -> Iterator[Saying]:
        """Words after "then" say what follows, so they matter only if a display is what follows."""
        words = self._text if self._leads_on else re.split(r"\bthen\b", self._text)[0]
        is_plain = wording.PLAIN.issuperset(self._other_words(words))
        for slot, tokens in enumerate(self._formulas):
            is_unread = self._statements[slot] is None and self._is_relation(slot)
            if tokens and (is_unread or not is_plain):
                yield Saying(None, tokens[0], moods[slot], mentions.letters(tokens))
        is_vague = not self._formulas and ADJECTIVE.search(words)  # as in "both are positive"
        is_vague = is_vague or (Mood.AIM in moods.values() and ANOTHER_CASE.search(words))
        if (is_vague or not is_plain) and not wording.WORKING.match(words):
            is_supposed = _SUPPOSING.search(words)
            mood = Mood.LET if is_supposed else Mood.NONE
            yield Saying(None, self._token_of_sentence, mood, ANY)

    def is_read(self, vocabulary: frozenset[str]) -> bool:
        """With no other words, and no relation that is unread or hedged."""
        words, moods = self._other_words(self._text), dict(self.moods())
        unread = [e for e in moods if self._statements[e] is None and self._is_relation(e)]
        unread = [e for e in unread if not any(self._memberships(e, moods[e]))]
        doubted = [*unread, *self._hedged(moods), *[e for e in moods if moods[e] == Mood.AIM]]
        return vocabulary.issuperset(words) and not doubted

    def _other_words(self, words: str) -> list[str]:
        return re.findall("[a-z]+", wording.ANNOUNCING.sub("", self._phrases.rest(words)))

    def _token(self, slot: int) -> Token:
        return self._formulas[slot][0]

    def _quantified(self, moods: dict[int, Mood]) -> Iterator[Saying]:
        """A range goes with each assumption that has its name. Else it fixes that name."""
        ranges: list[Syntax] = []
        for slot in (each for each in moods if moods[each] == Mood.EVERY):
            if not self._is_plain_range(slot):
                continue
            syntax = self._statements[slot]
            if syntax and syntax.kind == "every":
                ranges += syntax.parts
            else:
                ranges += clauses(syntax) if syntax else self._slots.subjects(slot)
        taken: set[Syntax] = set()
        for slot, syntax in enumerate(self._statements):
            if syntax is None or moods[slot] == Mood.EVERY:
                continue
            for each in syntax.parts if syntax.kind in ("every", "fix") else clauses(syntax):
                over = quantified(each, ranges)
                taken |= {*over.parts[1:]} if over is not each else set()
                yield Saying(over, self._token(slot), moods[slot])
        for each in ranges:
            if each not in taken or self._leads_on or Mood.CLAIM in moods.values():
                yield Saying(each, each.token, Mood.EVERY)
        self._bound = {name for each in taken for name in subjects([each])}

    def _is_plain_range(self, slot: int) -> bool:
        """Unlike that of "for odd t", or "for all i in S"."""
        before = re.split(r"§\d+", self._text[: self._places[slot]])[-1]
        is_read = bool(self._statements[slot] or self._slots.subjects(slot))
        after = _RANGE_AFTER.match(self._text, self._places[slot] + len(f"§{slot}"))
        if re.search(r"\bholds? for $", before) and not self._is_relation(slot):
            return False  # as in an induction's "assume that it holds for t"
        return is_read and bool(_RANGE_BEFORE.search(before) and after)


def quantified(syntax: Syntax, ranges: list[Syntax]) -> Syntax:
    """For all values of the names that both have, where that is safe to say.

    It is not for the x of "let y = x + 1", as y would then depend on it.
    """
    used, indices = mentions.names(syntax), mentions.indices(syntax)
    about = {*subjects(ranges)} & used
    is_tied = mentions.defined(syntax) and mentions.bare(syntax).parts[0].kind != "call"
    varied = {name.letter for name in used if name.accent or name.marks not in ("", "*")}
    about = {
        name
        for name in about
        if name in indices or not (is_tied or name.letter in varied or mentions.declared(syntax))
    }
    own = [each for each in ranges if {*subjects([each])} & about]
    return linked("forall", syntax.token, "", syntax, *own) if own else syntax
