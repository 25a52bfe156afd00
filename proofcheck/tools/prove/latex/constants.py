"""Most hypotheses hold where each sequence and function is a small constant. That is soon seen."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product

from proofcheck.checking.numeric.deciding import certainly
from proofcheck.checking.numeric.evaluate import ranged
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import number, operation
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    REAL,
    Arrow,
    Lambda,
    Term,
    Var,
    apply,
    bind,
    spine,
    substitute,
)
from proofcheck.language.claims import Claim
from proofcheck.language.notation import arguments_of
from proofcheck.limits import Deadline

from ..automatic.flat import FLAT
from ..formal import Solver

MOST_CHANGES = 12

_VALUES = {
    INT: [number(each, INT) for each in (1, 2, 0, 4)],
    REAL: [number(Fraction(each), REAL) for each in ("1", "1/2", "0", "2", "1/8", "8", "-1")],
}

Point = dict[Var, Term]
Proves = Callable[[Claim], bool]


def hold_at_constants(hypotheses: Sequence[Term], solver: Solver, deadline: Deadline) -> bool:
    """From all ones, it changes the value that leaves the fewest unmet. Evaluation decides."""
    proves = partial(solver.proves, deadline=deadline)
    symbols = {each for formula in hypotheses for each in formula.free}
    constants = {each: _constant(each) for each in symbols}
    needed = [substitute(e, constants) for each in hypotheses for e in (*conditions(each), each)]
    formulas = _without_defined([e for each in needed for e in _stronger(each, proves)])
    names = {each: sorted(each.free, key=lambda symbol: symbol.name) for each in formulas}
    free = [symbol for each in names.values() for symbol in each]
    if any(not each.name.startswith("=") or each.sort == BOOL for each in free):
        return False

    @cache
    def holds(formula: Term, *values: Term) -> bool:
        deadline.check()
        return certainly(formula, dict(zip(names[formula], values, strict=True)))

    def unmet(point: Point) -> list[Term]:
        return [each for each in names if not holds(each, *[point[e] for e in names[each]])]

    def changes(point: Point, formula: Term) -> Iterator[Point]:
        for symbol in names[formula]:
            yield from (point | {symbol: each} for each in _VALUES[symbol.sort])  # type: ignore[index]

    seen = [point := {each: number(1, each.sort) for each in free}]
    while (failing := unmet(point)) and len(seen) <= MOST_CHANGES:
        if not (near := [each for each in changes(point, failing[0]) if each not in seen]):
            break
        seen.append(point := min(near, key=lambda each: (failing[0] in (e := unmet(each)), len(e))))
    return not failing


def _constant(symbol: Var) -> Term:
    result = symbol.sort
    while isinstance(result, Arrow):
        result = result.result
    value: Term = Var(f"={symbol.name}:{symbol.sort}", result)
    return reduce(lambda body, sort: bind("_", sort, body), arguments_of(symbol.sort)[::-1], value)


def _stronger(formula: Term, proves: Proves, depth: int = 0) -> Iterator[Term]:
    """Formulas that imply it. A quantifier that cannot be evaluated is dropped, with its guards."""
    name, args = operation(formula)
    if name == "and":
        yield from (each for arg in args for each in _stronger(arg, proves, depth))
    elif (needed := _by_law(formula, proves)) is not None:
        yield from needed
    elif name == "forall" and isinstance(sort := args[0].sort, Arrow):
        variable = Var(f"any{depth}", sort.argument)
        inner = list(_stronger(apply(args[0], variable), proves, depth + 1))
        is_needed = any(variable in each.free for each in inner)
        yield from [formula] if is_needed and ranged(name, args[0]) else inner
    elif name == "implies" and depth:
        yield from _stronger(args[1], proves, depth)
    elif name != "=" or args[0] != args[1]:
        yield formula


def _by_law(formula: Term, proves: Proves) -> list[Term] | None:
    """What it takes for a constant function to have a property."""
    head, args = spine(formula)
    if (law := FLAT.get(head)) is None:
        return None
    values = dict(zip(map(_body, spine(law.conclusion)[1]), map(_body, args), strict=True))
    named = {each: value for each, value in values.items() if isinstance(each, Var)}
    if any(each.loose or each.sort != symbol.sort for symbol, each in named.items()):
        return None
    if substitute(law.conclusion, named) != formula or not proves(law):
        return None
    return [substitute(each, named) for each in law.hypotheses]


def _body(term: Term) -> Term:
    return _body(term.body) if isinstance(term, Lambda) else term


def _without_defined(formulas: list[Term]) -> list[Term]:
    """A real constant that an equation gives has that value, if it is defined."""
    for formula, side in product(formulas, (0, 1)):
        name, sides = operation(formula)
        if name == "=" and isinstance(symbol := sides[side], Var) and symbol.sort == REAL:
            value = sides[1 - side]
            if symbol not in value.free and all(e.name.startswith("=") for e in formula.free):
                others = [*conditions(value), *[each for each in formulas if each != formula]]
                return _without_defined([substitute(each, {symbol: value}) for each in others])
    return formulas
