"""A function in L_p is close in norm to a bounded one: itself, clamped at a high level."""

from proofcheck.authoring import *

from .measurability import assumed, maximum, minimum, show_function
from .measure import Measurable, MeasurableOn, U, c, f, m, x
from .norms import NormAtMost, T, clamp, p
from .textbook import norms
from .textbook.measurability import level_sets
from .topology import eps

k, n = symbols("k n", Int)


def clamped(function: Expr, level: Expr | int) -> Expr:
    return Lambda(x, clamp(function(x), level))


def tail(function: Expr, level: Expr | int) -> Expr:
    """What clamping cuts off."""
    return Lambda(x, function(x) - clamp(function(x), level))


@lemma(
    "truncation.measurable",
    given=[MeasurableOn(m, U, f)],
    then=And(Measurable(m, U), MeasurableOn(m, U, clamped(f, T)), MeasurableOn(m, U, tail(f, T))),
)
def measurable(proof: Proof) -> None:
    built = maximum(-T, minimum(assumed(f), T))
    domain = proof.have("the domain is measurable", Measurable(m, U), level_sets)
    kept = show_function(
        proof, "clamping keeps measurability", m, U, built, domain, target=clamped(f, T)
    )
    rest = assumed(f) - assumed(clamped(f, T))
    proof.qed(domain, kept, show_function(proof, "so does subtracting", m, U, rest, domain, kept))


@lemma(
    "truncation.small_tail",
    given=[p >= 1, NormAtMost(m, U, p, f, c), eps > 0],
    then=Exists(T > 0, NormAtMost(m, U, p, tail(f, T), eps)),
)
def small_tail(proof: Proof) -> None:
    sequence = Lambda(n, clamped(f, n))
    each = proof.have(
        "each clamped function is measurable",
        ForAll(n >= 0, MeasurableOn(m, U, sequence(n))),
        norms.measurable,
        measurable(T=n),
    )
    dominated = proof.have(
        "the function dominates them",
        ForAll([n >= 0, x], Implies(U(x), abs(sequence(n, x)) <= abs(f(x)))),
    )
    with proof.prove(
        "they converge at each point", ForAll(x, Implies(U(x), norms.converges.at(phi=sequence)))
    ) as converge:
        proof.qed(witness=[floor(abs(f(x))) + 1])
    late = proof.obtain(
        "so they converge in norm",
        [k],
        And(k >= 0, ForAll(n >= k, NormAtMost(m, U, p, tail(f, n), eps))),
        each,
        dominated,
        converge,
        norms.dominated_convergence(g=f, phi=sequence),
    )
    proof.qed(late(k + 1), witness=[k + 1])
