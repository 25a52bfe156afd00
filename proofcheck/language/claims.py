"""Claims: a statement, the verdict that its author expects, and the checks that go with it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Literal, get_args

from proofcheck.kernel.primitives import closure, conjunction, implication, op
from proofcheck.kernel.terms import BOOL, KernelError, Term, Var, substitute, subterms
from proofcheck.numbers import exact_number
from proofcheck.status import Status

from .expressions import Datum, Expr, Value, as_term, named_values, several
from .facts import Fact, Lemma
from .location import Location
from .matrices import Matrix
from .names import plain_names

if TYPE_CHECKING:
    from proofcheck.tactics.proof import Proof

__all__ = ["Claim", "Column", "Point", "Source"]


DIGITS = 100
MOST_DIGITS = 200_000

Point = Mapping[str, Datum]
Argument = Callable[["Proof"], None]
Kind = Literal["theorem", "lemma", "remark"]


@dataclass(frozen=True)
class Source:
    """Where a paper has the claim, and whether its statement was `read` there or reconstructed."""

    number: str
    read: bool = False


@dataclass(frozen=True)
class Column:
    """A column of certified numbers, rounded in the direction in which they stay true."""

    value: Value
    heading: str = ""
    rounding: Literal["up", "down"] = "up"


@dataclass(frozen=True)
class Table:
    """Values at points that satisfy a claim's hypotheses: `fixed`, with each of `rows` in turn."""

    name: str
    caption: str
    fixed: Point
    rows: tuple[Point, ...]
    columns: tuple[Column, ...]


