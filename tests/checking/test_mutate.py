"""Mutants of statements whose fates are known."""

import json
import sys
from fractions import Fraction

import pytest
import typer

from proofcheck import Exists, ForAll, Int, Real, computed, lemma, statement, symbols
from proofcheck.checking import selection
from proofcheck.checking.audit import findings, mutation
from proofcheck.checking.audit.mutants import mutants
from proofcheck.checking.runner import check
from proofcheck.cli.commands.lemmas import mutate
from proofcheck.kernel.pool import SolverPool
from proofcheck.limits import Deadline

x, y, z = symbols("x y z", Real)
j, n = symbols("j n", Int)

AGREEABLE = (
    "import json, sys\nfor line in sys.stdin: "
    "print(json.dumps(dict(id=json.loads(line)['id'], verdict='unsat')), flush=True)"
)


def directly(**parts):
    return lemma("claim", **parts)(lambda p: p.qed())


def fates(claim, **options):
    results = check([claim, *claim.checks.near_misses])
    found = mutation.mutate(results[:1], results[1:], **options)
    [record] = findings.record(found)["results"]
    return {each["after"] or f"no {each['before']}": each for each in record["mutants"]}, record


def test_each_kind_of_mutant_gets_its_fate():
    found, record = fates(directly(given=[x > 1, y > 5], then=x * x > 1))
    assert {name: each["fate"] for name, each in found.items()} == {
        "no x > 1": "refuted",
        "x ≥ 1": "refuted",
        "x > 0": "refuted",
        "no y > 5": "holds",
        "y ≥ 5": "holds",
        "y > 4": "holds",
        str(x * x < 1): "refuted",
        str(x * x > 2): "refuted",
    }
    assert record["unneeded"] == ["y > 5"]
    assert found["x ≥ 1"]["witness"]["x"] == "1"
    value = Fraction(found[str(x * x > 2)]["witness"]["x"])
    assert value > 1 and value * value <= 2


def test_a_true_mutant_that_loses_its_proof_is_not_called_false():
    claim = lemma("claim", given=[x > 0], then=x * x >= 0)(lambda p: p.qed(p.have("a", x >= 0)))
    found, record = fates(claim)
    assert (found["no x > 0"]["fate"], found["no x > 0"]["witness"]) == ("unproved", None)
    assert record["unneeded"] == []


def test_a_hypothesis_that_keeps_the_statement_defined_is_needed():
    assert fates(directly(given=[x != 0], then=1 / x == 1 / x))[0]["no x ≠ 0"]["fate"] == "unproved"


def test_the_solvers_model_leads_to_a_witness_that_sampling_misses():
    claim = directly(given=[x < 12345], then=x != 12345)
    claim.sample(edges=[dict(x=0)])
    assert fates(claim)[0]["x ≤ 12345"]["witness"] == {"x": "12345"}


def test_a_derived_near_miss_refutes_what_cannot_be_evaluated():
    claim = lemma("claim", given=[x > 0], then=Exists(z, x > z * z))(lambda p: p.qed(witness=[0]))
    assert fates(claim)[0]["no x > 0"]["fate"] == "unproved"
    claim.near_miss("any x", without=x > 0, at=dict(x=0), argument=lambda p: p.qed())
    found = fates(claim)[0]["no x > 0"]
    assert found["fate"] == "refuted" and 'near miss "any x"' in found["detail"]


def test_no_mutant_of_a_statement_without_a_proof_holds():
    found, _ = fates(statement("claim", "A claim", given=[y > 0], then=x * x >= 0))
    assert (found["no y > 0"]["fate"], found[str(x * x > 0)]["fate"]) == ("unproved", "refuted")


def test_half_of_a_range_can_be_dropped_but_a_quantifier_keeps_its_range():
    claim = directly(given=[j.below(n)], then=n >= j)
    assert fates(claim)[1]["unneeded"] == ["0 ≤ j"]
    assert len(mutants(directly(then=ForAll(j.below(n), j != n)))) == 1


def test_a_mutant_that_is_proved_and_refuted_fails_loudly(monkeypatch, capsys):
    claim = directly(given=[x > 0], then=x >= 0)
    monkeypatch.setattr(selection, "choose", lambda *_: selection.Selection([], [claim]))
    monkeypatch.setattr(
        mutation, "SolverPool", lambda **_: SolverPool([sys.executable, "-c", AGREEABLE])
    )
    with pytest.raises(typer.Exit) as stop:
        mutate()
    assert stop.value.exit_code == 1
    assert "FAILED claim, without x > 0: it is both proved and refuted" in capsys.readouterr().out


def test_a_dead_solver_or_no_time_decides_nothing():
    claim = directly(given=[y > 0], then=x * x >= 0)
    for options in (dict(deadline=Deadline(0)), dict(pool=SolverPool([sys.executable, "-c", ""]))):
        found, record = fates(claim, **options)
        assert found["no y > 0"]["fate"] == "undecided" and record["unneeded"] == []
        assert not any(each["finished"] for each in found.values())


def test_the_command_reports_each_result(toy):
    done = toy("mutate", "toy", "--json")
    record = json.loads(done.stdout)
    positive, false = record["results"]
    assert (done.returncode, false["mutants"], record["skipped"]) == (0, [], [])
    assert record["counts"] == positive["counts"] and positive["counts"]["refuted"] >= 2


def test_a_result_that_fails_is_not_mutated(toy):
    done = toy("mutate", "toy.positive", TOY="broken")
    assert done.returncode == 1 and "not mutated: toy.positive" in done.stdout


def test_a_computed_statement_s_mutants_are_evaluated():
    found, _ = fates(computed("claim", then=ForAll(j.below(4), j * j <= 10)))
    assert {name.partition(": ")[2]: each["fate"] for name, each in found.items()} == {
        str(j * j < 10): "holds",
        str(j * j <= 9): "holds",
        str(j * j >= 10): "refuted",
    }
