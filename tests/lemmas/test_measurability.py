"""The measurability tactic, as an author uses it."""

import pytest

from proofcheck import ForAll, If, Lambda, Max, Min, Status, exp, lemma, log
from proofcheck.checking.runner import check
from proofcheck_lemmas.common import measurability as built
from proofcheck_lemmas.common.measure import E, Measurable, MeasurableOn, U, c, f, m, q, x

GIVEN = [m >= 1, Measurable(m, U), Measurable(m, E), MeasurableOn(m, U, f)]
F, FIRST = built.assumed(f), built.coordinate(0)


def status(part, value, given=GIVEN):
    target = Lambda(x, value)

    @lemma("example", given=given, then=MeasurableOn(m, U, target))
    def claim(p):
        p.qed(built.show_function(p, "it is built so", m, U, part, target=target))

    return check([claim])[0].status


@pytest.mark.parametrize(
    ("part", "value"),
    [
        (abs(1 - F), abs(f(x) - 1)),
        (built.maximum(-c, built.minimum(F, c)), Max(-c, Min(f(x), c))),
        (2 * built.cases(built.member(E), 1, 0) + -F, If(E(x), 2, 0) - f(x)),
        (1 / built.exponential(FIRST), 1 / exp(x(0))),
        (built.logarithm(1 + built.exponential(F)), log(1 + exp(f(x)))),
        (built.cases(FIRST >= c, F, 3), If(x(0) >= c, f(x), 3)),
    ],
    ids=["absolute", "clamp", "indicator", "quotient", "logarithm", "cases"],
)
def test_a_function_built_from_measurable_parts_is_measurable(part, value):
    assert status(part, value) == Status.PROVED


def test_a_coordinate_past_the_dimension_is_not_shown_measurable():
    assert status(built.coordinate(m), x(m)) == Status.UNDECIDED


def test_an_assumed_part_needs_its_hypothesis():
    assert status(abs(F), abs(f(x)), given=[Measurable(m, U)]) == Status.UNDECIDED


def test_the_target_must_be_what_was_built():
    assert status(FIRST, x(m)) == Status.UNDECIDED


def test_a_set_given_by_finitely_many_comparisons_is_measurable():
    orthant = Lambda(x, ForAll(q.below(m), x(q) > 0))

    @lemma("example", then=Measurable(m, orthant))
    def claim(p):
        positive = built.every(q, m, built.coordinate(q) > 0)
        p.qed(built.show_set(p, "it is built so", m, orthant, positive))

    assert check([claim])[0].status == Status.PROVED
