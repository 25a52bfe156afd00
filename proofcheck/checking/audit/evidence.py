"""The evidence for results that hold: a file for each solver step, and how the steps compose.

The `.smt2` files in its folder are always just those that its manifest lists.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from proofcheck.errors import InputError
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import spine
from proofcheck.language.claims import Claim
from proofcheck.language.printing import sorts_of, text
from proofcheck.limits import Deadline, OutOfTime, Progress
from proofcheck.owned import Layout, OwnedFolder, Record, digest

from ..derivation import derive, derive_afresh, reachable
from ..failures import located, portable_path
from ..results import Result
from ..run import Run, run_checks
from ..selection import Selection
from .annotation import annotated, readable

FORMAT, VERSION = "proofcheck-evidence", 1
MANIFEST = "manifest.json"
LONGEST_ID = 60  # characters of it in a file's name

Source = tuple[str, str]  # a kind, and which one of that kind

_AXIOM_NAMES = {formula: name for name, formula in AXIOMS.items()}
_RULES = {
    "assume": "a hypothesis in force",
    "instance": "instantiating a quantifier",
    "witness": "choosing a witness",
    "induct": "induction",
}
_KEYS = dict(format=FORMAT, version=1, versions=dict, selected=list, axioms=dict, claims=list)
_LAYOUT = Layout("evidence", MANIFEST, _KEYS, indent=1, suffix=".smt2", is_exclusive=True)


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
            files = deadline.run(bundle, selection.claims, results, progress)
    if files:
        write(out, files)
    return run, sorted(files)


def write(folder: Path, bundle: Mapping[str, bytes]) -> None:
    steps = {name: content for name, content in bundle.items() if name != MANIFEST}
    OwnedFolder(folder, _LAYOUT).write(steps, json.loads(bundle[MANIFEST]), {})


def bundle(
    selected: Sequence[Claim], results: Sequence[Result], progress: Progress
) -> dict[str, bytes]:
    """`results` are those of all that the selected claims reach, with instances and near misses."""
    if failed := [each.id for each in results if not each.ok]:
        raise ValueError(f"there is no evidence for {failed[0]}, which is not as expected")
    ordered = _in_order(results)
    width = len(str(len(ordered)))
    keys = {
        result.claim: f"{position:0{width}}-{_plain(result.id)}"
        for position, result in enumerate(ordered, start=1)
    }
    files: dict[str, bytes] = {}
    claims = []
    for done, result in enumerate(ordered):
        progress(f"writing {result.id}", done, len(ordered))
        claims.append(_described(result, keys) | {"steps": _steps(result.claim, keys, files)})
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "versions": {name: version(name) for name in ("proofcheck", "z3-solver")},
        "selected": [keys[each] for each in selected],
        "axioms": {name: text(formula) for name, formula in AXIOMS.items()},
        "claims": claims,
        "files": {name: digest(files[name]) for name in sorted(files)},
    }
    return files | {MANIFEST: f"{json.dumps(manifest, indent=1)}\n".encode()}


def _in_order(results: Sequence[Result]) -> list[Result]:
    """Each claim once, after those that it uses."""
    return list({e.claim: e for result in results for e in [*result.underlying(), result]}.values())


def _plain(id: str) -> str:
    return re.sub(r"[^a-z0-9_.]+", "-", id.lower())[:LONGEST_ID].strip("-.") or "claim"


def _described(result: Result, keys: Mapping[Claim, str]) -> Record:
    claim = result.claim
    record: Record = {
        "key": keys[claim],
        "id": claim.id,
        "status": result.status,
        "symbols": sorts_of(claim.symbols),
        "hypotheses": [text(each) for each in claim.hypotheses],
        "conclusion": text(claim.conclusion),
        **located(claim.location),
        "uses": [keys[each.claim] for each in result.uses],
        "assumes": [keys[each] for each in result.assumes],
        "instances": [keys[each] for each in claim.checks.instances],
        "near_misses": [keys[each] for each in claim.checks.near_misses],
    }
    if claim.reference:
        record["reference"] = claim.reference
    if claim.counterexample is not None:
        values = claim.values(claim.counterexample)
        record["witness"] = dict(sorted((each.name, text(values[each])) for each in values))
    return record


def _steps(claim: Claim, keys: Mapping[Claim, str], files: dict[str, bytes]) -> list[Record]:
    """The claim's named steps. Their files are added to `files`."""
    owed: list[Theorem] = []
    derivation = derive_afresh(claim, owed)
    checked = [script.text for _, script in derive(claim).scripts]
    if [script.text for _, script in derivation.scripts] != checked or (
        derivation.error or derivation.uses != derive(claim).uses
    ):
        raise InputError(
            f"the proof of {claim.id} changes from one run to the next, so no evidence was "
            "written. Make it depend on nothing but its statement and its lemmas."
        )
    names, parts = {}, {}
    for number, step in enumerate(derivation.steps, start=1):
        parts[step] = [each for each in reversed(owed) if each.origin is step]
        for part, theorem in enumerate(parts[step], start=1):
            names[theorem] = f"{keys[claim]}-{number:02}-{part:02}.smt2"

    aim = "that it is false at its witness" if claim.counterexample is not None else "it"
    records: list[Record] = []
    for number, (step, theorems) in enumerate(parts.items(), start=1):
        queries = []
        for part, theorem in enumerate(theorems, start=1):
            sources = [_sources(premise, names, keys) for premise in theorem.premises]
            heading = [
                f"proofcheck evidence, version {VERSION}. The answer is unsat only if the goal, "
                "which is asserted last, follows from the premises.",
                f"claim: {claim.id}",
                f"step {number} of {len(parts)} in showing {aim}: {step.name}",
                f"part {part} of {len(theorems)}, towards: {readable(step.goal)}",
                f"at {portable_path(step.location.file)}:{step.location.line}",
            ]
            files[names[theorem]] = annotated(theorem, heading, list(map(_said, sources))).encode()
            premises = [[{kind: name} for kind, name in each] for each in sources]
            queries.append({"file": names[theorem], "premises": premises})
        about = {"name": step.name, "goal": readable(step.goal), "depth": step.depth}
        records.append(about | located(step.location) | {"queries": queries})
    return records


def _sources(
    premise: Theorem, names: Mapping[Theorem, str], keys: Mapping[Claim, str]
) -> list[Source]:
    """What the kernel derived a premise from, down to the nearest solver steps."""
    found: dict[Source, None] = {}
    seen, stack = set(), [premise]
    while stack:
        if (theorem := stack.pop()) in seen:
            continue
        seen.add(theorem)
        match theorem.rule:
            case "solve":
                found["step", names[theorem]] = None
                continue
            case "borrow" if isinstance(theorem.origin, Claim):
                found["lemma", keys[theorem.origin]] = None
            case "axiom":
                found["axiom", _AXIOM_NAMES[theorem.conclusion]] = None
            case "unfold":
                head = spine(operation(theorem.conclusion)[1][0])[0]
                found["definition", getattr(head, "name", "")] = None
            case "assume" if theorem.conclusion in premise.hypotheses:
                found["rule", "assume"] = None
            case "instance" | "witness" | "induct":
                found["rule", theorem.rule] = None
        stack += theorem.premises
    return list(found)


def _said(sources: Iterable[Source]) -> str:
    words = [_RULES[name] if kind == "rule" else f"{kind} {name}" for kind, name in sources]
    return f"from {', '.join(words)}"
