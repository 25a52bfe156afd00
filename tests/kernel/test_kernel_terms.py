"""Random terms: the solver, the evaluator and substitution must agree with plain Python."""

import math
import operator
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofcheck import (
    And,
    Expr,
    If,
    Int,
    Lambda,
    Not,
    Real,
    Sum,
    Vector,
    define,
    exact,
    floor,
    symbol,
    symbols,
)
from proofcheck.checking.numeric.arithmetic import Balls
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.kernel import rules
from proofcheck.kernel.definitions import Defined
from proofcheck.kernel.pool import SolverPool
from proofcheck.kernel.primitives import operation
from proofcheck.kernel.smtlib import script
from proofcheck.kernel.terms import Arrow, spine, substitute, subterms
from proofcheck.language.expressions import as_term
from proofcheck.tactics.theorems import specialise

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
seeds = st.integers(0, 2**32).map(Random)

SYMBOLS = {Int: ["j", "k"], Real: ["u", "x"]}
j, n = symbols("j n", Int)
x = symbol("x", Real)
y = symbol("y", Vector)

affine = define("affine", [j, x], j * x + 1)
doubling = define("doubling", [n, x], lambda f: If(n <= 0, x, 2 * f(n - 1, x) - n))
spread = define("spread", [y], y(1) - y(0))


def doubled(count, start):
    return start if count <= 0 else 2 * doubled(count - 1, start) - count


def random_term(random, sort, depth):
    """A term that is defined everywhere, and the Python function of a point that it stands for."""

    def part(sort):
        return random_term(random, sort, depth - 1)

    if depth == 0:
        if random.random() < 2 / 3:
            name = random.choice(SYMBOLS[sort])
            return symbol(name, sort), operator.itemgetter(name)
        value = random_value(random, sort)
        return exact(value), lambda at: value

    kinds = ["ring", "if", "neg", "let"]
    kinds += ["div", "floor"] if sort == Int else ["over", "sum", "sum", "defined", "vector"]
    (a, f), (b, g) = part(sort), part(random.choice([Int, sort]))
    (i, h), index = part(Int), random.choice(SYMBOLS[Int])
    match random.choice(kinds):
        case "ring":
            ring = random.choice([operator.add, operator.sub, operator.mul])
            return ring(a, b), lambda at: ring(f(at), g(at))
        case "if":
            relation = getattr(operator, random.choice(["lt", "le", "eq", "ne", "ge", "gt"]))
            test = And(relation(a, i), Not(b == 1))
            return If(test, a, b), lambda at: (f if relation(f(at), h(at)) and g(at) != 1 else g)(
                at
            )
        case "neg":
            return -a, lambda at: -f(at)
        case "let":
            return Lambda(symbol(index, Int), a)(i), lambda at: f(at | {index: h(at)})
        case "div":
            whole = random.choice([operator.floordiv, operator.mod])
            return whole(a, b * b + 1), lambda at: whole(f(at), g(at) ** 2 + 1)
        case "floor":
            real, value = part(Real)
            return floor(real), lambda at: math.floor(value(at))
        case "over":
            if random.random() < 1 / 2:
                return b / -3, lambda at: Fraction(g(at), -3)
            return i / (-1 - b * b), lambda at: Fraction(h(at), -1 - g(at) ** 2)
        case "sum":
            size = random.randint(-1, 3)
            total = Sum(symbol(index, Int).below(size), a)
            return total, lambda at: sum(f(at | {index: each}) for each in range(size))
        case "defined":
            return affine(i, doubling(2, a)), lambda at: h(at) * doubled(2, f(at)) + 1
    vector = Lambda(symbol(index, Int), a)
    return spread(vector), lambda at: f(at | {index: 1}) - f(at | {index: 0})


def random_value(random, sort):
    return random.randint(-4, 4) if sort == Int else Fraction(random.randint(-9, 9), 4)


def random_point(random):
    return {name: random_value(random, sort) for sort in SYMBOLS for name in SYMBOLS[sort]}


def by_symbol(point):
    return {symbol(name, sort).term: point[name] for sort in SYMBOLS for name in SYMBOLS[sort]}


def true_facts(term):
    """Every unfolding and axiom that the value of the term depends on."""
    axioms = {"/": "reciprocal", "floor": "floor", "div": "div_mod", "mod": "div_mod"}
    facts, queue = {}, [term]
    for whole in queue:
        for part in subterms(whole):
            if part in facts or part.loose or isinstance(part.sort, Arrow):
                continue
            (head, args), name = spine(part), operation(part)[0]
            if name in axioms:
                facts[part] = specialise(rules.axiom(axioms[name]), *args[name == "/" :])
            elif isinstance(head, Defined):
                facts[part] = rules.unfold(part)
                body = operation(facts[part].conclusion)[1][1]
                ends = head.itself is not None and Evaluator(Balls(), {})(args[0]) <= 0
                queue.append(operation(body)[1][1] if ends else body)
    return list(facts.values())


@pytest.fixture(scope="module")
def pool():
    with SolverPool() as solvers:
        yield solvers


@seeded
@given(random=seeds, sort=st.sampled_from([Int, Real]))
def test_the_solver_reads_a_term_as_its_exact_value(pool, random, sort):
    term, value = random_term(random, sort, 3)
    point = random_point(random)
    facts = true_facts(term.term)
    facts += [rules.assume((Expr(each) == at).term) for each, at in by_symbol(point).items()]
    right, wrong = (
        pool.submit(script(rules.solve(goal.term, facts)).text)
        for goal in (term == value(point), term != value(point))
    )
    assert (right.result().verdict, wrong.result().verdict) == ("unsat", "sat")


def test_the_solver_tells_apart_sums_that_differ_only_in_their_indices(pool):
    k = symbol("k", Int)
    summands = [y(j), y(k), y(j + k), y(j) * y(k), y(j) * y(j), y(n), j * x, k * x, j + x]
    totals = [Sum([j.below(n), k.below(2)], each) for each in summands]
    equal = [rules.solve((a == b).term, []) for i, a in enumerate(totals) for b in totals[:i]]
    answers = [pool.submit(script(each).text) for each in equal]
    assert {each.result().verdict for each in answers} == {"sat"}
    renamed = rules.solve((totals[0] == Sum([k.below(n), j.below(2)], y(k))).term, [])
    assert pool.submit(script(renamed).text).result().verdict == "unsat"


@seeded
@given(random=seeds, sort=st.sampled_from([Int, Real]))
def test_the_evaluator_gives_the_exact_value(random, sort):
    term, value = random_term(random, sort, 4)
    point = random_point(random)
    assert Evaluator(Balls(), by_symbol(point))(term.term) == value(point)


@seeded
@given(random=seeds)
def test_substitution_agrees_with_evaluation(random):
    term, value = random_term(random, Real, 3)
    parts = {name: random_term(random, sort, 2) for sort in SYMBOLS for name in SYMBOLS[sort]}
    values = {each: as_term(part, each.sort) for each, (part, _) in by_symbol(parts).items()}
    point = random_point(random)
    moved = {name: function(point) for name, (_, function) in parts.items()}
    assert Evaluator(Balls(), by_symbol(point))(substitute(term.term, values)) == value(moved)
