"""Induction on a horizon, also for a claim that is first made stronger."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import (
    conjunction,
    conjuncts,
    for_all,
    implication,
    number,
    op,
    operation,
)
from proofcheck.kernel.terms import (
    INT,
    Term,
    Var,
    abstract,
    apply,
    spine,
    substitute,
    subterms,
)
from proofcheck.language.expressions import Expr
from proofcheck.language.names import fresh
from proofcheck.language.notation import about
from proofcheck.language.standard import INTEGER_POWER, NATURAL_POWER
from proofcheck.tactics.theorems import specialise

from . import laws
from .context import LINEAR, Context
from .laurent import Poly, expression, plus, written
from .matching import applications
from .noticing import summands
from .reasons import Reason, derived, law
from .reductions import Reduction, sides
from .setting import Setting
from .summing import total

INDUCTION, STRONGER = "induction", "a stronger claim"


def by_induction(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """The hypotheses stay about the whole horizon, so the induction runs only up to it."""
    for horizon in horizons(goal):
        if not _may_help(setting, goal, horizon):
            continue
        starts = [each for each in (2, 1, 0) if setting.holds((Expr(horizon) >= each).term, LINEAR)]
        at_zero = substitute(goal, {horizon: number(0, INT)})
        is_easy = (
            starts
            and not any(horizon in e.free and operation(e)[0] != ">=" for e in conditions(goal))
            and setting.holds(at_zero)
        )
        has_steps = any(each.is_recurrence for each in setting.notes["rules"])  # maybe not from 0
        for start in dict.fromkeys([0, *starts[:has_steps]] if is_easy else starts[:1]):
            yield _induction(setting, goal, horizon, number(start, INT))


def _may_help(setting: Setting, goal: Term, horizon: Var) -> bool:
    """It counts terms or factors, or else it picks one member, to which a recurrence leads."""
    counts = [
        args[head in (NATURAL_POWER, INTEGER_POWER)]
        for head, args in map(spine, subterms(goal))
        if isinstance(head, Defined) and head.itself is not None and args[1:]
    ]
    steps = [each for each in setting.notes["rules"] if each.is_recurrence]
    indices = {
        e.args[0] for e in applications(goal) if e.args[0].sort == INT and horizon in e.args[0].free
    }
    return (bool(steps) and len(indices) < 2) or any(horizon in each.free for each in counts)


def horizons(goal: Term) -> list[Var]:
    """An integer that is a size, an exponent or an index; but not the size of a vector."""
    symbols = [each for each in subterms(goal) if isinstance(each, Var) and each.sort == INT]
    return [each for each in symbols if not _is_dimension(each, goal)][:2]


def _is_dimension(symbol: Var, goal: Term) -> bool:
    return any(
        isinstance(head, Defined)
        and head.itself is None
        and about(head).sizes
        and args[:1] == (symbol,)
        for head, args in map(spine, subterms(goal))
    )


def _induction(setting: Setting, goal: Term, horizon: Var, start: Term) -> Reduction:
    taken = goal.free.union(*[each.conclusion.free for each in setting.hypotheses])
    k = fresh(Var("k", INT), taken)
    holds = op("implies", op("<=", k, horizon), substitute(goal, {horizon: k}))
    predicate, following = abstract(k, holds), (Expr(k) + 1).term
    base = substitute(goal, {horizon: start})
    given = [op(">=", k, start), op("<=", following, horizon), operation(holds)[1][1]]
    step = for_all([k], implication([conjunction(given)], substitute(goal, {horizon: following})))

    def why() -> Reason:
        inherited = implication([given[0], holds], apply(predicate, following))
        each = rules.generalise(derived(inherited, specialise(rules.assume(step), k)), k)
        first = derived(apply(predicate, start), rules.assume(base))
        whole = specialise(rules.induct(predicate, start, first, each), horizon)
        reached = setting.holds(op(">=", horizon, start), LINEAR) or ()
        return rules.discharge(rules.discharge(whole, step), base), reached

    return Reduction(f"{INDUCTION} on {horizon.name}", [base, step], why)


def by_contraction(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """In the step of an induction, a bound with q^k is kept if each step shrinks the gap by q."""
    earlier = setting.hypotheses[-1]
    (low, relation, high), before = sides(goal), conjuncts(earlier.conclusion)[-1]
    if relation != "<=" or operation(before)[0] != operation(goal)[0]:
        return
    gap = sides(before)[2] - sides(before)[0]
    for head, args in map(spine, subterms(goal)):
        if head is NATURAL_POWER and args[1:] and not any(e.loose for e in args):
            q = Expr(args[0])
            parts = [(q >= 0).term, (high - low >= q * gap).term]
            yield Reduction("a contraction", parts, (earlier, law(laws.product_sign, q, gap)))


def by_tails(setting: Setting, goal: Term) -> Iterator[Reduction]:
    """Room is kept for the terms that are yet to come, or for what the next term takes back."""
    poly, relation, why = setting.compared(goal)
    for inner, summand in summands(setting, poly).items() if relation == ">=" else ():
        if not any(each in inner.size.free for each in horizons(goal)):
            continue
        rest = plus(poly, total(inner, summand).poly, -1)
        for tail in chain(_geometric(goal, inner, rest), _tails(inner, summand, rest)):
            last = Expr(substitute(tail.term, {inner.index: (Expr(inner.size) - 1).term}))
            yield Reduction(STRONGER, [(last >= 0).term, (expression(poly) >= last).term], why)


def _geometric(goal: Term, inner: Context, rest: Poly) -> Iterator[Expr]:
    for head, args in map(spine, subterms(goal)):
        if head is NATURAL_POWER and args[1:] and args[1].loose and not args[0].loose:
            yield expression(rest) * Expr(args[0]) ** (Expr(inner.index) + 1)


def _tails(inner: Context, summand: Poly, rest: Poly) -> Iterator[Expr]:
    """Each is for the terms up to the context's index."""
    uses = [e for e in applications(written(summand)) if inner.index in e.args[0].free]
    if not uses and written(rest).free.isdisjoint(inner.size.free):
        yield from (-times * (Expr(inner.index) + 1) * expression(summand) for times in (1, 2))
    offsets = {use: inner.poly(use.args[0]).get((), 0) for use in uses}
    later = {a for a in offsets for b in offsets if a.head == b.head and offsets[a] > offsets[b]}
    if ahead := {m: c for m, c in summand.items() if later & {*applications(written({m: c}))}}:
        yield expression(ahead)
