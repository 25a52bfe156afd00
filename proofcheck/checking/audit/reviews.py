"""What cvc5 said, as text and as JSON."""

from collections import Counter
from collections.abc import Sequence

from ..failures import place, portable_path
from .crosscheck import Opinion, Review

MOST_LISTED = 10


def record(version: str, reviews: Sequence[Review]) -> dict[str, object]:
    exceptions = [
        {
            "id": each.claim.id,
            "step": each.step.name,
            "opinion": each.opinion,
            "detail": each.detail,
            "file": portable_path(each.step.location.file),
            "line": each.step.location.line,
        }
        for each in _exceptions(reviews)
    ]
    counts = Counter(each.opinion for each in reviews)
    return {
        "solver": "cvc5",
        "version": version,
        "steps": len(reviews),
        "counts": {opinion.value: counts[opinion] for opinion in Opinion},
        "exceptions": exceptions,
    }


def describe(version: str, reviews: Sequence[Review]) -> str:
    counts, exceptions = Counter(each.opinion for each in reviews), _exceptions(reviews)
    confirmed = counts[Opinion.CONFIRMED]
    share = f" ({confirmed * 1000 // len(reviews) / 10:g}%)" if reviews else ""
    lines = [
        f"cvc5 {version} confirmed {confirmed} of {len(reviews)} solver steps{share}: "
        f"{counts[Opinion.UNCONFIRMED]} unconfirmed, {counts[Opinion.DISPUTED]} disputed, "
        f"{counts[Opinion.ERROR]} void by an error."
    ]
    lines += [
        f'  {each.opinion}: {each.claim.id}, "{each.step.name}", at {place(each.step.location)}'
        + (f": {each.detail}" if each.detail else "")
        for each in exceptions[:MOST_LISTED]
    ]
    if len(exceptions) > MOST_LISTED:
        lines.append(f"  and {len(exceptions) - MOST_LISTED} more, which --json lists")
    return "\n".join(lines)


def _exceptions(reviews: Sequence[Review]) -> list[Review]:
    gravest_first = (Opinion.DISPUTED, Opinion.ERROR, Opinion.UNCONFIRMED)
    return [each for opinion in gravest_first for each in reviews if each.opinion == opinion]
