"""The one writer, and the one rule for whose a file is."""

import errno
import json
import os
import random
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofcheck.checking.audit import evidence
from proofcheck.errors import InputError
from proofcheck.files import write_files
from proofcheck.owned import digest
from proofcheck.report.folder import HEAD, PAGE, PDF, ReportFolder
from proofcheck.report.subject import Subject

OLD = {"a.tex": b"old a\n", "b.tex": b"old b\n"}
NEW = {"a.tex": b"new a\n", "c.tex": b"new c\n"}
RESULTS = HEAD | {"results": []}


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}


def report_in(folder):
    return ReportFolder(folder, Subject("the claims in", ["c.toml"], bool), is_named=True)


def report(folder, files):
    return report_in(folder).renew(files, RESULTS)


def at_move(monkeypatch, position, action):
    replace, moves = os.replace, []

    def counted(source, target):
        moves.append(target)
        if len(moves) == position:
            action()
        replace(source, target)

    monkeypatch.setattr(os, "replace", counted)


@pytest.mark.parametrize("position", range(1, 7))
def test_a_failure_at_any_move_is_rolled_back(tmp_path, monkeypatch, position):
    def fail():
        raise OSError(errno.ENOSPC, "No space left on device")

    report(tmp_path, OLD)
    earlier = contents(tmp_path)
    at_move(monkeypatch, position, fail)
    with pytest.raises(InputError, match="No space left"):
        report(tmp_path, NEW)
    assert contents(tmp_path) == earlier and len(list(tmp_path.iterdir())) == len(earlier)


def test_a_signal_waits_until_the_folder_is_whole(tmp_path, monkeypatch):
    report(tmp_path, OLD)
    at_move(monkeypatch, 2, lambda: signal.raise_signal(signal.SIGINT))
    earlier_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            report(tmp_path, NEW)
    finally:
        signal.signal(signal.SIGINT, earlier_handler)
    assert contents(tmp_path).keys() == {*NEW, "results.json"}


def test_writing_works_outside_the_main_thread(tmp_path):
    (tmp_path / "named").write_text("the user's")
    with ThreadPoolExecutor() as threads:
        threads.submit(report, tmp_path, NEW).result()
        threads.submit(write_files, {tmp_path / "named": b"as ordered"}).result()
    assert contents(tmp_path).items() >= {**NEW, "named": b"as ordered"}.items()


@pytest.mark.parametrize(
    "record",
    [
        {"files": {"a.tex": digest(b"old a\n")}},
        {"generator": "proofcheck"},
        {"generator": "proofcheck", "files": {}, "results": []},
        {"schema": 1, "generator": "proofcheck", "results": [], "files": {}, "mine": 1},
        {"schema": 1, "generator": "proofcheck", "results": [], "files": {}, "record": {}},
        ["files"],
        None,
    ],
)
def test_a_users_results_file_is_no_record(tmp_path, record):
    (tmp_path / "results.json").write_text(json.dumps(record, indent=2) + "\n")
    earlier = contents(tmp_path)
    with pytest.raises(InputError, match=r"results\.json was not written by proofcheck"):
        report(tmp_path, NEW)
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize("name", ["../outside.tex", "{}/outside.tex", "up/outside.tex", "x.smt2"])
def test_a_record_cannot_name_what_we_never_write(tmp_path, name):
    out, name = tmp_path / "out", name.format(tmp_path)
    out.mkdir()
    (out / "up").symlink_to(tmp_path)
    (out / name).write_bytes(b"mine")
    record = dict(schema=1, generator="proofcheck", results=[], files={name: digest(b"mine")})
    (out / "results.json").write_text(json.dumps(record, indent=2) + "\n")
    with pytest.raises(InputError, match="nothing was written"):
        report(out, NEW)
    assert (out / name).read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["a.tex", "results.json", PDF, PAGE])
