"""Verdicts on whole papers."""

import os
import re
from pathlib import Path

import pytest

from proofcheck.limits import Deadline
from proofcheck.tools.audit import workers
from proofcheck.tools.audit.auditing import audit
from proofcheck.tools.audit.document import read_document

PAPER = Path(__file__).with_name("paper") / "main.tex"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(workers, "STEP_SECONDS", 120)


@pytest.fixture
def findings(tmp_path):
    def findings(body):
        (file := tmp_path / "main.tex").write_text(rf"\begin{{document}}{body}\end{{document}}")
        return audit(read_document(file)).findings

    return findings


def lemma(statement, proof):
    return rf"\begin{{lemma}}{statement}\end{{lemma}}\begin{{proof}}{proof}\end{{proof}}"


REALS = r"Let $x, y \in \mathbb{R}$."
WRONG = r"\[ (x + y)^2 = x^2 + xy + y^2 \]"


@pytest.mark.slow
def test_the_true_steps_of_a_paper_are_proved_and_its_slips_are_flagged():
    lines = PAPER.read_text().splitlines()
    expected = dict(true={"proved"}, slip={"refuted", "unsupported"}, beyond={"undecided"})
    found = audit(read_document(PAPER)).findings
    assert len(found) == sum(bool(re.search(r"% \w+$", each)) for each in lines)
    for each in found:
        truth = lines[each.step.token.line - 1].split()[-1]
        assert each.status in expected[truth], (each.step.token.line, each.reason)
        assert bool(each.mend) == (truth == "slip")


def test_a_slip_is_refuted_and_mended_and_what_follows_from_it_says_so(findings):
    slip, later = findings(lemma(REALS, rf"Now {WRONG} Hence \[ (x + y)^2 - xy = x^2 + y^2 \]"))
    assert (slip.status, later.status) == ("refuted", "unsupported")
    assert "a factor 2" in slip.mend and slip.witness.keys() == {"x", "y"}
    assert later.rests_on == (slip.step,) and later.witness


def test_the_words_that_lead_to_the_next_step_do_not_excuse_a_slip(findings):
    (slip,) = findings(lemma(REALS, rf"Now {WRONG} Dividing by $y$ gives the claim."))
    assert slip.status == "refuted"


def test_a_step_in_a_proof_by_contradiction_is_not_flagged(findings):
    proof = r"Suppose that \[ x^2 + y^2 < 2xy. \] Then \[ (x - y)^2 < 0, \] which is absurd."
    _, step = findings(lemma(REALS, proof))
    assert step.status in ("proved", "undecided") and not step.witness


def test_a_count_that_is_said_to_be_random_stays_in_its_expectation(findings):
    step = r"We have \[ \mathbb{E}[n X] = n \mathbb{E}[X] \]"
    for words, status in [("", "proved"), (" be random", "undecided")]:
        (found,) = findings(lemma(rf"Let $n \in \mathbb{{N}}${words}.", step))
        assert found.status == status


def test_a_failing_step_is_not_refuted_where_context_may_be_missing(findings):
    lemmas = [
        lemma("", f"Now {WRONG}"),
        lemma(r"Let $x, y \in \mathbb{R}$ be orthogonal.", f"Now {WRONG}"),
        lemma(r"Let $x, y \in \mathbb{R}$ and $x \in K$.", f"Now {WRONG}"),
        lemma(f"{REALS} Assume that they are orthogonal.", f"Now {WRONG}"),
        lemma(REALS, f"Without loss of generality one is zero. Then {WRONG}"),
        lemma(REALS, f"At the optimum, {WRONG}"),
        lemma(REALS, f"By the choice above, {WRONG}"),
        lemma(REALS, r"Now \[ x^2 \le y \]"),
        lemma(REALS, r"Now \[ 2xy < x^2 + y^2 \]"),
        lemma(r"Let $x \in \mathbb{R}$.", r"Now \[ x < 2x \]"),
        "All numbers here are zero." + lemma(REALS, f"Now {WRONG}"),
    ]
    assert [each.status for each in findings("".join(lemmas))] == ["unsupported"] * len(lemmas)


def test_a_missing_sign_is_named_and_a_comment_supplies_it(findings):
    step = r"Now \[ \eta x^2 \ge 0 \]"
    lacking, given = findings(lemma("", step) + lemma("", "% proofcheck: given \\eta > 0\n" + step))
    assert (lacking.status, lacking.missing) == ("unsupported", r"\eta > 0")
    assert given.status == "proved" and [each.text for each in given.context] == ["η > 0"]


def test_a_contradictory_context_proves_nothing_and_is_reported(findings):
    steps = r"Now \[ x^2 \le -x^4 - 1 \] and \[ x \ge 1 \]"
    found = findings(lemma("Let $x > 1$ and $x < 0$.", steps))
    assert [(e.status, "contradictory" in e.reason) for e in found] == [("undecided", True)] * 2


