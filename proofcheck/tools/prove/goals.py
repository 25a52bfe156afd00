"""What is to be shown, and why it holds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from ..reading.tree import Chain, Condition, variables
from .trees import conjuncts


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


@dataclass(frozen=True)
class Reason:
    text: str
    parts: tuple[Reason, ...] = ()
    in_kernel: bool = False

    def lines(self) -> list[str]:
        inner = [line for part in self.parts for line in part.lines()]
        return [self.text, *(f"  {line}" for line in inner)] if self.text else inner
