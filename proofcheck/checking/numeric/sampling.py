"""Seeded points that satisfy a statement's hypotheses, and confirmed counterexamples."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from proofcheck.kernel.primitives import conjunction, op
from proofcheck.kernel.terms import Term, Var, subterms
from proofcheck.language.claims import DIGITS

from .arithmetic import Floats, TolerantBalls, Unknown, balls, precisions
from .draws import Sample as Sample
from .draws import draw
from .evaluate import Evaluator
from .repair import Repair

Start = Callable[[int, Random], Mapping[Var, Term]]

REDRAWS = 25  # of the symbols that one hypothesis brings in
STEERED_EFFORT = 50_000  # operations; the hypotheses may call for huge sizes
PRECISIONS = (256, 4096)  # bits


def samples(
    hypotheses: Sequence[Term],
    conclusion: Term,
    start: Start,
    seed: str,
    floats: Floats,
    steered: bool = False,
) -> Iterator[Sample | None]:
    """For each attempt, a point that extends `start(attempt, random)`, or none.

    A `steered` attempt moves its numbers to meet a hypothesis that no draw met, which is slower.
    """
    random = Random(seed.encode(errors="surrogatepass"))
    effort = STEERED_EFFORT if steered else None
    order = [
        (formula, [part for part in subterms(formula) if isinstance(part, Var)])
        for formula in (*hypotheses, conclusion)
    ]
    for attempt in count():
        point: Sample = dict(start(attempt, random))
        given = set(point)
        for position, (formula, symbols) in enumerate(order):
            new = [symbol for symbol in symbols if symbol not in point]
            for _ in range(REDRAWS if new else 1):
                point |= {symbol: draw(symbol.sort, random) for symbol in new}
                if position == len(hypotheses) or truth(formula, point, floats, effort=effort):
                    break
            else:
                met, free = hypotheses[: position + 1], [e for e in point if e not in given]
                is_met = steered and Repair(point, free, random, floats).meets(met)
                if not (is_met and truth(conjunction(met), point, floats)):
                    yield None
                    break
        else:
            yield point


def truth(
    formula: Term, point: Sample, floats: Floats, confirm: bool = True, effort: int | None = None
) -> bool | None:
    """Evidence only. Rounding can make a false formula seem true, so Arb must `confirm` it."""
    try:
        evaluator = Evaluator(floats, point, effort)
        if not (holds := bool(evaluator(formula))) or evaluator.is_exact or not confirm:
            return holds
        with balls(PRECISIONS[-1], TolerantBalls) as arithmetic:
            return bool(Evaluator(arithmetic, point)(formula))
    except Unknown:
        return None


def decided(formula: Term, point: Sample, digits: int = DIGITS) -> bool:
    """The formula's truth at the point, by exact arithmetic or Arb; or else `Unknown`."""
    *lower, highest = precisions(PRECISIONS, digits)
    for bits in lower:
        with suppress(Unknown), balls(bits) as arithmetic:
            return bool(Evaluator(arithmetic, point)(formula))
    with balls(highest) as arithmetic:
        return bool(Evaluator(arithmetic, point)(formula))


def certainly(formula: Term, point: Sample, digits: int = DIGITS) -> bool:
    """Whether the formula is shown to hold at the point."""
    try:
        return decided(formula, point, digits)
    except Unknown:
        return False


def is_counterexample(
    hypotheses: Sequence[Term], conclusion: Term, point: Sample, digits: int = DIGITS
) -> bool:
    return certainly(conjunction([*hypotheses, op("not", conclusion)]), point, digits)
