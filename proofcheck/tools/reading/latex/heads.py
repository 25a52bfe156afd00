"""Which operator starts at a sign, and which letters it binds."""

from functools import cached_property

from .atoms import CLOSING, is_letter
from .events import SOME_EVENT, Events
from .spans import OPENING, OPTIMA
from .spellings import NAME, RELATIONS
from .unknowns import Sort

SORTS = {
    **dict.fromkeys([r"\mathbb E", r"\E", NAME + "E"], Sort.EXPECTATION),
    **dict.fromkeys([r"\mathbb P", r"\Pr", NAME + "Pr", NAME + "Prob"], Sort.PROBABILITY),
    **dict.fromkeys([NAME + "Var", NAME + "Cov", r"\Var", r"\mathbb V"], Sort.VARIANCE),
    **dict.fromkeys([r"\det", NAME + "det"], Sort.DETERMINANT),
    **dict.fromkeys([r"\lim", r"\limsup", r"\liminf"], Sort.LIMIT),
    **{SOME_EVENT: Sort.INDICATOR, r"\int": Sort.INTEGRAL, r"\binom": Sort.BINOMIAL},
}
BIG = {r"\sum": Sort.SUM, r"\prod": Sort.PRODUCT, r"\max": Sort.EXTREME, r"\min": Sort.EXTREME}
BIG |= dict.fromkeys(OPTIMA, Sort.OPTIMUM)
_INDICATORS = ("1", r"\mathbb 1", "I", r"\mathbb I", r"\chi")
OF_EVENTS = {"P": Sort.PROBABILITY, **dict.fromkeys(_INDICATORS, Sort.INDICATOR)}
STATING = {*RELATIONS, r"\in", r"\notin", r"\sim", r"\to", ":", r"\subset", r"\subseteq"}
_OPERANDS = ("[", r"\lVert", r"\langle")
_BOLD_OPERANDS = (
    "(",
    r"\{",
    "|",
    r"\lvert",
    r"\sum",
    r"\frac",
    r"\max",
    r"\exp",
    r"\log",
    r"\nabla",
)
_OBJECTIVES = (*"fFgh", r"\ell")
_RANDOM = ("X", "Y", "Z")
_OF_VECTORS = (*"NMDKTSUV",)  # below a 1, a size or a set of places
MEANS = (Sort.EXPECTATION, Sort.PROBABILITY, Sort.VARIANCE)


