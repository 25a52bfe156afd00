"""Summing a relation over a range, and bringing sums to a normal form by linearity."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import SUM, Defined
from proofcheck.kernel.primitives import for_all, in_range, number, op, operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BOOL, INT, REAL, KernelError, Term, Var, abstract, apply, spine
from proofcheck.language import polynomials as poly
from proofcheck.language.expressions import Expr, as_symbol, as_term, index_range
from proofcheck.language.facts import NonzeroAt, Termwise
from proofcheck.language.names import fresh
from proofcheck.language.polynomials import Monomial, Polynomial, product_of, total_of
from proofcheck.library import sums as laws

from .theorems import lemma_at, right_side

_ZERO, _ONE = number(0, REAL), number(1, REAL)


def sum_over(pointwise: Theorem) -> Theorem:
    """From `for all j < N, F(j) <= G(j)`, or `>=` or `=`: the same relation between the sums."""
    index = fresh(Var("j", INT), pointwise.conclusion.free)
    name, args = operation(pointwise.conclusion)
    link, parts = operation(apply(args[0], index)) if name == "forall" else ("", ())
    bounds = index_range(parts[0]) if link == "implies" else None
    relation, sides = operation(parts[1]) if bounds else ("", ())
    if bounds is None or relation not in laws.SUMMED:
        raise KernelError(
            f"cannot sum `{Expr(pointwise.conclusion)}`: it must be ForAll(j.below(N), a <= b), "
            "or the same with >= or =="
        )
    left, right = (abstract(index, as_term(Expr(side), REAL)) for side in sides)
    law = lemma_at(laws.SUMMED[relation], n=bounds[1], F=left, G=right)
    return rules.modus_ponens(law, pointwise)


def pointwise_goal(goal: Term, hint: Termwise | NonzeroAt, unfolding: Collection[Term]) -> Term:
    """The relation between summands that the hint proposes."""
    index, sizes = fresh(Var("j", INT), goal.free), []
    if isinstance(hint, Termwise) and hint.index is not None:
        index = as_symbol(hint.index)

    def summand(term: Term) -> Term:
        head, args = spine(term)
        if head is SUM:
            sizes.append(args[0])
            return apply(args[1], index)
        if isinstance(head, Defined) and head.itself is None and {head, term} & {*unfolding}:
            before = len(sizes)
            inside = summand(right_side(rules.unfold(term)))
            return inside if len(sizes) > before else term
        name, args = operation(term)
        if name == "/":
            return op(name, summand(args[0]), args[1])
        return op(name, *map(summand, args)) if name in ("+", "-", "*", "neg") else term

    relation, sides = operation(goal)
    left = summand(sides[0]) if relation in laws.SUMMED else goal
    if isinstance(hint, NonzeroAt):
        spikes = [op("if", op("=", index, as_term(at, INT)), left, _ZERO) for at in hint.indices]
        relation, right = "=", total_of(spikes)
    elif hint.index is not None:
        relation, right = "=", as_term(hint.summand, REAL)
    else:
        right = summand(sides[1]) if relation in laws.SUMMED else goal
    if not sizes:
        raise KernelError(f"`{Expr(goal)}` does not compare sums")
    return for_all([index], op("implies", in_range(index, sizes[0]), op(relation, left, right)))


def leading_sum(goal: Term, unfolding: Collection[Term]) -> Term:
    """The first sum that the goal shows, once the cited definitions are unfolded."""
    pending = [goal]
    while pending:
        head, args = spine(term := pending.pop(0))
        if head is SUM:
            return term
        if isinstance(head, Defined) and head.itself is None and {head, term} & {*unfolding}:
            args = (right_side(rules.unfold(term)),)
        pending[:0] = [arg for arg in args if arg.sort in (BOOL, INT, REAL)]
    raise KernelError(f"`{Expr(goal)}` has no sum: cite the definition that holds it")


def tested_indices(index: Var, terms: Sequence[Term]) -> list[Term]:
    """Each value of the index at which one of the terms, such as `r == d + index`, holds."""
    found: dict[object, Term] = {}
    for term in terms:
        relation, sides = operation(term)
        if relation not in ("=", "!=") or sides[0].sort != INT:
            continue
        rest = dict(poly.polynomial(op("-", *sides)))
        slope = rest.pop((index,), 0)
        if abs(slope) == 1 and not any(index in each.free for key in rest for each in key):
            value = poly.plus({}, rest, -int(slope))
            found.setdefault(frozenset(value.items()), poly.written(value, INT))
    return list(found.values())


def only_at(
    total: Term, index: Var, indices: Sequence[Term], close: Callable[[Term], Theorem]
) -> list[Theorem]:
    """The sum is that of its terms at the indices, which need not be distinct or in range."""
    size, function = spine(total)[1]
    theorems = []
    for each in indices:
        theorems.append(lemma_at(laws.without, n=size, F=function, k=each))
        function = abstract(index, op("if", op("=", index, each), _ZERO, apply(function, index)))
    rest = lemma_at(laws.of_zeros, n=size, F=function)
    return [*theorems, rules.modus_ponens(rest, close(operation(rest.conclusion)[1][0]))]


def linearised(total: Term, solve: Callable[[Term, list[Theorem]], Theorem]) -> Theorem | None:
    """The sum as a combination of sums of monomials; none if it is one already."""
    size, function = spine(total)[1]
    index = fresh(Var("j", INT), total.free)
    body = apply(function, index)
    coefficients: dict[Monomial, list[Term]] = defaultdict(list)
    for monomial, scale in _expand(body, index).items():
        varying = tuple(factor for factor in monomial if index in factor.free)
        constant = [factor for factor in monomial if index not in factor.free]
        coefficients[varying].append(product_of(constant, scale))

    summands, values, premises = [], [], []
    for varying, parts in coefficients.items():
        summand, value, law = _sum_of_monomial(size, index, total_of(parts), varying)
        summands.append(summand)
        values.append(value)
        premises += law
    if values == [total]:
        return None
    for count in range(1, len(summands)):
        first, last = abstract(index, total_of(summands[:count])), abstract(index, summands[count])
        premises.append(lemma_at(laws.add, n=size, F=first, G=last))
    if not summands:
        premises.append(lemma_at(laws.constant, n=size, c=_ZERO))
    identity = op("implies", in_range(index, size), op("=", body, total_of(summands)))
    premises.append(sum_over(rules.generalise(solve(identity, []), index)))
    return solve(op("=", total, total_of(values)), premises)


def _sum_of_monomial(
    size: Term, index: Var, coefficient: Term, factors: Monomial
) -> tuple[Term, Term, list[Theorem]]:
    """The summand, the value of its sum, and the law that says so."""
    tests = [factor for factor in factors if factor.sort == BOOL]
    product = product_of([factor for factor in factors if factor.sort != BOOL])
    if not factors:
        law = lemma_at(laws.constant, n=size, c=coefficient)
        return coefficient, right_side(law), [law]
    if coefficient == _ONE and not tests:
        return product, apply(SUM, size, abstract(index, product)), []
    summand = op("*", coefficient, product)
    if not tests:
        law = lemma_at(laws.scale, n=size, c=coefficient, F=abstract(index, product))
        return summand, right_side(law), [law]
    for test in tests[1:]:
        summand = op("if", test, summand, _ZERO)
    law = lemma_at(laws.single, n=size, k=operation(tests[0])[1][1], F=abstract(index, summand))
    return op("if", tests[0], summand, _ZERO), right_side(law), [law]


def _expand(term: Term, index: Var) -> Polynomial:
    """A test `j = k` counts as a factor, worth 1 or 0; a term free of the index stays whole."""

    def part(operand: Term) -> Polynomial:
        return _expand(operand, index)

    name, args = operation(term)
    if name and index not in term.free:
        return poly.atom(term)
    if name == "/" and args[0] != _ONE:
        return poly.times(part(args[0]), poly.atom(op("/", _ONE, args[1])))
    if name == "if":
        relation, sides = operation(args[0])
        others = [side for side in sides if index not in side.free]
        if relation == "=" and index in sides and others:
            jump = poly.plus(part(args[1]), part(args[2]), -1)
            return poly.plus(part(args[2]), poly.times(poly.atom(op("=", index, others[0])), jump))
    return poly.multiplied_out(term, part)
