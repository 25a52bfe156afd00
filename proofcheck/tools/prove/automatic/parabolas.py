"""The usual bounds of second order on exp and log, from the tangent at an eighth of the way."""

from proofcheck.language.expressions import And, Implies, exp, log
from proofcheck.library import reals

from .laws import a, b, below_log, c, law_of

_weight, _part, _low = (1 - a / 8) ** 8, exp(a / 8), a - a * a

_tangent = law_of(
    "exp_inverse_tangent",
    [a],
    exp(a) * (1 - a) <= 1,
    reals.exp_add(a, -a),
    reals.exp_zero,
    reals.exp_tangent(-a),
)
_eight_factors = law_of(
    "exp_eighths", [a], exp(a) == _part**8, *[reals.exp_add(a / k, a / k) for k in (2, 4, 8)]
)
_raised = law_of(
    "eighth_power",
    [a, b, c],
    Implies(And(a >= 0, b >= 0, a * b <= 1, c == a**8), c * b**8 <= 1),
)
_weighted = law_of(
    "exp_weighted",
    [a],
    Implies(a <= 1, exp(a) * _weight <= 1),
    _tangent(a / 8),
    _eight_factors(a),
    _raised(_part, 1 - a / 8, exp(a)),
)
_by_weight = law_of("by_weight", [a, b, c], Implies(And(c > 0, a * c <= 1, b * c >= 1), a <= b))
_room_above = law_of(
    "room_above", [a], Implies(a <= 1, And(_weight > 0, (1 + a + a * a) * _weight >= 1))
)
_room_below = law_of(
    "room_below",
    [a],
    Implies(2 * a >= -1, And(_low <= 1, _weight.at(a=_low) > 0, (1 + a) * _weight.at(a=_low) >= 1)),
)

exp_parabola = law_of(
    "exp_parabola",
    [a],
    Implies(a <= 1, exp(a) <= 1 + a + a * a),
    _weighted(a),
    _room_above(a),
    _by_weight(exp(a), 1 + a + a * a, _weight),
)
log_parabola = law_of(
    "log_parabola",
    [a],
    Implies(2 * a >= -1, _low <= log(1 + a)),
    _weighted(_low),
    _room_below(a),
    _by_weight(exp(_low), 1 + a, _weight.at(a=_low)),
    below_log(_low, 1 + a),
)
