"""Targets that meet the headline theorems' hypotheses, and that a head alone cannot reach.

An input is one number, or a pair. A head without a linear layer is then linear in the first.
"""

from fractions import Fraction

from proofcheck.authoring import *

from ...common import powers
from ...common.continuity import lipschitz_in_a_coordinate
from ...common.matrix_spaces import Space
from ...common.model import W_K, W_O, W_Q, W_V, Softmax, d_head
from ...common.textbook import compactness, norms
from ...common.textbook.lusin import compact_measurable
from ..notation import c, d, n, r, x
from .embedding import Embedding
from .headline import close_in_norm, continuous_target, target_in_lp, uniformly_close
from .jump import HIGH, halves, lower, upper

EPS, HALF = Fraction(1, 4), Fraction(1, 2)
_HEAD = [d_head, W_K, W_Q, W_V, W_O]


def _at_unit_sizes(term: Expr) -> Expr:
    free = {each.name for each in term.term.free}
    return term.at(**dict.fromkeys(free & {"d", "n", "d_out"}, 1))


def _box(space: Space) -> Expr:
    first, *others = (each(0, 0) for each in space.inputs)
    return Lambda(space.inputs, And(first.between(0, 2), *[each.between(0, 1) for each in others]))


def _target(space: Space, value: Expr) -> Point:
    f = Lambda([*space.inputs, r, c], value)
    return dict(d=1, n=1, d_out=1, U=_box(space), f=f, eps=EPS)


def _flat_box(space: Space) -> Point:
    return dict(m=_at_unit_sizes(space.m), U=_at_unit_sizes(space.flat(_box(space))))


def _head_alone(built: Embedding) -> Expr:
    output = built.attention(*built.space.inputs)
    for each in built.layers:
        sizes = {str(each.layer.rows): d, str(each.layer.columns): n}
        output = output.at(**sizes)
    return output


def check_uniform(theorem: Claim, built: Embedding) -> None:
    """The target is 1 at the zero input, where a head alone is 0."""
    space = built.space
    value = 1 - space.inputs[0](0, 0)
    point, flat = _target(space, value), _flat_box(space)
    close = And(d_head >= 1, uniformly_close(space, _head_alone(built)))

    def hypotheses(p: Proof) -> Known:
        slope = _at_unit_sizes(space.flat(Lambda(space.inputs, value)))
        return p.have(
            "the box is compact, and the target is Lipschitz",
            And(*continuous_target(space)).at(**point),
            space.Compact,
            space.Continuous,
            compactness.box_compact(**flat, lo=[0], hi=HIGH),
            lipschitz_in_a_coordinate(**flat, f=slope, k=0, L=1),
        )

    def fails(p: Proof) -> None:
        serves = close.at(**point)
        with p.prove("no head serves", Implies(Exists(_HEAD, serves), Not(And()))) as none:
            head = p.obtain("suppose that one does", _HEAD, serves)
            p.qed(head(*[[[0]] for _ in space.inputs], 0, 0), built.attention)
        p.qed(none, hypotheses(p))

    theorem.instance("a slope on a box", at=point)(lambda p: p.qed(hypotheses(p)))
    theorem.near_miss("no linear layer", then=Exists(_HEAD, close), at=point, argument=fails)


def check_in_norm(theorem: Claim, built: Embedding) -> None:
    """The target steps down from 1 to 0. A multiple of the input misses it on one of the halves."""
    space, output = built.space, _head_alone(built)
    value = If(space.inputs[0](0, 0) < 1, Fraction(1), 0)
    point, flat = dict(_target(space, value), p=1), _flat_box(space)
    close = And(d_head >= 1, close_in_norm(space, output))
    low, high = (half.at(m=flat["m"]) for half in (lower, upper))
    measures = halves(m=flat["m"]), powers.of_one(t=1, a=1)

    def hypotheses(p: Proof) -> Known:
        step = _at_unit_sizes(space.flat(Lambda(space.inputs, value)))
        return p.have(
            "the box is compact, and the step has a finite norm",
            And(*target_in_lp(space)).at(**point),
            space.Compact,
            space.NormAtMost,
            compactness.box_compact(**flat, lo=[0], hi=HIGH),
            compact_measurable(**flat),
            norms.indicator(**flat, E=low, p=1, f=step, t=1, w=1),
            *measures,
            witness=[1],
        )

    def fails(p: Proof) -> None:
        serves = close.at(**point)
        error = _at_unit_sizes(space.flat(Lambda(space.inputs, output(0, 0) - value)))
        with p.prove("no head serves", Implies(Exists(_HEAD, serves), Not(And()))) as none:
            head = p.obtain("suppose that one does", _HEAD, serves)
            linear = p.have(
                "it is linear",
                ForAll(x, error(x) == W_V(0, 0) * W_O(0, 0) * x(0) - If(x(0) < 1, 1, 0)),
                built.attention,
                Softmax,
            )
            far = [
                norms.chebyshev(**flat, E=half, p=1, f=error, t=HALF, w=1, c=EPS)
                for half in (low, high)
            ]
            p.qed(head(0, 0), space.NormAtMost, linear, *far, *measures)
        p.qed(none, hypotheses(p))

    theorem.instance("a step on a box", at=point)(lambda p: p.qed(hypotheses(p)))
    theorem.near_miss("no linear layer", then=Exists(_HEAD, close), at=point, argument=fails)
