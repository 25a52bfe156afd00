"""Named terms, and the notation that they print in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..kernel.definitions import SUM, Defined, Opaque
from ..kernel.domains import conditions
from ..kernel.primitives import TRUE, conjunction
from ..kernel.terms import BOOL, REAL, Sort, Term, Var, apply, arrow, substitute
from .claims import Location
from .expressions import Expr, Value, as_symbol, as_term, symbol
from .names import plain_name

if TYPE_CHECKING:
    from ..tactics.facts import Fact


@dataclass(frozen=True)
class Notation:
    """How a constant is written.

    In a template, `$x` stands for the parameter `x`, and `$(x)` for it in brackets where needed.
    With `operator`, the constant takes a size and a function, and is written as a sum is.
    """

    text: str
    latex: str
    operator: bool = False


@dataclass(frozen=True)
class About:
    """What the kernel does not need to know of a constant."""

    meaning: str = ""
    notation: Notation | None = None
    implicit: int = 0  # how many leading parameters go unwritten while they keep their own names
    transparent: bool = False
    standard: bool = False
    stated_domain: bool = False
    because: tuple[Fact, ...] = ()


_SUM = About(notation=Notation("Σ", r"\sum", operator=True), standard=True)


def about(constant: Term) -> About:
    found = _SUM if constant is SUM else getattr(constant, "about", None)
    return found if isinstance(found, About) else About()


def define(
    name: str,
    arguments: Sequence[Expr],
    body: Value | Callable[[Expr], Expr],
    *,
    meaning: str = "",
    notation: Notation | None = None,
    domain: Expr | None = None,
    because: Sequence[Fact] = (),
    sort: Sort = REAL,
    transparent: bool = False,
    standard: bool = False,
) -> Expr:
    """Define `name(arguments) = body`. Other symbols of the body become unwritten parameters.

    Citing the result in a step unfolds it; a `transparent` one always unfolds. A `standard` one
    of the library's, such as the absolute value, is left out of lists of notation; an author's is
    always listed.

    Each use must be shown to lie in `domain`, on which the facts `because` show the body to be
    defined. Without a domain, each use must show that the body is defined.

    For recursion, the body is `lambda itself: If(n <= 0, base, step)`, whose values have `sort`.
    """
    explicit = [as_symbol(argument) for argument in arguments]
    own = as_symbol(symbol(name, arrow([each.sort for each in explicit], sort)))
    placeholder = Var("itself", own.sort)
    if isinstance(body, Expr) or not callable(body):
        term = as_term(body)
    else:
        term = as_term(body(Expr(placeholder)), sort)
    stated = TRUE if domain is None else as_term(domain, BOOL)
    unwritten = (term.free | stated.free) - {*explicit, placeholder}
    implicit = sorted(unwritten, key=lambda each: (each.name, str(each.sort)))
    itself = None
    if placeholder in term.free:
        itself = Var("itself", arrow([each.sort for each in implicit], own.sort))
        term = substitute(term, {placeholder: apply(itself, *implicit)})
    elif domain is None:
        stated = conjunction(conditions(term))
    standard = standard and Location.of_caller().file.is_relative_to(Path(__file__).parents[1])
    details = About(
        meaning, notation, len(implicit), transparent, standard, domain is not None, tuple(because)
    )
    constant = Defined(own.name, (*implicit, *explicit), term, stated, itself, details)
    return Expr(apply(constant, *implicit))


def opaque_predicate(
    name: str, arguments: Sequence[Expr], *, meaning: str, notation: Notation | None = None
) -> Expr:
    """A predicate that only `meaning` explains, and only cited theorems describe."""
    parameters = tuple(as_symbol(argument) for argument in arguments)
    return Expr(Opaque(plain_name(name), parameters, About(meaning, notation)))
