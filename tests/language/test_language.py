"""What an author writes means what it says, or is refused with a reason."""

import threading
from fractions import Fraction

import pytest
import sympy

from proofcheck import (
    ForAll,
    If,
    Int,
    Lambda,
    Real,
    Sum,
    Vector,
    cited,
    define,
    exact,
    statement,
    symbol,
    symbols,
)
from proofcheck.checking.numeric.arithmetic import Balls
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.kernel.terms import KernelError
from proofcheck.language.declaring import declarations

x, z = symbols("x z", Real)
j, k, n = symbols("j k n", Int)
y = symbol("y", Vector)

CLAIM = statement("claim", "Claim", given=[x > 1], then=x > 0)


def value(expression):
    return Evaluator(Balls(), {})(expression.term)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: x == 1 and z > 0, "write And"),
        (lambda: 0 < x < 1, "write And"),
        (lambda: not x > 0, "write And"),
        (lambda: sympy.Integer(2) != x, "sympy's to the right"),
        (lambda: max(x, z), "no truth value"),
        (lambda: bool((x > 0).term), "no truth value"),
        (lambda: x + 0.1, "write Fraction"),
        (lambda: x**0.5, "write Fraction"),
        (lambda: statement("s", "S", then=1 < 2), "True is not an expression"),
        (lambda: statement("s", "S", then=x + 1), "where Bool is needed"),
        (lambda: statement("s", "S", then=symbol("x", Int) < x), "two symbols named x"),
        (lambda: y(x), "where Int is needed"),
        (lambda: y(j, k), "does not take 2 arguments"),
        (lambda: x // 2, "does not apply"),
        (lambda: Sum(j.below(j + 1), 1), "not a range"),
        (lambda: ForAll(x + 1 > 0, x > 0), "cannot quantify"),
        (lambda: symbol(r"\input", Real), "not a name"),
        (lambda: CLAIM(z=1), "no symbol z"),
        (lambda: CLAIM.near_miss("m", without=x > 2, at={}), "not a hypothesis"),
        (lambda: cited("c", "C", then=x > 0, reference=""), "needs a reference"),
    ],
)
def test_a_mistake_is_refused(mistake, message):
    with pytest.raises(KernelError, match=message):
        mistake()


def test_integers_divide_as_reals():
    assert value(If(exact(1) > 0, 1, 0) / 2) == Fraction(1, 2)


def test_nothing_is_simplified():
    assert (x / x).term != exact(Fraction(1)).term
    assert (0 * x).term.free == {x.term}


def test_bound_names_do_not_matter():
    assert Sum(j.below(n), y(j) + 1).term == Sum(k.below(n), y(k) + 1).term
    assert Lambda(j, y(j)).term == y.term


def test_values_are_given_all_at_once():
    assert (x - z).at(x=z, z=x).term == (z - x).term


def test_a_list_does_not_capture_its_index():
    assert value((y(0) + y(1)).at(y=[j, 10 * j]).at(j=3)) == 33


def test_a_value_reaches_the_unwritten_parameters_of_a_definition():
    scaled = define("scaled", [n], lambda f: If(n <= 0, x, k * f(n - 1)))
    assert value(scaled(3).at(x=5, k=2)) == 40


def test_each_thread_hears_of_its_own_claims_alone():
    def declare(id):
        statement(id, "A", then=exact(1) > 0)

    with declarations() as declared:
        other = threading.Thread(target=declare, args=["other.one"])
        other.start()
        other.join()
        declare("own.one")
    assert [each.id for each in declared] == ["own.one"]
