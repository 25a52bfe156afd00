"""The two kinds of layer, each built from its weight matrices."""

from dataclasses import dataclass, replace

from proofcheck.authoring import *

from ..common.hardmax import column_hardmax
from .notation import Z, codes, d, i, n, sizes, tokens, u

b = symbol("b", Real)


def member(family: Matrix, **values: Expr | int) -> Matrix:
    """A named matrix, at these values of its indices."""
    entries = family.entries.at(**values)
    label = replace(family.label, text=str(entries))  # the appendix sets it from its entries
    return replace(family, entries=entries, label=label, parts=(family,))


unit = matrix("e", d, 1, lambda r, c: If(r == i, 1, 0)).named(
    "e", index=[i], meaning="A unit vector."
)
first_unit = member(unit, i=0)


@dataclass(frozen=True)
class TokenWise:
    """`x + w phi(v.x - b)` on each column `x`. The activation is named `phi_{kind}`."""

    w: Matrix
    v: Matrix
    b: Expr | None
    phi: Expr
    kind: int

    @property
    def weights(self) -> list[Matrix]:
        return [self.w, self.v] + ([] if self.b is None else [ones(1, 1).scaled(self.b)])

    @property
    def output(self) -> Matrix:
        before = self.v.T @ tokens
        if self.b is not None:
            before += ones(1, n).scaled(-self.b)
        label = Notation(f"phi_{self.kind}($X)", rf"\phi_{{{self.kind}}}($X)")
        return tokens + self.w @ before.mapped(label, lambda r, c: self.phi(before(r, c)))


keys = codes(tokens)
scores = keys.T @ (keys + ones(1, n).scaled(-b))

head = (first_unit @ (keys @ column_hardmax(scores))).named(
    "psi", index=[Z, b], meaning="A hardmax head of size 1, with a bias in its query.", domain=sizes
)


@dataclass(frozen=True)
class Attention:
    """`Z` plus multiples of the head: each of `heads` is a multiplier and a bias."""

    heads: tuple[tuple[Expr, Expr], ...]

    @property
    def weights(self) -> list[Matrix]:
        """Of each head: those of the keys, queries and values, the output's, and the bias."""
        return [
            each
            for factor, bias in self.heads
            for each in (u.T, u.T, u.T, first_unit.scaled(factor), ones(1, 1).scaled(bias))
        ]

    @property
    def output(self) -> Matrix:
        terms = [member(head, b=bias).scaled(factor) for factor, bias in self.heads]
        return sum(terms, start=tokens)
