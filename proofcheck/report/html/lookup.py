"""Where a reader finds what a name means, and which results speak of it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from markupsafe import Markup, escape

from proofcheck.kernel.terms import Var
from proofcheck.language.claims import Claim
from proofcheck.language.notation import about
from proofcheck.language.papers import Paper, Section

from ..typesetting.definitions import Named, needed

_TOKEN = re.compile(r"(<mi\b[^>]*>)([^<]*)")


def unwritten(constants: Iterable[Named]) -> Iterator[tuple[Named, Var]]:
    """Each definition with each symbol that it takes from the place where it is used."""
    return ((each, x) for each in constants for x in each.parameters[: about(each).implicit])


class Introductions:
    """A symbol has no meaning of its own. It has what the author's prose says of it."""

    def __init__(self, paper: Paper) -> None:
        self._uses = [
            (section, set(unwritten(needed(claim.statement for claim in section.claims))))
            for section in paper.sections
        ]

    def of(self, symbol: Var, claim: Claim, stated: Sequence[Named]) -> tuple[Section | None, str]:
        """What the claim's section says, or one that gives the symbol to the same definition."""
        roles = [each for each in unwritten(stated) if each[1] == symbol]
        own = [section for section, _ in self._uses if claim in section.claims]
        alike = [section for section, uses in self._uses if uses.intersection(roles)]
        mention = f"${symbol.name}$"
        for section in [*own, *alike]:
            sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])", section.introduction)
            if found := [each for each in sentences if mention in each]:
                return section, " ".join(found)
        return None, ""


def linked(markup: Markup, targets: Mapping[str, str]) -> Markup:
    """With a link on each name, which `targets` gives as MathML. One without a target has none.

    Browsers have no links in MathML, but allow one of HTML inside a token. The Tab key passes
    these by, since the entry lists each name once more.
    """

    def link(found: re.Match[str]) -> str:
        if not (target := targets[found[0]]):
            return found[0]
        opening = f'<a href="#{escape(target)}" tabindex="-1">'
        return _TOKEN.sub(lambda token: f"{token[1]}{opening}{token[2]}</a>", found[0])

    names = "|".join(map(re.escape, sorted(targets, key=len, reverse=True)))
    return Markup(re.sub(names, link, str(markup))) if targets else markup
