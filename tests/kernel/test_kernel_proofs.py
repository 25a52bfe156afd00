"""Whole proofs that must not pass, each beside the reason that is given."""

import sys
from contextlib import suppress

import pytest

from proofcheck import (
    And,
    Exists,
    ForAll,
    If,
    Implies,
    Int,
    Known,
    Real,
    Status,
    Sum,
    Vector,
    cited,
    define,
    exact,
    exp,
    false_claim,
    lemma,
    linearity,
    log,
    sqrt,
    statement,
    symbol,
    symbols,
)
from proofcheck.checking.runner import check
from proofcheck.kernel import rules
from proofcheck.kernel.terms import KernelError

c, x = symbols("c x", Real)
j, k, n = symbols("j k n", Int)
y = symbol("y", Vector)


def claim(then, argument=lambda p: p.qed(), given=()):
    return lemma("attempt", given=given, then=then)(argument)


def by_theorem(make):
    """A false claim, with a theorem that is built by the kernel's rules alone."""
    return claim(x > 0, lambda p: p.qed(Known(make(p))))


def false_step(p):
    p.qed(p.have("a square is large", x * x >= x))


def unused_false_step(p):
    p.have("a square is large", x * x >= x)
    p.qed()


def abandoned_step(p):
    with suppress(KernelError):
        p.have("a square is large", x * x >= x, "obvious")
    p.qed()


def witness_in_the_conclusion(p):
    with p.prove("one number beats all", ForAll(x, c > x)) as beats:
        p.qed(p.obtain("a larger number", [c], c > x, witness=[x + 1]))
    p.qed(beats(c))


def witness_for_all(p):
    larger = p.obtain("a larger number", [c], c > x, witness=[x + 1])
    p.qed(p.have("whatever x is", ForAll(x, c > x), larger)(c))


def escaped_fact(p):
    with p.prove("a tautology", Implies(x > 1, x > 1)):
        inner = p.have("x is positive", x > 0)
        p.qed()
    p.qed(inner)


def own_step(p):
    with p.prove("x is positive", x > 0) as positive:
        p.qed(positive)
    p.qed(positive)


def undefined_step(p):
    p.have("nothing is defined", 1 / x == 1 / x)
    p.qed()


@lemma("hen", then=x > 0)
def hen(p):
    p.qed(egg)


@lemma("egg", then=x > 0)
def egg(p):
    p.qed(hen)


@lemma("itself", then=x > 0)
def itself(p):
    p.qed(itself)


constant_sum = claim(Sum(j.below(2), y(k)) == 2 * y(k))
square = claim(x * x >= 0)
tempting = false_claim("tempting", "All is positive", then=x > 0, at=dict(x=0))
inverse = define("inverse", [x], 1 / x)
careless = define("careless", [x], 1 / x, domain=x >= 0)
wrapped = define("wrapped", [x], careless(x), domain=x >= 0)
harmonic = define("harmonic", [n], lambda h: If(n <= 0, 0, h(n - 1) + 1 / (n - 1)))
quotients = Sum(j.below(n), 1 / y(j))

FALSE, UNDEFINED = "the step is false", "the statement is defined"

