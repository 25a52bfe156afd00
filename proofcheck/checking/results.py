"""What a run found. Reports read these, and decide nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from proofcheck.kernel.ledger import Token
from proofcheck.language.claims import Claim, Table
from proofcheck.numbers import Bounds
from proofcheck.status import Status
from proofcheck.tactics.proof import Step


class Leg(StrEnum):
    STEP = "step"
    COMPUTATION = "computation"
    SAMPLES = "samples"
    INSTANCE = "instance"
    NEAR_MISS = "near miss"
    WITNESS = "witness"
    SHAPES = "shapes"
    TABLE = "table"


@dataclass(frozen=True)
class TableValues:
    table: Table
    rows: tuple[tuple[Bounds, ...], ...]


@dataclass(frozen=True)
class Outcome:
    """One check of a claim. `detail` says what was found, or why it failed."""

    leg: Leg
    name: str
    passed: bool
    detail: str = ""
    step: Step | None = None
    counterexample: Mapping[str, str] | None = None  # confirmed by exact arithmetic or Arb
    undecided: bool = False  # it failed only because a limit was reached
    is_empty: bool = False  # nothing failed, but it found no point to try
    hints: Sequence[str] = ()  # for the author of a step that failed
    variant: Claim | None = None  # the instance or the near miss that it is about
    table: TableValues | None = None


@dataclass(frozen=True, eq=False)
class Result:
    claim: Claim
    status: Status
    outcomes: tuple[Outcome, ...] = ()
    uses: tuple["Result", ...] = field(default=(), repr=False)  # directly, in the proof
    assumes: tuple[Claim, ...] = ()  # the cited theorems under it, at any depth
    tables: tuple[TableValues, ...] = ()
    lowered_by: tuple[Claim, ...] = ()  # results that it uses, and that are too weak
    token: Token | None = field(default=None, repr=False)

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def ok(self) -> bool:
        return self.status == self.claim.expected and all(each.passed for each in self.outcomes)

    @property
    def notes(self) -> list[str]:
        """What a reader should know, though it is no failure."""
        return [each.detail for each in self.outcomes if each.is_empty]

    @property
    def verdict(self) -> str:
        """The status, with the number of textbook theorems that it rests on."""
        if not self.assumes or self.status in (Status.UNDECIDED, Status.CITED):
            return str(self.status)
        count = len(self.assumes)
        return f"{self.status}, assuming {count} textbook theorem{'s' * (count > 1)}"

    def underlying(self) -> list["Result"]:
        """Every result under this one, each after those that it uses."""
        found: dict[Result, None] = {}

        def visit(result: Result) -> None:
            for used in result.uses:
                if used not in found:
                    visit(used)
                    found[used] = None

        visit(self)
        return list(found)

    def listed_uses(self) -> list["Result"]:
        """The titled results that it uses, directly or through helpers alone."""
        found: dict[Result, list[Result]] = {}
        for result in [*self.underlying(), self]:
            inner = [[used] if used.claim.title else found[used] for used in result.uses]
            found[result] = list(dict.fromkeys(each for part in inner for each in part))
        return found[self]
