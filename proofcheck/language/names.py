"""Greek letters in names. Inside, a name is ASCII."""

import re
from collections.abc import Mapping
from typing import TypeVar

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
