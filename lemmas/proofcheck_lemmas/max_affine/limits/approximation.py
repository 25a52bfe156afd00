"""Three ways to ask too much of the approximation theorems."""

from fractions import Fraction

from proofcheck.authoring import *

from ...common.norms import NormAtMost, p
from ...common.textbook.compactness import box_compact
from ...common.topology import Compact, ContinuousOn, U
from ..exceptional.sets import box
from ..notation import D, G, P, R, c, eps, k, m, n, r, v, z
from ..partition.grid import centre
from ..self_attention.closed_form import entry, flattened
from ..self_attention.network import A, f, scale_dominates, shape
from ..self_attention.size import size
from ..self_attention.tokens import M, S
from ..self_attention.universal import universal
from ..self_attention.universal_lp import universal_lp
from .line import LINE, line_network, point
from .obstacles import (
    HALF,
    cusp,
    cusp_continuous,
    error_at_a_cusp,
    error_at_a_jump,
    error_at_a_spike,
    near_the_sign,
    spike,
    spike_integrable,
    unit,
)

g = symbol("g", Function(Vector, Int, Int, Real))  # the function that a network is built from
kappa, gamma, eps_0 = symbols("kappa gamma eps_0", Real)

scalar = Lambda(z, f(z, r, c))
well_built = And(G >= 1, n <= M, scale_dominates)
_ANY_NETWORK = [g, G, v, S, R]


def _on_the_line(target: Expr) -> Point:
    return dict(LINE, f=Lambda([z, r, c], target(z)))


_integrable = ForAll(entry, Exists(kappa > 0, NormAtMost(m, U, 1, scalar, kappa)))
_close_in_norm = And(
    well_built.at(f=g),
    ForAll(entry, NormAtMost(m, U, p, Lambda(z, f(z, r, c) - A(z, r, c).at(f=g)), eps)),
)
_SPIKE: Point = dict(_on_the_line(spike), U=unit, p=2, eps=Fraction(1, 4))


def _the_spike_is_too_tall(proof: Proof) -> None:
    close = _close_in_norm.at(**_SPIKE)
    with proof.prove(
        "a network is bounded, so by Chebyshev's inequality its error is at least a half",
        Implies(Exists(_ANY_NETWORK, close), eps.at(eps=_SPIKE["eps"]) >= HALF),
    ) as far:
        proof.obtain("take the network", _ANY_NETWORK, close)
        proof.qed(error_at_a_spike(f=g, eps=_SPIKE["eps"]))
    integrable = proof.have(
        "the target is integrable",
        _integrable.at(f=_SPIKE["f"], U=unit, m=1, n=1, d_out=1),
        spike_integrable,
        witness=[2],
    )
    proof.qed(far, integrable, box_compact(m=1, U=unit, lo=[0], hi=[1]))


integrable = false_claim(
    "limits.integrable",
    "Every integrable function can be approximated in the norm of every exponent",
    given=[*shape, flattened, Compact(m, U), _integrable, p >= 1, eps > 0],
    then=Exists(_ANY_NETWORK, _close_in_norm),
    at=_SPIKE,
    argument=_the_spike_is_too_tall,
    instead=[universal_lp],
    remark="The reciprocal of the square root is integrable on the unit interval, but its square "
    "is not. Every network is bounded, so for the exponent 2 no error is below a half. The claim "
    "takes literally a phrase of the paper's abstract, which may well be shorthand for a target "
    "whose norm with exponent $p$ is finite.",
    short_proof="The reciprocal of the square root is integrable on the unit interval, but its "
    "square is not, and every network is bounded.",
)

_GRID: Point = dict(G=P**m, v=centre)
_close_on_the_box = ForAll(z, Implies(box(z), ForAll(entry, abs(A(z, r, c) - f(z, r, c)) <= eps)))
_accurate = And(well_built, _close_on_the_box).at(**_GRID)
_grid_suffices = Exists([S, R], _accurate)
_linear_rate = And(
    eps_0 > 0,
    ForAll([eps > 0, P >= 1], Implies(And(eps <= eps_0, P >= gamma / eps), _grid_suffices)),
)
_CUSP: Point = dict(_on_the_line(cusp), D=1)


