"""A time limit keeps what was finished, with or without an alarm signal."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofcheck import Real, lemma, symbol
from proofcheck.checking.runner import check
from proofcheck.limits import Deadline, OutOfTime, uninterrupted

x = symbol("x", Real)


@pytest.fixture(params=["alarm", "no alarm"], autouse=True)
def platform(request, monkeypatch):
    if request.param == "no alarm":
        for name in ("SIGALRM", "setitimer", "getitimer", "alarm"):
            monkeypatch.delattr(signal, name)


def spin(*_):
    while True:
        pass


@pytest.mark.parametrize("work", [spin, lambda: time.sleep(600)], ids=["spin", "sleep"])
def test_work_is_interrupted_in_any_thread(work):
    with ThreadPoolExecutor() as threads, pytest.raises(OutOfTime):
        threads.submit(Deadline(0.05).run, work).result()
    with pytest.raises(OutOfTime):
        Deadline(0.05).run(work)


def test_a_result_and_an_error_come_through():
    assert Deadline(600).run(lambda: 7) == 7
    with pytest.raises(ZeroDivisionError):
        Deadline(600).run(lambda: 1 / 0)


def test_an_uninterrupted_block_is_finished_first():
    done = []

    def work():
        with uninterrupted():
            time.sleep(0.5)
            done.append(True)
        spin()

    with pytest.raises(OutOfTime):
        Deadline(0.3).run(work)
    assert done


@pytest.mark.parametrize("order", [1, -1], ids=["quick first", "quick last"])
@pytest.mark.slow
def test_a_quick_lemma_keeps_its_verdict_beside_one_that_hangs(order):
    quick = lemma("t.quick", "Quick", then=x * x >= 0)(lambda p: p.qed())
    hanging = lemma("t.hanging", "Hanging", then=x * x >= 0)(spin)
    check([quick])  # so that nothing is left to import
    results = {
        each.id: each.status for each in check([quick, hanging][::order], deadline=Deadline(3))
    }
    assert results == {"t.quick": "proved", "t.hanging": "undecided"}


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_an_alarm_inside_a_finalizer_rings_again_without_a_warning():
    if not hasattr(signal, "SIGALRM"):
        pytest.skip("a thread is interrupted in another way")

    class Dropped:
        def __del__(self):
            signal.raise_signal(signal.SIGALRM)

    def work():
        Dropped()
        time.sleep(30)

    with pytest.raises(OutOfTime):
        Deadline(600).run(work)
