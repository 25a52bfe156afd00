"""Which of a step's names are not random. Few are taken to be so, and a proof lists them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...reading.latex.claims import Reading
from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, Node, relation
from ...reading.latex.printing import LATEX
from ...reading.latex.table import INDEX_LETTERS
from ...reading.latex.unknowns import Sort, letters, unknowns_in
from ..document.parts import Document
from . import operators, words
from .operators import compact, is_open, letters_of, sort_of

COUNTS = ("n", "m", "T", "K", "d")
_TIMES = ("t", "k")
_CHOSEN = (*"abcpqstuv", "theta", "rho", "tau", "nu")
_NOISES = (r"_\xi", r"_\zeta", "_i")
_INDICES = (*"ijkstnmT", "ell")
_UNDRAWN = (*"xyzfghcBCLRTKd", "phi", "lambda", "gamma")
_ITERATES = (Name("x"), Name("w"), Name("theta"))
_BOUNDS = {*map(Name, [*"BCDGMRc", "sigma", "epsilon", "delta", "kappa", "rho", "zeta"])}
_STEP_SIZES = ("eta", "gamma", "alpha")
_PARAMETERS = (*_STEP_SIZES, "lambda", "beta", "mu", "L")
_OBJECTIVES = {Name("f"), Name("F")}

_AUXILIARY = re.compile(r"(?:\\mathbf)?\\sigma(?:_\w)?|[Sxz](?:'(?:_\w)?|_\w')")
# What an expectation is given, or is over, with T for the time.
_NOW = re.compile(r"_(?:\\xi_|\\zeta_|[ij]_)?T(?:,[A-Z])?(?:\\sim.*)?|(?:\\mathcal)?[FGH]_T")
_BEFORE = re.compile(r"(?:_|(?:\\mathcal)?[FGH]_|.*\\dots.*_)T-1")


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
        is_known = r"\sigma" not in script or self.said.has_signs
        return is_known and all(map(_AUXILIARY.fullmatch, items))

    def _is_undrawn(self, node: Node, mean: Node) -> bool:
        """It has only a first sample's points, plain functions of them, and plain numbers."""
        if not self.is_auxiliary(mean) or unknowns_in(node):
            return False
        symbols = [each for each in node.walk() if each.op == "symbol"]
        return all(e.op == "symbol" for each in symbols for e in each.args) and all(
            each == Name(each.letter, each.font, label=each.label, family=each.family)
            and (each.letter in _UNDRAWN or each.letter in INDEX_LETTERS or each.letter == "end")
            and (each.letter == "end" or not each.label or each.label.isdigit())
            for each in {*node.free}.union(*map(self.sources, node.free))
        )

    def is_held(self, point: Node, mean: Node) -> bool:
        """It is sure, or an index, or an iterate that does not know the noise of its own time."""
        if point.is_whole:
            equations = [e for e in self.reading.hypotheses if e.op == "relation" and e.text == "="]
            singled = {name.letter for each in equations for name in each.free}
            usual = {*_INDICES} - {*self.random, *operators.own_letters(mean), *singled}
            symbols = [each for each in point.walk() if each.op == "symbol"]
            return all(not e.args and e.name in map(Name, usual) for e in symbols)
        drawn = compact(operators.script(mean)).partition(r"\sim")[0]
        is_known = drawn in _NOISES or self._is_known(point, mean)
        is_iterate = _time(point) and not self._has_own_noise(point)
        return bool(is_iterate and is_known) or self.is_sure(point, mean, ())

    def is_past(self, symbol: Node, mean: Node) -> bool:
        """An iterate that stands beside such a mean too, where that is given its time."""
        facts = [
            e for e in self.reading.hypotheses if mean.text in [u.text for u in unknowns_in(e)]
        ]
        outside = (
            e for each in (self.reading.conclusion, *facts) for e, _ in operators.placed(each)
        )
        return self._is_known(symbol, mean) and symbol in outside

    def _is_known(self, symbol: Node, mean: Node) -> bool:
        """Given the time before, x_t is known only if the paper's rule is one for x_{t+1}."""
        if not (time := _time(symbol)) or symbol.name.letter in self.random:
            return False
        given = compact(operators.script(mean) or operators.condition(mean))
        given = re.sub(rf"(?<=_){time.name.letter}(?![a-z])", "T", given)
        has_rule = any(left.args[0].op == "+" for left, _ in self._updates(symbol))
        is_given = _NOW.fullmatch(given) or (has_rule and _BEFORE.fullmatch(given))
        return bool(is_given) and not self._has_own_noise(symbol)

    def _has_own_noise(self, iterate: Node) -> bool:
        """As in x_t = x_{t-1} - g_t."""
        return any(
            each.op == "symbol" and each.args == left.args and each.name.letter not in _STEP_SIZES
            for left, right in self._updates(iterate)
            for each in right.walk()
        )

    def _updates(self, iterate: Node) -> Iterator[tuple[Node, Node]]:
        for each in (e for formula in self.reading.hypotheses for e in formula.walk()):
            if each.text == "=" and each.args[0].name == iterate.name and each.args[0].args:
                yield each.args[0], each.args[1]

    @cached_property
    def sure(self) -> dict[Name, Node]:
        """The step's names that are taken not to be random. A bound stands outside all means."""
        parts = list(self.reading.conclusion.walk())
        inside = {name for each in parts if each.op == "unknown" for name in each.free}
        levels = [
            *self._levels(parts),
            *[e for e in parts if e.name in _BOUNDS - inside and not e.axes],
        ]
        averaged = self._averaged()
        usual = {
            each.name: each
            for each in parts
            if each.op == "symbol" and each.name.letter not in self.random
            if each.name not in averaged
            if self._is_usual(each) or each in levels or self._is_chosen(each)
        }
        return {name: each for name, each in usual.items() if self._is_defined_by(name, usual)}

    def _averaged(self) -> set[Name]:
        """Nobody writes the mean of a constant, or of its square."""
        formulas = (self.reading.conclusion, *self.reading.hypotheses)
        means = (e for each in formulas for e in each.walk() if sort_of(e) == Sort.EXPECTATION)
        operands = (each.args[0] for each in means)
        return {(e.args[0] if e.op == "^" else e).name for e in operands}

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
            return not (symbol.args and self.said.is_adaptive)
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
        found = {name, *[Name(e) for e, parts in self.said.parts.items() if name.letter in parts]}
        while new := {e for each in found for e in self._equations.get(each, ())} - found:
            found |= new
        return found - {name}

    def letters_behind(self, node: Node) -> set[str]:
        """Those of the sources of its names."""
        return letters_of(each for name in node.free for each in self.sources(name))

    @cached_property
    def _equations(self) -> dict[Name, set[Name]]:
        """A name that is one side of an equation depends on those of the other."""
        found: dict[Name, set[Name]] = {}
        for each in (e for formula in self.reading.hypotheses for e in formula.walk()):
            for side, other in (each.args, each.args[::-1]) if each.op == "relation" else ():
                is_step_size = side.name.letter in _STEP_SIZES and bool(side.args)
                if side.op == "symbol" and (each.text == "=" or is_step_size):
                    found.setdefault(side.name, set()).update(other.free)
        return found

    @property
    def said(self) -> words.Said:
        return words.said(self.document)

    @property
    def random(self) -> Collection[str]:
        return self.said.random


def _time(symbol: Node) -> Node | None:
    """The t of an iterate x_t."""
    is_iterate = symbol.op == "symbol" and symbol.name._replace(font="", family="") in _ITERATES
    is_timed = [each.name.letter in _TIMES for each in symbol.args] == [True]
    return symbol.args[0] if is_iterate and is_timed else None
