"""The evidence files, read as a reviewer would: by a stock solver, with none of our code."""

import hashlib
import json
import re
import subprocess
import sys
import sysconfig
from itertools import count
from pathlib import Path

import pytest

from proofcheck import Int, Real, Sum, false_claim, lemma, symbols
from proofcheck.checking.audit import cvc5_worker
from proofcheck.checking.audit import evidence as evidence_folder
from proofcheck.checking.audit.annotation import readable
from proofcheck.checking.audit.evidence import bundle
from proofcheck.checking.derivation import derive, reachable
from proofcheck.checking.runner import check
from proofcheck.errors import InputError
from proofcheck.kernel.primitives import op
from proofcheck.kernel.terms import abstract

Z3 = Path(sysconfig.get_path("scripts"), "z3")

x, y = symbols("x y", Real)
j, n = symbols("j n", Int)


def evidence_of(*claims):
    return bundle(claims, check(reachable(claims)), lambda *_: None)


def stock_z3(file):
    return subprocess.run([Z3, file], capture_output=True, text=True, timeout=60).stdout


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def square(id, step="a square"):
    return lemma(id, then=x * x >= 0)(lambda p: p.qed(p.have(step, x * x + 1 > 0)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("evidence")
    command = [sys.executable, "-m", "proofcheck", "evidence", "softmax.tie", "--out", out]
    subprocess.run(command, check=True, capture_output=True)
    return out


def test_a_stock_z3_answers_unsat_to_each_file(folder):
    files = sorted(folder.glob("*softmax*.smt2"))
    assert len(files) > 15
    assert {stock_z3(file) for file in files} == {"unsat\n"}


def test_the_manifest_lists_each_file_with_its_hash(folder):
    found = contents(folder)
    manifest = json.loads(found.pop("manifest.json"))
    assert (manifest["format"], manifest["version"]) == ("proofcheck-evidence", 1)
    assert manifest["files"] == {name: hashlib.sha256(found[name]).hexdigest() for name in found}
    assert set(manifest["versions"]) == {"proofcheck", "z3-solver"}


def test_each_step_rests_only_on_what_comes_before_it(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    lemmas, files, kinds = set(), set(), set()
    for claim in manifest["claims"]:
        assert set(claim["uses"]) <= lemmas
        queries = [query for step in claim["steps"] for query in step["queries"]]
        own = set()
        for query in queries:
            assertions = re.findall(r"^\(assert ", (folder / query["file"]).read_text(), re.M)
            assert len(assertions) == len(query["premises"]) + 1
            for source in (source for premise in query["premises"] for source in premise):
                [(kind, name)] = source.items()
                known = {"step": own, "lemma": claim["uses"], "axiom": manifest["axioms"]}
                assert kind in ("definition", "rule") or name in known[kind]
                kinds.add(kind)
            own.add(query["file"])
        lemmas.add(claim["key"])
        files |= own
    assert files == set(manifest["files"])
    assert kinds == {"step", "lemma", "axiom", "definition", "rule"}


def test_the_commands_are_those_that_were_checked_and_each_name_is_explained():
    total = Sum(j.below(n), y * j)
    claim = lemma("sum.half", given=[x > 0, total == x], then=total / x == 1)(lambda p: p.qed())
    texts = [each.decode() for name, each in evidence_of(claim).items() if "sum.half" in name]
    bare = {re.sub(r"^;.*\n", "", each, flags=re.M) for each in texts}
    assert bare == {script.text for _, script in derive(claim).scripts}
    for each in texts:
        explained = re.findall(r"^; (f\d+)\S*(?: #\d+[,)])* stands for", each, re.M)
        assert explained == re.findall(r"^\(declare-fun (\S+)", each, re.M)
    assert any("stands for 1/#1" in each for each in texts)
    assert any(re.search(r"\(#1, #2\) stands for .*#1.*#2", each) for each in texts)


@pytest.mark.parametrize(
    "words", ["a\n(assert false)", "a\r(exit)", '\x00\x85\u2028 | " \\', "../../é/" * 99]
)
def test_an_authors_text_stays_a_comment(words, tmp_path):
    claim = square(words if words.isprintable() else "a", words)
    evidence_folder.write(tmp_path, evidence_of(claim))
    files = list(tmp_path.glob("*.smt2"))
    assert len(files) == len(derive(claim).scripts) == len(contents(tmp_path)) - 1
    for file in files:
        assert re.fullmatch(r"[0-9][a-z0-9_.-]{,90}", file.name)
        commands = [line for line in file.read_text().splitlines() if not line.startswith(";")]
        assert "\n".join([*commands, ""]) in [script.text for _, script in derive(claim).scripts]
        assert stock_z3(file) == "unsat\n"
        assert cvc5_worker.answer(file.read_text()) == {"verdict": "unsat"}


def test_nested_choices_are_not_printed_in_full():
    nested = x.term
    for _ in range(40):  # in print, each level is twice as long as the last
        nested = op("choose", abstract(y.term, op("<", y.term, op("+", nested, nested))))
    assert readable(op("<", x.term, nested)) == "x < [chosen]"


def test_ids_that_look_alike_share_no_file():
    claims = [square(id) for id in ("a/b", "A/B", "a b", "a/b", "..")]
    assert len(evidence_of(*claims)) == 1 + sum(len(derive(each).scripts) for each in claims)


def test_a_false_claim_is_not_presented_as_holding():
    claim = false_claim("small", "Small", then=x < 1, at=dict(x=2), argument=lambda p: p.qed())
    files = evidence_of(claim)
    [entry] = json.loads(files.pop("manifest.json"))["claims"]
    assert (entry["status"], entry["witness"]) == ("refuted", {"x": "2"})
    assert files and all(b"that it is false at its witness" in each for each in files.values())


def test_there_is_no_evidence_for_a_failed_step():
    with pytest.raises(ValueError, match="no evidence for wrong"):
        evidence_of(lemma("wrong", then=x > 0)(lambda p: p.qed()))


def test_a_proof_that_changes_is_refused():
    runs = count()
    claim = lemma("fickle", then=x == x)(lambda p: p.qed(p.have("a", x * x >= next(runs))))
    with pytest.raises(InputError, match="changes from one run to the next"):
        evidence_of(claim)


@pytest.mark.slow
def test_a_second_run_gives_the_same_bytes_and_a_smaller_one_leaves_nothing_over(toy, tmp_path):
    out = tmp_path / "new" / "evidence"
    assert toy("evidence", "--out", out, PYTHONHASHSEED="1").returncode == 0
    first = contents(out)
    (out / "notes.txt").write_bytes(b"mine")
    record = json.loads(toy("evidence", "--out", out, "--json", PYTHONHASHSEED="2").stdout)
    assert contents(out) == first | {"notes.txt": b"mine"}
    assert record["written"] == sorted(first)
    evidence_folder.write(out, smaller := evidence_of(square("one")))
    assert contents(out).keys() == {*smaller, "notes.txt"}


@pytest.mark.parametrize(("fault", "status"), [("broken", 1), ("dying", 3), ("endless", 3)])
def test_a_failed_run_leaves_the_earlier_evidence(fault, status, toy, tmp_path):
    evidence_folder.write(tmp_path / "out", evidence_of(square("one")))
    earlier = contents(tmp_path / "out")
    limit = ["--timeout", "1"] if fault == "endless" else []
    done = toy("evidence", "--out", "out", *limit, TOY=fault)
    assert done.returncode == status and "nothing was written" in done.stdout
    assert contents(tmp_path / "out") == earlier


@pytest.mark.parametrize("name", ["mine.smt2", "manifest.json", "1-one-01-01.smt2"])
def test_a_users_file_is_never_lost(name, tmp_path):
    evidence_folder.write(tmp_path, files := evidence_of(square("one")))
    (tmp_path / name).write_bytes(b"[]")
    earlier = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name} was (not written|edited)"):
        evidence_folder.write(tmp_path, files)
    assert contents(tmp_path) == earlier


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(InputError, match="cannot write the evidence"):
        evidence_folder.write_evidence(None, tmp_path / "out" / "inside", None, None)
