"""The sign that a definition carries: a lemma of its own, which each step that meets it borrows."""

from functools import cache

from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.primitives import TRUE
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import Term, apply
from proofcheck.language.claims import Applied, Claim
from proofcheck.language.notation import Sign, about

from .theorems import borrowed


def sign_of(head: Defined, args: tuple[Term, ...]) -> Theorem | None:
    if (sign := about(head).sign) is None:
        return None
    return borrowed(Applied(_lemma(head, sign), dict(zip(head.parameters, args, strict=True))))


@cache
def _lemma(constant: Defined, sign: Sign) -> Claim:
    return Claim(
        f"definition.{constant.name}.sign",
        () if constant.domain == TRUE else (constant.domain,),
        apply(sign.holds, apply(constant, *constant.parameters)),
        argument=lambda p: p._show_sign(constant),
        defined_because=about(constant).because,
        location=sign.location,
    )
