"""All about one result, for `proofcheck show`."""

from rich.console import Console

from proofcheck.checking.failures import assignments, place
from proofcheck.checking.results import Leg, Outcome, Result
from proofcheck.language.claims import Claim
from proofcheck.language.printing import statement_lines
from proofcheck.language.printing.printer import Printer
from proofcheck.report import records
from proofcheck.report.profile import Definition, definitions_of, lemmas_under, printer_for, prose
from proofcheck.status import Status

from .summary import heading, style
from .terminal import one_line, say


def print_page(out: Console, result: Result) -> None:
    claim = result.claim
    say(out, f"{claim.id}: {one_line(claim.title) or 'a helper lemma'}", style="bold")
    expected = "" if result.ok else f" (expected: {claim.expected})"
    say(out, f"Status: {result.verdict}{expected}", style=style(result))
    if claim.source:
        how = "read in the paper" if claim.source.read else "reconstructed, not the paper's text"
        say(out, f"Source: {claim.source.number} ({how})")
    if claim.reference:
        say(out, f"Taken on trust from: {claim.reference}")
    say(out, f"File: {place(claim.location)}")
    if claim.remark:
        say(out, f"\n{prose(claim.remark)}")
    for note in result.notes:
        say(out, f"Note: {note}.", style="yellow")
    is_false, printer = claim.counterexample is not None, printer_for(result)
    sections = {
        "Statement (claimed to be false)" if is_false else "Statement": _statement(claim, printer),
        "Witness": [assignments(records.point(claim.counterexample or {}))] if is_false else [],
        "What holds instead": [line for each in claim.instead for line in _quoted(each, printer)],
        "Definitions": [line for each in definitions_of(result) for line in _definition(each)],
        "Steps": _steps(result, printer),
        "Legs": [line for each in result.outcomes for line in _leg(each, printer)],
        "Lemmas under it": _underlying(result),
        "Textbook theorems assumed": [
            line for each in result.assumes for line in _quoted(each, printer)
        ],
    }
    for title, lines in sections.items():
        if lines:
            say(out, f"\n{title}", style="bold")
            say(out, "\n".join(lines), 2)


def _statement(claim: Claim, printer: Printer) -> list[str]:
    return statement_lines(claim.symbols, claim.hypotheses, claim.conclusion, printer)


def _quoted(claim: Claim, printer: Printer) -> list[str]:
    reference = f" ({claim.reference})" if claim.reference else ""
    return [heading(claim) + reference, *[f"  {each}" for each in _statement(claim, printer)]]


def _definition(definition: Definition) -> list[str]:
    body = f" := {definition.body}" if definition.body else " (an undefined predicate)"
    domain = f", for {definition.domain}" if definition.domain else ""
    sorts = f"With {definition.sorts}." if definition.sorts else ""
    words = f"{sorts} {definition.meaning}".strip()
    return [definition.written + body + domain, *([f"  {words}"] if words else [])]


def _steps(result: Result, printer: Printer) -> list[str]:
    lines = []
    steps = [outcome for outcome in result.outcomes if outcome.leg == Leg.STEP]
    for number, outcome in enumerate(steps, start=1):
        margin = "  " * (outcome.step.depth if outcome.step else 0)
        lines.append(f"{margin}{number}. {outcome.name}{_mark(outcome)}")
        if (goal := records.shown_goal(outcome)) is not None:
            lines.append(f"{margin}     {printer.print(goal)}")
    return lines


def _leg(outcome: Outcome, printer: Printer) -> list[str]:
    if outcome.leg == Leg.STEP:
        return []
    lines = [f'{outcome.leg} "{outcome.name}"{_mark(outcome)}: {outcome.detail}']
    if variant := outcome.variant:
        if outcome.leg == Leg.NEAR_MISS:
            lines += [f"  {line}" for line in _statement(variant, printer)]
        if at := records.point(variant.counterexample or variant.point):
            lines.append(f"  at    {assignments(at)}")
    return lines


def _mark(outcome: Outcome) -> str:
    if outcome.is_empty:
        return " [NO POINT]"
    return "" if outcome.passed else " [UNDECIDED]" if outcome.undecided else " [FAILED]"


def _underlying(result: Result) -> list[str]:
    lemmas = lemmas_under(result)
    lines = [
        f"{each.id} ({each.status}): {each.claim.title}" for each in lemmas if each.claim.title
    ]
    helpers = sorted((each for each in lemmas if not each.claim.title), key=lambda each: each.id)
    for status in Status:
        if ids := [each.id for each in helpers if each.status == status]:
            lines.append(f"helpers ({status}): {', '.join(ids)}")
    return lines
