"""From the syntax of an expectation, or the like, to the unknown that keeps it whole."""

import re
from abc import abstractmethod
from contextlib import suppress

from .names import Name
from .nodes import OPEN, Node, integer
from .symbols import EULER, REAL, Symbols
from .syntax import Syntax
from .table import Type, is_subscript
from .tokens import Unread, Why
from .unknowns import HOLE, SHAPED, UNMARKED, Sort, letters

_OF_ARRAYS = re.compile(r"\\top|\^[{ ]*T|\\nabla|\\mathbf")


class Keeping(Symbols):
    @abstractmethod
    def formula(self, syntax: Syntax) -> Node: ...

    def _unknown(self, syntax: Syntax) -> Node:
        sort, (written, *operand) = Sort(syntax.name.letter), syntax.parts
        refusal = syntax.refusal(Why.UNSUPPORTED, f"{sort} is not supported.")
        if not self.table.has_unknowns:
            raise refusal
        cause = refusal
        try:
            for each in operand:
                with self.among_reals(), self.binding(self._integrated(syntax)):
                    is_event = sort in (Sort.PROBABILITY, Sort.INDICATOR)
                    found = self.formula(each) if is_event else self.value(each)
                    over = self._over(written, found)
                    constants = {"pi" if e.op == "pi" else "e" * (e == EULER) for e in found.walk()}
                    if not constants & letters(syntax.text):  # else it is the variable here
                        return self._kept(sort, syntax.text, found, refusal, over)
        except Unread as error:
            cause = error
        may_be_array = sort in (*SHAPED, UNMARKED, Sort.VARIANCE) and _OF_ARRAYS.search(
            written.text
        )
        if may_be_array or sort in (Sort.HESSIAN, Sort.OPTIMUM):
            raise cause
        return self._kept(sort, written.text, OPEN, refusal)

    def _integrated(self, unknown: Syntax) -> dict[Name, Type]:
        """The t of dt is real there, though it may count steps elsewhere."""
        found = re.search(rf"{HOLE} d ([a-z])$", unknown.text)
        name = Name(found[1] if found and unknown.name == Sort.INTEGRAL.label else "")
        is_counter = (self.type_of(name) or REAL).is_whole and name not in self.bound
        return {name: REAL} if is_counter and not is_subscript(name, unknown) else {}

    def _over(self, written: Syntax, operand: Node) -> Node:
        """The range of an unknown, if it has one variable."""
        for below in (each for each in written.parts if each.kind == "over"):
            symbols = {e for e in operand.walk() if e.op == "symbol" and e.name in below.names()}
            own = [e for e in symbols if not (e.is_whole or e.args)]
            if len(own) == 1 and letters(below.text) == {own[0].name.letter}:
                with suppress(Unread):
                    return Node("range", (self.formula(below.parts[-1]), *own))
                return Node("range", (OPEN, *own))
        return OPEN

    def _kept(
        self, sort: Sort, latex: str, operand: Node, refusal: Unread, over: Node = OPEN
    ) -> Node:
        """An unknown. Its last arguments are the integers that it mentions."""
        used = letters(latex)
        if not self.table.has_unknowns or (operand.axes and sort == Sort.VARIANCE):
            raise refusal
        kinds = {**self.table.types, **self.bound}
        whole = [
            e for e in sorted(kinds) if e.letter in used and kinds[e].is_whole and not e.family
        ]
        found = Node("unknown", (operand, over, *map(integer, whole)), latex, sort.label)
        if sort == Sort.OPTIMUM:
            if not over.args[1:] or operand.axes:
                raise refusal
            return found.but(rows=over.args[1].rows, columns=over.args[1].columns)
        if sort == Sort.HESSIAN:
            return found.but(rows=operand.rows, columns=operand.rows)
        is_shaped = sort in (*SHAPED, UNMARKED, Sort.GRADIENT)
        return found.but(rows=operand.rows, columns=operand.columns) if is_shaped else found
