"""What a user can see of proofcheck: for record.py of the release, and for the tests of today."""

import inspect
import json
import re
import subprocess
import sys
from enum import Enum
from pathlib import Path

PINNED = Path(__file__).with_name("pinned")
STORED = Path(__file__).with_name("stored")
PROOFCHECK = [sys.executable, "-m", "proofcheck"]

OPERATORS = {
    f"__{name}__"
    for name in "call add radd sub rsub mul rmul truediv rtruediv floordiv mod neg pow abs matmul "
    "lt le gt ge".split()
}
# JSON objects whose keys are data, such as the names of symbols or files.
KEYED_BY_DATA = {"at", "counterexample", "files", "witness"}
# JSON keys whose values are neither wording nor a matter of how a solver was asked.
ANSWERS = set(
    "schema format status lp_status expected ok assumes valid live dead duplicates pieces "
    "dimension cells parameters kind".split()
)


def pinned(name):
    return json.loads((PINNED / f"{name}.json").read_bytes())


def run(arguments, folder=None):
    return subprocess.run(
        [*PROOFCHECK, *arguments], cwd=folder, capture_output=True, encoding="utf-8", timeout=300
    )


def flags(command):
    shown = run([*command.split(), "--help"])
    assert shown.returncode == 0, shown.stderr
    return sorted(set(re.findall(r"(?<![\w-])(?:--[a-z][a-z-]*|-h\b)", shown.stdout)))


def parameters(function):
    """The public ones, without annotations, and with `...` for a default that is no literal."""

    def bare(parameter):
        default = parameter.default
        is_literal = default is None or type(default) in (bool, int, float, str, tuple)
        kept = default if is_literal or default is parameter.empty else ...
        return parameter.replace(annotation=parameter.empty, default=kept)

    found = inspect.signature(function).parameters.values()
    return [bare(each) for each in found if each.name != "self" and not each.name.startswith("_")]


def members(thing):
    """The public methods, operators and attributes of a class, less those of built-in bases."""
    own = [base for base in thing.__mro__ if base.__module__ not in ("builtins", "enum")]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    names |= set(thing.__members__) if issubclass(thing, Enum) else set()
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS)


def symbol_names(claim):
    return sorted(symbol.name for symbol in claim.symbols)


def keys(value, path=""):
    """Each path in a JSON value, with the type that it has unless it is null."""
    if isinstance(value, list):
        return {found for each in value for found in keys(each, f"{path}[]")}
    found = set()
    for key, each in value.items() if isinstance(value, dict) else ():
        place = f"{path}.{key}".lstrip(".")
        found |= {place} if each is None else {place, f"{place}: {type(each).__name__}"}
        found |= set() if key in KEYED_BY_DATA else keys(each, place)
    return found


def answers(record):
    """The verdicts of a JSON object, and of each of its results by id or else by position."""
    found = {key: value for key, value in record.items() if key in ANSWERS}
    for position, result in enumerate(record.get("results", [])):
        found |= {f"{result.get('id', position)} {k}": v for k, v in answers(result).items()}
    return found


def report_names(folder):
    """What a paper may refer to in a report: files, labels, certified numbers and anchors."""
    files = sorted(file for file in folder.iterdir() if file.is_file())
    text = "".join(file.read_text("utf-8") for file in files if file.suffix in (".tex", ".html"))
    return {
        "files": [file.name for file in files],
        "labels": sorted(set(re.findall(r"(?<!ref)\{((?:pfc|lem|tab):[\w.:-]+)\}", text))),
        "numbers": sorted(set(re.findall(r"\\csname pfc/([\w.-]+/\d+/\d+)\\endcsname", text))),
        "anchors": sorted(set(re.findall(r'id="(result-[^"]+)"', text))),
    }
