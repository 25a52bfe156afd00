"""The paper's sections, in order."""

from proofcheck.authoring import *

from .contextual import contextual, sweep_layers
from .equivariant import equivariant
from .positional import positional
from .quantize import quantize
from .recurrence import sweep
from .shift import selective_shift
from .soften import soften
from .universal import universal
from .values import value_mapping

BLOCK = Section(
    "block",
    "What a transformer can compute",
    [equivariant],
    "Tokens are columns. Without a positional encoding, a stack of blocks can only approximate "
    "functions that commute with reordering them.",
)

DEEP = Section(
    "deep",
    "A deep network with hardmax",
    [
        quantize,
        selective_shift,
        sweep,
        sweep_layers,
        contextual,
        value_mapping,
        positional,
        universal,
    ],
    "The input has $n$ tokens in dimension $d$, and the grid has $P$ cells on each axis. The "
    "network quantises its input, gives each column a code that tells the whole input, and looks "
    "that code up. Its token-wise layers have activations with at most three affine pieces, one "
    "of them constant, which may jump.",
)

SOFT = Section(
    "soften",
    "Back to softmax and ReLU",
    [soften],
    "Each layer of that network is close to a layer of an ordinary transformer.",
)

MAIN = [
    Topic("quantise", "Quantising the input", [DEEP.introduction, quantize]),
    Topic(
        "codes",
        "A code for each column",
        [
            "Attention shifts the columns one after another, until each tells the whole input.",
            selective_shift,
            sweep,
            contextual,
        ],
    ),
    Topic("network", "The whole network", [value_mapping, universal]),
]

PAPER = Paper(
    "Are Transformers universal approximators of sequence-to-sequence functions?",
    "The paper is by Yun, Bhojanapalli, Rawat, Reddi and Kumar (ICLR 2020, arXiv:1912.10077). Only "
    "its abstract and other authors' restatements were read. All statements, matrices and "
    "constants here are a reconstruction, and nothing here reports an error of the paper.",
    [BLOCK, DEEP, SOFT],
    not_checked=[
        "The limit in Theorems 2 and 3: that the error tends to 0 as the grid is refined, for "
        "every continuous target and every $L_p$ norm.",
        "The contextual mapping, the value mapping and the measure of the repeated columns on "
        "other grids than those stated.",
        "That the errors of softmax and of the ReLUs stay small through all layers together.",
    ],
    key="deep",
    heading="Machine-checked statements on deep transformers",
    headline=[universal],
    main=MAIN,
)
