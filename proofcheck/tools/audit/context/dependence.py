"""The names that may vary with another, though no formula in which they stand shows it."""

from collections import defaultdict
from collections.abc import Sequence

from .facts import Fact


def varying_with(letter: str, facts: Sequence[Fact]) -> set[str]:
    """The letters that a definition makes of it, or that words which were not read join to it."""
    worded = defaultdict[int, set[str]](set)
    for each in facts:
        worded[each.place] |= each.letters
    made = [
        (each.defines.letter, {name.letter for name in each.names})
        for each in facts
        if each.defines and each.left and each.left.kind != "call"
    ]
    made += [(each, letters) for letters in worded.values() for each in letters - {"*"}]
    found = {letter}
    while new := {each for each, sources in made if sources & found} - found:
        found |= new
    return found - {letter}
