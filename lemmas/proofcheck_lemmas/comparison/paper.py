"""The table, and the one result that the three papers do not already hold for it."""

from types import ModuleType

from proofcheck.authoring import *

from ..common.task import ACCURACY
from ..deep import size as deep_size
from ..deep import universal as deep
from ..rank_one import universal as rank_one
from . import max_affine


def _sizes(network: ModuleType) -> dict[str, Expr | int]:
    return {
        "Attention layers": network.ATTENTION_LAYERS,
        "Heads, in all": network.HEADS,
        "Feed-forward layers": network.FEED_FORWARD_LAYERS,
        "Non-zero parameters": network.NONZERO_PARAMETERS,
        "Largest weight": network.LARGEST_WEIGHT,
    }


MAX_AFFINE = Compared(
    "Max-affine",
    max_affine.on_task,
    {
        "What was read": "abstract, and replies to reviewers",
        "Norm": "sup, and $L_p$",
        "Function class": "continuous, and all of $L_p$",
        "Layers as built": "linear, then softmax",
        "Grid": f"{max_affine.CELLS} × {max_affine.CELLS}",
        "Certified error bound": f"{ACCURACY} everywhere",
        **_sizes(max_affine),
    },
)
RANK_ONE = Compared(
    "Kajitsuka and Sato",
    rank_one.universal,
    {
        "What was read": "main text, without the appendix",
        "Norm": "$L_p$",
        "Function class": "continuous and equivariant",
        "Layers as built": "softmax of rank one; ReLU",
        "Grid": "2 × 2",
        "Certified error bound": f"{rank_one.ERROR}, and 1 on two thin strips",
        **_sizes(rank_one),
    },
)
DEEP = Compared(
    "Yun et al.",
    deep.universal,
    {
        "What was read": "abstract, and restatements by others",
        "Norm": "$L_p$",
        "Function class": "continuous; equivariant, unless positions are encoded",
        "Layers as built": "hardmax; activations that jump",
        "Grid": f"{deep.GRID} × {deep.GRID}",
        "Certified error bound": "a step function",
        **_sizes(deep_size),
    },
)

TABLE = Comparison(
    "constructions",
    "Three constructions on one small task: two tokens $x$ and $y$ from 0 to 1, each sent to the "
    "mean of itself and their product, with an $L_2$ error of at most 1/3 in each entry, which "
    "follows from a certified bound at each input. The task is easy: the constant 3/8 meets it "
    "too. The norm and the function class are those of each paper's theorem. The sizes are those "
    "of the networks built here, and are neither the papers' own counts nor the least possible. "
    "Biases count, and constants inside an activation do not.",
    [MAX_AFFINE, RANK_ONE, DEEP],
)

PAPER = Paper(
    "",
    "This compares the constructions of three proofs that transformers are universal: the "
    "max-affine paper's, that of Kajitsuka and Sato (arXiv:2307.14023), and that of Yun et al. "
    "(arXiv:1912.10077). The table says what was read of each. All weight matrices are a "
    "reconstruction. The results behind the last two columns are stated in our appendices "
    "for those papers, and were checked again for this table.",
    [
        Section(
            "task",
            "The max-affine network on the task",
            [max_affine.on_task],
            "This is the network of the self-attention theorem, with a centre in each cell.",
        )
    ],
    not_checked=[
        "How the sizes grow with the dimension, the length of the sequence, or the accuracy.",
        "The size of the deep network once softmax and ReLUs replace its hardmax and its jumps.",
    ],
    key="comparison",
    heading="Three universal constructions, compared",
    comparisons=[TABLE],
)
