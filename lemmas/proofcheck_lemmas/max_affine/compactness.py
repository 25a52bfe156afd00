"""The theorems on compact sets that uniform approximation uses."""

from proofcheck.authoring import *

from ..common.compactness import bounded, finite_net, heine_cantor

SECTION = Section(
    "compactness",
    "Compact sets",
    [heine_cantor, bounded, finite_net],
    "Uniform approximation uses these textbook theorems. They are proved from the definition of "
    "compactness by finite subcovers.",
)
