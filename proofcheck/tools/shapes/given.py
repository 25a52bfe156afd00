"""The option `--sizes d=2,n=3`."""

import re
from collections.abc import Collection, Iterable

from proofcheck.errors import InputError, suggestion

from .sizes import MOST_DIGITS


def read_sizes(listed: str) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for part in filter(None, map(str.strip, listed.split(","))):
        name, equals, value = map(str.strip, part.partition("="))
        if not (name and equals and value):
            raise InputError(f"--sizes: cannot read {part!r}; write it as in d=2,n=3,P=4")
        if name in sizes:
            raise InputError(f"--sizes: {name} is given twice")
        if not re.fullmatch("[0-9]+", value):
            raise InputError(
                f"--sizes: {name} = {value} breaks the condition that a size is a whole number, "
                "at least 1, written in digits"
            )
        if len(value) > MOST_DIGITS:
            raise too_large(f"{name} has {len(value)} digits")
        sizes[name] = int(value)
    return sizes


def require_known(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(
                f"--sizes: there is no size {name!r} to give.{suggestion(name, known)} "
                f"The sizes are {', '.join(sorted(known)) or 'all fixed'}."
            )


def too_large(what: str) -> InputError:
    return InputError(
        f"--sizes: {what}, and the limit is {MOST_DIGITS} digits. A size left out stays symbolic."
    )
