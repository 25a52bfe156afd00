"""Statements without symbols, certified by evaluating them."""

from fractions import Fraction

import pytest

from proofcheck import (
    And,
    Choose,
    Column,
    Exists,
    ForAll,
    If,
    Implies,
    Int,
    Lambda,
    Maximum,
    Not,
    Or,
    Real,
    Sum,
    Vector,
    computed,
    define,
    exact,
    exp,
    false_claim,
    lemma,
    log,
    sqrt,
    symbol,
)
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.checking.runner import check
from proofcheck.kernel.terms import KernelError

j, k, x = symbol("j", Int), symbol("k", Int), symbol("x", Real)
y = symbol("y", Vector)
TINY = exp(exact(-10_000))  # about 1e-4343


def result_of(claim):
    return check([claim])[0]


def test_a_finite_statement_is_certified_and_never_proved():
    odd_numbers = ForAll(k.below(20), Sum(j.below(k), 2 * j + 1) == k * k)
    result = result_of(computed("t.squares", "Squares", then=odd_numbers))
    assert (result.status, result.ok) == ("certified", True)
    assert [each.leg for each in result.outcomes] == ["computation"]


def test_one_false_case_refutes_it():
    result = result_of(computed("t.small", "Small", then=ForAll(k.below(20), k * k < 361)))
    assert (result.status, result.ok) == ("refuted", False)


@pytest.mark.parametrize(
    ("given", "then", "reason"),
    [
        ([exact(2) < 1], exact(1) == 1, "the hypothesis `2 < 1` is false"),
        ([], ForAll(k.below(2), 0 * log(k) == 0), "undefined"),
        ([], ForAll(k, k * k >= 0), "infinitely many"),
        ([], exp(log(exact(3))) == 3, "too close to call"),
        ([], 1 + TINY > 1, "too close to call"),
    ],
)
def test_what_evaluation_does_not_show_is_undecided(given, then, reason):
    result = result_of(computed("t.open", given=given, then=then))
    assert result.status == "undecided"
    assert reason in result.outcomes[0].detail


UNDEFINED_AT_ONE = 1 / (1 - j)
some = define("some", [y], Exists(k.below(2), y(k) > 0))
TIE = exp(log(exact(3))) == 3


@pytest.mark.parametrize(
    "then",
    [
        Exists(j.below(2), UNDEFINED_AT_ONE > 0),
        ForAll(j.below(2), UNDEFINED_AT_ONE < 0),
        Not(ForAll(j.below(2), UNDEFINED_AT_ONE < 0)),
        Exists([k.below(2), j.below(k + 1)], log(1 - j) == 0),
        Exists(j.below(2), exact(2) ** (-j) > 0),
        some(Lambda(j, UNDEFINED_AT_ONE)),
        Or(ForAll(x, log(x) > 0), exact(1) > 0),
        Implies(Exists(x, sqrt(x) > 0), exact(1) > 0),
        Not(And(ForAll(x, 1 / x > 0), exact(1) < 0)),
        Or(If(TIE, 1 / exact(0), 1) > 0, exact(1) > 0),
        Or(Choose(x, x * x < 0) > 0, exact(1) > 0),
    ],
    ids=str,
)
def test_what_is_undefined_is_neither_certified_nor_refuted(then):
    claims = [
        computed("t.undefined", then=then),
        false_claim("t.false", "F", then=Not(then), at={}),
    ]
    assert [each.status for each in check(claims)] == ["undecided"] * 2


@pytest.mark.parametrize(
    "then",
    [
        Exists(j.below(2), And(j < 1, UNDEFINED_AT_ONE > 0)),
        Or(exact(1) > 0, 1 / exact(0) > 0),
        Or(TIE, exact(1) > 0),
        Or(ForAll(x, x * x >= 0), exact(1) > 0),
        Exists(j.below(10**12), j == 1),
        Maximum(j.below(3), 1 / (j + 1)) == 1,
    ],
    ids=str,
)
def test_what_its_guards_keep_defined_is_certified(then):
    assert result_of(computed("t.guarded", then=then)).status == "certified"


def test_the_digits_reach_every_leg():
    claim = computed("t.tiny", "Tiny", then=1 + TINY > 1, digits=4500)
    claim.near_miss("no gap", then=1 + TINY <= 1, at={})
    claim.table("gap", "The gap.", rows=[{}], columns=[Column((1 + TINY) - 1)])
    result = result_of(claim)
    assert (result.status, result.ok) == ("certified", True)
    assert {"computation", "samples"} <= {each.leg for each in result.outcomes}
    gap = result.tables[0].rows[0][0]
    assert Fraction(1, 10**4343) < gap.lower <= gap.upper < Fraction(2, 10**4343)


def test_a_proof_that_uses_it_is_only_certified():
    cube = computed("t.cube", then=exp(exact(3)) > 20)

    @lemma("t.user", given=[x > exp(exact(3))], then=x > 20)
    def user(p):
        p.qed(cube)

    assert result_of(user).status == "certified"


def test_a_symbol_is_refused():
    with pytest.raises(KernelError, match="give x a value"):
        computed("t.general", then=x * x >= 0)


def test_a_lemma_may_ask_for_digits_too():
    claim = lemma("t.sign", "Sign", then=TINY > 0, digits=4500)(lambda p: p.qed())
    claim.near_miss("no gap", then=1 + TINY <= 1, at={})
    assert result_of(claim).ok
    with pytest.raises(KernelError, match="asks for 5 digits"):
        lemma("t.few", then=TINY > 0, digits=5)(lambda p: p.qed())


def test_a_function_may_declare_a_claim_for_its_caller():
    def for_the_caller():
        __tracebackhide__ = True
        return computed("t.passed_on", then=TINY > 0)

    passed_on, direct = for_the_caller(), computed("t.direct", then=TINY > 0)
    assert passed_on.location == direct.location


@pytest.mark.parametrize(("fixed_data", "ok"), [(True, True), (False, False)])
def test_only_a_claim_on_fixed_data_has_its_instance_certified(fixed_data, ok):
    cube = computed("t.cube", then=exp(exact(3)) > 20)
    stated = lemma("t.met", "Met", given=[exp(x) > 20], then=exp(x) > 2, fixed_data=fixed_data)
    claim = stated(lambda p: p.qed())
    claim.instance("at 3", at=dict(x=3))(lambda p: p.qed(cube))
    assert result_of(claim).ok == ok


@pytest.mark.parametrize(("then", "runs"), [(exact(17) < 19, 1), (exp(exact(17)) > 19, 2)])
def test_only_a_computation_that_rounds_is_repeated_as_a_sample(then, runs, monkeypatch):
    evaluated, evaluate = [], Evaluator.__call__
    monkeypatch.setattr(
        Evaluator, "__call__", lambda self, term: evaluated.append(term) or evaluate(self, term)
    )
    assert result_of(computed("t.once", "Once", then=then)).ok
    assert evaluated.count(then.term) == runs


def test_the_size_of_a_rounded_zero_is_enclosed():
    zero = exp(exact(1)) - exp(exact(1))
    assert result_of(computed("t.size", then=abs(zero) < Fraction(1, 10**50))).ok
    assert not result_of(computed("t.sign", then=abs(zero) > 0)).ok
