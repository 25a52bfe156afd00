"""How a search ends at its deadline, and tells of its progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from proofcheck.limits import OutOfTime

TIME_RAN_OUT = "The time ran out."

Report = Callable[[int, int], None]  # the lower and the upper bound so far


@contextmanager
def until_the_deadline() -> Iterator[None]:
    """A `Deadline.check` ends the block. An interruption may lose a box, so it is passed on."""
    try:
        yield
    except OutOfTime as error:
        if not error.args:
            raise
