"""Softmax tends to the indicator of the leading piece."""

from proofcheck.authoring import *

from .attention import attention_weights
from .weights import indicator_bound, limit, mean_gap, sharp, shift, simplex, tie

SECTION = Section(
    "softmax",
    "From softmax to an indicator",
    [simplex, shift, indicator_bound, sharp, limit, tie, mean_gap, attention_weights],
    "As the sharpness $R$ grows, softmax puts nearly all its weight on a score that leads.",
)
