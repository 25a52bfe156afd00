"""Matrices with symbolic shapes. One definition gives the shape, the blocks and the entries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, count
from typing import overload

from proofcheck.kernel.terms import Bound, KernelError, Number, Var, bind, substitute

from .definitions import define
from .expressions import (
    And,
    Expr,
    If,
    Int,
    Lambda,
    Real,
    Sum,
    Value,
    Vector,
    as_symbol,
    as_term,
    index_range,
    symbol,
)
from .facts import Fact, WithEntries
from .names import fresh
from .notation import Notation
from .polynomials import polynomial, whole_number
from .printing import factor_notation

__all__ = ["Matrix", "blocks", "identity", "matrix", "matrix_sum", "ones", "zeros"]

Entry = Callable[[Expr, Expr], Value]

_ROW, _COLUMN, _INNER = (Var(name, Int) for name in "rct")
_SERIAL = count()
_ZEROS, _ONES, _IDENTITY = Notation("0", "0"), Notation("1", r"\mathbf{1}"), Notation("I", "I")


@dataclass(frozen=True, eq=False)
class Agreement:
    """Two sizes that must be equal, for two matrices to be put together."""

    operation: str
    first: Matrix
    second: Matrix
    first_size: Expr
    second_size: Expr

    @property
    def complaint(self) -> str:
        both = " and ".join(each._described() for each in (self.first, self.second))
        return f"cannot {self.operation} {both}: {self.first_size} is not {self.second_size}"


@dataclass(frozen=True, eq=False)
class Matrix(WithEntries):
    """Call it with a row and a column, counted from 0, for an entry."""

    label: Notation
    rows: Expr
    columns: Expr
    entries: Expr  # a function of row and column
    blocks: tuple[tuple[Matrix, ...], ...] = ()
    parts: tuple[Matrix, ...] = ()
    agreements: tuple[Agreement, ...] = ()
    definition: Matrix | None = None  # for a named matrix, what the name stands for
    by_formula: bool = False  # the label says nothing of the entries, so print them

    def __call__(self, row: Value, column: Value) -> Expr:
        if self._misfits:  # it has no entries, and a claim about one would not show its shape
            raise KernelError(self._misfits[0].complaint)
        return self.entries(row, column)

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Expr) -> Expr: ...
    def __matmul__(self, other: Matrix | Expr) -> Matrix | Expr:
        if not isinstance(other, Matrix):
            vector = Expr(as_term(other, Vector))
            r, t = (Expr(fresh(e, self._symbols() | vector.term.free)) for e in (_ROW, _INNER))
            return Lambda(r, Sum(t.below(self.columns), self(r, t) * vector(t)))
        t = Expr(fresh(_INNER, self._symbols() | other._symbols()))
        product = _combined(
            _joined(" ", r"\,", _tight(self), _tight(other)),
            (self.rows, other.columns),
            lambda r, c: Sum(t.below(self.columns), self.entries(r, t) * other.entries(t, c)),
            self,
            other,
        )
        agreement = Agreement("multiply", self, other, self.columns, other.rows)
        return replace(product, agreements=(agreement,))

    def __add__(self, other: Matrix) -> Matrix:
        label = _joined(" + ", " + ", self.label, other.label)
        total = self._alike(label, lambda r, c: self.entries(r, c) + other.entries(r, c), other)
        return replace(total, agreements=self._same_shape("add", other))

    def __sub__(self, other: Matrix) -> Matrix:
        label = _joined(" - ", " - ", self.label, _tight(other))
        rest = self._alike(label, lambda r, c: self.entries(r, c) - other.entries(r, c), other)
        return replace(rest, agreements=self._same_shape("subtract", other))

    def __mul__(self, factor: Value) -> Matrix:
        if isinstance(factor, Matrix) or as_term(factor).sort not in (Int, Real):
            raise KernelError("`*` scales a matrix by a number: write `@` for a product")
        return self.scaled(factor)

    __rmul__ = __mul__

    def scaled(self, factor: Value) -> Matrix:
        label = _joined(" ", r"\,", factor_notation(as_term(factor)), _tight(self))
        return self._alike(label, lambda r, c: factor * self.entries(r, c))

    @property
    def T(self) -> Matrix:
        inner = self.label if self.definition or not self.parts else _bracketed(self.label)
        label = Notation(f"{inner.text}^T", rf"{inner.latex}^{{\top}}")
        return _combined(label, (self.columns, self.rows), lambda r, c: self.entries(c, r), self)

    def mapped(self, label: Notation, entry: Entry) -> Matrix:
        """A function of this matrix that keeps its shape. `$X` in the label stands for it."""
        own = self.label
        label = Notation(label.text.replace("$X", own.text), label.latex.replace("$X", own.latex))
        return self._alike(label, entry)

    def named(
        self,
        name: str,
        *,
        meaning: str = "",
        index: Sequence[Expr] = (),
        domain: Expr | None = None,
        because: Sequence[Fact] = (),
    ) -> Matrix:
        """Define the entries as a constant. `index` makes it one of a family, such as `P_q`."""
        row, column = (Expr(fresh(each, self._symbols())) for each in (_ROW, _COLUMN))
        arguments = [*index, row, column]
        entry = self(row, column)
        sizes = {as_symbol(row).name: self.rows, as_symbol(column).name: self.columns}
        family = define(
            name, arguments, entry, meaning=meaning, sizes=sizes, domain=domain, because=because
        )
        entries = family(*index)
        label = factor_notation(entries.term)
        return Matrix(label, self.rows, self.columns, entries, parts=(self,), definition=self)

    def walk(self) -> Iterator[Matrix]:
        """The matrices that this one is built from, and then itself."""
        for part in self.parts:
            yield from part.walk()
        yield self

    def conformable(self) -> Expr:
        """All sizes that must agree do agree, and no block has a negative size."""
        matrices = list(self.walk())
        pairs = [(a.first_size, a.second_size) for each in matrices for a in each.agreements]
        blocks = [each for each in matrices if not each.parts]  # other sizes are sums of theirs
        sizes = [size for each in blocks for size in (each.rows, each.columns)]
        formulas = [first == second for first, second in pairs if first.term != second.term]
        formulas += [e >= 0 for e in sizes if not isinstance(e.term, Number) or e.term.value < 0]
        return And(*map(Expr, dict.fromkeys(formula.term for formula in formulas)))

    @cached_property
    def _misfits(self) -> list[Agreement]:
        """The pairs of sizes in it that are unequal numbers, from the inside out."""
        found = [each for part in self.parts for each in part._misfits]
        for each in self.agreements:
            sizes = {whole_number(each.first_size.term), whole_number(each.second_size.term)}
            if len(sizes - {None}) == 2:
                found.append(each)
        return found

    def _alike(self, label: Notation, entry: Entry, *others: Matrix) -> Matrix:
        return _combined(label, (self.rows, self.columns), entry, self, *others)

    def _same_shape(self, operation: str, other: Matrix) -> tuple[Agreement, ...]:
        sizes = [(self.rows, other.rows), (self.columns, other.columns)]
        return tuple(Agreement(operation, self, other, *each) for each in sizes)

    def _described(self) -> str:
        return f"{self.label.text} of shape ({self.rows}) x ({self.columns})"

    def _symbols(self) -> frozenset[Var]:
        return self.entries.term.free | self.rows.term.free | self.columns.term.free


def matrix(label: str | Notation, rows: Value, columns: Value, entry: Entry | Expr) -> Matrix:
    """The matrix whose entry in row `r` and column `c` is `entry(r, c)`."""
    if isinstance(label, str):
        label = factor_notation(symbol(label, Real).term)
    return replace(_combined(label, (rows, columns), entry), by_formula=not isinstance(entry, Expr))


def zeros(rows: Value, columns: Value) -> Matrix:
    return _combined(_ZEROS, (rows, columns), lambda r, c: 0)


def ones(rows: Value, columns: Value) -> Matrix:
    return _combined(_ONES, (rows, columns), lambda r, c: 1)


def identity(size: Value) -> Matrix:
    return _combined(_IDENTITY, (size, size), lambda r, c: If(r == c, 1, 0))


def blocks(rows: Sequence[Sequence[Matrix]]) -> Matrix:
    """A block matrix. The blocks of a row are equally high, and all rows are equally wide."""
    if not rows or not all(rows):
        raise KernelError("a block matrix needs a block in every row")
    whole = _lined_up([_lined_up(row, 1) if len(row) > 1 else row[0] for row in rows], 0)
    label = Notation(f"[{whole.label.text}]", f"[{whole.label.latex}]")
    return replace(whole, label=label, blocks=tuple(map(tuple, rows)))


def matrix_sum(over: Expr, summand: Matrix) -> Matrix:
    """The sum of matrices over a range such as `q.below(d)`."""
    bounds = index_range(over.term) or (over.term,) * 2
    if bounds[0] in summand.rows.term.free | summand.columns.term.free:
        raise KernelError(f"cannot sum {summand.label.text}: its shape varies over `{over}`")
    index, size = map(factor_notation, bounds)
    label = Notation(
        f"Σ_{{{index.text}<{size.text}}} {summand.label.text}",
        rf"\sum_{{{index.latex}<{size.latex}}} {summand.label.latex}",
    )
    return summand._alike(label, lambda r, c: Sum(over, summand.entries(r, c)))


def _lined_up(parts: Sequence[Matrix], axis: int) -> Matrix:
    """One below the other along axis 0, and side by side along axis 1."""
    operation, separator = ("put side by side", ", ") if axis else ("stack", "; ")
    lengths = [each.columns if axis else each.rows for each in parts]
    widths = [each.rows if axis else each.columns for each in parts]
    ends = list(accumulate(lengths))

    def entry(r: Expr, c: Expr) -> Expr:
        """That of the part which the index falls in, counted from that part's start."""
        index = c if axis else r
        places = [(r, c), *[(r, c - end) if axis else (r - end, c) for end in ends[:-1]]]
        *earlier, result = (each.entries(*at) for each, at in zip(parts, places, strict=True))
        for end, inside in reversed([*zip(ends, earlier, strict=False)]):
            result = If(index < end, inside, result)
        return result

    label = _joined(separator, separator, *[each.label for each in parts])
    shape = (widths[0], ends[-1]) if axis else (ends[-1], widths[0])
    others = zip(parts[1:], widths[1:], strict=True)
    agreements = [Agreement(operation, parts[0], each, widths[0], width) for each, width in others]
    return replace(_combined(label, shape, entry, *parts), agreements=tuple(agreements))


