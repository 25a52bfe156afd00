"""The evidence's folder. Its `.smt2` files are always just those that its manifest lists."""

import json
from collections.abc import Mapping
from pathlib import Path

from proofcheck.owned import Layout, OwnedFolder

from .bundle import FORMAT, MANIFEST

_KEYS = dict(format=FORMAT, version=1, versions=dict, selected=list, axioms=dict, claims=list)
_LAYOUT = Layout("evidence", MANIFEST, _KEYS, indent=1, suffix=".smt2", is_exclusive=True)


def require_writable(folder: Path) -> None:
    """Fail now, and not after all the checking."""
    OwnedFolder(folder, _LAYOUT).require_free()


def write(folder: Path, bundle: Mapping[str, bytes]) -> None:
    steps = {name: content for name, content in bundle.items() if name != MANIFEST}
    OwnedFolder(folder, _LAYOUT).write(steps, json.loads(bundle[MANIFEST]), {})
