"""Verdicts on random claims, held to an evaluation that shares no code with the product."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from mpmath import mp
from random_claims import DIGITS, RELATIONS, RandomClaim, real

from proofcheck import InputError
from proofcheck.kernel import pool
from proofcheck.limits import Deadline, OutOfTime
from proofcheck.tools.prove import deciding, sampling, witnesses
from proofcheck.tools.prove.formal import Solver
from proofcheck.tools.prove.result import decision
from proofcheck.tools.prove.statement import read


def verdict(seed, solver, steps):
    random = Random(seed)
    claim = RandomClaim(random)
    try:
        found = solver.decision(claim.text, claim.given, steps)
    except InputError:
        return "bad input"
    allowed, about = RELATIONS[claim.relation], (seed, claim.text, claim.given)
    with mp.workdps(DIGITS):
        if found.status == "proved":
            for point in claim.points(random, 150):
                with suppress(OverflowError):  # but an undefined point fails the test
                    assert claim.order(point) in (*allowed, 0 if is_near(claim, point) else None), (
                        about
                    )
        if found.status == "refuted":
            with suppress(OverflowError, ValueError):  # a value such as sqrt(2) is no fraction
                point = next(claim.points(random, 999))
                point |= {name: real(value) for name, value in found.witness.items()}
                assert claim.admits(point), about
                order = claim.order(point)
                assert order not in allowed or (order == 0 and is_near(claim, point)), about
    return found.status


def is_near(claim, point):
    """The sides differ, by less than the evaluation can be trusted to tell."""
    return claim.left(point) != claim.right(point) or max(map(abs, point.values())) > 5


class Limited(Solver):
    """Its limit is in steps, so that a verdict does not depend on the machine's speed."""

    steps = 0

    def tick(self):
        self.steps -= 1
        if self.steps < 0:
            raise OutOfTime

    def close(self):
        """The child is idle between steps, so it can serve the next claim."""
        if self.steps >= 0:
            super().close()

    def __exit__(self, *_):
        super().close()

    def decision(self, claim, given, steps):
        self.steps = steps
        return decision(read(claim, given), self, Deadline(600))


@pytest.fixture(scope="module")
def solver():
    with pytest.MonkeyPatch.context() as patch, Limited() as each:
        patch.setattr(pool, "EFFORT", 200_000)
        yield each


def test_proofs_have_no_counterexample_and_witnesses_break_the_claim(solver):
    counts = Counter(verdict(seed, solver, 40) for seed in range(100))
    assert counts["proved"] >= 5
    assert counts["refuted"] >= 20


def blind(monkeypatch):
    """No witness is found, and floats pass every step: only the trusted rules refuse a proof."""
    monkeypatch.setattr(deciding.Inquiry, "_example", lambda *_: True)
    monkeypatch.setattr(witnesses, "first", lambda *_: None)
    monkeypatch.setattr(witnesses, "tightest", lambda *_: None)
    monkeypatch.setattr(sampling, "seems_true", lambda *_: True)
    monkeypatch.setattr(sampling, "seems_defined", lambda *_: True)
    values = sampling.values
    monkeypatch.setattr(sampling, "values", lambda *args: (v := values(*args)[0], 0 * v + 1e300))


def test_the_rules_prove_nothing_false_even_when_the_floats_mislead(solver, monkeypatch):
    blind(monkeypatch)
    counts = Counter(verdict(seed, solver, 60) for seed in range(100, 115))
    assert counts["undecided"] >= 5
    assert not counts["refuted"]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x^y > 0", "x >= 0 and y >= 0"),
        ("0^y = 0", "y >= 0"),
        ("x^x < 1", "0 <= x < 1"),
        ("x^17 >= 0", "x <= 1"),
        ("(x^2)^(1/2) = x", "x <= 1"),
        ("sign(x)*x > 0", "x <= 1"),
        ("atan(1/x) + atan(x) >= pi/2", "x != 0"),
        ("a^t*b^(1-t) < t*a + (1-t)*b", "a > 0 and b > 0 and 0 < t < 1"),
    ],
)
def test_a_claim_that_fails_at_an_edge_is_not_proved(solver, monkeypatch, claim, given):
    blind(monkeypatch)
    assert solver.decision(claim, given, 60).status == "undecided"
