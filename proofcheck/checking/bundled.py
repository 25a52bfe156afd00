"""The claims that ship with the product. They are told from an author's by identity, not by id."""

import sys
import unicodedata
from collections.abc import Sequence
from functools import cache

from proofcheck.language.claims import Claim
from proofcheck.language.papers import Paper

_LEMMA_MODULES = ("proofcheck_lemmas.", "proofcheck.library.")


def bundled_papers() -> Sequence[Paper]:
    from proofcheck_lemmas.papers import PAPERS

    return PAPERS


def known_claims(papers: Sequence[Paper]) -> list[Claim]:
    """The papers' results, and the helpers and textbook theorems that have been imported."""
    modules = [sys.modules[name] for name in sorted(sys.modules) if name.startswith(_LEMMA_MODULES)]
    defined = [each for one in modules for each in vars(one).values() if isinstance(each, Claim)]
    return list(dict.fromkeys([*[claim for paper in papers for claim in paper.claims], *defined]))


def is_bundled(claim: Claim) -> bool:
    return _by_id().get(_folded(claim.id)) is claim


def impersonation(claim: Claim) -> str:
    """Why the claim may not have its id, if it may not. Only a citation must avoid a helper's."""
    owner = _by_id().get(_folded(claim.id), claim)
    if owner is claim or not (owner.title or claim.reference):
        return ""
    what = "textbook theorem" if owner.reference else "result"
    return f"the id {claim.id} is that of the bundled {what} {owner.id}; give this one another"


@cache
def _by_id() -> dict[str, Claim]:
    return {_folded(each.id): each for each in known_claims(bundled_papers())}


def _folded(id: str) -> str:
    return unicodedata.normalize("NFKC", id).casefold().strip()
