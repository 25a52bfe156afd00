"""What is known of the papers without importing them. A test holds it to `papers.py`."""

from importlib import import_module
from pathlib import Path

from proofcheck import Section

FOLDER = Path(__file__).parent

# Each of these can be imported without the rest of its paper.
GROUPS = (
    "partition",
    "softmax",
    "value",
    "exceptional",
    "self_attention",
    "cross_attention",
    "limits",
    "compactness",
)
# How the ids of all other results and of the textbook theorems begin.
OTHER_PREFIXES = ("average", "boltzmann", "contextual", "deep", "comparison", "textbook")


def section(group: str) -> Section:
    found: Section = import_module(f"{__package__}.max_affine.{group}").SECTION
    return found
