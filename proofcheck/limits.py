"""A limit on wall time, which can interrupt an author's proof or an evaluation."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from fractions import Fraction
from typing import NoReturn, TypeVar, TypeVarTuple

from .errors import InputError
from .numbers import exact_number

T = TypeVar("T")
Args = TypeVarTuple("Args")
Progress = Callable[[str, int, int], None]  # what is being done, how much is done, and of how much

OUT_OF_TIME = "the time limit was reached"
LONGEST_WAIT = 1e6  # seconds; timers refuse much longer ones
AGAIN = 1.0  # seconds between alarms, as the work may drop one
SOON = 0.01  # seconds until the next alarm, after one that is known to be lost
UNWINDING = 0.2  # seconds that interrupted work gets to clean up


class OutOfTime(BaseException):
    """Not an `Exception`, so that it passes the handlers of the code that it interrupts."""


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else time.monotonic() + min(seconds, LONGEST_WAIT)

    @staticmethod
    def after(timeout: object, name: str = "timeout") -> "Deadline":
        """From what a user gave: a number of seconds, or None for no limit."""
        if timeout is None or timeout == float("inf"):
            return NEVER
        with suppress(InputError):
            if not isinstance(timeout, str) and (seconds := exact_number(timeout, name)) > 0:
                return Deadline(float(min(seconds, Fraction(LONGEST_WAIT))))
        raise InputError(f"{name} is {timeout!r}: give a number of seconds above 0")

    def seconds_left(self) -> float | None:
        return None if self._end is None else max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        """For work that may stop only here. Unlike an interruption, this error has `args`."""
        if self.seconds_left() == 0:
            raise OutOfTime(self)

    def share(self, part: float) -> "Deadline":
        """An earlier one, after this part of the time that is left."""
        left = self.seconds_left()
        return Deadline(None if left is None else left * part)

    def within(self, seconds: float) -> "Deadline":
        left = self.seconds_left()
        return Deadline(seconds if left is None else min(left, seconds))

    def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Raise `OutOfTime` when time is up, also in the middle of the work."""
        if (seconds := self.seconds_left()) == 0:
            raise OutOfTime
        if seconds is None:
            return work(*args)
        alarm_is_free = _has_alarm() and signal.getitimer(signal.ITIMER_REAL)[0] == 0
        return (_under_alarm if alarm_is_free else _in_thread)(lambda: work(*args), seconds)

    def attempt(self, work: Callable[[*Args], T], *args: *Args) -> T | None:
        """As `run`, but nothing when time is up."""
        with suppress(OutOfTime):
            return self.run(work, *args)
        return None


NEVER = Deadline(None)


def silent(doing: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


class _Worker(threading.Thread):
    """It is interrupted only while nobody holds its gate."""

    def __init__(self, target: Callable[[], None]) -> None:
        super().__init__(target=copy_context().run, args=[target], daemon=True)
        self.gate = threading.RLock()

    def interrupt(self) -> None:
        with self.gate:
            thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(OutOfTime)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        self.join(UNWINDING)


def _in_thread(work: Callable[[], T], seconds: float) -> T:
    """Work that sleeps through the interruption is left behind, and its result is never read."""
    outcome: list[Future[T]] = []

    def target() -> None:
        with suppress(OutOfTime):
            found: Future[T] = Future()
            try:
                found.set_result(work())
            except BaseException as error:
                found.set_exception(error)
            outcome.append(found)

    worker = _Worker(target)
    worker.start()
    try:
        worker.join(seconds)
    finally:
        if is_late := not outcome:
            worker.interrupt()
    if is_late:
        raise OutOfTime
    return outcome[0].result()


def _under_alarm(work: Callable[[], T], seconds: float) -> T:
    """Better where it can be had: only a signal stops one long operation on huge integers."""
    hook = sys.unraisablehook

    def ring_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an alarm that goes off inside a finalizer, and would warn of it."""
        if lost.exc_type is OutOfTime:
            signal.setitimer(signal.ITIMER_REAL, SOON, AGAIN)
        else:
            hook(lost)

    previous = signal.signal(signal.SIGALRM, _interrupt)
    try:
        try:
            sys.unraisablehook = ring_again
            signal.setitimer(signal.ITIMER_REAL, seconds, AGAIN)
            return work()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:  # again, since the alarm may have cut the first one short
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
        sys.unraisablehook = hook


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off `OutOfTime` until the block ends: inside `threading`, it could leave a lock held."""
    if isinstance(worker := threading.current_thread(), _Worker):
        with worker.gate:
            yield
        return
    is_ours = _has_alarm() and signal.getsignal(signal.SIGALRM) is _interrupt
    left = signal.setitimer(signal.ITIMER_REAL, 0)[0] if is_ours else 0
    end = time.monotonic() + left
    try:
        yield
    finally:
        if left:
            if (left := end - time.monotonic()) <= 0:
                raise OutOfTime
            signal.setitimer(signal.ITIMER_REAL, left, AGAIN)


def _has_alarm() -> bool:
    exists = hasattr(signal, "SIGALRM") and hasattr(signal, "setitimer")
    return exists and threading.current_thread() is threading.main_thread()


def _interrupt(*_: object) -> NoReturn:
    raise OutOfTime
