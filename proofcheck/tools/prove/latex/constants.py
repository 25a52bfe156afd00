"""Most hypotheses hold where each sequence and function is a small constant. That is soon seen."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import chain, islice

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
    Sort,
    Term,
    Var,
    apply,
    bind,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.claims import Claim
from proofcheck.language.expressions import Expr, exp, log, sqrt
from proofcheck.language.notation import arguments_of
from proofcheck.limits import Deadline

from ..automatic.flat import FLAT
from ..formal import Solver

MOST_CHANGES = 12
MOST_WAYS = 4  # to solve the equations

_VALUES: dict[Sort, list[Term]] = {
    INT: [number(each, INT) for each in (1, 2, 0, 4)],
    REAL: [number(Fraction(each), REAL) for each in ("1", "1/2", "0", "2", "1/8", "8", "-1")],
}

# From the value, the other operand, and whether it is the first one that is sought.
_INVERSES: dict[str, Callable[[Expr, Expr, bool], Expr]] = {
    "+": lambda value, other, _: value - other,
    "-": lambda value, other, is_first: value + other if is_first else other - value,
    "*": lambda value, other, _: value / other,
    "/": lambda value, other, is_first: value * other if is_first else other / value,
    "neg": lambda value, *_: -value,
    "exp": lambda value, *_: log(value),
    "log": lambda value, *_: exp(value),
}

Point = dict[Var, Term]
Proves = Callable[[Claim], bool]


def hold_at_constants(hypotheses: Sequence[Term], solver: Solver, deadline: Deadline) -> bool:
    proves = partial(solver.proves, deadline=deadline)
    symbols = {each for formula in hypotheses for each in formula.free}
    constants = {each: _constant(each) for each in symbols}
    needed = [substitute(e, constants) for each in hypotheses for e in (*conditions(each), each)]
    formulas = [e for each in needed for e in _stronger(each, proves)]
    if any(not e.name.startswith("=") or e.sort == BOOL for each in formulas for e in each.free):
        return False
    ways = chain(islice(_solved(formulas), MOST_WAYS), [formulas])
    return any(_are_met(each, deadline) for each in dict.fromkeys(map(tuple, ways)))


def _are_met(formulas: Sequence[Term], deadline: Deadline) -> bool:
    """From all ones, it changes the value that leaves the fewest unmet. Evaluation decides."""
    names = {each: sorted(each.free, key=lambda symbol: symbol.name) for each in formulas}
    free = [symbol for each in names.values() for symbol in each]

    @cache
    def holds(formula: Term, *values: Term) -> bool:
        deadline.check()
        return certainly(formula, dict(zip(names[formula], values, strict=True)))

    def unmet(point: Point) -> list[Term]:
        return [each for each in names if not holds(each, *[point[e] for e in names[each]])]

    def changes(point: Point, formula: Term) -> Iterator[Point]:
        for symbol in names[formula]:
            yield from (point | {symbol: each} for each in _VALUES[symbol.sort])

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


def _solved(formulas: list[Term]) -> Iterator[list[Term]]:
    """Each way to meet the equations by solving them for real constants. It may leave one."""
    for place, formula in enumerate(formulas):
        name, sides = operation(formula)
        symbols = [
            each for each in subterms(formula) if isinstance(each, Var) and each.sort == REAL
        ]
        ways = [
            (symbol, value)
            for symbol in (symbols if name == "=" and sides[0].sort == REAL else ())
            for side, other in (sides, sides[::-1])
            if symbol not in other.free
            and (value := _inverse(side, symbol, Expr(other))) is not None
        ]
        for symbol, value in sorted(ways, key=lambda way: way[0] not in sides):
            others = [*conditions(value), *formulas[:place], *formulas[place + 1 :]]
            yield from _solved([substitute(each, {symbol: value}) for each in others])
        if ways:
            return
    yield formulas


def _inverse(side: Term, symbol: Var, value: Expr) -> Term | None:
    """The symbol's value at which the side has the given one, if both are defined."""
    if side == symbol:
        return value.term
    name, args = operation(side)
    inside = [each for each in args if symbol in each.free]
    if name == "*" and args[0] == args[1]:
        return _inverse(args[0], symbol, sqrt(value))
    if len(inside) != 1 or name not in _INVERSES:
        return None
    is_first = inside[0] == args[0]
    return _inverse(inside[0], symbol, _INVERSES[name](value, Expr(args[-is_first]), is_first))
