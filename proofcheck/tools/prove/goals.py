"""What is to be shown: why it holds, or that it fails at a point."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from ..reading.tree import Chain, Condition, Junction, Name, Node, variables
from .algebra import sign
from .trees import conjuncts, is_whole, replaced, slack, unchained

Point = Mapping[Node, Node]  # from names to expressions without variables


def truth(condition: Condition, point: Point) -> bool | None:
    """None if it is not shown either way, or if any part may be undefined."""
    if isinstance(condition := unchained(condition), Junction):
        values = [truth(part, point) for part in condition.parts]
        return None if None in values else (any if condition.word == "or" else all)(values)
    f, wanted = slack(condition)
    if (found := sign(replaced(f, point))) is None:
        return None
    return {">": found > 0, ">=": found >= 0, "=": found == 0, "!=": found != 0}[wanted]


@dataclass(frozen=True)
class Goal:
    """The claim holds wherever the hypotheses are defined and true.

    Whoever makes a goal has shown first that its claim is defined there.
    """

    given: tuple[Condition, ...]
    claim: Condition
    ints: frozenset[str] = frozenset()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(sorted(set[str]().union(*map(variables, (*self.given, self.claim)))))

    @property
    def links(self) -> list[Chain]:
        """The hypotheses that are single relations."""
        return [each for each in self.given if isinstance(each, Chain)]

    def assuming(self, *conditions: Condition) -> Goal:
        added = [link for each in conditions for link in conjuncts(each)]
        return replace(self, given=tuple(dict.fromkeys([*self.given, *added])))

    def claiming(self, claim: Condition) -> Goal:
        return replace(self, claim=claim)

    def admits(self, point: Point) -> bool:
        are_whole = all(is_whole(point[Name(name)], ()) for name in self.ints & set(self.names))
        return are_whole and all(truth(each, point) for each in self.given)

    def fails_at(self, point: Point) -> bool:
        return self.admits(point) and truth(self.claim, point) is False


@dataclass(frozen=True)
class Reason:
    text: str
    parts: tuple[Reason, ...] = ()
    in_kernel: bool = False

    def lines(self) -> list[str]:
        inner = [line for part in self.parts for line in part.lines()]
        return [self.text, *(f"  {line}" for line in inner)] if self.text else inner
