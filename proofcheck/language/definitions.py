"""Named terms, and the notation that they print in."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from proofcheck.kernel.definitions import Defined, Opaque
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import TRUE, conjunction
from proofcheck.kernel.terms import (
    Arrow,
    KernelError,
    Sort,
    Var,
    abstract,
    apply,
    arrow,
    substitute,
)

from .expressions import Bool, Expr, Int, Real, Value, as_symbol, as_term, symbol
from .facts import Fact
from .location import Location
from .names import plain_name, plain_names
from .notation import PHRASE_SYMBOL, About, Notation, Sign, Size, arguments_of

Stated = Value | Sequence["Stated"] | None  # a size, as an author writes it


def define(
    name: str,
    arguments: Sequence[Expr],
    body: Value | Callable[[Expr], Expr],
    *,
    meaning: str = "",
    notation: Notation | None = None,
    phrase: str = "",
    sizes: Mapping[str, Stated] | None = None,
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

    A report says a formula by its `phrase`, such as "$U is compact". `sizes` gives, by name, the
    range of an index, or the size of each argument of a function: `dict(i=N, X=(d, n), U=[m])`.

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
    details = _worded(details, own.name, parameters, term.sort, phrase, sizes or {})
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


def _worded(
    details: About,
    name: str,
    parameters: Sequence[Var],
    sort: Sort,
    phrase: str,
    sizes: Mapping[str, Stated],
) -> About:
    named, sizes = {each.name: each for each in parameters}, plain_names(sizes)
    if unknown := sorted({*PHRASE_SYMBOL.findall(phrase), *sizes} - named.keys()):
        known = ", ".join(named) or "none"
        raise KernelError(f"{name} has no symbol {unknown[0]}; its symbols are: {known}")
    if phrase and sort != Bool:
        raise KernelError(f"{name} is a number, and only a formula can have a phrase")
    words = PHRASE_SYMBOL.sub("", phrase)
    # The report's own logic is in words too, and a phrase must not pass for it.
    if re.search(r"[^A-Za-z0-9 '-]|\b(and|or|if|then|for all|such that|there)\b", words):
        raise KernelError(
            f'the phrase of {name} must be one clause of plain words, such as "$U is compact", '
            'without punctuation, "and", "or", "if", "then" or a quantifier'
        )
    found = [
        (named[key], _size(each, named[key].sort, f"{key} in {name}"))
        for key, each in sizes.items()
    ]
    return replace(details, phrase=phrase.strip(), sizes=tuple(found))


def _size(stated: Stated, sort: Sort, whose: str) -> Size:
    if stated is None:
        return None
    if isinstance(sort, Arrow):
        sorts, listed = arguments_of(sort), stated if isinstance(stated, Sequence) else [stated]
        if len(listed) == len(sorts) and not isinstance(stated, str):
            return tuple(_size(*pair, whose) for pair in zip(listed, sorts, strict=True))
    elif sort == Int and not isinstance(stated, Sequence):
        return as_term(stated, Int)
    raise KernelError(
        f"the size of {whose} does not fit its sort: give an integer for an index, "
        "and for a function a list with an entry, or None, for each argument"
    )


def opaque_predicate(
    name: str,
    arguments: Sequence[Expr],
    *,
    meaning: str,
    notation: Notation | None = None,
    phrase: str = "",
    sizes: Mapping[str, Stated] | None = None,
) -> Expr:
    """A predicate that only `meaning` explains, and only cited theorems describe."""
    parameters = tuple(as_symbol(argument) for argument in arguments)
    details = _worded(About(meaning, notation), name, parameters, Bool, phrase, sizes or {})
    return Expr(Opaque(plain_name(name), parameters, details))
