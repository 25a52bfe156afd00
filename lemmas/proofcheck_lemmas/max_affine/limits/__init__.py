"""Tempting claims that are false, each beside the result that does hold."""

from proofcheck.authoring import *

from ...common.equivariance import attention_equivariant
from . import approximation, equivariance, scale, ties

SECTION = Section(
    "limits",
    "Where the claims stop",
    [
        approximation.integrable,
        approximation.rate,
        ties.duplicate_pieces,
        ties.uniform_indicator,
        scale.scale,
        approximation.jump,
        equivariance.equivariance,
        attention_equivariant,
    ],
    "Each false claim below is tempting, and is refuted by a checked witness. None is presented "
    "as an error of the paper. Only the first two echo its authors' public wording, and both may "
    "be no more than shorthand there.",
)
