"""The conditions under which a term is defined.

A formula is read from left to right: `A and B` and `A implies B` need `B` to be defined only where
`A` holds. A conditional guards its branches, and a sum's range guards its summand.
"""

from .definitions import SUM, Defined
from .primitives import Primitive, conjuncts, in_range, number, op, operation
from .terms import INT, Arrow, Bound, Lambda, Number, Term, Var, apply, bind, shift, spine

# The last argument of each must stand in this relation to zero.
_PARTIAL = {"/": "!=", "log": ">", "sqrt": ">=", "div": ">", "mod": ">"}


def conditions(term: Term) -> list[Term]:
    """Formulas which together say that no divisor is zero, and no other argument out of range."""
    return list(dict.fromkeys(_conditions(term)))


def definition_conditions(constant: Defined) -> list[Term]:
    """What the stated domain must imply, for the body to be defined on it."""
    body = constant.at(constant.body, constant.parameters)
    stated = conjuncts(constant.domain)
    return [each for each in conditions(body) if each not in stated and constant is not SUM]


def _conditions(term: Term) -> list[Term]:
    if isinstance(term, (Var, Bound, Number)):
        return []
    if isinstance(term.sort, Arrow):
        return _everywhere(term, term.sort, None)
    match operation(term):
        case (("and" | "implies"), (left, right)):
            return conditions(left) + _guarded(left, right)
        case "or", (left, right):
            return conditions(left) + _guarded(op("not", left), right)
        case "if", (test, yes, no):
            return conditions(test) + _guarded(test, yes) + _guarded(op("not", test), no)
    head, args = spine(term)
    if head is SUM and isinstance(sort := args[1].sort, Arrow):
        return conditions(args[0]) + _everywhere(args[1], sort, args[0])
    return [each for arg in args for each in conditions(arg)] + _own(head, args)


def _own(head: Term, args: tuple[Term, ...]) -> list[Term]:
    if isinstance(head, Defined):
        return conjuncts(head.at(head.domain, args))
    name = head.name if isinstance(head, Primitive) else ""
    if name == "choose":
        return [op("exists", args[0])]
    if name in _PARTIAL and not (isinstance(last := args[-1], Number) and last.value > 0):
        return [op(_PARTIAL[name], last, number(0, last.sort))]
    return []


def _guarded(guard: Term, term: Term) -> list[Term]:
    return [op("implies", guard, each) for each in conditions(term)]


def _everywhere(function: Term, sort: Arrow, size: Term | None) -> list[Term]:
    if isinstance(function, Lambda):
        name, body = function.name, function.body
    else:
        name, body = "j", apply(shift(function, 1), Bound(0, sort.argument))
    inner = conditions(body)
    if size is not None:
        inner = [op("implies", in_range(Bound(0, INT), shift(size, 1)), each) for each in inner]
    return [op("forall", bind(name, sort.argument, each)) for each in inner]
