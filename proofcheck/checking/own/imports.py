"""Whether a file imports proofcheck, told from its syntax and without running it."""

import ast
import os
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

_OURS = ("proofcheck", "proofcheck_lemmas")
_IMPORT_LINE = re.compile(r"^\ufeff?[ \t]*(?:from|import)[ \t]+(\.*)([\w.]*)", re.MULTILINE)

_Import = tuple[int, str]  # the number of leading dots, and the rest of the name


def reaches_proofcheck(file: Path, root: Path) -> bool:
    """By itself, or through the files under `root` that it imports."""
    found = [file]
    for each in found:
        for level, name in _imports(each):
            if not level and name.partition(".")[0] in _OURS:
                return True
            found += [new for new in _neighbours(each, root, level, name) if new not in found]
    return False


def _imports(file: Path) -> Iterator[_Import]:
    if not os.path.isfile(file):
        return
    source = file.read_bytes()
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # Such a file cannot run, but the author of a lemma file must hear of it.
        lines = _IMPORT_LINE.findall(source.decode(errors="replace").replace("\0", ""))
        yield from ((len(dots), name) for dots, name in lines)
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)


def _neighbours(file: Path, root: Path, level: int, name: str) -> Iterator[Path]:
    """The files that the import may run, as `Importer` finds them."""
    parts = [part for part in name.split(".") if part]
    if level:
        starts = list(file.parents[level - 1 : level])
    elif not parts or parts[0] in sys.stdlib_module_names:
        starts = []
    else:
        starts = [file.parent, root, root.parent]
    for start in starts:
        for length in range(len(parts) + 1):
            place = start.joinpath(*parts[:length])
            modules = [Path(f"{place}.py")] if length else []
            modules += [place / "__init__.py"] if length or level else []
            yield from (e for e in modules if e.is_relative_to(root) and os.path.isfile(e))
