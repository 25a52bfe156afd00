"""The factors of a product, and which product each sign between them is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from .calls import Calls
from .nodes import Node
from .operations import shaped
from .reach import require_clear
from .syntax import Syntax
from .tokens import Why

MAX_DEPTH = 100  # operations inside one another; each term of a sum counts as one


class Products(Calls):
    def _call(self, syntax: Syntax) -> Node:
        return self._product(syntax) if self._is_product(syntax) else self.called(syntax)

    def factors(self, syntax: Syntax) -> Iterator[Syntax]:
        """A name before a bracket is taken apart, unless it is a function."""
        alone = Syntax("factor", syntax.token, "", (syntax,))
        for factor in syntax.parts if syntax.kind == "product" else (alone,):
            if self._is_product(factor.parts[0]):
                head, rest = parted(factor.parts[0])
                yield from (factor.with_parts(head), Syntax("factor", rest.token, "", (rest,)))
            else:
                yield factor

    def _product(self, syntax: Syntax) -> Node:
        factors = list(self.factors(syntax))[: MAX_DEPTH + 1]
        return self.multiplied(factors, [self.value(each.parts[0]) for each in factors])

    def multiplied(self, factors: Sequence[Syntax], values: Sequence[Node]) -> Node:
        if any(each.text == "⊙" for each in factors) and factors[2:]:
            return self._entrywise(factors, values)
        total = values[0]
        for before, factor, value in zip(factors, factors[1:], values[1:], strict=False):
            require_clear(before, factor, self.table.is_paper)
            if factor.text == "/":
                total = shaped("/", total, total, self._unspread(factor.parts[0], "a quotient"))
            elif factor.text == "⊙" and len(factors) == 2:
                total = shaped(
                    "entrywise", value, *self.alike("multiply", total, value, factor.token)
                )
            elif factor.text in ("∘", "⊗", "♯"):
                raise factor.refusal(Why.UNSUPPORTED, f"{factor.token.text} is not supported.")
            elif factor.text == "×" and total.axes == value.axes and len(value.axes) == 1:
                raise factor.question(
                    r"which product of vectors is it? Write x^\top y, or x \odot y."
                )
            elif _are_columns(total, value) and (
                factor.text == "·" or self._is_slope(total, value)
            ):
                total = self.inner(total, value, factor.token)
            else:
                total = self.times(total, value, factor.token)
        return total

    def _is_slope(self, left: Node, right: Node) -> bool:
        """Papers leave out the transpose of ∇f(x) d, and of (x - y) (x - z)."""
        one, other = ((each.args[1] if each.op == "*" else each).op for each in (left, right))
        is_slope = one == "gradient" != other or (one in ("+", "-") and other == "gradient")
        return self.table.is_paper and (is_slope or {one, other} <= {"+", "-"})

    def _entrywise(self, factors: Sequence[Syntax], values: Sequence[Node]) -> Node:
        """Beside numbers the order does not matter, as it does in A x ⊙ y."""
        starts = [at for at, each in enumerate(factors) if each.text == "⊙" or not at]
        operands = []
        for start, end in pairwise([*starts, len(factors)]):
            if sum(bool(each.axes) for each in values[start:end]) != 1:
                cause = r"\odot is read only between arrays. Put a product beside it in brackets."
                raise factors[starts[1]].refusal(Why.UNSUPPORTED, cause)
            first = replace(factors[start], text="")
            operands.append(self.multiplied([first, *factors[start + 1 : end]], values[start:end]))
        token = factors[starts[1]].token
        return reduce(
            lambda a, b: shaped("entrywise", b, *self.alike("multiply", a, b, token)), operands
        )


def _are_columns(*operands: Node) -> bool:
    return all(each.rows and not each.columns for each in operands)


def parted(syntax: Syntax) -> tuple[Syntax, Syntax]:
    """A call as its name, and its bracket with any scripts."""
    if syntax.kind == "call":
        return syntax.parts[0], syntax.parts[1]
    head, rest = parted(syntax.parts[0])
    return head, replace(syntax, token=rest.token, parts=(rest, *syntax.parts[1:]))
