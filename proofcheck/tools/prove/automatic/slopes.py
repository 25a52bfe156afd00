"""A gradient is unique, and so it reads no more entries than its function does."""

from proofcheck.language.declaring import lemma
from proofcheck.language.expressions import And, Expr, ForAll, Implies, Real, symbols
from proofcheck.language.facts import summed
from proofcheck.library import norms, objectives
from proofcheck.library.functions import Min
from proofcheck.library.vectors import entry_at_most_norm, inner, norm, norm_squared
from proofcheck.tactics.proof import Proof

from .laws import PREFIX, a, f, g, j, k, n, s, w, x, y

eps, delta, radius = symbols("eps delta radius", Real)

_gradient, _agree = objectives.gradient(n, f, g), ForAll(j.below(n), x(j) == y(j))
_gap = g(x) - g(y)
_length = norm(n, _gap)


def _within(point: Expr, limit: Expr) -> Expr:
    error, distance = f(w) - f(point) - inner(n, g(point), w - point), norm(n, w - point)
    return ForAll(w, Implies(distance <= limit, abs(error) <= eps * distance))


@lemma(PREFIX + "slopes_near", given=[_gradient, _agree, eps > 0], then=_length <= 2 * eps)
def _near(p: Proof) -> None:
    near = p.have("the hypothesis", _gradient)
    reads = p.have(
        "on n numbers",
        objectives.reads(n, f).unfolded(),
        objectives.gradient_reads,
        objectives.reads,
    )
    same = p.have("one value", f(x) == f(y), reads(x, y))
    balls = [
        p.obtain("a radius", [r], And(r > 0, _within(at, r)), objectives.gradient, near(at, eps))
        for at, r in ((x, delta), (y, radius))
    ]
    p.obtain("the smaller", [a], And(a > 0, a <= delta, a <= radius), witness=[Min(delta, radius)])
    p.obtain("a step", [s], And(s > 0, s * _length <= a), witness=[a / (_length + 1)])
    moved, facts = x + s * _gap, []
    for at in (x, y):
        entries = p.have("the way", ForAll(j.below(n), (moved - at)(j) == s * _gap(j)))
        lengths = norms.equal(x=moved - at, y=s * _gap), norms.scaled(c=s, x=_gap)
        facts.append(p.have("its length", norm(n, moved - at) == s * _length, entries, *lengths))
    rises = [g(at)(j) * (moved - at)(j) for at in (x, y)]
    each = ForAll(j.below(n), rises[0] - rises[1] == s * (_gap(j) * _gap(j)))
    planes = inner(n, g(x), moved - x) - inner(n, g(y), moved - y) == s * inner(n, _gap, _gap)
    facts.append(p.have("the planes", planes, summed(p.have("each term", each)), inner))
    errors = s * inner(n, _gap, _gap) <= 2 * eps * (s * _length)
    p.qed(
        p.have("the errors", errors, same, *facts, *[ball(moved) for ball in balls]),
        norm_squared(x=_gap),
    )


@lemma(PREFIX + "same_slope", given=[_gradient, _agree, k.below(n)], then=g(x)(k) == g(y)(k))
def same_slope(p: Proof) -> None:
    p.qed(_near(eps=_length / 4), entry_at_most_norm(x=_gap))
