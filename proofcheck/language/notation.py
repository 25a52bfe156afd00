"""How a constant is written and treated. The kernel never reads this."""

import re
from dataclasses import dataclass, field
from typing import Any

from proofcheck.kernel.definitions import SUM
from proofcheck.kernel.terms import Arrow, Sort, Term, Var

from .location import Location

# The size of an index, or the shape of a function: a size for each of its arguments.
Size = Term | tuple["Size", ...] | None
Shape = tuple[Size, ...]

PHRASE_SYMBOL = re.compile(r"\$([A-Za-z]\w*'*)", re.ASCII)


def arguments_of(sort: Sort) -> list[Sort]:
    return [sort.argument, *arguments_of(sort.result)] if isinstance(sort, Arrow) else []


@dataclass(frozen=True)
class Notation:
    """How a constant is written.

    In a template, `$x` stands for the parameter `x`, and `$(x)` for it in brackets where needed.
    With `operator`, the constant takes a size and a function, and is written as a sum is.
    """

    text: str
    latex: str
    operator: bool = False
    _location: Location = field(default_factory=Location.of_caller, init=False, compare=False)


@dataclass(frozen=True)
class Sign:
    """What holds of a definition's value, throughout its domain."""

    holds: Term  # a predicate of the value, in the definition's parameters
    location: Location


@dataclass(frozen=True)
class About:
    """What the kernel does not need to know of a constant."""

    meaning: str = ""
    notation: Notation | None = None
    implicit: int = 0  # how many leading parameters go unwritten while they keep their own names
    transparent: bool = False
    standard: bool = False
    stated_domain: bool = False
    because: tuple[Any, ...] = ()  # the facts that show its body to be defined, and its sign
    sign: Sign | None = None
    phrase: str = ""
    sizes: tuple[tuple[Var, Size], ...] = ()


_SUM = About(notation=Notation("Σ", r"\sum", operator=True), standard=True)


def about(constant: Term) -> About:
    found = _SUM if constant is SUM else getattr(constant, "about", None)
    return found if isinstance(found, About) else About()
