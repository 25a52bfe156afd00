"""Terms in mathematical notation."""

from collections.abc import Sequence

from proofcheck.kernel.terms import Term, Var

from ..notation import Notation
from .dialects import Latex, Text
from .printer import Printer
from .templates import Level

TEXT = Printer(Text(), sorts={})  # no sort is usual, so each bound symbol says its own


def text(term: Term) -> str:
    return TEXT.print(term)


def sorts_of(symbols: Sequence[Var]) -> dict[str, str]:
    return {text(each): TEXT.dialect.sort(each.sort) for each in symbols}


def factor_notation(term: Term) -> Notation:
    """The term in both dialects, in brackets if it could not stand in a product."""
    plain, latex = (Printer(each).print(term, Level.PRODUCT) for each in (Text(), Latex()))
    return Notation(plain, latex)
