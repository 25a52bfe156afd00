"""The shape of a sum, a product or a block matrix, or the two parts that do not fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

from proofcheck.errors import InputError

from .layout import Shape
from .sizes import Size, constant


class Mismatch(Exception):
    """Its text names two parts and their shapes."""


@dataclass(frozen=True)
class Part:
    """A matrix, or a scalar, which counts as 1 x 1 except as a factor."""

    label: str
    rows: Size
    columns: Size
    is_scalar: bool = False
    unsized: str = ""  # a bare `0` or `I`, until its neighbours size it

    def __str__(self) -> str:
        return f"{self.label} of shape {self.shape().dimensions()}"

    def shape(self) -> Shape:
        return Shape(self.label, str(self.rows), str(self.columns))


def scalar(label: str, unsized: str = "") -> Part:
    return Part(label, constant(1), constant(1), not unsized, unsized)


def sized(part: Part) -> Part:
    if part.unsized:
        example = "I(d)" if part.unsized == "I" else "0(d, n)"
        raise InputError(f"nothing beside {part.label} gives its shape; write it as in {example}")
    return part


def require_equal(verb: str, first: Part, second: Part, *pairs: tuple[Size, Size]) -> None:
    for left, right in pairs:
        if left != right:
            raise Mismatch(f"cannot {verb} {first} and {second}: {left} is not {right}")


def entrywise(left: Part, right: Part, verb: str = "multiply entrywise") -> Part:
    if left.unsized and not right.unsized:
        left = _fitted(left, right.rows, right.columns)
    if right.unsized:
        right = _fitted(right, sized(left).rows, left.columns)
    require_equal(verb, left, right, (left.rows, right.rows), (left.columns, right.columns))
    return right if left.is_scalar else left


def product(left: Part, right: Part) -> Part:
    if left.is_scalar or right.is_scalar:
        return right if left.is_scalar else left
    if "I" in (left.unsized, right.unsized):
        return right if left.unsized == "I" else left
    require_equal("multiply", sized(left), sized(right), (left.columns, right.rows))
    return replace(left, columns=right.columns)


def kronecker(left: Part, right: Part) -> Part:
    return Part("", sized(left).rows * sized(right).rows, left.columns * right.columns)


def block_matrix(label: str, rows: Sequence[Sequence[Part]]) -> Part:
    """The blocks of a row are equally high, and all rows are equally wide."""
    for row in rows:
        for block in row[1:]:
            require_equal("put side by side", row[0], block, (row[0].rows, block.rows))
    strips = [_strip(row) for row in rows]
    for row, strip in zip(rows, strips, strict=True):
        if strip.columns != strips[0].columns and len(row) == len(rows[0]):
            for upper, lower in zip(rows[0], row, strict=True):
                require_equal("stack", upper, lower, (upper.columns, lower.columns))
        require_equal("stack", strips[0], strip, (strips[0].columns, strip.columns))
    return Part(label, reduce(add, [strip.rows for strip in strips]), strips[0].columns)


def _strip(row: Sequence[Part]) -> Part:
    label = f"[{', '.join(block.label for block in row)}]" if row[1:] else row[0].label
    return Part(label, row[0].rows, reduce(add, [block.columns for block in row]))


def size_bare_blocks(rows: list[list[Part]]) -> None:
    """A bare block is as high as its row, and in a full grid as wide as its column."""
    is_grid = len({len(row) for row in rows}) == 1
    heights = {r: b.rows for r, row in enumerate(rows) for b in row[::-1] if not b.unsized}
    widths = {c: b.columns for row in rows[::-1] for c, b in enumerate(row) if not b.unsized}
    widths = widths if is_grid else {}
    bare = [(r, c) for r, row in enumerate(rows) for c, block in enumerate(row) if block.unsized]
    while bare:
        for r, c in bare:
            height, width = heights.get(r), widths.get(c)
            if rows[r][c].unsized == "I":
                height, width = height or width, width or height
            if height and width:
                rows[r][c] = _fitted(rows[r][c], height, width)
                heights.setdefault(r, height)
                widths |= {c: width} if is_grid else {}
        left = [(r, c) for r, c in bare if rows[r][c].unsized]
        if left == bare:
            sized(rows[left[0][0]][left[0][1]])
        bare = left


def _fitted(part: Part, rows: Size, columns: Size) -> Part:
    return Part(part.label, rows, rows if part.unsized == "I" else columns)
