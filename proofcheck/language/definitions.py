"""Named terms, and the notation that they print in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import TRUE, conjunction
from proofcheck.kernel.terms import KernelError, Sort, Var, abstract, apply, arrow, substitute

from .expressions import Bool, Expr, Real, Value, as_symbol, as_term, symbol
from .facts import Fact
from .location import Location
from .names import plain_name
from .notation import About, Notation, Sign


def define(
    name: str,
    arguments: Sequence[Expr],
    body: Value | Callable[[Expr], Expr],
    *,
    meaning: str = "",
    notation: Notation | None = None,
    domain: Expr | None = None,
    because: Sequence[Fact] = (),
    sign: Callable[[Expr], Expr] | None = None,
    sort: Sort = Real,
    transparent: bool = False,
    standard: bool = False,
) -> Expr:
    """Define `name(arguments) = body`. Other symbols of the body become unwritten parameters.

    Citing the result in a step unfolds it; a `transparent` one always unfolds. A `standard` one
    of the library's, such as the absolute value, is left out of lists of notation; an author's is
    always listed.

    Each use must be shown to lie in `domain`, on which the facts `because` show the body to be
    defined. Without a domain, each use must show that the body is defined.

    A `sign`, such as `lambda h: h > 0`, is proved once from the body and `because`. Every step
    then knows it of each use.

    For recursion, the body is `lambda itself: If(n <= 0, base, step)`, whose values have `sort`.
    """
    explicit = [as_symbol(argument) for argument in arguments]
    own = as_symbol(symbol(name, arrow([each.sort for each in explicit], sort)))
    placeholder = Var("itself", own.sort)
    if isinstance(body, Expr) or not callable(body):
        term = as_term(body)
    else:
        term = as_term(body(Expr(placeholder)), sort)
    stated = TRUE if domain is None else as_term(domain, Bool)
    unwritten = (term.free | stated.free) - {*explicit, placeholder}
    implicit = sorted(unwritten, key=lambda each: (each.name, str(each.sort)))
    itself = None
    if placeholder in term.free:
        itself = Var("itself", arrow([each.sort for each in implicit], own.sort))
        term = substitute(term, {placeholder: apply(itself, *implicit)})
    elif domain is None:
        stated = conjunction(conditions(term))
    standard = standard and Location.of_caller().file.is_relative_to(Path(__file__).parents[1])
    parameters = (*implicit, *explicit)
    signed = None if sign is None else _sign(own.name, sign, term.sort, parameters)
    is_stated = domain is not None
    details = About(
        meaning, notation, len(implicit), transparent, standard, is_stated, tuple(because), signed
    )
    constant = Defined(own.name, parameters, term, stated, itself, details)
    return Expr(apply(constant, *implicit))


def _sign(name: str, sign: Callable[[Expr], Expr], sort: Sort, parameters: tuple[Var, ...]) -> Sign:
    if isinstance(sign, Expr) or not callable(sign):
        raise KernelError(f"the sign of {name} is a function of its value, such as lambda h: h > 0")
    value = Var("#value", sort)
    holds = abstract(value, as_term(sign(Expr(value)), Bool))
    if others := sorted(each.name for each in holds.free.difference(parameters)):
        raise KernelError(f"the sign of {name} mentions {others[0]}, which {name} does not")
    return Sign(holds, Location.of_caller())


def opaque_predicate(
    name: str, arguments: Sequence[Expr], *, meaning: str, notation: Notation | None = None
) -> Expr:
    """A predicate that only `meaning` explains, and only cited theorems describe."""
    parameters = tuple(as_symbol(argument) for argument in arguments)
    return Expr(Opaque(plain_name(name), parameters, About(meaning, notation)))
