"""A sentence as its words, with a numbered slot for each formula."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ...reading.latex.dots import spread
from ...reading.latex.expressions import linked
from ...reading.latex.sentences import clauses, parse_expression
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import subjects
from ...reading.latex.tokens import Token, Unread
from ..document.parts import Sentence, Tokens, source
from . import mentions
from .habits import respelled, statement
from .meanings import subgradient

SLOT = r"§(\d+)"
LIST = r"§\d+(?:(?:, and |, | and )§\d+)*"
_ASIDE = re.compile(  # it assumes nothing, and denies nothing else
    r" \((?:but )?(?:possibly|potentially|not necessarily) (?:non-?)?convex\)|"
    r"(?:,| but| and) (?:possibly|potentially|not necessarily) (?:non-?)?convex\b"
)
_SUCH_THAT = re.compile(r"\b((?:any|some|exists?|choose|pick) §\d+),? s\.t\.")  # no "subject to"
_DEFINING = (r"\coloneqq", r"\triangleq")

CONFINED = "confined function"  # to a set that is not known


class Slots:
    def __init__(self, sentence: Sentence) -> None:
        self.formulas, self.text = sentence.formulas, slotted(sentence)
        self.statements = list(map(parsed, self.formulas))

    def subjects(self, slot: int) -> list[Syntax]:
        """What a phrase beside the formula is about."""
        if syntax := self.statements[slot]:
            parts = [each for each in clauses(syntax) if each.parts]
            about = [e.parts[-1] if e.parts[0].kind == "number" else e.parts[0] for e in parts]
            return list(dict.fromkeys(each for each in about if mentions.head(each)))
        return [each for each in self.listed(slot) if mentions.head(each)]

    def listed(self, slot: int) -> tuple[Syntax, ...]:
        """Of a formula that is no statement."""
        with suppress(Unread):
            tokens = respelled(self.formulas[slot])
            ends = [at for at, each in enumerate(tokens) if each.text in (")", r"\}")]
            if ends and tokens[0].text in ("(", r"\{"):  # a sequence, as in (a_t)_{t > 0}
                tokens = tokens[1 : ends[0]]
            return parse_expression([Token("("), *tokens, Token(")")]).parts
        return ()


def slotted(sentence: Sentence) -> str:
    slots = iter(range(len(sentence.formulas)))
    pieces = [_words(e) if isinstance(e, str) else f"§{next(slots)}" for e in sentence.parts]
    return _SUCH_THAT.sub(r"\1 such that", _ASIDE.sub("", " ".join("".join(pieces).split())))


def words_before(sentence: Sentence, token: Token | None) -> str:
    """Up to the formula that has this token, or else all."""
    found = (at for at, each in enumerate(sentence.formulas) if token in each)
    return re.split(rf"§{next(found, 'none')}\b", slotted(sentence))[0]


def _words(text: str) -> str:
    """Nothing in them may pass for a formula's slot, or lengthen the number of the one before."""
    return re.sub(r"^(?=\d)", " ", text.lower().replace("§", ""))


def parsed(tokens: Tokens) -> Syntax | None:
    """Of a statement. A function on a set that is not known is still a function."""
    if found := _minimiser(tokens):
        return found
    if found := _all_alike(tokens):
        return found
    with suppress(Unread):
        return statement(_without_finiteness(assigning(tokens)))
    if found := subgradient(tokens):
        return found
    texts = [each.text for each in tokens]
    colon = next((at for at, each in enumerate(texts) if each in (":", r"\colon")), 0)
    arrow = next((at for at, each in enumerate(texts) if each in (r"\to", r"\rightarrow")), 0)
    with suppress(Unread):
        if 0 < colon < arrow:
            return of_sort(CONFINED, parse_expression(tokens[:colon]))
    return None


def assigning(tokens: Tokens) -> Tokens:
    """With := for an algorithm's arrow."""
    spelled = ((e, ":=" if e.text in (r"\gets", r"\leftarrow") else [e.text]) for e in tokens)
    return tuple(replace(each, text=text) for each, texts in spelled for text in texts)


def _all_alike(tokens: Tokens) -> Syntax | None:
    """Of c_1 = ... = c_n = 1 / n."""
    signs = [at for at, each in enumerate(tokens) if each.text == "="]
    sides = [tokens[start + 1 : end] for start, end in pairwise([-1, *signs, len(tokens)])]
    if len(sides) < 4 or not re.fullmatch(r"\\[cl]?dots[bc]?|\.\.\.", source(sides[-3])):
        return None
    with suppress(Unread):
        listed = [e for each in sides[:-1] for e in (Token(","), *respelled(each))]
        term, limits = spread(parse_expression([Token("("), *listed[1:], Token(")")]).parts)
        value = parse_expression(respelled(sides[-1]))
        equation = linked("relation", tokens[signs[-1]], "=", term, value)
        if not mentions.names(value) & {*subjects([limits])}:
            return linked("forall", equation.token, "", equation, limits)
    return None


def _minimiser(tokens: Tokens) -> Syntax | None:
    """Of x* := argmin f(x), which is read with a plain sign."""
    plain = tuple(
        replace(e, text="=") if e.text in _DEFINING else e for e in tokens if e.text != ":"
    )
    with suppress(Unread):
        if plain != tokens and (found := statement(plain)).text == "minimiser":
            return found
    return None


def _without_finiteness(tokens: Tokens) -> Tokens:
    """As in f* = inf f(x) > -∞, where every value is finite anyway."""
    signs = [at for at, each in enumerate(tokens) if each.text != " "]
    for end in ([">", "-", r"\infty"], ["<", r"\infty"], ["<", "+", r"\infty"]):
        if [tokens[at].text for at in signs[-len(end) :]] == end:
            return tokens[: signs[-len(end)]]
    return tokens


def of_sort(what: str, subject: Syntax) -> Syntax:
    """It says only what sort of thing a name is, and is never read as a formula."""
    return linked("kind", subject.token, what, subject)
