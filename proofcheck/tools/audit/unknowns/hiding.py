"""A symbol in the place of each unknown, so that the prover has words for a formula."""

from collections.abc import Sequence

from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, integer
from .operators import placed


class Symbols:
    """Each unknown's is a family over the indices that it has, and that some binder binds."""

    def __init__(self, formulas: Sequence[Node]) -> None:
        binders = (each for formula in formulas for _, around in placed(formula) for each in around)
        self._indices = {each.name for each in binders if each.variable.is_whole}
        self._names: dict[tuple[object, ...], Name] = {}

    def hidden(self, node: Node) -> Node:
        if node.op != "unknown":
            return node.but(args=tuple(map(self.hidden, node.args)))
        indices = tuple(integer(each) for each in node.free if each in self._indices)
        name = Name(f"unknown{len(self._names)}", family="_" * bool(indices))
        name = self._names.setdefault((node.name, node.text, node.args[0], indices), name)
        return Node("symbol", indices, name=name, rows=node.rows, columns=node.columns)
