"""What a sentence assumes, claims or only aims at: in formulas, or as in "$f$ is convex"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from ...reading.latex.expressions import linked
from ...reading.latex.names import Name
from ...reading.latex.operators import parse_memberships
from ...reading.latex.sentences import clauses, parse_expression
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import INDEX_LETTERS, subjects
from ...reading.latex.tokens import Token, Unread
from ..document.parts import Genre, Sentence, Tokens
from . import hedging, mentions, wording
from .habits import respelled
from .phrases import ADJECTIVE, RUN, Phrases
from .slots import LIST, SLOT, Slots, of_sort, slotted


class Mood(Enum):
    NONE = auto()
    LET = auto()
    SUPPOSE = auto()
    IF = auto()
    EVERY = auto()
    ALWAYS = auto()  # as the sign of a step size is
    CLAIM = auto()
    AIM = auto()  # neither assumed nor claimed: a goal, a denial, or one of several choices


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

_CUES = {
    Mood.AIM: "show|showing|prove|proving|want|verify|check|whether|"
    "(?:needs?|suffices?)(?! to (?:pick|choose|set|take) $)|"
    "unless|iff|only (?:if|when|provided)|equivalent(?:ly)?|either|exists?|goal|claim|hope|would|"
    "ensure|until|example|e\\.g|instead|than|probability(?! vector| distribution| simplex)",
    Mood.EVERY: "(?:for|and) (?:all|every|each|any)",
    Mood.IF: "if|when|whenever|case|provided|as long as|for",
    Mood.SUPPOSE: "suppose|assume|assuming|assumed|hypothesis|induction|"
    "(?:under the|additional) assumption(?= that)",
    Mood.LET: "let|letting|define|defining|defined|denote|denoting|set|setting|write|writing|fix|"
    "consider|given|where|take|taking|choose|choosing|pick|put|throughout|"
    "with|update|step[- ]?size|shorthand|notation|abbreviat(?:e|ing|ion)",
    Mood.CLAIM: "then|have|holds?|implies|imply|therefore|hence|thus|so|get|obtain|follows|gives|"
    "due to|thanks to|comes? from|(?:first|second|third|last|final) (?:step|line|(?:in)?equality)|"
    "yields|since|because|note|recall|observe|using|use[sd]|know|satisf(?:y|ies|ying)|shows",
}
_CUE = re.compile("|".join(rf"\b(?P<{mood.name}>{words})\b" for mood, words in _CUES.items()))
_ASSUMING = (Mood.LET, Mood.SUPPOSE, Mood.IF)
_RESTART = re.compile(r"(?:;|\b(?:and|but) )(?= ?(?:let|suppose|assume)\b)|(?:^|,) ?(?=where\b)")
_ASSUMED_CONDITION = re.compile(r"\b(?:suppose|assume|such)(?: that)?,? (?:if|when|whenever)\b")
_WE_ARE_GIVEN = re.compile(r"\b(?:suppose|assume)(?: that)? we $")
_ONLY_CHOOSING = re.compile(r"(?:now,? )?(?:we )?(?:take|choose|pick|set) §0\.")
_NOUN = re.compile(r" (?:an?|the) [^§]* and $")
_CHOOSING = ("take", "taking", "choose", "choosing", "pick", "set", "setting", "letting")
_EXISTING = re.compile(
    r"\b(?:there (?:exists?|is|are)|for some)(?: an?| some)?(?: positive| finite)?"
    r"(?P<noun> constants?)? §(?P<slot>\d+)"
)
_ASSUMING_NEXT = re.compile(r"\b(?:suppose|assume)\b(?:[^,;]* and)?(?: that)? $")
_BEFORE_NO_CONSTANT = re.compile(r"\b(?:then|all|every|each|any|if|show)\b")
_VARYING = {Name(each) for each in (*INDEX_LETTERS, *mentions.VARIABLES)}
_SINGLING = re.compile(
    rf"{SLOT},? (?:(?:be|is|denotes?) (?:the|such|an? \w+ (?:such|with|of|at))|"
    r"such that|satisf\w+|with|for which)\b"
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
_ANOTHER_CASE = re.compile(  # the sentence settles one case, and turns to the next
    r"\b(?:is|are|holds?|follows|then|have|get)\b.*(?:;|\b(?:and|but|while|whereas|so)\b)"
    r".*\b(?:if|when|for(?! all| every| each| any)|suppose|assume|otherwise|in general)\b"
)
_COUNTED = re.compile(r" (?:many )?(?:steps|iterations|rounds)\b")
_APPOSED = re.compile(
    r"\bthe (?:(?:\w+ )?(?:averaged?(?: iterate| point)?|output)|function|map|sum|product|"
    r"difference|matrix|vector|sequence|process|(?:random )?variable) $"
)
_DESCRIBED_FUNCTION = re.compile(
    r" is (?:also |an? )?(?:§\d+-)?(?:str\w+ )?(?:convex|concave|smooth|lipschitz)"
)
_GOING_ON = re.compile(
    r" (?:satisf|is\b(?! (?:the|a solution|optimal|given))|has\b|achieves|obeys|of\b)"
)
_SPACES = {"C": FOREIGN, "H": FOREIGN, "S": "matrix", "M": "matrix"}
_RELATIONS = re.compile(
    r"[=<>]|\\(?:[lg]eq?|leqslant|geqslant|in|notin|neq?|succeq|preceq|to|sim|subset\w*)"
)


def sayings(sentence: Sentence, leads_to_display: bool) -> list[Saying]:
    return list(_Prose(sentence, leads_to_display).sayings())


def is_particular(sentence: Sentence) -> bool:
    prose = _Prose(sentence, True)
    return prose.is_particular(dict(prose.moods()))


def only_refers(sentence: Sentence) -> bool:
    """All that was not read of it is words such as "Assumption 1 holds"."""
    prose = _Prose(sentence, True)
    return bool(sentence.references) and prose.is_read(wording.PLAIN | wording.REFERRING)


def is_hedged(before: Sentence | None, after: Sentence | None, is_definition: bool) -> bool:
    """Whether these words keep the display between them from being assumed as it stands."""
    leading, following = (slotted(e) if e else "" for e in (before, after))
    is_denied = hedging.is_denied(_RESTART.split(leading)[-1]) and not leading.endswith(".")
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


class _Prose:
    def __init__(self, sentence: Sentence, leads_to_display: bool) -> None:
        self._slots, self._leads_on = Slots(sentence), leads_to_display
        self._formulas, self._statements = sentence.formulas, self._slots.statements
        self._phrases = Phrases(self._slots)
        is_assumption = bool(sentence.block and sentence.block.genre == Genre.ASSUMPTION)
        self._text = self._with_constants_given(is_assumption)
        self._places = {int(each[1]): each.start() for each in re.finditer(SLOT, self._text)}
        self._is_enclosed = sentence.block is not None  # an example in the text would outlast it
        self._token_of_sentence = sentence.token
        self._bound: set[Name] = set()  # by a quantifier of one of its formulas
        self._apposed: dict[int, Mood] = {}  # definitions in passing, with what their clauses do
        self._between = re.split(r"§\d+", self._text)  # the words before each formula, and the last

    def _with_constants_given(self, is_assumption: bool) -> str:
        """A constant that is assumed to exist is given, unless a quantifier comes before it."""

        def given(found: re.Match[str]) -> str:
            before, syntax = found.string[: found.start()], self._statements[int(found["slot"])]
            names = {*mentions.names(syntax)} if syntax else set()
            is_signed = syntax and any(map(mentions.signed, clauses(syntax)))
            is_constant = found["noun"] or (is_signed and not names & _VARYING)
            is_trailing = found[0].startswith("for")
            is_assumed = is_assumption or is_trailing or _ASSUMING_NEXT.search(before)
            if not (is_constant and is_assumed) or _BEFORE_NO_CONSTANT.search(before):
                return found[0]
            return f"{'with' if is_trailing else 'given'} §{found['slot']}"

        return _EXISTING.sub(given, self._slots.text)

    def sayings(self) -> Iterator[Saying]:
        cued = dict(self.moods())
        hedged = set(self._hedged(cued))
        moods = cued | dict.fromkeys(hedged, Mood.AIM)
        found = list(self._quantified(moods))
        said = moods | {e: self._apposed[e] for e in self._apposed if moods[e] != Mood.AIM}
        found += [Saying(e, self._token(slot), said[slot]) for slot, e in self._phrases.described()]
        is_particular = self.is_particular(moods)
        yield from (replace(each, is_particular=is_particular) for each in found)
        yield from (Saying(e, e.token, moods[slot]) for slot, e in self._sorts(moods))
        yield from self._memberships(moods)
        yield from (Saying(each, each.token, Mood.ALWAYS) for each in self._phrases.signs())
        yield from (Saying(each, each.token, Mood.EVERY) for each in self._phrases.chances())
        yield from self._unread(moods)
        if any(cued[each] in _ASSUMING for each in hedged):
            yield Saying(None, self._token_of_sentence, Mood.LET, ANY)

    def _hedged(self, moods: dict[int, Mood]) -> Iterator[int]:
        """The formulas that the words do not plainly assume or claim. A doubt lasts its clause."""
        is_doubted = False
        for slot, mood in moods.items():
            before, after = self._between[slot : slot + 2]
            *earlier, clause = _RESTART.split(before)
            is_doubted = (is_doubted and not earlier) or hedging.is_denied(clause)
            is_doubted |= bool(_ASSUMED_CONDITION.search(before))
            if mood in _ASSUMING:
                rest = self._text[self._places[slot] :]
                has_consequence = self._leads_on or bool(re.search(r"\b(then|we)\b", rest))
                is_doubted |= hedging.is_conditional(after, has_consequence)
                is_doubted |= self._has_foreign_range(slot)
            if (syntax := self._statements[slot]) and not all(
                map(mentions.is_type, clauses(syntax))
            ):
                is_simple = self._is_range(slot) or self._defines(slot) or self._bounds(slot)
                is_simple |= self._gives_function(slot) and not hedging.is_an_equation(clause)
                is_led = (
                    mood not in _ASSUMING
                    or slot in self._apposed
                    or hedging.is_led_plainly(clause, is_simple)
                )
                is_introduced = is_simple and mood in (Mood.LET, Mood.EVERY, Mood.NONE)
                is_doubted |= not (is_led and hedging.is_left_plainly(after, is_introduced))
            if is_doubted:
                yield slot

    def _has_foreign_range(self, slot: int) -> bool:
        """As in "let x > 0 for y > 0", which is a condition."""
        if self._between[slot + 1].strip() != "for" or slot + 1 not in self._places:
            return False
        this, other = self._statements[slot : slot + 2]
        return bool(this and other and not mentions.names(this) & mentions.names(other))

    def is_particular(self, moods: dict[int, Mood]) -> bool:
        """Something that was not read may narrow the range of an index."""
        ranges = [slot for slot in moods if moods[slot] == Mood.EVERY]
        return bool(wording.SOMETIMES.search(self._text)) or not all(
            map(self._is_plain_range, ranges)
        )

    def _memberships(self, moods: dict[int, Mood]) -> Iterator[Saying]:
        """Of a set that has only a name. One after "for all" is for the display that follows."""
        for slot, mood in moods.items():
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
        is_plain = set(re.findall("[a-z]+", self._phrases.rest(words))) <= wording.PLAIN
        for slot, tokens in enumerate(self._formulas):
            is_unread = self._statements[slot] is None and self._is_relation(slot)
            if tokens and (is_unread or not is_plain):
                yield Saying(None, tokens[0], moods[slot], mentions.letters(tokens))
        is_vague = not self._formulas and ADJECTIVE.search(words)  # as in "both are positive"
        is_vague = is_vague or (Mood.AIM in moods.values() and _ANOTHER_CASE.search(words))
        if (is_vague or not is_plain) and not wording.WORKING.match(words):
            is_supposed = re.search(r"\b(assum|suppos|let\b|without loss)", words)
            mood = Mood.LET if is_supposed else Mood.NONE
            yield Saying(None, self._token_of_sentence, mood, ANY)

    def is_read(self, vocabulary: frozenset[str]) -> bool:
        """With no other words, and no relation that is unread or hedged."""
        words, moods = re.findall("[a-z]+", self._phrases.rest(self._text)), dict(self.moods())
        unread = [e for e in moods if self._statements[e] is None and self._is_relation(e)]
        doubted = [*unread, *self._hedged(moods), *[e for e in moods if moods[e] == Mood.AIM]]
        return vocabulary.issuperset(words) and not doubted

    def _token(self, slot: int) -> Token:
        return self._formulas[slot][0]

    def _is_relation(self, slot: int) -> bool:
        return any(_RELATIONS.fullmatch(each.text) for each in self._formulas[slot])

    def moods(self) -> Iterator[tuple[int, Mood]]:
        """That of each formula, from the last cue before it."""
        mood = outer = Mood.NONE
        end, has_claimed = 0, False
        for slot, place in self._places.items():
            words = self._text[end:place]
            is_same_phrase = words.startswith("-") and not self._phrases.rest(words[1:]).strip()
            if mood == Mood.EVERY and not (is_same_phrase or words.strip() in ("and", "", ", and")):
                has_more = self._leads_on or slot + 1 in self._places
                mood = mood if words.strip() == "," and self._is_range(slot) and has_more else outer
            for cue in _CUE.finditer(words):
                new = Mood[cue.lastgroup or ""]
                if cue[0] == "for" and mood == Mood.LET and _NOUN.match(words, cue.end()):
                    new = mood  # as in "write x for the output"
                elif cue[0] in ("with", "for") and mood not in (Mood.NONE, Mood.CLAIM):
                    new = Mood.EVERY if cue[0] == "for" and mood != Mood.AIM else mood
                elif cue[0] == "with" and has_claimed and not self._defines(slot):
                    new = mood
                elif (
                    cue[0] == "for"
                    and slot
                    and self._is_range(slot)
                    and not words[: cue.start()].strip(" ,")
                ):
                    new = Mood.EVERY
                elif cue[0] in _CHOOSING and (mood == Mood.IF or self._is_numeral(slot)):
                    is_alone = mood == Mood.NONE and _ONLY_CHOOSING.fullmatch(self._text)
                    new = Mood.SUPPOSE if is_alone else Mood.IF  # a special case, which soon ends
                elif cue[0] == "so" and words == " so that " and not self._is_relation(slot - 1):
                    new = mood  # as in "choose c so that"
                elif cue[0].startswith(("satisf", "hold", "have")) and self._is_assuming(cue, end):
                    new = outer if mood == Mood.EVERY else mood
                if mood != Mood.AIM or cue[0] in ("where", "let"):
                    outer = mood if new == Mood.EVERY != mood else outer
                    mood, has_claimed = new, has_claimed or new == Mood.CLAIM
            end = place + len(f"§{slot}")
            is_choice = bool(re.search(r"\bor\b", words) or re.match(r",? or\b", self._text[end:]))
            is_choice |= bool(re.search(r"\b(iff|only (?:\w+ )?(?:if|when))\b", self._text))
            if mood in _ASSUMING and self._is_consequence(slot, words):
                mood = Mood.CLAIM
            if mood in (Mood.NONE, Mood.CLAIM) and self._is_naming(slot, words):
                self._apposed[slot] = mood
            own = Mood.LET if slot in self._apposed else mood
            is_choice |= mood == Mood.IF and bool(_ANOTHER_CASE.search(self._text, end))
            syntax = self._statements[slot]
            is_range = syntax and syntax.kind == "every" and mood != Mood.AIM
            yield slot, Mood.AIM if is_choice else Mood.EVERY if is_range else own

    def _is_assuming(self, cue: re.Match[str], offset: int) -> bool:
        """As "satisfy" does in "Let x satisfy", and does not in "With x > 0, y satisfies"."""
        before = self._text[: offset + cue.start()]
        clause = re.split(r"\b(?:then|we)\b", _WE_ARE_GIVEN.sub("assume", before))[-1]
        return cue[0] == "satisfying" or bool(re.search(r"\b(let|suppose|assume|if)\b", clause))

    def _is_consequence(self, slot: int, words: str) -> bool:
        """As in "If x > 0, f(x) > 0", where no "then" marks it."""
        rest = self._text[self._places[slot] :]
        is_open = not re.search(
            r"\b(let|suppose|assume|defined?|denote|where|fix|consider)\b", self._text
        )
        has_later = self._leads_on or re.search(r"\b(then|we|it|satisfies|has)\b", rest)
        return bool(slot and is_open and not has_later and re.search(r",(?! and)|\bthe\b", words))

    def _defines(self, slot: int) -> bool:
        syntax = self._statements[slot]
        return bool(syntax and mentions.defined(syntax) and syntax.parts[0].kind != "call")

    def _gives_function(self, slot: int) -> bool:
        """As f(x) = x + 1 does, and neither f(x) = 0 nor f(x) = f(-x)."""
        syntax = self._statements[slot]
        if not (syntax and syntax.kind == "relation" and mentions.defined(syntax)):
            return False
        left, used = syntax.parts[0], mentions.names(syntax.parts[1])
        arguments = left.parts[1].parts if left.kind == "call" else ()
        is_formal = all(e.kind == "name" and not e.name.marks and e.name in used for e in arguments)
        return (
            bool(arguments)
            and is_formal
            and mentions.head(left) not in used
            and syntax.parts[1].kind != "name"
        )

    def _is_naming(self, slot: int, words: str) -> bool:
        """As in "after T = 9 steps, the average y = ... has", which claims nothing of them."""
        if not self._is_enclosed or (
            self._gives_function(slot) and wording.SOMEWHERE.search(words)
        ):
            return False
        after = self._between[slot + 1]
        is_count = words.endswith("after ") and _COUNTED.match(after)
        is_apposed = _APPOSED.search(words) and _GOING_ON.match(after)
        if self._gives_function(slot):
            return bool(is_apposed or _DESCRIBED_FUNCTION.match(after))
        return bool(
            (is_count and self._bounds(slot)) or ((is_count or is_apposed) and self._defines(slot))
        )

    def _bounds(self, slot: int) -> bool:
        """One name, as η ≤ 1/L does."""
        first = (syntax := self._statements[slot]) and clauses(syntax)[0]
        is_bound = first and first.kind == "relation" and first.text[0] in "<>"
        return bool(
            first and is_bound and first.parts[0].kind != "call" and mentions.head(first.parts[0])
        )

    def _is_numeral(self, slot: int) -> bool:
        return bool((syntax := self._statements[slot]) and mentions.is_setting(syntax))

    def _is_range(self, slot: int) -> bool:
        syntax = self._statements[slot]
        if syntax is None:
            return not self._is_relation(slot)
        first = clauses(syntax)[0]
        return first.kind in ("member", "every") or bool(mentions.signed(first))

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
