"""A new folder of lemmas, from the template."""

import os
from itertools import chain
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.files import write_files

from .files import python_files
from .marker import MARKER

_TEMPLATE = Path(__file__).with_name("template")


def start_folder(folder: Path) -> list[str]:
    """It overwrites nothing, and gives the names of the files that it wrote."""
    names = [MARKER, "network.py", "weights.py"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [folder / name for name in names if os.path.lexists(folder / name)]
        # The marker would make a lemma file of each script that is there.
        if found := next(chain(taken, python_files(folder)), None):
            raise InputError(f"{found} exists, so nothing was written; name a new folder")
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    write_files({folder / name: (_TEMPLATE / name).read_bytes() for name in names})
    return names
