"""Parts of a formula that have no meaning in the kernel, and are kept whole, as unknowns.

A node `unknown` has its sort for a name, and its LaTeX for a text. Its first argument is what
stands in the place of `HOLE` there, and its second a node `range`, with a condition and the symbol
that it is about. What of these was not read is `OPEN`. The others are the integers that the LaTeX
mentions.
"""

import re
from enum import StrEnum

from .names import GREEK, Name
from .nodes import OPEN, Node

HOLE = "□"
UNMARKED = rf"\| {HOLE} \|"  # the frame of a norm that only the text names
INDICATOR = rf"\mathbf{{1}} [ {HOLE} ]"
DETERMINANT = rf"\det ( {HOLE} )"
MEAN = r"\mathbb{E}"


class Sort(StrEnum):
    EXPECTATION = "an expectation"
    PROBABILITY = "a probability"
    INDICATOR = "an indicator"
    MEMBERS = "an indicator vector"
    VARIANCE = "a variance"
    EXTREME = "a supremum or an infimum over a set"
    OPTIMUM = "a minimiser or a maximiser"
    MEMBERSHIP = "membership of a set"
    SUM = "a sum over a set, or without an end"
    PRODUCT = "a product over a set, or without an end"
    INTEGRAL = "an integral"
    LIMIT = "a limit"
    DETERMINANT = "a determinant"
    BINOMIAL = "a binomial coefficient"
    HESSIAN = "a Hessian"
    GRADIENT = "a gradient of a function of several arguments"
    POWER = "an inverse, or such a power of a matrix,"
    NORM = "a matrix's norm other than Frobenius's"
    OTHER_NORM = "a weighted, dual or general norm"

    @property
    def label(self) -> Name:
        return Name(self.value)


# Their values are arrays if their operands are.
SHAPED = (Sort.EXPECTATION, Sort.SUM, Sort.PRODUCT, Sort.INTEGRAL, Sort.LIMIT, Sort.POWER)


def membership(within: str) -> str:
    """The frame of what is 1 for the members of this set."""
    return rf"\mathbf{{1}} [ {HOLE} \in {within} ]"


def letters(latex: str) -> set[str]:
    """Those that may be names."""
    found = (each.lstrip("\\") for each in re.findall(r"\\[A-Za-z]+|[^\W\d_]", latex))
    return {each for each in found if each in GREEK or not each[1:]}


def unread_part(node: Node) -> Node | None:
    """An unknown of which there is only the LaTeX, at any depth."""
    found = (each for each in node.walk() if each.op == "unknown" and each.args[0] == OPEN)
    return next((each for each in found if each.name != Sort.MEMBERS.label), None)


def unknowns_in(node: Node) -> list[Node]:
    """But not those inside another."""
    if node.op == "unknown":
        return [node]
    return list(dict.fromkeys(e for each in node.args for e in unknowns_in(each)))
