"""The main part of the appendix. Every formula in it is printed from a definition or a step."""

from proofcheck.authoring import *

from ..common import model
from ..common.attention import softmax
from ..common.matrix_spaces import pairs, singles
from ..common.measure import HasMeasure, MeasurableOn, measure_at_most
from ..common.norms import NormAtMost, clamp
from ..common.vectors import distance, dot, squared_distance
from . import value
from .cross_attention.theorem import theorem as cross_theorem
from .cross_attention.theorem import theorem_lp as cross_theorem_lp
from .exceptional import lusin, measure, sets, union
from .notation import ell, leads, s
from .partition import cells
from .partition.voronoi import voronoi_piece
from .self_attention import network, tokens
from .self_attention.average import alpha, far_weight
from .self_attention.bounds import error_bound
from .self_attention.closed_form import closed_form
from .self_attention.theorem import theorem, theorem_lp
from .softmax.network import Y
from .softmax.network import attention as small_head
from .softmax.weights import indicator_bound

USUAL = [
    *[e for space in (singles, pairs) for e in (space.Compact, space.Continuous, space.NormAtMost)],
    *[dot, squared_distance, distance, HasMeasure, measure_at_most, MeasurableOn, NormAtMost],
    *[softmax, union.largest],
]

_MODEL = Topic(
    "model",
    "The model and the theorems",
    [
        "An input $Z$ is a matrix of $d$ rows and $n$ columns, and each column is a token. It "
        "first passes through a linear layer, with $H$ pairs of weights $Phi$ and $Psi$ and a bias "
        "$C$, which may mix both rows and columns:",
        model.Linear,
        "Softmax acts on each column of a matrix $X$, so each column of the result sums to 1:",
        model.Softmax,
        "One head of self-attention, with weights $W_K$, $W_Q$, $W_V$ and $W_O$, is",
        model.Attn,
        "It has no skip connection, no feed-forward layer, and no scaling of the scores, which "
        "$W_Q$ can absorb. Unlike in a Transformer, the linear layer may lengthen the sequence, "
        "and $W_O$ acts on the right, so it mixes tokens. There is one head, whatever $H$ is. In "
        "each theorem the sizes and the weights are chosen before the input.",
        theorem,
        "Cross-attention takes its keys and values from one matrix $X_K$, and its queries from "
        "another, $X_Q$. A prime marks this head, and the queries' own linear layer, which has the "
        "weights $Phi'$, $Psi'$ and $C'$:",
        model.QueryLinear,
        model.CrossAttn,
        cross_theorem,
        "The next two theorems measure the error in a Lebesgue norm, for a finite exponent $p$. "
        "They ask only that each entry of the target has a finite norm, and not that it is "
        "continuous.",
        theorem_lp,
        cross_theorem_lp,
        "[[construction]] builds the weights of self-attention, and proves these theorems.",
    ],
)

_PARTITION = Topic(
    "pieces",
    "Affine pieces partition space",
    [
        "The paper's plan has four steps, which this section and the next three take in turn: "
        "affine pieces cut space into cells; softmax nearly picks the cell; a head returns a "
        "value for that cell; and the points where this fails have small measure. Take $N$ affine "
        "pieces, with slopes $a$ and intercepts $b$. At a point $x$, piece $i$ has the height",
        ell,
        "Its closed cell is where no piece is higher. In its cell, ties go to the lowest index:",
        cells.closed_cell,
        cells.cell,
        cells.cover,
        cells.disjoint,
        cells.convex,
    ],
)

_SOFTMAX = Topic(
    "indicator",
    "Softmax is nearly an indicator",
    [
        "Among $N$ scores $y$, and at the sharpness $R$, score $i$ has the softmax weight",
        s,
        indicator_bound,
    ],
)

_VALUES = Topic(
    "reassignment",
    "A head returns the value of the cell",
    [
        "Give each piece a value, which is a column of the matrix $V$. At token $c$ of an input "
        "$X$, the pieces with slopes $a$ and intercepts $b$ have the heights",
        Y,
        "The following head, which serves this section alone, has them as its scores.",
        small_head.output,
        value.reassignment,
    ],
)

_EXCEPTIONS = Topic(
    "exceptions",
    "The exceptional sets are small",
    [
        "Near a tie no piece leads. Among scores $y$, and in the box of half-width $D$, the points "
        "$x$ where none does form the exceptional set $B$:",
        leads,
        sets.box,
        sets.B,
        "A vector $z$ that lists $n$ tokens is exceptional if one of them is:",
        measure.boxes,
        measure.B_tokens,
        "The constant is a sum over the pairs of pieces whose slopes $a$ differ:",
        union.K,
        measure.measure,
        "A target that is not continuous has an exceptional set too. Cut it off at a level $T$, by",
        clamp,
        "Lusin's theorem then gives a continuous $g$ that differs from it only on a small set $E$. "
        "A network $A$ that is uniformly close to $g$ is close to the target in norm.",
        lusin.lusin,
    ],
)

_CONSTRUCTION = Topic(
    "construction",
    "The construction, and the proofs of the theorems",
    [
        "List the entries of the input $Z$ by rows, as a vector $z$ of $m$ coordinates ($d$ "
        "times $n$), and read the target $f$ as a function of $z$. The network is built from $G$ "
        "such vectors, the centres, which are the rows of $v$; from a scale $S$, which exceeds the "
        "size of every entry of $f$ at the centres; and from a sharpness $R$. Its linear layer "
        "makes $M$ tokens, one for each centre, output row and sign; $M$ must be at least $n$. "
        "Token $t$ has its centre, row and sign from",
        tokens.M,
        tokens.centre,
        tokens.row,
        tokens.sign,
        "It carries the target's value for column $c$ in the logarithm",
        network.tilt,
        "The linear layer has a term for each row $q$ of the input, which its first weight picks "
        "out; its three weights play the parts of $Phi$, $Psi$ and $C$. The weights come first, "
        "then their blocks, and then the stages of the head. A column $c$ of a block with $M$ "
        "columns is a token.",
        network.attention.output,
        "The network's output is",
        network.A,
        "It is an average of the target's values. Each centre has an affine piece, which is the "
        "highest at the points $x$ that are nearest to it, and a weight at $z$, which is the "
        "softmax of those pieces:",
        voronoi_piece,
        alpha,
        closed_form,
        "The proof of [[self_attention.theorem]] uses neither [[softmax.indicator_bound]] nor "
        "[[value.reassignment]], which we label Propositions 3.2 and 3.3. Those need a piece that "
        "leads, and near a tie none does. It uses the following bound, which holds at every point.",
        far_weight,
        error_bound,
        "On a box the centres may be the midpoints of a grid, whose number of cells grows "
        "exponentially with $m$. The sharpness is then large, so in floating point subtract each "
        "column's largest score before taking the softmax.",
        theorem,
        cross_theorem,
        theorem_lp,
        cross_theorem_lp,
    ],
)

MAIN = [_MODEL, _PARTITION, _SOFTMAX, _VALUES, _EXCEPTIONS, _CONSTRUCTION]
