"""A TOML file of claims, and their answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from proofcheck.errors import InputError
from proofcheck.files import read_toml

from .formal import Solver
from .result import TIMEOUT, Decision, decision
from .statement import Statement, read

MAX_CLAIMS = 500
BAD_INPUT = "bad input"

_KEYS = ("claim", "given", "int", "let", "var", "title", "status")
_STATUSES = ("proved", "refuted", "undecided", BAD_INPUT)
_EXAMPLE = 'a line [[case]], and under it claim = "log(x) <= x - 1" and given = ["x > 0"]'


@dataclass(frozen=True)
class Answer:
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
        return self.status == (self.expected or "proved")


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


def answers(
    cases: Sequence[Mapping[str, Any]],
    end: float | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> list[Answer]:
    """By the clock's `end`, if there is one; a claim then gets half of the time that is left."""
    found = []
    with Solver() as solver:
        for done, case in enumerate(cases):
            progress(f"case {done + 1}", done, len(cases))
            share = 1 if done == len(cases) - 1 else 0.5
            seconds = TIMEOUT if end is None else share * max(0.0, end - monotonic())
            heading = case["claim"], case.get("title", ""), case.get("status")
            given, ints, lets, names = (case.get(key, ()) for key in _KEYS[1:5])
            statement = None
            try:
                statement = read(case["claim"], given, ints, lets, names, 'var = ["{}"]')
                found.append(Answer(*heading, statement, decision(statement, solver, seconds)))
            except InputError as error:
                message = str(error).replace("--given", "hypothesis")
                message = message.replace("Add hypothesis", "Add the hypothesis")
                found.append(Answer(*heading, statement, error=message))
    return found
