"""Matrices with their shapes, and block matrices with the shape of each block."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from proofcheck.kernel.definitions import SUM, Defined, Opaque
from proofcheck.kernel.primitives import in_range, number, operation
from proofcheck.kernel.terms import INT, Lambda, Term, Var, abstract, apply, spine, subterms
from proofcheck.language.matrices import Matrix, identity, ones, zeros
from proofcheck.language.names import fresh
from proofcheck.language.printing import factor_notation
from proofcheck.language.printing.dialects import Latex
from proofcheck.language.printing.templates import Level
from proofcheck.language.printing.vocabulary import harmless

from .definitions import equation
from .formulas import Line, Writer, ended, math
from .spaces import size_of

_EVIDENT = [each.entries.term for each in (zeros(1, 1), ones(1, 1), identity(1))]


def named_matrices(matrices: Iterable[Matrix]) -> dict[Term, Matrix]:
    """Each named matrix under the constant that defines its entries, the inner ones first."""
    found: dict[Term, Matrix] = {}
    for matrix in matrices:
        for part in matrix.walk():
            if part.definition:
                found.setdefault(spine(part.entries.term)[0], part)
    return found


def matrix_terms(matrices: Sequence[Matrix]) -> list[Term]:
    """The terms that their displays may show, with those of the named matrices in them."""
    return [t for each in [*matrices, *named_matrices(matrices).values()] for t in _terms(each)]


def _terms(matrix: Matrix) -> list[Term]:
    own = _own_parts(matrix.definition or matrix)
    ranges = [in_range(index, size) for index, size in _indices(matrix)]
    sizes = [size.term for part in own for size in (part.rows, part.columns)]
    return [matrix.entries.term, *ranges, *sizes]


def shape(matrix: Matrix, writer: Writer) -> str:
    sizes = (matrix.rows, matrix.columns)
    return r" \times ".join(size_of(each.term, writer, Level.PRODUCT) for each in sizes)


def matrix_lines(matrix: Matrix, words: str, writer: Writer) -> list[Line]:
    body, size = matrix.definition or matrix, math(shape(matrix, writer))
    name = _label(matrix, writer) if matrix.definition else ""
    if name and not body.parts and body.entries.term not in _EVIDENT:
        opening = Line(f"${name}$ has shape {size}. {words}".rstrip())
        return [opening, *_entries(matrix, name, writer)]
    equated = math((f"{name} := " if name else "") + _label(body, writer))
    lines = [Line(f"{equated}, of shape {size}. {words}".rstrip())]
    for leaf in {(p.label, p.entries.term): p for p in _own_parts(body) if not p.parts}.values():
        if not _is_evident(leaf, writer):
            lines += _entries(leaf, _label(leaf, writer), writer)
    return lines


def _is_evident(leaf: Matrix, writer: Writer) -> bool:
    """Whether the label says it all: 0, 1, I, a matrix by its name, or a vector as a column."""
    entries = leaf.entries.term
    if leaf.columns.term == number(1, INT):
        row = fresh(Var("r", INT), entries.free)
        entries = abstract(row, apply(entries, row, number(0, INT)))
    return leaf.entries.term in _EVIDENT or _label(leaf, writer) == writer.latex(entries)


def _own_parts(matrix: Matrix) -> Iterator[Matrix]:
    """The matrix and what it is built from, down to the named matrices."""
    yield matrix
    for part in () if matrix.definition else matrix.parts:
        yield from _own_parts(part)


def _indices(matrix: Matrix) -> list[tuple[Var, Term]]:
    terms = [matrix.entries.term, matrix.rows.term, matrix.columns.term]
    named = [part for term in terms for part in subterms(term)]
    taken = frozenset(Var(p.name, INT) for p in named if isinstance(p, Var | Defined | Opaque))
    row, column = (fresh(Var(name, INT), taken) for name in "rc")
    return [(row, matrix.rows.term), (column, matrix.columns.term)]


def _entries(matrix: Matrix, label: str, writer: Writer) -> list[Line]:
    indices = [index for index, _ in _indices(matrix)]
    if matrix.definition:
        entry = writer.latex(apply(matrix.entries.term, *indices))
    else:
        subscripts = [writer.printer.print(writer.indexing.subscript(each)) for each in indices]
        entry = writer.printer.dialect.subscripted(label, subscripts)
    value = writer.indexing.translated(apply((matrix.definition or matrix).entries.term, *indices))
    return [replace(line, depth=line.depth + 1) for line in ended(equation(entry, value, writer))]


def _label(matrix: Matrix, writer: Writer) -> str:
    """The matrix's label, with each block matrix in it drawn."""
    if matrix.definition:
        return writer.latex(matrix.entries.term)
    if matrix.blocks:
        return _drawn(matrix, writer)
    if (shown := harmless(matrix.label.latex)) != matrix.label.latex:
        return shown
    pieces, rest = _prefix(matrix, writer)
    dialect = writer.printer.dialect
    respelled = dialect.respelled if isinstance(dialect, Latex) else str
    for part in matrix.parts:
        # A lone part comes after any name of a function that may resemble it.
        split = rest.rpartition if len(matrix.parts) == 1 else rest.partition
        before, found, after = split(part.label.latex)
        if found:
            pieces, rest = [*pieces, respelled(before), _label(part, writer)], after
    return "".join([*pieces, respelled(rest)])


def _prefix(matrix: Matrix, writer: Writer) -> tuple[list[str], str]:
    """The factor or the sum that starts a label, set from its term, and the rest of the label."""
    label = matrix.label.latex
    entry = apply(matrix.entries.term, *[index for index, _ in _indices(matrix)])
    head, args = spine(entry)
    if len(matrix.parts) == 1 and head is SUM and isinstance(args[1], Lambda):
        summand = matrix.parts[0].label.latex
        if label.startswith(r"\sum") and label.endswith(summand):
            over = writer.latex(in_range(Var(args[1].name, INT), args[0]))
            return [rf"\sum_{{{over}}} "], summand
    if len(matrix.parts) == 1 and operation(entry)[0] == "*":
        factor = factor_notation(args[0]).latex
        if label.startswith(factor + r"\,"):
            translated = writer.indexing.translated(args[0])
            return [writer.printer.flat.print(translated, Level.PRODUCT)], label[len(factor) :]
    return [], label


def _drawn(matrix: Matrix, writer: Writer) -> str:
    rows = [
        " & ".join(
            rf"\underset{{\strut {shape(b, writer)}}}{{\strut {_label(b, writer)}}}" for b in row
        )
        for row in matrix.blocks
    ]
    counts = [len(row) for row in matrix.blocks]
    if len({tuple(block.columns.term for block in row) for row in matrix.blocks}) > 1:
        rows = [_array([row], count) for row, count in zip(rows, counts, strict=True)]
        counts = [1]  # the rows are cut in different places, so their bars must not line up
    return rf"\left[{_array(rows, counts[0])}\right]"


def _array(rows: list[str], columns: int) -> str:
    body = "\\\\\\hline\n".join(rf"\rule{{0pt}}{{2.5ex}}{row}" for row in rows)
    return rf"\begin{{array}}{{{'|'.join('c' * columns)}}}{body}\end{{array}}"