BAD = {
    "false step": (claim(x * x >= x, false_step), FALSE),
    "unused false step": (claim(x == x, unused_false_step), FALSE),
    "abandoned step": (claim(x == x, abandoned_step), "was begun, but not shown"),
    "no conclusion": (claim(x == x, lambda p: None), "end its proof with qed"),
    "exit": (claim(x == x, lambda p: sys.exit(0)), "SystemExit"),
    "missing base case": (
        claim(ForAll(n >= 0, n > 0), lambda p: p.qed(p.induct("up", ForAll(n >= 0, n > 0)))),
        "up: the base case is false",
    ),
    "generalised hypothesis": (claim(ForAll(x, x > 0), given=[x > 0]), "the step is false"),
    "captured index": (
        claim(Sum(j.below(2), y(j)) == 2 * y(j), lambda p: p.qed(constant_sum(k=j), linearity)),
        FALSE,
    ),
    "witness in the conclusion": (claim(c > c, witness_in_the_conclusion), "already has a meaning"),
    "witness for all": (claim(exact(0) > 0, witness_for_all), "whatever x is: the step is false"),
    "swapped quantifiers": (
        claim(Exists(c, ForAll(x, c > x)), lambda p: p.qed(witness=[x + 1])),
        "does not follow",
    ),
    "fact from an ended block": (claim(x > 0, escaped_fact), "free of other hypotheses"),
    "step in its own proof": (claim(x > 0, own_step), "inside its own proof"),
    "two lemmas in a circle": (hen, "circular use"),
    "lemma uses itself": (itself, "circular use: itself uses itself"),
    "false claim as a lemma": (claim(x > 0, lambda p: p.qed(tempting)), "is a false claim"),
    "assumed": (by_theorem(lambda p: rules.assume((x > 0).term)), "free of other hypotheses"),
    "stray solver step": (by_theorem(lambda p: rules.solve((x > 0).term, [])), "belongs to no"),
    "borrowed from another lemma": (
        by_theorem(lambda p: rules.borrow(ForAll(x, x > 0).term, square)),
        "not the statement of its lemma",
    ),
    "divisor in a statement": (claim(x * (1 / x) <= 1), UNDEFINED),
    "divisor in a hypothesis": (claim(x == x, given=[1 / x > 0]), UNDEFINED),
    "zero over zero": (claim(exact(0) / 0 == 0), UNDEFINED),
    "divisor in a step": (claim(x == x, undefined_step), "nothing is defined"),
    "divisor in a definition": (claim(inverse(x) == inverse(x)), UNDEFINED),
    "domain too wide": (claim(careless(0) == careless(0)), "definition.careless"),
    "domain too wide, further down": (claim(wrapped(0) == wrapped(0)), "definition.careless"),
    "divisor in a recursion": (claim(harmonic(n) == harmonic(n)), "definition.harmonic"),
    "divisor in a sum": (
        claim(quotients == quotients, given=[ForAll(j.below(n - 1), y(j) > 0)]),
        UNDEFINED,
    ),
    "guard on the wrong branch": (claim(If(x == 0, 1 / x, 0) * 0 == 0), UNDEFINED),
    "guard too late": (claim(Implies(And(1 / x > 0, x != 0), x == x)), UNDEFINED),
    "logarithm of zero": (claim(log(x) == log(x), given=[x >= 0]), UNDEFINED),
    "root of a negative": (claim(sqrt(x) == sqrt(x)), UNDEFINED),
    "negative exponent": (claim(x**n == x**n), UNDEFINED),
    "remainder by zero": (claim(k % n == k % n, given=[n >= 0]), UNDEFINED),
    "undefined, and only sampled": (statement("s", "S", then=x / x == 1), UNDEFINED),
    "undefined, and cited": (cited("c", "C", then=x / x == 1, reference="A book"), UNDEFINED),
    "two functions of one name": (
        claim(
            define("f", [x], x, transparent=True)(x) < define("f", [x], x + 1, transparent=True)(x)
        ),
        "would print like another definition f",
    ),
    "a built-in name": (
        claim(define("exp", [x], x, transparent=True)(x) == x),
        "would print like the usual exp",
    ),
    "halved as an integer": (claim(If(x > 0, 1, 0) / 2 == 0, given=[x > 0]), FALSE),
    "below rounding": (claim(exp(x) <= 1 + x, given=[x > 0, x < exact(1) / 2**40]), FALSE),
}

GOOD = {
    "divisor guarded by a hypothesis": claim(x * (1 / x) == 1, given=[x != 0]),
    "divisor guarded by a branch": claim(If(x == 0, 1, x / x) == 1),
    "divisor guarded by a range": claim(
        quotients == quotients, given=[ForAll(j.below(n), y(j) > 0)]
    ),
    "definition inside its domain": claim(inverse(2) * 2 == 1, lambda p: p.qed(inverse)),
    "witness after its symbol": claim(Exists(c, c > x), lambda p: p.qed(witness=[x + 1])),
    "index that is not captured": claim(
        Sum(k.below(2), y(j)) == 2 * y(j), lambda p: p.qed(constant_sum(k=j))
    ),
    "half of an integer": claim(If(x > 0, 1, 0) / 2 * 2 == 1, given=[x > 0]),
    "integer of 5,000 digits": claim(x + 10**5000 > x + (10**5000 - 1)),
}


@pytest.fixture(scope="module")
def results():
    claims = {name: each for name, (each, _) in BAD.items()} | GOOD
    return dict(zip(claims, check(claims.values()), strict=True))


@pytest.mark.parametrize("name", BAD)
def test_a_bad_proof_proves_nothing(name, results):
    result = results[name]
    reasons = [
        f"{each.id}: {outcome.name}: {outcome.detail}"
        for each in (result, *result.underlying())
        for outcome in each.outcomes
        if not outcome.passed
    ]
    assert result.status == Status.UNDECIDED
    assert not result.ok
    assert BAD[name][1] in "\n".join(reasons)


@pytest.mark.parametrize("name", GOOD)
def test_a_good_proof_passes(name, results):
    assert results[name].status == Status.PROVED, results[name].outcomes
