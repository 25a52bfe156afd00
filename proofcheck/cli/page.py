"""All about one result, for `proofcheck show`."""

from collections.abc import Iterable, Iterator

from proofcheck.checking.failures import assignments, place
from proofcheck.checking.results import Leg, Outcome, Result
from proofcheck.language.claims import Claim
from proofcheck.language.printing.printer import Printer
from proofcheck.report import records
from proofcheck.status import Status

from .summary import heading, style
from .terminal import one_line, say


def print_page(result: Result) -> None:
    claim = result.claim
    say(f"{claim.id}: {one_line(claim.title) or 'a helper lemma'}", style="bold")
    expected = "" if result.ok else f" (expected: {claim.expected})"
    say(f"Status: {result.verdict}{expected}", style=style(result))
    if claim.source:
        how = "read in the paper" if claim.source.read else "reconstructed, not the paper's text"
        say(f"Source: {claim.source.number} ({how})")
    if claim.reference:
        say(f"Taken on trust from: {claim.reference}")
    say(f"File: {place(claim.location)}")
    if claim.remark:
        say(f"\n{records.prose(claim.remark)}")
    for note in result.notes:
        say(f"Note: {note}.", style="yellow")
    is_false, printer = claim.counterexample is not None, records.printer_for(result)
    sections: dict[str, Iterable[str]] = {
        "Statement (claimed to be false)" if is_false else "Statement": _statement(claim, printer),
        "Witness": [assignments(records.point(claim.counterexample or {}))] if is_false else [],
        "What holds instead": _quoted(claim.instead, printer),
        "Definitions": _definitions(result),
        "Steps": _steps(result, printer),
        "Legs": _legs(result, printer),
        "Lemmas under it": _underlying(result),
        "Textbook theorems assumed": _quoted(result.assumes, printer),
    }
    for title, lines in sections.items():
        if body := "\n".join(lines):
            say(f"\n{title}", style="bold")
            say(body, 2)


def _statement(claim: Claim, printer: Printer) -> list[str]:
    sorts = [f"for any {'; '.join(printer.declarations(claim.symbols))}"] if claim.symbols else []
    given = [f"given {printer.print(each)}" for each in claim.hypotheses]
    return [*sorts, *given, f"then  {printer.print(claim.conclusion)}"]


def _quoted(claims: Iterable[Claim], printer: Printer) -> Iterator[str]:
    for claim in claims:
        yield heading(claim) + (f" ({claim.reference})" if claim.reference else "")
        yield from (f"  {each}" for each in _statement(claim, printer))


def _definitions(result: Result) -> Iterator[str]:
    for each in records.definitions_of(result):
        body = f" := {each.body}" if each.body else " (an undefined predicate)"
        yield each.written + body + (f", for {each.domain}" if each.domain else "")
        sorts = f"With {each.sorts}." if each.sorts else ""
        if words := f"{sorts} {each.meaning}".strip():
            yield f"  {words}"


def _steps(result: Result, printer: Printer) -> Iterator[str]:
    steps = [outcome for outcome in result.outcomes if outcome.leg == Leg.STEP]
    for number, outcome in enumerate(steps, start=1):
        margin = "  " * (outcome.step.depth if outcome.step else 0)
        yield f"{margin}{number}. {outcome.name}{_mark(outcome)}"
        if (goal := records.shown_goal(outcome)) is not None:
            yield f"{margin}     {printer.print(goal)}"


def _legs(result: Result, printer: Printer) -> Iterator[str]:
    for outcome in (each for each in result.outcomes if each.leg != Leg.STEP):
        yield f'{outcome.leg} "{outcome.name}"{_mark(outcome)}: {outcome.detail}'
        if variant := outcome.variant:
            if outcome.leg == Leg.NEAR_MISS:
                yield from (f"  {line}" for line in _statement(variant, printer))
            if at := records.point(variant.counterexample or variant.point):
                yield f"  at    {assignments(at)}"


def _mark(outcome: Outcome) -> str:
    if outcome.is_empty:
        return " [NO POINT]"
    return "" if outcome.passed else " [UNDECIDED]" if outcome.undecided else " [FAILED]"


def _underlying(result: Result) -> Iterator[str]:
    lemmas = records.lemmas_under(result)
    yield from (f"{e.id} ({e.status}): {e.claim.title}" for e in lemmas if e.claim.title)
    for status in Status:
        if ids := sorted(e.id for e in lemmas if e.status == status and not e.claim.title):
            yield f"helpers ({status}): {', '.join(ids)}"
