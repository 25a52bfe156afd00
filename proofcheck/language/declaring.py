"""The ways to declare a claim: proved, stated, computed, cited or false."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from proofcheck.kernel.terms import BOOL, KernelError
from proofcheck.status import Status

from .claims import DIGITS, Argument, Checks, Claim, Kind, Point, Source, formulas_of
from .expressions import Expr, as_term
from .facts import Fact
from .matrices import Matrix

__all__ = ["cited", "computed", "false_claim", "lemma", "statement"]

_listening = ContextVar[tuple[list[Claim], ...]]("listening", default=())  # each thread's own


@contextmanager
def declarations() -> Iterator[list[Claim]]:
    """The claims that are declared meanwhile, also those that no variable keeps."""
    earlier = _listening.set((*_listening.get(), []))
    try:
        yield _listening.get()[-1]
    finally:
        _listening.reset(earlier)


def _claim(
    id: str,
    title: str,
    given: Sequence[Expr],
    then: Expr,
    expected: Status,
    kind: Kind,
    **details: Any,
) -> Claim:
    if not (isinstance(id, str) and id and isinstance(title, str)):
        raise KernelError(
            'a claim begins with its id and its title, as in ("mine.bound", "A bound")'
        )
    if not id.isprintable():
        raise KernelError(f"the id {id!a} has a character that cannot be printed")
    stated = formulas_of(given), as_term(then, BOOL)
    return Claim(id, *stated, expected, title=title, kind=kind, **details)


def _declared(claim: Claim) -> Claim:
    for declared in _listening.get():
        declared.append(claim)
    return claim


def lemma(
    id: str,
    title: str = "",
    *,
    given: Sequence[Expr] = (),
    then: Expr,
    source: Source | None = None,
    remark: str = "",
    matrices: Sequence[Matrix] = (),
    fixed_data: bool = False,
    defined_because: Sequence[Fact] = (),
    digits: int = DIGITS,
    kind: Kind = "lemma",
    short_proof: str = "",
) -> Callable[[Argument], Claim]:
    """Decorate the proof of a statement.

    One about `fixed_data` is at best certified. The facts `defined_because` help to show that the
    statement's divisors are not zero, and its other arguments in range. Its samples, near misses
    and tables are evaluated at `digits`. In a `short_proof`, `$[name]$` prints the formula of the
    step with that name, and `$$[name]$$` displays it.
    """
    details = dict(source=source, remark=remark, matrices=matrices, defined_because=defined_because)
    # Until it decorates a proof it is a statement, so that a bare `lemma(...)` is not lost.
    stated = _declared(_claim(id, title, given, then, Status.TESTED, kind, **details))
    expected = Status.CERTIFIED if fixed_data else Status.PROVED

    def with_proof(argument: Argument) -> Claim:
        for declared in _listening.get():
            if stated in declared:
                declared.remove(stated)
        proved = replace(stated, expected=expected, argument=argument, checks=Checks())
        proved = replace(proved, fixed_data=fixed_data, digits=digits, short_proof=short_proof)
        return _declared(proved)

    return with_proof


def statement(
    id: str,
    title: str,
    *,
    given: Sequence[Expr] = (),
    then: Expr,
    source: Source | None = None,
    remark: str = "",
    matrices: Sequence[Matrix] = (),
    defined_because: Sequence[Fact] = (),
    kind: Kind = "remark",
) -> Claim:
    """A statement with no proof. It is sampled, so it is at best tested."""
    details = dict(source=source, remark=remark, matrices=matrices, defined_because=defined_because)
    return _declared(_claim(id, title, given, then, Status.TESTED, kind, **details))


def computed(
    id: str,
    title: str = "",
    *,
    given: Sequence[Expr] = (),
    then: Expr,
    source: Source | None = None,
    remark: str = "",
    matrices: Sequence[Matrix] = (),
    digits: int = DIGITS,
    kind: Kind = "lemma",
) -> Claim:
    """A statement without symbols, certified by evaluating it exactly, or in Arb at `digits`.

    Its quantifiers range over indices. Its hypotheses must be shown to hold too.
    """
    details = dict(source=source, remark=remark, matrices=matrices, digits=digits, fixed_data=True)
    claim = _claim(id, title, given, then, Status.CERTIFIED, kind, **details)
    if claim.symbols:
        raise KernelError(f"{id} cannot be computed: give {claim.symbols[0].name} a value")
    return _declared(claim)


def cited(
    id: str,
    title: str,
    *,
    given: Sequence[Expr] = (),
    then: Expr,
    reference: str,
    defined_because: Sequence[Fact] = (),
    kind: Kind = "theorem",
) -> Claim:
    """A textbook theorem, taken on trust. Every result that rests on it lists it."""
    if not reference:
        raise KernelError(f"the cited theorem {id} needs a reference")
    details = dict(reference=reference, defined_because=defined_because)
    return _declared(_claim(id, title, given, then, Status.CITED, kind, **details))


def false_claim(
    id: str,
    title: str,
    *,
    given: Sequence[Expr] = (),
    then: Expr,
    at: Point,
    argument: Argument | None = None,
    instead: Sequence[Claim] = (),
    source: Source | None = None,
    remark: str = "",
    defined_because: Sequence[Fact] = (),
    kind: Kind = "remark",
    short_proof: str = "",
) -> Claim:
    """A tempting statement that is false `at` a point, and the results that hold `instead`.

    It is evaluated there; where that is impossible, `argument` derives its failure.
    """
    details = dict(source=source, remark=remark, instead=instead, defined_because=defined_because)
    refutation = dict(counterexample=at, argument=argument, short_proof=short_proof)
    return _declared(_claim(id, title, given, then, Status.REFUTED, kind, **details, **refutation))
