"""The certifier beside Coq Interval, and its growth with the cells: `python -m benchmarks.certify`.

Times are CPU seconds without start-up on either side: ours after the imports, and Coq's as its
`Time` command gives them for the tactic alone, without `Qed`. Coq proves the upper bound only, at
1.01 times our lower bound; we also find the lower bound, the domain and a Lipschitz constant.
"""

import os
import platform
import re
import shutil
import subprocess
import tracemalloc
from argparse import ArgumentParser
from fractions import Fraction
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from proofcheck.numbers import rounded
from proofcheck.tools.certify.api import approximate, read_request
from proofcheck.tools.certify.result import Approximation
from proofcheck.tools.certify.target import Request

SINE, RUNGE, WAVE = "sin(pi*x)", "1/(1+25*x^2)", "sin(pi*x)*cos(pi*y)"
IN_COQ = {SINE: "sin (PI * {x})", RUNGE: "1 / (1 + 25 * {x} ^ 2)"}
CASES = [
    (SINE, 16),
    (RUNGE, 32),
    (SINE, 64),
    (WAVE, 32),
    ("exp(-4*(x^2+y^2))", 32),
    ("a*d-b*c", 8),
]
GROWTH = [
    (SINE, (100, 1000, 10_000)),
    (RUNGE, (100, 1000, 10_000)),
    (WAVE, (10, 32, 101)),
]
TACTICS = {
    "i_taylor": "i_bisect x, i_taylor x, i_degree 3, i_depth 30",
    "i_autodiff": "i_bisect x, i_autodiff x, i_depth 30",
}
PREAMBLE = "Require Import Reals.\nFrom Interval Require Import Tactic.\nOpen Scope R_scope.\n"
COQ_TIMEOUT = 300  # seconds


def request(target: str, cells: int) -> Request:
    return read_request(target, (-1, 1), {"cells": cells, "tolerance": "0.01"})


def ours(target: str, cells: int, runs: int) -> tuple[float, Approximation]:
    posed, times = request(target, cells), []
    for _ in range(runs):
        started = process_time()
        found = approximate(posed)
        times.append(process_time() - started)
        if found.status != "certified":
            raise SystemExit(f"{target} on {cells} cells is undecided: {found.reason}")
    return median(times), found


def peak_megabytes(target: str, cells: int) -> float:
    """Of Python's and numpy's allocations; FLINT's own are not seen."""
    posed = request(target, cells)
    tracemalloc.start()
    approximate(posed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def coq_goal(target: str, found: Approximation) -> str:
    def number(value: Fraction) -> str:
        return f"({value.numerator} / {value.denominator})"

    def f(at: str) -> str:
        return f"({IN_COQ[target].format(x=at)})"

    centres = [number(Fraction(2 * j + 1, found.cells) - 1) for j in range(found.cells)]
    weights = [f"exp ({number(-found.sharpness / 2)} * (x - {v}) ^ 2)" for v in centres]
    total = " + ".join(f"{weight} * {f(v)}" for weight, v in zip(weights, centres, strict=True))
    bound = number(Fraction(rounded(found.error.lower * Fraction(101, 100), "up", 6)))
    error = f"({total}) / ({' + '.join(weights)}) - {f('x')}"
    return f"Goal forall x, -1 <= x <= 1 -> Rabs ({error}) <= {bound}.\nintros x H.\n"


def coq(script: str, timeout: float = COQ_TIMEOUT) -> str | None:
    """What Coq printed, or None if it failed."""
    with TemporaryDirectory() as folder:
        Path(folder, "bound.v").write_text(PREAMBLE + script)
        try:
            done = subprocess.run(
                ["coqc", "bound.v"], cwd=folder, capture_output=True, text=True, timeout=timeout
            )
        except subprocess.TimeoutExpired:
            return None
    return None if done.returncode else done.stdout


def peer(target: str, found: Approximation) -> tuple[float, str] | None:
    """The time of the faster tactic, and its name."""
    times, patience = [], float(COQ_TIMEOUT)
    for name, options in TACTICS.items():
        script = f"{coq_goal(target, found)}Time interval with ({options}).\nAbort.\n"
        started = perf_counter()
        if match := re.search(r"\(([\d.]+)u,([\d.]+)s\)", coq(script, patience) or ""):
            patience = 2 * (perf_counter() - started)  # a tactic that needs more is the slower
            times.append((float(match[1]) + float(match[2]), name))
    return min(times, default=None)


def compare(runs: int, has_peer: bool) -> None:
    print("| Target | Cells | Sup error | Ours | Coq Interval | Ratio |\n|---|---|---|---|---|---|")
    for target, cells in CASES:
        seconds, found = ours(target, cells, runs * (5 if target in IN_COQ else 1))
        theirs = ratio = ""
        if has_peer and target in IN_COQ:
            theirs = f"no proof in {COQ_TIMEOUT} s"
            if best := peer(target, found):
                theirs, ratio = f"{best[0]:.3g} s (`{best[1]}`)", f"{best[0] / seconds:.0f}"
        error = " to ".join(found.error.written(4))
        row = f"| `{target}` | {cells} | {error} | {seconds:.3g} s | {theirs} | {ratio} |"
        print(row, flush=True)


def grow(runs: int) -> None:
    print("| Target | Centres | Time | Growth | Memory | Growth |\n|---|---|---|---|---|---|")
    for target, sizes in GROWTH:
        before = None
        for cells in sizes:
            now = ours(target, cells, runs)[0], peak_megabytes(target, cells)
            time, memory = (f"{now[i] / before[i]:.1f}" if before else "" for i in (0, 1))
            centres, before = cells ** len(request(target, cells).target.variables), now
            row = f"| `{target}` | {centres:,} | {now[0]:.3g} s | {time} | {now[1]:.3g} MB"
            print(f"{row} | {memory} |", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="ours is the median of so many")
    parser.add_argument("--no-peer", action="store_true", help="leave out Coq Interval")
    arguments = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    has_peer = not arguments.no_peer and bool(shutil.which("coqc")) and coq("") is not None
    if not (has_peer or arguments.no_peer):
        print("Coq Interval is skipped: install Debian's coq and libcoq-interval.\n")
    compare(arguments.runs, has_peer)
    print()
    grow(arguments.runs)


if __name__ == "__main__":
    main()
