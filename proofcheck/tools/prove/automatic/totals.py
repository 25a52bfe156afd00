"""The values of the first sums of powers, and the usual bounds on sums of reciprocals."""

from __future__ import annotations

from proofcheck.language.claims import Claim
from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import And, Expr, ForAll, Implies, Sum, log, sqrt
from proofcheck.language.facts import Fact
from proofcheck.library import reals, sums
from proofcheck.tactics.proof import Proof

from .laws import PREFIX, a, b, j, law_of, n, t
from .reasons import real


def _total(name: str, start: int, then: Expr, *facts: Fact) -> Claim:
    """The facts are for the step from `t` to `t + 1`."""

    def argument(p: Proof) -> None:
        each = p.induct("by induction", ForAll(t >= start, then.at(n=t)), sums.last_term, *facts)
        p.qed(each(n))

    return lemma(PREFIX + name, given=[n >= start], then=then)(argument)


_index = Expr(real(j))
_roots, _harmonic = Sum(j.below(n), 1 / sqrt(j + 1)), Sum(j.below(n), 1 / (_index + 1))
_next_root = law_of(
    "next_root",
    [a, b],
    Implies(And(a >= 0, b > 0, b * b == a * a + 1), (1 / b).between(b - a, 2 * (b - a))),
)
_next_log = law_of(
    "next_log",
    [a],
    Implies(a > 0, (log(a + 1) - log(a)).between(1 / (a + 1), 1 / a)),
    reals.log_bounds((a + 1) / a),
    reals.log_quotient(a + 1, a),
)

OF_POWERS = {
    1: _total("of_indices", 0, Sum(j.below(n), _index) == n * (n - 1) / 2),
    2: _total(
        "of_squared_indices", 0, Sum(j.below(n), _index * _index) == n * (n - 1) * (2 * n - 1) / 6
    ),
}
BOUNDS = (
    _total(
        "of_inverse_roots",
        0,
        _roots.between(sqrt(n), 2 * sqrt(n)),
        _next_root(sqrt(t), sqrt(t + 1)),
    ),
    _total("harmonic_above", 0, _harmonic >= log(n + 1), _next_log(t + 1), reals.log_sign(1)),
    _total(
        "harmonic_below",
        1,
        _harmonic <= 1 + log(n),
        _next_log(t),
        reals.log_sign(1),
        Sum(j.below(0), 1 / (_index + 1)) == 0,
    ),
)
