"""The rank-one paper's hardmax failure, memorization and universality, and a user's own data."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest

from proofcheck import InputError, Status
from proofcheck.checking import legs
from proofcheck.checking.numeric.deciding import enclose
from proofcheck.checking.own.loading import load
from proofcheck.checking.runner import check
from proofcheck_lemmas.rank_one import corollaries, universal
from proofcheck_lemmas.rank_one.data import read
from proofcheck_lemmas.rank_one.fitting import fit
from proofcheck_lemmas.rank_one.hardmax_fails import hardmax_fails
from proofcheck_lemmas.rank_one.head import SA
from proofcheck_lemmas.rank_one.memorization import enclosed, memorization
from proofcheck_lemmas.rank_one.notation import X

DOCS = (Path(__file__).parents[2] / "docs/papers.md").read_text(encoding="utf-8")
PAIRS, LABELS = [[1, 2], [2, 3]], [[5, -1], [7, 0]]


def test_the_ids_and_their_verdicts():
    claims = [hardmax_fails, corollaries.plain, corollaries.positional, universal.universal]
    assert {claim.id: claim.expected for claim in claims} == {
        "contextual.hardmax_fails": Status.PROVED,
        "contextual.memorization": Status.CERTIFIED,
        "contextual.memorization_positional": Status.CERTIFIED,
        "contextual.universal": Status.CERTIFIED,
    }
    assert all(claim.checks.near_misses for claim in claims)


def test_the_example_in_the_docs_is_the_users_own_lemma(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
    file = tmp_path / "mine.py"
    file.write_text(next(each for each in blocks if "memorization(" in each))
    loaded = load([file])
    assert loaded.problems == []
    results = {each.claim.id: each for each in check(loaded.paper.claims)}
    assert set(results) == {"mine.fit", "mine.fit_run", "mine.fit_hypotheses"}
    assert {(each.status, each.ok) for each in results.values()} == {("certified", True)}
    assert [each.upper for each in results["mine.fit"].tables[0].rows[0]] == [4, 8, 29, 17]


def test_unusual_data_are_certified():
    cases = [
        ([[3]], [[0]], {}),
        ([[-1], [2]], [[1], [1]], {}),
        ([[[1, 0], [0, 1]], [[0, 1], [1, 0]]], [[[1, 2], [0, 0]], [[0, 0], [1, 2]]], {}),
        ([[0, 0], [0, 0]], [[1, 10**29], [1, 10**29]], dict(positional=True)),
    ]
    claims = [memorization(f"t.{k}", x, y, eps=0.9, **more) for k, (x, y, more) in enumerate(cases)]
    assert [(each.status, each.ok) for each in check(claims)] == [("certified", True)] * len(cases)


def test_the_head_is_that_of_theorem_2():
    """Against the formulas written out again, with r_min = 0.9 and r_max = 3.1."""
    found = fit(read(PAIRS, LABELS, Fraction(9, 10)))
    hardmax = 1 + 2 * Fraction(9, 10) / (4 * Fraction(31, 10))
    got = enclose(found.of(hardmax - SA(X(0), 0, 0)).term, {}).upper
    with mpmath.workdps(60):
        eps, r_min, r_max = map(mpmath.mpf, ["0.9", "0.9", "3.1"])
        gamma = mpmath.sqrt(8 / mpmath.pi) / 4**2
        kappa = (2 * mpmath.log(2) + 3) / (gamma**2 * eps * r_min)
        shortfall = eps / (4 * r_max) / (1 + mpmath.exp(kappa))
        assert abs(got.numerator / (got.denominator * shortfall) - 1) < 1e-25


@pytest.mark.parametrize("wrong", [dict(place=[1, 0, 2, 3]), dict(S=2), dict(omega=0)])
def test_a_wrong_proposal_is_not_certified(wrong):
    found = fit(read(PAIRS, LABELS, 0.9))
    assert legs.computed(enclosed("t", found)).passed
    broken = replace(found, values={**found.values, **wrong})
    assert not legs.computed(enclosed("t", broken)).passed


def test_too_few_digits_leave_it_undecided():
    near = fit(read([[1, 4], [2, 4]], LABELS, 0.9))
    assert legs.computed(enclosed("t", replace(near, digits=100))).undecided


@pytest.mark.parametrize(
    "sequences",
    [
        np.array([[0.1, 2], [2, 3]]),
        np.array([[0.1, 2], [2, 3]], dtype=np.float32)[..., None],
        [(Decimal("0.10"), np.int64(2)), range(2, 4)],
    ],
)
def test_every_form_of_the_numbers_reads_the_same(sequences):
    assert read(sequences, LABELS, 0.5) == read([[Fraction(1, 10), 2], [2, 3]], LABELS, 0.5)


@pytest.mark.parametrize(
    ("sequences", "labels", "more", "words"),
    [
        ([[1, 2], [3, 3]], LABELS, {}, ["no repeated token", "[1][0] = 3 and sequences[1][1] = 3"]),
        ([[1, 2], [2.5, 4]], LABELS, {}, ["separated", "[0][1] = 2 and sequences[1][0] = 2.5"]),
        (PAIRS, LABELS, dict(eps=1), ["separated tokens", "not more than eps = 1 apart"]),
        ([[1, 2], [2, 1]], LABELS, {}, ["consistent labels", "[1][1] = 1", "labels 5 and 0"]),
        ([[1, 1], [1, 1]], LABELS, dict(positional=True), ["consistent", "Give them one label."]),
        ([[1, 1], [1.5, 1]], LABELS, dict(positional=True), ["separated", "[1][0] = 1.5"]),
        ([[[1, 1], [0, 0]]], [[[1, 1], [2, 2]]], {}, ["r_min > 0", "[0][1] = (0, 0)"]),
        (PAIRS, LABELS, dict(eps=0), ["eps > 0"]),
        (PAIRS, [[1, 2]], {}, ["are 2 x 2 x 1, but the labels are 1 x 2 x 1"]),
        ([[1, 2], [3]], LABELS, {}, ["sequences[1] has length 1"]),
        ([[1, [2, 3]]], LABELS, {}, ["sequences[0][1] has length 2"]),
        ([1, 2], [1, 2], {}, ["sequences[0] is 1, and should be a list of tokens"]),
        ([], [], {}, ["should be a list of sequences"]),
        (PAIRS, [[1, 2], [3, float("nan")]], {}, ["labels[1][1] is nan"]),
        ([[1, "2"]], [[1, 2]], {}, ["sequences[0][1] is '2'"]),
        ([[1, True]], [[1, 2]], {}, ["sequences[0][1] is True"]),
        (np.ma.masked_equal(PAIRS, 3), LABELS, {}, ["sequences[1][1] is masked"]),
        ([[1, 10**5000]], [[1, 2]], {}, ["limit of 30 digits"]),
        ([[1, Decimal("1e999999999")]], [[1, 2]], {}, ["limit of 30 digits"]),
        (np.ones((10**6, 2)), LABELS, {}, ["1,000,000 sequences; the limit is 32"]),
        (np.ones((6, 6)), LABELS, {}, ["36 tokens; the limit is 32"]),
        (np.ones((1, 1, 9)), LABELS, {}, ["9 coordinates; the limit is 8"]),
        (
            [[1, 90], [2, 90]],
            LABELS,
            {},
            ["[0][1] = 90 and sequences[1][1] = 90", "100,000 digits"],
        ),
    ],
)
def test_bad_data_are_refused(sequences, labels, more, words):
    with pytest.raises(InputError) as refusal:
        memorization("t.bad", sequences, labels, **{"eps": 0.9, **more})
    assert [each for each in words if each not in str(refusal.value)] == []


def test_the_size_of_the_universal_network():
    def value(size):
        return enclose(size.term, {}, universal.universal.digits).upper

    # A layer of S steps has 2 S + 2 weights in and out, 2 S biases, and one more after them.
    assert value(universal.NONZERO_PARAMETERS) == (6 * 1 + 5) + 4 + (6 * 3 + 5)
    assert 10**127 < value(universal.LARGEST_WEIGHT) < 2 * 10**127
