"""How tightly notation holds together, also the notation that authors write as templates."""

import re
from enum import IntEnum

from .spelling import outermost

PLACEHOLDER = re.compile(r"\$\((\w+)\)|\$([A-Za-z]+(?:_[A-Za-z]+)?)")


class Level(IntEnum):
    BINDER = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    MODULO = 4
    SUM = 5
    BIG_OPERATOR = 6
    QUOTIENT = 7
    PRODUCT = 8
    POWER = 9
    ATOM = 10


def level_of(template: str) -> Level:
    """The level of a number's notation, from what stands outside its brackets."""
    outside = outermost(PLACEHOLDER.sub("x", template)).strip()
    if re.search(r"[-+]|mod\b|\\(sum|prod|int|cup|cap|setminus|circ)(?![a-z])|[Σ∏∫]", outside):
        return Level.MODULO
    if re.search(r"[ /·*]|\\(cdot|times|,|[dt]?frac)", re.sub(r"(\\[a-zA-Z]+) ", r"\1", outside)):
        return Level.QUOTIENT
    return Level.POWER if re.search(r"[\^²³]", outside) else Level.ATOM


def unbracketed(template: str) -> str:
    """A relation's template without brackets around it all: the printer adds those it needs."""
    is_bracketed = template.startswith("(") and outermost(template) == "()"
    has_words = re.search(
        r" (and|or|if) |[∧∨⇒⇔∀∃]|\\(wedge|vee|land|lor|forall|exists|\w+arrow)", template
    )
    return template[1:-1] if is_bracketed and not has_words else template


def level_between(before: str, after: str, is_formula: bool) -> Level:
    """The least level that an argument needs, to stand there without brackets."""
    left, right = before.rstrip(), after.lstrip()
    if right.startswith(("^", "_", "'", "(", "[", "²", "³")) and right == after:
        return Level.ATOM
    if left.endswith(("(", ",", ";")) and right.startswith((")", ",", ";")):
        return Level.BINDER
    if (left.endswith(r"\lVert") and right.startswith(r"\rVert")) or (
        left.endswith("(") and right.startswith(r"\mid")
    ):
        return Level.BINDER
    if re.search(r"(/|\\cdot|·|\\,|\d)$", left) or re.match(r"/|\\cdot|·|\\,", right):
        return Level.POWER
    if left.endswith("-"):
        return Level.QUOTIENT
    is_enclosed = not outermost(PLACEHOLDER.sub("x", before) + "?").endswith("?")
    return Level.MODULO if is_formula or is_enclosed else Level.POWER
