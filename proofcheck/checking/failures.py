"""Why a result is not as expected, in words for the terminal and for pytest."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from proofcheck.language.claims import Claim
from proofcheck.language.location import Location
from proofcheck.language.printing import TEXT, text

from .results import Leg, Outcome, Result

_PACKAGES = ("proofcheck", "proofcheck_lemmas")


def portable_path(file: Path) -> str:
    """The path from the package that holds the file, which is the same on every machine."""
    starts = [position for position, part in enumerate(file.parts) if part in _PACKAGES]
    return "/".join(file.parts[starts[-1] :]) if starts else file.name


def located(location: Location) -> dict[str, object]:
    return {"file": portable_path(location.file), "line": location.line}


def place(location: Location) -> str:
    """`file:line`, as an editor would open it from the current folder."""
    file, here = location.file, Path.cwd()
    return f"{file.relative_to(here) if file.is_relative_to(here) else file}:{location.line}"


def assignments(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def failed_checks(results: Iterable[Result]) -> list[tuple[Claim, Outcome]]:
    """The checks that did not pass, of the results and of all that is under them."""
    reached = dict.fromkeys(each for result in results for each in [*result.underlying(), result])
    return [(each.claim, check) for each in reached for check in each.outcomes if not check.passed]


def describe_check(claim: Claim, outcome: Outcome) -> str:
    """A failed check: its name and place, the goal, and any confirmed counterexample."""
    subject, step = outcome.variant or claim, outcome.step
    hypotheses = step.hypotheses if step else subject.hypotheses
    goal = step.goal if step else subject.conclusion
    sorts = TEXT.declarations(goal.free.union(*[each.free for each in hypotheses]))
    lines = [
        f'{claim.id}, {outcome.leg} "{outcome.name}": {outcome.detail}',
        f"  at {place(step.location if step else subject.location)}",
        *([f'  in the step "{step.name}"'] if step and outcome.leg != Leg.STEP else []),
        *([f"  for any: {'; '.join(sorts)}"] if sorts else []),
        *[f"  given: {text(each)}" for each in hypotheses],
        f"  goal: {text(goal)}",
    ]
    lines += [f"  {each}" for each in outcome.hints]
    if outcome.counterexample:
        lines.append(f"  counterexample: {assignments(outcome.counterexample)}")
    return "\n".join(lines)


def describe_verdict(result: Result) -> str:
    """One line on a result that is not as expected, which names the lemmas at fault."""
    line = f"{result.id} is {result.status}, and should be {result.claim.expected}"
    if result.status == result.claim.expected:
        line = f"{result.id} is {result.status}, but one of its checks failed"
    if not result.lowered_by:
        return line
    causes = [each for each in result.underlying() if not each.ok and not each.lowered_by]
    names = [each.id for each in causes or result.lowered_by]
    return f"{line}: it rests on {', '.join(names)}"
