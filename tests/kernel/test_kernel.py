"""The rules refuse what does not follow."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from proofcheck import (
    And,
    Exists,
    Expr,
    ForAll,
    Function,
    If,
    Implies,
    Int,
    Lambda,
    Not,
    Or,
    Real,
    Sum,
    Vector,
    define,
    exact,
    exp,
    floor,
    log,
    pi,
    sqrt,
    symbol,
    symbols,
)
from proofcheck.checking.numeric.arithmetic import Floats
from proofcheck.checking.numeric.deciding import certainly, truth
from proofcheck.kernel import rules
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.domains import conditions
from proofcheck.kernel.primitives import op, operation
from proofcheck.kernel.terms import Bound, KernelError, Number, apply, bind
from proofcheck.language.expressions import as_term

a, b, c, x = symbols("a b c x", Real)
j, k, m, n = symbols("j k m n", Int)
y = symbol("y", Vector)

POSITIVE = Lambda(n, n > 0).term
ZERO = exact(0).term


def deferred(formula):
    return rules.solve(formula.term, [])


def recursion(body):
    return lambda: define("f", [n, k], body)


INHERITED = deferred(ForAll(n >= 0, Implies(n > 0, n + 1 > 0)))

MISUSES = {
    "made by hand": (lambda: rules.Theorem(frozenset(), (x > 0).term), "only the kernel"),
    "subclassed": (lambda: type("Forged", (rules.Theorem,), {}), "only the kernel"),
    "copied with a change": (lambda: replace(INHERITED, conclusion=ZERO), "only the kernel"),
    "premise is no theorem": (lambda: rules.solve((x > 0).term, [x > 0]), "must be a theorem"),
    "conclusion is a number": (lambda: rules.assume(x.term), "must be a formula"),
    "loose index": (lambda: rules.assume(op("<", Bound(0, Int), ZERO)), "must be a formula"),
    "converse": (
        lambda: rules.modus_ponens(deferred(Implies(x > 1, x > 0)), deferred(x > 0)),
        "modus ponens",
    ),
    "generalised hypothesis": (
        lambda: rules.generalise(rules.assume((x > 0).term), x.term),
        "a hypothesis mentions it",
    ),
    "generalised hypothesis of a premise": (
        lambda: rules.generalise(rules.solve((x >= 0).term, [rules.assume((x > 0).term)]), x.term),
        "a hypothesis mentions it",
    ),
    "generalised term": (lambda: rules.generalise(INHERITED, (x + 1).term), "only a symbol"),
    "instance of another sort": (
        lambda: rules.instance(ForAll(n, n * n >= n).term, x.term),
        "sort",
    ),
    "missing base case": (lambda: rules.induct(POSITIVE, ZERO, INHERITED, INHERITED), "no base"),
    "base case elsewhere": (
        lambda: rules.induct(POSITIVE, ZERO, deferred(exact(1) > 0), INHERITED),
        "no base",
    ),
    "step from a later start": (
        lambda: rules.induct(POSITIVE, exact(-1).term, deferred(exact(-1) > 0), INHERITED),
        "no step",
    ),
    "borrowed open formula": (lambda: rules.borrow((x > 0).term, None), "closed formula"),
    "unfolded symbol": (lambda: rules.unfold(y(n).term), "defined constant"),
    "open definition": (lambda: Defined("f", (n.term,), (n + k).term), "not closed"),
    "repeated parameter": (lambda: define("f", [n, n], n), "repeated parameter"),
    "fraction as integer": (lambda: Number(Fraction(1, 2), Int), "not of sort"),
    "float as number": (lambda: Number(0.1, Real), "not an exact fraction"),
    "index at two sorts": (lambda: bind("j", Int, op("neg", Bound(0, Real))), "two sorts"),
    "no base": (recursion(lambda f: f(n - 1, k) + 1), "not well founded"),
    "same argument": (recursion(lambda f: If(n <= 0, 0, f(n, k) + 1)), "not well founded"),
    "upwards": (recursion(lambda f: If(n <= 0, 0, f(n + 1, k))), "not well founded"),
    "call in the base": (recursion(lambda f: If(n <= 0, f(n - 1, k), 0)), "not well founded"),
    "swapped": (recursion(lambda f: If(n <= 0, 0, f(k, n - 1))), "not well founded"),
    "moving floor": (recursion(lambda f: If(n <= k, 0, f(n - 1, k - 1))), "not well founded"),
    "hidden in an argument": (
        recursion(lambda f: If(n <= 0, 0, f(n - 1, floor(f(n, k))))),
        "not well founded",
    ),
    "counter bound again": (
        recursion(lambda f: If(n <= 0, 0, Sum(n.below(k), f(n - 1, k)))),
        "not well founded",
    ),
    "passed on whole": (
        recursion(lambda f: If(n <= 0, 0, symbol("G", Function(f.term.sort, Real))(f))),
        "not well founded",
    ),
}


@pytest.mark.parametrize("name", MISUSES)
def test_a_misuse_is_refused(name):
    misuse, reason = MISUSES[name]
    with pytest.raises(KernelError, match=reason):
        misuse()


def test_induction_keeps_the_hypotheses_of_its_base_case():
    base = rules.assume((exact(0) > 0).term)
    theorem = rules.induct(POSITIVE, ZERO, base, INHERITED)
    assert theorem.conclusion == ForAll(n >= 0, n > 0).term
    assert theorem.hypotheses == {base.conclusion}


def test_an_instance_does_not_capture_an_index():
    general = ForAll(k, Sum(j.below(n), y(k)) == n * y(k))
    special = operation(rules.instance(general.term, j.term).conclusion)[1][1]
    assert special == (Sum(m.below(n), y(j)) == n * y(j)).term
    assert special != (Sum(j.below(n), y(j)) == n * y(j)).term


def test_a_witness_depends_on_what_it_was_chosen_for():
    chosen = operation(rules.witness(Exists(c, c > x).term).conclusion)[1][1]
    larger = Expr(operation(chosen)[1][0])
    assert larger.term.free == {x.term}
    left, right = operation(Expr(chosen).at(x=larger).term)[1]
    assert left != right


DOMAINS = [
    (a / x, [x != 0]),
    (a / 0, [Expr(as_term(0, Real)) != 0]),
    (log(a) + sqrt(b), [a > 0, b >= 0]),
    (m // n + m % k, [n > 0, k > 0]),
    (x**n, [n >= 0]),
    (0 * log(x), [x > 0]),
    (If(a > 0, 1 / a, 1 / b), [Implies(a > 0, a != 0), Implies(Not(a > 0), b != 0)]),
    (And(x != 0, 1 / x > 0), [Implies(x != 0, x != 0)]),
    (And(1 / x > 0, x != 0), [x != 0]),
    (Or(1 / x > 0, x == 0), [x != 0]),
    (Sum(j.below(n), 1 / y(j)), [ForAll(j.below(n), y(j) != 0)]),
    (Exists(x, 1 / x > a), [ForAll(x, x != 0)]),
    (Lambda(x, log(x)), [ForAll(x, x > 0)]),
    (define("inverse", [x], 1 / x)(a + b), [a + b != 0]),
]


@pytest.mark.parametrize(("term", "needed"), DOMAINS)
def test_the_conditions_of_a_term(term, needed):
    assert conditions(term.term) == [each.term for each in needed]


def test_the_axioms_are_these():
    below = Fraction("3.14159265358979323846264338327950288")
    expected = {
        "exp_add": ForAll([a, b], exp(a + b) == exp(a) * exp(b)),
        "exp_tangent": ForAll(a, 1 + a <= exp(a)),
        "exp_log": ForAll(a > 0, exp(log(a)) == a),
        "sqrt": ForAll(a >= 0, And(sqrt(a) >= 0, sqrt(a) * sqrt(a) == a)),
        "reciprocal": ForAll(a, Implies(a != 0, a * (1 / a) == 1)),
        "floor": ForAll(a, And(floor(a) <= a, a < Expr(as_term(floor(a), Real)) + 1)),
        "div_mod": ForAll([m, n > 0], And(m == n * (m // n) + m % n, (m % n).below(n))),
        "pi": And(exact(below) < pi, pi < below + Fraction(1, 10**35)),
    }
    assert dict(AXIOMS) == {name: formula.term for name, formula in expected.items()}
    assert certainly(AXIOMS["pi"], {})


@pytest.mark.parametrize("name", AXIOMS)
def test_an_axiom_holds_numerically(name):
    values = {Int: [-7, -1, 0, 1, 3], Real: [-40, Fraction(-1, 3), 0, Fraction(1, 2**40), 1, 2, 50]}

    def instances(formula):
        quantifier, args = operation(formula)
        if quantifier != "forall":
            return [formula]
        sort = args[0].sort.argument
        bodies = [apply(args[0], as_term(value, sort)) for value in values[sort]]
        return [each for body in bodies for each in instances(body)]

    floats = Floats()
    assert all(truth(each, {}, floats) for each in instances(AXIOMS[name]))


@pytest.mark.slow
def test_bad_proofs_are_refused_without_assertions():
    """`-O` drops `assert`, but pytest keeps those of test modules."""
    proofs = __file__.replace("test_kernel.py", "test_kernel_proofs.py")
    tests = [f"{__file__}::test_a_misuse_is_refused", f"{proofs}::test_a_bad_proof_proves_nothing"]
    command = [sys.executable, "-O", "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_the_docs_give_the_kernels_size():
    root = Path(__file__).parents[2]
    lines = sum(each.read_text().count("\n") for each in root.glob("proofcheck/kernel/*.py"))
    assert f"which has {lines:,} lines" in (root / "docs/verdicts.md").read_text(encoding="utf-8")
