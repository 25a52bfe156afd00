"""Which of a step's names are not random. Few are taken to be so, and a proof lists them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...reading.latex.claims import Reading
from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, Node, relation
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import Sort, letters, unknowns_in
from ..document.parts import Document, Sentence, source
from . import operators
from .operators import compact, is_open, letters_of, sort_of

COUNTS = ("n", "m", "T", "K", "d")
_TIMES = ("t", "k")
_CHOSEN = (*"abcpqstuv", "theta", "rho", "tau", "nu")
_NOISES = ("xi", "zeta", "i")
_ITERATES = (Name("x"), Name("w"), Name("theta"))
_BOUNDS = {*map(Name, [*"BCDGMRc", "sigma", "epsilon", "delta", "kappa", "rho", "zeta"])}
_STEP_SIZES = ("eta", "gamma", "alpha")
_PARAMETERS = (*_STEP_SIZES, "lambda", "beta", "mu", "L")
_OBJECTIVES = {Name("f"), Name("F")}

_NAME = r"\$(\\?[A-Za-z]+)(?:[_^](?:\{[^{}$]*\}|\\?[\w*]))*"
_CHANCY = r"(?:random|stopping|stochastic|empirical|noisy|noise)"
_RANDOM = re.compile(
    rf"{_NAME}(?: ?(?:>|\\(?:in|geq?)\b)[^$]*)?\$,? (?:be|is|are|denotes?) "
    rf"(?:[\w-]+ ){{0,4}}{_CHANCY}|"
    rf"\b(?:random(?: \w+)?|stopping time|noise) {_NAME}(?:\$| ?\\in)|{_NAME} ?\\sim\b"
)
_AUXILIARY = re.compile(r"(?:\\mathbf)?\\sigma(?:_\w)?|[Sxz](?:'(?:_\w)?|_\w')")
_ADAPTIVE = re.compile(
    r"\b(?:adaptive|adagrad|adam|rmsprop|polyak|line.?search|normali[sz]ed)", re.I
)


@dataclass(frozen=True)
class Chance:
    reading: Reading
    document: Document
    arbitrary: Collection[Name | None] = ()  # names that stand after "for all"

    def is_sure(self, node: Node, mean: Node, indices: Collection[Name]) -> bool:
        if self._is_undrawn(node, mean):
            return True
        if node.op == "unknown":
            is_apart = not operators.own_letters(mean) & operators.all_letters(node)
            return (operators.is_total(node) and is_apart) or (
                is_open(node) and node.text == mean.text
            )
        if node.op in ("apply", "gradient"):
            is_objective = node.args[0].name in self.sure.keys() & _OBJECTIVES
            is_objective &= node.args[0].name.letter not in letters(mean.text)
            return is_objective and all(self.is_sure(e, mean, indices) for e in node.args[1:])
        if node.op != "symbol":
            indices = (*indices, node.name) if node.op in BINDERS else indices
            return all(self.is_sure(each, mean, indices) for each in node.args)
        if compact(LATEX.term(node)) in operators.given(mean) and not {*node.free} & {*indices}:
            return True
        if node.name in indices or self.is_past(node, mean):
            return True
        drawn = operators.script(mean).partition(r"\sim")
        is_timed = all(
            name in indices or (name.letter in _TIMES and name.letter not in self.random)
            for each in node.args
            for name in each.free
        )
        is_drawn = letters_of(node.free if drawn[1] else [node.name]) & letters(drawn[0])
        return node.name in self.sure and is_timed and not is_drawn

    def is_auxiliary(self, mean: Node) -> bool:
        """It is over Rademacher signs, or over a second sample z', and holds the rest fixed."""
        script = operators.script(mean).partition(r"\sim")[0]
        items = [each for each in compact(script).removeprefix("_").split(",") if each != r"\dots"]
        is_known = r"\sigma" not in script or _said(self.document).has_signs
        return is_known and all(map(_AUXILIARY.fullmatch, items))

    def _is_undrawn(self, node: Node, mean: Node) -> bool:
        if not self.is_auxiliary(mean) or unknowns_in(node):
            return False
        names = {*node.free}.union(*map(self.sources, node.free))
        return not any(
            each.accent
            or each.marks
            or "sigma" in letters_of([each])
            or "'" in each.form
            or "prime" in each.label
            for each in names
        )

    def is_held(self, point: Node, mean: Node) -> bool:
        """It is sure, or an index, or an iterate that does not know the noise of its own time."""
        if point.is_whole:
            symbols = [each for each in point.walk() if each.op == "symbol"]
            taken = {*self.random, *operators.own_letters(mean)}
            return not any(
                e.args or e.name != Name(e.name.letter) or e.name.letter in taken for e in symbols
            )
        drawn = letters(operators.script(mean).partition(r"\sim")[0])
        is_iterate = point.op == "symbol" and point.name._replace(font="", family="") in _ITERATES
        is_iterate &= [each.name.letter in _TIMES for each in point.args] == [True]
        is_noise = bool(drawn) and drawn <= {*_NOISES, *_TIMES}
        return (is_iterate and is_noise) or self.is_sure(point, mean, ())

    def is_past(self, symbol: Node, mean: Node) -> bool:
        """An iterate that the step has outside too, where an expectation is given that time."""
        given = operators.script(mean) + operators.condition(mean)
        if symbol.name._replace(font="", family="") not in _ITERATES or len(symbol.args) != 1:
            return False
        time = symbol.args[0]
        is_given = time.op == "symbol" and time.name.letter in {*_TIMES} & letters(given)
        is_drawn = symbol.name.letter in (*letters(given), *self.random)
        outside = (each for each, _ in operators.placed(self.reading.conclusion))
        return is_given and not is_drawn and symbol in outside

    @cached_property
    def sure(self) -> dict[Name, Node]:
        """The step's names that are taken not to be random. A bound stands outside all means."""
        parts = list(self.reading.conclusion.walk())
        inside = {name for each in parts if each.op == "unknown" for name in each.free}
        levels = [
            *self._levels(parts),
            *[e for e in parts if e.name in _BOUNDS - inside and not e.axes],
        ]
        usual = {
            each.name: each
            for each in parts
            if each.op == "symbol" and each.name.letter not in self.random
            if self._is_usual(each) or each in levels or self._is_chosen(each)
        }
        return {name: each for name, each in usual.items() if self._is_defined_by(name, usual)}

    def _is_usual(self, symbol: Node) -> bool:
        """An objective, a count, a parameter, a step size or an optimum."""
        name = symbol.name
        if name in _OBJECTIVES:
            return bool((kind := self.reading.table.types.get(name)) and kind.takes)
        if name == Name(name.letter, name.font, marks="*"):
            return name.letter.islower()
        if symbol.axes or name._replace(family="") != Name(name.letter):
            return False
        if name.letter in _STEP_SIZES:
            return not (symbol.args and _said(self.document).is_adaptive)
        return not symbol.args and name.letter in (COUNTS if symbol.is_whole else _PARAMETERS)

    def _is_chosen(self, symbol: Node) -> bool:
        """The step has it outside too: a sum's end, or a small letter that is positive or any."""
        name, claim = symbol.name, self.reading.conclusion
        is_plain = (
            name == Name(name.letter, name.font) and name.letter in _CHOSEN and not symbol.args
        )
        is_end = any(e.op == "sum" and e.args[1] == symbol for e, _ in operators.placed(claim))
        if is_end and not symbol.args and name.letter != "tau":
            return True
        is_signed = any(relation(symbol, e, 0) in self.reading.hypotheses for e in (">", ">="))
        is_outside = any(each == symbol for each, _ in operators.placed(claim))
        return is_plain and is_outside and (is_signed or name in self.arbitrary)

    def _levels(self, parts: list[Node]) -> Iterator[Node]:
        """The small letters in what an event compares with, as t in X ≥ t."""
        events = [e.args[0] for e in parts if sort_of(e) == Sort.PROBABILITY and is_open(e)]
        for event in (each for each in events if each.op == "relation" and each.text != "="):
            left, right = event.args
            for each in (e for e in right.walk() if e.op == "symbol" and not (e.args or e.axes)):
                is_small = each.name == Name(each.name.letter) and each.name.letter.islower()
                if is_small and each.name.letter not in "xyz" and left.free:
                    yield each

    def _is_defined_by(self, name: Name, others: Collection[Name]) -> bool:
        """No equation gives it in terms of anything else than those, integers and capitals."""
        kinds = self.reading.types

        def is_plain(each: Name) -> bool:
            is_number = not (each.family or kinds[each].axes) and each.letter not in self.random
            return is_number and (kinds[each].is_whole or each.letter in "BDGLR")

        return all(
            e in others or e not in kinds or is_plain(e) for e in self._equations.get(name, ())
        )

    def sources(self, name: Name) -> set[Name]:
        """The names on which equations make it depend."""
        found = {name}
        while new := {e for each in found for e in self._equations.get(each, ())} - found:
            found |= new
        return found - {name}

    @cached_property
    def _equations(self) -> dict[Name, set[Name]]:
        """A name that is one side of an equation depends on those of the other."""
        found: dict[Name, set[Name]] = {}
        for each in (e for formula in self.reading.hypotheses for e in formula.walk()):
            if each.op == "relation" and each.text == "=":
                for side, other in (each.args, each.args[::-1]):
                    if side.op == "symbol":
                        found.setdefault(side.name, set()).update(other.free)
        return found

    @property
    def random(self) -> Collection[str]:
        return _said(self.document).random


class _Said(NamedTuple):
    random: set[str]  # letters
    is_adaptive: bool  # step sizes may depend on the iterates
    has_signs: bool  # a mean over sigma is one over Rademacher signs


@lru_cache(1)
def _said(document: Document) -> _Said:
    texts = [each.text for each in document.passages if isinstance(each, Sentence)]
    texts += [f"${source(each.tokens)}$" for each in document.steps if each.token.text == r"\sim"]
    named = ("".join(each) for words in texts for each in _RANDOM.findall(words))
    return _Said(
        letters(" ".join(named)),
        any(map(_ADAPTIVE.search, texts)),
        any("Rademacher" in each for each in texts),
    )
