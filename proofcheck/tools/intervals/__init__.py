"""Rigorous bounds of a typed expression on a box: its values, its slopes and its domain.

Every bound holds at any precision of Arb; the caller sets one with `flint.ctx.workprec`.
"""

from .arithmetic import Interval, Undefined, Unknown
from .domain import Doubt, Fault, check_domain
from .program import Box, Enclosure, Program

__all__ = [
    "Box",
    "Doubt",
    "Enclosure",
    "Fault",
    "Interval",
    "Program",
    "Undefined",
    "Unknown",
    "check_domain",
]
