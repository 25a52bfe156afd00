"""The bundled mathematics: a folder for each paper, and the facts that they share."""

from proofcheck import Claim, InputError
from proofcheck.errors import suggestion

__all__ = ["by_id"]


def by_id(id: str) -> Claim:
    """A result of a bundled paper, or a textbook theorem, to cite in a proof of your own."""
    from importlib import import_module
    from pkgutil import iter_modules

    from .common import textbook
    from .papers import PAPERS

    shelf = [
        import_module(f"{textbook.__name__}.{m.name}") for m in iter_modules(textbook.__path__)
    ]
    claims = [each for module in shelf for each in vars(module).values() if isinstance(each, Claim)]
    known = {each.id: each for each in claims if each.reference}
    known |= {claim.id: claim for paper in PAPERS for claim in paper.claims}
    if id not in known:
        hint = suggestion(id, known) or " `proofcheck check` lists them."
        raise InputError(f"there is no bundled result {id!r}.{hint}")
    return known[id]
