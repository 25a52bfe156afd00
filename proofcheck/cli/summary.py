"""A run of the checker in the terminal: its progress, verdicts, failures and exit status."""

import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Sized
from contextlib import contextmanager, redirect_stdout

from rich.text import Text

from proofcheck.checking.bundled import is_bundled
from proofcheck.checking.failures import describe_check, describe_verdict, place
from proofcheck.checking.results import Leg, Outcome, Result
from proofcheck.checking.run import Checker, Run, run_checks
from proofcheck.checking.selection import Selection
from proofcheck.language.claims import Claim
from proofcheck.limits import Deadline, Progress
from proofcheck.report.records import textbook_theorems

from .options import Exit
from .terminal import console, counted, one_line, progress_bar, say, unloaded

LETTERS = {
    Leg.STEP: ("D", "derivation"),
    Leg.COMPUTATION: ("C", "computation"),
    Leg.SAMPLES: ("S", "samples"),
    Leg.INSTANCE: ("I", "instance"),
    Leg.WITNESS: ("W", "witness"),
    Leg.NEAR_MISS: ("N", "near miss"),
    Leg.SHAPES: ("M", "matrix shapes"),
    Leg.TABLE: ("T", "table"),
}
MARKS = [("!", "before a leg that did not pass"), ("?", "before one that found no point")]
GAP = "  "
NARROWEST_TITLE = 36  # with fewer columns left, a title goes below its row
MOST_LISTED = 3  # checks that stopped for one reason


@contextmanager
def watching() -> Iterator[Progress]:
    with progress_bar() as progress, redirect_stdout(sys.stderr):  # a proof may print
        yield progress


def watched(claims: Sequence[Claim], deadline: Deadline, checker: Checker | None = None) -> Run:
    with watching() as progress:
        return run_checks(claims, deadline, progress, checker)


def exit_of(run: Run) -> Exit:
    if all(result.ok for result in run.results):
        return Exit.AS_EXPECTED
    only_limits = run.failures and all(each.undecided for _, each in run.failures)
    return Exit.UNDECIDED if only_limits else Exit.FAILED


def finish(selection: Selection, exit: Exit) -> Exit:
    """Say last what did not load, so that no tally hides it, and give the exit status."""
    sys.stdout.flush()
    for problem in selection.problems:
        print(f"proofcheck: {problem}", file=sys.stderr)
    return Exit.BAD_INPUT if selection.problems else exit


def print_table(results: list[Result]) -> None:
    out, header = console(), ["Result", "Paper", "Legs", "Verdict"]
    rows = [[each.id, _number(each.claim), _legs(each), _verdict(each)] for each in results]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    margin = sum(widths) + len(GAP) * len(widths)
    is_wide = margin + NARROWEST_TITLE <= out.width
    heads = GAP.join([*map(str.ljust, header, widths), "Title" if is_wide else ""])
    out.print(heads.rstrip(), style="bold")
    for (*cells, verdict), result in zip(rows, results, strict=True):
        start, title = GAP.join([*map(str.ljust, cells, widths), ""]), one_line(result.claim.title)
        if is_wide:
            title = f"\n{' ' * margin}".join(textwrap.wrap(title, out.width - margin))
            out.print(Text.assemble(start, (verdict.ljust(widths[-1]), style(result)), GAP, title))
            continue
        if len(start + verdict) > out.width and ", " in verdict:
            verdict, _, rest = verdict.partition(", ")
            title = f"{title} ({rest})".lstrip()
        out.print(Text.assemble(start, (verdict, style(result))), soft_wrap=True)
        if title:
            say(title, 4, "dim")
    _print_notes(results)


def _print_notes(results: list[Result]) -> None:
    used = "".join(map(_legs, results))
    print()
    if key := [f"{sign} {words}" for sign, words in [*LETTERS.values(), *MARKS] if sign in used]:
        say(f"Legs: {', '.join(key)}.", style="dim")
    if any(_number(each.claim).endswith("*") for each in results):
        say("* Our statement is a reconstruction, and not the paper's text.", style="dim")
    for result in results:
        for note in result.notes:
            say(f"Note on {result.id}: {note}.", style="yellow")
    if cited := textbook_theorems(results):
        say("\nTextbook theorems assumed (`proofcheck show ID` prints each):", style="bold")
        for claim in cited:
            say(heading(claim), 2)


def heading(claim: Claim) -> str:
    is_own = claim.reference and not is_bundled(claim)
    whose = f" [the author's own citation, at {place(claim.location)}]" if is_own else ""
    return f"{claim.id}{whose}: {one_line(claim.title)}"


def print_failures(run: Run) -> None:
    for claim, outcome in run.failures:
        if not outcome.undecided:
            _print_check("FAILED", claim, outcome)
    stopped: dict[str, list[tuple[Claim, Outcome]]] = defaultdict(list)
    for claim, outcome in run.limits:
        stopped[outcome.detail].append((claim, outcome))
    for reason, checks in stopped.items():
        if len(checks) > MOST_LISTED:
            say(f"\nUNDECIDED {len(checks)} checks: {reason}", style="yellow")
            continue
        for claim, outcome in checks:
            _print_check("UNDECIDED", claim, outcome)
    lowered = [result for result in run.results if result.lowered_by and not result.ok]
    if lowered and exit_of(run) == Exit.FAILED:
        say("\n" + "\n".join(map(describe_verdict, lowered)))


def _print_check(word: str, claim: Claim, outcome: Outcome) -> None:
    first, _, rest = describe_check(claim, outcome).partition("\n")
    say(f"\n{word} {first}", style="yellow" if outcome.undecided else "bold red")
    say(rest)


def tally(results: list[Result], problems: Sized = ()) -> str:
    """`problems` kept some lemmas from loading, so that not all can be as expected."""
    if not results:
        return f"No result was checked. {unloaded(problems)}".rstrip()
    statuses = Counter(result.status for result in results)
    counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    if unexpected := sum(not result.ok for result in results):
        counts += f"; {unexpected} not as expected"
    elif not problems:
        counts += "; all as expected"
    return f"{counted(len(results), 'result')}: {counts}. {unloaded(problems)}".rstrip()


def style(result: Result) -> str:
    return "green" if result.ok else "bold red"


def _number(claim: Claim) -> str:
    if claim.source is None:
        return "-"
    return one_line(claim.source.number) + ("" if claim.source.read else "*")


def _verdict(result: Result) -> str:
    expected = result.claim.expected
    return result.verdict if result.status == expected else f"{result.status}, not {expected}"


def _legs(result: Result) -> str:
    present = {each.leg for each in result.outcomes}
    marks = {each.leg: "?" for each in result.outcomes if each.is_empty}
    marks |= {each.leg: "!" for each in result.outcomes if not each.passed}
    legs = [marks.get(leg, "") + LETTERS[leg][0] for leg in LETTERS if leg in present]
    return "".join(legs) or "-"