class Heads(Events):
    def _head(self) -> tuple[Sort, int] | None:
        """The operator that starts here, and where its scripts end."""
        text, end = self._unwrapped(self.at)
        bare, end = end, self._past_scripts(end)
        if sort := SORTS.get(text) or (end > bare and BIG.get(text)):
            return sort, end
        if text == "E" and (self._text(end) == "[" or self._is_e_a_mean):
            return Sort.EXPECTATION, end
        if text in _INDICATORS and self._text(bare) == "_" and self._is_set(bare + 1):
            return Sort.INDICATOR, end
        is_one = text in (r"\mathbb 1", r"\mathbb I") or (text, self.peek()) == ("1", r"\mathbf")
        if is_one and self._is_of_named_event(bare, end):
            return Sort.INDICATOR, end
        is_of_event = text in OF_EVENTS and self._text(end) in CLOSING and self._is_event(end)
        if text == "P" and self._text(end) == "(":
            is_named = self.is_named(end + 1, self._past(end) - 1) and end == bare
            is_of_event |= self._is_joined(end) or (is_named and self._has_joined_events)
        return (OF_EVENTS[text], end) if is_of_event else None

    def _unwrapped(self, start: int) -> tuple[str, int]:
        """The one sign there, in any braces and in bold, and where those end."""
        at, depth = start, 0
        while self._text(at) in ("{", r"\mathbf"):
            at, depth = at + 1, depth + (self._text(at) == "{")
        is_alone = all(self._text(at + 1 + each) == "}" for each in range(depth))
        is_mean = self._text(at) == "E" or self._text(start) != "{"
        return (self._text(at), at + 1 + depth) if is_alone and is_mean else ("", start + 1)

    @cached_property
    def _is_e_a_mean(self) -> bool:
        """It stands only where no factor does. So may the only bold letter, before any operand."""
        ends = [at + 1 for at, each in enumerate(self.signs) if each.text == "E"]
        found = list[bool]()
        for end in ends:
            if self._text(end - 2) in ("^", "_"):
                return False
            is_bold = r"\mathbf" in (self._text(end - 2), self._text(end - 3))
            while self._text(end) == "}" and is_bold:
                end += 1
            after = self._past_scripts(end) if self._text(end) == "_" else end
            found.append(self._is_averaged(after, is_bold))
            is_operand = is_letter(self._text(after)) or self._text(after) in _BOLD_OPERANDS
            if not (found[-1] or (is_bold and is_operand)):
                return False
        return any(found) or len(ends) == sum(each.text == r"\mathbf" for each in self.signs)

    def _is_averaged(self, at: int, is_bold: bool) -> bool:
        """A norm, an inner product, a square bracket, a value of f or a random variable."""
        texts, text = [each.text for each in self.signs[:at]], self._text(at)
        is_closing = texts.count(r"\|") % 2 or texts.count("|") % 4  # as in the norm of E
        is_bar = text == r"\|" or self._latex(at, at + 2) == "| |"
        is_value = text in _OBJECTIVES and self._text(self._past_scripts(at + 1)) == "("
        operand = [self._text(e) for e in (self._level(at + 1) if text == "(" else [at] * is_bold)]
        is_random = not {*operand}.isdisjoint(_RANDOM) and {*operand}.isdisjoint((",", r"\mathbf"))
        return text in _OPERANDS or (is_bar and not is_closing) or is_value or is_random

    def _is_of_named_event(self, bare: int, end: int) -> bool:
        """As 1_A and 1(A) are, beside an expectation or a probability."""
        first = bare + (end > bare)
        is_enclosed = self._text(first) in OPENING and (end > bare or self._text(first) != "{")
        span = (first + 1, self._past(first) - 1) if is_enclosed else (first, end)
        has_mean = any(SORTS.get(each.text) in MEANS for each in self.signs)
        is_vector = (
            self._text(end) in (",", r"\rangle", r"\|", r"\rVert")
            or self._text(self.at - 1) == r"\top"
        )
        return (
            has_mean
            and not is_vector
            and self.is_named(*span)
            and self._latex(*span) not in _OF_VECTORS
        )

    def _is_set(self, script: int) -> bool:
        """As in the indicator 1_{x > 0}, perhaps with braces that show."""
        return (
            self._is_event(script + (self._text(script + 1) in CLOSING))
            and self._text(script) == "{"
        )

    def _is_in_script(self, below: int, end: int) -> bool:
        return self._is_set(below) or self._is_of_named_event(below - 1, end)

    def _is_event(self, bracket: int) -> bool:
        return any(self._text(at) in STATING for at in self._level(bracket + 1))

    def _is_joined(self, bracket: int) -> bool:
        return any(self._text(at) in (r"\cup", r"\cap") for at in self._level(bracket + 1))

    @cached_property
    def _has_joined_events(self) -> bool:
        """Beside that of a union, P(A) is a probability too."""
        heads = map(self._unwrapped, range(len(self.signs)))
        return any(e == "P" and self._text(at) == "(" and self._is_joined(at) for e, at in heads)

    def _bound(self, start: int, end: int) -> set[str]:
        """The letters that it runs over, as x in `x \\in S` and in `0 < x < 1`."""
        below = next((at for at in self._level(start, end) if self._text(at) == "_"), end)
        found, own, is_past = set[str](), set[str](), False
        for at in range(below + 1, min(end, self._past(below + 1))):
            if (text := self._text(at)) == "," and at in self._level(below + 2):
                own, is_past = set(), False
            is_past |= text in STATING and bool(own)
            if is_letter(text) and not is_past:
                own.add(text)
                found.add(text)
        return found

    def _recurs(self, bound: set[str], start: int) -> bool:
        """A term from there on has one of these letters, before any operator takes it anew."""
        signs = [at for at in self._level(start) if self._text(at) in (*STATING, ",", r"\quad")]
        last = max(map(self._past, self._level(start)), default=start)
        for at in range(start, min([*signs, last])):
            if self._text(at) in (*SORTS, *BIG):
                bound = bound - self._bound(at, self._past_scripts(at + 1))
            elif self._text(at) in bound and (self._binds_marked or not self._is_marked(at)):
                return True
        return False

    def _is_marked(self, at: int) -> bool:
        """The letter there has a star or a hat, and so is another name."""
        is_starred = self._latex(at + 1, self._past_scripts(at + 1)).startswith("^ *")
        return is_starred or self._text(at - 1 - (self._text(at - 1) == "{")) == r"\hat"

    @cached_property
    def _binds_marked(self) -> bool:
        heads = (at for at, each in enumerate(self.signs) if each.text in (*SORTS, *BIG))
        return any(
            self._is_marked(e) for at in heads for e in range(at + 1, self._past_scripts(at + 1))
        )
