import os
import shlex
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.errors import InputError

from ..options import Json

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one with no Python.")]


def init(folder: Folder, json: Json = False) -> None:
    """Start a folder of your own lemmas, with one lemma and one check of block shapes."""
    from proofcheck.checking import own
    from proofcheck.checking.own.files import python_files
    from proofcheck.checking.own.marker import MARKER
    from proofcheck.files import write_files

    from .. import terminal

    template = Path(own.__file__).with_name("template")
    names = [MARKER, "network.py", "weights.py"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [folder / name for name in names if os.path.lexists(folder / name)]
        # The marker would make a lemma file of each script that is there.
        if found := next(chain(taken, python_files(folder)), None):
            raise InputError(f"{found} exists, so nothing was written; name a new folder")
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    write_files({folder / name: (template / name).read_bytes() for name in names})

    if json:
        print(terminal.as_json({"folder": str(folder), "written": names}))
        return
    path = shlex.quote(os.path.join(".", folder))
    print(f"Wrote {', '.join(names)} in {folder}. Lemma files are Python, and run as such. Try:")
    for command in (f"check {path}", f"show {path} mine.square", f"shapes {path}"):
        print(f"  proofcheck {command}")
    out = shlex.quote(os.path.join(".", folder, "report"))  # reports/ may hold another paper's
    print(f"  proofcheck report {path} --out {out}\n  pytest {path}")