@lemma(
    "limits.cells_for_a_cusp",
    given=[k >= 1, P == 2 * k, _grid_suffices.at(**_CUSP)],
    then=eps >= sqrt(1 / P),
)
def cells_for_a_cusp(proof: Proof) -> None:
    proof.obtain("take the network", [S, R], _accurate.at(**_CUSP))
    close = proof.have("it is close on the interval", _close_on_the_box.at(**_GRID).at(**_CUSP))
    proof.qed(close(point(0)), error_at_a_cusp(G=(P**m).at(m=1)), box)


def _the_cusp_is_too_sharp(proof: Proof) -> None:
    suffices = _linear_rate.at(**_CUSP)
    with proof.prove(
        "for any constant, some grid with an even number of cells is too coarse",
        Implies(Exists([gamma, eps_0], suffices), Not(And())),
    ) as none:
        rate = proof.obtain("take the constants", [gamma, eps_0], suffices)
        proof.obtain(
            "take a large whole number",
            [k],
            And(k >= 1, k >= gamma, k >= 1 / eps_0),
            witness=[floor(abs(gamma) + 1 / eps_0) + 1],
        )
        cells, accuracy = 2 * (2 * k * k), 1 / (4 * k)
        proof.have("the sizes are positive", And(2 * k * k >= 1, accuracy > 0))
        small = proof.have("the accuracy is fine enough", accuracy <= eps_0)
        enough = proof.have(
            "the grid has as many cells as the rate asks", cells >= gamma / accuracy
        )
        error = proof.have("but its error is twice the accuracy", sqrt(1 / cells) == 2 * accuracy)
        proof.qed(
            rate(accuracy, cells),
            small,
            enough,
            error,
            cells_for_a_cusp(k=2 * k * k, P=cells, eps=accuracy),
        )
    proof.qed(none, cusp_continuous(U=box.at(m=1, D=1)))


rate = false_claim(
    "limits.rate",
    "For every continuous function, cells in proportion to the inverse accuracy suffice",
    given=[*shape, flattened, D > 0, ForAll(entry, ContinuousOn(m, box, scalar))],
    then=Exists([gamma, eps_0], _linear_rate),
    at=_CUSP,
    argument=_the_cusp_is_too_sharp,
    instead=[size],
    remark="The target is the square root of the absolute value. If the number $P$ of cells is "
    "even, no centre is at the origin, and whatever the sharpness, the error there is at least the "
    "reciprocal of the root of $P$. So $P$ must grow as the inverse square of $eps$. The claim "
    "takes literally a rate in the authors' public replies, which may well be shorthand for a "
    "Lipschitz target. It is refuted only for the construction that is given here. "
    "For a Lipschitz target the rate holds on each of the $m$ axes, and the size that it bounds is "
    "the number of non-zero weights.",
    short_proof="For the square root of the absolute value, our grid needs cells in proportion to "
    "the square of the inverse accuracy.",
)

_close_to_the_step = And(*line_network, near_the_sign).at(f=g)


def _the_network_cannot_jump(proof: Proof) -> None:
    close = _close_to_the_step.at(eps=HALF)
    with proof.prove(
        "a network rises little across the origin, so its error is at least one",
        Implies(Exists(_ANY_NETWORK, close), eps.at(eps=HALF) >= 1),
    ) as far:
        proof.obtain("take the network", _ANY_NETWORK, close)
        proof.qed(error_at_a_jump(f=g, eps=HALF))
    proof.qed(far)


jump = false_claim(
    "limits.jump",
    "A step can be approximated uniformly",
    given=[eps > 0],
    then=Exists(_ANY_NETWORK, _close_to_the_step),
    at=dict(eps=HALF),
    argument=_the_network_cannot_jump,
    instead=[universal, universal_lp],
    remark="The step is the sign. Whatever function $g$ a network is built from, its values just "
    "left and right of the origin are as close as one likes, while those of the sign differ by 2. "
    "So no bound below 1 holds for its error. In a norm with a finite exponent, the step can be "
    "approximated.",
    short_proof="Each network is continuous at the origin, where the sign jumps by 2.",
)
