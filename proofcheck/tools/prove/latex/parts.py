"""A reading with only some of its hypotheses. A paper has many, and a step needs few."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from proofcheck.kernel.domains import conditions
from proofcheck.kernel.terms import Term
from proofcheck.language.claims import Claim

from ...reading.latex.claims import Reading
from ...reading.latex.closing import Hypothesis
from ...reading.latex.names import Name
from ...reading.latex.nodes import TRUE, Node
from ...reading.latex.tokens import Unread


def part(reading: Reading, given: Iterable[Hypothesis], conclusion: Node = TRUE) -> Reading:
    return replace(reading, conclusion=conclusion, given=tuple(given), narrow=None)


def tied(given: Sequence[Hypothesis], names: Collection[Name]) -> list[Hypothesis]:
    """Those that a chain of shared symbols ties to these. A size ties only facts on numbers."""
    reached, waiting = {*names}, {each: _ties(each.formula) for each in given}
    while new := [each for each, ties in waiting.items() if not ties or ties & reached]:
        for each in new:
            reached.update(each.formula.free)
            del waiting[each]
    return [each for each in given if each not in waiting]


def _ties(formula: Node) -> set[Name]:
    symbols = [e for e in formula.walk() if e.op == "symbol" and e.name in formula.free]
    if not any(each.axes or each.args for each in symbols) and not _has_function(formula):
        return {*formula.free}
    return {each.name for each in symbols if each.args or not each.is_whole}


def _has_function(formula: Node) -> bool:
    return any(each.op in ("apply", "gradient", "property") for each in formula.walk())


def near(reading: Reading) -> Reading:
    return part(reading, tied(reading.given, reading.conclusion.free), reading.conclusion)


def about(reading: Reading) -> Reading:
    """With the hypotheses that bring in no vector, sequence or function that the claim lacks."""

    def is_about(formula: Node) -> bool:
        kinds = [reading.types[e] for e in formula.free if e not in reading.conclusion.free]
        return not any(each.axes or each.indices or each.takes for each in kinds)

    return part(reading, [e for e in reading.given if is_about(e.formula)], reading.conclusion)


def groups(
    given: Sequence[Hypothesis], all_given: Sequence[Hypothesis]
) -> Iterator[list[Hypothesis]]:
    """These, in groups that share only integers."""
    waiting = list(given)
    while waiting:
        yield (group := tied(all_given, waiting[0].formula.free))
        waiting = [each for each in waiting[1:] if each not in group]


def translatable(reading: Reading) -> Reading:
    """Without the hypotheses that the kernel has no words for."""
    if _translates(reading):
        return reading
    kept = [each for each in reading.given if _translates(part(reading, [each]))]
    return part(reading, kept, reading.conclusion)


def _translates(reading: Reading) -> bool:
    with suppress(Unread):
        return bool(reading.claim)
    return False


def with_domains(reading: Reading) -> tuple[Claim, list[Hypothesis | None]]:
    """A hypothesis that holds is defined. The list says where each of the claim's comes from."""
    origins: dict[Term, Hypothesis | None] = {}
    for term, source in zip(reading.claim.hypotheses, reading.translation.sources, strict=True):
        for each in (*conditions(term), term):
            origins.setdefault(each, None if source is None else reading.given[source])
    return replace(reading.claim, hypotheses=tuple(origins)), list(origins.values())
