"""The Boltzmann lemma and the contextual mapping of the rank-one paper."""

from fractions import Fraction

import mpmath
import pytest
from test_bundled import under

from proofcheck import Status, computed
from proofcheck.checking.legs import tabulated
from proofcheck.checking.numeric.arithmetic import Floats
from proofcheck.checking.numeric.evaluate import Evaluator
from proofcheck.checking.runner import check
from proofcheck_lemmas.rank_one import head
from proofcheck_lemmas.rank_one.mapping import theorem
from proofcheck_lemmas.rank_one.notation import Z
from proofcheck_lemmas.rank_one.paper import PAPER

BY_ID = {claim.id: claim for claim in PAPER.claims}


@pytest.mark.parametrize(
    ("name", "status", "cites"),
    [
        ("boltzmann.bounded", Status.PROVED, []),
        ("boltzmann.separation_as_worded", Status.REFUTED, []),
        ("boltzmann.separation", Status.PROVED, []),
        ("contextual.given_direction", Status.PROVED, []),
        ("contextual.softmax", Status.PROVED, ["textbook.projection"]),
    ],
)
def test_each_id_expects_its_verdict_and_cites_no_more(name, status, cites):
    assert BY_ID[name].expected == status
    assert [each.id for each in under(BY_ID[name]) if each.reference] == cites


def test_the_theorem_rests_on_the_repaired_lemma_alone():
    worded, repaired = BY_ID["boltzmann.separation_as_worded"], BY_ID["boltzmann.separation"]
    assert worded.instead == (repaired,)
    assert {worded, repaired} & set(under(theorem.softmax)) == {repaired}


def test_the_layer_is_the_papers_formula():
    tokens, v = mpmath.matrix([[1, 0, -2], [2, 1, 1]]), mpmath.matrix([3, -1])
    weights = ((v.T * tokens).T * (v.T * tokens) / 8).apply(mpmath.exp)
    for column in range(3):
        weights[:, column] /= sum(weights[:, column])
    expected = tokens + 5 * v * (v.T * tokens) * weights
    point = dict(d=2, n=3, Z=[[1, 0, -2], [2, 1, 1]], v=[3, -1], kappa=Fraction(1, 8), omega=5)
    for row, column in [(row, column) for row in range(2) for column in range(3)]:
        entry = Evaluator(Floats(), {})(head.SA(Z, row, column).at(**point).term)
        assert float(entry) == pytest.approx(float(expected[row, column]))


def test_the_gap_on_three_tokens():
    [table] = theorem.softmax.checks.tables
    values = tabulated(theorem.softmax, table).table
    row = [(each["n"], each["K"]) for each in table.rows].index((2, 3))
    gap = values.rows[row][-1]
    assert (
        Fraction(1547, 1000) < gap.lower * 10**4549 <= gap.upper * 10**4549 < Fraction(1549, 1000)
    )


def test_the_head_with_the_papers_constants_is_run_in_arb():
    mapped = theorem.is_contextual.at(v=[1], kappa=head.KAPPA, omega=head.OMEGA)
    sizes = dict(N=3, d=1, n=2, K=3, eps=Fraction(9, 10), r_min=Fraction(9, 10))
    data = dict(X=[[[1, 2]], [[1, 3]], [[2, 3]]], r_max=Fraction(31, 10))
    [result] = check([computed("t.run", then=mapped.at(**sizes, **data), digits=1000)])
    assert result.status == "certified"
