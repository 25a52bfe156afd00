"""The README shows the main theorem as the appendix prints it."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def squeezed(text):
    return re.sub(r"\\penalty\d+|[\s`]", "", text)


def test_the_theorem_is_the_printed_one():
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    _, statement, _, conclusion = [line[1:] for line in lines if line.startswith(">")]
    printed = squeezed((ROOT / "reports/appendix.tex").read_text())
    start = printed.index(r"\emph{Proved}." + squeezed(statement))
    assert printed[start:].split(r"\pfcdisplay{")[1].startswith(squeezed(conclusion))