def _combined(label: Notation, shape: tuple[Value, Value], entry: Entry, *parts: Matrix) -> Matrix:
    _require_distinct_labels(parts)
    # Names that no other symbol has, even in a matrix that is built inside `entry`.
    row, column = (Var(f"#{next(_SERIAL)}", Int) for _ in range(2))
    body = as_term(entry(Expr(row), Expr(column)), Real)
    body = substitute(body, {row: Bound(1, Int), column: Bound(0, Int)})
    rows, columns = (Expr(as_term(size, Int)) for size in shape)
    return Matrix(label, rows, columns, Expr(bind("r", Int, bind("c", Int, body))), parts=parts)


def _require_distinct_labels(parts: Sequence[Matrix]) -> None:
    """Zeros, ones and identities take any size, as they do on paper."""
    seen: dict[str, tuple[Matrix, object]] = {}
    for each in (each for part in parts for each in part.walk() if not each.parts):
        if any(each.label is label for label in (_ZEROS, _ONES, _IDENTITY)):
            continue
        meaning = polynomial(each.rows.term), polynomial(each.columns.term), each.entries.term
        first, expected = seen.setdefault(each.label.text, (each, meaning))
        if meaning != expected:
            both = f"{first._described()} and {each._described()}"
            raise KernelError(f"{both} differ, but would print alike: give one another label")


def _joined(text: str, latex: str, *labels: Notation) -> Notation:
    return Notation(text.join(a.text for a in labels), latex.join(a.latex for a in labels))


def _bracketed(label: Notation) -> Notation:
    return Notation(f"({label.text})", f"({label.latex})")


def _tight(factor: Matrix) -> Notation:
    is_sum = any(each.operation in ("add", "subtract") for each in factor.agreements)
    return _bracketed(factor.label) if is_sum or factor.label.text[0] == "Σ" else factor.label
