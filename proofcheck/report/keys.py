"""Names that are safe in a label, a link or a file's name."""

import re


def key(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.:-]+", "-", name)


def exact_key(name: str) -> str:
    """The same, with the code of each character that `key` would lose."""
    return re.sub(r"[^A-Za-z0-9_.:-]", lambda found: f"u{ord(found[0]):04x}", name)


def file_key(name: str) -> str:
    return key(name).replace(":", "-")
