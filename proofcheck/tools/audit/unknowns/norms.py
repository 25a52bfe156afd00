"""The laws of an operator norm, and of a norm that is only named."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from ...reading.latex.names import Name
from ...reading.latex.nodes import Node, number, relation
from ...reading.latex.operations import transposed
from ...reading.latex.printing import LATEX
from ...reading.latex.unknowns import HOLE, UNMARKED, Sort
from . import triangles
from .operators import at, compact, placed, sort_of
from .terms import product

_DUAL = rf"\| {HOLE} \|_{{{Name('star').latex()}}}"
_MATRIX = re.compile(r"(?:\\mathbf|\\bar|\\hat)?(?:[A-EG-Z]|\\Sigma|\\Lambda)(?:_[^^]+)?")


def bounds(part: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """The triangle inequality, scaling, and the bound on a product."""
    if part.op == "norm" and part.text == "2" and part.args[0].op == "product":
        for like in [each for each in goal.walk() if sort_of(each) == Sort.NORM][:1]:
            yield "<=", product(_size(like, each) for each in part.args[0].args)
    if part.op == "norm" and part.text == "F" and part.args[0].op == "product":
        known = {each.args[0]: each for each in goal.walk() if sort_of(each) == Sort.NORM}
        for one, other in permutations(part.args[0].args):
            if one in known and other.axes[1:]:
                yield "<=", product([known[one], part.but(args=(other,))])
    yield from _by_duality(part, goal)
    if part.op == "^" and part.args[1] == number(2) and (form := _weighted(part.args[0], goal)):
        yield "=", form
    if sort_of(part) not in (Sort.NORM, Sort.OTHER_NORM):
        return
    array, is_operator = part.args[0], sort_of(part) == Sort.NORM
    if is_operator and (frobenius := Node("norm", (array,), "F")) in goal.walk():
        yield "<=", frobenius
    sizes = [_size(part, each) for each in array.args]
    if array.op in ("+", "-"):
        yield "<=", Node("+", tuple(sizes))
    elif array.op in ("neg", "*") or (array.op == "transposed" and is_operator):
        yield "=", product(sizes)
    elif array.op == "product" and is_operator:
        yield "<=", product(sizes)


def by_triangle(
    norm: Node, formulas: Sequence[Node], indices: Collection[Name]
) -> Iterator[tuple[str, Node]]:
    """In terms of the norms that the formulas have. The indices are those of sums around it."""
    if sort_of(norm) in (Sort.NORM, Sort.OTHER_NORM):
        others = {
            each: None
            for formula in formulas
            for each, binders in placed(formula)
            if each.op == "unknown" and at(norm, each.args[0]) == each
            if each.args[0].axes == norm.args[0].axes
            if all(e.name in indices or e.name not in each.free for e in binders)
        }
        if found := triangles.bound(norm, [*others]):
            yield "<=", found


def of_forms(part: Node, goal: Node) -> Iterator[Node]:
    """A number uᵀ X v leads to the bound on uᵀ M v, for each M whose norm the goal has."""
    ends = _word(part)
    if part.op not in ("inner", "product") or part.axes or not ends[2:]:
        return
    u, v = transposed(ends[0]), ends[-1]
    for norm in (e for e, binders in placed(goal) if sort_of(e) == Sort.NORM):
        matrix = norm.args[0]
        if (u.axes, v.axes) == ((matrix.rows,), (matrix.columns,)) and u.rows and v.rows:
            form = Node("inner", (u, Node("product", (matrix, v), rows=matrix.rows)))
            bound = product([norm, _size(norm, u), _size(norm, v)])
            yield from (relation(form, "<=", bound), relation(form, ">=", Node("neg", (bound,))))


def _word(node: Node) -> list[Node]:
    if node.op == "inner" and node.args[0].rows:
        return [*map(transposed, _word(node.args[0])[::-1]), *_word(node.args[1])]
    return [e for each in node.args for e in _word(each)] if node.op == "product" else [node]


def _by_duality(part: Node, goal: Node) -> Iterator[tuple[str, Node]]:
    """An inner product is at most a norm times its dual."""
    norms = {each.text: each for each in goal.walk() if sort_of(each) == Sort.OTHER_NORM}
    if part.op not in ("inner", "product") or part.axes:
        return
    pair = [each.args[0] if each.op == "transposed" else each for each in part.args]
    for norm, dual in (each for each in permutations(norms.values(), 2) if _are_dual(*each)):
        for one, other in (pair, pair[::-1]):
            if one.rows and other.rows and not one.columns and at(dual, one) in goal.walk():
                bound = product([at(dual, one), at(norm, other)])
                yield from (("<=", bound), (">=", Node("neg", (bound,))))


def _are_dual(norm: Node, dual: Node) -> bool:
    """As the norms of a matrix and of its inverse are."""
    is_inverse = bool(_MATRIX.fullmatch(_mark(norm))) and _mark(dual) == f"{_mark(norm)}^-1"
    return (norm.text, dual.text) == (UNMARKED, _DUAL) or is_inverse


def _mark(norm: Node) -> str:
    return compact(norm.text).partition("|_")[2]


def _weighted(norm: Node, goal: Node) -> Node | None:
    """Its square, if its mark is a matrix of the goal."""
    if sort_of(norm) != Sort.OTHER_NORM or (x := norm.args[0]).columns:
        return None
    for each in goal.walk():
        is_square = each.op in ("symbol", "unknown") and each.axes == x.axes * 2
        if is_square and _mark(norm) == re.sub(r"^\((.*)\)\^", r"\1^", compact(LATEX.term(each))):
            return Node("inner", (x, Node("product", (each, x), rows=x.rows)))
    return None


def _size(norm: Node, factor: Node) -> Node:
    if len(factor.axes) == len(norm.args[0].axes):
        return at(norm, factor)
    return Node("norm", (factor,), "2") if factor.axes else Node("function", (factor,), "abs")
