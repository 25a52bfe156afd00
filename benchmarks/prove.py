"""Verdicts and times of `proofcheck prove`, each claim in a new process.

`python -m benchmarks.prove [FILE ...]` takes files of claims that state the true `status` of each.
"""

import json
import os
import platform
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from statistics import median
from typing import Any

from proofcheck.tools.prove.cases import BAD_INPUT, read_cases

FILES = [Path(__file__).with_name(name) for name in ("basic_claims.toml", "inequalities.toml")]


def measure(case: Mapping[str, Any]) -> tuple[str, str, dict[str, float]]:
    command = [sys.executable, "-m", "proofcheck", "prove", case["claim"], "--json"]
    for key in ("given", "int", "let"):
        found = case.get(key, [])
        found = map("=".join, found.items()) if isinstance(found, dict) else found
        command += [f"--{key}={each}" for each in ([found] if isinstance(found, str) else found)]
    started, used = time.perf_counter(), sum(os.times()[2:4])
    finished = subprocess.run(command, capture_output=True, text=True)
    seconds = {"wall time": time.perf_counter() - started, "CPU time": sum(os.times()[2:4]) - used}
    if finished.returncode == 2:
        return BAD_INPUT, "", seconds
    answer = json.loads(finished.stdout)
    return answer["status"], answer["method"] if answer["status"] == "proved" else "", seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    is_wrong = False
    for file in parser.parse_args().files:
        counts: Counter[str] = Counter()
        times: dict[str, list[tuple[float, str]]] = {}
        print(f"\n{file.name}")
        for case in read_cases(file):
            status, method, seconds = measure(case)
            counts[f"{status} {method}".strip()] += 1
            for clock in seconds if status != "undecided" else ():
                times.setdefault(clock, []).append((seconds[clock], case["claim"]))
            if status != case.get("status", status):
                is_wrong |= status != "undecided"
                print(f"  {status}, and not {case['status']}: {case['claim']}")
        print(f"  {', '.join(f'{count} {name}' for name, count in sorted(counts.items()))}")
        for clock, rows in times.items():
            (slowest, claim), usual = max(rows), median(seconds for seconds, _ in rows)
            print(f"  {clock} of an answer: median {usual:.2f} s, most {slowest:.2f} s ({claim})")
    sys.exit(is_wrong)


if __name__ == "__main__":
    main()
