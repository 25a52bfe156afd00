"""Writes pinned/, and the generated folders of stored/, by running the release (commit cbd78ac).

    RELEASE/.venv/bin/python -m release.record RELEASE        # in tests/

RELEASE is a checkout of that commit, installed in its own environment with the `dev` extra. Never
record anything else: a test here that fails means that a user's program or folder broke.
"""

import inspect
import json
import re
import shlex
import shutil
import sys
import tempfile
from enum import Enum
from importlib import import_module
from pathlib import Path

import proofcheck
from proofcheck_lemmas import by_id

from . import observing
from .observing import PINNED, STORED, run

COMMANDS = "check show shapes report init evidence mutate certify prove partition".split()
REPORTS = ["reports", "reports/rank_one", "reports/deep", "reports/comparison"]

# What the release writes into stored/.
WRITTEN = {
    "started": "init started",
    "report": "report lemmas --out report --config config.toml",
    "report-html": "report started --out report-html --html",
    "report-pdf": "report lemmas/tiny.py --out report-pdf --pdf",
    "report-claims": "report claims.toml --out report-claims",
    "evidence": "evidence lemmas/trusting.py --out evidence",
    "self.npz": "certify 'sin(pi*x)' --box=-1,1 --cells 2 --export self.npz",
    "cross.npz": "certify target.toml --cells 2 --export cross.npz",
}
# Each runs with --json, in a copy of stored/.
RUNS = [
    *list(WRITTEN.values())[1:],
    "init new",
    "check started mine.square --cross-check --timeout 200",
    "check faulty/guess.py faulty/wrong.py",
    "check faulty/broken.py",
    "check memorizing.py",
    "check softmax.tie --timeout 0.001",
    "check nowhere.py",
    "show lemmas language.false",
    "show softmax.tie --timeout 200",
    "show textbook.lusin",
    "shapes started --sizes d=2,n=3",
    "shapes max_affine rank_one deep comparison partition softmax value exceptional self_attention "
    "cross_attention limits boltzmann contextual block soften task sum",
    "shapes shapes.toml --sizes d=2,G=3",
    "shapes faulty/shapes.toml",
    "report lemmas/tiny.py --out new --check --timeout 200",
    "report lemmas/tiny.py --out new --config tables-only.toml",
    "evidence lemmas language.growth language.false mine.lse --out new --timeout 200",
    "mutate lemmas/trusting.py --timeout 200",
    "certify x^2 --box=0,1 --cells 4 --sharpness 50 --tolerance 0.1 --p 2 --tex t.tex --plot p.svg",
    "certify -x --box=0,1 --eps 0.2 --timeout 200",
    "certify 1/x --box=-1,1 --cells 2",
    "prove 't >= n' --given 'n >= 0' --int n --let t=n^2 --timeout 200",
    "prove 'exp(x) <= 1 + x'",
    "prove claims.toml",
    "partition pieces.csv --box=-1,1 --gap 0.1 --eps 0.01 --decimal point --plot p.svg",
    "partition faulty/pieces.json --box=-1,1 --timeout 200",
]


def signature(function):
    return str(inspect.Signature(observing.parameters(function))).replace("Ellipsis", "...")


def described(name, thing):
    """It and its members, each with its signature, or None if it is not called."""
    if inspect.isfunction(thing):
        return {name: signature(thing)}
    if not inspect.isclass(thing) or issubclass(thing, Exception) or name.endswith(".Point"):
        return {name: None}
    found = {name: None if issubclass(thing, Enum) else signature(thing)}
    for member in observing.members(thing):
        value = getattr(thing, member, None)
        found[f"{name}.{member}"] = signature(value) if inspect.isfunction(value) else None
    return found


def importable(release):
    guide = (release / "docs/writing-lemmas.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(proofcheck[\w.]+)` \| (.*) \|$", guide)
    return {
        "proofcheck": proofcheck.__all__,
        **{module: re.findall(r"`(\w+)`", names) for module, names in rows},
        "proofcheck_lemmas.rank_one.memorization": ["memorization"],
    }


def record_python(release):
    api, lemmas = {}, {}
    for module, names in importable(release).items():
        for name in names:
            thing = getattr(import_module(module), name)
            api |= described(f"{module}:{name}", thing)
            if isinstance(thing, proofcheck.Claim):
                lemmas[f"{module}:{name}"] = [thing.id, " ".join(observing.symbol_names(thing))]
    save("api", api)
    save("lemmas", lemmas)


def record_bundled(release):
    reports, ids = {}, set()
    for name in REPORTS:
        record = json.loads((release / name / "results.json").read_bytes())
        results = {each["id"]: [each["status"], *each["assumes"]] for each in record["results"]}
        reports[name] = {
            "names": observing.report_names(release / name),
            "keys": telling_keys(record),
            "results": {id: " ".join(words) for id, words in results.items()},
        }
        ids |= {*results, *(each["id"] for each in record["cited"])}
    for file in (release / "lemmas/proofcheck_lemmas/common/textbook").glob("*.py"):
        ids |= set(re.findall(r'cited\(\s*"([\w.]+)"', file.read_text("utf-8")))
    save("reports", reports)
    save("ids", {id: " ".join(observing.symbol_names(by_id(id))) for id in sorted(ids)})


def record_commands():
    save("flags", {command: " ".join(observing.flags(command)) for command in ["", *COMMANDS]})
    for name, command in WRITTEN.items():
        shutil.rmtree(STORED / name, ignore_errors=True)
        done = run(shlex.split(command), STORED)
        assert done.returncode == 0, done.stdout + done.stderr
    save("runs", {command: outcome(shlex.split(command)) for command in RUNS})
    (STORED / "report-pdf/appendix.pdf").unlink()  # it is large, so the tests compile it again


def outcome(arguments):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(STORED, Path(scratch, "work"))
        done = run([*arguments, "--json"], folder)
        print(done.returncode, shlex.join(arguments), done.stderr)
        found = {"exit": done.returncode}
        if done.stdout:
            found["json"] = summary(json.loads(done.stdout))
        if "--out" in arguments and "--check" not in arguments:
            out = folder / arguments[arguments.index("--out") + 1]
            index = "results.json" if arguments[0] == "report" else "manifest.json"
            found["files"] = {
                f"{out.name}/{index}": summary(json.loads((out / index).read_bytes()))
            }
            if arguments[0] == "report":
                found["reports"] = {out.name: observing.report_names(out)}
        return found


def summary(record):
    return {"keys": telling_keys(record), "answers": observing.answers(record)}


def telling_keys(record):
    """A path with its type says all that the bare path does."""
    found = observing.keys(record)
    return sorted(found - {each.partition(": ")[0] for each in found if ": " in each})


def save(name, data):
    PINNED.mkdir(exist_ok=True)
    (PINNED / f"{name}.json").write_text(json.dumps(data, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    assert Path(proofcheck.__file__).is_relative_to(release), "use the release's Python"
    record_python(release)
    record_bundled(release)
    record_commands()
