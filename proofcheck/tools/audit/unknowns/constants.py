"""What an operator does not act on."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ...reading.latex.claims import Reading
from ...reading.latex.integers import ONE, implies
from ...reading.latex.names import Name
from ...reading.latex.nodes import TRUE, Node, both, number, relation
from ...reading.latex.unknowns import Sort
from . import operators
from .chance import COUNTS, Chance
from .operators import letters_of, sort_of


@dataclass(frozen=True)
class Constants:
    reading: Reading
    chance: Chance

    def holds(self, node: Node, unknown: Node, indices: Collection[Name] = ()) -> bool:
        """The node is constant for that operator. The indices are those of sums around it."""
        if sort_of(unknown) == Sort.EXPECTATION:
            return self.chance.is_sure(node, unknown, indices)
        if found := operators.variable(unknown):
            return not self.depends(node, found)
        varies = operators.frame_letters(unknown)
        sources = self.chance.letters_behind(node)
        is_shown = varies & operators.all_letters(unknown.args[0])
        return bool(is_shown) and not varies & (operators.all_letters(node) | sources)

    def concerns(self, fact: Node, unknown: Node) -> bool:
        """It speaks of a name that stands for something else inside the operator."""
        if found := operators.variable(unknown):
            return self.depends(fact, found)
        return bool(operators.own_letters(unknown) & operators.all_letters(fact))

    def where(self, extreme: Node) -> Node | None:
        """Its range. One that is not written may be what the text says of the variable."""
        found, x = operators.where(extreme), operators.variable(extreme)
        if found != TRUE or not x:
            return found
        about = [e for e in self.reading.hypotheses if e.op == "relation" and x.name in e.free]
        limits = [e for e in about if x in e.args or sort_of(e.args[0]) == Sort.MEMBERSHIP]
        return both(*[e for e in limits if e.text != "=" or x not in e.args])

    def depends(self, node: Node, variable: Node) -> bool:
        if node.op == "unknown":
            is_own = operators.variable(node) == variable
            is_named = variable.name.letter in operators.frame_letters(node)
            return not is_own and (is_named or self.depends(node.args[0], variable))
        if node.op == "forall" and node.name == variable.name:
            return any(self.hides(each, variable) for each in node.walk() if each.op == "symbol")
        if node.op == "symbol" and (node.name == variable.name or self.hides(node, variable)):
            return True
        return any(self.depends(each, variable) for each in node.args)

    def hides(self, symbol: Node, variable: Node) -> bool:
        """Another name may vary with it: by its label, as an entry, or by a definition."""
        name, letter = symbol.name, variable.name.letter
        is_entry = name.letter == letter and len(symbol.axes) < max(1, len(variable.axes))
        is_entry &= bool(name.family or name.label) and name.marks == variable.name.marks
        is_defined = variable.name in self.chance.sources(name)
        is_labelled = letter in letters_of([Name(name.label)] if name.label else [])
        is_labelled |= bool(name.form) and letter in letters_of([name])  # as h is in R(h(·))
        return name != variable.name and (is_entry or is_defined or is_labelled)

    def is_convex(self, function: Node) -> bool:
        stated = (
            e.args[0] for e in self.reading.hypotheses if e.text in ("convex", "strongly convex")
        )
        return (
            not function.args
            and function.name.letter not in self.chance.random
            and function in stated
        )

    def is_positive(self, node: Node) -> bool:
        if node.op in ("*", "/") or node.text == "sqrt":
            return all(map(self.is_positive, node.args))
        return node.value > 0 or node in self.positive

    @cached_property
    def positive(self) -> list[Node]:
        """The step's numbers that are said to be, and its counts. None is bound in it."""
        claim, given = self.reading.conclusion, self.reading.hypotheses
        bound = operators.bound_letters(claim)

        def is_count(symbol: Node) -> bool:
            kind = self.reading.table.types.get(symbol.name)
            is_plain = symbol.name.letter in COUNTS and not (kind and kind.is_stated)
            return symbol.is_whole and (is_plain or implies(given, ONE, symbol))

        return [
            each
            for each in dict.fromkeys(claim.walk())
            if each.op == "symbol" and not (each.args or each.axes or each.name.letter in bound)
            if is_count(each) or {relation(each, ">", 0), relation(number(0), "<", each)} & {*given}
        ]
