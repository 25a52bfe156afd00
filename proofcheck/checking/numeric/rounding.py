"""Certified numbers, and their decimals, which are rounded to the safe side."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Literal

from proofcheck.kernel.terms import Term, Var
from proofcheck.language.claims import DIGITS

from .arithmetic import Unknown, balls, endpoints, precisions
from .evaluate import Evaluator

PRECISIONS = (256, 1024, 8192)  # bits
RELATIVE_WIDTH = Fraction(1, 10**30)


@dataclass(frozen=True)
class Enclosure:
    lower: Fraction
    upper: Fraction

    def rounded(self, direction: Literal["up", "down"], digits: int) -> Decimal:
        """A bound of at most so many significant digits, from above or from below."""
        if direction not in ("up", "down"):
            raise ValueError(f'a bound is rounded "up" or "down", not {direction!r}')
        value, mode = (
            (self.upper, ROUND_CEILING) if direction == "up" else (self.lower, ROUND_FLOOR)
        )
        context = Context(prec=digits, rounding=mode, Emin=MIN_EMIN, Emax=MAX_EMAX)
        return context.divide(Decimal(value.numerator), Decimal(value.denominator))


def enclose(term: Term, point: Mapping[Var, Term], digits: int = DIGITS) -> Enclosure:
    """Bounds of the term's value, as tight as the highest precision makes them."""
    found: Enclosure | Unknown = Unknown()
    for bits in precisions(PRECISIONS, digits):
        try:
            with balls(bits) as arithmetic:
                found = Enclosure(*endpoints(Evaluator(arithmetic, point)(term)))
        except Unknown as error:
            found = error
            continue
        if found.upper - found.lower <= RELATIVE_WIDTH * abs(found.upper):
            break
    if isinstance(found, Unknown):
        raise found
    return found
