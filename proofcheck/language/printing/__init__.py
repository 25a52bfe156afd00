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


def statement_lines(
    symbols: Sequence[Var], hypotheses: Sequence[Term], conclusion: Term, printer: Printer = TEXT
) -> list[str]:
    sorts = [f"for any {'; '.join(printer.declarations(symbols))}"] if symbols else []
    given = [f"given {printer.print(each)}" for each in hypotheses]
    return [*sorts, *given, f"then  {printer.print(conclusion)}"]


def factor_notation(term: Term) -> Notation:
    """The term in both dialects, in brackets if it could not stand in a product."""
    plain, latex = (Printer(each).print(term, Level.PRODUCT) for each in (Text(), Latex()))
    return Notation(plain, latex)