@dataclass
class Checks:
    """What is checked beside a claim's derivation."""

    draw: Callable[[Random], Point] | None = None
    edges: list[Point] = field(default_factory=list)
    instances: list[Claim] = field(default_factory=list)
    near_misses: list[Claim] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Claim(Lemma):
    """For all values of its symbols, the hypotheses imply the conclusion.

    With a `counterexample`, the argument shows the claim to be false at that point instead.
    A claim without a title is a helper: it is checked, but not listed.
    """

    id: str
    hypotheses: tuple[Term, ...]
    conclusion: Term
    expected: Status = Status.PROVED
    argument: Argument | None = None
    title: str = ""
    remark: str = ""
    source: Source | None = None
    reference: str = ""  # the textbook that a cited theorem is taken from
    fixed_data: bool = False
    digits: int = DIGITS  # that evaluating it needs
    counterexample: Point | None = None
    point: Point = field(default_factory=dict)  # for an instance: where it applies its theorem
    instead: tuple[Claim, ...] = ()
    defined_because: tuple[Fact, ...] = ()
    matrices: tuple[Matrix, ...] = ()
    checks: Checks = field(default_factory=Checks)
    location: Location = field(default_factory=Location.of_caller)
    kind: Kind = "lemma"  # what a report calls it
    short_proof: str = ""  # the author's sentences, which quote steps by their names

    def __post_init__(self) -> None:
        if self.kind not in (kinds := get_args(Kind)):
            raise KernelError(f"{self.id} has the kind {self.kind!r}; choose {', '.join(kinds)}")
        if not isinstance(self.short_proof, str):
            raise KernelError(f"the short proof of {self.id} must be text")
        if self.counterexample is not None:
            vars(self)["counterexample"] = plain_names(self.counterexample)
        vars(self)["point"] = plain_names(self.point)
        for listed in ("instead", "defined_because", "matrices"):
            vars(self)[listed] = tuple(vars(self)[listed])
        names = [symbol.name for symbol in self.symbols]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise KernelError(f"{self.id} has two symbols named {repeated[0]}, of different sorts")
        vars(self)["digits"] = int(exact_number(self.digits, f"the digits of {self.id}"))
        if not DIGITS <= self.digits <= MOST_DIGITS:
            allowed = f"ask for {DIGITS} to {MOST_DIGITS}"
            raise KernelError(f"{self.id} asks for {self.digits} digits; {allowed}")

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    @property
    def is_computed(self) -> bool:
        """It is about fixed data alone, so evaluating it stands for a proof."""
        return self.fixed_data and self.argument is None and not self.symbols

    @property
    def variants(self) -> list[Claim]:
        return [*self.checks.instances, *self.checks.near_misses]

    @cached_property
    def statement(self) -> Term:
        return implication(self.hypotheses, self.conclusion)

    @cached_property
    def symbols(self) -> tuple[Var, ...]:
        return tuple(part for part in subterms(self.statement) if isinstance(part, Var))

    @cached_property
    def formula(self) -> Term:
        """The closed formula that other proofs may borrow."""
        return closure(self.statement)

    def values(self, point: Point) -> dict[Var, Term]:
        return named_values(self.statement.free, dict(point))

    def failure_at(self, point: Point) -> Term:
        """At the point, the hypotheses hold and the conclusion does not."""
        failure = conjunction([*self.hypotheses, op("not", self.conclusion)])
        return substitute(failure, self.values(point))

    def __call__(self, *instances: Datum, **values: Datum) -> Applied:
        """The claim with these values for its symbols, and then for its quantified variables."""
        return Applied(self, self.values(values), instances)

    def sample(
        self, draw: Callable[[Random], Point] | None = None, *, edges: Sequence[Point] = ()
    ) -> None:
        """Steer the numerical leg. Symbols that a point leaves out are drawn at random."""
        self.checks.draw = draw
        self.checks.edges += edges

    def instance(self, name: str, *, at: Point) -> Callable[[Argument], None]:
        """Decorate a proof that the hypotheses hold at a point, where they cannot be sampled."""
        goal = substitute(conjunction(self.hypotheses), self.values(at))

        def attach(argument: Argument) -> None:
            claim = Claim(f"{self.id}: {name}", (), goal, argument=argument, remark=name, point=at)
            if self.fixed_data:  # so its proof may cite what is only certified
                claim = replace(claim, expected=Status.CERTIFIED, fixed_data=True)
            self.checks.instances.append(claim)

        return attach

    def near_miss(
        self,
        name: str,
        *,
        at: Point,
        without: Expr | Sequence[Expr] = (),
        adding: Expr | Sequence[Expr] = (),
        then: Expr | None = None,
        argument: Argument | None = None,
        defined_because: Sequence[Fact] = (),
    ) -> None:
        """A slightly different statement, which is false `at` a point.

        It is evaluated there; where that is impossible, `argument` derives its failure.
        """
        dropped = formulas_of(without)
        if absent := [each for each in dropped if each not in self.hypotheses]:
            raise KernelError(f"`{Expr(absent[0])}` is not a hypothesis of {self.id}")
        kept = [each for each in self.hypotheses if each not in dropped]
        variant = Claim(
            f"{self.id}: {name}",
            (*kept, *formulas_of(adding)),
            self.conclusion if then is None else as_term(then, BOOL),
            Status.REFUTED,
            argument,
            remark=name,
            digits=self.digits,
            counterexample=at,
            defined_because=tuple(defined_because),
        )
        self.checks.near_misses.append(variant)

    def table(
        self,
        name: str,
        caption: str,
        *,
        rows: Sequence[Point],
        columns: Sequence[Column],
        fixed: Point | None = None,
    ) -> None:
        """Certified numbers for the report, at points that satisfy the hypotheses."""
        points = plain_names(fixed or {}), tuple(map(plain_names, rows))
        self.checks.tables.append(Table(name, caption, *points, tuple(columns)))


@dataclass(frozen=True, eq=False)
class Applied(Lemma):
    claim: Claim
    values: Mapping[Var, Term]
    instances: tuple[Datum, ...] = ()


def formulas_of(formulas: Expr | Sequence[Expr]) -> tuple[Term, ...]:
    return tuple(as_term(formula, BOOL) for formula in several(formulas))
