"""No token, and so no `proved`, without an answer to every step and a token of every lender."""

from dataclasses import replace

import pytest

from proofcheck import Real, Status, cited, computed, define, exp, lemma, log, symbol
from proofcheck.checking import runner, verdicts
from proofcheck.checking.derivation import derive
from proofcheck.kernel import ledger, rules
from proofcheck.kernel.pool import Answer, SolverPool
from proofcheck.kernel.terms import KernelError
from proofcheck_lemmas.max_affine.softmax.weights import tie

x = symbol("x", Real)


def proved(then, *facts, **options):
    return lemma("derived", then=then, **options)(lambda p: p.qed(*facts))


@pytest.fixture(scope="module")
def settled():
    """The result of a real lemma, with the solver's answer to each step under it."""
    [result] = runner.check([tie])
    scripts = [s.text for e in [*result.underlying(), result] for _, s in derive(e.claim).scripts]
    with SolverPool() as pool:
        return result, {script: pool.submit(script).result() for script in scripts}


def test_each_answer_and_each_token_is_needed(settled):
    result, answers = settled
    account, tokens = derive(tie).account, [each.token for each in result.uses]
    token = ledger.settle(account, answers.values(), tokens)
    assert (token.formula, token.assumes) == (tie.formula, frozenset())
    assert len(account.debts.steps) > 3 and len(tokens) > 1
    for _, script in account.debts.steps:
        others = [each for each in answers.values() if each.script != script.text]
        for stand_in in [Answer("unsat"), replace(answers[script.text], verdict="unknown")]:
            assert ledger.settle(account, [*others, stand_in], tokens) is None
    for lent in tokens:
        assert ledger.settle(account, answers.values(), set(tokens) - {lent}) is None


def test_a_runner_that_loses_any_one_answer_proves_nothing(settled, monkeypatch):
    """Each step's outcome still says that it passed, so only the ledger can notice."""
    result, answers = settled

    def without(lost):
        def status(each):
            uses = [status(used) for used in each.uses]
            kept = [answer for script, answer in answers.items() if script != lost]
            return verdicts.judge(each.claim, derive(each.claim).account, kept, each.outcomes, uses)

        return status(result).status

    assert without(None) == Status.PROVED
    assert {without(script) for script in answers} == {Status.UNDECIDED}


def test_a_runner_that_ignores_the_answers_proves_nothing(monkeypatch):
    monkeypatch.setattr(runner, "_steps", lambda *_: [])
    assert runner.check([proved(x * x >= 1)])[0].status == Status.UNDECIDED


def test_a_forgotten_lender_or_a_token_of_another_formula_proves_nothing():
    true, false = proved(x * x >= 0), proved(x >= 0)
    user = proved(x + 1 >= 0, false)
    with SolverPool() as pool:
        answers = [pool.submit(s.text).result() for c in (true, user) for _, s in derive(c).scripts]
    assert verdicts.judge(true, derive(true).account, answers, (), []).status == Status.PROVED
    assert verdicts.judge(user, derive(user).account, answers, (), []).status == Status.UNDECIDED
    assert verdicts.judge(false, derive(true).account, answers, (), []).status == Status.UNDECIDED


def test_a_token_names_all_that_is_taken_on_trust():
    book = cited("book", "Book", then=exp(x) > x, reference="A book")
    number = computed("number", "Number", then=exp(1) > 2)
    first, second = runner.check([proved(exp(x) >= x, book), proved(exp(1) > 1, number)])
    assert (first.status, first.token.assumes) == (Status.PROVED, {book.formula})
    assert (second.status, second.token.assumes) == (Status.CERTIFIED, {number.formula})


def test_an_account_asks_for_domains():
    undefined = (log(x) == log(x)).term
    with pytest.raises(KernelError, match="not shown to be defined"):
        ledger.open_account(undefined, [rules.solve(undefined, [])])
    inverse = define("inverse", [x], 1 / x, domain=x >= 0)
    statement = (inverse(1) == inverse(1)).term
    theorems = [rules.solve(each, []) for each in (statement, *ledger.conditions(statement))]
    assert [each for each, _ in ledger.open_account(statement, theorems).debts.loans] == [
        inverse.term
    ]


def test_a_theorem_with_a_hypothesis_derives_nothing():
    false = (x > 0).term
    assert ledger.settle(ledger.open_account(false, [rules.assume(false)]), [], []).assumes


@pytest.mark.parametrize("kind", [ledger.Token, ledger.Account])
def test_only_the_ledger_makes_them(kind):
    with pytest.raises(KernelError):
        kind()
    with pytest.raises(KernelError):
        type("Forged", (kind,), {})
