"""The bundled reports keep all that a paper may refer to. Another test keeps them fresh."""

import json
from pathlib import Path

import pytest

from .comparing import assert_none_lost, assert_report_names_kept, assert_status_kept
from .observing import keys, pinned

ROOT = Path(__file__).parents[2]
REPORTS = pinned("reports")


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_keeps_its_files_labels_and_numbers(name):
    assert_report_names_kept(REPORTS[name]["names"], ROOT / name)


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_keeps_its_results_and_assumes_no_more(name):
    record = json.loads((ROOT / name / "results.json").read_bytes())
    assert_none_lost(REPORTS[name]["keys"], keys(record))
    results = {each["id"]: each for each in record["results"]}
    assert_none_lost(REPORTS[name]["results"], results)
    for id, released in REPORTS[name]["results"].items():
        status, *assumes = released.split()
        assert_status_kept(status, results[id]["status"], id)
        assert set(results[id]["assumes"]) <= set(assumes), id
