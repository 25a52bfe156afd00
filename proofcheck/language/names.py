"""The names of symbols. They are ASCII, and a Greek letter goes by its name."""

import re
from collections.abc import Mapping
from typing import TypeVar

from proofcheck.kernel.terms import Var

T = TypeVar("T")

GREEK = dict(
    zip(
        "alpha beta gamma delta eps epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma "
        "tau phi chi psi omega Gamma Delta Theta Lambda Xi Phi Psi Omega ell".split(),
        "αβγδεϵζηθικλμνξρστφχψωΓΔΘΛΞΦΨΩℓ",
        strict=True,
    )
)
_NAMES = {letter: name for name, letter in GREEK.items()}
_NAMES |= {"µ": "mu", "ϕ": "phi", "π": "pi", "Σ": "Sigma", "Π": "Pi", "υ": "upsilon"}
_ALONE = re.compile(f"(?<![^_])[{''.join(_NAMES)}](?![^_'0-9])")


def plain_name(name: str) -> str:
    return _ALONE.sub(lambda found: _NAMES[found[0]], name)


def plain_names(values: Mapping[str, T]) -> dict[str, T]:
    return {plain_name(name): each for name, each in values.items()}


def fresh(symbol: Var, taken: frozenset[Var]) -> Var:
    """The symbol, with as many primes as make its name new."""
    names = {each.name for each in taken}
    while symbol.name in names:
        symbol = Var(symbol.name + "'", symbol.sort)
    return symbol
