"""A TOML file of claims, and their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofcheck.errors import InputError
from proofcheck.files import read_toml
from proofcheck.limits import NEVER, Deadline, Progress, silent
from proofcheck.status import Status

from . import TIMEOUT
from .formal import Solver
from .result import Decision, decision
from .statement import Statement, Texts, read

MAX_CLAIMS = 500
BAD_INPUT = "bad input"

_KEYS = ("claim", "given", "int", "let", "var", "title", "status")
_STATUSES = (Status.PROVED, Status.REFUTED, Status.UNDECIDED, BAD_INPUT)
_EXAMPLE = 'a line [[case]], and under it claim = "log(x) <= x - 1" and given = ["x > 0"]'


@dataclass(frozen=True)
class Reply:
    """There is a decision, or else an error. There is a statement if the text could be read."""

    typed: str
    title: str = ""
    expected: str | None = None
    statement: Statement | None = None
    decision: Decision | None = None
    error: str = ""

    @property
    def status(self) -> str:
        return self.decision.status if self.decision else BAD_INPUT

    @property
    def is_as_expected(self) -> bool:
        return self.status == (self.expected or Status.PROVED)

    @property
    def is_surprise(self) -> bool:
        """Against a status that its author stated."""
        return self.expected not in (None, self.status)


def read_cases(path: Path) -> list[dict[str, Any]]:
    """The file's form is checked here. A fault in one claim's text leaves the others their turn."""
    table = read_toml(path)
    if unknown := sorted(table.keys() - {"case"}):
        raise InputError(f"{path}: {unknown[0]!r} is not a key here. Give each claim {_EXAMPLE}.")
    cases = table.get("case")
    cases = [cases] if isinstance(cases, dict) else cases
    if not cases or not isinstance(cases, list) or not all(isinstance(c, dict) for c in cases):
        raise InputError(f"{path} has no list of claims. Give each claim {_EXAMPLE}.")
    if len(cases) > MAX_CLAIMS:
        raise InputError(f"{path} has {len(cases):,} claims, and the limit is {MAX_CLAIMS}")
    for number, case in enumerate(cases, 1):
        place = f"{path}, case {number}"
        if unknown := [key for key in case if key not in _KEYS]:
            raise InputError(f"{place}: {unknown[0]!r} is not one of the keys {', '.join(_KEYS)}")
        if not isinstance(case.get("claim"), str):
            raise InputError(f'{place} needs a claim in quotes, as in claim = "exp(x) > 0"')
        if not isinstance(case.get("title", ""), str):
            raise InputError(f"{place}: the title must be in quotes")
        if "status" in case:
            case["status"] = " ".join(str(case["status"]).lower().split())
            if case["status"] not in _STATUSES:
                raise InputError(
                    f"{place}: the status {case['status']!r} is not one of {', '.join(_STATUSES)}"
                )
    return cases


def answer(
    claim: str, given: Texts, ints: Texts, lets: Texts, names: Texts, deadline: Deadline
) -> Reply:
    """Of one claim, whose bad input is raised."""
    with Solver() as solver:  # z3 starts while the text is read
        statement = read(claim, given, ints, lets, names)
        return Reply(claim, statement=statement, decision=decision(statement, solver, deadline))


def answers(
    cases: Sequence[Mapping[str, Any]], deadline: Deadline = NEVER, progress: Progress = silent
) -> list[Reply]:
    """A claim gets half of the time that is left, or `TIMEOUT` if there is no limit."""
    found = []
    with Solver() as solver:
        for done, case in enumerate(cases):
            progress(f"case {done + 1}", done, len(cases))
            share = 1 if done == len(cases) - 1 else 0.5
            own = Deadline(TIMEOUT) if deadline.seconds_left() is None else deadline.share(share)
            heading = case["claim"], case.get("title", ""), case.get("status")
            given, ints, lets, names = (case.get(key, ()) for key in _KEYS[1:5])
            statement = None
            try:
                statement = read(case["claim"], given, ints, lets, names, 'var = ["{}"]')
                found.append(Reply(*heading, statement, decision(statement, solver, own)))
            except InputError as error:
                message = str(error).replace("--given", "hypothesis")
                message = message.replace("Add hypothesis", "Add the hypothesis")
                found.append(Reply(*heading, statement, error=message))
    return found
