"""The tools take one kind of time limit, and keep it where there is no alarm."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial

import numpy as np
import pytest

from proofcheck import InputError, Status, certify, partition, prove

CENTRES = np.random.default_rng(0).uniform(-1, 1, (2000, 4))
LONG = {
    "certify": partial(certify, "sin(9*a*d - b*c)", (-1, 1), cells=30),
    "partition": partial(partition, CENTRES, -(CENTRES**2).sum(1) / 2, box=(-1, 1), gap=0.001),
    "prove": partial(prove, "(a + b)^p <= 2^(p-1)*(a^p + b^p)", "a > 0 and b > 0 and p >= 1"),
}


@pytest.mark.parametrize("tool", LONG)
def test_a_limit_holds_outside_the_main_thread(tool):
    with ThreadPoolExecutor() as threads:
        found = threads.submit(LONG[tool], timeout=0.2).result()
    assert found.status is Status.UNDECIDED
    assert "time ran out" in repr(found) or "time limit" in repr(found)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), "5", True])
@pytest.mark.parametrize("tool", LONG)
def test_a_bad_limit_is_refused(tool, timeout):
    with pytest.raises(InputError, match="seconds above 0"):
        LONG[tool](timeout=timeout)


@pytest.mark.parametrize("timeout", [Decimal(600), np.int64(600), np.float32(600)], ids=repr)
def test_a_limit_may_be_any_kind_of_number(timeout):
    assert certify("x", (0, 1), cells=2, timeout=timeout).error
    assert partition([[1, 0], [-1, 0]], box=(-1, 1), timeout=timeout).live == (0, 1)
    assert prove("x^2 >= 0", timeout=timeout).status is Status.PROVED


def test_a_claim_may_have_no_limit():
    assert prove("exp(x) >= 1 + x", timeout=None).status is Status.PROVED
