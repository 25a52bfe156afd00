"""What an audit finds. All of it is plain text, but for the places in the paper."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from ..reading.latex.tokens import Token
from .document.parts import Document, Step

NOT_REACHED = "It was not reached before the time limit."


class Verdict(StrEnum):
    """The most doubtful come first."""

    REFUTED = "refuted"
    UNSUPPORTED = "unsupported"
    UNDECIDED = "undecided"
    UNREAD = "unread"
    PROVED = "proved"
    PREMISE = "premise"


@dataclass(frozen=True)
class Used:
    """One formula of a step's context, as it was read."""

    text: str
    latex: str
    origin: str  # such as "hypothesis", "definition", "earlier step" or "convention"
    token: Token | None = None  # a convention, such as that a size is at least 1, has no place


@dataclass(frozen=True)
class Finding:
    step: Step
    status: Verdict
    read: str = ""  # the step as it was read, if it was
    latex: str = ""  # the same, in LaTeX of our own making
    context: tuple[Used, ...] = ()
    witness: Mapping[str, str] | None = None  # each symbol's value
    reason: str = ""  # whole sentences: the sides at the witness, or why there is no answer
    missing: str = ""  # LaTeX for a line of context that might settle it, such as \eta > 0
    mend: str = ""  # a sentence on one small change with which it is proved
    rests_on: tuple[Step, ...] = ()  # the refuted and unsupported steps that its proof uses


@dataclass(frozen=True)
class Audit:
    document: Document
    findings: tuple[Finding, ...]  # one for each step, in reading order
    is_cut_short: bool = False  # by the time limit: the steps that were not reached are undecided

    @property
    def tally(self) -> dict[Verdict, int]:
        counts = Counter(each.status for each in self.findings)
        return {each: counts[each] for each in Verdict}
