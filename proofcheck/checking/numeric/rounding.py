"""Certified bounds of a term's value."""

from collections.abc import Mapping
from fractions import Fraction

from proofcheck.kernel.terms import Term, Var
from proofcheck.language.claims import DIGITS
from proofcheck.numbers import Bounds

from .arithmetic import Unknown, balls, endpoints, precisions
from .evaluate import Evaluator

PRECISIONS = (256, 1024, 8192)  # bits
RELATIVE_WIDTH = Fraction(1, 10**30)


def enclose(term: Term, point: Mapping[Var, Term], digits: int = DIGITS) -> Bounds:
    """Bounds of the term's value, as tight as the highest precision makes them."""
    found: Bounds | Unknown = Unknown()
    for bits in precisions(PRECISIONS, digits):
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
