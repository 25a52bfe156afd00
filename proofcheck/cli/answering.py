"""What `certify`, `partition` and `prove` answer with: text under headings, and an exit status."""

from collections.abc import Iterable
from textwrap import TextWrapper

from proofcheck.status import Status

from .options import Exit
from .terminal import console, one_line

EXITS = {
    Status.CERTIFIED: Exit.AS_EXPECTED,
    Status.REFUTED: Exit.FAILED,
    Status.UNDECIDED: Exit.UNDECIDED,
}


def block(lines: Iterable[tuple[str, str]], margin: int = 13) -> str:
    """Each heading in the margin, beside its text."""
    wrapper, shown = (
        TextWrapper(console().width, break_long_words=False, break_on_hyphens=False),
        [],
    )
    for heading, text in lines:
        for place, line in enumerate(map(one_line, text.splitlines() or [""])):
            wrapper.initial_indent = ("" if place else f"{heading} ").ljust(margin)
            wrapper.subsequent_indent = " " * (margin + len(line) - len(line.lstrip()))
            shown.append(wrapper.fill(line))
    return "\n".join(shown)
