"""Whether the words before each formula of a sentence assume it, claim it or only aim at it."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from ...reading.latex.names import Name
from ...reading.latex.operators import parse_memberships
from ...reading.latex.sentences import clauses
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import INDEX_LETTERS
from ..document.parts import Genre, Sentence
from . import hedging, mentions, wording
from .habits import respelled
from .phrases import Phrases
from .slots import LIST, SLOT, Slots


class Mood(Enum):
    NONE = auto()
    LET = auto()
    SUPPOSE = auto()
    IF = auto()
    EVERY = auto()
    ALWAYS = auto()  # as the sign of a step size is
    CLAIM = auto()
    AIM = auto()  # neither assumed nor claimed: a goal, a denial, or one of several choices


_CUES = {
    Mood.AIM: "show|showing|prove|proving|want|verify|check|whether|"
    "(?:needs?|suffices?)(?! to (?:pick|choose|set|take) $)|"
    "unless|iff|only (?:if|when|provided)|equivalent(?:ly)?|either|exists?|goal|claim|hope|would|"
    "ensure|until|example|e\\.g|instead|than|probability(?! vector| distribution| simplex)",
    Mood.EVERY: "(?:for|and) (?:all|every|each|any)",
    Mood.IF: "if|when|whenever|case|provided|as long as|for|under the (?:condition|constraint)",
    Mood.SUPPOSE: "suppose|assume|assuming|assumed|hypothesis|induction|"
    "(?:under the|additional) assumption(?= that)|"
    "first,? (?:let|consider)(?= $)|consider first(?= $)",
    Mood.LET: "let|letting|(?:re)?define|defining|defined|denote|denoting|set|setting|write|"
    "writing|fix|consider|given|where|take|taking|choose|choosing|pick|put|throughout|"
    "with(?! respect)|update|step[- ]?size|shorthand|notation|abbreviat(?:e|ing|ion)",
    Mood.CLAIM: "then|have|holds?|implies|imply|therefore|hence|thus|so|get|obtain|follows|gives|"
    "due to|thanks to|comes? from|(?:first|second|third|last|final) (?:step|line|(?:in)?equality)|"
    "(?<=we )use|got|recalling|noting|consequence of|fact that|"
    "yields|since|because|note|recall|observe|using|use[sd]|know|satisf(?:y|ies|ying)|shows",
}
_CUE = re.compile("|".join(rf"\b(?P<{mood.name}>{words})\b" for mood, words in _CUES.items()))
ASSUMING = (Mood.LET, Mood.SUPPOSE, Mood.IF)
RESTART = re.compile(r"(?:;|\b(?:and|but) )(?= ?(?:let|suppose|assume)\b)|(?:^|,) ?(?=where\b)")
_ASSUMED_CONDITION = re.compile(r"\b(?:suppose|assume|such)(?: that)?,? (?:if|when|whenever)\b")
_WE_ARE_GIVEN = re.compile(r"\b(?:suppose|assume)(?: that)? we $")
_ONLY_CHOOSING = re.compile(r"(?:now,? )?(?:we )?(?:take|choose|pick|set) §0\.")
_NOUN = re.compile(r" (?:an?|the) [^§]* and $")
_ABSURDITY = re.compile(r" (?:a |the sake of )?contradiction\b")
_NO_CASE = re.compile(  # before a mere term, such a "for" or "if" supposes nothing
    r"for (?:the|this) (?:[\w-]+ ){,2}(?:term|sum|summand|factor|expression|quantity|side)\b|"
    r"(?:(?<=solving )|(?<=solve )|(?<=bound )|(?<=expression )|(?<=formula ))for §|"
    r"for (?:(?:the )?(?:matrix|vector|function) )?§\d+(?:,? we\b|,?$|:| in \[ref| yield| gives)|"
    r"if we (?:now )?(?:multiply|divide|add|subtract|sum|expand|rearrange|solve for|eliminate)\b"
)
_CHOOSING = ("take", "taking", "choose", "choosing", "pick", "set", "setting", "letting")
_EXISTING = re.compile(
    r"\b(?:there (?:exists?|is|are)|for some)(?: an?| some)?(?: positive| finite)?"
    r"(?P<noun> constants?)? §(?P<slot>\d+)"
)
_EASILY_SHOWN = re.compile(  # it claims what follows, and sets no goal
    r"^(?!.*\b(?:if|once|provided|when\w*|unless|whether|long as|suppos\w+|assum\w+)\b)(.*?)"
    r"\b(?:it(?: is|['’]s) (?:easy|simple|straightforward) to|"
    r"(?:one|we) can(?: easily| also)?) (?:show|check|verify|prove)\b"
)
_WITNESS = re.compile(
    r"\bthere (?:must )?exists?(?= (?:(?:an?|some) (?:[\w-]+ ){,3})?"
    rf"(?P<who>{LIST}),? (?:such that|so that|with|satisfying)\b)"
)
_QUANTIFYING = re.compile(r"\b(?:all|every|each|any|for|given|if|when\w*|otherwise|else)\b")
_ASSUMING_NEXT = re.compile(r"\b(?:suppose|assume)\b(?:[^,;]* and)?(?: that)? $")
_BEFORE_NO_CONSTANT = re.compile(r"\b(?:then|all|every|each|any|if|show)\b")
_VARYING = {Name(each) for each in (*INDEX_LETTERS, *mentions.VARIABLES)}
ANOTHER_CASE = re.compile(  # the sentence settles one case, and turns to the next
    r"\b(?:is|are|holds?|follows|then|have|get)\b.*(?:;|\b(?:and|but|while|whereas|so)\b)"
    r".*\b(?:if|when|for(?! all| every| each| any)|suppose|assume|otherwise|in general)\b"
)
_COUNTED = re.compile(r" (?:many )?(?:steps|iterations|rounds)\b")
_APPOSED = re.compile(
    r"\bthe (?:(?:\w+ )?(?:averaged?(?: iterate| point)?|output)|function|map|sum|product|"
    r"difference|matrix|vector|sequence|process|(?:random )?variable) $"
)
_METHOD = re.compile(r"\b(?:descent|method|algorithm|iterat(?:ion|es)|sequence|scheme),? \(?$")
_RUNNING = re.compile(r"\)?,? (?:with|on|applied|run|started|satisf|converges|achieves|has)")
_DESCRIBED_FUNCTION = re.compile(
    r" is (?:also |an? )?(?:§\d+-)?(?:str\w+ )?(?:convex|concave|smooth|lipschitz)"
)
_GOING_ON = re.compile(
    r" (?:satisf|is\b(?! (?:the|a solution|optimal|given))|has\b|achieves|obeys|of\b)"
)
_RELATIONS = re.compile(
    r"[=<>]|\\(?:[lg]eq?|leqslant|geqslant|in|notin|neq?|succeq|preceq|to|sim|subset\w*)"
)


class Cues:
    def __init__(self, sentence: Sentence, leads_to_display: bool) -> None:
        self._slots, self._leads_on = Slots(sentence), leads_to_display
        self._formulas, self._statements = sentence.formulas, self._slots.statements
        self._phrases = Phrases(self._slots)
        is_assumption = bool(sentence.block and sentence.block.genre == Genre.ASSUMPTION)
        self._text = self._with_constants_given(is_assumption)
        self._witnesses: dict[int, list[Syntax]] = {}  # what each slot says to exist
        if sentence.block and sentence.block.genre == Genre.PROOF:
            self._text = _WITNESS.sub(self._witnessed, _EASILY_SHOWN.sub(r"\1note", self._text))
        self._places = {int(each[1]): each.start() for each in re.finditer(SLOT, self._text)}
        self._is_enclosed = sentence.block is not None  # an example in the text would outlast it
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

    def _witnessed(self, found: re.Match[str]) -> str:
        """A proof goes on with what exists, unless that may be another for each of some things."""
        before = re.sub("for" + _ABSURDITY.pattern, "", found.string[: found.start()])
        named = {at: self._named(at) for at in map(int, re.findall(SLOT, found["who"]))}
        is_absurd = "contradict" in found.string[found.end() :]
        if is_absurd or _QUANTIFYING.search(before) or not all(named.values()):
            return found[0]
        self._witnesses |= named
        return "there is some"

    def _named(self, slot: int) -> list[Syntax]:
        members = parse_memberships(respelled(self._formulas[slot]))
        return self._slots.subjects(slot) or [each.parts[0].parts[1] for each in members]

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
                is_idle = _NO_CASE.match(self._text, end + cue.start()) and not self._is_relation(
                    slot
                )
                if is_idle or (cue[0] == "for" and _ABSURDITY.match(words, cue.end())):
                    new = mood
                elif cue[0] == "for" and mood == Mood.LET and _NOUN.match(words, cue.end()):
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
            if mood in ASSUMING and self._is_consequence(slot, words):
                mood = Mood.CLAIM
            if mood in (Mood.NONE, Mood.CLAIM) and self._is_naming(slot, words):
                self._apposed[slot] = mood
            own = Mood.LET if slot in self._apposed else mood
            is_choice |= mood == Mood.IF and self._text.startswith(" to §", end)  # a sum's start
            is_choice |= mood == Mood.IF and bool(ANOTHER_CASE.search(self._text, end))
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
        after, syntax = self._between[slot + 1], self._statements[slot]
        if _METHOD.search(words) and syntax and self._defines(slot) and mentions.has_shift(syntax):
            return bool(_RUNNING.match(after))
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

    def _hedged(self, moods: dict[int, Mood]) -> Iterator[int]:
        """The formulas that the words do not plainly assume or claim. A doubt lasts its clause."""
        is_doubted = False
        for slot, mood in moods.items():
            before, after = self._between[slot : slot + 2]
            *earlier, clause = RESTART.split(before)
            is_doubted = (is_doubted and not earlier) or hedging.is_denied(clause)
            is_doubted |= bool(_ASSUMED_CONDITION.search(before))
            if mood in ASSUMING:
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
                    mood not in ASSUMING
                    or slot in self._apposed
                    or (hedging.is_solved(clause) and self._has_subject_before(slot))
                    or hedging.is_led_plainly(clause, is_simple)
                )
                is_introduced = is_simple and mood in (Mood.LET, Mood.EVERY, Mood.NONE)
                is_doubted |= not (
                    (is_led and hedging.is_left_plainly(after, is_introduced))
                    or hedging.is_a_reason(clause, after)
                )
            if is_doubted:
                yield slot

    def _has_subject_before(self, slot: int) -> bool:
        """As A y = b has the y of "let y solve", and A x = b has not."""
        syntax, named = self._statements[slot], self._slots.subjects(slot - 1) if slot else []
        return bool(syntax and named) and all(each in syntax.walk() for each in named if syntax)

    def _has_foreign_range(self, slot: int) -> bool:
        """As in "let x > 0 for y > 0", which is a condition."""
        if self._between[slot + 1].strip() != "for" or slot + 1 not in self._places:
            return False
        this, other = self._statements[slot : slot + 2]
        return bool(this and other and not mentions.names(this) & mentions.names(other))