def test_a_statement_does_not_follow_from_one_case_of_its_proof(findings):
    proof = r"Suppose that $x \ge 0$. Then \[ |x| \le x. \]"
    statement, case = findings(lemma(rf"{REALS} Then \[ |x| \le x. \]", proof))
    assert case.status == "proved" and statement.witness


@pytest.mark.parametrize(
    "proof",
    [r"Let $u = \sqrt{x}$. Then \[ x = u^2 \ge 0 \]", r"Curiously, \[ x = \sqrt{x}^2 \ge 0 \]"],
)
def test_a_statement_does_not_follow_from_what_its_proof_takes_to_be_defined(findings, proof):
    statement, first, _ = findings(lemma(rf"{REALS} Then \[ x \ge 0. \]", proof))
    assert statement.witness and first.status == "proved"


def test_a_step_is_not_proved_from_one_that_miscopies_the_display_before(findings):
    proof = r"By symmetry, \[ a = b + c. \] So \[ 2a = 2b - 2c, \] and thus \[ a + c = b. \]"
    _, slip, last = findings(rf"\begin{{proof}}{proof}\end{{proof}}")
    assert "a sign" in slip.mend and last.status != "proved"


def test_a_false_claim_in_the_text_proves_nothing_in_a_lemma_that_was_read_in_full(findings):
    proof = r"Now \[ (x + y)^2 \le x^2 + y^2, \] where we used $2xy \le 0$."
    assert [each.status for each in findings(lemma(REALS, proof))] == ["unsupported"]


def test_what_is_denied_or_to_be_solved_is_no_step(findings):
    found = findings(rf"It is false that {WRONG} We look for the roots of the equation {WRONG}")
    assert [each.status for each in found] == ["premise"] * 2


def test_shapes_are_refuted_once_and_only_where_sizes_are_stated(findings):
    chain = r"Now \begin{align} \|A\|_F &\le \|A A\|_F \\ &\le 1 \end{align}"
    found = findings(lemma(r"Let $A \in \mathbb{R}^{m \times n}$.", chain))
    assert [each.status for each in found] == ["refuted", "unread"]
    found = findings(lemma(r"Let $A \in \mathbb{R}^{m \times n}$ and $m = n$.", chain))
    assert "refuted" not in [each.status for each in found]


def test_a_time_limit_keeps_what_was_finished():
    class Brief(Deadline):
        is_over = False

        def seconds_left(self):
            return 0 if self.is_over else None

    def progress(doing, done, total):
        deadline.is_over = done >= 1

    deadline = Brief(None)
    found = audit(read_document(PAPER), deadline, progress)
    assert found.is_cut_short and found.tally["proved"] >= 1 and found.tally["undecided"] > 10


def test_a_process_that_dies_costs_only_its_step(findings, monkeypatch):
    judge = workers.judge

    def fatal(scopes, step, *others):
        return os._exit(1) if step is scopes.document.steps[0] else judge(scopes, step, *others)

    monkeypatch.setattr(workers, "judge", fatal)
    monkeypatch.setattr(workers, "multiprocessing", workers.multiprocessing.get_context("fork"))
    found = findings(lemma(REALS, r"Now \[ x^2 \ge 0 \] and \[ y^2 \ge 0 \]"))
    assert [each.status for each in found] == ["undecided", "proved"]


@pytest.mark.parametrize(
    "step",
    [
        r"\frac{1}{a_{t+1}} - \frac{1}{a_t} = \frac{a_t - a_{t+1}}{a_t a_{t+1}}",
        r"\|y\| + f(x + y) - f(x) = f(x + 1y) - f(x + 0y) + \|y\|",
        r"\frac{1}{a_t} - \frac{1}{a_t + 1} + \sum_{i=1}^t b_i"
        r" = \frac{1}{a_t (a_t + 1)} + \sum_{i=1}^t b_i",
        r"\log(f(x, w)) + a = a + \log(f(x, w))",
        r"\operatorname{tr}(x x^\top A) = x^\top A x",
    ],
)
def test_plain_algebra_is_proved(findings, step):
    assert [each.status for each in findings(rf"Now \[ {step} \]")] == ["proved"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $A \in \R^{n \times n}$. So \[ A = \begin{matrix} 0 & 1 \\ 1 & 0 \end{matrix} \]",
        r"Let $f \in \mathbb{R}^E$. Let $g \in \mathbb{R}^m$. Now \[ f + g = g + f \]",
    ],
)
def test_sizes_that_may_be_equal_refute_nothing(findings, text):
    assert findings(text)[0].status != "refuted"


def test_a_convention_does_not_prove_itself(findings):
    assert findings(r"Take $a_k = 1$. Now \[ 0 \le k \]")[0].status == "undecided"


def test_a_linear_system_is_put_in(findings):
    (found,) = findings(r"Let $A y = b$. Then \[ x - (A x - b) - y = (I - A)(x - y) \]")
    assert found.status == "proved"
