"""Proves or refutes a typed inequality. docs/prove.md says which of these modules are trusted."""

from os import PathLike, fspath

TIMEOUT = 10.0  # seconds for a claim, unless a limit is given


def is_file_of_claims(name: object) -> bool:
    return isinstance(name, str | PathLike) and str(fspath(name)).lower().endswith(".toml")
