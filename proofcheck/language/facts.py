"""What a step may cite."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import KernelError

from .expressions import Datum, Expr, Value

__all__ = ["Fact", "Known", "exp_log", "linearity", "matched", "nonzero_at", "summed", "termwise"]


class Lemma:
    """A claim, or a claim at some values of its symbols."""


class WithEntries:
    """A matrix. Citing a named one unfolds its entries."""


@dataclass
class Known:
    """An earlier step or an axiom. Calling it gives values to its quantified variables."""

    theorem: Theorem | None = None  # none until its `with` block ends
    instances: tuple[Datum, ...] = ()

    def __call__(self, *instances: Datum) -> Known:
        return replace(self, instances=self.instances + instances)

    @property
    def established(self) -> Theorem:
        if self.theorem is None:
            raise KernelError("a step cannot be used inside its own proof")
        return self.theorem


@dataclass(frozen=True, eq=False)
class Summed:
    """A relation that holds for each index of a range, summed over that range."""

    pointwise: Known | Expr


@dataclass(frozen=True, eq=False)
class Termwise:
    """Compare the two sides of the goal summand by summand.

    `termwise(j, value)` says instead that summand `j` of the left side is `value`.
    """

    index: Expr | None = None
    summand: Value = 0

    def __call__(self, index: Expr, summand: Value) -> Termwise:
        return Termwise(index, summand)


class NonzeroAt:
    """The sum on the goal's left has no other non-zero summands than at these distinct indices.

    Without indices, it takes those that the summand and the other facts test for.
    """

    def __init__(self, *indices: Value) -> None:
        self.indices = indices


class Laws(Enum):
    LINEARITY = "multiply out each summand, split the sums, and move constant factors outside"
    EXP_LOG = "the laws of exp, log and powers, at the terms that the step mentions"


class Matched:
    """Each lemma, at the values of its symbols that make it fit the goal and the other facts."""

    def __init__(self, *lemmas: Lemma) -> None:
        if not all(isinstance(each, Lemma) for each in lemmas):
            raise KernelError("`matched` takes lemmas: cite a step or a definition as it is")
        self.lemmas = lemmas


summed, termwise, nonzero_at, matched = Summed, Termwise(), NonzeroAt, Matched
linearity, exp_log = Laws.LINEARITY, Laws.EXP_LOG

# An expression is a definition to unfold, or a formula to show first from the other facts.
Fact = Known | Lemma | Matched | Expr | WithEntries | Laws | Summed | Termwise | NonzeroAt
