"""Guessed types with which a step cannot be read, and the one small change with which it can."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ...reading.latex.formulas import Formulas, entry_ranges
from ...reading.latex.integers import ONE
from ...reading.latex.names import Name
from ...reading.latex.nodes import BINDERS, Node
from ...reading.latex.syntax import Syntax
from ...reading.latex.table import Table, Type
from ...reading.latex.tokens import Unread
from . import mentions
from .letters import SCALAR_LETTERS
from .naming import MATRIX, usual

MOST_NAMES = 12  # of a step, whose kinds are tried


class Fitting:
    """The first formula is the step. A size that nothing settles is the usual one."""

    def __init__(
        self, table: Table, formulas: Sequence[Syntax], guessed: Sequence[Name], size: Node
    ) -> None:
        self._table, self._size = replace(table, has_unknowns=True), size
        (self._claim, *self._facts), self._guessed = formulas, guessed

    def changes(self, may_change_kind: bool) -> dict[Name, Type]:
        if self._fits():
            return {}
        if (found := self._resized({})) or not may_change_kind:
            return found
        mends = [found for each in self._other_kinds() if (found := self._resized(each))]
        return mends[0] if len(mends) == 1 else {}

    def _fits(self) -> bool:
        try:
            claim = Formulas(self._table.copy()).statement(self._claim)
        except Unread:
            return False
        return all(size == end for size, end in _summed_sizes(claim))

    def _other_kinds(self) -> Iterator[dict[Name, Type]]:
        """What holds of arrays holds of numbers, so only a letter such as λ may become one."""
        used = mentions.names(self._claim)
        for name in [each for each in self._guessed if mentions.stem(each) in used][:MOST_NAMES]:
            kind, size = self._table.types[name], self._size
            if name.letter in SCALAR_LETTERS and not name.font:
                other = replace(kind, rows=None, columns=None)
            else:
                other = replace(kind, rows=size, columns=size if usual(name) == MATRIX else None)
            if other != kind and not kind.is_whole:
                yield {name: other}

    def _resized(self, changed: dict[Name, Type]) -> dict[Name, Type]:
        """Each guessed size is left open, for its neighbours to settle. Nothing if they cannot."""
        reader, token = Formulas(self._table.copy()), self._claim.token
        kinds = {name: self._table.types[name] for name in self._guessed} | changed
        for name, kind in kinds.items():
            rows, columns = (size and reader.hole(token) for size in (kind.rows, kind.columns))
            reader.table.types[name] = kinds[name] = replace(kind, rows=rows, columns=columns)
        try:
            reader.agree(*_summed_sizes(reader.formula(self._claim)))
        except Unread:
            return {}
        for each in self._facts:
            with suppress(Unread):
                reader.formula(each)

        def settled(size: Node | None) -> Node | None:
            with suppress(Unread):
                return size and reader.settled(size)
            return self._size

        return {
            name: replace(kind, rows=settled(kind.rows), columns=settled(kind.columns))
            for name, kind in kinds.items()
        }


def _summed_sizes(formula: Node) -> Iterator[tuple[Node, Node]]:
    """The size of each array whose entries an index runs over, with the end of that index."""
    for each in formula.walk():
        if each.op in BINDERS and each.args[0] == ONE and each.args[1].op == "symbol":
            ranges = entry_ranges(each.name, each.args[3])
            yield from ((size, each.args[1]) for start, size in ranges if start == ONE)
