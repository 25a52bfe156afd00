"""A formula's truth and a term's bounds at a point. Arb takes more bits until it can tell."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from proofcheck.kernel.primitives import conjunction, op
from proofcheck.kernel.terms import Term, Var
from proofcheck.language.claims import DIGITS
from proofcheck.numbers import Bounds

from .arithmetic import Floats, TolerantBalls, Unknown, balls, endpoints
from .evaluate import Evaluator, Sample

PRECISIONS = (256, 4096)  # bits
ENCLOSING_PRECISIONS = (256, 1024, 8192)
RELATIVE_WIDTH = Fraction(1, 10**30)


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
    *lower, highest = _precisions(PRECISIONS, digits)
    for bits in lower:
        with suppress(Unknown), balls(bits) as arithmetic:
            return bool(Evaluator(arithmetic, point)(formula))
    with balls(highest) as arithmetic:
        return bool(Evaluator(arithmetic, point)(formula))


def certainly(formula: Term, point: Sample, digits: int = DIGITS) -> bool:
    """Whether the formula is shown to hold at the point."""
    with suppress(Unknown):
        return decided(formula, point, digits)
    return False


def is_counterexample(
    hypotheses: Sequence[Term], conclusion: Term, point: Sample, digits: int = DIGITS
) -> bool:
    return certainly(conjunction([*hypotheses, op("not", conclusion)]), point, digits)


def enclose(term: Term, point: Mapping[Var, Term], digits: int = DIGITS) -> Bounds:
    """Bounds of the term's value, as tight as the highest precision makes them."""
    found: Bounds | Unknown = Unknown()
    for bits in _precisions(ENCLOSING_PRECISIONS, digits):
        try:
            with balls(bits) as arithmetic:
                found = Bounds(*endpoints(Evaluator(arithmetic, point)(term)))
        except Unknown as error:
            found = error
            continue
        if found.upper - found.lower <= RELATIVE_WIDTH * abs(found.upper):
            break
    if isinstance(found, Unknown):
        raise found
    return found


def _precisions(usual: tuple[int, ...], digits: int) -> tuple[int, ...]:
    """The bits to try in turn: those that the digits need, if the usual ones are too few."""
    needed = digits * 10 // 3
    return usual if needed <= usual[-1] else (needed,)