@pytest.mark.parametrize("obstacle", ["edit", "link", "dead link", "folder"])
def test_what_took_the_place_of_our_file_stays(tmp_path, name, obstacle):
    files = OLD | {PDF: b"%PDF", PAGE: b"<html>"}
    report(out := tmp_path / "out", files)
    (out / name).rename(moved := tmp_path / "moved")
    if obstacle == "edit":
        (out / name).write_bytes(moved.read_bytes().replace(b"[]", b"[ ]") + b"%")
    elif obstacle == "folder":
        (out / name).mkdir()
    else:
        (out / name).symlink_to(moved if obstacle == "link" else "nowhere")
    earlier = contents(out), os.lstat(out / name).st_ino
    with pytest.raises(InputError, match=f"(?s){name} was .*Move or delete"):
        report(out, files)
    assert (contents(out), os.lstat(out / name).st_ino) == earlier


def test_one_edited_value_makes_the_record_the_users(tmp_path):
    report_in(tmp_path).renew(OLD, HEAD | {"results": [{"title": "One"}]})
    record = tmp_path / "results.json"
    record.write_text(record.read_text().replace("One", "Two"))
    with pytest.raises(InputError, match=r"results\.json"):
        report(tmp_path, OLD)


def test_a_checkout_that_changed_line_ends_is_ours_and_not_stale(tmp_path):
    report(tmp_path, files := OLD | {PAGE: b"<html>\n"})
    for name, content in contents(tmp_path).items():
        (tmp_path / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert report_in(tmp_path).differences(files, RESULTS) == {}
    report(tmp_path, NEW | {PAGE: b"new"})
    assert "b.tex" not in contents(tmp_path) and contents(tmp_path)[PAGE] == b"new"


def test_an_edited_file_that_is_left_over_stays(tmp_path):
    report(tmp_path, OLD)
    (tmp_path / "b.tex").write_bytes(b"mine")
    report(tmp_path, NEW)
    assert contents(tmp_path)["b.tex"] == b"mine"


def test_the_pdf_changes_no_other_file_and_stays_ours(tmp_path):
    report(tmp_path, OLD)
    without = contents(tmp_path)
    report(tmp_path, OLD | {PDF: b"first"})
    assert contents(tmp_path).items() > without.items()
    report(tmp_path, NEW)
    assert contents(tmp_path)[PDF] == b"first"
    report(tmp_path, NEW | {PDF: b"second"})
    assert contents(tmp_path)[PDF] == b"second"


def test_a_record_of_a_later_version_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("proofcheck.owned.VERSION", 3)
        report(tmp_path, OLD)
    with pytest.raises(InputError, match="later version"):
        report(tmp_path, NEW)


@pytest.mark.parametrize("seed", range(25))
def test_no_sequence_of_runs_changes_a_file_that_they_did_not_write(tmp_path, seed):
    """Nor is a run refused, unless the user has touched a name that it needs."""
    chance = random.Random(seed)
    of_report, of_evidence = ["a.tex", "b.tex", "c.tex", PDF, PAGE], ["1.smt2", "2.smt2"]
    records = ["results.json", "manifest.json", f".{PDF}.json", f".{PAGE}.json"]
    theirs, is_touched, successes = {}, False, 0
    for turn in range(60):
        action = chance.choice(
            ["report", "evidence"] * 3 + ["save", "delete", "clean"] * (turn > 3)
        )
        earlier = contents(tmp_path)
        name = chance.choice([*of_report, *of_evidence, *records, "notes.tex"])
        if action == "save":
            start = chance.choice([b"% proofcheck\n", earlier.get(name, b"")])
            theirs[name] = start + b"mine %d\n" % turn
            (tmp_path / name).write_bytes(theirs[name])
            is_touched = True
        elif action in ("delete", "clean"):
            for each in [name] if action == "delete" else earlier:
                (tmp_path / each).unlink(missing_ok=True)
                theirs.pop(each, None)
            is_touched = action == "delete"
        else:
            names = of_report if action == "report" else of_evidence
            files = {each: b"ours %d\n" % turn for each in names if chance.random() < 0.6}
            try:
                if action == "report":
                    report(tmp_path, files)
                else:
                    evidence.write(tmp_path, files | {"manifest.json": b"{}"})
            except InputError:
                assert is_touched and contents(tmp_path) == earlier
                continue
            successes += 1
            others = of_evidence + records[1:2] if action == "report" else of_report + records[:1]
            kept = {each: earlier[each] for each in others if each in earlier}
            assert contents(tmp_path).items() >= {**files, **kept}.items()
        assert contents(tmp_path).items() >= theirs.items()
    assert successes >= 4
