"""Operations on typed nodes, or the two operands whose shapes do not fit."""

from collections.abc import Sequence
from functools import reduce

from .integers import gap, shifted
from .nodes import Node, number
from .printing import shape_text, text
from .tokens import Token, Unread, Why

Size = Node | None


class Operations:
    """The size of a bare `I`, or of the vector of ones, is a hole that its neighbours fill."""

    def __init__(self) -> None:
        self._holes: dict[Node, Node] = {}

    def hole(self, token: Token) -> Node:
        hole = Node("hole", value=number(len(self._holes)).value, token=token)
        self._holes[hole] = hole
        return hole

    def _filled(self, size: Node) -> Node:
        while size.op == "hole" and self._holes.get(size, size) != size:
            size = self._holes[size]
        return size

    def settled(self, node: Node) -> Node:
        if node.op != "hole":
            return node.mapped(self.settled) if self._holes else node
        if (size := self._filled(node)).op == "hole":
            cause = r"nothing beside it gives its size. Write it as in I_n, or \mathbf{1}_n."
            raise Unread(Why.AMBIGUOUS, node.token, cause)
        return size

    def agree(self, *pairs: tuple[Size, Size]) -> bool:
        for left, right in pairs:
            if left is None or right is None:
                if left is not right:
                    return False
                continue
            left, right = sorted(map(self._filled, (left, right)), key=lambda e: e.op != "hole")
            if left.op == "hole":
                self._holes[left] = right
            elif gap(left, right) != 0:
                return False
        return True

    def _alike(self, left: Node, right: Node) -> bool:
        return self.agree((left.rows, right.rows), (left.columns, right.columns))

    def alike(self, verb: str, left: Node, right: Node, token: Token) -> tuple[Node, Node]:
        """A bare 0 takes the shape of the other."""
        left, right = (
            fitted(left, right.rows, right.columns),
            fitted(right, left.rows, left.columns),
        )
        if not self._alike(left, right):
            mends = [[right]] if self._alike(left, transposed(right)) else []
            raise mismatch(verb, left, right, token, mends)
        return left, right

    def added(self, sign: str, left: Node, right: Node, token: Token) -> Node:
        left, right = self.alike("add", left, right, token)
        return shaped(sign, left, left, right).but(is_whole=left.is_whole and right.is_whole)

    def times(self, left: Node, right: Node, token: Token) -> Node:
        if not (left.axes and right.axes):
            is_whole = left.is_whole and right.is_whole
            return shaped("*", left if left.axes else right, left, right).but(is_whole=is_whole)
        if not self.agree((left.columns, right.rows)):
            raise mismatch("multiply", left, right, token, self._mends(left, right))
        return Node("product", (left, right), rows=left.rows, columns=right.columns, token=token)

    def _mends(self, left: Node, right: Node) -> list[list[Node]]:
        """Each choice of factors whose transposes would make the product fit."""
        if len(left.axes) == len(right.axes) == 1 and self._alike(left, right):
            return [[left if left.rows else right]]
        choices = [([left], left.rows, right.rows), ([right], left.columns, right.columns)]
        if left.op == "product":
            choices = choices[1:]
        return [turned for turned, *sizes in choices if all(sizes) and self.agree(tuple(sizes))]  # type: ignore[arg-type]

    def inner(self, left: Node, right: Node, token: Token) -> Node:
        left, right = self.alike("take the inner product of", left, right, token)
        return Node("inner", (left, right), token=token)

    def square(self, matrix: Node, what: str, token: Token) -> Node:
        if len(matrix.axes) != 2 or not self.agree((matrix.rows, matrix.columns)):
            cause = f"{what} needs a square matrix, and has {described(matrix)}."
            raise Unread(Why.SHAPES, token, cause)
        return matrix

    def blocks(self, rows: Sequence[Sequence[Node]], token: Token) -> Node:
        def total(sizes: Sequence[Size]) -> Size:
            each = [self.settled(size) if size else number(1) for size in sizes]
            return reduce(shifted, each) if sizes[1:] else sizes[0]

        strips = []
        for row in rows:
            for block in row[1:]:
                if not self.agree((row[0].rows, block.rows)):
                    mends = [[block]] if self.agree((row[0].rows, block.columns)) else []
                    raise mismatch("put side by side", row[0], block, token, mends)
            width = total([block.columns for block in row])
            strips.append(Node("row", tuple(row), rows=row[0].rows, columns=width))
            if not self.agree((strips[0].columns, width)):
                raise mismatch("stack", strips[0], strips[-1], token, [])
        height = total([strip.rows for strip in strips])
        return Node("blocks", tuple(strips), rows=height, columns=width, token=token)


def shaped(op: str, like: Node, *args: Node, text: str = "") -> Node:
    return Node(op, args, text, rows=like.rows, columns=like.columns, token=args[0].token)


def fitted(node: Node, rows: Size, columns: Size) -> Node:
    is_zero = node == number(0) and (rows or columns)
    return Node("zeros", rows=rows, columns=columns, token=node.token) if is_zero else node


def transposed(node: Node) -> Node:
    return Node("transposed", (node,), rows=node.columns, columns=node.rows, token=node.token)


def described(node: Node) -> str:
    return f"{text(node)} ({shape_text(node.rows, node.columns)})"


def mismatch(verb: str, left: Node, right: Node, token: Token, mends: list[list[Node]]) -> Unread:
    def turned(node: Node) -> str:
        other = node.args[0] if node.op == "transposed" else transposed(node)
        return f"{text(other)} in place of {text(node)}"

    cause = f"the shapes do not fit: cannot {verb} {described(left)} and {described(right)}."
    if mends:
        cause += f" It would fit with {', or '.join(turned(each[0]) for each in mends)}."
    elif scalars := [e for e in (left, right) if not e.axes and e.op == "symbol"]:
        cause += rf" If {text(scalars[0])} is a vector, say so, as in x \in \mathbb{{R}}^n."
    return Unread(Why.SHAPES, token, cause)
