"""What an operator does not act on. In an expectation, that is little: most names may be random."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...reading.latex.claims import Reading
from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, Node, number
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import Sort, letters
from . import operators
from .operators import compact, is_open, letters_of, sort_of

COUNTS = ("n", "m", "T", "K", "d")
_TIMES = ("t", "k")
_ITERATES = (Name("x"), Name("w"), Name("theta"))
_BOUNDS = {*map(Name, [*"BCDGMRc", "sigma", "epsilon", "delta", "kappa", "rho", "zeta"])}
_STEP_SIZES = ("eta", "gamma", "alpha")
_PARAMETERS = (*_STEP_SIZES, "lambda", "beta", "mu", "L")


@dataclass(frozen=True)
class Constants:
    reading: Reading
    random: Collection[str]  # the letters that the paper calls so
    is_adaptive: bool  # its step sizes may depend on the iterates

    def holds(self, node: Node, unknown: Node, indices: Collection[Name] = ()) -> bool:
        """The node is constant for that operator. The indices are those of sums around it."""
        if sort_of(unknown) == Sort.EXPECTATION:
            return self._is_sure(node, unknown, indices)
        if found := operators.variable(unknown):
            return not self.depends(node, found)
        varies = letters(unknown.text) & letters_of(unknown.args[0].free)
        own = operators.all_letters(node) | self._defining_letters(node)
        return bool(varies) and not varies & own

    def depends(self, node: Node, variable: Node) -> bool:
        if node.op == "unknown":
            is_own = operators.variable(node) == variable
            is_named = variable.name.letter in operators.frame_letters(node)
            return not is_own and (is_named or self.depends(node.args[0], variable))
        if node.op == "symbol" and (node.name == variable.name or self.hides(node, variable)):
            return True
        return any(self.depends(each, variable) for each in node.args)

    def hides(self, symbol: Node, variable: Node) -> bool:
        """Another name may vary with it: by its label, as an entry, or by a definition."""
        name, letter = symbol.name, variable.name.letter
        is_entry = name.letter == letter and len(symbol.axes) < max(1, len(variable.axes))
        is_entry &= bool(name.family or name.label) and name.marks == variable.name.marks
        is_defined = any(variable.name in each.free for each in self._equations.get(name, ()))
        is_labelled = letter in letters_of([Name(name.label)] if name.label else [])
        return name != variable.name and (is_entry or is_defined or is_labelled)

    def is_convex(self, function: Node) -> bool:
        stated = (
            e.args[0] for e in self.reading.hypotheses if e.text in ("convex", "strongly convex")
        )
        return not function.args and function.name.letter not in self.random and function in stated

    def is_positive(self, node: Node) -> bool:
        if node.op in ("*", "/") or node.text == "sqrt":
            return all(map(self.is_positive, node.args))
        is_count = node.op == "symbol" and node.is_whole and node.name.letter in COUNTS
        return node.value > 0 or (is_count and not node.args) or node in self._positive

    @cached_property
    def _positive(self) -> list[Node]:
        signs = [each for each in self.reading.hypotheses if each.op == "relation"]
        pairs = [e.args if e.text == ">" else e.args[::-1] for e in signs if e.text in ("<", ">")]
        return [a for a, b in pairs if b == number(0) and a.op == "symbol" and not a.axes]

    @cached_property
    def _equations(self) -> dict[Name, list[Node]]:
        found: dict[Name, list[Node]] = {}
        for each in (e for formula in self.reading.hypotheses for e in formula.walk()):
            if each.op == "relation" and each.text == "=" and each.args[0].op == "symbol":
                found.setdefault(each.args[0].name, []).append(each.args[1])
        return found

    def _defining_letters(self, node: Node) -> set[str]:
        return letters_of(
            name for own in node.free for each in self._equations.get(own, ()) for name in each.free
        )

    def _is_sure(self, node: Node, mean: Node, indices: Collection[Name]) -> bool:
        if node.op == "unknown":
            return operators.is_total(node) or (is_open(node) and node.text == mean.text)
        if node.op in ("apply", "gradient"):
            is_objective = node.args[0].name in (Name("f"), Name("F"))
            is_objective &= node.args[0].name.letter not in (*self.random, *letters(mean.text))
            return is_objective and all(self._is_sure(e, mean, indices) for e in node.args[1:])
        if node.op != "symbol":
            indices = (*indices, node.name) if node.op in BINDERS else indices
            return all(self._is_sure(each, mean, indices) for each in node.args)
        if compact(LATEX.term(node)) in compact(operators.condition(mean)).split(","):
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
            if self._is_usual(each) or each in levels
        }
        return {name: each for name, each in usual.items() if self._is_defined_by(name, usual)}

    def _is_usual(self, symbol: Node) -> bool:
        """A count, a parameter, a step size or an optimum."""
        name = symbol.name
        if name == Name(name.letter, name.font, marks="*"):
            return name.letter.islower()
        if symbol.axes or name._replace(family="") != Name(name.letter):
            return False
        if name.letter in _STEP_SIZES:
            return not (self.is_adaptive and symbol.args)
        return not symbol.args and name.letter in (COUNTS if symbol.is_whole else _PARAMETERS)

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
        symbols = [e for each in self._equations.get(name, ()) for e in each.walk()]
        return all(
            e.name in others
            or (not (e.args or e.axes) and (e.is_whole or e.name.letter in "BDGLR"))
            for e in symbols
            if e.op == "symbol"
        )
