"""Products of matrices, multiplied out so that inverses and roots cancel.

A matrix with an inverse is taken to be invertible, and one with a root to be symmetric.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from ...reading.latex.nodes import OPEN, Node, number
from ...reading.latex.operations import transposed
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, Sort
from .operators import compact, sort_of
from .terms import factors, product, terms, total

MOST_WORDS = 200

_EXPONENT = re.compile(rf"\( {HOLE} \)\^\{{(-?)(?:(\d+)|\\frac\{{(\d+)\}}\{{([1-9]\d*)\}})\}}")


class Power(NamedTuple):
    base: Node
    exponent: Fraction = Fraction(1)


class TooLong(Exception):
    pass


def power_of(node: Node) -> Power | None:
    """If its exponent is a numeral."""
    if sort_of(node) != Sort.POWER or not (found := _EXPONENT.fullmatch(node.text)):
        return None
    sign, whole, top, bottom = found.groups()
    if (
        bottom
        and (base := node.args[0]).op == "product"
        and {e.op for e in base.args} == {"symbol"}
    ):
        return None  # A B is seldom symmetric, even if both are
    return Power(node.args[0], Fraction(int(sign + (whole or top)), int(bottom or 1)))


def surely_square(formula: Node) -> set[Node]:
    """Those that have an inverse, a root or a determinant there. Sizes may be mere guesses."""
    parts = (each for each in formula.walk() if sort_of(each) in (Sort.POWER, Sort.DETERMINANT))
    return {each.args[0] for each in parts}


def multiplied_out(formula: Node, hypotheses: Sequence[Node]) -> Node:
    """The same formula, if it has no such power or grows too long."""
    powers = [found for each in formula.walk() if (found := power_of(each))]
    symmetric = [each.base for each in powers if each.exponent.denominator > 1]
    symmetric += [e.args[0] for e in hypotheses if e.op == "property" and e.args[0].axes[1:]]
    try:
        return _Words(symmetric, surely_square(formula)).rewritten(formula) if powers else formula
    except TooLong:
        return formula


def without_inverse(goal: Node) -> Node | None:
    """X Y = I, if it says that the inverse of X is Y."""
    for side, other in (goal.args, goal.args[::-1]) if goal.text == "=" else ():
        if (power := power_of(side)) and power.exponent == -1 and side.axes == other.axes:
            identity = Node("identity", rows=side.rows, columns=side.columns)
            return goal.but(args=(_times(power.base, other), identity))
    return None


class _Words:
    def __init__(self, symmetric: Collection[Node], squares: Collection[Node]) -> None:
        self._symmetric, self._squares, self._left = symmetric, squares, MOST_WORDS

    def rewritten(self, node: Node) -> Node:
        if not any(map(power_of, node.walk())):
            return node
        if node.op == "^" and node.args[1] == number(2) and node.args[0].text == "2":
            node = Node("inner", node.args[0].args * 2)
        if node.op == "inner" and node.args[0].rows and not node.args[0].columns:
            node = Node("product", (transposed(node.args[0]), node.args[1]))
        if node.op in ("product", "transposed") or power_of(node):
            return total(((Fraction(1), each) for each in self._words([], [node], node)), node)
        if node.op == "unknown":
            return node
        if (node.op, node.text) == ("function", "tr") and node.args[0].op == "product":
            node = node.but(args=(self._rotated(node.args[0]),))
        return node.but(args=tuple(map(self.rewritten, node.args)))

    def _rotated(self, traced: Node) -> Node:
        """Its last factor goes first, if both ends are powers of one matrix."""
        parts = self._flat(traced)
        arrays = [each for each in parts if each.axes]
        ends = [(power_of(each) or Power(each)).base for each in (*arrays[:1], *arrays[-1:])]
        if not arrays[1:] or ends[0] != ends[1] or ends[0].axes != traced.axes:
            return traced
        turned = reduce(_times, [arrays[-1], *arrays[:-1]])
        return product([*[each for each in parts if not each.axes], turned])

    def _words(self, scalars: list[Node], arrays: list[Node], like: Node) -> Iterator[Node]:
        """A sum is multiplied out last, as it may cancel whole."""
        self._left -= 1
        if self._left < 0:
            raise TooLong
        parts = [e for each in arrays for e in self._flat(each)]
        scalars = [*scalars, *[each for each in parts if not each.axes]]
        word = _cancelled(
            [power_of(e) or Power(e) for e in parts if e.axes and e.op != "identity"], self
        )
        sums = [at for at, (base, n) in enumerate(word) if base.op in ("+", "-") and n == 1]
        arrays = [each for power in word for each in _written(power)]
        for at in sums[:1]:
            before, after = (
                [e for p in side for e in _written(p)] for side in (word[:at], word[at + 1 :])
            )
            for scale, term in terms(word[at].base):
                yield from self._words([number(scale), *scalars], [*before, term, *after], like)
        if not sums:
            identity = Node("identity", rows=like.rows, columns=like.columns)
            yield product(
                [*scalars, reduce(_times, self._turned(arrays, like)) if arrays else identity]
            )

    def _turned(self, arrays: list[Node], like: Node) -> list[Node]:
        """A number is its own transpose, so it is written in one of the two ways."""
        other = [e for each in arrays[::-1] for e in self._flat(transposed(each))]
        return (
            arrays
            if like.axes
            else min(arrays, other, key=lambda e: compact(" ".join(map(LATEX.term, e))))
        )

    def _flat(self, node: Node, is_turned: bool = False) -> list[Node]:
        """Its factors, numbers among them, with each transpose taken inside."""
        if not node.axes and node.op != "product":
            return [self.rewritten(node)]
        if node.op == "transposed":
            return self._flat(node.args[0], not is_turned)
        if node.op == "neg":
            return [number(-1), *self._flat(node.args[0], is_turned)]
        if node.op in ("*", "/", "product"):
            parts = node.args if node.op == "product" else list(factors(node))
            if node.op != "product":
                return [
                    e
                    for each in parts
                    for e in (self._flat(each, is_turned) if each.axes else [self.rewritten(each)])
                ]
            return [
                e for each in parts[:: -1 if is_turned else 1] for e in self._flat(each, is_turned)
            ]
        if (power := power_of(node)) and power.exponent == -1 and self._is_of_squares(power.base):
            inverses = [e for each in power.base.args[::-1] for e in _written(_inverse(each))]
            return self._flat(reduce(_times, inverses), is_turned)
        if not is_turned or self._is_symmetric(node):
            return [node]
        if node.op in ("+", "-"):
            return [transposed(node).but(op=node.op, args=tuple(map(transposed, node.args)))]
        return [transposed(node)]

    def _is_of_squares(self, node: Node) -> bool:
        return node.op == "product" and all(e in self._squares or power_of(e) for e in node.args)

    def _is_symmetric(self, node: Node) -> bool:
        if node in self._symmetric or node.op == "identity" or sort_of(node) == Sort.HESSIAN:
            return True
        if power := power_of(node):
            return self._is_symmetric(power.base)
        if node.op in ("+", "-"):
            return all(map(self._is_symmetric, node.args))
        is_compound = node.op in ("product", "*") and node.rows == node.columns
        return is_compound and self.arrays(node) == self.arrays(transposed(node))

    def arrays(self, node: Node) -> list[Node]:
        return [each for each in self._flat(node) if each.axes]


def _inverse(matrix: Node) -> Power:
    base, exponent = power_of(matrix) or Power(matrix)
    return Power(base, -exponent)


def _cancelled(word: list[Power], words: _Words) -> list[Power]:
    """Neighbours with one base are joined. A base may itself be a product that stands beside it."""
    for at, (base, exponent) in enumerate(word):
        if word[at + 1 :] and word[at + 1].base == base and base.rows and base.rows == base.columns:
            joined = Power(base, exponent + word[at + 1].exponent)
            return _cancelled(
                [*word[:at], *[joined] * bool(joined.exponent), *word[at + 2 :]], words
            )
        if exponent == -1 and base.op == "product" and words.arrays(base) == words._flat(base):
            own = [Power(each) for each in words.arrays(base)]
            for start, end in ((at + 1, at + 1 + len(own)), (at - len(own), at)):
                if start >= 0 and word[start:end] == own:
                    return _cancelled([*word[: min(start, at)], *word[max(end, at + 1) :]], words)
    return word


def _written(power: Power) -> list[Node]:
    base, exponent = power
    if exponent > 0 and exponent.denominator == 1 and exponent <= 4:
        return [base] * int(exponent)
    size = abs(exponent)
    shown = (
        rf"\frac{{{size.numerator}}}{{{size.denominator}}}" if size.denominator > 1 else str(size)
    )
    frame = f"( {HOLE} )^{{{'-' * (exponent < 0)}{shown}}}"
    return [
        Node("unknown", (base, OPEN), frame, Sort.POWER.label, rows=base.rows, columns=base.columns)
    ]


def _times(left: Node, right: Node) -> Node:
    if not (left.axes and right.axes):
        return product([left, right])
    return Node("product", (left, right), rows=left.rows, columns=right.columns)
