"""A claim and its hypotheses, as one reading: every name typed, and every index given its range."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from proofcheck.errors import InputError

from . import questions
from .closing import Closing, Hypothesis, with_defaults
from .declaring import declare
from .names import Name
from .nodes import OPEN, START, TRUE, Node, conjuncts, relation
from .ranges import require_in_range, started
from .sentences import parse_statement
from .syntax import Syntax
from .table import Table, Type
from .tokens import Token, Why, tokenize

if TYPE_CHECKING:
    from proofcheck.language.claims import Claim

    from .terms import Translation

MAX_LENGTH = 5000  # characters


@dataclass(frozen=True)
class Reading:
    """Where the text leaves a point open, this claims the most, and `narrow` the least.

    So a proof must be of this reading, and a witness must be against the narrow one.
    """

    conclusion: Node
    given: tuple[Hypothesis, ...]
    table: Table
    narrow: Reading | None = None
    question: str = ""  # what to ask if the two fare differently

    @property
    def hypotheses(self) -> tuple[Node, ...]:
        return tuple(each.formula for each in self.given)

    @cached_property
    def types(self) -> dict[Name, Type]:
        """Of the free symbols, in the order of their appearance."""
        formulas = (self.conclusion, *self.hypotheses)
        found: dict[Name, Type] = {}
        for formula in formulas:
            for each in formula.walk():
                if each.op == "symbol" and each.name in formula.free and each.name not in found:
                    takes = self.table.types.get(each.name, Type()).takes
                    found[each.name] = Type(
                        each.rows, each.columns, each.is_whole, len(each.args), takes
                    )
        taken = [size for kind in found.values() for e in kind.takes or () for size in e.axes]
        sizes = [name for each in (*formulas, *taken) for name in each.free if name not in found]
        return found | dict.fromkeys(sizes, Type(is_whole=True))

    @cached_property
    def translation(self) -> Translation:
        from .terms import Translation  # late: a scalar claim needs no library

        return Translation(self.conclusion, self.hypotheses, self.types)

    @property
    def claim(self) -> Claim:
        """`Unread` if it has a function that the kernel lacks, such as the sine."""
        return self.translation.claim


def tokens_of(claim: str, given: Sequence[str], place: str = "the claim") -> Iterator[list[Token]]:
    """A token has "the claim" or "hypothesis 2" for its file."""
    places = [place, *[f"hypothesis {number + 1}" for number in range(len(given))]]
    for each, source in zip(places, [claim, *given], strict=True):
        if len(source) > MAX_LENGTH:
            raise InputError(
                f"{each} has {len(source):,} characters, and the limit is {MAX_LENGTH:,}"
            )
        yield tokenize(source, each)


def read(claim: str, given: Sequence[str] = (), table: Table | None = None) -> Reading:
    parsed = list(map(parse_statement, tokens_of(claim, given)))
    questions.require_no_condition(parsed[0])
    found = reading(parsed[0], parsed[1:], table)
    questions.require_general_definitions(parsed[0], parsed[1:], found.table)
    questions.require_known_optimum(parsed[0], parsed[1:], found.table)
    return found


def reading(claim: Syntax, given: Sequence[Syntax], table: Table | None = None) -> Reading:
    """The table, which is left as it is, gives the types that the hypotheses do not."""
    table = table.copy() if table else Table()
    questions.require_clear_names([claim, *given], table.is_paper)
    declare(table, given, [claim])
    questions.require_no_iterate(given, table)
    questions.require_no_kronecker(claim, given, table)
    wide, narrow = (_one_way(claim, given, table, is_wide) for is_wide in (True, False))
    if (wide.conclusion, wide.hypotheses) == (narrow.conclusion, narrow.hypotheses):
        return replace(wide, question="")
    changed = [e for e in narrow.given if e.formula not in wide.hypotheses] + list(wide.given)
    question = next((each.doubt for each in changed if each.doubt), wide.question)
    return replace(wide, narrow=narrow, question=question)


def _one_way(claim: Syntax, given: Sequence[Syntax], table: Table, is_wide: bool) -> Reading:
    closing = Closing(claim, given, table, is_wide)
    hypotheses, conclusion = closing.hypotheses(), closing.conclusion
    taken = {name for each in hypotheses for name in each.formula.free}
    parts, doubt = {e for each in hypotheses for e in each.formula.walk()}, closing.doubt
    while conclusion.op in ("implies", "forall"):
        if conclusion.op == "forall" and conclusion.name in taken:
            doubt = f"is {conclusion.name.text()} in the claim that of the hypotheses? Rename one."
            if is_wide or conclusion.variable not in parts:
                break
        hypotheses += [Hypothesis(each, doubt=doubt) for each in _premises(conclusion)]
        taken |= {conclusion.name}
        conclusion = conclusion.args[1 if conclusion.op == "implies" else 3]
    if conclusion == TRUE:
        raise claim.refusal(Why.MALFORMED, "it declares, and claims nothing.")
    hypotheses = with_defaults(hypotheses, conclusion, table, is_wide)
    facts = tuple(each.formula for each in hypotheses)
    conclusion, *formulas = started([conclusion, *facts], facts)
    for each in (conclusion, *formulas):
        require_in_range(each, facts, has_past=table.is_paper and each is conclusion)
    closed = [replace(each, formula=new) for each, new in zip(hypotheses, formulas, strict=True)]
    return Reading(conclusion, tuple(closed), table, None, doubt)


def _premises(conclusion: Node) -> Iterator[Node]:
    if conclusion.op == "implies":
        yield from conjuncts(conclusion.args[0])
        return
    (low, high, where), variable = conclusion.args[:3], conclusion.variable
    if low not in (OPEN, START):
        yield relation(variable, ">=", low)
    if high != OPEN:
        yield relation(variable, "<=", high)
    yield from conjuncts(where)
