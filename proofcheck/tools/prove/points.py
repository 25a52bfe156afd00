"""The value of an expression, and the truth of a condition, at one point: exactly, or by Arb."""

from collections.abc import Mapping
from functools import lru_cache

from ..intervals.constants import enclosure
from ..reading.tree import Chain, Condition, Junction, Node
from .algebra import normal
from .trees import ZERO, conjuncts, replaced, slack

PRECISIONS = (128, 1024, 8192)  # bits

Point = Mapping[Node, Node]  # from names to expressions without variables


@lru_cache(maxsize=2**12)
def sign(closed: Node) -> int | None:
    """None if it is not shown, or if the expression may be undefined."""
    for bits in PRECISIONS:
        if (found := enclosure(closed, bits)) is None:
            continue
        if found.low > 0 or found.high < 0:
            return 1 if found.low > 0 else -1
        if found.is_zero() or normal(closed) == ZERO:
            return 0
    return None


def truth(condition: Condition, point: Point) -> bool | None:
    """None if it is not shown either way, or if any part may be undefined."""
    if isinstance(condition, Junction) and condition.word == "or":
        values = [truth(part, point) for part in condition.parts]
        return None if None in values else any(values)
    links = conjuncts(condition)
    if len(links) == 1 and isinstance(condition, Chain):
        f, wanted = slack(condition)
        if (found := sign(replaced(f, point))) is None:
            return None
        return {">": found > 0, ">=": found >= 0, "=": found == 0, "!=": found != 0}[wanted]
    values = [truth(link, point) for link in links]
    return None if None in values else all(values)
