"""Errors whose text is meant for the user, and is shown without a traceback."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(Exception):
    """Bad input. The message names the place, the cause and the mend."""


class Unfinished(Exception):
    """A time limit was reached, or a solver broke down, before there was anything to give."""


@contextmanager
def prefixed(place: str) -> Iterator[None]:
    """Put these words before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def suggestion(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence with the known names that are nearest, or nothing if none is near."""
    known = list(dict.fromkeys(known))
    near = [each for each in known if name.lower() in (each.lower(), each.rpartition(".")[2])]
    near = near or get_close_matches(name, known, cutoff=likeness)
    return f" Did you mean {' or '.join(near)}?" if near else ""
