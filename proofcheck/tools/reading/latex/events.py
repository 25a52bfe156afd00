"""What stands in a probability or an indicator: relations, and unions and meets of events."""

import re

from .arguments import Arguments
from .expressions import linked
from .spans import OPENING
from .syntax import Syntax
from .unknowns import Sort

_JOINS = {r"\cup": "or", r"\bigvee": "or", r"\cap": "and", r"\bigwedge": "and"}
_NAME = r"(?:\\mathcal )?(?:{ )?[A-Z](?: })?(?: _ (?:\w|{ [\w +-]* }))?"
_NAMED = re.compile(rf"({_NAME}|(?:{_NAME}|[a-z]) \\in {_NAME})( \^ (?:c|{{ c }}|\\complement))?")


class Events(Arguments):
    def _event(self, first: int, stop: int) -> Syntax | None:
        """That which stands from the first place to the stop."""
        token = self.signs[first].token
        cuts = [at for at in self._level(first, stop) if self._text(at) in _JOINS]
        if words := {_JOINS[self._text(at)] for at in cuts}:
            spans = zip([first, *[at + 1 for at in cuts]], [*cuts, stop], strict=True)
            parts = [
                found for span in spans if self._is_set_off(*span) if (found := self._event(*span))
            ]
            is_whole = len(words) == 1 and len(parts) == len(cuts) + 1
            return linked(words.pop(), token, "", *parts) if is_whole else None
        if self._is_bracket(first, stop):
            with self.nested():
                return self._event(first + 1, stop - 1)
        self.at = first
        return self._named(first, stop) or self._before(stop, self._either)

    def _is_bracket(self, first: int, stop: int) -> bool:
        return self._text(first) in OPENING - {r"\langle"} and self._past(first) == stop > first + 1

    def _is_set_off(self, first: int, stop: int) -> bool:
        """In X \\in A \\cup B, the union is of two sets, and not of two events."""
        latex = self._latex(first, stop)
        return self._is_bracket(first, stop) or (
            r"\in" not in latex and bool(_NAMED.fullmatch(latex))
        )

    def _named(self, first: int, stop: int) -> Syntax | None:
        """An event that has only a name holds where its indicator is 1."""
        found = _NAMED.fullmatch(self._latex(first, stop))
        if not found or (found[2] and r"\in" in found[1]):
            return None
        token, latex = self.signs[first].token, rf"\mathbf{{1}}_{{{found[1]}}}"
        written = Syntax("written", token, latex, tuple(self._mentioned(first, stop)))
        indicator = Syntax("unknown", token, latex, (written,), Sort.MEMBERS.label)
        return linked(
            "relation", token, "!=" if found[2] else "=", indicator, Syntax("number", token, "1")
        )
