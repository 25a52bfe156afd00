"""A run in which cvc5 answers each step too. It can make a step fail, and never make one pass."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.language.claims import Claim
from proofcheck.limits import NEVER, OUT_OF_TIME, Deadline, Progress, silent
from proofcheck.tactics.proof import Step

from ..derivation import Derivation
from ..failures import located, place
from ..results import Result
from ..runner import check

WORKER = (sys.executable, "-P", str(Path(__file__).with_name("cvc5_worker.py")))
STEP_SECONDS = 3.0  # for each strategy; on polynomials, cvc5 ignores its own limits
MOST_LISTED = 10

# Cylindrical coverings, and then linearisation: each closes steps on which the other is lost.
STRATEGIES = (("nl-cov=true", "nl-ext=light"), ("nl-cov=false", "nl-ext-rbound=true"))

_DISPUTED = Answer("sat", "the solvers disagree: z3 answers unsat, and cvc5 answers sat")
_UNASKED = Answer("unknown", "z3 did not show it")


class Opinion(StrEnum):
    CONFIRMED = "confirmed"
    UNCONFIRMED = "unconfirmed"
    DISPUTED = "disputed"
    ERROR = "error"


_OPINIONS = {"unsat": Opinion.CONFIRMED, "sat": Opinion.DISPUTED, "unknown": Opinion.UNCONFIRMED}


@dataclass(frozen=True)
class Review:
    """What cvc5 said of one solver step."""

    claim: Claim
    step: Step
    opinion: Opinion
    detail: str


class CrossCheck(SolverPool):
    """z3's pool, which passes on to cvc5 each step that z3 has shown. It serves one run."""

    def __init__(self) -> None:
        try:
            self.version = version("cvc5")
        except PackageNotFoundError:
            raise InputError(
                "--cross-check needs cvc5: install proofcheck with its `cross-check` extra, "
                "or run `pip install 'cvc5>=1.4.2'`"
            ) from None
        super().__init__()
        self._others = [
            SolverPool([*WORKER, *options], STEP_SECONDS, slow_is_unknown=True)
            for options in STRATEGIES
        ]
        self._steps: list[tuple[Claim, Step, str]] = []
        self._owed: set[str] = set()
        self._replies: dict[str, Answer] = {}

    def check(
        self, claims: Iterable[Claim], *, deadline: Deadline = NEVER, progress: Progress = silent
    ) -> list[Result]:
        return check(claims, deadline=deadline, progress=progress, pool=self, derived=self._expect)

    def reviews(self) -> list[Review]:
        answers = [self._replies.get(script, _UNASKED) for _, _, script in self._steps]
        return [
            Review(claim, step, _OPINIONS.get(answer.verdict, Opinion.ERROR), answer.detail)
            for (claim, step, _), answer in zip(self._steps, answers, strict=True)
        ]

    def __exit__(self, *exception: object) -> None:
        replies = dict(self._replies)  # without the errors that killing cvc5 is about to cause
        for other in self._others:
            other.__exit__(*exception)
        super().__exit__(*exception)
        self._replies = replies

    def _expect(self, claim: Claim, derivation: Derivation) -> None:
        self._steps += [(claim, step, script.text) for step, script in derivation.scripts]
        self._owed.update(script.text for _, script in derivation.scripts)

    def _ask(self, script: str) -> Answer:
        first = super()._ask(script)
        if first.verdict != "unsat" or script not in self._owed:
            return first
        self._replies[script] = Answer("unknown", OUT_OF_TIME)
        for other in self._others:
            if (second := other.submit(script).result()).verdict != "unknown":
                break
        self._replies[script] = second
        return _DISPUTED if second.verdict == "sat" else first


def record(version: str, reviews: Sequence[Review]) -> dict[str, object]:
    exceptions = [
        dict(id=each.claim.id, step=each.step.name, opinion=each.opinion, detail=each.detail)
        | located(each.step.location)
        for each in _exceptions(reviews)
    ]
    counts = Counter(each.opinion for each in reviews)
    return {
        "solver": "cvc5",
        "version": version,
        "steps": len(reviews),
        "counts": {opinion.value: counts[opinion] for opinion in Opinion},
        "exceptions": exceptions,
    }


def describe(version: str, reviews: Sequence[Review]) -> str:
    counts, exceptions = Counter(each.opinion for each in reviews), _exceptions(reviews)
    confirmed = counts[Opinion.CONFIRMED]
    share = f" ({confirmed * 1000 // len(reviews) / 10:g}%)" if reviews else ""
    lines = [
        f"cvc5 {version} confirmed {confirmed} of {len(reviews)} solver steps{share}: "
        f"{counts[Opinion.UNCONFIRMED]} unconfirmed, {counts[Opinion.DISPUTED]} disputed, "
        f"{counts[Opinion.ERROR]} void by an error."
    ]
    lines += [
        f'  {each.opinion}: {each.claim.id}, "{each.step.name}", at {place(each.step.location)}'
        + (f": {each.detail}" if each.detail else "")
        for each in exceptions[:MOST_LISTED]
    ]
    if len(exceptions) > MOST_LISTED:
        lines.append(f"  and {len(exceptions) - MOST_LISTED} more, which --json lists")
    return "\n".join(lines)


def _exceptions(reviews: Sequence[Review]) -> list[Review]:
    gravest_first = (Opinion.DISPUTED, Opinion.ERROR, Opinion.UNCONFIRMED)
    return [each for opinion in gravest_first for each in reviews if each.opinion == opinion]
