"""The shapes of a section's matrices, for the sizes that the user gives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import sympy

from proofcheck.checking.numeric.sampling import Sample, certainly
from proofcheck.checking.selection import Selection
from proofcheck.checking.shapes import mismatches, polynomial
from proofcheck.errors import InputError
from proofcheck.kernel.definitions import Defined, definitions_in
from proofcheck.kernel.primitives import conjuncts, number, op, operation
from proofcheck.kernel.terms import INT, Term, Var, apply, spine
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr
from proofcheck.language.matrices import Matrix
from proofcheck.language.notation import about
from proofcheck.language.papers import Section
from proofcheck.language.printing import text
from proofcheck.library.functions import integer_power

from .layout import Shape, Shapes
from .sizes import MOST_DIGITS, printed, read_sizes, require_known, too_large

Sizes = Mapping[str, int]


def of_lemmas(chosen: Selection, listed: str) -> tuple[list[Shapes], list[str]]:
    """The shapes of each section, and the mismatches. `listed` is as in `d=2,n=3`."""
    sections = _sections_with_matrices(chosen)
    given = parse_sizes(listed, sections) if sections else {}
    matrices = [each for section in sections for claim in section.claims for each in claim.matrices]
    return [shapes_of(section, given) for section in sections], mismatches(matrices)


def _sections_with_matrices(selection: Selection) -> list[Section]:
    sections = [section for paper in selection.papers for section in paper.sections]
    listed = [claim for section in sections for claim in section.claims]
    chosen = [claim for claim in selection.claims if claim.matrices]
    if not chosen and not selection.problems:
        ids = ", ".join(claim.id for claim in listed if claim.matrices) or "none"
        raise InputError(f"none of these results has a matrix; those that do are: {ids}")
    helpers = Section("helpers", "", [claim for claim in chosen if claim not in listed])
    narrowed = [
        replace(section, claims=[claim for claim in section.claims if claim in chosen])
        for section in [*sections, helpers]
    ]
    return [section for section in narrowed if section.claims]


def parse_sizes(listed: str, sections: Sequence[Section]) -> dict[str, int]:
    sizes = read_sizes(listed)
    require_known(sizes, {symbol.name for section in sections for symbol in _symbols(section)})
    return sizes


def shapes_of(section: Section, given: Sizes) -> Shapes:
    symbols = _symbols(section)
    sizes = {name: size for name, size in given.items() if Var(name, INT) in symbols}
    _open_conditions(section, sizes)  # name a size that was given before one that follows from it
    if empty := [name for name, size in sizes.items() if size == 0]:
        raise InputError(f"--sizes: {section.key} needs {empty[0]} ≥ 1, but {empty[0]} = 0")
    for name, formula in section.sizes.items():
        if name not in sizes and all(each.name in sizes for each in formula.term.free):
            sizes[name] = _derived(name, formula, sizes)
    conditions = _open_conditions(section, sizes)
    named = {text(each): _printed(_unfolded(each), sizes) for each in _named_sizes(section)}
    shapes = [_shape(matrix, sizes) for matrix in _listed(section.claims)]
    return Shapes(
        section.key,
        [claim.id for claim in section.claims],
        {name: str(size) for name, size in sizes.items()} | named,
        conditions,
        list(dict.fromkeys(shapes)),
    )


def _all_matrices(claims: Iterable[Claim]) -> list[Matrix]:
    walked = (part for claim in claims for matrix in claim.matrices for part in matrix.walk())
    return list(dict.fromkeys(walked))


def _listed(claims: Sequence[Claim]) -> list[Matrix]:
    outermost = [matrix for claim in claims for matrix in claim.matrices]
    listed: dict[Matrix, Matrix] = {}  # the members of a family share its definition, and its line
    for each in _all_matrices(claims):
        if each.definition or each in outermost:
            listed.setdefault(each.definition or each, each)
    return list(listed.values())


def _size_terms(section: Section) -> list[Term]:
    matrices = _all_matrices(section.claims)
    return list(dict.fromkeys(size.term for each in matrices for size in (each.rows, each.columns)))


def _symbols(section: Section) -> set[Var]:
    terms = [*_size_terms(section), *[formula.term for formula in section.sizes.values()]]
    return {symbol for term in terms for symbol in term.free if symbol.sort == INT}


def _named_sizes(section: Section) -> list[Term]:
    """Sizes that have a definition, such as `M`."""
    defined = definitions_in(*_size_terms(section))
    named = [each for each in defined if about(each).implicit == len(each.parameters)]
    return [apply(each, *each.parameters) for each in named]


def _unfolded(term: Term) -> Term:
    return Expr(term).unfolded().term


def _open_conditions(section: Section, sizes: Sizes) -> list[str]:
    symbols, left = _symbols(section), []
    point: Sample = {Var(name, INT): number(size, INT) for name, size in sizes.items()}
    for claim in section.claims:
        for condition in [part for each in claim.hypotheses for part in conjuncts(each)]:
            if not condition.free <= symbols:
                continue
            if not condition.free <= point.keys():
                left.append(text(condition))
            elif certainly(op("not", condition), point):
                sides = [side for side in operation(condition)[1] if side.sort == INT and side.free]
                values = [f"{text(side)} = {_printed(side, sizes)}" for side in sides]
                raise InputError(
                    f"--sizes: {claim.id} needs {text(condition)}"
                    + (f", but {' and '.join(values)}" if values else ", which these sizes break")
                )
    return list(dict.fromkeys(left))


def _derived(name: str, formula: Expr, sizes: Sizes) -> int:
    try:
        value = int(_value(formula.term, sizes))
    except OverflowError as error:
        raise too_large(f"{name} = {formula} would be {error}") from error
    if value >= 10**MOST_DIGITS:
        raise too_large(f"{name} = {formula} would have {len(str(value))} digits")
    return value


def _value(term: Term, sizes: Sizes) -> sympy.Expr:
    """A polynomial in the sizes that are not given. `M` keeps its name until it is a number."""
    return polynomial(term, lambda atom: _atom(atom, sizes))


def _atom(term: Term, sizes: Sizes) -> sympy.Expr:
    if isinstance(term, Var):
        return sympy.Integer(sizes[term.name]) if term.name in sizes else sympy.Symbol(term.name)
    head, args = spine(term)
    values = [_value(arg, sizes) for arg in args if arg.sort == INT]
    is_known = len(values) == len(args) and all(each.is_Integer for each in values)
    if is_known and head == integer_power.term:
        base, exponent = map(int, values)
        if (base.bit_length() - 1) * exponent > 4 * MOST_DIGITS:
            raise OverflowError(f"{base}^{exponent}")
        return sympy.Integer(base**exponent)
    if is_known and isinstance(head, Defined) and head.itself is None:
        return _value(_unfolded(term), sizes)
    return sympy.Symbol(text(term))


def _printed(term: Term, sizes: Sizes) -> str:
    return printed(_value(term, sizes))


def _shape(matrix: Matrix, sizes: Sizes) -> Shape:
    body = matrix.definition or matrix
    has_formula = matrix.definition and not body.blocks and not body.by_formula
    return replace(
        _block(matrix, sizes),
        formula=body.label.text if has_formula else None,
        blocks=tuple(tuple(_block(block, sizes) for block in row) for row in body.blocks),
        inside=tuple(_shape(each, sizes) for each in _nested_block_matrices(body)),
    )


def _block(block: Matrix, sizes: Sizes) -> Shape:
    rows, columns = (_printed(size.term, sizes) for size in (block.rows, block.columns))
    return Shape(block.label.text, rows, columns)


def _nested_block_matrices(matrix: Matrix) -> Iterator[Matrix]:
    for part in matrix.parts:
        if part.definition is None:
            yield from [part] if part.blocks else _nested_block_matrices(part)
