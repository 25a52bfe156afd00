import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..options import Json

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one with no Python.")]


def init(folder: Folder, json: Json = False) -> None:
    """Start a folder of your own lemmas, with one lemma and one check of block shapes."""
    from proofcheck.checking.own.starting import start_folder

    from .. import terminal

    names = start_folder(folder)
    if json:
        print(terminal.as_json({"folder": str(folder), "written": names}))
        return
    path = shlex.quote(os.path.join(".", folder))
    print(f"Wrote {', '.join(names)} in {folder}. Lemma files are Python, and run as such. Try:")
    for command in (f"check {path}", f"show {path} mine.square", f"shapes {path}"):
        print(f"  proofcheck {command}")
    out = shlex.quote(os.path.join(".", folder, "report"))  # reports/ may hold another paper's
    print(f"  proofcheck report {path} --out {out}\n  pytest {path}")
