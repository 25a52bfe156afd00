"""The box that every variable ranges over, as people type it."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from proofcheck.errors import InputError
from proofcheck.numbers import exact_number, exact_text, parse_number

from ..reading import parse_expression
from ..reading.tree import variables

ADVISED_DIGITS = 16


def parse_box(text: str) -> tuple[Fraction, Fraction]:
    """The two ends in `LO,HI` or `[LO, HI]`, the lower first."""
    bare = text.strip()
    ends = (bare[1:-1] if bare[:1] + bare[-1:] in ("[]", "()") else bare).split(",")
    if len(ends) != 2:
        raise InputError(f"The box {text!r} needs two numbers and one comma, as in --box=-1,1.")
    try:
        low, high = map(parse_number, ends)
    except InputError as error:
        below, above = map(_decimals_around, ends)
        advice = below and above and f" Write --box={below[0]},{above[1]}, which contains it."
        raise InputError(f"In the box: {error}{advice or ''}") from None
    if low > high:
        mend = ",".join(end.strip() for end in reversed(ends))
        raise InputError(f"The box {text!r} is reversed. Put the lower end first: --box={mend}.")
    if low == high:
        raise InputError(f"The box {text!r} is a single point. Its ends must differ.")
    return low, high


def _decimals_around(text: str) -> tuple[str, str] | None:
    """From below and from above, if the text is a constant such as pi/2."""
    from .program import bounds  # late: only this advice needs Arb

    with suppress(InputError):
        if not variables(node := parse_expression(text)) and (ends := bounds(node)):
            return ends.written(ADVISED_DIGITS)
    return None


def exact_box(box: object) -> tuple[Fraction, Fraction]:
    """The text `LO,HI`, or a pair of what `exact_number` reads."""
    if isinstance(box, str):
        return parse_box(box)
    ends = list(box) if isinstance(box, Iterable) and getattr(box, "ndim", 1) == 1 else []
    if len(ends) != 2 or any(isinstance(end, list | tuple) for end in ends):
        raise InputError("The box needs two numbers, as in [-1, 1]; every variable has that range.")
    texts = (e if isinstance(e, str) else exact_text(exact_number(e, "In the box")) for e in ends)
    return parse_box(",".join(texts))
