"""The time limit, and reports of progress."""

from time import monotonic

from .problem import Listener, Progress

REPORT_EVERY = 0.2  # seconds


class OutOfTime(Exception):
    pass


class Clock:
    def __init__(self, timeout: float | None, listener: Listener | None) -> None:
        self._end = float("inf") if timeout is None else monotonic() + timeout
        self._listener, self._next_report = listener, 0.0
        self.state = Progress("domain", 0)

    def tick(self) -> None:
        now = monotonic()
        if now >= self._end:
            raise OutOfTime
        if self._listener and now >= self._next_report:
            self._next_report = now + REPORT_EVERY
            self._listener(self.state)
