"""What stands in a probability or an indicator: relations, and unions and meets of events."""

import re
from dataclasses import replace

from .arguments import Arguments
from .expressions import linked
from .spans import OPENING
from .spellings import WORD
from .syntax import Syntax
from .tokens import tokenize
from .unknowns import Sort

_JOINS = {r"\cup": "or", r"\bigvee": "or", r"\cap": "and", r"\bigwedge": "and"}
SOME_EVENT = r"\indicator"  # stands before an event that may have only a name
_SOME = (r"\exists", r"\bigcup")
_SUCH = re.compile(r"[,:]?(?:suchthat|with|s\.?t\.?)?:?")
_NAME = r"(?:\\mathcal )?(?:{ )?[A-Z](?: })?(?: _ (?:\w|{ [\w +-]* }))?"
_NAMED = re.compile(rf"({_NAME}|(?:{_NAME}|[a-z]) \\in {_NAME})( \^ (?:c|{{ c }}|\\complement))?")


class Events(Arguments):
    def _event(self, first: int, stop: int) -> Syntax | None:
        """That which stands from the first place to the stop."""
        token = self.signs[first].token
        if self._text(first) in _SOME:
            return self._some(first, stop)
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

    def _some(self, first: int, stop: int) -> Syntax | None:
        """One of many events occurs where the greatest of their indicators is positive."""
        if self._text(first) == r"\exists":
            level = list(self._level(first + 1, stop))
            marks = [
                at for at in level if self._text(at) in (":", ",") or self._text(at)[0] == WORD
            ]
            if not marks or self._text(marks[0] - 1) == r"\exists":
                return None
            start = next((at for at in level if at > marks[0] and at not in marks), stop)
            said = "".join(self._text(at).lstrip(WORD) for at in range(marks[0], start))
            scripts = f"_{{{self._latex(first + 1, marks[0])}}}" * bool(_SUCH.fullmatch(said))
        else:
            start = self._past_scripts(first + 1)
            scripts = self._latex(first + 1, start) * self._is_set_off(start, stop)
        event = self._latex(start, stop)
        if not (scripts and event) or any(each in event for each in _SOME):
            return None
        tokens = tokenize(rf"\max{scripts} {SOME_EVENT} [ {event} ] > 0")
        parser = type(self)([replace(self.signs[first].token, text=e.text) for e in tokens])
        return parser._tried(lambda: parser.whole(parser.statement()))

    def _is_bracket(self, first: int, stop: int) -> bool:
        return self._text(first) in OPENING - {r"\langle"} and self._past(first) == stop > first + 1

    def _is_set_off(self, first: int, stop: int) -> bool:
        """In X \\in A \\cup B, the union is of two sets, and not of two events."""
        latex = self._latex(first, stop)
        return self._is_bracket(first, stop) or (
            r"\in" not in latex and bool(_NAMED.fullmatch(latex))
        )

    def is_named(self, first: int, stop: int) -> bool:
        return bool(_NAMED.fullmatch(self._latex(first, stop)))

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
