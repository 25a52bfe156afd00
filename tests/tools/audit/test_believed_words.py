"""Words that keep a usual assumption from being made, and claims that are only believed."""

import pytest

from proofcheck.tools.audit.findings import Verdict

SQUARE = r"\langle x, x \rangle_H + \|y\|_H^2 \ge 0"
PULLED_OUT = r"\mathbb{E}[\eta X] = \eta \mathbb{E}[X]"


def test_a_marked_inner_product_is_semidefinite(last):
    assert last("", SQUARE).status == Verdict.PROVED


@pytest.mark.parametrize(
    "words",
    [
        "Let $H$ be symmetric and indefinite.",
        "Here $H$ is not necessarily positive semidefinite.",
        "Let $H$ be an arbitrary square matrix.",
        "We work with a bilinear form.",
    ],
)
def test_but_not_where_the_text_says_otherwise(last, words):
    assert last(words, SQUARE).status == Verdict.UNREAD


def test_a_parameter_is_not_random(last):
    assert last(r"Let $\eta$ be independent of the dimension.", PULLED_OUT).status == Verdict.PROVED


@pytest.mark.parametrize(
    "words",
    [
        r"Draw $\eta$ from the prior.",
        r"Pick $\eta \in [0, 1]$ uniformly.",
        r"Let $\eta$ be exponentially distributed.",
        r"Let $\eta$ be a data-dependent weight.",
        r"Here $\eta$ follows a Beta distribution.",
        r"Let $\eta$ be our estimate of the rate.",
        r"Let $\eta \overset{iid}{\sim} P$.",
    ],
)
def test_unless_words_make_it_so(last, words):
    assert last(words, PULLED_OUT, 2).status != Verdict.PROVED


def test_a_proof_says_that_it_believes_the_text(last):
    found = last(r"Note that $a \le b$.", r"a + c \le b + c")
    assert found.status == Verdict.PROVED
    assert "rests on a claim in the text that was not checked (main.tex:1)" in found.reason
    assert "not checked" not in last(r"Let $a \le b$.", r"a + c \le b + c").reason
