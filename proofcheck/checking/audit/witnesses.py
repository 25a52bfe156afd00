"""A seeded search for a point where a mutant is false. It never looks at the mutant's proof."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from proofcheck.kernel.terms import KernelError, Term, Var
from proofcheck.language.claims import Claim, Point

from ..legs import searched
from .mutants import Mutant

ATTEMPTS = 90  # after the points that the author gave


def search(mutant: Mutant) -> Mapping[str, str] | None:
    """Try the author's points; then random ones, and the author's with some symbols redrawn."""
    claim, original = mutant.claim, mutant.original
    given, draw = _given_points(original), original.checks.draw

    def start(attempt: int, random: Random) -> Mapping[Var, Term]:
        if attempt < len(given):
            return _values(claim, given[attempt])
        sources = [random.choice(given)] if given else []
        with suppress(Exception):  # the author's Python, which is only a source of guesses here
            sources += [draw(random)] if draw else []
        if not sources or attempt % 3 == 0:
            return {}
        values = _values(claim, random.choice(sources))
        suspects = [each for each in claim.symbols if each in values and each in mutant.before.free]
        if suspects and attempt % 3 == 1:
            del values[random.choice(suspects)]
        elif suspects:
            values = {each: values[each] for each in values if each not in suspects}
        return values

    return searched(claim.hypotheses, claim.conclusion, start, claim.id, len(given) + ATTEMPTS)


def _given_points(claim: Claim) -> list[Point]:
    checks = claim.checks
    return [
        *[each.counterexample for each in checks.near_misses if each.counterexample],
        *checks.edges,
        *[each.point for each in checks.instances],
        *[{**table.fixed, **row} for table in checks.tables for row in table.rows[:1]],
    ]


def _values(claim: Claim, point: Point) -> dict[Var, Term]:
    """The point may be one of a statement with other symbols."""
    values: dict[Var, Term] = {}
    for name, value in point.items():
        with suppress(KernelError):
            values |= claim.values({name: value})
    return values
