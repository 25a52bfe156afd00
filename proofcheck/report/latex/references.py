"""How the appendix refers to results."""

from collections.abc import Sequence

from proofcheck.checking.results import Result
from proofcheck.language.claims import Claim

from ..outline import Outline
from ..typesetting.prose import code, listing, plural


def is_stated(outline: Outline, claim: Claim) -> bool:
    """Whether the part that holds the claim is printed."""
    return ("cited" if claim.reference else "statements") in outline.config.parts


def anchor(label: str, number: str) -> str:
    return rf"\pfclabel{{{label}}}{{{number}}}"


def number(outline: Outline, claim: Claim) -> str:
    is_linked = is_stated(outline, claim)
    return rf"\ref{{{outline.labels[claim]}}}" if is_linked else outline.numbers[claim]


def references(outline: Outline, claims: Sequence[Claim]) -> str:
    """Such as "Results 1 and 4, and T2". A claim outside the appendix goes by its id."""
    inside = [claim for claim in outline.numbers if claim in claims]
    results = [number(outline, claim) for claim in inside if not claim.reference]
    others = [number(outline, claim) for claim in inside if claim.reference]
    others += [code(claim.id) for claim in claims if claim not in outline.numbers]
    if results:
        results[0] = f"{plural('Result', results)}~{results[0]}"
    return listing(results + others)


def assumed(outline: Outline, result: Result) -> str:
    """The textbook theorems under a result, with runs as ranges."""
    ends = [[number(outline, claim) for claim in run] for run in outline.assumed_runs(result)]
    return ", ".join(f"{e[0]}--{e[-1]}" if len(e) > 2 else ", ".join(e) for e in ends)
