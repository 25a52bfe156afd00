"""A definition can always be met, so the search for a point that meets hypotheses leaves it out."""

from collections.abc import Sequence

from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import conjuncts, op, operation
from proofcheck.kernel.terms import INT, REAL, Lambda, Number, Term, Var, spine, subterms
from proofcheck.language.polynomials import whole_number
from proofcheck.tactics.theorems import introduce


def without_definitions(hypotheses: Sequence[Term]) -> tuple[Term, ...]:
    """If these can hold, all can. Of a definition, the conditions for it to have a value stay."""
    for place, each in enumerate(hypotheses):
        if (symbol := _defined(each)) is not None:
            others = (*hypotheses[:place], *conditions(each), *hypotheses[place + 1 :])
            if not any(symbol in other.free for other in others):
                return without_definitions(others)
    return tuple(hypotheses)


def _defined(formula: Term) -> Var | None:
    """The symbol of which it gives each entry at most once, and from earlier entries at most."""
    introduced, core = introduce(formula, frozenset())
    unknowns = [each for each in introduced if isinstance(each, Var)]
    guards = [
        e for each in introduced if not isinstance(each, Var) for e in conjuncts(each.conclusion)
    ]
    name, sides = operation(core)
    if name != "=" or sides[0].sort != REAL:
        return None
    symbol, indices = spine(sides[0])
    if not isinstance(symbol, Var) or symbol in unknowns:
        return None
    if any(symbol in each.free for each in (*indices, *guards)):
        return None
    if not all(any(_is_shift(index, each) for index in indices) for each in unknowns):
        return None
    if symbol not in sides[1].free:
        return symbol
    has_start = indices and any(_is_shift(indices[0], e) and _starts(e, guards) for e in unknowns)
    return symbol if has_start and _is_earlier(symbol, indices[0], sides[1]) else None


def _is_shift(index: Term, unknown: Var) -> bool:
    return index.sort == unknown.sort == INT and whole_number(op("-", index, unknown)) is not None


def _starts(unknown: Var, guards: Sequence[Term]) -> bool:
    """A recursion over all integers need not have a solution."""
    for name, sides in map(operation, guards):
        if name in ("<=", "<", ">=", ">"):
            low, high = sides if "<" in name else sides[::-1]
            if high == unknown and isinstance(low, Number):
                return True
    return False


def _is_earlier(symbol: Var, index: Term, value: Term) -> bool:
    """The value reads the symbol only before that index."""
    for part in subterms(value):
        head, args = spine(part)
        if symbol in args or (isinstance(part, Lambda) and part.body == symbol):
            return False
        if args and head == symbol and (whole_number(op("-", index, args[0])) or 0) <= 0:
            return False
    return True
