"""The shape of one typed formula."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from lark import Token, Tree

from proofcheck.errors import InputError

from . import algebra
from .algebra import Mismatch, Part, derived, scalar, sized
from .grammar import parse_formula, split_shape
from .sizes import Size

MAPS = "softmax exp log sqrt abs relu gelu sigmoid tanh sin cos sign erf layernorm".split()


@dataclass(frozen=True)
class Formula:
    """`named` gives the part that a name stands for, and `size` reads a size."""

    text: str
    named: Callable[[str], Part]
    size: Callable[[str], Size]
    is_map: Callable[[str], bool]

    def part(self) -> Part:
        return sized(self._part(parse_formula(self.text)))

    def _label(self, first: Any, last: Any = None) -> str:
        start, end = (getattr(each, "meta", each) for each in (first, last or first))
        return " ".join(self.text[start.start_pos : end.end_pos].split())

    def _part(self, tree: Any) -> Part:
        label, children = self._label(tree), tree.children
        match tree.data:
            case "number":
                return scalar(label, "0" if label == "0" else "")
            case "name":
                return self.named(label)
            case "sized":
                return self._sized(label)
            case "bracketed":
                return self._part(children[0])
            case "blocks":
                return algebra.block_matrix(label, self._rows(tree))
            case "sum":
                return self._sum(tree)
            case "product":
                return self._product(children)
        return self._raised(self._part(children[0]), children[0], children[1:])

    def _sized(self, label: str) -> Part:
        kind, inside = re.split(r"\(|_\{", label[:-1], maxsplit=1)
        sizes, is_square = list(map(self.size, split_shape(inside))), kind in ("I", "eye")
        if len(sizes) != 2 and not (is_square and len(sizes) == 1):
            raise InputError(f"{label} needs its rows and its columns, as in {kind}(d, n)")
        return Part(label, sizes[0], sizes[-1])

    def _sum(self, tree: Any) -> Part:
        first, *others = [each for each in tree.children if isinstance(each, Tree)]
        total = self._part(first)
        for term in others:
            total = algebra.entrywise(self._label(tree, term), "add", total, self._part(term))
        return derived(self._label(tree), total)

    def _raised(self, part: Part, first: Any, marks: list[Token]) -> Part:
        for mark in marks:
            label = self._label(first, mark)
            if mark.type == "TRANSPOSE":
                part = derived(label, replace(part, rows=part.columns, columns=part.rows), part)
            elif part.rows != part.columns:
                raise Mismatch(f"{label} needs a square matrix, and has {part}")
            else:
                part = derived(label, part)
        return part

    def _factors(self, children: list[Any]) -> list[tuple[str, Part, Any]]:
        """Each factor with the sign before it, and its last tree. A map takes the next brackets."""
        factors, sign, rest = [], "BESIDE", iter(children)
        for child in rest:
            if isinstance(child, Token):
                sign = child.type
                continue
            last = child
            if child.data == "name" and self.is_map(name := self._label(child)):
                last = next(rest, child)
                argument, *marks = last.children if getattr(last, "data", "") == "power" else [last]
                if getattr(argument, "data", "") != "bracketed":
                    raise InputError(f"{name} is a map: write {name}(...)")
                mapped = derived(self._label(child, argument), self._part(argument))
                factors.append((sign, self._raised(mapped, child, marks), last))
            else:
                factors.append((sign, self._part(child), last))
            sign = "BESIDE"
        return factors

    def _product(self, children: list[Any]) -> Part:
        (_, whole, _), *others = self._factors(children)
        kinds = set()
        for sign, factor, last in others:
            label = self._label(children[0], last)
            if sign == "OVER" and not factor.is_scalar:
                raise InputError(
                    f"only a scalar can divide; for an inverse write {factor.label}^-1"
                )
            if not (whole.is_scalar or factor.is_scalar):
                kinds.add("TIMES" if sign == "BESIDE" else sign)
            if len(kinds) > 1:
                raise InputError(f"{label} mixes two kinds of product: add brackets")
            if sign == "ENTRYWISE":
                whole = algebra.entrywise(label, "multiply entrywise", whole, factor)
            else:
                combine = algebra.kronecker if sign == "KRONECKER" else algebra.product
                whole = combine(label, whole, factor)
        return whole

    def _rows(self, tree: Any) -> list[list[Part]]:
        rows = [row.children for row in tree.children]
        if len(rows) == 1 and all(e.data == "blocks" and len(e.children) == 1 for e in rows[0]):
            rows = [each.children[0].children for each in rows[0]]  # [[A, B], [C, D]], as in numpy
        if all(len(row) == 1 for row in rows):
            for [cell] in rows:
                self._require_one_block(cell)
        return [[self._part(cell) for cell in row] for row in rows]

    def _require_one_block(self, cell: Any) -> None:
        """Without a comma anywhere, `[A B]` and `[A -B]` may be meant as in MATLAB."""
        terms = cell.children if cell.data == "sum" else [cell]
        signs = [each.start_pos or 0 for each in terms[1:] if isinstance(each, Token)]
        if any(self.text[at - 1].isspace() and not self.text[at + 1].isspace() for at in signs):
            raise _may_be_row(self._label(cell), "a sum")
        for each in terms:
            factors = each.children if getattr(each, "data", "") == "product" else []
            for left, right in pairwise(factors):
                are_beside = isinstance(left, Tree) and isinstance(right, Tree)
                if are_beside and not self.is_map(self._label(left)):
                    raise _may_be_row(self._label(each), "a product")


def _may_be_row(label: str, other: str) -> InputError:
    return InputError(
        f"{label} in square brackets may be {other} or a row of blocks: "
        "put it in round brackets, or put commas between the blocks"
    )


def names_in(text: str) -> Collection[str]:
    return [str(tree.children[0]) for tree in parse_formula(text).find_data("name")]
