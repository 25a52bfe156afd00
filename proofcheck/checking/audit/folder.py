"""The evidence's folder. Its `.smt2` files are always just those that its manifest lists."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from proofcheck.limits import Deadline, OutOfTime, Progress
from proofcheck.owned import Layout, OwnedFolder

from ..derivation import reachable
from ..run import Run, run_checks
from ..selection import Selection
from .bundle import FORMAT, MANIFEST, bundle

_KEYS = dict(format=FORMAT, version=1, versions=dict, selected=list, axioms=dict, claims=list)
_LAYOUT = Layout("evidence", MANIFEST, _KEYS, indent=1, suffix=".smt2", is_exclusive=True)


def write(folder: Path, bundle: Mapping[str, bytes]) -> None:
    steps = {name: content for name, content in bundle.items() if name != MANIFEST}
    OwnedFolder(folder, _LAYOUT).write(steps, json.loads(bundle[MANIFEST]), {})


def write_evidence(
    selection: Selection, out: Path, deadline: Deadline, progress: Progress
) -> tuple[Run, list[str]]:
    """The run, and the files: none unless all has loaded, is as expected, and was done in time."""
    OwnedFolder(out, _LAYOUT).require_free()  # now, and not after all the checking
    run, files = Run([], []), {}
    with suppress(OutOfTime):
        claims, found = [], reachable(selection.claims)
        while claim := deadline.run(lambda: next(found, None)):
            claims.append(claim)
            progress(f"deriving {claim.id}", len(claims), len(claims) + 1)
        run = run_checks(claims, deadline, progress)
        if all(each.ok for each in run.results) and not selection.problems:
            results = [*run.results, *run.variants]
            files = deadline.run(lambda: bundle(selection.claims, results, progress))
    if files:
        write(out, files)
    return run, sorted(files)
